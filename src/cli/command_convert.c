#include "cli/batch.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "cli/streams.h"
#include "cli/system.h"
#include "cli/textures.h"

#include <dotxsi/gltf.h>

#include <errno.h>
#include <string.h>

/* How many names a line about what was left out shows, without --verbose. */
#define MOST_NAMES 4

static struct {
    const char *output, *textures;
    double frame_rate, tolerance;
    uint64_t max_output;
    bool verbose;
} settings = {.frame_rate = DOTXSI_GLTF_DEFAULT_FRAME_RATE,
              .tolerance = DOTXSI_GLTF_DEFAULT_TOLERANCE};

static int check_amounts(cli_job *job)
{
    if (settings.frame_rate > 0 && settings.tolerance > 0)
        return CLI_OK;
    return cli_usage_error(job, "--%s must be above 0",
                           settings.frame_rate > 0 ? "tolerance" : "fps");
}

static const cli_option options[] = {
    {"output", 'o', "OUT",
     "Write the GLB here; for several files, a folder; - for standard output.",
     .text = &settings.output, .required = true},
    {"textures", 0, "DIR", "Also look for textures in this folder, at any depth.",
     .text = &settings.textures},
    {"fps", 0, "RATE",
     "Frames a second, for a file that states none, as in 1.x. The default is 30.",
     .real = &settings.frame_rate, .check = check_amounts},
    {"tolerance", 0, "ERROR",
     "How far sampled motion may stray, in the file's units and in radians. The default is 0.001.",
     .real = &settings.tolerance},
    {"max-output", 0, "BYTES",
     "Refuse a scene that expands to more. The default is 128M and 32 times the file's size.",
     .whole = &settings.max_output, .least = 1, .most = UINT32_MAX},
    {"verbose", 'v', NULL, "Name everything that is left out, not only the first few of a kind.",
     .flag = &settings.verbose},
    {0},
};

/* The omissions of one kind. */
typedef struct loss {
    const char *what;
    dotxsi_text names;
    size_t name_count;
} loss;

typedef struct conversion {
    cli_job *job;
    const cli_textures *textures;
    dotxsi_input image;
    int image_result; /* an exit status: a texture that is there may be unreadable */
    DOTXSI_VECTOR(loss) losses;
    dotxsi_name_map named;
    /* The callbacks must return, so that the library can free its memory. */
    dotxsi_status failure;
    const dotxsi_gltf_omission *omission;
    const char *image_name;
} conversion;

static loss *loss_of_kind(conversion *work, const char *what)
{
    for (size_t i = 0; i < work->losses.count; i++)
        if (strcmp(work->losses.items[i].what, what) == 0)
            return &work->losses.items[i];
    DOTXSI_PUSH(&work->job->heap, work->losses, (loss){what, {.heap = &work->job->heap}, 0});
    return &work->losses.items[work->losses.count - 1];
}

static void record_omission(void *context)
{
    conversion *work = context;
    loss *kind = loss_of_kind(work, work->omission->what);
    const char *subject = work->omission->subject;

    if (!*subject || dotxsi_name_map_find(&work->named, kind->what, subject))
        return;
    (void)dotxsi_name_map_add(&work->named, kind->what, cli_format(work->job, "%s", subject), work);
    if (kind->name_count++ < MOST_NAMES || settings.verbose) {
        dotxsi_text_add_string(&kind->names, kind->names.count ? ", " : ": ");
        cli_add_printable(&kind->names, subject);
    }
}

static void open_image(void *context)
{
    conversion *work = context;
    const char *path = cli_find_texture(work->job, work->textures, work->image_name);
    dotxsi_status status = path ? dotxsi_input_open(&work->image, path, 0, NULL) : DOTXSI_OK;

    if (status != DOTXSI_OK)
        work->image_result =
            cli_fail(work->job, path, "%s",
                     status == DOTXSI_IO_ERROR ? strerror(errno) : dotxsi_status_text(status));
}

static void run_guarded(conversion *work, void (*step)(void *context))
{
    if (work->failure == DOTXSI_OK)
        work->failure = dotxsi_heap_run(&work->job->heap, step, work);
}

static void omit(void *context, const dotxsi_gltf_omission *omission)
{
    conversion *work = context;

    work->omission = omission;
    run_guarded(work, record_omission);
}

static const void *find_texture(void *context, const char *name, size_t *size)
{
    conversion *work = context;

    dotxsi_input_close(&work->image);
    work->image_name = name;
    run_guarded(work, open_image);
    *size = work->image.size;
    return work->image.data;
}

static void report_losses(const conversion *work)
{
    dotxsi_text *text = &work->job->err;

    for (size_t i = 0; i < work->losses.count; i++) {
        const loss *kind = &work->losses.items[i];
        cli_add_path(text, work->job->file.path);
        dotxsi_text_format(text, ": left out: %s%s", kind->what,
                           kind->names.count ? kind->names.items : "");
        if (kind->name_count > MOST_NAMES && !settings.verbose)
            dotxsi_text_format(text, " and %zu more", kind->name_count - MOST_NAMES);
        dotxsi_text_add_string(text, "\n");
    }
}

static int convert_file(cli_job *job, void *context)
{
    conversion work = {.job = job, .textures = context, .named = {.heap = &job->heap}};
    dotxsi_gltf_options chosen = {.frame_rate = settings.frame_rate,
                                  .tolerance = settings.tolerance,
                                  .max_bytes = (size_t)settings.max_output,
                                  .find_texture = find_texture,
                                  .omit = omit,
                                  .context = &work};
    int result = cli_load(job);

    if (result != CLI_OK || (result = cli_open_output(job, job->file.output, false)) != CLI_OK)
        return result;
    dotxsi_sink sink = cli_output_sink(job);
    dotxsi_status status = dotxsi_write_gltf(job->doc, &chosen, &sink);
    dotxsi_input_close(&work.image);
    if (status == DOTXSI_TOO_LARGE)
        return cli_fail(job, job->file.path,
                        "the scene expands past --max-output, or past a limit of glTF");
    result = cli_commit_output(job, status == DOTXSI_OK ? work.failure : status);
    if (result == CLI_OK)
        report_losses(&work);
    return cli_worse(result, work.image_result);
}

static int convert(cli_job *job, const cli_strings *paths)
{
    cli_files files = cli_find_files(job, paths);
    const char *extension = strrchr(settings.output, '.');
    cli_textures textures;

    if (cli_is_standard_stream(settings.output) && cli_is_terminal(CLI_STDOUT))
        return cli_usage_error(job, "a GLB is binary, and standard output is a terminal");
    if (!files.several && extension && dotxsi_equal_ignoring_case(extension, ".gltf") &&
        cli_facts_of_path(settings.output).kind != CLI_FOLDER)
        return cli_usage_error(job, "only binary glTF is written, so name the output .glb, not %s",
                               extension);
    if (cli_map_outputs(job, &files, settings.output, ".glb") != CLI_OK ||
        cli_index_textures(job, &textures, &files, settings.textures) != CLI_OK)
        return CLI_TROUBLE;
    return cli_run_batch(job, &files, &(cli_batch){.work = convert_file, .context = &textures});
}

const cli_command cli_command_convert = {
    .name = "convert",
    .operands = "PATH...",
    .summary = "Convert scenes to binary glTF 2.0",
    .description =
        "Writes the hierarchy, meshes, materials, skins, shape keys, cameras, lights and animation "
        "as a .glb file, and lists on standard error whatever it leaves out. An invalid file is "
        "refused with its errors. A PATH is a file, a folder or - for standard input.\n\n"
        "PNG and JPEG textures are embedded. They are looked up by base name, in any letter case, "
        "beside the file and then under --textures. For wood.pic, wood.png or wood.jpg will do.",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .options = {options, cli_batch_options, cli_reading_options},
    .examples =
        {
            {"dotxsi convert tank.xsi -o tank.glb", "Convert one file."},
            {"dotxsi convert models -o converted --textures art --fps 24",
             "Convert a folder, with textures from another."},
        },
    .run = convert,
};

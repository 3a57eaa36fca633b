#include <dotxsi/diagnostics.h>
#include <dotxsi/generate.h>

#include "base/heap.h"
#include "cli/output.h"
#include "cli/reading.h"

#include <string.h>

#define LIST_OF_FAULTS "list"

static struct {
    const char *version, *fault, *output;
    uint64_t seed, size;
    int content;
} settings;

static const char *content_name_at(size_t index)
{
    static const char *const names[] = {
        [DOTXSI_CONTENT_SCENE] = "scene",
        [DOTXSI_CONTENT_MESH] = "mesh",
        [DOTXSI_CONTENT_CURVES] = "curves",
        [DOTXSI_CONTENT_BLOCKS] = "blocks",
    };
    return index < DOTXSI_COUNT_OF(names) ? names[index] : NULL;
}

static const char *fault_name_at(size_t index)
{
    const dotxsi_rule *rule = index ? dotxsi_rule_at(index - 1) : NULL;
    return !index ? LIST_OF_FAULTS : rule ? rule->code : NULL;
}

static const cli_option options[] = {
    {"dotxsi-version", 0, "V", "The version of the file. The default is the newest.",
     .text = &settings.version, .words = cli_version_name_at},
    {"seed", 0, "N", "Which file to make. The default is 0.", .whole = &settings.seed},
    {"size", 0, "BYTES",
     "About how large to make it. The default is 32K. A scene or a mesh needs some 5K to 10K, "
     "however little is asked for.",
     .whole = &settings.size, .least = 1, .most = DOTXSI_MOST_GENERATED_BYTES},
    {"content", 0, "KIND",
     "What to fill it with: a varied scene, which is the default; one large mesh; curves or, in "
     "1.x, keys; or many small blocks.",
     .choice = &settings.content, .words = content_name_at},
    {"fault", 0, "CODE",
     "Give the file exactly this one diagnostic. The seed decides where and how. With 'list', "
     "print the codes that can be made in the version.",
     .text = &settings.fault, .words = fault_name_at,
     .advice = "'dotxsi generate --fault list' prints the codes."},
    {"output", 'o', "OUT", "Write to this file, and not to standard output.",
     .text = &settings.output},
    {0},
};

static dotxsi_generate_options options_for(const char *version, const char *fault)
{
    return (dotxsi_generate_options){
        .version = version ? dotxsi_format_version_from_name(version) : 0,
        .seed = settings.seed,
        .size = settings.size,
        .content = (dotxsi_content)settings.content,
        .fault = fault,
    };
}

static bool can_make(cli_job *job, const char *version, const char *fault)
{
    const dotxsi_generate_options wishes = options_for(version, fault);
    dotxsi_status status = dotxsi_generate(&wishes, NULL);

    if (status == DOTXSI_NO_MEMORY)
        dotxsi_heap_fail(&job->heap, status);
    return status == DOTXSI_OK;
}

static int refuse_fault(cli_job *job)
{
    const char *with = "", *without = "", *version;

    for (size_t i = 0; (version = cli_version_name_at(i)); i++) {
        const char **list = can_make(job, version, settings.fault) ? &with : &without;
        *list = cli_format(job, "%s%s%s", *list, **list ? ", " : "", version);
    }
    if (!*with)
        return cli_fail(job, NULL, "%s never occurs alone, so it cannot be made", settings.fault);
    return cli_fail(job, NULL, "%s cannot be made in version %s, but can in %s", settings.fault,
                    without, with);
}

static int generate(cli_job *job, const cli_strings *operands)
{
    const dotxsi_generate_options wishes = options_for(settings.version, settings.fault);
    const char *code;

    (void)operands;
    if (settings.fault && strcmp(settings.fault, LIST_OF_FAULTS) == 0) {
        for (size_t i = 0; (code = fault_name_at(i + 1)); i++)
            if (can_make(job, settings.version, code))
                dotxsi_text_format(&job->out, "%s\n", code);
        return CLI_OK;
    }
    if (settings.fault && !can_make(job, settings.version, settings.fault))
        return refuse_fault(job);
    if (cli_open_output(job, settings.output, false) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_sink sink = cli_output_sink(job);
    return cli_commit_output(job, dotxsi_generate(&wishes, &sink));
}

const cli_command cli_command_generate = {
    .name = "generate",
    .summary = "Make a random file for testing a reader",
    .description =
        "Without --fault, the file is valid and has no warning. It holds a hierarchy with meshes, "
        "skins, shape keys, animation, materials, a camera and a light, and a few blocks of any "
        "other template that "
        "its version has. The same options give the same bytes on every platform.",
    .options = {options},
    .examples =
        {
            {"dotxsi generate --dotxsi-version 1.1 --seed 7 -o scene.xsi", "Make a valid scene."},
            {"dotxsi generate --fault index-out-of-range -o broken.xsi",
             "Make a file that a reader should refuse."},
            {"dotxsi generate --content mesh --size 100M -o large.xsi",
             "Make one large mesh, to time a reader."},
        },
    .run = generate,
};

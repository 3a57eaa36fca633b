#include <dotxsi/generate.h>

#include "base/heap.h"
#include "cli/output.h"
#include "cli/reading.h"

static struct {
    const char *version, *output;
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

static const cli_option options[] = {
    {"dotxsi-version", 0, "V", "The version of the file. The default is the newest.",
     .text = &settings.version, .words = cli_version_name_at},
    {"seed", 0, "N", "Which file to make. The default is 0.", .whole = &settings.seed},
    {"size", 0, "BYTES", "About how large to make it. The default is 32K.", .whole = &settings.size,
     .least = 1, .most = DOTXSI_MOST_GENERATED_BYTES},
    {"content", 0, "KIND",
     "What to fill it with: a varied scene, which is the default; one large mesh; curves or, in "
     "1.x, keys; or many small blocks.",
     .choice = &settings.content, .words = content_name_at},
    {"output", 'o', "OUT", "Write to this file, and not to standard output.",
     .text = &settings.output},
    {0},
};

static int generate(cli_job *job, const cli_strings *operands)
{
    const dotxsi_generate_options wishes = {
        .version = settings.version ? dotxsi_format_version_from_name(settings.version) : 0,
        .seed = settings.seed,
        .size = settings.size,
        .content = (dotxsi_content)settings.content,
    };

    (void)operands;
    if (cli_open_output(job, settings.output, false) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_sink sink = cli_output_sink(job);
    return cli_commit_output(job, dotxsi_generate(&wishes, &sink));
}

const cli_command cli_command_generate = {
    .name = "generate",
    .summary = "Make a random file for testing a reader",
    .description =
        "The file is valid and has no warning. It holds a hierarchy with meshes, skins, shape "
        "keys, "
        "animation, materials, a camera and a light, and a few blocks of any other template that "
        "its version has. The same options give the same bytes on every platform.",
    .options = {options},
    .examples =
        {
            {"dotxsi generate --dotxsi-version 1.1 --seed 7 -o scene.xsi", "Make a valid scene."},
            {"dotxsi generate --content mesh --size 100M -o large.xsi",
             "Make one large mesh, to time a reader."},
        },
    .run = generate,
};

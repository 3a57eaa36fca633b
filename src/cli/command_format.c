#include "cli/files.h"
#include "cli/output.h"
#include "cli/reading.h"

#include <dotxsi/write.h>

static struct {
    const char *output;
    bool in_place;
} settings;

static const cli_option options[] = {
    {"output", 'o', "OUT", "Write to this file, or into this folder, and not to standard output.",
     .text = &settings.output},
    {"in-place", 0, NULL, "Replace the file.", .flag = &settings.in_place},
    {0},
};

static int format(cli_job *job, const cli_strings *operands)
{
    const char *path = operands->items[0];

    if (settings.in_place && settings.output)
        return cli_usage_error(job, "--output and --in-place exclude each other");
    if (settings.in_place && cli_is_standard_stream(path))
        return cli_usage_error(job, "standard input cannot be formatted in place");
    job->file.relative = cli_base_name(path);
    if (cli_map_outputs(job, &(cli_files){.items = &job->file, .count = 1}, settings.output,
                        NULL) != CLI_OK)
        return CLI_TROUBLE;
    cli_heed_every_error();
    int status = cli_load(job);
    if (status == CLI_INVALID)
        (void)cli_fail(job, path, "not formatted, as part of an invalid file could be lost");
    if (status != CLI_OK)
        return status;
    if (cli_open_output(job, settings.in_place ? path : job->file.output, settings.in_place) !=
        CLI_OK)
        return CLI_TROUBLE;
    dotxsi_sink sink = cli_output_sink(job);
    return cli_commit_output(job, dotxsi_write(job->doc, &sink));
}

const cli_command cli_command_format = {
    .name = "format",
    .operands = "FILE",
    .summary = "Write a file again in the canonical layout",
    .description = "The result has the separators of the file's version, and the same blocks, "
                   "values and comments. Reals have six decimals, or more where six would change "
                   "them.\n\n"
                   "An invalid file is refused, with exit status 1, even if its errors are named "
                   "in --ignore: see 'dotxsi fix'.",
    .least_operands = 1,
    .most_operands = 1,
    .options = {options, cli_reading_options},
    .examples =
        {
            {"dotxsi format ship.xsi -o tidy.xsi", "Write a tidy copy."},
            {"dotxsi format --in-place ship.xsi", "Tidy a file where it is."},
        },
    .run = format,
};

#include "cli/output.h"
#include "cli/reading.h"

#include <dotxsi/write.h>

static struct {
    const char *output;
} settings;

static const cli_option options[] = {
    {"output", 'o', "OUT", "Write the JSON here, and not to standard output.",
     .text = &settings.output},
    {0},
};

static int dump(cli_job *job, const cli_strings *operands)
{
    int status = cli_load(job);

    (void)operands;
    if (status == CLI_TROUBLE || cli_open_output(job, settings.output, false) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_sink sink = cli_output_sink(job);
    return cli_worse(status, cli_commit_output(job, dotxsi_dump(job->doc, &sink)));
}

const cli_command cli_command_dump = {
    .name = "dump",
    .operands = "FILE",
    .summary = "Print every block and value of a file as JSON",
    .description = "Members have their names from the grammar, and each number reads back as the "
                   "same double. A file whose names or strings are not UTF-8 needs --encoding.\n\n"
                   "An invalid file is dumped as far as it was read. Its errors go to standard "
                   "error, and the exit status is 1.",
    .least_operands = 1,
    .most_operands = 1,
    .options = {options, cli_reading_options},
    .examples =
        {
            {"dotxsi dump ship.xsi", "Print a file as JSON."},
            {"dotxsi dump --encoding WINDOWS-1252 ship.xsi -o ship.json",
             "Dump a file that has names in a Windows code page."},
        },
    .run = dump,
};

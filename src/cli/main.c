#include "cli/help.h"
#include "cli/streams.h"
#include "cli/system.h"
#include "cli/values.h"

#include <string.h>

/* The build lists the files command_NAME.c in commands.inc, as COMMAND(NAME). */
#define COMMAND(name) extern const cli_command cli_command_##name;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &cli_command_##name,
const cli_command *const cli_commands[] = {
#include "commands.inc"
    NULL,
};

const cli_command cli_program = {
    .name = "dotxsi",
    .operands = "COMMAND [OPTION]... [ARGUMENT]...",
    .summary = "Check, inspect, repair and convert Softimage dotXSI scenes",
    .description = "'dotxsi COMMAND --help' describes a command, and 'dotxsi --version' prints the "
                   "version. A path of - is standard input.\n\n"
                   "The exit status is 0 when all is well, 1 when a file is invalid, and 2 when "
                   "something could not be judged, read or written, or the usage is wrong.",
    .examples =
        {
            {"dotxsi validate ship.xsi", "Check one file."},
            {"dotxsi validate exports", "Check every .xsi file in a folder."},
            {"dotxsi explain index-out-of-range", "Learn what a diagnostic means."},
        },
};

typedef struct command_line {
    int count;
    char **arguments;
} command_line;

const char *cli_command_name_at(size_t index)
{
    return cli_commands[index] ? cli_commands[index]->name : NULL;
}

static int refuse_command(cli_job *job, const char *word)
{
    const char *nearest = cli_nearest_word(word, cli_command_name_at);

    if (cli_facts_of_path(word).kind != CLI_MISSING)
        return cli_usage_error(job, "a command must come first, as in: dotxsi validate %s", word);
    return cli_usage_error(job, "'%s' is not a command%s", word,
                           nearest ? cli_format(job, "; did you mean '%s'?", nearest) : "");
}

static int dispatch(cli_job *job, void *context)
{
    const command_line *line = context;

    if (line->count < 2) {
        cli_add_program_help(&job->err);
        return CLI_TROUBLE;
    }
    const char *word = line->arguments[1];
    for (const cli_command *const *command = cli_commands; *command; command++)
        if (strcmp(word, (*command)->name) == 0)
            return cli_run_command(job, *command, line->count - 1, line->arguments + 1);
    if (strcmp(word, "--version") == 0)
        dotxsi_text_format(&job->out, "dotxsi %s\n", dotxsi_version());
    else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "/?") == 0)
        cli_add_program_help(&job->out);
    else
        return refuse_command(job, word);
    return CLI_OK;
}

static int report_stdout_error(cli_job *job, void *context)
{
    (void)context;
    return cli_fail(job, NULL, "cannot write to standard output: %s", strerror(cli_stdout_error()));
}

static int run_to_end(cli_work work, void *context)
{
    cli_job job;

    cli_run_job(&job, (cli_file){0}, work, context);
    cli_end_job(&job);
    return job.status;
}

int cli_main(int argument_count, char **arguments)
{
    int status = run_to_end(dispatch, &(command_line){argument_count, arguments});
    return cli_stdout_error() ? run_to_end(report_stdout_error, NULL) : status;
}

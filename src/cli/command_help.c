#include "cli/help.h"

#include <string.h>

static struct {
    bool man_page, completion;
} settings;

static const cli_option options[] = {
    {"man-page", 0, NULL, "Print the manual page, in roff.", .flag = &settings.man_page},
    {"completion", 0, NULL, "Print the completion script for bash.", .flag = &settings.completion},
    {0},
};

static int help(cli_job *job, const cli_strings *names)
{
    if (names->count + settings.man_page + settings.completion > 1)
        return cli_usage_error(job, "give only one of COMMAND, --man-page and --completion");
    if (settings.man_page)
        cli_add_man_page(&job->out);
    else if (settings.completion)
        cli_add_bash_completion(&job->out);
    else if (names->count == 0)
        cli_add_program_help(&job->out);
    for (const cli_command *const *command = cli_commands; names->count && *command; command++)
        if (strcmp(names->items[0], (*command)->name) == 0)
            cli_add_command_help(&job->out, *command);
    return CLI_OK;
}

const cli_command cli_command_help = {
    .name = "help",
    .operands = "[COMMAND]",
    .summary = "Describe the program or a command",
    .description = "With a COMMAND, this is the same as that command's --help.",
    .most_operands = 1,
    .operand_words = cli_command_name_at,
    .operand_kind = "command",
    .options = {options},
    .examples =
        {
            {"dotxsi help validate", "Show the options of validate."},
            {"source <(dotxsi help --completion)",
             "Complete commands, options and codes in this shell."},
        },
    .run = help,
};

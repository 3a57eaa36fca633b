/* The program's description of itself, in each form, made from the commands' tables. */
#ifndef DOTXSI_CLI_HELP_H
#define DOTXSI_CLI_HELP_H

#include "cli/command.h"

/* The program as a whole, described as a command is. */
extern const cli_command cli_program;

void cli_add_program_help(dotxsi_text *text);
void cli_add_command_help(dotxsi_text *text, const cli_command *command);
void cli_add_man_page(dotxsi_text *page);
void cli_add_bash_completion(dotxsi_text *script);

/* "dotxsi generate [OPTION]... --seed N" */
void cli_add_usage(dotxsi_text *text, const cli_command *command);

/* "-j, --jobs N" */
void cli_add_option_label(dotxsi_text *text, const cli_option *option);

/* The option's help, and its words if they are few. */
void cli_add_option_help(dotxsi_text *text, const cli_option *option);

/* Adds paragraphs, broken into lines of 80 columns, and a line end. Every line starts at column
 * `indent`; the first goes on the text's last line if that leaves a gap. */
void cli_add_wrapped(dotxsi_text *text, const char *paragraphs, size_t indent);

#endif

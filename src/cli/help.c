#include "cli/help.h"

#include "cli/values.h"

#include <string.h>

#define PAGE_COLUMNS 80
#define OPTION_COLUMN 26
#define COMMAND_COLUMN 14
#define PURPOSE_COLUMN 6

static size_t last_line_length(const dotxsi_text *text)
{
    size_t length = 0;

    while (length < text->count && text->items[text->count - 1 - length] != '\n')
        length++;
    return length;
}

void cli_add_wrapped(dotxsi_text *text, const char *paragraphs, size_t indent)
{
    size_t column = last_line_length(text);
    bool full = column > 0 && column + 2 > indent;

    for (const char *at = paragraphs; *at;) {
        size_t length = strcspn(at, " \n");
        if (full || (column > indent && column + 1 + length > PAGE_COLUMNS)) {
            dotxsi_text_add_string(text, "\n");
            column = 0;
            full = false;
        }
        size_t gap = column > indent ? 1 : indent - column;
        dotxsi_text_format(text, "%*s%.*s", (int)gap, "", (int)length, at);
        column += gap + length;
        for (at += length; *at == ' ' || *at == '\n'; at++) {
            if (*at == '\n') {
                dotxsi_text_add_string(text, "\n");
                column = 0;
            }
        }
    }
    dotxsi_text_add_string(text, "\n");
}

void cli_add_usage(dotxsi_text *text, const cli_command *command)
{
    const cli_option *option;

    dotxsi_text_format(text, "dotxsi %s%s", command->name,
                       command->options[0] ? " [OPTION]..." : "");
    for (size_t i = 0; (option = cli_option_at(command, i)); i++)
        if (option->required)
            dotxsi_text_format(text, " --%s %s", option->name, option->value_name);
    if (command->operands)
        dotxsi_text_format(text, " %s", command->operands);
}

void cli_add_option_label(dotxsi_text *text, const cli_option *option)
{
    if (option->letter)
        dotxsi_text_format(text, "-%c, ", option->letter);
    dotxsi_text_format(text, "--%s", option->name);
    if (option->value_name)
        dotxsi_text_format(text, " %s", option->value_name);
}

void cli_add_option_help(dotxsi_text *text, const cli_option *option)
{
    dotxsi_text_add_string(text, option->help);
    if (option->words && cli_add_few_words(text, " One of ", option->words))
        dotxsi_text_add_string(text, ".");
}

static void add_examples(dotxsi_text *text, const cli_command *command)
{
    const cli_example *examples = command->examples;

    dotxsi_text_add_string(text, "\nExamples:\n");
    for (size_t i = 0; i < DOTXSI_COUNT_OF(command->examples) && examples[i].command; i++) {
        dotxsi_text_format(text, "  %s\n", examples[i].command);
        cli_add_wrapped(text, examples[i].purpose, PURPOSE_COLUMN);
    }
}

void cli_add_command_help(dotxsi_text *text, const cli_command *command)
{
    const cli_option *option;

    dotxsi_text_add_string(text, "Usage: ");
    cli_add_usage(text, command);
    dotxsi_text_format(text, "\n%s.\n\n", command->summary);
    cli_add_wrapped(text, command->description, 0);
    dotxsi_text_add_string(text, "\nOptions:\n");
    for (size_t i = 0; (option = cli_option_at(command, i)); i++) {
        dotxsi_text help = {.heap = text->heap};
        dotxsi_text_add_string(text, option->letter ? "  " : "      ");
        cli_add_option_label(text, option);
        cli_add_option_help(&help, option);
        cli_add_wrapped(text, help.items, OPTION_COLUMN);
    }
    add_examples(text, command);
}

void cli_add_program_help(dotxsi_text *text)
{
    dotxsi_text_format(text, "Usage: dotxsi %s\n%s.\n\nCommands:\n", cli_program.operands,
                       cli_program.summary);
    for (const cli_command *const *command = cli_commands; *command; command++) {
        dotxsi_text_format(text, "  %s", (*command)->name);
        cli_add_wrapped(text, (*command)->summary, COMMAND_COLUMN);
    }
    dotxsi_text_add_string(text, "\n");
    cli_add_wrapped(text, cli_program.description, 0);
    add_examples(text, &cli_program);
}

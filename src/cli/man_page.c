#include "cli/help.h"

#include "cli/reading.h"

#include <string.h>

/* Adds text that roff prints as it is, and ends the line. A new paragraph starts with `request`. */
static void add_roff(dotxsi_text *page, const char *string, const char *request)
{
    for (const char *at = string; *at; at++) {
        if (*at == '.' && (at == string || at[-1] == '\n'))
            dotxsi_text_add_string(page, "\\&");
        if (at[0] == '\n' && at[1] == '\n') {
            dotxsi_text_format(page, "\n%s\n", request);
            at++;
        } else if (strchr("\\-'`", *at)) {
            dotxsi_text_add_string(page, *at == '\\'  ? "\\e"
                                         : *at == '-' ? "\\-"
                                         : *at == '`' ? "\\(ga"
                                                      : "\\(aq");
        } else {
            dotxsi_text_add(page, at, 1);
        }
    }
    dotxsi_text_add_string(page, "\n");
}

static void add_tagged_paragraph(dotxsi_text *page, const char *tag, const char *body)
{
    dotxsi_text_add_string(page, ".TP\n.B\n");
    add_roff(page, tag, "");
    add_roff(page, body, ".IP");
}

static void add_examples(dotxsi_text *page, const cli_command *command)
{
    const cli_example *examples = command->examples;

    for (size_t i = 0; i < DOTXSI_COUNT_OF(command->examples) && examples[i].command; i++)
        add_tagged_paragraph(page, examples[i].command, examples[i].purpose);
}

static void add_options(dotxsi_text *page, const cli_option *options)
{
    for (const cli_option *option = options; option->name; option++) {
        dotxsi_text label = {.heap = page->heap}, help = {.heap = page->heap};
        cli_add_option_label(&label, option);
        cli_add_option_help(&help, option);
        add_tagged_paragraph(page, label.items, help.items);
    }
}

static void add_command(dotxsi_text *page, const cli_command *command)
{
    dotxsi_text line = {.heap = page->heap};

    dotxsi_text_format(page, ".SS %s\n.B\n", command->name);
    cli_add_usage(&line, command);
    add_roff(page, line.items, "");
    line.count = 0;
    dotxsi_text_format(&line, "%s. %s", command->summary, command->description);
    dotxsi_text_add_string(page, ".PP\n");
    add_roff(page, line.items, ".PP");
    for (size_t i = 0; i < DOTXSI_COUNT_OF(command->options) && command->options[i]; i++) {
        if (command->options[i] == cli_reading_options)
            dotxsi_text_add_string(page, ".PP\nIt also takes the options under READING.\n");
        else
            add_options(page, command->options[i]);
    }
    dotxsi_text_add_string(page, ".PP\nExamples:\n");
    add_examples(page, command);
}

void cli_add_man_page(dotxsi_text *page)
{
    dotxsi_text_format(page, ".TH DOTXSI 1 \"\" \"dotxsi %s\"\n.nh\n.ad l\n.SH NAME\ndotxsi \\- ",
                       dotxsi_version());
    add_roff(page, cli_program.summary, "");
    dotxsi_text_format(page, ".SH SYNOPSIS\n.B dotxsi\n%s\n.SH DESCRIPTION\n",
                       cli_program.operands);
    add_roff(page, cli_program.description, ".PP");
    dotxsi_text_add_string(page, ".SH COMMANDS\n");
    for (const cli_command *const *command = cli_commands; *command; command++)
        add_command(page, *command);
    dotxsi_text_add_string(page, ".SH READING\n");
    add_options(page, cli_reading_options);
    dotxsi_text_add_string(page, ".SH ENVIRONMENT\n");
    add_tagged_paragraph(page, "NO_COLOR",
                         "Turns colour off, which is otherwise used on a terminal.");
    add_tagged_paragraph(page, "DOTXSI_KERNEL",
                         "How numbers are read: portable, avx2 or avx512. All give the same "
                         "result. The default is the fastest that the processor has.");
    dotxsi_text_add_string(page, ".SH EXAMPLES\n");
    add_examples(page, &cli_program);
}

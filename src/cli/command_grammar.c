#include "cli/command.h"
#include "cli/output.h"

#include <dotxsi/grammar.h>

static struct {
    bool json;
} settings;

static const cli_option options[] = {
    {"json", 0, NULL, "Print the whole grammar as JSON, from which a port can make its reader.",
     .flag = &settings.json},
    {0},
};

static int grammar(cli_job *job, const cli_strings *names)
{
    const char *name = names->count ? names->items[0] : NULL;

    if (settings.json && name)
        return cli_usage_error(job, "--json prints the whole grammar, and takes no TEMPLATE");
    if (cli_open_output(job, NULL, false) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_sink sink = cli_output_sink(job);
    return cli_commit_output(job, settings.json ? dotxsi_export_grammar(&sink)
                                                : dotxsi_describe_template(name, &sink));
}

const cli_command cli_command_grammar = {
    .name = "grammar",
    .operands = "[TEMPLATE]",
    .summary = "Show a template's layout, or export the grammar",
    .description = "Prints a template's versions, parents, members and rules, and whether real "
                   "files confirm them. Without a TEMPLATE, all are listed.",
    .most_operands = 1,
    .operand_words = dotxsi_template_name_at,
    .operand_kind = "template",
    .options = {options},
    .examples =
        {
            {"dotxsi grammar SI_TriangleList", "Show one layout."},
            {"dotxsi grammar", "List all templates."},
            {"dotxsi grammar --json > grammar.json", "Export the grammar for a port."},
        },
    .run = grammar,
};

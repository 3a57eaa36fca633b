#include "cli/help.h"
#include "cli/reading.h"
#include "cli/report.h"

#include <string.h>

#define SUMMARY_COLUMN 4

static void add_rule(const cli_report *report, const dotxsi_rule *rule, bool in_full)
{
    dotxsi_text_format(report->text, "%s (", rule->code);
    cli_add_severity(report, rule->severity);
    dotxsi_text_add_string(report->text, ")\n");
    cli_add_wrapped(report->text, rule->summary, in_full ? 0 : SUMMARY_COLUMN);
    if (in_full && *rule->explanation) {
        dotxsi_text_add_string(report->text, "\n");
        cli_add_wrapped(report->text, rule->explanation, 0);
    }
}

static int explain(cli_job *job, const cli_strings *codes)
{
    cli_report report = cli_report_on(job, CLI_STDOUT);
    const dotxsi_rule *rule;

    for (size_t i = 0; (rule = cli_rule_at(i)); i++)
        if (codes->count == 0 || strcmp(rule->code, codes->items[0]) == 0)
            add_rule(&report, rule, codes->count > 0);
    return CLI_OK;
}

const cli_command cli_command_explain = {
    .name = "explain",
    .operands = "[CODE]",
    .summary = "Say what a diagnostic means and what to do about it",
    .description = "The CODE is the word in square brackets at the end of a diagnostic. Without "
                   "one, every code is listed with its severity and a summary.",
    .most_operands = 1,
    .operand_words = cli_code_at,
    .operand_kind = "code",
    .examples =
        {
            {"dotxsi explain index-out-of-range", "Show the causes and remedies of one fault."},
            {"dotxsi explain", "List all codes."},
        },
    .run = explain,
};

#include "cli/summary.h"

#include <stdlib.h>
#include <string.h>

const char *cli_outcome_name(int outcome)
{
    return outcome == CLI_UNREADABLE ? "unreadable" : cli_verdict_name((dotxsi_verdict)outcome);
}

static cli_rule_count *count_of(dotxsi_heap *heap, cli_summary *summary, const dotxsi_rule *rule)
{
    for (size_t i = 0; i < summary->rules.count; i++)
        if (summary->rules.items[i].rule == rule)
            return &summary->rules.items[i];
    DOTXSI_PUSH(heap, summary->rules, (cli_rule_count){.rule = rule});
    return &summary->rules.items[summary->rules.count - 1];
}

cli_summary *cli_summarise(cli_job *job, int outcome)
{
    cli_summary *summary = dotxsi_heap_zeroed(&job->heap, 1, sizeof *summary);
    size_t errors[DOTXSI_MENDABLE_LOSSY + 1] = {0};
    const dotxsi_diagnostic *diagnostic;

    summary->outcomes[outcome] = 1;
    if (!job->doc)
        return summary;
    summary->truncated = dotxsi_doc_truncated(job->doc);
    for (size_t i = 0; (diagnostic = dotxsi_doc_diagnostic(job->doc, i)); i++) {
        cli_rule_count *count = count_of(&job->heap, summary, diagnostic->rule);
        count->diagnostics++;
        count->files = 1;
        errors[diagnostic->mendable] += diagnostic->rule->severity == DOTXSI_ERROR;
    }
    if (!errors[DOTXSI_NOT_MENDABLE] && errors[DOTXSI_MENDABLE] + errors[DOTXSI_MENDABLE_LOSSY])
        summary->mendable[errors[DOTXSI_MENDABLE_LOSSY] ? DOTXSI_MENDABLE_LOSSY : DOTXSI_MENDABLE] =
            1;
    return summary;
}

void cli_merge_summary(dotxsi_heap *heap, cli_summary *total, const cli_summary *part)
{
    total->truncated += part->truncated;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(total->outcomes); i++)
        total->outcomes[i] += part->outcomes[i];
    for (size_t i = 0; i < DOTXSI_COUNT_OF(total->mendable); i++)
        total->mendable[i] += part->mendable[i];
    for (size_t i = 0; i < part->rules.count; i++) {
        cli_rule_count *count = count_of(heap, total, part->rules.items[i].rule);
        count->diagnostics += part->rules.items[i].diagnostics;
        count->files += part->rules.items[i].files;
    }
}

static int compare_counts(const void *left, const void *right)
{
    const cli_rule_count *one = left, *other = right;

    if (one->rule->severity != other->rule->severity)
        return one->rule->severity > other->rule->severity ? -1 : 1;
    if (one->files != other->files)
        return one->files > other->files ? -1 : 1;
    return strcmp(one->rule->code, other->rule->code);
}

static void add_table(const cli_report *report, cli_summary *summary)
{
    dotxsi_text *text = report->text;

    qsort(summary->rules.items, summary->rules.count, sizeof *summary->rules.items, compare_counts);
    dotxsi_text_add_string(text, " files   times  severity  code\n");
    for (size_t i = 0; i < summary->rules.count; i++) {
        const cli_rule_count *count = &summary->rules.items[i];
        size_t padding = strlen("severity") - strlen(dotxsi_severity_name(count->rule->severity));
        dotxsi_text_format(text, "%6zu %7zu  ", count->files, count->diagnostics);
        cli_add_severity(report, count->rule->severity);
        dotxsi_text_format(text, "%*s  %s\n", (int)padding, "", count->rule->code);
    }
    if (summary->truncated)
        dotxsi_text_format(text, "The table leaves out what was not listed for %zu file%s.\n",
                           summary->truncated, dotxsi_plural(summary->truncated));
    dotxsi_text_add_string(text, "'dotxsi explain CODE' gives causes and remedies.\n");
    for (size_t i = DOTXSI_MENDABLE; i <= DOTXSI_MENDABLE_LOSSY; i++)
        if (summary->mendable[i])
            dotxsi_text_format(
                text, "'dotxsi fix%s' can mend the errors listed for %zu %sfile%s.\n",
                i == DOTXSI_MENDABLE ? "" : " --lossy", summary->mendable[i],
                i != DOTXSI_MENDABLE && summary->mendable[DOTXSI_MENDABLE] ? "more " : "",
                dotxsi_plural(summary->mendable[i]));
    dotxsi_text_add_string(text, "\n");
}

void cli_add_summary(const cli_report *report, cli_summary *summary)
{
    const char *separator = ":";
    size_t files = 0;

    if (summary->rules.count)
        add_table(report, summary);
    for (int i = 0; i < CLI_OUTCOME_COUNT; i++)
        files += summary->outcomes[i];
    dotxsi_text_format(report->text, "%zu file%s", files, dotxsi_plural(files));
    for (int i = 0; i < CLI_OUTCOME_COUNT; i++) {
        if (summary->outcomes[i]) {
            dotxsi_text_format(report->text, "%s %zu %s", separator, summary->outcomes[i],
                               cli_outcome_name(i));
            separator = ",";
        }
    }
    dotxsi_text_add_string(report->text, "\n");
}

/* The totals that end a validation of many files. */
#ifndef DOTXSI_CLI_SUMMARY_H
#define DOTXSI_CLI_SUMMARY_H

#include "cli/report.h"

/* A verdict, or that there is none. */
enum {
    CLI_UNREADABLE = DOTXSI_UNSUPPORTED + 1,
    CLI_OUTCOME_COUNT
};

const char *cli_outcome_name(int outcome);

typedef struct cli_rule_count {
    const dotxsi_rule *rule;
    size_t diagnostics, files;
} cli_rule_count;

/* Of one file or of many. A zeroed summary is empty. */
typedef struct cli_summary {
    size_t outcomes[CLI_OUTCOME_COUNT];
    size_t truncated;                           /* files with more diagnostics than are listed */
    size_t mendable[DOTXSI_MENDABLE_LOSSY + 1]; /* invalid files, by what their errors need */
    DOTXSI_VECTOR(cli_rule_count) rules;
} cli_summary;

/* The summary of the job's file, on its heap. The job may have no document. */
cli_summary *cli_summarise(cli_job *job, int outcome);

void cli_merge_summary(dotxsi_heap *heap, cli_summary *total, const cli_summary *part);

/* A table by code, gravest and commonest first, and the number of files of each outcome. */
void cli_add_summary(const cli_report *report, cli_summary *summary);

#endif

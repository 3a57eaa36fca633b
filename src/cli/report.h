/* Diagnostics for people, in the manner of a compiler. */
#ifndef DOTXSI_CLI_REPORT_H
#define DOTXSI_CLI_REPORT_H

#include <dotxsi/diagnostics.h>

#include "cli/job.h"
#include "cli/streams.h"

typedef struct cli_report {
    dotxsi_text *text;
    bool colour;
    const char *path;
    const dotxsi_doc *doc;
    const char *data; /* the bytes that `doc` was parsed from */
    size_t size;
    bool offers_fix; /* says what `dotxsi fix` can mend */
} cli_report;

/* A report on the job's file and document, for CLI_STDOUT or CLI_STDERR. Change its fields to
 * report on another document. */
cli_report cli_report_on(cli_job *job, int stream);

/* Each listed diagnostic of at least that severity, with its excerpt. */
void cli_add_diagnostics(const cli_report *report, dotxsi_severity least);

/* One line: "PATH: invalid (dotXSI 3.5): 2 errors, 1 warning". */
void cli_add_verdict(const cli_report *report, dotxsi_verdict verdict);

/* The severity's name, in its colour if the report has colour. */
void cli_add_severity(const cli_report *report, dotxsi_severity severity);

/* The message, with the number of occurrences if there are several. */
const char *cli_message_of(dotxsi_heap *heap, const dotxsi_diagnostic *diagnostic);

/* "valid", "invalid" or "unsupported". */
const char *cli_verdict_name(dotxsi_verdict verdict);

/* Every rule that the program can report, one after another; NULL past the last. */
const dotxsi_rule *cli_rule_at(size_t index);

#endif

#include "base/json.h"
#include "cli/batch.h"
#include "cli/reading.h"
#include "cli/summary.h"

#include <dotxsi/profile.h>

static struct {
    bool strict, json, quiet;
    const char *profile;
} settings;

static const char *profile_name_at(size_t index)
{
    const dotxsi_profile *profile = dotxsi_profile_at(index);
    return profile ? profile->name : NULL;
}

static const cli_option options[] = {
    {"strict", 0, NULL, "Count a file with a warning as invalid.", .flag = &settings.strict},
    {"profile", 0, "GAME", "Also check what that game's tools demand.", .text = &settings.profile,
     .words = profile_name_at},
    {"json", 0, NULL, "Print one JSON object a line for each file, and no summary.",
     .flag = &settings.json},
    {"quiet", 'q', NULL, "Print no text report and no progress. The exit status gives the result.",
     .flag = &settings.quiet},
    {0},
};

typedef struct validation {
    bool several;
    cli_summary summary;
} validation;

static void add_json_diagnostic(dotxsi_text *text, const dotxsi_diagnostic *diagnostic)
{
    static const char *const fixes[] = {
        [DOTXSI_MENDABLE] = "lossless", [DOTXSI_MENDABLE_LOSSY] = "lossy"};

    dotxsi_text_format(text,
                       "{\"code\":\"%s\",\"severity\":\"%s\",\"message\":", diagnostic->rule->code,
                       dotxsi_severity_name(diagnostic->rule->severity));
    dotxsi_text_add_json_string(text, cli_message_of(text->heap, diagnostic));
    dotxsi_text_format(text, ",\"line\":%zu,\"column\":%zu,\"path\":", diagnostic->line,
                       diagnostic->column);
    dotxsi_text_add_json_string(text, diagnostic->path);
    dotxsi_text_format(text, ",\"occurrences\":%zu,\"fix\":", diagnostic->occurrences);
    dotxsi_text_add_json_string(text, fixes[diagnostic->mendable]);
    dotxsi_text_add_string(text, "}");
}

static void add_json_report(cli_job *job, int outcome)
{
    const dotxsi_doc *doc = job->doc;
    dotxsi_text *text = &job->out;

    dotxsi_text_add_string(text, "{\"file\":");
    dotxsi_text_add_json_string(text, job->file.path);
    dotxsi_text_add_string(text, ",\"version\":");
    dotxsi_text_add_json_string(
        text, doc ? dotxsi_format_version_name(dotxsi_doc_format_version(doc)) : NULL);
    dotxsi_text_format(text, ",\"verdict\":\"%s\",", cli_outcome_name(outcome));
    if (!doc) {
        dotxsi_text_add_string(text, "\"reason\":");
        dotxsi_text_add_json_string(text, job->trouble);
        dotxsi_text_add_string(text, ",");
    }
    dotxsi_text_format(text, "\"truncated\":%s,\"diagnostics\":[",
                       doc && dotxsi_doc_truncated(doc) ? "true" : "false");
    for (size_t i = 0; doc && i < dotxsi_doc_diagnostic_count(doc); i++) {
        dotxsi_text_add_string(text, i ? "," : "");
        add_json_diagnostic(text, dotxsi_doc_diagnostic(doc, i));
    }
    dotxsi_text_add_string(text, "]}\n");
}

/* Among thousands of files, those with nothing to say would bury the rest. */
static void add_text_report(cli_job *job, dotxsi_verdict verdict, bool several)
{
    if (several && verdict == DOTXSI_VALID && dotxsi_doc_diagnostic_count(job->doc) == 0)
        return;
    cli_report report = cli_report_on(job, CLI_STDOUT);
    cli_add_diagnostics(&report, DOTXSI_NOTE);
    cli_add_verdict(&report, verdict);
    dotxsi_text_add_string(&job->out, several ? "\n" : "");
}

static int apply_profile(cli_job *job)
{
    dotxsi_options reading = cli_library_options();
    dotxsi_status status =
        dotxsi_profile_check(dotxsi_profile_find(settings.profile), job->doc, job->data, job->size,
                             cli_base_name(job->file.path), &reading);
    if (status != DOTXSI_OK) {
        dotxsi_doc_free(job->doc);
        job->doc = NULL;
    }
    return cli_check(job, status);
}

static int judge(cli_job *job)
{
    if (cli_parse(job, !settings.profile) != CLI_OK ||
        (settings.profile && apply_profile(job) != CLI_OK))
        return job->too_large ? DOTXSI_UNSUPPORTED : CLI_UNREADABLE;
    dotxsi_verdict verdict = dotxsi_doc_verdict(job->doc);
    if (verdict == DOTXSI_VALID && settings.strict &&
        dotxsi_doc_diagnostic_total(job->doc, DOTXSI_WARNING))
        return DOTXSI_INVALID;
    return (int)verdict;
}

static int validate_file(cli_job *job, void *context)
{
    const validation *run = context;
    int outcome = judge(job);

    if (settings.json)
        add_json_report(job, outcome);
    else if (job->doc && !settings.quiet)
        add_text_report(job, (dotxsi_verdict)outcome, run->several);
    job->result = cli_summarise(job, outcome);
    return job->doc ? cli_verdict_status((dotxsi_verdict)outcome) : CLI_TROUBLE;
}

static void count_file(cli_job *parent, const cli_job *job, void *context)
{
    validation *run = context;

    if (job->result)
        cli_merge_summary(&parent->heap, &run->summary, job->result);
    else
        run->summary.outcomes[CLI_UNREADABLE]++;
}

static int validate(cli_job *job, const cli_strings *paths)
{
    cli_files files = cli_find_files(job, paths);
    validation run = {.several = files.several};
    int status =
        cli_run_batch(job, &files, &(cli_batch){validate_file, count_file, &run, settings.quiet});

    if (run.several && !settings.json && !settings.quiet) {
        cli_report report = cli_report_on(job, CLI_STDOUT);
        cli_add_summary(&report, &run.summary);
    }
    return status;
}

const cli_command cli_command_validate = {
    .name = "validate",
    .operands = "PATH...",
    .summary = "Check files against the format, and say what is wrong",
    .description = "A PATH is a file, a folder (every .xsi file in it, at any depth), or - for "
                   "standard input. Several files are checked in parallel and reported in order, "
                   "with a summary by code; a file with no diagnostic is then only counted.\n\n"
                   "The exit status is 0 when all files are valid, 1 when some are invalid, and 2 "
                   "when some could not be judged.",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .options = {options, cli_batch_options, cli_reading_options},
    .examples =
        {
            {"dotxsi validate ship.xsi", "Check one file."},
            {"dotxsi validate --strict --ignore unknown-template exports",
             "Check a folder, and fail on any warning but one."},
            {"dotxsi validate --profile battlezone2 tank.xsi",
             "Ask whether the game will take it."},
            {"dotxsi validate --json exports > report.jsonl", "Write a report for a script."},
            {"dotxsi validate --fragment --dotxsi-version 3.5 - < mesh.txt",
             "Check a block that was cut out of a 3.5 file."},
        },
    .run = validate,
};

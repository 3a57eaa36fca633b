#include "cli/batch.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "cli/report.h"

#include <dotxsi/repair.h>

static struct {
    const char *output;
    bool in_place, dry_run, lossy;
} settings;

static const cli_option options[] = {
    {"output", 'o', "OUT",
     "Write the mended file here; for several files, a folder; - for standard output.",
     .text = &settings.output},
    {"in-place", 0, NULL, "Replace each file that is changed.", .flag = &settings.in_place},
    {"dry-run", 'n', NULL, "Say what would be changed, and write nothing.",
     .flag = &settings.dry_run},
    {"lossy", 0, NULL, "Also make the repairs that drop or change data.", .flag = &settings.lossy},
    {0},
};

typedef struct fixing {
    cli_job *job;
    const dotxsi_repair *repair;
    bool several;
} fixing;

typedef struct fix_tally {
    bool several;
    size_t files, valid;
} fix_tally;

static size_t count_changes(const cli_job *job, const dotxsi_repair *repair)
{
    return repair->change_count + job->reencoded;
}

static bool needs_lossy(const dotxsi_doc *doc)
{
    for (size_t i = 0; i < dotxsi_doc_diagnostic_count(doc); i++)
        if (dotxsi_doc_diagnostic(doc, i)->mendable == DOTXSI_MENDABLE_LOSSY)
            return true;
    return false;
}

static void report_repair(cli_job *job, const dotxsi_repair *repair, bool several)
{
    const char *output = settings.dry_run ? NULL : job->file.output;
    bool to_stdout = output && cli_is_standard_stream(output);
    cli_report report = cli_report_on(job, to_stdout ? CLI_STDERR : CLI_STDOUT);
    dotxsi_verdict verdict = dotxsi_doc_verdict(repair->doc);
    size_t changes = count_changes(job, repair);

    if (several && !changes && verdict == DOTXSI_VALID)
        return;
    if (job->reencoded) {
        cli_add_path(report.text, job->file.path);
        dotxsi_text_add_string(report.text, ": converted the text to UTF-8\n");
    }
    for (size_t i = 0; i < repair->change_count; i++) {
        const dotxsi_change *change = &repair->changes[i];
        cli_add_path(report.text, job->file.path);
        dotxsi_text_format(report.text, ":%zu: %s%s [%s]\n", change->line,
                           change->lossy ? "lossy: " : "", change->description, change->rule->code);
    }
    /* What is left has the lines of the mended text. */
    report.path = output && !to_stdout && verdict != DOTXSI_UNSUPPORTED ? output : job->file.path;
    report.doc = repair->doc;
    report.data = repair->text;
    report.size = repair->size;
    report.offers_fix = false;
    cli_add_diagnostics(&report, DOTXSI_ERROR);
    cli_add_path(report.text, job->file.path);
    dotxsi_text_format(report.text, ": %zu change%s%s%s\n", changes, dotxsi_plural(changes),
                       settings.dry_run ? " would be made" : "",
                       !settings.lossy && needs_lossy(repair->doc)
                           ? "; --lossy can mend more, by dropping or changing data"
                           : "");
    cli_add_verdict(&report, verdict);
    dotxsi_text_add_string(report.text, several ? "\n" : "");
}

static int write_repair(cli_job *job, const dotxsi_repair *repair)
{
    if (settings.dry_run || (settings.in_place && !count_changes(job, repair)) ||
        dotxsi_doc_verdict(repair->doc) == DOTXSI_UNSUPPORTED)
        return CLI_OK;
    if (cli_open_output(job, settings.in_place ? job->file.path : job->file.output,
                        settings.in_place) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_sink sink = cli_output_sink(job);
    return cli_commit_output(job,
                             !repair->size || sink.write(sink.context, repair->text, repair->size)
                                 ? DOTXSI_OK
                                 : DOTXSI_IO_ERROR);
}

static void deliver_repair(void *context)
{
    fixing *work = context;
    size_t said = work->job->out.count;

    /* The report comes first, since replacing the input ends the life of its text. */
    report_repair(work->job, work->repair, work->several);
    work->job->status = write_repair(work->job, work->repair);
    if (work->job->status != CLI_OK)
        work->job->out.count = said;
    work->job->status =
        cli_worse(work->job->status, cli_verdict_status(dotxsi_doc_verdict(work->repair->doc)));
}

static int fix_file(cli_job *job, void *context)
{
    dotxsi_options reading = cli_library_options();
    dotxsi_repair *repair = NULL;

    if (cli_read(job) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_status status = dotxsi_fix(job->data, job->size, &reading, settings.lossy, &repair);
    if (status == DOTXSI_TOO_LARGE)
        return cli_fail(job, job->file.path, "more than %d faults want mending, which is the limit",
                        DOTXSI_MOST_REPAIRS);
    if (status == DOTXSI_OK)
        status = dotxsi_heap_run(&job->heap, deliver_repair,
                                 &(fixing){job, repair, ((const fix_tally *)context)->several});
    dotxsi_repair_free(repair);
    return status == DOTXSI_OK ? job->status : cli_check(job, status);
}

static void tally_fixed(cli_job *parent, const cli_job *job, void *context)
{
    fix_tally *tally = context;

    (void)parent;
    tally->files++;
    tally->valid += job->status == CLI_OK;
}

static int fix(cli_job *job, const cli_strings *paths)
{
    if (settings.output && settings.in_place)
        return cli_usage_error(job, "--output and --in-place exclude each other");
    if (!settings.output && !settings.in_place && !settings.dry_run)
        return cli_usage_error(job, "say where the result goes: -o OUT, --in-place or --dry-run");
    cli_files files = cli_find_files(job, paths);
    for (size_t i = 0; i < files.count && settings.in_place; i++)
        if (cli_is_standard_stream(files.items[i].path))
            return cli_usage_error(job, "standard input cannot be mended in place");
    if (settings.output && cli_map_outputs(job, &files, settings.output, NULL) != CLI_OK)
        return CLI_TROUBLE;
    fix_tally tally = {.several = files.several};
    int status = cli_run_batch(
        job, &files, &(cli_batch){.work = fix_file, .finish = tally_fixed, .context = &tally});
    if (files.several)
        dotxsi_text_format(&job->out, "%zu file%s: %zu %s valid, %zu not\n", tally.files,
                           dotxsi_plural(tally.files), tally.valid,
                           settings.dry_run ? "would be" : "now", tally.files - tally.valid);
    return status;
}

const cli_command cli_command_fix = {
    .name = "fix",
    .operands = "PATH...",
    .summary = "Mend the faults that have one sensible repair",
    .description =
        "Prints each change with its line, and leaves every other byte as it was, so that a diff "
        "shows "
        "only the repairs. It never invents geometry. A PATH is a file, a folder or - for standard "
        "input.\n\n"
        "The exit status is 0 only when every result is valid. Otherwise the result is still "
        "written, "
        "and the errors that are left are listed.",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .options = {options, cli_batch_options, cli_reading_options},
    .examples =
        {
            {"dotxsi fix tank.xsi -o mended.xsi", "Mend one file."},
            {"dotxsi fix --dry-run --lossy models", "See what every repair would do to a folder."},
            {"dotxsi fix --in-place models", "Mend a folder where it is."},
        },
    .run = fix,
};

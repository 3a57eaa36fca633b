#include "cli/report.h"

#include "base/name_map.h"

#include "cli/excerpt.h"
#include <dotxsi/profile.h>

#define SHOWN_IN_FULL 3

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[m"

static const char *const severity_colours[] = {
    [DOTXSI_NOTE] = "\033[1;36m",
    [DOTXSI_WARNING] = "\033[1;35m",
    [DOTXSI_ERROR] = "\033[1;31m",
};

cli_report cli_report_on(cli_job *job, int stream)
{
    return (cli_report){
        .text = stream == CLI_STDOUT ? &job->out : &job->err,
        .colour = cli_takes_colour(stream),
        .path = job->file.path,
        .doc = job->doc,
        .data = job->data,
        .size = job->size,
        .offers_fix = true,
    };
}

const dotxsi_rule *cli_rule_at(size_t index)
{
    size_t format_rules = 0;
    const dotxsi_profile *profile;

    if (dotxsi_rule_at(index))
        return dotxsi_rule_at(index);
    while (dotxsi_rule_at(format_rules))
        format_rules++;
    index -= format_rules;
    for (size_t i = 0; (profile = dotxsi_profile_at(i)); i++) {
        if (index < profile->rule_count)
            return &profile->rules[index];
        index -= profile->rule_count;
    }
    return NULL;
}

const char *cli_verdict_name(dotxsi_verdict verdict)
{
    return verdict == DOTXSI_VALID     ? "valid"
           : verdict == DOTXSI_INVALID ? "invalid"
                                       : "unsupported";
}

const char *cli_message_of(dotxsi_heap *heap, const dotxsi_diagnostic *diagnostic)
{
    dotxsi_text message = {.heap = heap};

    if (diagnostic->occurrences <= 1)
        return diagnostic->message;
    dotxsi_text_format(&message, "%s (%zu times)", diagnostic->message, diagnostic->occurrences);
    return message.items;
}

static const char *paint(const cli_report *report, const char *colour)
{
    return report->colour ? colour : "";
}

void cli_add_severity(const cli_report *report, dotxsi_severity severity)
{
    dotxsi_text_format(report->text, "%s%s%s", paint(report, severity_colours[severity]),
                       dotxsi_severity_name(severity), paint(report, PLAIN));
}

static void add_headline(const cli_report *report, const dotxsi_diagnostic *diagnostic)
{
    dotxsi_text *text = report->text;

    dotxsi_text_add_string(text, paint(report, BOLD));
    cli_add_path(text, report->path);
    dotxsi_text_format(text, ":%zu:%zu:%s ", diagnostic->line, diagnostic->column,
                       paint(report, PLAIN));
    cli_add_severity(report, diagnostic->rule->severity);
    dotxsi_text_format(text, ": %s%s%s [%s]\n", paint(report, BOLD),
                       cli_message_of(text->heap, diagnostic), paint(report, PLAIN),
                       diagnostic->rule->code);
}

static void add_excerpt(const cli_report *report, const dotxsi_diagnostic *diagnostic, int gutter)
{
    dotxsi_text *text = report->text;
    size_t before = text->count;

    dotxsi_text_format(text, "%s%*zu |%s ", paint(report, FAINT), gutter, diagnostic->line,
                       paint(report, PLAIN));
    cli_underline underline = cli_add_excerpt(text, report->data, report->size, diagnostic);
    if (underline.width == 0) {
        text->count = before;
        return;
    }
    dotxsi_text_format(text, "\n%s%*s |%s %*s%s^", paint(report, FAINT), gutter, "",
                       paint(report, PLAIN), (int)underline.indent, "",
                       paint(report, severity_colours[diagnostic->rule->severity]));
    for (size_t i = 1; i < underline.width; i++)
        dotxsi_text_add(text, "~", 1);
    dotxsi_text_format(text, "%s\n", paint(report, PLAIN));
}

static void add_details(const cli_report *report, const dotxsi_diagnostic *diagnostic)
{
    dotxsi_text *text = report->text;
    int gutter = 5;

    for (size_t rest = diagnostic->line / 100000; rest; rest /= 10)
        gutter++;
    add_excerpt(report, diagnostic, gutter);
    if (*diagnostic->path)
        dotxsi_text_format(text, "%*s = in %s\n", gutter, "", diagnostic->path);
    if (report->offers_fix && diagnostic->mendable != DOTXSI_NOT_MENDABLE)
        dotxsi_text_format(text, "%*s = 'dotxsi fix%s' can mend this\n", gutter, "",
                           diagnostic->mendable == DOTXSI_MENDABLE_LOSSY ? " --lossy" : "");
}

/* Every error does. Of a warning or note, the first few show all that there is to see. */
static bool deserves_details(dotxsi_name_map *detailed, const dotxsi_rule *rule)
{
    static const char turns[SHOWN_IN_FULL];

    for (size_t i = 0; i < SHOWN_IN_FULL; i++)
        if (!dotxsi_name_map_add(detailed, &turns[i], rule->code, rule))
            return true;
    return rule->severity == DOTXSI_ERROR;
}

void cli_add_diagnostics(const cli_report *report, dotxsi_severity least)
{
    const dotxsi_diagnostic *diagnostic;
    dotxsi_name_map detailed = {.heap = report->text->heap};
    size_t unlisted = 0;

    for (int severity = (int)least; severity <= DOTXSI_ERROR; severity++)
        unlisted += dotxsi_doc_diagnostic_total(report->doc, (dotxsi_severity)severity);
    for (size_t i = 0; (diagnostic = dotxsi_doc_diagnostic(report->doc, i)); i++) {
        if (diagnostic->rule->severity >= least) {
            add_headline(report, diagnostic);
            if (deserves_details(&detailed, diagnostic->rule))
                add_details(report, diagnostic);
            unlisted--;
        }
    }
    if (unlisted && dotxsi_doc_truncated(report->doc)) {
        cli_add_path(report->text, report->path);
        dotxsi_text_format(report->text,
                           ": %zu more not listed; --max-diagnostics raises the limit\n", unlisted);
    }
}

void cli_add_verdict(const cli_report *report, dotxsi_verdict verdict)
{
    const char *version = dotxsi_format_version_name(dotxsi_doc_format_version(report->doc));
    const char *colour = verdict == DOTXSI_VALID ? GREEN : severity_colours[DOTXSI_ERROR];
    const char *separator = ": ";
    dotxsi_text *text = report->text;

    cli_add_path(text, report->path);
    dotxsi_text_format(text, ": %s%s%s", paint(report, colour), cli_verdict_name(verdict),
                       paint(report, PLAIN));
    if (version)
        dotxsi_text_format(text, " (dotXSI %s)", version);
    for (int severity = DOTXSI_ERROR; severity >= DOTXSI_NOTE; severity--) {
        size_t total = dotxsi_doc_diagnostic_total(report->doc, (dotxsi_severity)severity);
        if (total == 0)
            continue;
        dotxsi_text_format(text, "%s%zu %s%s", separator, total,
                           dotxsi_severity_name((dotxsi_severity)severity), dotxsi_plural(total));
        separator = ", ";
    }
    dotxsi_text_add_string(text, "\n");
}

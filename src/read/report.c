#include "read/report.h"

#include <stdlib.h>

enum {
    MOST_ALIKE_IN_A_BLOCK = 8,
    PATH_ENDS = 24 /* a longer path keeps this many blocks at each end */
};

static const char *phrase_from(dotxsi_reading *reading, const char *format, va_list list)
    DOTXSI_PRINTF(2, 0);

static const char *phrase_from(dotxsi_reading *reading, const char *format, va_list list)
{
    reading->message.count = 0;
    dotxsi_text_vformat(&reading->message, format, list);
    return reading->message.items;
}

const char *dotxsi_phrase(dotxsi_reading *reading, const char *format, ...)
{
    va_list list;

    va_start(list, format);
    const char *phrase = phrase_from(reading, format, list);
    va_end(list);
    return dotxsi_arena_text(&reading->work, phrase, reading->message.count);
}

const char *dotxsi_label(dotxsi_reading *reading, const dotxsi_block *block)
{
    if (!block->parent)
        return "the file";
    return *block->name   ? dotxsi_phrase(reading, "%.80s %.80s", block->type, block->name)
           : *block->type ? dotxsi_phrase(reading, "%.80s", block->type)
                          : "the block";
}

const char *dotxsi_excerpt(dotxsi_reading *reading, const char *start, const char *end)
{
    size_t length = 0;

    while (start + length < end && length < 40 &&
           !strchr("\r\n", start[length] ? start[length] : ' '))
        length++;
    reading->printable.count = 0;
    dotxsi_text_add_printable(&reading->printable, start, length);
    return dotxsi_phrase(reading, "%s%s", reading->printable.items,
                         start + length < end ? "..." : "");
}

/* The objects that artists name go by that name alone. */
static void add_path_step(dotxsi_text *path, const dotxsi_block *block)
{
    bool is_node = block->template_id == DOTXSI_TEMPLATE_FRAME ||
                   block->template_id == DOTXSI_TEMPLATE_SI_MODEL;
    const char *parts[] = {is_node && *block->name ? "" : block->type, block->name};

    for (size_t i = 0; i < DOTXSI_COUNT_OF(parts); i++) {
        const char *end = memchr(parts[i], '\0', 128);
        if (i && *parts[0] && *parts[1])
            dotxsi_text_add_string(path, " ");
        dotxsi_text_add_printable(path, parts[i], end ? (size_t)(end - parts[i]) : 128);
    }
}

static const char *path_of(dotxsi_reading *reading, const dotxsi_block *block)
{
    const dotxsi_block *steps[2 * PATH_ENDS];
    size_t depth = 0;
    dotxsi_text *path = &reading->printable;

    for (const dotxsi_block *at = block; at && at->parent; at = at->parent)
        depth++;
    size_t skipped = depth > DOTXSI_COUNT_OF(steps) ? depth - DOTXSI_COUNT_OF(steps) : 0;
    for (size_t level = depth; level--; block = block->parent)
        if (level < PATH_ENDS || level >= PATH_ENDS + skipped)
            steps[level < PATH_ENDS ? level : level - skipped] = block;
    path->count = 0;
    dotxsi_text_add_string(path, "");
    for (size_t i = 0; i < depth - skipped; i++) {
        dotxsi_text_add_string(path, i == 0 ? "" : i == PATH_ENDS && skipped ? " > ... > " : " > ");
        add_path_step(path, steps[i]);
    }
    return dotxsi_arena_text(&reading->doc->arena, path->items, path->count);
}

static bool is_ignored(const dotxsi_options *options, const dotxsi_rule *rule)
{
    for (size_t i = 0; i < options->ignored_code_count; i++)
        if (strcmp(options->ignored_codes[i], rule->code) == 0)
            return true;
    return false;
}

/* Counts a diagnostic, and says whether there is room to list it. Errors have room of their own. */
static bool admit(dotxsi_reading *reading, const dotxsi_rule *rule)
{
    dotxsi_doc *doc = reading->doc;

    doc->totals[rule->severity]++;
    return (rule->severity == DOTXSI_ERROR ? doc->totals[DOTXSI_ERROR] - 1
                                           : doc->diagnostics.count) < doc->max_diagnostics;
}

static dotxsi_diagnostic place_fault(dotxsi_reading *reading, const dotxsi_fault *fault,
                                     bool exactly)
{
    const dotxsi_block *block = fault->block;
    dotxsi_token token;

    if (fault->value && exactly && dotxsi_locate(reading, block, fault->value, &token))
        return (dotxsi_diagnostic){.offset = dotxsi_offset_of(reading, token.start),
                                   .length = (size_t)(token.end - token.start)};
    if (fault->start)
        return (dotxsi_diagnostic){.offset = dotxsi_offset_of(reading, fault->start),
                                   .length = fault->length};
    if (!block || !block->parent)
        return (dotxsi_diagnostic){0};
    size_t end = block->body - 1;
    while (end > block->offset && dotxsi_is_space(reading->lines.text[end - 1]))
        end--;
    return (dotxsi_diagnostic){.offset = block->offset, .length = end - block->offset};
}

static void list_diagnostic(dotxsi_reading *reading, dotxsi_diagnostic diagnostic,
                            const dotxsi_block *block, const char *message)
{
    dotxsi_doc *doc = reading->doc;

    diagnostic.line = dotxsi_line_at(reading, diagnostic.offset, &diagnostic.column);
    diagnostic.path = path_of(reading, block);
    reading->printable.count = 0;
    dotxsi_text_add_printable(&reading->printable, message, strlen(message));
    diagnostic.message =
        dotxsi_arena_text(&doc->arena, reading->printable.items, reading->printable.count);
    DOTXSI_PUSH(&doc->heap, doc->diagnostics, diagnostic);
}

/* Adds the fault to the count of an earlier diagnostic, where it is more of the same. */
static bool fold(dotxsi_reading *reading, const dotxsi_fault *fault)
{
    bool grouped = dotxsi_codes[fault->code].grouped;
    size_t *streak = &reading->latest[fault->code].streak;
    size_t position = reading->latest[fault->code].position;

    if (!grouped && reading->latest[fault->code].block != fault->block)
        *streak = 0;
    reading->latest[fault->code].block = fault->block;
    if (++*streak <= (grouped ? 1 : MOST_ALIKE_IN_A_BLOCK))
        return false;
    if (position < reading->doc->diagnostics.count)
        reading->doc->diagnostics.items[position].occurrences += 1 + fault->more;
    return true;
}

static void report_from(dotxsi_reading *reading, const dotxsi_fault *fault, const char *format,
                        va_list list) DOTXSI_PRINTF(3, 0);

static void report_from(dotxsi_reading *reading, const dotxsi_fault *fault, const char *format,
                        va_list list)
{
    const dotxsi_rule *rule = &dotxsi_codes[fault->code].rule;
    bool listed = false;

    if (fault->block && rule->severity == DOTXSI_ERROR) {
        fault->block->faulty = true;
        fault->block->bad_indices |= fault->code != DOTXSI_CODE_NON_FINITE_NUMBER;
    }
    if (!reading->doc->unsupported && is_ignored(&reading->options, rule))
        return;
    if (!fold(reading, fault)) {
        listed = admit(reading, rule);
        reading->latest[fault->code].position = listed ? reading->doc->diagnostics.count : SIZE_MAX;
    }
    if (!listed && !reading->observer)
        return;
    dotxsi_fault judged = *fault;
    dotxsi_diagnostic diagnostic = place_fault(reading, fault, listed);
    diagnostic.rule = rule;
    diagnostic.occurrences = 1 + fault->more;
    diagnostic.mendable = judged.mendable =
        fault->mendable ? fault->mendable : reading->judge(reading, fault);
    if (listed)
        list_diagnostic(reading, diagnostic, fault->block, phrase_from(reading, format, list));
    if (reading->observer)
        reading->observer->fault(reading->observer->context, reading, &judged, diagnostic.offset);
}

void dotxsi_report(dotxsi_reading *reading, const dotxsi_fault *fault, const char *format, ...)
{
    va_list list;

    va_start(list, format);
    report_from(reading, fault, format, list);
    va_end(list);
}

_Noreturn void dotxsi_refuse(dotxsi_reading *reading, const dotxsi_fault *fault, const char *format,
                             ...)
{
    va_list list;

    reading->doc->unsupported = true;
    va_start(list, format);
    report_from(reading, fault, format, list);
    va_end(list);
    dotxsi_heap_fail(reading->scratch, DOTXSI_TOO_LARGE);
}

/* Every field takes part, so that the order does not depend on the C library's qsort. */
static int compare_diagnostics(const void *left_item, const void *right_item)
{
    const dotxsi_diagnostic *left = left_item, *right = right_item;

    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    if (left->rule->severity != right->rule->severity)
        return left->rule->severity > right->rule->severity ? -1 : 1;
    int order = strcmp(left->rule->code, right->rule->code);
    return order ? order : strcmp(left->message, right->message);
}

void dotxsi_finish_report(dotxsi_reading *reading)
{
    dotxsi_doc *doc = reading->doc;
    size_t errors = 0, others = 0, kept = 0;

    if (!doc->diagnostics.count)
        return;
    qsort(doc->diagnostics.items, doc->diagnostics.count, sizeof *doc->diagnostics.items,
          compare_diagnostics);
    for (size_t i = 0; i < doc->diagnostics.count; i++)
        errors += doc->diagnostics.items[i].rule->severity == DOTXSI_ERROR;
    for (size_t i = 0; i < doc->diagnostics.count; i++)
        if (doc->diagnostics.items[i].rule->severity == DOTXSI_ERROR ||
            errors + others++ < doc->max_diagnostics)
            doc->diagnostics.items[kept++] = doc->diagnostics.items[i];
    doc->diagnostics.count = kept;
}

typedef struct findings_job {
    dotxsi_reading reading;
    const dotxsi_finding *findings;
    size_t count;
} findings_job;

static void add_each_finding(void *context)
{
    findings_job *job = context;
    dotxsi_reading *reading = &job->reading;

    for (size_t i = 0; i < job->count; i++) {
        const dotxsi_finding *finding = &job->findings[i];
        if (is_ignored(&reading->options, finding->rule) || !admit(reading, finding->rule))
            continue;
        dotxsi_diagnostic diagnostic =
            place_fault(reading, &(dotxsi_fault){.block = (dotxsi_block *)finding->block}, false);
        diagnostic.rule = finding->rule;
        diagnostic.occurrences = 1;
        list_diagnostic(reading, diagnostic, finding->block, finding->message);
    }
    dotxsi_finish_report(reading);
}

dotxsi_status dotxsi_doc_add_findings(dotxsi_doc *doc, const void *data, size_t size,
                                      const dotxsi_options *options, const dotxsi_finding *findings,
                                      size_t count)
{
    findings_job job = {
        .reading = {.doc = doc,
                    .options = options ? *options : (dotxsi_options){0},
                    .lines = {.text = data, .size = size},
                    .scratch = &doc->heap,
                    .printable.heap = &doc->heap},
        .findings = findings,
        .count = count,
    };
    dotxsi_status status = dotxsi_heap_run(&doc->heap, add_each_finding, &job);

    dotxsi_heap_free(&doc->heap, job.reading.lines.marks.items);
    dotxsi_heap_free(&doc->heap, job.reading.printable.items);
    return status;
}

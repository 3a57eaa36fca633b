/* Validates, makes the edits that the faults call for, and starts again, since one repair can
 * uncover the next: a block must fit its layout before its values can be judged. */
#include <dotxsi/repair.h>

#include "mend/mend.h"
#include "rules/rules.h"

#include <stdlib.h>

enum {
    MOST_ROUNDS = 24
};

/* The edits that mend one fault. */
typedef struct remedy {
    dotxsi_fault fault;
    size_t offset, first_edit, edit_count;
    const char *description;
} remedy;

/* Where an edit left the text of the next round: `after` there was `before` in its own. */
typedef struct text_shift {
    size_t start, after, before;
} text_shift;

typedef DOTXSI_VECTOR(text_shift) text_shifts;

typedef struct fix_job {
    dotxsi_repair result; /* first, so that its address is the job's */
    dotxsi_heap heap;
    dotxsi_arena kept, round;
    dotxsi_options options;
    bool lossy, overwhelmed;
    dotxsi_lines input;
    dotxsi_text text;
    dotxsi_doc *doc;
    dotxsi_status status;
    DOTXSI_VECTOR(dotxsi_change) changes;
    DOTXSI_VECTOR(remedy) remedies;
    dotxsi_edits edits;
    text_shifts shifts[MOST_ROUNDS];
    size_t rounds;
} fix_job;

/* The parser has clean-up of its own to do, so a failure of this heap must not jump over it. */
static void guarded(fix_job *job, dotxsi_reading *reading, void (*work)(void *), void *context)
{
    if (dotxsi_heap_run(&job->heap, work, context) != DOTXSI_OK)
        dotxsi_heap_fail(reading->scratch, DOTXSI_NO_MEMORY);
}

typedef struct noted_remedy {
    fix_job *job;
    remedy item;
    const dotxsi_edit *edits;
} noted_remedy;

static void keep_remedy(void *context)
{
    noted_remedy *noted = context;
    fix_job *job = noted->job;
    remedy item = noted->item;

    item.first_edit = job->edits.count;
    item.description = dotxsi_arena_text(&job->round, item.description, strlen(item.description));
    for (size_t i = 0; i < item.edit_count; i++) {
        dotxsi_edit edit = noted->edits[i];
        edit.text = dotxsi_arena_text(&job->round, edit.text, strlen(edit.text));
        DOTXSI_PUSH(&job->heap, job->edits, edit);
    }
    DOTXSI_PUSH(&job->heap, job->remedies, item);
}

static const char *describe_edits(dotxsi_reading *reading, const dotxsi_fault *fault)
{
    const dotxsi_edit *edit = fault->edits;
    const char *start = reading->lines.text + edit->offset, *end = start + edit->length;
    const char *text = edit->text + strspn(edit->text, " \t\r\n");
    int length = (int)strcspn(text, "\r\n");

    while (start < end && dotxsi_is_space(*start))
        start++;
    while (start < end && dotxsi_is_space(end[-1]))
        end--;
    const char *old = dotxsi_excerpt(reading, start, end);
    if (fault->code == DOTXSI_CODE_BYTE_ORDER_MARK)
        return "deleted the byte-order mark";
    if (fault->code == DOTXSI_CODE_UNEXPECTED_END)
        return "closed the blocks that were open; whatever followed them is lost";
    const char *action = !length ? dotxsi_phrase(reading, "deleted %s%s%s", *old ? "'" : "",
                                                 *old ? old : "white space", *old ? "'" : "")
                         : !*old
                             ? dotxsi_phrase(reading, "inserted '%.*s'", length, text)
                             : dotxsi_phrase(reading, "changed '%s' to '%.*s'", old, length, text);
    return dotxsi_phrase(reading, "%s%s%s%s", action, fault->block ? " in " : "",
                         fault->block ? dotxsi_label(reading, fault->block) : "",
                         fault->edit_count > 1
                             ? dotxsi_phrase(reading, ", and made %zu more such edit%s",
                                             fault->edit_count - 1,
                                             dotxsi_plural(fault->edit_count - 1))
                             : "");
}

static void hear_fault(void *context, dotxsi_reading *reading, const dotxsi_fault *fault,
                       size_t offset)
{
    fix_job *job = context;

    if (fault->mendable != DOTXSI_MENDABLE &&
        !(fault->mendable == DOTXSI_MENDABLE_LOSSY && job->lossy))
        return;
    job->overwhelmed = job->remedies.count >= DOTXSI_MOST_REPAIRS;
    if (!job->overwhelmed)
        guarded(job, reading, keep_remedy,
                &(noted_remedy){job,
                                {*fault, offset, 0, fault->edit_count,
                                 fault->edit_count ? describe_edits(reading, fault) : ""},
                                fault->edits});
}

static void forget_faults(void *context)
{
    fix_job *job = context;
    job->remedies.count = job->edits.count = 0;
    job->overwhelmed = false;
}

static int compare_edits(const void *left_item, const void *right_item)
{
    const dotxsi_edit *left = left_item, *right = right_item;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

/* A rule's fault is mended only in a round that has nothing to mend in the text itself: until
 * then, what a block seems to hold may not be what it will hold. */
static void make_remaining_edits(void *context, dotxsi_reading *reading)
{
    fix_job *job = context;
    size_t count = job->remedies.count;
    dotxsi_edits edits = {0};

    if (job->edits.count)
        return;
    for (size_t i = 0; i < count; i++) {
        dotxsi_mender mender = {.reading = reading, .edits = &edits};
        remedy item = job->remedies.items[i];
        edits.count = 0;
        dotxsi_mend(&mender, &item.fault);
        if (!edits.count)
            continue;
        qsort(edits.items, edits.count, sizeof *edits.items, compare_edits);
        item.edit_count = edits.count;
        item.description = mender.summary;
        guarded(job, reading, keep_remedy, &(noted_remedy){job, item, edits.items});
    }
}

static size_t offset_in_input(const fix_job *job, size_t offset)
{
    for (size_t round = job->rounds; round--;) {
        const text_shifts *shifts = &job->shifts[round];
        size_t low = 0, high = shifts->count;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            if (shifts->items[middle].start <= offset)
                low = middle + 1;
            else
                high = middle;
        }
        if (low) {
            const text_shift *shift = &shifts->items[low - 1];
            offset = shift->before + (offset > shift->after ? offset - shift->after : 0);
        }
    }
    return offset;
}

static void record_change(fix_job *job, const remedy *item)
{
    dotxsi_text printable = {.heap = &job->heap};

    dotxsi_text_add_printable(&printable, item->description, strlen(item->description));
    DOTXSI_PUSH(&job->heap, job->changes,
                (dotxsi_change){
                    .rule = &dotxsi_codes[item->fault.code].rule,
                    .line = dotxsi_find_line(&job->heap, &job->input,
                                             offset_in_input(job, item->offset), NULL),
                    .lossy = item->fault.mendable == DOTXSI_MENDABLE_LOSSY,
                    .description = dotxsi_arena_text(&job->kept, printable.items, printable.count),
                });
    dotxsi_heap_free(&job->heap, printable.items);
}

/* An edit, with the remedy that it belongs to. Several at one place keep the order they came in. */
typedef struct owned_edit {
    size_t offset, index, owner;
} owned_edit;

static int compare_owned_edits(const void *left_item, const void *right_item)
{
    const owned_edit *left = left_item, *right = right_item;

    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

static bool adds_quote(const remedy *item)
{
    return item->fault.code == DOTXSI_CODE_UNTERMINATED_STRING;
}

/* Of two remedies that touch the same bytes, the one that starts later waits for another round. */
static size_t choose_edits(fix_job *job, dotxsi_edit *chosen)
{
    owned_edit *order = dotxsi_arena_zeroed(&job->round, job->edits.count, sizeof *order);
    bool *waits = dotxsi_arena_zeroed(&job->round, job->remedies.count, sizeof *waits);
    size_t count = 0, reached = 0;

    /* A line that lacks a quote was read with its text moved, so other offsets may be off. */
    bool quotes_first = false;
    for (size_t i = 0; i < job->remedies.count; i++)
        quotes_first |= adds_quote(&job->remedies.items[i]);
    for (size_t i = 0; i < job->remedies.count; i++)
        waits[i] = quotes_first && !adds_quote(&job->remedies.items[i]);
    for (size_t i = 0; i < job->remedies.count; i++)
        for (size_t at = job->remedies.items[i].first_edit,
                    left = job->remedies.items[i].edit_count;
             left--; at++)
            order[at] = (owned_edit){job->edits.items[at].offset, at, i};
    qsort(order, job->edits.count, sizeof *order, compare_owned_edits);
    for (size_t i = 0; i < job->edits.count; i++) {
        waits[order[i].owner] |= order[i].offset < reached;
        if (!waits[order[i].owner])
            reached = order[i].offset + job->edits.items[order[i].index].length;
    }
    for (size_t i = 0; i < job->edits.count; i++)
        if (!waits[order[i].owner])
            chosen[count++] = job->edits.items[order[i].index];
    for (size_t i = 0; i < job->remedies.count; i++)
        if (!waits[i] && job->remedies.items[i].edit_count)
            record_change(job, &job->remedies.items[i]);
    return count;
}

static void apply_edits(fix_job *job)
{
    dotxsi_edit *chosen = dotxsi_arena_zeroed(&job->round, job->edits.count, sizeof *chosen);
    size_t count = choose_edits(job, chosen), grown = 0, shrunk = 0;
    dotxsi_text mended = {.heap = &job->heap};

    for (size_t i = 0; i < count; i++) {
        size_t start = chosen[i].offset + grown - shrunk, length = strlen(chosen[i].text);
        DOTXSI_PUSH(&job->heap, job->shifts[job->rounds],
                    (text_shift){start, start + length, chosen[i].offset + chosen[i].length});
        grown += length;
        shrunk += chosen[i].length;
    }
    DOTXSI_RESERVE(&job->heap, mended, job->result.size + grown - shrunk + 1);
    dotxsi_add_edited(&mended, job->result.text, 0, job->result.size, chosen, count);
    dotxsi_heap_free(&job->heap, job->text.items);
    job->text = mended;
    job->result.text = mended.items;
    job->result.size = mended.count;
}

static int compare_changes(const void *left_item, const void *right_item)
{
    const dotxsi_change *left = left_item, *right = right_item;

    if (left->line != right->line)
        return left->line < right->line ? -1 : 1;
    return strcmp(left->description, right->description);
}

static void fix_in_rounds(void *context)
{
    fix_job *job = context;
    const dotxsi_observer observer = {hear_fault, forget_faults, make_remaining_edits, job};

    for (;; job->rounds++) {
        forget_faults(job);
        dotxsi_arena_rewind(&job->round, &(dotxsi_arena){.heap = &job->heap});
        job->status = dotxsi_parse_observed(job->result.text, job->result.size, &job->options,
                                            &observer, &job->doc);
        if (job->status == DOTXSI_OK && job->overwhelmed)
            job->status = DOTXSI_TOO_LARGE;
        if (job->status != DOTXSI_OK || !job->edits.count || job->doc->unsupported ||
            job->rounds == MOST_ROUNDS)
            break;
        dotxsi_doc_free(job->doc);
        job->doc = NULL;
        apply_edits(job);
    }
    if (job->changes.count)
        qsort(job->changes.items, job->changes.count, sizeof *job->changes.items, compare_changes);
    job->result.changes = job->changes.items;
    job->result.change_count = job->changes.count;
    job->result.doc = job->doc;
}

dotxsi_status dotxsi_fix(const void *data, size_t size, const dotxsi_options *options, bool lossy,
                         dotxsi_repair **repair)
{
    dotxsi_heap *heap = dotxsi_heap_house(options ? options->allocator : NULL, sizeof(fix_job),
                                          offsetof(fix_job, heap));

    *repair = NULL;
    if (!heap)
        return DOTXSI_NO_MEMORY;
    fix_job *job = (fix_job *)((char *)heap - offsetof(fix_job, heap));
    job->result = (dotxsi_repair){.text = data, .size = size};
    job->kept.heap = job->round.heap = heap;
    job->options = options ? *options : (dotxsi_options){0};
    job->options.check_only = false;
    job->lossy = lossy;
    job->input = (dotxsi_lines){.text = data, .size = size};
    dotxsi_status status = dotxsi_heap_run(heap, fix_in_rounds, job);
    status = status != DOTXSI_OK ? status : job->status;
    if (status == DOTXSI_OK)
        *repair = &job->result;
    else
        dotxsi_repair_free(&job->result);
    return status;
}

void dotxsi_repair_free(dotxsi_repair *repair)
{
    fix_job *job = (fix_job *)repair;

    if (job) {
        dotxsi_doc_free(job->doc);
        dotxsi_heap_release(&job->heap);
    }
}

#include "mend/mend.h"

#include "base/real_text.h"

#include <math.h>

dotxsi_mendable dotxsi_mend(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    static dotxsi_repairer *const repairers[DOTXSI_NO_CODE] = {
        [DOTXSI_CODE_KEY_SIZE_MISMATCH] = dotxsi_mend_key_sizes,
        [DOTXSI_CODE_UNSORTED_KEYS] = dotxsi_mend_key_order,
        [DOTXSI_CODE_KEY_ORDER] = dotxsi_mend_key_order,
        [DOTXSI_CODE_INDEX_OUT_OF_RANGE] = dotxsi_mend_stray_rows,
        [DOTXSI_CODE_CORNER_COUNT_MISMATCH] = dotxsi_mend_stray_rows,
        [DOTXSI_CODE_FACE_COUNT_MISMATCH] = dotxsi_mend_material_list,
        [DOTXSI_CODE_INCONSISTENT_VALUES] = dotxsi_mend_corner_count,
        [DOTXSI_CODE_UNDEFINED_REFERENCE] = dotxsi_mend_dangling,
        [DOTXSI_CODE_UNEXPECTED_END] = dotxsi_mend_early_end,
        [DOTXSI_CODE_WEIGHT_SUM] = dotxsi_mend_weights,
        [DOTXSI_CODE_NORMALS_DISAGREE] = dotxsi_mend_normals,
        [DOTXSI_CODE_NORMAL_LENGTH] = dotxsi_mend_normals,
        [DOTXSI_CODE_NON_FINITE_NUMBER] = dotxsi_mend_normals,
    };
    dotxsi_repairer *repairer = repairers[fault->code];

    if (!repairer || !fault->block)
        return DOTXSI_NOT_MENDABLE;
    mender->work = (dotxsi_arena){.heap = mender->reading->scratch};
    dotxsi_mendable mendable = repairer(mender, fault);
    dotxsi_arena_rewind(&mender->work, &(dotxsi_arena){.heap = mender->reading->scratch});
    return mendable;
}

dotxsi_mendable dotxsi_judge_mendable(dotxsi_reading *reading, const dotxsi_fault *fault)
{
    return dotxsi_mend(&(dotxsi_mender){.reading = reading}, fault);
}

static void count_run_values(void *context, const dotxsi_run *run)
{
    *(size_t *)context += run->count;
}

const dotxsi_span *dotxsi_spans_of(dotxsi_mender *mender, const dotxsi_block *block, size_t *count)
{
    dotxsi_reading *reading = mender->reading;
    dotxsi_scanner scanner = dotxsi_quiet_scanner(reading, block->body);
    dotxsi_token token;

    *count = 0;
    dotxsi_block_visit(block, &(dotxsi_visitor){.run = count_run_values, .context = count});
    dotxsi_span *spans = dotxsi_arena_zeroed(&mender->work, *count, sizeof *spans);
    for (size_t i = 0; i < *count; i++) {
        dotxsi_scan(&scanner, &token);
        spans[i] = (dotxsi_span){(uint32_t)dotxsi_offset_of(reading, token.start),
                                 (uint32_t)dotxsi_offset_of(reading, token.end),
                                 (uint32_t)dotxsi_offset_of(reading, token.separator_end)};
    }
    return spans;
}

void dotxsi_replace(dotxsi_mender *mender, size_t from, size_t to, const char *text)
{
    dotxsi_reading *reading = mender->reading;

    if (strlen(text) != to - from || memcmp(reading->lines.text + from, text, to - from) != 0)
        DOTXSI_PUSH(reading->scratch, *mender->edits, (dotxsi_edit){from, to - from, text});
}

void dotxsi_replace_integer(dotxsi_mender *mender, dotxsi_span span, size_t value)
{
    dotxsi_replace(mender, span.start, span.end, dotxsi_phrase(mender->reading, "%zu", value));
}

void dotxsi_replace_real(dotxsi_mender *mender, dotxsi_span span, double value)
{
    dotxsi_scanner scanner = dotxsi_quiet_scanner(mender->reading, span.start);
    char text[DOTXSI_REAL_TEXT_SIZE];
    double rounded = round(value * 1e6) / 1e6 + 0;
    dotxsi_token old;

    /* A value that is right keeps its spelling. */
    dotxsi_scan(&scanner, &old);
    if (old.number == rounded)
        return;
    size_t length = dotxsi_write_fixed(text, rounded);
    dotxsi_replace(mender, span.start, span.end,
                   dotxsi_arena_text(&mender->reading->work, text, length));
}

typedef struct row_finder {
    dotxsi_heap *heap;
    size_t values;
    DOTXSI_VECTOR(uint32_t) starts; /* the ordinal of each row's first value */
} row_finder;

static void note_row_start(void *context, const char *name, dotxsi_nesting nesting)
{
    row_finder *finder = context;

    (void)name;
    if (nesting == DOTXSI_RECORD)
        DOTXSI_PUSH(finder->heap, finder->starts, (uint32_t)finder->values);
}

static void pass_run(void *context, const dotxsi_run *run)
{
    ((row_finder *)context)->values += run->count;
}

/* Each row moves with the separators inside it, and leaves behind those after it. */
void dotxsi_keep_rows(dotxsi_mender *mender, const dotxsi_block *block, const uint32_t *rows,
                      size_t count)
{
    dotxsi_reading *reading = mender->reading;
    row_finder finder = {.heap = reading->scratch};
    size_t total;
    const dotxsi_span *spans = dotxsi_spans_of(mender, block, &total);

    dotxsi_block_visit(
        block, &(dotxsi_visitor){.open = note_row_start, .run = pass_run, .context = &finder});
    DOTXSI_PUSH(finder.heap, finder.starts, (uint32_t)total);
    const uint32_t *starts = finder.starts.items;
    const dotxsi_span *declared = &spans[starts[0] - 1];
    dotxsi_replace_integer(mender, *declared, count);
    for (size_t slot = 0; slot < count; slot++) {
        size_t from = spans[starts[rows[slot]]].start, to = spans[starts[rows[slot] + 1] - 1].end;
        if (rows[slot] != slot)
            dotxsi_replace(
                mender, spans[starts[slot]].start, spans[starts[slot + 1] - 1].end,
                dotxsi_arena_text(&reading->work, reading->lines.text + from, to - from));
    }
    if (count)
        dotxsi_replace(mender, spans[starts[count] - 1].end, spans[total - 1].end, "");
    else
        dotxsi_replace(mender, declared->separator_end, spans[total - 1].separator_end, "");
    dotxsi_heap_free(finder.heap, finder.starts.items);
}

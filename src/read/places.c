/* Where things are in the text. No value keeps its position: a fault is rare, so it can afford to
 * read its block again. */
#include "read/report.h"

#include "read/stream.h"

enum {
    BYTES_BETWEEN_LINE_MARKS = 960,
    BYTES_COUNTED_AT_ONCE = 240
};

typedef struct dotxsi_line_mark {
    uint32_t line, line_start;
} dotxsi_line_mark;

static dotxsi_line_mark count_lines(const dotxsi_lines *lines, dotxsi_line_mark mark, size_t from,
                                    size_t to)
{
    uint32_t count = 0;

    /* A sum that fits in a byte takes a quarter of the vector steps. */
    for (size_t at = from; at < to; at += BYTES_COUNTED_AT_ONCE) {
        size_t length = to - at < BYTES_COUNTED_AT_ONCE ? to - at : BYTES_COUNTED_AT_ONCE;
        unsigned char found = 0;
        for (size_t i = 0; i < length; i++)
            found = (unsigned char)(found + (lines->text[at + i] == lines->newline));
        count += found;
    }
    if (count) {
        while (lines->text[to - 1] != lines->newline)
            to--;
        mark = (dotxsi_line_mark){mark.line + count, (uint32_t)to};
    }
    return mark;
}

/* A lone CR ends a line only in a file that has no LF. */
static char newline_of(dotxsi_lines *lines)
{
    if (!lines->newline)
        lines->newline = lines->size && !memchr(lines->text, '\n', lines->size) ? '\r' : '\n';
    return lines->newline;
}

size_t dotxsi_find_line(dotxsi_heap *heap, dotxsi_lines *lines, size_t offset, size_t *column)
{
    size_t nearest = offset / BYTES_BETWEEN_LINE_MARKS;

    if (offset)
        newline_of(lines);
    if (!lines->marks.count)
        DOTXSI_PUSH(heap, lines->marks, (dotxsi_line_mark){1, 0});
    while (lines->marks.count <= nearest) {
        size_t end = lines->marks.count * BYTES_BETWEEN_LINE_MARKS;
        dotxsi_line_mark next = count_lines(lines, lines->marks.items[lines->marks.count - 1],
                                            end - BYTES_BETWEEN_LINE_MARKS, end);
        DOTXSI_PUSH(heap, lines->marks, next);
    }
    dotxsi_line_mark mark =
        count_lines(lines, lines->marks.items[nearest], nearest * BYTES_BETWEEN_LINE_MARKS, offset);
    if (column)
        *column = offset - mark.line_start + 1;
    return mark.line;
}

dotxsi_scanner dotxsi_quiet_scanner(const dotxsi_reading *reading, size_t offset)
{
    return (dotxsi_scanner){.begin = reading->text,
                            .cursor = reading->text + offset,
                            .limit = reading->limit,
                            .escapes = reading->doc->version && reading->doc->version->escapes};
}

void dotxsi_skip_plain_numbers(dotxsi_reading *reading, dotxsi_scanner *scanner)
{
    reading->batch->count = 0;
    dotxsi_take_plain_numbers(scanner, reading->kernel, reading->batch);
}

dotxsi_token dotxsi_token_at(dotxsi_reading *reading, dotxsi_scanner scanner, size_t ordinal)
{
    const size_t most_in_a_batch = DOTXSI_BATCH_SIZE + DOTXSI_BATCH_SLACK;
    dotxsi_token token;

    for (scanner.values = 0;;) {
        if (ordinal - scanner.values > most_in_a_batch)
            dotxsi_skip_plain_numbers(reading, &scanner);
        dotxsi_scan(&scanner, &token);
        if (!dotxsi_is_value(&token) || scanner.values > ordinal)
            return token;
    }
}

typedef struct value_search {
    uintptr_t address;
    size_t ordinal;
    bool found;
} value_search;

static void count_until_found(void *context, const dotxsi_run *run)
{
    value_search *search = context;

    if (search->found)
        return;
    size_t size = dotxsi_storage_size((dotxsi_storage)run->storage);
    uintptr_t distance = search->address - (uintptr_t)run->data;
    search->found = distance < run->count * size;
    search->ordinal += search->found ? distance / size : run->count;
}

size_t dotxsi_ordinal_of(const dotxsi_block *block, const void *value)
{
    value_search search = {.address = (uintptr_t)value};

    dotxsi_block_visit(block, &(dotxsi_visitor){.run = count_until_found, .context = &search});
    return search.found ? search.ordinal : SIZE_MAX;
}

bool dotxsi_locate(dotxsi_reading *reading, const dotxsi_block *block, const void *value,
                   dotxsi_token *token)
{
    size_t ordinal = block->patched ? SIZE_MAX : dotxsi_ordinal_of(block, value);

    if (ordinal != SIZE_MAX)
        *token = dotxsi_token_at(reading, dotxsi_quiet_scanner(reading, block->body), ordinal);
    return ordinal != SIZE_MAX;
}

size_t dotxsi_line_of(dotxsi_reading *reading, const dotxsi_block *block, const void *value)
{
    const dotxsi_doc *doc = reading->doc;
    dotxsi_token token;
    /* Past the cap nobody sees the message, and a block may be large. */
    bool exactly = value && doc->totals[DOTXSI_ERROR] < doc->max_diagnostics &&
                   reading->diagnosis_budget > 0 && dotxsi_locate(reading, block, value, &token);
    size_t offset = exactly ? dotxsi_offset_of(reading, token.start) : block->offset;

    dotxsi_spend_on_diagnosis(reading,
                              (exactly && block->end ? block->end : offset) - block->offset);
    return dotxsi_line_at(reading, offset, NULL);
}

void dotxsi_add_edited(dotxsi_text *out, const char *text, size_t from, size_t to,
                       const dotxsi_edit *edits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        dotxsi_text_add(out, text + from, edits[i].offset - from);
        dotxsi_text_add_string(out, edits[i].text);
        from = edits[i].offset + edits[i].length;
    }
    dotxsi_text_add(out, text + from, to - from);
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

const char *dotxsi_indentation(const char *begin, const char *place)
{
    while (place > begin && is_blank(place[-1]))
        place--;
    return place == begin || dotxsi_is_space(place[-1]) ? place : NULL;
}

const char *dotxsi_new_line_like(dotxsi_reading *reading, const char *place)
{
    const char *text = reading->lines.text;
    const char *original = text + dotxsi_offset_of(reading, place);
    const char *blanks = dotxsi_indentation(text, original);

    if (!blanks || blanks == text)
        return " ";
    bool crlf = blanks[-1] == '\n' && blanks - text > 1 && blanks[-2] == '\r';
    return dotxsi_phrase(reading, "%s%.*s", crlf ? "\r" : "",
                         (int)(original - blanks < 4096 ? original - blanks : 4096) + 1,
                         blanks - 1);
}

dotxsi_edit dotxsi_deletion(const dotxsi_reading *reading, const char *start, const char *end)
{
    const char *text = reading->lines.text;
    size_t from = dotxsi_offset_of(reading, start), to = dotxsi_offset_of(reading, end);
    const char *blanks = dotxsi_indentation(text, text + from);
    size_t after = to;

    while (after < reading->lines.size && is_blank(text[after]))
        after++;
    size_t line_end = after;
    after += after < reading->lines.size && text[after] == '\r';
    after += after < reading->lines.size && text[after] == '\n';
    if (blanks && after > line_end) {
        from = (size_t)(blanks - text);
        to = after;
    }
    return (dotxsi_edit){from, to - from, ""};
}

#include "cli/excerpt.h"

#include <string.h>

#define BYTES_BEFORE 48
#define EXCERPT_COLUMNS 88
#define LEAST_COLUMNS_AFTER 24
#define ELLIPSIS "..."

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Enough to line a caret up under Chinese, Japanese and Korean, and after a byte-order mark. */
static size_t columns_of(const char *character, size_t length)
{
    static const struct {
        const char *first, *last;
        size_t columns;
    } ranges[] = {
        {u8"\u0300", u8"\u036F", 0}, {u8"\u2E80", u8"\uA4CF", 2},
        {u8"\uAC00", u8"\uD7A3", 2}, {u8"\uFEFF", u8"\uFEFF", 0},
        {u8"\uFF01", u8"\uFF60", 2}, {u8"\U0001F300", u8"\U0003FFFD", 2},
    };

    for (size_t i = 0; length > 1 && i < DOTXSI_COUNT_OF(ranges); i++)
        if (strncmp(character, ranges[i].first, length) >= 0 &&
            strncmp(character, ranges[i].last, length) <= 0)
            return ranges[i].columns;
    return 1;
}

/* Adds the character at *at, moves past it, and returns its columns. */
static size_t add_character(dotxsi_text *text, const char **at, const char *end)
{
    const char *character = *at;
    size_t length = dotxsi_utf8_length(character, (size_t)(end - character));
    size_t before = text->count;

    length += length == 0;
    *at += length;
    dotxsi_text_add_printable(text, *character == '\t' ? " " : character, length);
    size_t added = text->count - before;
    return added == length ? columns_of(character, length) : added;
}

cli_underline cli_add_excerpt(dotxsi_text *text, const char *data, size_t size,
                              const dotxsi_diagnostic *diagnostic)
{
    const char *end = data + size;
    const char *fault = diagnostic->offset < size ? data + diagnostic->offset : end;
    const char *at = fault;
    cli_underline underline = {0};

    while (at > data && !ends_line(at[-1]) && fault - at < BYTES_BEFORE)
        at--;
    bool clipped = at > data && !ends_line(at[-1]);
    while (at < fault && (is_blank(*at) || (clipped && continues_character(*at))))
        at++;
    if (clipped && at < fault) {
        dotxsi_text_add_string(text, ELLIPSIS);
        underline.indent = strlen(ELLIPSIS);
    }
    while (at < fault)
        underline.indent += add_character(text, &at, end);
    size_t columns = underline.indent;
    while (at < end && !ends_line(*at)) {
        if (columns >= EXCERPT_COLUMNS && columns >= underline.indent + LEAST_COLUMNS_AFTER) {
            dotxsi_text_add_string(text, ELLIPSIS);
            break;
        }
        bool underlined = (size_t)(at - fault) < diagnostic->length;
        size_t added = add_character(text, &at, end);
        columns += added;
        underline.width += underlined ? added : 0;
    }
    underline.width += columns > 0 && underline.width == 0;
    return underline;
}

/* Text that grows, and bytes of a file made safe to show. */
#ifndef DOTXSI_BASE_TEXT_H
#define DOTXSI_BASE_TEXT_H

#include "base/heap.h"

#include <stdarg.h>

/* With `heap` set and the rest zero, a text is empty. `items` is NUL-terminated after any call. */
typedef struct dotxsi_text {
    dotxsi_heap *heap;
    char *items;
    size_t count, capacity;
} dotxsi_text;

void dotxsi_text_add(dotxsi_text *text, const char *bytes, size_t length);
void dotxsi_text_add_string(dotxsi_text *text, const char *string);

/* Not for reals, whose decimal point would follow the locale: see base/real_text.h. */
DOTXSI_PRINTF(2, 3) void dotxsi_text_format(dotxsi_text *text, const char *format, ...);
DOTXSI_PRINTF(2, 0) void dotxsi_text_vformat(dotxsi_text *text, const char *format, va_list list);

/* Adds the bytes with \xNN for whatever is not UTF-8 or could steer a terminal. */
void dotxsi_text_add_printable(dotxsi_text *text, const char *bytes, size_t length);

/* The length of the well-formed UTF-8 character at `bytes`, or 0. `length` is at least 1. */
size_t dotxsi_utf8_length(const char *bytes, size_t length);

/* Whether a well-formed character is a C0 or C1 control, or reorders the text around it. */
bool dotxsi_steers_terminal(const char *character, size_t length);

bool dotxsi_is_utf8(const char *bytes, size_t length);

static inline bool dotxsi_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* For ASCII only, whatever the locale. */
static inline char dotxsi_to_lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* Changes the string, and returns it. */
char *dotxsi_make_lower_case(char *string);

bool dotxsi_equal_ignoring_case(const char *left, const char *right);

/* What follows `prefix` in `string`, or NULL when it does not start so. */
const char *dotxsi_after_prefix(const char *string, const char *prefix);

/* The "s" of a regular plural. */
static inline const char *dotxsi_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif

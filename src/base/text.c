#include "base/text.h"

#include <stdio.h>
#include <string.h>

void dotxsi_text_add(dotxsi_text *text, const char *bytes, size_t length)
{
    DOTXSI_RESERVE(text->heap, *text, text->count + length + 1);
    memcpy(text->items + text->count, bytes, length);
    text->count += length;
    text->items[text->count] = '\0';
}

void dotxsi_text_add_string(dotxsi_text *text, const char *string)
{
    dotxsi_text_add(text, string, strlen(string));
}

void dotxsi_text_vformat(dotxsi_text *text, const char *format, va_list list)
{
    va_list again;

    va_copy(again, list);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses track across va_copy */
    int measured = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t length = measured > 0 ? (size_t)measured : 0;
    DOTXSI_RESERVE(text->heap, *text, text->count + length + 1);
    (void)vsnprintf(text->items + text->count, length + 1, format, list);
    text->count += length;
}

void dotxsi_text_format(dotxsi_text *text, const char *format, ...)
{
    va_list list;

    va_start(list, format);
    dotxsi_text_vformat(text, format, list);
    va_end(list);
}

size_t dotxsi_utf8_length(const char *bytes, size_t length)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *unit = (const unsigned char *)bytes;

    if (unit[0] < 0x80)
        return 1;
    size_t needed = unit[0] >= 0xF0 ? 4 : unit[0] >= 0xE0 ? 3 : 2;
    if (unit[0] < 0xC0 || unit[0] > 0xF4 || needed > length)
        return 0;
    uint32_t point = unit[0] & (0x7FU >> needed);
    for (size_t i = 1; i < needed; i++) {
        if ((unit[i] & 0xC0) != 0x80)
            return 0;
        point = point << 6 | (unit[i] & 0x3FU);
    }
    bool surrogate = point >> 11 == 0xD800 >> 11;
    return point < smallest[needed] || point > 0x10FFFF || surrogate ? 0 : needed;
}

bool dotxsi_is_utf8(const char *bytes, size_t length)
{
    for (size_t at = 0, step = 0; at < length; at += step) {
        step = dotxsi_utf8_length(bytes + at, length - at);
        if (step == 0)
            return false;
    }
    return true;
}

bool dotxsi_steers_terminal(const char *character, size_t length)
{
    const unsigned char *unit = (const unsigned char *)character;

    if (length == 1)
        return unit[0] < 0x20 || unit[0] == 0x7F;
    if (length == 2)
        return unit[0] == 0xC2 && unit[1] < 0xA0;
    uint32_t key = (uint32_t)unit[0] << 16 | (uint32_t)unit[1] << 8 | unit[2];
    return (key >= 0xE280A8 && key <= 0xE280AE) || (key >= 0xE281A6 && key <= 0xE281A9);
}

void dotxsi_text_add_printable(dotxsi_text *text, const char *bytes, size_t length)
{
    size_t copied = 0;

    for (size_t at = 0; at < length;) {
        size_t step = dotxsi_utf8_length(bytes + at, length - at);
        if (step && !dotxsi_steers_terminal(bytes + at, step)) {
            at += step;
            continue;
        }
        dotxsi_text_add(text, bytes + copied, at - copied);
        dotxsi_text_format(text, "\\x%02X", (unsigned char)bytes[at]);
        copied = ++at;
    }
    dotxsi_text_add(text, bytes + copied, length - copied);
}

char *dotxsi_make_lower_case(char *string)
{
    for (char *at = string; *at; at++)
        *at = dotxsi_to_lower(*at);
    return string;
}

bool dotxsi_equal_ignoring_case(const char *left, const char *right)
{
    for (; dotxsi_to_lower(*left) == dotxsi_to_lower(*right); left++, right++)
        if (!*left)
            return true;
    return false;
}

const char *dotxsi_after_prefix(const char *string, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(string, prefix, length) == 0 ? string + length : NULL;
}

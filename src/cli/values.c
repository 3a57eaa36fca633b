#include "cli/values.h"

#include "base/real_text.h"

#include <math.h>
#include <string.h>

#define FEW_WORDS 12
#define LONGEST_COMPARED 64

/* What follows the digits; NULL when there are none, or too many. */
static const char *read_digits(const char *text, uint64_t *number)
{
    if (!dotxsi_is_digit(*text))
        return NULL;
    for (*number = 0; dotxsi_is_digit(*text); text++) {
        uint64_t digit = (uint64_t)(*text - '0');
        if (*number > (UINT64_MAX - digit) / 10)
            return NULL;
        *number = *number * 10 + digit;
    }
    return text;
}

bool cli_parse_whole(const char *text, uint64_t *number)
{
    const char *rest = read_digits(text, number);
    return rest && !*rest;
}

bool cli_parse_size(const char *text, uint64_t *number)
{
    static const char *const units[] = {"", "K", "M", "G"};
    const char *rest = read_digits(text, number);

    for (size_t i = 0; rest && i < DOTXSI_COUNT_OF(units); i++) {
        if (dotxsi_equal_ignoring_case(rest, units[i]) && *number <= UINT64_MAX >> 10 * i) {
            *number <<= 10 * i;
            return true;
        }
    }
    return false;
}

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

bool cli_parse_real(const char *text, size_t length, double *number)
{
    for (; length && is_space(*text); text++)
        length--;
    while (length && is_space(text[length - 1]))
        length--;
    *number = dotxsi_read_real(text, length);
    return isfinite(*number);
}

/* Takes a UTF-8 character, or else one byte, as a number that sorts as the characters do. */
static uint32_t take_character(const char **at)
{
    size_t length = dotxsi_utf8_length(*at, strnlen(*at, 4));
    uint32_t character = (unsigned char)*(*at)++;

    for (size_t i = 1; i < length; i++)
        character = character << 8 | (unsigned char)*(*at)++;
    return character;
}

/* `at` follows the `[`. Returns what follows the `]`, or NULL when there is none. */
static const char *match_set(const char *at, uint32_t character, bool *matches)
{
    bool negated = *at == '!' || *at == '^', found = false;
    const char *first = at += negated;

    while (*at && (*at != ']' || at == first)) {
        uint32_t low = take_character(&at), high = low;
        if (at[0] == '-' && at[1] && at[1] != ']') {
            at++;
            high = take_character(&at);
        }
        found |= character >= low && character <= high;
    }
    *matches = found != negated;
    return *at ? at + 1 : NULL;
}

/* Takes one element of the pattern, other than `*`, and one character of the name. */
static bool match_one(const char **pattern, const char **name)
{
    uint32_t character = take_character(name);
    bool in_set = false;
    const char *after_set = **pattern == '[' ? match_set(*pattern + 1, character, &in_set) : NULL;

    if (after_set) {
        *pattern = after_set;
        return in_set;
    }
    bool any = **pattern == '?';
    *pattern += (*pattern)[0] == '\\' && (*pattern)[1];
    return take_character(pattern) == character || any;
}

/* Only the last `*` ever needs to take more, so no pattern is exponential. */
bool cli_glob_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL, *retry = NULL;

    if (!pattern)
        return true;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (!*pattern || !match_one(&pattern, &name)) {
            if (!after_star)
                return false;
            (void)take_character(&retry);
            pattern = after_star;
            name = retry;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

/* Levenshtein's distance. `word` has at most LONGEST_COMPARED bytes. */
static size_t edit_distance(const char *word, size_t length, const char *other)
{
    size_t row[LONGEST_COMPARED + 1];

    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *other; other++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t changed = diagonal + (dotxsi_to_lower(word[i - 1]) != dotxsi_to_lower(*other));
            size_t added = (row[i] < row[i - 1] ? row[i] : row[i - 1]) + 1;
            diagonal = row[i];
            row[i] = changed < added ? changed : added;
        }
    }
    return row[length];
}

const char *cli_nearest_word(const char *word, cli_words words)
{
    size_t length = strnlen(word, LONGEST_COMPARED);
    size_t bound = (length + 2) / 3 + 1;
    const char *nearest = NULL;

    for (size_t i = 0; words(i); i++) {
        size_t distance = edit_distance(word, length, words(i));
        if (length >= 3 && strstr(words(i), word) && distance > 1)
            distance = 1;
        if (distance < bound) {
            bound = distance;
            nearest = words(i);
        }
    }
    return nearest;
}

bool cli_add_few_words(dotxsi_text *text, const char *lead, cli_words words)
{
    size_t count = 0;

    while (words(count))
        count++;
    for (size_t i = 0; count <= FEW_WORDS && i < count; i++)
        dotxsi_text_format(text, "%s%s", i == 0 ? lead : i + 1 < count ? ", " : " or ", words(i));
    return count > 0 && count <= FEW_WORDS;
}

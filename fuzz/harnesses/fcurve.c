/* AddFCurve, editing and evaluation: finite in, finite out, and through every key.
 *
 * The input is text, so that it can be read and seeded by hand: five settings, then key data.
 * `_` is Empty. After a `|`, each of `+`, `>`, `=` and `x` edits the curve with two numbers. */
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NUMBERS = 240,
    SETTINGS = 5
};

static void require_a_function(const dotxsi_fcurve *curve, const double *times, size_t count)
{
    dotxsi_key key, previous = {.frame = -HUGE_VAL};
    dotxsi_segment segment;
    double values[MOST_NUMBERS];

    for (size_t i = 0; dotxsi_fcurve_get_key(curve, i, &key); i++, previous = key) {
        REQUIRE(key.frame > previous.frame &&
                dotxsi_fcurve_evaluate(curve, key.frame) == key.value);
        REQUIRE(dotxsi_fcurve_find_key(curve, key.frame, 0) == i);
        if (i) {
            REQUIRE(dotxsi_fcurve_get_segment(curve, i - 1, &segment));
            REQUIRE(isfinite(dotxsi_fcurve_evaluate(curve, key.frame / 2 + previous.frame / 2)));
        }
    }
    dotxsi_fcurve_evaluate_many(curve, times, count, values);
    for (size_t i = 0; i < count; i++)
        REQUIRE(!isfinite(times[i]) ||
                (isfinite(values[i]) && isfinite(dotxsi_fcurve_evaluate(curve, times[i]))));
}

static double next_number(char **cursor)
{
    char *start = *cursor;
    double number = strtod(start, cursor);

    *cursor += *cursor == start && *start;
    return number;
}

static size_t as_index(double number)
{
    return number >= 0 && number < 1000 ? (size_t)number : 0;
}

static void edit_curve(dotxsi_fcurve *curve, char *cursor, const double *times, size_t count)
{
    for (int edits = 0; *cursor && edits < 16; edits++) {
        char command = *cursor++;
        double first = next_number(&cursor), second = next_number(&cursor);
        dotxsi_status status =
            command == '+'   ? dotxsi_fcurve_add_key(curve, first, second, NULL, NULL)
            : command == '>' ? dotxsi_fcurve_move_key(curve, as_index(first), second, NULL, NULL)
            : command == '='
                ? dotxsi_fcurve_set_key_values(curve, as_index(first), first, second, NULL)
                : dotxsi_fcurve_remove_key(curve, as_index(first), NULL);
        REQUIRE(status == DOTXSI_OK || status == DOTXSI_BAD_ARGUMENT);
        require_a_function(curve, times, count);
    }
}

void fuzz_one(const char *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    double numbers[MOST_NUMBERS] = {0};
    bool empty[MOST_NUMBERS];
    size_t count = 0;
    dotxsi_fcurve *curve = NULL;
    dotxsi_fcurve_error error;

    REQUIRE(text);
    char *cursor = memcpy(text, data, size);
    for (; *(cursor += strspn(cursor, " \n")) && *cursor != '|' && count < MOST_NUMBERS; count++) {
        empty[count] = *cursor == '_';
        numbers[count] = next_number(&cursor);
    }
    dotxsi_fcurve_options options = {
        .type = (dotxsi_fcurve_type)as_index(numbers[0]),
        .interpolation = (dotxsi_interpolation)as_index(numbers[1]),
        .extrapolation = (dotxsi_extrapolation)as_index(numbers[2]),
        .key_width = as_index(numbers[3]),
        .by_field = numbers[4] != 0,
        .numbers = numbers + SETTINGS,
        .empty = empty + SETTINGS,
        .number_count = count > SETTINGS ? count - SETTINGS : 0,
    };
    if (dotxsi_fcurve_create(&options, &curve, &error) == DOTXSI_OK) {
        require_a_function(curve, numbers, count);
        edit_curve(curve, cursor + (*cursor == '|'), numbers, count);
    } else {
        REQUIRE(!curve && *error.message);
    }
    dotxsi_fcurve_free(curve);
    free(text);
}

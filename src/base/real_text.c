#include "base/real_text.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No double needs more than 767 significant digits to be rounded correctly. */
enum {
    DECIDING_DIGITS = 768
};

static int64_t read_exponent(const char *text, const char *end)
{
    bool negative = *text == '-';
    int64_t exponent = 0;

    for (text += !dotxsi_is_digit(*text); text < end && exponent < (int64_t)1 << 40; text++)
        exponent = exponent * 10 + (*text - '0');
    return negative ? -exponent : exponent;
}

/* Without a decimal point, strtod is free of the locale. */
static double convert_digits(const char *text, const char *end, int64_t exponent)
{
    char digits[DECIDING_DIGITS + 32];
    size_t count = 0;
    bool inexact = false;

    for (; text < end; text++) {
        if (*text == '.' || (*text == '0' && count == 0))
            continue;
        if (count < DECIDING_DIGITS) {
            digits[count++] = *text;
        } else {
            inexact |= *text != '0';
            exponent++;
        }
    }
    digits[count++] = inexact ? '1' : '0';
    (void)snprintf(digits + count, sizeof digits - count, "e%lld", (long long)exponent - 1);
    return strtod(digits, NULL);
}

double dotxsi_read_real(const char *text, size_t length)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *end = text + length;
    const char *first = text + (*text == '-' || *text == '+');
    const char *at = first;
    uint64_t mantissa = 0;
    int64_t exponent = 0;
    double value;

    for (; at < end && dotxsi_is_digit(*at); at++)
        mantissa = mantissa * 10 + (uint64_t)(*at - '0');
    if (at < end && *at == '.')
        for (at++; at < end && dotxsi_is_digit(*at); at++, exponent--)
            mantissa = mantissa * 10 + (uint64_t)(*at - '0');
    if (at < end)
        exponent += read_exponent(at + 1, end);
    /* Both operands are exact, so the one rounding is the right one. */
    if (at - first <= 19 && mantissa <= (uint64_t)1 << 53 && exponent >= -22 && exponent <= 22)
        value = exponent < 0 ? (double)mantissa / powers[-exponent]
                             : (double)mantissa * powers[exponent];
    else
        value = convert_digits(first, at, exponent);
    return *text == '-' ? -value : value;
}

size_t dotxsi_write_real(char *text, double value)
{
    if (!isfinite(value)) {
        const char *word = isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
        return (size_t)snprintf(text, DOTXSI_REAL_TEXT_SIZE, "%s", word);
    }
    for (int digits = 15;; digits++) {
        char local[DOTXSI_REAL_TEXT_SIZE];
        size_t length = 0;

        (void)snprintf(local, sizeof local, "%.*g", digits, value);
        for (const char *at = local; *at; at++) {
            if (dotxsi_is_digit(*at) || strchr("+-e", *at))
                text[length++] = *at;
            else if (length && text[length - 1] != '.')
                text[length++] = '.';
        }
        text[length] = '\0';
        if (digits == 17 || dotxsi_read_real(text, length) == value)
            return length;
    }
}

dotxsi_real_text dotxsi_real(double value)
{
    dotxsi_real_text result;

    dotxsi_write_real(result.text, value);
    return result;
}

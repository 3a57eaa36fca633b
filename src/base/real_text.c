#include "base/real_text.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIDING_DIGITS = 768, /* no double needs more to be rounded correctly */
    DIGITS_IN_64_BITS = 19,
    LAST_EXACT_POWER = 22, /* of ten, in a double */
    LAST_WIDE_POWER = 27   /* of five, in 63 bits */
};

static const double exact_powers[LAST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* digits * 10^exponent */
typedef struct decimal_number {
    uint64_t digits;
    int exponent;
} decimal_number;

/* Long numbers of moderate size are converted exactly with 128-bit integers. The C library does
 * the rest, and all of them where the compiler has no such type. */
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
__extension__ typedef unsigned __int128 wide_unsigned;

static uint64_t power_of_five(int exponent)
{
    static const uint64_t low[] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
    static const uint64_t high[] = {1, 390625, 152587890625, 59604644775390625};

    return low[exponent & 7] * high[exponent >> 3];
}

static double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(1023 + exponent) << 52;
    double power;

    memcpy(&power, &bits, sizeof power);
    return power;
}

static bool wide_to_real(uint64_t digits, int64_t exponent, double *value)
{
    if (!digits || exponent < -LAST_WIDE_POWER || exponent > LAST_WIDE_POWER)
        return false;
    int places = (int)-exponent;
    uint64_t fives = power_of_five(abs(places));

    if (places <= 0) {
        *value = (double)((wide_unsigned)digits * fives) * power_of_two(-places);
        return true;
    }
    /* The quotient has 62 or 63 bits. Its last can stand for the remainder, to break a tie. */
    int shift = 62 + __builtin_clzll(digits) - __builtin_clzll(fives);
    wide_unsigned dividend = (wide_unsigned)digits << shift;
    uint64_t quotient = (uint64_t)(dividend / fives);

    quotient |= (uint64_t)dividend != quotient * fives;
    *value = (double)(int64_t)quotient * power_of_two(-shift - places);
    return true;
}

/* A real times a power of ten: whole + fraction / 2^shift, with 17 digits in `whole`. */
typedef struct scaled_real {
    uint64_t whole, fraction;
    int shift;
    uint64_t below, above; /* how far off, in units of `fraction`, still reads back the same */
} scaled_real;

/* Rounds to a multiple of `unit`, ties to even, and says whether that reads back. */
static inline bool round_scaled(const scaled_real *real, uint64_t unit, uint64_t *digits)
{
    wide_unsigned down = (wide_unsigned)(real->whole % unit) << real->shift | real->fraction;
    wide_unsigned up = ((wide_unsigned)unit << real->shift) - down;
    bool rounds_up = up < down + (real->whole / unit & 1);

    *digits = (real->whole / unit + rounds_up) * unit;
    return (rounds_up & (up <= real->above)) | (!rounds_up & (down <= real->below));
}

static bool wide_to_decimal(double value, decimal_number *number, int *precision)
{
    const uint64_t leading_bit = (uint64_t)1 << 52;
    uint64_t bits, digits[3];

    if (value <= 1e-11 || value >= 1e15)
        return false;
    memcpy(&bits, &value, sizeof bits);
    uint64_t mantissa = bits % leading_bit + leading_bit;
    int twos = (int)(bits >> 52) - 1023;
    /* 1233 / 4096 is nearly log10(2). This gives 17 digits, or else one too few. */
    int places = 16 + 1233 - (twos + 1 + 4096) * 1233 / 4096;
    wide_unsigned product = (wide_unsigned)mantissa * power_of_five(places);
    bool too_few = (uint64_t)(product >> (52 - twos - places)) < 10000000000000000;

    places += too_few;
    uint64_t fives = power_of_five(places);
    int shift = 52 - twos - places;

    product = (wide_unsigned)mantissa * fives;
    /* Neighbouring doubles are `fives` away, but only half of that below a power of two. */
    scaled_real real = {(uint64_t)(product >> shift),
                        (uint64_t)product & (((uint64_t)1 << shift) - 1), shift,
                        fives >> (1 + (mantissa == leading_bit)), fives / 2};
    bool fifteen = round_scaled(&real, 100, &digits[0]);
    bool sixteen = round_scaled(&real, 10, &digits[1]);
    int extra = !fifteen + !(fifteen | sixteen);

    round_scaled(&real, 1, &digits[2]);
    *number = (decimal_number){digits[extra], -places};
    *precision = 15 + extra;
    return true;
}
#else
#define wide_to_real(digits, exponent, value) false
#define wide_to_decimal(value, number, precision) false
#endif

static inline const char *pass_sign(const char *text, const char *end)
{
    return text < end ? text + ((*text == '-') | (*text == '+')) : text;
}

/* Adds e[+-]digits to *exponent. False if the text is anything else. */
static inline bool add_exponent(const char *text, const char *end, int64_t *exponent)
{
    const char *at = pass_sign(text + 1, end);
    int64_t sum = 0;

    if ((*text != 'e' && *text != 'E') || at == end)
        return false;
    for (; at < end && dotxsi_is_digit(*at); at++)
        if (sum < (int64_t)1 << 40)
            sum = sum * 10 + (*at - '0');
    *exponent += text[1] == '-' ? -sum : sum;
    return at == end;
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

/* Both operands are exact, so the one rounding is the right one. */
static bool narrow_to_real(uint64_t digits, int64_t exponent, double *value)
{
    if (digits > (uint64_t)1 << 53 || exponent < -LAST_EXACT_POWER || exponent > LAST_EXACT_POWER)
        return false;
    *value = (double)(int64_t)digits;
    *value = exponent < 0 ? *value / exact_powers[-exponent] : *value * exact_powers[exponent];
    return true;
}

/* Returns the end of a run of digits. Too many of them wrap around. */
static inline const char *append_digits(const char *at, const char *end, uint64_t *digits)
{
    uint64_t sum = *digits;

    for (; at < end && dotxsi_is_digit(*at); at++)
        sum = sum * 10 + (uint64_t)(*at - '0');
    *digits = sum;
    return at;
}

/* The same, eight at a time while it can: decimals come in long runs. */
static inline const char *append_many_digits(const char *at, const char *end, uint64_t *digits)
{
    for (; end - at >= 8; at += 8) {
        const unsigned char *byte = (const unsigned char *)at;
        uint64_t fields =
            ((uint64_t)byte[0] | (uint64_t)byte[1] << 8 | (uint64_t)byte[2] << 16 |
             (uint64_t)byte[3] << 24 | (uint64_t)byte[4] << 32 | (uint64_t)byte[5] << 40 |
             (uint64_t)byte[6] << 48 | (uint64_t)byte[7] << 56) ^
            0x3030303030303030;

        if ((fields | (fields + 0x7676767676767676)) & 0x8080808080808080)
            break;
        fields = (fields * 10 + (fields >> 8)) & 0x00FF00FF00FF00FF;
        fields = (fields * 100 + (fields >> 16)) & 0x0000FFFF0000FFFF;
        *digits = *digits * 100000000 + (uint32_t)(fields * 10000 + (fields >> 32));
    }
    return append_digits(at, end, digits);
}

static bool fits_64_bits(const char *first, const char *end, bool has_point)
{
    for (; end - first > DIGITS_IN_64_BITS + has_point; first++) {
        if (*first == '.')
            has_point = false;
        else if (*first != '0')
            return false;
    }
    return true;
}

double dotxsi_read_real(const char *text, size_t length)
{
    const char *end = text + length, *first = pass_sign(text, end);
    uint64_t digits = 0;
    const char *point = append_digits(first, end, &digits);
    bool has_point = point < end && *point == '.';
    const char *at = has_point ? append_many_digits(point + 1, end, &digits) : point;
    int64_t exponent = point + has_point - at;
    double value;

    if (at - first == has_point || (at < end && !add_exponent(at, end, &exponent)))
        return (double)NAN;
    if (!fits_64_bits(first, at, has_point) ||
        !(narrow_to_real(digits, exponent, &value) || wide_to_real(digits, exponent, &value)))
        value = convert_digits(first, at, exponent);
    /* A branch on the sign would often be mispredicted. */
    return value * (1 - 2 * (*text == '-'));
}

/* The eight digits of a number below 10^8, one a byte, the first in the lowest. Each step splits
 * all fields at once, dividing by a multiplication and a shift. */
static inline uint64_t split_digits(uint32_t number)
{
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = fours * 5243 >> 19 & 0x0000007F0000007F;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;

    return tens | (twos - 10 * tens) << 8;
}

/* Compilers make one store of this, in either byte order. */
static inline void store_digits(char *text, uint64_t digits)
{
    digits |= 0x3030303030303030;
    const unsigned char bytes[] = {(unsigned char)digits,         (unsigned char)(digits >> 8),
                                   (unsigned char)(digits >> 16), (unsigned char)(digits >> 24),
                                   (unsigned char)(digits >> 32), (unsigned char)(digits >> 40),
                                   (unsigned char)(digits >> 48), (unsigned char)(digits >> 56)};

    memcpy(text, bytes, sizeof bytes);
}

static inline int count_top_bits(uint64_t bytes)
{
    return (int)((bytes >> 7 & 0x0101010101010101) * 0x0101010101010101 >> 56);
}

/* How many of the eight digits come before the zeros at their end. */
static inline int count_to_last_digit(uint64_t digits)
{
    digits |= digits >> 8;
    digits |= digits >> 16;
    digits |= digits >> 32;
    return count_top_bits(digits + 0x7F7F7F7F7F7F7F7F);
}

static inline char *put_short_unsigned(char *text, uint32_t number)
{
    uint64_t digits = split_digits(number), marked = digits | (uint64_t)1 << 56;
    int zeros = count_top_bits(~marked & (marked - 1));

    store_digits(text, digits >> 8 * zeros);
    return text + 8 - zeros;
}

static inline char *put_eight_digits(char *text, uint64_t number)
{
    store_digits(text, split_digits((uint32_t)(number % 100000000)));
    return text + 8;
}

static inline char *put_unsigned(char *text, uint64_t number)
{
    uint64_t middle = number / 100000000, top = middle / 100000000;

    if (!middle)
        return put_short_unsigned(text, (uint32_t)number);
    if (top)
        text = put_eight_digits(put_short_unsigned(text, (uint32_t)top), middle);
    else
        text = put_short_unsigned(text, (uint32_t)middle);
    return put_eight_digits(text, number);
}

static inline char *put_minus(char *text, bool negative)
{
    *text = '-';
    return text + negative;
}

static size_t finish_number(const char *text, char *end)
{
    *end = '\0';
    return (size_t)(end - text);
}

size_t dotxsi_write_integer(char *text, int64_t value)
{
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;

    return finish_number(text, put_unsigned(put_minus(text, value < 0), magnitude));
}

/* The first of 15, 16 and 17 digits that reads back, and which of them it was. */
static decimal_number shortest_decimal(double value, int *precision)
{
    decimal_number number = {0};

    if (wide_to_decimal(value, &number, precision))
        return number;
    for (*precision = 15;; ++*precision) {
        char text[DOTXSI_REAL_TEXT_SIZE];
        const char *end = text + snprintf(text, sizeof text, "%.*e", *precision - 1, value);
        const char *mark = strrchr(text, 'e');
        int64_t exponent = 1 - *precision;

        /* Whatever the locale puts after the first digit is passed over. */
        number.digits = (uint64_t)(*text - '0');
        append_digits(mark - (*precision - 1), mark, &number.digits);
        add_exponent(mark, end, &exponent);
        number.exponent = (int)exponent;
        end = put_unsigned(text, number.digits);
        if (*precision == 17 || convert_digits(text, end, number.exponent) == value)
            return number;
    }
}

/* Significant digits, with zeros on both sides to copy from. */
enum {
    DIGIT_MARGIN = 32
};

typedef struct digit_row {
    char bytes[3 * DIGIT_MARGIN];
    int count;
    int whole; /* how many stand before the point; negative if zeros follow it */
} digit_row;

static void spell_decimal(digit_row *row, decimal_number number)
{
    char *first = row->bytes + DIGIT_MARGIN;

    memset(row->bytes, '0', sizeof row->bytes);
    row->count = (int)(put_unsigned(first, number.digits) - first);
    row->whole = row->count + number.exponent;
    while (first[row->count - 1] == '0')
        row->count--;
}

static char *put_positional(char *text, const digit_row *row, int whole, int least_decimals)
{
    const char *point = row->bytes + DIGIT_MARGIN + whole;
    int before = whole > 1 ? whole : 1;
    int after = row->count - whole > least_decimals ? row->count - whole : least_decimals;

    memcpy(text, point - before, (size_t)before);
    text[before] = '.';
    memcpy(text + before + 1, point, (size_t)after);
    return text + before + (after ? 1 + after : 0);
}

static char *put_scientific(char *text, const digit_row *row)
{
    int exponent = row->whole - 1;

    text = put_positional(text, row, 1, 0);
    *text++ = 'e';
    *text++ = exponent < 0 ? '-' : '+';
    *text = '0';
    return put_unsigned(text + (abs(exponent) < 10), (uint64_t)abs(exponent));
}

static size_t write_any_real(char *text, double value, bool fixed)
{
    double magnitude = fabs(value);
    char *at = put_minus(text, value < 0);
    digit_row row;
    int precision;

    if (!isfinite(value)) {
        memcpy(at, isnan(value) ? "nan" : "inf", sizeof "nan");
        return strlen(text);
    }
    spell_decimal(&row, shortest_decimal(magnitude, &precision));
    if (fixed ? magnitude >= 1e-11 && magnitude < 1e22 : row.whole > -4 && row.whole <= precision)
        return finish_number(text, put_positional(at, &row, row.whole, fixed ? 6 : 0));
    return finish_number(text, put_scientific(at, &row));
}

/* Nearly every real that came from a file has six decimals at most. */
static inline size_t write_likely_real(char *text, double value, bool fixed)
{
    double magnitude = fabs(value);

    if (!isless(magnitude, 1e8))
        return write_any_real(text, value, fixed);
    int64_t whole = (int64_t)magnitude, millionths = (int64_t)(magnitude * 1e6 + 0.5);

    if ((double)millionths / 1e6 != magnitude || (!fixed && (uint64_t)millionths - 1 < 99))
        return write_any_real(text, value, fixed);
    char *point = put_short_unsigned(put_minus(text, signbit(value) != 0), (uint32_t)whole);
    uint64_t decimals = split_digits((uint32_t)(millionths - whole * 1000000)) >> 8;

    store_digits(point, decimals);
    *point = '.';
    return finish_number(text, point + (fixed ? 7 : count_to_last_digit(decimals)));
}

size_t dotxsi_write_real(char *text, double value)
{
    return write_likely_real(text, value, false);
}

size_t dotxsi_write_fixed(char *text, double value)
{
    return write_likely_real(text, value, true);
}

dotxsi_real_text dotxsi_real(double value)
{
    dotxsi_real_text result;

    dotxsi_write_real(result.text, value);
    return result;
}

/* Reals and integers as text, against the C library in the C locale. */
#include "support/unit.h"

#include "base/real_text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef ROUNDS
#define ROUNDS 50000
#endif

static void expect_same_real(double actual, double expected, const char *text)
{
    if (actual != expected || !signbit(actual) != !signbit(expected))
        fail_msg("%s gives %a, not %a", text, actual, expected);
}

static void expect_read(const char *text)
{
    expect_same_real(dotxsi_read_real(text, strlen(text)), strtod(text, NULL), text);
}

static void expect_written(double value)
{
    char text[DOTXSI_REAL_TEXT_SIZE], expected[400];
    size_t length = dotxsi_write_real(text, value);
    int digits = 15;

    do
        (void)snprintf(expected, sizeof expected, "%.*g", digits++, value);
    while (strtod(expected, NULL) != value);
    assert_string_equal(text, expected);
    assert_int_equal(length, strlen(text));
    expect_read(text);

    length = dotxsi_write_fixed(text, value);
    assert_int_equal(length, strlen(text));
    expect_same_real(strtod(text, NULL), value, text);
    expect_read(text);
    (void)snprintf(expected, sizeof expected, "%f", value);
    if (fabs(value) < 1e9 && strtod(expected, NULL) == value)
        assert_string_equal(text, expected);
}

static void expect_written_with_neighbours(double value)
{
    expect_written(value);
    expect_written(nextafter(value, 0));
    expect_written(-nextafter(value, DBL_MAX));
}

static void writes_known_spellings(void **state)
{
    static const struct {
        double value;
        const char *real, *fixed;
    } cases[] = {{0.0, "0", "0.000000"},
                 {-0.0, "-0", "-0.000000"},
                 {-2.5, "-2.5", "-2.500000"},
                 {0.0001, "0.0001", "0.000100"},
                 {0.000099, "9.9e-05", "0.000099"},
                 {1e-9, "1e-09", "0.000000001"},
                 {1e-11, "1e-11", "0.00000000001"},
                 {9e-12, "9e-12", "9e-12"},
                 {0.1 + 0.2, "0.30000000000000004", "0.30000000000000004"},
                 {123456789012.3, "123456789012.3", "123456789012.300000"},
                 {1e21, "1e+21", "1000000000000000000000.000000"},
                 {1e22, "1e+22", "1e+22"},
                 {HUGE_VAL, "inf", "inf"},
                 {-HUGE_VAL, "-inf", "-inf"},
                 {NAN, "nan", "nan"},
                 {-NAN, "nan", "nan"}};
    char text[DOTXSI_REAL_TEXT_SIZE];

    (void)state;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        dotxsi_real_text real = dotxsi_real(cases[index].value);

        assert_string_equal(real.text, cases[index].real);
        assert_int_equal(dotxsi_write_fixed(text, cases[index].value), strlen(cases[index].fixed));
        assert_string_equal(text, cases[index].fixed);
    }
}

static void writes_around_every_power(void **state)
{
    (void)state;
    for (int exponent = -1074; exponent <= 1023; exponent++)
        expect_written_with_neighbours(ldexp(1, exponent));
    for (int exponent = -323; exponent <= 308; exponent++)
        expect_written_with_neighbours(pow(10, exponent));
    expect_written_with_neighbours(DBL_MAX);
}

static uint64_t random_of_any_width(dotxsi_random *random)
{
    size_t shift = dotxsi_random_below(random, 64);

    return dotxsi_random_next(random) >> shift;
}

static void writes_random_reals(void **state)
{
    dotxsi_random random = {1};

    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        double integer = (double)random_of_any_width(&random);

        expect_written(integer / -1e6);
        expect_written(integer / pow(10, (double)dotxsi_random_below(&random, 23)));
        /* Few bits make a short expansion, which can end in a tie. */
        expect_written(ldexp(integer, 10 - (int)dotxsi_random_below(&random, 100)));
    }
}

static void expect_integer(int64_t value)
{
    char text[DOTXSI_REAL_TEXT_SIZE], expected[DOTXSI_REAL_TEXT_SIZE];

    assert_int_equal(dotxsi_write_integer(text, value),
                     snprintf(expected, sizeof expected, "%" PRId64, value));
    assert_string_equal(text, expected);
}

static void writes_integers(void **state)
{
    dotxsi_random random = {2};

    (void)state;
    expect_integer(INT64_MIN);
    expect_integer(INT64_MAX);
    for (uint64_t power = 1; power < INT64_MAX; power *= 10) {
        expect_integer((int64_t)power - 1);
        expect_integer(-(int64_t)power);
    }
    for (int round = 0; round < ROUNDS; round++) {
        expect_integer(round);
        expect_integer((int64_t)random_of_any_width(&random));
    }
}

static void reads_odd_spellings(void **state)
{
    static const char *const cases[] = {"-0",
                                        "+.5",
                                        "5.",
                                        "-0e25",
                                        "0e999999999999999999999",
                                        "1e-999999999999999999999",
                                        "1E+2",
                                        "-1e309",
                                        "1.7976931348623158e308",
                                        "2.4703282292062327e-324",
                                        "2.4703282292062328e-324",
                                        "18446744073709551616",
                                        "1844674407370955161.6",
                                        "0.018446744073709551616",
                                        "0000000000000000000000001.5",
                                        "0.0000000000000000000000000",
                                        "9999999999999999999e27"};

    (void)state;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        expect_read(cases[index]);
    expect_same_real(dotxsi_read_real("12.5", 2), 12, "12");
    expect_same_real(dotxsi_read_real("0.1234567891", 9), 0.1234567, "0.1234567");
}

static void refuses_other_text(void **state)
{
    static const char *const cases[] = {
        "",     "-",     ".",   "+.",  "e5",         "1e",         "1e+",
        "1e5.", "1.2.3", "--1", "1-2", "0.1234567:", "0.1234567/", "0.1234567\xB1",
        "inf"};

    (void)state;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_true(isnan(dotxsi_read_real(cases[index], strlen(cases[index]))));
}

static void reads_random_spellings(void **state)
{
    dotxsi_random random = {3};
    char text[80];

    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t whole = random_of_any_width(&random), fraction = random_of_any_width(&random);

        (void)snprintf(text, sizeof text, "%" PRIu64 "e%d", whole, round % 71 - 35);
        expect_read(text);
        (void)snprintf(text, sizeof text, "-%" PRIu64 ".%0*" PRIu64, whole >> 32, round % 30,
                       fraction);
        expect_read(text);
    }
}

/* An odd number of 54 bits lies halfway between two doubles, and so do its halves. */
static void reads_halfway_cases(void **state)
{
    dotxsi_random random = {4};
    char text[1100];

    (void)state;
    for (int round = 0; round < ROUNDS / 5; round++) {
        uint64_t digits = dotxsi_random_next(&random) >> 10 | (uint64_t)1 << 53 | 1;
        int halvings = round % 5;

        for (int step = 0; step < halvings; step++)
            digits *= 5;
        for (uint64_t near = digits - 1; near <= digits + 1; near++) {
            (void)snprintf(text, sizeof text, "%" PRIu64 "e-%d", near, halvings);
            expect_read(text);
        }
        (void)snprintf(text, sizeof text, "%" PRIu64 ".%0*de-%d", digits, round % 1000, round % 3,
                       halvings);
        expect_read(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_known_spellings), cmocka_unit_test(writes_around_every_power),
        cmocka_unit_test(writes_random_reals),    cmocka_unit_test(writes_integers),
        cmocka_unit_test(reads_odd_spellings),    cmocka_unit_test(reads_random_spellings),
        cmocka_unit_test(reads_halfway_cases),    cmocka_unit_test(refuses_other_text),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

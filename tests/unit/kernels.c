/* Every kernel that runs here against the lexer, which defines numbers, and against strtod. */
#include "support/unit.h"

#include "numbers/kernel.h"
#include "read/scanner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(random, array) (array)[dotxsi_random_below(random, COUNT(array))]

typedef struct sample {
    char text[1 << 17];
    size_t size;
} sample;

static void add(sample *to, const char *text)
{
    assert_true(to->size + strlen(text) <= sizeof to->text);
    memcpy(to->text + to->size, text, strlen(text));
    to->size += strlen(text);
}

static void repeat(sample *to, const char *text, size_t times)
{
    while (times--)
        add(to, text);
}

static void add_digits(sample *to, dotxsi_random *random, size_t count)
{
    while (count--)
        add(to, (char[]){(char)('0' + dotxsi_random_below(random, 10)), 0});
}

static void add_number(sample *to, dotxsi_random *random)
{
    static const char *const signs[] = {"", "", "", "", "-", "-", "-", "+"};
    static const char *const exponents[] = {"e", "E", "e-", "e+", "E-"};
    size_t most = dotxsi_random_below(random, 4) ? 8 : 20;
    size_t whole = dotxsi_random_below(random, most);

    add(to, PICK(random, signs));
    add_digits(to, random, whole);
    if (!whole || dotxsi_random_below(random, 2)) {
        add(to, ".");
        add_digits(to, random, !whole + dotxsi_random_below(random, most));
    }
    if (!dotxsi_random_below(random, 16)) {
        add(to, PICK(random, exponents));
        add_digits(to, random, 1 + dotxsi_random_below(random, 2));
    }
}

static void add_gap(sample *to, dotxsi_random *random)
{
    static const char *const gaps[] = {",",    ",",    ";",     " ",         ", \r\n\t\t\t",
                                       ";,\n", ";;",   ";;;",   ",,",        ",;",
                                       ";;;,", ";;;;", ";;;,,", ";;;;;;;;;,"};

    add(to, PICK(random, gaps));
}

static void expect_as_lexed(const dotxsi_batch *batch, size_t slot, const dotxsi_token *token)
{
    char spelling[4097] = "";
    bool integer = token->spelled_integer && fabs(token->number) <= INT32_MAX;

    assert_int_equal(token->kind, DOTXSI_TOKEN_NUMBER);
    assert_in_range(token->end - token->start, 1, sizeof spelling - 1);
    memcpy(spelling, token->start, (size_t)(token->end - token->start));
    assert_memory_equal(&batch->reals[slot], &(double){strtod(spelling, NULL)}, sizeof(double));
    assert_memory_equal(&batch->reals[slot], &token->number, sizeof(double));
    assert_int_equal(batch->integers[slot], integer ? (int32_t)token->number : DOTXSI_NOT_INTEGER);
    assert_int_equal(batch->separators[slot], token->separator);
}

/* Offers the kernel every token, and returns how many it took. The text and the batch have heap
 * blocks of their own, so that a sanitizer sees any step outside them. */
static size_t compare(dotxsi_kernel *kernel, const sample *from)
{
    char *text = malloc(from->size);
    dotxsi_batch *batch = malloc(sizeof *batch);
    dotxsi_scanner scanner = {.begin = text, .cursor = text, .limit = text + from->size};
    dotxsi_token token;
    size_t taken = 0;

    if (!text || !batch)
        abort();
    memcpy(text, from->text, from->size);
    for (batch->count = 0; dotxsi_skip_trivia(&scanner), scanner.cursor < scanner.limit;) {
        size_t first = batch->count %= DOTXSI_BATCH_SIZE;
        const char *stop = kernel(text, scanner.cursor, scanner.limit, batch);

        assert_in_range(batch->count, first, DOTXSI_BATCH_SIZE + DOTXSI_BATCH_SLACK);
        for (size_t slot = first; slot < batch->count; slot++, taken++) {
            dotxsi_scan(&scanner, &token);
            expect_as_lexed(batch, slot, &token);
        }
        assert_ptr_equal(stop, scanner.cursor);
        if (batch->count < DOTXSI_BATCH_SIZE)
            dotxsi_scan(&scanner, &token);
    }
    free(batch);
    free(text);
    return taken;
}

static dotxsi_kernel *kernel_of(void **state)
{
    dotxsi_kernel *kernel;

    if (!dotxsi_kernel_select(*state, &kernel))
        skip();
    return kernel;
}

/* Keeps clear of the ends of the input, which kernels leave alone. */
static size_t compare_inside(dotxsi_kernel *kernel, const char *text, size_t indentation)
{
    static sample padded;

    padded.size = 0;
    repeat(&padded, " ", 16);
    if (indentation) {
        add(&padded, "1,");
        repeat(&padded, " ", indentation);
    }
    add(&padded, text);
    repeat(&padded, " ", 80);
    return compare(kernel, &padded) - (indentation > 0);
}

static void takes_every_plain_number(void **state)
{
    dotxsi_kernel *kernel = kernel_of(state);
    dotxsi_random random = {1};
    static sample plain;

    for (int round = 0; round < 100; round++) {
        size_t count = 1 + dotxsi_random_below(&random, round % 2 ? 50 : 3000);

        plain.size = 0;
        repeat(&plain, " ", 16);
        for (size_t number = 0; number < count; number++) {
            add_number(&plain, &random);
            add_gap(&plain, &random);
        }
        add(&plain, "}");
        repeat(&plain, " ", 80);
        assert_int_equal(compare(kernel, &plain), count);
    }
}

static void takes_only_what_is_sure_at_any_alignment(void **state)
{
    static const struct {
        const char *text;
        size_t taken;
    } cases[] = {
        {"12;3;0,1,2;,}", 5},
        {"-0,-0.0,0.,.0,-.5}", 5},
        {"7\"a\"", 1},
        {"7{a}", 1},
        {"7, Frame", 1},
        {"2147483647,2147483648,-2147483647,-2147483648,4294967297,00000000000000000007}", 6},
        {"9007199254740993,9999999999999999,.999999999999999,-99999999999999.}", 4},
        {"1e308,1e309,2}", 2},
        {"5,1.#IND00,2}", 2},
        {"1.2.3,3d,1-2,--1,-,.,-.,1e,1e+,e5}", 0},
        {"5,6 ;7}", 2},
        {"5,6;//\n;7}", 2},
        {"5,6; #\n,7}", 2},
        {"5,6 /**/,7}", 2},
        {"5,6/7}", 1}};
    dotxsi_kernel *kernel = kernel_of(state);

    for (size_t index = 0; index < COUNT(cases); index++)
        for (size_t indentation = 0; indentation < 130; indentation++)
            assert_int_equal(compare_inside(kernel, cases[index].text, indentation),
                             cases[index].taken);
}

static void agrees_on_hostile_text(void **state)
{
    static const char *const pieces[] = {".",
                                         "-",
                                         "+",
                                         "e",
                                         "E",
                                         " ,",
                                         "\n;",
                                         "//",
                                         "/*",
                                         "*/",
                                         "#",
                                         "/",
                                         "\"",
                                         "{",
                                         "}",
                                         "\n",
                                         "1.#QNAN0",
                                         "nan",
                                         "inf",
                                         "1e999",
                                         "Edge",
                                         "........",
                                         "0000000000000000"};
    dotxsi_kernel *kernel = kernel_of(state);
    dotxsi_random random = {2};
    static sample hostile;
    size_t taken = 0;

    for (int round = 0; round < 10000; round++) {
        size_t size = 1 + dotxsi_random_below(&random, 800);

        for (hostile.size = 0; hostile.size < size;) {
            add_number(&hostile, &random);
            if (!dotxsi_random_below(&random, 12))
                add(&hostile, PICK(&random, pieces));
            if (dotxsi_random_below(&random, 20))
                add_gap(&hostile, &random);
        }
        hostile.text[dotxsi_random_below(&random, size)] = (char)dotxsi_random_next(&random);
        hostile.size = size;
        taken += compare(kernel, &hostile);
    }
    assert_true(taken > 100000);
}

static void copes_with_long_runs(void **state)
{
    static const size_t lengths[] = {127, 255, 256, 257, 4095, 4096, 32700, 32768, 70000};
    static const char *const fillers[] = {"0", " ", ";", "."};
    dotxsi_kernel *kernel = kernel_of(state);
    static sample runs;

    for (size_t index = 0; index < COUNT(lengths) * COUNT(fillers); index++) {
        runs.size = 0;
        repeat(&runs, "1,", 3000);
        add(&runs, "2");
        repeat(&runs, fillers[index % COUNT(fillers)], lengths[index / COUNT(fillers)]);
        repeat(&runs, ",3", 200);
        assert_true(compare(kernel, &runs) > 3100);
        runs.text[6000] = '0';
        assert_true(compare(kernel, &runs) > 3100);
    }
}

static void selects_by_name(void **state)
{
    dotxsi_kernel *kernel, *fastest;

    (void)state;
    assert_false(dotxsi_kernel_select("avx", &kernel));
    assert_true(dotxsi_kernel_select("portable", &kernel));
    assert_true(kernel == NULL);
    if (!dotxsi_kernel_select("avx512", &fastest))
        dotxsi_kernel_select("avx2", &fastest);
    assert_true(dotxsi_kernel_select("", &kernel));
    assert_true(kernel == fastest);
}

#define WITH_EACH_KERNEL(test)                                                                     \
    {#test " (avx2)", test, NULL, NULL, "avx2"},                                                   \
    {                                                                                              \
#test " (avx512)", test, NULL, NULL, "avx512"                                              \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_EACH_KERNEL(takes_every_plain_number),
        WITH_EACH_KERNEL(takes_only_what_is_sure_at_any_alignment),
        WITH_EACH_KERNEL(agrees_on_hostile_text),
        WITH_EACH_KERNEL(copes_with_long_runs),
        cmocka_unit_test(selects_by_name),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

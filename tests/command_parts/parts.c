#include "support/unit.h"

#include "base/json.h"
#include "cli/csv.h"
#include "cli/values.h"

#include <fnmatch.h>
#include <string.h>

static void check_pairs(void (*add)(dotxsi_text *, const char *), const char *const *pairs)
{
    dotxsi_heap heap = dotxsi_heap_make(NULL);

    for (; *pairs; pairs += 2) {
        dotxsi_text text = {.heap = &heap};
        add(&text, pairs[0]);
        assert_string_equal(text.items, pairs[1]);
    }
    dotxsi_heap_release(&heap);
}

static void json_strings_are_valid_and_safe(void **state)
{
    (void)state;
    check_pairs(dotxsi_text_add_json_string,
                (const char *[]){"", "\"\"", "a\"b\\c\n\r\t", "\"a\\\"b\\\\c\\n\\r\\t\"",
                                 "\x1B[\x7F", "\"\\u001b[\\u007f\"", "d\xC3\xA9rive",
                                 "\"d\xC3\xA9rive\"", "d\xE9rive", "\"d\\\\xE9rive\"",
                                 "a\xC2\x9B\xE2\x80\xA8z", "\"a\\u009b\\u2028z\"", NULL});
}

static void csv_fields_stay_text(void **state)
{
    (void)state;
    check_pairs(cli_add_csv_text,
                (const char *[]){"", "", "arm.ROTATION-X", "arm.ROTATION-X", "a,\"b\"",
                                 "\"a,\"\"b\"\"\"", "=1+1", "'=1+1", " @x", "' @x", "-2,+3",
                                 "\"'-2,+3\"", "a;=b", "\"a;'=b\"", "\t=a\n\xE9",
                                 "\\x09=a\\x0A\\xE9", NULL});
}

static void whole_numbers_are_exact_or_refused(void **state)
{
    static const char *const refused[] = {
        "", "-1", "+1", " 1", "1.0", "0x1", "1KB", "K", "18446744073709551616", "17179869184G"};
    uint64_t number;

    (void)state;
    assert_true(cli_parse_whole("18446744073709551615", &number) && number == UINT64_MAX);
    assert_true(cli_parse_size("3g", &number) && number == (uint64_t)3 << 30);
    assert_true(cli_parse_size("010", &number) && number == 10);
    for (size_t i = 0; i < DOTXSI_COUNT_OF(refused); i++)
        assert_false(cli_parse_whole(refused[i], &number) || cli_parse_size(refused[i], &number));
}

static void reals_are_finite_and_have_a_point(void **state)
{
    static const char *const refused[] = {"",    " ",   ".",     "-",   "1,5", "1e",  "1e+",
                                          "nan", "inf", "1e999", "1 2", "--1", "0x10"};
    double number;

    (void)state;
    assert_true(cli_parse_real(" -1.5E+3 ", 9, &number) && number == -1500);
    assert_true(cli_parse_real(".25,7", 3, &number) && number == 0.25);
    assert_true(cli_parse_real("+5.", 3, &number) && number == 5);
    for (size_t i = 0; i < DOTXSI_COUNT_OF(refused); i++)
        assert_false(cli_parse_real(refused[i], strlen(refused[i]), &number));
}

static void globs_agree_with_fnmatch(void **state)
{
    static const char *const parts[] = {"a",    "b",     "*",    "*",   "?", "[ab]",
                                        "[!a]", "[a-c]", "[]a]", "\\*", "-"};
    dotxsi_random random = {1};
    size_t matched = 0;

    (void)state;
    for (int round = 0; round < 20000; round++) {
        char pattern[32] = "", name[8] = "";
        for (size_t left = dotxsi_random_below(&random, 5); left; left--)
            strncat(pattern, parts[dotxsi_random_below(&random, DOTXSI_COUNT_OF(parts))], 5);
        for (size_t left = dotxsi_random_below(&random, 6); left; left--)
            name[left - 1] = "aabc*]-"[dotxsi_random_below(&random, 7)];
        assert_int_equal(cli_glob_matches(pattern, name), fnmatch(pattern, name, 0) == 0);
        matched += cli_glob_matches(pattern, name);
    }
    assert_in_range(matched, 1000, 19000);
}

static void globs_take_whole_characters(void **state)
{
    (void)state;
    assert_true(cli_glob_matches("d?rive", "d\xC3\xA9rive"));
    assert_true(cli_glob_matches("d?rive", "d\xE9rive"));
    assert_false(cli_glob_matches("*[\xC3\xA8]", "\xC3\xA9"));
    assert_true(cli_glob_matches("bone[1", "bone[1"));
    assert_true(cli_glob_matches(NULL, "anything"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_strings_are_valid_and_safe),
        cmocka_unit_test(csv_fields_stay_text),
        cmocka_unit_test(whole_numbers_are_exact_or_refused),
        cmocka_unit_test(reals_are_finite_and_have_a_point),
        cmocka_unit_test(globs_agree_with_fnmatch),
        cmocka_unit_test(globs_take_whole_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

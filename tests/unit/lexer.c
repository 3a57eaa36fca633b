/* The generated lexer against the patterns of docs/syntax.md, on every start of each spelling and
 * on each of those with one more byte. */
#include "support/unit.h"

#include "read/scanner.h"

#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_TEXT = 128
};

/* In the samples and the patterns, this stands for NUL. */
#define NUL "\x01"

typedef void text_check(const char *text);

static void each_near_miss(const char *sample, const char *bytes, text_check *check)
{
    char text[LONGEST_TEXT];

    for (size_t length = 0; length <= strlen(sample); length++) {
        for (size_t i = 0; i <= strlen(bytes); i++) {
            (void)snprintf(text, sizeof text, "%.*s%c", (int)length, sample, bytes[i]);
            check(text);
        }
    }
}

static dotxsi_scanner scanner_of(const char *text, char *copy)
{
    size_t length = strlen(text);

    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(text[i] == NUL[0] ? '\0' : text[i]);
    return (dotxsi_scanner){.begin = copy, .cursor = copy, .limit = copy + length};
}

static size_t matched(const char *pattern, int flags, const char *text)
{
    regex_t compiled;
    regmatch_t match;

    assert_int_equal(regcomp(&compiled, pattern, REG_EXTENDED | flags), 0);
    size_t length = regexec(&compiled, text, 1, &match, 0) == 0 ? (size_t)match.rm_eo : 0;
    regfree(&compiled);
    return length;
}

static bool spells(const char *text, const char *name, bool tagged)
{
    size_t length = strlen(name);
    return strncmp(text, name, length) == 0 && (tagged ? text[length] == '_' : !text[length]);
}

static void check_template_name(const char *text)
{
    char copy[LONGEST_TEXT];
    dotxsi_scanner scanner = scanner_of(text, copy);
    size_t expected = DOTXSI_UNKNOWN_TEMPLATE;
    dotxsi_token token;

    for (size_t id = 0; id < DOTXSI_UNKNOWN_TEMPLATE; id++) {
        const dotxsi_template *template = &dotxsi_templates[id];
        expected = spells(text, template->name, template->tagged) ? id : expected;
        for (const dotxsi_other_name *other = template->other_names; other->name; other++)
            expected = spells(text, other->name, template->tagged) ? id : expected;
    }
    dotxsi_scan(&scanner, &token);
    if (token.kind == DOTXSI_TOKEN_WORD && token.spelling.template_id != expected)
        fail_msg("%s is taken for template %d", text, token.spelling.template_id);
    assert_true(token.kind == DOTXSI_TOKEN_WORD || expected == DOTXSI_UNKNOWN_TEMPLATE);
}

static void only_a_whole_name_is_a_template(void **state)
{
    char name[LONGEST_TEXT / 2];

    (void)state;
    for (size_t id = 0; id < DOTXSI_UNKNOWN_TEMPLATE; id++) {
        const dotxsi_template *template = &dotxsi_templates[id];
        (void)snprintf(name, sizeof name, "%s%s", template->name, template->tagged ? "_ab" : "");
        each_near_miss(name, "q_", check_template_name);
        for (const dotxsi_other_name *other = template->other_names; other->name; other++)
            each_near_miss(other->name, "q_", check_template_name);
    }
}

static void check_number(const char *text)
{
    char copy[LONGEST_TEXT];
    dotxsi_scanner scanner = scanner_of(text, copy);
    dotxsi_token token;
    size_t word = matched("^(/?[^ ,/])+", 0, text);

    if (!word || *text == '#')
        return;
    bool finite =
        matched("^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]+)?", 0, text) == word;
    bool not_finite =
        matched("^[+-]?1\\.#(INF|IND|QNAN|SNAN)0*([eE][+-]?[0-9]+)?", 0, text) == word ||
        (matched("^[+-]?(inf|infinity|nan(\\([a-z]*\\))?)", REG_ICASE, text) == word &&
         !matched("^.*\\(.*[A-Z]", 0, text));
    dotxsi_scan(&scanner, &token);
    if (token.kind != (finite || not_finite ? DOTXSI_TOKEN_NUMBER : DOTXSI_TOKEN_WORD) ||
        token.end != copy + word || (not_finite && !isnan(token.number)))
        fail_msg("'%s' is misread", text);
}

static void a_word_is_a_number_only_if_all_of_it_is(void **state)
{
    static const char *const samples[] = {"-12.50e+10", "+.5E7",    "12e-3",     "1.#INF00e+00",
                                          "-1.#IND",    "1.#QNAN0", "+1.#SNAN",  "1.5",
                                          "-Infinity",  "NaN(ind)", "-nan(ind)", "1/2/"};

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(samples); i++)
        each_near_miss(samples[i], "01.eE+-#INQx(), /" NUL, check_number);
}

static void check_header(const char *text)
{
    static const struct {
        const char *pattern;
        int flags;
    } patterns[] = {
        [DOTXSI_HEADER_TEXT] = {"^xsi [0-9]{4}txt 00(32|64)", 0},
        [DOTXSI_HEADER_MISSPELT] = {"^xsi[ \t]*[0-9]{4}[ \t]*txt[ \t]*[0-9]*", REG_ICASE},
        [DOTXSI_HEADER_BINARY] = {"^xsi [0-9]{4}(bin|com)", REG_ICASE},
        [DOTXSI_HEADER_BROKEN] = {"^xsi[ 0-9]", REG_ICASE},
        [DOTXSI_HEADER_DIRECTX] = {"^xof ", REG_ICASE},
        [DOTXSI_HEADER_UTF16] = {"^(\xFF\xFE|\xFE\xFF|" NUL "?x" NUL "s" NUL ")", 0},
    };
    char copy[LONGEST_TEXT];
    dotxsi_scanner scanner = scanner_of(text, copy);
    size_t expected = DOTXSI_HEADER_NONE, longest = 0;

    for (size_t kind = 0; kind < DOTXSI_COUNT_OF(patterns); kind++) {
        size_t length = matched(patterns[kind].pattern, patterns[kind].flags, text);
        expected = length > longest ? kind : expected;
        longest = length > longest ? length : longest;
    }
    if (dotxsi_scan_header(&scanner).kind != expected)
        fail_msg("the header '%s' is misread", text);
}

static void the_longest_header_wins(void **state)
{
    static const char *const samples[] = {
        "xsi 0101txt 0032", "xsi 0600txt 0064", "XSI 0350TXT 32", "xsi\t0350 txt", "xsi0350txt",
        "xsi  0350txt",     "xsi 0360bin",      "XSI 0360COM",    "xof ",          "XOF ",
        "\xFF\xFE",         "\xFE\xFF",         "\001x\001s\001", "x\001s\001"};

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(samples); i++)
        each_near_miss(samples[i], "07 \tTtXxSsIibc?" NUL, check_header);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_whole_name_is_a_template),
        cmocka_unit_test(a_word_is_a_number_only_if_all_of_it_is),
        cmocka_unit_test(the_longest_header_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

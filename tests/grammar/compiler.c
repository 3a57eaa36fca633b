/* The grammar compiler: each mistake is reported with its file and line. */
#include "emit.h"
#include "support/unit.h"

#include <stdio.h>
#include <string.h>

static const char prelude[] = "/// Old.\nversion 1.1 = 0101 semicolons\n"
                              "/// New.\nversion 3.0 = 0300 commas escapes\n"
                              "/// Words.\nenum Word { \"A\" width 1, \"B\" holds int }\n"
                              "/// A parent.\ntemplate P confirmed in top { n: count  r: real }\n"
                              "/// Another.\ntemplate Q confirmed in top { n: count }\n";
static const char *const implied_codes[] = {
    "value-out-of-range", "unusual-value",      "index-out-of-range", "inconsistent-values",
    "repeated-value",     "unknown-enum-value", "invalid-enum-value", "undefined-reference",
    "missing-name",       "duplicate-name",     "missing-child",      "duplicate-child",
};

/* In all of these, the mistake is on line 3. */
#define DEFINITION(text) "\n/// Comment.\n" text "\n"
#define CLAUSES(text) "/// Comment.\ntemplate T confirmed in P\n" text "\n{ }\n"
#define MEMBERS(text) "/// Comment.\ntemplate T confirmed in P, Q {\n" text "\n}\n"

static const struct {
    const char *source, *message;
} mistakes[] = {
    {DEFINITION("@"), "unexpected byte 0x40"},
    {DEFINITION("template {"), "syntax error"},
    {DEFINITION("enum E { \"A }"), "a string must end on its line"},
    {DEFINITION("version 3.5 = 350 commas"), "four digits"},
    {DEFINITION("version 2.0 = 0200 commas"), "oldest first"},
    {DEFINITION("version 3.5 = 0350 dots"), "'commas' or 'semicolons'"},
    {DEFINITION("error some-code"), "needs a summary, then an explanation"},
    {"\n\nerror some-code", "needs a /// comment"},
    {DEFINITION("template P confirmed in top { }"), "the template 'P' is defined twice"},
    {DEFINITION("template p confirmed in top { }"), "the C name 'p' is defined twice"},
    {DEFINITION("template T confirmed { }"), "needs an 'in' clause"},
    {DEFINITION("template T in top { }"), "must be marked confirmed"},
    {DEFINITION("group G { }"), "is empty"},
    {DEFINITION("enum E { \"A\", 1 one }"), "either strings or integers"},
    {DEFINITION("enum E { \"\" }"), "needs a label"},
    {DEFINITION("enum E { 1.5 half }"), "small whole numbers"},
    {DEFINITION("enum E { 1 a, 1 b }"), "this value twice"},
    {DEFINITION("enum E { \"A\" holds any }"), "can hold an int, a real or a string"},
    {DEFINITION("enum E { \"A\" holds Word }"), "one plain value"},
    {CLAUSES("since 2.5"), "there is no version '2.5'"},
    {CLAUSES("since 3.0 until 1.1"), "'until' is earlier than 'since'"},
    {CLAUSES("warns no-code"), "there is no diagnostic code 'no-code'"},
    {CLAUSES("in Nothing"), "there is no template 'Nothing'"},
    {CLAUSES("needs Nothing"), "there is no template 'Nothing'"},
    {CLAUSES("also Q"), "defined twice"},
    {CLAUSES("separators dots"), "'commas' or 'free'"},
    {CLAUSES("in P counted by r"), "'P' has no count called 'r'"},
    {CLAUSES("unique when a"), "there is no member 'a'"},
    {MEMBERS("a: float"), "there is no type 'float'"},
    {MEMBERS("a: int  a: int"), "already a member 'a'"},
    {MEMBERS("class: int"), "a field in C or C++"},
    {MEMBERS("a: int[b]  b: count"), "no earlier member 'b'"},
    {MEMBERS("a: int[0]"), "a whole number above 0"},
    {MEMBERS("a: int[1][1][1][1]"), "at most 3 dimensions"},
    {MEMBERS("a: int[*]"), "can take the rest"},
    {MEMBERS("a: Word[2]"), "no arrays of 'Word'"},
    {MEMBERS("a: V(2)") "type V = real(3)", "cannot take these dimensions"},
    {MEMBERS("a: V") "type V = V", "defined by itself"},
    {MEMBERS("a: names"), "needs a name in parentheses"},
    {MEMBERS("a: int  b: typeof(a)"), "not an earlier member with a string enumeration"},
    {MEMBERS("a: int = \"text\""), "not of the member's type"},
    {MEMBERS("a: int within 2..1"), "the lower one first"},
    {MEMBERS("a: string sorted"), "does not suit 'a'"},
    {MEMBERS("a: int tolerate \",;\" for \";\""), "up to three semicolons"},
    {MEMBERS("use G"), "there is no group 'G'"},
    {"\n\ngroup G { use G }\n" MEMBERS("use G"), "a group uses itself"},
    {MEMBERS("if more { }"), "a branch must start with a member"},
    {MEMBERS("n: count  rows: { a: int[n] }[2]"), "a member of a fixed size"},
    {MEMBERS("rows: { a: real  b: int[a] }[2]"), "'a' cannot size this array"},
    {MEMBERS("rows: { a: int }[2]  require sum(rows.b) \"m\""), "'rows' has no column 'b'"},
    {MEMBERS("a: int[parent.n]"), "two parents have a member 'n'"},
    {MEMBERS("a: int[parent.b]"), "no parent has a member 'b'"},
    {MEMBERS("a: int[sum(1)]"), "a member's name is needed"},
    {MEMBERS("a: int  b: int[width(a)]"), "no function 'width' that suits 'a'"},
    {MEMBERS("a: int[2]  b: int[a]"), "not one number or one string"},
    {MEMBERS("a: string  b: int[a]"), "not a string"},
    {MEMBERS("require more \"m\""), "can only decide an if"},
    {MEMBERS("require 1 == \"1\" \"m\""), "a string is compared with a number"},
    {MEMBERS("require !!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!1 \"m\""), "nested too deeply"},
};

typedef struct compilation {
    gen_grammar grammar;
    const char *source;
    dotxsi_text outputs;
} compilation;

static void compile_source(void *context)
{
    compilation *work = context;
    gen_grammar *grammar = &work->grammar;
    dotxsi_text text = {.heap = &grammar->heap};

    dotxsi_text_add_string(&text, prelude);
    for (size_t i = 0; i < DOTXSI_COUNT_OF(implied_codes); i++)
        dotxsi_text_format(&text, "/// Summary.\n///\n/// Cause.\nerror %s\n", implied_codes[i]);
    gen_parse(grammar, "prelude.dxg", text.items, text.count);
    gen_parse(grammar, "own.dxg", work->source, strlen(work->source));
    gen_resolve(grammar);
    for (const gen_output *output = gen_outputs; output->path; output++)
        output->emit(grammar, &work->outputs);
}

static dotxsi_status compile(compilation *work, const char *source)
{
    gen_grammar_init(&work->grammar);
    work->source = source;
    work->outputs = (dotxsi_text){.heap = &work->grammar.heap};
    return dotxsi_heap_run(&work->grammar.heap, compile_source, work);
}

static void each_mistake_has_its_place_and_reason(void **state)
{
    compilation work;

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(mistakes); i++) {
        dotxsi_status status = compile(&work, mistakes[i].source);
        const char *message = dotxsi_after_prefix(work.grammar.error, "own.dxg:3: error: ");
        if (status != DOTXSI_BAD_ARGUMENT || !message || !strstr(message, mistakes[i].message))
            fail_msg("%s\ngave: %s", mistakes[i].source, work.grammar.error);
        dotxsi_heap_release(&work.grammar.heap);
    }
}

static void descriptions_give_expressions_as_they_were_meant(void **state)
{
    static const char *const expressions[] = {
        "a - (a - 1) * 2 > a / 2 - 1",       "(a == 1) != (w == \"A\")",
        "!(a < 1) && (since 3.0 || a >= 2)", "!inside(P) || width(w) <= parent.r",
        "objectName != instanceName",        "sum(rows.b) == items(s)"};
    char source[200], line[100];
    compilation work;

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(expressions); i++) {
        (void)snprintf(source, sizeof source,
                       MEMBERS("a: int  w: Word  s: string  rows: { b: int }[a]  expect %s \"m\""),
                       expressions[i]);
        (void)snprintf(line, sizeof line, "\ncheck %s [error unusual-value]\n", expressions[i]);
        assert_int_equal(compile(&work, source), DOTXSI_OK);
        if (!strstr(work.outputs.items, line))
            fail_msg("no line%s", line);
        dotxsi_heap_release(&work.grammar.heap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_has_its_place_and_reason),
        cmocka_unit_test(descriptions_give_expressions_as_they_were_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

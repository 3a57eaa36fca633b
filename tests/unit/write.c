#include <dotxsi/dotxsi.h>
#include <dotxsi/generate.h>
#include <dotxsi/grammar.h>

#include "base/text.h"
#include "support/unit.h"
#include "support/written.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define V1 "xsi 0101txt 0032\n\n"
#define V3 "xsi 0360txt 0032\n\n"
#define V6 "xsi 0600txt 0064\n\n"

static dotxsi_doc *parsed(const char *text)
{
    dotxsi_doc *doc;

    assert_int_equal(dotxsi_parse(text, strlen(text), NULL, &doc), DOTXSI_OK);
    return doc;
}

static char *converted(document_writer *writer, const char *text)
{
    dotxsi_doc *doc = parsed(text);
    char *result = written_by(writer, doc);

    dotxsi_doc_free(doc);
    return result;
}

/* `expected` may be NULL. Whatever is written must have the same dump, and stay as it is. */
static void assert_formats(const char *text, const char *expected)
{
    char *once = converted(dotxsi_write, text), *twice = converted(dotxsi_write, once);
    char *before = converted(dotxsi_dump, text), *after = converted(dotxsi_dump, once);

    if (expected)
        assert_string_equal(once, expected);
    assert_string_equal(twice, once);
    assert_string_equal(after, before);
    free(once);
    free(twice);
    free(before);
    free(after);
}

static void assert_dump_has(const char *text, const char *part)
{
    char *dump = converted(dotxsi_dump, text);

    if (!strstr(dump, part))
        fail_msg("%s", dump);
    free(dump);
}

static void separators_are_those_of_the_version(void **state)
{
    (void)state;
    assert_formats(V1 "SI_Ambience{1,.5,0}",
                   V1 "SI_Ambience {\n\t1.000000;0.500000;0.000000;;\n}\n");
    assert_formats(V6 "SI_Ambience{1;.5;0;;}",
                   V6 "SI_Ambience {\n\t1.000000,0.500000,0.000000,\n}\n");
    assert_formats(V1 "SI_TransformAnimation{0;}", V1 "SI_TransformAnimation {\n\t0,\n}\n");
    assert_formats(V1 "SI_CameraAnimation{0;}", V1 "SI_CameraAnimation {\n\t0,\n}\n");
    assert_formats(V6, "xsi 0600txt 0064\n");
}

static void raw_values_keep_their_kinds(void **state)
{
    (void)state;
    assert_formats(V1 "A b{{ c }1 -0;2.;;1e-7,\"s\"C{}}",
                   V1 "A b {\n\t{c}\n\t1 -0;2.000000;;\n\t0.0000001,\"s\"\n\tC {\n\t}\n}\n");
    assert_formats(V3 "A{{c};1;;2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7}",
                   V3 "A {\n\t{c}\n\t1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,\n\t7,\n}\n");
    assert_dump_has(V1 "A{{c}1 2. -0.0 1e300 1e-300 100 1e5 3e9 \"\x1B\"}",
                    "[{\"reference\": \"c\"}, 1, 2.0, -0.0, 1e+300, 1e-300, 100, 100000.0, "
                    "3000000000.0, \"\\u001b\"]");
    assert_formats(V1 "nan-x{}", V1 "nan-x {\n}\n");
}

static void backslashes_stay_single_where_they_can(void **state)
{
    (void)state;
    assert_formats(V1 "A{\"\\\\a\\\";}", V1 "A {\n\t\"\\\\a\\\";\n}\n");
    assert_formats(V3 "A{\"C:\\\\a\\\\\"}", V3 "A {\n\t\"C:\\a\\\",\n}\n");
    assert_formats(V3 "A{\"C:\\\\\"}", V3 "A {\n\t\"C:\\\\\",\n}\n");
    assert_formats(V3 "A{\"\\\\a\\\"\"}", V3 "A {\n\t\"\\\\a\\\"\",\n}\n");
    assert_formats(V6 "A{\"C:\\a\"}", V6 "A {\n\t\"C:\\\\a\",\n}\n");
}

static void every_short_string_reads_back(void **state)
{
    static const char *const pieces[] = {"", "a", "\\\\", "\\\""};
    char text[64];

    (void)state;
    for (unsigned bits = 0; bits < 1024; bits++) {
        (void)snprintf(text, sizeof text, V3 "A{\"%s%s%s%s%s\"}", pieces[bits & 3],
                       pieces[bits >> 2 & 3], pieces[bits >> 4 & 3], pieces[bits >> 6 & 3],
                       pieces[bits >> 8]);
        assert_formats(text, NULL);
    }
}

static void comments_keep_their_places(void **state)
{
    (void)state;
    assert_formats("xsi 0360txt 0032 //a\n//b\nSI_Ambience { #c\r\n1,//d\n//e\n2,3,//f\n"
                   "  //g\nA //h\n{ } //i\n//j\n} //k\n//l",
                   "xsi 0360txt 0032 //a\n\n//b\nSI_Ambience { //c\n\t1.000000, //d\n\t//e\n"
                   "\t2.000000,3.000000, //f\n\t//g\n\t//h\n\tA {\n\t} //i\n\t//j\n} //k\n\n//l\n");
}

static void comments_anywhere_survive(void **state)
{
    static const char *const tokens[] = {
        "Frame a", "{",      "Mesh", "{",  "3",     ";", "0;0;0;,", "1;", "0;0;,",
        "0;1;0;;", "1;",     "3;",   "0,", "1,2;;", "}", "Own",     "{",  "{r}",
        "1",       "\"s\";", "}",    "}",  "B",     "{", "}"};
    static const char *const gaps[] = {" ", "\n", " //@\n", "\n//@\n", " //@\n//@\n"};
    dotxsi_heap heap = dotxsi_heap_make(NULL);
    dotxsi_random random = {4};

    (void)state;
    for (int round = 0; round < 500; round++) {
        dotxsi_text text = {.heap = &heap};
        size_t before, after;
        dotxsi_text_add_string(&text, V1);
        for (size_t i = 0; i < DOTXSI_COUNT_OF(tokens); i++)
            dotxsi_text_format(&text, "%s%s", tokens[i], gaps[dotxsi_random_below(&random, 5)]);
        assert_formats(text.items, NULL);
        char *formatted = converted(dotxsi_write, text.items);
        dotxsi_doc *original = parsed(text.items), *copy = parsed(formatted);
        const dotxsi_comment *was = dotxsi_doc_comments(original, &before);
        const dotxsi_comment *is = dotxsi_doc_comments(copy, &after);
        assert_int_equal(dotxsi_doc_verdict(original), DOTXSI_VALID);
        assert_int_equal(after, before);
        for (size_t i = 0; i < before; i++)
            assert_true(!was[i].among_values || was[i].values_before == is[i].values_before);
        dotxsi_doc_free(original);
        dotxsi_doc_free(copy);
        free(formatted);
    }
    dotxsi_heap_release(&heap);
}

static dotxsi_generate_options scene_options;

static dotxsi_status generate_scene(const dotxsi_doc *doc, const dotxsi_sink *sink)
{
    (void)doc;
    return dotxsi_generate(&scene_options, sink);
}

static void generated_scenes_read_back_without_a_warning(void **state)
{
    (void)state;
    for (size_t i = 0; dotxsi_format_version_at(i / 4); i++) {
        scene_options = (dotxsi_generate_options){
            .version = dotxsi_format_version_at(i / 4), .seed = i, .size = 100000};
        char *text = written_by(generate_scene, NULL), *formatted = converted(dotxsi_write, text);
        dotxsi_doc *doc = parsed(formatted);
        assert_formats(text, NULL);
        assert_int_equal(dotxsi_doc_diagnostic_count(doc), 0);
        dotxsi_doc_free(doc);
        free(text);
        free(formatted);
    }
}

static void deep_files_need_no_stack_and_little_space(void **state)
{
    enum {
        DEPTH = 100000
    };
    dotxsi_heap heap = dotxsi_heap_make(NULL);
    dotxsi_text text = {.heap = &heap};
    dotxsi_doc *doc;

    (void)state;
    dotxsi_text_add_string(&text, V1);
    for (int i = 0; i < 2 * DEPTH; i++)
        dotxsi_text_add_string(&text, i < DEPTH ? "A {\n" : "}\n");
    assert_int_equal(
        dotxsi_parse(text.items, text.count, &(dotxsi_options){.max_depth = DEPTH}, &doc),
        DOTXSI_OK);
    char *formatted = written_by(dotxsi_write, doc), *dump = written_by(dotxsi_dump, doc);
    assert_in_range(strlen(formatted), text.count, DEPTH * (2 * 64 + 8));
    assert_in_range(strlen(dump), text.count, DEPTH * (4 * 64 + 80));
    size_t calls_left = 1;
    dotxsi_sink sink = failing_sink(&calls_left);
    assert_int_equal(dotxsi_write(doc, &sink), DOTXSI_IO_ERROR);
    assert_int_equal(calls_left, SIZE_MAX);
    free(formatted);
    free(dump);
    dotxsi_doc_free(doc);
    dotxsi_heap_release(&heap);
}

static void assert_refused_unwritten(document_writer *writer, const char *text,
                                     dotxsi_status status)
{
    dotxsi_doc *doc = parsed(text);
    size_t calls_left = 0;
    dotxsi_sink sink = failing_sink(&calls_left);

    assert_int_equal(writer(doc, &sink), status);
    assert_int_equal(calls_left, 0);
    dotxsi_doc_free(doc);
}

static void other_encodings_are_written_but_not_dumped(void **state)
{
    static const char latin[] = V1 "A \xE9 { //\xE9\n\t\"\xE9\";\n}\n";
    char *text = converted(dotxsi_write, latin);

    (void)state;
    assert_string_equal(text, latin);
    free(text);
    assert_refused_unwritten(dotxsi_dump, V1 "A \xE9{} B{}", DOTXSI_NOT_UTF8);
    assert_refused_unwritten(dotxsi_dump, V1 "A{\"\xE9\"}", DOTXSI_NOT_UTF8);
    assert_refused_unwritten(dotxsi_dump, V1 "A{{\xE9}}", DOTXSI_NOT_UTF8);
    assert_refused_unwritten(
        dotxsi_dump, V3 "SI_Shape{1,\"ORDERED\",0,\"TEX_COORD_UV0\",\"\xE9\",}", DOTXSI_NOT_UTF8);
    assert_dump_has(V1 "A \xC3\xA9{//\xE9\n}", "\"name\": \"\xC3\xA9\"");
}

static void invalid_files_are_written_as_far_as_they_were_read(void **state)
{
    (void)state;
    assert_dump_has(V1 "A{nan,1.2.3}", "[null, {\"stray\": \"1.2.3\"}]");
    assert_formats(V3 "A{nan,1.2.3}", V3 "A {\n\tnan,1.2.3,\n}\n");
    assert_dump_has("", "{\"version\": null, \"floatBits\": 32, \"templates\": []}\n");
    assert_refused_unwritten(dotxsi_write, "", DOTXSI_INVALID_DOCUMENT);
    assert_refused_unwritten(dotxsi_write, "xsi 0360bin 0032", DOTXSI_INVALID_DOCUMENT);
}

static dotxsi_status write_with(const dotxsi_allocator *allocator, void *context)
{
    static const char text[] = V1 "A{1,\"s\"}";
    size_t calls_left = SIZE_MAX;
    dotxsi_sink sink = failing_sink(&calls_left);
    dotxsi_doc *doc;
    dotxsi_status status =
        dotxsi_parse(text, strlen(text), &(dotxsi_options){.allocator = allocator}, &doc);

    (void)context;
    if (status == DOTXSI_OK)
        status = dotxsi_write(doc, &sink);
    if (status == DOTXSI_OK)
        status = dotxsi_dump(doc, &sink);
    dotxsi_doc_free(doc);
    return status;
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    sweep_allocation_failures(write_with, NULL);
}

static void grammar_texts_report_their_failures(void **state)
{
    size_t calls_left = 1;
    dotxsi_sink sink = failing_sink(&calls_left);

    (void)state;
    assert_int_equal(dotxsi_describe_template("si_model", &sink), DOTXSI_BAD_ARGUMENT);
    assert_int_equal(dotxsi_export_grammar(&sink), DOTXSI_IO_ERROR);
    assert_null(dotxsi_template_name_at(SIZE_MAX));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators_are_those_of_the_version),
        cmocka_unit_test(raw_values_keep_their_kinds),
        cmocka_unit_test(backslashes_stay_single_where_they_can),
        cmocka_unit_test(every_short_string_reads_back),
        cmocka_unit_test(comments_keep_their_places),
        cmocka_unit_test(comments_anywhere_survive),
        cmocka_unit_test(generated_scenes_read_back_without_a_warning),
        cmocka_unit_test(deep_files_need_no_stack_and_little_space),
        cmocka_unit_test(other_encodings_are_written_but_not_dumped),
        cmocka_unit_test(invalid_files_are_written_as_far_as_they_were_read),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(grammar_texts_report_their_failures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The public API for parsing, the tree, its members and its diagnostics. */
#include "support/unit.h"

#include <dotxsi/dotxsi.h>

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define OLD "xsi 0101txt 0032\n"
#define NEW "xsi 0600txt 0064\n"

static const char hull[] =
    OLD "// above\nFrame frm-hull { Mesh hull { 3; 0;0;0;, // beside\n"
        "2;0;0;, 0;1.5;0;; 1; 3;0,1,2;; } }\nOdd thing { {frm-hull} 1, 2.5; \"s\" }";

static dotxsi_doc *parsed(const char *text, const dotxsi_options *options)
{
    dotxsi_doc *doc = NULL;

    assert_int_equal(dotxsi_parse(text, strlen(text), options, &doc), DOTXSI_OK);
    return doc;
}

static void the_tree_has_names_and_places(void **state)
{
    dotxsi_doc *doc = parsed(hull, NULL);
    const dotxsi_block *frame = dotxsi_doc_first_block(doc),
                       *mesh = dotxsi_block_first_child(frame);
    const dotxsi_block *odd = dotxsi_block_next_sibling(frame);

    (void)state;
    assert_int_equal(dotxsi_doc_format_version(doc), 101);
    assert_int_equal(dotxsi_doc_float_bits(doc), 32);
    assert_string_equal(dotxsi_block_name(frame), "frm-hull");
    assert_string_equal(dotxsi_block_bare_name(frame), "hull");
    assert_null(dotxsi_block_parent(frame));
    assert_ptr_equal(dotxsi_block_parent(mesh), frame);
    assert_ptr_equal(dotxsi_block_child(frame, DOTXSI_TEMPLATE_MESH), mesh);
    assert_null(dotxsi_block_child(NULL, DOTXSI_TEMPLATE_MESH));
    assert_ptr_equal(dotxsi_block_following(mesh), odd);
    assert_null(dotxsi_block_following(odd));
    assert_int_equal(dotxsi_block_offset(mesh), strstr(hull, "Mesh") - hull);
    assert_int_equal(dotxsi_block_end(odd), strlen(hull));
    assert_string_equal(dotxsi_block_type(odd), "Odd");
    assert_int_equal(dotxsi_block_template(odd), DOTXSI_UNKNOWN_TEMPLATE);
    assert_int_equal(dotxsi_block_template(NULL), DOTXSI_UNKNOWN_TEMPLATE);
    assert_true(dotxsi_block_is_raw(odd) && !dotxsi_block_is_sound(odd) &&
                dotxsi_block_is_sound(mesh));
    assert_int_equal(dotxsi_block_separator_styles(mesh), DOTXSI_SEMICOLON_STYLE);
    dotxsi_doc_free(doc);
    dotxsi_doc_free(NULL);
}

static void typed_members_are_given_only_when_sound(void **state)
{
    dotxsi_doc *doc = parsed(hull, NULL);
    dotxsi_doc *bad = parsed(OLD "Frame f { Mesh m { 1; 0;0;0;; 1; 3;0,1,2;; } }", NULL);
    const dotxsi_block *frame = dotxsi_doc_first_block(doc);
    const dotxsi_mesh_members *mesh = dotxsi_as_mesh(dotxsi_block_first_child(frame));

    (void)state;
    assert_int_equal(mesh->vertices.count, 9);
    assert_near(mesh->vertices.data[7], 1.5, 0);
    assert_int_equal(mesh->faces.corners.data[2], 2);
    assert_null(dotxsi_as_mesh(frame));
    assert_null(dotxsi_as_mesh(NULL));
    assert_null(dotxsi_as_mesh(dotxsi_block_first_child(dotxsi_doc_first_block(bad))));
    dotxsi_doc_free(doc);
    dotxsi_doc_free(bad);
}

static void sketch_open(void *text, const char *name, dotxsi_nesting nesting)
{
    dotxsi_text_format(text, "%s%c", name ? name : "", nesting == DOTXSI_ARRAY ? '[' : '{');
}

static void sketch_close(void *text, dotxsi_nesting nesting)
{
    dotxsi_text_add_string(text, nesting == DOTXSI_ARRAY ? "]" : "}");
}

/* A letter for each value's kind: integer, real, string, reference or word. */
static void sketch_run(void *text, const dotxsi_run *run)
{
    dotxsi_text_format(text, "%s%s", run->name ? run->name : "", run->is_array ? "(" : "=");
    for (size_t i = 0; i < run->count; i++)
        dotxsi_text_format(text, "%c", "irsfw"[dotxsi_run_value(run, i).kind]);
    dotxsi_text_add_string(text, run->is_array ? ")" : " ");
}

static void assert_sketch(const dotxsi_block *block, const char *expected)
{
    dotxsi_heap heap = dotxsi_heap_make(NULL);
    dotxsi_text text = {.heap = &heap};

    dotxsi_block_visit(block, &(dotxsi_visitor){sketch_open, sketch_close, sketch_run, &text});
    assert_string_equal(text.items, expected);
    dotxsi_heap_release(&heap);
}

static void the_walk_nests_as_the_grammar_does(void **state)
{
    dotxsi_doc *doc = parsed(hull, NULL);
    dotxsi_doc *list = parsed("SI_TriangleList { 1, \"NORMAL\", \"m\", 0,1,2, 0,0,0, } "
                              "SI_TriangleList { 0, \"\", \"m\", } Odd { x }",
                              &(dotxsi_options){.fragment = true});
    const dotxsi_block *block = dotxsi_doc_first_block(doc);

    (void)state;
    assert_sketch(
        dotxsi_block_first_child(block),
        "vertexCount=i vertices[(rrr)(rrr)(rrr)]faceCount=i faces[{size=i corners(iii)}]");
    assert_sketch(dotxsi_block_next_sibling(block), "values(firs)");
    assert_sketch(
        block = dotxsi_doc_first_block(list),
        "triangleCount=i attributes=s material=s positions[(iii)]attributeIndices[[(iii)]]");
    assert_sketch(block = dotxsi_block_next_sibling(block),
                  "triangleCount=i attributes=s material=s positions()attributeIndices()");
    assert_sketch(dotxsi_block_next_sibling(block), "values(w)");
    dotxsi_doc_free(doc);
    dotxsi_doc_free(list);
}

static void a_member_is_found_by_name_if_it_is_there(void **state)
{
    dotxsi_doc *doc =
        parsed(NEW "SI_FileInfo { \"C:\\\\a\\\"\", \"\\\\host\\share\", \"then\", } Odd { }", NULL);
    const dotxsi_block *info = dotxsi_doc_first_block(doc);
    dotxsi_value value;

    (void)state;
    assert_int_equal(dotxsi_doc_float_bits(doc), 64);
    assert_true(dotxsi_block_value(info, "project", &value));
    assert_string_equal(value.text, "C:\\a\"");
    assert_true(dotxsi_block_value(info, "user", &value));
    assert_string_equal(value.text, "\\\\host\\share");
    assert_true(dotxsi_block_value(info, "savedTime", &value));
    assert_false(dotxsi_block_value(info, "originator", &value));
    assert_false(dotxsi_block_value(dotxsi_block_next_sibling(info), "values", &value));
    dotxsi_doc_free(doc);
}

static void comments_know_their_places(void **state)
{
    dotxsi_doc *doc = parsed(hull, NULL);
    size_t count;
    const dotxsi_comment *comments = dotxsi_doc_comments(doc, &count);

    (void)state;
    assert_int_equal(count, 2);
    assert_string_equal(comments[0].text, " above");
    assert_true(comments[0].own_line && !comments[0].among_values);
    assert_true(!comments[1].own_line && comments[1].among_values);
    assert_int_equal(comments[1].values_before, 4);
    dotxsi_doc_free(doc);
}

static void options_are_checked_and_honoured(void **state)
{
    dotxsi_doc *doc = NULL;

    (void)state;
    assert_int_equal(dotxsi_parse("", 0, &(dotxsi_options){.kernel = "none"}, &doc),
                     DOTXSI_BAD_ARGUMENT);
    assert_int_equal(dotxsi_parse("", 0, &(dotxsi_options){.fragment_version = 400}, &doc),
                     DOTXSI_BAD_ARGUMENT);
    assert_int_equal(dotxsi_parse_file(PROJECT_DIR "/no such file", NULL, &doc), DOTXSI_IO_ERROR);
    assert_null(doc);
    assert_int_equal(dotxsi_parse_file(PROJECT_DIR "/tests/cases/clean-3.5.xsi", NULL, &doc),
                     DOTXSI_OK);
    assert_int_equal(dotxsi_doc_format_version(doc), 350);
    dotxsi_doc_free(doc);
    doc = parsed(hull, &(dotxsi_options){.max_bytes = sizeof hull - 2});
    assert_int_equal(dotxsi_doc_verdict(doc), DOTXSI_UNSUPPORTED);
    assert_int_equal(dotxsi_doc_format_version(doc), 0);
    dotxsi_doc_free(doc);
    doc = parsed(hull, &(dotxsi_options){.max_bytes = SIZE_MAX,
                                         .check_only = true,
                                         .ignored_code_count = 2,
                                         .ignored_codes = (const char *const[]){
                                             "key-order", "unknown-template"}});
    assert_null(dotxsi_doc_first_block(doc));
    assert_int_equal(dotxsi_doc_diagnostic_count(doc), 0);
    dotxsi_doc_free(doc);
}

static void versions_rules_and_statuses_have_names(void **state)
{
    (void)state;
    assert_string_equal(dotxsi_version(), DOTXSI_LIBRARY_VERSION);
    assert_string_equal(dotxsi_format_version_name(103), "1.3");
    assert_null(dotxsi_format_version_name(130));
    assert_int_equal(dotxsi_format_version_from_name("3.5"), 350);
    assert_int_equal(dotxsi_format_version_from_name("4.0"), 0);
    assert_int_equal(dotxsi_format_version_at(0), 100);
    assert_int_equal(dotxsi_format_version_at(99), 0);
    assert_int_equal(dotxsi_rule_find("key-order")->severity, DOTXSI_ERROR);
    assert_null(dotxsi_rule_find("key"));
    assert_ptr_equal(dotxsi_rule_find(dotxsi_rule_at(3)->code), dotxsi_rule_at(3));
    assert_null(dotxsi_rule_at(9999));
    assert_string_equal(dotxsi_severity_name(DOTXSI_NOTE), "note");
    assert_string_equal(dotxsi_status_text(DOTXSI_NO_MEMORY), "out of memory");
    assert_string_equal(dotxsi_status_text((dotxsi_status)99), "unknown status");
}

static void messages_are_safe_to_print(void **state)
{
    dotxsi_doc *doc = parsed(
        OLD
        "Frame "
        "a\x1B["
        "2J\xE9\xC2\x9B\xE2\x80\xAE\xE2\x81\xA6\xC3\xA9\xED\xA0\x80\xC0\x80\xF4\x90\x80\x80\xF5 {}",
        NULL);

    (void)state;
    assert_string_equal(dotxsi_doc_diagnostic(doc, 0)->path,
                        "a\\x1B["
                        "2J\\xE9\\xC2\\x9B\\xE2\\x80\\xAE\\xE2\\x81\\xA6\xC3\xA9\\xED\\xA0\\x80\\xC"
                        "0\\x80\\xF4\\x90\\x80\\x80\\xF5");
    assert_null(dotxsi_doc_diagnostic(doc, 1));
    dotxsi_doc_free(doc);
}

static void lines_are_counted_with_any_line_end(void **state)
{
    static const char *const ends[] = {"\n", "\r\n", "\r", "\r\r\n"};
    dotxsi_heap heap = dotxsi_heap_make(NULL);

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(ends); i++) {
        dotxsi_text text = {.heap = &heap};
        dotxsi_text_add_string(&text, "xsi 0101txt 0032");
        for (int line = 1; line < 3000; line++)
            dotxsi_text_add_string(&text, ends[i]);
        dotxsi_text_add_string(&text, "SI_Angle { 7; }");
        dotxsi_doc *doc = parsed(text.items, NULL);
        assert_int_equal(dotxsi_doc_diagnostic(doc, 0)->line, 3000);
        assert_int_equal(dotxsi_doc_diagnostic(doc, 0)->column, 12);
        dotxsi_doc_free(doc);
    }
    dotxsi_heap_release(&heap);
}

static void a_deep_path_keeps_both_ends(void **state)
{
    dotxsi_heap heap = dotxsi_heap_make(NULL);
    dotxsi_text text = {.heap = &heap};

    (void)state;
    dotxsi_text_add_string(&text, OLD);
    for (int level = 0; level < 1000; level++)
        dotxsi_text_format(&text, "Frame f%d {", level);
    dotxsi_text_add_string(&text, "Odd {");
    for (int level = 0; level <= 1000; level++)
        dotxsi_text_add_string(&text, "}");
    dotxsi_doc *doc = parsed(text.items, NULL);
    const char *path = dotxsi_doc_diagnostic(doc, 0)->path;
    assert_non_null(dotxsi_after_prefix(path, "f0 > f1 > "));
    assert_non_null(strstr(path, " > f23 > ... > f977 > "));
    assert_string_equal(strstr(path, "f999"), "f999 > Odd");
    dotxsi_doc_free(doc);
    dotxsi_heap_release(&heap);
}

static dotxsi_status add_own_findings(const dotxsi_allocator *allocator, void *context)
{
    static const dotxsi_rule own = {"own-rule", DOTXSI_ERROR, "", ""},
                             muted = {"muted", DOTXSI_NOTE, "", ""};
    dotxsi_options options = {.allocator = allocator,
                              .ignored_codes = &muted.code,
                              .ignored_code_count = 1,
                              .max_diagnostics = 2};
    dotxsi_doc *doc = NULL;
    dotxsi_status status = dotxsi_parse(hull, strlen(hull), &options, &doc);

    (void)context;
    if (status != DOTXSI_OK)
        return status;
    const dotxsi_block *frame = dotxsi_doc_first_block(doc);
    dotxsi_finding findings[] = {
        {&own, frame, "a\n"}, {&muted, frame, "b"}, {&own, NULL, "c"}, {&own, frame, "d"}};
    status = dotxsi_doc_add_findings(doc, hull, strlen(hull), &options, findings,
                                     DOTXSI_COUNT_OF(findings));
    if (status == DOTXSI_OK) {
        assert_int_equal(dotxsi_doc_verdict(doc), DOTXSI_INVALID);
        assert_int_equal(dotxsi_doc_diagnostic_total(doc, DOTXSI_ERROR), 3);
        assert_true(dotxsi_doc_truncated(doc) && dotxsi_block_is_sound(frame));
        assert_int_equal(dotxsi_doc_diagnostic_count(doc), 2);
        assert_string_equal(dotxsi_doc_diagnostic(doc, 1)->message, "a\\x0A");
        assert_int_equal(dotxsi_doc_diagnostic(doc, 1)->line, 3);
    }
    dotxsi_doc_free(doc);
    return status;
}

static void findings_join_the_diagnostics(void **state)
{
    (void)state;
    sweep_allocation_failures(add_own_findings, NULL);
}

static void *resize_up_to_a_megabyte(void *context, void *block, size_t size)
{
    size_t *asked = context;

    if (size == 0) {
        free(block);
        return NULL;
    }
    *asked += size;
    return *asked <= 1 << 20 ? realloc(block, size) : NULL;
}

/* `before`, a name of 20,000 zeros, `between`, 200 times `repeated`, and `after`. */
static void assert_judged_in_a_megabyte(const char *before, const char *between,
                                        const char *repeated, const char *after,
                                        dotxsi_verdict verdict)
{
    dotxsi_heap heap = dotxsi_heap_make(NULL);
    dotxsi_text text = {.heap = &heap};
    size_t asked = 0;

    dotxsi_text_format(&text, "xsi 0350txt 0032\n%s%020000d%s", before, 0, between);
    for (int i = 0; i < 200; i++)
        dotxsi_text_add_string(&text, repeated);
    dotxsi_text_add_string(&text, after);
    dotxsi_doc *doc = parsed(text.items, &(dotxsi_options){.allocator = &(dotxsi_allocator){
                                                               resize_up_to_a_megabyte, &asked}});
    assert_int_equal(dotxsi_doc_verdict(doc), verdict);
    dotxsi_doc_free(doc);
    dotxsi_heap_release(&heap);
}

static void a_long_name_is_not_copied_for_each_child(void **state)
{
    (void)state;
    assert_judged_in_a_megabyte(
        "SI_Model MDL-a { SI_Mesh MSH-a { SI_Shape SHP-a { 1, \"ORDERED\", 3, "
        "\"POSITION\", 0,0,0, 1,0,0, 0,1,0, } SI_TriStripList { 200, \"TEX_COORD_UV",
        "\", \"m\",", "SI_TriStrip { 3, 0,1,2, 0,0,0, }", "} } }", DOTXSI_UNSUPPORTED);
    assert_judged_in_a_megabyte(
        "SI_Model MDL-", " { SI_Model MDL-b { } XSI_Mixer { 0,0,0,0,0,0, XSI_Action a { 0, 1, 1,",
        "XSI_StaticValues { 0, \"b.kine.local.posx\", 1, }", "} } }", DOTXSI_VALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_has_names_and_places),
        cmocka_unit_test(typed_members_are_given_only_when_sound),
        cmocka_unit_test(the_walk_nests_as_the_grammar_does),
        cmocka_unit_test(a_member_is_found_by_name_if_it_is_there),
        cmocka_unit_test(comments_know_their_places),
        cmocka_unit_test(options_are_checked_and_honoured),
        cmocka_unit_test(versions_rules_and_statuses_have_names),
        cmocka_unit_test(messages_are_safe_to_print),
        cmocka_unit_test(lines_are_counted_with_any_line_end),
        cmocka_unit_test(a_deep_path_keeps_both_ends),
        cmocka_unit_test(findings_join_the_diagnostics),
        cmocka_unit_test(a_long_name_is_not_copied_for_each_child),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <dotxsi/builder.h>
#include <dotxsi/dotxsi.h>

#include "support/unit.h"
#include "support/written.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double positions[] = {0, 0, 0, 0.1 + 0.2, 0, 0, 0, 1.5, 0}, normal[] = {0, 0, 1};
static const double cubic_keys[] = {1, 0, -1, 0, 2, 3, 10, 4, -3, 0, 3, 0, 20, -2, -30, 1, 1, 1};

#define INTEGERS(...)                                                                              \
    dotxsi_build_integers(builder, (const int32_t[]){__VA_ARGS__},                                 \
                          DOTXSI_COUNT_OF(((const int32_t[]){__VA_ARGS__})))

static dotxsi_builder *builder_for(int version)
{
    dotxsi_builder *builder;

    assert_int_equal(dotxsi_builder_create(version, NULL, &builder), DOTXSI_OK);
    return builder;
}

static dotxsi_fcurve *three_keys(dotxsi_interpolation interpolation)
{
    dotxsi_fcurve_options options = {.interpolation = interpolation,
                                     .numbers = cubic_keys,
                                     .number_count = DOTXSI_COUNT_OF(cubic_keys),
                                     .key_width = 6};
    dotxsi_fcurve *curve;

    assert_int_equal(dotxsi_fcurve_create(&options, &curve, NULL), DOTXSI_OK);
    return curve;
}

static void build_frame(dotxsi_builder *builder)
{
    dotxsi_build_open(builder, "Frame", "frm-fin");
    dotxsi_build_open(builder, "Mesh", "fin");
    dotxsi_build_integer(builder, 3);
    dotxsi_build_reals(builder, positions, 9);
    INTEGERS(1, 3, 0, 1, 2);
    dotxsi_build_close(builder);
    dotxsi_build_close(builder);
    dotxsi_build_open(builder, "AnimationSet", NULL);
    dotxsi_build_open(builder, "Animation", "anim-fin");
    dotxsi_build_reference(builder, "frm-fin");
    dotxsi_build_open(builder, "SI_AnimationKey", NULL);
    INTEGERS(2, 1, 7, 3);
    dotxsi_build_reals(builder, normal, 3);
    for (int i = 0; i < 3; i++)
        dotxsi_build_close(builder);
}

static void build_si_mesh(dotxsi_builder *builder)
{
    dotxsi_build_open(builder, "SI_Mesh", "MSH-fin");
    dotxsi_build_open(builder, "SI_Shape", "SHP-fin-ORG");
    dotxsi_build_integer(builder, 2);
    dotxsi_build_string(builder, "ORDERED");
    dotxsi_build_integer(builder, 3);
    dotxsi_build_string(builder, "POSITION");
    dotxsi_build_reals(builder, positions, 9);
    dotxsi_build_integer(builder, 1);
    dotxsi_build_string(builder, "NORMAL");
    dotxsi_build_reals(builder, normal, 3);
    dotxsi_build_close(builder);
    dotxsi_build_open(builder, "SI_TriangleList", "fin");
    dotxsi_build_integer(builder, 1);
    dotxsi_build_string(builder, "NORMAL");
    dotxsi_build_string(builder, "steel");
    INTEGERS(0, 1, 2, 0, 0, 0);
    dotxsi_build_close(builder);
    dotxsi_build_close(builder);
}

static void build_xsi_mesh(dotxsi_builder *builder)
{
    dotxsi_build_open(builder, "XSI_Mesh", "MSH-fin");
    dotxsi_build_open(builder, "XSI_Shape", "SHP-fin-ORG");
    dotxsi_build_string(builder, "ORDERED");
    dotxsi_build_attribute(builder, &(dotxsi_attribute){.name = "position",
                                                        .semantic_name = "POSITION",
                                                        .width = 3,
                                                        .count = 3,
                                                        .values = positions});
    dotxsi_build_attribute(
        builder,
        &(dotxsi_attribute){
            .name = "normal", .semantic_name = "NORMAL", .width = 3, .count = 1, .values = normal});
    dotxsi_build_close(builder);
    dotxsi_build_open(builder, "XSI_VertexList", NULL);
    dotxsi_build_integer(builder, 1);
    dotxsi_build_string(builder, "position");
    INTEGERS(3, 0, 1, 2);
    dotxsi_build_close(builder);
    dotxsi_build_open(builder, "XSI_TriangleList", NULL);
    dotxsi_build_integer(builder, 1);
    dotxsi_build_string(builder, "normal");
    dotxsi_build_string(builder, "steel");
    INTEGERS(1, 0, 0, 1, 0, 2, 0);
    dotxsi_build_close(builder);
    dotxsi_build_close(builder);
}

static void build_model(dotxsi_builder *builder, int version, const dotxsi_fcurve *curve)
{
    dotxsi_build_open(builder, "SI_MaterialLibrary", "MATLIB-fin");
    dotxsi_build_integer(builder, 1);
    dotxsi_build_open(builder, "SI_Material", "steel");
    INTEGERS(1, 1, 1, 1, 50, 1, 1, 1, 0, 0, 0, 2, 0, 0, 0);
    dotxsi_build_close(builder);
    dotxsi_build_close(builder);
    dotxsi_build_open(builder, "SI_Model", "MDL-fin");
    dotxsi_build_fcurve(builder, "fin", "TRANSLATION-X", curve);
    (version < 500 ? build_si_mesh : build_xsi_mesh)(builder);
    dotxsi_build_close(builder);
}

/* Finishes, writes and reads back. Neither document may have a diagnostic. */
static dotxsi_doc *read_back(dotxsi_builder *builder)
{
    dotxsi_doc *built, *doc;
    dotxsi_status status = dotxsi_builder_finish(builder, &built);

    assert_string_equal(dotxsi_builder_error(builder), "");
    assert_int_equal(status, DOTXSI_OK);
    dotxsi_builder_free(builder);
    char *text = written_by(dotxsi_write, built);
    assert_int_equal(dotxsi_parse(text, strlen(text), NULL, &doc), DOTXSI_OK);
    if (dotxsi_doc_diagnostic_count(doc))
        fail_msg("%s", dotxsi_doc_diagnostic(doc, 0)->message);
    assert_int_equal(dotxsi_doc_diagnostic_count(built), 0);
    dotxsi_doc_free(built);
    free(text);
    return doc;
}

static void assert_model_reads_back(int version, const dotxsi_fcurve *curve, const char *kind)
{
    dotxsi_builder *builder = builder_for(version);
    const dotxsi_scene *scene;
    dotxsi_value interpolation;

    build_model(builder, version, curve);
    dotxsi_doc *doc = read_back(builder);
    assert_int_equal(dotxsi_doc_format_version(doc), version);
    assert_int_equal(dotxsi_doc_scene(doc, &scene), DOTXSI_OK);
    assert_int_equal(scene->mesh_count, 1);
    assert_memory_equal(scene->attributes[0].values, positions, sizeof positions);
    assert_int_equal(scene->curve_count, 1);
    assert_true(dotxsi_block_value(scene->curves[0].block, "interpolation", &interpolation));
    assert_string_equal(interpolation.text, kind);
    for (int quarter = -8; quarter < 90; quarter++)
        assert_near(dotxsi_fcurve_evaluate(scene->curves[0].fcurve, quarter / 4.0),
                    dotxsi_fcurve_evaluate(curve, quarter / 4.0), 1e-9);
    dotxsi_doc_free(doc);
}

static void a_mesh_with_a_curve_reads_back_in_each_version(void **state)
{
    dotxsi_fcurve *curve = three_keys(DOTXSI_INTERPOLATION_CUBIC);

    (void)state;
    for (size_t i = 0; dotxsi_format_version_at(i); i++)
        if (dotxsi_format_version_at(i) >= 200)
            assert_model_reads_back(dotxsi_format_version_at(i), curve, "CUBIC");
    dotxsi_fcurve_free(curve);
}

static void each_curve_gets_the_plainest_kind_that_draws_it(void **state)
{
    dotxsi_fcurve *held = three_keys(DOTXSI_INTERPOLATION_CONSTANT), *keyless;
    dotxsi_fcurve *lines = three_keys(DOTXSI_INTERPOLATION_LINEAR);

    (void)state;
    assert_model_reads_back(360, held, "CONSTANT");
    assert_model_reads_back(360, lines, "LINEAR");
    assert_int_equal(
        dotxsi_fcurve_set_key_interpolation(lines, 1, DOTXSI_INTERPOLATION_CUBIC, NULL), DOTXSI_OK);
    assert_model_reads_back(360, lines, "CUBIC");
    assert_int_equal(
        dotxsi_fcurve_create(&(dotxsi_fcurve_options){.parameter_value = 7}, &keyless, NULL),
        DOTXSI_OK);
    assert_model_reads_back(360, keyless, "CONSTANT");
    dotxsi_fcurve_free(held);
    dotxsi_fcurve_free(lines);
    dotxsi_fcurve_free(keyless);
}

static void version_1_has_its_semicolons(void **state)
{
    dotxsi_builder *builder = builder_for(101);
    dotxsi_doc *doc;

    (void)state;
    build_frame(builder);
    assert_int_equal(dotxsi_builder_finish(builder, &doc), DOTXSI_OK);
    assert_int_equal(dotxsi_doc_diagnostic_count(doc), 0);
    for (const dotxsi_block *at = dotxsi_doc_first_block(doc); at; at = dotxsi_block_following(at))
        assert_true(dotxsi_block_separator_styles(at) & DOTXSI_SEMICOLON_STYLE);
    dotxsi_doc_free(doc);
    dotxsi_build_open(builder, "Own", NULL);
    dotxsi_build_real(builder, 2);
    dotxsi_build_reals(builder, NULL, 0);
    INTEGERS(4, 5);
    dotxsi_build_string(builder, "a\\");
    dotxsi_build_close(builder);
    assert_int_equal(dotxsi_builder_finish(builder, &doc), DOTXSI_OK);
    char *text = written_by(dotxsi_write, doc);
    assert_non_null(strstr(text, "1.500000;0.000000;;\n\t\t1;\n\t\t3;0,1,2;;\n"));
    assert_non_null(strstr(text, "\t7;3;0.000000,0.000000,1.000000;;;\n"));
    assert_non_null(strstr(text, "Own {\n\t2.000000;4,5;\"a\\\";\n}"));
    free(text);
    dotxsi_doc_free(doc);
    dotxsi_builder_free(builder);
}

static void an_indexed_list_is_one_wider(void **state)
{
    dotxsi_builder *builder = builder_for(600);
    dotxsi_doc *doc;

    (void)state;
    dotxsi_build_open(builder, "Own", NULL);
    dotxsi_build_open(builder, "XSI_Shape", NULL);
    dotxsi_build_string(builder, "INDEXED");
    dotxsi_build_attribute(builder, &(dotxsi_attribute){.name = "p",
                                                        .semantic_name = "POSITION",
                                                        .width = 3,
                                                        .count = 2,
                                                        .values = positions + 3,
                                                        .elements = (const int32_t[]){4, 9}});
    dotxsi_build_close(builder);
    dotxsi_build_close(builder);
    assert_int_equal(dotxsi_builder_finish(builder, &doc), DOTXSI_OK);
    char *dump = written_by(dotxsi_dump, doc);
    assert_non_null(strstr(dump, "\"FLOAT4\""));
    assert_non_null(strstr(dump, "{\"element\": 9, \"value\": [0.0, 1.5, 0.0]}"));
    free(dump);
    dotxsi_doc_free(doc);
    dotxsi_builder_free(builder);
}

static void assert_refused(dotxsi_builder *builder, const char *reason)
{
    dotxsi_doc *doc;

    assert_int_equal(dotxsi_builder_finish(builder, &doc), DOTXSI_BAD_ARGUMENT);
    assert_null(doc);
    if (!strstr(dotxsi_builder_error(builder), reason))
        fail_msg("%s", dotxsi_builder_error(builder));
    dotxsi_builder_free(builder);
}

static void names_that_would_not_read_back_are_refused(void **state)
{
    static const char *const names[] = {"a{b", "a}",  "a\"b",      "a\nb",
                                        " a",  "a\t", "a { } B c", "a//b"};
    static const char *const types[] = {"", "2D", "A B", "A-b", "nan", " A", "A {"};
    dotxsi_builder *builder;

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(names); i++) {
        dotxsi_build_open(builder = builder_for(101), "Frame", names[i]);
        assert_refused(builder, "cannot be the name of a block");
    }
    for (size_t i = 0; i + 1 < DOTXSI_COUNT_OF(names); i++) {
        dotxsi_build_reference(builder = builder_for(101), names[i]);
        assert_refused(builder, "cannot be a reference");
    }
    for (size_t i = 0; i < DOTXSI_COUNT_OF(types); i++) {
        dotxsi_build_open(builder = builder_for(101), types[i], "a");
        assert_refused(builder, "cannot be the name of a template");
    }
    dotxsi_build_string(builder = builder_for(200), "\x1B\"");
    assert_refused(builder, "'\\x1B\"' holds a quote");
}

static void calls_out_of_order_are_refused(void **state)
{
    dotxsi_builder *builder;

    (void)state;
    dotxsi_build_close(builder = builder_for(350));
    assert_refused(builder, "no block to close");
    dotxsi_build_open(builder = builder_for(350), "SI_Model", "MDL-a");
    assert_refused(builder, "a block open");
    assert_int_equal(dotxsi_builder_create(400, NULL, &builder), DOTXSI_BAD_ARGUMENT);
    assert_null(builder);
    dotxsi_builder_free(NULL);
}

static void assert_curve_refused(int version, dotxsi_fcurve *curve, const char *reason)
{
    dotxsi_builder *builder = builder_for(version);

    dotxsi_build_fcurve(builder, "fin", "ROLL", curve);
    assert_refused(builder, reason);
    dotxsi_fcurve_free(curve);
}

static void what_a_file_cannot_hold_is_refused(void **state)
{
    dotxsi_fcurve *curve = three_keys(DOTXSI_INTERPOLATION_CUBIC);
    dotxsi_builder *builder;

    (void)state;
    assert_int_equal(dotxsi_fcurve_set_key_values(curve, 1, 2, 3, NULL), DOTXSI_OK);
    assert_curve_refused(600, curve, "'ROLL' jumps");
    curve = three_keys(DOTXSI_INTERPOLATION_CUBIC);
    assert_int_equal(dotxsi_fcurve_set_extrapolation(curve, DOTXSI_EXTRAPOLATION_PERIODIC, NULL),
                     DOTXSI_OK);
    assert_curve_refused(600, curve, "extrapolation");
    curve = three_keys(DOTXSI_INTERPOLATION_CUBIC);
    assert_int_equal(
        dotxsi_fcurve_set_key_interpolation(curve, 0, DOTXSI_INTERPOLATION_CONSTANT, NULL),
        DOTXSI_OK);
    assert_curve_refused(600, curve, "held segments");
    assert_curve_refused(101, three_keys(DOTXSI_INTERPOLATION_CUBIC),
                         "'SI_FCurve' is not a template");
    dotxsi_build_attribute(builder = builder_for(600),
                           &(dotxsi_attribute){.name = "w", .width = 6});
    assert_refused(builder, "'w' has a width");
}

static void an_invalid_document_comes_with_its_diagnostics(void **state)
{
    dotxsi_builder *builder = builder_for(101);
    dotxsi_doc *doc;

    (void)state;
    dotxsi_build_open(builder, "Own", "a");
    dotxsi_build_real(builder, NAN);
    dotxsi_build_close(builder);
    assert_int_equal(dotxsi_builder_finish(builder, &doc), DOTXSI_INVALID_DOCUMENT);
    assert_string_equal(dotxsi_builder_error(builder),
                        "Own a: nan is not finite [non-finite-number]");
    assert_int_equal(dotxsi_doc_verdict(doc), DOTXSI_INVALID);
    dotxsi_doc_free(doc);
    dotxsi_builder_free(builder);
}

static dotxsi_status build_with(const dotxsi_allocator *allocator, void *context)
{
    dotxsi_builder *builder;
    dotxsi_doc *doc;
    dotxsi_status status = dotxsi_builder_create(101, allocator, &builder);

    (void)context;
    if (status != DOTXSI_OK)
        return status;
    build_frame(builder);
    dotxsi_build_open(builder, "Own", NULL);
    for (int i = 0; i < 100; i++)
        dotxsi_build_string(builder, "");
    dotxsi_build_close(builder);
    status = dotxsi_builder_finish(builder, &doc);
    assert_int_equal(doc != NULL, status == DOTXSI_OK);
    assert_int_equal(*dotxsi_builder_error(builder) == '\0', status == DOTXSI_OK);
    dotxsi_builder_free(builder);
    dotxsi_doc_free(doc);
    return status;
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    sweep_allocation_failures(build_with, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_with_a_curve_reads_back_in_each_version),
        cmocka_unit_test(each_curve_gets_the_plainest_kind_that_draws_it),
        cmocka_unit_test(version_1_has_its_semicolons),
        cmocka_unit_test(an_indexed_list_is_one_wider),
        cmocka_unit_test(names_that_would_not_read_back_are_refused),
        cmocka_unit_test(calls_out_of_order_are_refused),
        cmocka_unit_test(what_a_file_cannot_hold_is_refused),
        cmocka_unit_test(an_invalid_document_comes_with_its_diagnostics),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

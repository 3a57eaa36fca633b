/* The library call's contract. What it writes is tested in tests/gltf. */
#include "support/unit.h"

#include <dotxsi/gltf.h>

#include "gltf/image_type.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const unsigned char png[] = "\x89PNG\r\n\x1A\n"
                                   "\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\2\0\0\0...."
                                   "\0\0\0\1IDAT?....\0\0\0\0IEND....";
static const unsigned char jpeg[] = "\xFF\xD8\xFF\xE0\0\2\xFF"
                                    "\xFF\xC0\0\x0B\x08\0\1\0\1\1\1\x11\0"
                                    "\xFF\xDA\0\2??\xFF\xD9";

static const char textured[] =
    "xsi 0350txt 0032\n"
    "SI_MaterialLibrary MATLIB-a { 1, SI_Material m { 1,1,1,1, 0, 0,0,0, 0,0,0, 1, 0,0,0,\n"
    "  SI_Texture2D { \"art/wood.tga\", } } }\n"
    "SI_Fog { 0, 0, 1,1,1, 1, 2, }\n"
    "SI_Model MDL-a { SI_Mesh MSH-a {\n"
    "  SI_Shape SHP-a { 2, \"ORDERED\", 3, \"POSITION\", 0,0,0, 1,0,0, 0,1,0,\n"
    "    1, \"TEX_COORD_UV0\", \"map\", 0,0, }\n"
    "  SI_TriangleList { 1, \"TEX_COORD_UV0\", \"m\", 0,1,2, 0,0,0, } } }\n";

typedef struct outcome {
    size_t size, writes, failing_write, omissions;
    const char *omitted_type, *omitted_kind;
} outcome;

static bool count_bytes(void *context, const void *bytes, size_t size)
{
    outcome *seen = context;

    if (!seen->size)
        assert_memory_equal(bytes, "glTF", 4);
    seen->size += size;
    return ++seen->writes != seen->failing_write;
}

static const void *find_jpeg(void *context, const char *name, size_t *size)
{
    (void)context;
    *size = sizeof jpeg - 1;
    return strcmp(name, "wood.jpeg") == 0 ? jpeg : NULL;
}

static void note_omission(void *context, const dotxsi_gltf_omission *omission)
{
    outcome *seen = context;

    seen->omissions++;
    seen->omitted_kind = omission->what;
    seen->omitted_type = dotxsi_block_type(omission->block);
}

static dotxsi_doc *parsed(const char *text)
{
    dotxsi_doc *doc = NULL;

    assert_int_equal(dotxsi_parse(text, strlen(text), NULL, &doc), DOTXSI_OK);
    return doc;
}

static void assert_refused(const char *text, dotxsi_gltf_options options, dotxsi_status status)
{
    dotxsi_doc *doc = parsed(text);
    outcome seen = {0};

    assert_int_equal(dotxsi_write_gltf(doc, &options, &(dotxsi_sink){count_bytes, &seen}), status);
    assert_int_equal(seen.writes, 0);
    dotxsi_doc_free(doc);
}

static void refusals_write_nothing(void **state)
{
    (void)state;
    assert_refused(textured, (dotxsi_gltf_options){.frame_rate = -1}, DOTXSI_BAD_ARGUMENT);
    assert_refused(textured, (dotxsi_gltf_options){.tolerance = NAN}, DOTXSI_BAD_ARGUMENT);
    assert_refused(textured, (dotxsi_gltf_options){.max_bytes = 300}, DOTXSI_TOO_LARGE);
    assert_refused("xsi 0350txt 0032\n}", (dotxsi_gltf_options){0}, DOTXSI_INVALID_DOCUMENT);
    assert_refused("xsi 0350txt 0032\nSI_Model MDL-\xE9 {}", (dotxsi_gltf_options){0},
                   DOTXSI_NOT_UTF8);
}

static void callbacks_are_optional(void **state)
{
    dotxsi_doc *doc = parsed(textured);
    outcome plain = {0}, full = {0};
    dotxsi_gltf_options options = {
        .max_bytes = SIZE_MAX, .find_texture = find_jpeg, .omit = note_omission, .context = &full};

    (void)state;
    assert_int_equal(dotxsi_write_gltf(doc, NULL, &(dotxsi_sink){count_bytes, &plain}), DOTXSI_OK);
    assert_int_equal(dotxsi_write_gltf(doc, &options, &(dotxsi_sink){count_bytes, &full}),
                     DOTXSI_OK);
    assert_true(full.size > plain.size + sizeof jpeg);
    assert_int_equal(full.omissions, 1);
    assert_string_equal(full.omitted_type, "SI_Fog");
    dotxsi_doc_free(doc);
}

static void a_failing_sink_ends_the_call(void **state)
{
    dotxsi_doc *doc = parsed(textured);

    (void)state;
    for (size_t write = 1; write <= 6; write++) {
        outcome seen = {.failing_write = write};
        assert_int_equal(dotxsi_write_gltf(doc, NULL, &(dotxsi_sink){count_bytes, &seen}),
                         DOTXSI_IO_ERROR);
        assert_int_equal(seen.writes, write);
    }
    dotxsi_doc_free(doc);
}

static dotxsi_status convert_example(const dotxsi_allocator *allocator, void *context)
{
    dotxsi_doc *doc = NULL;
    outcome seen = {0};
    dotxsi_status status = dotxsi_parse_file(PROJECT_DIR "/docs/examples/windmill.xsi",
                                             &(dotxsi_options){.allocator = allocator}, &doc);

    (void)context;
    if (status == DOTXSI_OK)
        status = dotxsi_write_gltf(doc, &(dotxsi_gltf_options){.allocator = allocator},
                                   &(dotxsi_sink){count_bytes, &seen});
    assert_int_equal(seen.size > 0, status == DOTXSI_OK);
    dotxsi_doc_free(doc);
    return status;
}

static void running_out_of_memory(void **state)
{
    (void)state;
    sweep_allocation_failures(convert_example, NULL);
}

/* On a copy of the exact size, so that a sanitizer sees any read past the end. */
static const char *type_of(const unsigned char *image, size_t size, size_t at, int byte)
{
    unsigned char *copy = memcpy(malloc(size), image, size);

    if (at < size)
        copy[at] = (unsigned char)byte;
    const char *type = dotxsi_image_type(copy, size);
    free(copy);
    return type;
}

static void images_must_be_whole(void **state)
{
    (void)state;
    assert_string_equal(dotxsi_image_type(png, sizeof png - 1), "image/png");
    assert_string_equal(dotxsi_image_type(jpeg, sizeof jpeg - 1), "image/jpeg");
    for (size_t size = 1; size < sizeof png - 1; size++)
        assert_null(type_of(png, size, size, 0));
    for (size_t size = 1; size < sizeof jpeg - 1; size++)
        assert_null(type_of(jpeg, size, size, 0));
}

static void images_must_make_sense(void **state)
{
    /* A place and its new byte: no signature, width or height; odd depths and types; no pixels. */
    static const unsigned char png_faults[][2] = {{1, 0},   {19, 0}, {23, 0}, {24, 4},
                                                  {24, 24}, {25, 7}, {37, 0}};
    static const unsigned char jpeg_faults[][2] = {{1, 0},    {2, 0},  {5, 1},  {8, 0xC3},
                                                   {8, 0xB0}, {10, 2}, {13, 0}, {15, 0}};

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(png_faults); i++)
        assert_null(type_of(png, sizeof png - 1, png_faults[i][0], png_faults[i][1]));
    for (size_t i = 0; i < DOTXSI_COUNT_OF(jpeg_faults); i++)
        assert_null(type_of(jpeg, sizeof jpeg - 1, jpeg_faults[i][0], jpeg_faults[i][1]));
}

static void user_data_is_known_by_any_tag(void **state)
{
    dotxsi_doc *doc =
        parsed("xsi 0350txt 0032 SI_Model MDL-a { SI_ElementUserData_Team { 0, 1, 1, 7, } }");
    outcome seen = {0};
    dotxsi_gltf_options options = {.omit = note_omission, .context = &seen};

    (void)state;
    assert_int_equal(dotxsi_write_gltf(doc, &options, &(dotxsi_sink){count_bytes, &seen}),
                     DOTXSI_OK);
    assert_string_equal(seen.omitted_kind, "custom properties and user data");
    dotxsi_doc_free(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refusals_write_nothing),        cmocka_unit_test(callbacks_are_optional),
        cmocka_unit_test(a_failing_sink_ends_the_call),  cmocka_unit_test(running_out_of_memory),
        cmocka_unit_test(images_must_be_whole),          cmocka_unit_test(images_must_make_sense),
        cmocka_unit_test(user_data_is_known_by_any_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

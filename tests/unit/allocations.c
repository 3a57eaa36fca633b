/* Every allocation fails in turn, on the way from a corpus file through all that reads it. */
#include "support/unit.h"

#include <dotxsi/dotxsi.h>

#include <glob.h>

static bool discard(void *context, const void *bytes, size_t size)
{
    (void)context;
    (void)bytes;
    (void)size;
    return true;
}

static dotxsi_status use_document(dotxsi_doc *doc, const dotxsi_allocator *allocator)
{
    const dotxsi_sink sink = {discard, NULL};
    const dotxsi_scene *scene;
    dotxsi_status status = dotxsi_doc_scene(doc, &scene);

    if (status == DOTXSI_OK)
        status = dotxsi_dump(doc, &sink);
    if (status != DOTXSI_OK || dotxsi_doc_verdict(doc) != DOTXSI_VALID)
        return status;
    status = dotxsi_write(doc, &sink);
    if (status != DOTXSI_OK)
        return status;
    return dotxsi_write_gltf(doc, &(dotxsi_gltf_options){.allocator = allocator}, &sink);
}

static dotxsi_status use_text(const dotxsi_allocator *allocator, void *context)
{
    const dotxsi_input *input = context;
    const dotxsi_options options = {.allocator = allocator};
    dotxsi_repair *repair = NULL;
    dotxsi_doc *doc = NULL;
    dotxsi_status status = dotxsi_parse(input->data, input->size, &options, &doc);

    if (status == DOTXSI_OK)
        status = use_document(doc, allocator);
    if (status == DOTXSI_OK)
        status = dotxsi_fix(input->data, input->size, &options, true, &repair);
    dotxsi_repair_free(repair);
    dotxsi_doc_free(doc);
    return status;
}

static void a_failure_is_reported_and_leaks_nothing(void **state)
{
    glob_t paths;

    (void)state;
    assert_int_equal(glob(PROJECT_DIR "/corpus/valid/scenes/*.xsi", 0, NULL, &paths), 0);
    assert_int_equal(glob(PROJECT_DIR "/corpus/invalid/counts/*.xsi", GLOB_APPEND, NULL, &paths),
                     0);
    assert_int_equal(glob(PROJECT_DIR "/corpus/invalid/braces/*.xsi", GLOB_APPEND, NULL, &paths),
                     0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        dotxsi_input input;
        assert_int_equal(dotxsi_input_open(&input, paths.gl_pathv[i], 0, NULL), DOTXSI_OK);
        sweep_allocation_failures(use_text, &input);
        dotxsi_input_close(&input);
    }
    globfree(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failure_is_reported_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

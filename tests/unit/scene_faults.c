/* Whatever the file, and whenever memory runs out, a scene is consistent or absent. */
#include "support/scenes.h"

#include <dotxsi/input.h>

#include <glob.h>
#include <stdlib.h>
#include <string.h>

typedef void file_test(const char *data, size_t size);

static void for_each_file(const char *pattern, file_test *test)
{
    glob_t found;

    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        dotxsi_input input;
        assert_int_equal(dotxsi_input_open(&input, found.gl_pathv[i], 0, NULL), DOTXSI_OK);
        test(input.data, input.size);
        dotxsi_input_close(&input);
    }
    globfree(&found);
}

static void check_text(const char *data, size_t size)
{
    dotxsi_doc *doc = NULL;
    const dotxsi_scene *scene = NULL, *again = NULL;

    assert_int_equal(dotxsi_parse(data, size, NULL, &doc), DOTXSI_OK);
    assert_int_equal(dotxsi_doc_scene(doc, &scene), DOTXSI_OK);
    assert_int_equal(dotxsi_doc_scene(doc, &again), DOTXSI_OK);
    assert_ptr_equal(scene, again);
    assert_scene_is_consistent(scene);
    dotxsi_doc_free(doc);
}

/* A changed digit makes a wrong index or count, and a cut hides it from the rules. */
static void check_damaged_copies(const char *data, size_t size)
{
    static const char replacements[] = "0123456789-{}";
    dotxsi_random random = {size};
    char *copy = malloc(size + 1);

    for (size_t i = 0; size && i < 40 && i * size < 100000; i++) {
        memcpy(copy, data, size);
        for (size_t changes = 1 + i % 3; changes--;) {
            size_t at = dotxsi_random_below(&random, size);
            while (at + 1 < size && (copy[at] < '0' || copy[at] > '9'))
                at++;
            copy[at] = replacements[dotxsi_random_below(&random, sizeof replacements - 1)];
        }
        check_text(copy, i % 2 ? size : size - dotxsi_random_below(&random, size / 4 + 1));
    }
    free(copy);
}

static void every_case_of_the_corpus_gives_a_scene(void **state)
{
    (void)state;
    for_each_file(PROJECT_DIR "/corpus/*valid/*/*.xsi", check_text);
}

static void so_do_damaged_files(void **state)
{
    (void)state;
    for_each_file(PROJECT_DIR "/corpus/valid/[!g]*/*.xsi", check_damaged_copies);
}

/* Counts the blocks that are held, and refuses a request when `allowed` reaches 0. */
typedef struct ration {
    size_t allowed, held;
} ration;

static void *resize_rationed(void *context, void *block, size_t size)
{
    ration *memory = context;

    if (size == 0) {
        memory->held--;
        free(block);
        return NULL;
    }
    if (memory->allowed == 0)
        return NULL;
    memory->allowed--;
    memory->held += !block;
    return realloc(block, size);
}

static void check_each_refusal(const char *data, size_t size)
{
    ration memory = {SIZE_MAX, 0};
    dotxsi_options options = {.allocator = &(dotxsi_allocator){resize_rationed, &memory}};
    dotxsi_doc *doc = NULL;
    const dotxsi_scene *scene = NULL;

    assert_int_equal(dotxsi_parse(data, size, &options, &doc), DOTXSI_OK);
    size_t held = memory.held, refusals = 0;
    for (;; refusals++) {
        memory.allowed = refusals;
        dotxsi_status status = dotxsi_doc_scene(doc, &scene);
        if (status == DOTXSI_OK)
            break;
        assert_true(status == DOTXSI_NO_MEMORY && !scene && memory.held == held);
    }
    assert_true(refusals > 0);
    assert_scene_is_consistent(scene);
    dotxsi_doc_free(doc);
    assert_int_equal(memory.held, 0);
}

static void a_failed_build_leaves_the_document_as_it_was(void **state)
{
    (void)state;
    for_each_file(PROJECT_DIR "/corpus/valid/[!g]*/*.xsi", check_each_refusal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_of_the_corpus_gives_a_scene),
        cmocka_unit_test(so_do_damaged_files),
        cmocka_unit_test(a_failed_build_leaves_the_document_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

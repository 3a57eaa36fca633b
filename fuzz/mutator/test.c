#include "support/unit.h"

#include <dotxsi/generate.h>

#include "mutator.h"

#include <stdlib.h>

enum {
    MOST_BYTES = 1 << 16,
    LINEAGES = 36,
    GENERATIONS = 60
};

typedef struct sample {
    uint8_t bytes[MOST_BYTES];
    size_t size;
} sample;

typedef struct tally {
    size_t outputs, changed, fitting, valid;
    bool codes[DOTXSI_NO_CODE];
} tally;

static bool collect(void *context, const void *bytes, size_t size)
{
    sample *file = context;

    assert_true(file->size + size <= MOST_BYTES);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

static void make_scene(sample *file, size_t number)
{
    file->size = 0;
    assert_int_equal(dotxsi_generate(&(dotxsi_generate_options){.version = dotxsi_format_version_at(
                                                                    number % DOTXSI_VERSION_COUNT),
                                                                .seed = number,
                                                                .size = 9000},
                                     &(dotxsi_sink){collect, file}),
                     DOTXSI_OK);
}

static void judge(tally *seen, const uint8_t *bytes, size_t size)
{
    dotxsi_doc *doc;
    const dotxsi_diagnostic *diagnostic;

    assert_int_equal(dotxsi_parse(bytes, size, NULL, &doc), DOTXSI_OK);
    bool fits = dotxsi_doc_first_block(doc);
    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block;
         block = dotxsi_block_following(block))
        fits &= !block->raw && !block->patched;
    for (size_t i = 0; (diagnostic = dotxsi_doc_diagnostic(doc, i)); i++)
        seen->codes[(const dotxsi_code_entry *)diagnostic->rule - dotxsi_codes] = true;
    seen->outputs++;
    seen->fitting += fits;
    seen->valid += dotxsi_doc_verdict(doc) == DOTXSI_VALID;
    dotxsi_doc_free(doc);
}

/* Each output is the next input, unless `from_seed`. */
static tally run_lineages(bool from_seed)
{
    static sample file, other;
    void *mutator = afl_custom_init(NULL, 1);
    tally seen = {0};

    for (size_t lineage = 0; lineage < LINEAGES; lineage++) {
        make_scene(&file, lineage);
        make_scene(&other, lineage + DOTXSI_VERSION_COUNT);
        for (size_t i = 0; i < GENERATIONS; i++) {
            uint8_t *output;
            size_t size = afl_custom_fuzz(mutator, file.bytes, file.size, &output, other.bytes,
                                          other.size, MOST_BYTES);
            assert_true(output && size <= MOST_BYTES);
            judge(&seen, output, size);
            seen.changed += size != file.size || memcmp(output, file.bytes, size) != 0;
            if (size && !from_seed)
                memcpy(file.bytes, output, file.size = size);
        }
    }
    afl_custom_deinit(mutator);
    return seen;
}

static size_t count_codes(const tally *seen)
{
    size_t codes = 0;

    for (size_t i = 0; i < DOTXSI_NO_CODE; i++)
        codes += seen->codes[i];
    print_message(
        "of %zu outputs, %zu differ from their input, %zu fit their layouts and %zu are valid; "
        "they have %zu different diagnostics\n",
        seen->outputs, seen->changed, seen->fitting, seen->valid, codes);
    return codes;
}

static void most_outputs_fit_their_layouts_and_a_few_do_not(void **state)
{
    tally seen = run_lineages(true);

    (void)state;
    assert_true(count_codes(&seen) >= 50);
    assert_in_range(100 * seen.fitting / seen.outputs, 90, 99);
    assert_in_range(100 * seen.valid / seen.outputs, 50, 95);
    assert_in_range(100 * seen.changed / seen.outputs, 80, 100);
}

static void faults_of_layout_do_not_pile_up(void **state)
{
    tally seen = run_lineages(false);

    (void)state;
    assert_true(count_codes(&seen) >= 50);
    assert_in_range(100 * seen.fitting / seen.outputs, 80, 99);
}

/* Of a valid file's first list of polygons, or 0. */
static int32_t largest_face(const uint8_t *bytes, size_t size)
{
    dotxsi_doc *doc;
    dotxsi_integers sizes = {0};
    int32_t largest = 0;

    assert_int_equal(dotxsi_parse(bytes, size, NULL, &doc), DOTXSI_OK);
    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block && !sizes.count;
         block = dotxsi_block_following(block)) {
        if (dotxsi_as_mesh(block))
            sizes = dotxsi_as_mesh(block)->faces.size;
        else if (dotxsi_as_si_polygon_list(block))
            sizes = dotxsi_as_si_polygon_list(block)->sizes;
        else if (dotxsi_as_xsi_polygon_list(block))
            sizes = dotxsi_as_xsi_polygon_list(block)->faces.size;
    }
    for (size_t i = 0; i < sizes.count && dotxsi_doc_verdict(doc) == DOTXSI_VALID; i++)
        largest = sizes.data[i] > largest ? sizes.data[i] : largest;
    dotxsi_doc_free(doc);
    return largest;
}

static void valid_outputs_have_faces_that_overflow_a_small_buffer(void **state)
{
    static const int versions[] = {DOTXSI_VERSION_1_1, DOTXSI_VERSION_3_5, DOTXSI_VERSION_6_0};
    static sample file;
    void *mutator = afl_custom_init(NULL, 3);

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(versions); i++) {
        dotxsi_generate_options options = {.version = versions[i], .size = 1};
        int32_t largest = 0;
        for (; !largest; options.seed++) {
            file.size = 0;
            assert_int_equal(dotxsi_generate(&options, &(dotxsi_sink){collect, &file}), DOTXSI_OK);
            largest = largest_face(file.bytes, file.size);
        }
        for (int left = 5000; left && largest <= 16; left--) {
            uint8_t *output;
            size_t size =
                afl_custom_fuzz(mutator, file.bytes, file.size, &output, NULL, 0, MOST_BYTES);
            largest = largest_face(output, size);
        }
        if (largest <= 16)
            fail_msg("no large face in version %d", versions[i]);
    }
    afl_custom_deinit(mutator);
}

static void any_bytes_give_a_file_within_the_limit(void **state)
{
    static sample file;
    void *mutator = afl_custom_init(NULL, 2);
    dotxsi_random random = {2};
    uint8_t *output;

    (void)state;
    for (size_t i = 0; i < 400; i++) {
        make_scene(&file, i);
        for (size_t left = i % 40; left; left--) {
            size_t at = dotxsi_random_below(&random, file.size);
            file.bytes[at] = file.bytes[dotxsi_random_below(&random, file.size)];
        }
        file.size = i % 50 ? file.size : i / 50;
        size_t size = afl_custom_fuzz(mutator, file.bytes, file.size, &output, NULL, 0, MOST_BYTES);
        assert_true(size > 16);
        assert_memory_equal(output, "xsi ", 4);
    }
    assert_int_equal(afl_custom_fuzz(mutator, file.bytes, file.size, &output, NULL, 0, 16), 0);
    afl_custom_deinit(mutator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(most_outputs_fit_their_layouts_and_a_few_do_not),
        cmocka_unit_test(faults_of_layout_do_not_pile_up),
        cmocka_unit_test(valid_outputs_have_faces_that_overflow_a_small_buffer),
        cmocka_unit_test(any_bytes_give_a_file_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

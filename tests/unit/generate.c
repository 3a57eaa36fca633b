#include "support/unit.h"

#include <dotxsi/diagnostics.h>
#include <dotxsi/generate.h>

#include "base/text.h"
#include "generate/flaws.h"
#include "generate/mishaps.h"
#include "generate/print.h"

#include <stdlib.h>

typedef struct output {
    char *bytes;
    size_t size, limit;
} output;

static bool collect(void *context, const void *bytes, size_t size)
{
    output *out = context;

    if (out->limit && out->size + size > out->limit)
        return false;
    out->bytes = realloc(out->bytes, out->size + size); /* NOLINT: a failure ends the test */
    assert_non_null(out->bytes);
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
    return true;
}

static output generate(dotxsi_generate_options options)
{
    output out = {0};

    assert_int_equal(dotxsi_generate(&options, &(dotxsi_sink){collect, &out}), DOTXSI_OK);
    return out;
}

/* Frees `out`. Whether its diagnostics are just `code`, or none for NULL. */
static bool has_only(output out, const char *code, bool seen[DOTXSI_UNKNOWN_TEMPLATE + 1])
{
    dotxsi_doc *doc;

    assert_int_equal(dotxsi_parse(out.bytes, out.size, NULL, &doc), DOTXSI_OK);
    size_t count = dotxsi_doc_diagnostic_count(doc);
    bool right = count == (code != NULL) &&
                 (!code || strcmp(dotxsi_doc_diagnostic(doc, 0)->rule->code, code) == 0);
    for (size_t i = 0; !right && i < count && i < 3; i++)
        print_error("  got %s: %s\n", dotxsi_doc_diagnostic(doc, i)->rule->code,
                    dotxsi_doc_diagnostic(doc, i)->message);
    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block && seen;
         block = dotxsi_block_following(block))
        seen[block->template_id] = true;
    dotxsi_doc_free(doc);
    free(out.bytes);
    return right;
}

static void scenes_are_sound_and_have_every_template(void **state)
{
    bool seen[DOTXSI_UNKNOWN_TEMPLATE + 1] = {0};

    (void)state;
    for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++) {
        for (uint64_t seed = 0; seed < 24; seed++) {
            dotxsi_generate_options options = {
                .version = dotxsi_versions[i].number, .seed = seed, .size = seed * seed * 700};
            if (!has_only(generate(options), NULL, seen))
                fail_msg("version %d, seed %d", options.version, (int)seed);
        }
    }
    for (size_t id = 0; id < DOTXSI_UNKNOWN_TEMPLATE; id++) {
        const dotxsi_template *template = &dotxsi_templates[id];
        if (!seen[id] && template->warning == DOTXSI_NO_CODE && !template->placements->unusual)
            fail_msg("no scene has %s", template->name);
    }
}

static void each_content_is_sound_and_near_its_size(void **state)
{
    (void)state;
    for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++) {
        for (int content = 0; content <= DOTXSI_CONTENT_BLOCKS; content++) {
            dotxsi_generate_options options = {.version = dotxsi_versions[i].number,
                                               .seed = i,
                                               .content = (dotxsi_content)content};
            options.size = 1;
            assert_true(has_only(generate(options), NULL, NULL));
            options.size = 150000 + 60000 * i;
            output out = generate(options);
            assert_near((double)out.size / (double)options.size, 1, 0.04);
            assert_true(has_only(out, NULL, NULL));
        }
    }
}

static void every_fault_is_the_only_diagnostic(void **state)
{
    size_t wrong = 0;

    (void)state;
    for (int code = 0; code < DOTXSI_NO_CODE; code++) {
        dotxsi_generate_options options = {.fault = dotxsi_codes[code].rule.code, .size = 9000};
        size_t made = 0;
        for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++) {
            options.version = dotxsi_versions[i].number;
            options.seed = (uint64_t)code * DOTXSI_VERSION_COUNT + i;
            if (dotxsi_generate(&options, NULL) == DOTXSI_BAD_ARGUMENT)
                continue;
            made++;
            if (!has_only(generate(options), options.fault, NULL) && ++wrong)
                print_error("%s, version %d, seed %d\n", options.fault, options.version,
                            (int)options.seed);
        }
        /* It always comes with the diagnostic for the duplicate name. */
        if ((made == 0) != (code == DOTXSI_CODE_AMBIGUOUS_REFERENCE) && ++wrong)
            print_error("%s is made in %zu versions\n", options.fault, made);
    }
    assert_int_equal(wrong, 0);
}

static bool draft_has_only(dotxsi_drafting *file, dotxsi_code code)
{
    output out = {0};

    dotxsi_print_file(file, &(dotxsi_sink){collect, &out});
    return has_only(out, dotxsi_codes[code].rule.code, NULL);
}

/* The seed picks any of these for a code, so all of them must be right. */
static void try_every_way(void *heap)
{
    dotxsi_drafting file = {.heap = heap};
    dotxsi_flaw_list flaws = {0};
    size_t wrong = 0;

    for (unsigned id = 0; id < DOTXSI_UNKNOWN_TEMPLATE; id++)
        dotxsi_list_flaws(heap, &flaws, id);
    for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++) {
        const dotxsi_format_version *version = &dotxsi_versions[i];
        const dotxsi_mishap *mishap;
        for (const dotxsi_planted_flaw *flaw = flaws.items; flaw < flaws.items + flaws.count;
             flaw++)
            if (dotxsi_draft_flaw(&file, version, i, flaw, true) &&
                !draft_has_only(&file, flaw->code) && ++wrong)
                print_error("%s %s, flaw %d, version %s\n", dotxsi_templates[flaw->id].name,
                            flaw->member ? flaw->member->name : "", flaw->kind, version->name);
        for (size_t j = 0; (mishap = dotxsi_mishap_at(j)); j++)
            if ((mishap->leaf || mishap->arrange) &&
                dotxsi_draft_mishap(&file, version, i, mishap) &&
                !draft_has_only(&file, mishap->code) && ++wrong)
                print_error("mishap %zu, version %s\n", j, version->name);
    }
    assert_int_equal(wrong, 0);
}

static void every_way_to_a_fault_gives_just_that(void **state)
{
    dotxsi_heap heap = dotxsi_heap_make(NULL);

    (void)state;
    assert_int_equal(dotxsi_heap_run(&heap, try_every_way, &heap), DOTXSI_OK);
    dotxsi_heap_release(&heap);
}

static bool add_to_hash(void *context, const void *bytes, size_t size)
{
    uint64_t *hash = context;

    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    return true;
}

/* The tests run on several platforms, and this makes them agree. Whole scenes are left out, since
 * any new template changes them. A deliberate change of the output needs a new hash. */
static void the_bytes_do_not_depend_on_the_platform(void **state)
{
    uint64_t hash = 0;

    (void)state;
    for (int content = DOTXSI_CONTENT_MESH; content <= DOTXSI_CONTENT_BLOCKS; content++) {
        for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++) {
            const dotxsi_generate_options options = {.version = dotxsi_versions[i].number,
                                                     .content = (dotxsi_content)content,
                                                     .seed = i};
            assert_int_equal(dotxsi_generate(&options, &(dotxsi_sink){add_to_hash, &hash}),
                             DOTXSI_OK);
        }
    }
    assert_int_equal(hash, 0x28dbf5cdb2b63ad3U);
}

static void bad_options_are_refused_before_writing(void **state)
{
    static const dotxsi_generate_options bad[] = {
        {.version = 7},
        {.content = DOTXSI_CONTENT_BLOCKS + 1},
        {.fault = "no-such-code"},
        {.version = DOTXSI_VERSION_1_1, .fault = "shader-cycle"},
    };
    output out = {0};
    const dotxsi_sink sink = {collect, &out};

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(bad); i++)
        assert_int_equal(dotxsi_generate(&bad[i], &sink), DOTXSI_BAD_ARGUMENT);
    assert_int_equal(
        dotxsi_generate(&(dotxsi_generate_options){.size = DOTXSI_MOST_GENERATED_BYTES + 1}, &sink),
        DOTXSI_TOO_LARGE);
    assert_int_equal(out.size, 0);
}

static void a_failing_sink_ends_the_call(void **state)
{
    const dotxsi_generate_options wide = {.fault = "utf16-encoding"};

    (void)state;
    for (size_t limit = 1; limit < 20000; limit *= 10) {
        output plain = {.limit = limit}, other = plain;
        assert_int_equal(dotxsi_generate(NULL, &(dotxsi_sink){collect, &plain}), DOTXSI_IO_ERROR);
        assert_int_equal(dotxsi_generate(&wide, &(dotxsi_sink){collect, &other}), DOTXSI_IO_ERROR);
        free(plain.bytes);
        free(other.bytes);
    }
}

static dotxsi_status generate_with(const dotxsi_allocator *allocator, void *context)
{
    output out = {0};
    dotxsi_status status = dotxsi_generate(
        &(dotxsi_generate_options){.allocator = allocator, .size = 12000, .fault = context},
        &(dotxsi_sink){collect, &out});

    free(out.bytes);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    sweep_allocation_failures(generate_with, "key-order");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_are_sound_and_have_every_template),
        cmocka_unit_test(each_content_is_sound_and_near_its_size),
        cmocka_unit_test(every_fault_is_the_only_diagnostic),
        cmocka_unit_test(every_way_to_a_fault_gives_just_that),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_platform),
        cmocka_unit_test(bad_options_are_refused_before_writing),
        cmocka_unit_test(a_failing_sink_ends_the_call),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

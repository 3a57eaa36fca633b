#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void fuzz_fail(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

dotxsi_options fuzz_options(const char *data, size_t size)
{
    return (dotxsi_options){.fragment = size && data[0] >= 'A' && data[0] <= 'Z'};
}

dotxsi_doc *fuzz_parse(const char *data, size_t size, const dotxsi_options *options)
{
    dotxsi_doc *doc = NULL;

    REQUIRE(dotxsi_parse(data, size, options, &doc) == DOTXSI_OK);
    return doc;
}

static void hash_bytes(uint64_t *hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
}

static void hash_text(uint64_t *hash, const char *text)
{
    hash_bytes(hash, text, strlen(text) + 1);
}

static void hash_run(void *hash, const dotxsi_run *run)
{
    hash_text(hash, run->name ? run->name : "");
    for (size_t i = 0; i < run->count; i++) {
        dotxsi_value value = dotxsi_run_value(run, i);
        if (value.kind <= DOTXSI_VALUE_REAL)
            hash_bytes(hash, &value.number, sizeof value.number);
        else
            hash_text(hash, value.text);
    }
}

uint64_t fuzz_hash_blocks(const dotxsi_doc *doc)
{
    uint64_t hash = 0;

    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block;
         block = dotxsi_block_following(block)) {
        bool links[] = {dotxsi_block_first_child(block), dotxsi_block_next_sibling(block)};
        hash_text(&hash, dotxsi_block_type(block));
        hash_text(&hash, dotxsi_block_name(block));
        hash_bytes(&hash, links, sizeof links);
        dotxsi_block_visit(block, &(dotxsi_visitor){.run = hash_run, .context = &hash});
    }
    return hash;
}

void fuzz_require_same_diagnostics(const dotxsi_doc *left, const dotxsi_doc *right)
{
    REQUIRE(dotxsi_doc_verdict(left) == dotxsi_doc_verdict(right));
    REQUIRE(dotxsi_doc_diagnostic_count(left) == dotxsi_doc_diagnostic_count(right));
    for (size_t i = 0; i < dotxsi_doc_diagnostic_count(left); i++) {
        const dotxsi_diagnostic *one = dotxsi_doc_diagnostic(left, i);
        const dotxsi_diagnostic *other = dotxsi_doc_diagnostic(right, i);
        REQUIRE(one->rule == other->rule && one->offset == other->offset);
        REQUIRE(one->occurrences == other->occurrences && one->mendable == other->mendable);
        REQUIRE(strcmp(one->message, other->message) == 0);
    }
}

void fuzz_require_printable(const char *text)
{
    for (size_t left = strlen(text), step = 0; left; left -= step, text += step) {
        step = dotxsi_utf8_length(text, left);
        REQUIRE(step && !dotxsi_steers_terminal(text, step));
    }
}

static bool gather(void *context, const void *bytes, size_t size)
{
    fuzz_buffer *buffer = context;
    char *larger = realloc(buffer->bytes, buffer->size + size + 1);

    REQUIRE(larger);
    memcpy(larger + buffer->size, bytes, size);
    *buffer = (fuzz_buffer){larger, buffer->size + size};
    return true;
}

dotxsi_sink fuzz_sink(fuzz_buffer *buffer)
{
    return (dotxsi_sink){gather, buffer};
}

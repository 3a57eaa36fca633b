/* What is written reads back as the same document, and is written the same way again. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

typedef dotxsi_status writer(const dotxsi_doc *doc, const dotxsi_sink *sink);

static fuzz_buffer output_of(writer *write, const dotxsi_doc *doc)
{
    fuzz_buffer buffer = {0};
    dotxsi_sink sink = fuzz_sink(&buffer);
    dotxsi_status status = write(doc, &sink);

    REQUIRE(status == DOTXSI_OK ||
            (!buffer.size && (status == DOTXSI_NOT_UTF8 || status == DOTXSI_INVALID_DOCUMENT)));
    return buffer;
}

static void require_same_output(writer *write, const dotxsi_doc *left, const dotxsi_doc *right)
{
    fuzz_buffer one = output_of(write, left), other = output_of(write, right);

    REQUIRE(one.size == other.size && (!one.size || memcmp(one.bytes, other.bytes, one.size) == 0));
    free(one.bytes);
    free(other.bytes);
}

static void require_clean_json(const dotxsi_doc *doc)
{
    fuzz_buffer json = output_of(dotxsi_dump, doc);

    for (size_t at = 0, step = 0; at < json.size; at += step) {
        step = dotxsi_utf8_length(json.bytes + at, json.size - at);
        REQUIRE(step && (json.bytes[at] == '\n' || !dotxsi_steers_terminal(json.bytes + at, step)));
    }
    free(json.bytes);
}

void fuzz_one(const char *data, size_t size)
{
    dotxsi_options options = fuzz_options(data, size);
    dotxsi_doc *doc = fuzz_parse(data, size, &options);
    fuzz_buffer text = output_of(dotxsi_write, doc);

    require_clean_json(doc);
    if (dotxsi_doc_verdict(doc) == DOTXSI_VALID) {
        dotxsi_doc *again = fuzz_parse(text.bytes, text.size, &options);
        size_t comments, comments_again;

        REQUIRE(dotxsi_doc_verdict(again) == DOTXSI_VALID);
        REQUIRE(fuzz_hash_blocks(doc) == fuzz_hash_blocks(again));
        dotxsi_doc_comments(doc, &comments);
        dotxsi_doc_comments(again, &comments_again);
        REQUIRE(comments == comments_again);
        require_same_output(dotxsi_dump, doc, again);
        require_same_output(dotxsi_write, doc, again);
        dotxsi_doc_free(again);
    }
    free(text.bytes);
    dotxsi_doc_free(doc);
}

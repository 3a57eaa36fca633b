/* A valid document becomes a well-framed GLB, whose JSON is clean and has only finite numbers. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    MOST_BYTES = 4 << 20 /* a small file can ask for millions of samples */
};

static size_t length_at(const fuzz_buffer *glb, size_t offset)
{
    size_t length = 0;

    REQUIRE(offset + 4 <= glb->size);
    for (size_t i = 4; i-- > 0;)
        length = length << 8 | (unsigned char)glb->bytes[offset + i];
    return length;
}

static void check_json(const char *json, size_t size)
{
    ptrdiff_t depth = 0;
    bool in_string = false;

    for (size_t at = 0, step = 0; at < size; at += step) {
        step = dotxsi_utf8_length(json + at, size - at);
        REQUIRE(step && (unsigned char)json[at] >= ' ');
        if (json[at] == '"') {
            in_string = !in_string;
        } else if (in_string) {
            step += json[at] == '\\';
        } else {
            /* Only `true` and `false` are words: no `nan`, `inf` or `null`. */
            REQUIRE(json[at] != 'n');
            depth += (json[at] == '{' || json[at] == '[') - (json[at] == '}' || json[at] == ']');
            REQUIRE(depth >= 0);
        }
    }
    REQUIRE(!depth && !in_string);
}

static void check_glb(const fuzz_buffer *glb)
{
    size_t json_size = length_at(glb, HEADER_BYTES);
    size_t json_end = HEADER_BYTES + CHUNK_HEADER_BYTES + json_size;

    REQUIRE(memcmp(glb->bytes, "glTF", 4) == 0 && length_at(glb, 8) == glb->size);
    REQUIRE(json_size % 4 == 0 && glb->size % 4 == 0 && json_end <= glb->size);
    REQUIRE(json_end == glb->size ||
            json_end + CHUNK_HEADER_BYTES + length_at(glb, json_end) == glb->size);
    check_json(glb->bytes + json_end - json_size, json_size);
}

/* A path in the file must never lead anywhere. */
static const void *find_no_texture(void *context, const char *name, size_t *size)
{
    (void)context;
    REQUIRE(!strpbrk(name, "/\\:"));
    *size = 0;
    return NULL;
}

static void check_omission(void *context, const dotxsi_gltf_omission *omission)
{
    (void)context;
    REQUIRE(*omission->what && omission->subject);
}

void fuzz_one(const char *data, size_t size)
{
    dotxsi_options options = fuzz_options(data, size);
    dotxsi_doc *doc = fuzz_parse(data, size, &options);
    fuzz_buffer glb = {0};
    dotxsi_sink sink = fuzz_sink(&glb);
    dotxsi_status status = dotxsi_write_gltf(doc,
                                             &(dotxsi_gltf_options){.max_bytes = MOST_BYTES,
                                                                    .find_texture = find_no_texture,
                                                                    .omit = check_omission},
                                             &sink);

    REQUIRE((status == DOTXSI_INVALID_DOCUMENT) == (dotxsi_doc_verdict(doc) != DOTXSI_VALID));
    if (status == DOTXSI_OK)
        check_glb(&glb);
    else
        REQUIRE(!glb.size && status != DOTXSI_NO_MEMORY);
    free(glb.bytes);
    dotxsi_doc_free(doc);
}

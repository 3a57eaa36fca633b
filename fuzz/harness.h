/* A harness is a function that aborts when its input breaks a property. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include <dotxsi/dotxsi.h>

#include "base/text.h"

/* Each file in harnesses/ defines this. `data` is a heap block of exactly `size` bytes. */
void fuzz_one(const char *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Text without a header is read as a fragment, so that it reaches the rules too. */
dotxsi_options fuzz_options(const char *data, size_t size);

dotxsi_doc *fuzz_parse(const char *data, size_t size, const dotxsi_options *options);

/* A hash of the tree: every name and value, bit for bit. */
uint64_t fuzz_hash_blocks(const dotxsi_doc *doc);

void fuzz_require_same_diagnostics(const dotxsi_doc *left, const dotxsi_doc *right);

/* Follows every index and pointer of the document's scene, and evaluates all that moves. */
void fuzz_touch_scene(dotxsi_doc *doc);

/* Valid UTF-8, with nothing that could steer a terminal. */
void fuzz_require_printable(const char *text);

/* Gathers a sink's output. Free `bytes` afterwards. */
typedef struct fuzz_buffer {
    char *bytes;
    size_t size;
} fuzz_buffer;

dotxsi_sink fuzz_sink(fuzz_buffer *buffer);

#endif

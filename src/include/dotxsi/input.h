/* The bytes of a file, for callers that want them beside the parsed document. */
#ifndef DOTXSI_INPUT_H
#define DOTXSI_INPUT_H

#include <dotxsi/core.h>

typedef struct dotxsi_input {
    const char *data; /* not NUL-terminated */
    size_t size;
    /* The rest is private. */
    dotxsi_allocator allocator;
    bool mapped;
} dotxsi_input;

/* Reads the file at `path` (UTF-8 on Windows), or standard input when `path` is NULL. A large
 * file is mapped, so it must not shrink while it is open. `allocator` may be NULL.
 * Fails with DOTXSI_TOO_LARGE beyond `max_bytes` (0 selects DOTXSI_DEFAULT_MAX_BYTES),
 * DOTXSI_IO_ERROR or DOTXSI_NO_MEMORY, and then leaves `input` empty. */
DOTXSI_API dotxsi_status dotxsi_input_open(dotxsi_input *input, const char *path, size_t max_bytes,
                                           const dotxsi_allocator *allocator);

/* Releases the bytes. An empty or zeroed input is allowed. */
DOTXSI_API void dotxsi_input_close(dotxsi_input *input);

/* Just under 4 GiB, which is also the most that can be asked for: offsets have 32 bits. */
#define DOTXSI_DEFAULT_MAX_BYTES ((size_t)0xFFFFFF00U)

#endif

/* A document as binary glTF 2.0. docs/gltf.md says what becomes of each part. */
#ifndef DOTXSI_GLTF_H
#define DOTXSI_GLTF_H

#include <dotxsi/document.h>

#define DOTXSI_GLTF_DEFAULT_FRAME_RATE 30
#define DOTXSI_GLTF_DEFAULT_TOLERANCE 0.001

/* Something that the GLB lacks, or has only approximately. */
typedef struct dotxsi_gltf_omission {
    const char *what;          /* an English phrase in static storage, such as "constraints" */
    const char *subject;       /* a name from the file, in its encoding; may be "" */
    const dotxsi_block *block; /* or NULL */
} dotxsi_gltf_omission;

/* Zeroed options are the defaults. */
typedef struct dotxsi_gltf_options {
    const dotxsi_allocator *allocator; /* for the work; NULL selects the C heap */
    double frame_rate;                 /* frames a second, for a file that states none */
    /* How far sampled motion may stray: in the file's units, in radians, or as a scale factor. */
    double tolerance;
    /* The most that the GLB may take, not counting images. The default is 128 MiB and 32 times
     * the file's size, since instances and shape keys can multiply a small file. */
    size_t max_bytes;
    /* May be NULL. Gives the bytes of the image file `name` and their number, or NULL. The name
     * has no folder and no drive. The bytes must last until the next call, or the end. */
    const void *(*find_texture)(void *context, const char *name, size_t *size);
    /* May be NULL. The omission is valid only during the call. */
    void (*omit)(void *context, const dotxsi_gltf_omission *omission);
    void *context;
} dotxsi_gltf_options;

/* Writes the document's scene, which it builds as dotxsi_doc_scene does. `options` may be NULL.
 * Fails with DOTXSI_IO_ERROR when the sink does. Any other failure comes before the first byte:
 * DOTXSI_INVALID_DOCUMENT, DOTXSI_NOT_UTF8, DOTXSI_NO_MEMORY, DOTXSI_BAD_ARGUMENT for an option
 * that is negative or not finite, or DOTXSI_TOO_LARGE past `max_bytes` or a limit of glTF's. */
DOTXSI_API dotxsi_status dotxsi_write_gltf(dotxsi_doc *doc, const dotxsi_gltf_options *options,
                                           const dotxsi_sink *sink);

#endif

/* Random scenes for testing readers: valid ones, and ones with exactly one fault. */
#ifndef DOTXSI_GENERATE_H
#define DOTXSI_GENERATE_H

#include <dotxsi/core.h>

#define DOTXSI_DEFAULT_GENERATED_BYTES 32768
#define DOTXSI_MOST_GENERATED_BYTES 2147483648U

typedef enum dotxsi_content {
    DOTXSI_CONTENT_SCENE,  /* meshes, skins, animation, materials, and some of everything else */
    DOTXSI_CONTENT_MESH,   /* one mesh, with normals and texture coordinates */
    DOTXSI_CONTENT_CURVES, /* function curves or, in version 1.x, keys */
    DOTXSI_CONTENT_BLOCKS  /* many small blocks */
} dotxsi_content;

/* Zeroed options give a valid scene of the newest version. */
typedef struct dotxsi_generate_options {
    const dotxsi_allocator *allocator; /* NULL selects the C heap */
    int version;                       /* as dotxsi_doc_format_version gives it */
    dotxsi_content content;
    uint64_t seed;
    /* About how many bytes to write; 0 selects the default. The smallest scenes have a few KB. */
    uint64_t size;
    const char *fault; /* the code of the file's only diagnostic, or NULL for none */
} dotxsi_generate_options;

/* Writes a file. For one version of the library, the same options give the same bytes wherever
 * doubles are computed without excess precision, which is everywhere but on the x87. `options` may
 * be NULL. Needs memory of about twice the size. Fails with DOTXSI_NO_MEMORY or DOTXSI_IO_ERROR;
 * or, before writing anything, with DOTXSI_TOO_LARGE, or with DOTXSI_BAD_ARGUMENT for an unknown
 * version or content or a fault that cannot be made in the version. With a NULL `sink` it only
 * finds out whether the options are acceptable. */
DOTXSI_API dotxsi_status dotxsi_generate(const dotxsi_generate_options *options,
                                         const dotxsi_sink *sink);

#endif

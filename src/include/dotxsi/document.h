/* Parsing, and the tree of blocks that it gives.
 *
 * A document owns everything reachable from it, and every pointer below lives as long as it
 * does. Calls that take a const document may run on several threads at once. Names and strings
 * are NUL-terminated bytes in whatever encoding the file has. */
#ifndef DOTXSI_DOCUMENT_H
#define DOTXSI_DOCUMENT_H

#include <dotxsi/core.h>

typedef struct dotxsi_doc dotxsi_doc;

/* One `Type name { ... }` of the file. */
typedef struct dotxsi_block dotxsi_block;

#define DOTXSI_DEFAULT_MAX_DEPTH 4096
#define DOTXSI_DEFAULT_MAX_TOKEN_BYTES ((size_t)16 << 20)
#define DOTXSI_DEFAULT_MAX_DIAGNOSTICS 1000

/* Zeroed options are the defaults, and a zero limit selects its default. */
typedef struct dotxsi_options {
    const dotxsi_allocator *allocator; /* NULL selects the C heap */
    /* Past one of these three, the verdict is DOTXSI_UNSUPPORTED. */
    size_t max_bytes;
    size_t max_depth;       /* blocks inside blocks */
    size_t max_token_bytes; /* one number, string or name */
    /* How many diagnostics are listed. The verdict and the totals count all of them. */
    size_t max_diagnostics;
    /* Codes that are neither listed nor counted. Read only during the call. */
    const char *const *ignored_codes;
    size_t ignored_code_count;
    /* Blocks cut out of a file: no header, no parents, and no report of what lies outside. */
    bool fragment;
    int fragment_version; /* as dotxsi_doc_format_version gives it; 0 selects the newest */
    /* Applies every rule but keeps only the version and the diagnostics: the document has no
     * blocks. This is faster and needs far less memory. */
    bool check_only;
    /* How numbers are read: "portable", "avx2" or "avx512". All give the same result. NULL
     * selects the environment variable DOTXSI_KERNEL, or else the fastest that runs here. */
    const char *kernel;
} dotxsi_options;

/* Parses and validates `size` bytes, and keeps no reference to them. `options` may be NULL.
 * Faults in the file become diagnostics of *doc. Fails, with *doc NULL, only with
 * DOTXSI_NO_MEMORY, or DOTXSI_BAD_ARGUMENT for a kernel or version that is not available. */
DOTXSI_API dotxsi_status dotxsi_parse(const void *data, size_t size, const dotxsi_options *options,
                                      dotxsi_doc **doc);

/* dotxsi_parse on a file. Also fails as dotxsi_input_open does. */
DOTXSI_API dotxsi_status dotxsi_parse_file(const char *path, const dotxsi_options *options,
                                           dotxsi_doc **doc);

/* Frees the document and everything that it owns. NULL is allowed. */
DOTXSI_API void dotxsi_doc_free(dotxsi_doc *doc);

typedef enum dotxsi_verdict {
    DOTXSI_VALID,      /* no error; there may be warnings */
    DOTXSI_INVALID,    /* the sound parts are still there */
    DOTXSI_UNSUPPORTED /* not judged: binary, of an unknown version, or past a limit */
} dotxsi_verdict;

DOTXSI_API dotxsi_verdict dotxsi_doc_verdict(const dotxsi_doc *doc);

/* The header's four digits as one number, which orders the versions: 101 is 1.1 and 350 is 3.5.
 * 0 when the file has no header with a known version. */
DOTXSI_API int dotxsi_doc_format_version(const dotxsi_doc *doc);

/* The header's float size, 32 or 64. It does not affect how numbers are read. */
DOTXSI_API int dotxsi_doc_float_bits(const dotxsi_doc *doc);

/* "3.5" for 350, in static storage; NULL for an unknown version. */
DOTXSI_API const char *dotxsi_format_version_name(int version);

/* 350 for "3.5"; 0 for an unknown name. */
DOTXSI_API int dotxsi_format_version_from_name(const char *name);

/* The known versions, oldest first; 0 past the last. */
DOTXSI_API int dotxsi_format_version_at(size_t index);

/* The tree. Each of these gives NULL where there is no such block. */
DOTXSI_API const dotxsi_block *dotxsi_doc_first_block(const dotxsi_doc *doc);
DOTXSI_API const dotxsi_block *dotxsi_block_parent(const dotxsi_block *block);
DOTXSI_API const dotxsi_block *dotxsi_block_first_child(const dotxsi_block *block);
DOTXSI_API const dotxsi_block *dotxsi_block_next_sibling(const dotxsi_block *block);

/* The next block in file order, at any depth, so that a plain loop visits the whole tree. */
DOTXSI_API const dotxsi_block *dotxsi_block_following(const dotxsi_block *block);

/* The template name as the file spells it. */
DOTXSI_API const char *dotxsi_block_type(const dotxsi_block *block);

/* The instance name with its prefix, such as "frm-turret"; "" when there is none. */
DOTXSI_API const char *dotxsi_block_name(const dotxsi_block *block);

/* The instance name less its template's usual prefix: "turret". */
DOTXSI_API const char *dotxsi_block_bare_name(const dotxsi_block *block);

/* Bytes of the input: where the template name starts, and just past the closing brace. */
DOTXSI_API size_t dotxsi_block_offset(const dotxsi_block *block);
DOTXSI_API size_t dotxsi_block_end(const dotxsi_block *block);

/* True when the template is known, the values fit its layout, and no error concerns the block. */
DOTXSI_API bool dotxsi_block_is_sound(const dotxsi_block *block);

/* True when the values fit no known layout. The block then has one member, `values`. */
DOTXSI_API bool dotxsi_block_is_raw(const dotxsi_block *block);

/* Which separator styles a block's values follow exactly. A block without values follows both. */
enum {
    DOTXSI_COMMA_STYLE = 1,
    DOTXSI_SEMICOLON_STYLE = 2
};
DOTXSI_API unsigned dotxsi_block_separator_styles(const dotxsi_block *block);

typedef struct dotxsi_comment {
    const char *text;     /* what follows the `//` or `#`, without trailing blanks */
    size_t offset;        /* of the marker, in the input */
    size_t values_before; /* among a block's values: how many of them precede it; else 0 */
    bool among_values;    /* after a `{` and before that block's first child or `}` */
    bool own_line;        /* only white space precedes it on its line */
} dotxsi_comment;

/* The comments in file order; their number goes to *count. */
DOTXSI_API const dotxsi_comment *dotxsi_doc_comments(const dotxsi_doc *doc, size_t *count);

#endif

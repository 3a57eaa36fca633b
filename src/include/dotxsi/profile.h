/* What one game's tools demand beyond the format. A profile has rules of its own, and one
 * function that checks them through the public API; src/profiles/ has two to copy from. */
#ifndef DOTXSI_PROFILE_H
#define DOTXSI_PROFILE_H

#include <dotxsi/diagnostics.h>
#include <dotxsi/scene.h>

/* What a profile looks at. It is valid during the profile's `check` only. */
typedef struct dotxsi_inspection {
    const dotxsi_doc *doc;
    const dotxsi_scene *scene; /* of an invalid file, only the sound parts */
    const char *data;          /* the bytes that were parsed; not NUL-terminated */
    size_t size;
    const char *file_name; /* without its folder; "" when there is none */
} dotxsi_inspection;

typedef struct dotxsi_profile {
    const char *name; /* such as "battlezone2" */
    const dotxsi_rule *rules;
    size_t rule_count;
    /* When memory runs out, a call below does not return: `check` is left by longjmp. So it must
     * hold nothing that needs to be released. */
    void (*check)(dotxsi_inspection *inspection);
} dotxsi_profile;

/* The library's own profiles, in static storage; NULL when there is no such one. */
DOTXSI_API const dotxsi_profile *dotxsi_profile_at(size_t index);
DOTXSI_API const dotxsi_profile *dotxsi_profile_find(const char *name);

/* Adds the profile's findings to the document's diagnostics, as dotxsi_doc_add_findings does. The
 * document must not be `check_only`; one that is unsupported or has no header is left alone.
 * `file_name` and `options` may be NULL. Fails as dotxsi_doc_scene does. */
DOTXSI_API dotxsi_status dotxsi_profile_check(const dotxsi_profile *profile, dotxsi_doc *doc,
                                              const void *data, size_t size, const char *file_name,
                                              const dotxsi_options *options);

/* For `check`. Reports a fault of the profile's rule number `rule`, at `block` or, with NULL, in
 * the file as a whole. The format is printf's. */
DOTXSI_API DOTXSI_PRINTF(4, 5) void dotxsi_inspection_report(dotxsi_inspection *inspection,
                                                             size_t rule, const dotxsi_block *block,
                                                             const char *format, ...);

/* For `check`. Zeroed memory that lasts as long as the inspection. */
DOTXSI_API void *dotxsi_inspection_memory(dotxsi_inspection *inspection, size_t count,
                                          size_t item_size);

/* For `check`. Remembers `item`, which is not NULL, under a name, in any letter case; `set` is any
 * address that tells one set of names from another. Gives what the name already had, or NULL.
 * With `item` NULL, it only looks. */
DOTXSI_API const void *dotxsi_inspection_remember(dotxsi_inspection *inspection, const void *set,
                                                  const char *name, const void *item);

/* For `check`. How many of a mesh's envelopes give each vertex at least `least` per cent: an array
 * with a number for each position. */
DOTXSI_API const uint32_t *dotxsi_inspection_influences(dotxsi_inspection *inspection,
                                                        const dotxsi_mesh *mesh, double least);

#endif

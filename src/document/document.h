/* A document and its blocks, as the library's own stages see them. */
#ifndef DOTXSI_DOCUMENT_DOCUMENT_H
#define DOTXSI_DOCUMENT_DOCUMENT_H

#include "base/arena.h"
#include "base/name_map.h"
#include "schema/schema.h"

#include <string.h>

struct dotxsi_block {
    const char *type, *name;
    dotxsi_block *parent, *first_child, *next; /* a top-level block's parent is the root */
    void *members;                             /* the template's struct, or dotxsi_values if raw */
    uint32_t offset, body, end;                /* `body` is just past the `{` */
    unsigned template_id : 12;
    unsigned version_index : 6;
    unsigned styles : 2;
    bool raw : 1;             /* the template is unknown, or the values do not fit it */
    bool faulty : 1;          /* an error concerns it, so an index may point anywhere */
    bool bad_indices : 1;     /* the error is more than a real that is not finite */
    bool patched : 1;         /* the members were read from a mended copy of the text */
    bool cut : 1;             /* the file ended inside it, so children may be missing */
    bool narrow : 1;          /* its coordinates are floats */
    bool negative : 1;        /* an array of integers holds a negative one */
    bool shadows : 1;         /* a later block has the same name */
    bool named_elsewhere : 1; /* a reference has found it */
};

struct dotxsi_doc {
    dotxsi_heap heap;
    dotxsi_arena arena;
    dotxsi_block root;
    const dotxsi_format_version *version; /* NULL when it is not known */
    int float_bits;
    bool fragment, unsupported;
    dotxsi_name_map names[DOTXSI_NAMESPACE_COUNT];
    DOTXSI_VECTOR(dotxsi_comment) comments;
    DOTXSI_VECTOR(dotxsi_diagnostic) diagnostics;
    size_t totals[DOTXSI_ERROR + 1], max_diagnostics;
    const struct dotxsi_scene *scene; /* built on demand, on `heap` */
};

/* NULL for an unknown template and for the root. */
static inline const dotxsi_template *dotxsi_template_of(const dotxsi_block *block)
{
    return block->template_id < DOTXSI_UNKNOWN_TEMPLATE ? &dotxsi_templates[block->template_id]
                                                        : NULL;
}

/* The members that the block's values are stored as. */
static inline const dotxsi_member *dotxsi_layout_of(const dotxsi_block *block)
{
    return block->raw ? &dotxsi_raw_layout : dotxsi_templates[block->template_id].members;
}

static inline int dotxsi_version_of(const dotxsi_block *block)
{
    return dotxsi_versions[block->version_index].number;
}

/* The members of a block whose values fit, sound or not; else NULL. `block` may be NULL. Counts
 * are true, but indices need not be, and a real may be NaN. */
static inline const void *dotxsi_fitted(const dotxsi_block *block, dotxsi_template_id id)
{
    return block && block->template_id == id && !block->raw ? block->members : NULL;
}

#define DOTXSI_EACH_CHILD(child, block)                                                            \
    for (dotxsi_block *child = (block)->first_child; (child); (child) = (child)->next) /* NOLINT   \
                                                                                        */

/* The next block in file order that lies within `top`, or NULL. */
dotxsi_block *dotxsi_next_within(const dotxsi_block *block, const dotxsi_block *top);

bool dotxsi_has_child_among(const dotxsi_block *block, const dotxsi_template_list *list);

/* The first clause that lets a template stand in a parent, or NULL. Without `block`, conditions
 * are taken to hold. */
const dotxsi_placement *dotxsi_find_placement(const dotxsi_template *child, unsigned parent_id,
                                              const dotxsi_block *block);

/* Whether the block gives its parent's bind pose, in any of the three ways. */
bool dotxsi_is_base_pose(const dotxsi_block *block);

/* The layout of dotxsi_integers and its kin, which the tables reach by offset. */
typedef struct dotxsi_column {
    const void *data;
    size_t count;
} dotxsi_column;

/* Where a member's values are, whether they are stored in place or not. */
static inline dotxsi_column dotxsi_column_of(const dotxsi_member *member, const void *base)
{
    dotxsi_column column = {(const char *)base + member->offset,
                            member->inline_count ? member->inline_count : 1};

    if (member->is_column || member->form == DOTXSI_FORM_RECORDS)
        memcpy(&column, (const char *)base + member->offset, sizeof column);
    return column;
}

static inline dotxsi_storage dotxsi_storage_in(const dotxsi_block *block, const dotxsi_member *leaf)
{
    if (leaf->storage != DOTXSI_STORE_COORDINATE)
        return (dotxsi_storage)leaf->storage;
    return block->narrow ? DOTXSI_STORE_FLOAT : DOTXSI_STORE_DOUBLE;
}

/* Value `index` of values stored as `storage`. */
dotxsi_value dotxsi_stored_value(const dotxsi_member *leaf, dotxsi_storage storage,
                                 const void *data, size_t index);

#endif

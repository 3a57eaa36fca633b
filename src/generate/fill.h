/* From what is wished of a draft to its members. */
#ifndef DOTXSI_GENERATE_FILL_H
#define DOTXSI_GENERATE_FILL_H

#include "generate/draft.h"

/* The state of one pass over a layout. */
typedef struct dotxsi_filling {
    dotxsi_drafting *file;
    dotxsi_draft *draft;
    dotxsi_random random;
    unsigned optional_left;
    size_t values, peeked_at; /* `peeked_at` is one more than `values` was at the last look ahead */
    dotxsi_lookahead next;
    /* The checks that failed: all up to the first error. */
    size_t failures;
    const dotxsi_member *failed;
    /* A failed `member == expression`, and the value that would satisfy it. */
    const dotxsi_member *unequal;
    double equal;
} dotxsi_filling;

/* Sets the draft's members, whatever its checks say. The parent must be filled. */
dotxsi_filling dotxsi_fill(dotxsi_drafting *file, dotxsi_draft *draft);

/* Fills a draft, changing values that are not pinned until it fails no check but its `violation`.
 * False when no such values were found; it is filled even so. */
bool dotxsi_solve(dotxsi_drafting *file, dotxsi_draft *draft);

/* Solves all that is not filled yet in and below `draft`. False if anything had no solution. */
bool dotxsi_settle(dotxsi_drafting *file, dotxsi_draft *draft);

/* Value `index` of a leaf that nobody gave. `type` is the leaf, or what its tag says it holds. */
dotxsi_value dotxsi_invent(dotxsi_filling *filling, const dotxsi_member *leaf,
                           const dotxsi_member *type, const dotxsi_scope *scope, size_t index);

/* The numbers that a leaf takes without a diagnostic. Without `scope`, conditions hold and
 * indices have no upper bound. */
typedef struct dotxsi_interval {
    double low, high;
} dotxsi_interval;

dotxsi_interval dotxsi_sound_interval(const dotxsi_member *leaf, const dotxsi_scope *scope);

/* The leaf's first constraint of a kind, or NULL. */
const dotxsi_constraint *dotxsi_constraint_of(const dotxsi_member *leaf,
                                              dotxsi_constraint_kind kind);

/* Whether the leaf's values must be in order, or all different. */
bool dotxsi_must_differ(const dotxsi_member *leaf);

/* Whether the file's version has the choice, and gives it no warning. */
bool dotxsi_is_sound_choice(const dotxsi_drafting *file, const dotxsi_choice *choice);

/* Whether an expression, which may be NULL, has the operation; on `member`, unless that is NULL. */
bool dotxsi_mentions(const dotxsi_expression *expression, dotxsi_op op,
                     const dotxsi_member *member);

/* Whether a member is a branch that the next value decides. */
static inline bool dotxsi_looks_ahead(const dotxsi_member *member)
{
    return dotxsi_mentions(member->condition, DOTXSI_OP_MORE, NULL) ||
           dotxsi_mentions(member->condition, DOTXSI_OP_STRING_NEXT, NULL);
}

/* Whether a check (or, with `or_layout`, a branch or a size) among `members` reads the leaf. */
bool dotxsi_is_operand(const dotxsi_member *members, const dotxsi_member *leaf, bool or_layout);

#endif

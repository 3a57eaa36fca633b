/* The value of one of the grammar's expressions, for one block. */
#ifndef DOTXSI_DOCUMENT_EXPRESSION_H
#define DOTXSI_DOCUMENT_EXPRESSION_H

#include "document/document.h"

typedef enum dotxsi_lookahead {
    DOTXSI_NOTHING_NEXT,
    DOTXSI_STRING_NEXT,
    DOTXSI_OTHER_NEXT
} dotxsi_lookahead;

typedef struct dotxsi_scope {
    const dotxsi_block *block;
    const void *base; /* the block's struct, or one record within it */
    const struct dotxsi_scope *outer;
    /* For the conditions of branches only. */
    dotxsi_lookahead (*peek)(void *context);
    void *context;
} dotxsi_scope;

/* A number, 1 or 0 for a condition, or NaN when it depends on something that is not known: a
 * parent that is absent or unreadable, an unknown choice, or a number that is not finite. */
double dotxsi_evaluate(const dotxsi_expression *expression, const dotxsi_scope *scope);

/* True when there is no condition, or it is known to hold. */
static inline bool dotxsi_applies(const dotxsi_expression *condition, const dotxsi_scope *scope)
{
    double truth = condition ? dotxsi_evaluate(condition, scope) : 1;
    return truth > 0 || truth < 0;
}

/* Where the member that a MEMBER or PARENT expression names is stored; NULL if it is not known. */
const void *dotxsi_member_address(const dotxsi_expression *expression, const dotxsi_scope *scope);

/* The choice that a leaf of an enumeration holds, or NULL. */
const dotxsi_choice *dotxsi_stored_choice(const dotxsi_member *leaf, const void *address);

/* What gives a leaf's value its type: the choice that its tag holds, or else the leaf itself. */
static inline const dotxsi_member *dotxsi_held_type(const dotxsi_member *leaf,
                                                    const dotxsi_scope *scope)
{
    const dotxsi_member *tag = leaf->type == DOTXSI_TYPE_ANY ? leaf->governor : NULL;
    const dotxsi_choice *choice =
        tag ? dotxsi_stored_choice(tag, (const char *)scope->base + tag->offset) : NULL;

    return choice && choice->holds ? choice->holds : leaf;
}

static inline void dotxsi_store_column(const dotxsi_member *member, const dotxsi_scope *scope,
                                       const void *data, size_t count)
{
    memcpy((char *)scope->base + member->offset, &(dotxsi_column){data, count},
           sizeof(dotxsi_column));
}

static inline bool dotxsi_branch_taken(const dotxsi_member *branch, const void *base)
{
    return *((const bool *)base + branch->offset);
}

/* The number of names in a list such as "NORMAL|COLOR". */
size_t dotxsi_count_items(const char *names);

#endif

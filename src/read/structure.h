/* Where the braces and quotes of a malformed file belong.
 *
 * A parser sees a missing brace only at the end of the file. So at the first sign of trouble the
 * reading starts again, guided by a plan that is made from the whole file. */
#ifndef DOTXSI_READ_STRUCTURE_H
#define DOTXSI_READ_STRUCTURE_H

#include "read/report.h"

typedef enum dotxsi_flaw_kind {
    DOTXSI_MISSING_CLOSE, /* before the token at `offset` */
    DOTXSI_MISSING_OPEN,
    DOTXSI_MISSING_REFERENCE_OPEN,
    DOTXSI_MISSING_REFERENCE_CLOSE,
    DOTXSI_SURPLUS_BRACE,
    DOTXSI_MISSING_QUOTE,
    DOTXSI_ESCAPED_LAST_QUOTE /* a path that ends with its only backslash */
} dotxsi_flaw_kind;

typedef struct dotxsi_flaw {
    dotxsi_flaw_kind kind;
    size_t offset;
} dotxsi_flaw;

typedef struct dotxsi_plan {
    /* The input with every flaw but a missing `}` put right, in such a way that nothing moves. */
    char *text;
    DOTXSI_VECTOR(dotxsi_flaw) flaws; /* in file order */
} dotxsi_plan;

static inline bool dotxsi_starts_with_reference(unsigned template_id)
{
    const dotxsi_member *first =
        template_id < DOTXSI_UNKNOWN_TEMPLATE ? dotxsi_templates[template_id].members : NULL;
    return first && first->form == DOTXSI_FORM_LEAF && first->type == DOTXSI_TYPE_REFERENCE;
}

/* Plans the text from `start` on. The plan is in the reading's scratch memory. */
dotxsi_plan dotxsi_plan_structure(dotxsi_reading *reading, size_t start);

/* One brace, with the evidence about it. */
typedef struct dotxsi_brace {
    uint32_t offset;
    uint32_t indent;      /* DOTXSI_NO_INDENT unless it starts its line */
    uint16_t template_id; /* of an opening */
    bool closes, bare;
    bool among_values; /* a `}` with values both before and after it */
} dotxsi_brace;

#define DOTXSI_NO_INDENT UINT32_MAX

/* Adds to the plan the fewest changes that balance the braces and give each block a parent that
 * can hold it. Among those it takes the one that agrees best with the indentation. */
void dotxsi_balance_braces(dotxsi_reading *reading, const dotxsi_brace *braces, size_t count,
                           dotxsi_plan *plan);

#endif

/* The ways in which a block can break one rule, and how to make it do so. */
#ifndef DOTXSI_GENERATE_FLAWS_H
#define DOTXSI_GENERATE_FLAWS_H

#include "generate/setting.h"

typedef enum dotxsi_planted_flaw_kind {
    /* How one value is spelled. */
    DOTXSI_FLAW_WRONG_TYPE,
    DOTXSI_FLAW_FRACTION,
    DOTXSI_FLAW_NON_FINITE,
    DOTXSI_FLAW_QUOTED,
    DOTXSI_FLAW_SPELLED_REAL,
    DOTXSI_FLAW_DECIMAL_COMMA,
    DOTXSI_FLAW_INNER_QUOTE,
    DOTXSI_FLAW_SEPARATOR,
    DOTXSI_FLAW_NEGATIVE_COUNT,
    DOTXSI_FLAW_MISCOUNT,
    DOTXSI_FLAW_NO_COUNT,
    /* How many values there are. */
    DOTXSI_FLAW_LAST_MISSING,
    DOTXSI_FLAW_SURPLUS,
    /* What one value is, against `rule`. */
    DOTXSI_FLAW_TOO_LOW,
    DOTXSI_FLAW_TOO_HIGH,
    DOTXSI_FLAW_ZEROS,
    DOTXSI_FLAW_FALLING,
    DOTXSI_FLAW_TWICE,
    DOTXSI_FLAW_UNKNOWN,
    DOTXSI_FLAW_ODD_CHOICE, /* `choice`, which has a warning or belongs to another version */
    DOTXSI_FLAW_NO_PREFIX,
    /* The block as a whole. */
    DOTXSI_FLAW_CHECK,
    DOTXSI_FLAW_NO_NAME,
    DOTXSI_FLAW_NO_CHILD,
    DOTXSI_FLAW_SAME_NAME,
    DOTXSI_FLAW_SAME_VALUE,
    DOTXSI_FLAW_REPEATED,
    DOTXSI_FLAW_TOO_EARLY,
    DOTXSI_FLAW_TOO_LATE,
    DOTXSI_FLAW_MISPLACED,
    DOTXSI_FLAW_INHERENT /* the warning of the template, or of `placement` */
} dotxsi_planted_flaw_kind;

typedef struct dotxsi_planted_flaw {
    dotxsi_planted_flaw_kind kind;
    dotxsi_code code;
    unsigned id;
    const dotxsi_member *member; /* a leaf or a check, where the kind has one */
    const dotxsi_choice *tag;    /* the type that the leaf must have, if a tag gives it */
    const dotxsi_constraint *rule;
    const dotxsi_choice *choice;
    const dotxsi_placement *placement;
    const dotxsi_need *need;
} dotxsi_planted_flaw;

typedef DOTXSI_VECTOR(dotxsi_planted_flaw) dotxsi_flaw_list;

/* Appends every flaw that the grammar implies for a template. Some may prove impossible. */
void dotxsi_list_flaws(dotxsi_heap *heap, dotxsi_flaw_list *flaws, unsigned id);

/* Gives a settled draft a flaw of its values, and marks it. False if the block does not have the
 * values, or would then have another fault too or the same text as with another fault; the file
 * may have changed even so. */
bool dotxsi_spoil_values(dotxsi_drafting *file, dotxsi_draft *draft,
                         const dotxsi_planted_flaw *flaw);

/* Starts the file afresh, as the smallest of its version that has the flaw. Its marks are all of
 * its diagnostics, the flaw's first. With `alone` there are no others; without, there may be the
 * warnings that come with the template. False if there is no such file. */
bool dotxsi_draft_flaw(dotxsi_drafting *file, const dotxsi_format_version *version, uint64_t seed,
                       const dotxsi_planted_flaw *flaw, bool alone);

#endif

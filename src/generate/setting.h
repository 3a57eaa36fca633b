/* The circumstances of a specimen that decide its layout, and the search among them. */
#ifndef DOTXSI_GENERATE_SETTING_H
#define DOTXSI_GENERATE_SETTING_H

#include "generate/draft.h"

typedef struct dotxsi_setting {
    const dotxsi_format_version *version;
    uint64_t seed;
    unsigned id;
    dotxsi_manner manner;
    const dotxsi_placement *placement; /* NULL for a place where it cannot stand */
    const dotxsi_placement *outer;     /* its parent's; NULL for the usual one */
    const dotxsi_member *chooser;      /* NULL, or the leaf that has `choice` */
    const dotxsi_choice *choice;
    int optional; /* how many optional parts it has; negative for as many as are usual */
} dotxsi_setting;

/* Starts the file afresh, with a specimen that is not settled yet. NULL if the placement has a
 * condition that cannot be met. */
dotxsi_draft *dotxsi_set_up(dotxsi_drafting *file, const dotxsi_setting *setting);

/* Calls `attempt` with each variation of `start`, the plainest first, until one succeeds. A
 * placement or a chooser that `start` has is kept; otherwise the usual places are tried. */
bool dotxsi_try_settings(dotxsi_drafting *file, dotxsi_setting start,
                         bool (*attempt)(dotxsi_drafting *, const dotxsi_setting *, void *context),
                         void *context);

/* Marks the blocks whose template, version or place gives a diagnostic. */
void dotxsi_mark_templates(dotxsi_drafting *file);

/* The values that a filled block has for a leaf or, with NULL, for all. They are the arena's. */
dotxsi_values dotxsi_filled_values(dotxsi_drafting *file, const dotxsi_block *block,
                                   const dotxsi_member *leaf);

/* Leaves the draft, and all below it, to be settled again. */
void dotxsi_unfill(dotxsi_draft *draft);

/* The same, with a leaf pinned to `values`. */
void dotxsi_refill_with(dotxsi_drafting *file, dotxsi_draft *draft, const dotxsi_member *leaf,
                        dotxsi_values values);

#endif

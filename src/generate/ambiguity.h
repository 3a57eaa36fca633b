/* A reader cannot see how a fault came about, only the text. Where another single fault would give
 * the same text, neither diagnostic is the right one, and the flaw is no use as a test. */
#ifndef DOTXSI_GENERATE_AMBIGUITY_H
#define DOTXSI_GENERATE_AMBIGUITY_H

#include "generate/flaws.h"

/* A block's values around the first value of one leaf. A leaf is NULL where there is no value. */
typedef struct dotxsi_survey {
    const dotxsi_member *leaf, *before, *after, *last;
    dotxsi_value value, next;
    size_t ordinal, total, counts;
    bool has_string_array;
} dotxsi_survey;

dotxsi_survey dotxsi_survey_block(const dotxsi_draft *draft, const dotxsi_member *leaf);

/* For a flaw of spelling, or of the number of values, that the filled draft does not have yet. */
bool dotxsi_is_ambiguous(dotxsi_drafting *file, dotxsi_draft *draft,
                         const dotxsi_planted_flaw *flaw);

#endif

/* Changes a dotXSI file so that it still fits the grammar.
 *
 * Changing bytes nearly always breaks a count, and a reader then stops before it gets to what the
 * values mean. Here the input is parsed and turned into drafts. Those are changed, and filled
 * again by their layouts, so counts follow the data and indices follow their arrays. */
#ifndef FUZZ_MUTATOR_MUTATOR_H
#define FUZZ_MUTATOR_MUTATOR_H

#include "generate/draft.h"

typedef struct mutation {
    dotxsi_drafting file;
    const dotxsi_doc *donor; /* another input, or NULL */
} mutation;

/* Copies a parsed or a filled block, with all below it, to the end of `parent`. */
dotxsi_draft *copy_blocks(dotxsi_drafting *file, dotxsi_draft *parent, const dotxsi_block *top);

/* Makes one random change to the file, which must be settled, and settles it again. */
void change_something(mutation *work);

/* Wraps each index round the size of what it points into. */
void fit_indices(dotxsi_drafting *file);

/* What AFL++ calls. The result of afl_custom_fuzz lives until the next call; it has no bytes when
 * nothing could be made within `most_bytes`. */
#define MUTATOR_API __attribute__((visibility("default")))
MUTATOR_API void *afl_custom_init(void *afl, unsigned seed);
MUTATOR_API size_t afl_custom_fuzz(void *state, uint8_t *input, size_t size, uint8_t **output,
                                   uint8_t *other, size_t other_size, size_t most_bytes);
MUTATOR_API void afl_custom_deinit(void *state);

#endif

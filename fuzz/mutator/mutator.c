#include "mutator.h"

#include "generate/fill.h"
#include "generate/flaws.h"
#include "generate/print.h"

#include <stdlib.h>

enum {
    MOST_CHANGES = 4,
    ONE_FAULT_IN = 10,
    ONE_NEW_VERSION_IN = 16,
    TRIES_AT_A_FAULT = 8,
    /* How many values may be filled, in all passes: so many, and so many for each byte. */
    LEAST_EFFORT = 200000,
    EFFORT_FOR_A_BYTE = 16
};

typedef struct mutator {
    dotxsi_random random;
    dotxsi_heap heap;
    dotxsi_doc *input, *donor;
    size_t input_size;
    dotxsi_text output;
} mutator;

static void add_one_fault(dotxsi_drafting *file)
{
    const dotxsi_block *top = &file->top->block;
    dotxsi_draft *draft = NULL;
    dotxsi_flaw_list flaws = {0};
    size_t seen = 0;

    for (const dotxsi_block *block = top->first_child; block;
         block = dotxsi_next_within(block, top))
        if (!block->raw && dotxsi_template_of(block)->members && dotxsi_one_in(file, ++seen))
            draft = dotxsi_draft_of(block);
    if (!draft)
        return;
    dotxsi_list_flaws(file->heap, &flaws, draft->block.template_id);
    for (int left = TRIES_AT_A_FAULT; left; left--) {
        const dotxsi_planted_flaw *flaw = &flaws.items[dotxsi_roll(file, 0, flaws.count - 1)];
        if (flaw->kind < DOTXSI_FLAW_CHECK &&
            (dotxsi_spoil_values(file, draft, flaw) || draft->block.raw))
            return;
    }
}

static void mutate(void *context)
{
    mutator *state = context;
    mutation work = {.file.heap = &state->heap, .donor = state->donor};
    dotxsi_drafting *file = &work.file;
    const dotxsi_format_version *version = state->input->version;

    if (!version || !dotxsi_random_below(&state->random, ONE_NEW_VERSION_IN))
        version = &dotxsi_versions[dotxsi_random_below(&state->random, DOTXSI_VERSION_COUNT)];
    dotxsi_start_drafting(file, version, dotxsi_random_next(&state->random));
    /* Made-up names should not be those of an earlier round. */
    file->names = (unsigned)dotxsi_roll(file, 0, 9999);
    file->effort = LEAST_EFFORT + EFFORT_FOR_A_BYTE * (double)state->input_size;
    DOTXSI_EACH_CHILD (block, &state->input->root)
        copy_blocks(file, file->top, block);
    dotxsi_settle(file, file->top);
    for (size_t left = dotxsi_roll(file, 1, MOST_CHANGES); left; left--)
        change_something(&work);
    fit_indices(file);
    if (dotxsi_one_in(file, ONE_FAULT_IN))
        add_one_fault(file);
    dotxsi_print_file_to(file, &state->output);
}

void *afl_custom_init(void *afl, unsigned seed)
{
    mutator *state = calloc(1, sizeof *state);

    (void)afl;
    if (state) {
        state->random.state = seed;
        state->heap = dotxsi_heap_make(NULL);
    }
    return state;
}

size_t afl_custom_fuzz(void *context, uint8_t *input, size_t size, uint8_t **output, uint8_t *other,
                       size_t other_size, size_t most_bytes)
{
    mutator *state = context;
    const dotxsi_options options = {.max_diagnostics = 1};

    dotxsi_heap_release(&state->heap);
    state->heap = dotxsi_heap_make(NULL);
    state->output = (dotxsi_text){.heap = &state->heap};
    state->input_size = size;
    state->donor = NULL;
    /* Parsing costs as much as the rest, so most rounds do without the other input. */
    if (other && !dotxsi_random_below(&state->random, 4))
        dotxsi_parse(other, other_size, &options, &state->donor);
    bool made = dotxsi_parse(input, size, &options, &state->input) == DOTXSI_OK &&
                dotxsi_heap_run(&state->heap, mutate, state) == DOTXSI_OK &&
                state->output.count <= most_bytes;
    dotxsi_doc_free(state->input);
    dotxsi_doc_free(state->donor);
    *output = made ? (uint8_t *)state->output.items : input;
    return made ? state->output.count : 0;
}

void afl_custom_deinit(void *context)
{
    mutator *state = context;

    dotxsi_heap_release(&state->heap);
    free(state);
}

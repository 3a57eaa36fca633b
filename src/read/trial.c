#include "read/trial.h"

enum {
    COST_OF_A_TRIAL = 256 /* in bytes, beyond those of the block */
};

static dotxsi_scanner scanner_of_copy(const dotxsi_trial *trial)
{
    dotxsi_scanner scanner = dotxsi_quiet_scanner(trial->reading, 0);

    scanner.begin = scanner.cursor = trial->copy.items;
    scanner.limit = scanner.begin + trial->copy.count;
    return scanner;
}

bool dotxsi_try_edits(dotxsi_trial *trial, const dotxsi_edit *edits, size_t count, bool keep)
{
    dotxsi_reading *reading = trial->reading;
    dotxsi_arena fixed = *reading->fixed, bulk = reading->bulk;
    dotxsi_block block = *trial->block;
    dotxsi_stream stream;

    if (!reading->diagnosis_budget && !keep) {
        trial->fit.outcome = DOTXSI_UNDECIDED;
        return false;
    }
    trial->copy.count = 0;
    dotxsi_add_edited(&trial->copy, reading->text, block.body, trial->end, edits, count);
    dotxsi_spend_on_diagnosis(reading, trial->copy.count + COST_OF_A_TRIAL);
    dotxsi_scanner scanner = scanner_of_copy(trial);
    dotxsi_stream_start(&stream, &scanner, reading->kernel, reading->batch);
    dotxsi_read_members(reading, &stream, &block, true, &trial->fit);
    trial->met = dotxsi_numbers_ready(&stream) ? DOTXSI_TOKEN_NUMBER : stream.token.kind;
    if (keep) {
        *trial->block = block;
        trial->block->patched = trial->block->faulty = true;
    } else {
        dotxsi_arena_rewind(reading->fixed, &fixed);
        dotxsi_arena_rewind(&reading->bulk, &bulk);
    }
    return trial->fit.outcome == DOTXSI_FITS;
}

/* Explaining a block that does not fit, by mending a copy of its text and reading that.
 * A guess that makes the block fit is both the cause to report and the repair. */
#ifndef DOTXSI_READ_TRIAL_H
#define DOTXSI_READ_TRIAL_H

#include "read/members.h"

typedef struct dotxsi_trial {
    dotxsi_reading *reading;
    dotxsi_block *block;
    size_t end;       /* of the block's values in the text */
    dotxsi_text copy; /* as the latest trial edited them */
    dotxsi_fit fit;
    dotxsi_token_kind met; /* where that trial failed */
} dotxsi_trial;

/* Reads the values with the edits made, and says whether they fit. With `keep`, the block takes
 * the members. False also when the budget for diagnosis is spent. */
bool dotxsi_try_edits(dotxsi_trial *trial, const dotxsi_edit *edits, size_t count, bool keep);

/* Each reports the fault and returns true if its kind of guess explains the block. */
bool dotxsi_blame_spelling(dotxsi_trial *trial, const dotxsi_token *met);
bool dotxsi_blame_short_decimals(dotxsi_trial *trial, const dotxsi_token *met);
bool dotxsi_blame_counts(dotxsi_trial *trial);

/* `edit` changes a count. If a repeated or a lost row is as likely a cause, this changes the edit
 * and the fault's repair, and gives words to add to its message; otherwise "". */
const char *dotxsi_suspect_rows(dotxsi_trial *trial, double declared, double present,
                                dotxsi_fault *fault, dotxsi_edit *edit);

#endif

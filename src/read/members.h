/* Reads a block's values into its template's struct, and says how well they fit. */
#ifndef DOTXSI_READ_MEMBERS_H
#define DOTXSI_READ_MEMBERS_H

#include "read/report.h"
#include "read/stream.h"

/* The reading's arenas before a block's members took anything from them. */
typedef struct dotxsi_marks {
    dotxsi_arena fixed, bulk;
} dotxsi_marks;

typedef enum dotxsi_outcome {
    DOTXSI_FITS,
    DOTXSI_WRONG_VALUE, /* `member` met a value of another type, or the end of the values */
    DOTXSI_BAD_COUNT,
    DOTXSI_BAD_CHOICE, /* the layout depends on a choice that is not known */
    DOTXSI_SURPLUS,
    DOTXSI_UNDECIDED /* the layout depends on a parent that is absent or unreadable */
} dotxsi_outcome;

typedef struct dotxsi_count_seen {
    const dotxsi_member *member;
    size_t ordinal;
    int64_t value;
} dotxsi_count_seen;

enum {
    DOTXSI_COUNTS_KEPT = 10 /* the first six and the last four */
};

typedef struct dotxsi_fit {
    dotxsi_outcome outcome;
    unsigned styles;  /* those that the separators follow */
    bool needs_audit; /* a number's spelling may deserve a diagnostic */
    bool negative;
    bool inconsistent; /* a value breaks a rule; found in full only for a trial */
    /* For a failure: */
    const dotxsi_member *member;
    size_t ordinal;
    const dotxsi_member *array; /* the array or the rows being read, or NULL */
    size_t array_start;
    double array_size, outer_size; /* in values, or 0 for rows; its first dimension */
    /* The counts on the way there; and the size of the row in which the separators first broke
     * the semicolon style, at `first_misfit`. */
    dotxsi_count_seen counts[DOTXSI_COUNTS_KEPT], row_size;
    size_t count_total, first_misfit;
} dotxsi_fit;

/* Reads from the stream into `block->members`. After a failure, those must not be used. */
void dotxsi_read_members(dotxsi_reading *reading, dotxsi_stream *stream, dotxsi_block *block,
                         bool trial, dotxsi_fit *fit);

/* Makes the block raw, with the values that remain in the stream. */
void dotxsi_read_raw(dotxsi_reading *reading, dotxsi_stream *stream, dotxsi_block *block);

/* Makes the block raw, with no values. */
void dotxsi_forget_members(dotxsi_block *block);

/* Reports the separators and the spellings of a block that fits. */
void dotxsi_audit_block(dotxsi_reading *reading, dotxsi_block *block);

/* Reports why the values between the block's `{` and `end` do not fit. True when the cause is
 * so plain that the block now has the members that were meant. */
bool dotxsi_explain_misfit(dotxsi_reading *reading, dotxsi_block *block, const char *end,
                           const dotxsi_fit *fit);

/* Reports a value that is none of an enumeration's choices. */
void dotxsi_report_bad_choice(dotxsi_reading *reading, const dotxsi_fault *fault,
                              const dotxsi_member *leaf, const dotxsi_enumeration *enumeration,
                              const char *found);

#endif

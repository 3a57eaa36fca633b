/* Faults that the grammar's templates do not state: those of a file's text, and those between
 * blocks, which src/rules/ finds. */
#ifndef DOTXSI_GENERATE_MISHAPS_H
#define DOTXSI_GENERATE_MISHAPS_H

#include "generate/draft.h"

/* A specimen of the template `id`, and one of four ways to spoil it. */
typedef struct dotxsi_mishap {
    dotxsi_code code;
    unsigned id;
    const char *leaf; /* its last value becomes `number`, or `text`; a reader reports it there */
    double number;
    const char *text;   /* without a leaf: a line after the specimen */
    const char *header; /* in place of the file's. `%04d` is the version. */
    /* Runs before the specimen is settled. False if the file's version cannot have the fault. */
    bool (*arrange)(dotxsi_drafting *file, dotxsi_draft *specimen);
    unsigned parent; /* 0 for the usual one */
} dotxsi_mishap;

/* One after another; NULL past the last. */
const dotxsi_mishap *dotxsi_mishap_at(size_t index);

/* Starts the file afresh, with just the mishap. False if the version cannot have it. */
bool dotxsi_draft_mishap(dotxsi_drafting *file, const dotxsi_format_version *version, uint64_t seed,
                         const dotxsi_mishap *mishap);

#endif

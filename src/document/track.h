/* The keys of version 1.x, whose three templates have one layout but three struct types. */
#ifndef DOTXSI_DOCUMENT_TRACK_H
#define DOTXSI_DOCUMENT_TRACK_H

#include "document/document.h"

typedef struct dotxsi_track {
    const int64_t *stored_type; /* NULL when the block is not a track whose values fit */
    const dotxsi_choice *type;  /* NULL when it is not known */
    dotxsi_integers frames, sizes;
    const double *values;
} dotxsi_track;

dotxsi_track dotxsi_track_of(const dotxsi_block *block);

/* The member of a camera or a light that a parameter track's number means, or NULL. */
const dotxsi_member *dotxsi_numbered_member(const dotxsi_block *target, int64_t parameter);

#endif

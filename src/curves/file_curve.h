/* Const curves over the keys of a file. */
#ifndef DOTXSI_CURVES_FILE_CURVE_H
#define DOTXSI_CURVES_FILE_CURVE_H

#include <dotxsi/fcurve.h>

#include "base/arena.h"

/* What follows the value in a key's row. */
typedef enum dotxsi_row_form {
    DOTXSI_ROWS_CONSTANT, /* nothing */
    DOTXSI_ROWS_LINEAR,   /* nothing */
    DOTXSI_ROWS_HERMITE,  /* the slopes in and out */
    DOTXSI_ROWS_CUBIC,    /* two handles, as offsets */
    DOTXSI_ROWS_BEZIER    /* read as CUBIC */
} dotxsi_row_form;

/* Key i is at times[i], and its row starts at values[i * stride]. For one component of several,
 * point `values` at that component of the first key. */
typedef struct dotxsi_file_keys {
    dotxsi_row_form form;
    const double *times, *values;
    size_t count, stride;
    double frames_per_unit; /* the frame rate for times in seconds; 0 or less counts as 1 */
} dotxsi_file_keys;

/* A standard curve with constant extrapolation. Call it inside dotxsi_heap_run.
 *
 * Usual keys are not copied, so `times` and `values` must live as long as the arena. Any numbers
 * are accepted: keys are sorted, the last of a time wins, a key whose time or value is not finite
 * is left out, and such a number in a handle counts as 0. */
const dotxsi_fcurve *dotxsi_fcurve_of_file(dotxsi_arena *arena, const dotxsi_file_keys *keys);

#endif

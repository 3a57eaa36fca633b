/* The curve between two keys. */
#ifndef DOTXSI_CURVES_SEGMENT_H
#define DOTXSI_CURVES_SEGMENT_H

#include "curves/curve.h"

/* A segment as polynomials in a parameter u, which runs from 0 to 1. */
typedef struct dotxsi_cubic {
    double c1, c2, c3; /* time, from 0 to 1, is c1 u + c2 u^2 + c3 u^3 */
    double from, to;   /* the values at the two ends */
    double from_handle, to_handle;
} dotxsi_cubic;

/* Evaluates a curve between its first and last key, and remembers the last segment that it used.
 * With `curve` set and the rest zero, it is ready. */
typedef struct dotxsi_sampler {
    const dotxsi_fcurve *curve;
    size_t index;
    double start, end;
    dotxsi_interpolation interpolation;
    double scale, length; /* the length is scaled, to keep it finite */
    dotxsi_cubic cubic;
} dotxsi_sampler;

/* Evaluates frames until one is before the first key or not before the last, and returns how many
 * it did. The curve has keys. `excess` is added to each frame without rounding: it is 0, or a part
 * of the step to the next double. */
size_t dotxsi_sample_run(dotxsi_sampler *sampler, const double *frames, double excess, size_t count,
                         double *values);

#endif

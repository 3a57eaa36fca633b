/* The curve between two keys. */
#ifndef DOTXSI_CURVES_SEGMENT_H
#define DOTXSI_CURVES_SEGMENT_H

#include "curves/curve.h"

/* Evaluates a curve between its first and last key, and remembers the last segment that it used.
 * With `curve` set and the rest zero, it is ready. */
typedef struct dotxsi_sampler {
    const dotxsi_fcurve *curve;
    size_t index;
    double start, end;
    dotxsi_interpolation interpolation;
    double scale, length; /* the length is scaled, to keep it finite */
    double from, to;      /* the values at the two ends */
    double from_handle, to_handle;
    double c1, c2, c3; /* time, from 0 to 1, is c1 u + c2 u^2 + c3 u^3 */
} dotxsi_sampler;

/* The value at `frame` + `excess`. The frame is at or after the first key and before the last;
 * the excess is a part of the step to the next double. */
double dotxsi_sample_one(dotxsi_sampler *sampler, double frame, double excess);

/* Evaluates frames until one is not in that range, and returns how many it did. */
size_t dotxsi_sample_run(dotxsi_sampler *sampler, const double *frames, size_t count,
                         double *values);

#endif

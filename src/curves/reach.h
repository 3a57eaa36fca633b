/* When a cubic segment is a function of time. docs/curves.md derives the condition. */
#ifndef DOTXSI_CURVES_REACH_H
#define DOTXSI_CURVES_REACH_H

#include <math.h>

/* `a` and `b` are the time extents of the two inner handles, as fractions of the segment, and are
 * not negative. The segment is a function of time exactly when this is at most 1. */
static inline double dotxsi_handle_reach(double a, double b)
{
    return a + b - sqrt(a) * sqrt(b);
}

#endif

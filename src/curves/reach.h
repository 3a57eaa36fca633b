/* When a cubic segment is a function of time. docs/curves.md derives the condition. */
#ifndef DOTXSI_CURVES_REACH_H
#define DOTXSI_CURVES_REACH_H

#include <math.h>
#include <stdbool.h>

/* `a` and `b` are the time extents of the two inner handles, as fractions of the segment, and are
 * not negative. The segment is a function of time exactly when this is at most 1. */
static inline double dotxsi_handle_reach(double a, double b)
{
    return a + b - sqrt(a) * sqrt(b);
}

/* Whether the reach exceeds 1 + `tolerance`, for a segment of positive `length` whose handles have
 * the times `right` >= 0 (of the earlier key) and `left` <= 0 (of the later one). */
static inline bool dotxsi_handles_overreach(double length, double right, double left,
                                            double tolerance)
{
    if (right - left <= length)
        return false;
    /* In units of the longer handle, nothing can overflow. */
    double unit = right > -left ? right : -left;
    return dotxsi_handle_reach(right / unit, -left / unit) > length / unit * (1 + tolerance);
}

#endif

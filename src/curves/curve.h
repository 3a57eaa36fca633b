/* How a curve is stored, and the arithmetic that its parts share. */
#ifndef DOTXSI_CURVES_CURVE_H
#define DOTXSI_CURVES_CURVE_H

#include <dotxsi/fcurve.h>

#include <float.h>
#include <math.h>

/* A key's row is that of a CUBIC key in a file, so that a curve can borrow a document's numbers. */
enum {
    DOTXSI_ROW_VALUE,
    DOTXSI_ROW_LEFT_FRAMES,
    DOTXSI_ROW_LEFT_VALUE,
    DOTXSI_ROW_RIGHT_FRAMES,
    DOTXSI_ROW_RIGHT_VALUE,
    DOTXSI_ROW_SIZE
};

/* What a key has that no file can say. */
typedef struct dotxsi_key_state {
    double left_value;
    dotxsi_interpolation interpolation;
    bool locked, automatic_left, automatic_right;
} dotxsi_key_state;

/* Every number is finite, and the frames rise strictly. */
struct dotxsi_fcurve {
    dotxsi_fcurve_info info;
    const double *frames, *rows;
    size_t stride;
    /* NULL in a file's curve, whose rows hold only the value unless it is cubic. */
    const dotxsi_key_state *states;
};

static inline const double *dotxsi_key_row(const dotxsi_fcurve *curve, size_t index)
{
    return curve->rows + index * curve->stride;
}

static inline double dotxsi_value_after(const dotxsi_fcurve *curve, size_t index)
{
    return dotxsi_key_row(curve, index)[DOTXSI_ROW_VALUE];
}

static inline double dotxsi_value_before(const dotxsi_fcurve *curve, size_t index)
{
    return curve->states ? curve->states[index].left_value : dotxsi_value_after(curve, index);
}

static inline dotxsi_interpolation dotxsi_interpolation_after(const dotxsi_fcurve *curve,
                                                              size_t index)
{
    return curve->states ? curve->states[index].interpolation : curve->info.interpolation;
}

dotxsi_key_state dotxsi_state_of_key(const dotxsi_fcurve *curve, size_t index);

/* How many of `count` rising frames are at or before `frame`. */
static inline size_t dotxsi_count_frames_until(const double *frames, size_t count, double frame)
{
    size_t low = 0;

    for (; count > 1; count -= count / 2)
        low += frames[low + count / 2] <= frame ? count / 2 : 0;
    return low + (count && frames[low] <= frame);
}

void dotxsi_automatic_handles(const dotxsi_fcurve *curve, size_t index, dotxsi_handle *left,
                              dotxsi_handle *right);

/* A key as it was given. */
typedef struct dotxsi_key_place {
    double frame;
    size_t index;
} dotxsi_key_place;

/* By frame, and then by index. The indices must rise to begin with. */
void dotxsi_sort_keys(dotxsi_key_place *places, size_t count);

/* Sorts, and keeps the highest index of each frame. Returns how many remain. */
size_t dotxsi_order_keys(dotxsi_key_place *places, size_t count);

/* An infinity becomes the nearest finite number. */
static inline double dotxsi_saturate(double x)
{
    return x > DBL_MAX ? DBL_MAX : x < -DBL_MAX ? -DBL_MAX : x;
}

/* The factor that keeps `to` - `from` finite when applied to both. */
static inline double dotxsi_span_scale(double from, double to)
{
    return fabs(to - from) <= DBL_MAX ? 1 : 0.5;
}

static inline double dotxsi_third_of_span(double from, double to)
{
    double scale = dotxsi_span_scale(from, to);
    return (to * scale - from * scale) / (3 * scale);
}

#endif

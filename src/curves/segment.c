#include "curves/segment.h"

#include "curves/reach.h"

/* Rounding must not put a segment on the boundary, such as a repaired one, beyond it. */
static const double reach_rounding = 8 * DBL_EPSILON;

/* In segment lengths: a little more than the rounding error of the time polynomial. */
static const double time_tolerance = 0x1p-48;

/* Returns whether it changed anything. The length has been multiplied by `scale`. */
static inline bool repair_handles(dotxsi_handle *start, dotxsi_handle *end, double length,
                                  double scale)
{
    bool backwards = start->frames < 0 || end->frames > 0;

    if (backwards) {
        start->frames = fmax(start->frames, 0);
        end->frames = fmin(end->frames, 0);
    }
    if (!dotxsi_handles_overreach(length, start->frames * scale, end->frames * scale,
                                  reach_rounding))
        return backwards;
    double unit = start->frames > -end->frames ? start->frames : -end->frames;
    double a = start->frames / unit, b = end->frames / unit;
    double new_unit = fmin(length / dotxsi_handle_reach(a, -b) / scale, unit);
    double shrink = new_unit / unit;

    *start = (dotxsi_handle){a * new_unit, start->value * shrink};
    *end = (dotxsi_handle){b * new_unit, end->value * shrink};
    return true;
}

static inline dotxsi_segment segment_after(const dotxsi_fcurve *curve, size_t index)
{
    dotxsi_segment segment = {.interpolation = dotxsi_interpolation_after(curve, index)};

    if (segment.interpolation == DOTXSI_INTERPOLATION_CUBIC) {
        const double *from = dotxsi_key_row(curve, index), *to = dotxsi_key_row(curve, index + 1);
        const double *frames = &curve->frames[index];
        double scale = dotxsi_span_scale(frames[0], frames[1]);

        segment.start =
            (dotxsi_handle){from[DOTXSI_ROW_RIGHT_FRAMES], from[DOTXSI_ROW_RIGHT_VALUE]};
        segment.end = (dotxsi_handle){to[DOTXSI_ROW_LEFT_FRAMES], to[DOTXSI_ROW_LEFT_VALUE]};
        segment.repaired = repair_handles(&segment.start, &segment.end,
                                          frames[1] * scale - frames[0] * scale, scale);
    }
    return segment;
}

bool dotxsi_fcurve_get_segment(const dotxsi_fcurve *curve, size_t index, dotxsi_segment *segment)
{
    if (curve->info.key_count == 0 || index >= curve->info.key_count - 1)
        return false;
    *segment = segment_after(curve, index);
    return true;
}

/* Rising frames are mostly found a few keys on, so the search widens from the last segment. */
static inline size_t find_segment(const dotxsi_sampler *sampler, double frame)
{
    const double *frames = sampler->curve->frames;
    size_t last = sampler->curve->info.key_count - 1, low = 0, width = last;

    if (sampler->start < sampler->end && frame >= sampler->end) {
        low = sampler->index + 1;
        for (width = 1; width < last - low && frames[low + width] <= frame; width *= 2)
            low += width;
        width = width < last - low ? width : last - low;
    }
    return low + dotxsi_count_frames_until(frames + low + 1, width - 1, frame);
}

static inline void enter_segment(dotxsi_sampler *sampler, double frame)
{
    const dotxsi_fcurve *curve = sampler->curve;
    size_t index = find_segment(sampler, frame);
    dotxsi_segment segment = segment_after(curve, index);
    double start = curve->frames[index], end = curve->frames[index + 1];
    double scale = dotxsi_span_scale(start, end), length = end * scale - start * scale;
    double a = segment.start.frames * scale / length, b = -segment.end.frames * scale / length;

    *sampler = (dotxsi_sampler){.curve = curve,
                                .index = index,
                                .start = start,
                                .end = end,
                                .interpolation = segment.interpolation,
                                .scale = scale,
                                .length = length,
                                .from = dotxsi_value_after(curve, index),
                                .to = dotxsi_value_before(curve, index + 1),
                                .from_handle = segment.start.value,
                                .to_handle = segment.end.value,
                                .c1 = 3 * a,
                                .c2 = 3 - 6 * a - 3 * b,
                                .c3 = 3 * a + 3 * b - 2};
}

static inline double time_miss(const dotxsi_sampler *sampler, double u, double time)
{
    return (sampler->c1 * u - time) + u * u * (sampler->c2 + sampler->c3 * u);
}

/* Needs no derivative, so it is right where that vanishes. */
static double bisect_parameter(const dotxsi_sampler *sampler, double time)
{
    double u = 0, step = 1;

    for (int bit = 0; bit < DBL_MANT_DIG; bit++) {
        step /= 2;
        u += time_miss(sampler, u + step, time) <= 0 ? step : 0;
    }
    return u;
}

/* Halley's method, which starts at the answer for handles of a third. Its result is believed only
 * when it is seen to give the time. */
static inline double find_parameter(const dotxsi_sampler *sampler, double time)
{
    double u = time;

    for (int step = 0; step < 12; step++) {
        double miss = time_miss(sampler, u, time);
        if (fabs(miss) <= time_tolerance) {
            if (u >= 0 && u <= 1)
                return u;
            break;
        }
        double bend = sampler->c2 + 3 * sampler->c3 * u;
        double speed = sampler->c1 + u * (sampler->c2 + bend);
        u -= miss * speed / (speed * speed - miss * bend);
    }
    return bisect_parameter(sampler, time);
}

/* The value, times `scale`. In this form a level segment is exactly level. */
static inline double blend_values(const dotxsi_sampler *sampler, double u, double scale)
{
    double from = sampler->from * scale, rise = sampler->to * scale - from, v = 1 - u;

    if (sampler->interpolation == DOTXSI_INTERPOLATION_LINEAR)
        return from + rise * u;
    double handles = sampler->from_handle * scale * v + sampler->to_handle * scale * u;
    return from + (rise * (u * u * (3 - 2 * u)) + handles * (3 * u * v));
}

static inline double value_in_segment(const dotxsi_sampler *sampler, double frame, double excess)
{
    if (sampler->interpolation == DOTXSI_INTERPOLATION_CONSTANT)
        return sampler->from;
    double scale = sampler->scale;
    double u = (frame * scale - sampler->start * scale + excess * scale) / sampler->length;

    if (sampler->interpolation == DOTXSI_INTERPOLATION_CUBIC)
        u = find_parameter(sampler, u);
    double value = blend_values(sampler, u, 1);
    return fabs(value) <= DBL_MAX ? value : dotxsi_saturate(4 * blend_values(sampler, u, 0.25));
}

static inline bool sampler_covers(const dotxsi_sampler *sampler, double frame)
{
    return frame >= sampler->start && frame < sampler->end;
}

double dotxsi_sample_one(dotxsi_sampler *sampler, double frame, double excess)
{
    if (!sampler_covers(sampler, frame))
        enter_segment(sampler, frame);
    return value_in_segment(sampler, frame, excess);
}

size_t dotxsi_sample_run(dotxsi_sampler *sampler, const double *frames, size_t count,
                         double *values)
{
    const dotxsi_fcurve *curve = sampler->curve;
    double first = curve->frames[0], last = curve->frames[curve->info.key_count - 1];
    size_t done = 0;

    for (; done < count && frames[done] >= first && frames[done] < last; done++)
        values[done] = dotxsi_sample_one(sampler, frames[done], 0);
    return done;
}

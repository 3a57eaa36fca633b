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

    sampler->index = index;
    sampler->start = start;
    sampler->end = end;
    sampler->interpolation = segment.interpolation;
    sampler->scale = scale;
    sampler->length = length;
    sampler->cubic = (dotxsi_cubic){.c1 = 3 * a,
                                    .c2 = 3 - 6 * a - 3 * b,
                                    .c3 = 3 * a + 3 * b - 2,
                                    .from = dotxsi_value_after(curve, index),
                                    .to = dotxsi_value_before(curve, index + 1),
                                    .from_handle = segment.start.value,
                                    .to_handle = segment.end.value};
}

/* The value, times `scale`. In this form a level segment is exactly level. */
static inline double blend_values(const dotxsi_cubic *cubic, bool straight, double u, double scale)
{
    double from = cubic->from * scale, rise = cubic->to * scale - from, v = 1 - u;

    if (straight)
        return from + rise * u;
    double handles = cubic->from_handle * scale * v + cubic->to_handle * scale * u;
    return from + (rise * (u * u * (3 - 2 * u)) + handles * (3 * u * v));
}

static inline double value_at_parameter(const dotxsi_cubic *cubic, bool straight, double u)
{
    double value = blend_values(cubic, straight, u, 1);

    if (fabs(value) <= DBL_MAX)
        return value;
    return dotxsi_saturate(4 * blend_values(cubic, straight, u, 0.25));
}

static inline double time_miss(const dotxsi_cubic *cubic, double u, double time)
{
    return (cubic->c1 * u - time) + u * u * (cubic->c2 + cubic->c3 * u);
}

/* Needs no derivative, so it is right where that vanishes. */
static double bisect_parameter(const dotxsi_cubic *cubic, double time)
{
    double u = 0, step = 1;

    for (int bit = 0; bit < DBL_MANT_DIG; bit++) {
        step /= 2;
        u += time_miss(cubic, u + step, time) <= 0 ? step : 0;
    }
    return u;
}

/* A sample whose parameter is still being looked for. */
typedef struct parameter_search {
    dotxsi_cubic cubic;
    double time, u, miss;
    double *value;
} parameter_search;

enum {
    SEARCH_BATCH = 32,
    HALLEY_STEPS = 16
};

static inline void take_halley_step(parameter_search *search)
{
    const dotxsi_cubic *cubic = &search->cubic;
    double u = search->u, miss = search->miss;
    double bend = cubic->c2 + 3 * cubic->c3 * u, speed = cubic->c1 + u * (cubic->c2 + bend);

    search->u = u - miss * speed / (speed * speed - miss * bend);
    search->miss = time_miss(cubic, search->u, search->time);
}

/* The searches take turns, so that the processor overlaps their steps and has no branch to guess.
 * Halley's method may stray, so its answer counts only when it is seen to give the time. */
static void finish_searches(parameter_search *searches, size_t count)
{
    uint8_t open[SEARCH_BATCH] = {0};
    size_t open_count = count;

    for (size_t i = 0; i < count; i++)
        open[i] = (uint8_t)i;
    for (int step = 0; step < HALLEY_STEPS && open_count > 0; step++) {
        size_t kept = 0;
        for (size_t i = 0; i < open_count; i++) {
            parameter_search *search = &searches[open[i]];
            take_halley_step(search);
            open[kept] = open[i];
            kept += fabs(search->miss) > time_tolerance;
        }
        open_count = kept;
    }
    for (const parameter_search *search = searches; search < searches + count; search++) {
        bool found = fabs(search->miss) <= time_tolerance && search->u >= 0 && search->u <= 1;
        double u = found ? search->u : bisect_parameter(&search->cubic, search->time);
        *search->value = value_at_parameter(&search->cubic, false, u);
    }
}

/* Writes *value, or else fills in `search` and returns true. With handles of a third, which are
 * the usual ones, the parameter is the time. */
static inline bool begin_sample(dotxsi_sampler *sampler, double frame, double excess, double *value,
                                parameter_search *search)
{
    if (!(frame >= sampler->start && frame < sampler->end))
        enter_segment(sampler, frame);
    if (sampler->interpolation == DOTXSI_INTERPOLATION_CONSTANT) {
        *value = sampler->cubic.from;
        return false;
    }
    bool straight = sampler->interpolation == DOTXSI_INTERPOLATION_LINEAR;
    double scale = sampler->scale;
    double time = (frame * scale - sampler->start * scale + excess * scale) / sampler->length;
    double miss = straight ? 0 : time_miss(&sampler->cubic, time, time);

    if (fabs(miss) <= time_tolerance) {
        *value = value_at_parameter(&sampler->cubic, straight, time);
        return false;
    }
    *search = (parameter_search){sampler->cubic, time, time, miss, value};
    return true;
}

size_t dotxsi_sample_run(dotxsi_sampler *sampler, const double *frames, double excess, size_t count,
                         double *values)
{
    const dotxsi_fcurve *curve = sampler->curve;
    double first = curve->frames[0], last = curve->frames[curve->info.key_count - 1];
    parameter_search searches[SEARCH_BATCH];
    size_t done = 0, waiting = 0;

    for (; done < count && frames[done] >= first && frames[done] < last; done++) {
        waiting += begin_sample(sampler, frames[done], excess, &values[done], &searches[waiting]);
        if (waiting == SEARCH_BATCH) {
            finish_searches(searches, waiting);
            waiting = 0;
        }
    }
    if (waiting > 0)
        finish_searches(searches, waiting);
    return done;
}

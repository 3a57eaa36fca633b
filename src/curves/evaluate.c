/* A curve's value at any time, beyond its keys too. */
#include "curves/segment.h"

/* A difference that is not yet taken, since it may overflow. */
typedef struct curve_span {
    double from, to;
} curve_span;

/* As frexp. */
static double split_span(curve_span span, int *exponent)
{
    double scale = dotxsi_span_scale(span.from, span.to);
    double fraction = frexp(span.to * scale - span.from * scale, exponent);

    *exponent += scale < 1;
    return fraction;
}

/* value + distance * rise / run, with no overflow or underflow on the way. */
static double continue_line(double value, curve_span distance, curve_span rise, curve_span run)
{
    int of_distance, of_rise, of_run;
    double fraction =
        split_span(distance, &of_distance) * split_span(rise, &of_rise) / split_span(run, &of_run);
    int exponent = of_distance + of_rise - of_run;
    double result = value + ldexp(fraction, exponent);

    return isfinite(result) ? result
                            : dotxsi_saturate(2 * (value / 2 + ldexp(fraction, exponent - 1)));
}

/* `end` is the first or the last key, and `value` the curve's value just beyond it. */
static double extend_straight(const dotxsi_fcurve *curve, size_t end, double value, double frame)
{
    size_t index = end == 0 ? 0 : end - 1;
    dotxsi_interpolation interpolation = dotxsi_interpolation_after(curve, index);
    curve_span distance = {curve->frames[end], frame};

    if (interpolation == DOTXSI_INTERPOLATION_CONSTANT)
        return value;
    if (interpolation == DOTXSI_INTERPOLATION_LINEAR)
        return continue_line(
            value, distance,
            (curve_span){dotxsi_value_after(curve, index), dotxsi_value_before(curve, index + 1)},
            (curve_span){curve->frames[index], curve->frames[index + 1]});
    const double *row = dotxsi_key_row(curve, end);
    curve_span rise = {0, row[DOTXSI_ROW_RIGHT_VALUE]}, run = {0, row[DOTXSI_ROW_RIGHT_FRAMES]};

    if (end > 0) {
        rise = (curve_span){row[DOTXSI_ROW_LEFT_VALUE], 0};
        run = (curve_span){row[DOTXSI_ROW_LEFT_FRAMES], 0};
    }
    return run.to > run.from ? continue_line(value, distance, rise, run) : value;
}

typedef struct exact_sum {
    double rounded, error;
} exact_sum;

/* Knuth's two-sum. */
static exact_sum add_exactly(double a, double b)
{
    double sum = a + b, part_of_b = sum - a;
    return (exact_sum){sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

/* Takes whole periods off `frame`, to leave it from `first` to `last`. Rounding errors are carried
 * along, or they would grow with each cycle. */
static exact_sum wrap_frame(double frame, double first, double last, double *cycles)
{
    exact_sum period = add_exactly(last, -first), distance = add_exactly(frame, -first);
    double phase = remainder(distance.rounded, period.rounded);

    *cycles = dotxsi_saturate(rint((distance.rounded - phase) / period.rounded));
    double error = distance.error - *cycles * period.error;
    /* So far out, neighbouring doubles are cycles apart. */
    if (!(fabs(error) < period.rounded / 2))
        error = 0;
    bool from_last = phase + error < 0;
    exact_sum wrapped = add_exactly(from_last ? last : first, phase);

    *cycles -= from_last;
    return add_exactly(wrapped.rounded, wrapped.error + error);
}

static double repeat_cycle(dotxsi_sampler *sampler, double frame)
{
    const dotxsi_fcurve *curve = sampler->curve;
    size_t end = curve->info.key_count - 1;
    double first = curve->frames[0], last = curve->frames[end], cycles;
    double scale = fabs(frame) + fabs(first) + fabs(last) < DBL_MAX / 4 ? 1 : 0.125;

    /* A period too short to be scaled is far too short to have a phase at such a frame. */
    if (first * scale == last * scale)
        return dotxsi_value_after(curve, 0);
    exact_sum wrapped = wrap_frame(frame * scale, first * scale, last * scale, &cycles);
    double at = wrapped.rounded / scale, excess = wrapped.error / scale;

    if (excess < 0 || at >= last) {
        double below = nextafter(fmin(at, last), -DBL_MAX);
        excess = at > last ? 0 : excess + (at - below);
        at = below;
    }
    /* The first key's value stands if rounding has left the frame just before it. */
    double value = dotxsi_value_after(curve, 0);

    dotxsi_sample_run(sampler, &at, excess, 1, &value);
    if (curve->info.extrapolation == DOTXSI_EXTRAPOLATION_PERIODIC)
        return value;
    return continue_line(value, (curve_span){0, cycles},
                         (curve_span){dotxsi_value_after(curve, 0), dotxsi_value_after(curve, end)},
                         (curve_span){0, 1});
}

/* For a frame that is in no segment. */
static double extrapolate(dotxsi_sampler *sampler, double frame)
{
    const dotxsi_fcurve *curve = sampler->curve;
    size_t last = curve->info.key_count - 1;

    if (isnan(frame))
        return frame;
    if (curve->info.key_count == 0)
        return curve->info.no_key_value;
    bool before = frame < curve->frames[0];
    double value = before ? dotxsi_value_before(curve, 0) : dotxsi_value_after(curve, last);

    if (curve->info.extrapolation == DOTXSI_EXTRAPOLATION_CONSTANT || last == 0 ||
        frame == curve->frames[last])
        return value;
    if (curve->info.extrapolation == DOTXSI_EXTRAPOLATION_LINEAR)
        return extend_straight(curve, before ? 0 : last, value, dotxsi_saturate(frame));
    return repeat_cycle(sampler, dotxsi_saturate(frame));
}

void dotxsi_fcurve_evaluate_many(const dotxsi_fcurve *curve, const double *frames, size_t count,
                                 double *values)
{
    dotxsi_sampler sampler = {.curve = curve};

    for (size_t done = 0; done < count; done++) {
        if (curve->info.key_count > 0)
            done += dotxsi_sample_run(&sampler, frames + done, 0, count - done, values + done);
        if (done < count)
            values[done] = extrapolate(&sampler, frames[done]);
    }
}

double dotxsi_fcurve_evaluate(const dotxsi_fcurve *curve, double frame)
{
    dotxsi_fcurve_evaluate_many(curve, &frame, 1, &frame);
    return frame;
}

/* Every key of the file is a key of the track. Between two, the motion is held or is straight or is
 * one cubic; or else the span is halved until it is straight enough. */
#include "gltf/sampling.h"

#include <dotxsi/fcurve.h>

#include <math.h>
#include <stdlib.h>

#define SAMPLING_MOST_HALVINGS 12

/* The room in the GLB also bounds the time: an evaluation of a node counts as this many bytes. */
#define SAMPLING_BYTES_PER_NODE 8

/* Where a span is checked. The outer two are irrational, so that whole turns cannot hide. The
 * worst error may lie between them, so only a share of the tolerance is allowed there. */
static const double probe_fractions[] = {0.5, 0.1464466094, 0.8535533906};
static const double probe_share = 0.6, exact_share = 0.1;

typedef struct sampling {
    dotxsi_track_sampler *sampler;
    const dotxsi_motion *motion;
    double tolerance;
} sampling;

void dotxsi_sample_with_curve(dotxsi_track_sampler *sampler, const dotxsi_curve *curve)
{
    if (!curve)
        return;
    dotxsi_fcurve_info info = dotxsi_fcurve_describe(curve->fcurve);
    size_t known = sampler->frames.count, matched = 0;
    dotxsi_segment segment;
    dotxsi_key key;

    dotxsi_glb_spend(&sampler->gltf->glb, info.key_count, 1);
    for (size_t i = 0; dotxsi_fcurve_get_key(curve->fcurve, i, &key); i++) {
        double frame = key.frame > sampler->origin ? key.frame : sampler->origin;
        /* The components of a channel mostly have their keys at the same frames. */
        if (matched < known && sampler->frames.items[matched] == frame) {
            matched++;
        } else {
            sampler->unordered |= known > 0 || frame == sampler->origin;
            DOTXSI_PUSH(sampler->gltf->heap, sampler->frames, frame);
        }
        sampler->has_steps |= key.left_value != key.right_value;
    }
    /* A curve of a file has one interpolation throughout. */
    if (dotxsi_fcurve_get_segment(curve->fcurve, 0, &segment)) {
        sampler->has_steps |= segment.interpolation == DOTXSI_INTERPOLATION_CONSTANT;
        sampler->has_lines |= segment.interpolation == DOTXSI_INTERPOLATION_LINEAR;
        sampler->has_cubics |= segment.interpolation == DOTXSI_INTERPOLATION_CUBIC;
    }
}

static int order_by_frame(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void order_key_frames(dotxsi_track_sampler *sampler)
{
    size_t kept = 1;

    if (!sampler->frames.count)
        DOTXSI_PUSH(sampler->gltf->heap, sampler->frames, sampler->origin);
    if (!sampler->unordered)
        return;
    double *frames = sampler->frames.items;
    qsort(frames, sampler->frames.count, sizeof *frames, order_by_frame);
    for (size_t i = 1; i < sampler->frames.count; i++)
        if (frames[i] != frames[kept - 1])
            frames[kept++] = frames[i];
    sampler->frames.count = kept;
}

static dotxsi_sample sample_at(const sampling *work, double frame)
{
    dotxsi_sample sample = {.frame = frame};

    dotxsi_glb_spend(&work->sampler->gltf->glb, 1, work->motion->cost * SAMPLING_BYTES_PER_NODE);
    work->motion->evaluate(work->motion->context, frame, sample.value);
    return sample;
}

static dotxsi_sample sample_between(const sampling *work, const dotxsi_sample *from,
                                    const dotxsi_sample *to, double fraction)
{
    return sample_at(work, from->frame + fraction * (to->frame - from->frame));
}

static double dot_of_values(const double a[4], const double b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* Whether two values are within `share` of the tolerance, or as near as floats can be. */
static bool values_agree(const sampling *work, const double a[4], const double b[4], double share)
{
    bool turns = work->motion->kind == DOTXSI_MOTION_ROTATION;
    double sign = turns && dot_of_values(a, b) < 0 ? -1 : 1, gap[4];
    /* Near quaternions are half their angle apart. */
    double limit = share * work->tolerance * (turns ? 0.5 : 1);

    for (int i = 0; i < 4; i++)
        gap[i] = a[i] - sign * b[i];
    return !(dot_of_values(gap, gap) > limit * limit + 1e-14 * dot_of_values(a, a));
}

/* glTF's LINEAR, which for rotations is along the shorter arc. */
static void interpolate_linearly(const sampling *work, const double from[4], const double to[4],
                                 double fraction, double value[4])
{
    double start = 1 - fraction, end = fraction;

    if (work->motion->kind == DOTXSI_MOTION_ROTATION) {
        double cosine = dot_of_values(from, to);
        if (fabs(cosine) < 1 - 1e-9) {
            double angle = acos(fabs(cosine)), sine = sqrt(1 - cosine * cosine);
            start = sin(start * angle) / sine;
            end = sin(end * angle) / sine;
        }
        end = cosine < 0 ? -end : end;
    }
    for (int i = 0; i < 4; i++)
        value[i] = start * from[i] + end * to[i];
}

static bool span_is_straight(const sampling *work, const dotxsi_sample *from,
                             const dotxsi_sample *to, double share)
{
    for (size_t i = 0; i < DOTXSI_COUNT_OF(probe_fractions); i++) {
        double line[4];
        interpolate_linearly(work, from->value, to->value, probe_fractions[i], line);
        if (!values_agree(work, sample_between(work, from, to, probe_fractions[i]).value, line,
                          share))
            return false;
    }
    return true;
}

static bool samples_are_equal(const dotxsi_sample *a, const dotxsi_sample *b)
{
    return a->value[0] == b->value[0] && a->value[1] == b->value[1] && a->value[2] == b->value[2] &&
           a->value[3] == b->value[3];
}

/* Of a run of equal samples, only the ends are kept. */
static void keep_sample(const sampling *work, dotxsi_sample sample)
{
    dotxsi_track_sampler *sampler = work->sampler;
    size_t count = sampler->samples.count;
    const dotxsi_sample *kept = sampler->samples.items;

    /* Some players do not choose the shorter arc themselves. */
    if (count && work->motion->kind == DOTXSI_MOTION_ROTATION &&
        dot_of_values(kept[count - 1].value, sample.value) < 0)
        for (int i = 0; i < 4; i++)
            sample.value[i] = -sample.value[i];
    if (count > 1 && samples_are_equal(&sample, &kept[count - 1]) &&
        samples_are_equal(&sample, &kept[count - 2]))
        sampler->samples.count--;
    DOTXSI_PUSH(sampler->gltf->heap, sampler->samples, sample);
}

/* Keeps the samples that are needed strictly between the two. */
static void halve_span(const sampling *work, const dotxsi_sample *from, const dotxsi_sample *to,
                       int halvings)
{
    uint64_t *spare = &work->sampler->gltf->spare_samples;

    if (span_is_straight(work, from, to, probe_share))
        return;
    if (halvings == SAMPLING_MOST_HALVINGS || *spare < work->motion->cost) {
        work->sampler->coarse = true;
        return;
    }
    *spare -= work->motion->cost;
    dotxsi_sample middle = sample_between(work, from, to, 0.5);
    halve_span(work, from, &middle, halvings + 1);
    keep_sample(work, middle);
    halve_span(work, &middle, to, halvings + 1);
}

/* A linear track cannot jump, so a jump takes the last thousandth of a frame. */
static void fill_span(const sampling *work, const dotxsi_sample *from, const dotxsi_sample *to)
{
    const dotxsi_track_sampler *sampler = work->sampler;

    if (sampler->has_steps) {
        double gap = fmax(1e-3, 3e-7 * (to->frame - sampler->origin));
        dotxsi_sample before = sample_at(work, fmax(to->frame - gap, from->frame));
        if (!span_is_straight(work, &before, to, exact_share)) {
            halve_span(work, from, &before, 0);
            keep_sample(work, before);
            return;
        }
    }
    if (sampler->has_steps || sampler->has_cubics || !work->motion->follows_keys)
        halve_span(work, from, to, 0);
}

/* The cubic through four points of the span. False when the motion is not that cubic. */
static bool fit_cubic(const sampling *work, const dotxsi_sample *from, const dotxsi_sample *to,
                      dotxsi_slopes *slopes)
{
    dotxsi_sample one = sample_between(work, from, to, 1.0 / 3);
    dotxsi_sample two = sample_between(work, from, to, 2.0 / 3);
    const double *a = from->value, *b = to->value, length = to->frame - from->frame;

    for (int i = 0; i < 3; i++) {
        slopes->start[i] = (9 * one.value[i] - 5.5 * a[i] - 4.5 * two.value[i] + b[i]) / length;
        slopes->end[i] = (5.5 * b[i] - 9 * two.value[i] + 4.5 * one.value[i] - a[i]) / length;
    }
    for (size_t probe = 0; probe < DOTXSI_COUNT_OF(probe_fractions); probe++) {
        double t = probe_fractions[probe], cubic[4] = {0};
        for (int i = 0; i < 3; i++)
            cubic[i] = a[i] + t * t * (3 - 2 * t) * (b[i] - a[i]) +
                       length * t * (1 - t) * ((1 - t) * slopes->start[i] - t * slopes->end[i]);
        if (!values_agree(work, sample_between(work, from, to, t).value, cubic, exact_share))
            return false;
    }
    return true;
}

/* False when a spline is not exact, or when lines would do as well. */
static bool sample_as_spline(const sampling *work)
{
    dotxsi_track_sampler *sampler = work->sampler;
    dotxsi_sample from = sample_at(work, sampler->frames.items[0]);
    bool bends = false;

    DOTXSI_PUSH(sampler->gltf->heap, sampler->samples, from);
    for (size_t i = 1; i < sampler->frames.count; i++) {
        dotxsi_sample to = sample_at(work, sampler->frames.items[i]);
        dotxsi_slopes slopes;
        if (!fit_cubic(work, &from, &to, &slopes))
            return false;
        bends = bends || !span_is_straight(work, &from, &to, exact_share);
        DOTXSI_PUSH(sampler->gltf->heap, sampler->slopes, slopes);
        DOTXSI_PUSH(sampler->gltf->heap, sampler->samples, from = to);
    }
    return bends;
}

static void sample_as_lines(const sampling *work)
{
    dotxsi_track_sampler *sampler = work->sampler;
    dotxsi_sample from = sample_at(work, sampler->frames.items[0]);

    sampler->samples.count = sampler->slopes.count = 0;
    keep_sample(work, from);
    for (size_t i = 1; i < sampler->frames.count; i++) {
        dotxsi_sample to = sample_at(work, sampler->frames.items[i]);
        if (!sampler->stepped)
            fill_span(work, &from, &to);
        keep_sample(work, from = to);
    }
}

void dotxsi_sample_motion(dotxsi_track_sampler *sampler, const dotxsi_motion *motion)
{
    const sampling work = {sampler, motion, sampler->gltf->options.tolerance};

    order_key_frames(sampler);
    sampler->samples.count = sampler->slopes.count = 0;
    sampler->stepped = sampler->has_steps && !sampler->has_lines && !sampler->has_cubics;
    sampler->coarse = false;
    if (motion->kind != DOTXSI_MOTION_VECTOR || !sampler->has_cubics || !sample_as_spline(&work))
        sample_as_lines(&work);
    sampler->frames.count = 0;
    sampler->has_steps = sampler->has_lines = sampler->has_cubics = sampler->unordered = false;
}

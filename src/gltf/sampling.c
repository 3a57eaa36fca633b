/* Every key of the file is a key of the track. Between two, the motion is held or is straight or is
 * one cubic; or else the span is halved until it is straight enough. */
#include "gltf/sampling.h"

#include <dotxsi/fcurve.h>

#include <math.h>
#include <stdlib.h>

#define SAMPLING_MOST_HALVINGS 12

/* Curves are evaluated far faster at many frames at once, so spans are taken in batches. */
#define SAMPLING_BATCH 64

/* The room in the GLB also bounds the time: an evaluation of cost 1 counts as this many bytes. */
#define SAMPLING_BYTES_PER_COST 2

/* Where a span is checked. The outer two are irrational, so that whole turns cannot hide. The
 * worst error may lie between them, so only a share of the tolerance is allowed there. */
static const double probe_fractions[] = {0.1464466094, 0.5, 0.8535533906};
static const double probe_share = 0.6, exact_share = 0.1;

typedef struct sampling {
    dotxsi_track_sampler *sampler;
    const dotxsi_motion *motion;
    dotxsi_heap *heap;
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

static void add_probe(const sampling *work, double frame)
{
    DOTXSI_PUSH(work->heap, work->sampler->probe_frames, frame);
}

static void add_probes(const sampling *work, const dotxsi_sample *to, const double *fractions,
                       size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_probe(work, to[-1].frame + fractions[i] * (to->frame - to[-1].frame));
}

/* Gives four numbers for each probe that was added, which last until the next call. */
static const double *evaluate_probes(const sampling *work)
{
    dotxsi_track_sampler *sampler = work->sampler;
    size_t count = sampler->probe_frames.count;

    dotxsi_glb_spend(&sampler->gltf->glb, count, work->motion->cost * SAMPLING_BYTES_PER_COST);
    DOTXSI_RESERVE(work->heap, sampler->probe_values, 4 * count);
    work->motion->evaluate(work->motion->context, sampler->probe_frames.items, count,
                           sampler->probe_values.items);
    sampler->probe_frames.count = 0;
    return sampler->probe_values.items;
}

static dotxsi_sample doubtful_sample(double frame, const double value[4])
{
    return (dotxsi_sample){frame, {value[0], value[1], value[2], value[3]}, true};
}

/* Makes the batch the keys from `first` on. Its last is the first of the next. */
static void start_batch(const sampling *work, size_t first)
{
    dotxsi_track_sampler *sampler = work->sampler;
    size_t left = sampler->frames.count - first;
    size_t count = left > SAMPLING_BATCH ? SAMPLING_BATCH + 1 : left;

    for (size_t i = 0; i < count; i++)
        add_probe(work, sampler->frames.items[first + i]);
    const double *values = evaluate_probes(work);
    DOTXSI_RESERVE(work->heap, sampler->batch, count);
    for (size_t i = 0; i < count; i++)
        sampler->batch.items[i] = doubtful_sample(sampler->frames.items[first + i], values + 4 * i);
    sampler->batch.items[0].doubtful = false;
    sampler->batch.count = count;
}

static void advance_batch(dotxsi_track_sampler *sampler)
{
    dotxsi_samples done = sampler->batch;

    sampler->batch = sampler->next_batch;
    sampler->next_batch = done;
    sampler->next_batch.count = 0;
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

/* The weight of the far end of an arc, whose angle has that cosine, at `fraction` along it. */
static double arc_weight(double cosine, double fraction)
{
    if (cosine > 0.999)
        return fraction * (1 + (1 - fraction * fraction) * (1 - cosine) / 3);
    return sin(fraction * acos(cosine)) / sqrt(1 - cosine * cosine);
}

/* Whether glTF's LINEAR, which for rotations is along the shorter arc, meets the three probes. */
static bool span_is_straight(const sampling *work, const double from[4], const double to[4],
                             const double *probes, double share)
{
    double cosine = work->motion->kind == DOTXSI_MOTION_ROTATION ? dot_of_values(from, to) : 1;
    double weights[3], sign = cosine < 0 ? -1 : 1;

    for (size_t probe = 0; probe < 3; probe++)
        weights[probe] = arc_weight(fabs(cosine), probe_fractions[probe]);
    for (size_t probe = 0; probe < 3; probe++) {
        double line[4];
        for (int i = 0; i < 4; i++)
            line[i] = weights[2 - probe] * from[i] + sign * weights[probe] * to[i];
        if (!values_agree(work, probes + 4 * probe, line, share))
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
    DOTXSI_PUSH(work->heap, sampler->samples, sample);
}

static bool may_halve(const sampling *work, int halvings)
{
    uint64_t *spare = &work->sampler->gltf->spare_samples;
    bool may = halvings < SAMPLING_MOST_HALVINGS && *spare >= work->motion->cost;

    *spare -= may ? work->motion->cost : 0;
    work->sampler->coarse |= !may;
    return may;
}

/* Halves each doubtful span that is not straight. False when there was none. */
static bool halve_spans(const sampling *work, int halvings)
{
    dotxsi_track_sampler *sampler = work->sampler;
    const dotxsi_sample *first = sampler->batch.items, *end = first + sampler->batch.count;

    for (const dotxsi_sample *to = first; to < end; to++)
        add_probes(work, to, probe_fractions, to->doubtful ? 3 : 0);
    const double *probes = evaluate_probes(work);
    for (const dotxsi_sample *to = first; to < end; to++) {
        dotxsi_sample sample = *to;
        sample.doubtful = to->doubtful &&
                          !span_is_straight(work, to[-1].value, to->value, probes, probe_share) &&
                          may_halve(work, halvings);
        if (sample.doubtful)
            DOTXSI_PUSH(work->heap, sampler->next_batch,
                        doubtful_sample(to[-1].frame + (to->frame - to[-1].frame) / 2, probes + 4));
        DOTXSI_PUSH(work->heap, sampler->next_batch, sample);
        probes += to->doubtful ? 3 * 4 : 0;
    }
    advance_batch(sampler);
    return sampler->batch.count > (size_t)(end - first);
}

/* A linear track cannot jump, so a jump takes the last thousandth of a frame. */
static double start_of_jump(const sampling *work, const dotxsi_sample *to)
{
    return fmax(to->frame - fmax(1e-3, 3e-7 * (to->frame - work->sampler->origin)), to[-1].frame);
}

static void find_jumps(const sampling *work)
{
    dotxsi_track_sampler *sampler = work->sampler;
    const dotxsi_sample *first = sampler->batch.items, *end = first + sampler->batch.count;

    for (const dotxsi_sample *to = first + 1; to < end; to++) {
        dotxsi_sample ends[2] = {{.frame = start_of_jump(work, to)}, *to};
        add_probe(work, ends[0].frame);
        add_probes(work, &ends[1], probe_fractions, 3);
    }
    const double *probes = evaluate_probes(work);
    DOTXSI_PUSH(work->heap, sampler->next_batch, *first);
    for (const dotxsi_sample *to = first + 1; to < end; to++, probes += 16) {
        dotxsi_sample sample = *to;
        sample.doubtful = span_is_straight(work, probes, to->value, probes + 4, exact_share);
        if (!sample.doubtful)
            DOTXSI_PUSH(work->heap, sampler->next_batch,
                        doubtful_sample(start_of_jump(work, to), probes));
        DOTXSI_PUSH(work->heap, sampler->next_batch, sample);
    }
    advance_batch(sampler);
}

static void sample_as_lines(const sampling *work)
{
    dotxsi_track_sampler *sampler = work->sampler;
    bool exact = sampler->stepped ||
                 (work->motion->follows_keys && !sampler->has_steps && !sampler->has_cubics);

    sampler->samples.count = sampler->slopes.count = 0;
    for (size_t first = 0; first < sampler->frames.count; first += SAMPLING_BATCH) {
        start_batch(work, first);
        if (!exact && sampler->has_steps)
            find_jumps(work);
        for (int halvings = 0; !exact && halve_spans(work, halvings);)
            halvings++;
        for (size_t i = first > 0; i < sampler->batch.count; i++)
            keep_sample(work, sampler->batch.items[i]);
    }
}

/* The cubic through the span's ends and its outer probes, as the slopes at the ends. */
static dotxsi_slopes fit_cubic(const dotxsi_sample *to, const double *probes)
{
    const double t = probe_fractions[0], u = 1 - t, ease = t * t * (3 - 2 * t);
    double divisor = (to->frame - to[-1].frame) * t * u * (u - t);
    dotxsi_slopes slopes;

    for (int i = 0; i < 3; i++) {
        double from = to[-1].value[i], rise = to->value[i] - from;
        double early = probes[i] - from - ease * rise,
               late = probes[8 + i] - from - (1 - ease) * rise;
        slopes.start[i] = (u * early - t * late) / divisor;
        slopes.end[i] = (t * early - u * late) / divisor;
    }
    return slopes;
}

static bool cubic_meets(const sampling *work, const dotxsi_sample *to, const dotxsi_slopes *slopes,
                        double t, const double value[4])
{
    double length = to->frame - to[-1].frame, cubic[4] = {0};

    for (int i = 0; i < 3; i++)
        cubic[i] = to[-1].value[i] + t * t * (3 - 2 * t) * (to->value[i] - to[-1].value[i]) +
                   length * t * (1 - t) * ((1 - t) * slopes->start[i] - t * slopes->end[i]);
    return values_agree(work, value, cubic, exact_share);
}

/* False when some span of the batch is not one cubic. */
static bool fit_batch(const sampling *work, bool *bends)
{
    /* Near the ends is where handles of the wrong length show most. */
    static const double checks[] = {0.03, 0.3, 0.7, 0.97};
    dotxsi_track_sampler *sampler = work->sampler;
    const dotxsi_sample *first = sampler->batch.items, *end = first + sampler->batch.count;

    for (const dotxsi_sample *to = first + 1; to < end; to++) {
        add_probes(work, to, probe_fractions, 3);
        add_probes(work, to, checks, DOTXSI_COUNT_OF(checks));
    }
    const double *probes = evaluate_probes(work);
    for (const dotxsi_sample *to = first + 1; to < end; to++) {
        dotxsi_slopes slopes = fit_cubic(to, probes);
        *bends = *bends || !span_is_straight(work, to[-1].value, to->value, probes, exact_share);
        probes += 12;
        for (size_t i = 0; i < DOTXSI_COUNT_OF(checks); i++, probes += 4)
            if (!cubic_meets(work, to, &slopes, checks[i], probes))
                return false;
        DOTXSI_PUSH(work->heap, sampler->slopes, slopes);
        DOTXSI_PUSH(work->heap, sampler->samples, *to);
    }
    return true;
}

/* False when a spline is not exact, or when lines would do as well. */
static bool sample_as_spline(const sampling *work)
{
    dotxsi_track_sampler *sampler = work->sampler;
    bool bends = false;

    for (size_t first = 0; first < sampler->frames.count; first += SAMPLING_BATCH) {
        start_batch(work, first);
        if (!first)
            DOTXSI_PUSH(work->heap, sampler->samples, sampler->batch.items[0]);
        if (!fit_batch(work, &bends))
            return false;
    }
    return bends;
}

void dotxsi_sample_motion(dotxsi_track_sampler *sampler, const dotxsi_motion *motion)
{
    const sampling work = {sampler, motion, sampler->gltf->heap, sampler->gltf->options.tolerance};

    order_key_frames(sampler);
    sampler->samples.count = sampler->slopes.count = 0;
    sampler->stepped = sampler->has_steps && !sampler->has_lines && !sampler->has_cubics;
    sampler->coarse = false;
    if (motion->kind != DOTXSI_MOTION_VECTOR || !sampler->has_cubics || sampler->has_steps ||
        !sample_as_spline(&work))
        sample_as_lines(&work);
    sampler->frames.count = 0;
    sampler->has_steps = sampler->has_lines = sampler->has_cubics = sampler->unordered = false;
}

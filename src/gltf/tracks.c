#include "gltf/tracks.h"

#include <dotxsi/fcurve.h>

#include <math.h>
#include <string.h>

/* Of samples whose times are one float, only the last stays. Returns the accessor. */
static size_t add_sample_times(dotxsi_tracks *tracks)
{
    dotxsi_track_sampler *sampler = &tracks->sampler;
    dotxsi_gltf *gltf = sampler->gltf;
    dotxsi_glb_array array = {DOTXSI_GLB_FLOAT, 1, sampler->samples.count, .bounded = true};
    float *times = dotxsi_glb_allocate(&gltf->glb, &array);
    size_t kept = 0;

    for (size_t i = 0; i < array.count; i++) {
        double frames = sampler->samples.items[i].frame - sampler->origin;
        float time = dotxsi_glb_float(&gltf->glb, frames / gltf->options.frame_rate);
        kept -= kept && time <= times[kept - 1];
        times[kept] = time;
        sampler->samples.items[kept] = sampler->samples.items[i];
        if (i < sampler->slopes.count)
            sampler->slopes.items[kept] = sampler->slopes.items[i];
        kept++;
    }
    sampler->samples.count = array.count = kept;
    sampler->slopes.count = sampler->slopes.count ? kept - 1 : 0;
    if (kept == tracks->time_count && memcmp(times, tracks->times, kept * sizeof *times) == 0) {
        dotxsi_heap_free(gltf->heap, times);
        return tracks->time_accessor;
    }
    tracks->times = times;
    tracks->time_count = kept;
    return tracks->time_accessor = dotxsi_glb_add_accessor(&gltf->glb, &array);
}

static void add_gltf_sampler(dotxsi_tracks *tracks, size_t times, const dotxsi_glb_array *values,
                             const dotxsi_block *block)
{
    const dotxsi_track_sampler *sampler = &tracks->sampler;
    dotxsi_text *json = &tracks->samplers;

    dotxsi_glb_raw(json, NULL, "{");
    dotxsi_glb_whole(json, "input", times);
    dotxsi_glb_whole(json, "output", dotxsi_glb_add_accessor(&sampler->gltf->glb, values));
    if (sampler->stepped || sampler->slopes.count)
        dotxsi_glb_string(json, "interpolation", sampler->stepped ? "STEP" : "CUBICSPLINE");
    dotxsi_text_add_string(json, "}");
    tracks->sampler_count++;
    if (sampler->coarse)
        dotxsi_gltf_omit(sampler->gltf, "motion too fast to sample to the tolerance", NULL, block);
    dotxsi_gltf_omit_overflow(sampler->gltf, block);
}

static float *put_numbers(dotxsi_glb *glb, float *out, const double *values, size_t count,
                          double factor)
{
    for (size_t i = 0; i < count; i++)
        *out++ = values ? dotxsi_glb_float(glb, values[i] * factor) : 0;
    return out;
}

void dotxsi_tracks_add_motion(dotxsi_tracks *tracks, const dotxsi_motion *motion,
                              const dotxsi_block *block)
{
    dotxsi_track_sampler *sampler = &tracks->sampler;
    dotxsi_glb *glb = &sampler->gltf->glb;
    double rate = sampler->gltf->options.frame_rate;

    dotxsi_sample_motion(sampler, motion);
    size_t times = add_sample_times(tracks), spans = sampler->slopes.count;
    const dotxsi_slopes *slopes = sampler->slopes.items;
    dotxsi_glb_array array = {DOTXSI_GLB_FLOAT, motion->kind == DOTXSI_MOTION_ROTATION ? 4 : 3,
                              .count = sampler->samples.count * (spans ? 3 : 1)};
    float *out = dotxsi_glb_allocate(glb, &array);
    for (size_t i = 0; i < sampler->samples.count; i++) {
        if (spans)
            out = put_numbers(glb, out, i ? slopes[i - 1].end : NULL, 3, rate);
        out = put_numbers(glb, out, sampler->samples.items[i].value, array.width, 1);
        if (spans)
            out = put_numbers(glb, out, i < spans ? slopes[i].start : NULL, 3, rate);
    }
    add_gltf_sampler(tracks, times, &array, block);
}

static void shape_numbers_at(const void *context, const double *frames, size_t count,
                             double *values)
{
    const dotxsi_shape_animation *animation = context;

    memset(values, 0, 4 * count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[4 * i] = dotxsi_fcurve_evaluate(animation->curve->fcurve, frames[i]);
}

/* The weights bend wherever the shape's number passes a whole one, so that needs a sample too. */
static void add_shape_crossings(dotxsi_track_sampler *sampler, size_t shape_count)
{
    dotxsi_gltf *gltf = sampler->gltf;
    size_t count = sampler->samples.count;
    dotxsi_sample *old = sampler->samples.items;

    memset(&sampler->samples, 0, sizeof sampler->samples);
    DOTXSI_PUSH(gltf->heap, sampler->samples, old[0]);
    for (size_t i = 1; i < count; i++) {
        double from = old[i - 1].value[0], to = old[i].value[0];
        size_t low = (size_t)dotxsi_gltf_clamp(floor(fmin(from, to)) + 1, 0, (double)shape_count);
        size_t high = (size_t)dotxsi_gltf_clamp(ceil(fmax(from, to)), 0, (double)shape_count);
        for (size_t step = 0; low + step < high; step++) {
            double whole = (double)(from < to ? low + step : high - 1 - step);
            double frame =
                old[i - 1].frame + (whole - from) / (to - from) * (old[i].frame - old[i - 1].frame);
            dotxsi_glb_spend(&gltf->glb, 1, sizeof *old);
            DOTXSI_PUSH(gltf->heap, sampler->samples,
                        (dotxsi_sample){dotxsi_gltf_clamp(frame, old[i - 1].frame, old[i].frame),
                                        {whole},
                                        false});
        }
        DOTXSI_PUSH(gltf->heap, sampler->samples, old[i]);
    }
    dotxsi_heap_free(gltf->heap, old);
}

void dotxsi_tracks_add_shapes(dotxsi_tracks *tracks, const dotxsi_shape_animation *animation)
{
    dotxsi_track_sampler *sampler = &tracks->sampler;
    dotxsi_glb *glb = &sampler->gltf->glb;
    size_t shape_count = animation->shape_count;

    dotxsi_sample_motion(sampler, &(dotxsi_motion){DOTXSI_MOTION_NUMBER, shape_numbers_at,
                                                   animation, .follows_keys = true, .cost = 1});
    if (!sampler->stepped)
        add_shape_crossings(sampler, shape_count);
    sampler->stepped |= animation->stepped;
    size_t times = add_sample_times(tracks), count = sampler->samples.count;
    dotxsi_glb_spend(glb, count, shape_count * sizeof(float));
    float *weights = dotxsi_heap_zeroed(glb->heap, count * shape_count, sizeof *weights);
    for (size_t i = 0; i < count; i++) {
        const dotxsi_sample *sample = &sampler->samples.items[i];
        /* A step shows what follows it, which on the way down is not what is at its frame. */
        bool looks_ahead = sampler->stepped && i + 1 < count;
        dotxsi_shape_blend blend = dotxsi_shape_blend_at(
            animation, looks_ahead ? sample->frame / 2 + sample[1].frame / 2 : sample->frame);
        for (int j = 0; j < 2; j++)
            weights[i * shape_count + blend.shapes[j]] += (float)blend.weights[j];
    }
    add_gltf_sampler(tracks, times,
                     &(dotxsi_glb_array){DOTXSI_GLB_FLOAT, 1, count * shape_count, .data = weights},
                     animation->block);
}

void dotxsi_tracks_add_channel(dotxsi_tracks *tracks, size_t node, const char *path)
{
    dotxsi_text *json = &tracks->channels;
    size_t start = json->count;

    dotxsi_glb_raw(json, NULL, "{");
    dotxsi_glb_whole(json, "sampler", tracks->sampler_count - 1);
    dotxsi_glb_raw(json, "target", "{");
    dotxsi_glb_whole(json, "node", node);
    dotxsi_glb_string(json, "path", path);
    dotxsi_text_add_string(json, "}}");
    dotxsi_glb_spend(&tracks->sampler.gltf->glb, 1, json->count - start);
}

bool dotxsi_tracks_finish(dotxsi_tracks *tracks, const char *name)
{
    dotxsi_glb *glb = &tracks->sampler.gltf->glb;

    if (!tracks->sampler_count)
        return false;
    dotxsi_text *json = dotxsi_glb_begin(glb, DOTXSI_GLB_ANIMATIONS, name);
    dotxsi_glb_raw(json, "samplers", "[");
    dotxsi_text_add(json, tracks->samplers.items, tracks->samplers.count);
    dotxsi_text_add_string(json, "],\"channels\":[");
    dotxsi_text_add(json, tracks->channels.items, tracks->channels.count);
    dotxsi_text_add_string(json, "]");
    dotxsi_glb_end(glb, DOTXSI_GLB_ANIMATIONS);
    tracks->samplers.count = tracks->channels.count = tracks->sampler_count = 0;
    return true;
}

/* A value in time, as keys that glTF interpolates to within the tolerance. */
#ifndef DOTXSI_GLTF_SAMPLING_H
#define DOTXSI_GLTF_SAMPLING_H

#include "gltf/export.h"

typedef enum dotxsi_motion_kind {
    DOTXSI_MOTION_NUMBER,
    DOTXSI_MOTION_VECTOR,
    DOTXSI_MOTION_ROTATION
} dotxsi_motion_kind;

typedef struct dotxsi_motion {
    dotxsi_motion_kind kind;
    /* Fills four numbers for each frame, with 0 for those that the kind lacks. */
    void (*evaluate)(const void *context, const double *frames, size_t count, double *values);
    const void *context;
    bool follows_keys; /* where its curves are linear, glTF's interpolation is exact */
    size_t cost;       /* of one evaluation, where a channel of a node is 1 */
} dotxsi_motion;

typedef struct dotxsi_sample {
    double frame, value[4];
    bool doubtful; /* the span from the sample before has yet to be checked */
} dotxsi_sample;

typedef DOTXSI_VECTOR(dotxsi_sample) dotxsi_samples;

/* The slopes at the start and the end of a span between two samples, per frame. */
typedef struct dotxsi_slopes {
    double start[3], end[3];
} dotxsi_slopes;

/* With `gltf` set and the rest zero, it is ready. It keeps its memory from track to track. */
typedef struct dotxsi_track_sampler {
    dotxsi_gltf *gltf;
    double origin; /* the frame at time 0; earlier keys are passed over */
    DOTXSI_VECTOR(double) frames;
    bool has_steps, has_lines, has_cubics, unordered;
    dotxsi_samples batch, next_batch;
    DOTXSI_VECTOR(double) probe_frames, probe_values;
    /* The result. */
    dotxsi_samples samples;
    DOTXSI_VECTOR(dotxsi_slopes) slopes; /* none unless the track is a cubic spline */
    bool stepped;
    bool coarse; /* a bound on the samples kept it from the tolerance */
} dotxsi_track_sampler;

/* Adds a curve that the next motion depends on. NULL is allowed. */
void dotxsi_sample_with_curve(dotxsi_track_sampler *sampler, const dotxsi_curve *curve);

/* Gives one sample or more, and forgets the curves. */
void dotxsi_sample_motion(dotxsi_track_sampler *sampler, const dotxsi_motion *motion);

#endif

/* Samples as the samplers and channels of one glTF animation. */
#ifndef DOTXSI_GLTF_TRACKS_H
#define DOTXSI_GLTF_TRACKS_H

#include "gltf/sampling.h"

/* With the heaps of the texts and `sampler` set and the rest zero, it is ready. */
typedef struct dotxsi_tracks {
    dotxsi_track_sampler sampler;
    dotxsi_text samplers, channels;
    size_t sampler_count;
    /* The last times that were written, since the next track often has the same. */
    const float *times;
    size_t time_count, time_accessor;
} dotxsi_tracks;

/* Each of these samples the curves that the sampler has been given, and adds a glTF sampler.
 * `block` is what to blame for any loss. */
void dotxsi_tracks_add_motion(dotxsi_tracks *tracks, const dotxsi_motion *motion,
                              const dotxsi_block *block);
void dotxsi_tracks_add_shapes(dotxsi_tracks *tracks, const dotxsi_shape_animation *animation);

/* Lets the last sampler drive `path` of a glTF node. */
void dotxsi_tracks_add_channel(dotxsi_tracks *tracks, size_t node, const char *path);

/* Writes the animation, and starts afresh. False, with nothing written, when it is empty. */
bool dotxsi_tracks_finish(dotxsi_tracks *tracks, const char *name);

#endif

/* One glTF animation for the scene's own curves, and one for each action of a mixer. */
#include "gltf/tracks.h"

#include <dotxsi/fcurve.h>

#include <math.h>
#include <string.h>

/* What an animation moves of a node. */
enum {
    MOVES_TRANSLATION = 1,
    MOVES_ROTATION = 2,
    MOVES_SCALE = 4,
    MOVES_STRETCH = 8 /* the scale that it inherits; see shear.c */
};

typedef struct animating {
    dotxsi_gltf *gltf;
    const dotxsi_action *action;
    dotxsi_tracks tracks;
    unsigned char *moves; /* by the scene's nodes */
    DOTXSI_VECTOR(const dotxsi_node *) moving;
    /* What is being sampled. */
    const dotxsi_node *node;
    const dotxsi_camera *camera;
    const dotxsi_light *light;
    dotxsi_channel channel;
} animating;

static unsigned moves_of_channel(dotxsi_channel channel)
{
    switch (channel) {
    case DOTXSI_CHANNEL_TRANSLATION:
        return MOVES_TRANSLATION;
    case DOTXSI_CHANNEL_ROTATION:
    case DOTXSI_CHANNEL_QUATERNION:
    case DOTXSI_CHANNEL_INTEREST:
    case DOTXSI_CHANNEL_ORIENTATION:
    case DOTXSI_CHANNEL_ROLL:
        return MOVES_ROTATION;
    case DOTXSI_CHANNEL_SCALE:
        return MOVES_SCALE;
    case DOTXSI_CHANNEL_POSITION:
        return MOVES_TRANSLATION | MOVES_ROTATION;
    case DOTXSI_CHANNEL_MATRIX:
        return MOVES_TRANSLATION | MOVES_ROTATION | MOVES_SCALE;
    default:
        return 0;
    }
}

static unsigned char *moves_of_node(const animating *work, const dotxsi_node *node)
{
    return &work->moves[node - work->gltf->scene->nodes];
}

static void note_moves(animating *work, const dotxsi_node *node, unsigned moves)
{
    if (!*moves_of_node(work, node))
        DOTXSI_PUSH(work->gltf->heap, work->moving, node);
    *moves_of_node(work, node) |= (unsigned char)moves;
}

/* Notes what the target moves of a node, or else reports it unless another part deals with it. */
static void note_target(animating *work, const dotxsi_target *target, const dotxsi_block *block)
{
    unsigned moves = moves_of_channel(target->channel);
    bool is_optics = target->camera || target->light;

    if (moves && target->node && !is_optics)
        note_moves(work, target->node, moves);
    else if (work->action || !((moves && is_optics) || target->channel == DOTXSI_CHANNEL_SHAPE))
        dotxsi_gltf_omit(work->gltf,
                         target->block ? "the animation of other parameters"
                                       : "the animation of objects that are not in the file",
                         target->parameter, block);
}

/* An uneven scale that changes also changes the transforms of the nodes that inherit it. */
static void spread_stretch(animating *work)
{
    size_t driven = work->moving.count;

    for (size_t i = 0; i < driven; i++) {
        const dotxsi_node *top = work->moving.items[i], *node = top->first_child;
        if (!(*moves_of_node(work, top) & MOVES_SCALE) ||
            !dotxsi_gltf_traits_of(work->gltf, top)->uneven)
            continue;
        while (node) {
            bool fresh =
                node->hierarchical_scaling && !(*moves_of_node(work, node) & MOVES_STRETCH);
            dotxsi_glb_spend(&work->gltf->glb, 1, 1);
            if (fresh)
                note_moves(work, node, MOVES_STRETCH);
            if (fresh && node->first_child) {
                node = node->first_child;
                continue;
            }
            while (!node->next_sibling && node->parent != top)
                node = node->parent;
            node = node->next_sibling;
        }
    }
}

static void optics_at(const void *context, const double *frames, size_t count, double *values)
{
    const animating *work = context;

    for (size_t i = 0; i < count; i++, values += 4) {
        dotxsi_transform transform = work->camera
                                         ? dotxsi_camera_at(work->camera, frames[i]).transform
                                         : dotxsi_light_at(work->light, frames[i]).transform;
        values[3] = 0;
        if (work->channel == DOTXSI_CHANNEL_ROTATION)
            memcpy(values, transform.rotation, sizeof transform.rotation);
        else
            memcpy(values, transform.translation, sizeof transform.translation);
    }
}

static void channel_at(const void *context, const double *frames, size_t count, double *values)
{
    const animating *work = context;

    dotxsi_node_sample(work->gltf->scene, work->node, work->action, work->channel, frames, count,
                       values);
}

static const dotxsi_node *scale_source(const dotxsi_node *node)
{
    return node->hierarchical_scaling ? node->parent : NULL;
}

/* Multiplies each value by the scale that the node inherits, or else divides it by that. */
static void apply_stretch(const animating *work, const double *frames, size_t count, double *values,
                          bool divides)
{
    dotxsi_gltf *gltf = work->gltf;
    double *chain = dotxsi_heap_resize(gltf->heap, NULL, count + 1, 8 * sizeof *chain);
    double *scales = chain + 4 * count, stretch[3];

    for (size_t i = 0; i < 4 * count; i++)
        chain[i] = 1;
    for (const dotxsi_node *node = work->node; (node = scale_source(node));) {
        dotxsi_node_sample(gltf->scene, node, work->action, DOTXSI_CHANNEL_SCALE, frames, count,
                           scales);
        for (size_t i = 0; i < 4 * count; i++)
            chain[i] *= scales[i];
    }
    for (size_t i = 0; i < count; i++) {
        dotxsi_gltf_stretch(chain + 4 * i, stretch);
        for (size_t axis = 0; axis < 3; axis++)
            values[4 * i + axis] *= divides ? 1 / stretch[axis] : stretch[axis];
    }
    dotxsi_heap_free(gltf->heap, chain);
}

static void outer_scale_at(const void *context, const double *frames, size_t count, double *values)
{
    for (size_t i = 0; i < 4 * count; i++)
        values[i] = i % 4 < 3;
    apply_stretch(context, frames, count, values, true);
}

static void inner_scale_at(const void *context, const double *frames, size_t count, double *values)
{
    channel_at(context, frames, count, values);
    apply_stretch(context, frames, count, values, false);
}

/* For a node whose inherited scale does not change. */
static void own_scale_at(const void *context, const double *frames, size_t count, double *values)
{
    const animating *work = context;
    const double *stretch = dotxsi_gltf_traits_of(work->gltf, work->node)->stretch;

    channel_at(context, frames, count, values);
    for (size_t i = 0; i < count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            values[4 * i + axis] *= stretch[axis];
}

/* The curves of a quaternion or a matrix all have the same frames, so the first stands for all. */
static const dotxsi_curve *depend_on_track(animating *work, dotxsi_channel channel)
{
    const dotxsi_curve *curve = dotxsi_node_curve(work->node, work->action, channel, 0);

    dotxsi_sample_with_curve(&work->tracks.sampler, curve);
    return curve;
}

static void depend_on_components(animating *work, const dotxsi_node *node)
{
    for (unsigned i = 0; i < 3; i++)
        dotxsi_sample_with_curve(&work->tracks.sampler,
                                 dotxsi_node_curve(node, work->action, work->channel, i));
}

/* The track drives the node wherever it is placed. */
static void add_node_track(animating *work, const dotxsi_motion *motion, const char *path,
                           bool outer)
{
    const dotxsi_gltf_placement *placements = work->gltf->placements.items;

    dotxsi_tracks_add_motion(&work->tracks, motion, work->node->block);
    for (size_t i = (size_t)(work->node - work->gltf->scene->nodes); i != DOTXSI_GLB_NONE;
         i = placements[i].next_copy)
        dotxsi_tracks_add_channel(&work->tracks, outer ? placements[i].outer : placements[i].inner,
                                  path);
}

static void animate_translation(animating *work)
{
    work->channel = DOTXSI_CHANNEL_TRANSLATION;
    depend_on_components(work, work->node);
    depend_on_track(work, DOTXSI_CHANNEL_MATRIX);
    add_node_track(work, &(dotxsi_motion){DOTXSI_MOTION_VECTOR, channel_at, work, true, 1},
                   "translation", true);
}

static void animate_rotation(animating *work)
{
    dotxsi_motion motion = {DOTXSI_MOTION_ROTATION, channel_at, work, true, 1};

    work->channel = DOTXSI_CHANNEL_ROTATION;
    if (!depend_on_track(work, DOTXSI_CHANNEL_QUATERNION)) {
        motion.follows_keys = false;
        depend_on_components(work, work->node);
        depend_on_track(work, DOTXSI_CHANNEL_MATRIX);
    }
    add_node_track(work, &motion, "rotation", false);
}

static void animate_scale(animating *work)
{
    dotxsi_motion motion = {DOTXSI_MOTION_VECTOR, own_scale_at, work, .cost = 1};

    work->channel = DOTXSI_CHANNEL_SCALE;
    depend_on_components(work, work->node);
    motion.follows_keys = !depend_on_track(work, DOTXSI_CHANNEL_MATRIX);
    add_node_track(work, &motion, "scale", false);
}

static void animate_stretch(animating *work, bool outer)
{
    dotxsi_motion motion = {DOTXSI_MOTION_VECTOR, outer ? outer_scale_at : inner_scale_at, work,
                            false, work->node->depth + 1};

    work->channel = DOTXSI_CHANNEL_SCALE;
    for (const dotxsi_node *node = outer ? work->node->parent : work->node; node;
         node = scale_source(node))
        depend_on_components(work, node);
    add_node_track(work, &motion, "scale", outer);
}

static void animate_nodes(animating *work)
{
    spread_stretch(work);
    for (size_t i = 0; i < work->moving.count; i++) {
        unsigned moves = *moves_of_node(work, work->node = work->moving.items[i]);
        if (moves & MOVES_TRANSLATION)
            animate_translation(work);
        if (moves & MOVES_ROTATION)
            animate_rotation(work);
        if (moves & MOVES_STRETCH) {
            animate_stretch(work, true);
            animate_stretch(work, false);
        } else if (moves & MOVES_SCALE) {
            animate_scale(work);
        }
        *moves_of_node(work, work->node) = 0;
    }
    work->moving.count = 0;
}

static void animate_optics(animating *work, size_t node, const dotxsi_curve *const *curves,
                           size_t count)
{
    for (unsigned part = MOVES_TRANSLATION; part <= MOVES_ROTATION; part *= 2) {
        bool turns = part == MOVES_ROTATION;
        dotxsi_motion motion = {turns ? DOTXSI_MOTION_ROTATION : DOTXSI_MOTION_VECTOR, optics_at,
                                work, !turns, count};
        const dotxsi_curve *last = NULL;
        work->channel = turns ? DOTXSI_CHANNEL_ROTATION : DOTXSI_CHANNEL_TRANSLATION;
        for (size_t i = 0; i < count; i++)
            if (moves_of_channel(curves[i]->target.channel) & part)
                dotxsi_sample_with_curve(&work->tracks.sampler, last = curves[i]);
        if (!last)
            continue;
        dotxsi_tracks_add_motion(&work->tracks, &motion, last->target.block);
        dotxsi_tracks_add_channel(&work->tracks, node, turns ? "rotation" : "translation");
    }
}

static void animate_cameras_and_lights(animating *work)
{
    const dotxsi_gltf *gltf = work->gltf;

    for (size_t i = 0; i < gltf->scene->camera_count; i++) {
        const dotxsi_camera *camera = work->camera = &gltf->scene->cameras[i];
        animate_optics(work, gltf->first_camera_node + i, camera->curves, camera->curve_count);
    }
    work->camera = NULL;
    for (size_t i = 0; i < gltf->scene->light_count; i++) {
        const dotxsi_light *light = work->light = &gltf->scene->lights[i];
        animate_optics(work, gltf->first_light_node + i, light->curves, light->curve_count);
    }
    work->light = NULL;
}

static void animate_shapes(animating *work, const dotxsi_shape_animation *animation)
{
    const dotxsi_node *node = animation->mesh ? animation->mesh->node : NULL;

    if (!animation->curve || !animation->shape_count)
        return;
    if (!node || node->mesh != animation->mesh ||
        dotxsi_gltf_traits_of(work->gltf, node)->mesh == DOTXSI_GLB_NONE) {
        dotxsi_gltf_omit(work->gltf, "the animation of other parameters",
                         animation->curve->target.parameter, animation->block);
        return;
    }
    dotxsi_sample_with_curve(&work->tracks.sampler, animation->curve);
    dotxsi_tracks_add_shapes(&work->tracks, animation);
    dotxsi_tracks_add_channel(&work->tracks, dotxsi_gltf_place_of(work->gltf, node)->inner,
                              "weights");
}

/* glTF has no time before 0, so an early key moves the whole animation. */
static void note_animated_curve(animating *work, const dotxsi_curve *curve)
{
    dotxsi_key first = {0};

    (void)dotxsi_fcurve_get_key(curve->fcurve, 0, &first);
    work->tracks.sampler.origin = fmin(work->tracks.sampler.origin, first.frame);
    note_target(work, &curve->target, curve->block);
}

static void animate_scene(animating *work)
{
    const dotxsi_scene *scene = work->gltf->scene;

    for (size_t i = 0; i < scene->curve_count; i++)
        if (!scene->curves[i].action)
            note_animated_curve(work, &scene->curves[i]);
    animate_nodes(work);
    animate_cameras_and_lights(work);
    for (size_t i = 0; i < scene->shape_animation_count; i++)
        animate_shapes(work, &scene->shape_animations[i]);
    dotxsi_tracks_finish(&work->tracks, "scene");
}

static void animate_action(animating *work, const dotxsi_action *action)
{
    work->action = action;
    work->tracks.sampler.origin = action->start;
    for (size_t i = 0; i < action->curve_count; i++)
        note_animated_curve(work, action->curves[i]);
    for (size_t i = 0; i < action->static_value_count; i++)
        note_target(work, &action->static_values[i].target, action->static_values[i].block);
    animate_nodes(work);
    if (!dotxsi_tracks_finish(&work->tracks, action->name))
        dotxsi_gltf_omit(work->gltf, "actions that move no node", action->name, action->block);
}

void dotxsi_gltf_add_animations(dotxsi_gltf *gltf)
{
    animating work = {.gltf = gltf,
                      .tracks = {.sampler = {.gltf = gltf},
                                 .samplers = {.heap = gltf->heap},
                                 .channels = {.heap = gltf->heap}},
                      .moves = dotxsi_arena_zeroed(&gltf->arena, gltf->scene->node_count, 1)};

    animate_scene(&work);
    for (size_t i = 0; i < gltf->scene->action_count; i++)
        animate_action(&work, &gltf->scene->actions[i]);
}

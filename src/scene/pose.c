/* The evaluator: where the nodes are at a frame. */
#include "curves/curve.h"
#include "scene/drivers.h"
#include "scene/rotation.h"

#include <string.h>

typedef struct moment {
    const dotxsi_scene *scene;
    const dotxsi_action *action;
    double frame;
} moment;

/* Sets *number, if anything drives it. */
static bool drive_number(dotxsi_driver driver, double frame, double unit, double *number)
{
    if (driver.curve)
        *number = unit * dotxsi_fcurve_evaluate(driver.curve->fcurve, frame);
    else if (driver.value)
        *number = unit * *driver.value;
    return driver.curve || driver.value;
}

/* The file's order is w, x, y, z, and its quaternions are the conjugates of ours. */
static void quaternion_of_key(const dotxsi_curve *curves, size_t key, double rotation[4])
{
    rotation[3] = dotxsi_value_after(curves[0].fcurve, key);
    for (int i = 0; i < 3; i++)
        rotation[i] = -dotxsi_value_after(curves[1 + i].fcurve, key);
}

/* The four curves have their keys at the same frames. */
static void evaluate_quaternion(const dotxsi_curve *curves, double frame, double rotation[4])
{
    const double *frames = curves->fcurve->frames;
    size_t count = curves->fcurve->info.key_count;
    size_t passed = dotxsi_count_frames_until(frames, count, frame);
    size_t before = passed ? passed - 1 : 0, after = passed < count ? passed : count - 1;
    double from[4], to[4];

    quaternion_of_key(curves, before, from);
    quaternion_of_key(curves, after, to);
    dotxsi_rotation_blend(
        from, to, before == after ? 0 : (frame - frames[before]) / (frames[after] - frames[before]),
        rotation);
}

static void evaluate_matrix(const dotxsi_curve *curves, double frame, dotxsi_pose *pose)
{
    for (int i = 0; i < 16; i++)
        if (i % 4 != 3)
            pose->local.m[i] = dotxsi_fcurve_evaluate(curves[i].fcurve, frame);
    dotxsi_matrix_decompose(&pose->local, &pose->transform);
}

static void apply_drivers(const moment *when, const dotxsi_drivers *drivers, dotxsi_pose *pose)
{
    const dotxsi_node *node = drivers->node;
    dotxsi_transform *transform = &pose->transform;
    double angles[3], visibility = node->visible;
    bool moved = false, turned = false;

    if (drivers->matrix.curve)
        evaluate_matrix(drivers->matrix.curve, when->frame, pose);
    for (int i = 0; i < 3; i++) {
        angles[i] = node->euler[i];
        moved |= drive_number(drivers->translation[i], when->frame, 1, &transform->translation[i]);
        moved |= drive_number(drivers->scale[i], when->frame, 1, &transform->scale[i]);
        turned |=
            drive_number(drivers->rotation[i], when->frame, when->scene->angle_unit, &angles[i]);
    }
    if (turned)
        dotxsi_rotation_from_euler(angles, node->rotation_order, transform->rotation);
    if (drivers->quaternion.curve)
        evaluate_quaternion(drivers->quaternion.curve, when->frame, transform->rotation);
    if (moved || turned || drivers->quaternion.curve)
        pose->local = dotxsi_transform_matrix(transform);
    drive_number(drivers->visibility, when->frame, 1, &visibility);
    pose->visible = visibility >= 0.5;
}

/* Sets what does not depend on the parent. */
static void pose_alone(const moment *when, const dotxsi_node *node, dotxsi_pose *pose)
{
    dotxsi_drivers drivers;

    pose->transform = node->transform;
    pose->local = node->matrix;
    pose->visible = node->visible;
    if ((node->drivers || when->action) && dotxsi_drivers_of(node, when->action, &drivers))
        apply_drivers(when, &drivers, pose);
}

/* Moves the inherited scale S from before the node's rotation R to after it: R becomes S^-1 R S.
 * An axis that S has flattened cannot be restored, and stays flat. */
static void inherit_scale(dotxsi_pose *pose, const double scale[3])
{
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            double ratio = scale[axis] / scale[i];
            pose->local.m[4 * axis + i] *= isfinite(ratio) ? ratio : 1;
        }
        pose->chain_scale[axis] *= scale[axis];
    }
}

/* `parent` is NULL for a root. */
static void pose_node(const moment *when, const dotxsi_node *node, const dotxsi_pose *parent,
                      dotxsi_pose *pose)
{
    pose_alone(when, node, pose);
    memcpy(pose->chain_scale, pose->transform.scale, sizeof pose->chain_scale);
    if (parent && node->hierarchical_scaling)
        inherit_scale(pose, parent->chain_scale);
    pose->world = parent ? dotxsi_matrix_multiply(&parent->world, &pose->local) : pose->local;
}

void dotxsi_scene_pose(const dotxsi_scene *scene, const dotxsi_action *action, double frame,
                       dotxsi_pose *poses)
{
    const moment when = {scene, action, frame};

    for (size_t i = 0; i < scene->node_count; i++) {
        const dotxsi_node *node = &scene->nodes[i];
        pose_node(&when, node, node->parent ? &poses[node->parent - scene->nodes] : NULL,
                  &poses[i]);
    }
}

/* Carries *pose down the `length` nodes that end with `last`. Nodes only point upwards, and halving
 * the path reverses it with no memory and a recursion as deep as the length has bits. */
static void pose_along_path(const moment *when, const dotxsi_node *last, size_t length,
                            dotxsi_pose *pose)
{
    if (length == 1) {
        dotxsi_pose parent = *pose;
        pose_node(when, last, last->parent ? &parent : NULL, pose);
        return;
    }
    const dotxsi_node *middle = last;
    for (size_t i = 0; i < length / 2; i++)
        middle = middle->parent;
    pose_along_path(when, middle, length - length / 2, pose);
    pose_along_path(when, last, length / 2, pose);
}

dotxsi_pose dotxsi_node_pose(const dotxsi_scene *scene, const dotxsi_node *node,
                             const dotxsi_action *action, double frame)
{
    dotxsi_pose pose = {0};

    pose_along_path(&(moment){scene, action, frame}, node, node->depth + 1, &pose);
    return pose;
}

dotxsi_transform dotxsi_node_transform(const dotxsi_scene *scene, const dotxsi_node *node,
                                       const dotxsi_action *action, double frame)
{
    dotxsi_pose pose;

    pose_alone(&(moment){scene, action, frame}, node, &pose);
    return pose.transform;
}

#define SAMPLED_RUN 256

/* Fills the first three numbers of each value. False when nothing drives them. */
static bool sample_components(const dotxsi_driver drivers[3], const double rest[3], double unit,
                              const double *frames, size_t count, double *values)
{
    double run[SAMPLED_RUN];
    bool driven = false;

    for (size_t axis = 0; axis < 3; axis++) {
        const dotxsi_curve *curve = drivers[axis].curve;
        double fixed = drivers[axis].value ? unit * *drivers[axis].value : rest[axis];
        for (size_t i = 0; i < count; i++) {
            size_t at = i % SAMPLED_RUN, left = count - i;
            if (curve && at == 0)
                dotxsi_fcurve_evaluate_many(curve->fcurve, frames + i,
                                            left < SAMPLED_RUN ? left : SAMPLED_RUN, run);
            values[4 * i + axis] = curve ? unit * run[at] : fixed;
        }
        driven |= curve || drivers[axis].value;
    }
    return driven;
}

static void sample_rotation(const dotxsi_scene *scene, const dotxsi_drivers *drivers,
                            const double *frames, size_t count, double *values)
{
    const dotxsi_node *node = drivers->node;
    bool turned =
        sample_components(drivers->rotation, node->euler, scene->angle_unit, frames, count, values);

    for (size_t i = 0; i < count; i++, values += 4) {
        if (drivers->quaternion.curve)
            evaluate_quaternion(drivers->quaternion.curve, frames[i], values);
        else if (turned)
            dotxsi_rotation_from_euler((const double[]){values[0], values[1], values[2]},
                                       node->rotation_order, values);
        else
            memcpy(values, node->transform.rotation, sizeof node->transform.rotation);
    }
}

static const double *part_of_transform(const dotxsi_transform *transform, dotxsi_channel channel)
{
    return channel == DOTXSI_CHANNEL_ROTATION ? transform->rotation
           : channel == DOTXSI_CHANNEL_SCALE  ? transform->scale
                                              : transform->translation;
}

void dotxsi_node_sample(const dotxsi_scene *scene, const dotxsi_node *node,
                        const dotxsi_action *action, dotxsi_channel channel, const double *frames,
                        size_t count, double *values)
{
    bool turns = channel == DOTXSI_CHANNEL_ROTATION;
    dotxsi_drivers drivers;

    for (size_t i = 0; i < count; i++)
        values[4 * i + 3] = 0;
    if (!dotxsi_drivers_of(node, action, &drivers) || drivers.matrix.curve) {
        for (size_t i = 0; i < count; i++) {
            dotxsi_transform whole = dotxsi_node_transform(scene, node, action, frames[i]);
            memcpy(values + 4 * i, part_of_transform(&whole, channel),
                   (turns ? 4 : 3) * sizeof *values);
        }
    } else if (turns) {
        sample_rotation(scene, &drivers, frames, count, values);
    } else {
        sample_components(channel == DOTXSI_CHANNEL_SCALE ? drivers.scale : drivers.translation,
                          part_of_transform(&node->transform, channel), 1, frames, count, values);
    }
}

/* Uses a scene as a trusting client would, so that a sanitizer sees any index that is wrong. */
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double frames[] = {-3, 1, 2.5, 1e9};

static void touch_attribute(const dotxsi_attribute *attribute)
{
    REQUIRE(strlen(attribute->name) + strlen(attribute->owner) + strlen(attribute->semantic_name) <
            SIZE_MAX);
    for (size_t i = 0; i < attribute->count * attribute->width; i++)
        REQUIRE(isfinite(attribute->values[i]));
    for (size_t i = 0; attribute->elements && i < attribute->count; i++)
        REQUIRE(attribute->elements[i] >= 0);
}

static void touch_mesh_attribute(const dotxsi_mesh *mesh, const dotxsi_attribute *attribute)
{
    double *values = calloc(attribute->count * attribute->width + 1, sizeof *values);

    REQUIRE(values);
    for (size_t corner = 0; corner < mesh->corner_count; corner++) {
        size_t index = dotxsi_corner_index(attribute, corner);
        REQUIRE(index == DOTXSI_NO_INDEX || index < attribute->count);
        REQUIRE((index == DOTXSI_NO_INDEX) == !dotxsi_corner_value(attribute, corner) ||
                !attribute->width);
    }
    dotxsi_mesh_values_at(mesh, attribute, frames[2], values);
    free(values);
}

static void touch_mesh(const dotxsi_scene *scene, const dotxsi_mesh *mesh)
{
    size_t corner = 0;

    REQUIRE(mesh->positions->width >= 3 && (!mesh->normals || mesh->normals->width >= 3));
    REQUIRE((!mesh->uvs || mesh->uvs->width >= 2) && (!mesh->colors || mesh->colors->width >= 4));
    for (size_t i = 0; i < mesh->face_count; i++) {
        const dotxsi_attribute *uvs = dotxsi_material_uvs(scene, mesh->faces[i].material, mesh);
        REQUIRE(mesh->faces[i].first_corner == corner && (!uvs || uvs->width >= 2));
        corner += mesh->faces[i].corner_count;
    }
    REQUIRE(corner == mesh->corner_count);
    while (corner--)
        REQUIRE(mesh->corner_vertices[corner] < mesh->positions->count &&
                mesh->corner_vertices[corner] == dotxsi_corner_index(mesh->positions, corner));
    for (size_t i = 0; i < mesh->attribute_count; i++)
        touch_mesh_attribute(mesh, &mesh->attributes[i]);
    for (size_t i = 0; i < mesh->envelope_count; i++) {
        const dotxsi_envelope *envelope = &mesh->envelopes[i];
        REQUIRE((size_t)(envelope->bone - scene->nodes) < scene->node_count);
        for (size_t j = 0; j < envelope->count; j++)
            REQUIRE((size_t)envelope->vertices[j] < mesh->positions->count &&
                    isfinite(envelope->weights[j]));
    }
}

static void touch_shape_animation(const dotxsi_shape_animation *animation)
{
    for (size_t i = 0; i < animation->shape_count; i++) {
        for (size_t j = 0; j < animation->shapes[i].change_count; j++) {
            const dotxsi_shape_change *change = &animation->shapes[i].changes[j];
            for (size_t k = 0; k < change->count; k++)
                REQUIRE((size_t)change->elements[k] < change->base->count);
        }
    }
    for (size_t i = 0; i < DOTXSI_COUNT_OF(frames); i++) {
        dotxsi_shape_blend blend = dotxsi_shape_blend_at(animation, frames[i]);
        for (size_t side = 0; side < 2; side++)
            REQUIRE(blend.shapes[side] == DOTXSI_NO_INDEX
                        ? blend.weights[side] == 0
                        : blend.shapes[side] < animation->shape_count);
    }
}

static void touch_poses(const dotxsi_scene *scene, const dotxsi_action *action)
{
    dotxsi_pose *poses = calloc(scene->node_count + 1, sizeof *poses);

    REQUIRE(poses);
    dotxsi_scene_pose(scene, action, frames[2], poses);
    if (scene->node_count) {
        size_t last = scene->node_count - 1;
        dotxsi_pose alone = dotxsi_node_pose(scene, &scene->nodes[last], action, frames[2]);
        for (size_t i = 0; i < DOTXSI_COUNT_OF(alone.world.m); i++)
            REQUIRE(alone.world.m[i] == poses[last].world.m[i] || isnan(alone.world.m[i]));
    }
    free(poses);
}

void fuzz_touch_scene(dotxsi_doc *doc)
{
    const dotxsi_scene *scene = NULL;

    REQUIRE(dotxsi_doc_scene(doc, &scene) == DOTXSI_OK);
    for (size_t i = 0; i < scene->node_count; i++)
        REQUIRE(!scene->nodes[i].parent || scene->nodes[i].parent < &scene->nodes[i]);
    for (size_t i = 0; i < scene->attribute_count; i++)
        touch_attribute(&scene->attributes[i]);
    for (size_t i = 0; i < scene->mesh_count; i++)
        touch_mesh(scene, &scene->meshes[i]);
    for (size_t i = 0; i < scene->shape_animation_count; i++)
        touch_shape_animation(&scene->shape_animations[i]);
    for (size_t i = 0; i < scene->curve_count; i++)
        for (size_t j = 0; j < DOTXSI_COUNT_OF(frames); j++)
            REQUIRE(isfinite(dotxsi_fcurve_evaluate(scene->curves[i].fcurve, frames[j])));
    for (size_t i = 0; i < scene->camera_count; i++)
        REQUIRE(dotxsi_camera_at(&scene->cameras[i], frames[2]).block == scene->cameras[i].block);
    for (size_t i = 0; i < scene->light_count; i++)
        REQUIRE(dotxsi_light_at(&scene->lights[i], frames[2]).block == scene->lights[i].block);
    touch_poses(scene, NULL);
    for (size_t i = 0; i < scene->action_count && i < 4; i++)
        touch_poses(scene, &scene->actions[i]);
}

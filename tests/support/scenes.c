#include "support/scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static dotxsi_doc *last_doc;

int free_last_scene(void **state)
{
    (void)state;
    dotxsi_doc_free(last_doc);
    last_doc = NULL;
    return 0;
}

const dotxsi_scene *scene_with_errors(size_t errors, int version, const char *body)
{
    size_t room = strlen(body) + 32;
    char *text = malloc(room);
    const dotxsi_scene *scene = NULL;

    free_last_scene(NULL);
    int size = version ? snprintf(text, room, "xsi %04dtxt 0032\n%s", version, body)
                       : snprintf(text, room, "%s", body);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    dotxsi_status status =
        dotxsi_parse(text, (size_t)size, &(dotxsi_options){.fragment = !version}, &last_doc);
    free(text);
    assert_int_equal(status, DOTXSI_OK);
    size_t found = dotxsi_doc_diagnostic_total(last_doc, DOTXSI_ERROR);
    for (size_t i = 0; found != errors && i < dotxsi_doc_diagnostic_count(last_doc); i++)
        print_error("%s: %s\n", dotxsi_doc_diagnostic(last_doc, i)->path,
                    dotxsi_doc_diagnostic(last_doc, i)->message);
    assert_int_equal(found, errors);
    assert_int_equal(dotxsi_doc_scene(last_doc, &scene), DOTXSI_OK);
    assert_scene_is_consistent(scene);
    return scene;
}

void assert_numbers_at(const double *actual, const double *expected, size_t count, const char *file,
                       int line)
{
    for (size_t i = 0; i < count; i++)
        assert_near_at(actual ? actual[i] : NAN, expected[i], 1e-6, file, line);
}

#define assert_null_or_among(item, array, count)                                                   \
    assert_true(!(item) || ((item) >= (array) && (item) < (array) + (count)))

static void check_attribute(const dotxsi_attribute *attribute)
{
    assert_true(dotxsi_block_is_sound(attribute->block));
    assert_true(attribute->name && attribute->owner && attribute->semantic_name);
    for (size_t i = 0; i < attribute->count * attribute->width; i++)
        assert_true(isfinite(attribute->values[i]));
}

static void check_corners(const dotxsi_mesh *mesh, const dotxsi_attribute *attribute)
{
    double *values = malloc((attribute->count * attribute->width + 1) * sizeof *values);

    dotxsi_mesh_values_at(mesh, attribute, 1.5, values);
    free(values);
    for (size_t corner = 0; corner < mesh->corner_count; corner++) {
        size_t index = dotxsi_corner_index(attribute, corner);
        assert_true(index == DOTXSI_NO_INDEX || index < attribute->count);
        if (attribute == mesh->positions)
            assert_int_equal(index, mesh->corner_vertices[corner]);
    }
    assert_null(dotxsi_corner_value(attribute, mesh->corner_count));
}

static void check_mesh(const dotxsi_scene *scene, const dotxsi_mesh *mesh)
{
    size_t corners = 0;

    assert_true(mesh->positions->width >= 3);
    assert_null_or_among(mesh->positions, mesh->attributes, mesh->attribute_count);
    assert_null_or_among(mesh->node, scene->nodes, scene->node_count);
    for (size_t i = 0; i < mesh->face_count; i++) {
        const dotxsi_face *face = &mesh->faces[i];
        const dotxsi_attribute *uvs = dotxsi_material_uvs(scene, face->material, mesh);
        assert_int_equal(face->first_corner, corners);
        assert_null_or_among(face->material, scene->materials, scene->material_count);
        assert_null_or_among(uvs, mesh->attributes, mesh->attribute_count);
        corners += face->corner_count;
    }
    assert_int_equal(corners, mesh->corner_count);
    for (size_t i = 0; i < mesh->attribute_count; i++)
        check_corners(mesh, &mesh->attributes[i]);
    for (size_t i = 0; i < mesh->envelope_count; i++) {
        const dotxsi_envelope *envelope = &mesh->envelopes[i];
        assert_in_range(envelope->bone - scene->nodes, 0, scene->node_count - 1);
        for (size_t j = 0; j < envelope->count; j++)
            assert_true((size_t)envelope->vertices[j] < mesh->positions->count);
    }
}

static void check_shape(const dotxsi_shape *shape)
{
    for (size_t i = 0; i < shape->change_count; i++)
        for (size_t j = 0; j < shape->changes[i].count; j++)
            assert_true((size_t)shape->changes[i].elements[j] < shape->changes[i].base->count);
}

static void check_curve(const dotxsi_scene *scene, const dotxsi_curve *curve)
{
    assert_true(*curve->name && curve->target.parameter);
    assert_true(dotxsi_fcurve_describe(curve->fcurve).key_count > 0);
    assert_null_or_among(curve->target.node, scene->nodes, scene->node_count);
    assert_null_or_among(curve->action, scene->actions, scene->action_count);
}

/* One node at a time must give what all at once does. */
static void check_poses(const dotxsi_scene *scene, const dotxsi_action *action)
{
    dotxsi_pose *poses = malloc((scene->node_count + 1) * sizeof *poses);
    size_t step = scene->node_count / 16 + 1;

    dotxsi_scene_pose(scene, action, 2.5, poses);
    for (size_t i = 0; i < scene->node_count; i += step) {
        dotxsi_pose pose = dotxsi_node_pose(scene, &scene->nodes[i], action, 2.5);
        dotxsi_transform transform = dotxsi_node_transform(scene, &scene->nodes[i], action, 2.5);
        assert_memory_equal(&pose.world, &poses[i].world, sizeof pose.world);
        assert_memory_equal(&transform, &poses[i].transform, sizeof transform);
    }
    free(poses);
}

static void check_node(const dotxsi_node *node)
{
    const dotxsi_block *above = dotxsi_block_parent(node->block);

    while (above && strcmp(dotxsi_block_type(above), "Frame") != 0 &&
           strcmp(dotxsi_block_type(above), "SI_Model") != 0)
        above = dotxsi_block_parent(above);
    assert_ptr_equal(node->parent ? node->parent->block : NULL, above);
    assert_true(!node->parent || node->parent < node);
    assert_int_equal(node->depth, node->parent ? node->parent->depth + 1 : 0);
}

void assert_scene_is_consistent(const dotxsi_scene *scene)
{
    for (size_t i = 0; i < scene->node_count; i++)
        check_node(&scene->nodes[i]);
    for (size_t i = 0; i < scene->attribute_count; i++)
        check_attribute(&scene->attributes[i]);
    for (size_t i = 0; i < scene->mesh_count; i++)
        check_mesh(scene, &scene->meshes[i]);
    for (size_t i = 0; i < scene->shape_animation_count; i++)
        for (size_t j = 0; j < scene->shape_animations[i].shape_count; j++)
            check_shape(&scene->shape_animations[i].shapes[j]);
    for (size_t i = 0; i < scene->curve_count; i++)
        check_curve(scene, &scene->curves[i]);
    for (size_t i = 0; i < scene->camera_count; i++)
        assert_ptr_equal(dotxsi_camera_at(&scene->cameras[i], 2).block, scene->cameras[i].block);
    for (size_t i = 0; i < scene->light_count; i++)
        assert_ptr_equal(dotxsi_light_at(&scene->lights[i], 2).block, scene->lights[i].block);
    check_poses(scene, NULL);
    for (size_t i = 0; i < scene->action_count; i++)
        check_poses(scene, &scene->actions[i]);
}

/* Envelopes as a glTF skin, in which each vertex's weights total 1. */
#include "gltf/mesh.h"

#include <stdio.h>
#include <stdlib.h>

/* Every vertex pays for the one with the most. */
#define SKIN_MOST_INFLUENCES 32

/* Less than this short of 100 per cent is rounding in the file. */
#define SKIN_ROUNDING 0.01

typedef struct skinning {
    dotxsi_gltf_mesh *work;
    const dotxsi_node **joints;
    size_t joint_count;
    bool truncated;
} skinning;

static size_t joint_of_node(skinning *skin, const dotxsi_node *node)
{
    dotxsi_gltf_traits *traits = dotxsi_gltf_traits_of(skin->work->gltf, node);

    if (traits->joint == DOTXSI_GLB_NONE) {
        if (skin->joint_count > UINT16_MAX)
            dotxsi_heap_fail(skin->work->gltf->heap, DOTXSI_TOO_LARGE);
        skin->joints[traits->joint = skin->joint_count++] = node;
    }
    return traits->joint;
}

/* Sorts the weights by vertex, and leaves each vertex room for one more. */
static void gather_influences(skinning *skin)
{
    dotxsi_gltf_mesh *work = skin->work;
    const dotxsi_envelope *first = work->mesh->envelopes, *end = first + work->mesh->envelope_count;
    size_t vertex_count = work->mesh->positions->count, total = 0;
    size_t *starts = dotxsi_arena_zeroed(&work->scratch, vertex_count, sizeof *starts);
    size_t *counts = dotxsi_arena_zeroed(&work->scratch, vertex_count, sizeof *counts);

    for (const dotxsi_envelope *envelope = first; envelope < end; envelope++)
        for (size_t i = 0; i < envelope->count; i++)
            starts[envelope->vertices[i]]++;
    for (size_t i = 0; i < vertex_count; i++) {
        size_t room = starts[i] + 1;
        starts[i] = total;
        total += room;
    }
    work->influences = dotxsi_arena_zeroed(&work->scratch, total, sizeof *work->influences);
    for (const dotxsi_envelope *envelope = first; envelope < end; envelope++) {
        size_t joint = joint_of_node(skin, envelope->bone);
        for (size_t i = 0; i < envelope->count; i++) {
            int32_t vertex = envelope->vertices[i];
            if (envelope->weights[i] > 1e-20)
                work->influences[starts[vertex] + counts[vertex]++] =
                    (dotxsi_gltf_influence){dotxsi_gltf_clamp(envelope->weights[i], 0, 1e9), joint};
        }
    }
    work->influence_starts = starts;
    work->influence_counts = counts;
}

static int order_by_joint(const void *left, const void *right)
{
    const dotxsi_gltf_influence *a = left, *b = right;
    return (a->joint > b->joint) - (a->joint < b->joint);
}

static int order_by_weight(const void *left, const void *right)
{
    const dotxsi_gltf_influence *a = left, *b = right;
    return a->weight == b->weight ? order_by_joint(a, b) : a->weight < b->weight ? 1 : -1;
}

static double total_weight(const dotxsi_gltf_influence *influences, size_t count)
{
    double total = 0;

    for (size_t i = 0; i < count; i++)
        total += influences[i].weight;
    return total;
}

/* Leaves one influence for each joint, the strongest first. Returns how many that is. */
static size_t merge_influences(dotxsi_gltf_influence *influences, size_t count)
{
    size_t kept = 1;

    if (count == 1)
        return 1;
    qsort(influences, count, sizeof *influences, order_by_joint);
    for (size_t i = 1; i < count; i++) {
        if (influences[i].joint == influences[kept - 1].joint)
            influences[kept - 1].weight += influences[i].weight;
        else
            influences[kept++] = influences[i];
    }
    qsort(influences, kept, sizeof *influences, order_by_weight);
    return kept;
}

/* The engines that read 1.x give what is missing to the mesh's own frame. Softimage normalises,
 * and leaves to the mesh only a vertex that has no weight at all. */
static size_t settle_influences(skinning *skin, dotxsi_gltf_influence *influences, size_t count)
{
    const dotxsi_gltf_mesh *work = skin->work;
    double missing = 100 - total_weight(influences, count);

    if (!count || (missing > SKIN_ROUNDING && work->gltf->is_version_1))
        influences[count++] =
            (dotxsi_gltf_influence){missing, joint_of_node(skin, work->mesh->node)};
    count = merge_influences(influences, count);
    if (count > SKIN_MOST_INFLUENCES) {
        count = SKIN_MOST_INFLUENCES;
        skin->truncated = true;
    }
    double total = total_weight(influences, count);
    for (size_t i = 0; i < count; i++)
        influences[i].weight /= total;
    return count;
}

static size_t add_inverse_bind_matrices(const skinning *skin)
{
    dotxsi_gltf *gltf = skin->work->gltf;
    dotxsi_glb_array array = {DOTXSI_GLB_FLOAT, 16, .count = skin->joint_count};
    float *values = dotxsi_glb_allocate(&gltf->glb, &array);

    for (size_t i = 0; i < skin->joint_count; i++) {
        const dotxsi_node *bone = skin->joints[i];
        dotxsi_matrix matrix;
        if (!dotxsi_matrix_invert(&bone->bind_pose, &matrix))
            dotxsi_gltf_omit(gltf, "bind poses that cannot be inverted", NULL, bone->block);
        matrix = dotxsi_matrix_multiply(&matrix, &skin->work->mesh->node->bind_pose);
        for (int j = 0; j < 16; j++)
            *values++ = dotxsi_glb_float(&gltf->glb, matrix.m[j]);
    }
    return dotxsi_glb_add_accessor(&gltf->glb, &array);
}

static size_t write_skin(const skinning *skin)
{
    dotxsi_gltf *gltf = skin->work->gltf;
    dotxsi_text *json =
        dotxsi_glb_begin(&gltf->glb, DOTXSI_GLB_SKINS, skin->work->mesh->node->name);

    dotxsi_glb_whole(json, "inverseBindMatrices", add_inverse_bind_matrices(skin));
    dotxsi_glb_raw(json, "joints", "[");
    for (size_t i = 0; i < skin->joint_count; i++) {
        dotxsi_glb_whole(json, NULL, dotxsi_gltf_place_of(gltf, skin->joints[i])->inner);
        dotxsi_gltf_traits_of(gltf, skin->joints[i])->joint = DOTXSI_GLB_NONE;
    }
    dotxsi_text_add_string(json, "]");
    return dotxsi_glb_end(&gltf->glb, DOTXSI_GLB_SKINS);
}

size_t dotxsi_gltf_add_skin(dotxsi_gltf_mesh *work)
{
    const dotxsi_mesh *mesh = work->mesh;
    skinning skin = {.work = work};

    work->joint_sets = 0;
    if (!mesh->envelope_count)
        return DOTXSI_GLB_NONE;
    skin.joints = dotxsi_arena_zeroed(&work->scratch, mesh->envelope_count + 1, sizeof(void *));
    gather_influences(&skin);
    for (size_t i = 0; i < mesh->positions->count; i++) {
        size_t *count = &work->influence_counts[i];
        *count = settle_influences(&skin, work->influences + work->influence_starts[i], *count);
        if (*count > 4 * work->joint_sets)
            work->joint_sets = (*count + 3) / 4;
    }
    if (skin.truncated)
        dotxsi_gltf_omit(work->gltf, "the weakest weights of vertices that have over 32", NULL,
                         mesh->block);
    return write_skin(&skin);
}

static void add_weight_set(dotxsi_gltf_mesh *work, dotxsi_gltf_primitive *primitive, size_t set)
{
    dotxsi_glb *glb = &work->gltf->glb;
    size_t count = primitive->vertex_count;
    dotxsi_glb_array joint_array = {DOTXSI_GLB_UINT16, 4, count, .target = DOTXSI_GLB_VERTICES};
    dotxsi_glb_array weight_array = {DOTXSI_GLB_FLOAT, 4, count, .target = DOTXSI_GLB_VERTICES};
    uint16_t *joints = dotxsi_glb_allocate(glb, &joint_array);
    float *weights = dotxsi_glb_allocate(glb, &weight_array);
    char name[16];

    for (size_t i = 0; i < count; i++) {
        uint32_t vertex = dotxsi_gltf_record(work, primitive->first_vertex + i)->element;
        const dotxsi_gltf_influence *influences = work->influences + work->influence_starts[vertex];
        for (size_t j = 4 * set; j < 4 * set + 4; j++) {
            bool used = j < work->influence_counts[vertex];
            *joints++ = used ? (uint16_t)influences[j].joint : 0;
            *weights++ = used ? (float)influences[j].weight : 0;
        }
    }
    (void)snprintf(name, sizeof name, "JOINTS_%u", (unsigned char)set);
    dotxsi_glb_whole(&primitive->json, name, dotxsi_glb_add_accessor(glb, &joint_array));
    (void)snprintf(name, sizeof name, "WEIGHTS_%u", (unsigned char)set);
    dotxsi_glb_whole(&primitive->json, name, dotxsi_glb_add_accessor(glb, &weight_array));
}

void dotxsi_gltf_add_weights(dotxsi_gltf_mesh *work, dotxsi_gltf_primitive *primitive)
{
    for (size_t set = 0; set < work->joint_sets; set++)
        add_weight_set(work, primitive, set);
}

/* A mesh's normals against its faces. */
#include "rules/rules.h"

#include "base/real_text.h"

#include <math.h>

enum {
    MOST_FACES_COMPARED = 2048 /* the result is a mean, which an even sample gives as well */
};

/* Cosines between a face and the normals at its corners. A sound smooth mesh has a mean near 0.9,
 * but a coarse one can fall to 0.3, so a low mean alone is no fault. Normals that are on the wrong
 * up axis gain 0.5 or more when they are turned. */
static const double backward_cosine = -0.3;
static const double most_backward_share = 1.0 / 3;
static const double clear_agreement = 0.8, clear_gain = 0.25;

typedef struct vector3 {
    double x, y, z;
} vector3;

typedef struct normal_agreement {
    size_t faces, backward;
    double as_given, turned_to_y_up, turned_to_z_up;
    const dotxsi_pool *pool;
} normal_agreement;

/* In single precision, so that a mere check and a full load agree. */
static vector3 element_of(const dotxsi_pool *pool, size_t index)
{
    if (pool->block->narrow) {
        const float *values = (const float *)pool->values + 3 * index;
        return (vector3){values[0], values[1], values[2]};
    }
    const double *values = (const double *)pool->values + 3 * index;
    return (vector3){(float)values[0], (float)values[1], (float)values[2]};
}

static double dot3(vector3 left, vector3 right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

static vector3 position_of(const dotxsi_mesh_parts *mesh, int32_t vertex)
{
    const dotxsi_binding *rows = mesh->position_binding;
    return element_of(mesh->positions,
                      (size_t)(rows ? rows->indices[(size_t)vertex * rows->stride] : vertex));
}

static void compare_face(const dotxsi_mesh_parts *mesh, const dotxsi_face_list *list,
                         const dotxsi_binding *normals, size_t first, size_t size,
                         normal_agreement *sum)
{
    vector3 face = {0}, given = {0};
    vector3 previous = position_of(mesh, list->vertices[(first + size - 1) * list->stride]);

    for (size_t corner = first; corner < first + size; corner++) {
        vector3 point = position_of(mesh, list->vertices[corner * list->stride]);
        vector3 normal =
            element_of(normals->pool, (size_t)normals->indices[corner * normals->stride]);
        /* Newell's method, which suits concave polygons too. */
        face.x += (previous.y - point.y) * (previous.z + point.z);
        face.y += (previous.z - point.z) * (previous.x + point.x);
        face.z += (previous.x - point.x) * (previous.y + point.y);
        given = (vector3){given.x + normal.x, given.y + normal.y, given.z + normal.z};
        previous = point;
    }
    double lengths = sqrt(dot3(face, face) * dot3(given, given));
    if (!(lengths > 0 && lengths < HUGE_VAL))
        return;
    sum->faces++;
    sum->backward += dot3(face, given) < backward_cosine * lengths;
    sum->as_given += dot3(face, given) / lengths;
    sum->turned_to_y_up += dot3(face, (vector3){given.x, given.z, -given.y}) / lengths;
    sum->turned_to_z_up += dot3(face, (vector3){given.x, -given.z, given.y}) / lengths;
}

static const dotxsi_binding *normals_of(const dotxsi_face_list *list)
{
    for (size_t i = 0; i < list->binding_count; i++) {
        const dotxsi_binding *binding = &list->bindings[i];
        if (binding->pool && binding->pool->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL &&
            binding->pool->width == 3 && !binding->block->faulty)
            return binding;
    }
    return NULL;
}

/* Only while the normals' own faces keep step with the mesh's, which in real files they do. */
static void compare_list(const dotxsi_mesh_parts *mesh, const dotxsi_face_list *list, size_t step,
                         normal_agreement *sum)
{
    const dotxsi_binding *normals = list->block->faulty || list->strips ? NULL : normals_of(list);

    if (!normals)
        return;
    size_t faces = normals->sizes ? normals->face_count : list->face_count;
    for (size_t face = 0, corner = 0, next = 0; face < faces; face++) {
        size_t size = list->sizes ? (size_t)list->sizes[face] : 3;
        if (normals->polygons && (size_t)normals->polygons[face] != face)
            break;
        if (face == next && size >= 3) {
            compare_face(mesh, list, normals, corner, size, sum);
            sum->pool = normals->pool;
        }
        next += face == next ? step : 0;
        corner += size;
    }
}

static void check_direction(dotxsi_checker *checker)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;
    normal_agreement sum = {0};
    size_t faces = 0;

    for (size_t i = 0; i < mesh->lists.count; i++)
        faces += mesh->lists.items[i].face_count;
    /* An odd step does not fall into the rhythm of quads that were split in two. */
    for (size_t i = 0; i < mesh->lists.count; i++)
        compare_list(mesh, &mesh->lists.items[i], faces / MOST_FACES_COMPARED | 1, &sum);
    if (!sum.faces)
        return;
    double count = (double)sum.faces, mean = sum.as_given / count;
    double turned = fmax(sum.turned_to_y_up, sum.turned_to_z_up) / count;
    bool to_y_up = sum.turned_to_y_up >= sum.turned_to_z_up;
    dotxsi_fault fault = {.code = DOTXSI_CODE_NORMALS_DISAGREE,
                          .block = sum.pool->block,
                          .value = sum.pool->declared};

    if (turned > clear_agreement && turned > mean + clear_gain)
        dotxsi_report(checker->reading, &fault,
                      "the normals of %s do not follow its faces: the exporter turned the "
                      "positions to %c-up, "
                      "but left the normals %c-up",
                      dotxsi_label(checker->reading, mesh->block), to_y_up ? 'Y' : 'Z',
                      to_y_up ? 'Z' : 'Y');
    /* In a left-handed file the front of a face may be the other side. */
    else if ((double)sum.backward > most_backward_share * count && !checker->left_handed)
        dotxsi_report(checker->reading, &fault,
                      "the normals of %s point to the back of %.0f%% of its faces; those are "
                      "probably wound the wrong way",
                      dotxsi_label(checker->reading, mesh->block),
                      100 * (double)sum.backward / count);
}

static void check_lengths(dotxsi_reading *reading, const dotxsi_pool *pool)
{
    dotxsi_fault fault = {.code = DOTXSI_CODE_NORMAL_LENGTH, .block = pool->block};
    size_t first = 0, size = 3 * (pool->block->narrow ? sizeof(float) : sizeof(double));

    for (size_t i = 0; i < pool->count; i++) {
        vector3 normal = element_of(pool, i);
        if (dotxsi_is_off_unit(dot3(normal, normal)) &&
            dotxsi_add_place(&fault, (const char *)pool->values + i * size))
            first = i;
    }
    if (!fault.value)
        return;
    vector3 normal = element_of(pool, first);
    dotxsi_report(reading, &fault, "normal %zu has the length %s, and should have 1", first,
                  dotxsi_real(round(sqrt(dot3(normal, normal)) * 1000) / 1000).text);
}

void dotxsi_check_normals(dotxsi_checker *checker)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;
    bool interleaved = mesh->block->template_id == DOTXSI_TEMPLATE_XSI_MESH;

    for (size_t i = 0; mesh->block->template_id == DOTXSI_TEMPLATE_MESH && i < mesh->pools.count;
         i++)
        if (mesh->pools.items[i].semantic == DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL)
            check_lengths(checker->reading, &mesh->pools.items[i]);
    if (mesh->positions && mesh->positions->width == 3 &&
        (!interleaved || (mesh->position_binding && !mesh->vertex_list->faulty)))
        check_direction(checker);
}

void dotxsi_note_handedness(dotxsi_checker *checker, dotxsi_block *block)
{
    checker->left_handed =
        ((const dotxsi_si_coordinate_system_members *)block->members)->hand == DOTXSI_HAND_LEFT;
}

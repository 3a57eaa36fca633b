/* A mesh's normals against its faces. */
#include "rules/rules.h"

#include "base/real_text.h"
#include "mend/mend.h"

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

typedef struct normal_agreement {
    size_t faces, backward;
    double as_given, turned_to_y_up, turned_to_z_up;
    const dotxsi_pool *pool;
} normal_agreement;

static void compare_face(void *context, const dotxsi_binding *normals, size_t first_corner,
                         size_t size, dotxsi_vector face)
{
    normal_agreement *sum = context;
    dotxsi_vector given = {0};

    for (size_t corner = first_corner; corner < first_corner + size; corner++)
        given = dotxsi_sum(
            given,
            dotxsi_element_of(normals->pool, (size_t)normals->indices[corner * normals->stride]));
    double lengths = sqrt(dotxsi_dot(face, face) * dotxsi_dot(given, given));
    if (!(lengths > 0 && lengths < HUGE_VAL))
        return;
    double scale = 1 / lengths, cosine = dotxsi_dot(face, given) * scale;
    sum->pool = normals->pool;
    sum->faces++;
    sum->backward += cosine < backward_cosine;
    sum->as_given += cosine;
    sum->turned_to_y_up += dotxsi_dot(face, dotxsi_z_up_to_y_up(given)) * scale;
    sum->turned_to_z_up += dotxsi_dot(face, dotxsi_y_up_to_z_up(given)) * scale;
}

static void check_direction(dotxsi_checker *checker)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;
    normal_agreement sum = {0};
    size_t faces = 0;

    for (size_t i = 0; i < mesh->lists.count; i++)
        faces += mesh->lists.items[i].face_count;
    /* An odd step does not fall into the rhythm of quads that were split in two. */
    dotxsi_each_face_with_normals(mesh, NULL, faces / MOST_FACES_COMPARED | 1, compare_face, &sum);
    if (!sum.faces)
        return;
    double count = (double)sum.faces, mean = sum.as_given / count;
    double turned = fmax(sum.turned_to_y_up, sum.turned_to_z_up) / count;
    bool to_y_up = sum.turned_to_y_up >= sum.turned_to_z_up;
    dotxsi_fault fault = {.code = DOTXSI_CODE_NORMALS_DISAGREE,
                          .block = sum.pool->block,
                          .value = sum.pool->declared};

    if (turned > clear_agreement && turned > mean + clear_gain)
        fault.number = to_y_up ? DOTXSI_NORMALS_Z_UP : DOTXSI_NORMALS_Y_UP;
    if (fault.number != DOTXSI_NORMALS_BACKWARD)
        dotxsi_report(checker->reading, &fault,
                      "the normals of %s do not follow its faces: the exporter turned the "
                      "positions to %c-up, "
                      "but left the normals %c-up",
                      dotxsi_label(checker->reading, mesh->block), to_y_up ? 'Y' : 'Z',
                      to_y_up ? 'Z' : 'Y');
    /* In a left-handed file the front of a face may be the other side. */
    else if ((double)sum.backward > most_backward_share * count && !checker->left_handed)
        dotxsi_report(
            checker->reading, &fault,
            "the normals of %s point to the back of %.0f%% of its faces; either those are "
            "wound the wrong way, or their normals are flipped",
            dotxsi_label(checker->reading, mesh->block), 100 * (double)sum.backward / count);
}

static void check_lengths(dotxsi_reading *reading, const dotxsi_pool *pool)
{
    dotxsi_fault fault = {.code = DOTXSI_CODE_NORMAL_LENGTH, .block = pool->block};
    size_t first = 0, size = 3 * (pool->block->narrow ? sizeof(float) : sizeof(double));

    for (size_t i = 0; i < pool->count; i++) {
        dotxsi_vector normal = dotxsi_element_of(pool, i);
        if (dotxsi_is_off_unit(dotxsi_dot(normal, normal)) &&
            dotxsi_add_place(&fault, (const char *)pool->values + i * size))
            first = i;
    }
    if (!fault.value)
        return;
    dotxsi_vector normal = dotxsi_element_of(pool, first);
    dotxsi_report(reading, &fault, "normal %zu has the length %s, and should have 1", first,
                  dotxsi_real(round(sqrt(dotxsi_dot(normal, normal)) * 1000) / 1000).text);
}

void dotxsi_check_normals(dotxsi_checker *checker)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;

    for (size_t i = 0; mesh->block->template_id == DOTXSI_TEMPLATE_MESH && i < mesh->pools.count;
         i++)
        if (mesh->pools.items[i].semantic == DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL)
            check_lengths(checker->reading, &mesh->pools.items[i]);
    check_direction(checker);
}

void dotxsi_note_handedness(dotxsi_checker *checker, dotxsi_block *block)
{
    checker->left_handed =
        ((const dotxsi_si_coordinate_system_members *)block->members)->hand == DOTXSI_HAND_LEFT;
}

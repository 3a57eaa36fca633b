/* Turns normals that are on the wrong up axis, and computes anew those that are of no use. */
#include "mend/mend.h"

#include "document/face_normal.h"

#include <math.h>

static dotxsi_block *mesh_around(dotxsi_block *block)
{
    for (int level = 0; level < 2 && block->parent; level++) {
        block = block->parent;
        if (dotxsi_is_mesh(block))
            return block;
    }
    return NULL;
}

static bool holds_value(const dotxsi_pool *pool, const void *value)
{
    size_t size = pool->block->narrow ? sizeof(float) : sizeof(double);
    return value == pool->declared ||
           (uintptr_t)value - (uintptr_t)pool->values < pool->count * pool->width * size;
}

/* The pool of the fault's block that its value is in, if those are a base shape's normals. */
static bool find_normal_pool(dotxsi_mender *mender, const dotxsi_fault *fault, dotxsi_pool *found)
{
    dotxsi_pools pools = {0};
    bool is_normal = false;

    dotxsi_add_own_pools(mender->reading->scratch, &pools, fault->block);
    for (size_t i = 0; i < pools.count; i++) {
        if (holds_value(&pools.items[i], fault->value)) {
            *found = pools.items[i];
            is_normal = found->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL && found->width == 3 &&
                        !found->sparse;
        }
    }
    dotxsi_heap_free(mender->reading->scratch, pools.items);
    return is_normal;
}

typedef struct normal_sums {
    const void *pool_values;
    dotxsi_vector *sums;
} normal_sums;

/* Corners that share a normal share the mean of their faces, so smooth stays smooth. */
static void add_face(void *context, const dotxsi_binding *normals, size_t first_corner, size_t size,
                     dotxsi_vector face)
{
    normal_sums *gathered = context;

    for (size_t corner = first_corner;
         corner < first_corner + size && normals->pool->values == gathered->pool_values; corner++) {
        dotxsi_vector *sum = &gathered->sums[normals->indices[corner * normals->stride]];
        *sum = dotxsi_sum(*sum, face);
    }
}

static bool normalise(dotxsi_vector *vector)
{
    double length = sqrt(dotxsi_dot(*vector, *vector));

    if (!(length > 0 && length < HUGE_VAL))
        return false;
    *vector = (dotxsi_vector){vector->x / length, vector->y / length, vector->z / length};
    return true;
}

/* False when the normal can stay as it is. */
static bool mend_normal(const dotxsi_fault *fault, dotxsi_vector *normal, dotxsi_vector of_faces)
{
    double square = dotxsi_dot(*normal, *normal);

    if (fault->code == DOTXSI_CODE_NORMALS_DISAGREE && fault->number != DOTXSI_NORMALS_BACKWARD) {
        *normal = fault->number == DOTXSI_NORMALS_Z_UP ? dotxsi_z_up_to_y_up(*normal)
                                                       : dotxsi_y_up_to_z_up(*normal);
        return square < 1e12;
    }
    if (fault->code == DOTXSI_CODE_NORMALS_DISAGREE) {
        bool backward = dotxsi_dot(*normal, of_faces) < 0;
        *normal = of_faces;
        return backward && normalise(normal);
    }
    if (fault->code == DOTXSI_CODE_NORMAL_LENGTH ? !dotxsi_is_off_unit(square) : !isnan(square))
        return false;
    /* A face with no area is never seen, so any direction serves. */
    if (!normalise(normal))
        *normal = normalise(&of_faces) ? of_faces : (dotxsi_vector){0, 1, 0};
    return true;
}

static void edit_normals(dotxsi_mender *mender, const dotxsi_fault *fault, const dotxsi_pool *pool)
{
    dotxsi_mesh_parts mesh = dotxsi_mesh_parts_make(mender->reading->scratch);
    normal_sums gathered = {pool->values,
                            dotxsi_arena_zeroed(&mender->work, pool->count, sizeof(dotxsi_vector))};
    size_t total, changed = 0;
    const dotxsi_span *spans =
        dotxsi_spans_of(mender, pool->block, &total) + dotxsi_ordinal_of(pool->block, pool->values);

    dotxsi_find_mesh_parts(&mesh, mesh_around(pool->block));
    dotxsi_each_face_with_normals(&mesh, pool->block, 1, add_face, &gathered);
    dotxsi_mesh_parts_free(&mesh);
    for (size_t i = 0; i < pool->count; i++, spans += 3) {
        dotxsi_vector normal = dotxsi_element_of(pool, i);
        if (!mend_normal(fault, &normal, gathered.sums[i]))
            continue;
        dotxsi_replace_real(mender, spans[0], normal.x);
        dotxsi_replace_real(mender, spans[1], normal.y);
        dotxsi_replace_real(mender, spans[2], normal.z);
        changed++;
    }
    bool turned =
        fault->code == DOTXSI_CODE_NORMALS_DISAGREE && fault->number != DOTXSI_NORMALS_BACKWARD;
    mender->summary = dotxsi_phrase(
        mender->reading, "%s %zu normal%s%s", turned ? "turned" : "recomputed", changed,
        dotxsi_plural(changed), turned ? " to the up axis of the positions" : "");
}

dotxsi_mendable dotxsi_mend_normals(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    dotxsi_pool pool;

    if (!mesh_around(fault->block) || !find_normal_pool(mender, fault, &pool))
        return DOTXSI_NOT_MENDABLE;
    /* The normals of a patched block wait for the round in which its counts are right. */
    if (mender->edits && !fault->block->patched)
        edit_normals(mender, fault, &pool);
    return DOTXSI_MENDABLE_LOSSY;
}

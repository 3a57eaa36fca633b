/* The direction of a face, which both checking and mending normals need. */
#ifndef DOTXSI_DOCUMENT_FACE_NORMAL_H
#define DOTXSI_DOCUMENT_FACE_NORMAL_H

#include "document/mesh_parts.h"

typedef struct dotxsi_vector {
    double x, y, z;
} dotxsi_vector;

static inline double dotxsi_dot(dotxsi_vector left, dotxsi_vector right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

static inline dotxsi_vector dotxsi_sum(dotxsi_vector left, dotxsi_vector right)
{
    return (dotxsi_vector){left.x + right.x, left.y + right.y, left.z + right.z};
}

static inline dotxsi_vector dotxsi_z_up_to_y_up(dotxsi_vector vector)
{
    return (dotxsi_vector){vector.x, vector.z, -vector.y};
}

static inline dotxsi_vector dotxsi_y_up_to_z_up(dotxsi_vector vector)
{
    return (dotxsi_vector){vector.x, -vector.z, vector.y};
}

/* An element of a pool of width 3, in single precision so that a mere check and a full load agree.
 */
static inline dotxsi_vector dotxsi_element_of(const dotxsi_pool *pool, size_t index)
{
    if (pool->block->narrow) {
        const float *values = (const float *)pool->values + 3 * index;
        return (dotxsi_vector){values[0], values[1], values[2]};
    }
    const double *values = (const double *)pool->values + 3 * index;
    return (dotxsi_vector){(float)values[0], (float)values[1], (float)values[2]};
}

/* Whether a vector with this squared length is more than 1% off the length 1. */
static inline bool dotxsi_is_off_unit(double square)
{
    return square < 0.99 * 0.99 || square > 1.01 * 1.01;
}

/* One polygon that has normals. `face` points to its front and is as long as twice its area. */
typedef void dotxsi_face_listener(void *context, const dotxsi_binding *normals, size_t first_corner,
                                  size_t size, dotxsi_vector face);

/* Tells of every `step`th polygon of the mesh whose positions and normals can safely be reached.
 * The mesh's indices must have been checked. With `only`, normals must come from that block. */
void dotxsi_each_face_with_normals(const dotxsi_mesh_parts *mesh, const dotxsi_block *only,
                                   size_t step, dotxsi_face_listener *listener, void *context);

#endif

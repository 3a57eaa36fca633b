/* Polygons into triangles. */
#ifndef DOTXSI_GLTF_TRIANGULATE_H
#define DOTXSI_GLTF_TRIANGULATE_H

#include "base/heap.h"

/* With `heap` set and the rest zero, it is ready. It keeps its memory from polygon to polygon. */
typedef struct dotxsi_triangulator {
    dotxsi_heap *heap;
    DOTXSI_VECTOR(uint32_t) triangles; /* the result: three corner numbers each */
    DOTXSI_VECTOR(struct dotxsi_ear_corner) corners;
    DOTXSI_VECTOR(struct dotxsi_ear_obstacle) obstacles;
    DOTXSI_VECTOR(uint32_t) queue;
} dotxsi_triangulator;

/* Corner i of the polygon is at positions + vertices[i] * stride. It has three corners or more. */
typedef struct dotxsi_polygon {
    const double *positions;
    size_t stride;
    const uint32_t *vertices;
    uint32_t count;
} dotxsi_polygon;

/* Towards the front, and as long as twice the area. */
void dotxsi_polygon_normal(const dotxsi_polygon *polygon, double normal[3]);

/* Always gives count - 2 triangles that keep the order of the corners. False when they may
 * overlap, because the outline crosses itself or is too intricate to search. */
bool dotxsi_triangulate(dotxsi_triangulator *triangulator, const dotxsi_polygon *polygon);

#endif

/* A mesh on its way to glTF, where a vertex has one value of every attribute. */
#ifndef DOTXSI_GLTF_MESH_H
#define DOTXSI_GLTF_MESH_H

#include "gltf/export.h"
#include "gltf/triangulate.h"

#define DOTXSI_GLTF_MOST_STREAMS 32
#define DOTXSI_GLTF_NO_ELEMENT UINT32_MAX

/* An attribute as glTF has it. The first of a mesh is its positions. */
typedef struct dotxsi_gltf_stream {
    const dotxsi_attribute *attribute;
    char name[16];
    size_t set, width;
    size_t offset;  /* of its floats in a vertex record */
    size_t element; /* where a record keeps the attribute's element, or DOTXSI_GLB_NONE */
} dotxsi_gltf_stream;

/* The faces of one material. Its vertices are consecutive records. */
typedef struct dotxsi_gltf_primitive {
    const dotxsi_material *material;
    size_t first_face, face_count; /* in `face_order` */
    size_t triangle_count;
    size_t first_vertex, vertex_count;
    dotxsi_text json;
} dotxsi_gltf_primitive;

typedef union dotxsi_gltf_word {
    float number;
    uint32_t element;
} dotxsi_gltf_word;

typedef struct dotxsi_gltf_influence {
    double weight;
    size_t joint;
} dotxsi_gltf_influence;

typedef struct dotxsi_gltf_mesh {
    dotxsi_gltf *gltf;
    const dotxsi_mesh *mesh;
    dotxsi_arena scratch; /* emptied after each mesh */
    dotxsi_triangulator triangulator;
    dotxsi_gltf_stream streams[DOTXSI_GLTF_MOST_STREAMS];
    size_t stream_count, record_size;
    DOTXSI_VECTOR(dotxsi_gltf_primitive) primitives;
    size_t *primitive_of_material; /* from 1, by the scene's materials and then for none */
    uint32_t *face_order;
    /* For each glTF vertex, `record_size` words. The first is the file's vertex. */
    DOTXSI_VECTOR(dotxsi_gltf_word) records;
    size_t vertex_count;
    /* Vertex v of the file has influences[influence_starts[v]] and on, the strongest first. */
    dotxsi_gltf_influence *influences;
    size_t *influence_starts, *influence_counts;
    size_t joint_sets; /* of four; 0 without a skin */
} dotxsi_gltf_mesh;

static inline dotxsi_gltf_word *dotxsi_gltf_record(const dotxsi_gltf_mesh *work, size_t vertex)
{
    return work->records.items + vertex * work->record_size;
}

/* vertices.c */
void dotxsi_gltf_choose_streams(dotxsi_gltf_mesh *work);

/* Turns an element into the stream's floats. False for a normal that has no direction. */
bool dotxsi_gltf_encode(dotxsi_glb *glb, const dotxsi_gltf_stream *stream, const double *values,
                        dotxsi_gltf_word *words);

/* Makes the primitives with their vertices, and opens the JSON of each with its indices. */
void dotxsi_gltf_make_primitives(dotxsi_gltf_mesh *work);

/* skins.c. The first returns the skin's index; the second adds to an open `attributes`. */
size_t dotxsi_gltf_add_skin(dotxsi_gltf_mesh *work);
void dotxsi_gltf_add_weights(dotxsi_gltf_mesh *work, dotxsi_gltf_primitive *primitive);

/* morphs.c. Adds `targets` to each primitive. */
void dotxsi_gltf_add_morph_targets(dotxsi_gltf_mesh *work);

static inline size_t dotxsi_gltf_shape_count(const dotxsi_mesh *mesh)
{
    return mesh->shape_animation ? mesh->shape_animation->shape_count : 0;
}

#endif

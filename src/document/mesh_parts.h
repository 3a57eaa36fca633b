/* The three generations of mesh in one shape, for the rules and for the scene.
 *
 * This only finds the arrays. It copies none and checks no index: where a block is faulty, its
 * indices may point anywhere. */
#ifndef DOTXSI_DOCUMENT_MESH_PARTS_H
#define DOTXSI_DOCUMENT_MESH_PARTS_H

#include "document/document.h"

static inline bool dotxsi_is_mesh(const dotxsi_block *block)
{
    return block->template_id == DOTXSI_TEMPLATE_MESH ||
           block->template_id == DOTXSI_TEMPLATE_SI_MESH ||
           block->template_id == DOTXSI_TEMPLATE_XSI_MESH;
}

static inline bool dotxsi_is_shape(const dotxsi_block *block)
{
    return block->template_id == DOTXSI_TEMPLATE_SI_SHAPE ||
           block->template_id == DOTXSI_TEMPLATE_XSI_SHAPE;
}

static inline bool dotxsi_is_shape_animation(const dotxsi_block *block)
{
    return block->template_id == DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION ||
           block->template_id == DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION;
}

/* Values of one attribute. */
typedef struct dotxsi_pool {
    dotxsi_block *block;
    const char *name;       /* by which lists name it: a list's name, or the kind in an SI_Shape */
    const char *projection; /* the name of a UV set in an SI_Shape, or NULL */
    int semantic;           /* DOTXSI_ATTRIBUTE_SEMANTIC_..., or -1 */
    size_t width, count;
    const void *values; /* doubles, or floats when the block is narrow */
    bool sparse;        /* `elements` says which element each value is for */
    const int32_t *elements;
    const int64_t *declared; /* the count as stored */
} dotxsi_pool;

typedef DOTXSI_VECTOR(dotxsi_pool) dotxsi_pools;

/* One index into a pool for each corner of a list, or for each row of a vertex list. */
typedef struct dotxsi_binding {
    dotxsi_block *block;     /* the one with the indices */
    const dotxsi_pool *pool; /* NULL when the shape has none of that name */
    const char *name;
    const char *const *stored_name; /* for a diagnostic's place; NULL in 1.x */
    const int32_t *indices;
    size_t stride;
    /* In 1.x an attribute has faces of its own, each for the mesh's polygon `polygons[i]`, or
     * for polygon i when that is NULL. Without `sizes`, the list's corners apply. */
    const int32_t *polygons, *sizes;
    size_t face_count;
} dotxsi_binding;

typedef struct dotxsi_face_list {
    dotxsi_block *block;
    bool strips;
    size_t face_count, corner_count;
    const int32_t *sizes;    /* NULL: the faces share the corners equally */
    const int32_t *vertices; /* each corner's vertex */
    size_t stride;
    const dotxsi_binding *bindings;
    size_t binding_count;
    const char *material; /* NULL in 1.x, where MeshMaterialList has one for each face */
} dotxsi_face_list;

typedef struct dotxsi_mesh_parts {
    dotxsi_block *block, *shape, *vertex_list;
    bool pools_known; /* false when the shape, or one of its lists, is absent or unreadable */
    bool faces_known; /* false when a list of faces or the vertex list is unreadable */
    dotxsi_pools pools;
    const dotxsi_pool *positions; /* or NULL */
    /* From 5.0 on a vertex is a row of the vertex list. Before, it is an index of `positions`. */
    size_t vertex_count;
    const dotxsi_binding *vertex_bindings, *position_binding;
    size_t vertex_binding_count;
    DOTXSI_VECTOR(dotxsi_face_list) lists;
    dotxsi_name_map pool_names;
    dotxsi_arena bindings;
} dotxsi_mesh_parts;

/* Empty parts that take their memory from `heap`. They can be used for one mesh after another. */
dotxsi_mesh_parts dotxsi_mesh_parts_make(dotxsi_heap *heap);

void dotxsi_mesh_parts_free(dotxsi_mesh_parts *parts);

/* `mesh` is a Mesh, an SI_Mesh or an XSI_Mesh. */
void dotxsi_find_mesh_parts(dotxsi_mesh_parts *parts, dotxsi_block *mesh);

/* Appends the pools of an SI_Shape or an XSI_Shape. False if any of it is unreadable. */
bool dotxsi_add_shape_pools(dotxsi_heap *heap, dotxsi_pools *pools, dotxsi_block *shape);

/* Appends the pools among a block's own members, if it is a child of a mesh or of a shape. */
void dotxsi_add_own_pools(dotxsi_heap *heap, dotxsi_pools *pools, dotxsi_block *block);

/* The base pool that a pool of a shape key changes, or NULL. */
const dotxsi_pool *dotxsi_base_pool(const dotxsi_mesh_parts *parts, const dotxsi_pool *key);

static inline size_t dotxsi_face_size(const dotxsi_face_list *list, size_t face)
{
    return list->sizes ? (size_t)list->sizes[face] : list->corner_count / list->face_count;
}

#endif

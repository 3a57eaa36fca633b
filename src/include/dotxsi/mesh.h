/* Attribute lists, meshes, shape keys and skins, the same for every version of the format.
 * They are parts of a scene (<dotxsi/scene.h>), and belong to its document. */
#ifndef DOTXSI_MESH_H
#define DOTXSI_MESH_H

#include <dotxsi/document.h>

/* The index of something that is not there. */
#define DOTXSI_NO_INDEX ((size_t)-1)

typedef struct dotxsi_node dotxsi_node;
typedef struct dotxsi_mesh dotxsi_mesh;
typedef struct dotxsi_material dotxsi_material;
typedef struct dotxsi_curve dotxsi_curve;

typedef enum dotxsi_semantic {
    DOTXSI_SEMANTIC_OTHER,
    DOTXSI_SEMANTIC_POSITION,  /* x, y, z in the space of the mesh's node */
    DOTXSI_SEMANTIC_NORMAL,    /* x, y, z, not always of unit length */
    DOTXSI_SEMANTIC_TEXCOORD,  /* u, v from the bottom left */
    DOTXSI_SEMANTIC_COLOR,     /* r, g, b, a */
    DOTXSI_SEMANTIC_WEIGHTMAP, /* one weight */
    DOTXSI_SEMANTIC_TANGENT    /* x, y, z and a sign */
} dotxsi_semantic;

/* An XSI_SubComponentAttributeList, an array of an SI_Shape, or an array of the 1.x Mesh family.
 * The values are the file's own. */
typedef struct dotxsi_attribute {
    const dotxsi_block *block;
    /* The list's name or the UV set's; else the kind as the file has it, such as "NORMAL". */
    const char *name;
    const char *owner; /* the name of the shape or 1.x mesh that holds it; "" for none */
    dotxsi_semantic semantic;
    const char *semantic_name; /* such as "POSITION"; for an unknown one, the file's word */
    size_t width;              /* numbers in an element, not counting an element number */
    size_t count;              /* elements */
    const double *values;      /* count * width, one element after another */
    /* NULL unless the list is INDEXED: then `count` element numbers, as the file has them. They
     * are labels, not checked indices; dotxsi_shape_change has those. */
    const int32_t *elements;
    /* Private. */
    const struct dotxsi_corner_run *runs;
    size_t run_count;
} dotxsi_attribute;

/* A polygon, counter-clockwise from the front. A strip is given as its triangles. */
typedef struct dotxsi_face {
    uint32_t first_corner, corner_count; /* 1.x allows fewer than three corners */
    const dotxsi_material *material;     /* or NULL */
} dotxsi_face;

/* What a shape key does to one attribute of its mesh: element elements[i] of `base` moves by the
 * base->width numbers at offsets[i * base->width]. No element comes twice. */
typedef struct dotxsi_shape_change {
    const dotxsi_attribute *base;
    size_t count;
    const int32_t *elements;
    const double *offsets;
} dotxsi_shape_change;

/* A shape key. A faulty one has no lists, but keeps its place and so its number. */
typedef struct dotxsi_shape {
    const dotxsi_block *block;
    const char *name; /* that of its first list from 5.0 on; before, the shape's bare name */
    /* As stored: offsets in an XSI_Shape, and replacements in an SI_Shape. */
    const dotxsi_attribute *attributes;
    size_t attribute_count;
    /* Always as offsets. There are none without a mesh. */
    const dotxsi_shape_change *changes;
    size_t change_count;
} dotxsi_shape;

typedef struct dotxsi_shape_animation {
    const dotxsi_block *block;
    const dotxsi_mesh *mesh; /* NULL in a fragment, and for other geometry */
    const dotxsi_shape *shapes;
    size_t shape_count;
    const dotxsi_curve *curve; /* gives a shape's number, from 0; or NULL */
    bool stepped;              /* a shape holds until the next, and is not blended with it */
} dotxsi_shape_animation;

/* The weights of one bone on one mesh. */
typedef struct dotxsi_envelope {
    const dotxsi_block *block;
    const dotxsi_node *bone;
    size_t count;
    const int32_t *vertices; /* elements of the mesh's positions */
    const double *weights;   /* in per cent; those of a vertex need not total 100 */
} dotxsi_envelope;

struct dotxsi_mesh {
    const dotxsi_block *block;
    const char *name;
    const dotxsi_node *node; /* or NULL */
    const dotxsi_attribute *attributes;
    size_t attribute_count;
    /* Among `attributes`, and at least as wide as their semantic says. All but `positions` may be
     * NULL; each is the first of its kind that a face uses. A vertex is an element of `positions`.
     */
    const dotxsi_attribute *positions, *normals, *uvs, *colors;
    const dotxsi_face *faces; /* in file order */
    size_t face_count;
    const uint32_t *corner_vertices; /* each corner's vertex, face after face */
    size_t corner_count;
    const dotxsi_shape_animation *shape_animation; /* or NULL */
    /* The skin. A bone moves a vertex to world(bone) * inverse(bone->bind_pose) * node->bind_pose
     * * vertex, in world space. */
    const dotxsi_envelope *envelopes;
    size_t envelope_count;
};

/* The element of an attribute of a mesh at one of that mesh's corners: below attribute->count, or
 * DOTXSI_NO_INDEX where the corner has none. `attribute` may be NULL. */
DOTXSI_API size_t dotxsi_corner_index(const dotxsi_attribute *attribute, size_t corner);

/* The attribute->width numbers of that element, or NULL. */
DOTXSI_API const double *dotxsi_corner_value(const dotxsi_attribute *attribute, size_t corner);

/* Adds `weight` times what the shape does to `base`, an attribute of its mesh, to `values`. That
 * is the caller's array of base->count * base->width numbers, such as a copy of base->values. */
DOTXSI_API void dotxsi_shape_apply(const dotxsi_shape *shape, const dotxsi_attribute *base,
                                   double weight, double *values);

/* The shapes that show at one frame, as indices of `shapes`. The two weights total 1, or are both
 * 0, with DOTXSI_NO_INDEX for the shapes, when the animation has no curve or no shape. */
typedef struct dotxsi_shape_blend {
    size_t shapes[2];
    double weights[2];
} dotxsi_shape_blend;

DOTXSI_API dotxsi_shape_blend dotxsi_shape_blend_at(const dotxsi_shape_animation *animation,
                                                    double frame);

/* Fills the caller's base->count * base->width `values` with an attribute of the mesh as its shape
 * animation, if it has one, leaves it at `frame`. */
DOTXSI_API void dotxsi_mesh_values_at(const dotxsi_mesh *mesh, const dotxsi_attribute *base,
                                      double frame, double *values);

#endif

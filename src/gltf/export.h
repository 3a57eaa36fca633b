/* What the parts of the glTF writer share. */
#ifndef DOTXSI_GLTF_EXPORT_H
#define DOTXSI_GLTF_EXPORT_H

#include <dotxsi/gltf.h>
#include <dotxsi/scene.h>

#include "base/arena.h"
#include "base/name_map.h"
#include "gltf/glb.h"

#define DOTXSI_GLTF_UNMOVED ((const dotxsi_transform){.rotation[3] = 1, .scale = {1, 1, 1}})

/* A node of the GLB. Each index may be DOTXSI_GLB_NONE. */
typedef struct dotxsi_gltf_node {
    const char *name;
    dotxsi_transform transform;
    size_t first_child, last_child, next_sibling;
    size_t mesh, skin, camera, light;
    bool has_parent, hidden;
} dotxsi_gltf_node;

/* A node of the scene where it shows: in its own place, or in an instance. A glTF node cannot
 * shear, so one that does becomes an outer and an inner node. Otherwise the two are the same. */
typedef struct dotxsi_gltf_placement {
    const dotxsi_node *node;
    size_t outer, inner;
    size_t next_copy; /* another placement of the same node, or DOTXSI_GLB_NONE */
} dotxsi_gltf_placement;

/* What the writer has found out about a node of the scene. */
typedef struct dotxsi_gltf_traits {
    bool driven;        /* by a curve or a static value, of the scene or of any action */
    bool uneven;        /* its own scale differs between the axes at some time */
    bool stretched;     /* it inherits such a scale by hierarchical scaling */
    bool instanced;     /* an instance shows it too */
    double stretch[3];  /* that scale at rest, from dotxsi_gltf_stretch */
    size_t mesh, joint; /* its glTF mesh; its place in the skin that is being made */
} dotxsi_gltf_traits;

typedef struct dotxsi_gltf {
    dotxsi_gltf_options options;
    dotxsi_doc *doc;
    const dotxsi_scene *scene;
    bool is_version_1; /* any of 1.x */
    dotxsi_heap *heap;
    dotxsi_arena arena;
    dotxsi_glb glb;
    dotxsi_gltf_traits *traits; /* by the scene's nodes */
    DOTXSI_VECTOR(dotxsi_gltf_node) nodes;
    DOTXSI_VECTOR(dotxsi_gltf_placement) placements; /* the scene's nodes, and then the copies */
    size_t first_camera_node, first_light_node;
    dotxsi_name_map made; /* materials, textures and images, so that each is written once */
    uint64_t spare_samples;
} dotxsi_gltf;

static inline dotxsi_gltf_traits *dotxsi_gltf_traits_of(dotxsi_gltf *gltf, const dotxsi_node *node)
{
    return &gltf->traits[node - gltf->scene->nodes];
}

static inline dotxsi_gltf_placement *dotxsi_gltf_place_of(dotxsi_gltf *gltf,
                                                          const dotxsi_node *node)
{
    return &gltf->placements.items[node - gltf->scene->nodes];
}

/* NaN gives `least`. */
static inline double dotxsi_gltf_clamp(double value, double least, double most)
{
    return value > least ? (value < most ? value : most) : least;
}

/* omissions.c. A NULL `subject` selects the name of the block, or of the nearest around it. */
void dotxsi_gltf_omit(dotxsi_gltf *gltf, const char *what, const char *subject,
                      const dotxsi_block *block);
void dotxsi_gltf_omit_blocks(dotxsi_gltf *gltf);

/* Reports against `block` any number that has not fitted a float since the last call. */
void dotxsi_gltf_omit_overflow(dotxsi_gltf *gltf, const dotxsi_block *block);

/* shear.c */
void dotxsi_gltf_find_traits(dotxsi_gltf *gltf);

/* An inherited scale without its uniform part, and never 0. */
void dotxsi_gltf_stretch(const double chain_scale[3], double stretch[3]);

/* The node's transform at rest. True when that takes two, the outer first. */
bool dotxsi_gltf_rest_transforms(dotxsi_gltf *gltf, const dotxsi_node *node,
                                 dotxsi_transform parts[2]);

/* nodes.c. `parent` may be DOTXSI_GLB_NONE, and `transform` NULL. */
size_t dotxsi_gltf_add_node(dotxsi_gltf *gltf, size_t parent, const char *name,
                            const dotxsi_transform *transform);
void dotxsi_gltf_place_nodes(dotxsi_gltf *gltf);
void dotxsi_gltf_place_instances(dotxsi_gltf *gltf);
void dotxsi_gltf_write_nodes(dotxsi_gltf *gltf);

/* materials.c. `uv_set` is the n of TEXCOORD_n, or DOTXSI_GLB_NONE. */
size_t dotxsi_gltf_material(dotxsi_gltf *gltf, const dotxsi_material *material, size_t uv_set);

void dotxsi_gltf_add_meshes(dotxsi_gltf *gltf);
void dotxsi_gltf_add_cameras_and_lights(dotxsi_gltf *gltf);
void dotxsi_gltf_add_animations(dotxsi_gltf *gltf);

#endif

/* What the steps that build a scene share. Each step uses only the objects of earlier ones. */
#ifndef DOTXSI_SCENE_BUILDING_H
#define DOTXSI_SCENE_BUILDING_H

#include "base/text.h"
#include "document/mesh_parts.h"

#include <dotxsi/scene.h>

/* What a dotxsi_scene pointer really points to. */
typedef struct dotxsi_whole_scene {
    dotxsi_scene scene;
    /* Within a mesh, its UV sets by name. Within a model's block, the name of the UV set that it
     * chooses, by the material's name. */
    dotxsi_name_map uv_sets;
} dotxsi_whole_scene;

typedef struct dotxsi_building {
    dotxsi_doc *doc;
    dotxsi_scene *scene;
    dotxsi_arena kept; /* the document's to free */
    dotxsi_name_map uv_sets;
    size_t block_counts[DOTXSI_UNKNOWN_TEMPLATE];
    double frames_per_time; /* frames in one unit of the file's times */

    /* The rest ends with the build. */
    dotxsi_heap scratch;
    dotxsi_arena work;
    dotxsi_name_map made, material_names;
    dotxsi_mesh_parts parts;
} dotxsi_building;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a variable's name and a type. */
#define DOTXSI_EACH_BLOCK(block, building)                                                         \
    for (dotxsi_block *block = (building)->doc->root.first_child; block;                           \
         block = dotxsi_next_within(block, &(building)->doc->root))

/* A zeroed array. */
#define DOTXSI_NEW(arena, type, count) ((type *)dotxsi_arena_zeroed(arena, count, sizeof(type)))
/* NOLINTEND(bugprone-macro-parentheses) */

typedef enum dotxsi_made_kind {
    DOTXSI_MADE_NODE,
    DOTXSI_MADE_MATERIAL,
    DOTXSI_MADE_MESH,
    DOTXSI_MADE_ATTRIBUTE, /* from a pool's `declared` */
    DOTXSI_MADE_ATTRIBUTE_RANGE,
    DOTXSI_MADE_SHAPE_ANIMATION,
    DOTXSI_MADE_CAMERA,
    DOTXSI_MADE_LIGHT,
    DOTXSI_MADE_ACTION
} dotxsi_made_kind;

/* Notes which object was made from `source`, usually a block. */
void dotxsi_note_made(dotxsi_building *building, dotxsi_made_kind kind, const void *source,
                      const void *object);

/* That object, for a later step to complete; or NULL. `source` may be NULL. */
void *dotxsi_made_from(const dotxsi_building *building, dotxsi_made_kind kind, const void *source);

/* The attributes of a shape or of a 1.x Mesh. */
typedef struct dotxsi_attribute_range {
    dotxsi_attribute *first;
    size_t count;
} dotxsi_attribute_range;

dotxsi_attribute_range dotxsi_attributes_of(const dotxsi_building *building,
                                            const dotxsi_block *holder);

/* NULL when `pool` is, or when it was left out. */
dotxsi_attribute *dotxsi_attribute_from(const dotxsi_building *building, const dotxsi_pool *pool);

/* The material that a list of faces names; NULL when `name` is NULL or empty. */
const dotxsi_material *dotxsi_material_named(const dotxsi_building *building, const char *name);

/* Fills in a material from the shaders of its XSI_Material. */
void dotxsi_read_shaders(dotxsi_building *building, dotxsi_material *material);

/* What component `index` of an SI_FCurve drives. */
dotxsi_target dotxsi_curve_target(dotxsi_building *building, const dotxsi_block *block,
                                  size_t index);

/* The same for a track of 1.x keys. */
dotxsi_target dotxsi_track_target(const dotxsi_building *building, const dotxsi_block *block,
                                  size_t index);

/* What a parameter path in an action drives. */
dotxsi_target dotxsi_path_target(dotxsi_building *building, const dotxsi_block *action,
                                 const char *path);

/* Adds a target's channel and component to a curve's name. False, with nothing added, for
 * DOTXSI_CHANNEL_OTHER. */
bool dotxsi_add_channel_name(dotxsi_text *name, const dotxsi_target *target);

/* A material that is not a graph of shaders. */
static inline bool dotxsi_is_fixed_material(const dotxsi_block *block)
{
    return block->template_id == DOTXSI_TEMPLATE_SI_MATERIAL ||
           block->template_id == DOTXSI_TEMPLATE_MATERIAL ||
           block->template_id == DOTXSI_TEMPLATE_XSIMATERIAL;
}

/* The steps, in their order. */
void dotxsi_build_materials(dotxsi_building *building);
void dotxsi_build_nodes(dotxsi_building *building);
void dotxsi_build_attributes(dotxsi_building *building);
void dotxsi_build_meshes(dotxsi_building *building);
void dotxsi_build_shape_animations(dotxsi_building *building);
void dotxsi_build_skins(dotxsi_building *building);
void dotxsi_build_cameras(dotxsi_building *building);
void dotxsi_build_lights(dotxsi_building *building);
void dotxsi_build_actions(dotxsi_building *building);
void dotxsi_build_curves(dotxsi_building *building);
void dotxsi_build_drivers(dotxsi_building *building);

#endif

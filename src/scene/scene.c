/* Building a document's scene, and its settings. */
#include "scene/building.h"
#include "scene/rotation.h"

static const char *const made_kind_keys[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8"};
_Static_assert(DOTXSI_COUNT_OF(made_kind_keys) == DOTXSI_MADE_ACTION + 1, "a key for each kind");

void dotxsi_note_made(dotxsi_building *building, dotxsi_made_kind kind, const void *source,
                      const void *object)
{
    dotxsi_name_map_add(&building->made, source, made_kind_keys[kind], object);
}

void *dotxsi_made_from(const dotxsi_building *building, dotxsi_made_kind kind, const void *source)
{
    return (void *)dotxsi_name_map_find(&building->made, source, made_kind_keys[kind]);
}

static void build_settings(dotxsi_building *building)
{
    const dotxsi_block *root = &building->doc->root;
    const dotxsi_si_scene_members *timing =
        dotxsi_as_si_scene(dotxsi_block_child(root, DOTXSI_TEMPLATE_SI_SCENE));
    const dotxsi_si_angle_members *angle =
        dotxsi_as_si_angle(dotxsi_block_child(root, DOTXSI_TEMPLATE_SI_ANGLE));
    const dotxsi_si_ambience_members *ambience =
        dotxsi_as_si_ambience(dotxsi_block_child(root, DOTXSI_TEMPLATE_SI_AMBIENCE));
    dotxsi_scene *scene = building->scene;

    scene->angle_unit = angle && angle->unit == DOTXSI_ANGLE_UNIT_RADIANS ? 1 : DOTXSI_DEGREE;
    if (ambience)
        memcpy(scene->ambience, ambience->color, sizeof scene->ambience);
    building->frames_per_time = 1;
    if (!timing)
        return;
    if (timing->frame_rate > 0) {
        scene->frame_rate = timing->frame_rate;
        if (timing->timing.choice == DOTXSI_TIMING_SECONDS)
            building->frames_per_time = timing->frame_rate;
    }
    scene->start = timing->start * building->frames_per_time;
    scene->end = timing->end * building->frames_per_time;
}

static void run_building_steps(void *context)
{
    dotxsi_building *building = context;
    dotxsi_whole_scene *whole = DOTXSI_NEW(&building->kept, dotxsi_whole_scene, 1);

    building->scene = &whole->scene;
    DOTXSI_EACH_BLOCK (block, building)
        if (dotxsi_template_of(block))
            building->block_counts[block->template_id]++;
    build_settings(building);
    dotxsi_build_materials(building);
    dotxsi_build_nodes(building);
    dotxsi_build_attributes(building);
    dotxsi_build_meshes(building);
    dotxsi_build_shape_animations(building);
    dotxsi_build_skins(building);
    dotxsi_build_cameras(building);
    dotxsi_build_lights(building);
    dotxsi_build_actions(building);
    dotxsi_build_curves(building);
    dotxsi_build_drivers(building);
    whole->uv_sets = building->uv_sets;
}

/* The steps allocate from two heaps, and either may be the one that fails. */
static void build_with_scratch(void *context)
{
    dotxsi_building *building = context;
    dotxsi_status status = dotxsi_heap_run(&building->scratch, run_building_steps, building);

    if (status != DOTXSI_OK)
        dotxsi_heap_fail(&building->doc->heap, status);
}

static dotxsi_status build_scene(dotxsi_doc *doc)
{
    dotxsi_building building = {.doc = doc,
                                .kept.heap = &doc->heap,
                                .uv_sets.heap = &doc->heap,
                                .scratch = dotxsi_heap_make(&doc->heap.allocator),
                                .work.heap = &building.scratch,
                                .made.heap = &building.scratch,
                                .material_names.heap = &building.scratch,
                                .parts = dotxsi_mesh_parts_make(&building.scratch)};
    dotxsi_status status = dotxsi_heap_run(&doc->heap, build_with_scratch, &building);

    dotxsi_heap_release(&building.scratch);
    if (status == DOTXSI_OK) {
        doc->scene = building.scene;
    } else {
        dotxsi_arena_rewind(&building.kept, &(dotxsi_arena){0});
        dotxsi_heap_free(&doc->heap, building.uv_sets.entries);
    }
    return status;
}

dotxsi_status dotxsi_doc_scene(dotxsi_doc *doc, const dotxsi_scene **scene)
{
    dotxsi_status status = doc->scene ? DOTXSI_OK : build_scene(doc);

    *scene = doc->scene;
    return status;
}

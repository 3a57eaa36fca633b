/* Materials, and those of the fixed-function kind in full. */
#include "scene/building.h"

typedef DOTXSI_VECTOR(dotxsi_material) material_vector;

/* Softimage's default grey. */
static dotxsi_material plain_material(const dotxsi_block *block, const char *name)
{
    return (dotxsi_material){.block = block, .name = name, .diffuse = {0.7, 0.7, 0.7, 1}};
}

static const char *image_of_texture(const dotxsi_block *block)
{
    const dotxsi_si_texture2d_members *texture = dotxsi_as_si_texture2d(block);
    const dotxsi_texture_filename_members *file = dotxsi_as_texture_filename(block);
    const char *image = texture ? texture->image : file ? file->image : "";

    return *image ? image : NULL;
}

static void read_textures(dotxsi_building *building, dotxsi_material *material)
{
    size_t count = 0;

    DOTXSI_EACH_CHILD (child, material->block)
        count += image_of_texture(child) != NULL;
    const char **others = DOTXSI_NEW(&building->kept, const char *, count);
    material->other_images = others;
    DOTXSI_EACH_CHILD (child, material->block) {
        const char *image = image_of_texture(child);
        if (image && material->image) {
            others[material->other_image_count++] = image;
        } else if (image) {
            material->image = image;
            material->texture = child;
        }
    }
}

static dotxsi_shading shading_of_model(int64_t model)
{
    switch (model) {
    case DOTXSI_SHADING_MODEL_CONSTANT:
    case DOTXSI_SHADING_MODEL_VERTEX_COLOR:
        return DOTXSI_SHADING_CONSTANT;
    case DOTXSI_SHADING_MODEL_LAMBERT:
        return DOTXSI_SHADING_LAMBERT;
    case DOTXSI_SHADING_MODEL_PHONG:
        return DOTXSI_SHADING_PHONG;
    case DOTXSI_SHADING_MODEL_BLINN:
        return DOTXSI_SHADING_BLINN;
    default:
        return DOTXSI_SHADING_UNKNOWN;
    }
}

/* The three templates start alike, but have three struct types. */
#define COPY_SHADING(material, members)                                                            \
    (memcpy((material)->diffuse, (members)->diffuse, sizeof((material)->diffuse)),                 \
     memcpy((material)->specular, (members)->specular, sizeof((material)->specular)),              \
     memcpy((material)->emissive, (members)->emissive, sizeof((material)->emissive)),              \
     (material)->power = (members)->power)

static void read_fixed_material(dotxsi_building *building, dotxsi_material *material)
{
    const dotxsi_si_material_members *si = dotxsi_as_si_material(material->block);
    const dotxsi_material_members *directx = dotxsi_as_material(material->block);
    const dotxsi_xsimaterial_members *oldest = dotxsi_as_xsimaterial(material->block);

    material->shading = si ? shading_of_model(si->shading_model) : DOTXSI_SHADING_PHONG;
    if (si) {
        COPY_SHADING(material, si);
        memcpy(material->ambient, si->ambient, sizeof material->ambient);
    } else if (directx) {
        COPY_SHADING(material, directx);
    } else if (oldest) {
        COPY_SHADING(material, oldest);
    }
    read_textures(building, material);
}

static void add_defined_materials(dotxsi_building *building, material_vector *materials)
{
    DOTXSI_EACH_BLOCK (block, building) {
        bool graph = block->template_id == DOTXSI_TEMPLATE_XSI_MATERIAL;
        if (!(graph || dotxsi_is_fixed_material(block)) || !dotxsi_block_is_sound(block))
            continue;
        dotxsi_material material = plain_material(block, block->name);
        (graph ? dotxsi_read_shaders : read_fixed_material)(building, &material);
        DOTXSI_PUSH(&building->scratch, *materials, material);
    }
}

/* So that faces keep the name of their material, even when nothing else is known of it. */
static void add_undefined_materials(dotxsi_building *building, material_vector *materials)
{
    dotxsi_name_map known = {.heap = &building->scratch};

    for (size_t i = 0; i < materials->count; i++)
        dotxsi_name_map_add(&known, NULL, materials->items[i].name, building);
    DOTXSI_EACH_BLOCK (block, building) {
        dotxsi_value name;
        if ((dotxsi_is_mesh(block->parent) ||
             block->template_id == DOTXSI_TEMPLATE_SI_GLOBAL_MATERIAL) &&
            !block->raw && dotxsi_block_value(block, "material", &name) && *name.text &&
            !dotxsi_name_map_add(&known, NULL, name.text, building))
            DOTXSI_PUSH(&building->scratch, *materials, plain_material(NULL, name.text));
    }
}

void dotxsi_build_materials(dotxsi_building *building)
{
    material_vector found = {0};

    add_defined_materials(building, &found);
    add_undefined_materials(building, &found);
    const dotxsi_material *materials =
        dotxsi_arena_copy(&building->kept, found.items, found.count * sizeof *materials);
    building->scene->materials = materials;
    building->scene->material_count = found.count;
    for (size_t i = 0; i < found.count; i++) {
        if (materials[i].block)
            dotxsi_note_made(building, DOTXSI_MADE_MATERIAL, materials[i].block, &materials[i]);
        if (*materials[i].name)
            dotxsi_name_map_add(&building->material_names, NULL, materials[i].name, &materials[i]);
    }
    dotxsi_heap_free(&building->scratch, found.items);
}

const dotxsi_material *dotxsi_material_named(const dotxsi_building *building, const char *name)
{
    return name ? dotxsi_name_map_find(&building->material_names, NULL, name) : NULL;
}

const dotxsi_attribute *dotxsi_material_uvs(const dotxsi_scene *scene,
                                            const dotxsi_material *material,
                                            const dotxsi_mesh *mesh)
{
    const dotxsi_name_map *sets = &((const dotxsi_whole_scene *)scene)->uv_sets;

    if (!material)
        return mesh->uvs;
    const char *choices[] = {dotxsi_name_map_find(sets, mesh->block->parent, material->name),
                             material->uv_set};
    for (size_t i = 0; i < DOTXSI_COUNT_OF(choices); i++) {
        const dotxsi_attribute *set =
            choices[i] ? dotxsi_name_map_find(sets, mesh, choices[i]) : NULL;
        if (set)
            return set;
    }
    return mesh->uvs;
}

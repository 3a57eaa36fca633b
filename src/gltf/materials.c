/* Materials, and the images that they embed. */
#include "gltf/export.h"
#include "gltf/image_type.h"

#include <math.h>
#include <string.h>

static size_t remember_index(dotxsi_gltf *gltf, const void *scope, const char *key, size_t index)
{
    (void)dotxsi_name_map_add(&gltf->made, scope, dotxsi_arena_text(&gltf->arena, key, strlen(key)),
                              dotxsi_arena_copy(&gltf->arena, &index, sizeof index));
    return index;
}

/* The file may come from any system, so every kind of separator ends a folder. */
static const char *image_base_name(const char *path)
{
    for (const char *separator; (separator = strpbrk(path, "/\\:"));)
        path = separator + 1;
    return path;
}

/* Sets *seen if there is such a file. */
static size_t embed_image_file(dotxsi_gltf *gltf, const char *name, bool *seen)
{
    const dotxsi_gltf_options *options = &gltf->options;
    size_t size = 0;
    const void *bytes =
        options->find_texture ? options->find_texture(options->context, name, &size) : NULL;
    const char *type = bytes ? dotxsi_image_type(bytes, size) : NULL;

    *seen |= bytes != NULL;
    if (!type)
        return DOTXSI_GLB_NONE;
    void *copy = memcpy(dotxsi_heap_resize(gltf->heap, NULL, size, 1), bytes, size);
    dotxsi_text *json = dotxsi_glb_begin(&gltf->glb, DOTXSI_GLB_IMAGES, name);
    dotxsi_glb_string(json, "mimeType", type);
    dotxsi_glb_whole(json, "bufferView",
                     dotxsi_glb_add_view(&gltf->glb, copy, size, DOTXSI_GLB_NO_TARGET));
    return dotxsi_glb_end(&gltf->glb, DOTXSI_GLB_IMAGES);
}

/* Most files name a .pic or a .tga, and a converted copy of it serves as well. */
static size_t embed_image(dotxsi_gltf *gltf, const char *name, const dotxsi_block *block)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg"};
    const char *dot = strrchr(name, '.');
    dotxsi_text other = {.heap = gltf->heap};
    bool seen = false, is_file_name = name[strspn(name, ".")];
    size_t image = is_file_name ? embed_image_file(gltf, name, &seen) : DOTXSI_GLB_NONE;

    for (size_t i = 0; is_file_name && image == DOTXSI_GLB_NONE && i < DOTXSI_COUNT_OF(extensions);
         i++) {
        other.count = 0;
        dotxsi_text_add(&other, name, dot ? (size_t)(dot - name) : strlen(name));
        dotxsi_text_add_string(&other, extensions[i]);
        image = embed_image_file(gltf, other.items, &seen);
    }
    dotxsi_heap_free(gltf->heap, other.items);
    if (image == DOTXSI_GLB_NONE)
        dotxsi_gltf_omit(
            gltf, seen ? "textures that are not PNG or JPEG" : "textures that were not found", name,
            block);
    return image;
}

static size_t image_of_material(dotxsi_gltf *gltf, const dotxsi_material *material)
{
    const char *name = image_base_name(material->image);
    const char *key = dotxsi_make_lower_case(dotxsi_arena_text(&gltf->arena, name, strlen(name)));
    const size_t *known = dotxsi_name_map_find(&gltf->made, NULL, key);

    return known ? *known
                 : remember_index(gltf, NULL, key, embed_image(gltf, name, material->texture));
}

static size_t add_texture(dotxsi_gltf *gltf, const dotxsi_material *material, size_t image)
{
    const unsigned clamp_to_edge = 33071;
    dotxsi_text *json = dotxsi_glb_begin(&gltf->glb, DOTXSI_GLB_TEXTURES, NULL);

    dotxsi_glb_whole(json, "source", image);
    if (material->clamp_u || material->clamp_v) {
        dotxsi_text *sampler = dotxsi_glb_begin(&gltf->glb, DOTXSI_GLB_SAMPLERS, NULL);
        if (material->clamp_u)
            dotxsi_glb_whole(sampler, "wrapS", clamp_to_edge);
        if (material->clamp_v)
            dotxsi_glb_whole(sampler, "wrapT", clamp_to_edge);
        dotxsi_glb_whole(json, "sampler", dotxsi_glb_end(&gltf->glb, DOTXSI_GLB_SAMPLERS));
    }
    return dotxsi_glb_end(&gltf->glb, DOTXSI_GLB_TEXTURES);
}

static bool has_any_colour(const double colour[3])
{
    return colour[0] > 0 || colour[1] > 0 || colour[2] > 0;
}

/* The usual match between a Blinn-Phong exponent and a microfacet highlight. */
static double roughness_of(const dotxsi_material *material)
{
    bool shines =
        material->shading == DOTXSI_SHADING_PHONG || material->shading == DOTXSI_SHADING_BLINN;

    return shines && has_any_colour(material->specular)
               ? pow(2 / (2 + fmax(material->power, 0)), 0.25)
               : 1;
}

static void write_surface(dotxsi_gltf *gltf, dotxsi_text *json, const dotxsi_material *material,
                          size_t image, size_t uv_set)
{
    double colour[4];

    /* In Softimage an image replaces the diffuse colour, and in glTF the two multiply. */
    for (int i = 0; i < 4; i++)
        colour[i] =
            i < 3 && image != DOTXSI_GLB_NONE ? 1 : dotxsi_gltf_clamp(material->diffuse[i], 0, 1);
    dotxsi_glb_raw(json, "pbrMetallicRoughness", "{\"metallicFactor\":0");
    dotxsi_glb_real(&gltf->glb, json, "roughnessFactor", roughness_of(material));
    dotxsi_glb_reals(&gltf->glb, json, "baseColorFactor", colour, 4);
    if (image != DOTXSI_GLB_NONE) {
        dotxsi_glb_raw(json, "baseColorTexture", "{");
        dotxsi_glb_whole(json, "index", add_texture(gltf, material, image));
        dotxsi_glb_whole(json, "texCoord", uv_set);
        dotxsi_text_add_string(json, "}");
    }
    dotxsi_text_add_string(json, "}");
    if (colour[3] < 1)
        dotxsi_glb_string(json, "alphaMode", "BLEND");
    for (int i = 0; i < 3; i++)
        colour[i] = dotxsi_gltf_clamp(material->emissive[i], 0, 1);
    if (has_any_colour(colour))
        dotxsi_glb_reals(&gltf->glb, json, "emissiveFactor", colour, 3);
    if (material->shading == DOTXSI_SHADING_CONSTANT) {
        dotxsi_glb_raw(json, "extensions", "{\"KHR_materials_unlit\":{}}");
        gltf->glb.has_unlit = true;
    }
}

static void write_image_names(dotxsi_gltf *gltf, dotxsi_text *json, const dotxsi_material *material,
                              const char *lacking)
{
    size_t start = json->count;

    if (!lacking && !material->other_image_count)
        return;
    dotxsi_glb_raw(json, "extras", "{");
    if (lacking)
        dotxsi_glb_string(json, "texture", lacking);
    if (material->other_image_count)
        dotxsi_glb_raw(json, "otherTextures", "[");
    for (size_t i = 0; i < material->other_image_count; i++) {
        dotxsi_glb_string(json, NULL, material->other_images[i]);
        dotxsi_gltf_omit(gltf, "textures other than the diffuse one",
                         image_base_name(material->other_images[i]), material->block);
    }
    dotxsi_text_add_string(json, material->other_image_count ? "]}" : "}");
    dotxsi_glb_spend(&gltf->glb, 1, json->count - start);
}

static size_t add_material(dotxsi_gltf *gltf, const dotxsi_material *material, size_t uv_set)
{
    const char *path = material->image && *material->image ? material->image : NULL;
    size_t image =
        path && uv_set != DOTXSI_GLB_NONE ? image_of_material(gltf, material) : DOTXSI_GLB_NONE;
    dotxsi_text *json = dotxsi_glb_begin(&gltf->glb, DOTXSI_GLB_MATERIALS, material->name);

    if (path && uv_set == DOTXSI_GLB_NONE)
        dotxsi_gltf_omit(gltf, "textures on meshes without UVs", image_base_name(path),
                         material->texture);
    if (material->shading == DOTXSI_SHADING_UNKNOWN)
        dotxsi_gltf_omit(gltf, "the look of undefined materials and of unusual shaders",
                         material->name, material->block);
    write_surface(gltf, json, material, image, uv_set);
    write_image_names(gltf, json, material, image == DOTXSI_GLB_NONE ? path : NULL);
    return dotxsi_glb_end(&gltf->glb, DOTXSI_GLB_MATERIALS);
}

/* A glTF material names its UV set, so there is one for each set that a texture is used with. */
size_t dotxsi_gltf_material(dotxsi_gltf *gltf, const dotxsi_material *material, size_t uv_set)
{
    const char key[] = {(char)(material->image && uv_set != DOTXSI_GLB_NONE ? uv_set + 1 : 0), 0};
    const size_t *known = dotxsi_name_map_find(&gltf->made, material, key);

    return known ? *known
                 : remember_index(gltf, material, key, add_material(gltf, material, uv_set));
}

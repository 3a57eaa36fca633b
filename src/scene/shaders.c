/* What the usual graphs of XSI_Shader blocks mean. Nothing here evaluates a graph: it finds the
 * colours of the surface shader, and the image that is nearest to being the diffuse one. */
#include "document/names.h"
#include "scene/building.h"

#include <stdio.h>

typedef dotxsi_xsi_shader_members_connections shader_connection;

/* A connection of a shader, or none. */
typedef struct shader_port {
    const dotxsi_block *shader;
    const shader_connection *connection;
} shader_port;

static const struct {
    const char *program, *color;
    dotxsi_shading shading;
} surface_shaders[] = {
    {"Softimage.material-constant.", "color", DOTXSI_SHADING_CONSTANT},
    {"Softimage.material-lambert.", "diffuse", DOTXSI_SHADING_LAMBERT},
    {"Softimage.material-phong.", "diffuse", DOTXSI_SHADING_PHONG},
    {"Softimage.material-blinn.", "diffuse", DOTXSI_SHADING_BLINN},
};

/* A sound shader, or NULL. */
static const dotxsi_block *shader_named(const dotxsi_building *building, const dotxsi_block *from,
                                        const char *name)
{
    const dotxsi_block *shader =
        dotxsi_find_named(building->doc, DOTXSI_TEMPLATE_XSI_SHADER, name, DOTXSI_NAME_WHOLE, from);
    return dotxsi_as_xsi_shader(shader) ? shader : NULL;
}

static const dotxsi_block *shader_at_port(const dotxsi_building *building,
                                          const dotxsi_block *block, const char *port)
{
    const dotxsi_xsi_material_members *material = block->members;

    for (size_t i = 0; i < material->connections.count; i++)
        if (dotxsi_equal_ignoring_case(material->connections.data[i].port, port))
            return shader_named(building, block, material->connections.data[i].shader);
    return NULL;
}

/* The value of the parameter whose name is `name` and then `suffix`, or NULL. */
static const dotxsi_value *shader_parameter(const dotxsi_block *block, const char *name,
                                            const char *suffix)
{
    const dotxsi_xsi_shader_members *shader = block->members;

    for (size_t i = 0; i < shader->parameters.count; i++) {
        const char *rest = dotxsi_after_prefix(shader->parameters.data[i].name, name);
        if (rest && strcmp(rest, suffix) == 0)
            return &shader->parameters.data[i].value;
    }
    return NULL;
}

static double shader_number(const dotxsi_block *shader, const char *name, const char *suffix,
                            double otherwise)
{
    const dotxsi_value *value = shader_parameter(shader, name, suffix);
    return value && value->kind <= DOTXSI_VALUE_REAL ? value->number : otherwise;
}

static const char *nonempty_text(const dotxsi_value *value)
{
    return value && value->kind == DOTXSI_VALUE_STRING && *value->text ? value->text : NULL;
}

static void read_shader_color(const dotxsi_block *shader, const char *name, double factor,
                              double color[3])
{
    static const char *const suffixes[] = {".red", ".green", ".blue"};

    for (int i = 0; i < 3; i++)
        color[i] = factor * shader_number(shader, name, suffixes[i], color[i]);
}

/* A connected input ignores its own value. */
static bool is_connected(const dotxsi_block *block, const char *port)
{
    const dotxsi_xsi_shader_members *shader = block->members;

    for (size_t i = 0; i < shader->connections.count; i++)
        if (strcmp(shader->connections.data[i].port, port) == 0)
            return *shader->connections.data[i].source;
    return false;
}

/* The alpha of a colour parameter means nothing: opacity comes from `transparency`. */
static double shader_opacity(const dotxsi_block *shader)
{
    double color[3] = {0};

    read_shader_color(shader, "transparency", 1, color);
    double clear = shader_number(shader, "usealphatrans", "", 0) != 0
                       ? shader_number(shader, "transparency", ".alpha", 0)
                       : (color[0] + color[1] + color[2]) / 3;
    if (shader_number(shader, "inverttrans", "", 0) != 0)
        clear = 1 - clear;
    return 1 - clear * shader_number(shader, "scaletrans", "", 1);
}

static void read_surface(dotxsi_material *material, const dotxsi_block *shader, const char *color)
{
    read_shader_color(shader, color, 1, material->diffuse);
    read_shader_color(shader, "ambient", 1, material->ambient);
    read_shader_color(shader, "specular", shader_number(shader, "specular_inuse", "", 1),
                      material->specular);
    read_shader_color(shader, "incandescence",
                      shader_number(shader, "inc_inten", "", 0) *
                          shader_number(shader, "incand_inuse", "", 1),
                      material->emissive);
    material->diffuse[3] = is_connected(shader, "transparency") ? 1 : shader_opacity(shader);
    material->power = shader_number(shader, "shiny", "", 0);
}

static bool is_image_connection(const shader_connection *connection)
{
    return connection->kind.choice == DOTXSI_SOURCE_KIND_IMAGE && *connection->source;
}

/* The first image upstream of `shader`, depth first; with `port`, only through that input. A
 * real-time chain names its earlier stage before its own image, so this finds the first stage's. */
static shader_port find_image(dotxsi_building *building, const dotxsi_block *shader,
                              const char *port)
{
    DOTXSI_VECTOR(shader_port) pending = {0};
    dotxsi_name_map seen = {.heap = &building->scratch};
    shader_port found = {0};

    while (!found.shader) {
        if (shader && !dotxsi_name_map_add(&seen, shader, "", shader)) {
            const dotxsi_xsi_shader_members *members = shader->members;
            for (size_t i = members->connections.count; i--;)
                if (!port || strcmp(members->connections.data[i].port, port) == 0)
                    DOTXSI_PUSH(&building->scratch, pending,
                                (shader_port){shader, &members->connections.data[i]});
        }
        if (!pending.count)
            break;
        shader_port next = pending.items[--pending.count];
        port = NULL;
        shader = next.connection->kind.choice == DOTXSI_SOURCE_KIND_SHADER
                     ? shader_named(building, next.shader->parent, next.connection->source)
                     : NULL;
        found = is_image_connection(next.connection) ? next : found;
    }
    dotxsi_heap_free(&building->scratch, pending.items);
    dotxsi_heap_free(&building->scratch, seen.entries);
    return found;
}

/* A DirectX effect lists its samplers among custom parameters, in the order of its inputs. Gives
 * the number of the one that is named as a diffuse map, or DOTXSI_NO_INDEX. */
static size_t diffuse_sampler(const dotxsi_block *shader)
{
    const dotxsi_xsi_custom_pset_members *set =
        dotxsi_as_xsi_custom_pset(dotxsi_block_child(shader, DOTXSI_TEMPLATE_XSI_CUSTOM_PSET));

    for (size_t i = 0, sampler = 0; set && i < set->parameters.count; i++) {
        const char *name = set->parameters.data[i].name;
        const char *value = nonempty_text(&set->parameters.data[i].value);
        if (!value || !dotxsi_after_prefix(value, "[sampler"))
            continue;
        if (strstr(name, "Albedo") || strstr(name, "Diffuse"))
            return sampler;
        sampler++;
    }
    return DOTXSI_NO_INDEX;
}

static shader_port find_real_time_image(dotxsi_building *building, const dotxsi_block *material)
{
    const dotxsi_block *shader = shader_at_port(building, material, "RealTime");
    size_t sampler = diffuse_sampler(shader);
    char port[32];

    (void)snprintf(port, sizeof port, "Texture_%u", (unsigned)sampler);
    return find_image(building, shader, sampler == DOTXSI_NO_INDEX ? NULL : port);
}

/* Version 3.5 has no images of its own, so there the source is all that names the file. */
static const char *file_of_image(const dotxsi_building *building, const char *source)
{
    const dotxsi_xsi_image_members *image = dotxsi_as_xsi_image(dotxsi_find_named(
        building->doc, DOTXSI_TEMPLATE_XSI_IMAGE, source, DOTXSI_NAME_WHOLE, NULL));
    return image && *image->file_name ? image->file_name : source;
}

/* The parameter `tspace_id` names the UV set; for the port `Texture_1` it is `tspace_id_1`. An
 * object may override it. */
static void read_uv_set(dotxsi_building *building, dotxsi_material *material, shader_port port)
{
    static const char parameter[] = "tspace_id";
    const char *number = strrchr(port.connection->port, '_');
    const char *suffix = number && dotxsi_is_digit(number[1]) ? number : "";

    material->uv_set = nonempty_text(shader_parameter(port.shader, parameter, suffix));
    DOTXSI_EACH_CHILD (child, port.shader) {
        const dotxsi_xsi_shader_instance_data_members *data =
            dotxsi_as_xsi_shader_instance_data(child);
        const dotxsi_block *model =
            data ? dotxsi_referred_block(building->doc, child, &data->object) : NULL;
        for (size_t i = 0; model && i < data->parameters.count; i++) {
            const char *rest = dotxsi_after_prefix(data->parameters.data[i].name, parameter);
            const char *set = nonempty_text(&data->parameters.data[i].value);
            if (set && rest && strcmp(rest, suffix) == 0)
                dotxsi_name_map_add(&building->uv_sets, model, material->name, set);
        }
    }
}

static void read_other_images(dotxsi_building *building, dotxsi_material *material,
                              const char *diffuse_source)
{
    DOTXSI_VECTOR(const char *) files = {0};
    dotxsi_name_map seen = {.heap = &building->scratch};

    dotxsi_name_map_add(&seen, NULL, diffuse_source, material);
    DOTXSI_EACH_CHILD (child, material->block) {
        const dotxsi_xsi_shader_members *shader = dotxsi_as_xsi_shader(child);
        for (size_t i = 0; shader && i < shader->connections.count; i++) {
            const shader_connection *connection = &shader->connections.data[i];
            if (is_image_connection(connection) &&
                !dotxsi_name_map_add(&seen, NULL, connection->source, material))
                DOTXSI_PUSH(&building->scratch, files, file_of_image(building, connection->source));
        }
    }
    material->other_images =
        dotxsi_arena_copy(&building->kept, files.items, files.count * sizeof *files.items);
    material->other_image_count = files.count;
    dotxsi_heap_free(&building->scratch, files.items);
    dotxsi_heap_free(&building->scratch, seen.entries);
}

void dotxsi_read_shaders(dotxsi_building *building, dotxsi_material *material)
{
    const dotxsi_block *surface = shader_at_port(building, material->block, "surface");
    const dotxsi_xsi_material_info_members *info = dotxsi_as_xsi_material_info(
        dotxsi_block_child(material->block, DOTXSI_TEMPLATE_XSI_MATERIAL_INFO));
    const char *color_port = NULL;

    for (size_t i = 0; surface && i < DOTXSI_COUNT_OF(surface_shaders); i++) {
        if (!dotxsi_after_prefix(dotxsi_as_xsi_shader(surface)->program,
                                 surface_shaders[i].program))
            continue;
        material->shading = surface_shaders[i].shading;
        color_port = surface_shaders[i].color;
        read_surface(material, surface, color_port);
    }
    shader_port image = find_image(building, surface, color_port);
    /* A real-time shader wraps by its own settings, and real files tile through one. */
    material->clamp_u = image.shader && info && info->u_wrap == DOTXSI_WRAP_CLAMP;
    material->clamp_v = image.shader && info && info->v_wrap == DOTXSI_WRAP_CLAMP;
    if (!image.shader)
        image = find_real_time_image(building, material->block);
    if (image.shader) {
        material->image = file_of_image(building, image.connection->source);
        material->texture = image.shader;
        /* The image stands in for the colour. */
        material->diffuse[0] = material->diffuse[1] = material->diffuse[2] = 1;
        read_uv_set(building, material, image);
    }
    read_other_images(building, material, image.shader ? image.connection->source : "");
}

/* Cameras and lights. Each gets a node of its own, which looks or shines along its -Z. */
#include "gltf/export.h"

#include <math.h>

/* Within what a float can hold, with room for a far plane beyond the near one. */
#define OPTICS_LEAST 1e-6
#define OPTICS_MOST 1e30
#define OPTICS_RIGHT_ANGLE 1.570796

static dotxsi_gltf_node *add_optics_node(dotxsi_gltf *gltf, const dotxsi_node *owner,
                                         const char *name, const dotxsi_transform *transform)
{
    size_t parent = owner ? dotxsi_gltf_place_of(gltf, owner)->inner : DOTXSI_GLB_NONE;
    size_t index = dotxsi_gltf_add_node(gltf, parent, name, transform);

    if (owner && dotxsi_gltf_traits_of(gltf, owner)->instanced)
        dotxsi_gltf_omit(gltf, "cameras and lights in instances", name, owner->block);
    return &gltf->nodes.items[index];
}

static double usable_size(double size)
{
    return dotxsi_gltf_clamp(size, OPTICS_LEAST, OPTICS_MOST);
}

static size_t add_gltf_camera(dotxsi_glb *glb, const dotxsi_camera *camera)
{
    dotxsi_text *json = dotxsi_glb_begin(glb, DOTXSI_GLB_CAMERAS, camera->name);
    const char *type = camera->orthographic ? "orthographic" : "perspective";
    double nearest = usable_size(camera->near_plane);

    dotxsi_glb_string(json, "type", type);
    dotxsi_glb_raw(json, type, "{");
    if (camera->orthographic) {
        double half = camera->orthographic_height / 2;
        dotxsi_glb_real(glb, json, "xmag", usable_size(half * camera->aspect));
        dotxsi_glb_real(glb, json, "ymag", usable_size(half));
    } else {
        dotxsi_glb_real(
            glb, json, "yfov",
            dotxsi_gltf_clamp(camera->field_of_view, OPTICS_LEAST, 2 * OPTICS_RIGHT_ANGLE));
        if (camera->aspect > 0)
            dotxsi_glb_real(glb, json, "aspectRatio", usable_size(camera->aspect));
    }
    dotxsi_glb_real(glb, json, "znear", nearest);
    dotxsi_glb_real(glb, json, "zfar", fmax(usable_size(camera->far_plane), nearest * 1.001));
    dotxsi_text_add_string(json, "}");
    return dotxsi_glb_end(glb, DOTXSI_GLB_CAMERAS);
}

static size_t add_gltf_light(dotxsi_glb *glb, const dotxsi_light *light)
{
    static const char *const types[] = {[DOTXSI_POINT_LIGHT] = "point",
                                        [DOTXSI_DIRECTIONAL_LIGHT] = "directional",
                                        [DOTXSI_SPOT_LIGHT] = "spot"};
    dotxsi_text *json = dotxsi_glb_begin(glb, DOTXSI_GLB_LIGHTS, light->name);
    double peak = fmax(fmax(light->color[0], light->color[1]), fmax(light->color[2], 1)), colour[3];

    for (int i = 0; i < 3; i++)
        colour[i] = dotxsi_gltf_clamp(light->color[i] / peak, 0, 1);
    dotxsi_glb_string(json, "type", types[light->kind]);
    dotxsi_glb_reals(glb, json, "color", colour, 3);
    dotxsi_glb_real(glb, json, "intensity",
                    dotxsi_gltf_clamp(light->intensity * peak, 0, OPTICS_MOST));
    if (light->kind == DOTXSI_SPOT_LIGHT) {
        double outer = dotxsi_gltf_clamp(light->cone / 2 + light->spread, 2 * OPTICS_LEAST,
                                         OPTICS_RIGHT_ANGLE);
        dotxsi_glb_raw(json, "spot", "{");
        dotxsi_glb_real(glb, json, "innerConeAngle",
                        dotxsi_gltf_clamp(light->cone / 2, 0, outer - OPTICS_LEAST));
        dotxsi_glb_real(glb, json, "outerConeAngle", outer);
        dotxsi_text_add_string(json, "}");
    }
    return dotxsi_glb_end(glb, DOTXSI_GLB_LIGHTS);
}

void dotxsi_gltf_add_cameras_and_lights(dotxsi_gltf *gltf)
{
    const dotxsi_scene *scene = gltf->scene;

    gltf->first_camera_node = gltf->nodes.count;
    for (size_t i = 0; i < scene->camera_count; i++) {
        const dotxsi_camera *camera = &scene->cameras[i];
        add_optics_node(gltf, camera->node, camera->name, &camera->transform)->camera =
            add_gltf_camera(&gltf->glb, camera);
    }
    gltf->first_light_node = gltf->nodes.count;
    for (size_t i = 0; i < scene->light_count; i++) {
        const dotxsi_light *light = &scene->lights[i];
        add_optics_node(gltf, light->node, light->name, &light->transform)->light =
            add_gltf_light(&gltf->glb, light);
    }
}

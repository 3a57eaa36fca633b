/* Saying what the GLB lacks. A template is reported unless it is named here as carried over, so a
 * new one cannot be lost in silence. */
#include "gltf/export.h"

#include <dotxsi/templates.h>

typedef struct template_fate {
    const char *omission; /* NULL for those that are carried over, or hold nothing of a scene */
    const dotxsi_template_id *templates; /* up to DOTXSI_UNKNOWN_TEMPLATE */
} template_fate;

#define FATE(omission, ...)                                                                        \
    {                                                                                              \
        omission, (const dotxsi_template_id[])                                                     \
        {                                                                                          \
            __VA_ARGS__, DOTXSI_UNKNOWN_TEMPLATE                                                   \
        }                                                                                          \
    }

static const template_fate template_fates[] = {
    FATE(NULL, DOTXSI_TEMPLATE_SI_FCURVE, DOTXSI_TEMPLATE_ANIMATION,
         DOTXSI_TEMPLATE_SI_ANIMATION_KEY, DOTXSI_TEMPLATE_FRAME,
         DOTXSI_TEMPLATE_FRAME_TRANSFORM_MATRIX, DOTXSI_TEMPLATE_SI_MODEL,
         DOTXSI_TEMPLATE_SI_TRANSFORM, DOTXSI_TEMPLATE_SI_VISIBILITY, DOTXSI_TEMPLATE_SI_NULL,
         DOTXSI_TEMPLATE_SI_ENVELOPE, DOTXSI_TEMPLATE_SI_FRAME_BASE_POSE_MATRIX,
         DOTXSI_TEMPLATE_XSI_TRANSFORM, DOTXSI_TEMPLATE_XSI_BASE_POSE,
         DOTXSI_TEMPLATE_XSI_POLYMATRICKS, DOTXSI_TEMPLATE_SI_INSTANCE,
         DOTXSI_TEMPLATE_SI_ENVELOPE_LIST, DOTXSI_TEMPLATE_MESH, DOTXSI_TEMPLATE_MESH_MATERIAL_LIST,
         DOTXSI_TEMPLATE_SI_MESH_NORMALS, DOTXSI_TEMPLATE_SI_MESH_TEXTURE_COORDS,
         DOTXSI_TEMPLATE_SI_MESH_VERTEX_COLORS, DOTXSI_TEMPLATE_MESH_NORMALS,
         DOTXSI_TEMPLATE_MESH_TEXTURE_COORDS, DOTXSI_TEMPLATE_MESH_VERTEX_COLORS,
         DOTXSI_TEMPLATE_XSIMESH_NORMALS, DOTXSI_TEMPLATE_SI_MESH, DOTXSI_TEMPLATE_SI_SHAPE,
         DOTXSI_TEMPLATE_SI_TRIANGLE_LIST, DOTXSI_TEMPLATE_SI_POLYGON_LIST,
         DOTXSI_TEMPLATE_SI_TRI_STRIP_LIST, DOTXSI_TEMPLATE_SI_TRI_STRIP,
         DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION, DOTXSI_TEMPLATE_XSI_MESH, DOTXSI_TEMPLATE_XSI_SHAPE,
         DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST, DOTXSI_TEMPLATE_XSI_VERTEX_LIST,
         DOTXSI_TEMPLATE_XSI_TRIANGLE_LIST, DOTXSI_TEMPLATE_XSI_POLYGON_LIST,
         DOTXSI_TEMPLATE_XSI_TRIANGLE_STRIP_LIST, DOTXSI_TEMPLATE_XSI_INDEX_LIST,
         DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION, DOTXSI_TEMPLATE_MATERIAL, DOTXSI_TEMPLATE_XSIMATERIAL,
         DOTXSI_TEMPLATE_SI_MATERIAL, DOTXSI_TEMPLATE_SI_MATERIAL_LIBRARY,
         DOTXSI_TEMPLATE_SI_GLOBAL_MATERIAL, DOTXSI_TEMPLATE_SI_TEXTURE2D,
         DOTXSI_TEMPLATE_TEXTURE_FILENAME, DOTXSI_TEMPLATE_XSI_MATERIAL,
         DOTXSI_TEMPLATE_XSI_MATERIAL_INFO, DOTXSI_TEMPLATE_XSI_SHADER,
         DOTXSI_TEMPLATE_XSI_SHADER_INSTANCE_DATA, DOTXSI_TEMPLATE_XSI_SHADER_MULTI_PORT_CONNECTION,
         DOTXSI_TEMPLATE_XSI_SHADER_COMPOUND, DOTXSI_TEMPLATE_XSI_SHADER_COMPOUND_PORT,
         DOTXSI_TEMPLATE_XSI_IMAGE_LIBRARY, DOTXSI_TEMPLATE_XSI_IMAGE, DOTXSI_TEMPLATE_SI_CAMERA,
         DOTXSI_TEMPLATE_XSI_CAMERA, DOTXSI_TEMPLATE_SI_LIGHT, DOTXSI_TEMPLATE_SI_LIGHT_INFO,
         DOTXSI_TEMPLATE_ANIMATION_SET, DOTXSI_TEMPLATE_ANIMATION_KEY,
         DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY, DOTXSI_TEMPLATE_SI_TRANSFORM_ANIMATION,
         DOTXSI_TEMPLATE_SI_CAMERA_ANIMATION, DOTXSI_TEMPLATE_SI_LIGHT_ANIMATION,
         DOTXSI_TEMPLATE_XSI_MIXER, DOTXSI_TEMPLATE_XSI_ACTION, DOTXSI_TEMPLATE_XSI_STATIC_VALUES,
         DOTXSI_TEMPLATE_HEADER, DOTXSI_TEMPLATE_SI_FILE_INFO, DOTXSI_TEMPLATE_SI_SCENE,
         DOTXSI_TEMPLATE_SI_ANGLE, DOTXSI_TEMPLATE_SI_COORDINATE_SYSTEM,
         DOTXSI_TEMPLATE_SI_AMBIENCE, DOTXSI_TEMPLATE_XSI_LIMIT),
    FATE("NURBS and patches", DOTXSI_TEMPLATE_XSI_CURVE_LIST, DOTXSI_TEMPLATE_SI_NURBS_CURVE,
         DOTXSI_TEMPLATE_XSI_SURFACE_MESH, DOTXSI_TEMPLATE_SI_NURBS_SURFACE,
         DOTXSI_TEMPLATE_SI_PATCH_SURFACE),
    FATE("constraints", DOTXSI_TEMPLATE_SI_CONSTRAINT),
    FATE("inverse kinematics", DOTXSI_TEMPLATE_SI_IK_ROOT, DOTXSI_TEMPLATE_SI_IK_JOINT,
         DOTXSI_TEMPLATE_SI_IK_EFFECTOR, DOTXSI_TEMPLATE_SI_2D_2JOINT_IK_ROOT,
         DOTXSI_TEMPLATE_SI_2D_2JOINT_IK_JOINT, DOTXSI_TEMPLATE_SI_2D_2JOINT_IK_EFFECTOR),
    FATE("clusters", DOTXSI_TEMPLATE_SI_CLUSTER),
    FATE("the mixer's tracks and clips", DOTXSI_TEMPLATE_XSI_TRACK,
         DOTXSI_TEMPLATE_XSI_SHAPE_REFERENCE),
    FATE("texture layers", DOTXSI_TEMPLATE_XSI_TEXTURE_LAYER),
    FATE("image effects and sequences", DOTXSI_TEMPLATE_XSI_IMAGE_FX, DOTXSI_TEMPLATE_XSI_IMAGE_FX2,
         DOTXSI_TEMPLATE_XSI_FX_TREE, DOTXSI_TEMPLATE_SI_IMAGE_CLIP,
         DOTXSI_TEMPLATE_XSI_TIME_CONTROL),
    FATE("pixels stored in the file", DOTXSI_TEMPLATE_XSI_IMAGE_DATA),
    FATE("fog", DOTXSI_TEMPLATE_SI_FOG),
    FATE("custom properties and user data", DOTXSI_TEMPLATE_XSI_CUSTOM_PSET,
         DOTXSI_TEMPLATE_XSI_USER_DATA_LIST, DOTXSI_TEMPLATE_XSI_USER_DATA,
         DOTXSI_TEMPLATE_XSI_USER_DATA_BLOB, DOTXSI_TEMPLATE_XSI_USER_KEYWORD,
         DOTXSI_TEMPLATE_SI_USER_DATA_FORMAT, DOTXSI_TEMPLATE_SI_ELEMENT_USER_DATA,
         DOTXSI_TEMPLATE_SI_ELEMENT_USER_DATA_SHADER,
         DOTXSI_TEMPLATE_SI_SUBELEMENT_USER_DATA_VERTEX,
         DOTXSI_TEMPLATE_SI_SUBELEMENT_USER_DATA_POLYGON),
};

void dotxsi_gltf_omit(dotxsi_gltf *gltf, const char *what, const char *subject,
                      const dotxsi_block *block)
{
    if (!gltf->options.omit)
        return;
    for (const dotxsi_block *named = block; !subject && named; named = dotxsi_block_parent(named))
        subject = *dotxsi_block_name(named) ? dotxsi_block_bare_name(named) : NULL;
    gltf->options.omit(gltf->options.context,
                       &(dotxsi_gltf_omission){what, subject ? subject : "", block});
}

void dotxsi_gltf_omit_overflow(dotxsi_gltf *gltf, const dotxsi_block *block)
{
    if (gltf->glb.overflowed)
        dotxsi_gltf_omit(gltf, "numbers too large for a float, which were clamped", NULL, block);
    gltf->glb.overflowed = false;
}

static const template_fate *fate_of_template(dotxsi_template_id id)
{
    for (size_t i = 0; i < DOTXSI_COUNT_OF(template_fates); i++)
        for (const dotxsi_template_id *at = template_fates[i].templates;
             *at != DOTXSI_UNKNOWN_TEMPLATE; at++)
            if (*at == id)
                return &template_fates[i];
    return NULL;
}

typedef struct plain_setting {
    const char *member;
    double value;
} plain_setting;

static bool settings_are_plain(const dotxsi_block *block, const plain_setting *settings)
{
    dotxsi_value value;

    for (; settings->member; settings++)
        if (dotxsi_block_value(block, settings->member, &value) && value.number != settings->value)
            return false;
    return true;
}

/* What is lost of a block that is otherwise carried over. */
static void omit_settings(dotxsi_gltf *gltf, const dotxsi_block *block, dotxsi_template_id id)
{
    static const plain_setting axes[] = {{"hand", 1},  {"uAxis", 0}, {"vAxis", 1}, {"xAxis", 0},
                                         {"yAxis", 2}, {"zAxis", 5}, {0}};
    static const plain_setting tiling[] = {
        {"uvSwap", 0}, {"uRepeat", 1}, {"vRepeat", 1}, {"uAlternate", 0}, {"vAlternate", 0},
        {"uScale", 1}, {"vScale", 1},  {"uOffset", 0}, {"vOffset", 0},    {0}};
    static const plain_setting limits[] = {{"minimumActive", 0}, {"maximumActive", 0}, {0}};
    static const plain_setting fading[] = {{"falloffActive", 0}, {0}};

    if (id == DOTXSI_TEMPLATE_XSI_LIMIT && !settings_are_plain(block, limits))
        dotxsi_gltf_omit(gltf, "limits on transforms", NULL, block);
    if (id == DOTXSI_TEMPLATE_SI_LIGHT_INFO && !settings_are_plain(block, fading))
        dotxsi_gltf_omit(gltf, "the falloff of lights", NULL, block);
    if (id == DOTXSI_TEMPLATE_SI_COORDINATE_SYSTEM && !settings_are_plain(block, axes))
        dotxsi_gltf_omit(gltf, "unusual axes, which Softimage ignores too", "", block);
    if (id == DOTXSI_TEMPLATE_SI_TEXTURE2D && !settings_are_plain(block, tiling))
        dotxsi_gltf_omit(gltf, "the repeats, scale and offset of textures", NULL, block);
}

/* True when the block is left out, and with it all that it holds. */
static bool omit_block(dotxsi_gltf *gltf, const dotxsi_block *block)
{
    dotxsi_template_id id = dotxsi_block_template(block);
    const template_fate *fate = fate_of_template(id);
    /* A node has no values, so it is converted whatever its faults. */
    bool is_node = id == DOTXSI_TEMPLATE_FRAME || id == DOTXSI_TEMPLATE_SI_MODEL;

    if (!fate) {
        dotxsi_gltf_omit(gltf, "other blocks", dotxsi_block_type(block), block);
    } else if (fate->omission) {
        dotxsi_gltf_omit(gltf, fate->omission, NULL, block);
    } else if (!is_node && !dotxsi_block_is_sound(block)) {
        const char *name = dotxsi_block_name(block);
        dotxsi_text label = {.heap = gltf->heap};
        dotxsi_text_format(&label, "%s%s%s", dotxsi_block_type(block), *name ? " " : "", name);
        dotxsi_gltf_omit(gltf, "blocks that have an error or fit no layout", label.items, block);
        dotxsi_heap_free(gltf->heap, label.items);
    } else {
        omit_settings(gltf, block, id);
        return false;
    }
    return true;
}

void dotxsi_gltf_omit_blocks(dotxsi_gltf *gltf)
{
    const double *ambience = gltf->scene->ambience;
    size_t reported_end = 0;

    for (const dotxsi_block *block = dotxsi_doc_first_block(gltf->doc); block;
         block = dotxsi_block_following(block))
        if (dotxsi_block_offset(block) >= reported_end && omit_block(gltf, block))
            reported_end = dotxsi_block_end(block);
    if (ambience[0] != 0 || ambience[1] != 0 || ambience[2] != 0)
        dotxsi_gltf_omit(gltf, "ambient light", "", NULL);
}

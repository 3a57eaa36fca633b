/* Saying what the GLB lacks. A template is reported unless it is named here as carried over, so a
 * new one cannot be lost in silence. */
#include "gltf/export.h"

#include <dotxsi/members.h>

#include <string.h>

typedef struct template_fate {
    const char *omission;  /* NULL for those that are carried over, or hold nothing of a scene */
    const char *templates; /* each between spaces */
} template_fate;

static const template_fate template_fates[] = {
    {NULL,
     " SI_FCurve Animation SI_AnimationKey Frame FrameTransformMatrix SI_Model SI_Transform "
     "SI_Visibility SI_Null SI_Envelope SI_FrameBasePoseMatrix XSI_Transform XSI_BasePose "
     "XSI_Polymatricks SI_Instance SI_EnvelopeList Mesh MeshMaterialList SI_MeshNormals "
     "SI_MeshTextureCoords SI_MeshVertexColors MeshNormals MeshTextureCoords "
     "MeshVertexColors XSIMeshNormals XSIMeshTextureCoords XSIMeshVertexColors SI_Mesh "
     "SI_Shape SI_TriangleList SI_PolygonList SI_TriStripList SI_TriStrip SI_ShapeAnimation "
     "XSI_Mesh XSI_Shape XSI_SubComponentAttributeList XSI_VertexList XSI_TriangleList "
     "XSI_PolygonList XSI_TriangleStripList XSI_IndexList XSI_ShapeAnimation Material "
     "XSIMaterial SI_Material SI_MaterialLibrary SI_GlobalMaterial SI_Texture2D "
     "TextureFilename XSI_Material XSI_MaterialInfo XSI_Shader XSI_ShaderInstanceData "
     "XSI_ShaderMultiPortConnection XSI_ShaderCompound XSI_ShaderCompoundPort "
     "XSI_ImageLibrary XSI_Image SI_Camera XSI_Camera SI_Light SI_LightInfo AnimationSet "
     "AnimationKey XSIAnimationKey SI_AnimationParamKey SI_TransformAnimation "
     "SI_CameraAnimation SI_LightAnimation XSI_Mixer XSI_Action XSI_StaticValues Header "
     "SI_FileInfo SI_Scene SI_Angle SI_CoordinateSystem CoordinateSystem SI_Ambience XSI_Limit "},
    {"NURBS and patches",
     " XSI_CurveList SI_NurbsCurve XSI_SurfaceMesh SI_NurbsSurface SI_PatchSurface "},
    {"constraints", " SI_Constraint "},
    {"inverse kinematics", " SI_IK_Root SI_IK_Joint SI_IK_Effector SI_2D_2Joint_IK_Root "
                           "SI_2D_2Joint_IK_Joint SI_2D_2Joint_IK_Effector "},
    {"clusters", " SI_Cluster "},
    {"the mixer's tracks and clips", " XSI_Track XSI_ShapeReference "},
    {"texture layers", " XSI_TextureLayer "},
    {"image effects and sequences",
     " XSI_ImageFX XSI_ImageFX2 XSI_FxTree SI_ImageClip XSI_TimeControl "},
    {"pixels stored in the file", " XSI_ImageData "},
    {"fog", " SI_Fog "},
    {"custom properties and user data",
     " XSI_CustomPSet XSI_UserDataList XSI_UserData XSI_UserDataBlob XSI_UserKeyword "
     "SI_UserDataFormat SI_ElementUserData SI_ElementUserData_SHADER SI_SubelementUserDataVertex "
     "SI_SubelementUserDataPolygon "},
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

static const template_fate *fate_of_template(const char *type)
{
    size_t length = strlen(type);

    for (size_t i = 0; i < DOTXSI_COUNT_OF(template_fates); i++)
        for (const char *at = template_fates[i].templates; (at = strstr(at + 1, type));)
            if (at[-1] == ' ' && at[length] == ' ')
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
static void omit_settings(dotxsi_gltf *gltf, const dotxsi_block *block, const char *type)
{
    static const plain_setting axes[] = {{"hand", 1},  {"uAxis", 0}, {"vAxis", 1}, {"xAxis", 0},
                                         {"yAxis", 2}, {"zAxis", 5}, {0}};
    static const plain_setting tiling[] = {
        {"uvSwap", 0}, {"uRepeat", 1}, {"vRepeat", 1}, {"uAlternate", 0}, {"vAlternate", 0},
        {"uScale", 1}, {"vScale", 1},  {"uOffset", 0}, {"vOffset", 0},    {0}};
    static const plain_setting limits[] = {{"minimumActive", 0}, {"maximumActive", 0}, {0}};
    static const plain_setting fading[] = {{"falloffActive", 0}, {0}};

    if (strcmp(type, "XSI_Limit") == 0 && !settings_are_plain(block, limits))
        dotxsi_gltf_omit(gltf, "limits on transforms", NULL, block);
    if (strcmp(type, "SI_LightInfo") == 0 && !settings_are_plain(block, fading))
        dotxsi_gltf_omit(gltf, "the falloff of lights", NULL, block);
    if (strcmp(type, "SI_CoordinateSystem") == 0 && !settings_are_plain(block, axes))
        dotxsi_gltf_omit(gltf, "unusual axes, which Softimage ignores too", "", block);
    if (strcmp(type, "SI_Texture2D") == 0 && !settings_are_plain(block, tiling))
        dotxsi_gltf_omit(gltf, "the repeats, scale and offset of textures", NULL, block);
}

void dotxsi_gltf_omit_blocks(dotxsi_gltf *gltf)
{
    const double *ambience = gltf->scene->ambience;
    size_t reported_end = 0;

    for (const dotxsi_block *block = dotxsi_doc_first_block(gltf->doc); block;
         block = dotxsi_block_following(block)) {
        if (dotxsi_block_offset(block) < reported_end)
            continue;
        const char *type = dotxsi_block_type(block);
        const template_fate *fate = dotxsi_block_is_sound(block) ? fate_of_template(type) : NULL;
        if (fate && !fate->omission) {
            omit_settings(gltf, block, type);
            continue;
        }
        dotxsi_gltf_omit(gltf, fate ? fate->omission : "other blocks", fate ? NULL : type, block);
        reported_end = dotxsi_block_end(block);
    }
    if (ambience[0] != 0 || ambience[1] != 0 || ambience[2] != 0)
        dotxsi_gltf_omit(gltf, "ambient light", "", NULL);
}

/* What a document means: its objects in one form for every version, and their poses in time.
 *
 * A scene and all that it points to belong to the document, and never change. Objects are in file
 * order, so `node - scene->nodes` numbers a node, and likewise for the other arrays. Faulty blocks
 * are left out, and no index or count points outside its array. Times are in frames and angles in
 * radians, but for the values of curves, which are the file's own. Lengths and axes are the file's.
 * Only dotxsi_doc_scene allocates or can fail. */
#ifndef DOTXSI_SCENE_H
#define DOTXSI_SCENE_H

#include <dotxsi/fcurve.h>
#include <dotxsi/mesh.h>
#include <dotxsi/transform.h>

typedef struct dotxsi_action dotxsi_action;
typedef struct dotxsi_camera dotxsi_camera;
typedef struct dotxsi_light dotxsi_light;

/* Animation */

typedef enum dotxsi_channel {
    DOTXSI_CHANNEL_OTHER, /* the evaluator leaves it alone; `parameter` says what it is */
    /* Of a node. */
    DOTXSI_CHANNEL_TRANSLATION,
    DOTXSI_CHANNEL_ROTATION, /* Euler angles, in the file's unit */
    DOTXSI_CHANNEL_SCALE,
    DOTXSI_CHANNEL_VISIBILITY,
    DOTXSI_CHANNEL_QUATERNION, /* four consecutive curves: w, x, y, z, conjugate as stored */
    DOTXSI_CHANNEL_MATRIX,     /* sixteen consecutive curves, from DirectX's AnimationKey */
    /* Of a shape animation. */
    DOTXSI_CHANNEL_SHAPE,
    /* Of a camera or a light. */
    DOTXSI_CHANNEL_POSITION,
    DOTXSI_CHANNEL_INTEREST,
    DOTXSI_CHANNEL_ORIENTATION,
    DOTXSI_CHANNEL_COLOR,
    DOTXSI_CHANNEL_ROLL,
    DOTXSI_CHANNEL_FIELD_OF_VIEW,
    DOTXSI_CHANNEL_NEAR_PLANE,
    DOTXSI_CHANNEL_FAR_PLANE,
    DOTXSI_CHANNEL_CONE,
    DOTXSI_CHANNEL_SPREAD,
    DOTXSI_CHANNEL_INTENSITY
} dotxsi_channel;

/* What a curve or a static value drives. */
typedef struct dotxsi_target {
    const dotxsi_block *block; /* the object, of any template; NULL when it was not found */
    /* That object, if it is one of these. A shape curve has the node of its mesh. */
    const dotxsi_node *node;
    const dotxsi_camera *camera;
    const dotxsi_light *light;
    dotxsi_channel channel;
    unsigned component;    /* 0 for x or red, and so on; always within the channel's width */
    const char *parameter; /* the file's word or path, such as "ROTATION-X" */
} dotxsi_target;

/* One component of an SI_FCurve or of a track of 1.x keys, which is linear. */
struct dotxsi_curve {
    const dotxsi_block *block;
    const char *name;            /* unique in the scene, such as "arm.rotation.x" */
    const dotxsi_fcurve *fcurve; /* in frames, with a key or more */
    dotxsi_target target;
    const dotxsi_action *action; /* NULL for the scene's own animation */
};

typedef struct dotxsi_static_value {
    const dotxsi_block *block;
    dotxsi_target target;
    double value;
} dotxsi_static_value;

/* A stored action of a mixer. The clips that would play it are not evaluated. */
struct dotxsi_action {
    const dotxsi_block *block;
    const char *name;
    const dotxsi_node *owner; /* the mixer's model, or NULL */
    double start, end;
    const dotxsi_curve *const *curves;
    size_t curve_count;
    const dotxsi_static_value *static_values;
    size_t static_value_count;
    /* Private. */
    const struct dotxsi_drivers *drivers;
    size_t driver_count;
};

/* Objects */

/* A Frame or an SI_Model. Even a faulty one is a node, so that the hierarchy holds together. */
struct dotxsi_node {
    const dotxsi_block *block;
    const char *name;          /* without its prefix; not always unique */
    const dotxsi_node *parent; /* or NULL; it precedes its children in the scene */
    const dotxsi_node *first_child, *next_sibling;
    size_t depth; /* 0 without a parent */

    /* At rest, as the node's transform block has it. */
    dotxsi_transform transform;
    dotxsi_matrix matrix;   /* the same, but with any shear that the file's matrix has */
    double euler[3];        /* the rotation as angles about X, Y and Z */
    char rotation_order[4]; /* such as "XYZ", where X applies first */
    /* Softimage's scaling: the parent's scale acts along this node's own axes, not the parent's. */
    bool hierarchical_scaling;
    /* The file also has pivots, a neutral pose or a transform stack, which are not applied. */
    bool partial_transform;
    bool visible;
    bool animated; /* a curve of the scene's own animation drives its transform */

    bool has_bind_pose;      /* else `bind_pose` follows from the rest transform */
    dotxsi_matrix bind_pose; /* in world space */

    const dotxsi_mesh *mesh;            /* or NULL; the first, should it have several */
    const dotxsi_block *other_geometry; /* NURBS or a patch, which is not modelled; or NULL */
    const dotxsi_material *material;    /* its own or its branch's, or NULL */
    /* The root of the branch that it is an instance of, or NULL. Only in an invalid file can
     * instances contain themselves. */
    const dotxsi_node *master;
    const struct dotxsi_drivers *drivers; /* private */
};

typedef enum dotxsi_shading {
    DOTXSI_SHADING_UNKNOWN, /* the material is undefined, or its shader is not a usual one */
    DOTXSI_SHADING_CONSTANT,
    DOTXSI_SHADING_LAMBERT,
    DOTXSI_SHADING_PHONG,
    DOTXSI_SHADING_BLINN
} dotxsi_shading;

/* Colours are the file's numbers, usually but not always from 0 to 1. */
struct dotxsi_material {
    const dotxsi_block *block; /* NULL when faces name a material that the file does not give */
    const char *name;          /* "" for most in 1.x */
    dotxsi_shading shading;
    double diffuse[4]; /* an alpha of 1 is opaque; white where a shader takes an image instead */
    double specular[3], emissive[3], ambient[3];
    double power; /* the specular exponent */
    /* The diffuse image's file name or path, as the file has it, or NULL. It is untrusted. */
    const char *image;
    const dotxsi_block *texture; /* the SI_Texture2D, TextureFilename or XSI_Shader that names it */
    const char *uv_set;          /* the name of the UV set for the image, or NULL for the first */
    bool clamp_u, clamp_v;
    /* The files of further images that the material uses, as layers, bump maps and the like. */
    const char *const *other_images;
    size_t other_image_count;
};

struct dotxsi_camera {
    const dotxsi_block *block;
    const char *name;
    const dotxsi_node *node; /* in whose space it is, or NULL for the world's */
    double position[3], interest[3], roll;
    dotxsi_transform transform; /* from those three: it looks along its -Z, with Y up */
    double field_of_view;       /* vertical */
    double aspect;              /* width over height; 0 when the file does not say */
    double near_plane, far_plane;
    bool orthographic;
    double orthographic_height;
    const dotxsi_curve *const *curves;
    size_t curve_count;
    double angle_unit; /* private */
};

typedef enum dotxsi_light_kind {
    DOTXSI_POINT_LIGHT,
    DOTXSI_DIRECTIONAL_LIGHT,
    DOTXSI_SPOT_LIGHT
} dotxsi_light_kind;

struct dotxsi_light {
    const dotxsi_block *block;
    const char *name;
    const dotxsi_node *node; /* in whose space it is, or NULL for the world's */
    dotxsi_light_kind kind;
    double color[3];
    double intensity; /* a factor on the colour; 1 when the file does not say */
    double position[3], interest[3];
    double orientation[3];      /* Euler angles, which only an infinite light of XSI has */
    dotxsi_transform transform; /* from those three: it shines along its -Z */
    double cone;                /* a spot's whole angle at full strength */
    double spread;              /* the angle beyond the cone's edge over which it fades */
    const dotxsi_curve *const *curves;
    size_t curve_count;
    double angle_unit; /* private */
};

typedef struct dotxsi_scene {
    double frame_rate; /* frames a second; 0 when the file does not say, as in 1.x */
    double start, end; /* SI_Scene's range, or else that of the keys, or else 0 */
    double angle_unit; /* radians in one unit of a curve's angles: 1, or pi / 180 */
    double ambience[3];

    const dotxsi_node *nodes;
    size_t node_count;
    const dotxsi_mesh *meshes;
    size_t mesh_count;
    const dotxsi_attribute *attributes; /* those of meshes and shape keys, and stray ones */
    size_t attribute_count;
    const dotxsi_shape_animation *shape_animations;
    size_t shape_animation_count;
    const dotxsi_material *materials; /* the undefined ones come last */
    size_t material_count;
    const dotxsi_camera *cameras;
    size_t camera_count;
    const dotxsi_light *lights;
    size_t light_count;
    const dotxsi_curve *curves;
    size_t curve_count;
    const dotxsi_action *actions;
    size_t action_count;
} dotxsi_scene;

/* The document's scene, built by the first call in time linear in the file's size. That call
 * changes the document, so no other thread may use it meanwhile. Fails, with *scene NULL and the
 * document as it was, with DOTXSI_NO_MEMORY, or DOTXSI_TOO_LARGE for a mesh of 2^32 corners. */
DOTXSI_API dotxsi_status dotxsi_doc_scene(dotxsi_doc *doc, const dotxsi_scene **scene);

/* The UV set of the mesh that the material's image uses, at least two wide; or NULL when the mesh
 * has none. An XSI_Material may choose a different one for each object. `material` may be NULL. */
DOTXSI_API const dotxsi_attribute *dotxsi_material_uvs(const dotxsi_scene *scene,
                                                       const dotxsi_material *material,
                                                       const dotxsi_mesh *mesh);

/* The evaluator. `frame` may be fractional. `action` is NULL for the scene's own animation; an
 * action overrides that in the channels that it has, with its keys at their own frames. */

typedef struct dotxsi_pose {
    dotxsi_transform transform; /* the node's own channels */
    /* Relative to the parent. It is the matrix of `transform`, but for a shear at rest, and for
     * hierarchical scaling below a scale that is not uniform. */
    dotxsi_matrix local;
    dotxsi_matrix world;   /* the parent's `world` times `local` */
    double chain_scale[3]; /* the scale that a child with hierarchical scaling inherits */
    bool visible;
} dotxsi_pose;

/* Fills the caller's scene->node_count poses. */
DOTXSI_API void dotxsi_scene_pose(const dotxsi_scene *scene, const dotxsi_action *action,
                                  double frame, dotxsi_pose *poses);

/* One node's pose. It evaluates all the ancestors too, so for many nodes use dotxsi_scene_pose. */
DOTXSI_API dotxsi_pose dotxsi_node_pose(const dotxsi_scene *scene, const dotxsi_node *node,
                                        const dotxsi_action *action, double frame);

/* Only the pose's `transform`, which needs no ancestor. */
DOTXSI_API dotxsi_transform dotxsi_node_transform(const dotxsi_scene *scene,
                                                  const dotxsi_node *node,
                                                  const dotxsi_action *action, double frame);

/* One part of that transform at many frames, which is much faster, above all when they rise.
 * `channel` is TRANSLATION, ROTATION or SCALE. The caller's `values` get four numbers for each
 * frame: a quaternion, or x, y, z and 0. */
DOTXSI_API void dotxsi_node_sample(const dotxsi_scene *scene, const dotxsi_node *node,
                                   const dotxsi_action *action, dotxsi_channel channel,
                                   const double *frames, size_t count, double *values);

/* The curve that the evaluator uses for one component of a channel of the node, or NULL where that
 * is constant. Of two curves for one component, the later in the file wins. */
DOTXSI_API const dotxsi_curve *dotxsi_node_curve(const dotxsi_node *node,
                                                 const dotxsi_action *action,
                                                 dotxsi_channel channel, unsigned component);

/* A copy with the values, and the transform, that its curves give at `frame`. */
DOTXSI_API dotxsi_camera dotxsi_camera_at(const dotxsi_camera *camera, double frame);
DOTXSI_API dotxsi_light dotxsi_light_at(const dotxsi_light *light, double frame);

#endif

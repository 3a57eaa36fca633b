/* Jedi Outcast and Jedi Academy, whose models are compiled by carcass through its front end,
 * Assimilate. Carcass was not run and its source is not public, so each rule says what it rests on.
 */
#include "profiles/profiles.h"

#include <stdlib.h>

enum {
    JA_VERSION,
    JA_LATER_VERSION,
    JA_SCENE,
    JA_ROOT,
    JA_ROOT_NAMES,
    JA_ROOT_TRANSFORM,
    JA_POLYGONS,
    JA_VERTICES,
    JA_TRIANGLES,
    JA_SHADOW,
    JA_WEIGHTS,
    JA_BONES,
    JA_UNWEIGHTED,
    JA_TINY_WEIGHT,
    JA_LONG_NAME,
    JA_BONE_CASE,
    JA_SCALE,
    JA_TRANSLATION,
    JA_TAG,
    JA_SUFFIX,
    JA_DETAIL_LEVEL,
    JA_SURFACE,
    JA_SHADER,
    JA_SKELETON_SIZE,
    JA_OLD_LAYOUT,
    JA_OLD_ROTATION,
    JA_OLD_LIMIT,
    JA_OLD_KEYS
};

#define BY_GAME_FORMAT                                                                             \
    "\n\nThis rests on Raven's model viewer, ModView, which describes the files that carcass "     \
    "writes."
#define BY_ASSIMILATE                                                                              \
    "\n\nThis rests on Assimilate's own reader. That carcass does the same is not known."
#define BY_EXPORTERS "\n\nThis rests on the Blender add-ons that are made for the game."

static const dotxsi_rule jedi_academy_rules[] = {
    [JA_VERSION] = {"ja-version", DOTXSI_WARNING, "The file is of version 2.0.",
                    "Assimilate has one reader for 1.x and one for 3.0. Export as 3.0.\n\nThis "
                    "rests on Assimilate and on modders' guides."},
    [JA_LATER_VERSION] =
        {"ja-later-version", DOTXSI_NOTE, "The file is of a version after 3.0.",
         "Modders' guides ask for 3.0. Whether carcass reads later versions is not known."},
    [JA_SCENE] = {"ja-scene", DOTXSI_WARNING,
                  "SI_Scene is missing, late, in seconds, or not in whole numbers.",
                  "Assimilate looks for it in the first 1,024 bytes, wants FRAMES, and cuts off "
                  "fractions, so that 29.97 becomes 29." BY_ASSIMILATE},
    [JA_ROOT] = {"ja-root", DOTXSI_ERROR, "The file does not have exactly one root object.",
                 "Parent all objects to one." BY_EXPORTERS},
    [JA_ROOT_NAMES] = {"ja-root-names", DOTXSI_NOTE,
                       "A character lacks model_root, mesh_root or skeleton_root.",
                       "The game's own characters have model_root on top and the other two below "
                       "it. Whether carcass needs those names is not known." BY_EXPORTERS},
    [JA_ROOT_TRANSFORM] = {"ja-root-transform", DOTXSI_WARNING,
                           "mesh_root or skeleton_root is moved, turned or scaled.",
                           "Reset its transform." BY_EXPORTERS},
    [JA_POLYGONS] = {"ja-polygons", DOTXSI_WARNING, "A mesh has faces that are not triangles.",
                     "The game stores only triangles, and whether carcass splits polygons is not "
                     "known. Triangulate before exporting." BY_GAME_FORMAT},
    [JA_VERTICES] =
        {"ja-vertex-limit", DOTXSI_ERROR,
         "A mesh has more than 1,000 vertices after splitting at UV seams.",
         "The game stores a vertex once for each UV that it has. Cut the mesh into several. Hard "
         "edges may split vertices too, and are not counted." BY_GAME_FORMAT},
    [JA_TRIANGLES] = {"ja-triangle-limit", DOTXSI_ERROR, "A mesh has more than 2,000 triangles.",
                      "Cut the mesh into several." BY_GAME_FORMAT},
    [JA_SHADOW] = {"ja-no-stencil-shadow", DOTXSI_NOTE,
                   "A mesh has more than 500 vertices after splitting at UV seams.",
                   "It cannot cast a stencil shadow." BY_GAME_FORMAT},
    [JA_WEIGHTS] = {"ja-weight-limit", DOTXSI_WARNING, "A vertex has more than four weights.",
                    "The game stores four, so the rest are probably lost. Limit the weights before "
                    "exporting." BY_GAME_FORMAT},
    [JA_BONES] =
        {"ja-bone-limit", DOTXSI_ERROR, "A mesh is weighted to more than 32 bones.",
         "A vertex names its bones in five bits each. Cut the mesh into several." BY_GAME_FORMAT},
    [JA_UNWEIGHTED] = {"ja-unweighted", DOTXSI_ERROR, "A vertex of a skinned model has no weight.",
                       "Every vertex needs a bone, those of tags too.\n\nThis rests on the Jedi "
                       "Academy tools for Blender and on modders' guides."},
    [JA_TINY_WEIGHT] = {"ja-tiny-weight", DOTXSI_NOTE, "A weight is below 0.1%.",
                        "The game stores weights in steps of 1/1023." BY_GAME_FORMAT},
    [JA_LONG_NAME] = {"ja-long-name", DOTXSI_ERROR,
                      "The name of a mesh, a bone or a shader has more than 63 bytes.",
                      "The game has 64 bytes for it, with its terminator." BY_GAME_FORMAT},
    [JA_BONE_CASE] = {"ja-bone-names", DOTXSI_WARNING,
                      "The names of two bones differ only in case.",
                      "They are taken for one." BY_ASSIMILATE},
    [JA_SCALE] = {"ja-scale", DOTXSI_WARNING, "An object is scaled, or its scale is animated.",
                  "Apply the scale before exporting. The children of the bone `face` may have "
                  "1.087, as in the game's own files." BY_EXPORTERS},
    [JA_TRANSLATION] =
        {"ja-translation", DOTXSI_WARNING, "A bone moves more than 511 units from its place.",
         "The compiled animation cannot store that, and the build stops. The build's scale factor "
         "is not in the file, so this check takes it as 1." BY_GAME_FORMAT},
    [JA_TAG] =
        {"ja-tag", DOTXSI_WARNING, "A tag is not one triangle with three different sides.",
         "The game finds a tag's axes from the lengths of its sides. Tags are taken to be the "
         "meshes whose names start with `bolt_`; the exact rule is not known." BY_GAME_FORMAT},
    [JA_SUFFIX] = {"ja-name-suffix", DOTXSI_NOTE,
                   "A mesh's name ends in `_off`, or in `_` and digits.",
                   "`_off` hides it by default, and `_` with one digit makes it a level of detail. "
                   "How `_001`, made from Blender's `.001`, is read is not known." BY_GAME_FORMAT},
    [JA_DETAIL_LEVEL] = {"ja-detail-level", DOTXSI_WARNING,
                         "A lower level of detail has a mesh that level 0 lacks.",
                         "A name that ends in `_` and a digit is that level of the mesh with the "
                         "rest of the name." BY_EXPORTERS},
    [JA_SURFACE] = {"ja-surface", DOTXSI_WARNING, "A mesh has several materials, or no UVs.",
                    "Each mesh becomes one surface with one shader. Split it by material, and "
                    "unwrap all but tags." BY_GAME_FORMAT},
    [JA_SHADER] = {"ja-shader-path", DOTXSI_NOTE,
                   "A shader's path is not relative to the game's base folder.",
                   "The add-ons write it as a custom parameter `Shader` in 3.0, and as "
                   "SI_ElementUserData_SHADER in 1.1. Whether carcass reads either is not known."},
    [JA_SKELETON_SIZE] = {"ja-skeleton-size", DOTXSI_NOTE, "The model has more than 512 bones.",
                          "That is the limit of ModView. Whether carcass has it too is not known."},
    [JA_OLD_LAYOUT] = {"ja-old-layout", DOTXSI_ERROR,
                       "A block of version 1.x is not as Assimilate expects it.",
                       "Each Frame and Animation needs a name, AnimationSet must have none, and a "
                       "Frame starts with its matrix." BY_ASSIMILATE},
    [JA_OLD_ROTATION] = {"ja-old-rotation", DOTXSI_ERROR,
                         "Rotation keys of version 1.x are not Euler angles in degrees.",
                         "Every key is read as three values. Exporters for Battlezone write "
                         "quaternions." BY_ASSIMILATE},
    [JA_OLD_LIMIT] = {"ja-old-limit", DOTXSI_ERROR,
                      "A file of version 1.x is too large for Assimilate.",
                      "Keys can span 1,000 frames, and there can be 5,000 Frame blocks with names "
                      "of up to 99 bytes." BY_ASSIMILATE},
    [JA_OLD_KEYS] =
        {"ja-old-keys", DOTXSI_WARNING, "Keys of version 1.x will not play as they were meant.",
         "Gaps are filled by holding a value, only X of a scale is used, and a parent's animation "
         "must come before its children's. Bake a key for each frame." BY_ASSIMILATE},
};

#define JA_REPORT(...) dotxsi_inspection_report(inspection, __VA_ARGS__)

static void check_game_name(dotxsi_inspection *inspection, const dotxsi_block *block,
                            const char *what, const char *name)
{
    if (strlen(name) > 63)
        JA_REPORT(JA_LONG_NAME, block, "the %s's name %.63s... has %zu bytes, where 63 are allowed",
                  what, name, strlen(name));
}

/* Surfaces */

typedef struct seam_vertex {
    uint32_t vertex;
    double u, v;
} seam_vertex;

static int compare_seam_vertices(const void *left_item, const void *right_item)
{
    const seam_vertex *left = left_item, *right = right_item;

    if (left->vertex != right->vertex)
        return left->vertex < right->vertex ? -1 : 1;
    return left->u != right->u ? (left->u < right->u ? -1 : 1)
                               : (left->v > right->v) - (left->v < right->v);
}

/* By the values of the UVs, since most exporters write a pair for each corner. */
static size_t count_split_vertices(dotxsi_inspection *inspection, const dotxsi_mesh *mesh)
{
    seam_vertex *corners =
        dotxsi_inspection_memory(inspection, mesh->corner_count, sizeof *corners);
    seam_vertex *latest =
        dotxsi_inspection_memory(inspection, mesh->positions->count, sizeof *latest);
    size_t kept = 0, count = 0;

    for (size_t i = 0; i < mesh->corner_count; i++) {
        const double *uv = dotxsi_corner_value(mesh->uvs, i);
        seam_vertex corner = {mesh->corner_vertices[i] + 1, uv ? uv[0] : 0, uv ? uv[1] : 0};
        /* Most corners repeat the one before at their vertex, and need not be sorted. */
        if (compare_seam_vertices(&corner, &latest[corner.vertex - 1]) != 0)
            corners[kept++] = latest[corner.vertex - 1] = corner;
    }
    qsort(corners, kept, sizeof *corners, compare_seam_vertices);
    for (size_t i = 0; i < kept; i++)
        count += !i || compare_seam_vertices(&corners[i - 1], &corners[i]) != 0;
    return count;
}

static bool has_three_different_sides(const dotxsi_mesh *mesh)
{
    double sides[3] = {0};

    if (mesh->face_count != 1 || mesh->corner_count != 3)
        return false;
    for (size_t side = 0; side < 3; side++) {
        const double *from = dotxsi_corner_value(mesh->positions, side),
                     *to = dotxsi_corner_value(mesh->positions, (side + 1) % 3);
        sides[side] = hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
    }
    return !dotxsi_roughly(sides[0] / sides[1], 1) && !dotxsi_roughly(sides[1] / sides[2], 1) &&
           !dotxsi_roughly(sides[0] / sides[2], 1);
}

static void check_surface_faces(dotxsi_inspection *inspection, const dotxsi_mesh *mesh,
                                const char *name)
{
    size_t vertices = count_split_vertices(inspection, mesh),
           triangles = dotxsi_triangle_count(mesh), polygons = 0;
    bool is_tag = dotxsi_after_prefix(name, "bolt_"), mixed = false;

    for (size_t i = 0; i < mesh->face_count; i++) {
        polygons += mesh->faces[i].corner_count != 3;
        mixed |= mesh->faces[i].material != mesh->faces[0].material;
    }
    if (vertices > 500)
        JA_REPORT(vertices > 1000 ? JA_VERTICES : JA_SHADOW, mesh->block,
                  "%.80s has %s vertices after splitting at UV seams, where %s", name,
                  dotxsi_grouped(vertices).text,
                  vertices > 1000 ? "1,000 are allowed" : "a stencil shadow allows 500");
    if (triangles > 2000)
        JA_REPORT(JA_TRIANGLES, mesh->block, "%.80s has %s triangles, where 2,000 are allowed",
                  name, dotxsi_grouped(triangles).text);
    if (polygons)
        JA_REPORT(JA_POLYGONS, mesh->block, "%zu of the %zu faces of %.80s are not triangles",
                  polygons, mesh->face_count, name);
    if (mixed)
        JA_REPORT(JA_SURFACE, mesh->block, "%.80s has more than one material, where 1 is allowed",
                  name);
    if (!is_tag && !mesh->uvs)
        JA_REPORT(JA_SURFACE, mesh->block, "%.80s has no UVs", name);
    if (is_tag && !has_three_different_sides(mesh))
        JA_REPORT(JA_TAG, mesh->block,
                  "the tag %.80s is not one triangle with three sides of different length", name);
}

static void check_surface_skin(dotxsi_inspection *inspection, const dotxsi_mesh *mesh,
                               const char *name)
{
    const uint32_t *influences = dotxsi_inspection_influences(inspection, mesh, 1e-9);
    size_t points = mesh->positions->count, bones = 0, tiny = 0;
    uint32_t most;
    size_t unweighted = points - dotxsi_count_above(influences, points, 0, &most);
    size_t heavy = dotxsi_count_above(influences, points, 4, &most);

    for (const dotxsi_envelope *envelope = mesh->envelopes;
         mesh->envelope_count && envelope < mesh->envelopes + mesh->envelope_count; envelope++) {
        bool used = false;
        for (size_t i = 0; i < envelope->count; i++) {
            used |= envelope->weights[i] > 0;
            tiny += envelope->weights[i] > 0 && envelope->weights[i] < 100.0 / 1023;
        }
        bones += used;
    }
    if (unweighted)
        JA_REPORT(JA_UNWEIGHTED, mesh->block, "%zu of the %zu vertices of %.80s have no weight",
                  unweighted, points, name);
    if (heavy)
        JA_REPORT(JA_WEIGHTS, mesh->block,
                  "%zu vertices of %.80s have up to %u weights, where 4 are kept", heavy, name,
                  (unsigned)most);
    if (bones > 32)
        JA_REPORT(JA_BONES, mesh->block, "%.80s is weighted to %zu bones, where 32 are allowed",
                  name, bones);
    if (tiny)
        JA_REPORT(JA_TINY_WEIGHT, mesh->block,
                  "%.80s has %zu weight%s below 0.1%%, which will be lost", name, tiny,
                  dotxsi_plural(tiny));
}

static void check_surface_suffix(dotxsi_inspection *inspection, const dotxsi_mesh *mesh,
                                 const char *name)
{
    const char *suffix = strrchr(name, '_');
    size_t digits = suffix ? strspn(suffix + 1, "0123456789") : 0;

    if (!suffix || (suffix[1 + digits] && strcmp(suffix, "_off") != 0) || !suffix[1])
        return;
    char *stem = memcpy(dotxsi_inspection_memory(inspection, strlen(name) + 1, 1), name,
                        (size_t)(suffix - name));
    bool has_top_level =
        dotxsi_inspection_remember(inspection, inspection->scene->meshes, stem, NULL);
    memcpy(stem + (suffix - name), "_0", sizeof "_0");
    if (digits == 1 && !has_top_level &&
        !dotxsi_inspection_remember(inspection, inspection->scene->meshes, stem, NULL))
        JA_REPORT(JA_DETAIL_LEVEL, mesh->block,
                  "%.80s is level of detail %c of a mesh that is not there", name, suffix[1]);
    else if (digits != 1)
        JA_REPORT(JA_SUFFIX, mesh->block, "%.80s %s", name,
                  digits ? "may be taken for a level of detail" : "is hidden by default");
}

static const char *surface_name(const dotxsi_mesh *mesh)
{
    return mesh->node ? mesh->node->name : mesh->name;
}

static void check_surfaces(dotxsi_inspection *inspection, bool skinned)
{
    const dotxsi_scene *scene = inspection->scene;

    for (size_t i = 0; i < scene->mesh_count; i++)
        dotxsi_inspection_remember(inspection, scene->meshes, surface_name(&scene->meshes[i]),
                                   scene);
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const dotxsi_mesh *mesh = &scene->meshes[i];
        check_game_name(inspection, mesh->block, "mesh", surface_name(mesh));
        check_surface_faces(inspection, mesh, surface_name(mesh));
        check_surface_suffix(inspection, mesh, surface_name(mesh));
        if (skinned)
            check_surface_skin(inspection, mesh, surface_name(mesh));
    }
}

static void check_shader_path(dotxsi_inspection *inspection, const dotxsi_block *block,
                              const char *path)
{
    check_game_name(inspection, block, "shader", path);
    if (*path == '/' || *path == '\\' || strchr(path, ':') || strstr(path, ".."))
        JA_REPORT(JA_SHADER, block,
                  "the shader \"%.120s\" is not a path within the game's base folder", path);
}

/* The skeleton */

static void check_bone_scale(dotxsi_inspection *inspection, const dotxsi_node *node)
{
    double expected =
        node->parent && strcmp(node->parent->name, "face") == 0 && dotxsi_has_scale(node, 1.087)
            ? 1.087
            : 1;
    double least = expected, most = expected, low, high;

    for (unsigned axis = 0; axis < 3; axis++) {
        const dotxsi_curve *curve = dotxsi_node_curve(node, NULL, DOTXSI_CHANNEL_SCALE, axis);
        low = high = node->transform.scale[axis];
        if (curve)
            dotxsi_key_range(curve, &low, &high);
        least = fmin(least, low);
        most = fmax(most, high);
    }
    if (!dotxsi_roughly(least, expected) || !dotxsi_roughly(most, expected))
        JA_REPORT(JA_SCALE, node->block, "%.80s has a scale of %s, where 1 is expected", node->name,
                  dotxsi_figure(expected - least > most - expected ? least : most).text);
}

static void check_bone(dotxsi_inspection *inspection, const dotxsi_node *bone)
{
    const dotxsi_node *twin =
        dotxsi_inspection_remember(inspection, inspection->scene->nodes, bone->name, bone);
    double reach = 0, low, high;

    check_game_name(inspection, bone->block, "bone", bone->name);
    if (twin && strcmp(twin->name, bone->name) != 0)
        JA_REPORT(JA_BONE_CASE, bone->block, "the bones %.80s and %.80s differ only in case",
                  twin->name, bone->name);
    for (unsigned axis = 0; axis < 3; axis++) {
        const dotxsi_curve *curve = dotxsi_node_curve(bone, NULL, DOTXSI_CHANNEL_TRANSLATION, axis);
        if (!curve)
            continue;
        dotxsi_key_range(curve, &low, &high);
        reach = fmax(reach, fmax(high - bone->transform.translation[axis],
                                 bone->transform.translation[axis] - low));
    }
    if (reach > 511)
        JA_REPORT(JA_TRANSLATION, bone->block, "%.80s moves %s units, where 511 can be stored",
                  bone->name, dotxsi_figure(reach).text);
}

/* A bone deforms a mesh, or stands below skeleton_root. Returns whether any does the first. */
static bool check_skeleton(dotxsi_inspection *inspection)
{
    const dotxsi_scene *scene = inspection->scene;
    bool *is_bone = dotxsi_inspection_memory(inspection, scene->node_count, sizeof *is_bone);
    bool *in_skeleton =
        dotxsi_inspection_memory(inspection, scene->node_count, sizeof *in_skeleton);
    size_t bones = 0, named_roots = 0;
    bool skinned = false;

    for (size_t i = 0; i < scene->mesh_count; i++)
        for (size_t j = 0; j < scene->meshes[i].envelope_count; j++)
            skinned = is_bone[scene->meshes[i].envelopes[j].bone - scene->nodes] = true;
    for (size_t i = 0; i < scene->node_count; i++) {
        const dotxsi_node *node = &scene->nodes[i];
        bool below = node->parent && in_skeleton[node->parent - scene->nodes];
        bool is_skeleton_root = strcmp(node->name, "skeleton_root") == 0;
        in_skeleton[i] = below || is_skeleton_root;
        if (is_skeleton_root || strcmp(node->name, "mesh_root") == 0) {
            named_roots++;
            if (!dotxsi_is_untransformed(node))
                JA_REPORT(JA_ROOT_TRANSFORM, node->block, "%s is moved, turned or scaled",
                          node->name);
        }
        check_bone_scale(inspection, node);
        if (is_bone[i] || (below && !node->mesh)) {
            check_bone(inspection, node);
            bones++;
        }
    }
    if (skinned && (named_roots < 2 || strcmp(scene->nodes->name, "model_root") != 0))
        JA_REPORT(JA_ROOT_NAMES, scene->nodes->block,
                  "the character does not have model_root on top, with mesh_root and skeleton_root "
                  "below");
    if (bones > 512)
        JA_REPORT(JA_SKELETON_SIZE, NULL, "the model has %s bones, where ModView allows 512",
                  dotxsi_grouped(bones).text);
    return skinned;
}

/* Assimilate's readers */

static void check_scene_block(dotxsi_inspection *inspection)
{
    const dotxsi_block *block = dotxsi_doc_first_block(inspection->doc);

    while (block && dotxsi_block_template(block) != DOTXSI_TEMPLATE_SI_SCENE)
        block = dotxsi_block_next_sibling(block);
    const dotxsi_si_scene_members *scene = dotxsi_as_si_scene(block);
    if (!block)
        JA_REPORT(JA_SCENE, NULL, "the file has no SI_Scene");
    else if (dotxsi_block_end(block) > 1024)
        JA_REPORT(JA_SCENE, block, "SI_Scene ends at byte %zu, and must lie within the first 1,024",
                  dotxsi_block_end(block));
    else if (scene && scene->timing.choice != DOTXSI_TIMING_FRAMES)
        JA_REPORT(JA_SCENE, block, "the scene is timed in %s, and must be in FRAMES",
                  scene->timing.text);
    else if (scene && (fmod(scene->start, 1) != 0 || fmod(scene->end, 1) != 0 ||
                       fmod(scene->frame_rate, 1) != 0))
        JA_REPORT(JA_SCENE, block, "the range %s to %s and the rate %s will lose their fractions",
                  dotxsi_figure(scene->start).text, dotxsi_figure(scene->end).text,
                  dotxsi_figure(scene->frame_rate).text);
}

/* An exporter makes one mistake in every track, so each is said once. */
static bool is_first(dotxsi_inspection *inspection, const char *mistake)
{
    return !dotxsi_inspection_remember(inspection, jedi_academy_rules, mistake, mistake);
}

static void check_old_track(dotxsi_inspection *inspection, const dotxsi_block *block,
                            const dotxsi_si_animation_key_members *track)
{
    const int32_t *frames = track->keys.frame.data;
    const double *values = track->keys.values.data;
    bool gaps = false, uneven = false, scales = track->key_type == DOTXSI_KEY_TYPE_SCALE;
    int64_t first = INT32_MAX, last = INT32_MIN;

    for (size_t i = 0; i < track->keys.frame.count; i++) {
        gaps |= i && frames[i] != (int64_t)frames[i - 1] + 1;
        uneven |= scales && !(dotxsi_roughly(values[3 * i], values[3 * i + 1]) &&
                              dotxsi_roughly(values[3 * i], values[3 * i + 2]));
        first = frames[i] < first ? frames[i] : first;
        last = frames[i] > last ? frames[i] : last;
    }
    if (track->key_type == DOTXSI_KEY_TYPE_QUATERNION && is_first(inspection, "quaternions"))
        JA_REPORT(JA_OLD_ROTATION, block,
                  "this is the first track of quaternions, and Assimilate reads only Euler angles");
    if (track->key_type == DOTXSI_KEY_TYPE_EULER && inspection->scene->angle_unit == 1 &&
        is_first(inspection, "radians"))
        JA_REPORT(JA_OLD_ROTATION, block,
                  "the angles are in radians, and Assimilate takes them as degrees");
    if (last - first >= 1000 && is_first(inspection, "span"))
        JA_REPORT(JA_OLD_LIMIT, block, "the keys span %s frames, where 1,000 are allowed",
                  dotxsi_grouped((size_t)(last - first + 1)).text);
    if (gaps && is_first(inspection, "gaps"))
        JA_REPORT(JA_OLD_KEYS, block,
                  "this is the first track that does not have one key for each frame");
    if (uneven)
        JA_REPORT(JA_OLD_KEYS, block, "the scale is not uniform, and only its X is used");
}

static void check_old_nodes(dotxsi_inspection *inspection)
{
    const dotxsi_scene *scene = inspection->scene;
    bool *animated = dotxsi_inspection_memory(inspection, scene->node_count, sizeof *animated);

    if (scene->node_count > 5000)
        JA_REPORT(JA_OLD_LIMIT, NULL, "the file has %s frames, where 5,000 are allowed",
                  dotxsi_grouped(scene->node_count).text);
    for (size_t i = 0; i < scene->node_count; i++) {
        const dotxsi_block *block = scene->nodes[i].block;
        size_t length = strlen(dotxsi_block_name(block));
        if (!length || dotxsi_block_template(dotxsi_block_first_child(block)) !=
                           DOTXSI_TEMPLATE_FRAME_TRANSFORM_MATRIX)
            JA_REPORT(JA_OLD_LAYOUT, block, "the frame %s",
                      length ? "does not start with its FrameTransformMatrix" : "has no name");
        if (length > 99)
            JA_REPORT(JA_OLD_LIMIT, block, "the name has %zu bytes, where 99 are allowed", length);
    }
    for (size_t i = 0; i < scene->curve_count; i++) {
        const dotxsi_node *node = scene->curves[i].target.node;
        if (!node)
            continue;
        animated[node - scene->nodes] = true;
        if (node->parent && node->parent->animated && !animated[node->parent - scene->nodes] &&
            is_first(inspection, "order"))
            JA_REPORT(JA_OLD_KEYS, scene->curves[i].block,
                      "%.80s is animated before its parent %.80s", node->name, node->parent->name);
    }
}

static void check_compiled_block(dotxsi_inspection *inspection, const dotxsi_block *block)
{
    const dotxsi_xsi_custom_pset_members *set = dotxsi_as_xsi_custom_pset(block);
    const dotxsi_si_element_user_data_shader_members *shader =
        dotxsi_as_si_element_user_data_shader(block);
    dotxsi_template_id id = dotxsi_block_template(block);
    bool named = *dotxsi_block_name(block);

    for (size_t i = 0; set && i < set->parameters.count; i++)
        if (strcmp(set->parameters.data[i].name, "Shader") == 0 &&
            set->parameters.data[i].value.kind == DOTXSI_VALUE_STRING)
            check_shader_path(inspection, block, set->parameters.data[i].value.text);
    if (shader && shader->has_shader)
        check_shader_path(inspection, block, shader->shader);
    if (id == (named ? DOTXSI_TEMPLATE_ANIMATION_SET : DOTXSI_TEMPLATE_ANIMATION))
        JA_REPORT(JA_OLD_LAYOUT, block, "%s must have %s name", dotxsi_block_type(block),
                  named ? "no" : "a");
    if (id == DOTXSI_UNKNOWN_TEMPLATE &&
        dotxsi_equal_ignoring_case(dotxsi_block_type(block), "Frame"))
        JA_REPORT(JA_OLD_LAYOUT, block, "%s must be spelled Frame", dotxsi_block_type(block));
    if (dotxsi_as_si_animation_key(block))
        check_old_track(inspection, block, dotxsi_as_si_animation_key(block));
}

static void check_jedi_academy(dotxsi_inspection *inspection)
{
    int version = dotxsi_doc_format_version(inspection->doc),
        best = dotxsi_format_version_from_name("3.0");

    if (version < dotxsi_format_version_from_name("2.0"))
        check_old_nodes(inspection);
    else if (version == best)
        check_scene_block(inspection);
    else
        JA_REPORT(version < best ? JA_VERSION : JA_LATER_VERSION, NULL,
                  "the file has version %s, and the tools are known to read 1.x and 3.0",
                  dotxsi_format_version_name(version));
    dotxsi_demand_one_root(inspection, JA_ROOT);
    check_surfaces(inspection, check_skeleton(inspection));
    for (const dotxsi_block *block = dotxsi_doc_first_block(inspection->doc); block;
         block = dotxsi_block_following(block))
        check_compiled_block(inspection, block);
}

const dotxsi_profile dotxsi_jedi_academy_profile = {
    "jedi-academy", jedi_academy_rules, DOTXSI_COUNT_OF(jedi_academy_rules), check_jedi_academy};

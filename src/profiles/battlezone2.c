/* Battlezone II. The game was not run and its source is not public, so each rule says what it
 * rests on. The format's own rules already cover missing targets, envelope counts, weight totals
 * and duplicate names. */
#include "profiles/profiles.h"

#include "base/geometry.h"

enum {
    BZ2_VERSION,
    BZ2_ROOT,
    BZ2_NO_GEOMETRY,
    BZ2_ROOT_TRANSFORM,
    BZ2_SCALE,
    BZ2_FRAME_LAYOUT,
    BZ2_BLOCK_ORDER,
    BZ2_SEPARATORS,
    BZ2_CONCAVE,
    BZ2_LARGE_FACE,
    BZ2_NORMALS,
    BZ2_FACE_ORDER,
    BZ2_MATERIAL_LIST,
    BZ2_SIZE,
    BZ2_KEYS,
    BZ2_WEIGHTS_DROPPED,
    BZ2_WEIGHTS_OVERRUN,
    BZ2_LONG_NAME,
    BZ2_FLAGS,
    BZ2_HARDPOINT,
    BZ2_TEXTURE_NAME,
    BZ2_MATERIAL_CHILD,
    BZ2_FILE_NAME
};

#define BY_KIN                                                                                     \
    "\n\nThis rests on the loader of Dark Reign II, by the same studio; that Battlezone II does "  \
    "the same is an inference."
#define BY_ADD_ON "\n\nThis rests on the Battlezone add-on for Blender."
#define BY_BOTH                                                                                    \
    "\n\nThis rests on the Battlezone add-on for Blender, and on the loader of Dark Reign II by "  \
    "the same studio."

static const dotxsi_rule battlezone2_rules[] = {
    [BZ2_VERSION] =
        {"bz2-version", DOTXSI_ERROR, "The file is not of version 1.1.",
         "The game reads no later version. Export as dotXSI 1.1 text.\n\nThis rests on modders' "
         "reports, on the add-on, which writes only 1.1, and on the loader of Dark Reign II."},
    [BZ2_ROOT] = {"bz2-root", DOTXSI_ERROR, "The file does not have exactly one root frame.",
                  "A second root stops the loader. Parent all objects to one." BY_BOTH},
    [BZ2_NO_GEOMETRY] =
        {"bz2-no-geometry", DOTXSI_ERROR, "The file has no mesh.",
         "The loader refuses a model without geometry. Add a hidden one if need be." BY_KIN},
    [BZ2_ROOT_TRANSFORM] = {"bz2-root-transform", DOTXSI_NOTE,
                            "The root frame is moved, turned or animated.",
                            "The game places the root itself. Keep it at the origin, with the "
                            "model facing +Z and Y up, and animate the frames below it. Many "
                            "shipped models do move it, so this is only a note." BY_BOTH},
    [BZ2_SCALE] = {"bz2-scale", DOTXSI_WARNING, "A frame's matrix holds a scale.",
                   "Matrices can pass through a quaternion on loading, which loses it. Apply the "
                   "scale to the vertices." BY_BOTH},
    [BZ2_FRAME_LAYOUT] = {"bz2-frame-layout", DOTXSI_ERROR,
                          "A frame's parts are missing or out of order.",
                          "The loader expects a name, the matrix, perhaps a base pose, at most one "
                          "mesh, and then the child frames, and does not test for them." BY_KIN},
    [BZ2_BLOCK_ORDER] = {"bz2-block-order", DOTXSI_WARNING,
                         "The top-level blocks are out of order.",
                         "The loader makes one pass: coordinate system, frames, AnimationSet, "
                         "SI_EnvelopeList." BY_KIN},
    [BZ2_SEPARATORS] =
        {"bz2-separators", DOTXSI_ERROR,
         "A block has too many or too few separators, or a comment among its values.",
         "The loader skips one character for each separator of the semicolon style, whatever it "
         "is. `dotxsi format` writes them as it expects." BY_KIN},
    [BZ2_CONCAVE] = {"bz2-concave-face", DOTXSI_WARNING,
                     "A polygon does not survive being split as a fan.",
                     "The loader makes triangles from the first corner, which covers the wrong "
                     "area of some concave polygons. Triangulate before exporting." BY_KIN},
    [BZ2_LARGE_FACE] = {"bz2-large-face", DOTXSI_ERROR, "A polygon has more than 256 corners.",
                        "They overrun the loader's buffer. Triangulate before exporting." BY_KIN},
    [BZ2_NORMALS] =
        {"bz2-normals", DOTXSI_WARNING,
         "A mesh has no normals, or the file has fewer normals than positions.",
         "The loader's checks on its totals then stop it. Export a normal for each corner." BY_KIN},
    [BZ2_FACE_ORDER] =
        {"bz2-face-order", DOTXSI_WARNING,
         "Faces of normals, UVs or colours are incomplete or out of order.",
         "The loader discards their polygon numbers and takes them as they come." BY_KIN},
    [BZ2_MATERIAL_LIST] = {"bz2-material-list", DOTXSI_WARNING, "A mesh has no material list.",
                           "Give every mesh a material." BY_BOTH},
    [BZ2_SIZE] =
        {"bz2-size", DOTXSI_NOTE, "The model is larger than a related game allows.",
         "Dark Reign II stops at 4,200 positions, normals, UVs or triangles, 64 frames, 16 "
         "textures and 255 materials. Battlezone II's limits are not known, and shipped mods "
         "exceed these; its indices probably have 16 bits, which caps an array at 65,535."},
    [BZ2_KEYS] =
        {"bz2-keys", DOTXSI_NOTE, "A track has Euler angles, scales, or more than 512 keys.",
         "The loader of Dark Reign II has no case for Euler keys and stops at 513 keys. The add-on "
         "writes only quaternions and translations. What Battlezone II does is not known."},
    [BZ2_WEIGHTS_DROPPED] = {"bz2-weights-dropped", DOTXSI_NOTE,
                             "A vertex has more than two weights.",
                             "Dark Reign II keeps the two largest, and drops any under 1%. How "
                             "many Battlezone II keeps is not known."},
    [BZ2_WEIGHTS_OVERRUN] =
        {"bz2-weights-overrun", DOTXSI_ERROR, "A vertex has more than 15 weights.",
         "They overrun the loader's buffer. Limit the number of weights before exporting." BY_KIN},
    [BZ2_LONG_NAME] =
        {"bz2-long-name", DOTXSI_WARNING, "A name or a path is too long.",
         "A frame's name has room for 63 bytes after `frm-`, and any string for 255." BY_KIN},
    [BZ2_FLAGS] = {"bz2-name-flags", DOTXSI_WARNING,
                   "A name has `__` followed by something other than flags.",
                   "What follows `__` is read as flags: h hidden, 2 two-sided, g glow, e emissive, "
                   "c not drawn. Exporters make `__` by replacing punctuation, and a stray h or c "
                   "then hides the object.\n\nThis rests on the add-on, on modders' reports, and "
                   "on the loader of Dark Reign II."},
    [BZ2_HARDPOINT] =
        {"bz2-hardpoint", DOTXSI_NOTE,
         "A hardpoint is misspelt, or has a mesh too large to be a mere marker.",
         "Frames whose names start with `hp_` are hardpoints and are not drawn; `hp-` is the "
         "spelling of Dark Reign II. Which ones an object needs depends on its kind." BY_ADD_ON},
    [BZ2_TEXTURE_NAME] = {"bz2-texture-name", DOTXSI_WARNING,
                          "Two different textures have one file name.",
                          "The game drops the folder, and adds `.pic` where there is no extension, "
                          "so both become one texture." BY_BOTH},
    [BZ2_MATERIAL_CHILD] = {"bz2-material-child", DOTXSI_WARNING,
                            "A material holds something other than one or two textures.",
                            "The loader expects nothing else there. One Blender add-on adds a "
                            "block for Jedi Academy unless its Jedi option is off." BY_KIN},
    [BZ2_FILE_NAME] =
        {"bz2-file-name", DOTXSI_NOTE,
         "The file's name has more than 11 characters before its extension.",
         "Modders advise against longer names, though some work. Nothing else supports this."},
};

#define BZ2_REPORT(...) dotxsi_inspection_report(inspection, __VA_ARGS__)

/* Blocks */

/* Where a child belongs among its siblings; 0 for one that the loader skips. */
static int loading_rank(const dotxsi_block *block)
{
    static const dotxsi_template_id order[] = {DOTXSI_TEMPLATE_SI_COORDINATE_SYSTEM,
                                               DOTXSI_TEMPLATE_FRAME_TRANSFORM_MATRIX,
                                               DOTXSI_TEMPLATE_SI_FRAME_BASE_POSE_MATRIX,
                                               DOTXSI_TEMPLATE_MESH,
                                               DOTXSI_TEMPLATE_FRAME,
                                               DOTXSI_TEMPLATE_ANIMATION_SET,
                                               DOTXSI_TEMPLATE_SI_ENVELOPE_LIST};

    for (size_t i = 0; i < DOTXSI_COUNT_OF(order); i++)
        if (order[i] == dotxsi_block_template(block))
            return (int)i + 1;
    return 0;
}

static void check_loading_order(dotxsi_inspection *inspection, const dotxsi_block *first,
                                size_t rule)
{
    const dotxsi_block *latest = NULL;

    for (const dotxsi_block *block = first; block; block = dotxsi_block_next_sibling(block)) {
        int rank = loading_rank(block);
        if (rank && latest &&
            (rank < loading_rank(latest) ||
             (rank == loading_rank(latest) &&
              dotxsi_block_template(block) == DOTXSI_TEMPLATE_MESH))) {
            BZ2_REPORT(
                rule, block, "%s comes after %s %.80s, where the loader no longer looks for it",
                dotxsi_block_type(block), dotxsi_block_type(latest), dotxsi_block_name(latest));
            return;
        }
        latest = rank ? block : latest;
    }
}

static void count_expected_separators(void *total, const dotxsi_run *run)
{
    if (run->count)
        *(size_t *)total += (run->count - 1) * strlen(dotxsi_run_separator(run, 0)) +
                            strlen(dotxsi_run_separator(run, run->count - 1));
}

static void check_separator_count(dotxsi_inspection *inspection, const dotxsi_block *block,
                                  size_t *next_comment)
{
    const dotxsi_block *child = dotxsi_block_first_child(block);
    size_t end = child ? dotxsi_block_offset(child) : dotxsi_block_end(block), expected = 0,
           found = 0, comment_count;
    const dotxsi_comment *comments = dotxsi_doc_comments(inspection->doc, &comment_count);
    bool inside = false, quoted = false;

    while (*next_comment < comment_count &&
           comments[*next_comment].offset < dotxsi_block_offset(block))
        ++*next_comment;
    if (*next_comment < comment_count && comments[*next_comment].offset < end &&
        comments[*next_comment].among_values) {
        BZ2_REPORT(BZ2_SEPARATORS, block, "a comment stands among the values of %s",
                   dotxsi_block_type(block));
        return;
    }
    if (dotxsi_block_separator_styles(block) & DOTXSI_SEMICOLON_STYLE)
        return;
    for (const char *at = inspection->data + dotxsi_block_offset(block);
         at < inspection->data + end; at++) {
        inside |= *at == '{';
        quoted ^= *at == '"';
        found += inside && !quoted && (*at == ',' || *at == ';');
    }
    dotxsi_block_visit(block,
                       &(dotxsi_visitor){.run = count_expected_separators, .context = &expected});
    if (found != expected)
        BZ2_REPORT(BZ2_SEPARATORS, block, "%s has %zu separators, and the loader skips %zu",
                   dotxsi_block_type(block), found, expected);
}

static void check_polygon_order(dotxsi_inspection *inspection, const dotxsi_block *block)
{
    const dotxsi_si_mesh_normals_members *normals = dotxsi_as_si_mesh_normals(block);
    const dotxsi_si_mesh_texture_coords_members *uvs = dotxsi_as_si_mesh_texture_coords(block);
    const dotxsi_si_mesh_vertex_colors_members *colors = dotxsi_as_si_mesh_vertex_colors(block);
    const dotxsi_mesh_members *mesh = dotxsi_as_mesh(dotxsi_block_parent(block));
    const dotxsi_integers *polygons = normals  ? &normals->faces.polygon
                                      : uvs    ? &uvs->faces.polygon
                                      : colors ? &colors->faces.polygon
                                               : NULL;
    size_t in_order = 0;

    if (!polygons || !mesh)
        return;
    while (in_order < polygons->count && (size_t)polygons->data[in_order] == in_order)
        in_order++;
    if (in_order < (size_t)mesh->face_count)
        BZ2_REPORT(BZ2_FACE_ORDER, block,
                   "%s follows only the first %zu of the mesh's %lld polygons",
                   dotxsi_block_type(block), in_order, (long long)mesh->face_count);
}

static void check_material_children(dotxsi_inspection *inspection, const dotxsi_block *material)
{
    size_t textures = 0;

    for (const dotxsi_block *child = dotxsi_block_first_child(material); child;
         child = dotxsi_block_next_sibling(child)) {
        dotxsi_template_id id = dotxsi_block_template(child);
        if (id != DOTXSI_TEMPLATE_SI_TEXTURE2D && id != DOTXSI_TEMPLATE_TEXTURE_FILENAME)
            BZ2_REPORT(BZ2_MATERIAL_CHILD, child, "the loader does not expect %.80s in a material",
                       dotxsi_block_type(child));
        else if (++textures == 3)
            BZ2_REPORT(BZ2_MATERIAL_CHILD, child,
                       "this is the material's third texture, and the loader keeps 2");
    }
}

/* True for the first use of a texture. */
static bool check_texture_name(dotxsi_inspection *inspection, const dotxsi_block *block,
                               const char *path)
{
    static const char paths, file_names;
    const char *base = path;

    if (dotxsi_inspection_remember(inspection, &paths, path, path))
        return false;
    for (const char *at = path; *at; at++)
        base = *at == '/' || *at == '\\' ? at + 1 : base;
    char *name = dotxsi_inspection_memory(inspection, strlen(base) + sizeof ".pic", 1);
    memcpy(name, base, strlen(base) + 1);
    if (!strchr(base, '.'))
        memcpy(name + strlen(base), ".pic", sizeof ".pic");
    const char *other = dotxsi_inspection_remember(inspection, &file_names, name, path);
    /* A bare name is most likely the same file as one with a folder. */
    if (other && base != path && strpbrk(other, "/\\"))
        BZ2_REPORT(BZ2_TEXTURE_NAME, block, "\"%.120s\" and \"%.120s\" are both %.80s to the game",
                   other, path, name);
    if (strlen(path) > 255)
        BZ2_REPORT(BZ2_LONG_NAME, block, "the texture's path has %zu bytes, where 255 are allowed",
                   strlen(path));
    return !other;
}

static void check_track_kind(dotxsi_inspection *inspection, const dotxsi_block *block,
                             const dotxsi_si_animation_key_members *track)
{
    const char *kind = track->key_type == DOTXSI_KEY_TYPE_EULER   ? "Euler angles"
                       : track->key_type == DOTXSI_KEY_TYPE_SCALE ? "scales"
                                                                  : NULL;

    if (kind && !dotxsi_inspection_remember(inspection, battlezone2_rules, kind, block))
        BZ2_REPORT(BZ2_KEYS, block, "this is the first track of %s, which the game may not read",
                   kind);
    if (track->key_count > 512)
        BZ2_REPORT(BZ2_KEYS, block, "the track has %lld keys, where Dark Reign II allows 512",
                   (long long)track->key_count);
}

/* Returns the number of different textures. */
static size_t check_loaded_blocks(dotxsi_inspection *inspection)
{
    size_t next_comment = 0, textures = 0;
    dotxsi_value image;

    for (const dotxsi_block *block = dotxsi_doc_first_block(inspection->doc); block;
         block = dotxsi_block_following(block)) {
        dotxsi_template_id id = dotxsi_block_template(block),
                           parent = dotxsi_block_template(dotxsi_block_parent(block));
        if (!dotxsi_block_is_sound(block))
            continue;
        /* Of cameras, lights and textures the loader reads no numbers. */
        if (parent == DOTXSI_TEMPLATE_FRAME || parent == DOTXSI_TEMPLATE_MESH ||
            id == DOTXSI_TEMPLATE_SI_MATERIAL || id == DOTXSI_TEMPLATE_SI_ANIMATION_KEY ||
            id == DOTXSI_TEMPLATE_SI_ENVELOPE)
            if (id != DOTXSI_TEMPLATE_FRAME)
                check_separator_count(inspection, block, &next_comment);
        check_polygon_order(inspection, block);
        if (id == DOTXSI_TEMPLATE_SI_MATERIAL)
            check_material_children(inspection, block);
        if (id == DOTXSI_TEMPLATE_SI_ANIMATION_KEY)
            check_track_kind(inspection, block, dotxsi_as_si_animation_key(block));
        if (parent == DOTXSI_TEMPLATE_SI_MATERIAL && dotxsi_block_value(block, "image", &image))
            textures += check_texture_name(inspection, block, image.text);
    }
    return textures;
}

/* Frames */

static void check_name_flags(dotxsi_inspection *inspection, const dotxsi_node *node)
{
    const char *flags = strstr(node->name, "__");

    /* Digits and underscores, as exporters add to make names differ, are no flag but do no harm. */
    if (flags && flags[strspn(flags, "_0123456789hgecHGEC")])
        BZ2_REPORT(
            BZ2_FLAGS, node->block,
            "in %.80s, all of \"%.80s\" is read as flags, but only h, 2, g, e and c are flags",
            node->name, flags + strlen("__"));
    if (strlen(node->name) > 63)
        BZ2_REPORT(BZ2_LONG_NAME, node->block, "the name has %zu bytes, where 63 are allowed",
                   strlen(node->name));
    if (dotxsi_after_prefix(node->name, "hp-"))
        BZ2_REPORT(BZ2_HARDPOINT, node->block, "%.80s is not a hardpoint, as those start with hp_",
                   node->name);
    if (dotxsi_after_prefix(node->name, "hp_") && node->mesh && node->mesh->face_count > 100)
        BZ2_REPORT(BZ2_HARDPOINT, node->block,
                   "%.80s is a hardpoint, so its %zu faces are not drawn", node->name,
                   node->mesh->face_count);
}

static void check_loaded_frame(dotxsi_inspection *inspection, const dotxsi_node *node)
{
    const dotxsi_block *first = dotxsi_block_first_child(node->block);
    const double *scale = node->transform.scale;

    if (!*dotxsi_block_name(node->block))
        BZ2_REPORT(BZ2_FRAME_LAYOUT, node->block, "the frame has no name");
    if (dotxsi_block_template(first) != DOTXSI_TEMPLATE_FRAME_TRANSFORM_MATRIX)
        BZ2_REPORT(BZ2_FRAME_LAYOUT, node->block,
                   "%.80s does not start with its FrameTransformMatrix", node->name);
    else
        check_loading_order(inspection, first, BZ2_FRAME_LAYOUT);
    /* Only the place and the direction of a hardpoint count. */
    if (!dotxsi_has_scale(node, 1) &&
        (node->first_child || !dotxsi_after_prefix(node->name, "hp_")))
        BZ2_REPORT(BZ2_SCALE, node->block, "%.80s has the scale %s, %s, %s, where 1 is expected",
                   node->name, dotxsi_figure(scale[0]).text, dotxsi_figure(scale[1]).text,
                   dotxsi_figure(scale[2]).text);
    check_name_flags(inspection, node);
}

/* Meshes */

/* Of the triangle that ends at `corner`. */
static void fan_triangle_normal(const dotxsi_mesh *mesh, const dotxsi_face *face, size_t corner,
                                double normal[3])
{
    const uint32_t *vertices = mesh->corner_vertices + face->first_corner;
    const double *points = mesh->positions->values;
    size_t width = mesh->positions->width;

    dotxsi_triangle_normal(points + width * vertices[0], points + width * vertices[corner - 1],
                           points + width * vertices[corner], normal);
}

/* A fan is right when its triangles all face one way: their areas then add up to the polygon's. */
static bool splits_as_fan(const dotxsi_mesh *mesh, const dotxsi_face *face)
{
    double whole[3] = {0}, part[3], backward = 0;

    for (size_t corner = 2; corner < face->corner_count; corner++) {
        fan_triangle_normal(mesh, face, corner, part);
        for (int axis = 0; axis < 3; axis++)
            whole[axis] += part[axis];
    }
    for (size_t corner = 2; corner < face->corner_count; corner++) {
        fan_triangle_normal(mesh, face, corner, part);
        backward -= fmin(dotxsi_dot_product(part, whole, 3), 0);
    }
    /* A sliver of 5% is not seen. */
    return backward <= 0.05 * dotxsi_dot_product(whole, whole, 3);
}

static void check_loaded_faces(dotxsi_inspection *inspection, const dotxsi_mesh *mesh)
{
    size_t concave = 0, first = 0, largest = 0;

    for (size_t i = 0; i < mesh->face_count; i++) {
        largest = mesh->faces[i].corner_count > largest ? mesh->faces[i].corner_count : largest;
        if (mesh->faces[i].corner_count > 3 && !splits_as_fan(mesh, &mesh->faces[i]) && !concave++)
            first = i;
    }
    if (largest > 256)
        BZ2_REPORT(BZ2_LARGE_FACE, mesh->block,
                   "%.80s has a polygon of %zu corners, where 256 are allowed", mesh->name,
                   largest);
    if (concave)
        BZ2_REPORT(
            BZ2_CONCAVE, mesh->block,
            "%.80s has %zu concave polygon%s that a fan splits wrongly; the first is number %zu",
            mesh->name, concave, dotxsi_plural(concave), first);
}

static void check_loaded_mesh(dotxsi_inspection *inspection, const dotxsi_mesh *mesh)
{
    uint32_t most;

    check_loaded_faces(inspection, mesh);
    if (mesh->face_count && !mesh->normals)
        BZ2_REPORT(BZ2_NORMALS, mesh->block, "%.80s has no normals", mesh->name);
    if (mesh->face_count && !dotxsi_block_child(mesh->block, DOTXSI_TEMPLATE_MESH_MATERIAL_LIST))
        BZ2_REPORT(BZ2_MATERIAL_LIST, mesh->block, "%.80s has no MeshMaterialList", mesh->name);
    if (!mesh->envelope_count)
        return;
    size_t count = dotxsi_count_above(dotxsi_inspection_influences(inspection, mesh, 1),
                                      mesh->positions->count, 2, &most);
    if (count)
        BZ2_REPORT(BZ2_WEIGHTS_DROPPED, mesh->block,
                   "%zu vertices of %.80s have up to %u weights, of which 2 may be kept", count,
                   mesh->name, (unsigned)most);
    count = dotxsi_count_above(dotxsi_inspection_influences(inspection, mesh, 0),
                               mesh->positions->count, 15, &most);
    if (count)
        BZ2_REPORT(BZ2_WEIGHTS_OVERRUN, mesh->block,
                   "%zu vertices of %.80s have up to %u weights, where 15 are allowed", count,
                   mesh->name, (unsigned)most);
}

static void check_model_size(dotxsi_inspection *inspection, size_t textures)
{
    const dotxsi_scene *scene = inspection->scene;
    struct {
        const char *what;
        size_t count, limit;
    } totals[] = {{"positions", 0, 4200},
                  {"normals", 0, 4200},
                  {"UVs", 0, 4200},
                  {"triangles", 0, 4200},
                  {"frames", scene->node_count, 64},
                  {"textures", textures, 16},
                  {"materials", scene->material_count, 255}};
    size_t worst = 0;

    for (size_t i = 0; i < scene->mesh_count; i++) {
        const dotxsi_mesh *mesh = &scene->meshes[i];
        totals[0].count += mesh->positions->count;
        totals[1].count += mesh->normals ? mesh->normals->count : 0;
        totals[2].count += mesh->uvs ? mesh->uvs->count : 0;
        totals[3].count += dotxsi_triangle_count(mesh);
    }
    for (size_t i = 1; i < DOTXSI_COUNT_OF(totals); i++)
        if ((double)totals[i].count / (double)totals[i].limit >
            (double)totals[worst].count / (double)totals[worst].limit)
            worst = i;
    if (totals[worst].count > totals[worst].limit)
        BZ2_REPORT(BZ2_SIZE, NULL, "the model has %zu %s, where Dark Reign II allows %zu",
                   totals[worst].count, totals[worst].what, totals[worst].limit);
    if (totals[1].count && totals[1].count < totals[0].count)
        BZ2_REPORT(BZ2_NORMALS, NULL,
                   "the model has %zu normals, which is fewer than its %zu positions",
                   totals[1].count, totals[0].count);
}

static void check_battlezone2(dotxsi_inspection *inspection)
{
    const dotxsi_scene *scene = inspection->scene;
    const char *version = dotxsi_format_version_name(dotxsi_doc_format_version(inspection->doc));
    const char *extension = strrchr(inspection->file_name, '.');

    if (strcmp(version, "1.1") != 0) {
        BZ2_REPORT(BZ2_VERSION, NULL, "the file has version %s, and the game reads only 1.1",
                   version);
        return;
    }
    if (extension && extension - inspection->file_name > 11)
        BZ2_REPORT(BZ2_FILE_NAME, NULL,
                   "the name has %d characters before its extension, where 11 are advised",
                   (int)(extension - inspection->file_name));
    const dotxsi_node *root = dotxsi_demand_one_root(inspection, BZ2_ROOT);
    if (root && (root->animated || !dotxsi_is_untransformed(root)))
        BZ2_REPORT(BZ2_ROOT_TRANSFORM, root->block, "the root %.80s is %s", root->name,
                   root->animated ? "animated" : "moved, turned or scaled");
    if (root && !scene->mesh_count && dotxsi_doc_verdict(inspection->doc) == DOTXSI_VALID)
        BZ2_REPORT(BZ2_NO_GEOMETRY, root->block, "there is no mesh under %.80s", root->name);
    check_loading_order(inspection, dotxsi_doc_first_block(inspection->doc), BZ2_BLOCK_ORDER);
    for (size_t i = 0; i < scene->node_count; i++)
        check_loaded_frame(inspection, &scene->nodes[i]);
    for (size_t i = 0; i < scene->mesh_count; i++)
        check_loaded_mesh(inspection, &scene->meshes[i]);
    check_model_size(inspection, check_loaded_blocks(inspection));
}

const dotxsi_profile dotxsi_battlezone2_profile = {
    "battlezone2", battlezone2_rules, DOTXSI_COUNT_OF(battlezone2_rules), check_battlezone2};

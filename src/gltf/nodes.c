/* The hierarchy, with each instance spelled out as a copy of its master's branch. */
#include "gltf/export.h"

static void adopt_gltf_node(dotxsi_gltf *gltf, size_t parent, size_t child)
{
    dotxsi_gltf_node *nodes = gltf->nodes.items, *above = &nodes[parent];

    if (above->first_child == DOTXSI_GLB_NONE)
        above->first_child = child;
    else
        nodes[above->last_child].next_sibling = child;
    above->last_child = child;
    nodes[child].has_parent = true;
}

size_t dotxsi_gltf_add_node(dotxsi_gltf *gltf, size_t parent, const char *name,
                            const dotxsi_transform *transform)
{
    const size_t none = DOTXSI_GLB_NONE, index = gltf->nodes.count;

    dotxsi_glb_spend(&gltf->glb, 1, sizeof(dotxsi_gltf_node));
    DOTXSI_PUSH(gltf->heap, gltf->nodes,
                (dotxsi_gltf_node){.name = name,
                                   .transform = transform ? *transform : DOTXSI_GLTF_UNMOVED,
                                   .first_child = none,
                                   .next_sibling = none,
                                   .mesh = none,
                                   .skin = none,
                                   .camera = none,
                                   .light = none});
    if (parent != none)
        adopt_gltf_node(gltf, parent, index);
    return index;
}

static void place_node(dotxsi_gltf *gltf, const dotxsi_node *node, size_t parent)
{
    dotxsi_gltf_placement placement = {.node = node, .next_copy = DOTXSI_GLB_NONE};
    dotxsi_transform parts[2];

    if (dotxsi_gltf_rest_transforms(gltf, node, parts)) {
        placement.outer = dotxsi_gltf_add_node(gltf, parent, "shear", &parts[0]);
        placement.inner = dotxsi_gltf_add_node(gltf, placement.outer, node->name, &parts[1]);
    } else {
        placement.outer = placement.inner = dotxsi_gltf_add_node(gltf, parent, node->name, parts);
    }
    gltf->nodes.items[placement.inner].hidden = !node->visible;
    DOTXSI_PUSH(gltf->heap, gltf->placements, placement);
}

void dotxsi_gltf_place_nodes(dotxsi_gltf *gltf)
{
    for (size_t i = 0; i < gltf->scene->node_count; i++) {
        const dotxsi_node *node = &gltf->scene->nodes[i];
        place_node(gltf, node,
                   node->parent ? dotxsi_gltf_place_of(gltf, node->parent)->inner
                                : DOTXSI_GLB_NONE);
        if (node->partial_transform)
            dotxsi_gltf_omit(gltf, "pivots, neutral poses and transform stacks", NULL, node->block);
        if (node->mesh && !node->visible)
            dotxsi_gltf_omit(gltf, "the hiding of meshes, which is only in extras", NULL,
                             node->block);
    }
}

/* Gives the glTF node `at` the mesh and the children of `source`. */
static void copy_contents(dotxsi_gltf *gltf, const dotxsi_node *source, size_t at)
{
    dotxsi_gltf_traits *traits = dotxsi_gltf_traits_of(gltf, source);

    /* A chain of instances of instances may add nothing, and still takes time. */
    dotxsi_glb_spend(&gltf->glb, 1, sizeof at);
    if (traits->mesh != DOTXSI_GLB_NONE) {
        size_t holder = gltf->nodes.items[at].mesh == DOTXSI_GLB_NONE
                            ? at
                            : dotxsi_gltf_add_node(gltf, at, source->name, NULL);
        gltf->nodes.items[holder].mesh = traits->mesh;
        if (!traits->instanced && (source->mesh->envelope_count || source->mesh->shape_animation))
            dotxsi_gltf_omit(gltf, "skins and shape animation in instances", NULL, source->block);
    }
    traits->instanced = true;
    for (const dotxsi_node *child = source->first_child; child; child = child->next_sibling) {
        size_t copy = gltf->placements.count;
        place_node(gltf, child, at);
        gltf->placements.items[copy].next_copy = dotxsi_gltf_place_of(gltf, child)->next_copy;
        dotxsi_gltf_place_of(gltf, child)->next_copy = copy;
    }
}

/* An instance stands in for its master, so the master's own transform is not copied. */
void dotxsi_gltf_place_instances(dotxsi_gltf *gltf)
{
    for (size_t i = 0; i < gltf->placements.count; i++) {
        dotxsi_gltf_placement placement = gltf->placements.items[i];
        bool is_copy = i >= gltf->scene->node_count;
        for (const dotxsi_node *source = is_copy ? placement.node : placement.node->master; source;
             source = source->master)
            copy_contents(gltf, source, placement.inner);
    }
}

static void write_unless_default(dotxsi_glb *glb, dotxsi_text *json, const char *key,
                                 const double *values, const double *defaults, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] != defaults[i]) {
            dotxsi_glb_reals(glb, json, key, values, count);
            return;
        }
}

static void write_gltf_node(dotxsi_gltf *gltf, const dotxsi_gltf_node *node)
{
    dotxsi_glb *glb = &gltf->glb;
    dotxsi_text *json = dotxsi_glb_begin(glb, DOTXSI_GLB_NODES, node->name);
    const dotxsi_transform *own = &node->transform, *plain = &DOTXSI_GLTF_UNMOVED;
    double rotation[4];

    for (int i = 0; i < 4; i++)
        rotation[i] = dotxsi_gltf_clamp(own->rotation[i], -1, 1);
    write_unless_default(glb, json, "translation", own->translation, plain->translation, 3);
    write_unless_default(glb, json, "rotation", rotation, plain->rotation, 4);
    write_unless_default(glb, json, "scale", own->scale, plain->scale, 3);
    if (node->first_child != DOTXSI_GLB_NONE) {
        dotxsi_glb_raw(json, "children", "[");
        for (size_t child = node->first_child; child != DOTXSI_GLB_NONE;
             child = gltf->nodes.items[child].next_sibling)
            dotxsi_glb_whole(json, NULL, child);
        dotxsi_text_add_string(json, "]");
    }
    dotxsi_glb_index(json, "mesh", node->mesh);
    dotxsi_glb_index(json, "skin", node->skin);
    dotxsi_glb_index(json, "camera", node->camera);
    if (node->light != DOTXSI_GLB_NONE) {
        dotxsi_glb_raw(json, "extensions", "{\"KHR_lights_punctual\":{");
        dotxsi_glb_whole(json, "light", node->light);
        dotxsi_text_add_string(json, "}}");
    }
    if (node->hidden)
        dotxsi_glb_raw(json, "extras", "{\"visible\":false}");
    dotxsi_glb_end(glb, DOTXSI_GLB_NODES);
}

/* The joints of a skin must have a common root. */
static void join_roots(dotxsi_gltf *gltf)
{
    size_t roots = 0;

    for (size_t i = 0; i < gltf->scene->node_count; i++)
        roots += !gltf->scene->nodes[i].parent;
    if (roots < 2 || !gltf->glb.counts[DOTXSI_GLB_SKINS])
        return;
    size_t root = dotxsi_gltf_add_node(gltf, DOTXSI_GLB_NONE, "root", NULL);
    for (size_t i = 0; i < root; i++)
        if (!gltf->nodes.items[i].has_parent)
            adopt_gltf_node(gltf, root, i);
}

void dotxsi_gltf_write_nodes(dotxsi_gltf *gltf)
{
    dotxsi_text *scene = dotxsi_glb_begin(&gltf->glb, DOTXSI_GLB_SCENES, NULL);

    join_roots(gltf);
    if (gltf->nodes.count)
        dotxsi_glb_raw(scene, "nodes", "[");
    for (size_t i = 0; i < gltf->nodes.count; i++) {
        write_gltf_node(gltf, &gltf->nodes.items[i]);
        if (!gltf->nodes.items[i].has_parent)
            dotxsi_glb_whole(scene, NULL, i);
    }
    dotxsi_text_add_string(scene, gltf->nodes.count ? "]" : "");
    dotxsi_glb_end(&gltf->glb, DOTXSI_GLB_SCENES);
    dotxsi_gltf_omit_overflow(gltf, NULL);
}

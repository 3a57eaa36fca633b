/* The hierarchy, with each node's rest transform and bind pose. */
#include "document/names.h"
#include "scene/building.h"
#include "scene/rotation.h"

/* What a node's children need of it while the hierarchy is built. */
typedef struct open_node {
    dotxsi_node *node, *last_child;
    const dotxsi_material *branch_material;
} open_node;

/* The last column is 0, 0, 0, 1 whatever the file says. */
static dotxsi_matrix affine_matrix(const double values[16])
{
    dotxsi_matrix matrix = DOTXSI_IDENTITY_MATRIX;

    for (int at = 0; at < 16; at += 4)
        memcpy(&matrix.m[at], &values[at], 3 * sizeof *values);
    return matrix;
}

static void set_parts(dotxsi_node *node, const double *translation, const double *angles,
                      const double *scale, double angle_unit)
{
    for (int i = 0; i < 3; i++) {
        node->transform.translation[i] = translation[i];
        node->euler[i] = angles[i] * angle_unit;
        node->transform.scale[i] = scale[i];
    }
    dotxsi_rotation_from_euler(node->euler, node->rotation_order, node->transform.rotation);
    node->matrix = dotxsi_transform_matrix(&node->transform);
}

static bool all_three_are(const double values[3], double value)
{
    return values[0] == value && values[1] == value && values[2] == value;
}

static bool has_only_plain_parts(const dotxsi_xsi_transform_members *xsi)
{
    return all_three_are(xsi->scale_orientation, 0) && all_three_are(xsi->pivot_translation, 0) &&
           all_three_are(xsi->pivot_rotation, 0) && all_three_are(xsi->pivot_scale, 1) &&
           all_three_are(xsi->compensation_translation, 0) &&
           all_three_are(xsi->compensation_rotation, 0) &&
           all_three_are(xsi->compensation_scale, 1) && all_three_are(xsi->neutral_scale, 1) &&
           all_three_are(xsi->neutral_rotation, 0) && all_three_are(xsi->neutral_translation, 0) &&
           all_three_are(xsi->neutral_scale_orientation, 0);
}

/* Takes the transform from `block`, if that is a sound one of any of the six templates. */
static bool read_transform(dotxsi_node *node, const dotxsi_block *block, double angle_unit)
{
    const dotxsi_frame_transform_matrix_members *local = dotxsi_as_frame_transform_matrix(block);
    const dotxsi_si_frame_base_pose_matrix_members *base =
        dotxsi_as_si_frame_base_pose_matrix(block);
    const dotxsi_si_transform_members *si = dotxsi_as_si_transform(block);
    const dotxsi_xsi_base_pose_members *pose = dotxsi_as_xsi_base_pose(block);
    const dotxsi_xsi_transform_members *xsi = dotxsi_as_xsi_transform(block);

    if (local || base) {
        node->matrix = affine_matrix(local ? local->matrix : base->matrix);
        dotxsi_matrix_decompose(&node->matrix, &node->transform);
        dotxsi_rotation_to_euler(node->transform.rotation, node->euler);
    } else if (si) {
        /* The block has no switch for it, and it is the default of both programs that wrote one. */
        node->hierarchical_scaling = true;
        set_parts(node, si->translation, si->rotation, si->scale, angle_unit);
    } else if (pose) {
        set_parts(node, pose->translation, pose->rotation, pose->scale, angle_unit);
    } else if (xsi) {
        const dotxsi_block *stack = dotxsi_block_child(block, DOTXSI_TEMPLATE_XSI_POLYMATRICKS);
        if (xsi->rotation_order.choice != DOTXSI_ROTATION_ORDER_UNSET)
            memcpy(node->rotation_order,
                   dotxsi_enumerations[DOTXSI_ENUM_ROTATION_ORDER]
                       .choices[xsi->rotation_order.choice]
                       .text,
                   sizeof node->rotation_order);
        node->hierarchical_scaling = xsi->hierarchical_scaling;
        node->partial_transform = !has_only_plain_parts(xsi) || (stack && stack->first_child);
        set_parts(node, xsi->translation, xsi->rotation, xsi->scale, angle_unit);
    }
    return local || base || si || pose || xsi;
}

static dotxsi_node plain_node(const dotxsi_block *block)
{
    return (dotxsi_node){.block = block,
                         .name = dotxsi_block_bare_name(block),
                         .transform = DOTXSI_IDENTITY_TRANSFORM,
                         .matrix = DOTXSI_IDENTITY_MATRIX,
                         .rotation_order = "XYZ",
                         .visible = true};
}

static void read_base_pose(dotxsi_node *node, const dotxsi_block *block, double angle_unit)
{
    dotxsi_node posed = plain_node(block);

    if (read_transform(&posed, block, angle_unit)) {
        node->has_bind_pose = true;
        node->bind_pose = posed.matrix;
    }
}

static void read_global_material(const dotxsi_building *building, open_node *open,
                                 const dotxsi_block *block)
{
    const dotxsi_si_global_material_members *global = dotxsi_as_si_global_material(block);

    if (!global)
        return;
    open->node->material = dotxsi_material_named(building, global->material);
    if (global->propagation.choice == DOTXSI_PROPAGATION_BRANCH)
        open->branch_material = open->node->material;
}

static void read_node_child(const dotxsi_building *building, open_node *open,
                            const dotxsi_block *child)
{
    dotxsi_node *node = open->node;

    switch (child->template_id) {
    case DOTXSI_TEMPLATE_SI_VISIBILITY:
        if (dotxsi_as_si_visibility(child))
            node->visible = dotxsi_as_si_visibility(child)->visible;
        break;
    case DOTXSI_TEMPLATE_SI_GLOBAL_MATERIAL:
        read_global_material(building, open, child);
        break;
    case DOTXSI_TEMPLATE_XSI_MESH:
        read_global_material(building, open,
                             dotxsi_block_child(child, DOTXSI_TEMPLATE_SI_GLOBAL_MATERIAL));
        break;
    case DOTXSI_TEMPLATE_XSI_CURVE_LIST:
    case DOTXSI_TEMPLATE_XSI_SURFACE_MESH:
    case DOTXSI_TEMPLATE_SI_PATCH_SURFACE:
    case DOTXSI_TEMPLATE_SI_NURBS_CURVE:
    case DOTXSI_TEMPLATE_SI_NURBS_SURFACE:
        node->other_geometry = node->other_geometry ? node->other_geometry : child;
        break;
    default:
        if (dotxsi_is_base_pose(child))
            read_base_pose(node, child, building->scene->angle_unit);
        else
            read_transform(node, child, building->scene->angle_unit);
    }
}

/* A Frame's base pose is relative to its parent's, and a model's is in world space. A node without
 * one stands to its parent as it does at rest. */
static void place_bind_pose(dotxsi_node *node)
{
    bool relative = !node->has_bind_pose || node->block->template_id == DOTXSI_TEMPLATE_FRAME;

    if (!node->has_bind_pose)
        node->bind_pose = node->matrix;
    if (relative && node->parent)
        node->bind_pose = dotxsi_matrix_multiply(&node->parent->bind_pose, &node->bind_pose);
}

static open_node start_node(dotxsi_building *building, dotxsi_node *node, const dotxsi_block *block,
                            open_node *parent)
{
    open_node open = {.node = node, .branch_material = parent->branch_material};

    *node = plain_node(block);
    node->parent = parent->node;
    node->depth = parent->node ? parent->node->depth + 1 : 0;
    node->material = parent->branch_material;
    if (parent->last_child)
        parent->last_child->next_sibling = node;
    else if (parent->node)
        parent->node->first_child = node;
    parent->last_child = node;
    DOTXSI_EACH_CHILD (child, block)
        read_node_child(building, &open, child);
    place_bind_pose(node);
    dotxsi_note_made(building, DOTXSI_MADE_NODE, block, node);
    return open;
}

static void link_instances(const dotxsi_building *building)
{
    DOTXSI_EACH_BLOCK (block, building) {
        const dotxsi_si_instance_members *instance = dotxsi_as_si_instance(block);
        dotxsi_node *node =
            instance ? dotxsi_made_from(building, DOTXSI_MADE_NODE, block->parent) : NULL;
        if (node && !node->master)
            node->master =
                dotxsi_made_from(building, DOTXSI_MADE_NODE,
                                 dotxsi_referred_block(building->doc, block, &instance->master));
    }
}

void dotxsi_build_nodes(dotxsi_building *building)
{
    size_t count = building->block_counts[DOTXSI_TEMPLATE_FRAME] +
                   building->block_counts[DOTXSI_TEMPLATE_SI_MODEL];
    dotxsi_node *nodes = DOTXSI_NEW(&building->kept, dotxsi_node, count);
    /* The nodes around the current block, after an entry for the world. */
    open_node *open = DOTXSI_NEW(&building->work, open_node, count + 1);

    building->scene->nodes = nodes;
    building->scene->node_count = count;
    DOTXSI_EACH_BLOCK (block, building) {
        if (block->template_id != DOTXSI_TEMPLATE_FRAME &&
            block->template_id != DOTXSI_TEMPLATE_SI_MODEL)
            continue;
        while (open->node && open->node->block->end <= block->offset)
            open--;
        open[1] = start_node(building, nodes++, block, open);
        open++;
    }
    if (building->block_counts[DOTXSI_TEMPLATE_SI_INSTANCE])
        link_instances(building);
}

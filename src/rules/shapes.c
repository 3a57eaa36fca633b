/* Shape keys against their base, and what else counts the points of a geometry. */
#include "rules/rules.h"

#include <stdlib.h>

/* A key of an SI_Shape replaces elements, so a stray one is an error. */
static void check_key_pool(dotxsi_reading *reading, const dotxsi_pool *key, size_t base_count)
{
    bool replaces = key->block->template_id == DOTXSI_TEMPLATE_SI_SHAPE;
    dotxsi_fault fault = {.code = replaces ? DOTXSI_CODE_INDEX_OUT_OF_RANGE
                                           : DOTXSI_CODE_SHAPE_KEY_MISMATCH,
                          .block = key->block};

    if (key->sparse && dotxsi_find_too_large(&fault, key->elements, key->count, 1, base_count))
        dotxsi_report(reading, &fault,
                      "the shape key changes element %d of %.80s, but the base shape has %zu",
                      *(const int32_t *)fault.value, key->name, base_count);
}

/* Without a mesh, the base is `point_count` control points. */
static void check_keys_of(dotxsi_checker *checker, dotxsi_block *animation,
                          const dotxsi_mesh_parts *mesh, size_t point_count)
{
    dotxsi_pools *keys = &checker->key_pools;

    DOTXSI_EACH_CHILD (shape, animation) {
        keys->count = 0;
        if (dotxsi_is_shape(shape))
            dotxsi_add_shape_pools(checker->reading->scratch, keys, shape);
        for (size_t i = 0; i < keys->count; i++) {
            const dotxsi_pool *key = &keys->items[i];
            const dotxsi_pool *base = mesh ? dotxsi_base_pool(mesh, key) : NULL;
            if (mesh || key->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_POSITION)
                check_key_pool(checker->reading, key, base ? base->count : point_count);
        }
    }
}

void dotxsi_check_shape_keys(dotxsi_checker *checker)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;

    DOTXSI_EACH_CHILD (child, mesh->block)
        if (mesh->positions && dotxsi_is_shape_animation(child))
            check_keys_of(checker, child, mesh, 0);
}

static size_t count_control_points(const dotxsi_block *geometry)
{
    dotxsi_value value;
    return dotxsi_template_of(geometry) && dotxsi_block_value(geometry, "pointCount", &value)
               ? (size_t)value.number
               : SIZE_MAX;
}

void dotxsi_check_shape_animation(dotxsi_checker *checker, dotxsi_block *block)
{
    size_t number = 0, points = count_control_points(block->parent);

    if (points != SIZE_MAX)
        check_keys_of(checker, block, NULL, points);
    DOTXSI_EACH_CHILD (shape, block) {
        const char *dash = strrchr(shape->name, '-');
        char *end = NULL;
        if (!dotxsi_is_shape(shape))
            continue;
        if (!dash || !dotxsi_is_digit(dash[1]) || strtoull(dash + 1, &end, 10) != number || *end) {
            DOTXSI_REPORT(checker->reading, DOTXSI_CODE_UNCONVENTIONAL_NAME, shape, NULL,
                          "this is shape %zu of its animation, so its name should end in -%zu",
                          number, number);
            return;
        }
        number++;
    }
}

static size_t count_points_afresh(dotxsi_checker *checker, dotxsi_block *geometry)
{
    size_t total = 0;

    switch (geometry->template_id) {
    case DOTXSI_TEMPLATE_MESH:
    case DOTXSI_TEMPLATE_SI_MESH:
    case DOTXSI_TEMPLATE_XSI_MESH:
        dotxsi_find_mesh_parts(&checker->mesh, geometry);
        return checker->mesh.positions ? checker->mesh.positions->count : SIZE_MAX;
    case DOTXSI_TEMPLATE_XSI_CURVE_LIST:
    case DOTXSI_TEMPLATE_XSI_SURFACE_MESH:
        DOTXSI_EACH_CHILD (child, geometry) {
            size_t part = count_control_points(child);
            if (child->raw)
                return SIZE_MAX;
            total += part == SIZE_MAX ? 0 : part;
        }
        return total;
    default:
        return count_control_points(geometry);
    }
}

size_t dotxsi_count_points(dotxsi_checker *checker, dotxsi_block *geometry)
{
    const size_t *known = dotxsi_name_map_find(&checker->facts, geometry, "points");
    size_t count = known ? *known : count_points_afresh(checker, geometry);

    if (!known)
        dotxsi_name_map_add(&checker->facts, geometry, "points",
                            dotxsi_arena_copy(&checker->reading->work, &count, sizeof count));
    return count;
}

dotxsi_block *dotxsi_remembered_child(dotxsi_checker *checker, const dotxsi_block *block,
                                      dotxsi_template_id id)
{
    const char *name = dotxsi_templates[id].name;
    const dotxsi_block *child = dotxsi_name_map_find(&checker->facts, block, name);

    /* The block itself stands for no child. */
    if (!child) {
        child = dotxsi_block_child(block, id);
        dotxsi_name_map_add(&checker->facts, block, name, child ? child : block);
    }
    return child == block ? NULL : (dotxsi_block *)child;
}

dotxsi_block *dotxsi_geometry_of(dotxsi_checker *checker, const dotxsi_block *node)
{
    static const dotxsi_template_id kinds[] = {
        DOTXSI_TEMPLATE_MESH,
        DOTXSI_TEMPLATE_SI_MESH,
        DOTXSI_TEMPLATE_XSI_MESH,
        DOTXSI_TEMPLATE_XSI_CURVE_LIST,
        DOTXSI_TEMPLATE_XSI_SURFACE_MESH,
        DOTXSI_TEMPLATE_SI_PATCH_SURFACE,
        DOTXSI_TEMPLATE_SI_NURBS_CURVE,
        DOTXSI_TEMPLATE_SI_NURBS_SURFACE,
    };
    dotxsi_block *geometry = NULL;

    for (size_t i = 0; i < DOTXSI_COUNT_OF(kinds) && !geometry; i++)
        geometry = dotxsi_remembered_child(checker, node, kinds[i]);
    return geometry;
}

/* Splitting a mesh into lists reorders its polygons, and only index lists give the old numbers. */
static void check_polygon_cluster(dotxsi_checker *checker, dotxsi_block *block,
                                  const dotxsi_block *mesh)
{
    const dotxsi_block *list =
        dotxsi_remembered_child(checker, mesh, DOTXSI_TEMPLATE_XSI_POLYGON_LIST);

    if (list && list->next && list->next->template_id == list->template_id && !mesh->cut &&
        !dotxsi_remembered_child(checker, list, DOTXSI_TEMPLATE_XSI_INDEX_LIST) &&
        !dotxsi_remembered_child(checker, list->next, DOTXSI_TEMPLATE_XSI_INDEX_LIST))
        DOTXSI_REPORT(checker->reading, DOTXSI_CODE_INCONSISTENT_INDEX_LISTS, block, NULL,
                      "the cluster names polygons, but the lists of %s have no XSI_IndexList to "
                      "number them",
                      dotxsi_label(checker->reading, mesh));
}

/* Only the indices of vertices can be checked: real files number polygons that are not stored. */
void dotxsi_check_cluster(dotxsi_checker *checker, dotxsi_block *block)
{
    const dotxsi_si_cluster_members *cluster = block->members;
    const dotxsi_xsi_cluster_info_members *info =
        dotxsi_as_xsi_cluster_info(dotxsi_block_child(block, DOTXSI_TEMPLATE_XSI_CLUSTER_INFO));
    dotxsi_block *model = dotxsi_referred_block(checker->reading->doc, block, &cluster->model);
    dotxsi_block *geometry = model && !model->shadows ? dotxsi_geometry_of(checker, model) : NULL;
    dotxsi_fault fault = {.code = DOTXSI_CODE_UNUSUAL_VALUE, .block = block};

    if (!info || !geometry)
        return;
    if (info->type.choice == DOTXSI_CLUSTER_TYPE_POLY ||
        info->type.choice == DOTXSI_CLUSTER_TYPE_POLYGON)
        check_polygon_cluster(checker, block, geometry);
    if (info->type.choice != DOTXSI_CLUSTER_TYPE_VERTEX)
        return;
    size_t points = dotxsi_count_points(checker, geometry);
    if (points != SIZE_MAX &&
        dotxsi_find_too_large(&fault, cluster->indices.data, cluster->indices.count, 1, points))
        dotxsi_report(checker->reading, &fault, "the cluster has vertex %d, but %s has only %zu",
                      *(const int32_t *)fault.value, dotxsi_label(checker->reading, geometry),
                      points);
}

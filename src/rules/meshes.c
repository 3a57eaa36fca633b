/* A mesh's indices against the arrays that they point into, and its faces. */
#include "rules/rules.h"

enum {
    MOST_COLUMNS_AT_ONCE = 16,
    LARGEST_FACE_COMPARED_IN_PAIRS = 8
};

/* `noun` is what the array holds, and `owner` the block with its stored count. */
typedef struct index_target {
    const char *name, *noun;
    const dotxsi_block *owner;
    const int64_t *declared;
} index_target;

static index_target target_of_pool(const dotxsi_pool *pool)
{
    return (index_target){pool->name, "element", pool->block, pool->declared};
}

static void check_indices(dotxsi_reading *reading, dotxsi_block *block, const int32_t *indices,
                          size_t count, size_t stride, index_target target)
{
    dotxsi_fault fault = {.code = DOTXSI_CODE_INDEX_OUT_OF_RANGE, .block = block};
    size_t bound = (size_t)*target.declared;

    if (dotxsi_find_too_large(&fault, indices, count, stride, bound))
        dotxsi_report(reading, &fault,
                      "index %d is out of range: %.80s has %zu %s%s (declared on line %zu)",
                      *(const int32_t *)fault.value, target.name, bound, target.noun,
                      dotxsi_plural(bound), dotxsi_line_of(reading, target.owner, target.declared));
}

/* Interleaved rows are looked at in one pass, and by the column only when that finds something. */
static bool rows_are_in_range(const dotxsi_mesh_parts *mesh, const dotxsi_face_list *list)
{
    int32_t bounds[MOST_COLUMNS_AT_ONCE] = {(int32_t)mesh->vertex_count};

    if (list->stride > MOST_COLUMNS_AT_ONCE)
        return false;
    for (size_t i = 0; i < list->binding_count; i++)
        bounds[1 + i] = list->bindings[i].pool ? (int32_t)list->bindings[i].pool->count : INT32_MAX;
    return !dotxsi_any_outside(list->vertices, list->corner_count * list->stride, bounds,
                               list->stride);
}

static void check_bindings(dotxsi_reading *reading, const dotxsi_binding *bindings,
                           size_t binding_count, size_t rows)
{
    for (size_t i = 0; i < binding_count; i++)
        if (bindings[i].pool)
            check_indices(reading, bindings[i].block, bindings[i].indices, rows, bindings[i].stride,
                          target_of_pool(bindings[i].pool));
}

static void check_list_indices(dotxsi_reading *reading, const dotxsi_mesh_parts *mesh,
                               const dotxsi_face_list *list)
{
    const dotxsi_xsi_vertex_list_members *vertices =
        dotxsi_fitted(mesh->vertex_list, DOTXSI_TEMPLATE_XSI_VERTEX_LIST);
    bool interleaved = mesh->block->template_id == DOTXSI_TEMPLATE_XSI_MESH;

    if (interleaved && rows_are_in_range(mesh, list))
        return;
    if (vertices)
        check_indices(
            reading, list->block, list->vertices, list->corner_count, list->stride,
            (index_target){"the vertex list", "row", mesh->vertex_list, &vertices->vertex_count});
    else if (!interleaved && mesh->positions)
        check_indices(reading, list->block, list->vertices, list->corner_count, 1,
                      target_of_pool(mesh->positions));
    check_bindings(reading, list->bindings, list->binding_count, list->corner_count);
}

static void check_own_faces(dotxsi_reading *reading, const dotxsi_face_list *list,
                            const dotxsi_binding *binding)
{
    dotxsi_fault fault = {
        .code = DOTXSI_CODE_CORNER_COUNT_MISMATCH, .block = binding->block, .detail = list->sizes};
    size_t polygon = 0;

    for (size_t i = 0; i < binding->face_count; i++) {
        size_t own = binding->polygons ? (size_t)binding->polygons[i] : i;
        if (binding->sizes[i] != list->sizes[own] && dotxsi_add_place(&fault, &binding->sizes[i]))
            polygon = own;
    }
    if (fault.value)
        dotxsi_report(reading, &fault, "this face has %d corners, but polygon %zu of %s has %d",
                      *(const int32_t *)fault.value, polygon, dotxsi_label(reading, list->block),
                      list->sizes[polygon]);
}

/* The corner that uses a vertex again, or NULL. A large face stamps its vertices. */
static const int32_t *find_repeat(dotxsi_checker *checker, const int32_t *corners, size_t size,
                                  size_t stride)
{
    if (size <= LARGEST_FACE_COMPARED_IN_PAIRS) {
        for (size_t i = 1; i < size; i++)
            for (size_t j = 0; j < i; j++)
                if (corners[i * stride] == corners[j * stride])
                    return &corners[i * stride];
        return NULL;
    }
    if (!checker->words.count) {
        DOTXSI_RESERVE(checker->reading->scratch, checker->words, checker->mesh.vertex_count);
        checker->words.count = checker->mesh.vertex_count;
        memset(checker->words.items, 0, checker->words.count * sizeof(uint64_t));
    }
    for (size_t i = 0; i < size; i++) {
        uint64_t *stamp = &checker->words.items[corners[i * stride]];
        if (*stamp == (uintptr_t)corners)
            return &corners[i * stride];
        *stamp = (uintptr_t)corners;
    }
    return NULL;
}

static void check_repeated_vertices(dotxsi_checker *checker, const dotxsi_face_list *list)
{
    dotxsi_fault fault = {.code = DOTXSI_CODE_DEGENERATE_FACE, .block = list->block};
    const int32_t *corners = list->vertices;
    size_t stride = list->stride, first = 0;

    for (size_t face = 0; face < list->face_count; face++) {
        size_t size = list->sizes ? (size_t)list->sizes[face] : 3;
        bool sound_triangle = size == 3 && corners[0] != corners[stride] &&
                              corners[0] != corners[2 * stride] &&
                              corners[stride] != corners[2 * stride];
        const int32_t *repeat = sound_triangle ? NULL : find_repeat(checker, corners, size, stride);
        if (repeat && dotxsi_add_place(&fault, repeat))
            first = face;
        corners += size * stride;
    }
    if (fault.value)
        dotxsi_report(checker->reading, &fault, "face %zu uses vertex %d twice", first,
                      *(const int32_t *)fault.value);
}

static void check_polygon_numbers(dotxsi_checker *checker, size_t total)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;
    bool *used = dotxsi_arena_zeroed(&checker->mesh.bindings, total, sizeof *used);

    for (size_t i = 0; i < mesh->lists.count; i++) {
        dotxsi_block *block = (dotxsi_block *)dotxsi_block_child(mesh->lists.items[i].block,
                                                                 DOTXSI_TEMPLATE_XSI_INDEX_LIST);
        const dotxsi_xsi_index_list_members *list = dotxsi_as_xsi_index_list(block);
        if (!list || list->polygons.count != mesh->lists.items[i].face_count)
            continue;
        for (size_t j = 0; j < list->polygons.count; j++) {
            size_t polygon = (size_t)list->polygons.data[j];
            if (polygon >= total || used[polygon]) {
                DOTXSI_REPORT(checker->reading, DOTXSI_CODE_INCONSISTENT_INDEX_LISTS, block,
                              &list->polygons.data[j], "polygon %zu is %s, in a mesh of %zu",
                              polygon, polygon >= total ? "out of range" : "numbered twice", total);
                return;
            }
            used[polygon] = true;
        }
    }
}

/* Together, the index lists of a mesh should number each of its polygons once. */
static void check_index_lists(dotxsi_checker *checker)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;
    dotxsi_block *without = NULL;
    size_t total = 0, numbered = 0;

    for (size_t i = 0; i < mesh->lists.count; i++) {
        dotxsi_block *list = mesh->lists.items[i].block;
        bool has = dotxsi_block_child(list, DOTXSI_TEMPLATE_XSI_INDEX_LIST);
        total += mesh->lists.items[i].face_count;
        numbered += has;
        without = !has && list->template_id == DOTXSI_TEMPLATE_XSI_POLYGON_LIST ? list : without;
    }
    if (numbered && without)
        DOTXSI_REPORT(checker->reading, DOTXSI_CODE_INCONSISTENT_INDEX_LISTS, without, NULL,
                      "this list has no XSI_IndexList, though another of the mesh has");
    else if (numbered)
        check_polygon_numbers(checker, total);
}

static void check_face_list(dotxsi_checker *checker, const dotxsi_face_list *list)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;
    bool vertices_known = mesh->block->template_id == DOTXSI_TEMPLATE_XSI_MESH
                              ? mesh->position_binding != NULL
                              : mesh->positions != NULL;

    if (mesh->block->template_id != DOTXSI_TEMPLATE_MESH)
        check_list_indices(checker->reading, mesh, list);
    if (list->block->bad_indices)
        return;
    for (size_t i = 0; i < list->binding_count; i++)
        if (list->bindings[i].sizes && !list->bindings[i].block->bad_indices)
            check_own_faces(checker->reading, list, &list->bindings[i]);
    if (vertices_known && !list->strips)
        check_repeated_vertices(checker, list);
}

void dotxsi_check_mesh(dotxsi_checker *checker, dotxsi_block *block)
{
    const dotxsi_mesh_parts *mesh = &checker->mesh;

    dotxsi_find_mesh_parts(&checker->mesh, block);
    if (block->template_id != DOTXSI_TEMPLATE_MESH)
        dotxsi_check_mesh_attributes(checker);
    check_bindings(checker->reading, mesh->vertex_bindings, mesh->vertex_binding_count,
                   mesh->vertex_count);
    checker->words.count = 0;
    for (size_t i = 0; i < mesh->lists.count; i++)
        check_face_list(checker, &mesh->lists.items[i]);
    if (block->template_id == DOTXSI_TEMPLATE_XSI_MESH && mesh->faces_known)
        check_index_lists(checker);
    dotxsi_check_normals(checker);
    if (mesh->pools_known)
        dotxsi_check_shape_keys(checker);
}

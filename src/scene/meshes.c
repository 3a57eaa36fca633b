/* One view of the three generations of mesh.
 *
 * The rules do not check a mesh that is cut off, so no index is trusted here: a vertex is checked
 * when it is copied, and an attribute's index when it is asked for. */
#include "scene/building.h"

/* Where an attribute's indices are for some consecutive corners. A table with a row for each corner
 * and a column for each attribute could be far larger than the file; these share its arrays. */
typedef struct dotxsi_corner_run {
    size_t first, count;
    const uint32_t *rows; /* the row of `indices` for each corner; NULL for 0, 1, 2 and so on */
    const int32_t *indices;
    size_t stride;
} dotxsi_corner_run;

typedef struct bound_run {
    dotxsi_attribute *attribute;
    dotxsi_corner_run run;
} bound_run;

typedef struct meshing {
    dotxsi_building *building;
    const dotxsi_mesh_parts *parts;
    dotxsi_mesh *mesh;
    dotxsi_face *faces;
    uint32_t *vertices;
    uint32_t *vertex_rows; /* each corner's row of the vertex list, if anything needs it */
    DOTXSI_VECTOR(bound_run) runs;
    DOTXSI_VECTOR(const dotxsi_face_list *) lists;
    const char *material_name; /* the latest that was looked up, and what it named */
    const dotxsi_material *material;
} meshing;

size_t dotxsi_corner_index(const dotxsi_attribute *attribute, size_t corner)
{
    if (!attribute || !attribute->run_count)
        return DOTXSI_NO_INDEX;
    const dotxsi_corner_run *run = attribute->runs;
    for (size_t count = attribute->run_count; count > 1; count -= count / 2)
        run += run[count / 2].first <= corner ? count / 2 : 0;
    size_t row = corner - run->first;
    if (row >= run->count)
        return DOTXSI_NO_INDEX;
    row = run->rows ? run->rows[row] : row;
    size_t index = run->indices ? (size_t)run->indices[row * run->stride] : row;
    return index < attribute->count ? index : DOTXSI_NO_INDEX;
}

const double *dotxsi_corner_value(const dotxsi_attribute *attribute, size_t corner)
{
    size_t index = dotxsi_corner_index(attribute, corner);
    return index == DOTXSI_NO_INDEX ? NULL : &attribute->values[index * attribute->width];
}

/* The element of the positions at a corner of a list; past them if there is none. */
static size_t vertex_at(const dotxsi_mesh_parts *parts, const dotxsi_face_list *list, size_t corner)
{
    size_t row = (size_t)list->vertices[corner * list->stride];
    const dotxsi_binding *positions = parts->position_binding;

    if (row >= parts->vertex_count)
        return DOTXSI_NO_INDEX;
    return positions ? (size_t)positions->indices[row * positions->stride] : row;
}

static bool list_is_usable(const dotxsi_mesh_parts *parts, const dotxsi_face_list *list)
{
    bool usable = !list->block->faulty;

    if (parts->block->template_id == DOTXSI_TEMPLATE_XSI_MESH)
        usable &= parts->position_binding && !parts->vertex_list->faulty;
    for (size_t i = 0; usable && i < list->corner_count; i++)
        usable = vertex_at(parts, list, i) < parts->positions->count;
    return usable;
}

static size_t triangles_in_strips(const dotxsi_face_list *list)
{
    size_t count = 0;

    for (size_t i = 0; i < list->face_count; i++)
        count += dotxsi_face_size(list, i) > 2 ? dotxsi_face_size(list, i) - 2 : 0;
    return count;
}

/* The list's corner for each corner of its triangles. Every other one is turned to face the same
 * way as the first. */
static const uint32_t *unfold_strips(meshing *work, const dotxsi_face_list *list, size_t triangles)
{
    uint32_t *rows = DOTXSI_NEW(&work->building->kept, uint32_t, 3 * triangles), *row = rows;
    uint32_t first = 0;

    for (size_t strip = 0; strip < list->face_count; strip++) {
        uint32_t size = (uint32_t)dotxsi_face_size(list, strip);
        for (uint32_t i = 0; i + 2 < size; i++) {
            *row++ = first + i + i % 2;
            *row++ = first + i + 1 - i % 2;
            *row++ = first + i + 2;
        }
        first += size;
    }
    return rows;
}

static void bind_run(meshing *work, dotxsi_attribute *attribute, dotxsi_corner_run run)
{
    if (!attribute || !run.count || attribute == work->mesh->positions)
        return;
    DOTXSI_PUSH(&work->building->scratch, work->runs, (bound_run){attribute, run});
    attribute->run_count++;
}

static int32_t *missing_indices(meshing *work, size_t count)
{
    return memset(DOTXSI_NEW(&work->building->kept, int32_t, count), 0xFF, count * sizeof(int32_t));
}

static bool has_faces_of_mesh(const dotxsi_mesh *mesh, const dotxsi_binding *binding)
{
    bool same = binding->face_count == mesh->face_count;

    for (size_t i = 0; same && i < mesh->face_count; i++)
        same = (!binding->polygons || (size_t)binding->polygons[i] == i) &&
               (size_t)binding->sizes[i] == mesh->faces[i].corner_count;
    return same;
}

/* In 1.x an attribute has faces of its own, for some of the mesh's and in any order. */
static const int32_t *indices_in_mesh_order(meshing *work, const dotxsi_binding *binding)
{
    const dotxsi_mesh *mesh = work->mesh;
    const int32_t *from = binding->indices;

    if (has_faces_of_mesh(mesh, binding))
        return from;
    int32_t *indices = missing_indices(work, mesh->corner_count);
    for (size_t i = 0; i < binding->face_count; i++) {
        size_t face = binding->polygons ? (size_t)binding->polygons[i] : i;
        size_t size = (size_t)binding->sizes[i];
        if (face < mesh->face_count && size == mesh->faces[face].corner_count && size)
            memcpy(&indices[mesh->faces[face].first_corner], from, size * sizeof *from);
        from += size;
    }
    return indices;
}

/* DirectX's colours each name their vertex. */
static const int32_t *entries_by_vertex(meshing *work, const dotxsi_attribute *attribute)
{
    size_t vertex_count = work->mesh->positions->count;
    int32_t *entries = missing_indices(work, vertex_count);

    for (size_t i = 0; i < attribute->count; i++)
        if ((size_t)attribute->elements[i] < vertex_count)
            entries[attribute->elements[i]] = (int32_t)i;
    return entries;
}

static void bind_first_generation(meshing *work, const dotxsi_binding *binding)
{
    dotxsi_attribute *attribute = dotxsi_attribute_from(work->building, binding->pool);
    dotxsi_corner_run run = {.count = work->mesh->corner_count, .stride = 1};
    unsigned id = binding->block->template_id;

    if (!attribute)
        return;
    if (id == DOTXSI_TEMPLATE_MESH_TEXTURE_COORDS || id == DOTXSI_TEMPLATE_MESH_VERTEX_COLORS) {
        run.rows = work->vertices;
        run.indices = attribute->elements ? entries_by_vertex(work, attribute) : NULL;
    } else {
        run.indices = indices_in_mesh_order(work, binding);
    }
    bind_run(work, attribute, run);
}

/* The strips of a list share one name, which may be long. */
static const dotxsi_material *material_of_list(meshing *work, const dotxsi_face_list *list)
{
    if (list->material != work->material_name) {
        work->material_name = list->material;
        work->material = dotxsi_material_named(work->building, list->material);
    }
    return work->material || !work->mesh->node ? work->material : work->mesh->node->material;
}

static void add_face_list(meshing *work, const dotxsi_face_list *list)
{
    dotxsi_mesh *mesh = work->mesh;
    const dotxsi_material *material = material_of_list(work, list);
    size_t face_count = list->strips ? triangles_in_strips(list) : list->face_count;
    dotxsi_corner_run run = {.first = mesh->corner_count,
                             .rows = list->strips ? unfold_strips(work, list, face_count) : NULL};

    for (size_t i = 0; i < face_count; i++) {
        size_t size = list->strips ? 3 : dotxsi_face_size(list, i);
        work->faces[mesh->face_count++] =
            (dotxsi_face){(uint32_t)(run.first + run.count), (uint32_t)size, material};
        run.count += size;
    }
    for (size_t i = 0; i < run.count; i++) {
        size_t corner = run.rows ? run.rows[i] : i;
        work->vertices[run.first + i] = (uint32_t)vertex_at(work->parts, list, corner);
        if (work->vertex_rows)
            work->vertex_rows[run.first + i] = (uint32_t)list->vertices[corner * list->stride];
    }
    mesh->corner_count += run.count;
    for (size_t i = 0; i < list->binding_count; i++) {
        const dotxsi_binding *binding = &list->bindings[i];
        run.indices = binding->indices;
        run.stride = binding->stride;
        if (mesh->block->template_id == DOTXSI_TEMPLATE_MESH)
            bind_first_generation(work, binding);
        else
            bind_run(work, dotxsi_attribute_from(work->building, binding->pool), run);
    }
}

/* Weight maps. An attribute that faces name keeps their indices. */
static void bind_vertex_list(meshing *work)
{
    for (size_t i = 0; work->vertex_rows && i < work->parts->vertex_binding_count; i++) {
        const dotxsi_binding *binding = &work->parts->vertex_bindings[i];
        dotxsi_attribute *attribute = dotxsi_attribute_from(work->building, binding->pool);
        if (attribute && !attribute->run_count)
            bind_run(work, attribute,
                     (dotxsi_corner_run){0, work->mesh->corner_count, work->vertex_rows,
                                         binding->indices, binding->stride});
    }
}

static void hand_out_runs(meshing *work, dotxsi_attribute_range attributes)
{
    dotxsi_corner_run *runs =
        DOTXSI_NEW(&work->building->kept, dotxsi_corner_run, work->runs.count + 1);
    dotxsi_attribute *positions = (dotxsi_attribute *)work->mesh->positions;

    *runs = (dotxsi_corner_run){.count = work->mesh->corner_count, .rows = work->vertices};
    positions->runs = runs++;
    for (size_t i = 0; i < attributes.count; i++) {
        dotxsi_attribute *attribute = &attributes.first[i];
        attribute->runs = attribute == positions ? positions->runs : runs;
        runs += attribute->run_count;
        attribute->run_count = attribute == positions;
    }
    for (size_t i = 0; i < work->runs.count; i++) {
        dotxsi_attribute *attribute = work->runs.items[i].attribute;
        ((dotxsi_corner_run *)attribute->runs)[attribute->run_count++] = work->runs.items[i].run;
    }
}

static bool is_usable_as(const dotxsi_attribute *attribute, dotxsi_semantic semantic, size_t width)
{
    return attribute->semantic == semantic && attribute->width >= width && attribute->run_count;
}

static void choose_usual_attributes(dotxsi_building *building, dotxsi_mesh *mesh)
{
    for (size_t i = 0; i < mesh->attribute_count; i++) {
        const dotxsi_attribute *attribute = &mesh->attributes[i];
        if (!mesh->normals && is_usable_as(attribute, DOTXSI_SEMANTIC_NORMAL, 3))
            mesh->normals = attribute;
        if (!mesh->colors && is_usable_as(attribute, DOTXSI_SEMANTIC_COLOR, 4))
            mesh->colors = attribute;
        if (!is_usable_as(attribute, DOTXSI_SEMANTIC_TEXCOORD, 2))
            continue;
        mesh->uvs = mesh->uvs ? mesh->uvs : attribute;
        dotxsi_name_map_add(&building->uv_sets, mesh, attribute->name, attribute);
    }
}

/* In 1.x a face picks its material by position among the children of the list. */
static void apply_material_list(meshing *work, const dotxsi_block *block)
{
    const dotxsi_mesh_material_list_members *list = dotxsi_as_mesh_material_list(block);
    DOTXSI_VECTOR(const dotxsi_material *) materials = {0};

    if (!list)
        return;
    DOTXSI_EACH_CHILD (child, block)
        if (dotxsi_is_fixed_material(child))
            DOTXSI_PUSH(&work->building->scratch, materials,
                        dotxsi_made_from(work->building, DOTXSI_MADE_MATERIAL, child));
    for (size_t i = 0; i < list->face_materials.count && i < work->mesh->face_count; i++)
        if ((size_t)list->face_materials.data[i] < materials.count)
            work->faces[i].material = materials.items[list->face_materials.data[i]];
    dotxsi_heap_free(&work->building->scratch, materials.items);
}

static void reserve_faces(meshing *work)
{
    dotxsi_arena *kept = &work->building->kept;
    size_t faces = 0;
    uint64_t corners = 0;

    work->lists.count = work->runs.count = 0;
    for (size_t i = 0; i < work->parts->lists.count; i++) {
        const dotxsi_face_list *list = &work->parts->lists.items[i];
        if (!list_is_usable(work->parts, list))
            continue;
        size_t count = list->strips ? triangles_in_strips(list) : list->face_count;
        faces += count;
        corners += list->strips ? 3 * (uint64_t)count : list->corner_count;
        DOTXSI_PUSH(&work->building->scratch, work->lists, list);
    }
    if (corners > UINT32_MAX)
        dotxsi_heap_fail(kept->heap, DOTXSI_TOO_LARGE);
    work->mesh->faces = work->faces = DOTXSI_NEW(kept, dotxsi_face, faces);
    work->mesh->corner_vertices = work->vertices = DOTXSI_NEW(kept, uint32_t, (size_t)corners);
    work->vertex_rows =
        work->parts->vertex_binding_count > 1 ? DOTXSI_NEW(kept, uint32_t, (size_t)corners) : NULL;
}

/* False for a mesh without sound positions. */
static bool build_mesh(meshing *work, dotxsi_block *block)
{
    dotxsi_building *building = work->building;

    dotxsi_find_mesh_parts(&building->parts, block);
    const dotxsi_attribute *positions = dotxsi_attribute_from(building, work->parts->positions);
    if (!positions || positions->width < 3)
        return false;
    dotxsi_node *node = dotxsi_made_from(building, DOTXSI_MADE_NODE, block->parent);
    dotxsi_attribute_range attributes =
        dotxsi_attributes_of(building, work->parts->shape ? work->parts->shape : block);
    *work->mesh = (dotxsi_mesh){
        .block = block,
        .name = *block->name || !node ? dotxsi_block_bare_name(block) : node->name,
        .node = node,
        .attributes = attributes.first,
        .attribute_count = attributes.count,
        .positions = positions,
    };
    reserve_faces(work);
    for (size_t i = 0; i < work->lists.count; i++)
        add_face_list(work, work->lists.items[i]);
    bind_vertex_list(work);
    hand_out_runs(work, attributes);
    choose_usual_attributes(building, work->mesh);
    apply_material_list(work, dotxsi_block_child(block, DOTXSI_TEMPLATE_MESH_MATERIAL_LIST));
    if (node && !node->mesh)
        node->mesh = work->mesh;
    dotxsi_note_made(building, DOTXSI_MADE_MESH, block, work->mesh);
    return true;
}

void dotxsi_build_meshes(dotxsi_building *building)
{
    const size_t *counts = building->block_counts;
    meshing work = {.building = building, .parts = &building->parts};

    building->scene->meshes = work.mesh =
        DOTXSI_NEW(&building->kept, dotxsi_mesh,
                   counts[DOTXSI_TEMPLATE_MESH] + counts[DOTXSI_TEMPLATE_SI_MESH] +
                       counts[DOTXSI_TEMPLATE_XSI_MESH]);
    DOTXSI_EACH_BLOCK (block, building)
        if (dotxsi_is_mesh(block))
            work.mesh += build_mesh(&work, block);
    building->scene->mesh_count = (size_t)(work.mesh - building->scene->meshes);
}

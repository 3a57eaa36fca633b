#include "document/mesh_parts.h"

#include "document/expression.h"

/* Its addresses scope the first pool of each semantic in `pool_names`. */
static const char first_of_semantic[DOTXSI_ATTRIBUTE_SEMANTIC_TEXTANGENT + 2];

dotxsi_mesh_parts dotxsi_mesh_parts_make(dotxsi_heap *heap)
{
    return (dotxsi_mesh_parts){.pool_names.heap = heap, .bindings.heap = heap};
}

void dotxsi_mesh_parts_free(dotxsi_mesh_parts *parts)
{
    dotxsi_heap *heap = parts->bindings.heap;

    dotxsi_arena_rewind(&parts->bindings, &(dotxsi_arena){.heap = heap});
    dotxsi_heap_free(heap, parts->pools.items);
    dotxsi_heap_free(heap, parts->lists.items);
    dotxsi_heap_free(heap, parts->pool_names.entries);
}

static int semantic_of_kind(int kind)
{
    switch (kind) {
    case DOTXSI_SHAPE_KIND_POSITION:
        return DOTXSI_ATTRIBUTE_SEMANTIC_POSITION;
    case DOTXSI_SHAPE_KIND_NORMAL:
        return DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL;
    case DOTXSI_SHAPE_KIND_COLOR:
        return DOTXSI_ATTRIBUTE_SEMANTIC_COLOR;
    default:
        return DOTXSI_ATTRIBUTE_SEMANTIC_TEXCOORD;
    }
}

static size_t width_of(dotxsi_enumeration_id id, int choice)
{
    return (size_t)dotxsi_enumerations[id].choices[choice].width;
}

static void add_attribute_list(dotxsi_heap *heap, dotxsi_pools *pools, dotxsi_block *block)
{
    const dotxsi_xsi_sub_component_attribute_list_members *list =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST);

    if (list)
        DOTXSI_PUSH(heap, *pools,
                    (dotxsi_pool){
                        .block = block,
                        .name = block->name,
                        .semantic = list->semantic.choice,
                        .width = width_of(DOTXSI_ENUM_ATTRIBUTE_TYPE, list->type.choice) -
                                 list->has_entries,
                        .count = (size_t)list->element_count,
                        .values = list->has_entries ? list->entries.value.data : list->values.data,
                        .sparse = list->has_entries,
                        .elements = list->entries.element.data,
                        .declared = &list->element_count,
                    });
}

static void add_si_pools(dotxsi_heap *heap, dotxsi_pools *pools, dotxsi_block *block)
{
    const dotxsi_si_shape_members *shape = dotxsi_fitted(block, DOTXSI_TEMPLATE_SI_SHAPE);

    for (size_t i = 0; shape && i < shape->pools.count; i++) {
        const dotxsi_si_shape_members_pools *pool = &shape->pools.data[i];
        DOTXSI_PUSH(heap, *pools,
                    (dotxsi_pool){
                        .block = block,
                        .name = pool->kind.text,
                        .projection = pool->projection,
                        .semantic = semantic_of_kind(pool->kind.choice),
                        .width = width_of(DOTXSI_ENUM_SHAPE_KIND, pool->kind.choice),
                        .count = (size_t)pool->element_count,
                        .values = pool->has_entries ? pool->entries.value.data : pool->values.data,
                        .sparse = pool->has_entries,
                        .elements = pool->entries.element.data,
                        .declared = &pool->element_count,
                    });
    }
}

bool dotxsi_add_shape_pools(dotxsi_heap *heap, dotxsi_pools *pools, dotxsi_block *shape)
{
    bool known = !shape->raw;

    add_si_pools(heap, pools, shape);
    DOTXSI_EACH_CHILD (child, shape) {
        if (shape->template_id == DOTXSI_TEMPLATE_XSI_SHAPE &&
            child->template_id == DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST) {
            add_attribute_list(heap, pools, child);
            known &= !child->raw;
        }
    }
    return known;
}

static const dotxsi_pool *first_pool(const dotxsi_mesh_parts *parts, int semantic)
{
    return dotxsi_name_map_find(&parts->pool_names, &first_of_semantic[semantic + 1], "");
}

const dotxsi_pool *dotxsi_base_pool(const dotxsi_mesh_parts *parts, const dotxsi_pool *key)
{
    if (key->block->template_id == DOTXSI_TEMPLATE_SI_SHAPE)
        return dotxsi_name_map_find(&parts->pool_names, NULL, key->name);
    return key->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_POSITION ? parts->positions
                                                               : first_pool(parts, key->semantic);
}

static dotxsi_binding *new_bindings(dotxsi_mesh_parts *parts, size_t count)
{
    return dotxsi_arena_zeroed(&parts->bindings, count, sizeof(dotxsi_binding));
}

/* The 1.x family */

static void add_items(dotxsi_heap *heap, dotxsi_pools *pools, dotxsi_block *block, int semantic,
                      const int64_t *count, const dotxsi_reals *items)
{
    const dotxsi_choice *choice =
        &dotxsi_enumerations[DOTXSI_ENUM_ATTRIBUTE_SEMANTIC].choices[semantic];

    DOTXSI_PUSH(heap, *pools,
                (dotxsi_pool){.block = block,
                              .name = choice->text,
                              .semantic = semantic,
                              .width = (size_t)choice->width,
                              .count = (size_t)*count,
                              .values = items->data,
                              .declared = count});
}

/* The three templates have one layout but three struct types. */
#define BIND_ITEM_FACES(type, semantic)                                                            \
    do {                                                                                           \
        const type *items = child->members;                                                        \
        add_items(heap, pools, child, semantic, &items->item_count, &items->items);                \
        binding->indices = items->faces.corners.data;                                              \
        binding->sizes = items->faces.size.data;                                                   \
        binding->face_count = (size_t)items->face_count;                                           \
    } while (0)

#define BIND_NUMBERED_FACES(type, semantic)                                                        \
    do {                                                                                           \
        BIND_ITEM_FACES(type, semantic);                                                           \
        binding->polygons = ((const type *)child->members)->faces.polygon.data;                    \
    } while (0)

static bool bind_mesh_child(dotxsi_heap *heap, dotxsi_pools *pools, dotxsi_block *child,
                            dotxsi_binding *binding)
{
    switch (child->template_id) {
    case DOTXSI_TEMPLATE_SI_MESH_NORMALS:
        BIND_NUMBERED_FACES(dotxsi_si_mesh_normals_members, DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL);
        return true;
    case DOTXSI_TEMPLATE_SI_MESH_TEXTURE_COORDS:
        BIND_NUMBERED_FACES(dotxsi_si_mesh_texture_coords_members,
                            DOTXSI_ATTRIBUTE_SEMANTIC_TEXCOORD);
        return true;
    case DOTXSI_TEMPLATE_SI_MESH_VERTEX_COLORS:
        BIND_NUMBERED_FACES(dotxsi_si_mesh_vertex_colors_members, DOTXSI_ATTRIBUTE_SEMANTIC_COLOR);
        return true;
    case DOTXSI_TEMPLATE_MESH_NORMALS:
        BIND_ITEM_FACES(dotxsi_mesh_normals_members, DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL);
        return true;
    case DOTXSI_TEMPLATE_XSIMESH_NORMALS:
        BIND_ITEM_FACES(dotxsi_xsimesh_normals_members, DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL);
        return true;
    case DOTXSI_TEMPLATE_MESH_TEXTURE_COORDS: {
        const dotxsi_mesh_texture_coords_members *coords = child->members;
        add_items(heap, pools, child, DOTXSI_ATTRIBUTE_SEMANTIC_TEXCOORD, &coords->item_count,
                  &coords->items);
        return true;
    }
    case DOTXSI_TEMPLATE_MESH_VERTEX_COLORS: {
        const dotxsi_mesh_vertex_colors_members *colors = child->members;
        add_items(heap, pools, child, DOTXSI_ATTRIBUTE_SEMANTIC_COLOR, &colors->item_count,
                  &colors->items.color);
        pools->items[pools->count - 1].sparse = true;
        pools->items[pools->count - 1].elements = colors->items.vertex.data;
        return true;
    }
    default:
        return false;
    }
}

void dotxsi_add_own_pools(dotxsi_heap *heap, dotxsi_pools *pools, dotxsi_block *block)
{
    add_si_pools(heap, pools, block);
    add_attribute_list(heap, pools, block);
    if (!block->raw)
        bind_mesh_child(heap, pools, block, &(dotxsi_binding){0});
}

static void find_first_generation(dotxsi_mesh_parts *parts, const dotxsi_mesh_members *mesh)
{
    size_t children = 0, bound = 0;

    DOTXSI_EACH_CHILD (child, parts->block)
        children++;
    dotxsi_binding *bindings = new_bindings(parts, children);
    add_items(parts->bindings.heap, &parts->pools, parts->block, DOTXSI_ATTRIBUTE_SEMANTIC_POSITION,
              &mesh->vertex_count, &mesh->vertices);
    DOTXSI_EACH_CHILD (child, parts->block) {
        bindings[bound] =
            (dotxsi_binding){.block = child, .indices = mesh->faces.corners.data, .stride = 1};
        bound += !child->raw &&
                 bind_mesh_child(parts->bindings.heap, &parts->pools, child, &bindings[bound]);
    }
    for (size_t i = 0; i < bound; i++) {
        bindings[i].pool = &parts->pools.items[i + 1];
        bindings[i].name = bindings[i].pool->name;
    }
    parts->pools_known = true;
    parts->positions = parts->pools.items;
    parts->vertex_count = parts->positions->count;
    DOTXSI_PUSH(parts->bindings.heap, parts->lists,
                (dotxsi_face_list){.block = parts->block,
                                   .face_count = (size_t)mesh->face_count,
                                   .corner_count = mesh->faces.corners.count,
                                   .sizes = mesh->faces.size.data,
                                   .vertices = mesh->faces.corners.data,
                                   .stride = 1,
                                   .bindings = bindings,
                                   .binding_count = bound});
}

/* SI_Mesh: one block of indices for each name */

/* A list's names as bindings that lack only their indices. Strips share those of their parent. */
typedef struct planar_names {
    const dotxsi_binding *bindings;
    size_t count;
} planar_names;

static planar_names bind_names(dotxsi_mesh_parts *parts, const char *const *names)
{
    size_t count = dotxsi_count_items(*names);
    dotxsi_binding *bindings = new_bindings(parts, count);
    const char *name = *names;

    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(name, "|");
        const char *copy = dotxsi_arena_text(&parts->bindings, name, length);
        bindings[i] = (dotxsi_binding){.pool = dotxsi_name_map_find(&parts->pool_names, NULL, copy),
                                       .name = copy,
                                       .stored_name = names,
                                       .stride = 1};
        name += length + 1;
    }
    return (planar_names){bindings, count};
}

static void add_planar_list(dotxsi_mesh_parts *parts, dotxsi_face_list list, planar_names names,
                            const dotxsi_integers *positions, const dotxsi_integers *indices)
{
    /* Without corners, any number of names would cost nothing in the file. */
    size_t count = positions->count ? names.count : 0;
    dotxsi_binding *bindings = new_bindings(parts, count);

    for (size_t i = 0; i < count; i++) {
        bindings[i] = names.bindings[i];
        bindings[i].block = list.block;
        bindings[i].indices = indices->data + i * positions->count;
    }
    list.corner_count = positions->count;
    list.vertices = positions->data;
    list.stride = 1;
    list.bindings = bindings;
    list.binding_count = count;
    DOTXSI_PUSH(parts->bindings.heap, parts->lists, list);
}

static void add_strips(dotxsi_mesh_parts *parts, dotxsi_block *block)
{
    const dotxsi_si_tri_strip_list_members *list = block->members;
    planar_names names = bind_names(parts, &list->attributes);

    DOTXSI_EACH_CHILD (child, block) {
        const dotxsi_si_tri_strip_members *strip =
            dotxsi_fitted(child, DOTXSI_TEMPLATE_SI_TRI_STRIP);
        if (strip)
            add_planar_list(
                parts,
                (dotxsi_face_list){
                    .block = child, .strips = true, .face_count = 1, .material = list->material},
                names, &strip->positions, &strip->attribute_indices);
        parts->faces_known &= strip || child->template_id != DOTXSI_TEMPLATE_SI_TRI_STRIP;
    }
}

static void add_si_list(dotxsi_mesh_parts *parts, dotxsi_block *block)
{
    const dotxsi_si_triangle_list_members *triangles =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_SI_TRIANGLE_LIST);
    const dotxsi_si_polygon_list_members *polygons =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_SI_POLYGON_LIST);

    if (triangles)
        add_planar_list(parts,
                        (dotxsi_face_list){.block = block,
                                           .material = triangles->material,
                                           .face_count = (size_t)triangles->triangle_count},
                        bind_names(parts, &triangles->attributes), &triangles->positions,
                        &triangles->attribute_indices);
    else if (polygons)
        add_planar_list(parts,
                        (dotxsi_face_list){.block = block,
                                           .material = polygons->material,
                                           .face_count = polygons->sizes.count,
                                           .sizes = polygons->sizes.data},
                        bind_names(parts, &polygons->attributes), &polygons->positions,
                        &polygons->attribute_indices);
    else if (dotxsi_fitted(block, DOTXSI_TEMPLATE_SI_TRI_STRIP_LIST))
        add_strips(parts, block);
}

/* XSI_Mesh: rows with one index for each name */

static const dotxsi_binding *bind_interleaved(dotxsi_mesh_parts *parts, dotxsi_block *block,
                                              const dotxsi_strings *names,
                                              const dotxsi_integers *rows, size_t first)
{
    dotxsi_binding *bindings = new_bindings(parts, names->count);

    for (size_t i = 0; i < names->count; i++)
        bindings[i] =
            (dotxsi_binding){.block = block,
                             .pool = dotxsi_name_map_find(&parts->pool_names, NULL, names->data[i]),
                             .name = names->data[i],
                             .stored_name = &names->data[i],
                             .indices = rows->data + (rows->count ? first + i : 0),
                             .stride = first + names->count};
    return bindings;
}

static void add_interleaved_list(dotxsi_mesh_parts *parts, dotxsi_face_list list,
                                 const dotxsi_strings *names, const dotxsi_integers *corners)
{
    list.stride = 1 + names->count;
    list.corner_count = corners->count / list.stride;
    list.vertices = corners->data;
    list.bindings = bind_interleaved(parts, list.block, names, corners, 1);
    list.binding_count = names->count;
    DOTXSI_PUSH(parts->bindings.heap, parts->lists, list);
}

static void add_xsi_list(dotxsi_mesh_parts *parts, dotxsi_block *block)
{
    const dotxsi_xsi_triangle_list_members *triangles =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_XSI_TRIANGLE_LIST);
    const dotxsi_xsi_polygon_list_members *polygons =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_XSI_POLYGON_LIST);
    const dotxsi_xsi_triangle_strip_list_members *strips =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_XSI_TRIANGLE_STRIP_LIST);

    if (triangles)
        add_interleaved_list(parts,
                             (dotxsi_face_list){.block = block,
                                                .material = triangles->material,
                                                .face_count = (size_t)triangles->triangle_count},
                             &triangles->attributes, &triangles->corners);
    else if (polygons)
        add_interleaved_list(parts,
                             (dotxsi_face_list){.block = block,
                                                .material = polygons->material,
                                                .face_count = polygons->faces.size.count,
                                                .sizes = polygons->faces.size.data},
                             &polygons->attributes, &polygons->faces.corners);
    else if (strips)
        add_interleaved_list(parts,
                             (dotxsi_face_list){.block = block,
                                                .material = strips->material,
                                                .strips = true,
                                                .face_count = strips->faces.size.count,
                                                .sizes = strips->faces.size.data},
                             &strips->attributes, &strips->faces.corners);
}

static void find_vertex_list(dotxsi_mesh_parts *parts)
{
    parts->vertex_list =
        (dotxsi_block *)dotxsi_block_child(parts->block, DOTXSI_TEMPLATE_XSI_VERTEX_LIST);
    const dotxsi_xsi_vertex_list_members *list =
        dotxsi_fitted(parts->vertex_list, DOTXSI_TEMPLATE_XSI_VERTEX_LIST);

    parts->vertex_count = list ? (size_t)list->vertex_count : 0;
    parts->faces_known &= list != NULL;
    if (!list)
        return;
    parts->vertex_binding_count = list->attributes.count;
    parts->vertex_bindings =
        bind_interleaved(parts, parts->vertex_list, &list->attributes, &list->vertices, 0);
    for (size_t i = list->attributes.count; i--;) {
        const dotxsi_pool *pool = parts->vertex_bindings[i].pool;
        if (pool && pool->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_POSITION) {
            parts->position_binding = &parts->vertex_bindings[i];
            parts->positions = pool;
        }
    }
}

static bool is_face_list(const dotxsi_block *block, const dotxsi_template *mesh)
{
    /* The lists are the children that a mesh needs one of, if it is not to be empty. */
    return dotxsi_template_listed(&mesh->needs[mesh->need_count - 1].children, block->template_id);
}

static void find_later_generation(dotxsi_mesh_parts *parts, bool interleaved)
{
    parts->shape = (dotxsi_block *)dotxsi_block_child(
        parts->block, interleaved ? DOTXSI_TEMPLATE_XSI_SHAPE : DOTXSI_TEMPLATE_SI_SHAPE);
    parts->pools_known =
        parts->shape && dotxsi_add_shape_pools(parts->bindings.heap, &parts->pools, parts->shape);
    dotxsi_name_map_reset(&parts->pool_names, 2 * parts->pools.count);
    for (size_t i = 0; i < parts->pools.count; i++) {
        const dotxsi_pool *pool = &parts->pools.items[i];
        dotxsi_name_map_add(&parts->pool_names, NULL, pool->name, pool);
        dotxsi_name_map_add(&parts->pool_names, &first_of_semantic[pool->semantic + 1], "", pool);
    }
    parts->positions = first_pool(parts, DOTXSI_ATTRIBUTE_SEMANTIC_POSITION);
    parts->vertex_count = parts->positions ? parts->positions->count : 0;
    if (interleaved)
        find_vertex_list(parts);
    DOTXSI_EACH_CHILD (child, parts->block) {
        if (!is_face_list(child, dotxsi_template_of(parts->block)))
            continue;
        parts->faces_known &= !child->raw;
        (interleaved ? add_xsi_list : add_si_list)(parts, child);
    }
}

void dotxsi_find_mesh_parts(dotxsi_mesh_parts *parts, dotxsi_block *mesh)
{
    dotxsi_arena_rewind(&parts->bindings, &(dotxsi_arena){.heap = parts->bindings.heap});
    *parts = (dotxsi_mesh_parts){
        .block = mesh,
        .faces_known = !mesh->raw,
        .pools = {parts->pools.items, 0, parts->pools.capacity},
        .lists = {parts->lists.items, 0, parts->lists.capacity},
        .pool_names = parts->pool_names,
        .bindings = parts->bindings,
    };
    if (mesh->template_id != DOTXSI_TEMPLATE_MESH)
        find_later_generation(parts, mesh->template_id == DOTXSI_TEMPLATE_XSI_MESH);
    else if (!mesh->raw)
        find_first_generation(parts, mesh->members);
}

/* Shape keys as morph targets. These are sparse, so each costs only what it moves. */
#include "gltf/mesh.h"

#include <stdlib.h>

typedef struct moved_vertex {
    uint32_t vertex;
    float offset[4];
} moved_vertex;

/* For one stream, the glTF vertices that use each element, as lists. The numbers are from 1. */
typedef struct element_users {
    uint32_t *first, *next;
} element_users;

typedef struct morphing {
    dotxsi_gltf_mesh *work;
    element_users users[DOTXSI_GLTF_MOST_STREAMS];
    DOTXSI_VECTOR(moved_vertex) moved;
} morphing;

static element_users find_element_users(dotxsi_gltf_mesh *work, const dotxsi_gltf_stream *stream)
{
    element_users users = {
        dotxsi_arena_zeroed(&work->scratch, stream->attribute->count, sizeof(uint32_t)),
        dotxsi_arena_zeroed(&work->scratch, work->vertex_count, sizeof(uint32_t))};

    for (size_t i = 0; i < work->vertex_count; i++) {
        uint32_t element = dotxsi_gltf_record(work, i)[stream->element].element;
        if (element == DOTXSI_GLTF_NO_ELEMENT)
            continue;
        users.next[i] = users.first[element];
        users.first[element] = (uint32_t)i + 1;
    }
    return users;
}

/* An offset is taken between encoded values, since normals are made unit and V is flipped. */
static void move_element(morphing *morph, size_t stream_index, size_t element, const double *offset)
{
    dotxsi_gltf_mesh *work = morph->work;
    dotxsi_glb *glb = &work->gltf->glb;
    const dotxsi_gltf_stream *stream = &work->streams[stream_index];
    const element_users *users = &morph->users[stream_index];
    const double *base = stream->attribute->values + element * stream->attribute->width;
    double values[4] = {0};
    dotxsi_gltf_word shaped[4];

    for (size_t i = 0; i < stream->width; i++)
        values[i] = base[i] + offset[i];
    if (!dotxsi_gltf_encode(glb, stream, values, shaped))
        return;
    for (uint32_t user = users->first[element]; user; user = users->next[user - 1]) {
        const dotxsi_gltf_word *rest = dotxsi_gltf_record(work, user - 1) + stream->offset;
        moved_vertex moved = {.vertex = user - 1};
        bool moves = false;
        for (size_t i = 0; i < stream->width; i++) {
            moved.offset[i] = dotxsi_glb_float(glb, (double)shaped[i].number - rest[i].number);
            moves |= moved.offset[i] != 0;
        }
        dotxsi_glb_spend(glb, 1, sizeof moved.vertex);
        if (moves)
            DOTXSI_PUSH(glb->heap, morph->moved, moved);
    }
}

static int order_by_vertex(const void *left, const void *right)
{
    uint32_t a = ((const moved_vertex *)left)->vertex, b = ((const moved_vertex *)right)->vertex;
    return (a > b) - (a < b);
}

static void find_moved_vertices(morphing *morph, const dotxsi_shape *shape, size_t stream_index)
{
    const dotxsi_attribute *base = morph->work->streams[stream_index].attribute;
    const dotxsi_shape_change *change = NULL;

    morph->moved.count = 0;
    for (size_t i = 0; i < shape->change_count; i++)
        change = shape->changes[i].base == base ? &shape->changes[i] : change;
    for (size_t i = 0; change && i < change->count; i++)
        move_element(morph, stream_index, (size_t)change->elements[i],
                     change->offsets + i * base->width);
    if (morph->moved.count)
        qsort(morph->moved.items, morph->moved.count, sizeof(moved_vertex), order_by_vertex);
}

/* Takes the primitive's share of the moved vertices, from *next on. */
static size_t add_offsets(morphing *morph, const dotxsi_gltf_primitive *primitive,
                          const dotxsi_gltf_stream *stream, size_t *next)
{
    dotxsi_glb *glb = &morph->work->gltf->glb;
    dotxsi_glb_array array = {DOTXSI_GLB_FLOAT, stream->width, primitive->vertex_count,
                              .bounded = stream == morph->work->streams};
    const moved_vertex *moved = morph->moved.items;
    size_t start = *next;

    while (*next < morph->moved.count &&
           moved[*next].vertex < primitive->first_vertex + primitive->vertex_count)
        ++*next;
    array.element_count = *next - start;
    if (array.element_count) {
        array.elements = dotxsi_heap_resize(glb->heap, NULL, array.element_count, sizeof(uint32_t));
        float *values = dotxsi_glb_allocate(glb, &array);
        for (size_t i = start; i < *next; i++) {
            array.elements[i - start] = (uint32_t)(moved[i].vertex - primitive->first_vertex);
            for (size_t j = 0; j < stream->width; j++)
                *values++ = moved[i].offset[j];
        }
    }
    return dotxsi_glb_add_accessor(glb, &array);
}

static void add_to_primitives(dotxsi_gltf_mesh *work, const char *key, const char *text)
{
    for (size_t i = 0; i < work->primitives.count; i++) {
        dotxsi_text *json = &work->primitives.items[i].json;
        if (*text == '{' || *text == '[')
            dotxsi_glb_raw(json, key, text);
        else
            dotxsi_text_add_string(json, text);
    }
}

static void add_morph_target(morphing *morph, const dotxsi_shape *shape)
{
    dotxsi_gltf_mesh *work = morph->work;

    add_to_primitives(work, NULL, "{");
    for (size_t i = 0; i < work->stream_count; i++) {
        const dotxsi_gltf_stream *stream = &work->streams[i];
        if (!morph->users[i].first)
            continue;
        find_moved_vertices(morph, shape, i);
        for (size_t j = 0, next = 0; j < work->primitives.count; j++) {
            dotxsi_gltf_primitive *primitive = &work->primitives.items[j];
            dotxsi_glb_whole(&primitive->json, stream->name,
                             add_offsets(morph, primitive, stream, &next));
        }
    }
    add_to_primitives(work, NULL, "}");
}

void dotxsi_gltf_add_morph_targets(dotxsi_gltf_mesh *work)
{
    size_t count = dotxsi_gltf_shape_count(work->mesh);
    morphing morph = {.work = work};

    if (!count)
        return;
    for (size_t i = 0; i < work->stream_count; i++)
        if (work->streams[i].element != DOTXSI_GLB_NONE)
            morph.users[i] = find_element_users(work, &work->streams[i]);
    add_to_primitives(work, "targets", "[");
    for (size_t i = 0; i < count; i++)
        add_morph_target(&morph, &work->mesh->shape_animation->shapes[i]);
    add_to_primitives(work, NULL, "]");
    dotxsi_heap_free(work->gltf->heap, morph.moved.items);
}

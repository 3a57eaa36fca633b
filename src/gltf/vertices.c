/* From faces and corners to triangles and vertices. Corners that agree in every value are one. */
#include "gltf/mesh.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* How many earlier vertices at one position are compared, so that the tip of a cone is quick. */
#define WELD_MOST_TRIES 12

typedef struct welding {
    dotxsi_gltf_mesh *work;
    dotxsi_gltf_primitive *primitive;
    uint32_t *latest;        /* by the file's vertex: its last glTF vertex, from 1 */
    uint32_t *earlier;       /* by glTF vertex: the one before at that position, from 1 */
    uint32_t *face_vertices; /* by the corners of one face */
    dotxsi_polygon polygon;
    bool has_face_normal;
    double face_normal[3];
} welding;

static bool some_shape_changes(const dotxsi_mesh *mesh, const dotxsi_attribute *attribute)
{
    for (size_t i = 0; i < dotxsi_gltf_shape_count(mesh); i++) {
        const dotxsi_shape *shape = &mesh->shape_animation->shapes[i];
        for (size_t j = 0; j < shape->change_count; j++)
            if (shape->changes[j].base == attribute)
                return true;
    }
    return false;
}

/* `set` is DOTXSI_GLB_NONE for a kind that has no number. */
static void add_stream(dotxsi_gltf_mesh *work, const dotxsi_attribute *attribute, const char *kind,
                       size_t set, size_t width)
{
    dotxsi_gltf_stream *stream = &work->streams[work->stream_count++];

    *stream = (dotxsi_gltf_stream){attribute, "", set, width, work->record_size, DOTXSI_GLB_NONE};
    (void)snprintf(stream->name, sizeof stream->name, set == DOTXSI_GLB_NONE ? "%s" : "%s_%u", kind,
                   (unsigned char)set);
    work->record_size += width;
    if (attribute == work->mesh->positions)
        stream->element = 0;
    else if (some_shape_changes(work->mesh, attribute))
        stream->element = work->record_size++;
}

void dotxsi_gltf_choose_streams(dotxsi_gltf_mesh *work)
{
    const dotxsi_mesh *mesh = work->mesh;
    size_t uv_sets = 0, colour_sets = 0;

    work->stream_count = 0;
    work->record_size = 1;
    add_stream(work, mesh->positions, "POSITION", DOTXSI_GLB_NONE, 3);
    if (mesh->normals)
        add_stream(work, mesh->normals, "NORMAL", DOTXSI_GLB_NONE, 3);
    if (mesh->uvs)
        add_stream(work, mesh->uvs, "TEXCOORD", uv_sets++, 2);
    if (mesh->colors)
        add_stream(work, mesh->colors, "COLOR", colour_sets++, 4);
    for (size_t i = 0; i < mesh->attribute_count; i++) {
        const dotxsi_attribute *list = &mesh->attributes[i];
        bool fits = work->stream_count < DOTXSI_GLTF_MOST_STREAMS;
        if (list == mesh->positions || list == mesh->normals || list == mesh->uvs ||
            list == mesh->colors || !list->count)
            continue;
        if (fits && mesh->uvs && list->semantic == DOTXSI_SEMANTIC_TEXCOORD && list->width >= 2)
            add_stream(work, list, "TEXCOORD", uv_sets++, 2);
        else if (fits && mesh->colors && list->semantic == DOTXSI_SEMANTIC_COLOR &&
                 list->width >= 4)
            add_stream(work, list, "COLOR", colour_sets++, 4);
        else
            dotxsi_gltf_omit(work->gltf, "other attributes of meshes", list->name, list->block);
    }
}

static bool encode_direction(const double *values, dotxsi_gltf_word *words)
{
    double square = values[0] * values[0] + values[1] * values[1] + values[2] * values[2];

    if (!(square > 1e-300 && square < 1e300))
        return false;
    double factor = 1 / sqrt(square);
    for (int i = 0; i < 3; i++)
        words[i].number = (float)(values[i] * factor);
    return true;
}

bool dotxsi_gltf_encode(dotxsi_glb *glb, const dotxsi_gltf_stream *stream, const double *values,
                        dotxsi_gltf_word *words)
{
    switch (stream->attribute->semantic) {
    case DOTXSI_SEMANTIC_NORMAL:
        return encode_direction(values, words);
    case DOTXSI_SEMANTIC_TEXCOORD:
        /* In glTF, V runs from the top. */
        words[0].number = dotxsi_glb_float(glb, values[0]);
        words[1].number = dotxsi_glb_float(glb, 1 - values[1]);
        return true;
    case DOTXSI_SEMANTIC_COLOR:
        for (int i = 0; i < 4; i++)
            words[i].number = (float)dotxsi_gltf_clamp(values[i], 0, 1);
        return true;
    default:
        for (int i = 0; i < 3; i++)
            words[i].number = dotxsi_glb_float(glb, values[i]);
        return true;
    }
}

/* For a corner without a usable value: the face's normal, white, or the image's corner. */
static void encode_stand_in(welding *weld, const dotxsi_gltf_stream *stream,
                            dotxsi_gltf_word *words)
{
    static const double up[] = {0, 1, 0}, white[] = {1, 1, 1, 1}, origin[] = {0, 0, 0};
    dotxsi_semantic semantic = stream->attribute->semantic;

    if (semantic != DOTXSI_SEMANTIC_NORMAL) {
        dotxsi_gltf_encode(&weld->work->gltf->glb, stream,
                           semantic == DOTXSI_SEMANTIC_COLOR ? white : origin, words);
        return;
    }
    if (!weld->has_face_normal)
        dotxsi_polygon_normal(&weld->polygon, weld->face_normal);
    weld->has_face_normal = true;
    if (!encode_direction(weld->face_normal, words))
        encode_direction(up, words);
}

static void fill_record(welding *weld, size_t corner, dotxsi_gltf_word *record)
{
    dotxsi_gltf_mesh *work = weld->work;

    for (size_t i = 0; i < work->stream_count; i++) {
        const dotxsi_gltf_stream *stream = &work->streams[i];
        const dotxsi_attribute *list = stream->attribute;
        size_t element =
            i ? dotxsi_corner_index(list, corner) : work->mesh->corner_vertices[corner];
        if (stream->element != DOTXSI_GLB_NONE)
            record[stream->element].element = (uint32_t)element;
        if (element == DOTXSI_NO_INDEX ||
            !dotxsi_gltf_encode(&work->gltf->glb, stream, list->values + element * list->width,
                                record + stream->offset))
            encode_stand_in(weld, stream, record + stream->offset);
    }
}

/* Returns the corner's vertex, numbered within the primitive. */
static uint32_t weld_corner(welding *weld, size_t corner)
{
    dotxsi_gltf_mesh *work = weld->work;
    size_t first = weld->primitive->first_vertex, size = work->record_size * sizeof(uint32_t);

    DOTXSI_RESERVE(work->gltf->heap, work->records, (work->vertex_count + 1) * work->record_size);
    dotxsi_gltf_word *record = dotxsi_gltf_record(work, work->vertex_count);
    fill_record(weld, corner, record);
    uint32_t *latest = &weld->latest[record->element], other = *latest;
    for (int tries = 0; other > first && tries < WELD_MOST_TRIES; tries++) {
        if (memcmp(record, dotxsi_gltf_record(work, other - 1), size) == 0)
            return (uint32_t)(other - 1 - first);
        other = weld->earlier[other - 1];
    }
    weld->earlier[work->vertex_count] = *latest;
    *latest = (uint32_t)++work->vertex_count;
    return (uint32_t)(*latest - 1 - first);
}

/* Writes the face's triangles at `indices`. False when they may overlap. */
static bool weld_face(welding *weld, const dotxsi_face *face, uint32_t *indices)
{
    dotxsi_triangulator *triangulator = &weld->work->triangulator;
    size_t count = face->corner_count;

    weld->polygon.vertices = weld->work->mesh->corner_vertices + face->first_corner;
    weld->polygon.count = face->corner_count;
    weld->has_face_normal = false;
    uint32_t *vertices = count == 3 ? indices : weld->face_vertices;
    for (size_t i = 0; i < count; i++)
        vertices[i] = weld_corner(weld, face->first_corner + i);
    if (count == 3)
        return true;
    bool sound = dotxsi_triangulate(triangulator, &weld->polygon);
    for (size_t i = 0; i < triangulator->triangles.count; i++)
        indices[i] = vertices[triangulator->triangles.items[i]];
    return sound;
}

static void narrow_indices(dotxsi_glb_array *array)
{
    for (size_t i = 0; i < array->count; i++) {
        uint16_t index = (uint16_t)((const uint32_t *)array->data)[i];
        memcpy((char *)array->data + i * sizeof index, &index, sizeof index);
    }
    array->component = DOTXSI_GLB_UINT16;
}

static bool weld_primitive(welding *weld, dotxsi_gltf_primitive *primitive)
{
    dotxsi_gltf_mesh *work = weld->work;
    dotxsi_glb *glb = &work->gltf->glb;
    dotxsi_glb_array array = {DOTXSI_GLB_UINT32, 1, 3 * primitive->triangle_count,
                              .target = DOTXSI_GLB_INDICES};
    uint32_t *indices = dotxsi_glb_allocate(glb, &array);
    bool sound = true;

    weld->primitive = primitive;
    primitive->first_vertex = work->vertex_count;
    for (size_t i = 0; i < primitive->face_count; i++) {
        const dotxsi_face *face = &work->mesh->faces[work->face_order[primitive->first_face + i]];
        sound &= weld_face(weld, face, indices);
        indices += 3 * (size_t)(face->corner_count - 2);
    }
    primitive->vertex_count = work->vertex_count - primitive->first_vertex;
    /* The index 65535 is reserved. */
    if (primitive->vertex_count <= UINT16_MAX)
        narrow_indices(&array);
    dotxsi_text_add_string(&primitive->json, "{");
    dotxsi_glb_whole(&primitive->json, "indices", dotxsi_glb_add_accessor(glb, &array));
    return sound;
}

static size_t *primitive_slot(const dotxsi_gltf_mesh *work, const dotxsi_material *material)
{
    const dotxsi_scene *scene = work->gltf->scene;
    return &work->primitive_of_material[material ? (size_t)(material - scene->materials)
                                                 : scene->material_count];
}

static dotxsi_gltf_primitive *primitive_of_face(dotxsi_gltf_mesh *work, const dotxsi_face *face)
{
    size_t *slot = primitive_slot(work, face->material);

    if (!*slot) {
        DOTXSI_PUSH(work->gltf->heap, work->primitives,
                    (dotxsi_gltf_primitive){face->material, .json = {.heap = work->gltf->heap}});
        *slot = work->primitives.count;
    }
    return &work->primitives.items[*slot - 1];
}

/* A counting sort. Returns how many faces have three corners or more. */
static size_t group_faces(dotxsi_gltf_mesh *work)
{
    const dotxsi_face *faces = work->mesh->faces;
    size_t face_count = work->mesh->face_count, placed = 0;

    for (size_t i = 0; i < face_count; i++)
        if (faces[i].corner_count >= 3) {
            dotxsi_gltf_primitive *primitive = primitive_of_face(work, &faces[i]);
            primitive->face_count++;
            primitive->triangle_count += faces[i].corner_count - 2;
        }
    for (size_t i = 0; i < work->primitives.count; i++)
        work->primitives.items[i].first_face = placed += work->primitives.items[i].face_count;
    work->face_order = dotxsi_arena_take(&work->scratch, placed * sizeof *work->face_order);
    for (size_t i = face_count; i-- > 0;)
        if (faces[i].corner_count >= 3)
            work->face_order[--primitive_of_face(work, &faces[i])->first_face] = (uint32_t)i;
    for (size_t i = 0; i < work->primitives.count; i++)
        *primitive_slot(work, work->primitives.items[i].material) = 0;
    return placed;
}

void dotxsi_gltf_make_primitives(dotxsi_gltf_mesh *work)
{
    const dotxsi_mesh *mesh = work->mesh;
    welding weld = {
        .work = work,
        .latest = dotxsi_arena_zeroed(&work->scratch, mesh->positions->count, sizeof(uint32_t)),
        .earlier = dotxsi_arena_take(&work->scratch, mesh->corner_count * sizeof(uint32_t)),
        .face_vertices = dotxsi_arena_take(&work->scratch, mesh->corner_count * sizeof(uint32_t)),
        .polygon = {.positions = mesh->positions->values, .stride = mesh->positions->width}};
    bool sound = true;

    work->primitives.count = work->vertex_count = 0;
    if (group_faces(work) < mesh->face_count || !mesh->face_count)
        dotxsi_gltf_omit(work->gltf, "points and lines, which make no face", NULL, mesh->block);
    for (size_t i = 0; i < work->primitives.count; i++)
        sound &= weld_primitive(&weld, &work->primitives.items[i]);
    if (!sound)
        dotxsi_gltf_omit(work->gltf, "the true outline of tangled polygons", NULL, mesh->block);
}

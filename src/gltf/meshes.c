/* Each mesh as a glTF mesh, with a primitive for each material. */
#include "gltf/mesh.h"

static size_t add_stream_accessor(dotxsi_gltf_mesh *work, const dotxsi_gltf_primitive *primitive,
                                  const dotxsi_gltf_stream *stream)
{
    dotxsi_glb_array array = {DOTXSI_GLB_FLOAT, stream->width, primitive->vertex_count,
                              DOTXSI_GLB_VERTICES, .bounded = stream == work->streams};
    float *values = dotxsi_glb_allocate(&work->gltf->glb, &array);

    for (size_t i = 0; i < array.count; i++) {
        const dotxsi_gltf_word *record = dotxsi_gltf_record(work, primitive->first_vertex + i);
        for (size_t j = 0; j < array.width; j++)
            *values++ = record[stream->offset + j].number;
    }
    return dotxsi_glb_add_accessor(&work->gltf->glb, &array);
}

static size_t uv_set_of_material(const dotxsi_gltf_mesh *work, const dotxsi_material *material)
{
    const dotxsi_attribute *uvs = dotxsi_material_uvs(work->gltf->scene, material, work->mesh);

    for (size_t i = 0; i < work->stream_count; i++)
        if (work->streams[i].attribute == uvs)
            return work->streams[i].set;
    return DOTXSI_GLB_NONE;
}

static void describe_primitive(dotxsi_gltf_mesh *work, dotxsi_gltf_primitive *primitive)
{
    const dotxsi_material *material = primitive->material;
    dotxsi_text *json = &primitive->json;

    if (material)
        dotxsi_glb_whole(
            json, "material",
            dotxsi_gltf_material(work->gltf, material, uv_set_of_material(work, material)));
    dotxsi_glb_raw(json, "attributes", "{");
    for (size_t i = 0; i < work->stream_count; i++)
        dotxsi_glb_whole(json, work->streams[i].name,
                         add_stream_accessor(work, primitive, &work->streams[i]));
    dotxsi_gltf_add_weights(work, primitive);
    dotxsi_text_add_string(json, "}");
}

static size_t write_gltf_mesh(dotxsi_gltf_mesh *work)
{
    const dotxsi_mesh *mesh = work->mesh;
    dotxsi_glb *glb = &work->gltf->glb;
    dotxsi_text *json = dotxsi_glb_begin(
        glb, DOTXSI_GLB_MESHES, *mesh->name || !mesh->node ? mesh->name : mesh->node->name);

    dotxsi_glb_raw(json, "primitives", "[");
    for (size_t i = 0; i < work->primitives.count; i++) {
        dotxsi_glb_raw(json, NULL, work->primitives.items[i].json.items);
        dotxsi_text_add_string(json, "}");
        dotxsi_heap_free(glb->heap, work->primitives.items[i].json.items);
    }
    dotxsi_text_add_string(json, "]");
    if (dotxsi_gltf_shape_count(mesh)) {
        dotxsi_glb_raw(json, "extras", "{\"targetNames\":[");
        for (size_t i = 0; i < dotxsi_gltf_shape_count(mesh); i++)
            dotxsi_glb_string(json, NULL, mesh->shape_animation->shapes[i].name);
        dotxsi_text_add_string(json, "]}");
    }
    return dotxsi_glb_end(glb, DOTXSI_GLB_MESHES);
}

/* A glTF node holds one mesh, so any further one gets a child. */
static void attach_mesh(dotxsi_gltf *gltf, const dotxsi_mesh *mesh, size_t index, size_t skin)
{
    size_t holder = mesh->node ? dotxsi_gltf_place_of(gltf, mesh->node)->inner : DOTXSI_GLB_NONE;

    if (mesh->node && mesh->node->mesh == mesh)
        dotxsi_gltf_traits_of(gltf, mesh->node)->mesh = index;
    else
        holder = dotxsi_gltf_add_node(gltf, holder, mesh->name, NULL);
    gltf->nodes.items[holder].mesh = index;
    gltf->nodes.items[holder].skin = skin;
}

static void convert_mesh(dotxsi_gltf_mesh *work)
{
    dotxsi_gltf_choose_streams(work);
    dotxsi_gltf_make_primitives(work);
    if (!work->primitives.count)
        return;
    size_t skin = dotxsi_gltf_add_skin(work);
    for (size_t i = 0; i < work->primitives.count; i++)
        describe_primitive(work, &work->primitives.items[i]);
    dotxsi_gltf_add_morph_targets(work);
    attach_mesh(work->gltf, work->mesh, write_gltf_mesh(work), skin);
    dotxsi_gltf_omit_overflow(work->gltf, work->mesh->block);
}

void dotxsi_gltf_add_meshes(dotxsi_gltf *gltf)
{
    const dotxsi_scene *scene = gltf->scene;
    const dotxsi_arena empty = {.heap = gltf->heap};
    dotxsi_gltf_mesh work = {.gltf = gltf,
                             .scratch = empty,
                             .triangulator = {.heap = gltf->heap},
                             .primitive_of_material = dotxsi_arena_zeroed(
                                 &gltf->arena, scene->material_count + 1, sizeof(size_t))};

    for (size_t i = 0; i < scene->mesh_count; i++) {
        work.mesh = &scene->meshes[i];
        convert_mesh(&work);
        dotxsi_arena_rewind(&work.scratch, &empty);
    }
    dotxsi_heap_free(gltf->heap, work.records.items);
}

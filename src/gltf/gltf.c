/* The order of the work. The whole GLB is made in memory before any of it is written. */
#include "gltf/export.h"

#include <math.h>

#define GLTF_LEAST_ROOM ((uint64_t)128 << 20)
#define GLTF_ROOM_PER_BYTE 32
#define GLTF_LEAST_SAMPLES ((uint64_t)1 << 20)

typedef struct gltf_call {
    dotxsi_gltf gltf;
    const dotxsi_sink *sink;
} gltf_call;

static uint64_t gltf_file_size(const dotxsi_doc *doc)
{
    size_t size = 0;

    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block;
         block = dotxsi_block_next_sibling(block))
        size = dotxsi_block_end(block);
    return size;
}

static void gltf_settle_options(dotxsi_gltf *gltf)
{
    dotxsi_gltf_options *options = &gltf->options;
    uint64_t size = gltf_file_size(gltf->doc);
    uint64_t room =
        options->max_bytes ? options->max_bytes : GLTF_LEAST_ROOM + GLTF_ROOM_PER_BYTE * size;

    gltf->glb.room = room < UINT32_MAX ? room : UINT32_MAX;
    gltf->spare_samples = GLTF_LEAST_SAMPLES + size;
    if (gltf->scene->frame_rate > 0)
        options->frame_rate = gltf->scene->frame_rate;
    if (options->frame_rate == 0)
        options->frame_rate = DOTXSI_GLTF_DEFAULT_FRAME_RATE;
    if (options->tolerance == 0)
        options->tolerance = DOTXSI_GLTF_DEFAULT_TOLERANCE;
}

static void gltf_convert(void *context)
{
    gltf_call *call = context;
    dotxsi_gltf *gltf = &call->gltf;

    gltf->is_version_1 =
        dotxsi_doc_format_version(gltf->doc) < dotxsi_format_version_from_name("2.0");
    gltf_settle_options(gltf);
    dotxsi_gltf_omit_blocks(gltf);
    dotxsi_gltf_find_traits(gltf);
    dotxsi_gltf_place_nodes(gltf);
    dotxsi_gltf_add_meshes(gltf);
    dotxsi_gltf_place_instances(gltf);
    dotxsi_gltf_add_cameras_and_lights(gltf);
    dotxsi_gltf_add_animations(gltf);
    dotxsi_gltf_write_nodes(gltf);
    dotxsi_glb_write(&gltf->glb, call->sink);
}

static bool gltf_amount_is_usable(double amount)
{
    return isfinite(amount) && amount >= 0;
}

dotxsi_status dotxsi_write_gltf(dotxsi_doc *doc, const dotxsi_gltf_options *options,
                                const dotxsi_sink *sink)
{
    dotxsi_gltf_options chosen = options ? *options : (dotxsi_gltf_options){0};
    dotxsi_heap heap = dotxsi_heap_make(chosen.allocator);
    gltf_call call = {.gltf = {.options = chosen,
                               .doc = doc,
                               .heap = &heap,
                               .arena = {.heap = &heap},
                               .glb = {.heap = &heap},
                               .made = {.heap = &heap}},
                      .sink = sink};

    if (!gltf_amount_is_usable(chosen.frame_rate) || !gltf_amount_is_usable(chosen.tolerance))
        return DOTXSI_BAD_ARGUMENT;
    if (dotxsi_doc_verdict(doc) != DOTXSI_VALID)
        return DOTXSI_INVALID_DOCUMENT;
    dotxsi_status status = dotxsi_doc_scene(doc, &call.gltf.scene);
    if (status == DOTXSI_OK)
        status = dotxsi_heap_run(&heap, gltf_convert, &call);
    dotxsi_heap_release(&heap);
    return status;
}

/* A GLB file as it is put together: lists of JSON objects, and one buffer. */
#ifndef DOTXSI_GLTF_GLB_H
#define DOTXSI_GLTF_GLB_H

#include "base/text.h"

#define DOTXSI_GLB_NONE SIZE_MAX

typedef enum dotxsi_glb_list {
    DOTXSI_GLB_SCENES,
    DOTXSI_GLB_NODES,
    DOTXSI_GLB_MESHES,
    DOTXSI_GLB_SKINS,
    DOTXSI_GLB_CAMERAS,
    DOTXSI_GLB_MATERIALS,
    DOTXSI_GLB_TEXTURES,
    DOTXSI_GLB_SAMPLERS,
    DOTXSI_GLB_IMAGES,
    DOTXSI_GLB_ANIMATIONS,
    DOTXSI_GLB_ACCESSORS,
    DOTXSI_GLB_VIEWS,
    DOTXSI_GLB_LIGHTS,
    DOTXSI_GLB_LIST_COUNT
} dotxsi_glb_list;

typedef struct dotxsi_glb_piece {
    void *bytes;
    size_t size;
} dotxsi_glb_piece;

/* With `heap` and `room` set and the rest zero, it is empty. */
typedef struct dotxsi_glb {
    dotxsi_heap *heap;
    uint64_t room; /* bytes that may still be added */
    dotxsi_text lists[DOTXSI_GLB_LIST_COUNT];
    size_t counts[DOTXSI_GLB_LIST_COUNT];
    DOTXSI_VECTOR(dotxsi_glb_piece) pieces; /* of the buffer, which is never copied whole */
    uint64_t buffer_size;
    bool has_unlit;
    bool overflowed; /* a number did not fit a float */
} dotxsi_glb;

/* Takes `count` times `size` from the room, or fails with DOTXSI_TOO_LARGE. */
void dotxsi_glb_spend(dotxsi_glb *glb, uint64_t count, uint64_t size);

/* The nearest finite float, or 0 for NaN. */
static inline float dotxsi_glb_float(dotxsi_glb *glb, double value)
{
    const double most = 0x1.fffffep127;

    if (value >= -most && value <= most)
        return (float)value;
    glb->overflowed = true;
    return (float)(value > 0 ? most : value < 0 ? -most : 0);
}

/* JSON. Each of these adds a member, or an item when `key` is NULL, and any comma that is due. */
void dotxsi_glb_raw(dotxsi_text *json, const char *key, const char *value);
void dotxsi_glb_whole(dotxsi_text *json, const char *key, uint64_t value);
void dotxsi_glb_index(dotxsi_text *json, const char *key, size_t index); /* unless it is NONE */
void dotxsi_glb_string(dotxsi_text *json, const char *key, const char *string); /* must be UTF-8 */
void dotxsi_glb_real(dotxsi_glb *glb, dotxsi_text *json, const char *key, double value);
void dotxsi_glb_reals(dotxsi_glb *glb, dotxsi_text *json, const char *key, const double *values,
                      size_t count);

/* Opens the next object of a list. `name` may be NULL. */
dotxsi_text *dotxsi_glb_begin(dotxsi_glb *glb, dotxsi_glb_list list, const char *name);

/* Closes it, and returns its index. */
size_t dotxsi_glb_end(dotxsi_glb *glb, dotxsi_glb_list list);

/* OpenGL's numbers, as glTF has them. */
typedef enum dotxsi_glb_component {
    DOTXSI_GLB_UINT16 = 5123,
    DOTXSI_GLB_UINT32 = 5125,
    DOTXSI_GLB_FLOAT = 5126
} dotxsi_glb_component;

typedef enum dotxsi_glb_target {
    DOTXSI_GLB_NO_TARGET,
    DOTXSI_GLB_VERTICES = 34962,
    DOTXSI_GLB_INDICES = 34963
} dotxsi_glb_target;

typedef struct dotxsi_glb_array {
    dotxsi_glb_component component;
    size_t width, count; /* the width is 1 to 4, or 16 */
    dotxsi_glb_target target;
    bool bounded; /* glTF wants the least and greatest of positions and of times */
    void *data;   /* a block of the heap, which the GLB takes over; NULL for zeros */
    /* For a sparse array, a block with the rising numbers of the elements that `data` holds. */
    uint32_t *elements;
    size_t element_count;
} dotxsi_glb_array;

/* Gives the array its `data`, to be filled. */
void *dotxsi_glb_allocate(dotxsi_glb *glb, dotxsi_glb_array *array);

/* These two return the index of what they add. The GLB takes `block` over. */
size_t dotxsi_glb_add_accessor(dotxsi_glb *glb, const dotxsi_glb_array *array);
size_t dotxsi_glb_add_view(dotxsi_glb *glb, void *block, size_t size, dotxsi_glb_target target);

void dotxsi_glb_write(dotxsi_glb *glb, const dotxsi_sink *sink);

#endif

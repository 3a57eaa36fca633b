#include "gltf/glb.h"

#include "base/json.h"
#include "base/real_text.h"

#include <math.h>
#include <string.h>

/* Arrays go out as they lie in memory. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The glTF writer needs a little-endian processor."
#endif

/* What an object is reckoned to take, besides its name. */
#define GLB_OBJECT_BYTES 64

void dotxsi_glb_spend(dotxsi_glb *glb, uint64_t count, uint64_t size)
{
    if (size && count > glb->room / size)
        dotxsi_heap_fail(glb->heap, DOTXSI_TOO_LARGE);
    glb->room -= count * size;
}

static void glb_add_key(dotxsi_text *json, const char *key)
{
    size_t length = key ? strlen(key) : 0;

    DOTXSI_RESERVE(json->heap, *json, json->count + length + sizeof ",\"\":");
    char *at = json->items + json->count;
    if (json->count && at[-1] != '{' && at[-1] != '[')
        *at++ = ',';
    if (key) {
        *at++ = '"';
        memcpy(at, key, length + 1);
        at += length;
        *at++ = '"';
        *at++ = ':';
    }
    json->count = (size_t)(at - json->items);
}

void dotxsi_glb_raw(dotxsi_text *json, const char *key, const char *value)
{
    glb_add_key(json, key);
    dotxsi_text_add_string(json, value);
}

void dotxsi_glb_whole(dotxsi_text *json, const char *key, uint64_t value)
{
    char digits[DOTXSI_REAL_TEXT_SIZE];

    dotxsi_write_integer(digits, (int64_t)value);
    dotxsi_glb_raw(json, key, digits);
}

void dotxsi_glb_index(dotxsi_text *json, const char *key, size_t index)
{
    if (index != DOTXSI_GLB_NONE)
        dotxsi_glb_whole(json, key, index);
}

void dotxsi_glb_string(dotxsi_text *json, const char *key, const char *string)
{
    if (!dotxsi_is_utf8(string, strlen(string)))
        dotxsi_heap_fail(json->heap, DOTXSI_NOT_UTF8);
    glb_add_key(json, key);
    dotxsi_text_add_json_string(json, string);
}

void dotxsi_glb_real(dotxsi_glb *glb, dotxsi_text *json, const char *key, double value)
{
    double single = dotxsi_glb_float(glb, value);

    dotxsi_glb_raw(json, key, dotxsi_real(fabs(value) < 1e38 ? value : single).text);
}

void dotxsi_glb_reals(dotxsi_glb *glb, dotxsi_text *json, const char *key, const double *values,
                      size_t count)
{
    dotxsi_glb_raw(json, key, "[");
    for (size_t i = 0; i < count; i++)
        dotxsi_glb_real(glb, json, NULL, values[i]);
    dotxsi_text_add_string(json, "]");
}

dotxsi_text *dotxsi_glb_begin(dotxsi_glb *glb, dotxsi_glb_list list, const char *name)
{
    dotxsi_text *json = &glb->lists[list];

    dotxsi_glb_spend(glb, 1, GLB_OBJECT_BYTES + (name ? strlen(name) : 0));
    json->heap = glb->heap;
    dotxsi_glb_raw(json, NULL, "{");
    if (name && *name)
        dotxsi_glb_string(json, "name", name);
    return json;
}

size_t dotxsi_glb_end(dotxsi_glb *glb, dotxsi_glb_list list)
{
    dotxsi_text_add_string(&glb->lists[list], "}");
    return glb->counts[list]++;
}

static size_t glb_padding(uint64_t size)
{
    return (size_t)((4 - size % 4) % 4);
}

size_t dotxsi_glb_add_view(dotxsi_glb *glb, void *block, size_t size, dotxsi_glb_target target)
{
    dotxsi_text *json = dotxsi_glb_begin(glb, DOTXSI_GLB_VIEWS, NULL);

    dotxsi_glb_whole(json, "buffer", 0);
    dotxsi_glb_whole(json, "byteOffset", glb->buffer_size);
    dotxsi_glb_whole(json, "byteLength", size);
    if (target)
        dotxsi_glb_whole(json, "target", target);
    DOTXSI_PUSH(glb->heap, glb->pieces, (dotxsi_glb_piece){block, size});
    glb->buffer_size += size + glb_padding(size);
    return dotxsi_glb_end(glb, DOTXSI_GLB_VIEWS);
}

static size_t glb_element_size(const dotxsi_glb_array *array)
{
    return array->width * (array->component == DOTXSI_GLB_UINT16 ? 2 : 4);
}

static size_t glb_stored_count(const dotxsi_glb_array *array)
{
    return array->elements ? array->element_count : array->count;
}

void *dotxsi_glb_allocate(dotxsi_glb *glb, dotxsi_glb_array *array)
{
    size_t count = glb_stored_count(array), size = glb_element_size(array);

    dotxsi_glb_spend(glb, count, size);
    return array->data = dotxsi_heap_resize(glb->heap, NULL, count, size);
}

static void glb_add_bounds(dotxsi_glb *glb, dotxsi_text *json, const dotxsi_glb_array *array)
{
    const float *values = array->data;
    size_t stored = values ? glb_stored_count(array) : 0;
    double least[3], most[3];

    for (size_t axis = 0; axis < array->width; axis++) {
        float low = stored && stored == array->count ? values[axis] : 0, high = low;
        for (size_t i = 0; i < stored; i++) {
            float value = values[i * array->width + axis];
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        least[axis] = low;
        most[axis] = high;
    }
    dotxsi_glb_reals(glb, json, "min", least, array->width);
    dotxsi_glb_reals(glb, json, "max", most, array->width);
}

static void glb_add_sparse(dotxsi_glb *glb, dotxsi_text *json, const dotxsi_glb_array *array)
{
    size_t count = array->element_count;

    dotxsi_glb_raw(json, "sparse", "{");
    dotxsi_glb_whole(json, "count", count);
    dotxsi_glb_raw(json, "indices", "{");
    dotxsi_glb_whole(json, "componentType", DOTXSI_GLB_UINT32);
    dotxsi_glb_whole(json, "bufferView",
                     dotxsi_glb_add_view(glb, array->elements, count * sizeof *array->elements,
                                         DOTXSI_GLB_NO_TARGET));
    dotxsi_text_add_string(json, "},\"values\":{");
    dotxsi_glb_whole(json, "bufferView",
                     dotxsi_glb_add_view(glb, array->data, count * glb_element_size(array),
                                         DOTXSI_GLB_NO_TARGET));
    dotxsi_text_add_string(json, "}}");
}

size_t dotxsi_glb_add_accessor(dotxsi_glb *glb, const dotxsi_glb_array *array)
{
    static const char *const types[] = {"\"MAT4\"", "\"SCALAR\"", "\"VEC2\"", "\"VEC3\"",
                                        "\"VEC4\""};
    dotxsi_text *json = dotxsi_glb_begin(glb, DOTXSI_GLB_ACCESSORS, NULL);

    dotxsi_glb_raw(json, "type", types[array->width % 16]);
    dotxsi_glb_whole(json, "componentType", array->component);
    dotxsi_glb_whole(json, "count", array->count);
    if (array->bounded)
        glb_add_bounds(glb, json, array);
    if (array->elements)
        glb_add_sparse(glb, json, array);
    else if (array->data)
        dotxsi_glb_whole(json, "bufferView",
                         dotxsi_glb_add_view(glb, array->data,
                                             array->count * glb_element_size(array),
                                             array->target));
    return dotxsi_glb_end(glb, DOTXSI_GLB_ACCESSORS);
}

static void glb_add_list(dotxsi_text *json, const char *key, dotxsi_text *list)
{
    if (!list->count)
        return;
    dotxsi_glb_raw(json, key, "[");
    dotxsi_text_add(json, list->items, list->count);
    dotxsi_text_add_string(json, "]");
    dotxsi_heap_free(list->heap, list->items);
}

static void glb_add_extensions(dotxsi_glb *glb, dotxsi_text *json)
{
    dotxsi_text used = {.heap = glb->heap};

    if (glb->has_unlit)
        dotxsi_glb_string(&used, NULL, "KHR_materials_unlit");
    if (glb->counts[DOTXSI_GLB_LIGHTS]) {
        dotxsi_glb_string(&used, NULL, "KHR_lights_punctual");
        dotxsi_glb_raw(json, "extensions", "{\"KHR_lights_punctual\":{");
        glb_add_list(json, "lights", &glb->lists[DOTXSI_GLB_LIGHTS]);
        dotxsi_text_add_string(json, "}}");
    }
    glb_add_list(json, "extensionsUsed", &used);
}

static dotxsi_text glb_json_chunk(dotxsi_glb *glb)
{
    static const char *const keys[] = {"scenes",  "nodes",      "meshes",    "skins",
                                       "cameras", "materials",  "textures",  "samplers",
                                       "images",  "animations", "accessors", "bufferViews"};
    dotxsi_text json = {.heap = glb->heap};

    dotxsi_text_add_string(&json, "{\"asset\":{\"version\":\"2.0\",\"generator\":"
                                  "\"dotxsi " DOTXSI_LIBRARY_VERSION "\"},\"scene\":0");
    for (size_t i = 0; i < DOTXSI_COUNT_OF(keys); i++)
        glb_add_list(&json, keys[i], &glb->lists[i]);
    glb_add_extensions(glb, &json);
    if (glb->buffer_size) {
        dotxsi_glb_raw(&json, "buffers", "[{");
        dotxsi_glb_whole(&json, "byteLength", glb->buffer_size);
        dotxsi_text_add_string(&json, "}]");
    }
    dotxsi_text_add_string(&json, "}");
    dotxsi_text_add(&json, "   ", glb_padding(json.count));
    return json;
}

static void glb_send(dotxsi_glb *glb, const dotxsi_sink *sink, const void *bytes, size_t size)
{
    if (size && !sink->write(sink->context, bytes, size))
        dotxsi_heap_fail(glb->heap, DOTXSI_IO_ERROR);
}

void dotxsi_glb_write(dotxsi_glb *glb, const dotxsi_sink *sink)
{
    dotxsi_text json = glb_json_chunk(glb);
    uint32_t buffer_header[] = {(uint32_t)glb->buffer_size, 0x004E4942 /* BIN */};
    uint32_t header[] = {0x46546C67 /* glTF */, 2, 0, (uint32_t)json.count, 0x4E4F534A /* JSON */};
    size_t buffer_header_size = glb->buffer_size ? sizeof buffer_header : 0;
    uint64_t size = sizeof header + json.count + buffer_header_size + glb->buffer_size;

    if (size > UINT32_MAX)
        dotxsi_heap_fail(glb->heap, DOTXSI_TOO_LARGE);
    header[2] = (uint32_t)size;
    glb_send(glb, sink, header, sizeof header);
    glb_send(glb, sink, json.items, json.count);
    glb_send(glb, sink, buffer_header, buffer_header_size);
    for (size_t i = 0; i < glb->pieces.count; i++) {
        glb_send(glb, sink, glb->pieces.items[i].bytes, glb->pieces.items[i].size);
        glb_send(glb, sink, "\0\0", glb_padding(glb->pieces.items[i].size));
    }
}

/* The memory of an editable curve. */
#include "curves/editable.h"

typedef struct key_room {
    dotxsi_editable *editable;
    size_t capacity;
} key_room;

/* Each array is published as soon as it has moved, since the next may fail to. */
static void grow_key_arrays(void *context)
{
    const key_room *room = context;
    dotxsi_editable *editable = room->editable;
    dotxsi_heap *heap = &editable->heap;

    editable->curve.frames = editable->frames =
        dotxsi_heap_resize(heap, editable->frames, room->capacity, sizeof(double));
    editable->curve.rows = editable->rows =
        dotxsi_heap_resize(heap, editable->rows, room->capacity, DOTXSI_ROW_SIZE * sizeof(double));
    editable->curve.states = editable->states =
        dotxsi_heap_resize(heap, editable->states, room->capacity, sizeof(dotxsi_key_state));
    editable->capacity = room->capacity;
}

dotxsi_status dotxsi_editable_reserve(dotxsi_editable *editable, size_t count)
{
    key_room room = {editable, count > 2 * editable->capacity ? count : 2 * editable->capacity};

    if (count <= editable->capacity)
        return DOTXSI_OK;
    return dotxsi_heap_run(&editable->heap, grow_key_arrays, &room);
}

dotxsi_editable *dotxsi_editable_new(const dotxsi_allocator *allocator, dotxsi_fcurve_info info,
                                     size_t capacity)
{
    const size_t offset = offsetof(dotxsi_editable, heap);
    dotxsi_heap *heap = dotxsi_heap_house(allocator, sizeof(dotxsi_editable), offset);

    if (!heap)
        return NULL;
    dotxsi_editable *editable = (dotxsi_editable *)((char *)heap - offset);
    info.key_count = 0;
    editable->curve = (dotxsi_fcurve){.info = info, .stride = DOTXSI_ROW_SIZE};
    if (dotxsi_editable_reserve(editable, capacity) == DOTXSI_OK)
        return editable;
    dotxsi_fcurve_free(&editable->curve);
    return NULL;
}

void dotxsi_fcurve_free(dotxsi_fcurve *curve)
{
    if (curve)
        dotxsi_heap_release(&((dotxsi_editable *)curve)->heap);
}

dotxsi_loose_key dotxsi_take_key(const dotxsi_fcurve *curve, size_t index)
{
    dotxsi_key key = {0};

    (void)dotxsi_fcurve_get_key(curve, index, &key);
    return (dotxsi_loose_key){key.frame, key.value, key.left, key.right,
                              dotxsi_state_of_key(curve, index)};
}

static void put_handle(double *place, dotxsi_handle handle)
{
    place[0] = handle.frames;
    place[1] = handle.value;
}

void dotxsi_put_key(dotxsi_editable *editable, size_t index, const dotxsi_loose_key *key)
{
    double *row = &editable->rows[index * DOTXSI_ROW_SIZE];

    editable->frames[index] = key->frame;
    editable->states[index] = key->state;
    row[DOTXSI_ROW_VALUE] = key->value;
    put_handle(&row[DOTXSI_ROW_LEFT_FRAMES], key->left);
    put_handle(&row[DOTXSI_ROW_RIGHT_FRAMES], key->right);
}

void dotxsi_refresh_handles(dotxsi_editable *editable, size_t first, size_t last)
{
    for (size_t i = first - (first > 0); i <= last + 1 && i < editable->curve.info.key_count; i++) {
        const dotxsi_key_state *state = &editable->states[i];
        double *row = &editable->rows[i * DOTXSI_ROW_SIZE];
        dotxsi_handle left, right;

        if (state->locked)
            continue;
        dotxsi_automatic_handles(&editable->curve, i, &left, &right);
        if (state->automatic_left)
            put_handle(&row[DOTXSI_ROW_LEFT_FRAMES], left);
        if (state->automatic_right)
            put_handle(&row[DOTXSI_ROW_RIGHT_FRAMES], right);
    }
}

dotxsi_status dotxsi_fcurve_copy(const dotxsi_fcurve *curve, const dotxsi_allocator *allocator,
                                 dotxsi_fcurve **copy)
{
    dotxsi_editable *editable = dotxsi_editable_new(allocator, curve->info, curve->info.key_count);

    *copy = NULL;
    if (!editable)
        return DOTXSI_NO_MEMORY;
    for (size_t i = 0; i < curve->info.key_count; i++) {
        dotxsi_loose_key key = dotxsi_take_key(curve, i);
        dotxsi_put_key(editable, i, &key);
    }
    editable->curve.info.key_count = curve->info.key_count;
    *copy = &editable->curve;
    return DOTXSI_OK;
}

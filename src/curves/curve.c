/* The keys of any curve: their order, their automatic handles, and reading them. */
#include "curves/curve.h"

#include <stdio.h>
#include <stdlib.h>

static int compare_key_places(const void *left, const void *right)
{
    const dotxsi_key_place *a = left, *b = right;

    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void dotxsi_sort_keys(dotxsi_key_place *places, size_t count)
{
    size_t sorted = 1;

    while (sorted < count && places[sorted - 1].frame <= places[sorted].frame)
        sorted++;
    if (sorted < count)
        qsort(places, count, sizeof *places, compare_key_places);
}

size_t dotxsi_order_keys(dotxsi_key_place *places, size_t count)
{
    size_t kept = 0;

    dotxsi_sort_keys(places, count);
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || places[i].frame != places[i + 1].frame)
            places[kept++] = places[i];
    return kept;
}

/* How far `at` is along the way from `from` to `to`. */
static double share_of_span(double from, double at, double to)
{
    double scale = dotxsi_span_scale(from, to);
    return (at * scale - from * scale) / (to * scale - from * scale);
}

void dotxsi_automatic_handles(const dotxsi_fcurve *curve, size_t index, dotxsi_handle *left,
                              dotxsi_handle *right)
{
    const double *frame = &curve->frames[index];
    bool first = index == 0, last = index + 1 == curve->info.key_count;

    *left = (dotxsi_handle){first ? 0 : dotxsi_third_of_span(*frame, frame[-1]), 0};
    *right = (dotxsi_handle){last ? 0 : dotxsi_third_of_span(*frame, frame[1]), 0};
    if (first || last)
        return;
    /* The slope itself could overflow, so the rise is shared out instead. */
    double rise = dotxsi_third_of_span(dotxsi_value_after(curve, index - 1),
                                       dotxsi_value_before(curve, index + 1));
    left->value -= rise * share_of_span(frame[-1], *frame, frame[1]);
    right->value += rise * share_of_span(frame[1], *frame, frame[-1]);
}

dotxsi_key_state dotxsi_state_of_key(const dotxsi_fcurve *curve, size_t index)
{
    bool automatic = curve->info.interpolation != DOTXSI_INTERPOLATION_CUBIC;

    if (curve->states)
        return curve->states[index];
    return (dotxsi_key_state){.left_value = dotxsi_value_after(curve, index),
                              .interpolation = curve->info.interpolation,
                              .automatic_left = automatic,
                              .automatic_right = automatic};
}

dotxsi_fcurve_info dotxsi_fcurve_describe(const dotxsi_fcurve *curve)
{
    return curve->info;
}

bool dotxsi_fcurve_get_key(const dotxsi_fcurve *curve, size_t index, dotxsi_key *key)
{
    if (index >= curve->info.key_count)
        return false;
    const double *row = dotxsi_key_row(curve, index);
    dotxsi_key_state state = dotxsi_state_of_key(curve, index);

    *key = (dotxsi_key){.frame = curve->frames[index],
                        .value = row[DOTXSI_ROW_VALUE],
                        .left_value = state.left_value,
                        .right_value = row[DOTXSI_ROW_VALUE],
                        .interpolation = DOTXSI_INTERPOLATION_CONSTANT,
                        .locked = state.locked};
    if (state.locked)
        key->flags = DOTXSI_KEY_LOCKED | DOTXSI_KEY_FRAME_FROZEN | DOTXSI_KEY_VALUES_FROZEN |
                     DOTXSI_KEY_DIRECTIONS_FROZEN | DOTXSI_KEY_LENGTHS_FROZEN;
    if (curve->info.type != DOTXSI_FCURVE_STANDARD)
        return true;
    key->interpolation = state.interpolation;
    if (state.automatic_left && state.automatic_right)
        key->flags |= DOTXSI_KEY_AUTOMATIC | DOTXSI_KEY_ONE_SLOPE;
    if (curve->states || state.interpolation == DOTXSI_INTERPOLATION_CUBIC) {
        key->left = (dotxsi_handle){row[DOTXSI_ROW_LEFT_FRAMES], row[DOTXSI_ROW_LEFT_VALUE]};
        key->right = (dotxsi_handle){row[DOTXSI_ROW_RIGHT_FRAMES], row[DOTXSI_ROW_RIGHT_VALUE]};
    } else {
        dotxsi_automatic_handles(curve, index, &key->left, &key->right);
    }
    return true;
}

bool dotxsi_fcurve_get_key_name(const dotxsi_fcurve *curve, size_t index,
                                char name[DOTXSI_KEY_NAME_SIZE])
{
    if (index >= curve->info.key_count)
        return false;
    (void)snprintf(name, DOTXSI_KEY_NAME_SIZE, "key %zu", index);
    return true;
}

size_t dotxsi_fcurve_find_key(const dotxsi_fcurve *curve, double frame, double tolerance)
{
    const double *frames = curve->frames;
    size_t count = curve->info.key_count;
    size_t nearest = dotxsi_count_frames_until(frames, count, frame);

    if (count == 0)
        return DOTXSI_NO_KEY;
    if (nearest == count || (nearest > 0 && frame - frames[nearest - 1] <= frames[nearest] - frame))
        nearest--;
    return fabs(frames[nearest] - frame) <= (tolerance < 0 ? 0.5 : tolerance) ? nearest
                                                                              : DOTXSI_NO_KEY;
}

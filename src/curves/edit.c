/* Changes to a curve. Each call checks everything before it changes anything. */
#include "curves/editable.h"

#include <string.h>

#include "base/real_text.h"

static dotxsi_editable *as_editable(dotxsi_fcurve *curve)
{
    return (dotxsi_editable *)curve;
}

static bool check_key_exists(dotxsi_key_check check, const dotxsi_fcurve *curve)
{
    return check.key < curve->info.key_count ||
           dotxsi_break_rule(check, DOTXSI_FCURVE_NO_SUCH_KEY,
                             "there is no such key; the curve has %zu, numbered from 0",
                             curve->info.key_count);
}

static bool check_key_editable(dotxsi_key_check check, const dotxsi_fcurve *curve)
{
    return check_key_exists(check, curve) &&
           (!curve->states[check.key].locked ||
            dotxsi_break_rule(check, DOTXSI_FCURVE_KEY_LOCKED, "a locked key cannot be changed"));
}

static bool check_standard_curve(dotxsi_key_check check, const dotxsi_fcurve *curve,
                                 const char *what)
{
    return curve->info.type == DOTXSI_FCURVE_STANDARD ||
           dotxsi_break_rule(check, DOTXSI_FCURVE_STANDARD_ONLY,
                             "only a standard curve has %s, and this one is %s", what,
                             dotxsi_fcurve_type_name(curve->info.type));
}

static bool check_new_interpolation(dotxsi_key_check check, const dotxsi_fcurve *curve,
                                    dotxsi_interpolation interpolation)
{
    return check_standard_curve(check, curve, "a choice of interpolation") &&
           dotxsi_check_setting(check, dotxsi_interpolation_name(interpolation) != NULL,
                                "interpolation", (int)interpolation);
}

static void shift_keys(dotxsi_editable *editable, size_t to, size_t from, size_t count)
{
    memmove(&editable->frames[to], &editable->frames[from], count * sizeof *editable->frames);
    memmove(&editable->rows[to * DOTXSI_ROW_SIZE], &editable->rows[from * DOTXSI_ROW_SIZE],
            count * DOTXSI_ROW_SIZE * sizeof *editable->rows);
    memmove(&editable->states[to], &editable->states[from], count * sizeof *editable->states);
}

static dotxsi_status replace_key(dotxsi_fcurve *curve, size_t index, const dotxsi_loose_key *key)
{
    dotxsi_put_key(as_editable(curve), index, key);
    dotxsi_refresh_handles(as_editable(curve), index, index);
    return DOTXSI_OK;
}

dotxsi_status dotxsi_fcurve_add_key(dotxsi_fcurve *curve, double frame, double value, size_t *index,
                                    dotxsi_fcurve_error *error)
{
    size_t count = curve->info.key_count;
    size_t until = dotxsi_count_frames_until(curve->frames, count, frame);
    bool taken = until > 0 && curve->frames[until - 1] == frame;
    dotxsi_key_check check = {error, until - taken};

    if (!dotxsi_check_finite((dotxsi_key_check){error, DOTXSI_NO_KEY}, "time", frame) ||
        !dotxsi_check_key_value(check, curve->info.type, &value) ||
        (taken && !check_key_editable(check, curve)))
        return DOTXSI_BAD_ARGUMENT;
    if (!taken) {
        if (dotxsi_editable_reserve(as_editable(curve), count + 1) != DOTXSI_OK)
            return DOTXSI_NO_MEMORY;
        shift_keys(as_editable(curve), until + 1, until, count - until);
        curve->info.key_count++;
    }
    if (index)
        *index = check.key;
    return replace_key(curve, check.key,
                       &(dotxsi_loose_key){.frame = frame,
                                           .value = value,
                                           .state = {.left_value = value,
                                                     .interpolation = curve->info.interpolation,
                                                     .automatic_left = true,
                                                     .automatic_right = true}});
}

dotxsi_status dotxsi_fcurve_remove_key(dotxsi_fcurve *curve, size_t index,
                                       dotxsi_fcurve_error *error)
{
    if (!check_key_editable((dotxsi_key_check){error, index}, curve))
        return DOTXSI_BAD_ARGUMENT;
    curve->info.key_count--;
    shift_keys(as_editable(curve), index, index + 1, curve->info.key_count - index);
    dotxsi_refresh_handles(as_editable(curve), index, index);
    return DOTXSI_OK;
}

static bool check_frame_free(dotxsi_key_check check, const dotxsi_fcurve *curve, double frame)
{
    size_t other = dotxsi_fcurve_find_key(curve, frame, 0);

    return other == DOTXSI_NO_KEY || other == check.key ||
           dotxsi_break_rule(check, DOTXSI_FCURVE_FRAME_TAKEN, "key %zu is already at frame %s",
                             other, dotxsi_real(frame).text);
}

dotxsi_status dotxsi_fcurve_move_key(dotxsi_fcurve *curve, size_t index, double frame,
                                     size_t *new_index, dotxsi_fcurve_error *error)
{
    dotxsi_key_check check = {error, index};

    if (!check_key_editable(check, curve) || !dotxsi_check_finite(check, "time", frame) ||
        !check_frame_free(check, curve, frame))
        return DOTXSI_BAD_ARGUMENT;
    dotxsi_loose_key key = dotxsi_take_key(curve, index);
    size_t place = dotxsi_count_frames_until(curve->frames, curve->info.key_count, frame) -
                   (key.frame <= frame);

    if (place > index)
        shift_keys(as_editable(curve), index, index + 1, place - index);
    else
        shift_keys(as_editable(curve), place + 1, place, index - place);
    key.frame = frame;
    replace_key(curve, place, &key);
    dotxsi_refresh_handles(as_editable(curve), index, index);
    if (new_index)
        *new_index = place;
    return DOTXSI_OK;
}

dotxsi_status dotxsi_fcurve_set_key_values(dotxsi_fcurve *curve, size_t index, double left_value,
                                           double right_value, dotxsi_fcurve_error *error)
{
    dotxsi_key_check check = {error, index};

    if (!check_key_editable(check, curve) ||
        !dotxsi_check_key_value(check, curve->info.type, &left_value) ||
        !dotxsi_check_key_value(check, curve->info.type, &right_value))
        return DOTXSI_BAD_ARGUMENT;
    dotxsi_loose_key key = dotxsi_take_key(curve, index);

    key.state.left_value = left_value;
    key.value = right_value;
    return replace_key(curve, index, &key);
}

dotxsi_status dotxsi_fcurve_set_key_handles(dotxsi_fcurve *curve, size_t index,
                                            const dotxsi_handle *left, const dotxsi_handle *right,
                                            dotxsi_fcurve_error *error)
{
    dotxsi_key_check check = {error, index};

    if (!check_key_editable(check, curve) || !check_standard_curve(check, curve, "tangents") ||
        (left && !dotxsi_check_handle(check, *left, true)) ||
        (right && !dotxsi_check_handle(check, *right, false)))
        return DOTXSI_BAD_ARGUMENT;
    dotxsi_loose_key key = dotxsi_take_key(curve, index);

    key.left = left ? *left : key.left;
    key.right = right ? *right : key.right;
    key.state.automatic_left = !left;
    key.state.automatic_right = !right;
    return replace_key(curve, index, &key);
}

dotxsi_status dotxsi_fcurve_set_key_interpolation(dotxsi_fcurve *curve, size_t index,
                                                  dotxsi_interpolation interpolation,
                                                  dotxsi_fcurve_error *error)
{
    dotxsi_key_check check = {error, index};

    if (!check_key_editable(check, curve) || !check_new_interpolation(check, curve, interpolation))
        return DOTXSI_BAD_ARGUMENT;
    if (interpolation != DOTXSI_INTERPOLATION_DEFAULT)
        as_editable(curve)->states[index].interpolation = interpolation;
    return DOTXSI_OK;
}

dotxsi_status dotxsi_fcurve_set_key_locked(dotxsi_fcurve *curve, size_t index, bool locked,
                                           dotxsi_fcurve_error *error)
{
    if (!check_key_exists((dotxsi_key_check){error, index}, curve))
        return DOTXSI_BAD_ARGUMENT;
    as_editable(curve)->states[index].locked = locked;
    dotxsi_refresh_handles(as_editable(curve), index, index);
    return DOTXSI_OK;
}

dotxsi_status dotxsi_fcurve_set_interpolation(dotxsi_fcurve *curve,
                                              dotxsi_interpolation interpolation,
                                              dotxsi_fcurve_error *error)
{
    dotxsi_key_state *states = as_editable(curve)->states;

    if (!check_new_interpolation((dotxsi_key_check){error, DOTXSI_NO_KEY}, curve, interpolation))
        return DOTXSI_BAD_ARGUMENT;
    if (interpolation == DOTXSI_INTERPOLATION_DEFAULT)
        return DOTXSI_OK;
    curve->info.interpolation = interpolation;
    for (size_t i = 0; i < curve->info.key_count; i++)
        if (!states[i].locked)
            states[i].interpolation = interpolation;
    return DOTXSI_OK;
}

dotxsi_status dotxsi_fcurve_set_extrapolation(dotxsi_fcurve *curve,
                                              dotxsi_extrapolation extrapolation,
                                              dotxsi_fcurve_error *error)
{
    if (!dotxsi_check_setting((dotxsi_key_check){error, DOTXSI_NO_KEY},
                              dotxsi_extrapolation_name(extrapolation) != NULL, "extrapolation",
                              (int)extrapolation))
        return DOTXSI_BAD_ARGUMENT;
    curve->info.extrapolation = extrapolation == DOTXSI_EXTRAPOLATION_DEFAULT
                                    ? DOTXSI_EXTRAPOLATION_CONSTANT
                                    : extrapolation;
    return DOTXSI_OK;
}

dotxsi_status dotxsi_fcurve_set_no_key_value(dotxsi_fcurve *curve, double value,
                                             dotxsi_fcurve_error *error)
{
    if (!dotxsi_check_key_value((dotxsi_key_check){error, DOTXSI_NO_KEY}, curve->info.type, &value))
        return DOTXSI_BAD_ARGUMENT;
    curve->info.no_key_value = value;
    return DOTXSI_OK;
}

/* Softimage's Parameter.AddFCurve. */
#include "curves/editable.h"

/* The numbers of a key. A handle is two: its time, then its value. */
enum {
    KEY_DATA_FRAME = 0,
    KEY_DATA_VALUE = 1,
    KEY_DATA_LEFT = 2,
    KEY_DATA_RIGHT = 4,
    KEY_DATA_SHORT = 2,
    KEY_DATA_FULL = 6
};

typedef struct key_data {
    const dotxsi_fcurve_options *options;
    dotxsi_fcurve_info info; /* its count is that of the keys given */
    dotxsi_editable *editable;
} key_data;

static bool is_parameter_type(dotxsi_parameter_type type)
{
    switch (type) {
    case DOTXSI_PARAMETER_DEFAULT:
    case DOTXSI_PARAMETER_INT8:
    case DOTXSI_PARAMETER_INT16:
    case DOTXSI_PARAMETER_INT32:
    case DOTXSI_PARAMETER_UINT8:
    case DOTXSI_PARAMETER_UINT16:
    case DOTXSI_PARAMETER_UINT32:
    case DOTXSI_PARAMETER_FLOAT:
    case DOTXSI_PARAMETER_DOUBLE:
    case DOTXSI_PARAMETER_BOOL:
        return true;
    }
    return false;
}

static bool check_curve_settings(dotxsi_key_check check, const dotxsi_fcurve_options *options)
{
    return dotxsi_check_setting(check, is_parameter_type(options->parameter_type), "parameter type",
                                (int)options->parameter_type) &&
           dotxsi_check_setting(check, dotxsi_fcurve_type_name(options->type) != NULL, "curve type",
                                (int)options->type) &&
           dotxsi_check_setting(check, dotxsi_interpolation_name(options->interpolation) != NULL,
                                "interpolation", (int)options->interpolation) &&
           dotxsi_check_setting(check, dotxsi_extrapolation_name(options->extrapolation) != NULL,
                                "extrapolation", (int)options->extrapolation);
}

static dotxsi_fcurve_info resolve_curve_defaults(const dotxsi_fcurve_options *options)
{
    bool boolean = options->parameter_type == DOTXSI_PARAMETER_BOOL;
    dotxsi_fcurve_info info = {.type = options->type,
                               .interpolation = options->interpolation,
                               .extrapolation = options->extrapolation,
                               .no_key_value = options->parameter_value};

    if (info.type == DOTXSI_FCURVE_DEFAULT)
        info.type = boolean ? DOTXSI_FCURVE_BOOLEAN : DOTXSI_FCURVE_STANDARD;
    if (info.type == DOTXSI_FCURVE_RAW)
        info.interpolation = DOTXSI_INTERPOLATION_LINEAR;
    else if (info.type != DOTXSI_FCURVE_STANDARD)
        info.interpolation = DOTXSI_INTERPOLATION_CONSTANT;
    else if (info.interpolation == DOTXSI_INTERPOLATION_DEFAULT)
        info.interpolation = boolean ? DOTXSI_INTERPOLATION_CONSTANT : DOTXSI_INTERPOLATION_CUBIC;
    if (info.extrapolation == DOTXSI_EXTRAPOLATION_DEFAULT)
        info.extrapolation = DOTXSI_EXTRAPOLATION_CONSTANT;
    return info;
}

static bool count_given_keys(key_data *data, dotxsi_fcurve_error *error)
{
    size_t width = data->options->key_width, count = data->options->number_count;

    if (width != KEY_DATA_SHORT && width != KEY_DATA_FULL)
        return dotxsi_break_rule((dotxsi_key_check){error, 0}, DOTXSI_FCURVE_KEY_WIDTH,
                                 "a key has 2 or 6 numbers, not %zu", width);
    if (count % width)
        return dotxsi_break_rule((dotxsi_key_check){error, count / width}, DOTXSI_FCURVE_KEY_WIDTH,
                                 "the data ends after %zu of its %zu numbers", count % width,
                                 width);
    if (width == KEY_DATA_SHORT && data->info.interpolation == DOTXSI_INTERPOLATION_CUBIC)
        return dotxsi_break_rule((dotxsi_key_check){error, 0}, DOTXSI_FCURVE_CUBIC_NEEDS_TANGENTS,
                                 "a cubic key has 6 numbers, not 2; the last four may be Empty");
    data->info.key_count = count / width;
    return true;
}

/* NULL for Empty, as are the tangents of a short key. */
static const double *given_number(const key_data *data, size_t key, size_t field)
{
    const dotxsi_fcurve_options *options = data->options;
    size_t at =
        options->by_field ? field * data->info.key_count + key : key * options->key_width + field;

    return field >= options->key_width || (options->empty && options->empty[at])
               ? NULL
               : &options->numbers[at];
}

static bool read_given_handle(const key_data *data, dotxsi_key_check check, size_t field,
                              dotxsi_handle *handle, bool *automatic)
{
    const double *frames = given_number(data, check.key, field);
    const double *value = given_number(data, check.key, field + 1);

    *automatic = !frames && !value;
    if (*automatic)
        return true;
    if (!frames || !value)
        return dotxsi_break_rule(
            check, DOTXSI_FCURVE_HALF_EMPTY_HANDLE,
            "the %s tangent's %s is Empty; give both of its numbers or neither",
            field == KEY_DATA_LEFT ? "left" : "right", frames ? "value" : "time");
    *handle = (dotxsi_handle){*frames, *value};
    return dotxsi_check_handle(check, *handle, field == KEY_DATA_LEFT);
}

static bool read_given_key(const key_data *data, dotxsi_key_check check, dotxsi_loose_key *key)
{
    const double *frame = given_number(data, check.key, KEY_DATA_FRAME);
    const double *value = given_number(data, check.key, KEY_DATA_VALUE);

    *key = (dotxsi_loose_key){.state.interpolation = data->info.interpolation};
    if (!frame || !value)
        return dotxsi_break_rule(check, DOTXSI_FCURVE_EMPTY_KEY,
                                 "the %s is Empty, which only a tangent may be",
                                 frame ? "value" : "time");
    key->frame = *frame;
    key->value = *value;
    if (!dotxsi_check_finite(check, "time", key->frame) ||
        !dotxsi_check_key_value(check, data->info.type, &key->value))
        return false;
    key->state.left_value = key->value;
    return read_given_handle(data, check, KEY_DATA_LEFT, &key->left, &key->state.automatic_left) &&
           read_given_handle(data, check, KEY_DATA_RIGHT, &key->right, &key->state.automatic_right);
}

static bool check_key_data(key_data *data, dotxsi_fcurve_error *error)
{
    dotxsi_key_check whole = {error, DOTXSI_NO_KEY};
    dotxsi_loose_key key;

    if (!check_curve_settings(whole, data->options))
        return false;
    data->info = resolve_curve_defaults(data->options);
    if (data->options->number_count == 0)
        return dotxsi_check_key_value(whole, data->info.type, &data->info.no_key_value);
    if (!count_given_keys(data, error))
        return false;
    for (size_t i = 0; i < data->info.key_count; i++)
        if (!read_given_key(data, (dotxsi_key_check){error, i}, &key))
            return false;
    return true;
}

/* The keys have passed their checks. */
static void store_given_keys(void *context)
{
    const key_data *data = context;
    dotxsi_editable *editable = data->editable;
    size_t count = data->info.key_count;
    dotxsi_key_place *places = dotxsi_heap_resize(&editable->heap, NULL, count, sizeof *places);
    dotxsi_loose_key key;

    for (size_t i = 0; i < count; i++) {
        (void)read_given_key(data, (dotxsi_key_check){NULL, i}, &key);
        places[i] = (dotxsi_key_place){key.frame, i};
    }
    count = dotxsi_order_keys(places, count);
    for (size_t i = 0; i < count; i++) {
        (void)read_given_key(data, (dotxsi_key_check){NULL, places[i].index}, &key);
        dotxsi_put_key(editable, i, &key);
    }
    dotxsi_heap_free(&editable->heap, places);
    editable->curve.info.key_count = count;
    editable->curve.info.no_key_value = dotxsi_value_after(&editable->curve, 0);
    dotxsi_refresh_handles(editable, 0, count);
}

dotxsi_status dotxsi_fcurve_create(const dotxsi_fcurve_options *options, dotxsi_fcurve **curve,
                                   dotxsi_fcurve_error *error)
{
    const dotxsi_fcurve_options defaults = {0};
    key_data data = {.options = options ? options : &defaults};

    *curve = NULL;
    if (!check_key_data(&data, error))
        return DOTXSI_BAD_ARGUMENT;
    data.editable = dotxsi_editable_new(data.options->allocator, data.info, data.info.key_count);
    if (!data.editable)
        return DOTXSI_NO_MEMORY;
    if (data.info.key_count > 0 &&
        dotxsi_heap_run(&data.editable->heap, store_given_keys, &data) != DOTXSI_OK) {
        dotxsi_fcurve_free(&data.editable->curve);
        return DOTXSI_NO_MEMORY;
    }
    *curve = &data.editable->curve;
    return DOTXSI_OK;
}

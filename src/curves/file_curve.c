#include "curves/file_curve.h"

#include "curves/curve.h"

enum {
    HERMITE_SLOPE_IN = 1,
    HERMITE_SLOPE_OUT
};

/* Whether the keys are already as a curve stores them. */
static bool keys_are_tidy(const dotxsi_file_keys *keys, size_t width)
{
    bool tidy = true;

    for (size_t i = 0; i < keys->count; i++) {
        tidy &= isfinite(keys->times[i]) && (i == 0 || keys->times[i - 1] < keys->times[i]);
        for (size_t field = 0; field < width; field++)
            tidy &= isfinite(keys->values[i * keys->stride + field]) != 0;
    }
    return tidy;
}

static double handle_part(double number, double factor)
{
    return isfinite(number) ? dotxsi_saturate(number * factor) : 0;
}

static void convert_handles(double *row, const double *given, double rate)
{
    row[DOTXSI_ROW_LEFT_FRAMES] = handle_part(given[DOTXSI_ROW_LEFT_FRAMES], rate);
    row[DOTXSI_ROW_LEFT_VALUE] = handle_part(given[DOTXSI_ROW_LEFT_VALUE], 1);
    row[DOTXSI_ROW_RIGHT_FRAMES] = handle_part(given[DOTXSI_ROW_RIGHT_FRAMES], rate);
    row[DOTXSI_ROW_RIGHT_VALUE] = handle_part(given[DOTXSI_ROW_RIGHT_VALUE], 1);
}

/* `before` and `after` are the neighbours' frames, or the key's own where it has none. */
static void convert_slopes(double *row, const double *given, double before, double frame,
                           double after, double rate)
{
    double left = dotxsi_third_of_span(frame, before), right = dotxsi_third_of_span(frame, after);

    row[DOTXSI_ROW_LEFT_FRAMES] = left;
    row[DOTXSI_ROW_LEFT_VALUE] = handle_part(given[HERMITE_SLOPE_IN], dotxsi_saturate(left / rate));
    row[DOTXSI_ROW_RIGHT_FRAMES] = right;
    row[DOTXSI_ROW_RIGHT_VALUE] =
        handle_part(given[HERMITE_SLOPE_OUT], dotxsi_saturate(right / rate));
}

static size_t place_file_keys(dotxsi_key_place *places, const dotxsi_file_keys *keys, double rate)
{
    size_t count = 0;

    for (size_t i = 0; i < keys->count; i++)
        if (isfinite(keys->times[i] * rate) && isfinite(keys->values[i * keys->stride]))
            places[count++] = (dotxsi_key_place){keys->times[i] * rate, i};
    return dotxsi_order_keys(places, count);
}

static void convert_file_keys(dotxsi_arena *arena, dotxsi_fcurve *curve,
                              const dotxsi_file_keys *keys, size_t width, double rate)
{
    dotxsi_key_place *places = dotxsi_heap_resize(arena->heap, NULL, keys->count, sizeof *places);
    size_t count = place_file_keys(places, keys, rate);
    double *frames = dotxsi_arena_zeroed(arena, count, (1 + width) * sizeof *frames);
    double *rows = frames + count;

    for (size_t i = 0; i < count; i++) {
        const double *given = &keys->values[places[i].index * keys->stride];
        double *row = &rows[i * width];

        frames[i] = places[i].frame;
        row[DOTXSI_ROW_VALUE] = given[DOTXSI_ROW_VALUE];
        if (keys->form == DOTXSI_ROWS_HERMITE)
            convert_slopes(row, given, places[i - (i > 0)].frame, frames[i],
                           places[i + (i + 1 < count)].frame, rate);
        else if (width == DOTXSI_ROW_SIZE)
            convert_handles(row, given, rate);
    }
    dotxsi_heap_free(arena->heap, places);
    curve->info.key_count = count;
    curve->frames = frames;
    curve->rows = rows;
    curve->stride = width;
}

const dotxsi_fcurve *dotxsi_fcurve_of_file(dotxsi_arena *arena, const dotxsi_file_keys *keys)
{
    dotxsi_fcurve *curve = dotxsi_arena_take(arena, sizeof *curve);
    dotxsi_interpolation interpolation =
        keys->form == DOTXSI_ROWS_CONSTANT ? DOTXSI_INTERPOLATION_CONSTANT
        : keys->form == DOTXSI_ROWS_LINEAR ? DOTXSI_INTERPOLATION_LINEAR
                                           : DOTXSI_INTERPOLATION_CUBIC;
    size_t width = interpolation == DOTXSI_INTERPOLATION_CUBIC ? DOTXSI_ROW_SIZE : 1;
    double rate = keys->frames_per_unit > 0 ? keys->frames_per_unit : 1;

    *curve = (dotxsi_fcurve){.info = {.type = DOTXSI_FCURVE_STANDARD,
                                      .interpolation = interpolation,
                                      .extrapolation = DOTXSI_EXTRAPOLATION_CONSTANT,
                                      .key_count = keys->count},
                             .frames = keys->times,
                             .rows = keys->values,
                             .stride = keys->stride};
    if (rate != 1 || keys->form == DOTXSI_ROWS_HERMITE || !keys_are_tidy(keys, width))
        convert_file_keys(arena, curve, keys, width, rate);
    if (curve->info.key_count > 0)
        curve->info.no_key_value = dotxsi_value_after(curve, 0);
    return curve;
}

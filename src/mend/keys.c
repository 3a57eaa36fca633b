/* Repairs of keys: their type, and their order. */
#include "mend/mend.h"

#include "curves/curve.h"
#include "document/face_normal.h"
#include "document/track.h"

#include <math.h>

/* The values of an SI_AnimationKey before its keys, and of a key before its own. */
enum {
    TRACK_TYPE,
    TRACK_COUNT,
    TRACK_HEAD,
    KEY_HEAD = 2
};

static void split_track(dotxsi_mender *mender, const dotxsi_block *block, const dotxsi_span *spans,
                        size_t total, size_t last_of_first, int second_type, size_t second_count)
{
    dotxsi_reading *reading = mender->reading;
    const char *text = reading->text;
    const char *outer = dotxsi_new_line_like(reading, text + block->offset);
    const char *inner = dotxsi_new_line_like(reading, text + spans[TRACK_TYPE].start);
    const char *separator = block->styles == DOTXSI_COMMA_STYLE ? "," : ";";
    const dotxsi_span *end = &spans[total - 1];
    size_t end_length =
        strspn(dotxsi_excerpt(reading, text + end->end, text + end->separator_end), ",;");

    dotxsi_replace(mender, spans[last_of_first].end, spans[last_of_first].separator_end,
                   dotxsi_phrase(reading, "%.*s%s}%s%s {%s%d%s%s%zu%s", (int)end_length,
                                 text + end->end, outer, outer, block->type, inner, second_type,
                                 separator, inner, second_count, separator));
}

/* Only a rotation has four values, so that is the one type which the data can tell. */
dotxsi_mendable dotxsi_mend_key_sizes(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    const dotxsi_choice *rotation =
        &dotxsi_enumerations[DOTXSI_ENUM_KEY_TYPE].choices[DOTXSI_KEY_TYPE_QUATERNION];
    dotxsi_track track = dotxsi_track_of(fault->block);
    const int32_t *sizes = track.sizes.data;
    size_t count = track.sizes.count, split = count, total;

    if (fault->block->template_id != DOTXSI_TEMPLATE_SI_ANIMATION_KEY || fault->block->patched)
        return DOTXSI_NOT_MENDABLE;
    for (size_t i = 0; i < count; i++) {
        bool changes = i && sizes[i] != sizes[i - 1];
        /* A second track starts its time again; one odd key among the rest is something else. */
        if ((sizes[i] != track.type->width && sizes[i] != rotation->width) ||
            (changes && (split < count || track.frames.data[i] > track.frames.data[i - 1])))
            return DOTXSI_NOT_MENDABLE;
        split = changes ? i : split;
    }
    /* Four values that are no unit quaternion are more likely to have one too many. */
    const double *turn =
        track.values + (sizes[0] == rotation->width ? 0 : split * (size_t)sizes[0]);
    double square = 0;
    for (int i = 0; i < rotation->width; i++)
        square += turn[i] * turn[i];
    if (dotxsi_is_off_unit(square))
        return DOTXSI_NOT_MENDABLE;
    if (!mender->edits)
        return DOTXSI_MENDABLE;
    const dotxsi_span *spans = dotxsi_spans_of(mender, fault->block, &total);
    bool rotation_first = sizes[0] == rotation->width;
    if (rotation_first)
        dotxsi_replace_integer(mender, spans[TRACK_TYPE], (size_t)rotation->number);
    mender->summary = "changed the key type to that of a rotation";
    if (split < count) {
        dotxsi_replace_integer(mender, spans[TRACK_COUNT], split);
        split_track(mender, fault->block, spans, total,
                    TRACK_HEAD + split * (KEY_HEAD + (size_t)sizes[0]) - 1,
                    rotation_first ? track.type->number : rotation->number, count - split);
        mender->summary =
            dotxsi_phrase(mender->reading, "split the block into a rotation track and a %s track",
                          track.type->label);
    }
    return DOTXSI_MENDABLE;
}

static bool rows_differ(const double *values, size_t width, size_t left, size_t right)
{
    for (size_t i = 0; i < width; i++)
        if (values[left * width + i] != values[right * width + i])
            return true;
    return false;
}

dotxsi_mendable dotxsi_mend_key_order(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    const dotxsi_si_fcurve_members *curve = dotxsi_fitted(fault->block, DOTXSI_TEMPLATE_SI_FCURVE);
    dotxsi_track track = dotxsi_track_of(fault->block);
    size_t count = curve ? curve->keys.time.count : track.frames.count, kept = 0;
    bool conflict = false;

    /* A track of an unknown type has not been checked for keys of one size. */
    if (fault->block->patched || (!curve && !track.type))
        return DOTXSI_NOT_MENDABLE;
    const double *values = curve ? curve->keys.values.data : track.values;
    size_t width = curve ? curve->keys.values.count / count : (size_t)track.type->width;
    dotxsi_key_place *order = dotxsi_arena_zeroed(&mender->work, count, sizeof *order);
    uint32_t *rows = dotxsi_arena_zeroed(&mender->work, count, sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        order[i] = (dotxsi_key_place){curve ? curve->keys.time.data[i] : track.frames.data[i], i};
        if (isnan(order[i].frame))
            return DOTXSI_NOT_MENDABLE;
    }
    dotxsi_sort_keys(order, count);
    for (size_t i = 0; i < count; i++) {
        if (!i || order[i].frame != order[i - 1].frame) {
            rows[kept++] = (uint32_t)order[i].index;
        } else if (rows_differ(values, width, rows[kept - 1], order[i].index)) {
            rows[kept - 1] = (uint32_t)order[i].index;
            conflict = true;
        }
    }
    if (mender->edits) {
        dotxsi_keep_rows(mender, fault->block, rows, kept);
        mender->summary = kept == count
                              ? "sorted the keys"
                              : dotxsi_phrase(mender->reading,
                                              "sorted the keys, and dropped %zu %s", count - kept,
                                              conflict ? "whose time a later key has too"
                                                       : "that were exact repeats");
    }
    return conflict ? DOTXSI_MENDABLE_LOSSY : DOTXSI_MENDABLE;
}

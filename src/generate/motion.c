#include "generate/motion.h"

#include "generate/torus.h"

enum {
    TRANSFORM_CHANNELS = 9,
    TRANSFORM_TRACKS = 3
};

static void give_random_reals(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                              size_t count, double low, double high)
{
    double *values = dotxsi_give_array(file, draft, leaf, count);

    for (size_t i = 0; i < count; i++)
        values[i] = dotxsi_roll_real(file, low, high);
}

/* A turn about Y, and a translation. */
static void give_random_matrix(dotxsi_drafting *file, dotxsi_draft *draft)
{
    double turns = dotxsi_roll_real(file, 0, 1);
    double *matrix = dotxsi_give_array(file, draft, "matrix", 16);

    matrix[0] = matrix[10] = dotxsi_six_decimals(dotxsi_cosine_of_turns(turns));
    matrix[8] = dotxsi_six_decimals(dotxsi_sine_of_turns(turns));
    matrix[2] = 0 - matrix[8];
    matrix[5] = matrix[15] = 1;
    for (size_t i = 12; i < 15; i++)
        matrix[i] = dotxsi_roll_real(file, -10, 10);
}

void dotxsi_add_random_transform(dotxsi_drafting *file, dotxsi_draft *node)
{
    if (node->block.template_id == DOTXSI_TEMPLATE_FRAME) {
        give_random_matrix(
            file, dotxsi_add_draft(file, node, DOTXSI_TEMPLATE_FRAME_TRANSFORM_MATRIX, NULL));
        return;
    }
    dotxsi_draft *transform =
        dotxsi_has_template(file, DOTXSI_TEMPLATE_XSI_TRANSFORM)
            ? dotxsi_add_draft(file, node, DOTXSI_TEMPLATE_XSI_TRANSFORM, NULL)
            : dotxsi_add_draft(file, node, DOTXSI_TEMPLATE_SI_TRANSFORM,
                               dotxsi_block_bare_name(&node->block));
    transform->manner = DOTXSI_MANNER_MINIMAL;
    give_random_reals(file, transform, "scale", 1, 0.5, 2);
    give_random_reals(file, transform, "rotation", 3, -180, 180);
    give_random_reals(file, transform, "translation", 3, -10, 10);
}

static const double *give_key_times(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                                    size_t keys)
{
    double *times = dotxsi_give_array(file, draft, leaf, keys);

    DOTXSI_GIVE(file, draft, "keyCount", (double)keys);
    for (size_t key = 0; key < keys; key++)
        times[key] = key ? times[key - 1] + (double)dotxsi_roll(file, 1, 8) : 1;
    return times;
}

/* Handles reach a third of the way to the next key, and lie on one line. */
static void set_cubic_handles(const double *times, size_t key, size_t keys, double slope,
                              double *out)
{
    double before = key ? (times[key] - times[key - 1]) / 3 : 1;
    double after = key + 1 < keys ? (times[key + 1] - times[key]) / 3 : 1;

    out[1] = dotxsi_six_decimals(-before);
    out[2] = dotxsi_six_decimals(-before * slope);
    out[3] = dotxsi_six_decimals(after);
    out[4] = dotxsi_six_decimals(after * slope);
}

static void add_random_curve(dotxsi_drafting *file, const dotxsi_draft *node, dotxsi_draft *owner,
                             size_t channel, size_t keys)
{
    bool in_model = owner == node;
    const char *target =
        dotxsi_enumerations[in_model ? DOTXSI_ENUM_MODEL_CHANNEL : DOTXSI_ENUM_TRANSFORM_PARAMETER]
            .choices[in_model ? TRANSFORM_CHANNELS - 1 - channel : channel]
            .text;
    size_t kind_number = dotxsi_roll(file, 0, DOTXSI_CURVE_KIND_CUBIC + 2);
    const dotxsi_choice *kind =
        &dotxsi_enumerations[DOTXSI_ENUM_CURVE_KIND]
             .choices[kind_number < DOTXSI_CURVE_KIND_CUBIC ? kind_number
                                                            : DOTXSI_CURVE_KIND_CUBIC];
    const char *object = dotxsi_block_bare_name(&node->block);
    dotxsi_draft *curve = dotxsi_add_draft(file, owner, DOTXSI_TEMPLATE_SI_FCURVE,
                                           dotxsi_draft_text(file, "%s-%s", object, target));
    const double *times = give_key_times(file, curve, "time", keys);
    double *values = dotxsi_give_array(file, curve, "values", keys * (size_t)kind->width);

    DOTXSI_GIVE_TEXT(file, curve, "object", object);
    DOTXSI_GIVE_TEXT(file, curve, "target", target);
    DOTXSI_GIVE_TEXT(file, curve, "interpolation", kind->text);
    DOTXSI_GIVE(file, curve, "componentCount", 1);
    DOTXSI_GIVE(file, curve, "valuesPerKey", kind->width);
    for (size_t key = 0; key < keys; key++, values += kind->width) {
        double slope = dotxsi_roll_real(file, -0.5, 0.5);
        /* The last three channels are scales. */
        values[0] = channel < 6 ? dotxsi_roll_real(file, -45, 45) : dotxsi_roll_real(file, 1, 2);
        if (kind->number == DOTXSI_CURVE_KIND_HERMITE)
            values[1] = values[2] = slope;
        else if (kind->number == DOTXSI_CURVE_KIND_CUBIC)
            set_cubic_handles(times, key, keys, slope, values);
    }
}

static void add_random_track(dotxsi_drafting *file, dotxsi_draft *animation, int type, size_t keys)
{
    dotxsi_draft *track = dotxsi_add_draft(file, animation, DOTXSI_TEMPLATE_SI_ANIMATION_KEY, NULL);
    bool quaternions = type == DOTXSI_KEY_TYPE_QUATERNION;

    DOTXSI_GIVE(file, track, "keyType", type);
    DOTXSI_GIVE(file, track, "size", quaternions ? 4 : 3);
    give_key_times(file, track, "frame", keys);
    if (!quaternions) {
        give_random_reals(file, track, "values", 3 * keys, type == DOTXSI_KEY_TYPE_SCALE ? 1 : -3,
                          3);
        return;
    }
    double *values = dotxsi_give_array(file, track, "values", 4 * keys);
    for (size_t key = 0; key < keys; key++, values += 4) {
        double turns = dotxsi_roll_real(file, -0.2, 0.2), sine = dotxsi_sine_of_turns(turns);
        values[0] = dotxsi_six_decimals(dotxsi_cosine_of_turns(turns));
        values[1] = dotxsi_six_decimals(sine * 0.48);
        values[2] = dotxsi_six_decimals(sine * 0.8);
        values[3] = dotxsi_six_decimals(sine * 0.36);
    }
}

void dotxsi_animate_node(dotxsi_drafting *file, dotxsi_draft *node, dotxsi_draft *set,
                         size_t channels, size_t keys)
{
    if (node->block.template_id == DOTXSI_TEMPLATE_FRAME) {
        dotxsi_draft *animation = dotxsi_add_draft(file, set, DOTXSI_TEMPLATE_ANIMATION,
                                                   dotxsi_block_bare_name(&node->block));
        DOTXSI_GIVE_TEXT(file, animation, "target", node->block.name);
        for (int type = 0; type < TRANSFORM_TRACKS && (size_t)type < channels; type++) {
            bool euler = type == DOTXSI_KEY_TYPE_QUATERNION && dotxsi_one_in(file, 3);
            add_random_track(file, animation, euler ? DOTXSI_KEY_TYPE_EULER : type, keys);
        }
        return;
    }
    dotxsi_draft *transform = dotxsi_draft_child(node, DOTXSI_TEMPLATE_XSI_TRANSFORM);
    for (size_t channel = 0; channel < TRANSFORM_CHANNELS && channel < channels; channel++)
        add_random_curve(file, node, transform ? transform : node, channel, keys);
}

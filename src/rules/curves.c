/* Function curves, and the actions that hold them. */
#include "rules/rules.h"

#include "base/real_text.h"
#include "curves/curve.h"
#include "curves/reach.h"

/* Handles are rounded to six decimals, and before that to single precision. */
static const double reach_tolerance = 1e-4;

/* The outer handles of the first and the last key shape nothing, so they may be anything. */
static void check_handles(dotxsi_reading *reading, dotxsi_block *block,
                          const dotxsi_si_fcurve_members *curve)
{
    dotxsi_fault backwards = {.code = DOTXSI_CODE_HANDLE_DIRECTION, .block = block};
    dotxsi_fault overreaching = {.code = DOTXSI_CODE_HANDLE_OVERREACH, .block = block};
    size_t row = (size_t)curve->component_count * DOTXSI_ROW_SIZE, first = 0;
    const double *times = curve->keys.time.data;

    for (size_t key = 0; key + 1 < curve->keys.time.count; key++) {
        double length = times[key + 1] - times[key];
        for (size_t at = key * row; at < (key + 1) * row; at += DOTXSI_ROW_SIZE) {
            const double *right = &curve->keys.values.data[at + DOTXSI_ROW_RIGHT_FRAMES];
            const double *left = &curve->keys.values.data[at + row + DOTXSI_ROW_LEFT_FRAMES];
            if (*right < 0 || *left > 0)
                dotxsi_add_place(&backwards, *right < 0 ? right : left);
            else if (length > 0 &&
                     dotxsi_handles_overreach(length, *right, *left, reach_tolerance) &&
                     dotxsi_add_place(&overreaching, right))
                first = key;
        }
    }
    if (backwards.value)
        dotxsi_report(reading, &backwards,
                      "a handle's time is %s, so it points to the wrong side of its key",
                      dotxsi_real(*(const double *)backwards.value).text);
    if (overreaching.value)
        dotxsi_report(reading, &overreaching,
                      "the handles between the keys at %s and %s reach so far that the curve "
                      "doubles back in time",
                      dotxsi_real(times[first]).text, dotxsi_real(times[first + 1]).text);
}

static void check_shape_numbers(dotxsi_reading *reading, dotxsi_block *block,
                                const dotxsi_si_fcurve_members *curve)
{
    dotxsi_fault fault = {.code = DOTXSI_CODE_SHAPE_OUT_OF_RANGE, .block = block};
    const dotxsi_member *counter = dotxsi_templates[block->parent->template_id].child_counter;
    size_t row = (size_t)(curve->component_count * curve->values_per_key);
    double shapes =
        (double)*(const int64_t *)dotxsi_column_of(counter, block->parent->members).data;

    for (size_t i = 0; i < curve->keys.values.count && !block->parent->patched; i += row) {
        const double *value = &curve->keys.values.data[i];
        if (*value < 0 || *value > shapes - 1)
            dotxsi_add_place(&fault, value);
    }
    if (fault.value)
        dotxsi_report(reading, &fault,
                      "the curve shows shape %s, but there are %.0f, numbered from 0",
                      dotxsi_real(*(const double *)fault.value).text, shapes);
}

void dotxsi_check_curve(dotxsi_checker *checker, dotxsi_block *block)
{
    const dotxsi_si_fcurve_members *curve = dotxsi_as_si_fcurve(block);

    if (!curve)
        return;
    if (curve->interpolation.choice == DOTXSI_CURVE_KIND_CUBIC)
        check_handles(checker->reading, block, curve);
    if (dotxsi_is_shape_animation(block->parent) && !block->parent->raw)
        check_shape_numbers(checker->reading, block, curve);
}

void dotxsi_check_curves_apart(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;

    /* A shape animation takes one curve, and a second has been reported. */
    if (block->template_id == DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION || !dotxsi_template_of(block))
        return;
    dotxsi_name_map_reset(&checker->set, 0);
    DOTXSI_EACH_CHILD (child, block) {
        const dotxsi_si_fcurve_members *curve = dotxsi_as_si_fcurve(child);
        if (!curve)
            continue;
        /* A bare target has its components in the instance name. */
        const char *key =
            *child->name && !strpbrk(curve->target, "-.") ? child->name : curve->target;
        const dotxsi_block *earlier = dotxsi_name_map_add(&checker->set, NULL, key, child);
        if (earlier)
            DOTXSI_REPORT(reading, DOTXSI_CODE_CONFLICTING_ANIMATION, child, NULL,
                          "the curve on line %zu also drives %.80s",
                          dotxsi_line_at(reading, earlier->offset, NULL), curve->target);
    }
}

/* The child's path if that names a model which is not there; else NULL. */
static const char *lost_path_of(dotxsi_reading *reading, const dotxsi_block *child)
{
    const dotxsi_si_fcurve_members *curve = dotxsi_as_si_fcurve(child);
    const dotxsi_xsi_static_values_members *fixed = dotxsi_as_xsi_static_values(child);
    const dotxsi_xsi_shape_reference_members *shape = dotxsi_as_xsi_shape_reference(child);
    const char *path = curve ? curve->target : fixed ? fixed->parameter : shape ? shape->path : "";
    const char *parameter = NULL;
    const dotxsi_block *model = dotxsi_find_action_target(
        reading->doc, reading->scratch, child->parent, path,
        shape ? DOTXSI_PATH_TO_CLUSTER : DOTXSI_PATH_TO_TRANSFORM, &parameter);

    return parameter && !model ? path : NULL;
}

void dotxsi_check_action(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_xsi_action_members *action = block->members;
    const dotxsi_choice *type =
        dotxsi_choice_of_number(&dotxsi_enumerations[DOTXSI_ENUM_ACTION_TYPE], action->type);
    dotxsi_fault lost = {.code = DOTXSI_CODE_UNRESOLVED_REFERENCE};
    const char *lost_path = NULL;
    const dotxsi_block *unsuited = NULL;

    DOTXSI_EACH_CHILD (child, block) {
        int64_t suited = child->template_id == DOTXSI_TEMPLATE_SI_FCURVE ? DOTXSI_ACTION_TYPE_CURVES
                         : child->template_id == DOTXSI_TEMPLATE_XSI_STATIC_VALUES
                             ? DOTXSI_ACTION_TYPE_STATIC_VALUES
                         : child->template_id == DOTXSI_TEMPLATE_XSI_SHAPE_REFERENCE
                             ? DOTXSI_ACTION_TYPE_SHAPE_KEY
                             : action->type;
        const char *path = lost_path_of(reading, child);
        unsuited = unsuited || suited == action->type ? unsuited : child;
        lost.more += path && lost_path;
        if (path && !lost_path) {
            lost.block = child;
            lost_path = path;
        }
    }
    if (type && unsuited && action->type != DOTXSI_ACTION_TYPE_COMPOUND)
        DOTXSI_REPORT(reading, DOTXSI_CODE_ACTION_TYPE_MISMATCH, block, &action->type,
                      "the action has the type %d (%s), but holds an %s", type->number, type->label,
                      unsuited->type);
    if (lost_path && !reading->doc->fragment && !reading->cut)
        dotxsi_report(reading, &lost, "the path '%.120s' names no model of the file", lost_path);
}

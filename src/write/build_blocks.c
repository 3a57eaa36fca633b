/* Curves and attribute lists as whole blocks, by the builder's plain calls. */
#include "write/builder.h"

static const dotxsi_choice *curve_kind_choice(int kind)
{
    return &dotxsi_enumerations[DOTXSI_ENUM_CURVE_KIND].choices[kind];
}

/* A file has one kind for the whole curve. Cubic keys can also draw straight segments. NULL, with
 * `reason` set, when no kind will do. */
static const dotxsi_choice *kind_for_curve(const dotxsi_fcurve *curve, const char **reason)
{
    dotxsi_fcurve_info info = dotxsi_fcurve_describe(curve);
    bool has[DOTXSI_INTERPOLATION_CUBIC + 1] = {false};
    dotxsi_segment segment;
    dotxsi_key key;

    for (size_t i = 0; dotxsi_fcurve_get_key(curve, i, &key); i++) {
        if (key.left_value != key.right_value)
            *reason = "jumps at a key, which a file cannot hold";
        if (dotxsi_fcurve_get_segment(curve, i, &segment))
            has[segment.interpolation] = true;
    }
    if (info.extrapolation != DOTXSI_EXTRAPOLATION_CONSTANT)
        *reason = "has an extrapolation other than constant, which a file cannot hold";
    bool moves = has[DOTXSI_INTERPOLATION_LINEAR] || has[DOTXSI_INTERPOLATION_CUBIC];
    if (moves && has[DOTXSI_INTERPOLATION_CONSTANT])
        *reason = "has held segments among others, which a file cannot hold";
    if (*reason)
        return NULL;
    return curve_kind_choice(has[DOTXSI_INTERPOLATION_CUBIC] ? DOTXSI_CURVE_KIND_CUBIC
                             : moves                         ? DOTXSI_CURVE_KIND_LINEAR
                                                             : DOTXSI_CURVE_KIND_CONSTANT);
}

/* The handles that are evaluated from key `index` to the next. False past the last segment. */
static bool segment_as_cubic(const dotxsi_fcurve *curve, size_t index, dotxsi_segment *segment)
{
    dotxsi_key from, to;

    if (!dotxsi_fcurve_get_segment(curve, index, segment))
        return false;
    if (segment->interpolation == DOTXSI_INTERPOLATION_LINEAR &&
        dotxsi_fcurve_get_key(curve, index, &from) &&
        dotxsi_fcurve_get_key(curve, index + 1, &to)) {
        segment->start = (dotxsi_handle){(to.frame - from.frame) / 3, (to.value - from.value) / 3};
        segment->end = (dotxsi_handle){-segment->start.frames, -segment->start.value};
    }
    return true;
}

static void build_curve_keys(dotxsi_builder *builder, const dotxsi_fcurve *curve, size_t width)
{
    dotxsi_segment segment = {0};
    dotxsi_key key;

    for (size_t i = 0; dotxsi_fcurve_get_key(curve, i, &key); i++) {
        dotxsi_handle left = i ? segment.end : key.left;
        dotxsi_handle right = segment_as_cubic(curve, i, &segment) ? segment.start : key.right;
        double row[] = {key.frame, key.value, left.frames, left.value, right.frames, right.value};
        dotxsi_build_reals(builder, row, 1 + width);
    }
}

void dotxsi_build_fcurve(dotxsi_builder *builder, const char *object, const char *target,
                         const dotxsi_fcurve *curve)
{
    dotxsi_fcurve_info info = dotxsi_fcurve_describe(curve);
    const char *reason = NULL;
    const dotxsi_choice *kind = kind_for_curve(curve, &reason);

    if (!kind) {
        dotxsi_builder_refuse(builder, target, reason);
        return;
    }
    dotxsi_build_template(builder, DOTXSI_TEMPLATE_SI_FCURVE, NULL);
    dotxsi_build_string(builder, object);
    dotxsi_build_string(builder, target);
    dotxsi_build_string(builder, kind->text);
    dotxsi_build_integer(builder, 1);
    dotxsi_build_integer(builder, kind->width);
    dotxsi_build_integer(builder, info.key_count ? (int64_t)info.key_count : 1);
    build_curve_keys(builder, curve, (size_t)kind->width);
    /* In a file, a curve without keys would give 0. */
    if (!info.key_count)
        dotxsi_build_reals(builder, (const double[]){0, info.no_key_value}, 2);
    dotxsi_build_close(builder);
}

static const char *attribute_type_of_width(size_t width)
{
    const dotxsi_enumeration *types = &dotxsi_enumerations[DOTXSI_ENUM_ATTRIBUTE_TYPE];

    for (size_t i = 0; i < types->count; i++)
        if ((size_t)types->choices[i].width == width)
            return types->choices[i].text;
    return NULL;
}

void dotxsi_build_attribute(dotxsi_builder *builder, const dotxsi_attribute *attribute)
{
    size_t width = attribute->width;
    const char *type = attribute_type_of_width(width + (attribute->elements != NULL));

    if (!type) {
        dotxsi_builder_refuse(builder, attribute->name, "has a width that no attribute type has");
        return;
    }
    dotxsi_build_template(builder, DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST,
                          attribute->name);
    dotxsi_build_string(builder, attribute->semantic_name);
    dotxsi_build_string(builder, type);
    dotxsi_build_integer(builder, (int64_t)attribute->count);
    for (size_t i = 0; i < attribute->count; i++) {
        if (attribute->elements)
            dotxsi_build_integer(builder, attribute->elements[i]);
        dotxsi_build_reals(builder, attribute->values + i * width, width);
    }
    dotxsi_build_close(builder);
}

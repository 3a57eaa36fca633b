/* What the tests of function curves share. */
#ifndef TESTS_UNIT_FCURVE_SUPPORT_H
#define TESTS_UNIT_FCURVE_SUPPORT_H

#include "support/unit.h"

#include <dotxsi/fcurve.h>

#include <float.h>
#include <math.h>
#include <string.h>

/* An array and its length, as two arguments. */
#define NUMBERS(...) (const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)
#define RAMP NUMBERS(0, 5, 1, 6, 2, 7, 3, 8, 4, 9, 5, 10)
#define assert_ok(status) assert_int_equal(status, DOTXSI_OK)
#define assert_value(curve, frame, value)                                                          \
    assert_near(dotxsi_fcurve_evaluate(curve, frame), value, 1e-13)

#define assert_handles(curve, index, lx, ly, rx, ry, tolerance)                                    \
    do {                                                                                           \
        dotxsi_key checked = key_of(curve, index);                                                 \
        assert_near(checked.left.frames, lx, tolerance);                                           \
        assert_near(checked.left.value, ly, tolerance);                                            \
        assert_near(checked.right.frames, rx, tolerance);                                          \
        assert_near(checked.right.value, ry, tolerance);                                           \
    } while (0)

static inline dotxsi_fcurve *curve_from(dotxsi_fcurve_options options, size_t width,
                                        const double *numbers, size_t count)
{
    dotxsi_fcurve *curve;

    options.key_width = width;
    options.numbers = numbers;
    options.number_count = count;
    assert_ok(dotxsi_fcurve_create(&options, &curve, NULL));
    return curve;
}

/* From six numbers a key. */
static inline dotxsi_fcurve *cubic_curve(const double *numbers, size_t count)
{
    return curve_from((dotxsi_fcurve_options){0}, 6, numbers, count);
}

/* From pairs. */
static inline dotxsi_fcurve *linear_curve(const double *numbers, size_t count)
{
    return curve_from((dotxsi_fcurve_options){.interpolation = DOTXSI_INTERPOLATION_LINEAR}, 2,
                      numbers, count);
}

/* Cubic, from pairs. */
static inline dotxsi_fcurve *automatic_curve(const double *numbers, size_t count)
{
    dotxsi_fcurve *curve = linear_curve(numbers, count);

    assert_ok(dotxsi_fcurve_set_interpolation(curve, DOTXSI_INTERPOLATION_CUBIC, NULL));
    return curve;
}

static inline size_t key_count_of(const dotxsi_fcurve *curve)
{
    return dotxsi_fcurve_describe(curve).key_count;
}

static inline dotxsi_key key_of(const dotxsi_fcurve *curve, size_t index)
{
    dotxsi_key key = {0};

    assert_true(dotxsi_fcurve_get_key(curve, index, &key));
    return key;
}

static inline dotxsi_segment segment_of(const dotxsi_fcurve *curve, size_t index)
{
    dotxsi_segment segment = {0};

    assert_true(dotxsi_fcurve_get_segment(curve, index, &segment));
    return segment;
}

static inline void assert_same_keys(const dotxsi_fcurve *actual, const dotxsi_fcurve *expected)
{
    assert_int_equal(key_count_of(actual), key_count_of(expected));
    for (size_t i = 0; i < key_count_of(expected); i++) {
        dotxsi_key a = key_of(actual, i), b = key_of(expected, i);
        assert_true(a.frame == b.frame && a.value == b.value && a.left_value == b.left_value);
        assert_handles(actual, i, b.left.frames, b.left.value, b.right.frames, b.right.value, 0);
        assert_int_equal(a.interpolation, b.interpolation);
        assert_int_equal(a.flags, b.flags);
    }
}

#endif

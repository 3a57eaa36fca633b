/* The arguments of AddFCurve, and what it refuses. */
#include "fcurve_support.h"

static void assert_refused(dotxsi_fcurve_options options, size_t width, const double *numbers,
                           size_t count, dotxsi_fcurve_rule rule, size_t key, const char *message)
{
    dotxsi_fcurve_error error = {0};
    dotxsi_fcurve *curve = (dotxsi_fcurve *)&error;

    options.key_width = width;
    options.numbers = numbers;
    options.number_count = count;
    assert_int_equal(dotxsi_fcurve_create(&options, &curve, NULL), DOTXSI_BAD_ARGUMENT);
    assert_int_equal(dotxsi_fcurve_create(&options, &curve, &error), DOTXSI_BAD_ARGUMENT);
    assert_null(curve);
    assert_string_equal(error.message, message);
    assert_int_equal(error.rule, rule);
    assert_true(error.key == key);
}

static void defaults_follow_the_parameter_type(void **state)
{
    const dotxsi_parameter_type types[] = {0, 2, 3, 4, 5, 11, 16, 17, 18, 19};
    dotxsi_fcurve *curve;

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(types); i++) {
        bool boolean = types[i] == DOTXSI_PARAMETER_BOOL;
        curve = curve_from((dotxsi_fcurve_options){.parameter_type = types[i]}, 0, NULL, 0);
        dotxsi_fcurve_info info = dotxsi_fcurve_describe(curve);
        assert_int_equal(info.type, boolean ? DOTXSI_FCURVE_BOOLEAN : DOTXSI_FCURVE_STANDARD);
        assert_int_equal(info.interpolation,
                         boolean ? DOTXSI_INTERPOLATION_CONSTANT : DOTXSI_INTERPOLATION_CUBIC);
        assert_int_equal(info.extrapolation, DOTXSI_EXTRAPOLATION_CONSTANT);
        dotxsi_fcurve_free(curve);
    }
    curve = curve_from((dotxsi_fcurve_options){.parameter_type = DOTXSI_PARAMETER_BOOL,
                                               .type = DOTXSI_FCURVE_STANDARD},
                       2, RAMP);
    assert_value(curve, 0.5, 5);
    dotxsi_fcurve_free(curve);
    assert_ok(dotxsi_fcurve_create(NULL, &curve, NULL));
    assert_value(curve, 7, 0);
    dotxsi_fcurve_free(curve);
    dotxsi_fcurve_free(NULL);
}

static void the_other_types_fix_the_interpolation(void **state)
{
    dotxsi_fcurve_options options = {.type = DOTXSI_FCURVE_BOOLEAN,
                                     .interpolation = DOTXSI_INTERPOLATION_CUBIC};
    dotxsi_fcurve *curve = curve_from(options, 2, NUMBERS(-0.5, 1, 4, 0));

    (void)state;
    assert_value(curve, 3.999, 1);
    assert_value(curve, 4, 0);
    dotxsi_fcurve_free(curve);
    options.type = DOTXSI_FCURVE_INTEGER;
    curve = curve_from(options, 2, NUMBERS(0, 3.5, 4, -3.5, 5, 2147483647.5));
    assert_value(curve, 2, 3);
    assert_value(curve, 4, -4);
    assert_value(curve, 5, INT32_MAX);
    dotxsi_fcurve_free(curve);
    options.type = DOTXSI_FCURVE_RAW;
    curve = curve_from(options, 6, NUMBERS(0, 0, -1, 1, 1, 1, 4, 2, -1, 1, 1, 1));
    assert_value(curve, 1, 0.5);
    assert_handles(curve, 0, 0, 0, 0, 0, 0);
    assert_int_equal(key_of(curve, 0).interpolation, DOTXSI_INTERPOLATION_CONSTANT);
    assert_int_equal(segment_of(curve, 0).interpolation, DOTXSI_INTERPOLATION_LINEAR);
    dotxsi_fcurve_free(curve);
}

static void both_array_orders_give_one_curve(void **state)
{
    const bool by_key[] = {0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1};
    const bool by_field[] = {0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1};
    dotxsi_fcurve *flat = curve_from((dotxsi_fcurve_options){.empty = by_key}, 6,
                                     NUMBERS(1, 5, NAN, NAN, 2, 3, 10, 6, -4, 7, NAN, NAN));
    dotxsi_fcurve *table = curve_from((dotxsi_fcurve_options){.empty = by_field, .by_field = true},
                                      6, NUMBERS(1, 10, 5, 6, 9, -4, 9, 7, 2, 9, 3, 9));

    (void)state;
    assert_handles(flat, 0, 0, 0, 2, 3, 0);
    assert_handles(flat, 1, -4, 7, 0, 0, 0);
    assert_int_equal(key_of(flat, 0).flags, 0);
    assert_same_keys(table, flat);
    dotxsi_fcurve_free(flat);
    dotxsi_fcurve_free(table);
}

static void tangents_wait_until_the_key_is_cubic(void **state)
{
    (void)state;
    for (dotxsi_interpolation kind = 1; kind <= DOTXSI_INTERPOLATION_LINEAR; kind++) {
        dotxsi_fcurve *curve = curve_from((dotxsi_fcurve_options){.interpolation = kind}, 6,
                                          NUMBERS(0, 0, -2, 9, 1, 3, 10, 1, -6, 0, 0, 0));
        assert_value(curve, 3.125, kind == DOTXSI_INTERPOLATION_LINEAR ? 0.3125 : 0);
        assert_handles(curve, 0, -2, 9, 1, 3, 0);
        assert_ok(dotxsi_fcurve_set_key_interpolation(curve, 0, DOTXSI_INTERPOLATION_CUBIC, NULL));
        assert_value(curve, 3.125, 1.625);
        dotxsi_fcurve_free(curve);
    }
}

static void keys_are_sorted_and_the_last_duplicate_wins(void **state)
{
    dotxsi_random random = {1};

    (void)state;
    for (int round = 0; round < 50; round++) {
        double pairs[200], latest[40] = {0};
        size_t count = 1 + dotxsi_random_below(&random, 100), index = 0;
        for (size_t i = 0; i < count; i++) {
            size_t frame = dotxsi_random_below(&random, 40);
            pairs[2 * i] = (double)frame;
            pairs[2 * i + 1] = latest[frame] = (double)i + 1;
        }
        dotxsi_fcurve *curve = linear_curve(pairs, 2 * count);
        for (int frame = 0; frame < 40; frame++) {
            if (latest[frame] == 0)
                continue;
            dotxsi_key key = key_of(curve, index++);
            assert_true(key.frame == frame && key.value == latest[frame]);
        }
        assert_int_equal(key_count_of(curve), index);
        dotxsi_fcurve_free(curve);
    }
}

static void bad_settings_and_widths_are_refused(void **state)
{
    const dotxsi_fcurve_options cubic = {0};
    const dotxsi_fcurve_rule unknown = DOTXSI_FCURVE_UNKNOWN_SETTING;

    (void)state;
    assert_refused((dotxsi_fcurve_options){.type = 40}, 0, NULL, 0, unknown, DOTXSI_NO_KEY,
                   "40 is not a supported curve type");
    assert_refused((dotxsi_fcurve_options){.parameter_type = 8}, 0, NULL, 0, unknown, DOTXSI_NO_KEY,
                   "8 is not a supported parameter type");
    assert_refused((dotxsi_fcurve_options){.interpolation = 4}, 0, NULL, 0, unknown, DOTXSI_NO_KEY,
                   "4 is not a supported interpolation");
    assert_refused((dotxsi_fcurve_options){.extrapolation = 5}, 0, NULL, 0, unknown, DOTXSI_NO_KEY,
                   "5 is not a supported extrapolation");
    assert_refused(cubic, 0, RAMP, DOTXSI_FCURVE_KEY_WIDTH, 0,
                   "key 0: a key has 2 or 6 numbers, not 0");
    assert_refused(cubic, 6, NUMBERS(1, 5, 0, 0, 0, 0, 2, 6), DOTXSI_FCURVE_KEY_WIDTH, 1,
                   "key 1: the data ends after 2 of its 6 numbers");
    assert_refused(cubic, 2, RAMP, DOTXSI_FCURVE_CUBIC_NEEDS_TANGENTS, 0,
                   "key 0: a cubic key has 6 numbers, not 2; the last four may be Empty");
}

static void bad_numbers_are_refused(void **state)
{
    const dotxsi_fcurve_options cubic = {0}, boolean = {.type = DOTXSI_FCURVE_BOOLEAN},
                                integer = {.type = DOTXSI_FCURVE_INTEGER};

    (void)state;
    assert_refused(cubic, 6, NUMBERS(9, 5, 0, 0, 0, 0, 2, 6, 0.5, 0, 0, 0),
                   DOTXSI_FCURVE_HANDLE_SIGN, 1,
                   "key 1: the left tangent time is 0.5, but must be negative or zero");
    assert_refused(cubic, 6, NUMBERS(1, 5, 0, 0, -2, 0), DOTXSI_FCURVE_HANDLE_SIGN, 0,
                   "key 0: the right tangent time is -2, but must be positive or zero");
    assert_refused(boolean, 2, NUMBERS(1, 0, 2, -1), DOTXSI_FCURVE_BOOLEAN_VALUE, 1,
                   "key 1: the value is -1, but a boolean curve takes only 0 or 1");
    assert_refused(integer, 2, NUMBERS(1, 2147483648.0), DOTXSI_FCURVE_INTEGER_RANGE, 0,
                   "key 0: the value is 2147483648, but an integer curve takes only 32-bit values");
    assert_refused(
        integer, 2, NUMBERS(1, -2147483648.5), DOTXSI_FCURVE_INTEGER_RANGE, 0,
        "key 0: the value is -2147483648.5, but an integer curve takes only 32-bit values");
    assert_refused((dotxsi_fcurve_options){.parameter_value = INFINITY}, 0, NULL, 0,
                   DOTXSI_FCURVE_NOT_FINITE, DOTXSI_NO_KEY, "the value is inf, but must be finite");
}

static void each_field_refuses_nan_and_a_lone_empty(void **state)
{
    const char *const messages[][2] = {
        {"key 0: the time is nan, but must be finite",
         "key 0: the time is Empty, which only a tangent may be"},
        {"key 0: the value is nan, but must be finite",
         "key 0: the value is Empty, which only a tangent may be"},
        {"key 0: the left tangent time is nan, but must be finite",
         "key 0: the left tangent's time is Empty; give both of its numbers or neither"},
        {"key 0: the left tangent value is nan, but must be finite",
         "key 0: the left tangent's value is Empty; give both of its numbers or neither"},
        {"key 0: the right tangent time is nan, but must be finite",
         "key 0: the right tangent's time is Empty; give both of its numbers or neither"},
        {"key 0: the right tangent value is nan, but must be finite",
         "key 0: the right tangent's value is Empty; give both of its numbers or neither"}};

    (void)state;
    for (size_t field = 0; field < 6; field++) {
        double numbers[6] = {0};
        bool empty[6] = {0};
        dotxsi_fcurve_options options = {.empty = empty};

        numbers[field] = NAN;
        assert_refused(options, 6, numbers, 6, DOTXSI_FCURVE_NOT_FINITE, 0, messages[field][0]);
        empty[field] = true;
        assert_refused(options, 6, numbers, 6,
                       field < 2 ? DOTXSI_FCURVE_EMPTY_KEY : DOTXSI_FCURVE_HALF_EMPTY_HANDLE, 0,
                       messages[field][1]);
    }
}

static void settings_have_names(void **state)
{
    dotxsi_fcurve_type type = 0;
    dotxsi_interpolation interpolation = 0;
    dotxsi_extrapolation extrapolation = 0;

    (void)state;
    assert_true(dotxsi_fcurve_type_from_name("raw", &type));
    assert_true(dotxsi_interpolation_from_name("linear", &interpolation));
    assert_true(dotxsi_extrapolation_from_name("periodic-relative", &extrapolation));
    assert_false(dotxsi_fcurve_type_from_name("quaternion", &type));
    assert_false(dotxsi_interpolation_from_name("", &interpolation));
    assert_false(dotxsi_extrapolation_from_name("period", &extrapolation));
    assert_true(type == 30 && interpolation == 2 && extrapolation == 4);
    assert_string_equal(dotxsi_fcurve_type_name(type), "raw");
    assert_string_equal(dotxsi_interpolation_name(interpolation), "linear");
    assert_string_equal(dotxsi_extrapolation_name(extrapolation), "periodic-relative");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_follow_the_parameter_type),
        cmocka_unit_test(the_other_types_fix_the_interpolation),
        cmocka_unit_test(both_array_orders_give_one_curve),
        cmocka_unit_test(tangents_wait_until_the_key_is_cubic),
        cmocka_unit_test(keys_are_sorted_and_the_last_duplicate_wins),
        cmocka_unit_test(bad_settings_and_widths_are_refused),
        cmocka_unit_test(bad_numbers_are_refused),
        cmocka_unit_test(each_field_refuses_nan_and_a_lone_empty),
        cmocka_unit_test(settings_have_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Numbers that Softimage logged or exported, and some worked out from the definitions. */
#include "fcurve_support.h"

static void the_sdk_example_with_empty_tangents(void **state)
{
    const bool empty[] = {0, 0, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1};
    dotxsi_fcurve *curve = curve_from((dotxsi_fcurve_options){.empty = empty}, 6,
                                      NUMBERS(1, 5, 0, 0, 0, 0, 100, 6, 0, 0, 0, 0));
    char name[DOTXSI_KEY_NAME_SIZE];

    (void)state;
    assert_int_equal(key_count_of(curve), 2);
    for (size_t i = 0; i < 2; i++) {
        dotxsi_key key = key_of(curve, i);
        assert_true(dotxsi_fcurve_get_key_name(curve, i, name));
        assert_string_equal(name, i ? "key 1" : "key 0");
        assert_near(key.value, i ? 6 : 5, 0);
        assert_true(key.left_value == key.value && key.right_value == key.value);
        assert_false(key.locked);
        assert_int_equal(key.interpolation, 3);
        assert_int_equal(key.flags, 260);
    }
    assert_false(dotxsi_fcurve_get_key_name(curve, 2, name));
    assert_handles(curve, 0, 0, 0, 33, 0, 0);
    assert_handles(curve, 1, -33, 0, 0, 0, 0);
    assert_value(curve, 25.75, 5.15625);
    assert_value(curve, 50.5, 5.5);
    dotxsi_fcurve_free(curve);
}

static void the_sdk_example_with_linear_pairs(void **state)
{
    dotxsi_fcurve *curve = linear_curve(NUMBERS(1, 5, 100, 6));

    (void)state;
    assert_int_equal(dotxsi_fcurve_describe(curve).type, 20);
    assert_int_equal(key_of(curve, 0).interpolation, 2);
    assert_handles(curve, 0, 0, 0, 33, 0, 0);
    assert_value(curve, 25.75, 5.25);
    assert_value(curve, -3, 5);
    assert_value(curve, 200, 6);
    dotxsi_fcurve_free(curve);
}

/* The outer handles in these files are left out: they shape nothing and follow no rule. */
static void automatic_handles_match_exported_files(void **state)
{
    dotxsi_fcurve *curve = automatic_curve(NUMBERS(1, 0, 20, -90, 40, 0, 60, 90, 80, 0));

    (void)state;
    assert_handles(curve, 0, 0, 0, 6.333333, 0, 1e-6);
    assert_handles(curve, 1, -6.333333, 0, 6.666667, 0, 1e-6);
    assert_handles(curve, 2, -6.666667, -30, 6.666667, 30, 1e-6);
    assert_handles(curve, 3, -6.666667, 0, 6.666667, 0, 1e-6);
    assert_handles(curve, 4, -6.666667, 0, 0, 0, 1e-6);
    dotxsi_fcurve_free(curve);
    curve = automatic_curve(NUMBERS(1, 13.119002, 15, 5.936165, 45, 16.564814, 60, 13.119002));
    assert_handles(curve, 0, 0, 0, 4.666667, 0, 1e-6);
    assert_handles(curve, 1, -4.666667, -0.365465, 10, 0.783139, 1e-6);
    assert_handles(curve, 2, -10, -1.596186, 5, 0.798093, 1e-6);
    assert_handles(curve, 3, -5, 0, 0, 0, 1e-6);
    dotxsi_fcurve_free(curve);
}

static void three_uneven_keys_match_their_log(void **state)
{
    const double rate = 30000.0 / 1001; /* the log is in seconds */
    dotxsi_fcurve *curve = automatic_curve(NUMBERS(1, -5, 25, 7, 50, 2));
    dotxsi_fcurve_info info = dotxsi_fcurve_describe(curve);

    (void)state;
    assert_true(info.type == 20 && info.extrapolation == 1 && info.interpolation == 3);
    assert_near(info.no_key_value, -5, 0);
    assert_handles(curve, 0, 0, 0, 0.266933333333333 * rate, 0, 1e-13);
    assert_handles(curve, 1, -0.266933333333333 * rate, -1.14285714285714, 0.278055555555556 * rate,
                   1.19047619047619, 1e-13);
    assert_handles(curve, 2, -0.278055555555556 * rate, 0, 0, 0, 1e-13);
    assert_int_equal(key_of(curve, 1).flags, 260);
    assert_value(curve, 13, 0.571428571428571);
    assert_value(curve, 30, 6.93714285714286);
    assert_value(curve, 37.5, 4.94642857142857);
    dotxsi_fcurve_free(curve);
}

static void the_ramp_matches_its_logs(void **state)
{
    dotxsi_fcurve *curve = automatic_curve(RAMP);

    (void)state;
    assert_handles(curve, 0, 0, 0, 1.0 / 3, 0, 1e-15);
    assert_handles(curve, 1, -1.0 / 3, -1.0 / 3, 1.0 / 3, 1.0 / 3, 1e-15);
    assert_handles(curve, 5, -1.0 / 3, 0, 0, 0, 1e-15);
    assert_near(dotxsi_fcurve_describe(curve).no_key_value, 5, 0);
    for (int frame = 0; frame <= 6; frame++)
        assert_value(curve, frame, fmin(frame + 5, 10));
    assert_ok(dotxsi_fcurve_set_extrapolation(curve, DOTXSI_EXTRAPOLATION_PERIODIC_RELATIVE, NULL));
    for (int frame = -5; frame <= 10; frame++)
        assert_value(curve, frame, frame + 5);
    dotxsi_fcurve_free(curve);
}

static void uneven_handles_are_solved_for_time(void **state)
{
    dotxsi_fcurve *curve = cubic_curve(NUMBERS(0, 0, 0, 0, 1, 3, 10, 1, -6, 0, 0, 0));

    (void)state;
    assert_value(curve, 3.125, 1.625);
    assert_value(curve, 5, 1.40240332286269);
    dotxsi_fcurve_free(curve);
    curve = cubic_curve(NUMBERS(0, 0, 0, 0, 8, 0, 10, 1, -8, 0, 0, 0));
    assert_value(curve, 2.5, 0.0476438030608765);
    assert_value(curve, 5, 0.5);
    assert_value(curve, 7.5, 0.952356196939123);
    dotxsi_fcurve_free(curve);
}

static void crossed_and_zero_handles_read_back_unchanged(void **state)
{
    dotxsi_fcurve *curve = automatic_curve(NUMBERS(0, 0, 50, 25, 100, 50));
    const dotxsi_handle none = {0, 0};

    (void)state;
    assert_ok(dotxsi_fcurve_set_key_handles(curve, 1, &(dotxsi_handle){0, 25},
                                            &(dotxsi_handle){50, 0}, NULL));
    assert_handles(curve, 0, 0, 0, 16.666666666666668, 0, 1e-14);
    assert_handles(curve, 1, 0, 25, 50, 0, 0);
    assert_handles(curve, 2, -16.666666666666664, 0, 0, 0, 1e-14);
    assert_int_equal(key_of(curve, 1).flags, 0);
    assert_false(segment_of(curve, 1).repaired);
    dotxsi_fcurve_free(curve);
    curve = cubic_curve(NULL, 0);
    for (int i = 0; i < 100; i++)
        assert_ok(dotxsi_fcurve_add_key(curve, i, 100 * cos((i + 1) / 10.0), NULL, NULL));
    for (size_t i = 0; i < 100; i++)
        assert_ok(dotxsi_fcurve_set_key_handles(curve, i, &none, &none, NULL));
    for (size_t i = 0; i < 100; i++)
        assert_handles(curve, i, 0, 0, 0, 0, 0);
    dotxsi_fcurve_free(curve);
}

static void two_keys_ease_in_and_out(void **state)
{
    const double eased[] = {0, 0.78125, 2.5, 4.21875, 5};
    dotxsi_fcurve *curve = automatic_curve(NUMBERS(1, 0, 5, 5));

    (void)state;
    for (int i = 0; i < 5; i++)
        assert_value(curve, i + 1, eased[i]);
    dotxsi_fcurve_free(curve);
    curve = automatic_curve(NUMBERS(1, -30, 100, 30));
    assert_value(curve, 1, -30);
    assert_value(curve, 50, -0.454529995393187);
    assert_value(curve, 53, 2.27079487869202);
    assert_value(curve, 100, 30);
    assert_ok(dotxsi_fcurve_remove_key(curve, 1, NULL));
    assert_value(curve, 100, -30);
    dotxsi_fcurve_free(curve);
    curve = automatic_curve(NUMBERS(1, -6.07766990291262, 90, 14.2301617773766 - 6.07766990291262));
    assert_value(curve, 30, -2.52968225317525);
    dotxsi_fcurve_free(curve);
}

/* The SDK's SetKeys left every key flat, so the middle handles are set here. */
static void flat_keys_match_their_logs(void **state)
{
    /* Three values, then the curve at frame 30 with flat and with automatic handles. */
    const double cases[][5] = {{-8.153, 0.197, 9.413, -2.84068, -4.08368},
                               {8.153, -0.197, -9.413, 2.84068, 4.08368},
                               {-8, 8, 9, 2.1793, 0.976346},
                               {7.015, -1.92, 7.015, 1.3305, 1.3305},
                               {-0.702, 0.192, -0.702, -0.133232, -0.133232}};

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(cases); i++) {
        const double *row = cases[i];
        dotxsi_fcurve *curve = automatic_curve(NUMBERS(1, row[0], 50, row[1], 100, row[2]));
        assert_near(dotxsi_fcurve_evaluate(curve, 30), row[4], 5e-6);
        assert_ok(dotxsi_fcurve_set_key_handles(curve, 1, &(dotxsi_handle){-49.0 / 3, 0},
                                                &(dotxsi_handle){50.0 / 3, 0}, NULL));
        assert_near(dotxsi_fcurve_evaluate(curve, 30), row[3], 5e-6);
        dotxsi_fcurve_free(curve);
    }
}

static void a_curve_without_keys_gives_its_no_key_value(void **state)
{
    dotxsi_fcurve *curve = curve_from((dotxsi_fcurve_options){.parameter_value = 10}, 0, NULL, 0);

    (void)state;
    assert_value(curve, 1, 10);
    assert_ok(dotxsi_fcurve_set_no_key_value(curve, 2.5, NULL));
    assert_value(curve, 1, 2.5);
    dotxsi_fcurve_free(curve);
}

static void keys_half_a_frame_apart_are_kept(void **state)
{
    dotxsi_fcurve *curve = linear_curve(NUMBERS(0.2, 5, 1.4, 6, 2.1, 7, 3.3, 8, 3.8, 9, 4.6, 10));
    dotxsi_fcurve *ramp = linear_curve(RAMP);

    (void)state;
    for (size_t i = 0; i < 6; i++)
        assert_ok(dotxsi_fcurve_move_key(curve, i, round(key_of(curve, i).frame), NULL, NULL));
    assert_same_keys(curve, ramp);
    dotxsi_fcurve_free(curve);
    dotxsi_fcurve_free(ramp);
}

static void a_lock_freezes_a_key(void **state)
{
    dotxsi_fcurve *curve = automatic_curve(NUMBERS(1, 0.5));

    (void)state;
    assert_ok(dotxsi_fcurve_set_key_locked(curve, 0, true, NULL));
    assert_true(key_of(curve, 0).locked);
    assert_int_equal(key_of(curve, 0).flags, 1 + 2 + 4 + 8 + 16 + 32 + 256);
    assert_int_equal(dotxsi_fcurve_set_key_values(curve, 0, 1, 1, NULL), DOTXSI_BAD_ARGUMENT);
    assert_ok(dotxsi_fcurve_set_key_locked(curve, 0, false, NULL));
    assert_int_equal(key_of(curve, 0).flags, 260);
    dotxsi_fcurve_free(curve);
}

static void the_earlier_of_two_near_keys_is_found(void **state)
{
    dotxsi_fcurve *curve = cubic_curve(NULL, 0);

    (void)state;
    assert_true(dotxsi_fcurve_find_key(curve, 1, 9) == DOTXSI_NO_KEY);
    for (int frame = 1; frame < 100; frame += 2)
        assert_ok(dotxsi_fcurve_add_key(curve, frame, 0, NULL, NULL));
    assert_int_equal(dotxsi_fcurve_find_key(curve, 24, 1), 11);
    assert_int_equal(dotxsi_fcurve_find_key(curve, 24.5, -1), 12);
    assert_int_equal(dotxsi_fcurve_find_key(curve, -4, 5), 0);
    assert_int_equal(dotxsi_fcurve_find_key(curve, 100, 1), 49);
    assert_true(dotxsi_fcurve_find_key(curve, 24, -1) == DOTXSI_NO_KEY);
    assert_true(dotxsi_fcurve_find_key(curve, NAN, 1) == DOTXSI_NO_KEY);
    dotxsi_fcurve_free(curve);
}

static void a_key_takes_two_values(void **state)
{
    dotxsi_fcurve *curve = automatic_curve(NUMBERS(1, 5));

    (void)state;
    assert_true(key_of(curve, 0).left_value == 5 && key_of(curve, 0).right_value == 5);
    assert_ok(dotxsi_fcurve_set_key_values(curve, 0, 4, 6, NULL));
    assert_true(key_of(curve, 0).left_value == 4 && key_of(curve, 0).right_value == 6);
    assert_value(curve, 0, 4);
    assert_value(curve, 1, 6);
    dotxsi_fcurve_free(curve);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sdk_example_with_empty_tangents),
        cmocka_unit_test(the_sdk_example_with_linear_pairs),
        cmocka_unit_test(automatic_handles_match_exported_files),
        cmocka_unit_test(three_uneven_keys_match_their_log),
        cmocka_unit_test(the_ramp_matches_its_logs),
        cmocka_unit_test(uneven_handles_are_solved_for_time),
        cmocka_unit_test(crossed_and_zero_handles_read_back_unchanged),
        cmocka_unit_test(two_keys_ease_in_and_out),
        cmocka_unit_test(flat_keys_match_their_logs),
        cmocka_unit_test(a_curve_without_keys_gives_its_no_key_value),
        cmocka_unit_test(keys_half_a_frame_apart_are_kept),
        cmocka_unit_test(a_lock_freezes_a_key),
        cmocka_unit_test(the_earlier_of_two_near_keys_is_found),
        cmocka_unit_test(a_key_takes_two_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Adding, changing and removing keys. */
#include "fcurve_support.h"

#define assert_broken(call, broken_rule)                                                           \
    do {                                                                                           \
        dotxsi_fcurve_error error = {0};                                                           \
        assert_int_equal(call, DOTXSI_BAD_ARGUMENT);                                               \
        assert_int_equal(error.rule, DOTXSI_FCURVE_##broken_rule);                                 \
    } while (0)

enum {
    SLOTS = 12
};

/* `values` has one for each frame, or 0 for no key. */
static void edit_at_random(dotxsi_random *random, dotxsi_fcurve *curve, double *values)
{
    size_t frame = dotxsi_random_below(random, SLOTS), other = dotxsi_random_below(random, SLOTS);
    size_t index = dotxsi_fcurve_find_key(curve, (double)frame, 0);
    size_t edit = values[frame] == 0 ? 0 : dotxsi_random_below(random, 5);
    double value = dotxsi_random_between(random, 1, 9);

    if (edit == 0) {
        assert_ok(dotxsi_fcurve_add_key(curve, (double)frame, value, &index, NULL));
        assert_near(key_of(curve, index).frame, (double)frame, 0);
    } else if (edit == 1) {
        assert_ok(dotxsi_fcurve_set_key_values(curve, index, value, value, NULL));
    } else if (edit == 2) {
        assert_ok(dotxsi_fcurve_remove_key(curve, index, NULL));
        value = 0;
    } else if (other != frame && values[other] != 0) {
        assert_broken(dotxsi_fcurve_move_key(curve, index, (double)other, NULL, &error),
                      FRAME_TAKEN);
        return;
    } else {
        assert_ok(dotxsi_fcurve_move_key(curve, index, (double)other, &index, NULL));
        assert_near(key_of(curve, index).frame, (double)other, 0);
        value = values[frame];
        values[frame] = 0;
        frame = other;
    }
    values[frame] = value;
}

static void an_edited_curve_equals_one_made_afresh(void **state)
{
    dotxsi_random random = {2};
    dotxsi_fcurve *curve = cubic_curve(NULL, 0);
    double values[SLOTS] = {0}, pairs[2 * SLOTS];

    (void)state;
    for (int round = 0; round < 5000; round++) {
        size_t count = 0;
        edit_at_random(&random, curve, values);
        for (int frame = 0; frame < SLOTS; frame++) {
            pairs[count] = frame;
            pairs[count + 1] = values[frame];
            count += values[frame] == 0 ? 0 : 2;
        }
        dotxsi_fcurve *fresh = automatic_curve(pairs, count);
        assert_same_keys(curve, fresh);
        dotxsi_fcurve_free(fresh);
    }
    dotxsi_fcurve_free(curve);
}

static void only_automatic_unlocked_handles_follow(void **state)
{
    dotxsi_fcurve *curve = automatic_curve(NUMBERS(0, 0, 3, 1, 6, 6));

    (void)state;
    assert_ok(dotxsi_fcurve_set_key_handles(curve, 1, &(dotxsi_handle){-2, 7}, NULL, NULL));
    assert_ok(dotxsi_fcurve_set_key_values(curve, 2, 12, 99, NULL));
    assert_handles(curve, 1, -2, 7, 1, 2, 0);
    assert_ok(dotxsi_fcurve_set_key_handles(curve, 1, NULL, NULL, NULL));
    assert_int_equal(key_of(curve, 1).flags, DOTXSI_KEY_AUTOMATIC | DOTXSI_KEY_ONE_SLOPE);
    assert_ok(dotxsi_fcurve_set_key_locked(curve, 1, true, NULL));
    assert_ok(dotxsi_fcurve_set_key_values(curve, 2, 18, 18, NULL));
    assert_handles(curve, 1, -1, -2, 1, 2, 0);
    assert_ok(dotxsi_fcurve_set_key_locked(curve, 1, false, NULL));
    assert_handles(curve, 1, -1, -3, 1, 3, 0);
    dotxsi_fcurve_free(curve);
}

static void one_curve_mixes_interpolations(void **state)
{
    dotxsi_fcurve *curve = linear_curve(RAMP);

    (void)state;
    assert_ok(dotxsi_fcurve_set_key_locked(curve, 1, true, NULL));
    assert_ok(dotxsi_fcurve_set_interpolation(curve, DOTXSI_INTERPOLATION_CONSTANT, NULL));
    assert_ok(dotxsi_fcurve_set_interpolation(curve, DOTXSI_INTERPOLATION_DEFAULT, NULL));
    assert_ok(dotxsi_fcurve_set_key_interpolation(curve, 0, DOTXSI_INTERPOLATION_CUBIC, NULL));
    assert_ok(dotxsi_fcurve_set_key_interpolation(curve, 0, DOTXSI_INTERPOLATION_DEFAULT, NULL));
    assert_value(curve, 0.5, 5.375);
    assert_value(curve, 1.5, 6.5);
    assert_value(curve, 2.5, 7);
    assert_ok(dotxsi_fcurve_set_extrapolation(curve, DOTXSI_EXTRAPOLATION_DEFAULT, NULL));
    assert_int_equal(dotxsi_fcurve_describe(curve).extrapolation, DOTXSI_EXTRAPOLATION_CONSTANT);
    dotxsi_fcurve_free(curve);
}

static void a_refused_edit_changes_nothing(void **state)
{
    dotxsi_fcurve *curve = automatic_curve(RAMP), *before;
    const dotxsi_handle forward = {1, 0}, backward = {-1, 0};

    (void)state;
    assert_ok(dotxsi_fcurve_set_key_locked(curve, 2, true, NULL));
    assert_ok(dotxsi_fcurve_copy(curve, NULL, &before));
    assert_broken(dotxsi_fcurve_add_key(curve, NAN, 0, NULL, &error), NOT_FINITE);
    assert_broken(dotxsi_fcurve_add_key(curve, 9, INFINITY, NULL, &error), NOT_FINITE);
    assert_broken(dotxsi_fcurve_add_key(curve, 2, 0, NULL, &error), KEY_LOCKED);
    assert_broken(dotxsi_fcurve_remove_key(curve, 2, &error), KEY_LOCKED);
    assert_broken(dotxsi_fcurve_remove_key(curve, DOTXSI_NO_KEY, &error), NO_SUCH_KEY);
    assert_broken(dotxsi_fcurve_move_key(curve, 2, 9, NULL, &error), KEY_LOCKED);
    assert_broken(dotxsi_fcurve_move_key(curve, 1, NAN, NULL, &error), NOT_FINITE);
    assert_broken(dotxsi_fcurve_set_key_values(curve, 1, NAN, 0, &error), NOT_FINITE);
    assert_broken(dotxsi_fcurve_set_key_values(curve, 1, 0, NAN, &error), NOT_FINITE);
    assert_broken(dotxsi_fcurve_set_key_handles(curve, 2, NULL, NULL, &error), KEY_LOCKED);
    assert_broken(dotxsi_fcurve_set_key_handles(curve, 1, &forward, NULL, &error), HANDLE_SIGN);
    assert_broken(dotxsi_fcurve_set_key_handles(curve, 1, &backward, &backward, &error),
                  HANDLE_SIGN);
    assert_broken(dotxsi_fcurve_set_key_interpolation(curve, 2, 1, &error), KEY_LOCKED);
    assert_broken(dotxsi_fcurve_set_key_interpolation(curve, 1, 4, &error), UNKNOWN_SETTING);
    assert_broken(dotxsi_fcurve_set_key_locked(curve, 6, true, &error), NO_SUCH_KEY);
    assert_broken(dotxsi_fcurve_set_extrapolation(curve, 5, &error), UNKNOWN_SETTING);
    assert_broken(dotxsi_fcurve_set_no_key_value(curve, NAN, &error), NOT_FINITE);
    assert_same_keys(curve, before);
    dotxsi_fcurve_free(curve);
    dotxsi_fcurve_free(before);
}

static void a_boolean_curve_stays_boolean(void **state)
{
    dotxsi_fcurve *curve =
        curve_from((dotxsi_fcurve_options){.type = DOTXSI_FCURVE_BOOLEAN}, 2, NUMBERS(1, 1));

    (void)state;
    assert_broken(dotxsi_fcurve_add_key(curve, 2, 0.5, NULL, &error), BOOLEAN_VALUE);
    assert_broken(dotxsi_fcurve_set_key_handles(curve, 0, NULL, NULL, &error), STANDARD_ONLY);
    assert_broken(dotxsi_fcurve_set_interpolation(curve, 2, &error), STANDARD_ONLY);
    dotxsi_fcurve_free(curve);
}

static dotxsi_status make_copy_and_grow(const dotxsi_allocator *allocator, void *context)
{
    const double numbers[] = {1, 1, 0, 0};
    dotxsi_fcurve_options options = {.allocator = allocator,
                                     .type = DOTXSI_FCURVE_RAW,
                                     .numbers = numbers,
                                     .number_count = 4,
                                     .key_width = 2};
    dotxsi_fcurve *curve, *copy = NULL;
    dotxsi_status status = dotxsi_fcurve_create(&options, &curve, NULL);

    (void)context;
    if (status == DOTXSI_OK)
        status = dotxsi_fcurve_copy(curve, allocator, &copy);
    dotxsi_fcurve_free(curve);
    for (int frame = 2; frame < 20 && status == DOTXSI_OK; frame++) {
        status = dotxsi_fcurve_add_key(copy, frame, frame, NULL, NULL);
        assert_value(copy, frame - 0.5, status == DOTXSI_OK ? frame - 0.5 : frame - 1);
    }
    dotxsi_fcurve_free(copy);
    return status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    sweep_allocation_failures(make_copy_and_grow, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_curve_equals_one_made_afresh),
        cmocka_unit_test(only_automatic_unlocked_handles_follow),
        cmocka_unit_test(one_curve_mixes_interpolations),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(a_boolean_curve_stays_boolean),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The repair, extrapolation, accuracy, and numbers at the ends of the range. */
#include "fcurve_support.h"

#include "curves/reach.h"

static dotxsi_fcurve *extended(dotxsi_fcurve *curve, dotxsi_extrapolation extrapolation)
{
    assert_ok(dotxsi_fcurve_set_extrapolation(curve, extrapolation, NULL));
    return curve;
}

static void only_overreach_is_repaired_and_slopes_are_kept(void **state)
{
    /* Two handle lengths in a segment of 30 frames, and their reach if it exceeds 1. */
    const double cases[][3] = {{10, 10, 1},  {24, 24, 1},   {30, 10, 1},
                               {30, 30, 1},  {40, 10, 1},   {10, 40, 1},
                               {33, 0, 1.1}, {36, 36, 1.2}, {45, 15, 1.1339745962155614}};

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(cases); i++) {
        double right = cases[i][0], left = -cases[i][1], reach = cases[i][2];
        dotxsi_fcurve *curve = cubic_curve(NUMBERS(0, 0, 0, 0, right, 2, 30, 1, left, 3, 0, 0));
        dotxsi_segment segment = segment_of(curve, 0);

        assert_int_equal(segment.repaired, reach > 1);
        assert_near(segment.start.frames, right / reach, 1e-13);
        assert_near(segment.start.value, 2 / reach, 1e-14);
        assert_near(segment.end.frames, left / reach, 1e-13);
        assert_near(segment.end.value, 3 / reach, 1e-14);
        assert_handles(curve, 0, 0, 0, right, 2, 0);
        assert_false(dotxsi_fcurve_get_segment(curve, 1, &segment));
        assert_false(dotxsi_fcurve_get_key(curve, 2, &(dotxsi_key){0}));
        dotxsi_fcurve_free(curve);
    }
    assert_true(dotxsi_handles_overreach(1, 1.333334, -0.333333, 0));
    assert_false(dotxsi_handles_overreach(1, 1.333334, -0.333333, 1e-4));
    assert_true(dotxsi_handles_overreach(1e-300, 1e300, -1e300, 1e-4));
}

static void overreach_is_where_time_runs_backwards(void **state)
{
    dotxsi_random random = {3};

    (void)state;
    for (int round = 0; round < 3000; round++) {
        double a = dotxsi_random_between(&random, 0, 1.5),
               b = dotxsi_random_between(&random, 0, 1.5);
        bool backwards = false;
        for (int step = 0; step <= 1000 && !backwards; step++) {
            double u = step / 1000.0, v = 1 - u;
            backwards = a * v * v + 2 * (1 - a - b) * u * v + b * u * u < 0;
        }
        assert_int_equal(dotxsi_handles_overreach(1, a, -b, 0), backwards);
    }
}

static void linear_extrapolation_follows_the_end_segments(void **state)
{
    dotxsi_fcurve *curve =
        cubic_curve(NUMBERS(0, 1, -1, 9, 2, 1, 5, 2, 0, 0, 0, 0, 9, 4, -1, 3, 1, 9));

    (void)state;
    extended(curve, DOTXSI_EXTRAPOLATION_LINEAR);
    assert_value(curve, -4, -1);
    assert_value(curve, 11, -2);
    assert_ok(dotxsi_fcurve_set_key_handles(curve, 2, &(dotxsi_handle){0, 3}, NULL, NULL));
    assert_value(curve, 11, 4);
    assert_ok(dotxsi_fcurve_set_interpolation(curve, DOTXSI_INTERPOLATION_LINEAR, NULL));
    assert_value(curve, -5, 0);
    assert_value(curve, 11, 5);
    assert_near(dotxsi_fcurve_evaluate(curve, INFINITY), DBL_MAX / 2, 0);
    assert_ok(dotxsi_fcurve_set_interpolation(curve, DOTXSI_INTERPOLATION_CONSTANT, NULL));
    assert_value(curve, -5, 1);
    assert_value(curve, 11, 4);
    dotxsi_fcurve_free(curve);
}

static void cycles_start_at_the_first_key(void **state)
{
    dotxsi_fcurve *curve =
        extended(linear_curve(NUMBERS(1, 2, 5, 6)), DOTXSI_EXTRAPOLATION_PERIODIC);

    (void)state;
    assert_value(curve, 5, 6);
    assert_value(curve, 9, 2);
    assert_value(curve, -3, 2);
    assert_value(curve, 0.5, 5.5);
    assert_value(curve, 4e12 + 2, 3);
    assert_true(isnan(dotxsi_fcurve_evaluate(curve, NAN)));
    assert_ok(dotxsi_fcurve_remove_key(curve, 0, NULL));
    for (dotxsi_extrapolation mode = 1; mode <= DOTXSI_EXTRAPOLATION_PERIODIC_RELATIVE; mode++) {
        assert_value(extended(curve, mode), -7, 6);
        assert_value(curve, 77, 6);
    }
    dotxsi_fcurve_free(curve);
}

/* The reference needs about twice the digits of a double, to take off many periods exactly. */
#ifdef __SIZEOF_FLOAT128__
__extension__ typedef __float128 wide;
#else
typedef long double wide;
#endif

static wide wide_root(wide x)
{
    wide root = sqrt((double)x);
    return root == 0 ? 0 : (root + x / root) / 2;
}

static wide bezier(wide p0, wide p1, wide p2, wide p3, wide u)
{
    wide v = 1 - u;
    return v * v * v * p0 + 3 * v * v * u * p1 + 3 * v * u * u * p2 + u * u * u * p3;
}

/* From the definitions alone. `keys` is two keys of six numbers; `time` runs from 0 to 1. */
static double reference_value(const double *keys, wide time)
{
    wide length = (wide)keys[6] - keys[0], a = keys[4] / length, b = -keys[8] / length;
    wide reach = a + b - wide_root(a * b), u = 0, step = 1;

    reach = reach > 1 ? reach : 1;
    for (int bit = 0; bit < 64; bit++) {
        step /= 2;
        u += bezier(0, a / reach, 1 - b / reach, 1, u + step) <= time ? step : 0;
    }
    return (double)bezier(keys[1], keys[1] + keys[5] / reach, keys[7] + keys[9] / reach, keys[7],
                          u);
}

/* The curve is continuous, so it takes each value between two that it has in the window. */
static void assert_accurate(const double *keys, wide time, double value)
{
    double early = reference_value(keys, time - 1e-12), late = reference_value(keys, time + 1e-12);

    assert_near(value, (early + late) / 2, fabs(late - early) / 2 + 1e-9);
}

/* Returns the time, from 0 to 1, at which the segment is hardest to solve. */
static double random_segment(dotxsi_random *random, double *keys)
{
    const double lengths[] = {0, 1e-9, 1.0 / 3, 0.333333, 1, 4.0 / 3, 50};
    double length = pow(10, dotxsi_random_between(random, -3, 4)), share[2];

    for (int i = 0; i < 12; i++)
        keys[i] = i % 2 ? dotxsi_random_between(random, -1e4, 1e4) : 0;
    for (int i = 0; i < 2; i++) {
        size_t choice = dotxsi_random_below(random, 2 * DOTXSI_COUNT_OF(lengths));
        share[i] = choice % 2 ? lengths[choice / 2] : dotxsi_random_between(random, 0, 1.6);
    }
    keys[0] = dotxsi_random_between(random, -1e4, 1e4);
    keys[6] = keys[0] + length;
    keys[4] = share[0] * length;
    keys[8] = -share[1] * length;
    double reach = fmax(dotxsi_handle_reach(share[0], share[1]), 1);
    double u = sqrt(share[0]) / (sqrt(share[0]) + sqrt(share[1]) + DBL_MIN);
    return (double)bezier(0, share[0] / reach, 1 - share[1] / reach, 1, u);
}

static void values_are_accurate_where_time_stands_still(void **state)
{
    dotxsi_random random = {4};

    (void)state;
    for (int round = 0; round < 1000; round++) {
        double keys[12], hardest = random_segment(&random, keys);
        const double centres[] = {0, 1, hardest, hardest};
        dotxsi_fcurve *curve = cubic_curve(keys, 12);
        wide length = (wide)keys[6] - keys[0];

        for (int i = 0; i < 16; i++) {
            double offset = pow(10, dotxsi_random_between(&random, i < 4 ? -1 : -17, 0));
            double time = centres[i % 4] + (i % 2 ? -offset : offset);
            double frame = fmin(fmax(keys[0] + time * (double)length, keys[0]), keys[6]);
            assert_accurate(keys, ((wide)frame - keys[0]) / length,
                            dotxsi_fcurve_evaluate(curve, frame));
        }
        dotxsi_fcurve_free(curve);
    }
}

static void far_cycles_are_as_accurate_as_the_first(void **state)
{
    dotxsi_random random = {5};

    (void)state;
    if ((wide)1 + 0x1p-100 == 1)
        skip();
    for (int round = 0; round < 4000; round++) {
        double keys[12], limit = pow(10, (double)dotxsi_random_below(&random, 11));
        random_segment(&random, keys);
        if (round % 4 < 2) {
            /* A period that no double holds. */
            keys[6] -= keys[0];
            keys[0] = -keys[6] / 977;
        }
        dotxsi_fcurve *curve = extended(cubic_curve(keys, 12), DOTXSI_EXTRAPOLATION_PERIODIC);
        wide period = (wide)keys[6] - keys[0];
        double cycles = dotxsi_random_between(&random, -limit, limit);
        double frame = (double)(keys[0] + period * (round % 2 ? rint(cycles) : cycles));
        wide time = ((wide)frame - keys[0]) / period;
        double whole = floor((double)time);

        whole -= time < whole;
        if (frame != keys[6]) {
            double value = dotxsi_fcurve_evaluate(curve, frame), lift = whole * (keys[7] - keys[1]);
            assert_accurate(keys, time - whole, value);
            extended(curve, DOTXSI_EXTRAPOLATION_PERIODIC_RELATIVE);
            assert_near(dotxsi_fcurve_evaluate(curve, frame), value + lift,
                        1e-15 * fabs(lift) + 1e-10);
        }
        dotxsi_fcurve_free(curve);
    }
}

static dotxsi_fcurve *random_curve(dotxsi_random *random, size_t count,
                                   double (*number)(dotxsi_random *))
{
    dotxsi_fcurve *curve = cubic_curve(NULL, 0);

    for (size_t i = 0, index; i < count; i++) {
        double n[6];
        for (int field = 0; field < 6; field++)
            n[field] = number(random);
        dotxsi_handle left = {-fabs(n[2]) / (double)count, n[3]}, right = {fabs(n[4]), n[5]};
        size_t kind = dotxsi_random_below(random, 6);

        assert_ok(dotxsi_fcurve_add_key(curve, n[0], n[1], &index, NULL));
        if (dotxsi_random_below(random, 2))
            assert_ok(dotxsi_fcurve_set_key_handles(curve, index, &left, &right, NULL));
        if (kind <= DOTXSI_INTERPOLATION_CUBIC)
            assert_ok(dotxsi_fcurve_set_key_interpolation(curve, index, (dotxsi_interpolation)kind,
                                                          NULL));
    }
    return extended(curve, (dotxsi_extrapolation)dotxsi_random_below(random, 5));
}

static double modest_number(dotxsi_random *random)
{
    return dotxsi_random_between(random, -100, 100);
}

static void many_frames_give_what_each_gives_alone(void **state)
{
    dotxsi_random random = {6};

    (void)state;
    for (size_t round = 0; round < 300; round++) {
        dotxsi_fcurve *curve = random_curve(&random, round, modest_number);
        double frames[400], alone[400];
        size_t count = 1 + dotxsi_random_below(&random, 400);

        for (size_t i = 0; i < count; i++) {
            frames[i] = round % 3 ? 260 * (double)i / (double)count - 130 : modest_number(&random);
            alone[i] = dotxsi_fcurve_evaluate(curve, frames[i]);
        }
        dotxsi_fcurve_evaluate_many(curve, frames, count, frames);
        assert_memory_equal(frames, alone, count * sizeof *frames);
        dotxsi_fcurve_free(curve);
    }
}

static double extreme_number(dotxsi_random *random)
{
    const double sizes[] = {0, 0x1p-1074, 0x1p-1071,   DBL_MIN, 1e-200,
                            1, 1e200,     DBL_MAX / 2, DBL_MAX};
    double size = sizes[dotxsi_random_below(random, DOTXSI_COUNT_OF(sizes))];

    if (dotxsi_random_below(random, 2))
        return size * dotxsi_random_between(random, -1, 1);
    return dotxsi_random_below(random, 2) ? size : -size;
}

static bool is_finite_handle(dotxsi_handle handle)
{
    return isfinite(handle.frames) && isfinite(handle.value);
}

static void finite_numbers_give_finite_numbers(void **state)
{
    dotxsi_random random = {7};

    (void)state;
    for (size_t round = 0; round < 50000; round++) {
        dotxsi_fcurve *curve = random_curve(&random, round % 5, extreme_number);
        dotxsi_segment segment;

        for (size_t i = 0; i < key_count_of(curve); i++) {
            dotxsi_key key = key_of(curve, i);
            assert_true(is_finite_handle(key.left) && is_finite_handle(key.right));
            assert_near(dotxsi_fcurve_evaluate(curve, key.frame), key.value, 0);
        }
        for (size_t i = 0; dotxsi_fcurve_get_segment(curve, i, &segment); i++)
            assert_true(is_finite_handle(segment.start) && is_finite_handle(segment.end));
        for (int i = 0; i < 20; i++)
            assert_true(isfinite(dotxsi_fcurve_evaluate(curve, extreme_number(&random))));
        dotxsi_fcurve_free(curve);
    }
}

/* Multiplying by a power of two is exact, so the huge curve must be the small one enlarged. */
static void huge_curves_keep_their_shape(void **state)
{
    const double factor = 0x1p1017;
    dotxsi_random random = {8};

    (void)state;
    for (int round = 0; round < 2000; round++) {
        double keys[12], huge_keys[12];
        for (int i = 0; i < 12; i++) {
            keys[i] = modest_number(&random);
            keys[i] = i % 6 == 2 ? -fabs(keys[i]) : i % 6 == 4 ? fabs(keys[i]) : keys[i];
            huge_keys[i] = keys[i] * factor;
        }
        dotxsi_fcurve_options options = {.interpolation = (dotxsi_interpolation)(1 + round % 3),
                                         .extrapolation = (dotxsi_extrapolation)(1 + round % 4)};
        dotxsi_fcurve *small = curve_from(options, 6, keys, 12);
        dotxsi_fcurve *huge = curve_from(options, 6, huge_keys, 12);

        for (int i = 0; i < 10; i++) {
            double frame = modest_number(&random), value = dotxsi_fcurve_evaluate(small, frame);
            assert_near(dotxsi_fcurve_evaluate(huge, frame * factor) / factor,
                        fmax(fmin(value, 128), -128), 1e-9);
        }
        dotxsi_fcurve_free(small);
        dotxsi_fcurve_free(huge);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_overreach_is_repaired_and_slopes_are_kept),
        cmocka_unit_test(overreach_is_where_time_runs_backwards),
        cmocka_unit_test(linear_extrapolation_follows_the_end_segments),
        cmocka_unit_test(cycles_start_at_the_first_key),
        cmocka_unit_test(values_are_accurate_where_time_stands_still),
        cmocka_unit_test(far_cycles_are_as_accurate_as_the_first),
        cmocka_unit_test(many_frames_give_what_each_gives_alone),
        cmocka_unit_test(finite_numbers_give_finite_numbers),
        cmocka_unit_test(huge_curves_keep_their_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Const curves over the rows of a file. */
#include "fcurve_support.h"

#include "curves/file_curve.h"

typedef struct file_case {
    dotxsi_file_keys keys;
    const dotxsi_fcurve *expected;
    dotxsi_arena arena;
} file_case;

static void build_and_compare(void *context)
{
    file_case *test = context;
    const dotxsi_fcurve *curve = dotxsi_fcurve_of_file(&test->arena, &test->keys);
    dotxsi_fcurve *copy;

    assert_same_keys(curve, test->expected);
    for (int step = -10; step < 200; step++)
        assert_value(curve, step * 0.37, dotxsi_fcurve_evaluate(test->expected, step * 0.37));
    assert_ok(dotxsi_fcurve_copy(curve, NULL, &copy));
    assert_same_keys(copy, test->expected);
    dotxsi_fcurve_free(copy);
}

static dotxsi_status run_file_case(const dotxsi_allocator *allocator, void *context)
{
    file_case *test = context;
    dotxsi_heap heap = dotxsi_heap_make(allocator);

    test->arena = (dotxsi_arena){.heap = &heap};
    dotxsi_status status = dotxsi_heap_run(&heap, build_and_compare, test);
    test->arena.heap = NULL;
    dotxsi_heap_release(&heap);
    return status;
}

/* Also fails each allocation in turn. Frees `expected`. */
static void assert_file_gives(dotxsi_row_form form, double rate, const double *times, size_t count,
                              const double *values, size_t value_count, dotxsi_fcurve *expected)
{
    file_case test = {.keys = {form, times, values, count, count ? value_count / count : 1, rate},
                      .expected = expected};

    sweep_allocation_failures(run_file_case, &test);
    dotxsi_fcurve_free(expected);
}

static void one_component_of_several_is_read(void **state)
{
    const dotxsi_fcurve_options constant = {.interpolation = DOTXSI_INTERPOLATION_CONSTANT};

    (void)state;
    assert_file_gives(DOTXSI_ROWS_LINEAR, 1, NUMBERS(1, 4, 9), NUMBERS(5, 0, 6, 0, 2, 0),
                      linear_curve(NUMBERS(1, 5, 4, 6, 9, 2)));
    assert_file_gives(DOTXSI_ROWS_CONSTANT, 0, NUMBERS(1, 4), NUMBERS(5, 0, 0, 6, 0, 0),
                      curve_from(constant, 2, NUMBERS(1, 5, 4, 6)));
}

static void handles_are_offsets_in_the_unit_of_time(void **state)
{
    (void)state;
    for (dotxsi_row_form form = DOTXSI_ROWS_CUBIC; form <= DOTXSI_ROWS_BEZIER; form++) {
        assert_file_gives(form, 1, NUMBERS(0, 10), NUMBERS(0, -1, 2, 1, 3, 1, -6, 0, 4, 5),
                          cubic_curve(NUMBERS(0, 0, -1, 2, 1, 3, 10, 1, -6, 0, 4, 5)));
        assert_file_gives(form, 24, NUMBERS(0, 2), NUMBERS(0, -1, 2, 0.5, 3, 1, -0.25, 7, 1, 5),
                          cubic_curve(NUMBERS(0, 0, -24, 2, 12, 3, 48, 1, -6, 7, 24, 5)));
    }
}

static void hermite_slopes_become_handles_of_a_third(void **state)
{
    (void)state;
    assert_file_gives(
        DOTXSI_ROWS_HERMITE, 1, NUMBERS(0, 3, 9), NUMBERS(1, 9, 2, 5, 3, -4, 0, 0.5, 9),
        cubic_curve(NUMBERS(0, 1, 0, 0, 1, 2, 3, 5, -1, -3, 2, -8, 9, 0, -2, -1, 0, 0)));
    assert_file_gives(DOTXSI_ROWS_HERMITE, 10, NUMBERS(3, 0), NUMBERS(5, 3, 9, 1, 9, 2),
                      cubic_curve(NUMBERS(0, 1, 0, 0, 10, 2, 30, 5, -10, -3, 0, 0)));
}

static void untidy_keys_are_tolerated(void **state)
{
    (void)state;
    assert_file_gives(DOTXSI_ROWS_LINEAR, 1, NUMBERS(4, 1, 4, NAN, 7, INFINITY),
                      NUMBERS(1, 2, 3, 4, NAN, 6), linear_curve(NUMBERS(1, 2, 4, 3)));
    assert_file_gives(DOTXSI_ROWS_LINEAR, 1, NUMBERS(1, 1), NUMBERS(1, 2),
                      linear_curve(NUMBERS(1, 2)));
    assert_file_gives(DOTXSI_ROWS_CUBIC, 1, NUMBERS(1), NUMBERS(2, NAN, 3, 4, INFINITY),
                      cubic_curve(NUMBERS(1, 2, 0, 3, 4, 0)));
    assert_file_gives(DOTXSI_ROWS_LINEAR, 30, NUMBERS(DBL_MAX), NUMBERS(1), linear_curve(NULL, 0));
    assert_file_gives(DOTXSI_ROWS_CUBIC, 1, NULL, 0, NULL, 0, cubic_curve(NULL, 0));
    assert_file_gives(DOTXSI_ROWS_HERMITE, 1, NULL, 0, NULL, 0, cubic_curve(NULL, 0));
}

static void check_backward_handles(void *arena)
{
    const double times[] = {0, 8, 16}, rows[] = {0, 0, 0, -1, 2, 1, 0, 3, 0, 0, 0, 5, 1, 0, 0};
    const dotxsi_fcurve *curve =
        dotxsi_fcurve_of_file(arena, &(dotxsi_file_keys){DOTXSI_ROWS_CUBIC, times, rows, 3, 5, 1});

    assert_handles(curve, 0, 0, 0, -1, 2, 0);
    assert_true(segment_of(curve, 0).repaired && segment_of(curve, 1).repaired);
    assert_true(segment_of(curve, 0).start.frames == 0 && segment_of(curve, 1).end.frames == 0);
    assert_value(curve, 4, 2.375);
}

static void a_backward_handle_is_kept_and_evaluated_upright(void **state)
{
    dotxsi_heap heap = dotxsi_heap_make(NULL);
    dotxsi_arena arena = {.heap = &heap};

    (void)state;
    assert_ok(dotxsi_heap_run(&heap, check_backward_handles, &arena));
    dotxsi_heap_release(&heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_component_of_several_is_read),
        cmocka_unit_test(handles_are_offsets_in_the_unit_of_time),
        cmocka_unit_test(hermite_slopes_become_handles_of_a_third),
        cmocka_unit_test(untidy_keys_are_tolerated),
        cmocka_unit_test(a_backward_handle_is_kept_and_evaluated_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The arithmetic of matrices and rotations. */
#include "support/scenes.h"

#include "scene/rotation.h"

#include <math.h>

static dotxsi_transform random_transform(dotxsi_random *random, double angles[3])
{
    dotxsi_transform transform;

    for (int i = 0; i < 3; i++) {
        angles[i] = dotxsi_random_between(random, -3.14, 3.14) / (i == 1 ? 2 : 1);
        transform.translation[i] = dotxsi_random_between(random, -9, 9);
        transform.scale[i] =
            dotxsi_random_between(random, 0.1, 4) * (dotxsi_random_below(random, 4) ? 1 : -1);
    }
    dotxsi_rotation_from_euler(angles, "XYZ", transform.rotation);
    return transform;
}

static void assert_same_matrix(dotxsi_matrix actual, dotxsi_matrix expected)
{
    assert_numbers_at(actual.m, expected.m, 16, __FILE__, __LINE__);
}

static void a_point_is_scaled_then_rotated_then_moved(void **state)
{
    dotxsi_transform transform = {{10, 20, 30}, {0, 0, sqrt(0.5), sqrt(0.5)}, {2, 3, 4}};
    dotxsi_matrix matrix = dotxsi_transform_matrix(&transform);
    double point[3] = {1, 1, 1};

    (void)state;
    assert_numbers(matrix.m, 0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 10, 20, 30, 1);
    dotxsi_matrix_apply(&matrix, point, point);
    assert_numbers(point, 7, 22, 34);
}

static void each_conversion_can_be_undone(void **state)
{
    dotxsi_random random = {1};

    (void)state;
    for (int i = 0; i < 5000; i++) {
        double angles[3], found[3];
        dotxsi_transform transform = random_transform(&random, angles), parts;
        dotxsi_matrix matrix = dotxsi_transform_matrix(&transform), inverse = matrix;
        dotxsi_rotation_to_euler(transform.rotation, found);
        assert_numbers(found, angles[0], angles[1], angles[2]);
        assert_true(dotxsi_matrix_invert(&inverse, &inverse));
        assert_same_matrix(dotxsi_matrix_multiply(&matrix, &inverse), DOTXSI_IDENTITY_MATRIX);
        assert_true(dotxsi_matrix_decompose(&matrix, &parts));
        assert_same_matrix(dotxsi_transform_matrix(&parts), matrix);
    }
}

static void a_flat_matrix_splits_but_has_no_inverse(void **state)
{
    dotxsi_random random = {2};

    (void)state;
    for (int i = 0; i < 700; i++) {
        double angles[3];
        dotxsi_transform transform = random_transform(&random, angles), parts;
        for (int axis = 0; axis < 3; axis++)
            transform.scale[axis] *= (i % 7) >> axis & 1;
        dotxsi_matrix matrix = dotxsi_transform_matrix(&transform), inverse;
        assert_true(dotxsi_matrix_decompose(&matrix, &parts));
        assert_same_matrix(dotxsi_transform_matrix(&parts), matrix);
        assert_false(dotxsi_matrix_invert(&matrix, &inverse));
        assert_same_matrix(inverse, DOTXSI_IDENTITY_MATRIX);
    }
}

static void shear_is_reported(void **state)
{
    dotxsi_matrix sheared = {{2, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    dotxsi_matrix line = {{0, 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1}};
    dotxsi_transform parts;

    (void)state;
    assert_false(dotxsi_matrix_decompose(&sheared, &parts));
    assert_numbers(parts.rotation, 0, 0, 0, 1);
    assert_false(dotxsi_matrix_decompose(&line, &parts));
}

static void a_quarter_turn_about_y_keeps_its_rotation(void **state)
{
    double rotation[4], angles[3];

    (void)state;
    dotxsi_rotation_from_euler((double[]){0.5, 90 * DOTXSI_DEGREE, 0.2}, "XYZ", rotation);
    dotxsi_rotation_to_euler(rotation, angles);
    assert_numbers(angles, 0.3, 90 * DOTXSI_DEGREE, 0);
}

static void blending_accepts_any_length(void **state)
{
    double rotation[4];

    (void)state;
    dotxsi_rotation_blend((double[]){0, 0, 0, 0}, (double[]){0, 0, 5, 0}, 0.5, rotation);
    assert_numbers(rotation, 0, 0, sqrt(0.5), sqrt(0.5));
    dotxsi_rotation_blend((double[]){1e300, 0, 0, 0}, (double[]){0, 0, 0, -1}, 0.5, rotation);
    assert_numbers(rotation, 0, 0, 0, 1);
}

static void a_view_straight_down_or_at_itself_is_defined(void **state)
{
    dotxsi_transform down = dotxsi_look_at((double[]){0, 5, 0}, (double[]){0, 0, 0}, 0);
    dotxsi_transform blind = dotxsi_look_at((double[]){1, 1, 1}, (double[]){1, 1, 1}, 0);

    (void)state;
    assert_numbers(dotxsi_transform_matrix(&down).m, 1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 5, 0);
    assert_numbers(blind.rotation, 0, 0, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_is_scaled_then_rotated_then_moved),
        cmocka_unit_test(each_conversion_can_be_undone),
        cmocka_unit_test(a_flat_matrix_splits_but_has_no_inverse),
        cmocka_unit_test(shear_is_reported),
        cmocka_unit_test(a_quarter_turn_about_y_keeps_its_rotation),
        cmocka_unit_test(blending_accepts_any_length),
        cmocka_unit_test(a_view_straight_down_or_at_itself_is_defined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

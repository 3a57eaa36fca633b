#include "support/unit.h"

#include "gltf/triangulate.h"

#include <math.h>

#define MOST_CORNERS 40000
#define FULL_TURN 6.283185307179586

static double points[MOST_CORNERS][3];
static uint32_t numbers[MOST_CORNERS], corner_count;
static dotxsi_heap heap;

static void add(double x, double y)
{
    assert_true(corner_count < MOST_CORNERS);
    points[corner_count][0] = x;
    points[corner_count][1] = y;
    points[corner_count][2] = 0;
    numbers[corner_count] = corner_count;
    corner_count++;
}

static void add_all(const double *pairs, size_t count)
{
    for (size_t i = 0; i < count; i += 2)
        add(pairs[i], pairs[i + 1]);
}

#define ADD_ALL(...)                                                                               \
    add_all((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* Triangles that all face the way of the outline, and have its area, cover it exactly. */
static void assert_covered(const dotxsi_polygon *polygon, const uint32_t *triangles)
{
    double whole[3], sum = 0;

    dotxsi_polygon_normal(polygon, whole);
    double square = whole[0] * whole[0] + whole[1] * whole[1] + whole[2] * whole[2];
    for (size_t i = 0; i < polygon->count - 2; i++) {
        double part[3];
        dotxsi_polygon_normal(&(dotxsi_polygon){points[0], 3, triangles + 3 * i, 3}, part);
        sum += fabs(part[0] * whole[0] + part[1] * whole[1] + part[2] * whole[2]);
    }
    assert_near(sum, square, 1e-9 * square);
}

/* Checks the result for the outline so far, and starts a new one. */
static bool triangulate(void)
{
    dotxsi_triangulator triangulator = {.heap = &heap};
    dotxsi_polygon polygon = {points[0], 3, numbers, corner_count};

    heap = dotxsi_heap_make(NULL);
    bool sound = dotxsi_triangulate(&triangulator, &polygon);
    assert_int_equal(triangulator.triangles.count, 3 * (corner_count - 2));
    for (size_t i = 0; i < triangulator.triangles.count; i++)
        assert_true(triangulator.triangles.items[i] < corner_count);
    if (sound)
        assert_covered(&polygon, triangulator.triangles.items);
    dotxsi_heap_release(&heap);
    corner_count = 0;
    return sound;
}

static void convex_and_concave(void **state)
{
    (void)state;
    ADD_ALL(0, 0, 1, 0, 1, 1, 0, 1);
    assert_true(triangulate());
    ADD_ALL(0, 0, 2, 1, 4, 0, 2, 4);
    assert_true(triangulate());
    ADD_ALL(0, 0, 0, 2, 1, 2, 1, 1, 2, 1, 2, 0);
    assert_true(triangulate());
}

static void hole_on_a_bridge(void **state)
{
    (void)state;
    ADD_ALL(0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3);
    assert_true(triangulate());
}

static void degenerate_outlines(void **state)
{
    (void)state;
    ADD_ALL(0, 0, 1, 0, 2, 0, 2, 0, 2, 1, 5, 1, 2, 1, 2, 2, 1, 1, 0, 2, 0, 1);
    assert_true(triangulate());
    ADD_ALL(0, 0, 1, 1, 2, 2, 3, 3);
    assert_true(triangulate());
    ADD_ALL(5, 5, 5, 5, 5, 5, 5, 5, 5, 5);
    assert_true(triangulate());
}

static void crossing_outline_is_reported(void **state)
{
    (void)state;
    ADD_ALL(0, 0, 4, 4, 4, 0, 0, 1);
    assert_false(triangulate());
}

static void add_star(dotxsi_random *random, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double radius = dotxsi_random_between(random, 0.1, 1);
        double angle = FULL_TURN * (double)i / (double)count;
        add(radius * cos(angle), radius * sin(angle));
    }
}

static void stars_in_any_plane(void **state)
{
    dotxsi_random random = {1};

    (void)state;
    for (int round = 0; round < 2000; round++) {
        double axes[6];
        for (int i = 0; i < 6; i++)
            axes[i] = dotxsi_random_between(&random, -1, 1);
        add_star(&random, 4 + dotxsi_random_below(&random, 40));
        for (size_t i = 0; i < corner_count; i++) {
            double x = points[i][0], y = points[i][1];
            for (int j = 0; j < 3; j++)
                points[i][j] = x * axes[j] + y * axes[3 + j];
        }
        assert_true(triangulate());
    }
}

/* On a grid, many corners lie exactly on the diagonals. */
static void skylines(void **state)
{
    dotxsi_random random = {2};

    (void)state;
    for (int round = 0; round < 2000; round++) {
        for (int side = 1; side >= -1; side -= 2)
            for (int x = -5; x < 5; x++) {
                double height = side * (1 + (double)dotxsi_random_below(&random, 4));
                add(side * x, height);
                add(side * (x + 1), height);
            }
        assert_true(triangulate());
    }
}

static void scribbles_give_all_their_triangles(void **state)
{
    dotxsi_random random = {3};

    (void)state;
    for (int round = 0; round < 2000; round++) {
        for (size_t left = round ? 4 + dotxsi_random_below(&random, 20) : 5000; left; left--)
            add((double)dotxsi_random_below(&random, 9), (double)dotxsi_random_below(&random, 9));
        (void)triangulate();
    }
}

/* The search has a budget in proportion to the corners, so a quadratic one would give up. */
static void huge_outlines(void **state)
{
    dotxsi_random random = {4};

    (void)state;
    add_star(&random, MOST_CORNERS);
    assert_true(triangulate());
    for (int x = 0; x < MOST_CORNERS - 2; x++)
        add(x, x % 2 ? 1000 : 1);
    ADD_ALL(MOST_CORNERS, 0, 0, 0);
    assert_true(triangulate());
    for (int i = 0; i < MOST_CORNERS; i++) {
        bool outwards = i < MOST_CORNERS / 2;
        double angle = 0.01 * (outwards ? i : MOST_CORNERS - 1 - i);
        double radius = angle + (outwards ? 4 : 1);
        add(radius * cos(angle), radius * sin(angle));
    }
    assert_true(triangulate());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_and_concave),
        cmocka_unit_test(hole_on_a_bridge),
        cmocka_unit_test(degenerate_outlines),
        cmocka_unit_test(crossing_outline_is_reported),
        cmocka_unit_test(stars_in_any_plane),
        cmocka_unit_test(skylines),
        cmocka_unit_test(scribbles_give_all_their_triangles),
        cmocka_unit_test(huge_outlines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

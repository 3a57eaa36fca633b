/* Scenes for tests, from text. */
#ifndef TESTS_SUPPORT_SCENES_H
#define TESTS_SUPPORT_SCENES_H

#include "support/unit.h"

#include <dotxsi/diagnostics.h>
#include <dotxsi/scene.h>

/* The scene of a file with that header version and `body`, which must have exactly `errors`
 * errors. Each ' in it stands for a ". A version of 0 reads a fragment. It lasts until the next
 * call or free_last_scene, and has passed assert_scene_is_consistent. */
const dotxsi_scene *scene_with_errors(size_t errors, int version, const char *body);

static inline const dotxsi_scene *valid_scene(int version, const char *body)
{
    return scene_with_errors(0, version, body);
}

/* A cmocka teardown. */
int free_last_scene(void **state);

/* Follows every pointer, index and count, and calls every evaluator. */
void assert_scene_is_consistent(const dotxsi_scene *scene);

/* The numbers at `actual` are the listed ones, to 1e-6. */
#define assert_numbers(actual, ...)                                                                \
    assert_numbers_at(actual, (const double[]){__VA_ARGS__},                                       \
                      sizeof((const double[]){__VA_ARGS__}) / sizeof(double), __FILE__, __LINE__)
void assert_numbers_at(const double *actual, const double *expected, size_t count, const char *file,
                       int line);

#endif

/* What every unit test needs: cmocka, seeded random numbers and an allocator that can fail. */
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <dotxsi/core.h>

#include "base/heap.h"
#include "base/random.h"

/* cmocka's own assert_float_equal rounds to single precision. */
#define assert_near(actual, expected, tolerance)                                                   \
    assert_near_at(actual, expected, tolerance, __FILE__, __LINE__)
void assert_near_at(double actual, double expected, double tolerance, const char *file, int line);

/* Calls `work` with an allocator that refuses the first request, then the second, and so on until
 * it succeeds. Each refusal must give DOTXSI_NO_MEMORY, and no call may leave a block behind. */
void sweep_allocation_failures(dotxsi_status (*work)(const dotxsi_allocator *, void *context),
                               void *context);

#endif

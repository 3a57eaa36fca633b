#include "support/unit.h"

#include <math.h>
#include <stdlib.h>

void assert_near_at(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

typedef struct rationed_heap {
    size_t allowed, live_blocks;
    bool refused;
} rationed_heap;

static void *resize_rationed(void *context, void *block, size_t size)
{
    rationed_heap *heap = context;

    if (size == 0) {
        heap->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (heap->allowed == 0) {
        heap->refused = true;
        return NULL;
    }
    heap->allowed--;
    heap->live_blocks += block == NULL;
    return realloc(block, size);
}

void sweep_allocation_failures(dotxsi_status (*work)(const dotxsi_allocator *, void *context),
                               void *context)
{
    for (size_t allowed = 0;; allowed++) {
        rationed_heap heap = {.allowed = allowed};
        dotxsi_status status = work(&(dotxsi_allocator){resize_rationed, &heap}, context);

        assert_int_equal(heap.live_blocks, 0);
        assert_int_equal(status, heap.refused ? DOTXSI_NO_MEMORY : DOTXSI_OK);
        if (!heap.refused)
            return;
    }
}

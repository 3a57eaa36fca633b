/* Memory that is released in one call, and the one way out when it cannot be had.
 *
 * A heap remembers its blocks. An allocation never returns NULL: it jumps back to
 * dotxsi_heap_run. Work done inside that call therefore needs no checks and no clean-up paths,
 * provided that it holds nothing but this heap's memory. */
#ifndef DOTXSI_BASE_HEAP_H
#define DOTXSI_BASE_HEAP_H

#include <dotxsi/core.h>

#include <setjmp.h>

#define DOTXSI_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct dotxsi_heap {
    dotxsi_allocator allocator;
    union dotxsi_heap_link *blocks;
    jmp_buf *escape;
    dotxsi_status failure;
} dotxsi_heap;

/* A copy of `allocator`, or the C heap when that is NULL. */
dotxsi_allocator dotxsi_allocator_or_default(const dotxsi_allocator *allocator);

/* An empty heap. It may be copied to a new address while no work is running on it. */
dotxsi_heap dotxsi_heap_make(const dotxsi_allocator *allocator);

/* Makes a zeroed struct of `size` bytes that has, at `offset`, the heap that owns it. Returns that
 * heap, or NULL when there is no memory. */
dotxsi_heap *dotxsi_heap_house(const dotxsi_allocator *allocator, size_t size, size_t offset);

/* Frees every block. The heap may itself live in one of them. */
void dotxsi_heap_release(dotxsi_heap *heap);

/* Calls `work`, and returns DOTXSI_OK or the status that it failed with. Calls may nest. */
dotxsi_status dotxsi_heap_run(dotxsi_heap *heap, void (*work)(void *context), void *context);

/* Leaves the innermost dotxsi_heap_run with `status`. */
_Noreturn void dotxsi_heap_fail(dotxsi_heap *heap, dotxsi_status status);

/* As realloc, for `count` items. New memory is not zeroed. */
void *dotxsi_heap_resize(dotxsi_heap *heap, void *block, size_t count, size_t item_size);

void *dotxsi_heap_zeroed(dotxsi_heap *heap, size_t count, size_t item_size);

/* NULL is allowed. */
void dotxsi_heap_free(dotxsi_heap *heap, void *block);

/* A growing array. A zeroed one is empty. */
#define DOTXSI_VECTOR(type)                                                                        \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be in parentheses */     \
        size_t count, capacity;                                                                    \
    }

void *dotxsi_heap_grow(dotxsi_heap *heap, void *items, size_t *capacity, size_t needed,
                       size_t item_size);

/* Makes room for `needed` items in all. */
#define DOTXSI_RESERVE(heap, vector, needed)                                                       \
    ((needed) > (vector).capacity                                                                  \
         ? (void)((vector).items = dotxsi_heap_grow(heap, (vector).items, &(vector).capacity,      \
                                                    needed, sizeof(*(vector).items) /* NOLINT */)) \
         : (void)0)

#define DOTXSI_PUSH(heap, vector, ...)                                                             \
    (DOTXSI_RESERVE(heap, vector, (vector).count + 1),                                             \
     (vector).items[(vector).count] = (__VA_ARGS__), (void)(vector).count++)

#endif

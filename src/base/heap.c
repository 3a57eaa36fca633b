#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

/* Precedes each block; the union keeps the block aligned for any type. */
typedef union dotxsi_heap_link {
    struct {
        union dotxsi_heap_link *previous, *next;
    };
    long double alignment;
} dotxsi_heap_link;

/* Touching fresh 4 KiB pages costs about as much as parsing the numbers that fill them. */
static void advise_huge_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (block && size >= (size_t)4 << 20) {
        size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
    }
#else
    (void)block;
    (void)size;
#endif
}

static void *resize_on_c_heap(void *context, void *block, size_t size)
{
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, size);
    advise_huge_pages(block, size);
    return block;
}

dotxsi_allocator dotxsi_allocator_or_default(const dotxsi_allocator *allocator)
{
    return allocator ? *allocator : (dotxsi_allocator){.resize = resize_on_c_heap};
}

dotxsi_heap dotxsi_heap_make(const dotxsi_allocator *allocator)
{
    return (dotxsi_heap){.allocator = dotxsi_allocator_or_default(allocator)};
}

dotxsi_heap *dotxsi_heap_house(const dotxsi_allocator *allocator, size_t size, size_t offset)
{
    dotxsi_heap heap = dotxsi_heap_make(allocator);

    heap.blocks = heap.allocator.resize(heap.allocator.context, NULL, sizeof *heap.blocks + size);
    if (!heap.blocks)
        return NULL;
    memset(heap.blocks, 0, sizeof *heap.blocks + size);
    return memcpy((char *)(heap.blocks + 1) + offset, &heap, sizeof heap);
}

void dotxsi_heap_release(dotxsi_heap *heap)
{
    dotxsi_allocator allocator = heap->allocator;
    dotxsi_heap_link *link = heap->blocks;

    heap->blocks = NULL;
    while (link) {
        dotxsi_heap_link *next = link->next;
        allocator.resize(allocator.context, link, 0);
        link = next;
    }
}

dotxsi_status dotxsi_heap_run(dotxsi_heap *heap, void (*work)(void *context), void *context)
{
    jmp_buf escape;
    jmp_buf *outer = heap->escape;

    heap->escape = &escape;
    if (setjmp(escape)) {
        heap->escape = outer;
        return heap->failure;
    }
    work(context);
    heap->escape = outer;
    return DOTXSI_OK;
}

_Noreturn void dotxsi_heap_fail(dotxsi_heap *heap, dotxsi_status status)
{
    heap->failure = status;
    longjmp(*heap->escape, 1);
}

/* Points the neighbours of `link` at `forward` and `backward`. */
static void redirect_neighbours(dotxsi_heap *heap, const dotxsi_heap_link *link,
                                dotxsi_heap_link *forward, dotxsi_heap_link *backward)
{
    *(link->previous ? &link->previous->next : &heap->blocks) = forward;
    if (link->next)
        link->next->previous = backward;
}

void *dotxsi_heap_resize(dotxsi_heap *heap, void *block, size_t count, size_t item_size)
{
    dotxsi_heap_link *link = NULL;

    if (count <= SIZE_MAX / 2 / item_size)
        link = heap->allocator.resize(heap->allocator.context,
                                      block ? (dotxsi_heap_link *)block - 1 : NULL,
                                      sizeof *link + count * item_size);
    if (!link)
        dotxsi_heap_fail(heap, DOTXSI_NO_MEMORY);
    if (!block) {
        link->previous = NULL;
        link->next = heap->blocks;
    }
    redirect_neighbours(heap, link, link, link);
    return link + 1;
}

void *dotxsi_heap_zeroed(dotxsi_heap *heap, size_t count, size_t item_size)
{
    void *block = dotxsi_heap_resize(heap, NULL, count, item_size);
    return memset(block, 0, count * item_size);
}

void dotxsi_heap_free(dotxsi_heap *heap, void *block)
{
    if (!block)
        return;
    dotxsi_heap_link *link = (dotxsi_heap_link *)block - 1;
    redirect_neighbours(heap, link, link->next, link->previous);
    heap->allocator.resize(heap->allocator.context, link, 0);
}

void *dotxsi_heap_grow(dotxsi_heap *heap, void *items, size_t *capacity, size_t needed,
                       size_t item_size)
{
    size_t doubled = *capacity * 2 + 8;
    size_t grown = needed > doubled ? needed : doubled;

    items = dotxsi_heap_resize(heap, items, grown, item_size);
    *capacity = grown;
    return items;
}

/* Many small allocations from a heap, released together or back to a mark. */
#ifndef DOTXSI_BASE_ARENA_H
#define DOTXSI_BASE_ARENA_H

#include "base/heap.h"

/* With `heap` set and the rest zero, an arena is empty. A copy of it is a mark. */
typedef struct dotxsi_arena {
    dotxsi_heap *heap;
    struct dotxsi_arena_chunk *chunks;
    char *next;
    size_t room, chunk_size;
} dotxsi_arena;

void dotxsi_arena_add_chunk(dotxsi_arena *arena, size_t size);

/* `size` bytes, aligned to 8 and not zeroed. */
static inline void *dotxsi_arena_take(dotxsi_arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->room)
        dotxsi_arena_add_chunk(arena, size);
    arena->next += size;
    arena->room -= size;
    return arena->next - size;
}

void *dotxsi_arena_zeroed(dotxsi_arena *arena, size_t count, size_t item_size);
void *dotxsi_arena_copy(dotxsi_arena *arena, const void *bytes, size_t size);

/* A NUL-terminated copy. */
char *dotxsi_arena_text(dotxsi_arena *arena, const char *bytes, size_t length);

/* Makes a block of the same heap the arena's to free. */
void dotxsi_arena_adopt(dotxsi_arena *arena, void *block);

/* Frees what was taken or adopted since `mark`, an earlier copy of the arena. */
void dotxsi_arena_rewind(dotxsi_arena *arena, const dotxsi_arena *mark);

#endif

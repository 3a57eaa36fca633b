#include "base/arena.h"

#include <string.h>

enum {
    FIRST_CHUNK_SIZE = 8 << 10,
    LARGEST_CHUNK_SIZE = 4 << 20
};

/* Stands at the start of the chunk, or for an adopted block in the arena's own memory. */
typedef struct dotxsi_arena_chunk {
    struct dotxsi_arena_chunk *earlier;
    void *block;
} dotxsi_arena_chunk;

void dotxsi_arena_add_chunk(dotxsi_arena *arena, size_t size)
{
    size_t usual = arena->chunk_size ? arena->chunk_size : FIRST_CHUNK_SIZE;
    size_t room = size > usual ? size : usual;
    dotxsi_arena_chunk *chunk = dotxsi_heap_resize(arena->heap, NULL, sizeof *chunk + room, 1);

    *chunk = (dotxsi_arena_chunk){arena->chunks, chunk};
    arena->chunks = chunk;
    arena->next = (char *)(chunk + 1);
    arena->room = room;
    arena->chunk_size = usual < LARGEST_CHUNK_SIZE ? usual * 2 : usual;
}

void *dotxsi_arena_zeroed(dotxsi_arena *arena, size_t count, size_t item_size)
{
    if (count > 1 && item_size > SIZE_MAX / 2 / count)
        dotxsi_heap_fail(arena->heap, DOTXSI_NO_MEMORY);
    return memset(dotxsi_arena_take(arena, count * item_size), 0, count * item_size);
}

void *dotxsi_arena_copy(dotxsi_arena *arena, const void *bytes, size_t size)
{
    void *copy = dotxsi_arena_take(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *dotxsi_arena_text(dotxsi_arena *arena, const char *bytes, size_t length)
{
    char *text = dotxsi_arena_take(arena, length + 1);

    memcpy(text, bytes, length);
    text[length] = '\0';
    return text;
}

void dotxsi_arena_adopt(dotxsi_arena *arena, void *block)
{
    dotxsi_arena_chunk *chunk = dotxsi_arena_take(arena, sizeof *chunk);

    *chunk = (dotxsi_arena_chunk){arena->chunks, block};
    arena->chunks = chunk;
}

void dotxsi_arena_rewind(dotxsi_arena *arena, const dotxsi_arena *mark)
{
    while (arena->chunks != mark->chunks) {
        dotxsi_arena_chunk chunk = *arena->chunks;
        dotxsi_heap_free(arena->heap, chunk.block);
        arena->chunks = chunk.earlier;
    }
    *arena = *mark;
}

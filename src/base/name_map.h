/* A hash table from a name within a scope to a pointer. */
#ifndef DOTXSI_BASE_NAME_MAP_H
#define DOTXSI_BASE_NAME_MAP_H

#include "base/heap.h"

/* With `heap` set and the rest zero, a map is empty. It keeps the names' pointers, not copies. */
typedef struct dotxsi_name_map {
    dotxsi_heap *heap;
    struct dotxsi_name_entry *entries;
    size_t count, capacity;
} dotxsi_name_map;

/* The value stored for the name, or NULL. `scope` is any address, or NULL. */
const void *dotxsi_name_map_find(const dotxsi_name_map *map, const void *scope, const char *name);

/* Stores `value`, which is not NULL, and returns NULL; or returns what the name already has. */
const void *dotxsi_name_map_add(dotxsi_name_map *map, const void *scope, const char *name,
                                const void *value);

/* Empties the map, in a time that suits the `expected` number of names to come. */
void dotxsi_name_map_reset(dotxsi_name_map *map, size_t expected);

#endif

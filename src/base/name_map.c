#include "base/name_map.h"

#include <string.h>

typedef struct dotxsi_name_entry {
    const void *scope, *value;
    const char *name;
    size_t hash;
} dotxsi_name_entry;

/* The map's address seeds the hash, so that no file can be made to collide on every run. */
static size_t hash_name(const dotxsi_name_map *map, const void *scope, const char *name)
{
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    uint64_t hash = ((uintptr_t)map->heap + (uintptr_t)scope) * multiplier;
    size_t length = strlen(name);
    uint64_t word;

    for (; length >= sizeof word; length -= sizeof word, name += sizeof word) {
        memcpy(&word, name, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * multiplier;
    }
    for (word = 0; *name; name++)
        word = word << 8 | (unsigned char)*name;
    hash = (hash ^ hash >> 29 ^ word) * multiplier;
    return (size_t)((hash ^ hash >> 32) * multiplier >> 32);
}

static dotxsi_name_entry *probe_names(const dotxsi_name_map *map, const dotxsi_name_entry *key)
{
    for (size_t at = key->hash;; at++) {
        dotxsi_name_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->value || (entry->hash == key->hash && entry->scope == key->scope &&
                              strcmp(entry->name, key->name) == 0))
            return entry;
    }
}

const void *dotxsi_name_map_find(const dotxsi_name_map *map, const void *scope, const char *name)
{
    dotxsi_name_entry key = {scope, NULL, name, hash_name(map, scope, name)};
    return map->count ? probe_names(map, &key)->value : NULL;
}

static void grow_name_map(dotxsi_name_map *map)
{
    dotxsi_name_map old = *map;
    size_t capacity = old.capacity ? old.capacity * 2 : 32;

    map->entries = dotxsi_heap_zeroed(map->heap, capacity, sizeof *map->entries);
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *probe_names(map, &old.entries[i]) = old.entries[i];
    dotxsi_heap_free(map->heap, old.entries);
}

const void *dotxsi_name_map_add(dotxsi_name_map *map, const void *scope, const char *name,
                                const void *value)
{
    dotxsi_name_entry key = {scope, value, name, hash_name(map, scope, name)};

    if (map->count * 4 >= map->capacity * 3)
        grow_name_map(map);
    dotxsi_name_entry *entry = probe_names(map, &key);
    if (entry->value)
        return entry->value;
    *entry = key;
    map->count++;
    return NULL;
}

void dotxsi_name_map_reset(dotxsi_name_map *map, size_t expected)
{
    if (map->capacity > 8 * expected + 128) {
        dotxsi_heap_free(map->heap, map->entries);
        *map = (dotxsi_name_map){.heap = map->heap};
    } else if (map->count) {
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
        map->count = 0;
    }
}

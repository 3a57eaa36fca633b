#include "base/name_map.h"

#include <string.h>

typedef struct dotxsi_name_entry {
    const void *scope, *value;
    const char *name;
} dotxsi_name_entry;

/* Slots are small, since each search lands on one at random. */
typedef struct name_slot {
    uint32_t hash, entry; /* 1 for the first entry, or 0 */
} name_slot;

/* The map's address seeds the hash, so that no file can be made to collide on every run. */
static uint32_t hash_name(const dotxsi_name_map *map, const void *scope, const char *name)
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
    return (uint32_t)((hash ^ hash >> 32) * multiplier >> 32);
}

static size_t most_names(size_t capacity)
{
    return capacity / 4 * 3;
}

/* The slots follow the entries, in one allocation. */
static name_slot *slots_of(const dotxsi_name_map *map)
{
    return (name_slot *)(map->entries + most_names(map->capacity));
}

/* Without a name, finds a free slot. */
static name_slot *probe_names(const dotxsi_name_map *map, uint32_t hash, const void *scope,
                              const char *name)
{
    for (size_t at = hash;; at++) {
        name_slot *slot = &slots_of(map)[at & (map->capacity - 1)];
        if (!slot->entry)
            return slot;
        const dotxsi_name_entry *entry = &map->entries[slot->entry - 1];
        if (name && slot->hash == hash && entry->scope == scope && strcmp(entry->name, name) == 0)
            return slot;
    }
}

const void *dotxsi_name_map_find(const dotxsi_name_map *map, const void *scope, const char *name)
{
    size_t entry =
        map->count ? probe_names(map, hash_name(map, scope, name), scope, name)->entry : 0;
    return entry ? map->entries[entry - 1].value : NULL;
}

static void grow_name_map(dotxsi_name_map *map)
{
    dotxsi_name_map old = *map;
    size_t capacity = old.capacity ? old.capacity * 2 : 32;

    map->entries = dotxsi_heap_resize(map->heap, NULL, capacity / 4,
                                      most_names(4) * sizeof *map->entries + 4 * sizeof(name_slot));
    map->capacity = capacity;
    memset(slots_of(map), 0, capacity * sizeof(name_slot));
    if (old.count)
        memcpy(map->entries, old.entries, old.count * sizeof *old.entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (slots_of(&old)[i].entry)
            *probe_names(map, slots_of(&old)[i].hash, NULL, NULL) = slots_of(&old)[i];
    dotxsi_heap_free(map->heap, old.entries);
}

const void *dotxsi_name_map_add(dotxsi_name_map *map, const void *scope, const char *name,
                                const void *value)
{
    uint32_t hash = hash_name(map, scope, name);

    if (map->count == most_names(map->capacity))
        grow_name_map(map);
    name_slot *slot = probe_names(map, hash, scope, name);
    if (slot->entry)
        return map->entries[slot->entry - 1].value;
    map->entries[map->count++] = (dotxsi_name_entry){scope, value, name};
    *slot = (name_slot){hash, (uint32_t)map->count};
    return NULL;
}

void dotxsi_name_map_reset(dotxsi_name_map *map, size_t expected)
{
    if (map->capacity > 8 * expected + 128) {
        dotxsi_heap_free(map->heap, map->entries);
        *map = (dotxsi_name_map){.heap = map->heap};
    } else if (map->count) {
        memset(slots_of(map), 0, map->capacity * sizeof(name_slot));
        map->count = 0;
    }
}

#include "core/base/map.h"

#define FIRST_CAPACITY 64

struct MapEntry {
    uint64_t first, second;
    void *value;
};

static MapEntry *probe(const Map *map, uint64_t first, uint64_t second)
{
    uint64_t hash = first * 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 32) ^ second) * 0xD6E8FEB86659FD93U;
    hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93U;
    for (uint32_t i = (uint32_t)(hash >> 32);; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->value || (entry->first == first && entry->second == second)) {
            return entry;
        }
    }
}

static void grow(Arena *arena, Map *map)
{
    const Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].value) {
            *probe(map, old.entries[i].first, old.entries[i].second) = old.entries[i];
        }
    }
}

void **map_slot(Arena *arena, Map *map, uint64_t first, uint64_t second)
{
    if (map->count * 2 >= map->capacity) {
        grow(arena, map);
    }
    MapEntry *entry = probe(map, first, second);
    if (!entry->value) {
        *entry = (MapEntry){first, second, NULL};
        map->count++;
    }
    return &entry->value;
}

void *map_find(const Map *map, uint64_t first, uint64_t second)
{
    return map->capacity ? probe(map, first, second)->value : NULL;
}

/* A hash map from a pair of integers to a pointer, in an arena. All zero is an empty map. */
#ifndef CORE_BASE_MAP_H
#define CORE_BASE_MAP_H

#include <stdint.h>

#include "core/base/arena.h"

typedef struct MapEntry MapEntry;

typedef struct {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

/* Returns the place of the key's value, which is NULL if the key is new. The place moves when
 * another key is added. */
void **map_slot(Arena *arena, Map *map, uint64_t first, uint64_t second);

/* Returns the key's value, or NULL. */
void *map_find(const Map *map, uint64_t first, uint64_t second);

#endif

/* A growable array in an arena. All zero is an empty list. Growing moves the items. */
#ifndef CORE_BASE_LIST_H
#define CORE_BASE_LIST_H

#include <stdint.h>

#include "core/base/arena.h"

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        uint32_t count, capacity;                                                                  \
    }

static inline void *list_reserve(Arena *arena, void *items, uint32_t count, uint32_t *capacity,
                                 size_t item_size)
{
    if (count < *capacity) {
        return items;
    }
    *capacity = count ? count * 2 : 4;
    return arena_enlarge(arena, items, count * item_size, count * item_size, *capacity * item_size);
}

/* The item must not itself push to the same list. */
#define LIST_PUSH(arena, list, item)                                                               \
    ((list)->items = list_reserve(arena, (void *)(list)->items, (list)->count, &(list)->capacity,  \
                                  sizeof *(list)->items),                                          \
     (list)->items[(list)->count] = (item), (void)(list)->count++)

#endif

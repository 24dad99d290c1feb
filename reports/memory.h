/* Heap memory outside the compiler. Running out ends the program with exit code 2 and a message,
 * because a report that lacks some of its rows would be a wrong one. */
#ifndef REPORTS_MEMORY_H
#define REPORTS_MEMORY_H

#include <stddef.h>

/* Returns what an allocating call returned, unless that is NULL. */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* As malloc, but a large block lies in huge pages where the system has them: touching it then takes
 * few page faults, and reading it at random misses the TLB less. */
void *malloc_huge(size_t size);

/* A growable array, which unlike an arena's list leaves no old copies behind: a million rows cannot
 * afford them. All zero is an empty one. Growing moves the items; free(items) ends it. */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

void *vector_grow(void *items, size_t needed, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

static inline void *vector_reserve(void *items, size_t needed, size_t *capacity, size_t item_size)
{
    return items && needed <= *capacity ? items : vector_grow(items, needed, capacity, item_size);
}

#define VECTOR_RESERVE(vector, more)                                                               \
    ((vector)->items = vector_reserve((void *)(vector)->items, (vector)->count + (more),           \
                                      &(vector)->capacity, sizeof *(vector)->items))

#define VECTOR_PUSH(vector, ...)                                                                   \
    (VECTOR_RESERVE(vector, 1), (vector)->items[(vector)->count] = (__VA_ARGS__),                  \
     (void)(vector)->count++)

/* Sorts with qsort_r, which may not be given the NULL of an empty vector. */
#define VECTOR_SORT(vector, order, context)                                                        \
    qsort_r(VECTOR_RESERVE(vector, 0), (vector)->count, sizeof *(vector)->items, order,            \
            (void *)(context))

/* For sorting: -1, 0 or 1. */
#define ORDER(first, second) (((first) > (second)) - ((first) < (second)))

typedef int ItemOrder(const void *first, const void *second, void *context);

/* Sorts only as far as the first `limit` items need, and leaves the rest in any order. */
void sort_first(void *items, size_t count, size_t item_size, size_t limit, ItemOrder *order,
                void *context);

#endif

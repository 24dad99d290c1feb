#include "reports/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)

void *allocated(void *memory)
{
    if (!memory) {
        fputs("shaderstat: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *malloc_huge(size_t size)
{
    if (size < HUGE_PAGE) {
        return malloc(size);
    }
    void *memory = NULL;
    if (posix_memalign(&memory, HUGE_PAGE, size) != 0) {
        return NULL;
    }
    madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

void *vector_grow(void *items, size_t needed, size_t *capacity, size_t item_size)
{
    *capacity = needed + needed / 2 + 8;
    return allocated(reallocarray(items, *capacity, item_size));
}

static void swap_bytes(char *first, char *second, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const char byte = first[i];
        first[i] = second[i];
        second[i] = byte;
    }
}

/* Whenever twice the limit have gathered, the lesser half goes, and the last that stays is the bar
 * for the rest. */
void sort_first(void *items, size_t count, size_t item_size, size_t limit, ItemOrder *order,
                void *context)
{
    if (!count || !limit) {
        return;
    }
    char *const bytes = items;
    size_t gathered = limit < count ? limit : count;
    const char *bar = bytes + (gathered - 1) * item_size;
    qsort_r(items, gathered, item_size, order, context);
    for (size_t i = gathered; i < count; i++) {
        if (order(bytes + i * item_size, bar, context) < 0) {
            swap_bytes(bytes + gathered++ * item_size, bytes + i * item_size, item_size);
        }
        if (gathered == 2 * limit || i + 1 == count) {
            qsort_r(items, gathered, item_size, order, context);
            gathered = limit;
        }
    }
}

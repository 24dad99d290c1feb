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

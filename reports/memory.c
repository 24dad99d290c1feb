#include "reports/memory.h"

#include <stdio.h>
#include <stdlib.h>

void *allocated(void *memory)
{
    if (!memory) {
        fputs("shaderstat: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *vector_grow(void *items, size_t needed, size_t *capacity, size_t item_size)
{
    *capacity = needed + needed / 2 + 8;
    return allocated(reallocarray(items, *capacity, item_size));
}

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

/* The one way out of the compiler when something is wrong: a longjmp to the boundary that the
 * caller set. All memory belongs to an arena, so nothing on the way needs cleaning up. */
#ifndef CORE_BASE_FAILURE_H
#define CORE_BASE_FAILURE_H

#include <setjmp.h>

#include "core/shaderstat.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    jmp_buf boundary;
    Outcome outcome;
    char message[256];
} Failure;

_Noreturn void failure_raise(Failure *failure, Outcome outcome, const char *format, ...)
    PRINTF_LIKE(3);

#endif

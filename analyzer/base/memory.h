/* Strings on the heap. Running out of memory ends the process, as in reports/memory.h. */
#ifndef ANALYZER_BASE_MEMORY_H
#define ANALYZER_BASE_MEMORY_H

#include "core/base/failure.h"
#include "reports/memory.h"

/* The caller frees the result. */
char *format_text(const char *format, ...) PRINTF_LIKE(1);

#endif

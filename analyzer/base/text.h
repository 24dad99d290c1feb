/* Small jobs on strings. Running out of memory ends the process, as in reports/memory.h. */
#ifndef ANALYZER_BASE_TEXT_H
#define ANALYZER_BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>

#include "core/base/failure.h"
#include "reports/memory.h"

typedef struct {
    char digits[sizeof "0123456789abcdef"];
} HashText;

/* Adds an item to a list on the heap, which starts as NULL. */
void append_item(char **list, const char *separator, const char *format, ...) PRINTF_LIKE(3);

bool starts_with(const char *text, const char *prefix);
/* In any letter case. */
bool has_extension(const char *name, const char *extension);
/* The "s" of a plural. */
const char *plural(size_t count);
HashText hash_text(uint64_t hash);

#endif

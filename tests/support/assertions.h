/* cmocka, with the headers that it needs first, and assertions about text. */
#ifndef TESTS_SUPPORT_ASSERTIONS_H
#define TESTS_SUPPORT_ASSERTIONS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "core/base/arena.h" /* for COUNT_OF */

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* The text must hold the parts, one after another. */
#define assert_in_order(text, ...)                                                                 \
    check_in_order(text, (const char *const[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)
void check_in_order(const char *text, const char *const *parts, const char *file, int line);

size_t occurrences(const char *text, const char *part);

#endif

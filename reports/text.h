/* Small jobs on strings. Running out of memory ends the process, as in reports/memory.h. */
#ifndef REPORTS_TEXT_H
#define REPORTS_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/failure.h"
#include "reports/memory.h"

typedef struct {
    char digits[sizeof "0123456789abcdef"];
} HashText;

/* Strings that the vector owns. */
typedef VECTOR(char *) Texts;
void texts_free(Texts *texts);

/* As sprintf, into memory that the caller frees. */
char *text_printf(const char *format, ...) PRINTF_LIKE(1);
char *text_vprintf(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));
/* Lengthens a string on the heap, which may start as NULL. The separator goes only between two
 * parts that are not empty. */
void append_item(char **list, const char *separator, const char *format, ...) PRINTF_LIKE(3);
/* A copy of valid UTF-8 that has about `limit` bytes at most. It loses its middle, since both ends
 * of a path tell it from others. */
char *text_shortened(const char *text, size_t limit);

/* The length of the plain, no-break or narrow no-break space that the text starts with, or zero. */
size_t space_length(const char *text);
/* The part between such spaces, or other white space, at either end. It cuts the text in place. */
char *trimmed(char *text);
/* In the order of their bytes. With a count of zero, `texts` may be NULL. */
void sort_texts(const char **texts, size_t count);

bool starts_with(const char *text, const char *prefix);
/* In any letter case. */
bool ends_with(const char *text, const char *suffix);
/* The length of the UTF-8 byte-order mark that the text starts with, or zero. */
size_t byte_order_mark_length(const char *text);
/* The "s" of a plural. */
const char *plural(size_t count);
HashText hash_text(uint64_t hash);

#endif

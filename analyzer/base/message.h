/* Messages on standard error. Each is one line after "shaderstat: ", in which bytes that a
 * terminal would obey or garble are shown as \xNN, so names from users' files can be passed as is.
 */
#ifndef ANALYZER_BASE_MESSAGE_H
#define ANALYZER_BASE_MESSAGE_H

#include <stdbool.h>

#include "core/base/failure.h"

#define CLEAR_LINE "\r\033[K"

typedef enum {
    EXIT_DONE = 0,
    EXIT_REJECTED = 1, /* the gate was broken, or `translate` met an unsupported feature */
    EXIT_ERROR = 2,    /* bad usage, or input that cannot be used */
} ExitCode;

void show_note(const char *format, ...) PRINTF_LIKE(1);
void show_warning(const char *format, ...) PRINTF_LIKE(1);
/* Always returns false, for `return show_error(...)`. */
bool show_error(const char *format, ...) PRINTF_LIKE(1);
/* The same, for a path and the reason in errno. */
bool cannot_read(const char *path);

#endif

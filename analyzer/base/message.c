#include "analyzer/base/message.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "reports/spelling.h"

enum { MAX_MESSAGE = 8192 };

__attribute__((format(printf, 2, 0))) static void print_line(const char *label, const char *format,
                                                             va_list arguments)
{
    char text[MAX_MESSAGE];
    vsnprintf(text, sizeof text, format, arguments);
    char *escaped = spell_for_terminal(text);
    /* On a terminal, a progress bar may be standing on this line. */
    const char *clear_line = isatty(STDERR_FILENO) ? CLEAR_LINE : "";
    fprintf(stderr, "%sshaderstat: %s%s\n", clear_line, label, escaped);
    free(escaped);
}

void show_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

void show_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("warning: ", format, arguments);
    va_end(arguments);
}

bool show_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("error: ", format, arguments);
    va_end(arguments);
    return false;
}

bool cannot_read(const char *path)
{
    return show_error("cannot read %s: %s", path, strerror(errno));
}

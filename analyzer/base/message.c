#include "analyzer/base/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wctype.h>

enum { MAX_MESSAGE = 8192, ESCAPE_LENGTH = 4 };

static void escape(char *out, const char *text)
{
    while (*text) {
        wchar_t character = 0;
        const int length = mbtowc(&character, text, MB_CUR_MAX);
        if (length > 0 && iswprint((wint_t)character)) {
            out = mempcpy(out, text, (size_t)length);
            text += length;
        } else {
            out += snprintf(out, ESCAPE_LENGTH + 1, "\\x%02x", (unsigned char)*text++);
        }
    }
    *out = '\0';
}

__attribute__((format(printf, 2, 0))) static void print_line(const char *label, const char *format,
                                                             va_list arguments)
{
    char text[MAX_MESSAGE];
    char escaped[MAX_MESSAGE * ESCAPE_LENGTH];
    vsnprintf(text, sizeof text, format, arguments);
    escape(escaped, text);
    /* On a terminal, a progress bar may be standing on this line. */
    const char *clear_line = isatty(STDERR_FILENO) ? "\r\033[K" : "";
    fprintf(stderr, "%sshaderstat: %s%s\n", clear_line, label, escaped);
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

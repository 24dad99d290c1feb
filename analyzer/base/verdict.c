#include "analyzer/base/verdict.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

static void collapse_spaces(char *text)
{
    char *end = text;
    for (const char *next = text; *next; next++) {
        if (!isspace((unsigned char)*next)) {
            *end++ = *next;
        } else if (next[1] && !isspace((unsigned char)next[1])) {
            *end++ = ' ';
        }
    }
    *end = '\0';
}

bool refuse(Verdict *verdict, Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->message, sizeof verdict->message, format, arguments);
    va_end(arguments);
    collapse_spaces(verdict->message);
    verdict->status = status;
    return false;
}

#include "core/base/failure.h"

#include <stdarg.h>
#include <stdio.h>

void failure_raise(Failure *failure, Outcome outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    failure->outcome = outcome;
    longjmp(failure->boundary, 1);
}

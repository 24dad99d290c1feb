/* A row's status and message, on their way from whatever stopped a module. All zero is ok. */
#ifndef ANALYZER_BASE_VERDICT_H
#define ANALYZER_BASE_VERDICT_H

#include "core/base/failure.h"
#include "reports/row.h"

typedef struct {
    Status status;
    char message[320];
} Verdict;

/* The message is put on one line. Always returns false, for `return refuse(...)`. */
bool refuse(Verdict *verdict, Status status, const char *format, ...) PRINTF_LIKE(3);

#endif

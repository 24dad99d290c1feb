/* Takes apart one line of a shader-db log. It knows the three ways in which drivers word their
 * statistics, and no list of metrics. All results point into the line. */
#ifndef REPORTS_IMPORT_LOG_LINE_H
#define REPORTS_IMPORT_LOG_LINE_H

#include <stdbool.h>

#include "reports/memory.h"

typedef struct {
    const char *text;
    size_t length;
} Slice;

typedef struct {
    Slice name;
    double value;
} LogField;

/* All zero is an empty one. It may be used for line after line; free(fields.items) ends it. */
typedef struct {
    Slice path;
    Slice stage; /* in the driver's words, with Intel's width: "FS SIMD16" */
    VECTOR(LogField) fields;
    const char *fault; /* where a garbled line stops making sense */
} LogLine;

typedef enum { LOG_OTHER, LOG_STATISTICS, LOG_GARBLED } LogLineKind;

/* `text` ends with a NUL, and has no line end or trailing space. */
LogLineKind log_line_parse(LogLine *line, const char *text);

#endif

/* Figures that a tool or a driver names itself. They are packed into bytes, so that a row can carry
 * any number of them between processes. */
#ifndef REPORTS_COUNTERS_H
#define REPORTS_COUNTERS_H

#include <stdbool.h>

#include "reports/memory.h"

/* Of different names in one run, beyond shaderstat's own metrics. */
#define MAX_COUNTERS 200

/* The name is a column's: lower_snake_case, and none of a run file's columns of text. One of
 * shaderstat's own metrics may be named, and the value then goes in that column. */
typedef struct {
    const char *name;
    double value; /* NAN leaves the cell empty */
} Counter;

typedef struct {
    const char *bytes;
    size_t size;
} Counters;

/* All zero is empty, and so is a list whose `count` is set to zero. free(items) ends it. */
typedef VECTOR(char) CounterList;

void counters_add(CounterList *list, const char *name, double value);
/* They last until the list changes. */
Counters counters_of(const CounterList *list);

/* Takes the first off `rest`. False if there is none. */
bool counters_next(Counters *rest, Counter *counter);

#endif

/* Two targets as the two sides of a comparison, such as an outside compiler's MSL and our own.
 *
 * Each side gets one row for each entry point, and only the metrics that both targets have. Both go
 * under the head's target, with no variant, so that their rows match and rules can name them. */
#ifndef REPORTS_BETWEEN_H
#define REPORTS_BETWEEN_H

#include "reports/table.h"

typedef struct {
    const Table *run;
    const char *choice; /* TARGET, which means an entry point's first variant, or TARGET/VARIANT */
    Table *table;       /* empty, and with the run's catalog */
} BetweenSide;

/* Fills both tables. Returns NULL, or a message for the caller to free. */
char *tables_between(BetweenSide base, BetweenSide head);

#endif

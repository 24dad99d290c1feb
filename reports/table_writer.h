/* Turns a table that was read with `verbatim` set back into rows of a run file. */
#ifndef REPORTS_TABLE_WRITER_H
#define REPORTS_TABLE_WRITER_H

#include "reports/table.h"

/* Adds the names of the columns that are none of shaderstat's own metrics. */
void table_list_counters(const Table *table, Interner *names);
/* The row borrows from the table and from `figures`, whose contents it replaces. */
Row table_row(const Table *table, uint32_t index, CounterList *figures);
/* False, with nothing written, if the table has more than MAX_COUNTERS. */
bool table_write(const Table *table, FILE *stream, RunFormat format);

#endif

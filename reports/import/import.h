/* Reads a file of results into a table. The format is told from the content, and the file is read
 * once from start to end, so it may be a pipe. docs/formats.md says what is accepted. */
#ifndef REPORTS_IMPORT_IMPORT_H
#define REPORTS_IMPORT_IMPORT_H

#include "reports/table.h"

/* Fills a fresh table from its path. Returns NULL or else, for the caller to free, a message with
 * file, line and cause; the table is then fit only to be freed. */
char *table_import(Table *table);

#endif

/* Reads what `fossilize-replay --enable-pipeline-stats` writes, for one archive or for many in a
 * row: a row for each executable of each pipeline, named APP/PIPELINE. Each time is kept once, on a
 * row that does not depend on the order of the file. docs/reference/mesa.md has the rules. */
#ifndef REPORTS_IMPORT_FOSSILIZE_H
#define REPORTS_IMPORT_FOSSILIZE_H

#include "reports/import/sheet.h"

void import_fossilize(const Sheet *sheet);

#endif

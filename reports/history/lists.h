/* Writes and reads the lists that have a number for each row of a run, for this folder alone. What
 * is read lies in the history's file, in the run's order, until the next call. */
#ifndef REPORTS_HISTORY_LISTS_H
#define REPORTS_HISTORY_LISTS_H

#include "reports/history/file.h"

/* Changes `keys`. */
void pack_keys(History *history, Numbers *keys, Bytes *packed);
/* Fills `keys`, each of which is in the catalog, and `numbers` with the version of each row. */
bool read_versions_of(History *history, const RecordedRun *run);

void write_figures(History *history, int64_t run, const char *metric, size_t round,
                   const Column *figures, size_t row_count);
/* Fills `keys`, and `numbers` for figure_of. The run must have this list. */
bool read_figures(History *history, const RecordedRun *run, const char *metric, size_t round,
                  bool *whole);

#endif

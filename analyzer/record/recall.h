/* Finds recorded commits by the user's names for them, and reads their runs. */
#ifndef ANALYZER_RECORD_RECALL_H
#define ANALYZER_RECORD_RECALL_H

#include "reports/history/history.h"

/* `name` is whatever git takes for a commit or, also without the repository, the start of a hash.
 * NULL after saying why. */
const RecordedRun *find_recorded(const History *history, const char *name);

/* Fills fresh tables, each from the commit that its `path` names. That becomes a label, which
 * `labels` owns. Says why it fails. */
bool recall_runs(const char *history_path, Table *const *tables, size_t count, Texts *labels);

#endif

/* Gives a recorded run back. */
#ifndef REPORTS_HISTORY_RESTORE_H
#define REPORTS_HISTORY_RESTORE_H

#include "reports/history/history.h"

/* Fills a fresh table as table_import would from the run's file, but for its warnings. */
bool history_restore(History *history, const RecordedRun *run, Table *table);

#endif

/* A summary's tables, for every format that people read. */
#ifndef REPORTS_RENDER_SUMMARY_TABLES_H
#define REPORTS_RENDER_SUMMARY_TABLES_H

#include "reports/render/grid.h"
#include "reports/summary.h"

#define DUPLICATES_FORMAT "%s of %s shaders"
#define MESSAGES_TITLE "Commonest reasons for rows that are not ok"

Grid summary_statuses(const Summary *summary);
/* No heading: rows, target, status and message. */
Grid summary_messages(const Summary *summary, size_t limit);
Grid summary_totals(const Summary *summary);
/* Empty if the run has no such figures. */
Grid summary_ssa(const Summary *summary);

#endif

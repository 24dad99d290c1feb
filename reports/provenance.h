/* Says how the circumstances of two runs differ. What either run does not record is no difference,
 * and neither are the commit and the date, which are expected to. */
#ifndef REPORTS_PROVENANCE_H
#define REPORTS_PROVENANCE_H

#include "reports/run_info.h"
#include "reports/text.h"

void note_provenance(Texts *notes, const RunInfo *base, const RunInfo *head);

#endif

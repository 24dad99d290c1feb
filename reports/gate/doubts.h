/* What a report may show with a warning, but a gate must not rest on: figures and statuses that may
 * have been misread. Only what a rule reads counts. */
#ifndef REPORTS_GATE_DOUBTS_H
#define REPORTS_GATE_DOUBTS_H

#include "reports/gate/gate.h"

/* For a judgement that has its findings. Returns NULL, or the first doubt, which the caller frees.
 */
char *find_doubt(const Judgement *judgement);

#endif

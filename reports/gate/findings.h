/* One rule held against the figures of a comparison. For the gate's own use. */
#ifndef REPORTS_GATE_FINDINGS_H
#define REPORTS_GATE_FINDINGS_H

#include "reports/gate/gate.h"

/* Adds a finding for each target in which the rule matches a measured pair. Returns how many. */
size_t add_findings(Judgement *judgement, const Rule *rule);

#endif

/* How the gate's judgement reads. Every format takes its words from here, so that all agree.
 * The caller frees each string, and spells it for its medium, since it holds users' names. */
#ifndef REPORTS_RENDER_GATE_H
#define REPORTS_RENDER_GATE_H

#include "reports/gate/gate.h"
#include "reports/render/render.h"

/* "Gate passed: 2 rules kept", "Gate broken: 1 of 2 rules exceeded, 3 rows newly failing". */
char *judgement_headline(const Judgement *judgement);
/* "model/simd8", as a rule names it; empty for rows without a target. */
char *finding_scope(const Finding *finding);
/* "1,000 -> 1,100 (+10.00%)", "2 of 40 rows past the limit", or why a time is undecided. */
char *finding_figures(const Finding *finding);
/* "0 -> 4 (+inf%)". */
char *offender_figures(const Finding *finding, const Offender *offender);
/* "3 rows newly failing". */
char *breach_summary(const Judgement *judgement, BreachKind kind);
/* "ok -> failed: the message", or the metrics that became empty. */
char *breach_cause(const Judgement *judgement, BreachKind kind, RowPair pair);

/* The headline, and a line for each thing that did not pass; nothing if all did, and
 * base hid no row. */
Texts judgement_in_brief(const Judgement *judgement);

/* Each does nothing if the page has no judgement. */
void render_gate_text(Page page);
/* The member `gate` of an object that is open. */
void render_gate_json(Page page);

#endif

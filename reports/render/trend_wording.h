/* What a trend's text and its page say alike. */
#ifndef REPORTS_RENDER_TREND_WORDING_H
#define REPORTS_RENDER_TREND_WORDING_H

#include "reports/render/wording.h"
#include "reports/trend/trend.h"

#define HASH_DIGITS 12
#define DAY_LENGTH ((int)sizeof "2000-01-01" - 1)

/* A chained value has more digits than mean anything. */
Figure figure_chained(double value, const Series *series);
/* The step of a count in a collection is one of the whole corpus too, so lists pass over it. */
bool step_is_listed(const Trend *trend, const Step *step);
/* In percent, for ranking. */
double step_size(const Step *step);

/* The caller frees these. The last two say why the step may belong to another commit, and are NULL
 * if it cannot. */
char *cause_name(const Cause *cause, const Series *series);
char *step_doubts(const Trend *trend, const Step *step);
char *commit_doubts(const TrendCommit *commit);

#endif

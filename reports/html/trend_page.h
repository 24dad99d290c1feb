/* The two halves of a trend's page: the steps, which are markup and so need no script, and the data
 * that assets/trend.js draws. Each keeps within its room, and says what it leaves out. */
#ifndef REPORTS_HTML_TREND_PAGE_H
#define REPORTS_HTML_TREND_PAGE_H

#include "reports/html/html.h"
#include "reports/render/trend_wording.h"

/* A commit's hash, subject and date. */
void html_trend_commit(Html *html, const TrendCommit *commit);
void html_trend_steps(Html *html, const Trend *trend);
/* A TrendData of assets/trend_data.js. The page gets a line for whatever does not fit. */
cJSON *html_trend_data(Html *html, const Trend *trend);

#endif

/* What the pages of a comparison and of a summary share. Each shows one view at a time: a target's
 * rows in one metric. assets/views.js is the other half. */
#ifndef REPORTS_HTML_VIEWS_H
#define REPORTS_HTML_VIEWS_H

#include "reports/groups.h"
#include "reports/html/html.h"

#define HTML_MOST_VIEWS 400
/* Of a list of rows or messages. */
#define HTML_MOST_LINES 500

/* An object with the view's `target` and `metric`. */
cJSON *html_view(GroupNames group, const MetricInfo *metric);
/* The place that the script fills. It stays hidden without views, or without scripts. */
void html_views_section(Html *html, const char *title);
/* As html_end, for a script that also uses views.js and table.js. */
void html_views_end(Html *html, cJSON *data, const char *script);

#endif

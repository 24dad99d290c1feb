/* The data behind a comparison's charts and its table of rows: a view for each target and metric in
 * which rows moved. It keeps within HTML_DATA_ROOM by listing only the worst and best rows of each
 * view. Histograms count every row. assets/comparison.js describes the form. */
#ifndef REPORTS_HTML_COMPARISON_VIEWS_H
#define REPORTS_HTML_COMPARISON_VIEWS_H

#include <cjson/cJSON.h>

#include "reports/compare.h"

cJSON *comparison_views(const Comparison *comparison);

#endif

/* The frame of every page: one file that holds its styles, scripts and data, and may request
 * nothing. Text from users' files stays text, is spelled as on a terminal, and loses its middle if
 * it is very long. Tables and notes have a bounded size, and say what they cut. */
#ifndef REPORTS_HTML_HTML_H
#define REPORTS_HTML_HTML_H

#include <cjson/cJSON.h>

#include "reports/metric.h"
#include "reports/render/grid.h"

/* No page is larger, in bytes, if its data keeps within HTML_DATA_ROOM. */
#define HTML_LIMIT 5000000
#define HTML_DATA_ROOM 3200000

typedef struct {
    FILE *stream;
    size_t size; /* of what has been written */
} Html;

/* Opens the document. `style` is the page's own, or NULL: see assets.mk for such strings. */
Html html_begin(FILE *stream, const char *title, const char *style);
/* Closes it, and frees `data`, which `script` gets from pageData(). The script may use all that
 * dom.js, wording.js and plot.js export. */
void html_end(Html *html, cJSON *data, const char *script);

/* Written as it is, so it must hold nothing from a user's file. */
void html_markup(Html *html, const char *format, ...) PRINTF_LIKE(2);
/* An element that holds text. `tag` may have attributes after the name. */
void html_element(Html *html, const char *tag, const char *format, ...) PRINTF_LIKE(3);
void html_notes(Html *html, const Texts *notes);
/* Says that the page has no room for `count` more of something, such as "line", if it is not 0. */
void html_left_out(Html *html, size_t count, const char *what);

/* A table for each heading of the grid, which it frees. The first lines, if they have no heading,
 * get `headings`, with bars between. Columns that are empty below their heading are left out. */
void html_grid(Html *html, Grid grid, const char *headings);
/* The same under a title that folds it away. An empty grid leaves nothing. `unlisted` counts the
 * entries that the grid lacks. */
void html_fold(Html *html, const char *title, Grid grid, const char *headings, size_t unlisted);

/* Parts of a page's data. */
cJSON *html_string(const char *text);
/* Its `name`, `unit` and `moreIsBetter`: a Metric of wording.js. */
cJSON *html_metric(const MetricInfo *metric);
/* Gives an object a member, whose name must be a literal. */
void html_set(cJSON *object, const char *name, cJSON *value);
/* Appends a value to an array if that many bytes are left in `room`, and else frees it. */
bool html_append(cJSON *array, cJSON *value, size_t *room);

#endif

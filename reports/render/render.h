/* Writes comparisons, summaries and trends. Renderers only lay out what they are given, so all
 * formats agree. The caller checks the stream for errors. docs/formats.md describes CSV and JSON.
 */
#ifndef REPORTS_RENDER_RENDER_H
#define REPORTS_RENDER_RENDER_H

#include <stdio.h>

#include "reports/compare.h"
#include "reports/gate/gate.h"
#include "reports/summary.h"
#include "reports/trend/trend.h"

typedef struct {
    FILE *stream;
    size_t list_limit;          /* how many entries a list for people shows */
    const Judgement *judgement; /* NULL without a gate */
} Page;

typedef struct {
    const char *name, *purpose;
    const char *extensions[2]; /* of the files that get it by default */
    void (*comparison)(const Comparison *comparison, Page page);
    void (*summary)(const Summary *summary, Page page); /* NULL if it has no form for one */
    void (*trend)(const Trend *trend, Page page);       /* likewise */
    bool totals_only; /* it has no place for notes and rows left out: see render_caveats */
} ReportFormat;

/* The default comes first. A format without a name ends them. */
extern const ReportFormat REPORT_FORMATS[];

/* A comparison's notes and the rows that it leaves out, as text. */
void render_caveats(const Comparison *comparison, Page page);

void render_comparison_text(const Comparison *comparison, Page page);
void render_comparison_markdown(const Comparison *comparison, Page page);
void render_comparison_html(const Comparison *comparison, Page page);
void render_comparison_csv(const Comparison *comparison, Page page);
void render_comparison_json(const Comparison *comparison, Page page);
void render_comparison_shader_db(const Comparison *comparison, Page page);
void render_summary_text(const Summary *summary, Page page);
void render_summary_markdown(const Summary *summary, Page page);
void render_summary_html(const Summary *summary, Page page);
void render_summary_csv(const Summary *summary, Page page);
void render_summary_json(const Summary *summary, Page page);
void render_trend_text(const Trend *trend, Page page);
void render_trend_csv(const Trend *trend, Page page);
void render_trend_json(const Trend *trend, Page page);
void render_trend_html(const Trend *trend, Page page);

/* Whether a comparison's web page should have totals by collection without being asked. */
bool html_wants_collections(const Table *head);

#endif

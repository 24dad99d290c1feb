#include <stdlib.h>
#include <sys/param.h>

#include "reports/html/comparison_views.h"
#include "reports/html/views.h"
#include "reports/render/comparison_tables.h"
#include "reports/render/gate.h"
#include "reports/render/gate_tables.h"
#include "reports/render/render.h"
#include "reports/render/times.h"
#include "reports/render/wording.h"

extern const char ASSET_comparison_js[];

/* Totals for more would not fit the page, and would take much memory. */
#define MOST_COLLECTIONS 1000
#define MOST_GATE_LISTS 20

static size_t count_collections(const Table *run)
{
    Interner names = {0};
    for (size_t i = 0; i < run->rows.count; i++) {
        intern(&names, &run->rows.items[i].collection, sizeof(Name));
    }
    const size_t count = names.starts.count;
    interner_free(&names);
    return count;
}

bool html_wants_collections(const Table *head)
{
    const size_t count = count_collections(head);
    return count > 1 && count <= MOST_COLLECTIONS;
}

static size_t unlisted(size_t count)
{
    return count - MIN(count, HTML_MOST_LINES);
}

static void write_side(Html *html, const char *side, const Table *run)
{
    html_markup(html, "<dt>%s</dt>", side);
    html_element(html, "dd", "%s, %s%s", run->path, figure_rows(run->rows.count).text,
                 run->incomplete ? " (incomplete)" : "");
}

static void write_gate(Html *html, const Judgement *judgement)
{
    html_markup(html, "<section id=gate>\n");
    html_grid(html, findings_grid(judgement), "outcome|rule|target|figures");
    const GateLists lists = judgement_lists(judgement, HTML_MOST_LINES);
    for (size_t i = 0; i < lists.count; i++) {
        GateList *list = &lists.items[i];
        if (i < MOST_GATE_LISTS) {
            list->title[strlen(list->title) - strlen(":")] = '\0';
            html_fold(html, list->title, list->grid, ROW_HEADINGS "change", unlisted(list->count));
        } else {
            grid_free(&list->grid);
        }
        free(list->title);
    }
    html_left_out(html, lists.count - MIN(lists.count, MOST_GATE_LISTS), "list");
    html_markup(html, "</section>\n");
    free(lists.items);
}

static Html begin_with_verdict(const Comparison *comparison, Page page)
{
    char *headline = comparison_headline(comparison);
    char *verdict = page.judgement ? judgement_headline(page.judgement) : NULL;
    Html html = html_begin(page.stream, verdict ? verdict : headline, NULL);
    html_markup(&html, "<p class=muted>shaderstat comparison</p>\n");
    if (verdict) {
        char *tag = text_printf("h1 class=%s", gate_outcome_name(page.judgement->outcome));
        html_element(&html, tag, "%s", verdict);
        free(tag);
    }
    html_element(&html, verdict ? "p" : "h1", "%s", headline);
    free(verdict);
    free(headline);
    html_markup(&html, "<dl>\n");
    write_side(&html, "base", comparison->base);
    write_side(&html, "head", comparison->head);
    html_markup(&html, "</dl>\n");
    return html;
}

static void write_totals(Html *html, const Comparison *comparison)
{
    html_markup(html, "<section id=totals><h2>Totals</h2>\n");
    html_element(html, "p class=muted", "They cover what is ok on both sides: %s.",
                 figure_rows(comparison->compared_rows).text);
    html_grid(html, totals_grid(comparison, TOTALS_NEWS), "");
    html_fold(html, "All totals, with each variant and what is unchanged",
              totals_grid(comparison, TOTALS_ALL), "", 0);
    html_fold(html, TIMES_TITLE, times_grid(comparison), "", 0);
    html_fold(html, AFFECTED_TITLE, affected_grid(comparison, HTML_MOST_LINES), "", 0);
    html_fold(html, SPREAD_TITLE, spread_grid(comparison, HTML_MOST_LINES), "", 0);
    html_markup(html, "</section>\n");
}

static void write_collections(Html *html, const Comparison *comparison)
{
    const Grid grid = collections_grid(comparison, HTML_MOST_LINES);
    if (grid.lines.count) {
        html_markup(html, "<section id=collections><h2>By collection</h2>\n<p class=muted>A dot is "
                          "no change, and a dash is not measured.</p>\n");
        html_grid(html, grid, "");
        html_markup(html, "</section>\n");
    } else if (!comparison->options->by_collection &&
               count_collections(comparison->head) > MOST_COLLECTIONS) {
        html_element(html, "p class=cut",
                     "The page leaves out totals by collection, since there are more than %s; "
                     "--by collection adds them.",
                     figure_count(MOST_COLLECTIONS).text);
    }
}

static void fold_list(Html *html, const char *name, size_t count, Grid grid)
{
    char *title = text_printf("%s: %s", name, figure_rows(count).text);
    html_fold(html, title, grid, ROW_HEADINGS "detail", unlisted(count));
    free(title);
}

static void write_lists(Html *html, const Comparison *comparison)
{
    html_markup(html, "<section id=left-out><h2>Rows left out</h2>\n");
    size_t total = 0;
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        const size_t count = comparison_listed_rows(comparison, kind);
        fold_list(html, left_out_title(kind), count,
                  left_out_grid(comparison, kind, HTML_MOST_LINES));
        total += count;
    }
    html_markup(html, "%s</section>\n", total ? "" : "<p class=muted>There are none to list.</p>");
    if (comparison->output_changed.count) {
        html_markup(html, "<h2>Changed output</h2>\n");
        fold_list(html, OUTPUT_CHANGED_TITLE, comparison->output_changed.count,
                  output_changed_grid(comparison, HTML_MOST_LINES));
    }
}

/* The charts open on the first rule that was broken. */
static void add_broken_view(cJSON *data, const Judgement *judgement)
{
    for (size_t i = 0; judgement && i < judgement->findings.count; i++) {
        const Finding *finding = &judgement->findings.items[i];
        if (finding->outcome == GATE_BROKEN) {
            html_set(data, "broken", html_view(finding->total.group, finding->total.metric));
            return;
        }
    }
}

void render_comparison_html(const Comparison *comparison, Page page)
{
    Html html = begin_with_verdict(comparison, page);
    html_notes(&html, &comparison->base->warnings);
    html_notes(&html, &comparison->head->warnings);
    html_notes(&html, &comparison->notes);
    if (page.judgement) {
        write_gate(&html, page.judgement);
    }
    write_totals(&html, comparison);
    html_views_section(&html, "Rows that changed");
    write_collections(&html, comparison);
    write_lists(&html, comparison);
    cJSON *data = comparison_views(comparison);
    add_broken_view(data, page.judgement);
    html_views_end(&html, data, ASSET_comparison_js);
}

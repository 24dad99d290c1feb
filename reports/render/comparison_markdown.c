#include <stdlib.h>

#include "reports/render/comparison_tables.h"
#include "reports/render/gate.h"
#include "reports/render/gate_tables.h"
#include "reports/render/markdown.h"
#include "reports/render/render.h"
#include "reports/render/times.h"
#include "reports/render/wording.h"

static void add_verdict(Markdown *document, const Comparison *comparison,
                        const Judgement *judgement)
{
    markdown_section(document);
    if (judgement) {
        char *verdict = judgement_headline(judgement);
        markdown_say(document, "###", "%s", verdict);
        free(verdict);
    }
    char *headline = comparison_headline(comparison);
    markdown_say(document, judgement ? "**Changes:**" : "###", "%s", headline);
    free(headline);
    if (judgement) {
        markdown_grid(document, findings_grid(judgement), "outcome|rule|target|figures");
    }
}

static void add_notes(Markdown *document, const Comparison *comparison)
{
    markdown_section(document);
    /* A reviewer does not see the job's standard error. */
    markdown_notes(document, &comparison->base->warnings);
    markdown_notes(document, &comparison->head->warnings);
    markdown_notes(document, &comparison->notes);
}

static void fold_grid(Markdown *document, const char *label, Grid grid, const char *headings)
{
    markdown_fold(document, "%s", label);
    markdown_grid(document, grid, headings);
}

static void fold_gate_lists(Markdown *document, Page page)
{
    markdown_fold(document, "Rows that break the gate");
    const GateLists lists = judgement_lists(page.judgement, page.list_limit);
    for (size_t i = 0; i < lists.count; i++) {
        markdown_say(document, "####", "%s", lists.items[i].title);
        markdown_grid(document, lists.items[i].grid, ROW_HEADINGS "change");
        markdown_remainder(document, lists.items[i].count, page.list_limit);
        free(lists.items[i].title);
    }
    free(lists.items);
}

static void fold_list(Markdown *document, const char *title, size_t count, Grid grid, size_t limit)
{
    markdown_fold(document, "%s: %s", title, figure_rows(count).text);
    markdown_grid(document, grid, ROW_HEADINGS "detail");
    markdown_remainder(document, count, limit);
}

void render_comparison_markdown(const Comparison *comparison, Page page)
{
    const size_t limit = page.list_limit;
    Markdown document = {0};
    add_verdict(&document, comparison, page.judgement);
    add_notes(&document, comparison);
    markdown_section(&document);
    markdown_grid(&document, totals_grid(comparison, TOTALS_NEWS), "");

    if (page.judgement) {
        fold_gate_lists(&document, page);
    }
    fold_grid(&document, TIMES_TITLE, times_grid(comparison), "");
    fold_grid(&document, RANKED_TITLE, ranked_grid(comparison, limit), "");
    fold_grid(&document, COLLECTIONS_TITLE, collections_grid(comparison, limit), "");
    fold_grid(&document, AFFECTED_TITLE, affected_grid(comparison, limit), "");
    fold_grid(&document, SPREAD_TITLE, spread_grid(comparison, limit), "");
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        fold_list(&document, left_out_title(kind), comparison_listed_rows(comparison, kind),
                  left_out_grid(comparison, kind, limit), limit);
    }
    fold_list(&document, OUTPUT_CHANGED_TITLE, comparison->output_changed.count,
              output_changed_grid(comparison, limit), limit);
    markdown_fold(&document, "All totals, of what is ok on both sides: %s",
                  figure_rows(comparison->compared_rows).text);
    markdown_grid(&document, sides_grid(comparison), "side|run|size");
    markdown_grid(&document, totals_grid(comparison, TOTALS_ALL), "");
    markdown_finish(&document, page.stream);
}

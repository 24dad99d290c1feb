#include <stdlib.h>
#include <sys/param.h>

#include "core/base/arena.h"
#include "reports/distribution.h"
#include "reports/html/views.h"
#include "reports/render/render.h"
#include "reports/render/summary_tables.h"
#include "reports/render/wording.h"

extern const char ASSET_summary_js[];

/* A Box of assets/summary.js. */
static cJSON *box_of(const char *collection, Distribution found)
{
    const double figures[] = {(double)found.rows,  found.spread.min,     found.lower_quartile,
                              found.spread.median, found.upper_quartile, found.spread.max,
                              found.spread.mean,   found.total};
    cJSON *box = allocated(cJSON_CreateDoubleArray(figures, COUNT_OF(figures)));
    cJSON_AddItemToArray(box, html_string(*collection ? collection : "(whole corpus)"));
    return box;
}

/* Its boxes take no more than `room`, and never so little that the whole corpus's is missing. */
static cJSON *view_of(const Table *run, const MetricTotal *total, const Partition *parts,
                      size_t room)
{
    cJSON *view = html_view(total->group, total->metric);
    cJSON *boxes = allocated(cJSON_AddArrayToObject(view, "boxes"));
    size_t done = 0;
    for (; done < MIN(parts->count, 1 + HTML_MOST_LINES); done++) {
        const CollectionRows *part = &parts->items[done];
        const Distribution found = distribution_of(run, total->metric, part);
        if (found.rows && !html_append(boxes, box_of(part->collection, found), &room)) {
            break;
        }
    }
    html_set(view, "collectionsLeftOut", cJSON_CreateNumber((double)(parts->count - done)));
    return view;
}

static cJSON *summary_views(const Summary *summary)
{
    cJSON *data = allocated(cJSON_CreateObject());
    cJSON *views = allocated(cJSON_AddArrayToObject(data, "views"));
    size_t room = HTML_DATA_ROOM;
    /* Half of the room is kept for the names of targets and metrics. */
    const size_t share = room / 2 / MIN(summary->totals.count + 1, HTML_MOST_VIEWS);
    size_t wanted = 0;
    size_t added = 0;
    Partition parts = {0};
    for (size_t i = 0; i < summary->totals.count; i++) {
        const MetricTotal *total = &summary->totals.items[i];
        if (total->group.redundant || ++wanted > HTML_MOST_VIEWS) {
            continue;
        }
        if (!i || !same_group(total->group, total[-1].group)) {
            partition_free(&parts);
            parts = partition_by_collection(summary->run, total->group);
        }
        added += html_append(views, view_of(summary->run, total, &parts, share), &room);
    }
    partition_free(&parts);
    html_set(data, "viewsLeftOut", cJSON_CreateNumber((double)(wanted - added)));
    return data;
}

static Html begin_with_run(const Summary *summary, FILE *stream)
{
    const Table *run = summary->run;
    char *title = text_printf("%s in %s%s", figure_rows(run->rows.count).text, run->path,
                              run->incomplete ? " (incomplete)" : "");
    Html html = html_begin(stream, title, NULL);
    html_markup(&html, "<p class=muted>shaderstat summary</p>\n");
    html_element(&html, "h1", "%s", title);
    free(title);
    html_markup(&html, "<dl>\n");
    if (summary->duplicates) {
        html_markup(&html, "<dt>duplicates</dt>");
        html_element(&html, "dd", DUPLICATES_FORMAT, figure_count(summary->duplicates).text,
                     figure_count(summary->shaders).text);
    }
    if (*run->info.settings) {
        html_markup(&html, "<dt>settings</dt>");
        html_element(&html, "dd", "%s", run->info.settings);
    }
    html_markup(&html, "</dl>\n");
    html_notes(&html, &run->warnings);
    return html;
}

void render_summary_html(const Summary *summary, Page page)
{
    Html html = begin_with_run(summary, page.stream);
    html_markup(&html, "<section id=statuses><h2>Statuses</h2>\n");
    html_grid(&html, summary_statuses(summary), "");
    const size_t messages = MIN(summary->messages.count, HTML_MOST_LINES);
    html_fold(&html, MESSAGES_TITLE, summary_messages(summary, messages),
              "rows|target|status|message", summary->messages.count - messages);
    html_markup(&html, "</section>\n");
    html_views_section(&html, "Distributions by collection");
    html_markup(&html, "<section id=run-totals><h2>Totals</h2>\n<p class=muted>They cover the rows "
                       "that are ok.</p>\n");
    html_fold(&html, "SSA registers by collection", summary_ssa(summary), "", 0);
    html_grid(&html, summary_totals(summary), "");
    html_markup(&html, "</section>\n");
    html_views_end(&html, summary_views(summary), ASSET_summary_js);
}

#include "reports/html/trend_page.h"

#include <stdlib.h>

#include "reports/render/render.h"

extern const char ASSET_trend_css[], ASSET_trend_data_js[], ASSET_trend_chart_js[],
    ASSET_trend_js[];

static void write_end(Html *html, const char *word, const TrendCommit *commit)
{
    html_markup(html, "<p class=commit><span class=muted>%s</span>", word);
    html_trend_commit(html, commit);
    html_markup(html, "</p>\n");
}

static void write_range(Html *html, const Trend *trend)
{
    const size_t count = trend->commits.count;
    html_element(html, "p class=muted", "shaderstat trend of %s", trend->path);
    html_element(html, "h1", "%s recorded commit%s", figure_count(count).text, plural(count));
    html_markup(html, "<div id=range>\n");
    if (count > 1) {
        write_end(html, "from", &trend->commits.items[0]);
    }
    if (count > 0) {
        write_end(html, count > 1 ? "to" : "at", &trend->commits.items[count - 1]);
    }
    html_markup(html, "</div>\n");
}

void render_trend_html(const Trend *trend, Page page)
{
    char *title = text_printf("Trend of %s", trend->path);
    Html html = html_begin(page.stream, title, ASSET_trend_css);
    write_range(&html, trend);
    html_notes(&html, &trend->notes);
    html_trend_steps(&html, trend);

    html_markup(&html, "<h2>Lines</h2>\n");
    cJSON *data = html_trend_data(&html, trend);
    html_markup(&html, "<div id=lines></div>\n");
    char *script = text_printf("%s%s%s", ASSET_trend_data_js, ASSET_trend_chart_js, ASSET_trend_js);
    html_end(&html, data, script);
    free(script);
    free(title);
}

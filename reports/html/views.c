#include "reports/html/views.h"

#include <stdlib.h>

#include "reports/render/wording.h"

extern const char ASSET_table_js[], ASSET_views_js[];

cJSON *html_view(GroupNames group, const MetricInfo *metric)
{
    char *title = group_title(group);
    cJSON *view = allocated(cJSON_CreateObject());
    html_set(view, "target", html_string(*title ? title : "(no target)"));
    html_set(view, "metric", html_metric(metric));
    free(title);
    return view;
}

void html_views_section(Html *html, const char *title)
{
    html_markup(html, "<section id=views hidden><h2>%s</h2></section>\n", title);
}

void html_views_end(Html *html, cJSON *data, const char *script)
{
    char *scripts = text_printf("%s%s%s", ASSET_table_js, ASSET_views_js, script);
    html_end(html, data, scripts);
    free(scripts);
}

#include "reports/trend/trend.h"

#include <stdlib.h>

const char *mark_name(MarkKind kind)
{
    static const char *const names[MARK_KINDS] = {
        [MARK_CORPUS] = "corpus",
        [MARK_ROWS] = "rows",
        [MARK_NEWLY_FAILING] = "newly_failing",
        [MARK_FIXED] = "fixed",
        [MARK_WIDTHS_LOST] = "widths_lost",
        [MARK_WIDTHS_GAINED] = "widths_gained",
        [MARK_SETTINGS] = "settings",
        [MARK_VERSION] = "tool_version",
        [MARK_MACHINE] = "machine",
        [MARK_MERGE] = "merge",
    };
    return names[kind];
}

void trend_free(Trend *trend)
{
    for (size_t i = 0; i < trend->series.count; i++) {
        free(trend->series.items[i].points);
    }
    for (size_t i = 0; i < trend->marks.count; i++) {
        free(trend->marks.items[i].text);
    }
    free(trend->commits.items);
    free(trend->series.items);
    free(trend->steps.items);
    free(trend->causes.items);
    free(trend->marks.items);
    texts_free(&trend->notes);
    texts_free(&trend->dates);
}

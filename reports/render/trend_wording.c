#include "reports/render/trend_wording.h"

#include <string.h>

#include "reports/statistics.h"

Figure figure_chained(double value, const Series *series)
{
    return figure_value(fabs(value) >= 1000 ? round(value) : value, series->metric.unit);
}

bool step_is_listed(const Trend *trend, const Step *step)
{
    const Series *series = &trend->series.items[step->series];
    return !series->group.redundant && (!*series->group.collection || series->noisy);
}

double step_size(const Step *step)
{
    return fmax(fabs(change_percent(step->base, step->head)), 0);
}

char *cause_name(const Cause *cause, const Series *series)
{
    char *name = allocated(strdup(cause->name));
    append_item(&name, " ", "%s", strcmp(cause->entry, "main") != 0 ? cause->entry : "");
    append_item(&name, " ", "%s", *series->group.variant ? "" : cause->variant);
    return name;
}

char *step_doubts(const Trend *trend, const Step *step)
{
    char *text = NULL;
    if (step->since != trend->commits.items[step->commit].base) {
        append_item(&text, "; ", "at some commit after %.*s", HASH_DIGITS,
                    trend->commits.items[step->since].hash);
    }
    if (step->leeway) {
        append_item(&text, "; ", "give or take %zu commit%s", step->leeway, plural(step->leeway));
    }
    return text;
}

char *commit_doubts(const TrendCommit *commit)
{
    if (commit->unrecorded == UNKNOWN_GAP) {
        return text_printf("or an unrecorded commit before it");
    }
    if (!commit->unrecorded) {
        return NULL;
    }
    return text_printf("or the %s unrecorded commit%s before it",
                       figure_count(commit->unrecorded).text, plural(commit->unrecorded));
}

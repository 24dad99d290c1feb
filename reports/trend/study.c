#include "reports/trend/study.h"

#include <stdlib.h>
#include <sys/param.h>

/* To pick this many one by one is quicker than to sort. */
#define FEW_SUSPECTS 10

uint32_t *study_no_rows(const Study *study)
{
    const size_t size = (study->rows.key_count + 1) * sizeof(uint32_t);
    return memset(allocated(malloc(size)), 0xff, size);
}

bool study_read(Study *study, size_t place, uint32_t *row_of_key)
{
    if (place == NO_BASE) {
        memset(row_of_key, 0xff, study->rows.key_count * sizeof *row_of_key);
        return true;
    }
    return history_read_run(study->history, &study->rows, study->lineage.items[place].run,
                            row_of_key);
}

size_t last_measured(const Study *study, const Series *series, size_t place)
{
    do {
        place = study->trend->commits.items[place].base;
    } while (place != NO_BASE && !series->points[place].rows);
    return place;
}

/* The value as a multiple of the total, at the last commit from this one back that shows it. */
static double scale_at(const Study *study, const Series *series, size_t place)
{
    for (; place != NO_BASE; place = last_measured(study, series, place)) {
        const Point point = series->points[place];
        if (point.value > 0 && point.total > 0) {
            return point.value / point.total;
        }
    }
    return 1;
}

/* Moves the value of the commit at `from` as some rows moved from base to head. */
static double moved(const Study *study, const Series *series, size_t from, double base, double head)
{
    const double value = series->points[from].value;
    if (base == head || (value == base && base != 0)) {
        return value == base ? head : value;
    }
    if (series->metric.unit == UNIT_PERCENT || value < 0 || base < 0 || head < 0) {
        return value + (head - base);
    }
    if (value > 0 && base > 0) {
        return value * (head / base);
    }
    /* Zero has no ratio. */
    return fmax(value + (head - base) * scale_at(study, series, from), 0);
}

static double chained(const Study *study, const Series *series, size_t place, Reading reading)
{
    const size_t base = study->trend->commits.items[place].base;
    if (reading.shares_rows) {
        return moved(study, series, base, reading.base, reading.head);
    }
    const size_t last = last_measured(study, series, place);
    if (last == NO_BASE) {
        return reading.total;
    }
    /* As many rows after a gap as before it are taken to be the same ones. */
    const Point before = series->points[last];
    return last != base && before.rows == reading.rows
               ? moved(study, series, last, before.total, reading.total)
               : before.value;
}

void study_add_point(Study *study, size_t series, size_t place, Reading reading)
{
    Series *line = &study->series[series];
    if (!reading.rows || isnan(reading.total)) {
        return;
    }
    if (!line->points) {
        line->points = allocated(calloc(study->lineage.count, sizeof *line->points));
        for (size_t i = 0; i < study->lineage.count; i++) {
            line->points[i] = (Point){NAN, NAN, 0};
        }
    }
    line->points[place] =
        (Point){chained(study, line, place, reading), reading.total, reading.rows};
}

static inline int suspect_order(const void *first, const void *second, void *unused)
{
    (void)unused;
    const Suspect *a = first;
    const Suspect *b = second;
    int order = ORDER(fabs(b->head - b->base), fabs(a->head - a->base));
    order = order ? order : strcmp(a->names->name, b->names->name);
    order = order ? order : strcmp(a->names->entry, b->names->entry);
    return order ? order : strcmp(a->names->variant, b->names->variant);
}

/* Sorts the first `count` into place. Those after them are overwritten. */
static void pick_largest(Suspects *suspects, size_t count)
{
    Suspect *items = suspects->items;
    for (size_t i = 1; i < suspects->count; i++) {
        const Suspect next = items[i];
        const Suspect *least = &items[count - 1];
        if (i >= count && fabs(next.head - next.base) < fabs(least->head - least->base)) {
            continue;
        }
        size_t place = MIN(i, count);
        for (; place && suspect_order(&next, &items[place - 1], NULL) < 0; place--) {
            items[place] = items[place - 1];
        }
        items[place] = next;
    }
}

Causes study_blame(Study *study, Suspects *suspects)
{
    const Causes causes = {study->trend->causes.count,
                           MIN(suspects->count, study->options->cause_limit), suspects->count};
    if (causes.count <= FEW_SUSPECTS) {
        pick_largest(suspects, causes.count);
    } else {
        VECTOR_SORT(suspects, suspect_order, NULL);
    }
    for (size_t i = 0; i < causes.count; i++) {
        const Suspect *suspect = &suspects->items[i];
        const Names *names = suspect->names;
        VECTOR_PUSH(&study->trend->causes,
                    (Cause){names->name, names->entry, names->variant, suspect->base, suspect->head,
                            suspect->input_changed});
    }
    suspects->count = 0;
    return causes;
}

const char *verdict_of(const MetricInfo *metric, double base, double head)
{
    if (!(fabs(change_percent(base, head)) > 0)) {
        return "even";
    }
    return worsening(metric, base, head) > 0 ? "hurt" : "helped";
}

void study_mark(Study *study, size_t place, MarkKind kind, char *text)
{
    Mark mark = {.commit = place, .kind = kind};
    mark.text = text;
    VECTOR_PUSH(&study->trend->marks, mark);
}

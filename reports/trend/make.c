#include "reports/trend/make.h"

#include <stdlib.h>

#include "reports/trend/study.h"

static void view_as_table(Study *study)
{
    Table *table = &study->table;
    *table = (Table){.catalog = &study->history->catalog};
    VECTOR_RESERVE(&table->rows, study->rows.rows.count);
    for (size_t i = 0; i < study->rows.rows.count; i++) {
        const DistinctRow *row = &study->rows.rows.items[i];
        VECTOR_PUSH(
            &table->rows,
            (TableRow){.key = row->key, .collection = row->collection, .status = row->status});
    }
}

static const char *collection_name(const Study *study, size_t row)
{
    return name_text(study->table.catalog, study->table.rows.items[row].collection);
}

static uint32_t find_cell(Study *study, Interner *cells, uint32_t row)
{
    const RowKey key = table_key(&study->table, row);
    const Group group = {study->table.rows.items[row].collection, key.target, key.variant};
    const uint32_t cell = intern(cells, &group, sizeof group);
    if (cell == study->cells.count) {
        VECTOR_PUSH(&study->cells, groups_holding(&study->groups, group));
    }
    return cell;
}

static void place_rows(Study *study)
{
    const Table *table = &study->table;
    const TableRow *rows = table->rows.items;
    study->cell_of_row = allocated(calloc(table->rows.count + 1, sizeof *study->cell_of_row));
    study->row_is_kept = allocated(calloc(table->rows.count + 1, sizeof *study->row_is_kept));
    Interner cells = {0};
    bool kept = false;
    uint32_t cell = NO_CELL;
    for (uint32_t row = 0; row < table->rows.count; row++) {
        if (!row || rows[row].key != rows[row - 1].key ||
            rows[row].status != rows[row - 1].status ||
            rows[row].collection != rows[row - 1].collection) {
            kept = filters_keep_row(&study->options->filters, table, row) &&
                   filters_keep_name(&study->options->collections, collection_name(study, row));
            cell = kept && row_is_ok(table, row) ? find_cell(study, &cells, row) : NO_CELL;
        }
        study->row_is_kept[row] = kept;
        study->cell_of_row[row] = cell;
    }
    interner_free(&cells);
}

static bool has_metric(const Metrics *metrics, const char *name)
{
    for (size_t i = 0; i < metrics->count; i++) {
        if (strcmp(metrics->items[i].column, name) == 0) {
            return true;
        }
    }
    return false;
}

static int metric_order(const void *first, const void *second, void *unused)
{
    (void)unused;
    const char *a = ((const MetricInfo *)first)->column;
    const char *b = ((const MetricInfo *)second)->column;
    const int order = (int)metric_named(a) - (int)metric_named(b);
    return order ? order : strcmp(a, b);
}

static Metrics recorded_metrics(const Study *study)
{
    Metrics metrics = {0};
    for (size_t place = 0; place < study->lineage.count; place++) {
        const Texts *columns = &study->lineage.items[place].run->columns;
        for (size_t i = 0; i < columns->count; i++) {
            if (!has_metric(&metrics, columns->items[i])) {
                VECTOR_PUSH(&metrics, metric_describe(columns->items[i]));
            }
        }
    }
    VECTOR_SORT(&metrics, metric_order, NULL);
    return metrics;
}

static char *unmatched_metric(const Metrics *all, const char *word)
{
    if (has_metric(all, word)) {
        return NULL;
    }
    NameList choices = {.most = SIZE_MAX};
    for (size_t i = 0; i < all->count; i++) {
        name_list_add(&choices, all->items[i].column);
    }
    return filter_complaint("metric", word, &choices);
}

static char *choose_metrics(Study *study)
{
    const Metrics all = recorded_metrics(study);
    const Texts *words = &study->options->filters.words[FILTER_METRIC];
    for (size_t i = 0; i < all.count; i++) {
        if (filters_show_metric(&study->options->filters, all.items[i].column)) {
            VECTOR_PUSH(&study->metrics, all.items[i]);
        }
    }
    char *error = NULL;
    for (size_t i = 0; i < words->count && !error; i++) {
        error = unmatched_metric(&all, words->items[i]);
    }
    free(all.items);
    return error;
}

static char *unmatched_collection(const Study *study, char *word)
{
    const Filters one = {.words[FILTER_NAME] = {&word, 1, 1}};
    const TableRow *rows = study->table.rows.items;
    NameList choices = {.most = MOST_CHOICES};
    for (size_t row = 0; row < study->table.rows.count; row++) {
        if (row && rows[row].collection == rows[row - 1].collection) {
            continue;
        }
        if (filters_keep_name(&one, collection_name(study, row))) {
            name_list_free(&choices);
            return NULL;
        }
        name_list_add(&choices, collection_name(study, row));
    }
    return filter_complaint("collection", word, &choices);
}

static char *check_filters(Study *study)
{
    const Texts *collections = &study->options->collections.words[FILTER_NAME];
    char *error = filters_unmatched(&study->options->filters, &study->table, &study->table);
    for (size_t i = 0; i < collections->count && !error; i++) {
        error = unmatched_collection(study, collections->items[i]);
    }
    return error ? error : choose_metrics(study);
}

static void name_keys(Study *study)
{
    const Catalog *catalog = study->table.catalog;
    study->key_names = allocated(calloc(study->rows.key_count + 1, sizeof *study->key_names));
    for (uint32_t number = 0; number < study->rows.key_count; number++) {
        const RowKey key = history_key(study->history, number);
        study->key_names[number] =
            (Names){name_text(catalog, key.shader), name_text(catalog, key.entry),
                    name_text(catalog, key.variant)};
    }
}

static void start_series(Study *study)
{
    const size_t count = study->groups.list.count;
    study->whole_of_group = allocated(calloc(count + 1, sizeof *study->whole_of_group));
    study->group_order = groups_in_order(&study->groups, study->table.catalog);
    study->group_names = allocated(calloc(count + 1, sizeof *study->group_names));
    study->series = allocated(calloc(count * study->metrics.count + 1, sizeof *study->series));
    for (uint32_t group = 0; group < count; group++) {
        Group whole = study->groups.list.items[group].group;
        whole.collection = EMPTY_NAME;
        study->whole_of_group[group] = interner_find(&study->groups.numbers, &whole, sizeof whole);
        const GroupNames names = group_names(&study->groups, group, study->table.catalog);
        study->group_names[group] = (Names){names.collection, "", ""};
        for (size_t m = 0; m < study->metrics.count; m++) {
            study->series[series_number(study, group, m)] =
                (Series){.group = names, .metric = study->metrics.items[m]};
        }
    }
}

static bool follow_all(Study *study)
{
    bool read = follow_counts(study);
    for (size_t m = 0; m < study->metrics.count && read; m++) {
        read = !varies_between_runs(study->metrics.items[m].column) || follow_noisy(study, m);
    }
    return read;
}

static int step_order(const void *first, const void *second, void *unused)
{
    (void)unused;
    const Step *a = first;
    const Step *b = second;
    return a->commit != b->commit ? ORDER(a->commit, b->commit) : ORDER(a->series, b->series);
}

/* All but a few at the end are in order already, and they may be very many. */
static void sort_steps(Trend *trend)
{
    Step *steps = trend->steps.items;
    size_t sorted = trend->steps.count > 0;
    while (sorted < trend->steps.count &&
           step_order(&steps[sorted - 1], &steps[sorted], NULL) < 0) {
        sorted++;
    }
    VECTOR(Step) rest = {0};
    for (size_t i = sorted; i < trend->steps.count; i++) {
        VECTOR_PUSH(&rest, steps[i]);
    }
    VECTOR_SORT(&rest, step_order, NULL);
    for (size_t end = trend->steps.count; rest.count;) {
        const bool is_later =
            sorted && step_order(&steps[sorted - 1], &rest.items[rest.count - 1], NULL) > 0;
        steps[--end] = is_later ? steps[--sorted] : rest.items[--rest.count];
    }
    free(rest.items);
}

static int mark_order(const void *first, const void *second, void *unused)
{
    (void)unused;
    const Mark *a = first;
    const Mark *b = second;
    const int order =
        a->commit != b->commit ? ORDER(a->commit, b->commit) : ORDER(a->kind, b->kind);
    return order ? order : strcmp(a->text, b->text);
}

/* Hands the series that have points to the trend, in order. */
static void publish(Study *study)
{
    Trend *trend = study->trend;
    const size_t group_count = study->groups.list.count;
    size_t *places = allocated(calloc(group_count * study->metrics.count + 1, sizeof *places));
    for (size_t g = 0; g < group_count; g++) {
        for (size_t m = 0; m < study->metrics.count; m++) {
            const size_t number = series_number(study, study->group_order[g], m);
            if (study->series[number].points) {
                places[number] = trend->series.count;
                VECTOR_PUSH(&trend->series, study->series[number]);
            }
        }
    }
    for (size_t i = 0; i < trend->steps.count; i++) {
        Step *step = &trend->steps.items[i];
        step->series = places[step->series];
        trend->series.items[step->series].step_count++;
    }
    sort_steps(trend);
    VECTOR_SORT(&trend->marks, mark_order, NULL);
    free(places);
}

static bool has_filters(const TrendOptions *options)
{
    size_t words = options->collections.words[FILTER_NAME].count;
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        words += options->filters.words[kind].count;
    }
    return words;
}

static void note_filters(Study *study)
{
    char *filters = filters_describe(&study->options->filters);
    const Texts *collections = &study->options->collections.words[FILTER_NAME];
    append_item(&filters, " ", "%s", collections->count ? "--collection" : "");
    for (size_t i = 0; i < collections->count; i++) {
        append_item(&filters, i ? "," : " ", "%s", collections->items[i]);
    }
    if (*filters) {
        VECTOR_PUSH(&study->trend->notes, text_printf("only rows that match %s", filters));
    }
    free(filters);
}

static char *study_history(Study *study)
{
    if (!study->lineage.count) {
        return text_printf("%s has no recorded commit in that range", study->history->path);
    }
    if (!history_read_rows(study->history, &study->rows)) {
        return allocated(strdup(study->history->error));
    }
    view_as_table(study);
    char *error = check_filters(study);
    if (error) {
        return error;
    }
    note_filters(study);
    place_rows(study);
    name_keys(study);
    start_series(study);
    const bool read = follow_all(study);
    publish(study);
    if (!read) {
        return allocated(strdup(study->history->error));
    }
    if (!study->trend->series.count && has_filters(study->options)) {
        return text_printf("nothing measured in %s matches all the filters", study->history->path);
    }
    return NULL;
}

char *trend_make(Trend *trend, History *history, const TrendOptions *options)
{
    *trend = (Trend){.path = history->path};
    Study study = {.trend = trend, .history = history, .options = options};
    study.lineage = lineage_of(history, options->range, trend);
    char *error = study_history(&study);
    lineage_free(&study.lineage);
    distinct_rows_free(&study.rows);
    groups_free(&study.groups);
    free(study.table.rows.items);
    free(study.metrics.items);
    free(study.cells.items);
    free(study.cell_of_row);
    free(study.keeps_cells);
    free(study.row_is_kept);
    free(study.whole_of_group);
    free(study.group_order);
    free(study.key_names);
    free(study.group_names);
    free(study.series);
    return error;
}

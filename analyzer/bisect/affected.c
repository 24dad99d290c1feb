#include "analyzer/bisect/affected.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/corpus/selection.h"

static void add_name(Interner *set, Name name)
{
    intern(set, &name, sizeof name);
}

static bool has_name(const Interner *set, Name name)
{
    return interner_find(set, &name, sizeof name) != UINT32_MAX;
}

static void add_shaders(Interner *set, const Table *table)
{
    for (uint32_t row = 0; row < table->rows.count; row++) {
        add_name(set, table_key(table, row).shader);
    }
}

static void add_moved(Affected *affected, const Comparison *comparison, const Rule *rule)
{
    const size_t metric = comparison_find_metric(comparison, rule->metric);
    if (metric == comparison->metrics.count) {
        return;
    }
    const Catalog *catalog = comparison->base->catalog;
    const Pairs *pairs = comparison_pairs(comparison, metric);
    for (size_t i = 0; i < pairs->count; i++) {
        const RowKey key = comparison_key(comparison, pairs->items[i]);
        const PairValues values = pair_values(&comparison->measures[metric], pairs->items[i]);
        if (islessgreater(values.base, values.head) &&
            rule_covers_row(rule, name_text(catalog, key.target),
                            name_text(catalog, key.variant))) {
            add_name(&affected->shaders, key.shader);
        }
    }
}

static void add_pairs(Interner *set, const Comparison *comparison, const RowPair *pairs,
                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_name(set, comparison_key(comparison, pairs[i]).shader);
    }
}

static Interner breached_shaders(const Judgement *judgement)
{
    Interner shaders = {0};
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        if (!judgement->gate->allowed[kind]) {
            add_pairs(&shaders, judgement->comparison, judgement->breaches[kind].items,
                      judgement->breaches[kind].count);
        }
    }
    return shaders;
}

static Name name_at(const Interner *set, uint32_t index)
{
    Name name = EMPTY_NAME;
    memcpy(&name, interned(set, index), sizeof name);
    return name;
}

/* A choice of no shaders is an error, so one is added that every commit is likely to have. */
static void add_lasting_shader(Affected *affected, const Comparison *comparison)
{
    const Pairs *lasting = &comparison->all.compared;
    for (size_t i = 0; i < lasting->count; i++) {
        if (has_name(&affected->shaders, comparison_key(comparison, lasting->items[i]).shader)) {
            return;
        }
    }
    add_pairs(&affected->shaders, comparison, lasting->items, lasting->count > 0);
}

Affected affected_find(const Judgement *judgement)
{
    const Comparison *comparison = judgement->comparison;
    Affected affected = {.shaders = breached_shaders(judgement),
                         .breached = breached_shaders(judgement)};
    for (size_t i = 0; i < judgement->gate->rules.count; i++) {
        add_moved(&affected, comparison, &judgement->gate->rules.items[i]);
    }
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        if (kind != LEFT_STILL_FAILING) {
            add_pairs(&affected.shaders, comparison, comparison->left_out[kind].items,
                      comparison->left_out[kind].count);
        }
    }
    add_lasting_shader(&affected, comparison);
    Interner all = {0};
    add_shaders(&all, comparison->base);
    add_shaders(&all, comparison->head);
    affected.corpus_size = all.starts.count;
    interner_free(&all);
    return affected;
}

void affected_free(Affected *affected)
{
    interner_free(&affected->shaders);
    interner_free(&affected->breached);
}

bool affected_write_list(const Affected *affected, const Catalog *catalog, FILE *list)
{
    const size_t count = affected->shaders.starts.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!write_listed_name(list, name_text(catalog, name_at(&affected->shaders, i)))) {
            return false;
        }
    }
    return count < affected->corpus_size;
}

static Column *column_named(Table *table, const char *name)
{
    const Column *known = table_column(table, name);
    if (known) {
        return &table->columns.items[known - table->columns.items];
    }
    VECTOR_PUSH(&table->columns, (Column){.name = allocated(strdup(name))});
    return &table->columns.items[table->columns.count - 1];
}

static void copy_rows(const Affected *affected, bool wanted, const Table *from, Table *to)
{
    const uint32_t first = (uint32_t)to->rows.count;
    for (uint32_t row = 0; row < from->rows.count; row++) {
        const RowKey key = table_key(from, row);
        if (has_name(&affected->shaders, key.shader) == wanted) {
            table_add(to, key, from->rows.items[row]);
        }
    }
    for (size_t i = 0; i < from->columns.count; i++) {
        const Column *source = &from->columns.items[i];
        Column *column = column_named(to, source->name);
        for (uint32_t row = first; row < to->rows.count; row++) {
            const double value = column_value(source, table_find(from, to->rows.items[row].key));
            if (!isnan(value)) {
                column_set(column, row, value);
            }
        }
    }
}

void affected_fill_in(const Affected *affected, const Table *part, const Table *rest, Table *whole)
{
    copy_rows(affected, true, part, whole);
    copy_rows(affected, false, rest, whole);
    whole->incomplete = part->incomplete;
    run_info_assign(&whole->info, rest->info);
}

/* A new row is in no total, and one of another target in none that is judged. */
static bool was_judged(const Judgement *judgement, RowPair pair)
{
    const Comparison *comparison = judgement->comparison;
    const Catalog *catalog = comparison->base->catalog;
    const RowKey key = comparison_key(comparison, pair);
    bool covered = false;
    for (size_t i = 0; i < judgement->gate->rules.count; i++) {
        covered |= rule_covers_row(&judgement->gate->rules.items[i], name_text(catalog, key.target),
                                   name_text(catalog, key.variant));
    }
    return covered && row_is_ok(comparison->base, pair.base);
}

BreachBearing affected_bearing(const Affected *affected, const Judgement *judgement)
{
    BreachBearing bearing = BREACHES_ELSEWHERE;
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        const Pairs *rows = &judgement->breaches[kind];
        for (size_t i = 0; is_breached(judgement, kind) && i < rows->count; i++) {
            const Name shader = comparison_key(judgement->comparison, rows->items[i]).shader;
            if (has_name(&affected->breached, shader)) {
                return BREACHES_AS_IN_BAD;
            }
            if (has_name(&affected->shaders, shader) && was_judged(judgement, rows->items[i])) {
                bearing = BREACHES_IN_THE_WAY;
            }
        }
    }
    return bearing;
}

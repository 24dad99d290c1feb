#include <stdlib.h>
#include <string.h>

#include "reports/gate/doubts.h"
#include "reports/gate/findings.h"
#include "reports/name_list.h"
#include "reports/widths.h"

/* How many names of one kind a message lists. */
#define LISTED_NAMES 40

static char *refuse_part(const Table *base, const char *kind, const char *part, const char *in_head)
{
    if (!*part || strcmp(part, in_head) == 0) {
        return NULL;
    }
    return text_printf("%s is only a part of its corpus (%s%s), so the rest would pass as new; "
                       "run the same part on both sides",
                       base->path, kind, part);
}

static char *refuse_runs(const Table *base, const Table *head)
{
    if (base->incomplete || head->incomplete) {
        return text_printf("%s is not whole, and a gate cannot judge rows that it does not see",
                           (base->incomplete ? base : head)->path);
    }
    /* If it is head that is the part, the rest of base is missing, which is a breach. */
    const char *shard = strcmp(base->info.shard, "1/1") == 0 ? "" : base->info.shard;
    char *error = refuse_part(base, "shard ", shard, head->info.shard);
    return error ? error : refuse_part(base, "", base->info.selection, head->info.selection);
}

static bool is_failure(const Table *table, uint32_t row)
{
    return row != NO_ROW && !row_is_ok(table, row) &&
           table->rows.items[row].status != STATUS_UNSUPPORTED;
}

/* The sides on which the row has the rule's metric; none if the rule is about other rows. */
static Sides ruled_sides(const Comparison *comparison, const Rule *rule, RowPair pair)
{
    const Catalog *catalog = comparison->head->catalog;
    const RowKey key = comparison_key(comparison, pair);
    const size_t metric = comparison_find_metric(comparison, rule->metric);
    if (metric == comparison->metrics.count ||
        !rule_covers_row(rule, name_text(catalog, key.target), name_text(catalog, key.variant))) {
        return NO_SIDE;
    }
    return measured_sides(&comparison->measures[metric], pair);
}

bool rule_lost_its_metric(const Rule *rule, const Comparison *comparison, RowPair pair)
{
    return ruled_sides(comparison, rule, pair) == SIDE_BASE;
}

static bool has_ruled_metric_only_in(const Judgement *judgement, RowPair pair, Sides side)
{
    for (size_t i = 0; i < judgement->gate->rules.count; i++) {
        if (ruled_sides(judgement->comparison, &judgement->gate->rules.items[i], pair) == side) {
            return true;
        }
    }
    return false;
}

static size_t count_baseless_rows(const Judgement *judgement)
{
    const Pairs *gained = &judgement->comparison->left_out[LEFT_METRIC_GAINED];
    size_t count = 0;
    for (size_t i = 0; i < gained->count; i++) {
        count += has_ruled_metric_only_in(judgement, gained->items[i], SIDE_HEAD);
    }
    return count;
}

/* BREACH_KINDS if it is none. */
static BreachKind breach_by(const Judgement *judgement, const Widths *widths, LeftOut kind,
                            RowPair pair)
{
    const Table *base = judgement->comparison->base;
    const Table *head = judgement->comparison->head;
    switch (kind) {
    case LEFT_NEWLY_FAILING: return BREACH_NEWLY_FAILING;
    case LEFT_LOST: return row_is_ok(base, pair.base) ? BREACH_MISSING : BREACH_KINDS;
    case LEFT_WIDTH_LOST:
        /* If it was the shader's only width, no rule sees what the one in its place costs. */
        return widths_in_common(widths, table_key(base, pair.base)) ? BREACH_KINDS : BREACH_MISSING;
    case LEFT_GAINED:
    case LEFT_STILL_FAILING:
        /* Else a crash could get in by two steps, the first of them as an unsupported shader. */
        return is_failure(head, pair.head) && !is_failure(base, pair.base) ? BREACH_ADDED_FAILING
                                                                           : BREACH_KINDS;
    case LEFT_METRIC_LOST:
        return has_ruled_metric_only_in(judgement, pair, SIDE_BASE) ? BREACH_EMPTY_METRIC
                                                                    : BREACH_KINDS;
    default: return BREACH_KINDS;
    }
}

static void add_breaches(Judgement *judgement)
{
    const Comparison *comparison = judgement->comparison;
    const Widths widths = widths_of(comparison->base, comparison->head);
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        for (size_t i = 0; i < comparison->left_out[kind].count; i++) {
            const RowPair pair = comparison->left_out[kind].items[i];
            const BreachKind breach = breach_by(judgement, &widths, kind, pair);
            if (breach != BREACH_KINDS) {
                VECTOR_PUSH(&judgement->breaches[breach], pair);
            }
        }
    }
    comparison_sort(comparison, &judgement->breaches[BREACH_MISSING]);
    comparison_sort(comparison, &judgement->breaches[BREACH_ADDED_FAILING]);
}

bool is_breached(const Judgement *judgement, BreachKind kind)
{
    return judgement->breaches[kind].count && !judgement->gate->allowed[kind];
}

/* Such a rule is no slip of the user's, though it matches nothing: the change took its rows. */
static bool lost_its_rows(const Judgement *judgement, const Rule *rule)
{
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        for (size_t i = 0; is_breached(judgement, kind) && i < judgement->breaches[kind].count;
             i++) {
            const RowPair pair = judgement->breaches[kind].items[i];
            if (row_is_ok(judgement->comparison->base, pair.base) &&
                ruled_sides(judgement->comparison, rule, pair) & SIDE_BASE) {
                return true;
            }
        }
    }
    return false;
}

static char *refuse_rule(const Comparison *comparison, const Rule *rule)
{
    NameList metrics = {.most = LISTED_NAMES};
    NameList scopes = {.most = LISTED_NAMES};
    for (size_t i = 0; i < comparison->totals.count; i++) {
        const Change *change = &comparison->totals.items[i];
        char *scope = scope_text(change->group);
        name_list_add(&scopes, scope);
        free(scope);
        if (rule_covers_total(rule, change->group.target, change->group.variant)) {
            name_list_add(&metrics, change->metric->column);
        }
    }
    char *error =
        text_printf("the rule '%s' matches nothing that is measured in both runs", rule->text);
    if (metrics.text) {
        append_item(&error, "; ", "the metrics%s%s are %s", rule->scope ? " of " : "",
                    rule->scope ? rule->scope : "", metrics.text);
    } else if (scopes.text) {
        append_item(&error, "; ", "the targets are %s", scopes.text);
    } else if (rule->scope && comparison->totals.count) {
        append_item(&error, "; ", "their rows have no target, so name the metric alone");
    }
    if (comparison->filtered_rows) {
        append_item(&error, "; ", "the filters leave out %zu row%s", comparison->filtered_rows,
                    plural(comparison->filtered_rows));
    }
    name_list_free(&metrics);
    name_list_free(&scopes);
    return error;
}

static GateOutcome worst_outcome(const Judgement *judgement)
{
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        if (is_breached(judgement, kind)) {
            return GATE_BROKEN;
        }
    }
    GateOutcome worst = GATE_PASSED;
    for (size_t i = 0; i < judgement->findings.count; i++) {
        worst = worse_outcome(worst, judgement->findings.items[i].outcome);
    }
    return worst;
}

char *gate_judge(Judgement *judgement, const Gate *gate, const Comparison *comparison)
{
    /* Broken until it is shown not to be. */
    *judgement = (Judgement){.gate = gate, .comparison = comparison, .outcome = GATE_BROKEN};
    char *error = refuse_runs(comparison->base, comparison->head);
    if (error) {
        return error;
    }
    add_breaches(judgement);
    judgement->baseless_rows = count_baseless_rows(judgement);
    for (size_t i = 0; i < gate->rules.count; i++) {
        const Rule *rule = &gate->rules.items[i];
        if (!add_findings(judgement, rule) && !lost_its_rows(judgement, rule)) {
            return refuse_rule(comparison, rule);
        }
    }
    error = find_doubt(judgement);
    judgement->outcome = error ? GATE_BROKEN : worst_outcome(judgement);
    return error;
}

bool judgement_shows_breakage(const Judgement *judgement)
{
    const Comparison *comparison = judgement->comparison;
    if (judgement->outcome != GATE_BROKEN || comparison->shared_rows) {
        return judgement->outcome == GATE_BROKEN;
    }
    /* A module that cannot be read has no entry point, so only its name is left to match by. */
    bool *failing = allocated(calloc(comparison->head->catalog->names.starts.count, sizeof(bool)));
    const Pairs *added = &judgement->breaches[BREACH_ADDED_FAILING];
    const Pairs *missing = &judgement->breaches[BREACH_MISSING];
    for (size_t i = 0; i < added->count; i++) {
        failing[comparison_key(comparison, added->items[i]).shader] = true;
    }
    bool found = false;
    for (size_t i = 0; i < missing->count; i++) {
        found |= failing[comparison_key(comparison, missing->items[i]).shader];
    }
    free(failing);
    return found;
}

void judgement_free(Judgement *judgement)
{
    for (size_t i = 0; i < judgement->findings.count; i++) {
        free(judgement->findings.items[i].offenders.items);
    }
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        free(judgement->breaches[kind].items);
    }
    free(judgement->findings.items);
}

#include "reports/gate/findings.h"

#include <stdlib.h>
#include <string.h>

static bool is_ruled_total(const Rule *rule, const Change *total)
{
    return strcmp(total->metric->column, rule->metric) == 0 &&
           rule_covers_total(rule, total->group.target, total->group.variant) &&
           !isnan(total->base) && !isnan(total->head);
}

static bool filters_choose_variants(const Comparison *comparison)
{
    const Texts *targets = &comparison->options->filters.words[FILTER_TARGET];
    for (size_t i = 0; i < targets->count; i++) {
        if (strchr(targets->items[i], '/')) {
            return true;
        }
    }
    return false;
}

/* A target whose shaders have one width each, as vertex shaders do, has no total of wider variants.
 * Yet a rule about them is no slip there, and it holds, unless a filter may be hiding them. */
static bool has_no_width_to_lose(const Comparison *comparison, const Rule *rule,
                                 const Change *total)
{
    return strcmp(rule->metric, "widths") == 0 && starts_with(total->group.variant, "simd") &&
           rule_covers_total(rule, total->group.target, "") && !filters_choose_variants(comparison);
}

static Change no_widths(const Comparison *comparison, const Rule *rule, const char *target)
{
    const size_t widths = comparison_find_metric(comparison, rule->metric);
    return (Change){.group = {.collection = "", .target = target, .variant = ""},
                    .metric = &comparison->metrics.items[widths]};
}

static void add_totals(Judgement *judgement, const Rule *rule)
{
    const Comparison *comparison = judgement->comparison;
    const char *done = NULL; /* a target's total over all variants comes before its others */
    for (size_t i = 0; i < comparison->totals.count; i++) {
        const Change *total = &comparison->totals.items[i];
        const char *target = total->group.target;
        if (is_ruled_total(rule, total)) {
            VECTOR_PUSH(&judgement->findings, (Finding){.rule = rule, .total = *total});
            done = target;
        } else if (has_no_width_to_lose(comparison, rule, total) &&
                   !(done && strcmp(done, target) == 0)) {
            VECTOR_PUSH(&judgement->findings,
                        (Finding){.rule = rule, .total = no_widths(comparison, rule, target)});
            done = target;
        }
    }
}

static GateOutcome judge_values(const Finding *finding, double base, double head)
{
    return rule_is_exceeded(finding->rule, finding->total.metric, base, head) ? GATE_BROKEN
                                                                              : GATE_PASSED;
}

static GateOutcome judge_time(const Finding *finding, const TimeChange *time, double base)
{
    if (time->verdict == TIME_TOO_FEW_SAMPLES) {
        return GATE_UNDECIDED;
    }
    if (judge_values(finding, base, base + base * time->percent / 100) == GATE_PASSED) {
        return GATE_PASSED;
    }
    return time->verdict == TIME_SLOWER ? GATE_BROKEN : GATE_UNDECIDED;
}

static Offender row_of(const Change *total, size_t index)
{
    const PairValues values = pair_values(total->measures, total->pairs[index]);
    return (Offender){total->pairs[index], values.base, values.head};
}

static void judge_total(Finding *finding)
{
    const Change *total = &finding->total;
    /* A time lists no rows: those that got slower are mostly noise, and would read as the cause. */
    if (is_time(total->metric)) {
        finding->outcome = judge_time(finding, &total->time, total->base);
        return;
    }
    finding->outcome = judge_values(finding, total->base, total->head);
    for (size_t i = 0; finding->outcome == GATE_BROKEN && i < total->pair_count; i++) {
        const Offender row = row_of(total, i);
        if (worsening(total->metric, row.base, row.head) > 0) {
            VECTOR_PUSH(&finding->offenders, row);
        }
    }
}

static GateOutcome judge_row(const Comparison *comparison, const Finding *finding, Offender row,
                             size_t judged)
{
    if (!is_time(finding->total.metric)) {
        return judge_values(finding, row.base, row.head);
    }
    if (!has_samples(finding->total.metric)) {
        return GATE_UNDECIDED;
    }
    const TimeChange time =
        timing_judge_row(comparison->base, row.pair.base, comparison->head, row.pair.head, judged);
    return judge_time(finding, &time, row.base);
}

/* `judged` counts the rule's rows of every target, since each is a chance of a false alarm. */
static void judge_rows(const Comparison *comparison, Finding *finding, size_t judged)
{
    for (size_t i = 0; i < finding->total.pair_count; i++) {
        const Offender row = row_of(&finding->total, i);
        if (isnan(row.base) || isnan(row.head)) {
            continue;
        }
        const GateOutcome outcome = judge_row(comparison, finding, row, judged);
        finding->outcome = worse_outcome(finding->outcome, outcome);
        finding->undecided_rows += outcome == GATE_UNDECIDED;
        if (outcome == GATE_BROKEN) {
            VECTOR_PUSH(&finding->offenders, row);
        }
    }
}

typedef struct {
    const Comparison *comparison;
    const Finding *finding;
} Sorting;

/* A row weighs on a total by how far it moved, and on a relative limit of its own by its share. */
static double severity(const Finding *finding, const Offender *row)
{
    const double worse = worsening(finding->total.metric, row->base, row->head);
    return finding->rule->each_row && finding->rule->relative ? worse / fabs(row->base) : worse;
}

static int worst_first(const void *first, const void *second, void *context)
{
    const Sorting *sorting = context;
    const Offender *a = first;
    const Offender *b = second;
    const double lead = severity(sorting->finding, a) - severity(sorting->finding, b);
    if (fabs(lead) > 0) {
        return lead > 0 ? -1 : 1;
    }
    return comparison_order(sorting->comparison, a->pair, b->pair);
}

const Offender *worst_offenders(const Judgement *judgement, const Finding *finding, size_t limit)
{
    sort_first(finding->offenders.items, finding->offenders.count, sizeof(Offender), limit,
               worst_first, &(Sorting){judgement->comparison, finding});
    return finding->offenders.items;
}

size_t add_findings(Judgement *judgement, const Rule *rule)
{
    const size_t first = judgement->findings.count;
    add_totals(judgement, rule);
    size_t judged = 0;
    for (size_t i = first; i < judgement->findings.count; i++) {
        judged += judgement->findings.items[i].total.rows;
    }
    for (size_t i = first; i < judgement->findings.count; i++) {
        Finding *finding = &judgement->findings.items[i];
        if (rule->each_row) {
            judge_rows(judgement->comparison, finding, judged);
        } else {
            judge_total(finding);
        }
    }
    return judgement->findings.count - first;
}

#include "reports/render/gate.h"

#include <stdlib.h>
#include <string.h>

#include "reports/render/wording.h"

static const char *breach_phrase(BreachKind kind)
{
    static const char *const phrases[BREACH_KINDS] = {
        [BREACH_NEWLY_FAILING] = "newly failing",
        [BREACH_MISSING] = "missing",
        [BREACH_ADDED_FAILING] = "added and failing",
        [BREACH_EMPTY_METRIC] = "with a ruled metric now empty",
    };
    return phrases[kind];
}

char *breach_summary(const Judgement *judgement, BreachKind kind)
{
    return text_printf("%s %s%s", figure_rows(judgement->breaches[kind].count).text,
                       breach_phrase(kind), judgement->gate->allowed[kind] ? " (allowed)" : "");
}

/* How many rules have that outcome for some target. */
static size_t count_rules(const Judgement *judgement, GateOutcome outcome)
{
    size_t count = 0;
    const Rule *counted = NULL;
    for (size_t i = 0; i < judgement->findings.count; i++) {
        const Finding *finding = &judgement->findings.items[i];
        if (finding->outcome == outcome && finding->rule != counted) {
            counted = finding->rule;
            count++;
        }
    }
    return count;
}

char *judgement_headline(const Judgement *judgement)
{
    const size_t rules = judgement->gate->rules.count;
    char *causes = NULL;
    if (judgement->outcome == GATE_PASSED) {
        append_item(&causes, "", "%zu rule%s kept", rules, plural(rules));
    }
    for (GateOutcome outcome = GATE_BROKEN; outcome != GATE_PASSED; outcome--) {
        const size_t count = count_rules(judgement, outcome);
        if (count) {
            append_item(&causes, ", ", "%zu of %zu rule%s %s", count, rules, plural(rules),
                        outcome == GATE_BROKEN ? "exceeded" : "could not be judged");
        }
    }
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        if (judgement->breaches[kind].count) {
            char *summary = breach_summary(judgement, kind);
            append_item(&causes, ", ", "%s", summary);
            free(summary);
        }
    }
    if (judgement->comparison->filtered_rows) {
        append_item(&causes, "; ", "the filters leave %s unjudged",
                    figure_rows(judgement->comparison->filtered_rows).text);
    }
    if (judgement->baseless_rows) {
        append_item(&causes, "; ", "an empty cell in base leaves %s unjudged",
                    figure_rows(judgement->baseless_rows).text);
    }
    char *headline = text_printf("Gate %s: %s", gate_outcome_name(judgement->outcome), causes);
    free(causes);
    return headline;
}

char *finding_scope(const Finding *finding)
{
    return scope_text(finding->total.group);
}

static char *movement(double base, double head, Unit unit)
{
    const Figure change = figure_change(base, head, unit);
    return text_printf("%s -> %s (%s)", figure_value(base, unit).text,
                       figure_value(head, unit).text, *change.text ? change.text : "unchanged");
}

static char *time_figures(const Change *total)
{
    return has_samples(total->metric)
               ? timing_describe(&total->time)
               : text_printf("too few samples to judge: only time_ns can have more than one");
}

static char *total_figures(const Finding *finding)
{
    const Change *total = &finding->total;
    char *figures = movement(total->base, total->head, total->metric->unit);
    if (total->metric->unit == UNIT_PERCENT && finding->rule->relative &&
        total->base != total->head) {
        append_item(&figures, ", ", "which is %s of the base",
                    figure_change(total->base, total->head, UNIT_COUNT).text);
    }
    if (is_time(total->metric)) {
        char *time = time_figures(total);
        append_item(&figures, "; ", "%s", time);
        free(time);
    }
    return figures;
}

static char *row_figures(const Finding *finding)
{
    const Change *total = &finding->total;
    if (is_time(total->metric) && total->time.verdict == TIME_TOO_FEW_SAMPLES &&
        finding->undecided_rows == total->rows) {
        return time_figures(total);
    }
    char *figures =
        text_printf("%s of %s past the limit", figure_count(finding->offenders.count).text,
                    figure_rows(total->rows).text);
    if (finding->undecided_rows) {
        append_item(&figures, "; ", "too few samples to tell %s from noise",
                    figure_rows(finding->undecided_rows).text);
    }
    return figures;
}

char *finding_figures(const Finding *finding)
{
    if (!finding->total.rows) {
        return text_printf("there is no wider variant to lose");
    }
    return finding->rule->each_row ? row_figures(finding) : total_figures(finding);
}

char *offender_figures(const Finding *finding, const Offender *offender)
{
    return movement(offender->base, offender->head, finding->total.metric->unit);
}

static char *emptied_metrics(const Judgement *judgement, RowPair pair)
{
    const Rule *rules = judgement->gate->rules.items;
    char *names = NULL;
    Interner named = {0};
    for (size_t i = 0; i < judgement->gate->rules.count; i++) {
        const size_t known = named.starts.count;
        if (rule_lost_its_metric(&rules[i], judgement->comparison, pair) &&
            intern_text(&named, rules[i].metric) == known) {
            append_item(&names, " ", "%s", rules[i].metric);
        }
    }
    interner_free(&named);
    return names;
}

char *breach_cause(const Judgement *judgement, BreachKind kind, RowPair pair)
{
    if (kind == BREACH_EMPTY_METRIC) {
        return emptied_metrics(judgement, pair);
    }
    const LeftOutRow row = comparison_row(judgement->comparison, pair);
    char *cause = text_printf("%s -> %s", *row.base_status ? row.base_status : "absent",
                              *row.head_status ? row.head_status : "absent");
    append_item(&cause, ": ", "%s", row.message);
    return cause;
}

static char *finding_in_brief(const Finding *finding)
{
    char *scope = finding_scope(finding);
    char *figures = finding_figures(finding);
    char *line = text_printf("  %s %s", finding->rule->text,
                             finding->outcome == GATE_BROKEN ? "is exceeded" : "is undecided");
    append_item(&line, " in ", "%s", scope);
    append_item(&line, ": ", "%s", figures);
    free(scope);
    free(figures);
    return line;
}

static char *breach_in_brief(const Judgement *judgement, BreachKind kind)
{
    const Pairs *rows = &judgement->breaches[kind];
    char *summary = breach_summary(judgement, kind);
    char *line = text_printf(
        "  %s%s %s (--allow %s accepts that)", summary, rows->count > 1 ? ", such as in" : ", in",
        comparison_row(judgement->comparison, rows->items[0]).shader, breach_name(kind));
    free(summary);
    return line;
}

Texts judgement_in_brief(const Judgement *judgement)
{
    Texts lines = {0};
    if (judgement->outcome == GATE_PASSED && !judgement->baseless_rows) {
        return lines;
    }
    VECTOR_PUSH(&lines, judgement_headline(judgement));
    for (size_t i = 0; i < judgement->findings.count; i++) {
        if (judgement->findings.items[i].outcome != GATE_PASSED) {
            VECTOR_PUSH(&lines, finding_in_brief(&judgement->findings.items[i]));
        }
    }
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        if (is_breached(judgement, kind)) {
            VECTOR_PUSH(&lines, breach_in_brief(judgement, kind));
        }
    }
    return lines;
}

/* The gate: rules and allowances, and what they make of a comparison.
 *
 * It fails closed. What keeps a row out of a rule's figures is a breach, unless it is allowed, and
 * what cannot be judged is refused. docs/reference/gate.md has the rules, and render/gate.h the
 * wording. */
#ifndef REPORTS_GATE_GATE_H
#define REPORTS_GATE_GATE_H

#include "reports/compare.h"
#include "reports/gate/rule.h"
#include "reports/timing.h"

typedef enum {
    BREACH_NEWLY_FAILING, /* it was ok, and is not */
    BREACH_MISSING,       /* it was ok, and is gone */
    BREACH_ADDED_FAILING, /* invalid, failed, crashed or timeout, and was absent or unsupported */
    BREACH_EMPTY_METRIC,  /* a metric that a rule names became empty */
    BREACH_KINDS
} BreachKind;

/* The word for it in --allow and in JSON. */
const char *breach_name(BreachKind kind);

/* All zero is a gate without rules, which is no gate. */
typedef struct {
    VECTOR(Rule) rules;
    bool allowed[BREACH_KINDS];
} Gate;

/* Each returns NULL, or a message that the caller frees. */
char *gate_add_rule(Gate *gate, const char *text);
char *gate_allow(Gate *gate, const char *kind);
void gate_free(Gate *gate);

/* Whether a rule is about time_ns, and so needs several rounds of samples. */
bool gate_judges_time(const Gate *gate);

/* From best to worst. Only a broken gate stops a merge. */
typedef enum {
    GATE_PASSED,
    GATE_UNDECIDED, /* a time with too few samples, or past its limit but not significantly */
    GATE_BROKEN,
} GateOutcome;

const char *gate_outcome_name(GateOutcome outcome);

static inline GateOutcome worse_outcome(GateOutcome first, GateOutcome second)
{
    return first > second ? first : second;
}

typedef struct {
    RowPair pair;
    double base, head;
} Offender;

/* One rule's outcome for one target. */
typedef struct {
    const Rule *rule;
    GateOutcome outcome;
    Change total; /* of the rows that the rule covers */
    /* In no order. With `any:`, the rows past the limit; for a broken total, all that got worse. */
    VECTOR(Offender) offenders;
    size_t undecided_rows; /* with `any:` on a time */
} Finding;

typedef struct {
    const Gate *gate;
    const Comparison *comparison;
    GateOutcome outcome;
    VECTOR(Finding) findings; /* by rule, then by target */
    /* By name. Those that the gate allows are listed too, and do not break it. */
    Pairs breaches[BREACH_KINDS];
    size_t baseless_rows; /* ok on both sides, but with a ruled metric that is empty in base */
} Judgement;

/* Returns NULL, or why the runs cannot be judged, which the caller frees: a file was cut, base is
 * only a part of the corpus, a rule matches nothing, or what it reads is in doubt. The judgement
 * borrows the gate and the comparison, and must be freed either way. */
char *gate_judge(Judgement *judgement, const Gate *gate, const Comparison *comparison);
void judgement_free(Judgement *judgement);

/* Reorders the finding's offenders so that the first `limit` are the worst, in order. Sorting them
 * all, for a report that shows ten, can take as long as the comparison. */
const Offender *worst_offenders(const Judgement *judgement, const Finding *finding, size_t limit);

/* Whether there are rows of that kind, and the gate does not allow them. */
bool is_breached(const Judgement *judgement, BreachKind kind);
bool rule_lost_its_metric(const Rule *rule, const Comparison *comparison, RowPair pair);
/* For runs with nothing to compare: whether that is because the change broke all there was, rather
 * than because they are of different shaders. */
bool judgement_shows_breakage(const Judgement *judgement);

#endif

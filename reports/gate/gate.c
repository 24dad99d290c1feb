#include "reports/gate/gate.h"

#include <stdlib.h>
#include <string.h>

const char *breach_name(BreachKind kind)
{
    static const char *const names[BREACH_KINDS] = {
        [BREACH_NEWLY_FAILING] = "newly-failing",
        [BREACH_MISSING] = "missing",
        [BREACH_ADDED_FAILING] = "added-failing",
        [BREACH_EMPTY_METRIC] = "empty-metric",
    };
    return names[kind];
}

const char *gate_outcome_name(GateOutcome outcome)
{
    static const char *const names[] = {
        [GATE_PASSED] = "passed",
        [GATE_UNDECIDED] = "undecided",
        [GATE_BROKEN] = "broken",
    };
    return names[outcome];
}

char *gate_add_rule(Gate *gate, const char *text)
{
    Rule rule;
    char *error = rule_parse(&rule, text);
    if (!error) {
        VECTOR_PUSH(&gate->rules, rule);
    }
    return error;
}

char *gate_allow(Gate *gate, const char *kind)
{
    for (BreachKind known = 0; known < BREACH_KINDS; known++) {
        if (strcasecmp(kind, breach_name(known)) == 0) {
            gate->allowed[known] = true;
            return NULL;
        }
    }
    char *error = text_printf("cannot allow '%s'; the kinds are", kind);
    for (BreachKind known = 0; known < BREACH_KINDS; known++) {
        append_item(&error, known ? ", " : " ", "%s", breach_name(known));
    }
    return error;
}

void gate_free(Gate *gate)
{
    for (size_t i = 0; i < gate->rules.count; i++) {
        rule_free(&gate->rules.items[i]);
    }
    free(gate->rules.items);
}

bool gate_judges_time(const Gate *gate)
{
    for (size_t i = 0; i < gate->rules.count; i++) {
        if (metric_named(gate->rules.items[i].metric) == METRIC_TIME_NS) {
            return true;
        }
    }
    return false;
}

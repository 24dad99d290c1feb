/* A rule of the gate, `[any:][TARGET[/VARIANT].]METRIC>LIMIT`, and the arithmetic of its limit.
 * A figure that is exactly at the limit passes, whatever rounding makes of it. */
#ifndef REPORTS_GATE_RULE_H
#define REPORTS_GATE_RULE_H

#include <stdbool.h>

#include "reports/groups.h"

typedef struct {
    char *text; /* as the user wrote it */
    bool each_row;
    char *scope; /* TARGET or TARGET/VARIANT; NULL for every target */
    char *metric;
    long double limit; /* how much worse the metric may get */
    bool relative;     /* the limit is a percentage of the base */
} Rule;

/* Returns NULL, or what is wrong with `text`, which the caller frees in place of the rule. */
char *rule_parse(Rule *rule, const char *text);
void rule_free(Rule *rule);

/* "model/simd8", as a rule names the group. The caller frees it. */
char *scope_text(GroupNames group);
bool rule_covers_row(const Rule *rule, const char *target, const char *variant);
/* Whether this is a total that the rule judges. An empty variant stands for all of a target's. */
bool rule_covers_total(const Rule *rule, const char *target, const char *variant);

bool rule_is_exceeded(const Rule *rule, const MetricInfo *metric, double base, double head);

#endif

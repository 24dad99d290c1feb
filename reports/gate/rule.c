#include "reports/gate/rule.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"
#include "reports/columns.h"
#include "reports/pairs.h"
#include "reports/text.h"

#define EACH_ROW "any:"
#define DIGITS "0123456789"

typedef struct {
    const char *suffix;
    Unit unit;
    long double scale;
} LimitUnit;

static const LimitUnit LIMIT_UNITS[] = {
    {"pt", UNIT_PERCENT, 1},        {"ns", UNIT_NANOSECONDS, 1},   {"us", UNIT_NANOSECONDS, 1e3L},
    {"ms", UNIT_NANOSECONDS, 1e6L}, {"s", UNIT_NANOSECONDS, 1e9L},
};

/* A target may hold dots, and a metric none, so the last dot parts them. */
static void read_subject(Rule *rule, char *subject)
{
    rule->each_row = strncasecmp(subject, EACH_ROW, strlen(EACH_ROW)) == 0;
    subject += rule->each_row ? strlen(EACH_ROW) : 0;
    char *dot = strrchr(subject, '.');
    if (dot) {
        *dot = '\0';
        rule->scope = allocated(strdup(trimmed(subject)));
    }
    const char *heading = trimmed(dot ? dot + 1 : subject);
    /* A stray operator must match no metric, and not be dropped as a heading's punctuation is. */
    const bool stray = ispunct((unsigned char)*heading) || strpbrk(heading, "<=!");
    rule->metric = stray ? text_printf("%s", heading) : column_name(heading);
}

/* Returns what is wrong, or NULL. So does read_limit. */
static const char *read_limit_unit(Rule *rule, const char *suffix)
{
    rule->relative = strcmp(suffix, "%") == 0;
    if (rule->relative || !*suffix) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(LIMIT_UNITS); i++) {
        if (strcmp(suffix, LIMIT_UNITS[i].suffix) == 0) {
            rule->limit *= LIMIT_UNITS[i].scale;
            return metric_describe(rule->metric).unit == LIMIT_UNITS[i].unit
                       ? NULL
                       : "the limit's unit is not the metric's";
        }
    }
    return "the limit is one number, as in 2, 0.5%, 1.5pt or 20ms; give each rule on its own";
}

static const char *read_limit(Rule *rule, const char *text)
{
    if (*text == '=') {
        return "there is no >=, since a change that is exactly at the limit passes";
    }
    if (*text == '-') {
        return "the limit is how much worse the metric may get, so it cannot be negative";
    }
    text += *text == '+';
    char *end = NULL;
    rule->limit = strtold(text, &end);
    /* strtold also takes hexadecimal, and `inf` and `nan`, which nothing would exceed. */
    if (end == text || strspn(text, DIGITS ".eE+-") < (size_t)(end - text) ||
        rule->limit > DBL_MAX || rule->limit < 0) {
        return "a number must follow the >, as in 0, 2 or 0.5%";
    }
    return read_limit_unit(rule, end + strspn(end, " "));
}

static const char *read_rule(Rule *rule, char *text)
{
    char *sign = strchr(text, '>');
    if (!sign) {
        return strchr(text, '<')
                   ? "write METRIC>LIMIT even where more is better: LIMIT is how much worse it "
                     "may get"
                   : "it has no >LIMIT; put the rule in quotes, as in 'bytes>1%', or a shell takes "
                     "the > for a redirection";
    }
    *sign = '\0';
    read_subject(rule, trimmed(text));
    if (!*rule->metric) {
        return "a metric must come before the >, as in wgsl.bytes>1%";
    }
    return read_limit(rule, trimmed(sign + 1));
}

char *rule_parse(Rule *rule, const char *text)
{
    *rule = (Rule){.text = allocated(strdup(text))};
    char *parts = allocated(strdup(text));
    const char *fault = read_rule(rule, parts);
    free(parts);
    if (!fault) {
        return NULL;
    }
    rule_free(rule);
    return text_printf("cannot read the rule '%s': %s", text, fault);
}

void rule_free(Rule *rule)
{
    free(rule->text);
    free(rule->scope);
    free(rule->metric);
}

char *scope_text(GroupNames group)
{
    return text_printf("%s%s%s", group.target, *group.variant ? "/" : "", group.variant);
}

/* The scope is never split, so that either name may hold a slash. */
bool rule_covers_total(const Rule *rule, const char *target, const char *variant)
{
    if (!rule->scope) {
        return !*variant;
    }
    if (strncasecmp(rule->scope, target, strlen(target)) != 0) {
        return false;
    }
    const char *rest = rule->scope + strlen(target);
    return *variant ? *rest == '/' && strcasecmp(rest + 1, variant) == 0 : !*rest;
}

bool rule_covers_row(const Rule *rule, const char *target, const char *variant)
{
    return rule_covers_total(rule, target, "") || rule_covers_total(rule, target, variant);
}

bool rule_is_exceeded(const Rule *rule, const MetricInfo *metric, double base, double head)
{
    const long double allowed = rule->relative ? rule->limit * fabs(base) / 100 : rule->limit;
    /* Binary holds whole figures exactly, but neither a limit of 0.1% nor a figure of 0.3. */
    const bool whole = base == trunc(base) && head == trunc(head);
    const long double rounding =
        4 * LDBL_EPSILON * allowed + (whole ? 0 : 2 * DBL_EPSILON * (fabs(base) + fabs(head)));
    return worsening(metric, base, head) - allowed > rounding;
}

/* The grammar of a rule, and the arithmetic of its limit. */
#include <stdlib.h>

#include "reports/gate/rule.h"
#include "tests/support/sandbox.h"

static bool exceeds(const char *text, double base, double head)
{
    Rule rule;
    assert_null(rule_parse(&rule, text));
    const MetricInfo metric = metric_describe(rule.metric);
    const bool exceeded = rule_is_exceeded(&rule, &metric, base, head);
    rule_free(&rule);
    return exceeded;
}

static void the_limit_passes_and_the_next_step_does_not(void **state)
{
    (void)state;
    static const struct {
        const char *rule;
        double base, at_limit, past;
    } cases[] = {
        {"bytes>0", 7, 7, 8},
        {"bytes>1%", 100, 101, 102},
        {"bytes>0.5%", 1000, 1005, 1006},
        {"bytes>.5e1", 0, 5, 6},
        {" Bytes > +10 % ", 10, 11, 12},
        {"bytes>0", 9007199254740990, 9007199254740990, 9007199254740991},
        {"bytes>1%", 1e15, 1.01e15, 1.01e15 + 1},
        {"spills>1000000%", 0, 0, 1},
        {"cycles>1e9%", 0, 0, 1e-9},
        {"cycles>0.2", 0.1, 0.3, 0.300001},
        {"cycles>0", 0.3, 0.1 + 0.2, 0.300001},
        {"cycles>10%", 0.7, 0.77, 0.770001},
        {"bias>10%", -100, -90, -89},
        {"spills_avoided>2", 10, 8, 7},
        {"spills_avoided>10%", 10, 9, 8},
        {"ssa_percent>0.1", 80.3, 80.2, 80.19},
        {"ssa_percent>10%", 50, 45, 44.99},
        {"time_ns>7ns", 1, 8, 9},
        {"time_ns>0.3us", 0, 300, 301},
        {"time_ns>1.1ms", 0, 1.1e6, 1.1e6 + 1},
        {"time_ns>2s", 0, 2e9, 2e9 + 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (exceeds(cases[i].rule, cases[i].base, cases[i].at_limit) ||
            !exceeds(cases[i].rule, cases[i].base, cases[i].past) ||
            exceeds(cases[i].rule, cases[i].past, cases[i].base)) {
            fail_msg("%s from %g", cases[i].rule, cases[i].base);
        }
    }
}

static void no_decimal_limit_slips(void **state)
{
    (void)state;
    for (int hundredths = 0; hundredths < 3000; hundredths++) {
        char rule[32];
        snprintf(rule, sizeof rule, "bytes>%d.%02d%%", hundredths / 100, hundredths % 100);
        assert_false(exceeds(rule, 70000, 70000 + 7 * hundredths));
        assert_true(exceeds(rule, 70000, 70001 + 7 * hundredths));
    }
}

static void a_scope_is_matched_whole(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *target, *variant;
        bool row, total;
    } cases[] = {
        {"bytes>0", "", "", true, true},
        {"any:bytes>0", "model", "simd8", true, false},
        {"model.bytes>0", "model", "simd8", true, false},
        {"model.bytes>0", "mode", "", false, false},
        {"model.bytes>0", "models", "", false, false},
        {"model.bytes>0", "", "model", false, false},
        {"model/simd8.bytes>0", "model", "simd8", true, true},
        {"model/simd8.bytes>0", "model", "simd16", false, false},
        {"model/simd8.bytes>0", "model", "", false, false},
        {"any:dxc-1.8.bytes>0.5%", "dxc-1.8", "", true, true},
        {"any.bytes>0", "any", "", true, true},
        {"/simd8.bytes>0", "", "simd8", true, true},
        {".bytes>0", "wgsl", "", false, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rule rule;
        assert_null(rule_parse(&rule, cases[i].rule));
        assert_string_equal(rule.metric, "bytes");
        assert_int_equal(rule_covers_row(&rule, cases[i].target, cases[i].variant), cases[i].row);
        assert_int_equal(rule_covers_total(&rule, cases[i].target, cases[i].variant),
                         cases[i].total);
        rule_free(&rule);
    }
}

static void a_bad_rule_says_why(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "no >LIMIT"},
        {"any:spills", "in quotes"},
        {"ssa_percent<1", "even where more is better"},
        {">1", "a metric must come"},
        {"any:wgsl.>1", "a metric must come"},
        {"bytes>", "a number must"},
        {"bytes>%", "a number must"},
        {"bytes>>1", "a number must"},
        {"bytes>nan", "a number must"},
        {"bytes>inf", "a number must"},
        {"bytes>1e999", "a number must"},
        {"bytes>0x10", "a number must"},
        {"bytes>+-1", "a number must"},
        {"bytes>=1", "no >="},
        {"bytes>-1%", "cannot be negative"},
        {"bytes>0,5%", "one number"},
        {"bytes>1%%", "one number"},
        {"bytes>1,tokens>1", "each rule on its own"},
        {"bytes>1ms", "not the metric's"},
        {"time_ns>1pt", "not the metric's"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rule rule;
        char *error = rule_parse(&rule, cases[i][0]);
        assert_non_null(error);
        assert_contains(error, cases[i][1]);
        free(error);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limit_passes_and_the_next_step_does_not),
        cmocka_unit_test(no_decimal_limit_slips),
        cmocka_unit_test(a_scope_is_matched_whole),
        cmocka_unit_test(a_bad_rule_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

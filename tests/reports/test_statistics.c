#include <stdlib.h>

#include "reports/memory.h"
#include "reports/statistics.h"
#include "tests/support/sandbox.h"

static bool is_close(double value, double expected)
{
    return fabs(value - expected) <= 1e-8 * fabs(expected);
}

/* The expected values come from bisecting mpmath's incomplete beta function at 30 digits. */
static void quantiles_hold_for_any_freedom_and_level(void **state)
{
    (void)state;
    static const double cases[][3] = {
        {0.975, 1, 12.7062047362},
        {0.975, 2, 4.30265272975},
        {0.975, 3, 3.18244630528},
        {0.975, 30, 2.0422724563},
        {0.9, 7.5, 1.40521184642},
        {0.9995, 1, 636.619248769},
        {0.9995, 29, 3.65940501947},
        {0.6, 4, 0.270722294708},
        {0.999999, 12, 8.50430271805},
        {0.975, 1000, 1.96233908083},
        {0.975, 999999, 1.95996635682},
        {0.975, INFINITY, 1.95996398454},
        {0.5, 3, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(is_close(student_quantile(cases[i][0], cases[i][1]), cases[i][2]));
        assert_true(is_close(student_quantile(1 - cases[i][0], cases[i][1]), -cases[i][2]));
    }
    assert_true(isnan(student_quantile(1, 5)));
    assert_true(isnan(student_quantile(0.9, 0)));
}

static void an_interval_takes_two_finite_values(void **state)
{
    (void)state;
    const double values[] = {1e9 + 1, 1e9 + 3, INFINITY};
    const Interval interval = mean_interval(values, 2, 0.95);
    assert_true(is_close(interval.high - (1e9 + 2), 12.7062047362));
    assert_true(is_close(1e9 + 2 - interval.low, 12.7062047362));
    assert_true(isnan(mean_interval(values, 1, 0.95).low));
    assert_true(isnan(mean_interval(values, 3, 0.95).high));
}

static int value_order(const void *first, const void *second)
{
    return (int)(*(const double *)first - *(const double *)second);
}

static void the_spread_agrees_with_sorting(void **state)
{
    (void)state;
    unsigned seed = 1;
    double values[200];
    double sorted[COUNT_OF(values)];
    for (size_t count = 1; count <= COUNT_OF(values); count++) {
        for (size_t i = 0; i < count; i++) {
            sorted[i] = values[i] = rand_r(&seed) % (count % 3 ? 1000 : 4);
        }
        qsort(sorted, count, sizeof *sorted, value_order);
        const Spread spread = spread_of(values, count);
        assert_true(spread.min == sorted[0] && spread.max == sorted[count - 1]);
        assert_true(spread.median == (sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
    }
}

static int ascending(const void *first, const void *second, void *context)
{
    (void)context;
    return *(const int *)first - *(const int *)second;
}

static void sorting_the_first_few_loses_none_of_the_rest(void **state)
{
    (void)state;
    enum { COUNT = 101 }; /* a prime, so that each step gives another order of the same numbers */
    for (int step = 1; step < COUNT; step++) {
        for (size_t limit = 0; limit < COUNT + 9; limit += 1 + limit / 8) {
            int values[COUNT];
            for (int i = 0; i < COUNT; i++) {
                values[i] = (i + 1) * step % COUNT;
            }
            sort_first(values, COUNT, sizeof *values, limit, ascending, NULL);
            if (limit < COUNT) {
                qsort_r(values + limit, COUNT - limit, sizeof *values, ascending, NULL);
            }
            for (int i = 0; i < COUNT; i++) {
                assert_int_equal(values[i], i);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_hold_for_any_freedom_and_level),
        cmocka_unit_test(an_interval_takes_two_finite_values),
        cmocka_unit_test(the_spread_agrees_with_sorting),
        cmocka_unit_test(sorting_the_first_few_loses_none_of_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The bounds of a trend's page. tests/pages/trend.test.js has what it shows. */
#include <stdlib.h>

#include "reports/html/html.h"
#include "reports/render/render.h"
#include "reports/trend/trend.h"
#include "tests/support/assertions.h"

typedef struct {
    size_t commits, series;
    const char *name; /* of every commit and shader */
    double move;      /* of every line at every commit */
} Shape;

static char *page_of(Shape shape)
{
    Trend trend = {.path = "history.db"};
    Point *points = allocated(calloc(shape.commits, sizeof *points));
    const Causes causes = {.count = 5, .total = 100};
    for (size_t i = 0; i < causes.count; i++) {
        VECTOR_PUSH(&trend.causes, (Cause){shape.name, "main", "", 10, 20, false});
    }
    for (size_t i = 0; i < shape.series; i++) {
        VECTOR_PUSH(&trend.series, (Series){.group = {i < 10 ? "" : "lit", "wgsl", "", false},
                                            .metric = *metric_info(METRIC_BYTES),
                                            .points = points});
    }
    for (size_t i = 0; i < shape.commits; i++) {
        const double value = 1e6 + shape.move * (double)i;
        points[i] = (Point){value, value, 1};
        VECTOR_PUSH(&trend.commits, (TrendCommit){.hash = "0123456789abcdef",
                                                  .subject = shape.name,
                                                  .date = "2024-03-01",
                                                  .base = i ? i - 1 : NO_BASE});
        for (size_t series = 0; i > 0 && series < 10; series++) {
            VECTOR_PUSH(&trend.steps, (Step){.commit = i,
                                             .series = series,
                                             .base = points[i - 1].value,
                                             .head = value,
                                             .since = i - 1,
                                             .verdict = "hurt",
                                             .collections = causes,
                                             .shaders = causes});
        }
    }

    char *page = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&page, &size));
    render_trend_html(&trend, (Page){.stream = stream});
    assert_int_equal(fclose(stream), 0);
    assert_in_range(size, 1, HTML_LIMIT);
    free(points);
    free(trend.commits.items);
    free(trend.series.items);
    free(trend.steps.items);
    free(trend.causes.items);
    return page;
}

static void five_hundred_commits_keep_every_line(void **state)
{
    (void)state;
    char *page = page_of((Shape){500, 1000, "samples/deferred/lighting.frag.spv", 123});
    assert_contains(page, "Steps at 499 commits");
    assert_contains(page, "leaves out 9 more steps");
    assert_lacks(page, "more commits;");
    assert_lacks(page, "leaves out its last");
    assert_lacks(page, "leave out the earliest");
    free(page);
}

static void a_longer_history_says_what_is_left_out(void **state)
{
    (void)state;
    char *page = page_of((Shape){2100, 170, "a.spv", 1.0 / 3});
    assert_contains(page, "The lines leave out the earliest 100 commits");
    assert_contains(page, "leaves out 1,599 more commits");
    assert_contains(page, "leaves out its last");
    free(page);
}

static void long_names_keep_within_the_limit(void **state)
{
    (void)state;
    char name[2000] = {0};
    memset(name, '<', sizeof name - 1);
    char *page = page_of((Shape){700, 10, name, 1});
    assert_contains(page, "leave out the earliest");
    assert_contains(page, "more commits;");
    assert_lacks(page, "<<<");
    free(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_hundred_commits_keep_every_line),
        cmocka_unit_test(a_longer_history_says_what_is_left_out),
        cmocka_unit_test(long_names_keep_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

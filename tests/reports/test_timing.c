/* The judgement of time, on made-up samples from a seeded generator. */
#include <stdlib.h>

#include "reports/timing.h"
#include "tests/support/noise.h"
#include "tests/support/tables.h"

enum { ROWS = 8, TRIALS = 400, TARGETS = 5 };

typedef struct {
    size_t rounds;
    bool interleaved;
    double factor;       /* by which head is slower */
    uint32_t slow_rows;  /* how many rows that applies to; all if zero */
    double round_noise;  /* shared by the rows of one side's round */
    double drift;        /* shared by all the rounds of one side */
    double spike_chance; /* that a round takes twice as long */
} Scene;

typedef struct {
    Catalog catalog;
    Table sides[2];
} Bench;

static void make_round(Table *table, Catalog *catalog, const double *times, double bytes)
{
    table_init(table, catalog, "side");
    VECTOR_PUSH(&table->columns, (Column){.name = strdup("time_ns")});
    VECTOR_PUSH(&table->columns, (Column){.name = strdup("bytes")});
    for (uint32_t row = 0; row < ROWS; row++) {
        const Name shader = intern(&catalog->names, &"abcdefgh"[row], 1);
        assert_true(table_add(table, (RowKey){.shader = shader}, (TableRow){0}));
        column_set(&table->columns.items[0], row, round(times[row]));
        column_set(&table->columns.items[1], row, bytes);
    }
}

static void add_round(Bench *bench, size_t side, const double *times, double bytes)
{
    Table *table = &bench->sides[side];
    if (!table->catalog) {
        make_round(table, &bench->catalog, times, bytes);
        return;
    }
    Table later;
    make_round(&later, &bench->catalog, times, bytes);
    timing_add_round(table, &later);
    table_free(&later);
}

static void bench_free(Bench *bench)
{
    table_free(&bench->sides[0]);
    table_free(&bench->sides[1]);
    catalog_free(&bench->catalog);
}

static void sample_side(Bench *bench, size_t side, const Scene *scene)
{
    const double drift = exp(scene->drift * noise_normal());
    for (size_t round = 0; round < scene->rounds; round++) {
        const double spike = noise_uniform() < scene->spike_chance ? 2 : 1;
        const double speed = drift * spike * exp(scene->round_noise * noise_normal());
        double times[ROWS];
        for (uint32_t row = 0; row < ROWS; row++) {
            const bool slowed = side && (!scene->slow_rows || row < scene->slow_rows);
            times[row] = 1e5 * speed * (slowed ? scene->factor : 1) * exp(0.01 * noise_normal());
        }
        add_round(bench, side, times, 1);
    }
}

static TimeChange judge(const Scene *scene)
{
    Bench bench = {0};
    catalog_init(&bench.catalog);
    sample_side(&bench, 0, scene);
    sample_side(&bench, 1, scene);
    if (scene->interleaved) {
        timing_mark_interleaved(&bench.sides[0], &bench.sides[1]);
    }
    RowPair pairs[ROWS];
    for (uint32_t row = 0; row < ROWS; row++) {
        pairs[row] = (RowPair){row, row};
    }
    const TimeChange change = timing_judge(&bench.sides[0], &bench.sides[1], pairs, ROWS, TARGETS);
    bench_free(&bench);
    return change;
}

/* Of TRIALS. */
static int count_verdicts(Scene scene, TimeVerdict verdict)
{
    noise_seed(1);
    int count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        count += judge(&scene).verdict == verdict;
    }
    return count;
}

static void noise_is_no_change(void **state)
{
    (void)state;
    const Scene scenes[] = {
        {3, true, 1, .round_noise = 0.1},
        {30, true, 1, .round_noise = 0.1, .spike_chance = 0.1},
        {5, false, 1, .round_noise = 0.05, .drift = 0.06},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_in_range(count_verdicts(scenes[i], TIME_NO_CHANGE_FOUND), TRIALS - 2, TRIALS);
    }
}

static void real_changes_are_found(void **state)
{
    (void)state;
    const int most = TRIALS * 9 / 10;
    Scene scene = {30, true, 1.1, .round_noise = 0.03, .spike_chance = 0.05};
    assert_in_range(count_verdicts(scene, TIME_SLOWER), most, TRIALS);
    scene = (Scene){10, true, 2, .slow_rows = 1, .round_noise = 0.02};
    assert_in_range(count_verdicts(scene, TIME_SLOWER), most, TRIALS);
    scene = (Scene){5, false, 0.5, .round_noise = 0.05, .drift = 0.06, .spike_chance = 0.05};
    assert_in_range(count_verdicts(scene, TIME_FASTER), most, TRIALS);
}

static void the_detectable_change_is_found_nine_times_in_ten(void **state)
{
    (void)state;
    Scene scene = {15, true, 1, .round_noise = 0.05};
    noise_seed(0);
    double sum = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        sum += judge(&scene).detectable_percent;
    }
    scene.factor = 1 + sum / TRIALS / 100;
    assert_in_range(count_verdicts(scene, TIME_SLOWER), TRIALS * 85 / 100, TRIALS * 96 / 100);
}

static void two_rounds_prove_nothing(void **state)
{
    (void)state;
    for (size_t rounds = 1; rounds < TIMING_MIN_ROUNDS; rounds++) {
        const TimeChange change = judge(&(Scene){rounds, true, .factor = 100});
        assert_int_equal(change.verdict, TIME_TOO_FEW_SAMPLES);
        assert_true(isnan(change.percent) && isnan(change.detectable_percent));
    }
}

static void rounds_keep_the_least_time_and_report_other_counts(void **state)
{
    (void)state;
    Bench bench = {0};
    catalog_init(&bench.catalog);
    const Table *side = &bench.sides[0];
    add_round(&bench, 0, (double[ROWS]){5, 1}, 10);
    add_round(&bench, 0, (double[ROWS]){3, 2}, 10);
    assert_int_equal(side->warnings.count, 0);
    add_round(&bench, 0, (double[ROWS]){4, 3}, 11);
    add_round(&bench, 0, (double[ROWS]){4, 3}, 12);
    assert_int_equal(side->time_rounds.count, 4);
    assert_int_equal(column_value(&side->time_rounds.items[0], 0), 5);
    assert_int_equal(column_value(table_column(side, "time_ns"), 0), 3);
    assert_int_equal(column_value(table_column(side, "time_ns"), 1), 1);
    assert_int_equal(column_value(table_column(side, "bytes"), 0), 10);
    assert_int_equal(side->warnings.count, 1);
    assert_contains(side->warnings.items[0], "unstable");
    table_init(&bench.sides[1], &bench.catalog, "");
    bench_free(&bench);
}

static void sides_go_first_equally_often(void **state)
{
    (void)state;
    char order[] = "........";
    for (size_t round = 0; order[round]; round++) {
        order[round] = timing_base_goes_first(round) ? 'b' : 'h';
    }
    assert_string_equal(order, "bhhbhbbh");
}

static Finished compare(const char *base, const char *head, const char *options)
{
    const char *header = "shader,target,time_ns,time_samples_ns";
    return compare_texts(sandbox_text("%s\n%s\n", header, base),
                         sandbox_text("%s\n%s\n", header, head), options);
}

#define STEADY "a,t,1000,1000|1000|1000"
#define DOUBLED "a,t,2000,2000|2000|2000"

static void files_are_judged_by_their_samples(void **state)
{
    (void)state;
    /* With no noise, the interval is 2 / 1.4 to 2 * 1.4. */
    const char *text = compare(STEADY, DOUBLED, "").out;
    assert_contains(text, " hurt\n");
    assert_contains(text, "+42.9% to +180.0%");
    assert_contains(text, "separate runs");
    assert_contains(compare(STEADY, DOUBLED, "--format csv").out, ",3,100,42.8571,180,");
    assert_contains(compare(STEADY, DOUBLED, "--format json").out, "\"time_high_percent\":180,");
    assert_contains(compare(DOUBLED, STEADY, "").out, " helped\n");
    assert_contains(compare(STEADY, "a,t,1300,1300|1300|1300", "").out, " inconclusive\n");
    assert_int_equal(compare(STEADY, DOUBLED, "--fail-on 'time_ns>50%'").status, 1);
    assert_int_equal(compare(STEADY, DOUBLED, "--fail-on 'time_ns>150%'").status, 0);
}

static void gaps_and_edits_hide_no_slowdown(void **state)
{
    (void)state;
    assert_contains(compare(STEADY, "a,t,2000,1000|1000|1000", "").out, " hurt\n");
    assert_contains(compare(STEADY "|1000", "a,t,2000,2000||2000|2000", "").out, " hurt\n");
    assert_contains(compare(STEADY, "a,t,2000,", "").out, "too few samples");
    assert_contains(compare(STEADY "\nb,t,9,", STEADY "\nb,t,9000,", "").out, "too few samples");
}

static void malformed_samples_are_refused(void **state)
{
    (void)state;
    char many[2 * TIMING_MAX_ROUNDS] = {0};
    memset(many, '|', TIMING_MAX_ROUNDS);
    const char *const cells[] = {"1|x", "1|-2", "1.5|2", "1|9999999999999999", many};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        assert_error(compare(STEADY, sandbox_text("a,t,1,%s", cells[i]), ""),
                     "head:2: time_samples_ns is '");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_no_change),
        cmocka_unit_test(real_changes_are_found),
        cmocka_unit_test(the_detectable_change_is_found_nine_times_in_ten),
        cmocka_unit_test(two_rounds_prove_nothing),
        cmocka_unit_test(rounds_keep_the_least_time_and_report_other_counts),
        cmocka_unit_test(sides_go_first_equally_often),
        SANDBOX_TEST(files_are_judged_by_their_samples),
        SANDBOX_TEST(gaps_and_edits_hide_no_slowdown),
        SANDBOX_TEST(malformed_samples_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

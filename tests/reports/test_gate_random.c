/* The gate on seeded random runs: counts against an oracle that follows docs/reference/gate.md in
 * whole numbers, and times with noise and a known slowdown. */
#include <stdlib.h>

#include "reports/gate/gate.h"
#include "reports/import/import.h"
#include "tests/support/sandbox.h"

static unsigned short seed[3];

static int below(int limit)
{
    return (int)(nrand48(seed) % limit);
}

typedef struct {
    Catalog catalog;
    Table base, head;
} Runs;

static void runs_init(Runs *runs)
{
    catalog_init(&runs->catalog);
    table_init(&runs->base, &runs->catalog, "base");
    table_init(&runs->head, &runs->catalog, "head");
}

static void runs_free(Runs *runs)
{
    table_free(&runs->base);
    table_free(&runs->head);
    catalog_free(&runs->catalog);
}

enum { REFUSED = GATE_BROKEN + 1, ANSWERS };

/* A GateOutcome, or REFUSED. It frees the gate. */
static int answer(Gate *gate, const Runs *runs)
{
    const CompareOptions options = {0};
    Comparison comparison;
    Judgement judgement;
    comparison_make(&comparison, &runs->base, &runs->head, &options);
    char *refusal = gate_judge(&judgement, gate, &comparison);
    const int result = refusal ? REFUSED : (int)judgement.outcome;
    free(refusal);
    judgement_free(&judgement);
    comparison_free(&comparison);
    gate_free(gate);
    return result;
}

enum { SHADERS = 3, ABSENT = -1, EMPTY = -1 };
enum { WGSL, TOOL, SIMD8, SIMD16, SLOTS };
enum { BYTES, AVOIDED, SSA, WIDTHS, RULED_METRICS };

static const char *const TARGETS[SLOTS] = {"wgsl", "x-1.2", "model", "model"};
static const char *const VARIANTS[SLOTS] = {"", "", "simd8", "simd16"};
static const char *const METRIC_NAMES[] = {"bytes", "spills_avoided", "ssa_percent", "widths"};

typedef struct {
    int status;
    int values[SSA + 1], registers;
} Cells;

typedef struct {
    Cells base[SHADERS][SLOTS], head[SHADERS][SLOTS];
    bool allowed[BREACH_KINDS];
} World;

typedef struct {
    bool each_row, relative;
    int metric;
    int slot; /* whose target and variant it names; SLOTS for none */
    bool whole_target;
    long tenths;
} Limit;

static int random_status(void)
{
    return below(12) ? STATUS_OK : below(STATUS_COUNT + 1) - 1;
}

static Cells random_cells(void)
{
    const int registers = 5 << below(3);
    return (Cells){random_status(), {below(4) * 5, below(11), below(registers + 1)}, registers};
}

static Cells changed(Cells cells)
{
    if (!below(25)) {
        return random_cells();
    }
    for (int metric = BYTES; metric < SSA; metric++) {
        cells.values[metric] = below(40) ? abs(cells.values[metric] + (below(5) - 2) / 2) : EMPTY;
    }
    cells.status = below(40) ? cells.status : random_status();
    return cells;
}

/* As in a real run, a wider variant is there only if it is ok, and simd8 too. */
static void settle_width(Cells *slots)
{
    slots[SIMD16].status = slots[SIMD8].status == STATUS_OK && below(4) ? STATUS_OK : ABSENT;
}

static World random_world(void)
{
    World world;
    for (int shader = 0; shader < SHADERS; shader++) {
        for (int slot = 0; slot < SLOTS; slot++) {
            world.base[shader][slot] = random_cells();
            world.head[shader][slot] = changed(world.base[shader][slot]);
        }
        settle_width(world.base[shader]);
        settle_width(world.head[shader]);
    }
    for (int kind = 0; kind < BREACH_KINDS; kind++) {
        world.allowed[kind] = below(2);
    }
    return world;
}

static void write_cells(FILE *file, const Cells *cells)
{
    fprintf(file, "%s", status_name((Status)cells->status));
    for (int metric = BYTES; metric <= SSA; metric++) {
        putc(',', file);
        if (cells->values[metric] != EMPTY) {
            fprintf(file, "%d", cells->values[metric]);
        }
    }
    fprintf(file, ",%d\n", cells->registers);
}

static void import_side(Table *table, const Cells side[SHADERS][SLOTS])
{
    FILE *file = fopen(table->path, "w");
    assert_non_null(file);
    fputs("shader,target,variant,status,bytes,spills_avoided,ssa_registers,registers\n", file);
    for (int row = 0; row < SHADERS * SLOTS; row++) {
        const int slot = row % SLOTS;
        if (side[row / SLOTS][slot].status != ABSENT) {
            fprintf(file, "s%d,%s,%s,", row / SLOTS, TARGETS[slot], VARIANTS[slot]);
            write_cells(file, &side[row / SLOTS][slot]);
        }
    }
    assert_int_equal(fclose(file), 0);
    assert_null(table_import(table));
}

static Limit random_limit(void)
{
    static const long tenths[] = {0, 0, 10, 20, 25, 50, 100, 200};
    Limit limit = {.each_row = below(2)};
    limit.relative = below(2);
    limit.metric = below(RULED_METRICS);
    limit.slot = below(SLOTS + 1);
    limit.whole_target = below(2);
    limit.tenths = tenths[below(COUNT_OF(tenths))];
    return limit;
}

static const char *rule_text(Limit limit)
{
    const char *scope = "";
    if (limit.slot != SLOTS) {
        const char *variant = limit.whole_target ? "" : VARIANTS[limit.slot];
        scope = sandbox_text("%s%s%s.", TARGETS[limit.slot], *variant ? "/" : "", variant);
    }
    return sandbox_text("%s%s%s>%ld.%ld%s", limit.each_row ? "any:" : "", scope,
                        METRIC_NAMES[limit.metric], limit.tenths / 10, limit.tenths % 10,
                        limit.relative ? "%" : "");
}

static bool covers(Limit limit, int slot)
{
    return limit.slot == SLOTS || limit.slot == slot ||
           (limit.whole_target && strcmp(TARGETS[limit.slot], TARGETS[slot]) == 0);
}

/* Each side's figure is its amount over its weight. */
typedef struct {
    long base, base_weight, head, head_weight;
} Fractions;

static bool is_past(Limit limit, Fractions sum)
{
    const long base = sum.base * (limit.metric == SSA ? sum.head_weight : 1);
    const long head = sum.head * (limit.metric == SSA ? sum.base_weight : 1);
    const long common = limit.metric == SSA ? sum.base_weight * sum.head_weight : 1;
    const long worse = limit.metric == BYTES ? head - base : base - head;
    return limit.relative ? 1000 * worse > limit.tenths * base : 10 * worse > limit.tenths * common;
}

static bool model_is_ok(const World *world, int shader)
{
    return world->base[shader][SIMD8].status == STATUS_OK &&
           world->head[shader][SIMD8].status == STATUS_OK;
}

/* All zero if it is not measured on both sides. */
static Fractions measure(const World *world, Limit limit, int shader, int slot)
{
    const Cells *base = &world->base[shader][slot];
    const Cells *head = &world->head[shader][slot];
    const bool was_ok = base->status == STATUS_OK;
    const bool is_ok = head->status == STATUS_OK;
    const int metric = limit.metric;
    if (metric == WIDTHS) {
        const bool counts =
            slot == SIMD16 ? was_ok || is_ok : slot == SIMD8 && covers(limit, SIMD16);
        return counts && model_is_ok(world, shader)
                   ? (Fractions){slot == SIMD16 && was_ok, 1, slot == SIMD16 && is_ok, 1}
                   : (Fractions){0};
    }
    if (!was_ok || !is_ok || head->values[metric] == EMPTY) {
        return (Fractions){0};
    }
    const long scale = metric == SSA ? 100 : 1;
    return (Fractions){scale * base->values[metric], base->registers, scale * head->values[metric],
                       head->registers};
}

static bool fails(int status)
{
    return status != ABSENT && status != STATUS_OK && status != STATUS_UNSUPPORTED;
}

static bool breaches(const World *world, Limit limit, int shader, int slot)
{
    const Cells *base = &world->base[shader][slot];
    const Cells *head = &world->head[shader][slot];
    if (base->status != STATUS_OK) {
        return fails(head->status) && !fails(base->status) && !world->allowed[BREACH_ADDED_FAILING];
    }
    if (head->status == ABSENT) {
        return !(slot == SIMD16 && model_is_ok(world, shader)) && !world->allowed[BREACH_MISSING];
    }
    if (head->status != STATUS_OK) {
        return !world->allowed[BREACH_NEWLY_FAILING];
    }
    return covers(limit, slot) && limit.metric < SSA && head->values[limit.metric] == EMPTY &&
           !world->allowed[BREACH_EMPTY_METRIC];
}

static int oracle(const World *world, Limit limit)
{
    bool broken = false;
    bool matched = false;
    Fractions totals[SLOTS] = {0};
    for (int row = 0; row < SHADERS * SLOTS; row++) {
        const int shader = row / SLOTS;
        const int slot = row % SLOTS;
        const bool breach = breaches(world, limit, shader, slot);
        broken |= breach;
        if (!covers(limit, slot)) {
            continue;
        }
        const Fractions one = measure(world, limit, shader, slot);
        matched |= one.base_weight || (breach && world->base[shader][slot].status == STATUS_OK);
        broken |= limit.each_row && is_past(limit, one);
        Fractions *total = &totals[slot == SIMD16 ? SIMD8 : slot];
        *total = (Fractions){total->base + one.base, total->base_weight + one.base_weight,
                             total->head + one.head, total->head_weight + one.head_weight};
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        broken |= !limit.each_row && is_past(limit, totals[slot]);
    }
    return !matched ? REFUSED : broken ? GATE_BROKEN : GATE_PASSED;
}

static void counts_are_judged_as_the_oracle_does(void **state)
{
    (void)state;
    enum { WORLDS = 300, RULES = 20 };
    memset(seed, 1, sizeof seed);
    int seen[ANSWERS] = {0};
    for (int trial = 0; trial < WORLDS; trial++) {
        const World world = random_world();
        Runs runs;
        runs_init(&runs);
        import_side(&runs.base, world.base);
        import_side(&runs.head, world.head);
        for (int i = 0; i < RULES; i++) {
            const Limit limit = random_limit();
            Gate gate = {0};
            memcpy(gate.allowed, world.allowed, sizeof gate.allowed);
            assert_null(gate_add_rule(&gate, rule_text(limit)));
            const int got = answer(&gate, &runs);
            if (got != oracle(&world, limit)) {
                fail_msg("world %d, %s: %d, not %d\n%s\n%s", trial, rule_text(limit), got,
                         oracle(&world, limit), read_file("base", NULL), read_file("head", NULL));
            }
            seen[got]++;
        }
        runs_free(&runs);
    }
    assert_true(seen[GATE_PASSED] > 1000 && seen[GATE_BROKEN] > 1000 && seen[REFUSED] > 200);
}

/* Every row takes 100 us, less noise, times `all`; the first also times `first`. */
typedef struct {
    int rows, rounds;
    double noise, all, first;
} Timings;

static void import_round(Table *table, Timings timings)
{
    FILE *file = fopen(table->path, "w");
    assert_non_null(file);
    fputs("shader,time_ns\n", file);
    for (int row = 0; row < timings.rows; row++) {
        const double time = 1e5 * timings.all * (row ? 1 : timings.first);
        fprintf(file, "s%d,%.0f\n", row, time * (1 + timings.noise * erand48(seed)));
    }
    assert_int_equal(fclose(file), 0);
    assert_null(table_import(table));
}

static void import_rounds(Table *side, Timings timings)
{
    import_round(side, timings);
    for (int i = 1; i < timings.rounds; i++) {
        Table round;
        table_init(&round, side->catalog, "round");
        import_round(&round, timings);
        timing_add_round(side, &round);
        table_free(&round);
    }
}

static int time_answer(const char *rule, Timings head)
{
    memset(seed, 2, sizeof seed);
    Runs runs;
    runs_init(&runs);
    import_rounds(&runs.base, (Timings){head.rows, head.rounds, head.noise, 1, 1});
    import_rounds(&runs.head, head);
    timing_mark_interleaved(&runs.base, &runs.head);
    Gate gate = {0};
    assert_null(gate_add_rule(&gate, rule));
    assert_true(gate_judges_time(&gate));
    const int result = answer(&gate, &runs);
    runs_free(&runs);
    return result;
}

static void time_breaks_a_rule_only_significantly_and_past_the_limit(void **state)
{
    (void)state;
    const Timings slower = {10, 12, 0.02, 1.1, 1};
    assert_int_equal(time_answer("time_ns>5%", slower), GATE_BROKEN);
    assert_int_equal(time_answer("time_ns>50us", slower), GATE_BROKEN);
    assert_int_equal(time_answer("time_ns>15%", slower), GATE_PASSED);
    assert_int_equal(time_answer("time_ns>0.15ms", slower), GATE_PASSED);
    assert_int_equal(time_answer("time_ns>0", (Timings){10, 12, 0.02, 0.9, 1}), GATE_PASSED);
    assert_int_equal(time_answer("time_ns>5%", (Timings){10, 2, 0.02, 2, 1}), GATE_UNDECIDED);
    assert_int_equal(time_answer("time_ns>1%", (Timings){1, 3, 0.4, 1.25, 1}), GATE_UNDECIDED);
}

static void one_slow_row_stands_out_and_a_noisy_one_does_not(void **state)
{
    (void)state;
    assert_int_not_equal(time_answer("any:time_ns>0", (Timings){2000, 12, 0.3, 1, 1}), GATE_BROKEN);
    assert_int_equal(time_answer("any:time_ns>20%", (Timings){200, 12, 0.1, 1, 1}), GATE_PASSED);
    assert_int_equal(time_answer("any:time_ns>20%", (Timings){200, 12, 0.1, 1, 2}), GATE_BROKEN);
    assert_int_equal(time_answer("time_ns>20%", (Timings){200, 12, 0.1, 1, 2}), GATE_PASSED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(counts_are_judged_as_the_oracle_does),
        SANDBOX_TEST(time_breaks_a_rule_only_significantly_and_past_the_limit),
        SANDBOX_TEST(one_slow_row_stands_out_and_a_noisy_one_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

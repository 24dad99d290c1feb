/* False alarms and power, over many seeded series. The rates that it prints are in docs/results.md.
 */
#include <math.h>
#include <stdlib.h>

#include "reports/trend/shifts.h"
#include "tests/support/noise.h"
#include "tests/support/sandbox.h"

#define LONGEST 500

static double normal(void)
{
    return 0.03 * noise_normal();
}

/* Student's t with three degrees of freedom. */
static double heavy(void)
{
    double squares = 0;
    for (int i = 0; i < 3; i++) {
        squares += pow(noise_normal(), 2);
    }
    return normal() / sqrt(squares / 3);
}

static double spiky(void)
{
    const double spike = noise_uniform() < 0.05 ? log(1.5) : 0;
    return spike + normal();
}

static double loud(void)
{
    return 0.1 * noise_normal();
}

typedef struct {
    const char *name;
    double (*noise)(void);
    size_t count, place; /* of a step of 20%, or zero for none */
    double least;        /* percentage of the series that must come out exactly right */
} Trial;

static bool comes_out_right(const Trial *trial)
{
    double samples[LONGEST];
    for (size_t i = 0; i < trial->count; i++) {
        samples[i] = 1e6 * exp(trial->noise()) * (trial->place && i >= trial->place ? 1.2 : 1);
    }
    const Shifts shifts = find_shifts(samples, trial->count);
    const bool right = trial->place
                           ? shifts.list.count == 1 && shifts.list.items[0].place == trial->place
                           : !shifts.list.count;
    free(shifts.list.items);
    return right;
}

static void finds_steps_and_nothing_else(void **state)
{
    (void)state;
    static const Trial trials[] = {
        {"normal", normal, 500, 0, 100},  {"heavy", heavy, 500, 0, 100},
        {"spiky", spiky, 500, 0, 100},    {"loud", loud, 500, 0, 100},
        {"normal", normal, 12, 0, 99.8},  {"heavy", heavy, 12, 0, 99},
        {"spiky", spiky, 12, 0, 99},      {"loud", loud, 12, 0, 98},
        {"normal", normal, 500, 250, 98}, {"heavy", heavy, 500, 250, 88},
        {"spiky", spiky, 500, 250, 88},   {"normal", normal, 12, 6, 98},
        {"normal", normal, 12, 3, 97},    {"normal", normal, 12, 2, 90},
        {"normal", normal, 12, 10, 90},
    };
    noise_seed(1);
    for (const Trial *trial = trials; trial < trials + COUNT_OF(trials); trial++) {
        const int tries = trial->count == LONGEST ? 100 : 1000;
        int right = 0;
        for (int i = 0; i < tries; i++) {
            right += comes_out_right(trial);
        }
        print_message("%s, %zu commits, step at %zu: %d of %d right\n", trial->name, trial->count,
                      trial->place, right, tries);
        assert_true(100.0 * right / tries >= trial->least);
    }
}

static void one_wild_sample_is_no_step_anywhere(void **state)
{
    (void)state;
    for (size_t place = 0; place < 12; place++) {
        double samples[12];
        for (size_t i = 0; i < 12; i++) {
            samples[i] = i == place ? 1000 : 1;
        }
        const Shifts shifts = find_shifts(samples, 12);
        assert_int_equal(shifts.list.count, 0);
        assert_int_equal(shifts.last_is_wild, place == 11);
    }
}

static void finds_a_step_and_its_revert(void **state)
{
    (void)state;
    const double samples[] = {100, 101, 99, 100, 130, 131, 129, 130, 100, 99, 101, 100};
    const Shifts shifts = find_shifts(samples, COUNT_OF(samples));
    assert_int_equal(shifts.list.count, 2);
    assert_int_equal(shifts.list.items[0].place, 4);
    assert_int_equal(shifts.list.items[0].leeway, 0);
    assert_int_equal(lround(shifts.list.items[0].after), 130);
    assert_int_equal(shifts.list.items[1].place, 8);
    free(shifts.list.items);
    assert_true(isnan(find_shifts(samples, FEWEST_SAMPLES - 1).noise_percent));
}

static void a_small_step_has_leeway(void **state)
{
    (void)state;
    double samples[LONGEST];
    noise_seed(2);
    for (size_t i = 0; i < LONGEST; i++) {
        samples[i] = exp(normal()) * (i < 200 ? 1 : 1.04);
    }
    const Shifts shifts = find_shifts(samples, LONGEST);
    assert_int_equal(shifts.list.count, 1);
    const Shift shift = shifts.list.items[0];
    assert_true(shift.leeway > 0);
    assert_in_range(200, shift.place - shift.leeway, shift.place + shift.leeway);
    assert_int_equal(lround(shifts.noise_percent), 3);
    free(shifts.list.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_steps_and_nothing_else),
        cmocka_unit_test(one_wild_sample_is_no_step_anywhere),
        cmocka_unit_test(finds_a_step_and_its_revert),
        cmocka_unit_test(a_small_step_has_leeway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

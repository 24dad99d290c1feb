/* The logarithms of the samples are fitted with a staircase. A sample costs half its squared
 * distance from its stair, in standard deviations, but no more than a cap, and each new stair costs
 * a penalty that is above the cap. So no sample, however wild, pays for a stair alone. */
#include "reports/trend/shifts.h"

#include <stdlib.h>
#include <sys/param.h>

#include "reports/statistics.h"

#define BASE_PENALTY 9.5 /* to which the logarithm of the count is added */
#define HIGHEST_CAP 0.9  /* as a share of the penalty */
#define WILD 3.5         /* standard deviations */
#define CHANCE_OF_WILD_RUN 1e-4
#define LEVEL_SPACING 0.25 /* standard deviations between the levels that are tried */
#define PLACE_MARGIN 3     /* a place that costs less than this more is about as likely */
#define ROUNDS 3
/* A few samples may agree by luck, so the noise is taken to be no less than if there were some more
 * of the usual spread. */
#define USUAL_NOISE 0.03
#define USUAL_SAMPLES 4
/* The median distance between two normal samples, in standard deviations. */
#define MEDIAN_DISTANCE 0.954

typedef struct {
    size_t start, end;
    double level;
} Stair;

typedef struct {
    size_t count;
    double *logs, *sorted;
    double noise, cap;
    double measured_noise; /* without the allowance for few samples */
    size_t wild_count;
    VECTOR(Stair) stairs;
} Fit;

static double sample_cost(const Fit *fit, size_t place, double level)
{
    const double distance = (fit->logs[place] - level) / fit->noise;
    return MIN(distance * distance / 2, fit->cap);
}

static bool is_wild(const Fit *fit, size_t place, double level)
{
    return fabs(fit->logs[place] - level) > WILD * fit->noise;
}

static void set_noise(Fit *fit, double noise, size_t freedom)
{
    const double squares =
        noise * noise * (double)freedom + USUAL_NOISE * USUAL_NOISE * USUAL_SAMPLES;
    fit->measured_noise = noise;
    fit->noise = MAX(noise, sqrt(squares / (double)(freedom + USUAL_SAMPLES)));
}

/* A shift spoils only one of the distances between neighbours. */
static void guess_noise(Fit *fit)
{
    double *distances = allocated(calloc(fit->count, sizeof *distances));
    for (size_t i = 1; i < fit->count; i++) {
        distances[i - 1] = fabs(fit->logs[i] - fit->logs[i - 1]);
    }
    set_noise(fit, median(distances, fit->count - 1) / MEDIAN_DISTANCE, fit->count - 1);
    free(distances);
}

/* Moves each stair to the mean of its tame samples, and takes the noise from what is left. */
static void measure_noise(Fit *fit)
{
    double squares = 0;
    fit->wild_count = fit->count;
    for (size_t s = 0; s < fit->stairs.count; s++) {
        Stair *stair = &fit->stairs.items[s];
        double sum = 0;
        size_t tame = 0;
        for (size_t i = stair->start; i < stair->end; i++) {
            if (!is_wild(fit, i, stair->level)) {
                const double distance = fit->logs[i] - stair->level;
                sum += distance;
                squares += distance * distance;
                tame++;
            }
        }
        const double move = tame ? sum / (double)tame : 0;
        stair->level += move;
        squares -= move * sum;
        fit->wild_count -= tame;
    }
    const size_t spent = fit->wild_count + fit->stairs.count;
    const size_t freedom = fit->count > spent ? fit->count - spent : 1;
    set_noise(fit, sqrt(MAX(squares, 0) / (double)freedom), freedom);
}

/* The cheapest staircase so far that ends at some level. */
typedef struct {
    double level, cost;
    size_t start; /* of its last stair */
} Ending;

static size_t list_levels(const Fit *fit, Ending *endings)
{
    size_t count = 0;
    for (size_t i = 0; i < fit->count; i++) {
        if (!count || fit->sorted[i] > endings[count - 1].level + LEVEL_SPACING * fit->noise) {
            endings[count++].level = fit->sorted[i];
        }
    }
    return count;
}

/* Viterbi's algorithm, with the levels for states. */
static void fit_stairs(Fit *fit, double penalty)
{
    Ending *endings = allocated(calloc(fit->count, sizeof *endings));
    Ending *best = allocated(calloc(fit->count, sizeof *best));
    const size_t level_count = list_levels(fit, endings);
    for (size_t i = 0; i < fit->count; i++) {
        const double fresh = i ? best[i - 1].cost + penalty : 0;
        best[i].cost = INFINITY;
        for (Ending *ending = endings; ending < endings + level_count; ending++) {
            if (fresh < ending->cost) {
                *ending = (Ending){ending->level, fresh, i};
            }
            ending->cost += sample_cost(fit, i, ending->level);
            best[i] = ending->cost < best[i].cost ? *ending : best[i];
        }
    }
    fit->stairs.count = 0;
    for (size_t end = fit->count; end; end = best[end - 1].start) {
        VECTOR_PUSH(&fit->stairs, (Stair){best[end - 1].start, end, best[end - 1].level});
    }
    free(endings);
    free(best);
}

/* A run of wild samples needs two stairs, there and back. The more common they are, the lower the
 * cap, so that the longest run that chance would give cannot pay for those. */
static double cap_for(const Fit *fit, double penalty)
{
    const double count = (double)fit->count;
    const double longest_run =
        fit->wild_count ? log(CHANCE_OF_WILD_RUN / count) / log((double)fit->wild_count / count)
                        : 1;
    return penalty * MIN(HIGHEST_CAP, 2 / longest_run);
}

static size_t leeway_of(const Fit *fit, Stair before, Stair after)
{
    size_t leeway = 0;
    double extra = 0;
    for (size_t i = after.start; i + 1 < after.end; i++) {
        extra += sample_cost(fit, i, before.level) - sample_cost(fit, i, after.level);
        leeway = extra < PLACE_MARGIN ? i + 1 - after.start : leeway;
    }
    extra = 0;
    for (size_t i = after.start - 1; i > before.start; i--) {
        extra += sample_cost(fit, i, after.level) - sample_cost(fit, i, before.level);
        leeway = extra < PLACE_MARGIN ? MAX(leeway, after.start - i) : leeway;
    }
    return leeway;
}

/* The stairs are listed from the last to the first. */
static Shifts shifts_of(const Fit *fit)
{
    Shifts shifts = {.noise_percent = 100 * fit->measured_noise,
                     .last_is_wild = is_wild(fit, fit->count - 1, fit->stairs.items[0].level)};
    for (size_t s = fit->stairs.count - 1; s > 0; s--) {
        const Stair before = fit->stairs.items[s];
        const Stair after = fit->stairs.items[s - 1];
        /* A move within the noise is a machine's drift as likely as a commit's doing. */
        if (fabs(after.level - before.level) > fit->noise) {
            VECTOR_PUSH(&shifts.list, (Shift){after.start, leeway_of(fit, before, after),
                                              exp(before.level), exp(after.level)});
        }
    }
    return shifts;
}

Shifts find_shifts(const double *samples, size_t count)
{
    if (count < FEWEST_SAMPLES) {
        return (Shifts){.noise_percent = NAN};
    }
    Fit fit = {.count = count,
               .logs = allocated(calloc(count, sizeof(double))),
               .sorted = allocated(calloc(count, sizeof(double)))};
    for (size_t i = 0; i < count; i++) {
        fit.logs[i] = fit.sorted[i] = log(samples[i]);
    }
    sort_values(fit.sorted, count);
    guess_noise(&fit);
    const double full_penalty = BASE_PENALTY + log((double)count);
    for (size_t round = 0; round < ROUNDS; round++) {
        /* The first guess may be high, and a shift that is missed would pass for more noise. */
        const double penalty = round ? full_penalty : full_penalty / 2;
        fit.cap = cap_for(&fit, penalty);
        fit_stairs(&fit, penalty);
        measure_noise(&fit);
    }
    const Shifts shifts = shifts_of(&fit);
    free(fit.logs);
    free(fit.sorted);
    free(fit.stairs.items);
    return shifts;
}

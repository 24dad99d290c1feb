/* Finds the steps of a noisy metric. Each branch is tested on its own, and on it the commits of
 * each machine. */
#include "reports/trend/noisy.h"

#include <stdlib.h>
#include <sys/param.h>

#include "reports/trend/events.h"
#include "reports/trend/shifts.h"

/* How many commits before a side branch show the level that it started from. */
#define CONTEXT 50
/* Where rows come or go, the chain takes on some noise for good. A step near there must exceed this
 * many of its standard deviations. */
#define CHAIN_MARGIN 4

typedef VECTOR(size_t) Places;

/* Commits that each follow the last, oldest first. */
typedef struct {
    Places places;
    size_t first_own; /* the place from which they belong to no earlier line */
} Line;

typedef struct {
    Study *study;
    VECTOR(Line) lines; /* the main line first */
    uint32_t *machines; /* by commit */
    size_t machine_count;
    VECTOR(NoisyStep) found; /* in the series at hand */
    bool last_is_wild;
} Search;

static void find_lines(Search *search)
{
    const Trend *trend = search->study->trend;
    bool *taken = allocated(calloc(trend->commits.count, sizeof *taken));
    for (size_t tip = trend->commits.count; tip--;) {
        if (taken[tip]) {
            continue;
        }
        Line line = {0};
        size_t context = 0;
        for (size_t at = tip; at != NO_BASE && context < CONTEXT;) {
            VECTOR_PUSH(&line.places, at);
            context += taken[at];
            line.first_own = taken[at] ? line.first_own : at;
            taken[at] = true;
            at = trend->commits.items[at].base;
        }
        for (size_t i = 0, j = line.places.count - 1; i < j; i++, j--) {
            const size_t place = line.places.items[i];
            line.places.items[i] = line.places.items[j];
            line.places.items[j] = place;
        }
        VECTOR_PUSH(&search->lines, line);
    }
    free(taken);
}

/* A run that does not name its machine is taken to be from its base's. */
static void find_machines(Search *search)
{
    const Study *study = search->study;
    Interner names = {0};
    search->machines = allocated(calloc(study->lineage.count, sizeof *search->machines));
    for (size_t place = 0; place < study->lineage.count; place++) {
        const char *name = study->lineage.items[place].run->info.machine;
        const size_t base = study->trend->commits.items[place].base;
        if (*name && !study->options->same_machine) {
            search->machines[place] = intern_text(&names, name);
        } else if (base != NO_BASE) {
            search->machines[place] = search->machines[base];
        }
    }
    search->machine_count = MAX(names.starts.count, 1);
    interner_free(&names);
}

static bool outlasts_turnover(const Search *search, const float *turnover, const Places *places,
                              Shift shift, double noise_percent)
{
    const size_t reach = 2 * shift.leeway + 2;
    const size_t first = places->items[shift.place > reach ? shift.place - reach : 0];
    double sum = 0;
    for (size_t at = places->items[MIN(shift.place + reach, places->count - 1)]; at != first;
         at = search->study->trend->commits.items[at].base) {
        sum += MAX(turnover[at], 0);
    }
    return !isinf(sum) &&
           100 * fabs(log(shift.after / shift.before)) > CHAIN_MARGIN * noise_percent * sqrt(sum);
}

static NoisyStep step_at(const Series *series, const Places *places, const Shifts *shifts,
                         size_t index)
{
    const Shift shift = shifts->list.items[index];
    NoisyStep found = {.step = {.commit = places->items[shift.place],
                                .base = shift.before,
                                .head = shift.after,
                                .verdict = verdict_of(&series->metric, shift.before, shift.after),
                                .since = places->items[shift.place - 1],
                                .leeway = shift.leeway}};
    const size_t start = index ? shifts->list.items[index - 1].place : 0;
    const size_t end =
        index + 1 < shifts->list.count ? shifts->list.items[index + 1].place : places->count;
    for (size_t i = shift.place; i > start && found.before.count < WINDOW; i--) {
        found.before.places[found.before.count++] = places->items[i - 1];
    }
    for (size_t i = shift.place; i < end && found.after.count < WINDOW; i++) {
        found.after.places[found.after.count++] = places->items[i];
    }
    return found;
}

/* The places are those of one machine on the line. */
static void test_places(Search *search, Series *series, const float *turnover, const Line *line,
                        const Places *places)
{
    double *samples = allocated(calloc(places->count, sizeof *samples));
    for (size_t i = 0; i < places->count; i++) {
        samples[i] = series->points[places->items[i]].value;
    }
    const Shifts shifts = find_shifts(samples, places->count);
    for (size_t i = 0; i < shifts.list.count; i++) {
        const Shift shift = shifts.list.items[i];
        if (places->items[shift.place] >= line->first_own &&
            outlasts_turnover(search, turnover, places, shift, shifts.noise_percent)) {
            VECTOR_PUSH(&search->found, step_at(series, places, &shifts, i));
        }
    }
    if (isnan(series->noise_percent)) {
        series->noise_percent = shifts.noise_percent;
    }
    const size_t last = places->items[places->count - 1];
    search->last_is_wild |= shifts.last_is_wild && last + 1 == search->study->lineage.count;
    free(shifts.list.items);
    free(samples);
}

static void test_line(Search *search, Series *series, const float *turnover, const Line *line)
{
    Places *machines = allocated(calloc(search->machine_count, sizeof *machines));
    for (size_t i = 0; i < line->places.count; i++) {
        const size_t place = line->places.items[i];
        if (series->points[place].value > 0) {
            VECTOR_PUSH(&machines[search->machines[place]], place);
        }
    }
    for (size_t m = search->machine_count; m--;) {
        if (machines[m].count) {
            test_places(search, series, turnover, line, &machines[m]);
        }
        free(machines[m].items);
    }
    free(machines);
}

/* Whether an earlier step of the same direction lies after `start` on the way back from `end`. */
static bool is_found_between(const Search *search, const Step *step, size_t start, size_t end)
{
    const TrendCommit *commits = search->study->trend->commits.items;
    for (size_t at = end; at != NO_BASE && at > start; at = commits[at].base) {
        for (size_t i = 0; i < search->found.count; i++) {
            const Step *other = &search->found.items[i].step;
            if (other->commit == at && other->verdict == step->verdict) {
                return true;
            }
        }
    }
    return false;
}

/* A step shows again where its branch is merged, and where another machine next has its turn. */
static bool is_echo(const Search *search, const Step *step)
{
    Study *study = search->study;
    const Ancestry *ancestry = &study->lineage.items[step->commit];
    for (size_t i = 0; i < ancestry->merged.count; i++) {
        const Branch branch = ancestry->merged.items[i];
        if (is_found_between(search, step, branch.fork, branch.tip)) {
            mark_merge(study, step->commit);
            return true;
        }
    }
    return is_found_between(search, step, step->since,
                            study->trend->commits.items[step->commit].base);
}

static bool add_steps(Search *search, size_t metric, size_t series)
{
    for (size_t i = 0; i < search->found.count; i++) {
        NoisyStep *found = &search->found.items[i];
        found->step.series = series;
        if (is_echo(search, &found->step)) {
            continue;
        }
        if (!blame_noisy(search->study, metric, found)) {
            return false;
        }
        VECTOR_PUSH(&search->study->trend->steps, found->step);
    }
    return true;
}

static void add_notes(const Search *search, const char *metric, size_t unjudged, size_t all)
{
    Texts *notes = &search->study->trend->notes;
    if (unjudged) {
        VECTOR_PUSH(notes,
                    text_printf("too few commits to judge %s%s: it takes %d on one machine%s",
                                metric, unjudged < all ? " in some series" : "", FEWEST_SAMPLES,
                                search->machine_count > 1 ? " (see --same-machine)" : ""));
    }
    if (search->last_is_wild) {
        VECTOR_PUSH(notes, text_printf("%s stands out at the last commit; only more commits can "
                                       "tell a step from an outlier",
                                       metric));
    }
}

static bool test_groups(Search *search, size_t metric, float *const *turnover)
{
    Study *study = search->study;
    size_t all = 0;
    size_t unjudged = 0;
    for (uint32_t group = 0; group < study->groups.list.count; group++) {
        const size_t number = series_number(study, group, metric);
        Series *series = &study->series[number];
        if (!turnover[group]) {
            continue;
        }
        series->noisy = true;
        series->noise_percent = NAN;
        search->found.count = 0;
        for (size_t i = 0; i < search->lines.count; i++) {
            test_line(search, series, turnover[group], &search->lines.items[i]);
        }
        if (!add_steps(search, metric, number)) {
            return false;
        }
        all++;
        unjudged += isnan(series->noise_percent) != 0;
    }
    add_notes(search, study->metrics.items[metric].column, unjudged, all);
    return true;
}

bool follow_noisy(Study *study, size_t metric)
{
    Search search = {.study = study};
    float **turnover = allocated(calloc(study->groups.list.count + 1, sizeof *turnover));
    find_lines(&search);
    find_machines(&search);
    const bool read =
        add_noisy_points(study, metric, turnover) && test_groups(&search, metric, turnover);
    for (size_t i = 0; i < study->groups.list.count; i++) {
        free(turnover[i]);
    }
    for (size_t i = 0; i < search.lines.count; i++) {
        free(search.lines.items[i].places.items);
    }
    free(turnover);
    free(search.lines.items);
    free(search.machines);
    free(search.found.items);
    return read;
}

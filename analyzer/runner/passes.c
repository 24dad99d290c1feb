#include "analyzer/runner/passes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "analyzer/base/buffer.h"
#include "analyzer/base/message.h"
#include "analyzer/corpus/shelf.h"
#include "reports/interner.h"
#include "reports/text.h"

#define NO_TIME (-1)

/* A row of the first pass. */
typedef struct {
    uint64_t outcome;
    size_t agreeing; /* passes with that outcome */
} KnownRow;

struct Passes {
    Engines engines;
    RunnerOptions options;
    size_t count, current;
    Runner *first;

    Shelf shelf; /* the shaders, for the later passes */
    VECTOR(uint64_t) places;

    Interner keys; /* hashed; they number the rows */
    VECTOR(KnownRow) rows;
    VECTOR(int64_t) times; /* by row, then by pass */
    size_t unstable_count;
    char *unstable_example;
};

Passes *passes_start(Engines engines, const RunnerOptions *options, size_t count)
{
    Passes *passes = allocated(malloc(sizeof *passes));
    *passes = (Passes){.engines = engines, .options = *options, .count = count};
    passes->options.fresh |= count > 1;
    if (!(passes->first = runner_start(engines, &passes->options))) {
        passes_free(passes);
        return NULL;
    }
    return passes;
}

void passes_free(Passes *passes)
{
    if (passes->first) {
        runner_free(passes->first);
    }
    shelf_free(&passes->shelf);
    free(passes->places.items);
    interner_free(&passes->keys);
    free(passes->rows.items);
    free(passes->times.items);
    free(passes->unstable_example);
    free(passes);
}

static bool keep_shader(Passes *passes, const ShaderFile *file)
{
    VECTOR_PUSH(&passes->places, 0);
    return shelf_put(&passes->shelf, file, &passes->places.items[passes->places.count - 1]);
}

bool passes_add(Passes *passes, const ShaderFile *file, double progress)
{
    return (passes->count == 1 || keep_shader(passes, file)) &&
           runner_add(passes->first, file, progress / (double)passes->count);
}

static bool add_kept_shaders(Passes *passes, Runner *runner)
{
    bool added = true;
    for (size_t i = 0; added && i < passes->places.count; i++) {
        ShaderFile file;
        const double done = (double)passes->current + (double)i / (double)passes->places.count;
        added = shelf_get(&passes->shelf, passes->places.items[i], &file) &&
                runner_add(runner, &file, done / (double)passes->count);
    }
    return added;
}

static uint64_t hash_on(uint64_t hash, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

static uint64_t key_of(size_t shader, const Row *row)
{
    const uint64_t name = XXH3_64bits(&shader, sizeof shader);
    return hash_on(hash_on(hash_on(hash_on(name, row->entry), row->stage), row->target),
                   row->variant);
}

/* All that a stable compiler repeats. */
static uint64_t outcome_of(const Row *row)
{
    int64_t counts[METRIC_COUNT];
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const bool counted = row->measured[metric] && metric != METRIC_TIME_NS;
        counts[metric] = counted ? row->values[metric] : INT64_MIN;
    }
    uint64_t hash = XXH3_64bits_withSeed(counts, sizeof counts, row->status);
    Counters rest = row->counters;
    for (Counter counter; counters_next(&rest, &counter);) {
        if (!varies_between_runs(counter.name)) { /* added, since their order means nothing */
            hash += hash_on(XXH3_64bits(&counter.value, sizeof counter.value), counter.name);
        }
    }
    return hash_on(hash, row->output_hash);
}

static void note_unstable(Passes *passes, const Row *row)
{
    if (!passes->unstable_count++) {
        passes->unstable_example = text_printf("%s for %s", row->shader, row->target);
    }
}

static bool take_sample(void *context, size_t shader, Result *result)
{
    Passes *passes = context;
    const Row *row = &result->row;
    const uint64_t key = key_of(shader, row);
    const size_t index = intern(&passes->keys, &key, sizeof key);
    if (index == passes->rows.count) {
        VECTOR_PUSH(&passes->rows, (KnownRow){outcome_of(row), 0});
        for (size_t pass = 0; pass < passes->count; pass++) {
            VECTOR_PUSH(&passes->times, NO_TIME);
        }
        if (passes->current > 0) {
            note_unstable(passes, row);
        }
    }
    KnownRow *known = &passes->rows.items[index];
    known->agreeing += known->outcome == outcome_of(row);
    if (row->measured[METRIC_TIME_NS]) {
        passes->times.items[index * passes->count + passes->current] = row->values[METRIC_TIME_NS];
    }
    return true;
}

static bool run_later_pass(Passes *passes)
{
    Runner *runner = runner_start(passes->engines, &passes->options);
    if (!runner) {
        return false;
    }
    RunnerTotals totals;
    const bool ran = add_kept_shaders(passes, runner) && runner_finish(runner, &totals) &&
                     runner_replay(runner, take_sample, passes);
    runner_free(runner);
    return ran;
}

bool passes_finish(Passes *passes, RunnerTotals *totals)
{
    bool ran = runner_finish(passes->first, totals) &&
               (passes->count == 1 || runner_replay(passes->first, take_sample, passes));
    passes->options.cache = NULL; /* the first pass has filled it */
    while (ran && ++passes->current < passes->count) {
        ran = run_later_pass(passes);
    }
    return ran;
}

typedef struct {
    Passes *passes;
    Buffer samples;
    ResultFunction *take;
    void *context;
} Replay;

/* A pass in which the row had no time leaves its place empty. */
static void add_samples(Row *row, const int64_t *times, size_t count, Buffer *text)
{
    text->size = 0;
    for (size_t pass = 0; pass < count && row->measured[METRIC_TIME_NS]; pass++) {
        if (pass > 0) {
            buffer_append(text, TIME_SAMPLE_SEPARATOR, strlen(TIME_SAMPLE_SEPARATOR));
        }
        if (times[pass] == NO_TIME) {
            continue;
        }
        char digits[sizeof "-9223372036854775808"];
        buffer_append(text, digits,
                      (size_t)snprintf(digits, sizeof digits, "%" PRId64, times[pass]));
        if (times[pass] < row->values[METRIC_TIME_NS]) {
            row->values[METRIC_TIME_NS] = times[pass];
        }
    }
    buffer_append(text, "", 1);
    row->time_samples = text->bytes;
}

static bool give_row(void *context, size_t shader, Result *result)
{
    Replay *replay = context;
    Passes *passes = replay->passes;
    const uint64_t key = key_of(shader, &result->row);
    const size_t index = interner_find(&passes->keys, &key, sizeof key);
    if (passes->rows.items[index].agreeing < passes->count) {
        note_unstable(passes, &result->row);
    }
    add_samples(&result->row, &passes->times.items[index * passes->count], passes->count,
                &replay->samples);
    return replay->take(replay->context, shader, result);
}

bool passes_replay(Passes *passes, ResultFunction *take, void *context)
{
    if (passes->count == 1) {
        return runner_replay(passes->first, take, context);
    }
    Replay replay = {.passes = passes, .take = take, .context = context};
    const bool replayed = runner_replay(passes->first, give_row, &replay);
    buffer_free(&replay.samples);
    if (replayed && passes->unstable_count) {
        show_warning("the compiler is unstable: status, counts or output differ between passes in "
                     "%zu row%s, such as %s. The first pass's are kept",
                     passes->unstable_count, plural(passes->unstable_count),
                     passes->unstable_example);
    }
    return replayed;
}

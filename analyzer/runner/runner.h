/* Runs engines over shaders in worker processes. Each engine gets each shader on its own.
 * Shaders with the same contents share one result, its time included.
 *
 * A crash or a timeout costs the row that was being measured, or each target's one row if the
 * module was still being read. Results wait in nameless files and come back ordered by shader, so
 * neither the number of workers nor the order of the corpus shows in them, and memory holds only a
 * name and a hash for each shader. Workers die with the parent. Whatever fails has said why. */
#ifndef ANALYZER_RUNNER_RUNNER_H
#define ANALYZER_RUNNER_RUNNER_H

#include "analyzer/corpus/shader_file.h"
#include "analyzer/engine/engine.h"
#include "analyzer/runner/cache.h"
#include "reports/interner.h"

typedef struct {
    size_t jobs;
    double timeout; /* in seconds, for reading a module and again for each of its rows */
    bool validate;
    Cache *cache; /* or NULL */
    bool fresh;   /* results go into the cache, and none comes from it */
} RunnerOptions;

typedef struct {
    size_t shaders;
    size_t duplicates; /* shaders that have the input_hash of an earlier one */
    size_t too_new;    /* to be validated */
    uint64_t corpus_hash;
    const Interner *counters; /* the names that rows gave theirs; they last as long as the runner */
} RunnerTotals;

/* A corpus's hash starts at zero, and takes each shader in the order of their names. */
uint64_t corpus_hash_with(uint64_t hash, const char *name, uint64_t input_hash);

/* `shader` counts from 0 in the order of runner_add. Returning false stops the replay. */
typedef bool ResultFunction(void *context, size_t shader, Result *result);

typedef struct Runner Runner;

/* The engines must outlive the runner. NULL on failure. */
Runner *runner_start(Engines engines, const RunnerOptions *options);
/* Fails for a name that was added before. `progress`, from 0 to 1, is for the bar. */
bool runner_add(Runner *runner, const ShaderFile *file, double progress);
/* Waits for all the work, and ends the workers. */
bool runner_finish(Runner *runner, RunnerTotals *totals);
bool runner_replay(Runner *runner, ResultFunction *take, void *context);
void runner_free(Runner *runner);

#endif

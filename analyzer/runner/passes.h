/* Runs the shaders several times over, for samples of each row's time. It is used as a runner is.
 *
 * Each pass has fresh workers and takes every shader once, so no sample profits from the one before
 * it. The corpus is read only once: later passes take it from a nameless file. The rows are the
 * first pass's, with the least of their times, and a warning tells if another pass disagreed. */
#ifndef ANALYZER_RUNNER_PASSES_H
#define ANALYZER_RUNNER_PASSES_H

#include "analyzer/runner/runner.h"

typedef struct Passes Passes;

/* With a count of 1, this is just a runner, and rows get no samples. */
Passes *passes_start(Engines engines, const RunnerOptions *options, size_t count);
bool passes_add(Passes *passes, const ShaderFile *file, double progress);
bool passes_finish(Passes *passes, RunnerTotals *totals);
bool passes_replay(Passes *passes, ResultFunction *take, void *context);
void passes_free(Passes *passes);

#endif

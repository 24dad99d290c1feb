/* Shares jobs out among workers. Quick jobs go in batches, which wait in line; a slow one goes only
 * to a worker that has nothing to do, so that none is idle while a job waits behind another.
 * Whatever fails has said why. */
#ifndef ANALYZER_RUNNER_CREW_H
#define ANALYZER_RUNNER_CREW_H

#include "analyzer/runner/station.h"

typedef struct Crew Crew;

/* The engines and options must outlive it. NULL on failure. */
Crew *crew_start(Engines engines, const RunnerOptions *options);
/* For the progress bar. */
void crew_set_progress(Crew *crew, double fraction, size_t shaders);
/* The job must stay in place. Once done, it has its receipt, and is in the options' cache. */
bool crew_add(Crew *crew, const ShaderFile *file, Job *job);
/* Waits for all the jobs, and ends the workers. Their spools stay until the crew is freed. */
bool crew_finish(Crew *crew);
void crew_free(Crew *crew);

#endif

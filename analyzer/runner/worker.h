/* The child's side of a channel: it turns each item of each batch into rows. */
#ifndef ANALYZER_RUNNER_WORKER_H
#define ANALYZER_RUNNER_WORKER_H

#include "analyzer/runner/channel.h"
#include "analyzer/runner/runner.h"

typedef struct {
    Engines engines;
    const RunnerOptions *options;
    Channel *channel;
    SharedData data[CHANNEL_BATCHES];
    int spool;
} Workplace;

/* Goes on from the channel's position, until the process is killed. */
_Noreturn void worker_main(Workplace *place, int socket);

#endif

/* The parent's side of a channel: it fills batches, watches the worker, and replaces one that
 * crashed or hung, leaving word of that for the next. Whatever fails has said why. */
#ifndef ANALYZER_RUNNER_STATION_H
#define ANALYZER_RUNNER_STATION_H

#include <stdio.h>

#include "analyzer/runner/worker.h"

/* One engine's work on one module. */
typedef struct {
    const Identity *module; /* NULL if the result must not be cached */
    size_t engine;
    int spool; /* the file that holds its rows */
    bool from_cache;
    Receipt receipt;
} Job;

typedef VECTOR(const Job *) Jobs;

/* For a job that is done. */
bool job_read_rows(const Job *job, Buffer *rows);

typedef struct {
    Workplace place;
    FILE *spool;
    pid_t worker;
    int socket; /* readable when the worker has finished a batch, or died */

    size_t collected; /* batches whose receipts are in */
    Job *awaited[CHANNEL_BATCHES][BATCH_ITEMS];

    size_t watched_serial; /* the position at the last look, and how long it has stood */
    double watched_seconds;
    Position last_death;
    unsigned deaths; /* at that position */
} Station;

/* Close it even if this fails. */
bool station_open(Station *station, Engines engines, const RunnerOptions *options);
/* Ends the worker. The spool stays until the station is closed. */
void station_stop(Station *station);
void station_close(Station *station);

/* Batches that are submitted and not collected. Below CHANNEL_BATCHES, there is one to fill. */
size_t station_backlog(const Station *station);
/* The job's receipt is filled in when the batch is collected. */
bool station_put(Station *station, const ShaderFile *file, Job *job);
bool station_is_full(const Station *station, size_t item_limit);
void station_submit(Station *station);

/* Call when the socket is readable. */
bool station_answer(Station *station);
/* Adds the jobs of finished batches to `done`, and enforces the timeout, given the time since the
 * last call. */
bool station_watch(Station *station, double seconds, Jobs *done);

#endif

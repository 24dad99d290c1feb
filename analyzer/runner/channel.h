/* The memory that the parent shares with one worker, and with each that replaces it.
 *
 * The parent fills batches in turn and counts them in `submitted`. The worker adds rows to its
 * spool file by way of `staged`, which outlives it, and publishes its position before and after
 * anything that may go wrong. A position appears whole or not at all, so whenever a worker dies,
 * the next goes on from the last one. */
#ifndef ANALYZER_RUNNER_CHANNEL_H
#define ANALYZER_RUNNER_CHANNEL_H

#include <stdatomic.h>

#include "analyzer/base/verdict.h"

/* With two batches, a worker has the next at hand while the parent refills the other. */
enum { CHANNEL_BATCHES = 2, BATCH_ITEMS = 64, STAGED_BYTES = 1 << 16 };

/* What the worker found out about a shader. */
typedef struct {
    uint64_t spool_start, spool_end;
    uint64_t input_hash;
    double seconds; /* that it kept the worker busy */
    bool hashed, too_new, has_counters;
    bool transient; /* another try might give other rows */
} Receipt;

/* A shader's file: in the batch's data lie its name, then its bytes or the Verdict on it. */
typedef struct {
    size_t name_at, bytes_at, size;
    size_t engine; /* the one that it is for */
    bool refused;
    Receipt receipt;
} Item;

typedef struct {
    size_t count, data_size;
    Item items[BATCH_ITEMS];
} Batch;

typedef enum { PHASE_BETWEEN, PHASE_STARTING, PHASE_LOADING, PHASE_MEASURING } Phase;

typedef struct {
    Status status; /* STATUS_OK if there was none */
    int wait_status;
} Fault;

typedef struct {
    size_t batch; /* counts all that are done */
    size_t item;
    size_t task; /* an entry point and a target */
    Phase phase;
    uint64_t item_start, spool_end;
    uint64_t flushed;             /* the spool from here to its end is still staged */
    Fault load_fault, task_fault; /* what ended an earlier worker here */
} Position;

typedef struct {
    atomic_size_t submitted;
    atomic_size_t serial; /* counts positions; the last published is at serial % 2 */
    Position positions[2];
    int spool_error;       /* an errno that made the worker give up */
    Verdict start_failure; /* or an engine that did */
    Batch batches[CHANNEL_BATCHES];
    char staged[STAGED_BYTES];
} Channel;

/* A batch's data: a file in memory that the parent sizes, and each process maps for itself. */
typedef struct {
    int descriptor;
    char *bytes;
    size_t mapped;
} SharedData;

/* One process publishes at a time: the worker, or the parent once that is dead. */
void channel_publish(Channel *channel, const Position *position);
/* Returns its serial. */
size_t channel_position(const Channel *channel, Position *position);

/* Maps the first `size` bytes, or more. False, with errno, on failure. */
bool shared_data_map(SharedData *data, size_t size);

/* Wakes the other end of a socket, without ever waiting. */
void ring(int socket);
/* Waits for a ring, and takes all that there are. False once the other end is closed. */
bool await_ring(int socket);

#endif

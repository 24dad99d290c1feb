#include "analyzer/runner/runner.h"

#include <math.h>
#include <poll.h>
#include <search.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <xxhash.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"
#include "analyzer/corpus/corpus.h"
#include "analyzer/runner/progress.h"
#include "analyzer/runner/spool.h"
#include "analyzer/runner/station.h"
#include "reports/text.h"

/* Batches start with one shader and grow, so that a small corpus is shared out too. */
enum { ROUNDS_PER_GROWTH = 4 };

/* One engine's work on one shader. */
typedef struct {
    const Station *station;
    Receipt receipt;
} Job;

typedef struct {
    size_t index;
    char *name; /* it lies after the jobs */
    Job jobs[];
} Entry;

struct Runner {
    RunnerOptions options;
    size_t engine_count;
    Station *stations;
    struct pollfd *sockets;
    size_t station_count;
    Station *filling; /* the one with a batch that is begun, or NULL */

    void *tree; /* of Entry, by name */
    size_t added;
    VECTOR(const Entry *) sorted; /* once all are in */
    Interner counters;

    int tick_ms;
    double last_look;
    Progress progress;
    double fraction;
};

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Each worker takes four descriptors, and a large machine has more cores than the usual limit
 * allows for. And a parent that ignores SIGCHLD would hide how a worker died. */
static void prepare_process(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    signal(SIGCHLD, SIG_DFL);
}

Runner *runner_start(Engines engines, const RunnerOptions *options)
{
    prepare_process();
    Runner *runner = allocated(malloc(sizeof *runner));
    *runner = (Runner){
        .options = *options,
        .engine_count = engines.count,
        .stations = allocated(calloc(options->jobs, sizeof(Station))),
        .sockets = allocated(calloc(options->jobs, sizeof(struct pollfd))),
        .tick_ms = (int)fmin(fmax(options->timeout * 1000 / 4, 5), 100),
        .last_look = seconds_now(),
        .progress = progress_start(),
    };
    while (runner->station_count < options->jobs) {
        if (!station_open(&runner->stations[runner->station_count++], engines, &runner->options)) {
            runner_free(runner);
            return NULL;
        }
    }
    return runner;
}

void runner_free(Runner *runner)
{
    progress_erase(&runner->progress);
    for (size_t i = 0; i < runner->station_count; i++) {
        station_close(&runner->stations[i]);
    }
    tdestroy(runner->tree, free);
    free(runner->sorted.items);
    interner_free(&runner->counters);
    free(runner->stations);
    free(runner->sockets);
    free(runner);
}

/* Waits for news from a worker, for a tick at most. */
static bool look_after_workers(Runner *runner)
{
    for (size_t i = 0; i < runner->station_count; i++) {
        runner->sockets[i] = (struct pollfd){.fd = runner->stations[i].socket, .events = POLLIN};
    }
    poll(runner->sockets, runner->station_count, runner->tick_ms);
    /* A long gap means that the run was suspended, which is no fault of any shader. */
    const double now = seconds_now();
    const double seconds = fmin(now - runner->last_look, 2 * runner->tick_ms / 1000.0);
    runner->last_look = now;
    for (size_t i = 0; i < runner->station_count; i++) {
        Station *station = &runner->stations[i];
        if ((runner->sockets[i].revents && !station_answer(station)) ||
            !station_watch(station, seconds)) {
            return false;
        }
    }
    progress_draw(&runner->progress, now, runner->fraction, runner->added);
    return true;
}

static Station *least_busy(const Runner *runner)
{
    Station *best = runner->stations;
    for (size_t i = 1; i < runner->station_count; i++) {
        if (station_backlog(&runner->stations[i]) < station_backlog(best)) {
            best = &runner->stations[i];
        }
    }
    return best;
}

static bool begin_batch(Runner *runner)
{
    while (station_backlog(least_busy(runner)) == CHANNEL_BATCHES) {
        if (!look_after_workers(runner)) {
            return false;
        }
    }
    runner->filling = least_busy(runner);
    return true;
}

static void submit_batch(Runner *runner)
{
    if (runner->filling) {
        station_submit(runner->filling);
    }
    runner->filling = NULL;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const Entry *)left)->name, ((const Entry *)right)->name);
}

static Entry *add_entry(Runner *runner, const char *name)
{
    const size_t name_size = strlen(name) + 1;
    Entry *entry =
        allocated(calloc(1, sizeof *entry + runner->engine_count * sizeof(Job) + name_size));
    entry->name = memcpy(entry->jobs + runner->engine_count, name, name_size);
    if (*(Entry **)allocated(tsearch(entry, &runner->tree, by_name)) != entry) {
        free(entry);
        refuse_repeated_name(name);
        return NULL;
    }
    entry->index = runner->added++;
    return entry;
}

static bool add_job(Runner *runner, const ShaderFile *file, size_t engine, Job *job)
{
    if ((!runner->filling && !begin_batch(runner)) ||
        !station_put(runner->filling, file, engine, &job->receipt)) {
        return false;
    }
    job->station = runner->filling;
    const size_t item_limit = runner->added / (ROUNDS_PER_GROWTH * runner->station_count);
    if (station_is_full(runner->filling, item_limit)) {
        submit_batch(runner);
    }
    return true;
}

bool runner_add(Runner *runner, const ShaderFile *file, double progress)
{
    runner->fraction = progress;
    Entry *entry = add_entry(runner, file->name);
    bool added = entry != NULL;
    for (size_t engine = 0; added && engine < runner->engine_count; engine++) {
        added = add_job(runner, file, engine, &entry->jobs[engine]);
    }
    return added;
}

static void list_entry(const void *node, VISIT visit, void *context)
{
    Runner *runner = context;
    if (visit == postorder || visit == leaf) {
        VECTOR_PUSH(&runner->sorted, *(const Entry *const *)node);
    }
}

uint64_t corpus_hash_with(uint64_t hash, const char *name, uint64_t input_hash)
{
    return XXH3_64bits_withSeed(name, strlen(name), hash ^ input_hash);
}

static RunnerTotals add_up(const Runner *runner)
{
    RunnerTotals totals = {.shaders = runner->added, .counters = &runner->counters};
    for (size_t i = 0; i < runner->added; i++) {
        const Entry *entry = runner->sorted.items[i];
        totals.corpus_hash =
            corpus_hash_with(totals.corpus_hash, entry->name, entry->jobs[0].receipt.input_hash);
        totals.too_new += entry->jobs[0].receipt.too_new;
    }
    return totals;
}

static bool replay_job(const Entry *entry, const Job *job, Buffer *records, ResultFunction *take,
                       void *context)
{
    const Receipt *receipt = &job->receipt;
    if (!buffer_read_at(records, job->station->place.spool, receipt->spool_start,
                        receipt->spool_end - receipt->spool_start)) {
        return scratch_failed();
    }
    char *collection = collection_of(entry->name);
    const HashText hash = hash_text(receipt->input_hash);
    const char *next = records->bytes;
    bool taken = true;
    for (const char *end = next + records->size; taken && next < end;) {
        Result result = {.row = {
                             .shader = entry->name,
                             .collection = collection,
                             .input_hash = receipt->hashed ? hash.digits : "",
                             .file = "",
                         }};
        next = spool_decode(next, &result);
        taken = take(context, entry->index, &result);
    }
    free(collection);
    return taken;
}

static bool replay(Runner *runner, bool counters_only, ResultFunction *take, void *context)
{
    Buffer records = {0};
    bool replayed = true;
    for (size_t i = 0; i < runner->added * runner->engine_count && replayed; i++) {
        const Entry *entry = runner->sorted.items[i / runner->engine_count];
        const Job *job = &entry->jobs[i % runner->engine_count];
        if (!counters_only || job->receipt.has_counters) {
            replayed = replay_job(entry, job, &records, take, context);
        }
    }
    buffer_free(&records);
    return replayed;
}

static bool note_counters(void *context, size_t shader, Result *result)
{
    (void)shader;
    Interner *names = &((Runner *)context)->counters;
    Counter counter;
    for (Counters rest = result->row.counters; counters_next(&rest, &counter);) {
        if (metric_named(counter.name) == METRIC_COUNT &&
            intern(names, counter.name, strlen(counter.name)) == MAX_COUNTERS) {
            return show_error("%s, from %s for %s, is past the limit of %d different counters",
                              counter.name, result->row.target, result->row.shader, MAX_COUNTERS);
        }
    }
    return true;
}

bool runner_finish(Runner *runner, RunnerTotals *totals)
{
    submit_batch(runner);
    for (size_t i = 0; i < runner->station_count; i++) {
        while (station_backlog(&runner->stations[i]) > 0) {
            if (!look_after_workers(runner)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < runner->station_count; i++) {
        station_stop(&runner->stations[i]);
    }
    progress_erase(&runner->progress);
    twalk_r(runner->tree, list_entry, runner);
    *totals = add_up(runner);
    return replay(runner, true, note_counters, runner);
}

bool runner_replay(Runner *runner, ResultFunction *take, void *context)
{
    return replay(runner, false, take, context);
}

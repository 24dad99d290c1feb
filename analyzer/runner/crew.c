#include "analyzer/runner/crew.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "analyzer/base/clock.h"
#include "analyzer/runner/cache.h"
#include "analyzer/runner/progress.h"

/* Batches start with one job and grow, so that a small corpus is shared out too. */
enum { ROUNDS_PER_GROWTH = 4 };

#define SLOW_SECONDS 0.005 /* for a job; handing one out alone then costs about a hundredth */
#define BATCH_SECONDS 0.02
#define PACE_WEIGHT 0.125 /* of the latest job in its engine's pace */

struct Crew {
    const RunnerOptions *options;
    Station *stations;
    struct pollfd *sockets;
    size_t station_count;

    Station *filling; /* the one with a batch that is begun, or NULL */
    double filled_seconds;
    size_t added;
    double *paces; /* by engine, the seconds that a job takes of late; zero until one is done */
    Jobs done;
    Buffer rows;

    int tick_ms;
    double last_look;
    Progress progress;
    double fraction;
    size_t shaders;
};

/* Each worker takes four descriptors, and a large machine has more cores than the usual limit
 * allows for. */
static void allow_more_files(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

Crew *crew_start(Engines engines, const RunnerOptions *options)
{
    allow_more_files();
    Crew *crew = allocated(malloc(sizeof *crew));
    *crew = (Crew){
        .options = options,
        .stations = allocated(calloc(options->jobs, sizeof(Station))),
        .sockets = allocated(calloc(options->jobs, sizeof(struct pollfd))),
        .paces = allocated(calloc(engines.count, sizeof(double))),
        .tick_ms = (int)fmin(fmax(options->timeout * 1000 / 4, 5), 100),
        .last_look = seconds_now(),
        .progress = progress_start(),
    };
    while (crew->station_count < options->jobs) {
        if (!station_open(&crew->stations[crew->station_count++], engines, options)) {
            crew_free(crew);
            return NULL;
        }
    }
    return crew;
}

void crew_free(Crew *crew)
{
    progress_erase(&crew->progress);
    for (size_t i = 0; i < crew->station_count; i++) {
        station_close(&crew->stations[i]);
    }
    free(crew->stations);
    free(crew->sockets);
    free(crew->paces);
    free(crew->done.items);
    buffer_free(&crew->rows);
    free(crew);
}

void crew_set_progress(Crew *crew, double fraction, size_t shaders)
{
    crew->fraction = fraction;
    crew->shaders = shaders;
}

static bool take_done_jobs(Crew *crew)
{
    Cache *cache = crew->options->cache;
    for (size_t i = 0; i < crew->done.count; i++) {
        const Job *job = crew->done.items[i];
        double *pace = &crew->paces[job->engine];
        *pace += (job->receipt.seconds - *pace) * (*pace > 0 ? PACE_WEIGHT : 1);
        if (cache && job->module) {
            if (!job_read_rows(job, &crew->rows)) {
                return false;
            }
            cache_store(cache, job->engine, *job->module, &job->receipt, &crew->rows);
        }
    }
    crew->done.count = 0;
    if (cache) {
        cache_flush(cache);
    }
    return true;
}

/* Waits for news from a worker, for a tick at most. */
static bool look_after_workers(Crew *crew)
{
    for (size_t i = 0; i < crew->station_count; i++) {
        crew->sockets[i] = (struct pollfd){.fd = crew->stations[i].socket, .events = POLLIN};
    }
    poll(crew->sockets, crew->station_count, crew->tick_ms);
    /* A long gap means that the run was suspended, which is no fault of any shader. */
    const double now = seconds_now();
    const double seconds = fmin(now - crew->last_look, 2 * crew->tick_ms / 1000.0);
    crew->last_look = now;
    for (size_t i = 0; i < crew->station_count; i++) {
        Station *station = &crew->stations[i];
        if ((crew->sockets[i].revents && !station_answer(station)) ||
            !station_watch(station, seconds, &crew->done)) {
            return false;
        }
    }
    progress_draw(&crew->progress, now, crew->fraction, crew->shaders);
    return take_done_jobs(crew);
}

static Station *least_busy(const Crew *crew)
{
    Station *best = crew->stations;
    for (size_t i = 1; i < crew->station_count; i++) {
        if (station_backlog(&crew->stations[i]) < station_backlog(best)) {
            best = &crew->stations[i];
        }
    }
    return best;
}

static bool is_slow(const Crew *crew, const Job *job)
{
    const double pace = crew->paces[job->engine];
    return pace <= 0 || pace >= SLOW_SECONDS;
}

static bool can_take(const Crew *crew, const Station *station, const Job *job)
{
    return station_backlog(station) < (is_slow(crew, job) ? 1 : CHANNEL_BATCHES);
}

static void submit_batch(Crew *crew)
{
    if (crew->filling) {
        station_submit(crew->filling);
    }
    crew->filling = NULL;
    crew->filled_seconds = 0;
}

static bool find_batch(Crew *crew, const Job *job)
{
    if (crew->filling && can_take(crew, crew->filling, job)) {
        return true;
    }
    submit_batch(crew);
    while (!can_take(crew, least_busy(crew), job)) {
        if (!look_after_workers(crew)) {
            return false;
        }
    }
    crew->filling = least_busy(crew);
    return true;
}

bool crew_add(Crew *crew, const ShaderFile *file, Job *job)
{
    if (!find_batch(crew, job) || !station_put(crew->filling, file, job)) {
        return false;
    }
    crew->filled_seconds += crew->paces[job->engine];
    const size_t item_limit = ++crew->added / (ROUNDS_PER_GROWTH * crew->station_count);
    if (is_slow(crew, job) || crew->filled_seconds >= BATCH_SECONDS ||
        station_is_full(crew->filling, item_limit)) {
        submit_batch(crew);
    }
    return true;
}

bool crew_finish(Crew *crew)
{
    submit_batch(crew);
    for (size_t i = 0; i < crew->station_count; i++) {
        while (station_backlog(&crew->stations[i]) > 0) {
            if (!look_after_workers(crew)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < crew->station_count; i++) {
        station_stop(&crew->stations[i]);
    }
    progress_erase(&crew->progress);
    return true;
}

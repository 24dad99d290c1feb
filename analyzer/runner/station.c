#include "analyzer/runner/station.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"

enum {
    BATCH_BYTES = 1 << 18,        /* a few milliseconds of work */
    KEPT_BYTES = 4 * BATCH_BYTES, /* of a batch's memory; what a large module took is given back */
    ALIGNMENT = 8,
    STALL_SECONDS = 10, /* before a worker that stands still between two steps is replaced */
    START_SECONDS = 60, /* the same for one that is starting an engine */
    MAX_DEATHS = 8,     /* at one position, where two are enough to pass any shader */
};

bool job_read_rows(const Job *job, Buffer *rows)
{
    const Receipt *receipt = &job->receipt;
    return buffer_read_at(rows, job->spool, receipt->spool_start,
                          receipt->spool_end - receipt->spool_start) ||
           scratch_failed();
}

static bool cannot_start(void)
{
    return show_error("cannot start a worker (-j sets how many): %s", strerror(errno));
}

static bool start_worker(Station *station)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return cannot_start();
    }
    fflush(NULL); /* or a worker that calls exit would write the parent's buffers again */
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
            _exit(EXIT_ERROR);
        }
        worker_main(&station->place, ends[1]);
    }
    const bool started = child > 0 || cannot_start();
    close(ends[1]);
    station->socket = ends[0];
    station->worker = started ? child : 0;
    return started;
}

/* Returns its wait status. A worker that is already dying keeps its own cause. */
static int end_worker(Station *station)
{
    int status = 0;
    if (station->worker) {
        kill(station->worker, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(station->worker, &status, 0));
    }
    if (station->socket >= 0) {
        close(station->socket);
    }
    station->worker = 0;
    station->socket = -1;
    return status;
}

bool station_open(Station *station, Engines engines, const RunnerOptions *options)
{
    *station = (Station){.place = {.engines = engines, .options = options}, .socket = -1};
    Workplace *place = &station->place;
    bool shared = true;
    for (size_t i = 0; i < CHANNEL_BATCHES; i++) {
        place->data[i].descriptor = memfd_create("shaderstat", MFD_CLOEXEC);
        shared = shared && place->data[i].descriptor >= 0;
    }
    void *channel =
        mmap(NULL, sizeof(Channel), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    place->channel = channel == MAP_FAILED ? NULL : channel;
    if (!shared || !place->channel) {
        return cannot_start();
    }
    station->spool = scratch_file();
    if (!station->spool) {
        return false;
    }
    place->spool = fileno(station->spool);
    return start_worker(station);
}

void station_stop(Station *station)
{
    end_worker(station);
}

void station_close(Station *station)
{
    end_worker(station);
    Workplace *place = &station->place;
    for (size_t i = 0; i < CHANNEL_BATCHES; i++) {
        if (place->data[i].bytes) {
            munmap(place->data[i].bytes, place->data[i].mapped);
        }
        close(place->data[i].descriptor);
    }
    if (place->channel) {
        munmap(place->channel, sizeof(Channel));
    }
    if (station->spool) {
        fclose(station->spool);
    }
}

size_t station_backlog(const Station *station)
{
    return atomic_load(&station->place.channel->submitted) - station->collected;
}

static size_t open_slot(const Station *station)
{
    return atomic_load(&station->place.channel->submitted) % CHANNEL_BATCHES;
}

static bool make_room(SharedData *data, size_t size)
{
    if (size <= data->mapped) {
        return true;
    }
    const size_t room = size + BATCH_BYTES;
    return (ftruncate(data->descriptor, (off_t)room) == 0 && shared_data_map(data, room)) ||
           show_error("cannot share memory with a worker: %s", strerror(errno));
}

bool station_put(Station *station, const ShaderFile *file, Job *job)
{
    const size_t slot = open_slot(station);
    Batch *batch = &station->place.channel->batches[slot];
    SharedData *data = &station->place.data[slot];
    const size_t name_size = strlen(file->name) + 1;
    const Item item = {
        .name_at = batch->data_size,
        .bytes_at = (batch->data_size + name_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT,
        .size = file->refusal ? sizeof(Verdict) : file->size,
        .engine = job->engine,
        .refused = file->refusal != NULL,
    };
    if (!make_room(data, item.bytes_at + item.size)) {
        return false;
    }
    memcpy(data->bytes + item.name_at, file->name, name_size);
    memcpy(data->bytes + item.bytes_at, item.refused ? file->refusal : file->bytes, item.size);
    batch->data_size = item.bytes_at + item.size;
    job->spool = station->place.spool;
    station->awaited[slot][batch->count] = job;
    batch->items[batch->count++] = item;
    return true;
}

bool station_is_full(const Station *station, size_t item_limit)
{
    const Batch *batch = &station->place.channel->batches[open_slot(station)];
    return batch->count >= item_limit || batch->count == BATCH_ITEMS ||
           batch->data_size >= BATCH_BYTES;
}

void station_submit(Station *station)
{
    atomic_fetch_add(&station->place.channel->submitted, 1);
    ring(station->socket);
}

static void collect_batch(Station *station, Jobs *done)
{
    const size_t slot = station->collected++ % CHANNEL_BATCHES;
    Batch *batch = &station->place.channel->batches[slot];
    for (size_t i = 0; i < batch->count; i++) {
        station->awaited[slot][i]->receipt = batch->items[i].receipt;
        VECTOR_PUSH(done, station->awaited[slot][i]);
    }
    if (batch->data_size > KEPT_BYTES) {
        const SharedData *data = &station->place.data[slot];
        madvise(data->bytes + KEPT_BYTES, data->mapped - KEPT_BYTES, MADV_REMOVE);
    }
    batch->count = 0;
    batch->data_size = 0;
}

/* Workers that die over and over in one place cannot be dying of a shader. */
static bool keeps_dying(Station *station, const Position *position)
{
    const Position *last = &station->last_death;
    const bool same = last->batch == position->batch && last->item == position->item &&
                      last->task == position->task;
    station->deaths = same ? station->deaths + 1 : 1;
    station->last_death = *position;
    return station->deaths > MAX_DEATHS;
}

static bool replace_worker(Station *station, Status cause)
{
    const Fault fault = {cause, end_worker(station)};
    Channel *channel = station->place.channel;
    if (channel->spool_error) {
        errno = channel->spool_error;
        return scratch_failed();
    }
    if (channel->start_failure.status != STATUS_OK) {
        return show_error("%s", channel->start_failure.message);
    }
    Position position;
    const size_t serial = channel_position(channel, &position);
    if (keeps_dying(station, &position)) {
        return show_error("workers keep dying, %s", position.phase == PHASE_STARTING
                                                        ? "while they start a target"
                                                        : "and not of any shader");
    }
    /* A slow worker may have moved on just before it was killed. */
    const bool to_blame = cause == STATUS_CRASHED || serial == station->watched_serial;
    if (to_blame && position.phase >= PHASE_LOADING) {
        *(position.phase == PHASE_LOADING ? &position.load_fault : &position.task_fault) = fault;
    }
    position.phase = PHASE_BETWEEN;
    channel_publish(channel, &position);
    return start_worker(station);
}

bool station_answer(Station *station)
{
    return await_ring(station->socket) || replace_worker(station, STATUS_CRASHED);
}

bool station_watch(Station *station, double seconds, Jobs *done)
{
    Position position;
    const size_t serial = channel_position(station->place.channel, &position);
    while (station->collected < position.batch) {
        collect_batch(station, done);
    }
    if (serial != station->watched_serial || station_backlog(station) == 0) {
        station->watched_serial = serial;
        station->watched_seconds = 0;
        return true;
    }
    station->watched_seconds += seconds;
    const double timeout = station->place.options->timeout;
    const double least = position.phase == PHASE_STARTING ? START_SECONDS : STALL_SECONDS;
    const double limit = position.phase < PHASE_LOADING ? fmax(timeout, least) : timeout;
    return station->watched_seconds <= limit || replace_worker(station, STATUS_TIMEOUT);
}

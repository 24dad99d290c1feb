#include "analyzer/runner/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

#include "analyzer/base/clock.h"
#include "analyzer/base/message.h"
#include "analyzer/corpus/decoder.h"
#include "analyzer/runner/spool.h"

#define NANOSECONDS 1000000000

typedef struct {
    const Workplace *place;
    const Engine *engine; /* the present item's */
    Receipt *receipt;     /* and its receipt */
    bool *started;        /* for each engine */
    Position position;
    Decoder decoder;
    Buffer record;
    int64_t clock_ns; /* at the last lap */
} Worker;

/* What reading a module showed. */
typedef struct {
    bool loaded;
    size_t entry_count;
    Verdict verdict;   /* if not ok, it stands for every row */
    Verdict unchecked; /* why validation had no opinion */
    int64_t load_ns;
} Shader;

static const EntryPoint NO_ENTRY = {"", ""};

/* CPU time since the last call. This clock takes a system call, so one step's end is the next's
 * start. */
static int64_t lap(Worker *worker)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    const int64_t before = worker->clock_ns;
    worker->clock_ns = (int64_t)now.tv_sec * NANOSECONDS + now.tv_nsec;
    return worker->clock_ns - before;
}

/* The parent looks only now and then, and would miss work that ends just too late. */
static bool overran(const Worker *worker, int64_t spent_ns)
{
    return (double)spent_ns > worker->place->options->timeout * NANOSECONDS;
}

static void enter_phase(Worker *worker, Phase phase)
{
    worker->position.phase = phase;
    channel_publish(worker->place->channel, &worker->position);
}

static void describe_fault(const Worker *worker, Fault fault, const char *when, Verdict *verdict)
{
    if (fault.status == STATUS_TIMEOUT) {
        refuse(verdict, fault.status, "took more than %g s%s", worker->place->options->timeout,
               when);
    } else if (WIFSIGNALED(fault.wait_status)) {
        const int number = WTERMSIG(fault.wait_status);
        refuse(verdict, fault.status, "signal %d (%s)%s", number, strsignal(number), when);
    } else {
        refuse(verdict, fault.status, "exit code %d%s", WEXITSTATUS(fault.wait_status), when);
    }
}

static void check_module(Worker *worker, const BinaryModule *module, Shader *shader)
{
    Verdict verdict;
    if (!validate_module(worker->decoder.tools, module, &verdict)) {
        *(verdict.status == STATUS_INVALID ? &shader->verdict : &shader->unchecked) = verdict;
    }
}

/* A module that validation refuses is loaded all the same, so that its rows keep their keys. */
static void load_shader(Worker *worker, const ShaderFile *file, Shader *shader)
{
    Receipt *receipt = worker->receipt;
    enter_phase(worker, PHASE_LOADING);
    BinaryModule module = {.bytes = file->bytes, .size = file->size};
    const bool is_decoded = file->refusal || !worker->engine->takes_any_bytes;
    if (is_decoded && !decode_module(&worker->decoder, file, &module, &shader->verdict)) {
        receipt->too_new = is_too_new(shader->verdict.status, shader->verdict.message);
        lap(worker);
        return;
    }
    receipt->input_hash = XXH3_64bits(module.bytes, module.size);
    receipt->hashed = true;
    if (worker->place->options->validate) {
        check_module(worker, &module, shader);
        receipt->too_new = shader->unchecked.status != STATUS_OK;
    }
    const Engine *engine = worker->engine;
    Verdict refusal;
    const int64_t prepare_ns = lap(worker);
    shader->loaded =
        engine->load(engine->context, module.bytes, module.size, &shader->entry_count, &refusal);
    shader->load_ns = lap(worker);
    if (!shader->loaded && shader->verdict.status == STATUS_OK) {
        shader->verdict = refusal;
    }
    if (overran(worker, prepare_ns + shader->load_ns)) {
        worker->position.load_fault.status = STATUS_TIMEOUT;
    }
}

static Result blank_result(const Engine *engine, EntryPoint entry, size_t target,
                           const Verdict *verdict)
{
    return (Result){.row = {
                        .entry = entry.name,
                        .stage = entry.stage,
                        .target = engine->targets[target].name,
                        .variant = engine->targets[target].variant,
                        .status = verdict->status,
                        .message = verdict->message,
                        .output_hash = "",
                    }};
}

static _Noreturn void give_up(const Workplace *place)
{
    place->channel->spool_error = errno;
    _exit(EXIT_ERROR);
}

static void write_spool(Worker *worker, const void *bytes, size_t size)
{
    if (!write_at(worker->place->spool, worker->position.flushed, bytes, size)) {
        give_up(worker->place);
    }
    worker->position.flushed += size;
}

/* Publishes, because the last position counts on staged bytes that are now free to be reused. */
static void flush_staged(Worker *worker)
{
    const Position *position = &worker->position;
    write_spool(worker, worker->place->channel->staged, position->spool_end - position->flushed);
    enter_phase(worker, position->phase);
}

static void add_row(Worker *worker, const Result *result)
{
    spool_encode(&worker->record, result);
    worker->receipt->has_counters |= result->row.counters.size > 0;
    const Status status = result->row.status;
    worker->receipt->transient |=
        result->transient || status == STATUS_CRASHED || status == STATUS_TIMEOUT;
}

/* Writes all the rows of a task at once. They count only when a position that includes them is
 * published. */
static void write_record(Worker *worker, bool has_text)
{
    Position *position = &worker->position;
    Buffer *record = &worker->record;

    const size_t staged = position->spool_end - position->flushed;
    const bool fits = staged + record->size <= STAGED_BYTES;
    if (fits) {
        memcpy(worker->place->channel->staged + staged, record->bytes, record->size);
    } else {
        flush_staged(worker);
        write_spool(worker, record->bytes, record->size);
    }
    position->spool_end += record->size;
    record->size = 0;
    if (!fits || has_text) {
        lap(worker); /* that took long enough to show in the next row's time */
    }
}

static void measure(Worker *worker, const Shader *shader, size_t entry, size_t target,
                    Result *result)
{
    const Engine *engine = worker->engine;
    enter_phase(worker, PHASE_MEASURING);
    engine->measure(engine->context, entry, target, result);
    const int64_t spent = lap(worker);
    Row *row = &result->row;
    if (!engine->times_itself) {
        row->measured[METRIC_TIME_NS] = row->status == STATUS_OK;
        row->values[METRIC_TIME_NS] = shader->load_ns + spent;
    }
    if (!*row->message) {
        row->message = shader->unchecked.message;
    }
    if (overran(worker, spent)) {
        worker->position.task_fault.status = STATUS_TIMEOUT;
    }
}

static void run_task(Worker *worker, const Shader *shader)
{
    const Engine *engine = worker->engine;
    Position *position = &worker->position;
    const size_t index = position->task / engine->target_count;
    const size_t target = position->task % engine->target_count;
    const EntryPoint entry = shader->entry_count ? engine->entry(engine->context, index) : NO_ENTRY;
    Result result = blank_result(engine, entry, target, &shader->verdict);
    if (shader->verdict.status == STATUS_OK && position->task_fault.status == STATUS_OK) {
        measure(worker, shader, index, target, &result);
    }
    Verdict fault;
    if (position->task_fault.status != STATUS_OK) {
        describe_fault(worker, position->task_fault, "", &fault);
        result = blank_result(engine, entry, target, &fault);
    }
    add_row(worker, &result);
    const bool has_text = result.text;
    for (bool has_more = result.row.status == STATUS_OK && engine->next_variant; has_more;) {
        result = blank_result(engine, entry, target, &shader->verdict);
        has_more = engine->next_variant(engine->context, &result);
        if (has_more) {
            add_row(worker, &result);
        }
    }
    write_record(worker, has_text);
    position->task++;
    position->task_fault = (Fault){0};
    enter_phase(worker, PHASE_BETWEEN);
}

/* These replace any rows from before a second loading went wrong. */
static void write_unread(Worker *worker, const Verdict *verdict)
{
    const Engine *engine = worker->engine;
    worker->position.item_start = worker->position.spool_end;
    worker->position.task = 0;
    worker->receipt->transient |= verdict->status == STATUS_FAILED;
    for (size_t target = 0; target < engine->target_count; target++) {
        const Result result = blank_result(engine, NO_ENTRY, target, verdict);
        add_row(worker, &result);
        write_record(worker, false);
    }
}

static void start_engine(Worker *worker)
{
    const Engine *engine = worker->engine;
    bool *started = &worker->started[engine - worker->place->engines.items];
    if (!engine->start || *started) {
        return;
    }
    enter_phase(worker, PHASE_STARTING);
    *started = engine->start(engine->context, &worker->place->channel->start_failure);
    if (!*started) {
        _exit(EXIT_ERROR);
    }
    lap(worker);
}

static void run_item(Worker *worker, const ShaderFile *file)
{
    Receipt *receipt = worker->receipt;
    Position *position = &worker->position;
    if (position->task == 0) {
        position->item_start = position->spool_end;
    }
    start_engine(worker);
    const double start = seconds_now();
    Shader shader = {0};
    if (position->load_fault.status == STATUS_OK) {
        load_shader(worker, file, &shader);
    }
    if (position->load_fault.status != STATUS_OK) {
        describe_fault(worker, position->load_fault, " while reading the module", &shader.verdict);
        shader.loaded = false;
        receipt->too_new = false;
    }
    if (shader.loaded) {
        const size_t entries = shader.entry_count ? shader.entry_count : 1;
        while (position->task < entries * worker->engine->target_count) {
            run_task(worker, &shader);
        }
    } else {
        write_unread(worker, &shader.verdict);
    }
    if (!receipt->hashed && !file->refusal) {
        receipt->input_hash = XXH3_64bits(file->bytes, file->size);
        receipt->hashed = true;
    }
    receipt->seconds = seconds_now() - start;
    receipt->spool_start = position->item_start;
    receipt->spool_end = position->spool_end;
}

static void run_batch(Worker *worker, Batch *batch, const char *data)
{
    Position *position = &worker->position;
    const size_t count = batch->count;
    for (size_t i = position->item; i < count; i++) {
        Item *item = &batch->items[i];
        const void *bytes = data + item->bytes_at;
        const ShaderFile file = {data + item->name_at, bytes, item->size,
                                 item->refused ? bytes : NULL};
        worker->engine = &worker->place->engines.items[item->engine];
        worker->receipt = &item->receipt;
        run_item(worker, &file);
        if (i + 1 == count) {
            flush_staged(worker);
        }
        *position = (Position){
            .batch = position->batch + (i + 1) / count,
            .item = (i + 1) % count,
            .spool_end = position->spool_end,
            .flushed = position->flushed,
        };
        enter_phase(worker, PHASE_BETWEEN);
    }
}

void worker_main(Workplace *place, int socket)
{
    Worker worker = {.place = place, .decoder = decoder_new()};
    worker.started = allocated(calloc(place->engines.count, sizeof *worker.started));
    Channel *channel = place->channel;
    channel_position(channel, &worker.position);
    do {
        while (worker.position.batch < atomic_load(&channel->submitted)) {
            const size_t slot = worker.position.batch % CHANNEL_BATCHES;
            if (!shared_data_map(&place->data[slot], channel->batches[slot].data_size)) {
                give_up(place);
            }
            run_batch(&worker, &channel->batches[slot], place->data[slot].bytes);
            ring(socket);
        }
    } while (await_ring(socket));
    _exit(EXIT_DONE);
}

#include "analyzer/runner/runner.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"
#include "analyzer/corpus/corpus.h"
#include "analyzer/corpus/decoder.h"
#include "analyzer/runner/cache.h"
#include "analyzer/runner/crew.h"
#include "analyzer/runner/spool.h"
#include "reports/text.h"

/* The contents that any number of shaders share, and each engine's work on them. */
typedef struct {
    Identity identity;
    Job jobs[];
} Work;

typedef struct {
    size_t index;
    const Work *work;
    char name[];
} Entry;

struct Runner {
    RunnerOptions options;
    size_t engine_count;
    Crew *crew;

    void *tree; /* of Entry, by name */
    size_t added;
    VECTOR(const Entry *) sorted; /* once all are in */
    Interner counters;

    Decoder decoder;
    Interner identities; /* they number the works */
    VECTOR(Work *) works;

    FILE *cached; /* a spool of the rows that the cache gave, which may be cleared meanwhile */
    uint64_t cached_size;
};

Runner *runner_start(Engines engines, const RunnerOptions *options)
{
    Runner *runner = allocated(malloc(sizeof *runner));
    *runner =
        (Runner){.options = *options, .engine_count = engines.count, .decoder = decoder_new()};
    const bool reuses = options->cache && !options->fresh;
    if (!(runner->crew = crew_start(engines, &runner->options)) ||
        (reuses && !(runner->cached = scratch_file()))) {
        runner_free(runner);
        return NULL;
    }
    return runner;
}

void runner_free(Runner *runner)
{
    if (runner->crew) {
        crew_free(runner->crew);
    }
    if (runner->cached) {
        fclose(runner->cached);
    }
    tdestroy(runner->tree, free);
    free(runner->sorted.items);
    interner_free(&runner->counters);
    decoder_free(&runner->decoder);
    interner_free(&runner->identities);
    for (size_t i = 0; i < runner->works.count; i++) {
        free(runner->works.items[i]);
    }
    free(runner->works.items);
    free(runner);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const Entry *)left)->name, ((const Entry *)right)->name);
}

static Entry *add_entry(Runner *runner, const char *name)
{
    const size_t name_size = strlen(name) + 1;
    Entry *entry = allocated(calloc(1, sizeof *entry + name_size));
    memcpy(entry->name, name, name_size);
    if (*(Entry **)allocated(tsearch(entry, &runner->tree, by_name)) != entry) {
        free(entry);
        refuse_repeated_name(name);
        return NULL;
    }
    entry->index = runner->added++;
    return entry;
}

/* A name decides only whether a file that is no binary is taken for assembly. */
static Identity identity_of(const ShaderFile *file)
{
    Identity identity = {0};
    if (file->refusal) {
        identity_add_text(&identity, file->name);
        return identity;
    }
    const bool assembly = !has_spirv_magic(file->bytes, file->size) && is_assembly_name(file->name);
    identity_add(&identity, &assembly, sizeof assembly);
    identity_add(&identity, file->bytes, file->size);
    return identity;
}

/* A failure to write shows when the spool is flushed. */
static bool take_from_cache(Runner *runner, Job *job)
{
    const char *rows =
        runner->cached && job->module
            ? cache_find(runner->options.cache, job->engine, *job->module, &job->receipt)
            : NULL;
    if (!rows) {
        return false;
    }
    fwrite(rows, job->receipt.spool_end, 1, runner->cached);
    job->spool = fileno(runner->cached);
    job->from_cache = true;
    job->receipt.spool_start += runner->cached_size;
    job->receipt.spool_end += runner->cached_size;
    runner->cached_size = job->receipt.spool_end;
    return true;
}

static bool begin_work(Runner *runner, const ShaderFile *file, Identity identity)
{
    Work *work = allocated(malloc(sizeof *work + runner->engine_count * sizeof(Job)));
    VECTOR_PUSH(&runner->works, work);
    work->identity = identity;
    bool begun = true;
    for (size_t engine = 0; begun && engine < runner->engine_count; engine++) {
        Job *job = &work->jobs[engine];
        *job = (Job){.module = file->refusal ? NULL : &work->identity, .engine = engine};
        begun = take_from_cache(runner, job) || crew_add(runner->crew, file, job);
    }
    return begun;
}

bool runner_add(Runner *runner, const ShaderFile *file, double progress)
{
    Entry *entry = add_entry(runner, file->name);
    if (!entry) {
        return false;
    }
    crew_set_progress(runner->crew, progress, runner->added);
    const ShaderFile plain = uncompressed_binary(&runner->decoder, file);
    const Identity identity = identity_of(&plain);
    const size_t index = intern(&runner->identities, &identity, sizeof identity);
    const bool added = index < runner->works.count || begin_work(runner, &plain, identity);
    entry->work = runner->works.items[index];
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
    Interner hashes = {0};
    for (size_t i = 0; i < runner->added; i++) {
        const Entry *entry = runner->sorted.items[i];
        const Receipt *receipt = &entry->work->jobs[0].receipt;
        totals.corpus_hash = corpus_hash_with(totals.corpus_hash, entry->name, receipt->input_hash);
        totals.too_new += receipt->too_new;
        if (receipt->hashed) {
            const size_t known = hashes.starts.count;
            totals.duplicates +=
                intern(&hashes, &receipt->input_hash, sizeof receipt->input_hash) < known;
        }
    }
    interner_free(&hashes);
    return totals;
}

static bool replay_job(const Entry *entry, const Job *job, Buffer *records, ResultFunction *take,
                       void *context)
{
    const Receipt *receipt = &job->receipt;
    if (!job_read_rows(job, records)) {
        return false;
    }
    char *collection = collection_of(entry->name);
    const HashText hash = hash_text(receipt->input_hash);
    const char *next = records->bytes;
    bool taken = true;
    for (const char *end = next + records->size; taken && next < end;) {
        Result result = {.row =
                             {
                                 .shader = entry->name,
                                 .collection = collection,
                                 .input_hash = receipt->hashed ? hash.digits : "",
                                 .file = "",
                             },
                         .from_cache = job->from_cache};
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
        const Job *job = &entry->work->jobs[i % runner->engine_count];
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
    if (!crew_finish(runner->crew)) {
        return false;
    }
    if (runner->cached && (fflush(runner->cached) != 0 || ferror(runner->cached))) {
        return scratch_failed();
    }
    twalk_r(runner->tree, list_entry, runner);
    *totals = add_up(runner);
    return replay(runner, true, note_counters, runner);
}

bool runner_replay(Runner *runner, ResultFunction *take, void *context)
{
    return replay(runner, false, take, context);
}

/* The benchmarks on the user's corpus: against SPIRV-Cross, and two workers against one. */
#include <stdlib.h>

#include "analyzer/base/message.h"
#include "analyzer/corpus/corpus.h"
#include "analyzer/corpus/decoder.h"
#include "analyzer/engine/identity.h"
#include "tests/bench/bench.h"
#include "tests/bench/peer.h"

/* The distinct modules of a corpus. Each has the same number in all three lists. */
typedef struct {
    Modules modules;
    Interner identities, names;
    Decoder decoder;
} Corpus;

/* The least CPU seconds of each side in any round. */
typedef struct {
    double ours, peer;
} Times;

typedef struct {
    Corpus corpus;
    PeerResult *peer;
    Times all, common; /* the latter on the modules that both translate */
    size_t our_count, peer_count, abort_count, common_count;
} Race;

static bool keep_module(void *context, const ShaderFile *file, double progress)
{
    (void)progress;
    Corpus *corpus = context;
    BinaryModule module;
    Verdict verdict;
    if (!decode_module(&corpus->decoder, file, &module, &verdict)) {
        return true;
    }
    Identity identity = {0};
    identity_add(&identity, module.bytes, module.size);
    if (intern(&corpus->identities, &identity, sizeof identity) < corpus->modules.count) {
        return true;
    }
    void *copy = memcpy(allocated(malloc(module.size)), module.bytes, module.size);
    VECTOR_PUSH(&corpus->modules, (Module){copy, module.size});
    return claim_name(&corpus->names, file->name);
}

static void read_corpus(Corpus *corpus, const char *path)
{
    corpus->decoder = decoder_new();
    size_t skipped = 0;
    require(corpora_read((char *const *)&path, 1, (ShaderVisitor){keep_module, corpus}, &skipped));
    require(corpus->modules.count > 0 || show_error("%s holds no module", path));
}

/* What a run file says of one module. */
typedef struct {
    double seconds;
    bool has_rows, refused;
} OurResult;

static OurResult *read_our_results(const Corpus *corpus, const char *path)
{
    OurResult *results = allocated(calloc(corpus->modules.count, sizeof *results));
    RunFile run;
    run_file_read(&run, path);
    for (uint32_t row = 0; row < run.table.rows.count; row++) {
        const char *name = name_text(&run.catalog, table_key(&run.table, row).shader);
        const uint32_t module = interner_find(&corpus->names, name, strlen(name));
        if (module != UINT32_MAX) {
            results[module].seconds += row_seconds(&run, row);
            results[module].has_rows = true;
            results[module].refused |= !row_is_ok(&run.table, row);
        }
    }
    run_file_free(&run);
    return results;
}

/* On the common modules, we still pay for the whole command but for the others' good rows. */
static void score_round(Race *race, double our_seconds, const OurResult *ours)
{
    Times all = {.ours = our_seconds};
    Times common = all;
    race->our_count = race->peer_count = race->abort_count = race->common_count = 0;
    for (size_t i = 0; i < race->corpus.modules.count; i++) {
        const PeerResult peer = race->peer[i];
        const bool translated = ours[i].has_rows && !ours[i].refused;
        race->our_count += translated;
        race->peer_count += peer.outcome == PEER_TRANSLATED;
        race->abort_count += peer.outcome == PEER_ABORTED;
        all.peer += peer.seconds;
        if (translated && peer.outcome == PEER_TRANSLATED) {
            race->common_count++;
            common.peer += peer.seconds;
        } else {
            common.ours -= ours[i].seconds;
        }
    }
    race->all = (Times){least(race->all.ours, all.ours), least(race->all.peer, all.peer)};
    race->common =
        (Times){least(race->common.ours, common.ours), least(race->common.peer, common.peer)};
}

/* Without a target, `run` has its default ones. The corpus lasts as long as the process. */
static void run_race(Race *race, const Bench *bench, const char *target, spvc_backend backend)
{
    read_corpus(&race->corpus, bench->corpus);
    race->peer = peer_results_new(&race->corpus.modules);
    for (unsigned round = 0; round < bench->rounds; round++) {
        peer_translate(&race->corpus.modules, backend, race->peer);
        Usage usage = {0};
        measure(&usage, EXIT_DONE,
                WORDS(bench->program, "run", bench->corpus, "-j", "1", "-o", "run.csv",
                      target ? "--target" : NULL, target));
        OurResult *ours = read_our_results(&race->corpus, "run.csv");
        score_round(race, usage.cpu, ours);
        free(ours);
    }
}

#define TIMES_FORMAT "SPIRV-Cross %.3f s, shaderstat %.3f s"

static void race_language(Bench *bench, const char *target, spvc_backend backend, Goal goal)
{
    Race race = {0};
    run_race(&race, bench, target, backend);
    report(bench, "times as fast, on all modules", race.all.peer / race.all.ours, goal,
           TIMES_FORMAT, race.all.peer, race.all.ours);
    report(bench, "times as fast, on those that both translate",
           race.common.peer / race.common.ours, goal, TIMES_FORMAT, race.common.peer,
           race.common.ours);
    printf("  Of %zu distinct modules, shaderstat translates %zu, SPIRV-Cross %zu, and both %zu. "
           "SPIRV-Cross aborts on %zu.\n",
           race.corpus.modules.count, race.our_count, race.peer_count, race.common_count,
           race.abort_count);
}

void bench_glsl(Bench *bench)
{
    race_language(bench, "glsl", SPVC_BACKEND_GLSL, (Goal){AT_LEAST, 10});
}

void bench_msl(Bench *bench)
{
    race_language(bench, "msl", SPVC_BACKEND_MSL, (Goal){0});
}

void bench_hlsl(Bench *bench)
{
    race_language(bench, "hlsl", SPVC_BACKEND_HLSL, (Goal){0});
}

void bench_targets(Bench *bench)
{
    Race race = {0};
    run_race(&race, bench, NULL, SPVC_BACKEND_GLSL);
    report(bench, "all five, over SPIRV-Cross's GLSL alone", race.all.ours / race.all.peer,
           (Goal){AT_MOST, 2}, TIMES_FORMAT, race.all.peer, race.all.ours);
}

static void compare_jobs(Bench *bench, const char *label, const char *target, Goal goal)
{
    Usage usages[2] = {0};
    for (unsigned turn = 0; turn < 2 * bench->rounds; turn++) {
        measure(&usages[turn % 2], EXIT_DONE,
                WORDS(bench->program, "run", bench->corpus, "-j", turn % 2 ? "2" : "1", "-o",
                      "run.csv", target ? "--target" : NULL, target));
    }
    report(bench, label, usages[0].wall / usages[1].wall, goal, "-j 1 %.3f s, -j 2 %.3f s, elapsed",
           usages[0].wall, usages[1].wall);
}

void bench_jobs(Bench *bench)
{
    compare_jobs(bench, "times as fast with two workers", NULL, (Goal){AT_LEAST, 1.8});
    compare_jobs(bench, "the same, to GLSL alone", "glsl", (Goal){0});
}

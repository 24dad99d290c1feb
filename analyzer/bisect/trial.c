#include "analyzer/bisect/trial.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "reports/render/gate.h"

typedef struct {
    Revision revision;
    Checkout checkout;
    bool built;
} Built;

/* What commits are judged against. */
typedef struct {
    Built commit;
    Table table; /* of the whole corpus; left empty if the gate judges time */
} Reference;

typedef struct {
    Built commit;
    Extent extent;
    char *breakage;
} Trial;

struct Trials {
    const Range *range;
    const TrialOptions *options;
    bool timed;
    Catalog catalog;
    VECTOR(Reference *) references; /* GOOD, and then forks */
    Trial *trials;                  /* one for each commit */
    /* The latest of each is likely to be confirmed, so their checkouts are kept. */
    Built *last_good, *last_bad;
    Affected affected;
    char *only_option; /* NULL if there is nothing to gain by it */
};

/* Two runs, and what the gate makes of them. */
typedef struct {
    Table base, head; /* `base` is empty if a reference's table serves */
    Comparison comparison;
    Judgement judgement;
} Hearing;

/* False for an error; a failed build is none. */
static bool build_commit(const Trials *trials, Built *commit, const char *hash)
{
    const Repository *repository = &trials->range->repository;
    if (commit->checkout.scratch) {
        return true;
    }
    if (!commit->revision.hash && !revision_resolve(&commit->revision, repository, hash)) {
        return false;
    }
    const CheckoutResult result =
        checkout_open(&commit->checkout, repository, &commit->revision, &trials->options->build);
    commit->built = result == CHECKOUT_READY;
    return result != CHECKOUT_ERROR;
}

static void built_free(Built *commit)
{
    checkout_close(&commit->checkout);
    revision_free(&commit->revision);
}

static Reference *add_reference(Trials *trials)
{
    Reference *reference = allocated(calloc(1, sizeof *reference));
    table_init(&reference->table, &trials->catalog, NULL);
    VECTOR_PUSH(&trials->references, reference);
    return reference;
}

static bool measure_reference(const Trials *trials, Reference *reference)
{
    return trials->timed || checkout_measure(&reference->commit.checkout, &trials->options->words,
                                             &reference->table, true);
}

/* NULL for an error. */
static const Reference *find_reference(Trials *trials, const char *hash)
{
    for (size_t i = 0; i < trials->references.count; i++) {
        if (strcmp(trials->references.items[i]->commit.revision.hash, hash) == 0) {
            return trials->references.items[i];
        }
    }
    Reference *reference = add_reference(trials);
    if (!build_commit(trials, &reference->commit, hash)) {
        return NULL;
    }
    show_note("this branch forked before GOOD, so it is judged against its fork, %s",
              reference->commit.revision.label);
    reference->commit.built = reference->commit.built && measure_reference(trials, reference);
    return reference;
}

static void hearing_init(Hearing *hearing, Catalog *catalog, const Built *commit)
{
    *hearing = (Hearing){0};
    table_init(&hearing->base, catalog, NULL);
    table_init(&hearing->head, catalog, commit->revision.label);
}

static void hearing_free(Hearing *hearing)
{
    judgement_free(&hearing->judgement);
    comparison_free(&hearing->comparison);
    table_free(&hearing->base);
    table_free(&hearing->head);
}

static bool judge(Hearing *hearing, const Gate *gate, const Table *base)
{
    static const CompareOptions everything;
    comparison_make(&hearing->comparison, base, &hearing->head, &everything);
    char *refusal = gate_judge(&hearing->judgement, gate, &hearing->comparison);
    const bool judged = !refusal || show_error("%s", refusal);
    free(refusal);
    return judged;
}

static bool hear_in_turns(const Trials *trials, Hearing *hearing, const Gate *gate,
                          const Built *base, const Built *head)
{
    const TrialOptions *options = trials->options;
    return checkout_measure_pair(&base->checkout, &head->checkout, &options->words, options->rounds,
                                 &hearing->base, &hearing->head) &&
           judge(hearing, gate, &hearing->base);
}

/* It must follow any --only of the user's, which it narrows, and precede any "--". */
static RunWords with_option(const RunWords *words, const char *option)
{
    RunWords longer = {0};
    size_t i = 0;
    for (; i < words->count && strcmp(words->items[i], "--") != 0; i++) {
        VECTOR_PUSH(&longer, words->items[i]);
    }
    VECTOR_PUSH(&longer, option);
    for (; i < words->count; i++) {
        VECTOR_PUSH(&longer, words->items[i]);
    }
    return longer;
}

static bool measure_affected(const Trials *trials, const Built *commit, const Table *rest,
                             Table *whole)
{
    const RunWords words = with_option(&trials->options->words, trials->only_option);
    Table part;
    table_init(&part, whole->catalog, NULL);
    const bool measured = checkout_measure(&commit->checkout, &words, &part, true);
    if (measured) {
        affected_fill_in(&trials->affected, &part, rest, whole);
    } else {
        show_note("its shaderstat may be older than --only, so the whole corpus is tried");
    }
    table_free(&part);
    free(words.items);
    return measured;
}

static bool hear(const Trials *trials, Hearing *hearing, const Reference *reference, Trial *trial)
{
    const TrialOptions *options = trials->options;
    const Built *commit = &trial->commit;
    if (trials->timed) {
        return hear_in_turns(trials, hearing, &options->gate, &reference->commit, commit);
    }
    if (trial->extent == AFFECTED_SHADERS &&
        !measure_affected(trials, commit, &reference->table, &hearing->head)) {
        trial->extent = WHOLE_CORPUS;
    }
    return (trial->extent == AFFECTED_SHADERS ||
            checkout_measure(&commit->checkout, &options->words, &hearing->head, true)) &&
           judge(hearing, &options->gate, &reference->table);
}

static void show_judgement(const Trials *trials, const Judgement *judgement, FILE *stream)
{
    render_gate_text((Page){
        .stream = stream, .list_limit = trials->options->list_limit, .judgement = judgement});
}

static void keep_breakage(const Trials *trials, Trial *trial, const Judgement *judgement)
{
    free(trial->breakage);
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&trial->breakage, &size));
    show_judgement(trials, judgement, stream);
    fclose(stream);
}

static bool has_finding(const Judgement *judgement, GateOutcome outcome)
{
    for (size_t i = 0; i < judgement->findings.count; i++) {
        if (judgement->findings.items[i].outcome == outcome) {
            return true;
        }
    }
    return false;
}

typedef struct {
    CommitState state;
    const char *wording;
} Ruling;

/* A shader that fails for a few commits, and works again at BAD, is not what is being looked for.
 */
static Ruling rule_on(const Trials *trials, const Judgement *judgement)
{
    const BreachBearing bearing = affected_bearing(&trials->affected, judgement);
    if (has_finding(judgement, GATE_BROKEN) || bearing == BREACHES_AS_IN_BAD) {
        return (Ruling){COMMIT_BAD, "bad"};
    }
    if (bearing == BREACHES_IN_THE_WAY) {
        return (Ruling){COMMIT_SKIPPED, "skipped, as an affected shader fails or is missing"};
    }
    if (has_finding(judgement, GATE_UNDECIDED)) {
        return (Ruling){COMMIT_SKIPPED, "skipped, as its time is undecided"};
    }
    return (Ruling){COMMIT_GOOD, "good"};
}

static Ruling try_against(Trials *trials, size_t commit, const Reference *reference)
{
    Trial *trial = &trials->trials[commit];
    if (!reference->commit.built) {
        return (Ruling){COMMIT_SKIPPED, "skipped, as its fork cannot be measured"};
    }
    if (!build_commit(trials, &trial->commit, interned(&trials->range->hashes, (uint32_t)commit))) {
        return (Ruling){COMMIT_UNTESTED, "not checked out"};
    }
    if (!trial->commit.built ||
        !checkouts_match(&reference->commit.checkout, &trial->commit.checkout)) {
        return (Ruling){COMMIT_SKIPPED, "skipped, as it does not build"};
    }
    Hearing hearing;
    hearing_init(&hearing, &trials->catalog, &trial->commit);
    const Ruling ruling = hear(trials, &hearing, reference, trial)
                              ? rule_on(trials, &hearing.judgement)
                              : (Ruling){COMMIT_SKIPPED, "skipped, as it cannot be measured"};
    if (ruling.state == COMMIT_BAD) {
        keep_breakage(trials, trial, &hearing.judgement);
    }
    hearing_free(&hearing);
    return ruling;
}

static Ruling try_commit(Trials *trials, size_t commit)
{
    char *fork = range_fork(trials->range, commit);
    if (!fork) {
        trials->trials[commit].extent = WHOLE_CORPUS;
        return trials->range->repository.shallow
                   ? (Ruling){COMMIT_UNTESTED, "its branch is cut short, as " DEEPEN}
                   : (Ruling){COMMIT_GOOD,
                              "shares no history with GOOD, so its merge answers for it"};
    }
    const Reference *reference = find_reference(trials, fork);
    free(fork);
    return reference ? try_against(trials, commit, reference)
                     : (Ruling){COMMIT_UNTESTED, "its fork was not checked out"};
}

static void keep_checkout(Built **kept, Built *commit)
{
    if (*kept && *kept != commit) {
        checkout_close(&(*kept)->checkout);
    }
    *kept = commit;
}

CommitState trials_try(Trials *trials, size_t commit, Extent extent)
{
    Trial *trial = &trials->trials[commit];
    trial->extent = trials->only_option ? extent : WHOLE_CORPUS;
    const Ruling ruling = try_commit(trials, commit);
    show_note("%.12s: %s", interned(&trials->range->hashes, (uint32_t)commit), ruling.wording);
    if (ruling.state == COMMIT_GOOD || ruling.state == COMMIT_BAD) {
        keep_checkout(ruling.state == COMMIT_GOOD ? &trials->last_good : &trials->last_bad,
                      &trial->commit);
    } else {
        checkout_close(&trial->commit.checkout);
    }
    return ruling.state;
}

bool trials_are_certain(const Trials *trials, size_t commit)
{
    return !trials->timed && trials->trials[commit].extent == WHOLE_CORPUS;
}

const char *trials_breakage(const Trials *trials, size_t commit)
{
    return trials->trials[commit].breakage;
}

/* It borrows the rules' text, so only its array is freed. */
static Gate without_limits(const Gate *gate)
{
    Gate strict = {0};
    memcpy(strict.allowed, gate->allowed, sizeof strict.allowed);
    for (size_t i = 0; i < gate->rules.count; i++) {
        VECTOR_PUSH(&strict.rules, gate->rules.items[i]);
        strict.rules.items[i].limit = 0;
    }
    return strict;
}

/* NULL if it cannot be built. */
static const Built *build_parent(Trials *trials, size_t commit)
{
    const size_t parent = main_parent(&trials->range->graph, commit);
    if (parent == NO_COMMIT) {
        char *fork = range_fork(trials->range, commit);
        const Reference *reference = fork ? find_reference(trials, fork) : NULL;
        free(fork);
        return reference ? &reference->commit : NULL;
    }
    Built *built = &trials->trials[parent].commit;
    const char *hash = interned(&trials->range->hashes, (uint32_t)parent);
    return build_commit(trials, built, hash) && built->built ? built : NULL;
}

bool trials_show_worsening(Trials *trials, size_t commit)
{
    Built *head = &trials->trials[commit].commit;
    const Built *base = build_parent(trials, commit);
    if (!base || !build_commit(trials, head, head->revision.hash) || !head->built) {
        return false;
    }
    const Gate strict = without_limits(&trials->options->gate);
    Hearing hearing;
    hearing_init(&hearing, &trials->catalog, head);
    const bool heard = hear_in_turns(trials, &hearing, &strict, base, head);
    const bool worse = heard && hearing.judgement.outcome == GATE_BROKEN;
    if (heard && !worse) {
        show_judgement(trials, &hearing.judgement, stderr);
    }
    hearing_free(&hearing);
    free(strict.rules.items);
    return worse;
}

/* The list lies beside GOOD's checkout, which stays to the end. If it cannot be written, the search
 * is only slower. */
static void list_affected(Trials *trials)
{
    char *path =
        text_printf("%s/affected.txt", trials->references.items[0]->commit.checkout.scratch);
    FILE *list = fopen(path, "we");
    const bool listed = list && affected_write_list(&trials->affected, &trials->catalog, list);
    if (list && fclose(list) == 0 && listed) {
        trials->only_option = text_printf("--only=%s", path);
        show_note("the steps run %zu of the %zu shaders", trials->affected.shaders.starts.count,
                  trials->affected.corpus_size);
    }
    free(path);
}

static bool check_breakage(const Trials *trials, const Judgement *judgement)
{
    if (judgement->outcome == GATE_BROKEN) {
        return true;
    }
    const Range *range = trials->range;
    show_judgement(trials, judgement, stderr);
    return show_error("%s does not break the gate against %s, so there is nothing to find",
                      range->bad.label, range->good.label);
}

static bool try_ends(Trials *trials)
{
    const Range *range = trials->range;
    warn_of_absolute_paths(&range->repository, &trials->options->words);
    Reference *good = add_reference(trials);
    Trial *bad = &trials->trials[range->graph.count - 1];
    bad->extent = WHOLE_CORPUS;
    trials->last_bad = &bad->commit;
    good->commit.built = bad->commit.built =
        revision_resolve(&good->commit.revision, &range->repository, range->good.hash) &&
        revision_resolve(&bad->commit.revision, &range->repository, range->bad.hash) &&
        checkout_open_pair(&good->commit.checkout, &bad->commit.checkout, &range->repository,
                           &good->commit.revision, &bad->commit.revision, &trials->options->build);
    Hearing hearing;
    hearing_init(&hearing, &trials->catalog, &bad->commit);
    const bool broken = good->commit.built && measure_reference(trials, good) &&
                        hear(trials, &hearing, good, bad) &&
                        check_breakage(trials, &hearing.judgement);
    if (broken) {
        show_note("%s breaks the gate against %s", range->bad.label, range->good.label);
        keep_breakage(trials, bad, &hearing.judgement);
        trials->affected = affected_find(&hearing.judgement);
    }
    hearing_free(&hearing);
    return broken;
}

Trials *trials_open(const Range *range, const TrialOptions *options)
{
    Trials *trials = allocated(malloc(sizeof *trials));
    *trials = (Trials){.range = range,
                       .options = options,
                       .timed = gate_judges_time(&options->gate),
                       .trials = allocated(calloc(range->graph.count, sizeof(Trial)))};
    catalog_init(&trials->catalog);
    if (!try_ends(trials)) {
        trials_close(trials);
        return NULL;
    }
    if (!trials->timed) {
        list_affected(trials);
    }
    return trials;
}

void trials_close(Trials *trials)
{
    for (size_t i = 0; i < trials->range->graph.count; i++) {
        built_free(&trials->trials[i].commit);
        free(trials->trials[i].breakage);
    }
    for (size_t i = 0; i < trials->references.count; i++) {
        built_free(&trials->references.items[i]->commit);
        table_free(&trials->references.items[i]->table);
        free(trials->references.items[i]);
    }
    free(trials->references.items);
    free(trials->trials);
    free(trials->only_option);
    affected_free(&trials->affected);
    catalog_free(&trials->catalog);
    free(trials);
}

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/files.h"
#include "analyzer/base/scratch_file.h"
#include "analyzer/cli/checkout_options.h"
#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/review.h"
#include "core/base/arena.h"
#include "reports/timing.h"

enum { BUILD = REVIEW_OPTION_COUNT, PROGRAM, MERGE_BASE, REPEAT, KEEP };

static const Option OPTIONS[] = {
    REVIEW_OPTIONS,
    [BUILD] = BUILD_OPTION,
    [PROGRAM] = PROGRAM_OPTION,
    [MERGE_BASE] = MERGE_BASE_OPTION,
    [REPEAT] = ROUNDS_OPTION,
    [KEEP] = {"keep", 0, "DIR", "save the runs there, as base.csv and head.csv"},
};

typedef struct {
    Revision revision;
    Checkout checkout;
    Table table;
} Side;

/* Before the long work, so that a slip shows at once. */
static bool prepare_folder(const char *folder)
{
    return !folder || (make_folders(folder) && access(folder, W_OK | X_OK) == 0) ||
           show_error("cannot write to the folder %s: %s", folder, strerror(errno));
}

static bool keep_run(const Side *side, const char *folder, const char *name)
{
    char *from = checkout_run_file(&side->checkout);
    char *to = text_printf("%s/%s", folder, name);
    const int run = open(from, O_RDONLY | O_CLOEXEC);
    OutputFile output;
    const bool kept =
        (run >= 0 || scratch_failed()) && output_open(&output, to) &&
        output_finish(&output, copy_bytes(run, fileno(output.stream)) ||
                                   show_error("cannot write %s: %s", to, strerror(errno)));
    if (run >= 0) {
        close(run);
    }
    free(from);
    free(to);
    return kept;
}

static bool has_same_outputs(const Table *base, const Table *head)
{
    bool same = base->rows.count == head->rows.count;
    for (uint32_t row = 0; same && row < base->rows.count; row++) {
        const TableRow *before = &base->rows.items[row];
        const TableRow *after = &head->rows.items[row];
        same = before->status == after->status &&
               digests_match(before->output_hash, after->output_hash) != HASHES_DIFFER;
    }
    return same;
}

/* A forgotten --build, or a path or link that leads out of the checkouts, would pass unremarked. */
static void note_same_input(const Side *base, const Side *head)
{
    if (head->checkout.program ||
        strcmp(base->table.info.corpus_hash, head->table.info.corpus_hash) != 0) {
        return;
    }
    if (*head->table.info.driver) {
        if (strcmp(base->table.info.driver, head->table.info.driver) == 0) {
            show_note("both sides ran one build of the driver; if they should not, see that "
                      "VK_DRIVER_FILES is a relative path, and so leads to each checkout's own");
        }
    } else if (!*head->table.info.tools) {
        show_note(
            "both sides ran the same shaders through the same shaderstat, so no count can "
            "differ; if one should, see that the corpus is in, or is built in, each checkout");
    } else if (has_same_outputs(&base->table, &head->table)) {
        show_note("the tools gave the same output on both sides; if they should not, see that each "
                  "is named by a relative path, such as ./build/cc, and so is the checkout's own");
    }
}

static bool measure_sides(const Arguments *arguments, const RunWords *words, size_t rounds,
                          Side *base, Side *head)
{
    Repository repository;
    if (!repository_open(&repository, NULL)) {
        return false;
    }
    warn_of_absolute_paths(&repository, words);
    const char *kept = option_value(arguments, KEEP);
    const Build build = {option_value(arguments, BUILD), option_value(arguments, PROGRAM)};
    const bool measured =
        revision_resolve_pair(&base->revision, &head->revision, &repository, arguments->operands[0],
                              arguments->operand_count > 1 ? arguments->operands[1] : NULL,
                              option_value(arguments, MERGE_BASE) != NULL) &&
        prepare_folder(kept) &&
        checkout_open_pair(&base->checkout, &head->checkout, &repository, &base->revision,
                           &head->revision, &build) &&
        checkout_measure_pair(&base->checkout, &head->checkout, words, rounds, &base->table,
                              &head->table) &&
        (!kept || (keep_run(base, kept, "base.csv") && keep_run(head, kept, "head.csv")));
    if (measured) {
        note_same_input(base, head);
    }
    checkout_close(&base->checkout);
    checkout_close(&head->checkout);
    repository_close(&repository);
    return measured;
}

static void show_warnings(const Table *table)
{
    for (size_t i = 0; i < table->warnings.count; i++) {
        show_warning("%s", table->warnings.items[i]);
    }
}

static ExitCode review_revisions(const Arguments *arguments, Review *review, const RunWords *words,
                                 size_t rounds)
{
    Catalog catalog;
    Side base = {0};
    Side head = {0};
    catalog_init(&catalog);
    table_init(&base.table, &catalog, NULL);
    table_init(&head.table, &catalog, NULL);
    const bool measured = measure_sides(arguments, words, rounds, &base, &head);
    show_warnings(&base.table);
    show_warnings(&head.table);
    const ExitCode code =
        measured ? review_finish(review, &base.table, &head.table) : review_abandon(review);
    table_free(&base.table);
    table_free(&head.table);
    revision_free(&base.revision);
    revision_free(&head.revision);
    catalog_free(&catalog);
    return code;
}

static ExitCode commits(const Arguments *arguments)
{
    RunWords words;
    size_t rounds = 0;
    Review review;
    ExitCode code = EXIT_ERROR;
    if (read_run_words(arguments, option_value(arguments, REPEAT), &words, &rounds) &&
        output_spares_corpora(option_value(arguments, OPTION_OUTPUT), arguments->passed,
                              arguments->passed_count) &&
        review_open(&review, arguments)) {
        const size_t usual = gate_judges_time(&review.gate) ? TIMING_DEFAULT_ROUNDS : 1;
        code = review_revisions(arguments, &review, &words, rounds ? rounds : usual);
    }
    free(words.items);
    return code;
}

const Command COMMITS_COMMAND = {
    .name = "commits",
    .usage = "BASE HEAD [OPTION]... -- CORPUS... [RUN-OPTION]...",
    .summary = "Run a corpus at two git revisions, and show what changed",
    .details =
        "Each revision is checked out in a temporary folder, and relative paths after '--' lead\n"
        "into it. HEAD may be " WORK_TREE_NAME
        ", for uncommitted changes. As BASE, 'main...' is the\n"
        "commit where HEAD forked from main.\n\n"
        "Example:\n"
        "  shaderstat commits main... " WORK_TREE_NAME " --build 'make shaders' \\\n"
        "      --fail-on 'model.instructions>1%' -- build/shaders\n",
    .print_choices = print_comparison_choices,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = 2,
    .passes_on = true,
    .run = commits,
};

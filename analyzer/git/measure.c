#include "analyzer/git/measure.h"

#include <stdlib.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/base/process.h"
#include "analyzer/corpus/corpus.h"
#include "reports/import/import.h"
#include "reports/timing.h"

static bool holds_ignored_files(const char *path)
{
    char *ignored = git_try(&(Repository){0}, WORDS("ls-files", "--others", "--ignored",
                                                    "--exclude-standard", "--", path));
    const bool any = ignored && *ignored;
    free(ignored);
    return any;
}

static void explain_missing_paths(const Checkout *checkout, const RunWords *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *path = corpus_path(words->items[i]);
        char *inside = text_printf("%s/%s", checkout->folder, path);
        const bool is_here = *path != '/' && access(path, F_OK) == 0;
        if (is_here && access(inside, F_OK) != 0) {
            show_note("%s is here, but not in the checkout of %s, where relative paths lead. If it "
                      "is ignored or outside the repository, give its absolute path, or have "
                      "--build make it",
                      path, checkout->revision->label);
        } else if (is_here && holds_ignored_files(path)) {
            show_note(
                "%s holds files that git ignores; a checkout has them only if --build makes them",
                path);
        }
        free(inside);
    }
}

void warn_of_absolute_paths(const Repository *repository, const RunWords *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *path = corpus_path(words->items[i]);
        char *tracked = *path == '/' ? git_try(repository, WORDS("ls-files", "--", path)) : NULL;
        if (tracked && *tracked) {
            show_warning("%s is an absolute path, so every revision reads it from your work tree; "
                         "a relative one would give each its own files",
                         path);
        }
        free(tracked);
    }
}

bool checkout_run(const Checkout *checkout, const RunWords *words, const char *path, bool quiet)
{
    RunWords command = {0};
    VECTOR_PUSH(&command, checkout->program ? checkout->program : THIS_PROGRAM);
    VECTOR_PUSH(&command, "run");
    VECTOR_PUSH(&command, "-o");
    VECTOR_PUSH(&command, path);
    for (size_t i = 0; i < words->count; i++) {
        VECTOR_PUSH(&command, words->items[i]);
    }
    VECTOR_PUSH(&command, NULL);
    Buffer errors = {0};
    const int code = process_run(&(Process){.words = command.items,
                                            .folder = checkout->folder,
                                            .environment = WITHOUT_REPOSITORY,
                                            .errors = quiet ? &errors : NULL});
    if (code != 0) {
        fputs(quiet ? errors.bytes : "", stderr);
        explain_missing_paths(checkout, words);
        show_error("the run of %s failed with exit code %d", checkout->revision->label, code);
    }
    buffer_free(&errors);
    free(command.items);
    return code == 0;
}

static bool read_run(const Checkout *checkout, Table *table)
{
    char *error = table_import(table);
    const bool read =
        !error || show_error("the run of %s cannot be read: %s", checkout->revision->label, error);
    free(error);
    return read;
}

char *checkout_run_file(const Checkout *checkout)
{
    return text_printf("%s/run.csv", checkout->scratch);
}

bool checkout_measure(const Checkout *checkout, const RunWords *words, Table *table, bool quiet)
{
    char *path = checkout_run_file(checkout);
    unlink(path); /* or a program that writes nothing would seem to repeat itself */
    table->path = path;
    const bool measured = checkout_run(checkout, words, path, quiet) && read_run(checkout, table);
    table->path = checkout->revision->label;
    free(path);
    return measured;
}

static bool measure_round(const Checkout *checkout, const RunWords *words, size_t round,
                          Table *side)
{
    if (round == 0) {
        show_note("measuring %s", checkout->revision->label);
        return checkout_measure(checkout, words, side, false);
    }
    Table later;
    table_init(&later, side->catalog, side->path);
    const bool measured = checkout_measure(checkout, words, &later, true);
    if (measured) {
        timing_add_round(side, &later);
    }
    table_free(&later);
    return measured;
}

static void show_round(size_t round, size_t rounds)
{
    if (round > 0 && isatty(STDERR_FILENO)) {
        fprintf(stderr, CLEAR_LINE "round %zu of %zu", round + 1, rounds);
    } else if (round == 1) {
        show_note("timing %zu more round%s", rounds - 1, plural(rounds - 1));
    }
}

/* Cached rows have no times. */
static RunWords without_cache(const RunWords *words)
{
    RunWords kept = {0};
    bool has_options = true;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        has_options = has_options && strcmp(word, "--") != 0;
        if (has_options && strcmp(word, "--cache") == 0) {
            i++;
        } else if (!has_options || !starts_with(word, "--cache=")) {
            VECTOR_PUSH(&kept, word);
        }
    }
    if (kept.count < words->count) {
        show_note("the cache is not used, since these runs are timed");
    }
    return kept;
}

bool checkout_measure_pair(const Checkout *base, const Checkout *head, const RunWords *words,
                           size_t rounds, Table *base_table, Table *head_table)
{
    const Checkout *const checkouts[] = {base, head};
    Table *const tables[] = {base_table, head_table};
    const RunWords timed = rounds > 1 ? without_cache(words) : (RunWords){0};
    words = rounds > 1 ? &timed : words;
    bool measured = true;
    for (size_t round = 0; measured && round < rounds; round++) {
        show_round(round, rounds);
        const size_t first = timing_base_goes_first(round) ? 0 : 1;
        measured = measure_round(checkouts[first], words, round, tables[first]) &&
                   measure_round(checkouts[1 - first], words, round, tables[1 - first]);
    }
    free(timed.items);
    if (!measured) {
        return false;
    }
    if (rounds > 1 && isatty(STDERR_FILENO)) {
        fputs(CLEAR_LINE, stderr);
    }
    timing_mark_interleaved(base_table, head_table);
    return true;
}

#include "analyzer/record/record.h"

#include <stdlib.h>

#include "analyzer/cli/checkout_options.h"
#include "analyzer/cli/commands.h"
#include "analyzer/cli/report.h"
#include "core/base/arena.h"

enum { HISTORY, COMMIT, REPLACE, RANGE, FIRST_PARENT, BUILD, PROGRAM, REPEAT };

static const Option OPTIONS[] = {
    [HISTORY] = {"history", 0, "PATH", "the history, which is made if it is not there"},
    [COMMIT] = {"commit", 0, "REV", "the commit that was measured (default: RUN's own, or HEAD)"},
    [REPLACE] = {"replace", 0, NULL, "replace its run even if that has targets which RUN lacks"},
    [RANGE] = {"range", 0, "A..B", "instead of RUN, measure those commits that are not recorded"},
    [FIRST_PARENT] = {"first-parent", 0, NULL, "leave merged branches' commits out of the range"},
    [BUILD] = BUILD_OPTION,
    [PROGRAM] = PROGRAM_OPTION,
    [REPEAT] = {"repeat", 0, "N", "time N passes at each commit of the range"},
};

static bool check_usage(const Arguments *arguments)
{
    const char *history = option_value(arguments, HISTORY);
    const bool has_range = option_value(arguments, RANGE) != NULL;
    if (!history || !*history) {
        return show_error("record needs --history PATH; see 'shaderstat record --help'");
    }
    if (has_range == (arguments->operand_count == 1)) {
        return show_error("record needs either RUN or --range; see 'shaderstat record --help'");
    }
    for (size_t i = 0; i < arguments->option_count; i++) {
        const size_t option = arguments->options[i].option;
        if (option != HISTORY && (option >= RANGE) != has_range) {
            return show_error("--%s goes with %s", OPTIONS[option].name,
                              has_range ? "RUN, not with --range" : "--range, not with RUN");
        }
    }
    return has_range || !arguments->passed_count ||
           show_error("the words after '--' go with --range, not with RUN");
}

static bool resolve_commit(Revision *revision, const Repository *repository, const char *name)
{
    return revision_resolve(revision, repository, name) &&
           (!revision->work_tree ||
            show_error("a history holds commits, and " WORK_TREE_NAME " is none"));
}

static bool choose_commit(Revision *revision, const Repository *repository, const char *given,
                          const Table *table)
{
    const char *own = table->info.commit;
    if (given || !*own) {
        const bool resolved = resolve_commit(revision, repository, given ? given : "HEAD");
        if (resolved && !starts_with(revision->hash, own)) {
            show_warning("%s was made at commit %.12s, not at %s", table->path, own,
                         revision->label);
        }
        return resolved;
    }
    if (!resolve_commit(revision, repository, own)) {
        return show_error("%s was made at that commit; --commit names another", table->path);
    }
    char *head = find_commit(repository, "HEAD");
    if (head && strcmp(head, revision->hash) != 0) {
        show_warning("%s was made at %s, which is not HEAD; it is recorded there, unless --commit "
                     "names another",
                     table->path, revision->label);
    }
    free(head);
    return true;
}

static bool record_file(const Recorder *recorder, const Arguments *arguments)
{
    Catalog catalog;
    Table table;
    catalog_init(&catalog);
    table_init(&table, &catalog, arguments->operands[0]);
    table.verbatim = true;
    Revision revision = {0};
    const bool recorded =
        report_read(&table) &&
        choose_commit(&revision, recorder->repository, option_value(arguments, COMMIT), &table) &&
        record_run(recorder, &revision, &table);
    revision_free(&revision);
    table_free(&table);
    catalog_free(&catalog);
    return recorded;
}

static bool fill_range(const Recorder *recorder, const Arguments *arguments)
{
    RunWords given;
    size_t rounds = 0;
    bool filled = read_run_words(arguments, option_value(arguments, REPEAT), &given, &rounds);
    char *repeat = text_printf("--repeat=%zu", rounds);
    RunWords words = {0};
    if (rounds) {
        VECTOR_PUSH(&words, repeat);
    }
    for (size_t i = 0; i < given.count; i++) {
        VECTOR_PUSH(&words, given.items[i]);
    }
    if (filled) {
        warn_of_absolute_paths(recorder->repository, &words);
        const Filling filling = {
            .range = option_value(arguments, RANGE),
            .first_parent = option_value(arguments, FIRST_PARENT) != NULL,
            .build = {option_value(arguments, BUILD), option_value(arguments, PROGRAM)},
            .words = &words};
        filled = record_range(recorder, &filling);
    }
    free(given.items);
    free(words.items);
    free(repeat);
    return filled;
}

static ExitCode record(const Arguments *arguments)
{
    Repository repository;
    if (!check_usage(arguments) || !repository_open(&repository, NULL)) {
        return EXIT_ERROR;
    }
    const Recorder recorder = {.path = option_value(arguments, HISTORY),
                               .repository = &repository,
                               .drops_targets = option_value(arguments, REPLACE) != NULL};
    const bool recorded =
        (arguments->operand_count ? record_file : fill_range)(&recorder, arguments);
    repository_close(&repository);
    return recorded ? EXIT_DONE : EXIT_ERROR;
}

const Command RECORD_COMMAND = {
    .name = "record",
    .usage = "RUN --history PATH [OPTION]...",
    .summary = "Add a commit's run to a history",
    .details =
        "RUN is a run file (CSV or JSON), a shader-db log or a Fossilize CSV. A commit has one\n"
        "run, so recording it again replaces the earlier one. 'trend' follows a history, and\n"
        "'compare --history' compares any two of its commits.\n\n"
        "Example:\n"
        "  shaderstat run shaders/ -o run.csv\n"
        "  shaderstat record run.csv --history history.db\n\n"
        "To fill in a range, with run's arguments after '--':\n"
        "  shaderstat record --history history.db --range v1.0..main \\\n"
        "      --build 'make shaders' -- build/shaders\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .max_operands = 1,
    .passes_on = true,
    .run = record,
};

#include "analyzer/record/recall.h"

#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "core/base/arena.h"
#include "reports/table_writer.h"

enum { HISTORY, OUTPUT };

static const Option OPTIONS[] = {
    [HISTORY] = {"history", 0, "PATH", "the history in which REV is recorded"},
    [OUTPUT] = RUN_FILE_OPTION,
};

static bool write_run(const char *history, const char *name, FILE *stream, RunFormat format)
{
    Catalog catalog;
    Table table;
    catalog_init(&catalog);
    table_init(&table, &catalog, name);
    table.verbatim = true;
    Texts labels = {0};
    const bool written = recall_runs(history, (Table *[]){&table}, 1, &labels) &&
                         (table_write(&table, stream, format) ||
                          show_error("%s has more than a run file's limit of %d counters",
                                     table.path, MAX_COUNTERS));
    table_free(&table);
    texts_free(&labels);
    catalog_free(&catalog);
    return written;
}

static ExitCode recall(const Arguments *arguments)
{
    const char *history = option_value(arguments, HISTORY);
    const char *path = option_value(arguments, OUTPUT);
    OutputFile output;
    const bool recalled =
        (history || show_error("recall needs --history PATH; see 'shaderstat recall --help'")) &&
        output_spares(path, history) && check_run_file_name(path) && output_open(&output, path) &&
        output_finish(&output, write_run(history, arguments->operands[0], output.stream,
                                         run_format_for(path)));
    return recalled ? EXIT_DONE : EXIT_ERROR;
}

const Command RECALL_COMMAND = {
    .name = "recall",
    .usage = "REV --history PATH [-o FILE]",
    .summary = "Write a recorded commit's run as a run file",
    .details = "Without the repository, REV is the start of the commit's hash.\n\n"
               "Example:\n"
               "  shaderstat recall origin/main --history history.db -o base.csv\n"
               "  shaderstat compare base.csv head.csv\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = 1,
    .run = recall,
};

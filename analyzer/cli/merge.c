#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/report.h"
#include "analyzer/shard/set.h"
#include "analyzer/shard/store.h"
#include "core/base/arena.h"

enum { OUTPUT, ALLOW_OTHER_BUILDS };

static const Option OPTIONS[] = {
    [OUTPUT] = RUN_FILE_OPTION,
    [ALLOW_OTHER_BUILDS] = {"allow-other-builds", 0, NULL,
                            "accept shards whose tools or drivers were different files"},
};

/* Only one shard is in memory at a time. */
static bool add_file(const char *path, ShardSet *set, Store *store)
{
    Catalog catalog;
    Table table;
    catalog_init(&catalog);
    table_init(&table, &catalog, path);
    table.verbatim = true;
    const bool added =
        report_read(&table) &&
        (!table.incomplete || show_error("%s is not whole: run that shard again", path)) &&
        (!table_doubt(&table) || show_error("%s", table_doubt(&table))) &&
        shard_set_add(set, &table) && store_add(store, &table);
    table_free(&table);
    catalog_free(&catalog);
    return added;
}

static bool write_merged(const Arguments *arguments, ShardSet *set, Store *store, FILE *stream)
{
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (!add_file(arguments->operands[i], set, store)) {
            return false;
        }
    }
    RunInfo info;
    uint64_t corpus_hash = 0;
    if (!shard_set_finish(set, &info) || !store_corpus_hash(store, &corpus_hash)) {
        return false;
    }
    if (!store->rows) {
        return show_error("no shard has any rows");
    }
    const HashText hash = hash_text(corpus_hash);
    info.corpus_hash = hash.digits;
    RunWriter *writer =
        run_writer_open(stream, run_format_for(option_value(arguments, OUTPUT)), &info);
    const bool written = store_write(store, writer);
    run_writer_close(writer);
    return written;
}

static ExitCode merge(const Arguments *arguments)
{
    const char *path = option_value(arguments, OUTPUT);
    ShardSet set = {.any_build = option_value(arguments, ALLOW_OTHER_BUILDS) != NULL};
    Store store;
    OutputFile output;
    const bool done = store_open(&store) && check_run_file_name(path) &&
                      open_result(&output, path, arguments) &&
                      output_finish(&output, write_merged(arguments, &set, &store, output.stream));
    if (done) {
        show_note("%zu shard%s, %zu shader%s, %zu row%s", set.count, plural(set.count),
                  store.shaders, plural(store.shaders), store.rows, plural(store.rows));
    }
    store_close(&store);
    shard_set_free(&set);
    return done ? EXIT_DONE : EXIT_ERROR;
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .usage = "RUN... [OPTION]...",
    .summary = "Join the shards of a run into the file that a single run would give",
    .details =
        "Each RUN is a file from 'run --shard I/N', as CSV or JSON, in any order. Shards that\n"
        "are missing, repeated, cut short or from another run are refused.\n\n"
        "Example: shaderstat merge shard-*.csv -o head.csv\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = merge,
};

#include <stdlib.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/engines.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/origin.h"
#include "analyzer/cli/pre_options.h"
#include "analyzer/cli/shard_options.h"
#include "analyzer/corpus/selection.h"
#include "analyzer/engine/choices.h"
#include "analyzer/engine/tool_choices.h"
#include "analyzer/runner/emit.h"
#include "analyzer/runner/passes.h"
#include "analyzer/vulkan/engine.h"
#include "core/base/arena.h"
#include "reports/run_writer.h"
#include "reports/text.h"

static const Option OPTIONS[] = {
    [RUN_OUTPUT] = RUN_FILE_OPTION,
    [RUN_JOBS] = JOBS_OPTION,
    [RUN_TARGET] = {"target", 0, "LIST", "targets, with commas between (default: all but vulkan)"},
    [RUN_TOOL] = {"tool", 0, "NAME=COMMAND", "measure a command, or a preset; may be repeated"},
    SELECTION_OPTIONS(RUN_SELECTION),
    [RUN_SHARD] = {"shard", 0, "I/N", "run only part I of N, from 1; merge joins the parts"},
    [RUN_PRE] = PRE_OPTION,
    [RUN_PRE_INPUT] = PRE_INPUT_OPTION,
    [RUN_SET] = SET_OPTION,
    [RUN_MSL_BIND] = MSL_BIND_OPTION,
    [RUN_DEVICE] = {"device", 0, "DEVICE",
                    "for the target vulkan: a number or a name from 'devices'"},
    [RUN_EMIT] = {"emit", 0, "DIR", "also write each row's output to a file under DIR"},
    [RUN_VALIDATE] = {"validate", 0, NULL, "check each module with SPIRV-Tools first"},
    [RUN_TIMEOUT] = TIMEOUT_OPTION,
    [RUN_VERIFY] = VERIFY_OPTION,
    [RUN_CACHE] = {"cache", 0, "DIR", "keep results there, and reuse them, without their times"},
    [RUN_CACHE_KEY] = {"cache-key", 0, "PATH",
                       "another file or folder that cached results depend on"},
    [RUN_REPEAT] = {"repeat", 0, "N", "time every row in N passes, so that compare can judge time"},
    [RUN_REPRODUCIBLE] = {"reproducible", 0, NULL, "leave out times, date, machine and commit"},
};

typedef struct {
    const Arguments *arguments;
    ChosenEngines engines;
    RunnerOptions options;
    PreOptions pre;
    size_t pass_count;
    bool reproducible;
    Origin origin; /* unless it is reproducible */
    Selection selection;
    Identity build;  /* with --shard */
    Emitter emitter; /* with --emit */
    RunWriter *writer;
    RunnerTotals totals;
    size_t skipped;
    size_t rows[STATUS_COUNT];
    size_t cached_rows;
} Run;

static Engines engines_of(const Run *run)
{
    return (Engines){run->engines.list.items, run->engines.list.count};
}

static RunWriter *open_writer(Run *run, FILE *stream)
{
    const HashText hash = hash_text(run->totals.corpus_hash);
    const char *selection = run->selection.description ? run->selection.description : "";
    RunInfo info = {.tool_version = SHADERSTAT_VERSION,
                    .commit = "",
                    .settings = run->engines.settings,
                    .tools = run->engines.tools,
                    .corpus_hash = hash.digits,
                    .shard = "",
                    .pre = run->pre.command,
                    .machine = "",
                    .date = "",
                    .selection = selection};

    if (run->engines.vulkan.context) {
        vulkan_engine_describe(&run->engines.vulkan, &info);
    }
    if (!run->reproducible) {
        describe_origin(&run->origin, &info);
    }
    Texts texts = {0};
    describe_shard(&run->selection.shard, run->build, run->arguments, engines_of(run), &info,
                   &texts);

    const char *path = option_value(run->arguments, RUN_OUTPUT);
    RunWriter *writer = run_writer_open(stream, run_format_for(path), &info);
    run_writer_set_counters(writer, run->totals.counters);
    texts_free(&texts);
    return writer;
}

static bool add_shader(void *passes, const ShaderFile *file, double progress)
{
    return passes_add(passes, file, progress);
}

static bool write_row(void *context, size_t shader, Result *result)
{
    (void)shader;
    Run *run = context;
    if (!selection_finish_row(&run->selection, &result->row)) {
        return true;
    }
    if (result->text && !emitter_write(&run->emitter, result)) {
        return false;
    }
    result->row.measured[METRIC_TIME_NS] &= !run->reproducible;
    run_writer_add(run->writer, &result->row);
    run->rows[result->row.status]++;
    run->cached_rows += result->from_cache;
    return true;
}

/* The stage of a source shows only once it is compiled. A shard may well be left with nothing. */
static bool check_stages_were_met(const Run *run)
{
    return run->totals.shaders || run->selection.shard.count ||
           show_error("%s chooses no entry point", run->selection.description);
}

static bool measure_corpora(Run *run, Passes *passes, FILE *stream)
{
    const Arguments *arguments = run->arguments;
    if (!pre_step_read_corpora(&run->pre, &run->selection, arguments->operands,
                               arguments->operand_count, (ShaderVisitor){add_shader, passes},
                               &run->skipped) ||
        !passes_finish(passes, &run->totals) || !check_stages_were_met(run)) {
        return false;
    }
    run->writer = open_writer(run, stream);
    const bool written = passes_replay(passes, write_row, run);
    run_writer_close(run->writer);
    return written;
}

static bool open_cache(const Arguments *arguments, Engines engines, RunnerOptions *options)
{
    const char *folder = option_value(arguments, RUN_CACHE);
    if (!folder) {
        return true;
    }
    if (!*folder) {
        return show_error("--cache takes a folder, not an empty name");
    }
    Texts paths = {0};
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].option == RUN_CACHE_KEY) {
            VECTOR_PUSH(&paths, text_printf("%s", arguments->options[i].value));
        }
    }
    options->cache = cache_open(folder, engines, options->validate, paths);
    return options->cache != NULL;
}

static bool write_run(Run *run, FILE *stream)
{
    const char *folder = option_value(run->arguments, RUN_EMIT);
    if (folder && !emitter_open(&run->emitter, folder)) {
        return false;
    }
    if (!run->reproducible) {
        origin_begin(&run->origin);
    }
    const Engines engines = engines_of(run);
    Passes *passes = open_cache(run->arguments, engines, &run->options)
                         ? passes_start(engines, &run->options, run->pass_count)
                         : NULL;
    const bool written = passes && measure_corpora(run, passes, stream);
    if (passes) {
        passes_free(passes);
    }
    if (run->options.cache) {
        cache_close(run->options.cache);
    }
    if (folder) {
        emitter_close(&run->emitter);
    }
    return written;
}

static void show_closing_line(const Run *run)
{
    size_t rows = 0;
    char *line = NULL;
    for (Status status = 0; status < STATUS_COUNT; status++) {
        rows += run->rows[status];
        if (run->rows[status] || status == STATUS_OK) {
            append_item(&line, ", ", "%zu %s", run->rows[status], status_name(status));
        }
    }
    const RunnerTotals *totals = &run->totals;
    if (option_value(run->arguments, RUN_CACHE)) {
        append_item(&line, "; ", "%zu row%s from the cache", run->cached_rows,
                    plural(run->cached_rows));
    }
    if (totals->duplicates) {
        append_item(&line, "; ", "%zu duplicate%s", totals->duplicates, plural(totals->duplicates));
    }
    if (run->options.validate && totals->too_new) {
        append_item(&line, "; ", "%zu shader%s too new to check", totals->too_new,
                    plural(totals->too_new));
    }
    const size_t left_out = run->selection.offered - run->selection.chosen;
    if (left_out) {
        append_item(&line, "; ", "%zu shader%s not chosen", left_out, plural(left_out));
    }
    if (run->selection.shard.count) {
        const size_t others = run->selection.chosen - totals->shaders;
        append_item(&line, "; ", "%zu shader%s in other shards", others, plural(others));
    }
    show_note("%zu shader%s, %zu row%s: %s; %zu file%s skipped", totals->shaders,
              plural(totals->shaders), rows, plural(rows), line, run->skipped,
              plural(run->skipped));
    free(line);
}

static ExitCode run_corpora(const Arguments *arguments)
{
    Run run = {.arguments = arguments,
               .reproducible = option_value(arguments, RUN_REPRODUCIBLE) != NULL};
    run.options.validate = option_value(arguments, RUN_VALIDATE) != NULL;
    const char *path = option_value(arguments, RUN_OUTPUT);
    OutputFile output;
    const bool done = check_run_file_name(path) && engines_choose(&run.engines, arguments) &&
                      read_runner_options(arguments, RUN_JOBS, RUN_TIMEOUT, &run.options) &&
                      read_pre_options(arguments, RUN_PRE, &run.options, &run.pre) &&
                      output_spares_sources(path, &run.pre) &&
                      parse_repeat(option_value(arguments, RUN_REPEAT), &run.pass_count) &&
                      (!run.reproducible || run.pass_count == 1 ||
                       show_error("--repeat is for times, which --reproducible leaves out")) &&
                      read_shard(arguments, engines_of(&run), &run.selection.shard, &run.build) &&
                      read_selection(arguments, RUN_SELECTION, &run.selection) &&
                      output_spares(path, run.selection.list_path) &&
                      open_result(&output, path, arguments) &&
                      output_finish(&output, write_run(&run, output.stream));
    if (done) {
        show_closing_line(&run);
    }
    free(run.pre.patterns.items);
    selection_free(&run.selection);
    engines_free(&run.engines);
    return done ? EXIT_DONE : EXIT_ERROR;
}

static void print_run_choices(FILE *stream)
{
    print_choices(stream, false);
    print_tool_presets(stream);
}

const Command RUN_COMMAND = {
    .name = "run",
    .usage = "CORPUS... [OPTION]...",
    .summary = "Compile every shader of a corpus, and write a row of figures for each",
    .details =
        "A CORPUS is a folder, a module (.spv, .spv.zst, .spvasm), or a tar, zip or\n"
        "Fossilize (.foz) archive. NAME=PATH puts NAME/ before the names of its shaders. A\n"
        "shader that fails gets a row that says so, and does not fail the run.\n\n"
        "A tool's COMMAND runs without a shell. It may hold {input}, {output} or {output}.wgsl,\n"
        "{stats}, {entry}, {stage} and {short_stage}. Without --target, only the tools run.\n\n"
        "Example: shaderstat run shaders.tar.zst -o head.csv\n",
    .print_choices = print_run_choices,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_corpora,
};

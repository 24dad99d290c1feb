#include "analyzer/engine/tool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "analyzer/base/command_line.h"
#include "analyzer/base/files.h"
#include "analyzer/base/launcher.h"
#include "analyzer/engine/source_counts.h"
#include "analyzer/engine/tool_stats.h"
#include "core/base/arena.h"

enum { MAX_OUTPUT_MB = 256, MAX_STATS_MB = 1, MEGABYTE = 1 << 20 };

enum { INPUT, OUTPUT, STATS, ENTRY, STAGE, SHORT_STAGE, PLACEHOLDER_COUNT, FILE_COUNT = ENTRY };
static const char *const PLACEHOLDERS[PLACEHOLDER_COUNT + 1] = {
    [INPUT] = "{input}", [OUTPUT] = "{output}", [STATS] = "{stats}",
    [ENTRY] = "{entry}", [STAGE] = "{stage}",   [SHORT_STAGE] = "{short_stage}",
};

typedef struct {
    char *name;
    EngineTarget target;
    double timeout;
    bool keep_text, reproducible;
    CommandLine line;
    Launcher *launcher;
    Compiler *compiler; /* only lists entry points */

    const void *module;
    size_t module_size, entry_count;

    /* Of the last result. */
    Buffer output, stats;
    CounterList counters;
    char *stats_note;
    HashText output_hash;
    Verdict verdict;
} Tool;

/* One run of the command. */
typedef struct {
    char *files[FILE_COUNT]; /* paths */
    Texts words;
    Usage usage;
} Call;

/* What our own reader lacks, such as OpenCL kernels, the tool may have. It gets the module whole,
 * in a row without an entry point. */
static bool load(void *context, const void *bytes, size_t size, size_t *entry_count,
                 Verdict *verdict)
{
    Tool *tool = context;
    tool->module = bytes;
    tool->module_size = size;
    const Outcome outcome = compiler_load(tool->compiler, bytes, size);
    *entry_count = tool->entry_count =
        outcome == OUTCOME_OK ? compiler_entry_count(tool->compiler) : 0;
    return outcome != OUTCOME_INVALID ||
           refuse(verdict, STATUS_INVALID, "%s", compiler_message(tool->compiler));
}

static EntryPoint entry_point(void *context, size_t index)
{
    return compiler_entry(((const Tool *)context)->compiler, index);
}

/* As glslang names its files, and as most tools' options have it. */
static const char *short_stage(const char *stage)
{
    static const char *const names[][2] = {
        {"vertex", "vert"},
        {"tessellation_control", "tesc"},
        {"tessellation_evaluation", "tese"},
        {"geometry", "geom"},
        {"fragment", "frag"},
        {"compute", "comp"},
        {"ray_generation", "rgen"},
        {"intersection", "rint"},
        {"any_hit", "rahit"},
        {"closest_hit", "rchit"},
        {"miss", "rmiss"},
        {"callable", "rcall"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(stage, names[i][0]) == 0) {
            return names[i][1];
        }
    }
    return stage;
}

static bool prepare(Tool *tool, const Row *row, Call *call)
{
    static const char *const names[FILE_COUNT] = {
        [INPUT] = "input.spv", [OUTPUT] = "output", [STATS] = "stats.json"};
    const char *folder = launcher_begin(tool->launcher, &tool->verdict);
    if (!folder) {
        return false;
    }
    const char *values[PLACEHOLDER_COUNT] = {
        [ENTRY] = row->entry, [STAGE] = row->stage, [SHORT_STAGE] = short_stage(row->stage)};
    for (size_t file = 0; file < FILE_COUNT; file++) {
        values[file] = call->files[file] = text_printf("%s/%s", folder, names[file]);
    }
    if (!command_line_fill(&tool->line, values, &call->words, &tool->verdict)) {
        return false;
    }
    /* A tool may choose its language by "{output}.wgsl", so that is the file's name. */
    char *extension = extension_after(&call->words, call->files[OUTPUT]);
    append_item(&call->files[OUTPUT], "", "%s", extension);
    free(extension);
    return write_whole_file(call->files[INPUT], tool->module, tool->module_size) ||
           refuse(&tool->verdict, STATUS_FAILED, "cannot write {input}: %s", strerror(errno));
}

static bool launch(Tool *tool, Call *call)
{
    const Launch request = {
        .words = &call->words,
        .input = command_line_uses(&tool->line, INPUT) ? NULL : call->files[INPUT],
        .output = command_line_uses(&tool->line, OUTPUT) ? NULL : call->files[OUTPUT],
        .timeout = tool->timeout,
    };
    return launcher_run(tool->launcher, &request, &call->usage, &tool->verdict);
}

/* Goes by errno. */
static bool refuse_file(Tool *tool, const char *what, int limit_mb)
{
    char *cause = errno == ENOENT  ? text_printf("exit code 0, but no %s was written", what)
                  : errno == EFBIG ? text_printf("%s is past the limit of %d MB", what, limit_mb)
                                   : text_printf("cannot read %s: %s", what, strerror(errno));
    launcher_refuse(tool->launcher, cause, &tool->verdict);
    free(cause);
    return false;
}

static bool read_output(Tool *tool, const Call *call)
{
    if (!read_whole_file(call->files[OUTPUT], (size_t)MAX_OUTPUT_MB * MEGABYTE, &tool->output)) {
        return refuse_file(tool, PLACEHOLDERS[OUTPUT], MAX_OUTPUT_MB);
    }
    launcher_hide_folder(tool->launcher, &tool->output);
    return true;
}

static void drop_noisy_counters(CounterList *list)
{
    CounterList steady = {0};
    Counters rest = counters_of(list);
    for (Counter counter; counters_next(&rest, &counter);) {
        if (!is_noisy_column(counter.name)) {
            counters_add(&steady, counter.name, counter.value);
        }
    }
    free(list->items);
    *list = steady;
}

/* A tool may have nothing to count for some shaders, so the file need not be there. */
static bool read_counters(Tool *tool, const Call *call)
{
    tool->counters.count = 0;
    free(tool->stats_note);
    tool->stats_note = NULL;
    counters_add(&tool->counters, PEAK_RSS_COLUMN, (double)call->usage.peak_rss_kb);
    const bool read =
        read_whole_file(call->files[STATS], (size_t)MAX_STATS_MB * MEGABYTE, &tool->stats)
            ? tool_stats_read(&tool->stats, &tool->counters, &tool->stats_note, &tool->verdict)
            : errno == ENOENT || refuse_file(tool, PLACEHOLDERS[STATS], MAX_STATS_MB);
    if (tool->reproducible) {
        drop_noisy_counters(&tool->counters);
    }
    return read;
}

/* The tool's own count of tokens or locals goes before ours. */
static void set_metric(Row *row, Metric metric, int64_t value)
{
    Counters rest = row->counters;
    for (Counter counter; counters_next(&rest, &counter);) {
        if (metric_named(counter.name) == metric) {
            return;
        }
    }
    row->measured[metric] = true;
    row->values[metric] = value;
}

static void fill_result(Tool *tool, const Call *call, Result *result)
{
    const Buffer *output = &tool->output;
    Row *row = &result->row;
    row->counters = counters_of(&tool->counters);
    set_metric(row, METRIC_TIME_NS, call->usage.time_ns);
    set_metric(row, METRIC_BYTES, (int64_t)output->size);
    SourceCounts counts;
    if (strlen(output->bytes) == output->size &&
        count_source(output->bytes, call->files[OUTPUT], &counts)) {
        set_metric(row, METRIC_TOKENS, counts.tokens);
        set_metric(row, METRIC_LOCALS, counts.locals);
    }
    tool->output_hash = hash_text(XXH3_64bits(output->bytes, output->size));
    row->output_hash = tool->output_hash.digits;
    if (tool->stats_note) {
        row->message = tool->stats_note;
    } else if (tool->entry_count > 1 && !command_line_uses(&tool->line, ENTRY)) {
        row->message =
            "the command has no {entry}, so each of the module's entry points has this row";
    }
    if (tool->keep_text) {
        result->text = output->bytes;
        result->text_size = output->size;
    }
}

static void measure(void *context, size_t entry, size_t target, Result *result)
{
    (void)entry;
    (void)target;
    Tool *tool = context;
    Call call = {0};
    if (prepare(tool, &result->row, &call) && launch(tool, &call) && read_output(tool, &call) &&
        read_counters(tool, &call)) {
        fill_result(tool, &call, result);
    } else {
        result->row.status = tool->verdict.status;
        result->row.message = tool->verdict.message;
        result->transient = !call.usage.completed;
    }
    for (size_t file = 0; file < FILE_COUNT; file++) {
        free(call.files[file]);
    }
    texts_free(&call.words);
}

static bool identify(void *context, Identity *identity)
{
    Tool *tool = context;
    const bool choices[] = {tool->keep_text, tool->reproducible};
    identity_add(identity, choices, sizeof choices);
    Texts *words = &tool->line.words;
    VECTOR_RESERVE(words, 1)[words->count] = NULL;
    return identity_add_command(identity, (const char *const *)words->items);
}

static void close_tool(void *context)
{
    Tool *tool = context;
    launcher_free(tool->launcher);
    compiler_free(tool->compiler);
    command_line_free(&tool->line);
    buffer_free(&tool->output);
    buffer_free(&tool->stats);
    free(tool->counters.items);
    free(tool->stats_note);
    free(tool->name);
    free(tool);
}

bool tool_engine_new(const ToolOptions *options, Engine *engine)
{
    Tool *tool = allocated(malloc(sizeof *tool));
    *tool = (Tool){.name = text_printf("%s", options->name),
                   .timeout = options->timeout,
                   .keep_text = options->keep_text,
                   .reproducible = options->reproducible,
                   .compiler = allocated(compiler_new())};
    tool->target = (EngineTarget){tool->name, ""};
    char *option = text_printf("--tool %s", tool->name);
    if (command_line_parse(&tool->line, options->command, PLACEHOLDERS, option)) {
        tool->launcher = launcher_new();
    }
    free(option);
    if (!tool->launcher) {
        close_tool(tool);
        return false;
    }
    *engine = (Engine){.targets = &tool->target,
                       .target_count = 1,
                       .context = tool,
                       .load = load,
                       .entry = entry_point,
                       .measure = measure,
                       .identify = identify,
                       .close = close_tool,
                       .times_itself = true};
    return true;
}

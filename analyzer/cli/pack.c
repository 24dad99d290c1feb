#include <stdlib.h>
#include <string.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/pre_options.h"
#include "analyzer/corpus/packer.h"
#include "analyzer/corpus/shelf.h"
#include "analyzer/corpus/spirv_tools.h"
#include "core/base/arena.h"
#include "reports/text.h"

enum { OUTPUT, JOBS, KEEP_INVALID, TIMEOUT, PRE, PRE_INPUT };

static const Option OPTIONS[] = {
    [OUTPUT] = {"output", 'o', "FILE", "the archive to write, named *.tar.zst"},
    [JOBS] = JOBS_OPTION,
    [KEEP_INVALID] = {"keep-invalid", 0, NULL, "pack modules that fail the check too, and warn"},
    [TIMEOUT] = TIMEOUT_OPTION,
    [PRE] = PRE_OPTION,
    [PRE_INPUT] = PRE_INPUT_OPTION,
};

/* Where a file's bytes wait, until the names are sorted and all is checked. */
typedef struct {
    uint64_t place;
    bool readable;
} Stored;

typedef struct {
    Runner *runner;
    PreOptions pre;
    bool keep_invalid;
    Shelf shelf;
    VECTOR(Stored) stored; /* by shader */
    Packer *packer;
    RunnerTotals totals;
    size_t skipped, invalid, refused;
} Pack;

/* The runner's own validation is all the work, so this engine accepts whatever reaches it. */
static bool load_anything(void *context, const void *bytes, size_t size, size_t *entry_count,
                          Verdict *verdict)
{
    (void)context, (void)bytes, (void)size, (void)verdict;
    *entry_count = 0;
    return true;
}

static void measure_nothing(void *context, size_t entry, size_t target, Result *result)
{
    (void)context, (void)entry, (void)target, (void)result;
}

static const EngineTarget CHECK_TARGET = {"check", ""};
static const Engine CHECK_ENGINE = {
    .targets = &CHECK_TARGET, .target_count = 1, .load = load_anything, .measure = measure_nothing};

static bool store_shader(void *context, const ShaderFile *file, double progress)
{
    Pack *pack = context;
    Stored stored = {.readable = !file->refusal};
    if (!shelf_put(&pack->shelf, file, &stored.place)) {
        return false;
    }
    VECTOR_PUSH(&pack->stored, stored);
    return runner_add(pack->runner, file, progress);
}

static bool judge_shader(void *context, size_t shader, Result *result)
{
    Pack *pack = context;
    const Row *row = &result->row;
    if (row->status == STATUS_OK || is_too_new(row->status, row->message)) {
        return true;
    }
    if (pack->keep_invalid && pack->stored.items[shader].readable) {
        pack->invalid++;
        show_warning("%s: %s: %s", row->shader, status_name(row->status), row->message);
    } else {
        pack->refused++;
        show_error("%s: %s: %s", row->shader, status_name(row->status), row->message);
    }
    return true;
}

static bool pack_shader(void *context, size_t shader, Result *result)
{
    Pack *pack = context;
    (void)result;
    ShaderFile file;
    return shelf_get(&pack->shelf, pack->stored.items[shader].place, &file) &&
           packer_add(pack->packer, &file);
}

static bool check_and_pack(Pack *pack, const Arguments *arguments, FILE *stream)
{
    Selection all = {0};
    const bool read =
        pre_step_read_corpora(&pack->pre, &all, arguments->operands, arguments->operand_count,
                              (ShaderVisitor){store_shader, pack}, &pack->skipped);
    selection_free(&all);
    if (!read || !runner_finish(pack->runner, &pack->totals) ||
        !runner_replay(pack->runner, judge_shader, pack)) {
        return false;
    }
    if (pack->refused) {
        return show_error("%zu of %zu shaders failed the check, so nothing was packed%s",
                          pack->refused, pack->totals.shaders,
                          pack->keep_invalid ? "" : " (see --keep-invalid)");
    }
    pack->packer = packer_open(stream);
    const bool added = runner_replay(pack->runner, pack_shader, pack);
    return packer_close(pack->packer) && added;
}

static bool write_archive(Pack *pack, const Arguments *arguments, const RunnerOptions *options,
                          FILE *stream)
{
    if (read_pre_options(arguments, PRE, options, &pack->pre)) {
        pack->runner = runner_start((Engines){&CHECK_ENGINE, 1}, options);
    }
    const bool written = pack->runner && check_and_pack(pack, arguments, stream);
    if (pack->runner) {
        runner_free(pack->runner);
    }
    free(pack->pre.patterns.items);
    free(pack->stored.items);
    shelf_free(&pack->shelf);
    return written;
}

static bool check_output_name(const char *path)
{
    if (!path) {
        return show_error("pack needs -o FILE.tar.zst");
    }
    return !strchr(basename(path), '.') || ends_with(path, ".zst") || ends_with(path, ".tzst") ||
           show_error("pack writes only .tar.zst, so the name %s would mislead", path);
}

static ExitCode pack_corpora(const Arguments *arguments)
{
    const char *path = option_value(arguments, OUTPUT);
    RunnerOptions options = {.validate = true};
    OutputFile output;
    if (!check_output_name(path) || !read_runner_options(arguments, JOBS, TIMEOUT, &options) ||
        !open_result(&output, path, arguments)) {
        return EXIT_ERROR;
    }
    Pack pack = {.keep_invalid = option_value(arguments, KEEP_INVALID) != NULL};
    if (!output_finish(&output, write_archive(&pack, arguments, &options, output.stream))) {
        return EXIT_ERROR;
    }
    const RunnerTotals *totals = &pack.totals;
    char *counts = text_printf("%zu valid", totals->shaders - totals->too_new - pack.invalid);
    if (totals->too_new) {
        append_item(&counts, ", ", "%zu too new to check", totals->too_new);
    }
    if (pack.invalid) {
        append_item(&counts, ", ", "%zu invalid", pack.invalid);
    }
    show_note("packed %zu shader%s: %s; %zu file%s skipped", totals->shaders,
              plural(totals->shaders), counts, pack.skipped, plural(pack.skipped));
    free(counts);
    return EXIT_DONE;
}

const Command PACK_COMMAND = {
    .name = "pack",
    .usage = "INPUT... -o FILE.tar.zst [OPTION]...",
    .summary = "Check shaders with SPIRV-Tools, and put them into one archive",
    .details = "An INPUT is any corpus that `run` takes. The same shaders always give the same\n"
               "archive, which has a checksum and opens with tar. A module that is too new for\n"
               "SPIRV-Tools to check is packed, and counted.\n\n"
               "Example: shaderstat pack game=dump/ demos=build/spv -o shaders.tar.zst\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = pack_corpora,
};

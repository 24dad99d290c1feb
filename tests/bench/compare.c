/* `compare` on a million rows a side, against a bare libcsv parse of the same files. */
#include <csv.h>
#include <stdlib.h>

#include "analyzer/base/message.h"
#include "core/base/arena.h"
#include "tests/bench/bench.h"

enum { ROWS = 1000000, ROWS_PER_COLLECTION = 10000, BLOCK_BYTES = 1 << 16 };

static uint64_t scramble(uint64_t number)
{
    number = (number + 1) * 0x9e3779b97f4a7c15;
    return (number ^ number >> 29) * 0xbf58476d1ce4e5b9;
}

/* The dearest case: each row has a shader of its own, and every figure differs between the sides.
 */
static void write_row(RunWriter *writer, unsigned number, bool is_head)
{
    static const char *const targets[] = {"wgsl", "glsl", "msl", "hlsl", "model"};
    const char *target = targets[number % COUNT_OF(targets)];
    const bool is_model = strcmp(target, "model") == 0;
    const HashText input = hash_text(scramble(number));
    const HashText output = hash_text(scramble(scramble(number) + is_head));
    char *shader = text_printf("game%02u/%s.frag.spv", number / ROWS_PER_COLLECTION, input.digits);
    char *collection = collection_of(shader);
    Row row = {.shader = shader,
               .collection = collection,
               .entry = "main",
               .stage = "fragment",
               .target = target,
               .variant = is_model ? "simd8" : "",
               .message = "",
               .input_hash = input.digits,
               .output_hash = output.digits,
               .file = ""};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const uint64_t random = scramble((uint64_t)number * METRIC_COUNT + metric) >> 16;
        const int64_t size = metric == METRIC_TIME_NS ? 500000 : 2000;
        const int64_t change = (int64_t)(random >> 32) % 8 * 2 - 5;
        row.measured[metric] = metric == METRIC_TIME_NS || is_model == (metric >= METRIC_REGISTERS);
        row.values[metric] = 10 + (int64_t)random % size + (is_head ? change : 0);
    }
    run_writer_add(writer, &row);
    free(shader);
    free(collection);
}

static void write_side(const char *path, bool is_head)
{
    RunInfo info;
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        *run_info_field(&info, i) = "";
    }
    FILE *stream = create_file(path);
    RunWriter *writer = run_writer_open(stream, run_format_for(path), &info);
    for (unsigned number = 0; number < ROWS; number++) {
        write_row(writer, number, is_head);
    }
    run_writer_close(writer);
    close_file(stream);
}

static void ignore_cell(void *text, size_t length, void *context)
{
    (void)text;
    (void)length;
    (void)context;
}

static void count_row(int terminator, void *rows)
{
    (void)terminator;
    ++*(size_t *)rows;
}

static double bare_parse(const char *path)
{
    static char block[BLOCK_BYTES];
    const double began = cpu_seconds();
    FILE *stream = fopen(path, "rb");
    require(stream || cannot_read(path));
    struct csv_parser parser;
    csv_init(&parser, 0);
    size_t rows = 0;
    for (size_t size = 0; (size = fread(block, 1, sizeof block, stream));) {
        csv_parse(&parser, block, size, ignore_cell, count_row, &rows);
    }
    csv_free(&parser);
    fclose(stream);
    require(rows == ROWS + 1 || show_error("libcsv found %zu lines in %s", rows, path));
    return cpu_seconds() - began;
}

static void report_memory(Bench *bench, const char *label, Usage usage)
{
    report(bench, label, usage.largest_mb, (Goal){AT_MOST, 400}, "in %.2f s", usage.cpu);
}

static void report_csv(Bench *bench, const char *label, Usage usage, double bare)
{
    report(bench, label, usage.cpu / bare, (Goal){AT_MOST, 3}, "libcsv %.2f s", bare);
    report_memory(bench, "  MB", usage);
}

void bench_compare(Bench *bench)
{
    write_side("base.csv", false);
    write_side("head.csv", true);
    double bare = 0;
    Usage plain = {0};
    Usage gated = {0};
    for (unsigned round = 0; round < bench->rounds; round++) {
        bare = least(bare, bare_parse("base.csv") + bare_parse("head.csv"));
        measure(&plain, EXIT_DONE, WORDS(bench->program, "compare", "base.csv", "head.csv"));
        measure(&gated, EXIT_REJECTED,
                WORDS(bench->program, "compare", "base.csv", "head.csv", "--fail-on",
                      "instructions>0%", "--fail-on", "tokens>0%"));
    }
    report_csv(bench, "a million rows a side, over a bare parse", plain, bare);
    report_csv(bench, "the same with a gate", gated, bare);

    write_side("base.json", false);
    write_side("head.json", true);
    Usage json = {0};
    measure(&json, EXIT_DONE, WORDS(bench->program, "compare", "base.json", "head.json"));
    report_memory(bench, "MB, from JSON", json);
}

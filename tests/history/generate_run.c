/* Writes the run file of the Nth commit of an imaginary project, for scripts/history-benchmark.
 * Each commit changes a share of the rows, chosen at random, and every time is noisy. */
#include <stdlib.h>
#include <xxhash.h>

#include "core/base/arena.h"
#include "reports/run_writer.h"
#include "reports/text.h"

enum { SHADERS = 2000, COLLECTIONS = 20, CHANGING_PERCENT = 2, NOISE_PERCENT = 10 };
enum { CHANGE, SIZE, FIGURE, NOISE, INPUT, OUTPUT };

static const char *const TARGETS[] = {"wgsl", "glsl", "msl", "hlsl", "model"};

static uint64_t draw(uint64_t purpose, uint64_t first, uint64_t second)
{
    const uint64_t words[] = {purpose, first, second};
    return XXH3_64bits(words, sizeof words);
}

static unsigned last_change(unsigned row, unsigned commit)
{
    while (commit > 0 && draw(CHANGE, row, commit) % 100 >= CHANGING_PERCENT) {
        commit--;
    }
    return commit;
}

static void measure(Row *row, Metric metric, uint64_t value)
{
    row->measured[metric] = true;
    row->values[metric] = (int64_t)value;
}

static void write_row(RunWriter *writer, unsigned number, unsigned commit)
{
    const unsigned shader = number / COUNT_OF(TARGETS);
    const size_t target = number % COUNT_OF(TARGETS);
    const bool is_model = target + 1 == COUNT_OF(TARGETS);
    const uint64_t version = draw(OUTPUT, number, last_change(number, commit));
    char *collection = text_printf("game%02u", shader * COLLECTIONS / SHADERS);
    char *name = text_printf("%s/%04u.frag.spv", collection, shader);
    const HashText input = hash_text(draw(INPUT, shader, 0));
    const HashText output = hash_text(version);
    Row row = {.shader = name,
               .collection = collection,
               .entry = "main",
               .stage = "fragment",
               .target = TARGETS[target],
               .variant = is_model ? "simd8" : "",
               .message = "",
               .input_hash = input.digits,
               .output_hash = output.digits,
               .file = ""};
    const uint64_t size = 500 + draw(SIZE, shader, 0) % 20000;
    const Metric first = is_model ? METRIC_REGISTERS : METRIC_BYTES;
    const Metric last = is_model ? METRIC_FILLS : METRIC_SPILLS_AVOIDED;
    for (Metric metric = first; metric <= last; metric++) {
        const uint64_t usual = size >> (metric - first);
        if (metric != METRIC_SSA_PERCENT) {
            measure(&row, metric, usual + draw(FIGURE, version, metric) % (usual / 16 + 2));
        }
    }
    const uint64_t time = size * 100;
    const uint64_t noise = time * NOISE_PERCENT / 100;
    measure(&row, METRIC_TIME_NS, time - noise + draw(NOISE, number, commit) % (2 * noise));
    run_writer_add(writer, &row);
    free(collection);
    free(name);
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("usage: generate-run N\n", stderr);
        return 2;
    }
    const unsigned commit = (unsigned)strtoul(words[1], NULL, 10);
    RunInfo info;
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        *run_info_field(&info, i) = "";
    }
    RunWriter *writer = run_writer_open(stdout, RUN_FORMAT_CSV, &info);
    for (unsigned row = 0; row < SHADERS * COUNT_OF(TARGETS); row++) {
        write_row(writer, row, commit);
    }
    run_writer_close(writer);
    return fflush(stdout) == 0 ? 0 : 2;
}

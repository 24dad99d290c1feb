/* How time and memory grow with ten times the modules, and with one shader ten times as large. */
#include <stdlib.h>
#include <sys/prctl.h>

#include "analyzer/base/message.h"
#include "analyzer/corpus/packer.h"
#include "analyzer/engine/choices.h"
#include "tests/bench/bench.h"
#include "tests/bench/shapes.h"

enum { GROWTH = 10, MANY_MODULES = 200000 };

static bool is_measured(Target target)
{
    return target_info(target)->kind != TARGET_KIND_DUMP;
}

static void pack_modules(const char *path, uint32_t count)
{
    shape_assemble(&SHAPES[0], 1, "one.spv");
    FILE *one = fopen("one.spv", "rb");
    require(one || cannot_read("one.spv"));
    char bytes[BUFSIZ];
    const size_t size = fread(bytes, 1, sizeof bytes, one);
    fclose(one);
    void *mark = memmem(bytes, size, &(uint32_t){SHAPE_MARK}, sizeof(uint32_t));
    if (!mark) {
        show_error("the module lacks its mark");
        exit(EXIT_ERROR);
    }

    FILE *stream = create_file(path);
    Packer *packer = packer_open(stream);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(mark, &i, sizeof i);
        /* An odd factor keeps the names distinct, and puts them in no order. */
        char *name = text_printf("game/%08x.comp.spv", i * SHAPE_MARK);
        require(packer_add(packer, &(ShaderFile){.name = name, .bytes = bytes, .size = size}));
        free(name);
    }
    require(packer_close(packer));
    close_file(stream);
}

void bench_modules(Bench *bench)
{
    static const char *const paths[] = {"few.tar.zst", "many.tar.zst"};
    pack_modules(paths[0], MANY_MODULES / GROWTH);
    pack_modules(paths[1], MANY_MODULES);
    Usage usages[2] = {0};
    for (unsigned turn = 0; turn < 2 * bench->rounds; turn++) {
        measure(&usages[turn % 2], EXIT_DONE,
                WORDS(bench->program, "run", paths[turn % 2], "-j", "2", "-o", "run.csv"));
    }
    size_t rows = 0;
    for (Target target = 0; target < TARGET_COUNT; target++) {
        rows += is_measured(target) ? MANY_MODULES : 0;
    }
    seconds_of_ok_rows("run.csv", rows);
    require(usages[1].total_mb > usages[1].largest_mb ||
            show_error("/proc does not show the workers' memory"));
    report(bench, "time for 200,000 modules over that for 20,000", usages[1].cpu / usages[0].cpu,
           (Goal){AT_MOST, 12}, "%.2f s and %.2f s", usages[1].cpu, usages[0].cpu);
    report(bench, "MB, all processes together", usages[1].total_mb, (Goal){AT_MOST, 300},
           "the largest has %.0f MB", usages[1].largest_mb);
}

typedef struct {
    double seconds, mb;
} Cost;

static Usage run_shader(const Bench *bench, const char *path, const char *target)
{
    Usage usage = {0};
    measure(&usage, EXIT_DONE,
            WORDS(bench->program, "run", path, "--target", target, "-j", "1", "-o", "run.csv"));
    return usage;
}

/* What starting a program takes would hide the growth. So the time is the row's own, and the
 * memory is that of the pages which the command touches, to be taken less a tiny shader's. Those
 * are counted in a run without huge pages, so that a fault is one small page. */
static void measure_shader(const Bench *bench, const char *path, const char *target, Cost *cost)
{
    run_shader(bench, path, target);
    cost->seconds = least(cost->seconds, seconds_of_ok_rows("run.csv", 1));
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    cost->mb = least(cost->mb, run_shader(bench, path, target).touched_mb);
    prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0);
}

static void scale_shape(Bench *bench, const Shape *shape, Target which)
{
    static const unsigned depths[TARGET_COUNT] = {[TARGET_WGSL] = 60,
                                                  [TARGET_GLSL] = 900,
                                                  [TARGET_MSL] = 120,
                                                  [TARGET_HLSL] = 120,
                                                  [TARGET_MODEL] = 900};
    const unsigned count = shape->count ? shape->count : depths[which] / GROWTH;
    shape_assemble(&SHAPES[0], 1, "tiny.spv");
    shape_assemble(shape, count, "small.spv");
    shape_assemble(shape, count * GROWTH, "large.spv");
    const char *target = target_info(which)->name;
    Cost tiny = {0};
    Cost small = {0};
    Cost large = {0};
    for (unsigned round = 0; round < bench->rounds; round++) {
        measure_shader(bench, "tiny.spv", target, &tiny);
        measure_shader(bench, "small.spv", target, &small);
        measure_shader(bench, "large.spv", target, &large);
    }
    const Goal goal = {AT_MOST, 15};
    char *label = text_printf("%s, %s: time", shape->name, target);
    report(bench, label, large.seconds / small.seconds, goal, "%.2f ms to %.2f ms",
           small.seconds * 1000, large.seconds * 1000);
    free(label);
    report(bench, "  memory", (large.mb - tiny.mb) / fabs(small.mb - tiny.mb), goal,
           "%.2f MB to %.2f MB", small.mb - tiny.mb, large.mb - tiny.mb);
}

void bench_scale(Bench *bench)
{
    for (const Shape *shape = SHAPES; shape < SHAPES + SHAPE_COUNT; shape++) {
        for (Target target = 0; target < TARGET_COUNT; target++) {
            if (is_measured(target)) {
                scale_shape(bench, shape, target);
            }
        }
    }
}

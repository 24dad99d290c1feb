/* usage: bench SHADERSTAT CORPUS ROUNDS [BENCHMARK]...
 * Exits with 1 if a figure misses its goal, and with 2 if one cannot be measured. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "core/base/arena.h"
#include "tests/bench/bench.h"

typedef struct {
    const char *name;
    void (*run)(Bench *bench);
} Benchmark;

static const Benchmark BENCHMARKS[] = {
    {"glsl", bench_glsl},       {"msl", bench_msl},     {"hlsl", bench_hlsl},
    {"targets", bench_targets}, {"jobs", bench_jobs},   {"modules", bench_modules},
    {"compare", bench_compare}, {"scale", bench_scale},
};

void report(Bench *bench, const char *label, double figure, Goal goal, const char *format, ...)
{
    const bool met = goal.bound == AT_LEAST ? figure >= goal.limit : figure <= goal.limit;
    printf("  %-46s %7.2f  ", label, figure);
    if (goal.bound == NO_GOAL) {
        printf("%13s", "");
    } else {
        printf("%s %-4g %-5s", goal.bound == AT_LEAST ? ">=" : "<=", goal.limit,
               met ? "ok" : "MISS");
        bench->missed |= !met;
    }
    va_list arguments;
    va_start(arguments, format);
    char *detail = text_vprintf(format, arguments);
    va_end(arguments);
    puts(detail);
    free(detail);
}

/* In a process of its own, whose memory the next benchmark's commands will not inherit. */
static ExitCode run_apart(const Benchmark *benchmark, Bench *bench)
{
    puts(benchmark->name);
    const pid_t child = fork();
    if (child == 0) {
        benchmark->run(bench);
        exit(bench->missed ? EXIT_REJECTED : EXIT_DONE);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)
               ? (ExitCode)WEXITSTATUS(status)
               : EXIT_ERROR;
}

static const Benchmark *benchmark_named(const char *name)
{
    char *names = NULL;
    for (size_t i = 0; i < COUNT_OF(BENCHMARKS); i++) {
        if (strcmp(name, BENCHMARKS[i].name) == 0) {
            free(names);
            return &BENCHMARKS[i];
        }
        append_item(&names, ", ", "%s", BENCHMARKS[i].name);
    }
    show_error("no benchmark is named '%s'; there are %s", name, names);
    exit(EXIT_ERROR);
}

int main(int count, char **words)
{
    enum { PROGRAM = 1, CORPUS, ROUNDS, NAMES };
    const long rounds = count >= NAMES ? strtol(words[ROUNDS], NULL, 10) : 0;
    require(rounds > 0 || show_error("usage: bench SHADERSTAT CORPUS ROUNDS [BENCHMARK]..."));
    Bench bench = {.program = words[PROGRAM], .corpus = words[CORPUS], .rounds = (unsigned)rounds};
    setlinebuf(stdout);

    const size_t named = (size_t)(count - NAMES);
    ExitCode worst = EXIT_DONE;
    for (size_t i = 0; i < (named ? named : COUNT_OF(BENCHMARKS)); i++) {
        const ExitCode code =
            run_apart(named ? benchmark_named(words[NAMES + i]) : &BENCHMARKS[i], &bench);
        worst = code > worst ? code : worst;
    }
    return (int)worst;
}

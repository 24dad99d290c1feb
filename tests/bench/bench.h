/* What the parts of `make bench` share: running the program under test, and judging a figure.
 *
 * Anything that keeps a figure from being measured ends the process with EXIT_ERROR, so a command
 * that fails can never pass for a quick one. docs/results.md gives the method. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <stdio.h>
#include <stdlib.h>

#include "analyzer/base/message.h"
#include "reports/table.h"

typedef struct {
    const char *program, *corpus; /* absolute: a benchmark runs in a scratch folder */
    unsigned rounds;
    bool missed; /* any goal so far */
} Bench;

/* Ends the process unless `done`. Whatever failed has said why. */
static inline void require(bool done)
{
    if (!done) {
        exit(EXIT_ERROR);
    }
}

FILE *create_file(const char *path);
void close_file(FILE *stream);
/* Of this process. */
double cpu_seconds(void);

typedef struct {
    double cpu, wall;  /* seconds; the CPU time includes the children's */
    double largest_mb; /* the peak of its largest process */
    double total_mb;   /* that, and the peak of each worker */
    double touched_mb; /* by page faults, which unlike the peaks are counted exactly */
} Usage;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs a command that must exit with `code`. Keeps the least times, and the most memory, of this
 * run and those that `usage`, which starts as zero, has seen. A child's peak is never below that of
 * its parent, so the caller must be small for the memory to mean anything. */
void measure(Usage *usage, int code, const char *const *words);
/* Zero stands for no time yet. */
double least(double so_far, double seconds);

typedef struct {
    Catalog catalog;
    Table table;
} RunFile;

void run_file_read(RunFile *run, const char *path);
void run_file_free(RunFile *run);
double row_seconds(const RunFile *run, uint32_t row);
/* The sum of a run file's times. It must have that many rows, all ok, not counting wider variants.
 */
double seconds_of_ok_rows(const char *path, size_t count);

typedef enum { NO_GOAL, AT_LEAST, AT_MOST } Bound;

typedef struct {
    Bound bound;
    double limit;
} Goal;

/* Prints a figure beside its goal, and then what it was made from. */
void report(Bench *bench, const char *label, double figure, Goal goal, const char *format, ...)
    PRINTF_LIKE(5);

void bench_glsl(Bench *bench);
void bench_msl(Bench *bench);
void bench_hlsl(Bench *bench);
void bench_targets(Bench *bench);
void bench_jobs(Bench *bench);
void bench_modules(Bench *bench);
void bench_compare(Bench *bench);
void bench_scale(Bench *bench);

#endif

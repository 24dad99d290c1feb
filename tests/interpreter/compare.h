/* Says whether a program computes what an original does, under several seeds.
 *
 * Results must have the same bits. Where they differ, the original is run again with the choices
 * that SPIR-V leaves open made in other ways. A result that moves with the undefined values is left
 * out. One that moves when roundings are nudged may be off by a little: compare.c has the bounds.
 * Only the roundings that glslang may change are nudged, such as those of constants, which it folds
 * in double. The model approximates functions, so there every operation is, 16 times as far.
 *
 * Any other difference is a fault. A module is not compared if no run gives a result, if more
 * values are undefined than compared, or if over a fifth are too unstable to judge.
 *
 * It does not see memory barriers and semantics, interlocks, NonUniform, `precise`, reduced
 * precision or image formats; nor faults of the reader, which both sides share; nor a domain or
 * winding that a tessellation stage gains, since glslang gives every evaluation stage a winding. */
#ifndef TESTS_INTERPRETER_COMPARE_H
#define TESTS_INTERPRETER_COMPARE_H

#include "tests/interpreter/run.h"

typedef enum {
    VERDICT_SAME,
    VERDICT_DIFFERENT,
    VERDICT_NOT_COMPARED,
    VERDICT_UNSUPPORTED, /* by a target, whose passes gave the same up to there */
} VerdictKind;

typedef struct {
    VerdictKind kind;
    char detail[512];
} Verdict;

Verdict verdict_of(VerdictKind kind, const char *format, ...) PRINTF_LIKE(2);

/* Memory for comparing. All of it raises the one failure. */
typedef struct {
    Failure failure;
    Arena job;     /* lasts for one pair or module */
    Arena other;   /* lasts for one program that is compared with the original */
    Arena scratch; /* lasts for one run */
} Workspace;

void workspace_init(Workspace *workspace);
void workspace_free(Workspace *workspace);

/* The original's runs. */
typedef struct Reference Reference;

/* Keeps the runs of the first `seeds` seeds, and of later ones that reach new code. */
Reference *reference_new(Workspace *workspace, const Runnable *original, uint32_t seeds);

/* Its runs lie in workspace->other. */
Verdict reference_compare(Reference *reference, const Runnable *program);

#endif

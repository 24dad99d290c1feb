/* Says whether a program computes what an original does. docs/internals/interpreter.md has the
 * method. */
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

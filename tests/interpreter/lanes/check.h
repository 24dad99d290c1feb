/* Says whether the register model's allocated code computes, bit for bit, what the IR from which it
 * was made does. The IR runs with the same subgroups, their accesses in step, and `fma` fused.
 * Registers start as rubbish, so two live values in one seat give a wrong result. Small register
 * files are tried too, so that the code spills. */
#ifndef TESTS_INTERPRETER_LANES_CHECK_H
#define TESTS_INTERPRETER_LANES_CHECK_H

#include "core/model/model.h"
#include "tests/interpreter/jobs.h"

/* A program like `prepared` that runs the allocated code in place of the module's own. */
const Runnable *lanes_program(Arena *arena, const Runnable *prepared, const Allocation *allocation,
                              uint32_t file_registers);

/* Plants a fault, for tests. Returns false to leave the allocation out. */
typedef bool Tamper(Allocation *allocation);

/* Under each setting, with files of several sizes, and at each width that is kept. `tamper` may be
 * NULL. */
Verdict compare_allocated(Workspace *workspace, Source source, Tamper *tamper);

#endif

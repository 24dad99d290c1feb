/* Dead-code removal by mark and sweep, in linear time. */
#ifndef CORE_IR_DEAD_CODE_H
#define CORE_IR_DEAD_CODE_H

#include "core/ir/ir.h"

/* Removes values that are not used and have no visible effect, phis among them; branches in which
 * nothing is left; variables that nothing names; and functions that the entry point, if there is
 * one, does not reach. Loops, stores, parameters and the entry's interface all stay. */
void ir_remove_dead_code(Module *module);

#endif

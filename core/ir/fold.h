/* Constant folding, in one walk. */
#ifndef CORE_IR_FOLD_H
#define CORE_IR_FOLD_H

#include "core/ir/ir.h"

/* Gives specialised values their defaults, and folds operations on constants, selects and branches
 * whose way is known, extractions from what was just built, and phis that can have only one value.
 * Code that nothing reaches becomes one OP_UNREACHABLE. What it leaves unused, phis too, is for
 * ir_remove_dead_code. */
void ir_fold_constants(Module *module);

/* The case that a switch enters, or NULL if its selector is not constant. */
const Region *ir_chosen_case(const Node *node);

#endif

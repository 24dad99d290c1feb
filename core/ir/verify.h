/* Checks all that ir.h and the op table promise. It runs on every module that is read, so that no
 * pass need distrust its input, and after each pass when the settings ask for it. */
#ifndef CORE_IR_VERIFY_H
#define CORE_IR_VERIFY_H

#include "core/ir/ir.h"

/* With no `pass`, a fault is the input's and raises OUTCOME_INVALID. Else it raises
 * OUTCOME_FAILED, and names the pass. */
void ir_verify(Module *module, const char *pass);

/* Checks one node's operand count and types. Returns what is wrong, or NULL. */
const char *ir_check_types(const Node *node);

#endif

/* Computes an operation on constants. */
#ifndef CORE_IR_EVALUATE_H
#define CORE_IR_EVALUATE_H

#include "core/ir/constant.h"

/* The constant that `node` gives when its operands are the constants in `args`, or NULL if the
 * op is not pure arithmetic or SPIR-V leaves the result undefined. */
Node *ir_evaluate(Module *module, const Node *node, Node *const *args);

#endif

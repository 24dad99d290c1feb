/* Computes an operation on constants.
 *
 * Integers, conversions and the basic float operations are exact, rounded to nearest at the
 * operand's width. Functions such as sine come from the C library, well within SPIR-V's bounds.
 * An undefined operand counts as zero. Matrix and geometric operations are not covered. */
#ifndef CORE_IR_EVALUATE_H
#define CORE_IR_EVALUATE_H

#include "core/ir/constant.h"

/* The constant that `node` gives when its operands are the constants in `args`, or NULL if the
 * op is not pure arithmetic or SPIR-V leaves the result undefined. */
Node *ir_evaluate(Module *module, const Node *node, Node *const *args);

#endif

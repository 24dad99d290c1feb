/* Aggregate splitting: a variable becomes one variable for each member, element or column, down to
 * vectors, so that promotion can treat each on its own. */
#ifndef CORE_IR_SPLIT_H
#define CORE_IR_SPLIT_H

#include "core/ir/ir.h"

/* Larger aggregates stay whole, which bounds what one load or store of them can expand to. */
#define MAX_SPLIT_LEAVES 256

/* Splits the variables of ir_own_variables. A part that is indexed dynamically stays whole, and so
 * does a variable whose address is used for more than loads and stores. */
void ir_split_aggregates(Module *module);

/* The variables that only the entry point can see, in a module where it is the only function: its
 * locals, and the private variables that have no initialiser. The list lasts for the pass. */
NodeList ir_own_variables(Module *module);

/* Whether the operand is the address of a load or store, or the base of an access chain. */
static inline bool ir_is_plain_access(const Node *node, uint32_t operand)
{
    return operand == 0 && (node->op == OP_LOAD || node->op == OP_STORE || node->op == OP_MEMBER ||
                            node->op == OP_ELEMENT);
}

/* The same, or the pointer of an atomic or of an array's length: an address that is not kept. */
static inline bool ir_follows_pointer(const Node *node, uint32_t operand)
{
    return ir_is_plain_access(node, operand) ||
           (operand == 0 && (node->op == OP_ARRAY_LENGTH || ir_is(node, OP_IS_ATOMIC)));
}

/* The part that a step of an access chain names, or -1 if its index is dynamic or out of range. */
int64_t ir_step_index(const Node *step);

#endif

/* Checks all that ir.h and the op table promise. It judges every module that the reader cannot
 * vouch for, so that no pass need distrust its input, and runs after reading and after each pass
 * when the settings ask for it. */
#ifndef CORE_IR_VERIFY_H
#define CORE_IR_VERIFY_H

#include "core/ir/ir.h"

/* With no `pass`, a fault is the input's and raises OUTCOME_INVALID. Else it raises
 * OUTCOME_FAILED, and names the pass. */
void ir_verify(Module *module, const char *pass);

/* Checks one node's operand count and types. Returns what is wrong, or NULL. */
const char *ir_check_types(const Node *node);

/* The rules of loads and stores, given a pointer's type and a value's. */
static inline bool ir_may_load(const Type *pointer, const Type *value)
{
    return type_equal(value, type_loaded(pointer->element)) && type_is_loadable(value);
}

static inline bool ir_may_store(const Type *pointer, const Type *value)
{
    const Space space = pointer->space;
    return ir_may_load(pointer, value) && space != SPACE_INPUT && space != SPACE_HANDLE &&
           space != SPACE_UNIFORM && space != SPACE_PUSH_CONSTANT && space != SPACE_SHADER_RECORD;
}

#endif

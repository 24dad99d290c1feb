/* Constants. Scalars are interned, so equal ones are one node. */
#ifndef CORE_IR_CONSTANT_H
#define CORE_IR_CONSTANT_H

#include "core/ir/ir.h"

/* A scalar with these bits, cut to its width; for a vector type, that scalar in each component. */
Node *ir_constant(Module *module, const Type *type, uint64_t bits);
/* The same for a float type, rounding to nearest. */
Node *ir_float(Module *module, const Type *type, double value);
Node *ir_u32(Module *module, uint32_t value);
Node *ir_bool(Module *module, bool value);
Node *ir_zero(Module *module, const Type *type);
Node *ir_undef(Module *module, const Type *type);
/* Takes one constant for each of the type's parts. */
Node *ir_composite(Module *module, const Type *type, Node *const *parts);

/* A part of a composite, zero or undefined constant. */
Node *ir_constant_part(Module *module, const Node *constant, uint32_t index);

/* Whether it is a constant that has no bit set, or is undefined. */
bool ir_is_zero(const Node *value);

/* The value of a scalar constant. */
int64_t ir_signed_value(const Node *constant);
double ir_float_value(const Node *constant);

static inline bool ir_is_float(const Node *value, double number)
{
    return value->op == OP_CONSTANT && ir_float_value(value) == number;
}

/* The default of a specialised value, and any other node as it is. */
static inline Node *ir_default(Node *node)
{
    return node->op == OP_SPECIALISED ? node->args[0] : node;
}

#endif

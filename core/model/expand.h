/* Arithmetic in terms of the scalar operations that the machine has. Results stay within the
 * precision that Vulkan asks of each operation. */
#ifndef CORE_MODEL_EXPAND_H
#define CORE_MODEL_EXPAND_H

#include "core/ir/builder.h"

/* Builds what stands for an arithmetic node. Returns NULL if it can stay, or is not arithmetic. */
Node *model_expand(const Builder *builder, const Node *node);

/* The rest is shared by the files that do the work. */

typedef struct {
    const Builder *builder;
    uint32_t flags; /* of the node being expanded */
} Expander;

/* Builds what stands for an operation that packs or unpacks bits, or returns NULL for another. */
Node *expand_bits(const Expander *expander, const Node *node);

/* A component of a vector, or a scalar itself. */
static inline Node *expand_component(const Expander *expander, Node *value, uint32_t index)
{
    return value->type->kind == TYPE_VECTOR ? build_extract(expander->builder, value, index)
                                            : value;
}

/* A vector of these components, or the one scalar. */
static inline Node *expand_join(const Expander *expander, const Type *type, Node *const *parts)
{
    return type->kind == TYPE_VECTOR ? build_construct(expander->builder, type, parts) : parts[0];
}

/* Builds one scalar operation, or its expansion. */
Node *expand_scalar(const Expander *expander, Op op, const Type *type, uint32_t count,
                    Node *const *args);

/* Builds the expansion of a scalar node, or returns NULL if the machine has its operation. */
Node *expand_function(const Expander *expander, const Node *node);

/* Short forms, whose result has the first operand's type unless another is given. */
Node *expand_as(const Expander *expander, Op op, const Type *type, Node *value);
Node *expand_1(const Expander *expander, Op op, Node *value);
Node *expand_2(const Expander *expander, Op op, Node *first, Node *second);
/* With a constant of the value's type as the second operand. */
Node *expand_with(const Expander *expander, Op op, Node *value, double constant);
Node *expand_test(const Expander *expander, Op op, Node *first, Node *second);
Node *expand_select(const Expander *expander, Node *condition, Node *first, Node *second);
/* a * b + c, fused unless the node is precise. */
Node *expand_multiply_add(const Expander *expander, Node *a, Node *b, Node *c);
Node *expand_clamp(const Expander *expander, Node *value, double low, double high);
/* A constant of the model's type. */
Node *expand_number(const Expander *expander, const Node *model, double value);

#endif

/* Adds nodes at a position. The builders that say so look through constants and through the nodes
 * that made their operand, and may return a value that already exists. */
#ifndef CORE_IR_BUILDER_H
#define CORE_IR_BUILDER_H

#include "core/ir/constant.h"

typedef struct {
    Module *module;
    Function *function;
    Region *region;
    Node *before; /* NULL for the region's end */
} Builder;

static inline Builder builder_before(const Builder *builder, Node *node)
{
    return (Builder){builder->module, builder->function, node->parent, node};
}

static inline Builder builder_at_end(const Builder *builder, Region *region)
{
    return (Builder){builder->module, builder->function, region, NULL};
}

static inline Builder builder_at_start(Module *module, Function *function)
{
    return (Builder){module, function, function->body, function->body->first};
}

Node *build_insert(const Builder *builder, Node *node);
Node *build(const Builder *builder, Op op, const Type *type, uint32_t count, Node *const *args);

/* BUILD(builder, OP_ADD, type, left, right). C does not fix the order in which arguments are
 * evaluated, so at most one of them may itself build. */
#define BUILD(builder, op, type, ...)                                                              \
    build(builder, op, type, sizeof((Node *const[]){__VA_ARGS__}) / sizeof(Node *),                \
          (Node *const[]){__VA_ARGS__})

/* The same operation on the same operands, with a result of this type. */
Node *build_copy(const Builder *builder, const Node *node, const Type *type);

Node *build_load(const Builder *builder, Node *pointer);
Node *build_store(const Builder *builder, Node *pointer, Node *value);
Node *build_element(const Builder *builder, Node *pointer, Node *index);
/* The pointer to a member of a struct, or to an element of any other composite. */
Node *build_part_pointer(const Builder *builder, Node *pointer, uint32_t index);

/* Of vectors and scalars laid end to end, the one that holds a component. Makes `index` its own. */
Node *ir_component_source(Node *const *values, uint32_t *index);

/* Looks through constants, constructions, insertions and shuffles. */
Node *build_extract(const Builder *builder, Node *composite, uint32_t index);
/* Takes one value for each of the type's parts, and gives a constant if they all are. */
Node *build_construct(const Builder *builder, const Type *type, Node *const *parts);
/* The first `count` components of a scalar or vector. */
Node *build_prefix(const Builder *builder, Node *vector, uint32_t count);
/* A scalar in each of `count` components. */
Node *build_splat(const Builder *builder, Node *scalar, uint32_t count);
/* An integer scalar or vector as TYPE_INT or TYPE_UINT. Looks through constants and casts. */
Node *build_with_sign(const Builder *builder, Node *value, TypeKind kind);

/* An exit with room for a value for each phi that the label has now. */
Node *build_exit(const Builder *builder, Label *target);
/* An `if` whose arms hold only an exit to its end. */
Node *build_if(const Builder *builder, Node *condition);
/* A loop that runs `count` times. Sets `body` to where its work goes, and returns its index. */
Node *build_counted_loop(const Builder *builder, uint32_t count, Builder *body);

/* A local of the translator's own, which counts as a temporary. */
Node *build_temporary(const Builder *builder, const Type *type, const char *name, Reason reason);

#endif

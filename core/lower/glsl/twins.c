/* SPIR-V has a struct for each layout, and GLSL one for all. */
#include "core/lower/glsl/lower_glsl.h"

/* Where the types are a small graph and a huge tree, they are taken to differ. */
#define MAX_COMPARED_TYPES 1024

static bool is_same_name(const char *first, const char *second)
{
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static bool are_twins(const Type *first, const Type *second, int *budget)
{
    if (type_equal(first, second)) {
        return true;
    }
    if (first->kind != second->kind || first->count != second->count || (*budget)-- <= 0) {
        return false;
    }
    if (first->kind == TYPE_ARRAY) {
        return first->length == second->length &&
               are_twins(first->element, second->element, budget);
    }
    bool holds = first->kind == TYPE_STRUCT && !first->is_block && !second->is_block &&
                 is_same_name(first->name, second->name);
    for (uint32_t i = 0; holds && i < first->count; i++) {
        const Member *left = &first->members[i];
        const Member *right = &second->members[i];
        holds = left->padding == right->padding && is_same_name(left->name, right->name) &&
                are_twins(left->type, right->type, budget);
    }
    return holds;
}

static Node *mark_copy(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    (void)context;
    int budget = MAX_COMPARED_TYPES;
    node->literal = are_twins(node->type, node->args[0]->type, &budget);
    return NULL;
}

void glsl_keep_copies_of_twins(Module *module)
{
    ir_rewrite_ops(module, OPS(OP_COPY_LOGICAL), mark_copy, NULL);
}

#include "core/ir/inline.h"

#include "core/ir/rewrite.h"

bool ir_returns_early(const Region *region)
{
    FOR_EACH_NODE (node, region) {
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            if (ir_region(node, i)->last->op == OP_RETURN || ir_returns_early(ir_region(node, i))) {
                return true;
            }
        }
    }
    return false;
}

Node *ir_inline_call(const Builder *builder, Node *call)
{
    const Function *callee = call->callee;
    const Builder here = builder_before(builder, call);
    if (callee->body->last->op == OP_RETURN && !ir_returns_early(callee->body)) {
        ir_clone_body(&here, callee, call->args, NULL);
        Node *last = call->prev;
        ir_remove(last);
        return last->count ? last->args[0] : NULL;
    }
    Node *block = build_insert(&here, ir_new_construct(here.module, OP_BLOCK, 0, 1));
    Label *end = &block->construct->end;
    Node *result = call->type->kind == TYPE_VOID ? NULL : ir_new_phi(here.module, end, call->type);
    const Builder inside = builder_at_end(builder, ir_region(block, 0));
    ir_clone_body(&inside, callee, call->args, end);
    return result;
}

/* A callee's locals start undefined at each call. Saying so keeps promotion from carrying them
 * round a loop of the caller's. */
static void undefine_locals(const Builder *builder, uint32_t first)
{
    for (uint32_t i = first; i < builder->function->locals.count; i++) {
        Node *local = builder->function->locals.items[i];
        const Type *type = ir_pointee(local);
        if (type_is_loadable(type)) {
            build_store(builder, local, ir_undef(builder->module, type));
        }
    }
}

/* From the top down, so that each node of the result is made once however deep the calls go. */
static void inline_region(const Builder *builder, Region *region)
{
    for (Node *node = region->first; node;) {
        ir_update_args(node);
        if (node->op != OP_CALL) {
            for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
                inline_region(builder, ir_region(node, i));
            }
            node = node->next;
            continue;
        }
        const Node *previous = node->prev;
        const uint32_t first_local = builder->function->locals.count;
        node->replacement = ir_inline_call(builder, node);
        ir_remove(node);
        node = previous ? previous->next : region->first;
        const Builder start = builder_before(builder, node);
        undefine_locals(&start, first_local);
    }
}

void ir_inline_all(Module *module)
{
    Function *entry = module->entry.function;
    const Builder builder = builder_at_start(module, entry);
    inline_region(&builder, entry->body);
    module->functions.items[0] = entry;
    module->functions.count = 1;
}

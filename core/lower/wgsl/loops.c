/* WGSL rejects a loop in which no `break` or `return` is written, even if it never runs. */
#include "core/lower/wgsl/lower_wgsl.h"

typedef enum { BREAKS = 1, RETURNS = 2 } WayOut;

static void add_break(const Builder *builder, const Node *loop)
{
    Module *module = builder->module;
    const Builder start = builder_before(builder, ir_region(loop, REGION_BODY)->first);
    const Node *never = build_if(&start, ir_bool(module, false));
    ir_region(never, REGION_THEN)->last->target = &loop->construct->end;
}

static uint32_t lower_region(const Builder *builder, const Region *region)
{
    uint32_t ways = 0;
    FOR_EACH_NODE (node, region) {
        uint32_t inner = 0;
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            inner |= lower_region(builder, ir_region(node, i));
        }
        if (node->op == OP_LOOP && !inner) {
            add_break(builder, node);
        }
        ways |= node->op == OP_IF ? inner : inner & RETURNS;
    }
    const Node *last = region->last;
    const bool breaks = last->op == OP_EXIT && !last->target->region && !exit_falls_out(last);
    return ways | (breaks ? BREAKS : 0) | (last->op == OP_RETURN ? RETURNS : 0);
}

void wgsl_lower_endless_loops(Module *module)
{
    for (uint32_t i = 0; module->has_op[OP_LOOP] && i < module->functions.count; i++) {
        const Builder builder = builder_at_start(module, module->functions.items[i]);
        lower_region(&builder, builder.region);
    }
}

/* A loop becomes a block that keeps its end, and in which each pass is a block whose end has the
 * phis of the next. A value of the loop that is used after it has a copy in every pass, so it goes
 * through a variable, for which promotion then makes the phis. */
#include "core/model/unroll.h"

#include "core/ir/clone.h"
#include "core/ir/dead_code.h"
#include "core/ir/fold.h"
#include "core/ir/promote.h"
#include "core/ir/rewrite.h"
#include "core/ir/split.h"
#include "core/model/scalarise.h"
#include "core/model/simplify.h"
#include "core/model/trips.h"

/* The blocks that stand for a loop are deeper than it was by this much. */
#define ADDED_DEPTH 2

typedef struct {
    Node *loop;
    uint32_t passes; /* 0 if it must stay after all */
} Plan;

/* Of a value in a loop that is to be unrolled. */
typedef struct {
    Plan *plan;
    Node *variable; /* that carries it out, if any does */
} Origin;

/* Of a region, with all that it holds. */
typedef struct {
    uint32_t nodes; /* and operands, which copying must also make */
    uint32_t depth;
    bool has_loop;
} Size;

typedef struct {
    Builder builder;
    TripCounter *counter;
    LIST(Plan *) plans;
    Origin *origins; /* by node id */
    uint32_t node_count;
    uint32_t budget;
    bool has_outer_loop; /* around one that is unrolled */
} Unroller;

static void claim_phis(const Unroller *unroller, const Label *label, Plan *plan)
{
    for (uint32_t i = 0; i < label->phis.count; i++) {
        unroller->origins[label->phis.items[i]->id].plan = plan;
    }
}

static void claim_regions(const Unroller *unroller, const Node *construct, Plan *plan)
{
    for (uint32_t i = 0; i < construct->construct->count; i++) {
        claim_phis(unroller, &ir_region(construct, i)->start, plan);
        FOR_EACH_NODE (node, ir_region(construct, i)) {
            unroller->origins[node->id].plan = plan;
            if (ir_is(node, OP_NESTS)) {
                claim_phis(unroller, &node->construct->end, plan);
                claim_regions(unroller, node, plan);
            }
        }
    }
}

static uint32_t passes_to_unroll(const Unroller *unroller, const Node *loop, uint32_t nodes)
{
    const uint32_t eagerness = loop->flags & NODE_UNROLL ? EAGERNESS : 1;
    const uint32_t wanted = MAX_UNROLLED_TRIPS * eagerness + 1;
    const uint32_t affordable = unroller->budget / nodes;
    const uint32_t most = wanted < affordable ? wanted : affordable;
    const Trips trips =
        model_count_trips(unroller->counter, loop, most, MAX_UNROLLED_COST * EAGERNESS);
    if (!trips.passes) {
        return model_count_trips(unroller->counter, loop, most, 0).passes;
    }
    const bool is_worth_it = eagerness > 1 || trips.fixes_index || trips.cost <= MAX_UNROLLED_COST;
    return is_worth_it ? trips.passes : 0;
}

static void consider(Unroller *unroller, Node *loop, Size size, uint32_t depth)
{
    const bool may_unroll = !size.has_loop && !(loop->flags & NODE_DONT_UNROLL) &&
                            depth + size.depth + ADDED_DEPTH < MAX_NESTING;
    const uint32_t passes = may_unroll ? passes_to_unroll(unroller, loop, size.nodes) : 0;
    if (passes) {
        Arena *arena = unroller->builder.module->scratch;
        Plan *plan = ARENA_NEW(arena, Plan);
        *plan = (Plan){loop, passes};
        LIST_PUSH(arena, &unroller->plans, plan);
        unroller->budget -= passes * size.nodes;
        claim_regions(unroller, loop, plan);
    }
}

static Size plan_region(Unroller *unroller, const Region *region, uint32_t depth);

static Size plan_construct(Unroller *unroller, Node *node, uint32_t depth)
{
    const uint32_t earlier_plans = unroller->plans.count;
    Size size = {0};
    for (uint32_t i = 0; i < node->construct->count; i++) {
        const Size part = plan_region(unroller, ir_region(node, i), depth + 1);
        size.nodes += part.nodes;
        size.depth = part.depth >= size.depth ? part.depth + 1 : size.depth;
        size.has_loop |= part.has_loop;
    }
    if (node->op == OP_LOOP) {
        unroller->has_outer_loop |= unroller->plans.count > earlier_plans;
        consider(unroller, node, size, depth);
        size.has_loop = true;
    }
    return size;
}

static Size plan_region(Unroller *unroller, const Region *region, uint32_t depth)
{
    Size size = {0};
    FOR_EACH_NODE (node, region) {
        size.nodes += 1 + (node->op == OP_EXIT ? node->count : 0);
        if (ir_is(node, OP_NESTS)) {
            const Size part = plan_construct(unroller, node, depth);
            size.nodes += part.nodes;
            size.depth = part.depth > size.depth ? part.depth : size.depth;
            size.has_loop |= part.has_loop;
        }
    }
    return size;
}

static Node *first_after(const Node *value)
{
    if (value->op != OP_PHI) {
        return value->next;
    }
    const Label *label = value->target;
    return label->region ? label->region->first : label->construct->next;
}

static Node *carry_out(const Builder *builder, Node *node, void *context)
{
    const Unroller *unroller = context;
    if (node->id >= unroller->node_count) {
        return NULL;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        Node *value = node->args[i];
        Origin *origin = value->id < unroller->node_count ? &unroller->origins[value->id] : NULL;
        if (!origin || !origin->plan || origin->plan == unroller->origins[node->id].plan) {
            continue;
        }
        if (!value->type->scalar) {
            origin->plan->passes = 0;
            continue;
        }
        if (!origin->variable) {
            const Builder there = builder_before(builder, first_after(value));
            origin->variable = build_temporary(builder, value->type, NULL, REASON_SCOPE);
            build_store(&there, origin->variable, value);
        }
        node->args[i] = build_load(builder, origin->variable);
    }
    return NULL;
}

static void retarget(const Region *region, const Label *from, Label *to)
{
    FOR_EACH_NODE (node, region) {
        if (node->op == OP_EXIT && node->target == from) {
            node->target = to;
        }
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            retarget(ir_region(node, i), from, to);
        }
    }
}

/* Moves all of a region into a new block, which stays there alone, and whose end takes over the
 * exits to a label. Returns that end. */
static Label *enclose(Module *module, Region *region, const Label *label)
{
    Node *block = ir_new_construct(module, OP_BLOCK, 0, 1);
    ir_move_tail(region->first, ir_region(block, 0), NULL);
    ir_insert(region, NULL, block);
    retarget(region, label, &block->construct->end);
    return &block->construct->end;
}

/* Makes the loop's body one block that does a whole pass. */
static void make_pass(Module *module, const Node *loop)
{
    Region *body = ir_region(loop, REGION_BODY);
    Region *continuing = ir_region(loop, REGION_CONTINUING);
    Label *middle = enclose(module, body, &continuing->start);
    middle->phis = continuing->start.phis;
    for (uint32_t i = 0; i < middle->phis.count; i++) {
        middle->phis.items[i]->target = middle;
    }
    ir_move_tail(continuing->first, body, NULL);
    Label *end = enclose(module, body, &body->start);
    for (uint32_t i = 0; i < loop->count; i++) {
        ir_new_phi(module, end, body->start.phis.items[i]->type);
    }
}

static void unroll(const Builder *builder, const Plan *plan)
{
    Module *module = builder->module;
    Node *loop = plan->loop;
    const Region *pass = ir_region(loop, REGION_BODY);
    Region *copies = ir_region(loop, REGION_CONTINUING);
    make_pass(module, loop);
    Node *const *values = loop->args;
    const Builder end = builder_at_end(builder, copies);
    for (uint32_t i = 0; i < plan->passes; i++) {
        for (uint32_t k = 0; k < loop->count; k++) {
            pass->start.phis.items[k]->replacement = values[k];
        }
        ir_clone_region(&end, pass, NULL);
        values = copies->last->construct->end.phis.items;
    }
    build(&end, OP_UNREACHABLE, module->void_type, 0, NULL);
    ir_become_block(module, loop, copies);
}

static bool has_composite(const NodeList *variables)
{
    for (uint32_t i = 0; i < variables->count; i++) {
        if (type_is_composite(ir_pointee(variables->items[i]))) {
            return true;
        }
    }
    return false;
}

static void clean_up(Module *module)
{
    /* What was in memory only because of its indices now becomes values, which are vectors. */
    static const Pass composites[] = {PASS(ir_fold_constants), PASS(ir_split_aggregates),
                                      PASS(ir_promote_variables), PASS(model_scalarise)};
    static const Pass scalars[] = {PASS(ir_promote_variables), PASS(ir_fold_constants),
                                   PASS(ir_remove_dead_code), PASS(model_simplify)};
    const NodeList own = ir_own_variables(module);
    if (has_composite(&own)) {
        ir_run_passes(module, composites, COUNT_OF(composites));
    }
    ir_run_passes(module, scalars, COUNT_OF(scalars));
}

/* Unrolls the innermost loops. Returns whether those around them should be tried. */
static bool unroll_level(Module *module, uint32_t *budget)
{
    Unroller unroller = {.builder = builder_at_start(module, module->entry.function),
                         .counter = model_new_trip_counter(module),
                         .origins = ARENA_ARRAY(module->scratch, Origin, module->node_count),
                         .node_count = module->node_count,
                         .budget = *budget};
    plan_region(&unroller, module->entry.function->body, 0);
    if (!unroller.plans.count) {
        return false;
    }
    ir_rewrite(module, carry_out, &unroller);
    for (uint32_t i = 0; i < unroller.plans.count; i++) {
        if (unroller.plans.items[i]->passes) {
            unroll(&unroller.builder, unroller.plans.items[i]);
        }
    }
    clean_up(module);
    *budget = unroller.budget;
    return unroller.has_outer_loop;
}

void model_unroll_loops(Module *module)
{
    /* Cloning refuses a module that has grown too large, where it is better to keep the loops. */
    bool goes_on = module->has_op[OP_LOOP];
    uint32_t budget = MAX_UNROLLED_NODES;
    for (uint32_t level = 0; goes_on && level < MAX_UNROLLED_LEVELS; level++) {
        goes_on = module->node_count < MAX_CLONED_NODES / 2 && unroll_level(module, &budget);
    }
}

/* Optimisers and inliners leave control flow that nobody writes: a result or a flag for every early
 * return, a switch of one case round a function's body, a loop's work in its continue block. One
 * walk undoes these. No step changes which invocations run an operation together. */
#include "core/lower/locals/flow.h"

/* A block with more early exits than this is not turned into nested `else`s. */
#define MAX_NESTED_EXITS 3
/* How many regions out from a loop the value of its result is looked for. */
#define MAX_HOISTED_LEVELS 8

const NodeList *flow_exits(const Flow *flow, const Label *label)
{
    NodeList *exits = &flow->exits[label->id];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < exits->count; i++) {
        Node *exit = exits->items[i];
        if (exit->parent && exit->op == OP_EXIT && exit->target == label) {
            exits->items[kept++] = exit;
        }
    }
    exits->count = kept;
    return exits;
}

void flow_set_target(const Flow *flow, Node *exit, Label *target)
{
    exit->target = target;
    LIST_PUSH(flow->builder.module->scratch, &flow->exits[target->id], exit);
}

void flow_make_block(const Flow *flow, Node *construct, Region *region)
{
    ir_set_op(flow->builder.module, construct, OP_BLOCK);
    construct->count = 0;
    construct->construct->regions[REGION_BODY] = region;
    construct->construct->count = 1;
    region->values.count = 0;
    region->is_default = false;
}

static void note_use(const Flow *flow, const Node *value, bool counts)
{
    NodeFacts *facts = &flow->nodes[value->id];
    *facts = (NodeFacts){facts->uses + counts, flow->position};
}

/* The first and the last operand, which may be one, take no branch on the count. */
static void note_uses(const Flow *flow, const Node *node)
{
    if (node->count) {
        const Node *first = node->args[0];
        note_use(flow, first, (node->op != OP_STORE) | (first->op != OP_VARIABLE));
        note_use(flow, node->args[node->count - 1], node->count > 1);
    }
    for (uint32_t i = 2; i < node->count; i++) {
        note_use(flow, node->args[i - 1], true);
    }
}

static void survey_region(Flow *flow, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        flow->position++;
        note_uses(flow, node);
        if (node->op == OP_EXIT) {
            flow_set_target(flow, node, node->target);
        } else if (ir_is(node, OP_NESTS)) {
            for (uint32_t i = 0; i < node->construct->count; i++) {
                survey_region(flow, ir_region(node, i));
            }
            flow->nodes[node->id].last_use = flow->position;
        }
    }
}

static void add_exit(const Flow *flow, Region *region, Label *target)
{
    const Builder end = builder_at_end(&flow->builder, region);
    flow_set_target(flow, build_exit(&end, target), target);
}

/* Whether a region is the only way past its construct, or there is none. */
static bool is_only_way_on(const Flow *flow, const Region *region)
{
    const Node *construct = region->start.construct;
    const Label *end = &construct->construct->end;
    const uint32_t exits = flow_exits(flow, end)->count;
    return exits ? exits == 1 && exits_to(region->last, end)
                 : construct->next->op == OP_UNREACHABLE;
}

/* Moves the nodes of such a region to after its construct. */
static void move_out(const Flow *flow, Region *region)
{
    Node *construct = region->start.construct;
    Label *end = &construct->construct->end;
    if (exits_to(region->last, end)) {
        ir_move_nodes(region->first, region->last, construct->parent, construct->next);
        return;
    }
    ir_remove(construct->next);
    ir_move_tail(region->first, construct->parent, NULL);
    add_exit(flow, region, end);
}

/* Where one arm leaves for good, the other needs no braces, and what it stores is then in sight. */
static void flatten_if(const Flow *flow, const Node *branch)
{
    Region *then = ir_region(branch, REGION_THEN);
    Region *otherwise = ir_region(branch, REGION_ELSE);
    const bool then_goes_on =
        then->last->op == OP_EXIT &&
        (then->last->target->region || then->last->target->construct == branch);
    Region *arm =
        then_goes_on && !exits_to(otherwise->last, &branch->construct->end) ? then : otherwise;
    if (is_only_way_on(flow, arm)) {
        move_out(flow, arm);
    }
}

/* The `if` of a block's own that holds one of its exits, and does nothing else; or NULL. */
static Node *guard_of(const Flow *flow, const Node *exit, const Region *body)
{
    Node *branch = exit->parent->start.construct;
    if (branch->op != OP_IF || branch->parent != body) {
        return NULL;
    }
    const Region *other = ir_region(branch, exit->parent == ir_region(branch, REGION_THEN));
    return exits_to(other->first, &branch->construct->end) && is_only_way_on(flow, other) ? branch
                                                                                          : NULL;
}

/* Turns `if (c) { A; exit } B` into `if (c) { A } else { B }`, if that leaves no early exit. */
static void nest_early_exits(const Flow *flow, const Node *block)
{
    Region *body = ir_region(block, REGION_BODY);
    Label *end = &block->construct->end;
    const NodeList *exits = flow_exits(flow, end);
    if (exits->count > MAX_NESTED_EXITS + 1 || !exits_to(body->last, end)) {
        return;
    }
    for (uint32_t i = 0; i < exits->count; i++) {
        if (exits->items[i] != body->last && !guard_of(flow, exits->items[i], body)) {
            return;
        }
    }
    for (Node *node = body->last; node && exits->count > 1; node = node->prev) {
        for (uint32_t arm = 0; node->op == OP_IF && arm < 2; arm++) {
            Node *exit = ir_region(node, arm)->last;
            if (exits_to(exit, end)) {
                Region *other = ir_region(node, 1 - arm);
                ir_move_nodes(node->next, body->last, other, other->last);
                flow_set_target(flow, exit, &node->construct->end);
                const Builder here = builder_before(&flow->builder, node);
                locals_make_select(&here, node);
                break;
            }
        }
    }
}

static void return_early(const Flow *flow, const Node *block)
{
    const NodeList *exits = flow_exits(flow, &block->construct->end);
    for (uint32_t i = 0; i < exits->count; i++) {
        if (exits->items[i] != ir_region(block, REGION_BODY)->last) {
            ir_set_op(flow->builder.module, exits->items[i], OP_RETURN);
        }
    }
}

static bool dissolve_block(const Flow *flow, Node *block)
{
    Region *body = ir_region(block, REGION_BODY);
    if (!is_only_way_on(flow, body)) {
        return false;
    }
    move_out(flow, body);
    ir_remove(block);
    return true;
}

/* A continuing region that only the end of the body enters is part of the body, unless it can be
 * the step of a `for`. Returns the first node that moved, or NULL. */
static Node *join_continuing(const Flow *flow, const Node *loop)
{
    Region *body = ir_region(loop, REGION_BODY);
    Region *continuing = ir_region(loop, REGION_CONTINUING);
    if (!exits_to(body->last, &continuing->start) ||
        flow_exits(flow, &continuing->start)->count > 1 || loop_has_plain_step(loop)) {
        return NULL;
    }
    Node *first = continuing->first;
    ir_remove(body->last);
    ir_move_tail(first, body, NULL);
    const Builder end = builder_at_end(&flow->builder, continuing);
    build(&end, OP_UNREACHABLE, end.module->void_type, 0, NULL);
    return first;
}

static bool comes_before(const Node *value, const Node *loop)
{
    const Region *around = loop->parent;
    for (uint32_t i = 0; i < MAX_HOISTED_LEVELS && around && around != value->parent; i++) {
        around = ir_outer(around);
    }
    return !value->parent || around == value->parent;
}

/* `found = false` goes before the loop, and leaves its test nothing to do but break. Every other
 * way to the loop's end assigns the variable of a phi anew, and nothing within reads it. */
static void hoist_results(const Flow *flow, Node *loop)
{
    const Label *end = &loop->construct->end;
    const NodeList *exits = flow_exits(flow, end);
    const Region *arm = exits->count ? exits->items[0]->parent : NULL;
    if (!arm || ir_outer(arm) != ir_region(loop, REGION_BODY)) {
        return;
    }
    for (Node *node = arm->first, *next = NULL; node; node = next) {
        next = node->next;
        if (accesses_whole_local(node, OP_STORE) && node->args[0]->variable->label == end &&
            node->args[1]->op != OP_UNDEF && comes_before(node->args[1], loop)) {
            ir_move_nodes(node, next, loop->parent, loop);
        }
    }
}

static void simplify_nodes(const Flow *flow, Node *first);

static void simplify_inside(const Flow *flow, const Node *construct)
{
    if (construct->op != OP_LOOP) {
        for (uint32_t i = 0; i < construct->construct->count; i++) {
            simplify_nodes(flow, ir_first_control(ir_region(construct, i)));
        }
        return;
    }
    join_continuing(flow, construct);
    simplify_nodes(flow, ir_first_control(ir_region(construct, REGION_BODY)));
    Node *joined = join_continuing(flow, construct);
    simplify_nodes(flow, joined ? joined : ir_region(construct, REGION_CONTINUING)->first);
}

/* Before the walk enters a construct. Returns false if the construct has gone. */
static bool simplify_outside(const Flow *flow, Node *construct)
{
    if (construct->op == OP_SWITCH && construct->construct->count == 1) {
        flow_make_block(flow, construct, ir_region(construct, 0));
    }
    while (flow_sink_result(flow, construct)) {
    }
    if (construct->op == OP_IF) {
        flatten_if(flow, construct);
    } else if (construct->op == OP_BLOCK) {
        if (construct->next->op == OP_RETURN && !construct->next->count) {
            return_early(flow, construct);
        }
        return !dissolve_block(flow, construct);
    }
    return true;
}

/* Threading trusts the positions within a branch, so it comes before the walk has been there.
 * Returns where the walk goes on, which is past what moves out of the construct now. */
static Node *simplify_after(const Flow *flow, Node *construct)
{
    Node *branch = flow_thread(flow, construct);
    for (; branch && branch->parent != construct->parent; branch = flow_thread(flow, construct)) {
        simplify_nodes(flow, branch);
    }
    Node *next = construct->next;
    if (construct->op == OP_IF) {
        flatten_if(flow, construct);
    } else if (construct->op == OP_BLOCK) {
        nest_early_exits(flow, construct);
        dissolve_block(flow, construct);
    } else if (construct->op == OP_LOOP) {
        hoist_results(flow, construct);
    }
    return next;
}

static void simplify_nodes(const Flow *flow, Node *first)
{
    for (Node *node = first; node;) {
        if (ir_is(node, OP_NESTS) && simplify_outside(flow, node)) {
            simplify_inside(flow, node);
            node = simplify_after(flow, node);
        } else {
            node = node->next;
        }
    }
}

void locals_simplify_flow(Module *module)
{
    if (!module->has_op[OP_EXIT]) {
        return;
    }
    const OpSet constructs = OPS(OP_BLOCK, OP_IF, OP_LOOP, OP_SWITCH);
    Flow flow = {
        .nodes = ARENA_ARRAY(module->scratch, NodeFacts, module->node_count),
        .node_count = module->node_count,
        .exits = ARENA_ARRAY(module->scratch, NodeList, module->label_count),
    };
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (op_sets_meet(&constructs, &module->functions.items[i]->ops)) {
            flow.builder = builder_at_start(module, module->functions.items[i]);
            survey_region(&flow, flow.builder.region);
            simplify_nodes(&flow, flow.builder.region->first);
        }
    }
}

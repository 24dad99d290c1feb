/* Moves what follows a construct into its exits, where that frees a variable which only carried a
 * result or a decision across its end. Only loads, stores and jumps are ever copied. */
#include "core/ir/evaluate.h"
#include "core/lower/locals/flow.h"

/* How far back from an exit a store is looked for. */
#define MAX_STORE_DISTANCE 64
/* The most nodes that are copied from before a branch, and from one of its arms. */
#define MAX_COPIED_NODES 24
/* How deep a result is followed into constructs that end one another. */
#define MAX_RESULT_DEPTH 8

/* A copy is used only by the copies next to it, and once if it is a load. */
static NodeFacts facts_of(const Flow *flow, const Node *node)
{
    return node->id < flow->node_count ? flow->nodes[node->id] : (NodeFacts){1, 0};
}

/* The store that gives a local the value that it has at an exit, or NULL if it is not in sight. */
static Node *store_before(const Node *exit, const Node *variable)
{
    Node *node = exit->prev;
    for (uint32_t i = 0; node && i < MAX_STORE_DISTANCE; i++) {
        if (node->op == OP_STORE && node->args[0] == variable) {
            return node;
        }
        if (node->op != OP_LOAD && may_touch_local(node, variable)) {
            return NULL;
        }
        node = node->prev;
    }
    return NULL;
}

/* Copies the nodes from `first` up to `end`. Each forwards to its copy until forget_copies. */
static void copy_nodes(const Flow *flow, Node *first, const Node *end, Node *before)
{
    for (Node *node = first; node != end; node = node->next) {
        const Builder here = builder_before(&flow->builder, before);
        Node *copy = build_copy(&here, node, node->type);
        copy->name = node->name;
        ir_update_args(copy);
        node->replacement = copy;
        if (accesses_whole_local(node, OP_LOAD)) {
            flow->nodes[node->args[0]->id].uses++;
        }
    }
}

static void forget_copies(Node *first, const Node *end)
{
    for (Node *node = first; node != end; node = node->next) {
        node->replacement = NULL;
    }
}

static bool ends_with_construct(const Node *exit)
{
    return exit->prev && ir_is(exit->prev, OP_NESTS) && exit->prev->op != OP_LOOP;
}

static bool assigns(const Flow *flow, const Node *construct, const Node *variable, uint32_t depth)
{
    const NodeList *exits = flow_exits(flow, &construct->construct->end);
    for (uint32_t i = 0; i < exits->count; i++) {
        const Node *exit = exits->items[i];
        if (!store_before(exit, variable) &&
            (depth == MAX_RESULT_DEPTH || !ends_with_construct(exit) ||
             !assigns(flow, exit->prev, variable, depth + 1))) {
            return false;
        }
    }
    return exits->count > 0;
}

static bool is_preamble(const Node *node)
{
    return accesses_whole_local(node, OP_LOAD) || node->op == OP_MEMBER ||
           (node->op == OP_ELEMENT && node->args[1]->op == OP_CONSTANT);
}

/* The store or return after a construct that only passes on the value of a local, or NULL. */
static Node *find_result(const Flow *flow, const Node *construct)
{
    Node *user = construct->next;
    for (uint32_t i = 0; i < MAX_COPIED_NODES && is_preamble(user); i++) {
        user = user->next;
    }
    const bool is_store = user->op == OP_STORE && construct->op != OP_LOOP;
    if (!is_store && (user->op != OP_RETURN || !user->count)) {
        return NULL;
    }
    const Node *load = user->args[is_store];
    bool is_fresh = false;
    for (const Node *node = construct->next; node != user; node = node->next) {
        is_fresh |= node == load;
        /* The store moves ahead of these loads, so it must not need one, nor change one. */
        if (node->op == OP_LOAD && is_store &&
            (node->type->kind == TYPE_POINTER || may_touch_local(user, node->args[0]))) {
            return NULL;
        }
    }
    const bool is_only_use = is_fresh && load->op == OP_LOAD && facts_of(flow, load).uses == 1 &&
                             facts_of(flow, load->args[0]).uses == 1;
    return is_only_use && !(load->flags & NODE_VOLATILE) ? user : NULL;
}

/* The value of a local at an exit. Nothing else reads the local, so its store can go. */
static Node *take_value(const Flow *flow, Node *exit, Node *variable)
{
    Node *store = store_before(exit, variable);
    if (!store) {
        const Builder here = builder_before(&flow->builder, exit);
        return build_load(&here, variable);
    }
    ir_remove(store);
    return store->args[1];
}

static void sink_store(const Flow *flow, Node *construct, Node *store, Node *variable)
{
    const NodeList *exits = flow_exits(flow, &construct->construct->end);
    for (uint32_t i = 0; i < exits->count; i++) {
        Node *exit = exits->items[i];
        Node *value = take_value(flow, exit, variable);
        for (Node *node = construct->next; node != store->next; node = node->next) {
            if (node->op != OP_LOAD) {
                copy_nodes(flow, node, node->next, exit);
            }
        }
        exit->prev->args[1] = value;
        forget_copies(construct->next, store->next);
    }
    ir_remove(store);
}

/* A loop keeps its first way out, which is likely to be the test in its head. */
static void sink_return(const Flow *flow, const Node *construct, Node *last, Node *variable)
{
    Module *module = flow->builder.module;
    const NodeList *exits = flow_exits(flow, &construct->construct->end);
    const bool keeps_first = construct->op == OP_LOOP;
    for (uint32_t i = keeps_first; i < exits->count; i++) {
        Node *exit = exits->items[i];
        Node *value = take_value(flow, exit, variable);
        ir_set_op(module, exit, OP_RETURN);
        ir_resize_args(module, exit, 1);
        exit->args[0] = value;
    }
    const Node *first = keeps_first ? store_before(exits->items[0], variable) : NULL;
    if (first && !first->args[1]->parent) {
        ir_remove(last->args[0]);
        last->args[0] = take_value(flow, exits->items[0], variable);
    } else if (!keeps_first) {
        ir_remove(last->args[0]);
        ir_set_op(module, last, OP_UNREACHABLE);
        last->count = 0;
    }
}

bool flow_sink_result(const Flow *flow, Node *construct)
{
    Node *user = find_result(flow, construct);
    Node *load = user ? user->args[user->count - 1] : NULL;
    if (!load || !assigns(flow, construct, load->args[0], 0)) {
        return false;
    }
    if (user->op == OP_RETURN) {
        sink_return(flow, construct, user, load->args[0]);
        return false;
    }
    ir_remove(load);
    sink_store(flow, construct, user, load->args[0]);
    return true;
}

/* A construct, some nodes that only move and compare, and a branch. */
typedef struct {
    const Flow *flow;
    Node *construct, *branch;
    Region **arms; /* for each exit of the construct, the arm that it leads to, or NULL */
    Region *kept;  /* the arm that is not copied; NULL if an exit leads to no known arm */
    Node *staying; /* the last exit that still leads to the branch */
    uint32_t stayers;
} Thread;

static bool is_light(const Node *node)
{
    const bool compares = node->op >= OP_LOGICAL_EQUAL && node->op <= OP_FU_GREATER_EQUAL;
    return (compares || ir_only_moves(node) || node->op == OP_CONSTRUCT) && !ir_effects(node).flags;
}

/* The constant that a value has when the construct is left by an exit, or NULL. */
static Node *evaluate(const Thread *thread, Node *value, const Node *exit, uint32_t depth)
{
    const Node *node = thread->construct->next;
    while (node != value && node != thread->branch) {
        node = node->next;
    }
    if (node != value || value->count > 2 || depth > 3) {
        return ir_is_constant(value) ? value : NULL;
    }
    if (value->op == OP_LOAD) {
        const bool is_local = is_local_variable(value->args[0]);
        const Node *store = is_local ? store_before(exit, value->args[0]) : NULL;
        return store && ir_is_constant(store->args[1]) ? store->args[1] : NULL;
    }
    Node *args[2] = {0};
    for (uint32_t i = 0; i < value->count; i++) {
        args[i] = evaluate(thread, value->args[i], exit, depth + 1);
        if (!args[i]) {
            return NULL;
        }
    }
    return ir_evaluate(thread->flow->builder.module, value, args);
}

static Region *arm_for(const Node *branch, uint64_t selector)
{
    if (branch->op == OP_IF) {
        return ir_region(branch, selector ? REGION_THEN : REGION_ELSE);
    }
    Region *fallback = NULL;
    for (uint32_t i = 0; i < branch->construct->count; i++) {
        Region *arm = ir_region(branch, i);
        for (uint32_t j = 0; j < arm->values.count; j++) {
            if (arm->values.items[j] == selector) {
                return arm;
            }
        }
        fallback = arm->is_default ? arm : fallback;
    }
    return fallback;
}

/* Whether these nodes are not used after a construct. */
static bool end_within(const Flow *flow, const Node *first, const Node *end, const Node *construct)
{
    while (first != end && facts_of(flow, first).last_use <= facts_of(flow, construct).last_use) {
        first = first->next;
    }
    return first == end;
}

/* Whether an arm may be copied, and the original dropped. */
static bool can_copy(const Thread *thread, const Region *arm)
{
    uint32_t count = 0;
    for (const Node *node = arm->first; node != arm->last; node = node->next) {
        if (++count > MAX_COPIED_NODES || !(is_light(node) || node->op == OP_STORE)) {
            return false;
        }
    }
    return end_within(thread->flow, arm->first, arm->last, thread->branch);
}

static bool rejoins(const Region *arm)
{
    return exits_to(arm->last, &arm->start.construct->construct->end);
}

/* Higher for the arm that had better stay where it is. */
static int weight(const Thread *thread, const Region *arm)
{
    const bool repeats = arm->last->op == OP_EXIT && arm->last->target->region;
    return can_copy(thread, arm) ? 2 * rejoins(arm) + repeats : 4;
}

/* An undefined selector may go anywhere, and so goes to the arm that is kept. */
static bool choose_arms(Thread *thread, const NodeList *exits)
{
    const Node *unknown = NULL;
    for (uint32_t i = 0; i < exits->count; i++) {
        const Node *value = evaluate(thread, thread->branch->args[0], exits->items[i], 0);
        if (!value && unknown) {
            return false;
        }
        unknown = value ? unknown : exits->items[i];
        Region *arm = value && value->op != OP_UNDEF ? arm_for(thread->branch, value->bits) : NULL;
        thread->arms[i] = arm;
        if (arm && (!thread->kept || weight(thread, arm) > weight(thread, thread->kept))) {
            thread->kept = arm;
        }
    }
    const bool knows_any = thread->kept != NULL;
    thread->kept = unknown ? NULL : thread->kept;
    for (uint32_t i = 0; i < exits->count; i++) {
        if (!thread->arms[i] || thread->arms[i] == thread->kept) {
            thread->arms[i] = NULL;
            thread->staying = exits->items[i];
            thread->stayers++;
        }
    }
    return knows_any;
}

static bool can_drop_arms(const Thread *thread)
{
    for (uint32_t i = 0; i < thread->branch->construct->count; i++) {
        const Region *arm = ir_region(thread->branch, i);
        if (flow_exits(thread->flow, &arm->start)->count ||
            (thread->kept && arm != thread->kept && !can_copy(thread, arm))) {
            return false;
        }
    }
    return true;
}

static bool can_redirect(const Thread *thread, const Region *arm)
{
    /* Where the branch stays, a copy would be written twice. */
    if (!thread->kept && arm->first != arm->last) {
        return false;
    }
    if (arm->last->op != OP_EXIT) {
        return true;
    }
    /* A jump out of a loop or switch, and further, would need a flag of its own. And any jump
     * skips the nodes before the branch, so they must not be needed where it lands. */
    const Op op = thread->construct->op;
    const Label *target = arm->last->target;
    return op != OP_LOOP && op != OP_SWITCH &&
           end_within(thread->flow, thread->construct->next, thread->branch,
                      target->region ? thread->branch : target->construct);
}

/* A copy that rejoins must then skip the branch, which it can if the branch moves into the one
 * other arm of an `if`. */
static bool can_thread(const Thread *thread, uint32_t exit_count, bool *moves_branch)
{
    for (uint32_t i = 0; i < exit_count; i++) {
        const Region *arm = thread->arms[i];
        if (arm && !can_redirect(thread, arm)) {
            return false;
        }
        *moves_branch |= arm && rejoins(arm);
    }
    const bool has_room = thread->stayers == 1 && thread->construct->op == OP_IF &&
                          thread->staying->parent->start.construct == thread->construct;
    return (has_room || !*moves_branch) && can_drop_arms(thread);
}

static void redirect(const Thread *thread, Node *exit, Region *arm)
{
    copy_nodes(thread->flow, thread->construct->next, thread->branch, exit);
    copy_nodes(thread->flow, arm->first, rejoins(arm) ? arm->last : NULL, exit);
    forget_copies(thread->construct->next, thread->branch);
    forget_copies(arm->first, NULL);
    if (!rejoins(arm)) {
        Node *last = exit->prev;
        ir_remove(exit);
        if (last->op == OP_EXIT) {
            flow_set_target(thread->flow, last, last->target);
        }
    }
}

static void keep_one_arm(const Thread *thread)
{
    Node *branch = thread->branch;
    for (uint32_t i = 0; i < branch->construct->count; i++) {
        if (ir_region(branch, i) != thread->kept) {
            ir_remove(ir_region(branch, i)->last);
        }
    }
    flow_make_block(thread->flow, branch, thread->kept);
}

Node *flow_thread(const Flow *flow, Node *construct)
{
    Thread thread = {flow, construct, .branch = construct->next};
    for (uint32_t i = 0; i < MAX_COPIED_NODES && is_light(thread.branch); i++) {
        thread.branch = thread.branch->next;
    }
    if ((thread.branch->op != OP_IF && thread.branch->op != OP_SWITCH) ||
        thread.branch == construct->next) {
        return NULL;
    }
    const NodeList *exits = flow_exits(flow, &construct->construct->end);
    thread.arms = ARENA_ARRAY(flow->builder.module->arena, Region *, exits->count);
    bool moves_branch = false;
    if (!choose_arms(&thread, exits) || !can_thread(&thread, exits->count, &moves_branch)) {
        return NULL;
    }
    for (uint32_t i = 0; i < exits->count; i++) {
        if (thread.arms[i]) {
            redirect(&thread, exits->items[i], thread.arms[i]);
        }
    }
    if (thread.kept) {
        keep_one_arm(&thread);
    }
    if (moves_branch) {
        ir_move_nodes(construct->next, thread.branch->next, thread.staying->parent, thread.staying);
    }
    return thread.branch;
}

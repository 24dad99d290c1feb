/* Uses come after their values, so one walk backwards settles all but what a phi needs. That is
 * then followed with a list of pending nodes. */
#include "core/ir/dead_code.h"

#include "core/ir/effects.h"

/* An exit or a construct whose operands, from `first` on, go to a label's phis. */
typedef struct Incoming {
    const Node *from;
    uint32_t first;
    const struct Incoming *next;
} Incoming;

typedef struct {
    Arena *arena;
    bool *live;                /* by node id */
    uint32_t *phi_index;       /* by node id */
    const Incoming **incoming; /* by label id */
    bool *called;              /* by function id */
    Summaries summaries;
    NodeIndex *index; /* filled from its end, with what stays if there is no phi */
    uint32_t first;   /* of that part */
    NodeList phis;    /* of the function at hand */
    NodeList unused;  /* its nodes that are dead unless a phi needs them */
    const Node **pending;
    uint32_t pending_count;
} Marker;

static void mark(Marker *marker, const Node *node)
{
    if (node && !marker->live[node->id]) {
        marker->live[node->id] = true;
        marker->pending[marker->pending_count++] = node;
    }
}

static void add_incoming(Marker *marker, const Label *label, const Node *from, uint32_t first)
{
    if (label->phis.count) {
        Incoming *incoming = arena_take(marker->arena, sizeof *incoming);
        *incoming = (Incoming){from, first, marker->incoming[label->id]};
        marker->incoming[label->id] = incoming;
    }
}

static void number_phis(Marker *marker, const Label *label)
{
    for (uint32_t i = 0; i < label->phis.count; i++) {
        marker->phi_index[label->phis.items[i]->id] = i;
        LIST_PUSH(marker->arena, &marker->phis, label->phis.items[i]);
    }
}

static bool is_entered_by_construct(const Node *node, uint32_t region)
{
    return node->op != OP_LOOP || region == REGION_BODY;
}

static bool is_root(Marker *marker, const Node *node)
{
    if (node->op == OP_CALL) {
        ir_summarise_callee(&marker->summaries, node->callee);
    }
    const uint32_t suspects = OP_READS | OP_WRITES | OP_ORDERED | OP_FENCE | OP_DISCARDS;
    return node->op == OP_LOOP || ir_is(node, OP_ENDS) ||
           ((node->op == OP_CALL || ir_is(node, suspects)) &&
            effects_are_visible(ir_effects(node)));
}

static inline void mark_operands(bool *live, const Node *node, uint32_t count)
{
    /* As in ir_any_operand. */
    if (count) {
        live[node->args[0]->id] = live[node->args[count - 1]->id] = true;
    }
    for (uint32_t i = 2; i < count; i++) {
        live[node->args[i - 1]->id] = true;
    }
}

static void keep(Marker *marker, Node *node)
{
    marker->index->nodes[--marker->first] = node;
    marker->index->ops[marker->first] = (uint16_t)node->op;
}

static bool mark_region(Marker *marker, const Region *region);

static void mark_construct(Marker *marker, const Node *node)
{
    number_phis(marker, &node->construct->end);
    for (uint32_t i = 0, first = ir_own_operands(node); i < node->construct->count; i++) {
        const Label *start = &ir_region(node, i)->start;
        number_phis(marker, start);
        if (is_entered_by_construct(node, i)) {
            add_incoming(marker, start, node, first);
            first += start->phis.count;
        }
    }
    for (uint32_t i = node->construct->count; i-- > 0;) {
        marker->live[node->id] |= mark_region(marker, ir_region(node, i));
    }
}

/* Goes back over stores and values that are known to be used, which is nearly all there is. Returns
 * the first node that needs a closer look, or NULL. */
static Node *mark_plain_run(Marker *marker, Node *node)
{
    bool *live = marker->live;
    Node **nodes = marker->index->nodes;
    uint16_t *ops = marker->index->ops;
    size_t first = marker->first;
    while (node && (live[node->id] | (node->op == OP_STORE)) && node->op != OP_CALL) {
        Node *prev = node->prev;
        ir_prefetch_before(node);
        live[node->id] = true;
        nodes[--first] = node;
        ops[first] = (uint16_t)node->op;
        mark_operands(live, node, node->count);
        node = prev;
    }
    marker->first = (uint32_t)first;
    return node;
}

static void mark_node(Marker *marker, Node *node)
{
    const uint32_t first = marker->first;
    if (ir_is(node, OP_NESTS)) {
        mark_construct(marker, node);
    }
    if (!marker->live[node->id] && !is_root(marker, node)) {
        LIST_PUSH(marker->arena, &marker->unused, node);
        marker->first = first;
        return;
    }
    marker->live[node->id] = true;
    keep(marker, node);
    mark_operands(marker->live, node, ir_own_operands(node));
    if (node->op == OP_CALL) {
        marker->called[node->callee->id] = true;
    }
}

/* Returns whether anything in the region is live. */
static bool mark_region(Marker *marker, const Region *region)
{
    Node *node = region->last;
    bool leaves = false;
    if (node->op == OP_EXIT) {
        add_incoming(marker, node->target, node, 0);
        leaves = node->target->construct != region->start.construct;
        keep(marker, node);
        node = node->prev;
    }
    const uint32_t first = marker->first;
    for (node = mark_plain_run(marker, node); node; node = mark_plain_run(marker, node->prev)) {
        mark_node(marker, node);
    }
    return leaves || marker->first != first;
}

static void mark_needs(Marker *marker, const Node *node)
{
    if (node->parent) {
        mark(marker, node->parent->start.construct);
        for (uint32_t i = 0, count = ir_own_operands(node); i < count; i++) {
            mark(marker, node->args[i]);
        }
        if (node->op == OP_CALL) {
            marker->called[node->callee->id] = true;
        }
    } else if (node->op == OP_PHI) {
        mark(marker, node->target->construct);
        for (const Incoming *edge = marker->incoming[node->target->id]; edge; edge = edge->next) {
            mark(marker, edge->from->args[edge->first + marker->phi_index[node->id]]);
        }
    } else if (node->op == OP_VARIABLE) {
        mark(marker, node->variable->initializer);
    }
}

/* Marks all that the live ones among these phis or variables need. */
static void follow(Marker *marker, const NodeList *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (marker->live[list->items[i]->id]) {
            marker->pending[marker->pending_count++] = list->items[i];
        }
    }
    while (marker->pending_count) {
        mark_needs(marker, marker->pending[--marker->pending_count]);
    }
}

static void sweep_list(const Marker *marker, NodeList *list)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (marker->live[list->items[i]->id]) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

/* Moves the operands of a label's live phis down from `from` to `to`. Returns where they end. */
static uint32_t sweep_copies(const Marker *marker, Node *node, const Label *label, uint32_t from,
                             uint32_t to)
{
    for (uint32_t i = 0; i < label->phis.count; i++) {
        if (marker->live[label->phis.items[i]->id]) {
            node->args[to++] = node->args[from + i];
        }
    }
    return to;
}

static void sweep_region(const Marker *marker, const Region *region);

/* A label's list shrinks last, because the exits to it are read against the old one. */
static void sweep_construct(const Marker *marker, Node *node)
{
    uint32_t from = ir_own_operands(node);
    node->count = from;
    for (uint32_t i = 0; i < node->construct->count; i++) {
        const Label *start = &ir_region(node, i)->start;
        if (is_entered_by_construct(node, i)) {
            node->count = sweep_copies(marker, node, start, from, node->count);
            from += start->phis.count;
        }
        sweep_region(marker, start->region);
    }
    for (uint32_t i = 0; i < node->construct->count; i++) {
        sweep_list(marker, &ir_region(node, i)->start.phis);
    }
    sweep_list(marker, &node->construct->end.phis);
}

static void sweep_region(const Marker *marker, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        if (node->op == OP_EXIT) {
            node->count = sweep_copies(marker, node, node->target, 0, 0);
        } else if (!marker->live[node->id]) {
            ir_remove(node);
        } else if (ir_is(node, OP_NESTS)) {
            sweep_construct(marker, node);
        }
    }
}

static void clean_function(Marker *marker, Function *function)
{
    marker->phis.count = marker->unused.count = 0;
    NodeIndex *index = marker->index = ir_clear_index(marker->summaries.module, function);
    marker->first = index->capacity;
    mark_region(marker, function->body);
    if (marker->phis.count) {
        follow(marker, &marker->phis);
        sweep_region(marker, function->body);
    } else {
        for (uint32_t i = 0; i < marker->unused.count; i++) {
            ir_remove(marker->unused.items[i]);
        }
        index->count = index->capacity - marker->first;
        memmove(index->nodes, index->nodes + marker->first, index->count * sizeof(Node *));
        memmove(index->ops, index->ops + marker->first, index->count * sizeof *index->ops);
        index->is_current = true;
    }
    sweep_list(marker, &function->locals);
}

void ir_remove_dead_code(Module *module)
{
    Arena *arena = module->scratch;
    Marker marker = {
        .arena = arena,
        .live = ARENA_ARRAY(arena, bool, module->node_count),
        .phi_index = arena_take(arena, module->node_count * sizeof(uint32_t)),
        .incoming = ARENA_ARRAY(arena, const Incoming *, module->label_count),
        .called = ARENA_ARRAY(arena, bool, module->function_count),
        .summaries.module = module,
        .pending = arena_take(arena, module->node_count * sizeof(Node *)),
    };

    /* Callers come last, so a function's callers are all done before it. */
    for (uint32_t i = module->functions.count; i-- > 0;) {
        Function *function = module->functions.items[i];
        marker.called[function->id] |=
            !module->entry.function || function == module->entry.function;
        if (marker.called[function->id]) {
            clean_function(&marker, function);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (marker.called[module->functions.items[i]->id]) {
            module->functions.items[kept++] = module->functions.items[i];
        }
    }
    module->functions.count = kept;
    follow(&marker, &module->globals);
    sweep_list(&marker, &module->globals);
}

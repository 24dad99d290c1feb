/* Liveness of webs. One walk lists the events that matter; each batch then goes backwards over its
 * own stretch of the list, again for as long as a back edge brings something new. */
#include "core/lower/locals/webs.h"

/* All batches together may go over the list this many times. Those left over merge nothing. */
#define MAX_SWEEPS 48

typedef enum {
    EVENT_READ,
    EVENT_WRITE,
    EVENT_WRITE_PART,
    EVENT_UNDEFINE,
    EVENT_JUMP,
    EVENT_LABEL, /* control never falls into one */
    EVENT_LOOP,  /* the label at the start of a loop's body */
} EventKind;

typedef struct {
    uint8_t kind;
    bool is_in_loop;
    union {
        uint32_t label;
        uint32_t batch; /* the web's, which spares most sweeps a look at the web */
    };
    Web *web;
    const Web *source; /* of a write, if that holds the same value */
} Event;

typedef struct {
    Arena *arena;
    Web *const *webs;
    uint32_t *positions; /* by the id of a load: its event */
    uint64_t *live;      /* by label id */
    LIST(Event) events;
    LIST(Batch *) batches;
    uint32_t loops;
} Liveness;

static void add_flow(Liveness *liveness, EventKind kind, const Label *label)
{
    const Event event = {(uint8_t)kind, liveness->loops > 0, .label = label->id};
    LIST_PUSH(liveness->arena, &liveness->events, event);
}

static void add_access(Liveness *liveness, EventKind kind, Web *web, const Web *source)
{
    if (!web) {
        return;
    }
    Batch *batch = web->batch;
    if (!batch->last) {
        batch->first = liveness->events.count;
        batch->number = liveness->batches.count;
        LIST_PUSH(liveness->arena, &liveness->batches, batch);
    }
    const Event event = {(uint8_t)kind, liveness->loops > 0, .batch = batch->number, web, source};
    LIST_PUSH(liveness->arena, &liveness->events, event);
    batch->last = liveness->events.count;
    web->writes = kind == EVENT_READ ? web->writes : liveness->events.count;
}

/* The web that holds a stored value at the time of the store, or NULL. */
static const Web *source_of(const Liveness *liveness, const Node *store)
{
    const Node *value = store->args[1];
    if (!accesses_whole_local(value, OP_LOAD)) {
        return liveness->webs[value->id];
    }
    const Web *web = liveness->webs[value->args[0]->id];
    const bool is_current =
        web && value->parent == store->parent && web->writes < liveness->positions[value->id];
    return is_current ? web : NULL;
}

static void list_accesses(Liveness *liveness, const Node *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->args[i]->parent) {
            add_access(liveness, EVENT_READ, liveness->webs[node->args[i]->id], NULL);
        }
    }
    if (node->op == OP_LOAD || node->op == OP_STORE) {
        const Node *root = ir_pointer_root(node->args[0]);
        Web *web = root->op == OP_VARIABLE ? liveness->webs[root->id] : NULL;
        if (node->op == OP_LOAD) {
            add_access(liveness, EVENT_READ, web, NULL);
            liveness->positions[node->id] = liveness->events.count;
        } else if (root != node->args[0]) {
            add_access(liveness, EVENT_WRITE_PART, web, NULL);
        } else {
            const EventKind kind = node->args[1]->op == OP_UNDEF ? EVENT_UNDEFINE : EVENT_WRITE;
            add_access(liveness, kind, web, source_of(liveness, node));
        }
    }
    add_access(liveness, EVENT_WRITE, liveness->webs[node->id], NULL);
}

static bool goes_into_part(const Node *node)
{
    return node->count && is_local_pointer(node->args[0]) & (node->args[0]->op != OP_VARIABLE);
}

static void list_region(Liveness *liveness, const Region *region);

static void list_construct(Liveness *liveness, const Node *node)
{
    const bool is_loop = node->op == OP_LOOP;
    for (uint32_t i = 0; i < (is_loop ? 1 : node->construct->count); i++) {
        add_flow(liveness, EVENT_JUMP, &ir_region(node, i)->start);
    }
    liveness->loops += is_loop;
    for (uint32_t i = 0; i < node->construct->count; i++) {
        add_flow(liveness, is_loop && i == REGION_BODY ? EVENT_LOOP : EVENT_LABEL,
                 &ir_region(node, i)->start);
        list_region(liveness, ir_region(node, i));
    }
    liveness->loops -= is_loop;
    add_flow(liveness, EVENT_LABEL, &node->construct->end);
}

static void list_region(Liveness *liveness, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        if (touches_web(liveness->webs, node) || goes_into_part(node)) {
            list_accesses(liveness, node);
        }
        if (node->op == OP_EXIT) {
            add_flow(liveness, EVENT_JUMP, node->target);
        } else if (ir_is(node, OP_NESTS)) {
            list_construct(liveness, node);
        }
    }
}

/* What is live before an access, given what is live after it. */
static uint64_t before_access(const Event *event, uint64_t live)
{
    Web *web = event->web;
    if (event->kind == EVENT_READ) {
        return live | web->bit;
    }
    /* The store of an undefined value will be dropped, and so spoils nothing. */
    if (event->kind != EVENT_UNDEFINE) {
        const bool is_copy = event->source && event->source->batch == web->batch;
        web->conflicts |= live & ~web->bit & ~(is_copy ? event->source->bit : 0);
    }
    return event->kind == EVENT_WRITE_PART ? live : live & ~web->bit;
}

/* Returns whether another sweep is needed. */
static bool sweep(const Liveness *liveness, Batch *batch)
{
    bool has_changed = false;
    uint64_t live = 0;
    for (uint32_t i = batch->last; i-- > batch->first;) {
        const Event *event = &liveness->events.items[i];
        if (event->web) {
            live = event->batch == batch->number ? before_access(event, live) : live;
        } else if (event->kind == EVENT_JUMP) {
            live |= liveness->live[event->label];
        } else {
            has_changed |= event->kind == EVENT_LOOP && live != liveness->live[event->label];
            batch->carried |= event->kind == EVENT_LOOP ? live : 0;
            liveness->live[event->label] = live;
            live = 0;
        }
    }
    return has_changed;
}

/* Outside all loops, nothing is written before the first access, nor live after the last. */
static void analyse(const Liveness *liveness, Batch *batch, int64_t *budget)
{
    const Event *events = liveness->events.items;
    while (events[batch->first].is_in_loop) {
        batch->first--;
    }
    while (events[batch->last - 1].is_in_loop) {
        batch->last++;
    }
    while (!batch->is_analysed && *budget > 0) {
        *budget -= batch->last - batch->first;
        batch->is_analysed = !sweep(liveness, batch);
    }
    for (uint32_t i = batch->first; i < batch->last; i++) {
        if (events[i].kind >= EVENT_LABEL) {
            liveness->live[events[i].label] = 0;
        }
    }
}

void webs_find_conflicts(Module *module, const Function *function, Web *const *webs,
                         uint32_t *positions, uint64_t *live)
{
    Liveness liveness = {.arena = module->scratch, .webs = webs};
    liveness.positions = positions;
    liveness.live = live;
    list_region(&liveness, function->body);
    int64_t budget = (int64_t)MAX_SWEEPS * liveness.events.count;
    for (uint32_t i = 0; i < liveness.batches.count && budget > 0; i++) {
        analyse(&liveness, liveness.batches.items[i], &budget);
    }
}

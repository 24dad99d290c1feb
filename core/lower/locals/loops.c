/* The printer writes a `for` if a loop's continuing region is one assignment, and puts a
 * declaration into its head if that comes right before the loop. This brings a counter's stores
 * there. */
#include "core/lower/locals/locals.h"

/* How many nodes a counter's store may move past. */
#define MAX_MOVE 256

typedef struct {
    uint32_t position;
    uint32_t uses;       /* of a value */
    uint32_t last_write; /* of a store: the one before it, to its variable */
} Facts;

typedef struct {
    Builder builder;
    Facts *facts;    /* by node id */
    uint32_t *exits; /* by label id */
    WriteTimes writes;
    uint32_t position;
} Counters;

static void survey_region(Counters *counters, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        Facts *facts = &counters->facts[node->id];
        facts->position = ++counters->position;
        for (uint32_t i = 0; i < node->count; i++) {
            counters->facts[node->args[i]->id].uses++;
        }
        if (node->op == OP_EXIT) {
            counters->exits[node->target->id]++;
        }
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            survey_region(counters, ir_region(node, i));
        }
        if (accesses_whole_local(node, OP_STORE)) {
            facts->last_write = last_write(&counters->writes, node->args[0]);
        }
        note_local_writes(&counters->writes, node, facts->position);
    }
}

static void survey_function(Counters *counters, const Function *function)
{
    const Module *module = counters->builder.module;
    if (!counters->facts) {
        counters->facts = ARENA_ARRAY(module->scratch, Facts, module->node_count);
        counters->writes.times = ARENA_ARRAY(module->scratch, uint32_t, module->node_count);
        counters->exits = ARENA_ARRAY(module->scratch, uint32_t, module->label_count);
    }
    survey_region(counters, function->body);
}

/* The last store to a local before `end`, if it could as well come right before `end`. */
static Node *movable_store(const Node *end, const Node *variable)
{
    Node *node = end->prev;
    for (uint32_t i = 0; node && !ir_is(node, OP_NESTS) && i < MAX_MOVE; i++, node = node->prev) {
        if (may_touch_local(node, variable)) {
            const bool is_plain = node->op == OP_STORE && !(node->flags & NODE_VOLATILE);
            return is_plain && node->args[0] == variable ? node : NULL;
        }
    }
    return NULL;
}

/* Whether a store is like `i += n`, where nothing else has the sum and n comes from outside. */
static bool is_increment(const Counters *counters, const Node *loop, const Node *store)
{
    const Facts *facts = counters->facts;
    const Node *sum = store->args[1];
    if (sum->count != 2 || sum->op < OP_NEGATE || sum->op > OP_F_DIV || facts[sum->id].uses != 1 ||
        sum->parent != store->parent) {
        return false;
    }
    const Node *old = sum->args[0];
    return old->op == OP_LOAD && old->args[0] == store->args[0] && old->parent == store->parent &&
           facts[store->id].last_write < facts[old->id].position &&
           facts[sum->args[1]->id].position < facts[loop->id].position;
}

/* The increment of a local that is read before the body's first construct, which is its test. */
static Node *find_increment(const Counters *counters, const Node *loop)
{
    const Region *body = ir_region(loop, REGION_BODY);
    const Node *node = body->first;
    for (uint32_t i = 0; i < MAX_MOVE && node->type->kind != TYPE_VOID; i++, node = node->next) {
        Node *store =
            accesses_whole_local(node, OP_LOAD) ? movable_store(body->last, node->args[0]) : NULL;
        if (store && is_increment(counters, loop, store)) {
            return store;
        }
    }
    return NULL;
}

static void make_step(const Counters *counters, const Node *loop)
{
    Region *body = ir_region(loop, REGION_BODY);
    Region *continuing = ir_region(loop, REGION_CONTINUING);
    const bool has_one_way_back =
        exits_to(body->last, &body->start) && counters->exits[body->start.id] == 1;
    Node *store = has_one_way_back ? find_increment(counters, loop) : NULL;
    if (!store) {
        return;
    }
    const Builder step = builder_at_end(&counters->builder, continuing);
    Node *sum = store->args[1];
    const uint32_t flags = sum->args[0]->flags & NODE_INTRODUCED;
    ir_remove(continuing->last);
    ir_remove(sum);
    ir_remove(store);
    sum->args[0] = build_load(&step, store->args[0]);
    sum->args[0]->flags |= flags;
    build_insert(&step, sum);
    build_insert(&step, store);
    build_exit(&step, &body->start);
    body->last->target = &continuing->start;
}

static void move_start(Node *loop)
{
    const Node *step = ir_region(loop, REGION_CONTINUING)->last->prev;
    Node *start =
        step && accesses_whole_local(step, OP_STORE) ? movable_store(loop, step->args[0]) : NULL;
    if (start && start->next != loop) {
        ir_remove(start);
        ir_insert(loop->parent, loop, start);
    }
}

static bool lacks_step(const Module *module, const Node *loop)
{
    (void)module;
    return !loop_has_continuing(loop);
}

void locals_recover_counters(Module *module)
{
    NodeSearch loops;
    ir_start_search(&loops, module, OPS(OP_LOOP));
    Counters counters = {.builder.module = module};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        ir_search(&loops, function);
        if (search_has(&loops, lacks_step)) {
            survey_function(&counters, function);
        }
        for (uint32_t j = 0; j < loops.count; j++) {
            if (lacks_step(module, loops.items[j])) {
                make_step(&counters, loops.items[j]);
            }
            move_start(loops.items[j]);
        }
    }
}

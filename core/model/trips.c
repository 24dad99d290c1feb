#include "core/model/trips.h"

#include "core/ir/fold.h"
#include "core/model/algebra.h"

#define MAX_FOLDED_OPERANDS 4

/* What holds of a node in one pass. A construct has one once it has been entered. */
typedef struct {
    Node *constant; /* or NULL */
    uint32_t pass;
} Fact;

struct TripCounter {
    Module *module;
    Fact *facts;       /* by node id */
    uint32_t *reached; /* by label id: in which pass */
    uint32_t pass;     /* numbered through all loops, so that the tables need no clearing */
};

typedef struct {
    TripCounter *counter;
    const Label *header;
    bool follows_all; /* of the header's phis, and not only counters */
    Node **next;      /* the constants that the header's phis get for the next pass */
    Trips trips;
} Trial;

/* An undefined value might be any, and so does not count. */
static Node *constant_or_null(Node *value)
{
    return value && value->op == OP_CONSTANT ? value : NULL;
}

/* A constant, or else the value itself. */
static Node *known(const Trial *trial, Node *value)
{
    const Fact *fact = value->op == OP_CONSTANT ? NULL : &trial->counter->facts[value->id];
    return fact && fact->pass == trial->counter->pass && fact->constant ? fact->constant : value;
}

static void learn(const Trial *trial, const Node *node, Node *constant)
{
    trial->counter->facts[node->id] = (Fact){constant, trial->counter->pass};
}

static bool is_reached(const Trial *trial, const Label *label)
{
    return trial->counter->reached[label->id] == trial->counter->pass;
}

/* Whether a phi's next value is one arithmetic step from it. */
static bool is_counter(const Node *phi, const Node *next)
{
    while (next->op == OP_BITCAST) {
        next = next->args[0];
    }
    for (uint32_t i = 0; next->op != OP_SELECT && i < next->count; i++) {
        const Node *operand = next->args[i];
        if ((operand->op == OP_BITCAST ? operand->args[0] : operand) == phi) {
            return true;
        }
    }
    return false;
}

static void arrive(const Trial *trial, const Label *label, Node *const *values)
{
    const bool is_first = !is_reached(trial, label);
    for (uint32_t i = 0; i < label->phis.count; i++) {
        Node *phi = label->phis.items[i];
        Node *value = constant_or_null(known(trial, values[i]));
        if (label == trial->header) {
            const bool is_followed = trial->follows_all || is_counter(phi, values[i]);
            trial->next[i] = is_followed && (is_first || trial->next[i] == value) ? value : NULL;
        } else {
            learn(trial, phi, is_first || known(trial, phi) == value ? value : NULL);
        }
    }
    trial->counter->reached[label->id] = trial->counter->pass;
}

static bool is_free(const Node *node)
{
    return (ir_only_moves(node) && node->op != OP_LOAD) || node->op == OP_CONSTRUCT ||
           type_is_handle(node->type);
}

static void run_operation(Trial *trial, const Node *node)
{
    Node *args[MAX_FOLDED_OPERANDS];
    bool may_fold = type_is_scalar(node->type) && node->count <= MAX_FOLDED_OPERANDS;
    for (uint32_t i = 0; may_fold && i < node->count; i++) {
        args[i] = known(trial, node->args[i]);
        may_fold = args[i]->op != OP_UNDEF;
    }
    Node sketch = *node;
    sketch.args = args;
    Node *value = may_fold ? ir_fold_operation(trial->counter->module, &sketch) : NULL;
    if (may_fold && !value && node->type->kind == TYPE_BOOL) {
        value = model_compare_with_bound(trial->counter->module, &sketch);
    }
    learn(trial, node, constant_or_null(value));
    trial->trips.cost += !value && !is_free(node) && !ir_is(node, OP_ENDS);
    if (node->op == OP_ELEMENT && node->type->space <= SPACE_PRIVATE) {
        trial->trips.fixes_index |= known(trial, node->args[1]) != node->args[1];
    }
}

static void run_region(Trial *trial, const Region *region);

/* Returns whether its end is reached. */
static bool run_construct(Trial *trial, const Node *node)
{
    const Node *selector =
        ir_own_operands(node) ? constant_or_null(known(trial, node->args[0])) : NULL;
    const Region *chosen =
        selector && node->op == OP_SWITCH ? ir_chosen_case(node, selector) : NULL;
    learn(trial, node, NULL);
    Node *const *entry = node->args + ir_own_operands(node);
    for (uint32_t i = 0; i < node->construct->count; i++) {
        const Region *region = ir_region(node, i);
        const bool is_entered = node->op == OP_LOOP ? i == REGION_BODY
                                : node->op == OP_IF
                                    ? !selector || i == !selector->bits
                                    : !chosen || region->start.id == chosen->start.id;
        if (is_entered) {
            arrive(trial, &region->start, entry);
        }
        entry += node->op == OP_SWITCH ? region->start.phis.count : 0;
        if (is_reached(trial, &region->start)) {
            run_region(trial, region);
        }
    }
    return is_reached(trial, &node->construct->end);
}

static void run_region(Trial *trial, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        if (node->op == OP_EXIT) {
            const TripCounter *counter = trial->counter;
            if (counter->facts[node->target->construct->id].pass == counter->pass) {
                arrive(trial, node->target, node->args);
            }
        } else if (!ir_is(node, OP_NESTS)) {
            run_operation(trial, node);
        } else if (!run_construct(trial, node)) {
            return;
        }
    }
}

/* Starts a pass. Returns whether it differs from the last, which it must if the loop is to end. */
static bool start_pass(const Trial *trial)
{
    const NodeList *phis = &trial->header->phis;
    bool differs = trial->trips.passes == 0;
    for (uint32_t i = 0; i < phis->count; i++) {
        differs |= constant_or_null(known(trial, phis->items[i])) != trial->next[i];
    }
    trial->counter->pass++;
    learn(trial, trial->header->construct, NULL);
    for (uint32_t i = 0; i < phis->count; i++) {
        learn(trial, phis->items[i], trial->next[i]);
    }
    return differs;
}

Trips model_count_trips(TripCounter *counter, const Node *loop, uint32_t max_passes,
                        uint32_t max_cost)
{
    const Region *continuing = ir_region(loop, REGION_CONTINUING);
    Trial trial = {.counter = counter,
                   .follows_all = max_cost == 0,
                   .header = &ir_region(loop, REGION_BODY)->start,
                   .next = ARENA_ARRAY(counter->module->scratch, Node *, loop->count)};
    for (uint32_t i = 0; i < loop->count; i++) {
        trial.next[i] = constant_or_null(loop->args[i]);
    }
    while (trial.trips.passes < max_passes && trial.trips.cost <= max_cost && start_pass(&trial)) {
        trial.trips.passes++;
        run_region(&trial, trial.header->region);
        if (is_reached(&trial, &continuing->start)) {
            run_region(&trial, continuing);
        }
        if (!is_reached(&trial, trial.header) && trial.trips.cost <= max_cost) {
            return trial.trips;
        }
    }
    return (Trips){0};
}

TripCounter *model_new_trip_counter(Module *module)
{
    TripCounter *counter = ARENA_NEW(module->scratch, TripCounter);
    *counter = (TripCounter){module, ARENA_ARRAY(module->scratch, Fact, module->node_count),
                             ARENA_ARRAY(module->scratch, uint32_t, module->label_count), 1};
    return counter;
}

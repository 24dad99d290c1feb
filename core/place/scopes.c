/* Carries values out of their scope, and declares each variable as late and as deep as it can be.
 */
#include "core/ir/builder.h"
#include "core/place/state.h"

static bool is_in_sight(const Placement *placement, const Node *from, const Node *later)
{
    return node_state(placement, later)->position <= region_state(placement, from->parent)->end;
}

/* The latest statement from which both of these are in sight. */
static Node *common_anchor(const Placement *placement, Node *first, Node *second)
{
    if (!first) {
        return second;
    }
    const bool in_order =
        node_state(placement, first)->position <= node_state(placement, second)->position;
    Node *earlier = in_order ? first : second;
    while (!is_in_sight(placement, earlier, in_order ? second : first)) {
        earlier = earlier->parent->start.construct;
    }
    return earlier;
}

static void find_anchors(const Placement *placement)
{
    for (uint32_t i = 0; i < placement->order.count; i++) {
        Node *node = placement->order.items[i];
        NodeState *state = node_state(placement, node);
        state->anchor = state->fate >= FATE_NAMED ? node : NULL;
        state->last_use = state->anchor ? state->position : 0;
    }
    for (uint32_t i = placement->order.count; i-- > 0;) {
        const Node *node = placement->order.items[i];
        const NodeState *user = node_state(placement, node);
        for (uint32_t j = 0; user->anchor && j < node->count; j++) {
            NodeState *state = node_state(placement, node->args[j]);
            if (state->fate == FATE_INLINE) {
                state->anchor = common_anchor(placement, state->anchor, user->anchor);
                state->last_use =
                    user->last_use > state->last_use ? user->last_use : state->last_use;
            }
        }
    }
}

typedef struct {
    Node *user;
    uint32_t operand;
    Function *function;
} FarUse;

typedef LIST(FarUse) FarUses;

static bool is_far(const Placement *placement, const Node *user, const Node *value)
{
    return node_state(placement, value)->fate == FATE_NAMED &&
           node_state(placement, user)->last_use > region_state(placement, value->parent)->end;
}

/* Makes room for the nodes that carrying adds: a variable, a store and a load for each use. */
static void grow_states(Placement *placement, uint32_t count)
{
    Module *module = placement->module;
    NodeState *nodes = ARENA_ARRAY(module->arena, NodeState, module->node_count + count);
    memcpy(nodes, placement->nodes, module->node_count * sizeof *nodes);
    placement->nodes = nodes;
}

static Node *store_in_variable(const Placement *placement, Function *function, Node *value)
{
    const Builder after = {placement->module, function, value->parent, value->next};
    Node *variable = build_temporary(&after, value->type, value->name, REASON_SCOPE);
    node_state(placement, build_store(&after, variable, value))->fate = FATE_STATEMENT;
    return variable;
}

static void load_operand(const Placement *placement, Node *user, uint32_t operand, Node *variable)
{
    const Builder before = {placement->module, NULL, user->parent, user};
    user->args[operand] = build_load(&before, variable);
    node_state(placement, user->args[operand])->fate = FATE_INLINE;
}

static void carry_per_use(Placement *placement, const FarUses *uses)
{
    grow_states(placement, 3 * uses->count);
    for (uint32_t i = 0; i < uses->count; i++) {
        const FarUse use = uses->items[i];
        load_operand(placement, use.user, use.operand,
                     store_in_variable(placement, use.function, use.user->args[use.operand]));
    }
}

/* The variable takes the place of the value's name, for the uses in its scope too. */
static void carry_once(Placement *placement, const FarUses *uses)
{
    Module *module = placement->module;
    uint32_t added = 0;
    Node **variables = ARENA_ARRAY(module->arena, Node *, module->node_count);
    for (uint32_t i = 0; i < uses->count; i++) {
        Node *value = uses->items[i].user->args[uses->items[i].operand];
        added += variables[value->id] ? 0 : 2 + node_state(placement, value)->uses;
        variables[value->id] = value;
    }
    grow_states(placement, added);
    for (uint32_t i = 0; i < uses->count; i++) {
        Node *value = uses->items[i].user->args[uses->items[i].operand];
        if (variables[value->id] == value) {
            variables[value->id] = store_in_variable(placement, uses->items[i].function, value);
            node_state(placement, value)->fate = FATE_INLINE;
            if (placement->carried) {
                *map_slot(module->arena, placement->carried, variables[value->id]->id, 0) = value;
            }
        }
    }
    for (uint32_t i = 0; i < placement->order.count; i++) {
        Node *user = placement->order.items[i];
        for (uint32_t j = 0; node_state(placement, user)->fate && j < user->count; j++) {
            if (variables[user->args[j]->id]) {
                load_operand(placement, user, j, variables[user->args[j]->id]);
            }
        }
    }
}

LanguageCounts place_carry(Placement *placement, SpillSetting spill, bool rewrite)
{
    Module *module = placement->module;
    LanguageCounts counts = {0};
    FarUses uses = {0};
    Map carried = {0};
    if (!placement->has_escapes) {
        return counts;
    }
    find_anchors(placement);
    Function *const *function = module->functions.items;
    for (uint32_t i = 0; i < placement->order.count; i++) {
        Node *user = placement->order.items[i];
        function += i >= region_state(placement, (*function)->body)->end;

        for (uint32_t j = 0; j < user->count; j++) {
            if (is_far(placement, user, user->args[j])) {
                LIST_PUSH(module->arena, &uses, ((FarUse){user, j, *function}));
                *map_slot(module->arena, &carried, user->args[j]->id, 0) = user;
            }
        }
    }
    counts.scope_spills = spill == SPILL_ONCE ? carried.count : uses.count;
    counts.spills_avoided = uses.count - counts.scope_spills;
    counts.temporaries = spill == SPILL_ONCE ? 0 : uses.count;
    if (rewrite && uses.count) {
        (spill == SPILL_ONCE ? carry_once : carry_per_use)(placement, &uses);
        place_survey(placement);
    }
    return counts;
}

static bool is_local(const Node *value)
{
    return value->op == OP_VARIABLE && value->type->space == SPACE_FUNCTION;
}

/* Gives each variable its anchor. In a variable, `uses` counts those that are no plain store and
 * are evaluated at the anchor itself. */
static void anchor_variables(const Placement *placement)
{
    for (uint32_t i = 0; i < placement->order.count; i++) {
        const Node *user = placement->order.items[i];
        const NodeState *use = node_state(placement, user);
        for (uint32_t j = 0; use->anchor && j < user->count; j++) {
            if (!is_local(user->args[j])) {
                continue;
            }
            NodeState *state = node_state(placement, user->args[j]);
            Node *anchor = common_anchor(placement, state->anchor, use->anchor);
            state->uses = anchor == state->anchor ? state->uses : 0;
            state->uses += anchor == use->anchor && !(user->op == OP_STORE && j == 0);
            state->anchor = anchor;
            state->last_use = use->last_use > state->last_use ? use->last_use : state->last_use;
        }
    }
}

static void declare(const Placement *placement, const Node *variable)
{
    NodeState *state = node_state(placement, variable);
    Node *anchor = state->anchor;
    if (anchor->op == OP_STORE && anchor->args[0] == variable && !state->uses) {
        return;
    }
    /* An author's variable may keep its value from one iteration to the next. */
    const bool lasts = !(variable->flags & NODE_INTRODUCED) || (variable->flags & NODE_LASTING);
    while (lasts && region_state(placement, anchor->parent)->loop) {
        anchor = region_state(placement, anchor->parent)->loop;
    }
    state->anchor = NULL;
    state->next_declared = node_state(placement, anchor)->next_declared;
    node_state(placement, anchor)->next_declared = variable;
}

/* Whether a local's first use is to take a copy of a parameter, which has no other. */
static bool is_parameter_copy(const Placement *placement, const Function *function,
                              const Node *variable)
{
    const Node *store = node_state(placement, variable)->anchor;
    if (!placement->assigns_parameters || function == placement->module->entry.function ||
        store->op != OP_STORE || store->args[0] != variable || store->parent != function->body) {
        return false;
    }
    const Node *value = store->args[1];
    return value->op == OP_PARAMETER && node_state(placement, value)->uses == 1 &&
           !ir_names_differ(variable->name, value->name);
}

void place_declare(Placement *placement, LanguageCounts *counts)
{
    const Module *module = placement->module;
    find_anchors(placement);
    anchor_variables(placement);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = module->functions.items[i];
        for (uint32_t j = function->locals.count; j-- > 0;) {
            const Node *variable = function->locals.items[j];
            const Node *anchor = node_state(placement, variable)->anchor;
            if (anchor && is_parameter_copy(placement, function, variable)) {
                node_state(placement, anchor)->fate = FATE_NONE;
                counts->locals -= !is_authors(variable);
                counts->temporaries -= !is_authors(variable);
            } else if (anchor) {
                declare(placement, variable);
                counts->locals += is_authors(variable);
            }
        }
    }
}

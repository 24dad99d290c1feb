/* Carries values out of their scope, and declares each variable as late and as deep as it can be.
 */
#include "core/ir/builder.h"
#include "core/place/state.h"

static Position later(Position first, Position second)
{
    return first > second ? first : second;
}

/* The latest statement from which both of these are in sight. */
static inline Position common_anchor(const NodeState *states, Position first, Position second)
{
    if (!first) {
        return second;
    }
    Position earlier = first < second ? first : second;
    while (later(first, second) > states[earlier].scope->end) {
        earlier = states[earlier].scope->construct;
    }
    return earlier;
}

/* A statement evaluates itself. */
static inline void anchor_statement(NodeState *state, Position at)
{
    state->anchor = state->last_use = state->fate >= FATE_NAMED ? at : 0;
}

static inline bool is_far(const NodeState *states, Use use)
{
    const NodeState *value = &states[use.value];
    return (value->fate == FATE_NAMED) & (states[use.user].last_use > value->scope->end);
}

/* Backwards, so that each user is anchored before its operands. Counts the far uses. */
static uint32_t anchor_operands(const Placer *placer)
{
    NodeState *states = placer->states;
    uint32_t far_uses = 0;
    for (uint32_t i = placer->value_uses.count; i-- > 0;) {
        const Use use = placer->value_uses.items[i];
        const NodeState *user = &states[use.user];
        NodeState *value = &states[use.value];
        if (value->fate == FATE_INLINE && user->anchor) {
            value->anchor = common_anchor(states, value->anchor, user->anchor);
            value->last_use = later(value->last_use, user->last_use);
        } else {
            far_uses += is_far(states, use);
        }
    }
    return far_uses;
}

uint32_t place_count_far_uses(const Placer *placer)
{
    if (!placer->has_escapes) {
        return 0;
    }
    for (Position at = placer->first; at < placer->end; at++) {
        anchor_statement(&placer->states[at], at);
    }
    return anchor_operands(placer);
}

/* Gives the number of far uses. */
static uint32_t publish_and_anchor(const Placer *placer)
{
    uint8_t *verdicts = placer->placement->verdicts;
    NodeState *states = placer->states;
    for (Position at = placer->first, end = placer->end; at < end; at++) {
        NodeState *state = &states[at];
        anchor_statement(state, at);
        verdicts[state->node->id] = (uint8_t)(state->fate | (state->history ? 0 : VERDICT_DEAD));
    }
    return anchor_operands(placer);
}

static void set_fate(const Placer *placer, const Node *node, Fate fate)
{
    placer->placement->verdicts[node->id] = (uint8_t)fate;
}

static Node *store_in_variable(Placer *placer, Node *value)
{
    place_reserve(placer, 2);
    const Builder after = {placer->module, placer->function, value->parent, value->next};
    Node *variable = build_temporary(&after, value->type, value->name, REASON_SCOPE);
    set_fate(placer, build_store(&after, variable, value), FATE_STATEMENT);
    return variable;
}

static void load_operand(Placer *placer, Use use, Node *variable)
{
    place_reserve(placer, 1);
    Node *user = placer->states[use.user].node;
    const Builder before = {placer->module, NULL, user->parent, user};
    user->args[use.operand] = build_load(&before, variable);
    set_fate(placer, user->args[use.operand], FATE_INLINE);
}

static void carry_per_use(Placer *placer)
{
    for (uint32_t i = 0; i < placer->value_uses.count; i++) {
        const Use use = placer->value_uses.items[i];
        if (is_far(placer->states, use)) {
            load_operand(placer, use, store_in_variable(placer, placer->states[use.value].node));
        }
    }
}

/* The variable takes the place of the value's name, for the uses in its scope too. Returns how many
 * values it carries. */
static uint32_t carry_once(Placer *placer)
{
    Arena *arena = placer->module->arena;
    Node **variables = ARENA_ARRAY(arena, Node *, placer->end);
    uint32_t count = 0;
    for (uint32_t i = 0; i < placer->value_uses.count; i++) {
        const Use use = placer->value_uses.items[i];
        if (is_far(placer->states, use) && !variables[use.value]) {
            Node *value = placer->states[use.value].node;
            variables[use.value] = store_in_variable(placer, value);
            set_fate(placer, value, FATE_INLINE);
            count++;
            if (placer->records_reasons) {
                *map_slot(arena, &placer->placement->carried, variables[use.value]->id, 0) = value;
            }
        }
    }
    for (uint32_t i = 0; i < placer->value_uses.count; i++) {
        const Use use = placer->value_uses.items[i];
        if (variables[use.value] && placer->states[use.user].fate != FATE_NONE) {
            load_operand(placer, use, variables[use.value]);
        }
    }
    return count;
}

LanguageCounts place_carry(Placer *placer, SpillSetting spill)
{
    const uint32_t far_uses = publish_and_anchor(placer);
    LanguageCounts counts = {0};
    if (!far_uses) {
        return counts;
    }
    if (spill == SPILL_ONCE) {
        counts.scope_spills = carry_once(placer);
        counts.spills_avoided = far_uses - counts.scope_spills;
    } else {
        carry_per_use(placer);
        counts.scope_spills = counts.temporaries = far_uses;
    }
    place_survey(placer);
    for (Position at = placer->first; at < placer->end; at++) {
        placer->states[at].fate = (uint8_t)place_fate(placer->placement, placer->states[at].node);
    }
    publish_and_anchor(placer);
    return counts;
}

/* Gives each variable its anchor, and leaves in `mentions` the uses that are evaluated there. */
static void anchor_variables(const Placer *placer)
{
    NodeState *states = placer->states;
    for (uint32_t i = 0; i < placer->local_uses.count; i++) {
        const Use use = placer->local_uses.items[i];
        const NodeState *user = &states[use.user];
        NodeState *state = &states[use.value];
        if (user->anchor) {
            const Position anchor = common_anchor(states, state->anchor, user->anchor);
            state->mentions = anchor == state->anchor ? state->mentions : 0;
            state->mentions += anchor == user->anchor;
            state->anchor = anchor;
            state->last_use = later(state->last_use, user->last_use);
        }
    }
}

static void set_link(const Placer *placer, const Node *node, VerdictBit kind, const Node *other)
{
    placer->placement->verdicts[node->id] |= (uint8_t)kind;
    placer->placement->links[node->id] = other;
}

static void declare_before_use(const Placer *placer, const Node *variable, Position anchor)
{
    /* An author's variable may keep its value from one iteration to the next. */
    const bool lasts = !(variable->flags & NODE_INTRODUCED) || (variable->flags & NODE_LASTING);
    while (lasts && placer->states[anchor].scope->loop) {
        anchor = placer->states[anchor].scope->loop;
    }
    const Node *statement = placer->states[anchor].node;
    set_link(placer, variable, VERDICT_HAS_NEXT, place_next_declared(placer->placement, statement));
    set_link(placer, statement, VERDICT_HAS_NEXT, variable);
}

/* Whether a store that declares a local takes a copy of a parameter, which has no other use. */
static bool is_parameter_copy(const Placer *placer, const Node *store)
{
    const Node *value = store->args[1];
    return value->op == OP_PARAMETER && placer->assigns_parameters &&
           placer->function != placer->module->entry.function &&
           store->parent == placer->function->body && state_of(placer, value)->uses == 1 &&
           !ir_names_differ(store->args[0]->name, value->name);
}

static void declare(Placer *placer, const Node *variable, const NodeState *state)
{
    const Node *anchor = placer->states[state->anchor].node;
    if (anchor->op != OP_STORE || anchor->args[0] != variable || state->mentions > 1) {
        declare_before_use(placer, variable, state->anchor);
        return;
    }
    placer->placement->verdicts[anchor->id] |= VERDICT_DECLARES;
    if (is_parameter_copy(placer, anchor)) {
        LIST_PUSH(placer->module->arena, &placer->parameter_copies, anchor);
    }
}

uint32_t place_declare(Placer *placer)
{
    const NodeList *locals = &placer->function->locals;
    uint32_t authors = 0;
    anchor_variables(placer);
    for (uint32_t i = locals->count; i-- > 0;) {
        const Node *variable = locals->items[i];
        const NodeState *state = state_of(placer, variable);
        placer->placement->positions[variable->id] = state->last_use;
        if (state->anchor) {
            declare(placer, variable, state);
            authors += is_authors(variable);
        }
    }
    return authors;
}

void place_merge_parameters(const Placer *placer, LanguageCounts *counts)
{
    for (uint32_t i = 0; i < placer->parameter_copies.count; i++) {
        const Node *store = placer->parameter_copies.items[i];
        placer->placement->verdicts[store->id] &= (uint8_t)~VERDICT_FATE;
        set_link(placer, store->args[0], VERDICT_IS_PARAMETER, store->args[1]);
        counts->locals--;
        counts->temporaries -= !is_authors(store->args[0]);
    }
}

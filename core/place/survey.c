#include "core/place/state.h"

#define FIRST_USES 256

typedef struct {
    Placer *placer;
    History *history;
    uint32_t company, companies;
    /* The position of the outermost construct that an exit has left; 0 for the function. */
    Position outermost_left;
} Survey;

static History *add_history(const Survey *survey, History *before, History *other)
{
    History *history = arena_take(survey->placer->module->scratch, sizeof *history);
    *history = (History){.before = before, .other = other, .position = survey->placer->end - 1};
    return history;
}

static History *meet(const Survey *survey, History *first, History *second)
{
    if (!first || !second || first == second) {
        return first ? first : second;
    }
    return add_history(survey, first, second);
}

static void note_leaving(Survey *survey, Position position)
{
    survey->outermost_left = position < survey->outermost_left ? position : survey->outermost_left;
}

static Scope *scope_of(const Placer *placer, const Region *region)
{
    return &placer->scopes[region->start.id];
}

static void survey_region(Survey *survey, const Region *region);

static void survey_construct(Survey *survey, const Node *node, Position loop)
{
    const Placer *placer = survey->placer;
    const Position position = placer->end - 1;
    const uint32_t company = survey->company;
    const Position left_before = survey->outermost_left;
    const bool is_loop = node->op == OP_LOOP;
    History *entry = survey->history;
    entry = is_loop && entry ? add_history(survey, entry, NULL) : entry;
    survey->outermost_left = UINT32_MAX;
    Scope *end = &placer->scopes[node->construct->end.id];
    end->arriving = NULL;
    for (uint32_t i = 0; i < node->construct->count; i++) {
        *scope_of(placer, ir_region(node, i)) =
            (Scope){.construct = position, .loop = is_loop ? position : loop};
    }
    for (uint32_t i = 0; i < node->construct->count; i++) {
        const Region *region = ir_region(node, i);
        const bool is_continuing = is_loop && i == REGION_CONTINUING;
        survey->history = is_continuing ? scope_of(placer, region)->arriving : entry;
        survey->company = ++survey->companies;
        survey_region(survey, region);
    }
    if (is_loop && entry) {
        entry->other = scope_of(placer, ir_region(node, REGION_BODY))->arriving;
    }
    survey->history = end->arriving;
    survey->company = survey->outermost_left >= position ? company : ++survey->companies;
    note_leaving(survey, left_before);
}

static void survey_end(Survey *survey, const Node *node)
{
    if (node->op == OP_EXIT) {
        History **arriving = &survey->placer->scopes[node->target->id].arriving;
        *arriving = meet(survey, *arriving, survey->history);
        note_leaving(survey, position_of(survey->placer, node->target->construct));
    } else if (survey->history) {
        note_leaving(survey, 0);
    }
}

static void survey_effects(Survey *survey, NodeState *state)
{
    const Node *node = state->node;
    const Placer *placer = survey->placer;
    bool is_repeatable = true;
    const Effects effects =
        node->op == OP_LOAD ? ir_load_effects(node, &is_repeatable) : ir_effects(node);
    if (placer->function != placer->module->entry.function) {
        ir_add_to_summary(placer->function, node, effects);
    }
    state->reads = effects.reads;
    state->traits |=
        (uint8_t)((effects_are_visible(effects) ? TRAIT_EFFECT : 0) |
                  (effects.flags & OP_CONVERGENT ? TRAIT_CONVERGENT : 0) |
                  (effects.flags & OP_DISCARDS ? TRAIT_DISCARDS : 0) |
                  (effects.reads ? TRAIT_READS : 0) | (is_repeatable ? 0 : TRAIT_COSTLY));
    state->roles |= effects_are_visible(effects) ? ROLE_KEPT : 0;
    if (effects.writes && survey->history) {
        survey->history = add_history(survey, survey->history, NULL);
        survey->history->writer = node;
        survey->history->writes = effects.writes;
    }
    if (effects.flags & OP_DISCARDS) {
        survey->company = ++survey->companies;
        note_leaving(survey, 0);
    }
}

/* Pointers and handles cannot be named. Buffer addresses can, but not the steps taken from them. */
static uint8_t roles_of(const Node *node)
{
    const bool is_reference = type_is_reference(node->type);
    const bool is_step = ir_is_step(node);
    return (uint8_t)((node->type->kind == TYPE_VOID) * ROLE_KEPT |
                     (is_reference | is_step) * ROLE_REBUILT |
                     ((node->flags & NODE_AUTHORED) != 0) * ROLE_AUTHORED |
                     ((node->flags & NODE_INTRODUCED) != 0) * ROLE_INTRODUCED |
                     (node->op == OP_LOAD) * ROLE_LOAD | (node->op == OP_EXTRACT) * ROLE_EXTRACT);
}

/* Even an empty list gets its items, since readers add offsets to them. */
static inline void reserve_uses(Arena *arena, Uses *uses, uint32_t more)
{
    if (uses->count + more >= uses->capacity) {
        uses->capacity = 2 * (uses->count + more) + FIRST_USES;
        uses->items =
            arena_copy(arena, uses->items, uses->count * sizeof(Use), uses->capacity * sizeof(Use));
    }
}

/* Each use is written to both lists, and only the right one grows: no branch could be predicted.
 * Gives the number of those that are values in a region. */
static uint32_t record_uses(Placer *placer, const Node *node, Position user)
{
    const uint32_t count = node->count;
    reserve_uses(placer->module->scratch, &placer->value_uses, count);
    reserve_uses(placer->module->scratch, &placer->local_uses, count);
    const Position first = placer->first;
    Use *values = placer->value_uses.items;
    Use *locals = placer->local_uses.items;
    const uint32_t before = placer->value_uses.count;
    uint32_t value_count = before;
    uint32_t local_count = placer->local_uses.count;
    for (uint32_t i = 0; i < count; i++) {
        const Position value = position_of(placer, node->args[i]);
        /* Copying one to the other would wait for the stores of its parts. */
        values[value_count] = (Use){user, value, i, 0};
        locals[local_count] = (Use){user, value, i, 0};
        value_count += value >= first;
        local_count += value - 1 < first - 1;
    }
    placer->value_uses.count = value_count;
    placer->local_uses.count = local_count;
    return value_count - before;
}

static void survey_region(Survey *survey, const Region *region)
{
    Placer *placer = survey->placer;
    Scope *scope = scope_of(placer, region);
    FOR_EACH_NODE (node, region) {
        ir_prefetch_after(node);
        const Position at = placer->end++;
        placer->placement->positions[node->id] = at;
        NodeState *state = &placer->states[at];
        state->node = node;
        state->scope = scope;
        state->history = survey->history;
        state->reads = 0;
        state->first_use = placer->value_uses.count;
        state->own_size = (node->op != OP_LOAD) + node->count - record_uses(placer, node, at);
        state->company = survey->company;
        state->uses = state->mentions = 0;
        state->traits = ir_only_moves(node) ? 0 : TRAIT_COSTLY;
        state->roles = roles_of(node);
        if (ir_may_have_effects(node)) {
            survey_effects(survey, state);
        }
        if (ir_is(node, OP_NESTS)) {
            survey_construct(survey, node, scope->loop);
        } else if (ir_is(node, OP_ENDS)) {
            survey_end(survey, node);
        }
    }
    scope->end = placer->end - 1;
}

/* Backwards, so that a use by a dead node does not count. */
static void count_uses(Placer *placer)
{
    NodeState *states = placer->states;
    bool has_escapes = false;
    for (uint32_t i = placer->value_uses.count; i-- > 0;) {
        const Use use = placer->value_uses.items[i];
        const NodeState *user = &states[use.user];
        NodeState *value = &states[use.value];
        if (is_live(user)) {
            const uint32_t mentions = user->mentions;
            value->uses++;
            value->mentions += user->roles & ROLE_EXTRACT ? mentions : 1;
            has_escapes |= use.user > value->scope->end;
        }
    }
    placer->has_escapes = has_escapes;
    for (uint32_t i = 0; i < placer->local_uses.count; i++) {
        const Use use = placer->local_uses.items[i];
        states[use.value].uses += is_live(&states[use.user]);
    }
}

/* Once for both choices of fates, which then pass over most uses with a single test. */
static void find_hazards(const Placer *placer)
{
    Use *uses = placer->value_uses.items;
    for (uint32_t i = 0, count = placer->value_uses.count; i < count; i++) {
        const NodeState *user = &placer->states[uses[i].user];
        const NodeState *value = &placer->states[uses[i].value];
        const bool is_repeated = (value->uses > 1) | (user->scope->loop > uses[i].value);
        const bool is_rebuilt = value->roles & ROLE_REBUILT;
        uses[i].hazards =
            (uint32_t)(TRAIT_EFFECT | TRAIT_CONVERGENT | is_repeated * TRAITS_UNREPEATABLE |
                       is_rebuilt * TRAITS_ALL | (value->history != user->history) * TRAIT_READS);
    }
}

static void add_variables(Placer *placer, const NodeList *variables)
{
    for (uint32_t i = 0; i < variables->count; i++) {
        placer->placement->positions[variables->items[i]->id] = placer->end;
        NodeState *state = &placer->states[placer->end++];
        state->uses = state->anchor = state->last_use = 0;
        state->fate = FATE_NONE;
    }
}

void place_survey(Placer *placer)
{
    Function *function = placer->function;
    if (placer->state_capacity < placer->capacity) {
        /* With position 0, and one that ends the last node's uses. */
        placer->state_capacity = placer->capacity;
        placer->states =
            arena_take(placer->module->scratch, (placer->capacity + 2) * sizeof(NodeState));
        placer->states[0] = (NodeState){0};
    }
    placer->end = 1;
    add_variables(placer, &function->parameters);
    add_variables(placer, &function->locals);
    placer->first = placer->end;
    placer->value_uses.count = placer->local_uses.count = 0;
    ir_clear_summary(function);
    Survey survey = {.placer = placer};
    survey.history = add_history(&survey, NULL, NULL);
    *scope_of(placer, function->body) = (Scope){0};
    survey_region(&survey, function->body);
    placer->states[placer->end].first_use = placer->value_uses.count;
    count_uses(placer);
    find_hazards(placer);
}

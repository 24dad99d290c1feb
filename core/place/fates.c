/* Chooses what is inline and what is named, in one walk.
 *
 * A value starts inline. Each use then asks whether the value, with all that is inline in it, can
 * move from where it stands to the use. Moves compose, so each use looks only at its own stretch.
 */
#include "core/place/state.h"

/* Compilers limit the nesting of brackets, and readers do too. */
#define MAX_EXPRESSION_DEPTH 32
/* An expression of more nodes than this reads better with a name that its author gave a part. */
#define MAX_UNNAMED_SIZE 64
#define MIN_NAMED_SIZE 12
/* What is repeated must be short: `lights[i].position.xyz` has a depth of five. */
#define MAX_REPEATED_DEPTH 8
/* How many tokens a name must save, where nothing else calls for it. */
#define TOKENS_WORTH_A_NAME 24
/* The steps that one question may take. When they run out, the value is named. */
#define SEARCH_BUDGET 512

/* What must have a name, if anything, and why. */
typedef struct {
    NodeState *value;
    Reason reason;
    const Node *cause;
} Need;

typedef struct {
    Placer *placer;
    int budget;
    const Node *writer; /* of a spoiled read */
    NodeState *spoiled; /* the one read that a write spoils */
    NodeState *owner; /* the nearest value around it that was a variable, or else the read itself */
    bool hopeless;    /* there are several, or the budget ran out */
} Search;

static Position position_at(const Placer *placer, const NodeState *state)
{
    return (Position)(state - placer->states);
}

/* The uses of its operands run up to the next node's. */
static const Use *uses_by(const Placer *placer, const NodeState *user)
{
    return placer->value_uses.items + user->first_use;
}

#define FOR_EACH_OPERAND(use, placer, user)                                                        \
    for (const Use *(use) = uses_by(placer, user), *end = uses_by(placer, (user) + 1);             \
         (use) < end; (use)++)

/* Whether it matters where an operand is evaluated. It does not for a name, or for a chain of
 * constant steps. */
static bool can_be_disturbed(const Tree *tree)
{
    return (tree->reads | tree->traits | (tree->depth > MAX_REPEATED_DEPTH)) != 0;
}

static bool spend(Search *search)
{
    search->hopeless |= search->budget-- <= 0;
    return !search->hopeless;
}

static void find_spoiled_reads(Search *search, NodeState *value, NodeState *owner,
                               const History *write)
{
    const Placer *placer = search->placer;
    if (value->fate != FATE_INLINE || !(value->tree.reads & write->writes) || !spend(search)) {
        return;
    }
    owner = value->roles & ROLE_AUTHORED ? value : owner;
    const Node *whole = value->roles & ROLE_EXTRACT ? value->node->args[0] : NULL;
    if (whole && whole->op == OP_LOAD && state_of(placer, whole)->fate == FATE_INLINE &&
        ir_stores_other_part(write->writer, whole->args[0], value->node->literal)) {
        find_spoiled_reads(search, state_of(placer, whole->args[0]), owner, write);
        return;
    }
    if ((value->reads & write->writes) && value != search->spoiled &&
        ir_may_clobber(write->writer, value->node)) {
        search->hopeless |= search->spoiled != NULL;
        search->spoiled = value;
        search->writer = write->writer;
        search->owner = owner ? owner : value;
    }
    FOR_EACH_OPERAND (use, placer, value) {
        find_spoiled_reads(search, &placer->states[use->value], owner, write);
    }
}

/* Visits the writes on every path from a value to a point. Paths that lead behind the value have
 * passed through it, since it dominates its uses. */
static void search_history(Search *search, NodeState *value, History *history)
{
    const Position start = position_at(search->placer, value);
    const uint32_t visit = search->placer->visit;
    for (; history && history->position > start && history->visit != visit && spend(search);
         history = history->before) {
        history->visit = visit;
        if (value->tree.reads & history->writes) {
            find_spoiled_reads(search, value, NULL, history);
        }
        if (history->other) {
            search_history(search, value, history->other);
        }
    }
}

/* Returns what to name so that a value reads the same at its user. Naming the one spoiled
 * read is never worse than naming the value, and may serve its other uses too. If it has none, the
 * author's name serves as well. */
static Need spoiled_before(Placer *placer, NodeState *value, const NodeState *user)
{
    if (!value->tree.reads || user->history == value->history) {
        return (Need){0};
    }
    Search search = {.placer = placer, .budget = SEARCH_BUDGET};
    placer->visit++;
    search_history(&search, value, user->history);
    if (search.hopeless) {
        return (Need){value, search.writer ? REASON_WRITE : REASON_SEARCH, search.writer};
    }
    const bool has_one_use = search.spoiled && search.spoiled->uses == 1;
    return (Need){has_one_use ? search.owner : search.spoiled, REASON_WRITE, search.writer};
}

static bool writes_what_is_read(Search *search, const NodeState *value, const Node *reader)
{
    if (!(value->tree.traits & TRAIT_EFFECT)) {
        return false;
    }
    if (!spend(search) || ir_may_clobber(value->node, reader)) {
        return true;
    }
    FOR_EACH_OPERAND (use, search->placer, value) {
        if (writes_what_is_read(search, &search->placer->states[use->value], reader)) {
            return true;
        }
    }
    return false;
}

/* What lies between may end up in the same expression, whose order C-like languages leave open. */
static bool effect_can_move(Placer *placer, const NodeState *value, const NodeState *user)
{
    if (value->scope != user->scope) {
        return false;
    }
    const bool discards = value->tree.traits & TRAIT_DISCARDS;
    const uint8_t obstacles = TRAIT_EFFECT | (discards ? TRAIT_CONVERGENT : 0);
    Search search = {.placer = placer, .budget = SEARCH_BUDGET};
    for (const NodeState *state = value + 1; state != user; state++) {
        if (!spend(&search) || ir_is(state->node, OP_NESTS) || (state->traits & obstacles) ||
            (state->reads && writes_what_is_read(&search, value, state->node))) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const NodeState *user;
    bool is_repeated; /* the value is evaluated more than once */
    bool is_lazy;     /* it may not be evaluated at all */
} Move;

/* What keeps a value from moving to a use. */
static Need find_obstacle(Placer *placer, NodeState *value, Move move)
{
    const Tree *tree = &value->tree;
    const NodeState *loop = &placer->states[move.user->scope->loop];
    if ((move.is_repeated || loop > value) &&
        ((tree->traits & ~TRAIT_DISCARDS) || tree->depth > MAX_REPEATED_DEPTH)) {
        return move.is_repeated
                   ? (Need){value, value->uses > 1 ? REASON_REUSED : REASON_INDEX, NULL}
                   : (Need){value, REASON_LOOP, loop->node};
    }
    if ((tree->traits & (TRAIT_EFFECT | TRAIT_CONVERGENT)) && move.is_lazy) {
        return (Need){value, REASON_CONDITIONAL, NULL};
    }
    if (tree->traits & TRAIT_EFFECT) {
        if (!effect_can_move(placer, value, move.user)) {
            return (Need){value, REASON_EFFECT, NULL};
        }
    } else if ((tree->traits & TRAIT_CONVERGENT) && value->company != move.user->company) {
        return (Need){value, REASON_CONVERGENT, NULL};
    }
    return spoiled_before(placer, value, move.user);
}

/* False if `settle` is sure to find nothing. It spares most uses all of that function's branches.
 */
static inline bool may_meet_obstacle(const NodeState *value, const NodeState *user)
{
    const bool stays_near = (value->uses == 1) & (value->scope == user->scope) &
                            ((value->history == user->history) | !value->tree.reads) &
                            !(value->tree.traits & (TRAIT_EFFECT | TRAIT_CONVERGENT)) &
                            !(value->roles & ROLE_REBUILT);
    const bool can_matter = can_be_disturbed(&value->tree);
    return can_matter & !stays_near;
}

/* Recomputes what a node has from its operands. Returns whether any of them may need settling. */
static inline bool gather_tree(const Placer *placer, NodeState *state)
{
    MemorySet reads = state->reads;
    uint32_t size = state->own_size;
    uint32_t traits = state->traits;
    uint32_t depth = 0;
    bool is_unsettled = false;
    state->tree.heaviest = state->tree.heaviest_size = 0;
    FOR_EACH_OPERAND (use, placer, state) {
        const NodeState *operand = &placer->states[use->value];
        reads |= operand->tree.reads;
        traits |= operand->tree.traits;
        size += operand->tree.size;
        depth = operand->tree.depth > depth ? operand->tree.depth : depth;
        if (operand->tree.heaviest_size > state->tree.heaviest_size) {
            state->tree.heaviest = operand->tree.heaviest;
            state->tree.heaviest_size = operand->tree.heaviest_size;
        }
        is_unsettled |= may_meet_obstacle(operand, state);
    }
    state->tree.reads = reads;
    state->tree.traits = (uint8_t)traits;
    state->tree.depth = (uint8_t)(depth + (depth < UINT8_MAX));
    state->tree.size = size < UINT16_MAX ? (uint16_t)size : UINT16_MAX;
    return is_unsettled;
}

static void record_reason(Placer *placer, Need need)
{
    Arena *arena = placer->module->arena;
    Why *why = ARENA_NEW(arena, Why);
    *why = (Why){.reason = need.reason,
                 .uses = need.reason == REASON_LONG_LOAD ? need.value->mentions : need.value->uses,
                 .cause = need.cause};
    *map_slot(arena, &placer->placement->reasons, need.value->node->id, 0) = why;
    if (need.cause) {
        LIST_PUSH(arena, &placer->open_reasons, why);
    }
}

static inline void give_name(Placer *placer, Need need)
{
    need.value->fate = FATE_NAMED;
    need.value->tree = (Tree){.size = 1};
    placer->named.locals++;
    placer->named.temporaries += !(need.value->roles & ROLE_AUTHORED);
    if (placer->records_reasons) {
        record_reason(placer, need);
    }
}

/* Names as little as lets a value be evaluated at a use. */
static void settle(Placer *placer, NodeState *value, Move move)
{
    move.is_repeated |= value->uses > 1;
    if (value->roles & ROLE_REBUILT) {
        FOR_EACH_OPERAND (use, placer, value) {
            if (can_be_disturbed(&placer->states[use->value].tree)) {
                settle(placer, &placer->states[use->value], move);
            }
        }
        gather_tree(placer, value);
        return;
    }
    Need need = find_obstacle(placer, value, move);
    if (need.value) {
        need.value = need.value->roles & ROLE_REBUILT ? value : need.value;
        give_name(placer, need);
    }
}

static void settle_operands(Placer *placer, NodeState *user)
{
    FOR_EACH_OPERAND (use, placer, user) {
        NodeState *value = &placer->states[use->value];
        if (may_meet_obstacle(value, user)) {
            settle(placer, value, (Move){user, false, use->operand && ir_is(user->node, OP_LAZY)});
        }
    }
    gather_tree(placer, user);
}

/* A load may be repeated, but past some length and number of uses a name reads better. Each level
 * of an access takes about two tokens, and a declaration four. */
static bool is_worth_naming(const NodeState *state)
{
    const int64_t length = 2 * state->tree.depth - 1;
    return ((int64_t)state->mentions - 1) * (length - 1) - 5 > TOKENS_WORTH_A_NAME &&
           (state->roles & ROLE_LOAD);
}

/* Gives back the name of the largest part that had one, if the whole has grown too long. */
static void break_up(Placer *placer, NodeState *state)
{
    Tree *tree = &state->tree;
    NodeState *part = &placer->states[tree->heaviest];
    if (tree->size > MAX_UNNAMED_SIZE && part->fate == FATE_INLINE &&
        tree->size - tree->heaviest_size >= MIN_NAMED_SIZE) {
        give_name(placer, (Need){part, REASON_LENGTH, NULL});
        tree->size -= tree->heaviest_size;
        tree->heaviest = tree->heaviest_size = 0;
    }
    if ((state->roles & (ROLE_AUTHORED | ROLE_REBUILT)) == ROLE_AUTHORED) {
        tree->heaviest = position_at(placer, state);
        tree->heaviest_size = tree->size;
    }
}

static bool is_baked(const NodeState *value, BakeSetting bake)
{
    const uint32_t roles = value->roles & (ROLE_LOAD | ROLE_INTRODUCED);
    return bake == BAKE_LOADS ? roles == ROLE_LOAD
                              : bake == BAKE_ALL && roles != (ROLE_LOAD | ROLE_INTRODUCED);
}

/* What calls for a name wherever the value is used. */
static Need find_own_need(NodeState *state, BakeSetting bake)
{
    if (is_worth_naming(state)) {
        return (Need){state, REASON_LONG_LOAD, NULL};
    }
    if (state->tree.depth > MAX_EXPRESSION_DEPTH) {
        return (Need){state, REASON_LENGTH, NULL};
    }
    return (Need){is_baked(state, bake) ? state : NULL, REASON_BAKE, NULL};
}

LanguageCounts place_choose_fates(Placer *placer, BakeSetting bake)
{
    placer->named = (LanguageCounts){0};
    const NodeState *end = &placer->states[placer->end];
    for (NodeState *state = &placer->states[placer->first]; state < end; state++) {
        if (!is_live(state)) {
            state->fate = FATE_NONE;
            continue;
        }
        if (gather_tree(placer, state)) {
            settle_operands(placer, state);
        }
        if (state->tree.size >= MIN_NAMED_SIZE) {
            break_up(placer, state);
        }
        const Need need = find_own_need(state, bake);
        state->fate = state->uses ? FATE_INLINE : FATE_STATEMENT;
        if (need.value && state->uses && !(state->roles & ROLE_REBUILT)) {
            give_name(placer, need);
        }
    }
    return placer->named;
}

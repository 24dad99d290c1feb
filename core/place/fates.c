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
    if ((move.is_repeated || loop > value) && (tree->traits & TRAITS_UNREPEATABLE)) {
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

/* Recomputes what a node has from its operands. Returns whether any of them may need settling. */
static inline bool gather_tree(const Placer *placer, NodeState *state)
{
    Tree tree = {.reads = state->reads};
    uint32_t size = state->own_size;
    uint32_t traits = state->traits;
    uint32_t depth = 0;
    uint32_t hazards = 0;
    FOR_EACH_OPERAND (use, placer, state) {
        const Tree *operand = &placer->states[use->value].tree;
        tree.reads |= operand->reads;
        traits |= operand->traits;
        hazards |= operand->traits & use->hazards;
        size += operand->size;
        depth = operand->depth > depth ? operand->depth : depth;
        if (operand->heaviest_size > tree.heaviest_size) {
            tree.heaviest = operand->heaviest;
            tree.heaviest_size = operand->heaviest_size;
        }
    }
    tree.traits = (uint8_t)(traits | (depth >= MAX_REPEATED_DEPTH ? TRAIT_DEEP : 0));
    tree.depth = (uint8_t)(depth + (depth < UINT8_MAX));
    tree.size = size < UINT16_MAX ? (uint16_t)size : UINT16_MAX;
    state->tree = tree;
    return hazards != 0;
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
            /* A name has no traits, nor has a chain of constant steps. */
            if (placer->states[use->value].tree.traits) {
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
        if (value->tree.traits & use->hazards) {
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
    const bool is_load = state->roles & ROLE_LOAD;
    return (is_load & (state->mentions > 1)) &&
           ((int64_t)state->mentions - 1) * (length - 1) - 5 > TOKENS_WORTH_A_NAME;
}

/* Gives back the name of the largest part that had one, if the whole has grown too long. */
static void break_up(Placer *placer, NodeState *state)
{
    Tree *tree = &state->tree;
    if (tree->size > MAX_UNNAMED_SIZE && placer->states[tree->heaviest].fate == FATE_INLINE &&
        tree->size - tree->heaviest_size >= MIN_NAMED_SIZE) {
        give_name(placer, (Need){&placer->states[tree->heaviest], REASON_LENGTH, NULL});
        tree->size -= tree->heaviest_size;
        tree->heaviest = tree->heaviest_size = 0;
    }
    const bool is_authored = (state->roles & (ROLE_AUTHORED | ROLE_REBUILT)) == ROLE_AUTHORED;
    if (tree->size * is_authored >= MIN_NAMED_SIZE) {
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
static void meet_own_need(Placer *placer, NodeState *state, BakeSetting bake)
{
    const bool is_deep = state->tree.depth > MAX_EXPRESSION_DEPTH;
    if ((is_baked(state, bake) || is_worth_naming(state) || is_deep) && state->uses &&
        !(state->roles & ROLE_REBUILT)) {
        const Reason reason = is_worth_naming(state) ? REASON_LONG_LOAD
                              : is_deep              ? REASON_LENGTH
                                                     : REASON_BAKE;
        give_name(placer, (Need){state, reason, NULL});
    }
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
        state->fate = state->uses ? FATE_INLINE : FATE_STATEMENT;
        break_up(placer, state);
        meet_own_need(placer, state, bake);
    }
    return placer->named;
}

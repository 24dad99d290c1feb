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
    const Node *value;
    Reason reason;
    const Node *cause;
} Need;

typedef struct {
    Placement *placement;
    int budget;
    const Node *writer; /* of a spoiled read */
    Node *spoiled;      /* the one read that a write spoils */
    Node *owner;   /* the nearest value around it that was a variable, or else the read itself */
    bool hopeless; /* there are several, or the budget ran out */
} Search;

/* Whether it matters where an operand is evaluated. It does not for a chain of constant steps. */
static bool can_be_disturbed(const Placement *placement, const Node *value)
{
    const NodeState *state = node_state(placement, value);
    return state->fate == FATE_INLINE &&
           (state->tree_reads || state->tree_traits || state->tree_depth > MAX_REPEATED_DEPTH);
}

static bool spend(Search *search)
{
    search->hopeless |= search->budget-- <= 0;
    return !search->hopeless;
}

static void find_spoiled_reads(Search *search, Node *value, Node *owner, const History *write)
{
    owner = value->flags & NODE_AUTHORED ? value : owner;
    const NodeState *state = node_state(search->placement, value);
    if (state->fate != FATE_INLINE || !(state->tree_reads & write->writes) || !spend(search)) {
        return;
    }
    const Node *whole = value->op == OP_EXTRACT ? value->args[0] : value;
    if (whole != value && whole->op == OP_LOAD &&
        node_state(search->placement, whole)->fate == FATE_INLINE &&
        ir_stores_other_part(write->writer, whole->args[0], value->literal)) {
        find_spoiled_reads(search, whole->args[0], owner, write);
        return;
    }
    if ((state->reads & write->writes) && value != search->spoiled &&
        ir_may_clobber(write->writer, value)) {
        search->hopeless |= search->spoiled != NULL;
        search->spoiled = value;
        search->writer = write->writer;
        search->owner = owner ? owner : value;
    }
    for (uint32_t i = 0; i < value->count; i++) {
        find_spoiled_reads(search, value->args[i], owner, write);
    }
}

/* Visits the writes on every path from a value to a point. Paths that lead behind the value have
 * passed through it, since it dominates its uses. */
static void search_history(Search *search, Node *value, History *history)
{
    const uint32_t start = node_state(search->placement, value)->position;
    const uint32_t visit = search->placement->visit;
    for (; history && history->position > start && history->visit != visit && spend(search);
         history = history->before) {
        history->visit = visit;
        find_spoiled_reads(search, value, NULL, history);
        search_history(search, value, history->other);
    }
}

/* Returns what to name so that a value reads the same at its user. Naming the one spoiled
 * read is never worse than naming the value, and may serve its other uses too. If it has none, the
 * author's name serves as well. */
static Need spoiled_before(Placement *placement, Node *value, const Node *user)
{
    const NodeState *state = node_state(placement, value);
    History *history = node_state(placement, user)->history;
    if (!state->tree_reads || history == state->history) {
        return (Need){0};
    }
    Search search = {.placement = placement, .budget = SEARCH_BUDGET};
    placement->visit++;
    search_history(&search, value, history);
    if (search.hopeless) {
        return (Need){value, search.writer ? REASON_WRITE : REASON_SEARCH, search.writer};
    }
    const bool has_one_use = search.spoiled && node_state(placement, search.spoiled)->uses == 1;
    return (Need){has_one_use ? search.owner : search.spoiled, REASON_WRITE, search.writer};
}

static bool writes_what_is_read(Search *search, const Node *value, const Node *reader)
{
    const NodeState *state = node_state(search->placement, value);
    if (state->fate != FATE_INLINE || !(state->tree_traits & TRAIT_EFFECT)) {
        return false;
    }
    bool writes = !spend(search) || ir_may_clobber(value, reader);
    for (uint32_t i = 0; !writes && i < value->count; i++) {
        writes = writes_what_is_read(search, value->args[i], reader);
    }
    return writes;
}

/* What lies between may end up in the same expression, whose order C-like languages leave open. */
static bool effect_can_move(Placement *placement, const Node *value, const Node *user)
{
    if (value->parent != user->parent) {
        return false;
    }
    const bool discards = node_state(placement, value)->tree_traits & TRAIT_DISCARDS;
    const uint8_t obstacles = TRAIT_EFFECT | (discards ? TRAIT_CONVERGENT : 0);
    Search search = {.placement = placement, .budget = SEARCH_BUDGET};
    for (const Node *node = value->next; node != user; node = node->next) {
        const NodeState *state = node_state(placement, node);
        if (!spend(&search) || ir_is(node, OP_NESTS) || (state->traits & obstacles) ||
            (state->reads && writes_what_is_read(&search, value, node))) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const Node *user;
    bool is_repeated; /* the value is evaluated more than once */
    bool is_lazy;     /* it may not be evaluated at all */
} Use;

/* What keeps a value from moving to a use. */
static Need find_obstacle(Placement *placement, Node *value, Use use)
{
    const NodeState *state = node_state(placement, value);
    const Node *loop = region_state(placement, use.user->parent)->loop;
    const bool enters_loop = loop && node_state(placement, loop)->position > state->position;
    if ((use.is_repeated || enters_loop) &&
        ((state->tree_traits & ~TRAIT_DISCARDS) || state->tree_depth > MAX_REPEATED_DEPTH)) {
        return use.is_repeated ? (Need){value, state->uses > 1 ? REASON_REUSED : REASON_INDEX, NULL}
                               : (Need){value, REASON_LOOP, loop};
    }
    if ((state->tree_traits & (TRAIT_EFFECT | TRAIT_CONVERGENT)) && use.is_lazy) {
        return (Need){value, REASON_CONDITIONAL, NULL};
    }
    if (state->tree_traits & TRAIT_EFFECT) {
        if (!effect_can_move(placement, value, use.user)) {
            return (Need){value, REASON_EFFECT, NULL};
        }
    } else if ((state->tree_traits & TRAIT_CONVERGENT) &&
               state->company != node_state(placement, use.user)->company) {
        return (Need){value, REASON_CONVERGENT, NULL};
    }
    return spoiled_before(placement, value, use.user);
}

static const Node *heavier(const Placement *placement, const Node *first, const Node *second)
{
    if (!first || !second) {
        return first ? first : second;
    }
    return node_state(placement, second)->tree_size > node_state(placement, first)->tree_size
               ? second
               : first;
}

/* Recomputes what a node has from its inline operands. */
static void gather_tree(const Placement *placement, const Node *node)
{
    NodeState *state = node_state(placement, node);
    state->tree_traits = state->traits;
    state->tree_reads = state->reads;
    uint8_t depth = 0;
    uint32_t size = node->op != OP_LOAD;
    const Node *heaviest = NULL;
    for (uint32_t i = 0; i < node->count; i++) {
        const NodeState *operand = node_state(placement, node->args[i]);
        if (operand->fate == FATE_INLINE) {
            state->tree_traits |= operand->tree_traits;
            state->tree_reads |= operand->tree_reads;
            depth = operand->tree_depth > depth ? operand->tree_depth : depth;
            heaviest = heavier(placement, heaviest, operand->heaviest);
        }
        size += operand->fate == FATE_INLINE ? operand->tree_size : 1;
    }
    state->tree_depth = depth < UINT8_MAX ? depth + 1 : depth;
    state->tree_size = size < UINT16_MAX ? (uint16_t)size : UINT16_MAX;
    state->heaviest = heaviest;
}

/* Pointers and handles cannot be named. Buffer addresses can, but not the steps taken from them. */
static bool is_rebuilt(const Node *value)
{
    return type_is_reference(value->type) || ir_is_step(value);
}

static void record_reason(const Placement *placement, Need need)
{
    Arena *arena = placement->module->arena;
    const NodeState *state = node_state(placement, need.value);
    Why *why = ARENA_NEW(arena, Why);
    *why = (Why){.reason = need.reason,
                 .uses = need.reason == REASON_LONG_LOAD ? state->mentions : state->uses,
                 .cause = need.cause};
    *map_slot(arena, placement->reasons, need.value->id, 0) = why;
}

static void give_name(Placement *placement, Need need)
{
    node_state(placement, need.value)->fate = FATE_NAMED;
    placement->named.locals++;
    placement->named.temporaries += !(need.value->flags & NODE_AUTHORED);
    if (placement->reasons) {
        record_reason(placement, need);
    }
}

/* Names as little as lets a value be evaluated at a use. */
static void settle(Placement *placement, Node *value, Use use)
{
    NodeState *state = node_state(placement, value);
    use.is_repeated |= state->uses > 1;
    if (is_rebuilt(value)) {
        for (uint32_t i = 0; i < value->count; i++) {
            if (can_be_disturbed(placement, value->args[i])) {
                settle(placement, value->args[i], use);
            }
        }
        gather_tree(placement, value);
        return;
    }
    Need need = find_obstacle(placement, value, use);
    if (need.value) {
        need.value = is_rebuilt(need.value) ? value : need.value;
        give_name(placement, need);
    }
}

/* A load may be repeated, but past some length and number of uses a name reads better. Each level
 * of an access takes about two tokens, and a declaration four. */
static bool is_worth_naming(const Node *node, const NodeState *state)
{
    const int64_t length = 2 * state->tree_depth - 1;
    return node->op == OP_LOAD &&
           ((int64_t)state->mentions - 1) * (length - 1) - 5 > TOKENS_WORTH_A_NAME;
}

/* Gives back the name of the largest part that had one, if the whole has grown too long. */
static void break_up(Placement *placement, const Node *node)
{
    NodeState *state = node_state(placement, node);
    const NodeState *part = state->heaviest ? node_state(placement, state->heaviest) : NULL;
    if (part && state->tree_size > MAX_UNNAMED_SIZE && part->fate == FATE_INLINE &&
        state->tree_size - part->tree_size >= MIN_NAMED_SIZE) {
        give_name(placement, (Need){state->heaviest, REASON_LENGTH, NULL});
        state->tree_size -= part->tree_size;
        state->heaviest = NULL;
    }
    if ((node->flags & NODE_AUTHORED) && state->tree_size >= MIN_NAMED_SIZE && !is_rebuilt(node)) {
        state->heaviest = node;
    }
}

static bool is_baked(const Node *value, BakeSetting bake)
{
    const bool is_load = value->op == OP_LOAD;
    return !(is_load && (value->flags & NODE_INTRODUCED)) &&
           (bake == BAKE_ALL || (bake == BAKE_LOADS && is_load));
}

/* What calls for a name wherever the value is used. */
static Need find_own_need(const Node *node, const NodeState *state, BakeSetting bake)
{
    if (is_worth_naming(node, state)) {
        return (Need){node, REASON_LONG_LOAD, NULL};
    }
    if (state->tree_depth > MAX_EXPRESSION_DEPTH) {
        return (Need){node, REASON_LENGTH, NULL};
    }
    return (Need){is_baked(node, bake) ? node : NULL, REASON_BAKE, NULL};
}

LanguageCounts place_choose_fates(Placement *placement, BakeSetting bake)
{
    placement->named = (LanguageCounts){0};
    for (uint32_t i = 0; i < placement->order.count; i++) {
        const Node *node = placement->order.items[i];
        NodeState *state = node_state(placement, node);
        if (!state->uses && !(state->traits & TRAIT_EFFECT) && node->type->kind != TYPE_VOID) {
            state->fate = FATE_NONE;
            continue;
        }
        for (uint32_t j = 0; j < node->count; j++) {
            if (can_be_disturbed(placement, node->args[j])) {
                settle(placement, node->args[j], (Use){node, false, j > 0 && ir_is(node, OP_LAZY)});
            }
        }
        gather_tree(placement, node);
        break_up(placement, node);
        const Need need = find_own_need(node, state, bake);
        state->fate = state->uses ? FATE_INLINE : FATE_STATEMENT;
        if (state->uses && need.value && !is_rebuilt(node)) {
            give_name(placement, need);
        }
    }
    return placement->named;
}

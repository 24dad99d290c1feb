/* Turns exits into what C-like languages have, in three walks:
 *
 * 1. Drop dead code, and move each continuing region that must go into its loop's body.
 * 2. Find each label's destination: a construct's end that is followed by an exit leads straight
 *    on. Mark each `if` or block that is left from its middle; it is wrapped in a one-case switch,
 *    which can be broken out of and lets `continue` through.
 * 3. Make each exit a fall, a break or a continue with the same destination. Failing that, set a
 *    flag, break, and test the flag after the construct that was left. */
#include "core/lower/lower.h"

/* The step in the head of a `for` is short. */
#define MAX_STEP_NODES 24

typedef struct {
    uint32_t exits;     /* that can be reached */
    Label *moved_to;    /* a continuing region's start, after the region has moved */
    Label *destination; /* NULL if that is the label itself */
    bool needs_break;
    Node *flag;
    LIST(Label *) passing; /* the destinations of flagged exits that break to here */
} LabelState;

typedef struct {
    Builder builder;
    LIST(LabelState *) labels;
    bool has_continuing_blocks;
} Exits;

/* The innermost constructs that `break` and `continue` mean. */
typedef struct {
    Label *breaks, *continues;
} Scope;

static LabelState *add_state(Exits *exits, const Label *label)
{
    Arena *arena = exits->builder.module->scratch;
    while (exits->labels.count <= label->id) {
        LIST_PUSH(arena, &exits->labels, NULL);
    }
    return exits->labels.items[label->id] = ARENA_NEW(arena, LabelState);
}

static inline LabelState *state_of(Exits *exits, const Label *label)
{
    LabelState *state = label->id < exits->labels.count ? exits->labels.items[label->id] : NULL;
    return state ? state : add_state(exits, label);
}

static Label *destination_of(Exits *exits, Label *label)
{
    Label *destination = label ? state_of(exits, label)->destination : NULL;
    return destination ? destination : label;
}

Label *region_successor(const Region *region)
{
    Node *construct = region->start.construct;
    if (!construct || construct->op != OP_LOOP) {
        return construct ? &construct->construct->end : NULL;
    }
    const bool goes_on =
        region == ir_region(construct, REGION_BODY) && loop_has_continuing(construct);
    return &ir_region(construct, goes_on ? REGION_CONTINUING : REGION_BODY)->start;
}

static void end_with_unreachable(const Exits *exits, Region *region, const Node *last)
{
    while (region->last != last) {
        ir_remove(region->last);
    }
    const Builder end = builder_at_end(&exits->builder, region);
    build(&end, OP_UNREACHABLE, end.module->void_type, 0, NULL);
}

/* Whether anything in a region returns, or exits to one of the labels of `loop`, but `allowed`. */
static bool leaves(const Region *region, const Node *loop, const Node *allowed)
{
    FOR_EACH_NODE (node, region) {
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            const Region *inner = ir_region(node, i);
            const bool is_entered = node->op != OP_LOOP || i == 0 || loop_has_continuing(node);
            if (is_entered && leaves(inner, loop, allowed)) {
                return true;
            }
        }
    }
    const Node *last = region->last;
    if (last->op != OP_EXIT) {
        return true;
    }
    const Region *around = region;
    while (around->start.construct != loop && around->start.construct != last->target->construct) {
        around = ir_outer(around);
    }
    return around->start.construct == loop && last != allowed;
}

bool loop_has_plain_step(const Node *loop)
{
    const Region *body = ir_region(loop, REGION_BODY);
    const Region *continuing = ir_region(loop, REGION_CONTINUING);
    uint32_t stores = 0;
    uint32_t length = 0;
    FOR_EACH_NODE (node, continuing) {
        const bool is_statement = node->type->kind == TYPE_VOID || ir_is(node, OP_FENCE);
        if (++length > MAX_STEP_NODES || (is_statement && node->op != OP_STORE && node->next)) {
            return false;
        }
        stores += node->op == OP_STORE;
        for (uint32_t i = 0; i < node->count; i++) {
            for (const Region *home = node->args[i]->parent; home && home != continuing;
                 home = ir_outer(home)) {
                if (home == body) {
                    return false;
                }
            }
        }
    }
    return stores == 1;
}

/* Whether a region can be one expression, with commas. */
static bool is_expression(const Region *region)
{
    FOR_EACH_NODE (node, region) {
        if (node->type->kind == TYPE_VOID && node->op != OP_STORE && node->op != OP_CALL &&
            node != region->last) {
            return false;
        }
    }
    return true;
}

static bool keeps_continuing(Exits *exits, const Node *loop)
{
    const Region *body = ir_region(loop, REGION_BODY);
    const Region *continuing = ir_region(loop, REGION_CONTINUING);
    const Node *last = continuing->last;
    if (last->op != OP_EXIT || last->target != &body->start || last == continuing->first ||
        leaves(continuing, loop, last) ||
        !(exits->has_continuing_blocks || is_expression(continuing))) {
        return false;
    }
    const bool only_falls_in = state_of(exits, &continuing->start)->exits == 1 &&
                               body->last->op == OP_EXIT &&
                               body->last->target == &continuing->start;
    return !only_falls_in || loop_has_plain_step(loop);
}

/* The body goes into a block, which `continue` now leaves, and the continuing region after it. */
static void move_continuing(Exits *exits, const Node *loop)
{
    Region *body = ir_region(loop, REGION_BODY);
    Region *continuing = ir_region(loop, REGION_CONTINUING);
    Node *block = ir_new_construct(exits->builder.module, OP_BLOCK, 0, 1);
    ir_move_tail(body->first, ir_region(block, REGION_BODY), NULL);
    ir_insert(body, NULL, block);
    ir_move_tail(continuing->first, body, NULL);
    end_with_unreachable(exits, continuing, NULL);
    state_of(exits, &continuing->start)->moved_to = &block->construct->end;
    state_of(exits, &block->construct->end)->exits = 1;
}

static void prepare_region(Exits *exits, Region *region);

static void prepare_loop(Exits *exits, const Node *loop)
{
    Region *continuing = ir_region(loop, REGION_CONTINUING);
    prepare_region(exits, ir_region(loop, REGION_BODY));
    if (!state_of(exits, &continuing->start)->exits) {
        end_with_unreachable(exits, continuing, NULL);
        return;
    }
    prepare_region(exits, continuing);
    if (!keeps_continuing(exits, loop)) {
        move_continuing(exits, loop);
    }
}

static void prepare_region(Exits *exits, Region *region)
{
    for (Node *node = ir_first_control(region); node; node = node->next) {
        if (node->op == OP_EXIT) {
            state_of(exits, node->target)->exits++;
        } else if (node->op == OP_LOOP) {
            prepare_loop(exits, node);
        }
        if (!ir_is(node, OP_NESTS)) {
            continue;
        }
        for (uint32_t i = 0; node->op != OP_LOOP && i < node->construct->count; i++) {
            prepare_region(exits, ir_region(node, i));
        }
        if (!state_of(exits, &node->construct->end)->exits) {
            end_with_unreachable(exits, region, node);
        }
    }
}

static bool can_break(const Node *construct)
{
    return construct->op == OP_LOOP || construct->op == OP_SWITCH;
}

/* Gives a dead end a use: the exit that takes the place of the `unreachable` after it. */
static void lead_on(Exits *exits, Label *end, Label *target)
{
    Node *next = end->construct->next;
    ir_set_op(exits->builder.module, next, OP_EXIT);
    next->target = target;
    state_of(exits, end)->exits = 1;
}

static void follow_move(Exits *exits, Node *exit)
{
    Label *moved_to = state_of(exits, exit->target)->moved_to;
    exit->target = moved_to ? moved_to : exit->target;
}

static void survey_exit(Exits *exits, Node *exit, Label *breaks)
{
    follow_move(exits, exit);
    Label *destination = destination_of(exits, exit->target);
    if (destination == destination_of(exits, region_successor(exit->parent)) ||
        destination == destination_of(exits, breaks) || destination->region) {
        return;
    }
    const Node *next = destination->construct->next;
    if (next->op == OP_RETURN && next->count == 0) {
        ir_set_op(exits->builder.module, exit, OP_RETURN);
    } else if (!can_break(exit->target->construct) && !can_break(destination->construct)) {
        state_of(exits, destination)->needs_break = true;
    }
}

static void survey_region(Exits *exits, Region *region, Label *breaks)
{
    for (Node *node = ir_first_control(region); node; node = node->next) {
        if (node->op == OP_EXIT) {
            survey_exit(exits, node, breaks);
        }
        if (!ir_is(node, OP_NESTS)) {
            continue;
        }
        Label *end = &node->construct->end;
        if (!can_break(node) && !state_of(exits, end)->exits && region_successor(region)) {
            lead_on(exits, end, region_successor(region));
        }
        if (node->next->op == OP_EXIT) {
            follow_move(exits, node->next);
            state_of(exits, end)->destination = destination_of(exits, node->next->target);
        }
        for (uint32_t i = 0; i < node->construct->count; i++) {
            survey_region(exits, ir_region(node, i), can_break(node) ? end : breaks);
        }
    }
}

/* The flag that says an exit is on its way to a label. It is cleared where such exits can begin. */
static Node *flag_of(Exits *exits, const Label *label)
{
    LabelState *state = state_of(exits, label);
    if (!state->flag) {
        Module *module = exits->builder.module;
        Node *start =
            label->region ? ir_region(label->construct, REGION_BODY)->first : label->construct;
        const Builder builder = builder_before(&exits->builder, start);
        state->flag = build_temporary(&builder, type_bool(module), label->region ? "skip" : "done",
                                      REASON_FLAG);
        build_store(&builder, state->flag, ir_bool(module, false));
        module->has_flagged_exits = true;
    }
    return state->flag;
}

static void pass_through(Exits *exits, Node *exit, Label *destination, Label *breaks)
{
    Module *module = exits->builder.module;
    if (!breaks) {
        failure_raise(module->arena->failure, OUTCOME_FAILED,
                      "an exit has nothing to break out of");
    }
    LabelState *state = state_of(exits, breaks);
    if (!state->exits) {
        lead_on(exits, breaks, destination);
        state->destination = destination;
        return;
    }
    Node *flag = flag_of(exits, destination);
    if (!(exit->flags & NODE_INTRODUCED)) {
        const Builder builder = builder_before(&exits->builder, exit);
        build_store(&builder, flag, ir_bool(module, true));
    }
    for (uint32_t i = 0; i < state->passing.count; i++) {
        if (state->passing.items[i] == destination) {
            return;
        }
    }
    LIST_PUSH(module->scratch, &state->passing, destination);
}

static void lower_exit(Exits *exits, Node *exit, Scope scope)
{
    Label *destination = destination_of(exits, exit->target);
    Label *successor = region_successor(exit->parent);
    if (destination == destination_of(exits, successor)) {
        exit->target = successor;
    } else if (destination == scope.continues) {
        exit->target = destination;
    } else {
        if (destination != destination_of(exits, scope.breaks)) {
            pass_through(exits, exit, destination, scope.breaks);
        }
        exit->target = scope.breaks;
    }
}

/* Wraps a construct in a one-case switch with the same destination. */
static Node *make_breakable(Exits *exits, Node *node)
{
    Module *module = exits->builder.module;
    Node *wrapper = ir_new_construct(module, OP_SWITCH, 1, 1);
    wrapper->args[0] = ir_constant(module, type_i32(module), 0);
    ir_insert(node->parent, node, wrapper);
    ir_remove(node);
    const Builder inside = builder_at_end(&exits->builder, ir_region(wrapper, 0));
    inside.region->is_default = true;
    build_insert(&inside, node);
    build_exit(&inside, &wrapper->construct->end);

    state_of(exits, &node->construct->end)->needs_break = false;
    LabelState *state = state_of(exits, &wrapper->construct->end);
    state->destination = &node->construct->end;
    state->exits = 1;
    return wrapper;
}

/* Puts a block's nodes in its place. */
static void dissolve_block(Node *block)
{
    Region *outer = block->parent;
    Region *body = ir_region(block, REGION_BODY);
    if (exit_falls_out(body->last)) {
        ir_remove(body->last);
    } else {
        while (outer->last != block) {
            ir_remove(outer->last);
        }
    }
    ir_move_tail(body->first, outer, block);
    ir_remove(block);
}

static void test_flags(Exits *exits, const Node *construct)
{
    const Builder after = builder_before(&exits->builder, construct->next);
    const LabelState *state = state_of(exits, &construct->construct->end);
    for (uint32_t i = 0; i < state->passing.count; i++) {
        Label *destination = state->passing.items[i];
        const Node *test = build_if(&after, build_load(&after, flag_of(exits, destination)));
        Node *exit = ir_region(test, REGION_THEN)->last;
        exit->target = destination;
        exit->flags = NODE_INTRODUCED;
    }
}

static void lower_region(Exits *exits, Region *region, Scope scope)
{
    for (Node *node = ir_first_control(region); node; node = node->next) {
        if (node->op == OP_EXIT) {
            lower_exit(exits, node, scope);
        }
        if (!ir_is(node, OP_NESTS)) {
            continue;
        }
        if (state_of(exits, &node->construct->end)->needs_break) {
            node = make_breakable(exits, node);
        }
        const Scope inner = {can_break(node) ? &node->construct->end : scope.breaks,
                             node->op == OP_LOOP ? region_successor(ir_region(node, REGION_BODY))
                                                 : scope.continues};
        for (uint32_t i = 0; i < node->construct->count; i++) {
            lower_region(exits, ir_region(node, i), inner);
        }
        test_flags(exits, node);
        if (node->op == OP_BLOCK) {
            dissolve_block(node);
        }
    }
}

static bool is_plain_branch(const Node *node)
{
    const Label *end = &node->construct->end;
    bool rejoins = false;
    for (uint32_t i = 0; i < node->construct->count; i++) {
        const Node *last = ir_region(node, i)->last;
        if (last->op == OP_EXIT && last->target != end) {
            return false;
        }
        rejoins |= last->op == OP_EXIT;
    }
    return rejoins && node->op == OP_IF;
}

/* Most functions have only `if`s, whose arms return or run into their ends. */
static bool needs_lowering(NodeSearch *search, Function *function)
{
    ir_search(search, function);
    for (uint32_t i = 0; i < search->count; i++) {
        if (!is_plain_branch(search->items[i])) {
            return true;
        }
    }
    return false;
}

static void lower_module(Module *module, bool has_continuing_blocks)
{
    Exits exits = {.has_continuing_blocks = has_continuing_blocks};
    NodeSearch search;
    ir_start_search(&search, module, OPS(OP_BLOCK, OP_IF, OP_LOOP, OP_SWITCH));
    /* A function that never returns leaves a block with no exit where it is inlined. */
    const bool has_work = module->has_op[OP_EXIT] || module->has_op[OP_BLOCK];
    for (uint32_t i = 0; has_work && i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        if (!needs_lowering(&search, function)) {
            continue;
        }
        Region *body = function->body;
        exits.builder = builder_at_start(module, function);
        prepare_region(&exits, body);
        survey_region(&exits, body, NULL);
        lower_region(&exits, body, (Scope){0});
    }
}

void lower_exits(Module *module)
{
    lower_module(module, false);
}

void lower_exits_with_continuing(Module *module)
{
    lower_module(module, true);
}

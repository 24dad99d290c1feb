/* A construct is treated after its regions, by when all the exits to its labels have been counted.
 * The counts include exits that have since been dropped, which only ever prevents a change. */
#include "core/model/simplify.h"

#include "core/ir/effects.h"
#include "core/ir/fold.h"
#include "core/ir/rewrite.h"
#include "core/ir/split.h"
#include "core/model/algebra.h"

/* Nodes move outward only in runs this short, so that deep nests take linear time. */
#define MAX_MOVED 128
#define TOO_COSTLY (MAX_SPECULATED + 1)

typedef struct {
    Builder builder;
    uint32_t *exits; /* by label id */
    bool has_strict_floats;
} Simplifier;

/* Whether the thread starts with what is there, as a rule, and so can read it at any time. */
static bool is_preloaded(const Node *pointer)
{
    const Space space = pointer->type->space;
    if (space != SPACE_INPUT && space != SPACE_UNIFORM && space != SPACE_PUSH_CONSTANT) {
        return false;
    }
    /* An element of an array of descriptors need not be bound unless it is reached. */
    while (ir_is_step(pointer) && ir_step_index(pointer) >= 0 && !ir_pointee(pointer)->is_block) {
        pointer = pointer->args[0];
    }
    return pointer->op == OP_VARIABLE;
}

/* The instructions that it takes to run a node in lanes that would have skipped it. */
static uint32_t speculation_cost(const Node *node)
{
    switch (node->op) {
    case OP_MEMBER:
    case OP_ELEMENT: return is_preloaded(node) ? 0 : TOO_COSTLY;
    case OP_LOAD: {
        const Effects effects = ir_effects(node);
        return is_preloaded(node->args[0]) && !effects.reads && !effects.flags ? 0 : TOO_COSTLY;
    }
    case OP_EXTRACT:
    case OP_CONSTRUCT:
    case OP_BITCAST:
    case OP_F_NEGATE:
    case OP_F_ABS: return 0;
    /* SPIR-V makes a division by zero undefined behaviour, and not only an undefined value. */
    case OP_U_DIV:
    case OP_S_DIV:
    case OP_U_MOD:
    case OP_S_REM: return TOO_COSTLY;
    default: {
        const uint32_t harmless = OP_LAZY | OP_COMMUTES | OP_SIGNED | OP_UNSIGNED;
        const bool is_arithmetic =
            !ir_is(node, ~harmless) && type_is_scalar(node->type) && node->args[0]->type->scalar;
        return is_arithmetic ? 1 : TOO_COSTLY;
    }
    }
}

/* Of all from `first` up to the exit that ends its region. */
static uint32_t run_cost(const Node *first)
{
    uint32_t cost = 0;
    for (uint32_t count = 0; first->next; first = first->next) {
        cost += speculation_cost(first);
        if (cost >= TOO_COSTLY || ++count > MAX_MOVED) {
            return TOO_COSTLY;
        }
    }
    for (uint32_t i = 0; i < first->count; i++) {
        cost += type_is_scalar(first->args[i]->type) ? 0 : TOO_COSTLY;
    }
    return first->op == OP_EXIT ? cost : TOO_COSTLY;
}

static bool is_short(const Region *region)
{
    uint32_t count = 0;
    for (const Node *node = region->first; node && count <= MAX_MOVED; node = node->next) {
        count++;
    }
    return count <= MAX_MOVED;
}

static bool is_only_way_to(const Simplifier *simplifier, const Node *last, const Label *label)
{
    return last->op == OP_EXIT && last->target == label && simplifier->exits[label->id] == 1;
}

static void replace_phis(Label *label, Node *const *values)
{
    for (uint32_t i = 0; i < label->phis.count; i++) {
        label->phis.items[i]->replacement = values[i];
    }
    label->phis.count = 0;
}

static void hoist(const Region *region, Node *before)
{
    ir_move_nodes(region->first, region->last, before->parent, before);
}

/* Gives the kept exit what either would have passed on, as the condition chooses. */
static void merge_exits(const Simplifier *simplifier, Node *before, Node *condition,
                        Node *const exits[2], Node *kept)
{
    const Builder here = builder_before(&simplifier->builder, before);
    for (uint32_t i = 0; i < kept->count; i++) {
        kept->args[i] = BUILD_SIMPLIFIED(&here, OP_SELECT, kept->args[i]->type, condition,
                                         exits[REGION_THEN]->args[i], exits[REGION_ELSE]->args[i]);
    }
    simplifier->exits[kept->target->id]--;
}

/* Both arms go the same way. */
static void flatten_if(const Simplifier *simplifier, Node *node)
{
    Region *then = ir_region(node, REGION_THEN);
    Region *other = ir_region(node, REGION_ELSE);
    Node *const exits[] = {then->last, other->last};
    if (run_cost(then->first) + run_cost(other->first) > MAX_SPECULATED ||
        exits[0]->target != exits[1]->target) {
        return;
    }
    ir_move_nodes(then->first, then->last, other, other->first);
    merge_exits(simplifier, other->last, node->args[0], exits, other->last);
    ir_become_block(simplifier->builder.module, node, other);
}

/* One arm takes the way that the rest of the region ends with, as an early return does. */
static bool flatten_early_exit(const Simplifier *simplifier, Node *node, Node *last)
{
    const Label *end = &node->construct->end;
    const uint32_t stays = is_only_way_to(simplifier, ir_region(node, REGION_ELSE)->last, end);
    const Region *leaving = ir_region(node, 1 - stays);
    const Region *staying = ir_region(node, stays);
    if (!is_only_way_to(simplifier, staying->last, end) || end->phis.count ||
        run_cost(leaving->first) + run_cost(staying->first) + run_cost(node->next) >
            MAX_SPECULATED ||
        leaving->last->target != last->target) {
        return false;
    }
    Node *const exits[] = {stays ? leaving->last : last, stays ? last : leaving->last};
    hoist(leaving, node);
    hoist(staying, node);
    merge_exits(simplifier, last, node->args[0], exits, last);
    ir_remove(node);
    return true;
}

static void flatten_early_exits(const Simplifier *simplifier, const Region *region)
{
    uint32_t count = 0;
    for (Node *node = region->last->prev; node && count++ < MAX_MOVED; node = node->prev) {
        const bool goes_on = node->op == OP_IF ? flatten_early_exit(simplifier, node, region->last)
                                               : speculation_cost(node) < TOO_COSTLY;
        if (!goes_on) {
            return;
        }
    }
}

static void become_if(Module *module, Node *node, Node *condition, Region *then, Region *other)
{
    ir_set_op(module, node, OP_IF);
    node->args[0] = condition;
    node->construct->count = 2;
    node->construct->regions[REGION_THEN] = then;
    node->construct->regions[REGION_ELSE] = other;
    then->is_default = other->is_default = false;
    then->values.count = other->values.count = 0;
}

static void simplify_switch(const Simplifier *simplifier, Node *node)
{
    for (uint32_t i = 0; i < node->construct->count; i++) {
        if (node->count > 1 || simplifier->exits[ir_region(node, i)->start.id]) {
            return;
        }
    }
    Module *module = simplifier->builder.module;
    Node *selector = node->args[0];
    const bool is_choice = selector->op == OP_SELECT;
    Region *then = is_choice ? ir_chosen_case(node, selector->args[1]) : NULL;
    Region *other = is_choice ? ir_chosen_case(node, selector->args[2]) : NULL;
    if (then && other && then != other) {
        become_if(module, node, selector->args[0], then, other);
        return;
    }
    if (node->construct->count != 2) {
        return;
    }
    const bool starts_with_default = ir_region(node, 0)->is_default;
    then = ir_region(node, starts_with_default);
    if (then->values.count == 1) {
        const Builder here = builder_before(&simplifier->builder, node);
        Node *value = ir_constant(module, selector->type, then->values.items[0]);
        become_if(module, node,
                  BUILD_SIMPLIFIED(&here, OP_EQUAL, type_bool(module), selector, value), then,
                  ir_region(node, !starts_with_default));
    }
}

static void simplify_if(const Simplifier *simplifier, Node *node)
{
    Module *module = simplifier->builder.module;
    const Node *condition = node->args[0];
    if (condition->op == OP_LOGICAL_NOT) {
        become_if(module, node, condition->args[0], ir_region(node, REGION_ELSE),
                  ir_region(node, REGION_THEN));
    }
    if (ir_is_constant(condition)) {
        ir_become_block(module, node, ir_region(node, condition->bits ? REGION_THEN : REGION_ELSE));
    } else {
        flatten_if(simplifier, node);
    }
}

/* Front ends use a loop that never repeats as something to break out of. */
static void simplify_loop(const Simplifier *simplifier, Node *node)
{
    Region *body = ir_region(node, REGION_BODY);
    const Label *continuing = &ir_region(node, REGION_CONTINUING)->start;
    if (!simplifier->exits[body->start.id] && !simplifier->exits[continuing->id] && !node->count) {
        ir_become_block(simplifier->builder.module, node, body);
    }
}

static void dissolve_block(const Simplifier *simplifier, Node *node)
{
    const Region *body = ir_region(node, 0);
    Label *end = &node->construct->end;
    const bool runs_through = is_only_way_to(simplifier, body->last, end);
    const bool never_ends = !simplifier->exits[end->id] && node->next->op == OP_UNREACHABLE;
    if (!(runs_through || never_ends) || !is_short(body)) {
        return;
    }
    if (runs_through) {
        replace_phis(end, body->last->args);
        hoist(body, node);
    } else {
        ir_remove(node->next);
        ir_move_tail(body->first, node->parent, node);
    }
    ir_remove(node);
}

static void simplify_region(const Simplifier *simplifier, const Region *region);

static void simplify_construct(const Simplifier *simplifier, Node *node)
{
    for (uint32_t i = 0; i < node->construct->count; i++) {
        simplify_region(simplifier, ir_region(node, i));
    }
    if (node->op == OP_SWITCH) {
        simplify_switch(simplifier, node);
    }
    if (node->op == OP_IF) {
        simplify_if(simplifier, node);
    } else if (node->op == OP_LOOP) {
        simplify_loop(simplifier, node);
    }
    if (node->op == OP_BLOCK) {
        dissolve_block(simplifier, node);
    }
}

static void simplify_region(const Simplifier *simplifier, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        ir_update_args(node);
        if (node->op == OP_EXIT) {
            simplifier->exits[node->target->id]++;
        } else if (ir_is(node, OP_NESTS)) {
            simplify_construct(simplifier, node);
        } else {
            const Builder here = builder_before(&simplifier->builder, node);
            Node *value = model_apply_algebra(&here, node, simplifier->has_strict_floats);
            if (value) {
                ir_replace(node, value);
            }
        }
    }
    flatten_early_exits(simplifier, region);
}

void model_simplify(Module *module)
{
    const Simplifier simplifier = {
        .builder = builder_at_start(module, module->entry.function),
        .exits = ARENA_ARRAY(module->scratch, uint32_t, module->label_count),
        .has_strict_floats = model_has_strict_floats(module),
    };
    simplify_region(&simplifier, module->entry.function->body);
}

/* A chain of cases that fall into each other becomes one case:
 *
 *     case 1, 2, 3: { if (x == 1) { A }  if (x == 1 || x == 2) { B }  C }
 *
 * No code is repeated, no flag is needed, and a break still leaves the switch. */
#include "core/lower/lower.h"

/* Past this many cases, each test builds on the one before, at the cost of a name. */
#define MAX_REPEATED_TESTS 4

typedef struct {
    NodeList switches;
    NodeList *exits; /* by label id: the exits that fall into a case */
} Chains;

static void note_node(Arena *arena, Chains *chains, Node *node)
{
    if (node->op == OP_SWITCH) {
        LIST_PUSH(arena, &chains->switches, node);
    } else if (node->target->region && node->target->construct->op == OP_SWITCH) {
        LIST_PUSH(arena, &chains->exits[node->target->id], node);
    }
}

static Node *join(const Builder *builder, Op op, Node *first, Node *second)
{
    return first ? BUILD(builder, op, second->type, first, second) : second;
}

/* Adds a test for each of a case's values: `test` against the selector, joined by `op`. */
static Node *test_values(const Builder *builder, Node *tests, Op op, Op test, Node *selector,
                         const Region *region)
{
    Module *module = builder->module;
    for (uint32_t i = 0; i < region->values.count; i++) {
        Node *value = ir_constant(module, selector->type, region->values.items[i]);
        tests = join(builder, op, tests, BUILD(builder, test, type_bool(module), selector, value));
    }
    return tests;
}

/* Extends `tests` to hold when the chain is entered at the first of these cases. */
static Node *test_case(const Builder *builder, Node *tests, Node *selector, Region *const *cases,
                       uint32_t count)
{
    if (!cases[0]->is_default) {
        return test_values(builder, tests, OP_LOGICAL_OR, OP_EQUAL, selector, cases[0]);
    }
    Node *not_later = NULL;
    for (uint32_t i = 1; i < count; i++) {
        not_later =
            test_values(builder, not_later, OP_LOGICAL_AND, OP_NOT_EQUAL, selector, cases[i]);
    }
    return join(builder, OP_LOGICAL_OR, tests, not_later);
}

/* Moves the cases of a chain into its last. */
static void merge_chain(const Chains *chains, Builder builder, Node *selector, Region *const *cases,
                        uint32_t count)
{
    Region *last = cases[count - 1];
    builder = builder_before(&builder, last->first);
    Node *tests = NULL;
    for (uint32_t i = 0; i + 1 < count; i++) {
        const bool repeats = i < MAX_REPEATED_TESTS;
        tests = repeats ? NULL : tests;
        for (uint32_t j = repeats ? 0 : i; j <= i; j++) {
            tests = test_case(&builder, tests, selector, cases + j, count - j);
        }
        Node *branch = build_if(&builder, tests);
        Region *then = ir_region(branch, REGION_THEN);
        ir_remove(then->last);
        ir_move_tail(cases[i]->first, then, NULL);
        const NodeList *exits = &chains->exits[cases[i + 1]->start.id];
        for (uint32_t j = 0; j < exits->count; j++) {
            exits->items[j]->target = &branch->construct->end;
        }
    }
    for (uint32_t i = 0; i + 1 < count; i++) {
        last->is_default |= cases[i]->is_default;
        for (uint32_t j = 0; j < cases[i]->values.count; j++) {
            LIST_PUSH(builder.module->arena, &last->values, cases[i]->values.items[j]);
        }
    }
}

static void lower_switch(const Chains *chains, const Builder *builder, const Node *node)
{
    Construct *construct = node->construct;
    Region **cases = construct->regions;
    uint32_t kept = 0;
    for (uint32_t start = 0, end = 1; start < construct->count; start = end++) {
        while (end < construct->count && chains->exits[cases[end]->start.id].count) {
            end++;
        }
        merge_chain(chains, *builder, node->args[0], cases + start, end - start);
        cases[kept++] = cases[end - 1];
    }
    construct->count = kept;
}

void lower_fallthrough(Module *module)
{
    if (!module->has_op[OP_SWITCH]) {
        return;
    }
    Chains chains = {.exits = ARENA_ARRAY(module->scratch, NodeList, module->label_count)};
    NodeSearch search;
    ir_start_search(&search, module, OPS(OP_SWITCH, OP_EXIT));
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (ir_may_hold(module->functions.items[i], OP_SWITCH)) {
            ir_search(&search, module->functions.items[i]);
            for (uint32_t j = 0; j < search.count; j++) {
                note_node(module->scratch, &chains, search.items[j]);
            }
        }
    }
    for (uint32_t i = 0; i < chains.switches.count; i++) {
        const Node *node = chains.switches.items[i];
        const Builder builder = builder_at_start(module, node->parent->function);
        lower_switch(&chains, &builder, node);
    }
}

#include "core/ir/verify.h"

#include "core/base/ancestry.h"

typedef struct {
    const Ancestry *dominator; /* common to the exits seen so far; NULL if there is none */
    bool open;                 /* an exit from here may name it */
} LabelState;

typedef struct {
    Module *module;
    const char *pass;
    const Function *function;
    /* By node id: where in the dominator tree a value is defined. Each function has a tree of its
     * own, so a value of another function dominates nothing here. */
    const Ancestry **defined;
    bool *function_seen;
    LabelState *labels;
    Ancestry *root;
} Verifier;

_Noreturn static void fail(const Verifier *verifier, const Node *node, const char *fault)
{
    const char *function = verifier->function->name ? verifier->function->name : "without a name";
    const OpName name = op_name(node ? node->op : OP_BLOCK);
    if (!verifier->pass) {
        INVALID(verifier->module, "%s in function %.60s: %s", name.text, function, fault);
    }
    failure_raise(verifier->module->arena->failure, OUTCOME_FAILED,
                  "after %s: %s in function %.60s: %s", verifier->pass, name.text, function, fault);
}

static Ancestry *new_block(const Verifier *verifier, const Ancestry *dominator)
{
    Ancestry *block = arena_take(verifier->module->scratch, sizeof *block);
    ancestry_attach(block, dominator);
    return block;
}

static void define_all(const Verifier *verifier, const NodeList *nodes, const Ancestry *block)
{
    for (uint32_t i = 0; i < nodes->count; i++) {
        verifier->defined[nodes->items[i]->id] = block;
    }
}

static bool is_available(const Verifier *verifier, const Node *value, const Ancestry *block)
{
    if (ir_is_constant(value) || value->op == OP_SPECIALISED ||
        (value->op == OP_VARIABLE && value->type->space != SPACE_FUNCTION)) {
        return true;
    }
    const Ancestry *definition = verifier->defined[value->id];
    if (!definition || definition == block || definition == verifier->root) {
        return definition != NULL;
    }
    /* Anything that comes earlier in the function will do in dead code. */
    const bool any_path = !block || verifier->module->has_flagged_exits;
    return any_path ? ancestry_contains(verifier->root, definition)
                    : ancestry_contains(definition, block);
}

static void verify_operands(const Verifier *verifier, const Node *node, const Ancestry *block)
{
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *value = node->args[i];
        if (!value || value->replacement || value->type->kind == TYPE_VOID) {
            fail(verifier, node, "an operand is not a value");
        }
        if (!is_available(verifier, value, block)) {
            fail(verifier, node, "an operand's definition does not dominate it");
        }
    }
    const char *fault = ir_check_types(node);
    if (fault) {
        fail(verifier, node, fault);
    }
}

/* Checks the node's operands from `first` on against a label's phis. Returns where they end. */
static uint32_t verify_copies(const Verifier *verifier, const Node *node, uint32_t first,
                              const Label *label)
{
    for (uint32_t i = 0; i < label->phis.count; i++) {
        const Node *phi = label->phis.items[i];
        if (first + i >= node->count || phi->target != label ||
            !type_equal(node->args[first + i]->type, phi->type)) {
            fail(verifier, node, "a phi lacks a value of its type");
        }
    }
    return first + label->phis.count;
}

static void verify_exit(const Verifier *verifier, const Node *exit, const Ancestry *block)
{
    LabelState *state = &verifier->labels[exit->target->id];
    if (!state->open) {
        fail(verifier, exit, "a branch leaves its construct in a way that is not structured");
    }
    if (verify_copies(verifier, exit, 0, exit->target) != exit->count) {
        fail(verifier, exit, "too many operands");
    }
    if (block) {
        state->dominator = ancestry_common(state->dominator, block);
    }
}

/* Starts the block that a label heads, or gives NULL if nothing reaches it. */
static const Ancestry *enter(const Verifier *verifier, const Label *label, const Ancestry *from)
{
    const Ancestry *dominator = verifier->labels[label->id].dominator;
    dominator = from ? ancestry_common(dominator, from) : dominator;
    const Ancestry *block = dominator ? new_block(verifier, dominator) : NULL;
    define_all(verifier, &label->phis, block ? block : new_block(verifier, verifier->root));
    return block;
}

static void verify_region(const Verifier *verifier, const Region *region, const Ancestry *block,
                          uint32_t depth);

static void verify_entries(const Verifier *verifier, const Node *node)
{
    const Construct *construct = node->construct;
    uint32_t next = ir_own_operands(node);
    uint32_t defaults = 0;
    for (uint32_t i = 0; i < construct->count; i++) {
        const Region *region = construct->regions[i];
        if (region->start.construct != node || region->start.region != region) {
            fail(verifier, node, "a region belongs to another construct");
        }
        if (node->op == OP_SWITCH && !region->is_default && !region->values.count) {
            fail(verifier, node, "a case has no value");
        }
        defaults += region->is_default;
        if (node->op != OP_LOOP || i == REGION_BODY) {
            next = verify_copies(verifier, node, next, &region->start);
        }
    }
    if (next != node->count || construct->end.construct != node ||
        defaults != (node->op == OP_SWITCH)) {
        fail(verifier, node, "malformed");
    }
}

static const Ancestry *verify_construct(const Verifier *verifier, const Node *node,
                                        const Ancestry *block, uint32_t depth)
{
    const Construct *construct = node->construct;
    LabelState *labels = verifier->labels;
    verify_entries(verifier, node);
    labels[construct->end.id].open = true;
    labels[construct->regions[0]->start.id].open = node->op == OP_LOOP;
    for (uint32_t i = 0; i < construct->count; i++) {
        const Region *region = construct->regions[i];
        const bool may_go_on = node->op == OP_LOOP || node->op == OP_SWITCH;
        LabelState *next = may_go_on && i + 1 < construct->count
                               ? &labels[construct->regions[i + 1]->start.id]
                               : &(LabelState){0};
        const bool is_continuing = node->op == OP_LOOP && i == REGION_CONTINUING;
        if (is_continuing && labels[region->start.id].dominator &&
            labels[construct->regions[REGION_BODY]->start.id].dominator) {
            fail(verifier, node, "a back edge goes round the continue block");
        }
        next->open = true;
        verify_region(verifier, region,
                      enter(verifier, &region->start, is_continuing ? NULL : block), depth + 1);
        next->open = false;
    }
    labels[construct->regions[0]->start.id].open = labels[construct->end.id].open = false;
    return enter(verifier, &construct->end, NULL);
}

static void verify_node(const Verifier *verifier, const Node *node, const Ancestry *block)
{
    if (ir_is(node, OP_ENDS) != !node->next || node->op <= OP_PHI) {
        fail(verifier, node, "out of place in its block");
    }
    verify_operands(verifier, node, block);
    if (node->op == OP_EXIT) {
        verify_exit(verifier, node, block);
    } else if (node->op == OP_CALL && !verifier->function_seen[node->callee->id]) {
        fail(verifier, node, "the callee does not come before its caller");
    } else if (node->op == OP_RETURN) {
        const Type *type = node->count ? node->args[0]->type : verifier->module->void_type;
        if (!type_equal(type, verifier->function->result)) {
            fail(verifier, node, "not the function's result type");
        }
    }
}

/* `block` is NULL in dead code. */
static void verify_region(const Verifier *verifier, const Region *region, const Ancestry *block,
                          uint32_t depth)
{
    ir_check_nesting(verifier->module, depth);
    if (!region->first) {
        fail(verifier, region->start.construct, "a region is empty");
    }
    const Node *previous = NULL;
    FOR_EACH_NODE (node, region) {
        if (node->parent != region || node->prev != previous || verifier->defined[node->id] ||
            (!node->next && region->last != node)) {
            fail(verifier, node, "wrongly linked");
        }
        verify_node(verifier, node, block);
        verifier->defined[node->id] = block ? block : new_block(verifier, verifier->root);
        if (ir_is(node, OP_NESTS)) {
            block = verify_construct(verifier, node, block, depth);
        }
        previous = node;
    }
}

void ir_verify(Module *module, const char *pass)
{
    Arena *arena = module->scratch;
    char *mark = arena_mark(arena);
    Verifier verifier = {
        .module = module,
        .pass = pass,
        .defined = ARENA_ARRAY(arena, const Ancestry *, module->node_count),
        .function_seen = ARENA_ARRAY(arena, bool, module->function_count),
        .labels = ARENA_ARRAY(arena, LabelState, module->label_count),
    };
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = module->functions.items[i];
        verifier.function = function;
        verifier.root = new_block(&verifier, NULL);
        define_all(&verifier, &function->parameters, verifier.root);
        define_all(&verifier, &function->locals, verifier.root);
        verify_region(&verifier, function->body, verifier.root, 0);
        verifier.function_seen[function->id] = true;
    }
    arena_rewind(arena, mark);
}

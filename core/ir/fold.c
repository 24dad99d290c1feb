#include "core/ir/fold.h"

#include "core/ir/evaluate.h"
#include "core/ir/rewrite.h"

/* Folding a chain of insertions into a constant copies all its parts each time. */
#define MAX_FOLDED_PARTS 64

/* What has gone to a phi so far. */
typedef struct {
    Node *value;
    bool differs, has_undef;
} Agreement;

typedef struct {
    Builder builder;
    Agreement **agreements; /* by label id, one for each phi; NULL until the label is reached */
    bool has_stale_uses;    /* a loop's phi was replaced after its uses were visited */
} Folder;

static Node *fold_logic(const Node *node)
{
    for (uint32_t i = 0; i < 2; i++) {
        if (node->args[i]->op == OP_CONSTANT) {
            const bool decides = node->args[i]->bits == (node->op == OP_LOGICAL_OR);
            return node->args[decides ? i : 1 - i];
        }
    }
    return NULL;
}

static Node *fold_select(const Node *node)
{
    if (node->args[0]->op == OP_CONSTANT) {
        return node->args[node->args[0]->bits ? 1 : 2];
    }
    if (node->args[1] == node->args[2] || node->args[2]->op == OP_UNDEF) {
        return node->args[1];
    }
    return node->args[1]->op == OP_UNDEF ? node->args[2] : NULL;
}

static Node *fold_extract(const Builder *builder, const Node *node)
{
    Node *whole = node->args[0];
    if (node->op == OP_EXTRACT) {
        const bool is_built =
            whole->op == OP_CONSTRUCT || whole->op == OP_INSERT || whole->op == OP_SHUFFLE;
        return is_built ? build_extract(builder, whole, node->literal) : NULL;
    }
    const Node *index = node->args[1];
    const bool is_known = index->op == OP_CONSTANT && index->bits < whole->type->count;
    return is_known ? build_extract(builder, whole, (uint32_t)index->bits) : NULL;
}

Node *ir_fold_operation(Module *module, const Node *node)
{
    uint32_t constants = 0;
    while (constants < node->count && ir_is_constant(node->args[constants])) {
        constants++;
    }
    if (constants == node->count &&
        (node->op != OP_INSERT || node->type->count <= MAX_FOLDED_PARTS)) {
        return ir_evaluate(module, node, node->args);
    }
    switch (node->op) {
    case OP_LOGICAL_AND:
    case OP_LOGICAL_OR: return fold_logic(node);
    case OP_SELECT: return fold_select(node);
    default: return NULL;
    }
}

static Node *fold_value(const Builder *builder, const Node *node)
{
    Node *value = ir_fold_operation(builder->module, node);
    const bool extracts = node->op == OP_EXTRACT || node->op == OP_EXTRACT_DYNAMIC;
    return !value && extracts ? fold_extract(builder, node) : value;
}

static void arrive(Folder *folder, const Label *label, Node *const *values)
{
    Agreement **agreements = &folder->agreements[label->id];
    if (!*agreements) {
        *agreements = ARENA_ARRAY(folder->builder.module->scratch, Agreement, label->phis.count);
    }
    for (uint32_t i = 0; i < label->phis.count; i++) {
        Agreement *agreement = &(*agreements)[i];
        if (values[i]->op == OP_UNDEF) {
            agreement->has_undef = true;
        } else if (values[i] != label->phis.items[i]) {
            agreement->differs |= agreement->value && agreement->value != values[i];
            agreement->value = values[i];
        }
    }
}

/* Replaces the phis that have one value. Returns whether there were any. */
static bool settle(const Folder *folder, const Label *label)
{
    bool replaced = false;
    for (uint32_t i = 0; i < label->phis.count; i++) {
        const Agreement agreement = folder->agreements[label->id][i];
        Node *phi = label->phis.items[i];
        Node *value =
            agreement.value ? agreement.value : ir_undef(folder->builder.module, phi->type);
        /* A value that some paths lack need not dominate the label. */
        if (!agreement.differs && (!agreement.has_undef || ir_is_constant(value))) {
            phi->replacement = value;
            replaced = true;
        }
    }
    return replaced;
}

static bool is_reached(const Folder *folder, const Label *label)
{
    return folder->agreements[label->id] != NULL;
}

/* Cuts the region off after `last`, or empties it if that is NULL. */
static void cut_after(const Folder *folder, Region *region, Node *last)
{
    Module *module = folder->builder.module;
    region->last = last;
    ir_insert(region, NULL, ir_new_node(module, OP_UNREACHABLE, module->void_type, 0));
}

static void fold_region(Folder *folder, Region *region);

void ir_become_block(Module *module, Node *node, Region *region)
{
    ir_set_op(module, node, OP_BLOCK);
    node->count = region->start.phis.count = 0; /* a lone case's phis have been replaced */
    node->construct->regions[0] = region;
    node->construct->count = 1;
    region->is_default = false;
}

static void fold_loop(Folder *folder, const Node *loop)
{
    Region *body = ir_region(loop, REGION_BODY);
    Region *continuing = ir_region(loop, REGION_CONTINUING);
    arrive(folder, &body->start, loop->args);
    fold_region(folder, body);
    if (is_reached(folder, &continuing->start)) {
        settle(folder, &continuing->start);
        fold_region(folder, continuing);
    } else {
        cut_after(folder, continuing, NULL);
    }
    folder->has_stale_uses |= settle(folder, &body->start);
}

Region *ir_chosen_case(const Node *node, const Node *selector)
{
    if (!ir_is_constant(selector)) {
        return NULL;
    }
    const uint64_t mask = UINT64_MAX >> (64 - selector->type->bits);
    Region *chosen = NULL;
    for (uint32_t i = 0; i < node->construct->count; i++) {
        Region *region = ir_region(node, i);
        chosen = region->is_default ? region : chosen;
        for (uint32_t k = 0; k < region->values.count; k++) {
            if ((region->values.items[k] & mask) == selector->bits) {
                return region;
            }
        }
    }
    return chosen;
}

/* With a constant selector, only the chosen case is kept, and those that it falls into. */
static void fold_switch(Folder *folder, Node *node)
{
    Construct *construct = node->construct;
    const Region *chosen = ir_chosen_case(node, node->args[0]);
    Node *const *entry = node->args + 1;
    uint32_t kept = 0;
    bool has_default = false;
    node->count = 1;
    for (uint32_t i = 0; i < construct->count; i++) {
        Region *region = construct->regions[i];
        const uint32_t phis = region->start.phis.count;
        if (!chosen || region == chosen || is_reached(folder, &region->start)) {
            arrive(folder, &region->start, entry);
            memmove(node->args + node->count, entry, phis * sizeof(Node *));
            node->count += phis;
            construct->regions[kept++] = region;
            has_default |= region->is_default;
            settle(folder, &region->start);
            fold_region(folder, region);
        }
        entry += phis;
    }
    construct->count = kept;
    folder->builder.function->index.is_current = false;
    construct->regions[0]->is_default |= !has_default;
    if (kept == 1) {
        ir_become_block(folder->builder.module, node, construct->regions[0]);
    }
}

static void fold_construct(Folder *folder, Node *node)
{
    if (node->op == OP_IF && ir_is_constant(node->args[0])) {
        ir_become_block(folder->builder.module, node,
                        ir_region(node, node->args[0]->bits ? REGION_THEN : REGION_ELSE));
    }
    if (node->op == OP_LOOP) {
        fold_loop(folder, node);
    } else if (node->op == OP_SWITCH) {
        fold_switch(folder, node);
    } else {
        for (uint32_t i = 0; i < node->construct->count; i++) {
            fold_region(folder, ir_region(node, i));
        }
    }
}

static void fold_region(Folder *folder, Region *region)
{
    FOR_EACH_NODE (node, region) {
        ir_update_args(node);
        for (uint32_t i = 0; i < node->count; i++) {
            node->args[i] = ir_default(node->args[i]);
        }
        if (node->op == OP_EXIT) {
            arrive(folder, node->target, node->args);
        } else if (ir_is(node, OP_NESTS)) {
            fold_construct(folder, node);
            if (!is_reached(folder, &node->construct->end)) {
                cut_after(folder, region, node);
                return;
            }
            settle(folder, &node->construct->end);
        } else {
            const Builder here = builder_before(&folder->builder, node);
            Node *value = fold_value(&here, node);
            if (value) {
                ir_replace(node, value);
            }
        }
    }
}

void ir_fold_constants(Module *module)
{
    Folder folder = {.agreements = ARENA_ARRAY(module->scratch, Agreement *, module->label_count)};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        folder.builder = builder_at_start(module, module->functions.items[i]);
        fold_region(&folder, folder.builder.region);
    }
    if (folder.has_stale_uses) {
        ir_rewrite(module, NULL, NULL);
    }
}

/* Two webs share a variable if one is copied to the other, or is the other with a part replaced,
 * and neither is written while the other is live. The copies that this makes idle are left for
 * locals_update_in_place. */
#include "core/ir/split.h"
#include "core/lower/locals/webs.h"

/* How many insertions in a row count as one update. */
#define MAX_INSERTIONS 16

typedef struct {
    uint32_t uses;
    uint32_t part_uses; /* that only take or replace a part; of a pointer, plain accesses */
    /* In the function's index. The node that ends a region has its own position here. */
    uint32_t last_use;
} Facts;

typedef struct {
    Web *first, *second;
} Relation;

typedef struct {
    Module *module;
    Facts *facts; /* by node id */
    Web **webs;   /* by node id */
    uint32_t *positions;
    uint64_t *live;
    uint32_t node_count;
    NodeSearch steps;
    NodeSearch copies; /* stores and insertions */
    LIST(Web *) all;
    LIST(Relation) relations;
} Coalescer;

static const bool takes_part[OP_COUNT] = {
    [OP_EXTRACT] = true, [OP_INSERT] = true, [OP_LOAD] = true,
    [OP_STORE] = true,   [OP_MEMBER] = true, [OP_ELEMENT] = true,
};

/* The first and the last operand, which may be one, take no branch on the count. */
static void note_uses(Facts *facts, const Node *node, uint32_t position)
{
    Facts *first = &facts[node->args[0]->id];
    first->uses++;
    first->part_uses += takes_part[node->op] & !(node->flags & NODE_VOLATILE);
    first->last_use = position;
    Facts *last = &facts[node->args[node->count - 1]->id];
    last->uses += node->count > 1;
    last->last_use = position;
    for (uint32_t i = 2; i < node->count; i++) {
        facts[node->args[i - 1]->id].uses++;
        facts[node->args[i - 1]->id].last_use = position;
    }
}

static bool escapes(const Coalescer *coalescer, const Node *pointer)
{
    return coalescer->facts[pointer->id].uses > coalescer->facts[pointer->id].part_uses;
}

static void survey(Coalescer *coalescer, Function *function)
{
    const NodeIndex index = *ir_index(coalescer->module, function);
    for (uint32_t i = 0; i < index.count; i++) {
        const Node *node = ir_indexed(&index, i);
        coalescer->facts[node->id].last_use = i;
        if (node->count) {
            note_uses(coalescer->facts, node, i);
        }
    }
    /* A variable answers for the chains from it. */
    ir_search(&coalescer->steps, function);
    for (uint32_t i = 0; i < coalescer->steps.count; i++) {
        const Node *step = coalescer->steps.items[i];
        if (escapes(coalescer, step) && is_local_pointer(step)) {
            coalescer->facts[ir_pointer_root(step)->id].uses++;
        }
    }
}

/* Whether a value would get a name, or a variable to carry it. */
static bool needs_name(const Coalescer *coalescer, const Node *value)
{
    const Facts *facts = &coalescer->facts[value->id];
    if (!value->parent) {
        return false;
    }
    const bool leaves_region = facts->last_use > coalescer->facts[value->parent->last->id].last_use;
    const bool is_large = value->op == OP_INSERT && value->type->count > MAX_REBUILT_PARTS;
    if (facts->uses < 2 && !leaves_region) {
        return is_large;
    }
    if (value->op == OP_LOAD ? ir_is_repeatable_load(value) && !leaves_region
                             : ir_only_moves(value)) {
        return false;
    }
    const bool comes_apart = value->op == OP_INSERT || value->op == OP_CONSTRUCT;
    return is_large || leaves_region || facts->uses - (comes_apart ? facts->part_uses : 0) > 1;
}

static bool can_merge(const Coalescer *coalescer, const Node *variable)
{
    return !escapes(coalescer, variable) && is_plain_data(ir_pointee(variable)) &&
           !(variable->variable->decorations.flags & IS_VOLATILE);
}

static Web *web_of(Coalescer *coalescer, Node *node)
{
    Web **web = &coalescer->webs[node->id];
    if (!*web) {
        *web = ARENA_NEW(coalescer->module->scratch, Web);
        **web = (Web){node, .family_size = 1, .name = node->name};
        (*web)->variable = node->op == OP_VARIABLE ? node : NULL;
        LIST_PUSH(coalescer->module->scratch, &coalescer->all, *web);
    }
    return *web;
}

static Web *family_of(Web *web)
{
    while (web->family) {
        web = web->family;
    }
    return web;
}

static Web *merged_of(Web *web)
{
    while (web->merged) {
        web = web->merged;
    }
    return web;
}

static void relate(Coalescer *coalescer, Node *target, Node *source)
{
    if (!source || source == target) {
        return;
    }
    const Relation relation = {.second = web_of(coalescer, source)};
    Web *older = family_of(relation.second);
    Web *newer = family_of(web_of(coalescer, target));
    if (older != newer) {
        if (older->family_size + newer->family_size > BATCH_SIZE) {
            return;
        }
        newer->family = older;
        older->family_size += newer->family_size;
    }
    LIST_PUSH(coalescer->module->scratch, &coalescer->relations,
              ((Relation){coalescer->webs[target->id], relation.second}));
}

/* The variable or value whose web holds a value, or the one that it was made from by replacing
 * parts; or NULL. */
static Node *origin_of(const Coalescer *coalescer, Node *value)
{
    for (uint32_t i = 0;
         value->op == OP_INSERT && !needs_name(coalescer, value) && i < MAX_INSERTIONS; i++) {
        value = value->args[0];
    }
    if (accesses_whole_local(value, OP_LOAD)) {
        return can_merge(coalescer, value->args[0]) ? value->args[0] : NULL;
    }
    return needs_name(coalescer, value) ? value : NULL;
}

static void find_relations(Coalescer *coalescer)
{
    for (uint32_t i = 0; i < coalescer->copies.count; i++) {
        Node *node = coalescer->copies.items[i];
        if (node->op == OP_INSERT) {
            if (needs_name(coalescer, node)) {
                relate(coalescer, node, origin_of(coalescer, node->args[0]));
            }
        } else if (is_local_variable(node->args[0]) && can_merge(coalescer, node->args[0])) {
            if (node->args[1]->op == OP_UNDEF) {
                web_of(coalescer, node->args[0]);
            }
            relate(coalescer, node->args[0], origin_of(coalescer, node->args[1]));
        }
    }
}

/* Room for a family is reserved when its first web comes. */
static void form_batches(const Coalescer *coalescer)
{
    Batch *batch = NULL;
    uint32_t room = 0;
    for (uint32_t i = 0; i < coalescer->all.count; i++) {
        Web *web = coalescer->all.items[i];
        Web *family = family_of(web);
        if (!family->batch) {
            if (!batch || family->family_size > room) {
                batch = ARENA_NEW(coalescer->module->scratch, Batch);
                room = BATCH_SIZE;
            }
            family->batch = batch;
            room -= family->family_size;
        }
        web->batch = family->batch;
        web->members = web->bit = (uint64_t)1 << web->batch->count++;
    }
}

/* Two names of the author's are two things, even if they could share. Says whether it merged. */
static bool merge(Relation relation)
{
    Web *kept = merged_of(relation.first);
    Web *other = merged_of(relation.second);
    if (kept == other || !kept->batch->is_analysed || (kept->conflicts & other->members) ||
        (other->conflicts & kept->members) || ir_names_differ(kept->name, other->name)) {
        return false;
    }
    other->merged = kept;
    kept->members |= other->members;
    kept->conflicts |= other->conflicts;
    kept->name = kept->name ? kept->name : other->name;
    /* An author's variable may rely on where it is declared. */
    if (!kept->variable || (other->variable && !(other->variable->flags & NODE_INTRODUCED))) {
        kept->variable = other->variable;
    }
    return true;
}

static void give_variable(const Builder *builder, Web *web)
{
    Web *merged = merged_of(web);
    if (merged->members == web->bit) {
        return;
    }
    if (!merged->variable) {
        merged->variable = build_temporary(builder, web->node->type, NULL, REASON_MERGED);
    }
    web->variable = merged->variable;
    web->variable->name = merged->name;
    web->variable->flags |= web->node->flags & NODE_AUTHORED;
    web->variable->flags &= web->node->flags | ~(uint32_t)NODE_RELAXED;
    if (web->node->op == OP_VARIABLE && web->node != web->variable) {
        web->node->replacement = web->variable;
    }
}

static Web *find_web(const Coalescer *coalescer, const Node *node)
{
    return node->id < coalescer->node_count ? coalescer->webs[node->id] : NULL;
}

/* Such a store may have been what kept its variable's declaration outside a loop. */
static void drop_undefined_store(const Coalescer *coalescer, Node *store)
{
    Web *web = find_web(coalescer, store->args[0]);
    if (!web || !web->batch->is_analysed || (web->batch->carried & merged_of(web)->members)) {
        store->args[0]->flags |= NODE_LASTING;
    }
    ir_remove(store);
}

static void share_variables(const Builder *builder, const Coalescer *coalescer, Node *node)
{
    ir_update_args(node);
    for (uint32_t i = 0; i < node->count; i++) {
        const Web *web = node->args[i]->parent ? find_web(coalescer, node->args[i]) : NULL;
        if (web && web->store) {
            node->args[i] = build_load(builder, web->variable);
            node->args[i]->flags |= NODE_INTRODUCED | (web->node->flags & NODE_NON_UNIFORM);
        }
    }
    Web *web = find_web(coalescer, node);
    if (web && web->variable) {
        const Builder after = builder_before(builder, node->next);
        web->store = build_store(&after, web->variable, node);
    } else if (accesses_whole_local(node, OP_STORE) && node->args[1]->op == OP_UNDEF) {
        drop_undefined_store(coalescer, node);
    }
}

static bool is_undefined_store(const Module *module, const Node *node)
{
    (void)module;
    return node->args[1]->op == OP_UNDEF && accesses_whole_local(node, OP_STORE);
}

static bool may_merge(const Coalescer *coalescer)
{
    for (uint32_t i = 0; i < coalescer->relations.count; i++) {
        const Relation *relation = &coalescer->relations.items[i];
        if (!ir_names_differ(relation->first->name, relation->second->name)) {
            return true;
        }
    }
    return false;
}

static void coalesce_function(Coalescer *coalescer, Function *function)
{
    Module *module = coalescer->module;
    coalescer->all.count = coalescer->relations.count = 0;
    survey(coalescer, function);
    ir_search(&coalescer->copies, function);
    find_relations(coalescer);
    if (!coalescer->all.count) {
        return;
    }
    bool has_work = search_has(&coalescer->copies, is_undefined_store);
    if (!has_work && !may_merge(coalescer)) {
        return;
    }
    form_batches(coalescer);
    webs_find_conflicts(module, function, coalescer->webs, coalescer->positions, coalescer->live);
    /* Backwards, so that a loop's copies come before those that start it. */
    for (uint32_t i = coalescer->relations.count; i-- > 0;) {
        has_work |= merge(coalescer->relations.items[i]);
    }
    if (!has_work) {
        return;
    }
    const Builder builder = builder_at_start(module, function);
    for (uint32_t i = 0; i < coalescer->all.count; i++) {
        give_variable(&builder, coalescer->all.items[i]);
    }
    const NodeIndex index = *ir_index(module, function);
    for (uint32_t i = 0; i < index.count; i++) {
        Node *node = ir_indexed(&index, i);
        if (node->op == OP_STORE || touches_web(coalescer->webs, node)) {
            share_variables(&(Builder){module, function, node->parent, node}, coalescer, node);
        }
    }
}

void locals_coalesce(Module *module)
{
    Arena *arena = module->scratch;
    Coalescer coalescer = {module, .node_count = module->node_count};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        if (!function->locals.count && !ir_may_hold(function, OP_INSERT)) {
            continue;
        }
        if (!coalescer.facts) {
            coalescer.facts = ARENA_ARRAY(arena, Facts, module->node_count);
            coalescer.webs = ARENA_ARRAY(arena, Web *, module->node_count);
            coalescer.positions = arena_take(arena, module->node_count * sizeof(uint32_t));
            ir_start_search(&coalescer.steps, module, OPS(OP_MEMBER, OP_ELEMENT));
            ir_start_search(&coalescer.copies, module, OPS(OP_STORE, OP_INSERT));
            coalescer.live = ARENA_ARRAY(arena, uint64_t, module->label_count);
        }
        coalesce_function(&coalescer, function);
    }
}

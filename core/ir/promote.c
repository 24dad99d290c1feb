#include "core/ir/promote.h"

#include "core/ir/rewrite.h"
#include "core/ir/split.h"

/* A position is a count of the accesses and labels that come before, in program order. */

typedef struct Slot Slot;
typedef LIST(Slot *) SlotList;

/* A construct. */
typedef struct Scope {
    struct Scope *outer;
    uint32_t start, end; /* `end` is 0 while the survey is inside; a back edge is at `end - 1` */
    SlotList stored;     /* within it, and perhaps read after one of its labels */
} Scope;

/* A store of a whole variable, which hides earlier ones from the rest of its region. */
typedef struct {
    const Region *region;
    uint32_t loops;
} Cover;

/* A variable. */
struct Slot {
    Node *value;
    bool escapes, is_read;
    uint32_t last_read;
    const Scope *carried_by; /* the last loop that may carry it round its back edge */
    uint32_t carried_depth;
    Cover latest, outermost;
    uint32_t last_noted;
};

typedef struct {
    uint32_t position;
    bool is_targeted, is_open;
    Scope *scope;   /* on a construct's end label */
    SlotList added; /* whose phis follow the label's own */
} LabelState;

typedef struct {
    Slot *slot;
    Scope *scope;
    uint32_t position;
} Store;

typedef struct {
    Slot *slot;
    Node *value;
} Undo;

typedef struct {
    Builder builder;
    Slot **slots; /* by node id, for variables and the chains from them */
    uint32_t node_count;
    LabelState *labels;
    uint32_t position;
    LIST(const Scope *) loops; /* those that the survey is inside */
    LIST(Store) stores;
    LIST(Undo) undo;
} Promoter;

static Slot *slot_of(const Promoter *promoter, const Node *node)
{
    return node->id < promoter->node_count ? promoter->slots[node->id] : NULL;
}

static bool covers(const Promoter *promoter, Cover cover)
{
    return cover.region && promoter->labels[cover.region->start.id].is_open;
}

static void note_read(Promoter *promoter, Slot *slot)
{
    slot->is_read = true;
    slot->last_read = ++promoter->position;
    const uint32_t depth = covers(promoter, slot->latest)      ? slot->latest.loops
                           : covers(promoter, slot->outermost) ? slot->outermost.loops
                                                               : 0;
    const bool is_carried_further =
        slot->carried_by && !slot->carried_by->end && slot->carried_depth <= depth;
    if (depth < promoter->loops.count && !is_carried_further) {
        slot->carried_by = promoter->loops.items[depth];
        slot->carried_depth = depth;
    }
}

static void note_store(Promoter *promoter, Slot *slot, const Node *store, Scope *scope)
{
    const Store noted = {slot, scope, ++promoter->position};
    LIST_PUSH(promoter->builder.module->scratch, &promoter->stores, noted);
    if (store->args[0]->op == OP_VARIABLE) {
        slot->latest = (Cover){store->parent, promoter->loops.count};
        if (!covers(promoter, slot->outermost)) {
            slot->outermost = slot->latest;
        }
    }
}

static void survey_region(Promoter *promoter, const Region *region, Scope *scope);

static void survey_construct(Promoter *promoter, const Node *node, Scope *outer)
{
    Arena *arena = promoter->builder.module->scratch;
    Scope *scope = ARENA_NEW(arena, Scope);
    scope->outer = outer;
    scope->start = ++promoter->position;
    if (node->op == OP_LOOP) {
        LIST_PUSH(arena, &promoter->loops, scope);
    }
    for (uint32_t i = 0; i < node->construct->count; i++) {
        survey_region(promoter, ir_region(node, i), scope);
    }
    promoter->loops.count -= node->op == OP_LOOP;
    scope->end = promoter->position += 2;
    promoter->labels[node->construct->end.id].position = scope->end;
    promoter->labels[node->construct->end.id].scope = scope;
    if (node->op == OP_LOOP) {
        promoter->labels[ir_region(node, REGION_BODY)->start.id].position = scope->end - 1;
    }
}

static void survey_region(Promoter *promoter, const Region *region, Scope *scope)
{
    LabelState *state = &promoter->labels[region->start.id];
    state->position = ++promoter->position;
    state->is_open = true;
    FOR_EACH_NODE (node, region) {
        for (uint32_t i = 0; i < node->count; i++) {
            Slot *slot = slot_of(promoter, node->args[i]);
            if (!slot) {
                continue;
            }
            if (!ir_is_plain_access(node, i)) {
                slot->escapes = true;
            } else if (node->op == OP_LOAD) {
                note_read(promoter, slot);
            } else if (node->op == OP_STORE) {
                note_store(promoter, slot, node, scope);
            } else {
                promoter->slots[node->id] = slot;
            }
        }
        if (node->op == OP_EXIT) {
            promoter->labels[node->target->id].is_targeted = true;
        } else if (ir_is(node, OP_NESTS)) {
            survey_construct(promoter, node, scope);
        }
    }
    state->is_open = false;
}

static bool is_small(const Type *type)
{
    return type->leaves <=
           (type->longest <= SHORT_ARRAY ? MAX_SHORT_ARRAY_LEAVES : MAX_PROMOTED_LEAVES);
}

static bool is_promoted(const Slot *slot)
{
    return slot && !slot->escapes && (!slot->is_read || is_small(slot->value->type));
}

/* The last position at which the variable's value may matter. */
static uint32_t live_until(const Slot *slot)
{
    const uint32_t carried = slot->carried_by ? slot->carried_by->end - 1 : 0;
    return carried > slot->last_read ? carried : slot->last_read;
}

/* Lists the variable in each construct around the store, as far out as it may be read. */
static void spread_store(Arena *arena, Store store)
{
    Slot *slot = store.slot;
    if (!is_promoted(slot) || store.position > live_until(slot)) {
        return;
    }
    for (Scope *scope = store.scope; scope && scope->start > slot->last_noted;
         scope = scope->outer) {
        LIST_PUSH(arena, &scope->stored, slot);
        if (scope->end > live_until(slot)) {
            break;
        }
    }
    slot->last_noted = store.position;
}

static void assign(Promoter *promoter, Slot *slot, Node *value)
{
    LIST_PUSH(promoter->builder.module->scratch, &promoter->undo, ((Undo){slot, slot->value}));
    slot->value = value;
}

static void roll_back(Promoter *promoter, uint32_t mark)
{
    while (promoter->undo.count > mark) {
        const Undo undo = promoter->undo.items[--promoter->undo.count];
        undo.slot->value = undo.value;
    }
}

static Node *read_step(const Builder *builder, const Node *step, Node *whole)
{
    const int64_t index = ir_step_index(step);
    return index < 0 ? BUILD(builder, OP_EXTRACT_DYNAMIC, ir_pointee(step), whole, step->args[1])
                     : build_extract(builder, whole, (uint32_t)index);
}

Node *ir_read_chain(const Builder *builder, const Node *pointer, Node *root)
{
    return pointer->op == OP_VARIABLE
               ? root
               : read_step(builder, pointer, ir_read_chain(builder, pointer->args[0], root));
}

static Node *write_step(const Builder *builder, const Node *step, Node *whole, Node *part)
{
    const Type *type = whole->type;
    const int64_t known = ir_step_index(step);
    if (known >= 0) {
        Node *inserted = BUILD(builder, OP_INSERT, type, whole, part);
        inserted->literal = (uint32_t)known;
        return inserted;
    }
    Node *index = step->args[1];
    Node *parts[MAX_SHORT_ARRAY_LEAVES];
    for (uint32_t i = 0; i < type->count; i++) {
        Node *number = ir_constant(builder->module, index->type, i);
        Node *hit = BUILD(builder, OP_EQUAL, type_bool(builder->module), index, number);
        Node *old = build_extract(builder, whole, i);
        parts[i] = BUILD(builder, OP_SELECT, old->type, hit, part, old);
    }
    return build(builder, OP_CONSTRUCT, type, type->count, parts);
}

Node *ir_write_chain(const Builder *builder, const Node *pointer, Node *root, Node *value)
{
    for (; pointer->op != OP_VARIABLE; pointer = pointer->args[0]) {
        value = write_step(builder, pointer, ir_read_chain(builder, pointer->args[0], root), value);
    }
    return value;
}

static void rename_access(Promoter *promoter, Node *node, Slot *slot)
{
    const Builder here = builder_before(&promoter->builder, node);
    if (node->op == OP_LOAD) {
        node->replacement = ir_read_chain(&here, node->args[0], slot->value);
    } else if (node->op == OP_STORE && slot->is_read) {
        assign(promoter, slot, ir_write_chain(&here, node->args[0], slot->value, node->args[1]));
    }
    ir_remove(node);
}

static void add_phis(Promoter *promoter, Label *label, const Scope *scope)
{
    Module *module = promoter->builder.module;
    LabelState *state = &promoter->labels[label->id];
    for (uint32_t i = 0; state->is_targeted && i < scope->stored.count; i++) {
        Slot *slot = scope->stored.items[i];
        if (live_until(slot) >= state->position) {
            ir_new_phi(module, label, slot->value->type);
            LIST_PUSH(module->scratch, &state->added, slot);
        }
    }
}

static void enter_label(Promoter *promoter, const Label *label)
{
    const SlotList *added = &promoter->labels[label->id].added;
    for (uint32_t i = 0; i < added->count; i++) {
        assign(promoter, added->items[i], label->phis.items[label->phis.count - added->count + i]);
    }
}

/* Writes the operands for a label's phis: its own from `old`, and then the variables' values. */
static uint32_t fill_copies(const Promoter *promoter, const Label *label, Node **args,
                            Node *const *old)
{
    const SlotList *added = &promoter->labels[label->id].added;
    const uint32_t own = label->phis.count - added->count;
    for (uint32_t i = 0; i < label->phis.count; i++) {
        args[i] = i < own ? old[i] : added->items[i - own]->value;
    }
    return own;
}

static void extend_entries(Promoter *promoter, Node *node)
{
    const uint32_t regions = node->op == OP_LOOP ? 1 : node->construct->count;
    uint32_t count = node->count;
    for (uint32_t i = 0; i < regions; i++) {
        count += promoter->labels[ir_region(node, i)->start.id].added.count;
    }
    Node *const *old = node->args + (node->op == OP_SWITCH);
    if (count == node->count) {
        return;
    }
    ir_resize_args(promoter->builder.module, node, count);
    Node **args = node->args + (node->op == OP_SWITCH);
    for (uint32_t i = 0; i < regions; i++) {
        const Label *start = &ir_region(node, i)->start;
        old += fill_copies(promoter, start, args, old);
        args += start->phis.count;
    }
}

static void rename_region(Promoter *promoter, const Region *region);

static void rename_construct(Promoter *promoter, Node *node)
{
    Label *end = &node->construct->end;
    const Scope *scope = promoter->labels[end->id].scope;
    add_phis(promoter, end, scope);
    for (uint32_t i = 0; i < node->construct->count; i++) {
        add_phis(promoter, &ir_region(node, i)->start, scope);
    }
    extend_entries(promoter, node);
    const uint32_t mark = promoter->undo.count;
    for (uint32_t i = 0; i < node->construct->count; i++) {
        enter_label(promoter, &ir_region(node, i)->start);
        rename_region(promoter, ir_region(node, i));
        roll_back(promoter, mark);
    }
    enter_label(promoter, end);
}

static void rename_region(Promoter *promoter, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        ir_update_args(node);
        if (ir_is_plain_access(node, 0) && is_promoted(slot_of(promoter, node->args[0]))) {
            rename_access(promoter, node, slot_of(promoter, node->args[0]));
        } else if (node->op == OP_EXIT) {
            ir_resize_args(promoter->builder.module, node, node->target->phis.count);
            fill_copies(promoter, node->target, node->args, node->args);
        } else if (ir_is(node, OP_NESTS)) {
            rename_construct(promoter, node);
        }
    }
}

static void drop_promoted(const Promoter *promoter, NodeList *variables)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < variables->count; i++) {
        if (!is_promoted(slot_of(promoter, variables->items[i]))) {
            variables->items[kept++] = variables->items[i];
        }
    }
    variables->count = kept;
}

void ir_promote_variables(Module *module)
{
    const NodeList own = ir_own_variables(module);
    if (!own.count) {
        return;
    }
    Arena *arena = module->scratch;
    Function *function = module->entry.function;
    Promoter promoter = {
        .builder = builder_at_start(module, function),
        .slots = ARENA_ARRAY(arena, Slot *, module->node_count),
        .node_count = module->node_count,
        .labels = ARENA_ARRAY(arena, LabelState, module->label_count),
    };
    for (uint32_t i = 0; i < own.count; i++) {
        Slot *slot = promoter.slots[own.items[i]->id] = ARENA_NEW(arena, Slot);
        slot->value = ir_undef(module, ir_pointee(own.items[i]));
    }
    survey_region(&promoter, function->body, NULL);
    for (uint32_t i = 0; i < promoter.stores.count; i++) {
        spread_store(arena, promoter.stores.items[i]);
    }
    rename_region(&promoter, function->body);
    drop_promoted(&promoter, &function->locals);
    drop_promoted(&promoter, &module->globals);
}

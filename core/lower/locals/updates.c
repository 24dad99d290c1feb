/* Stores only what changes. `v = v` goes, and `v` with a part replaced becomes a store of that
 * part. The other way round, the components of one vector, stored one by one, become one store. */
#include "core/ir/split.h"
#include "core/lower/locals/locals.h"

/* The most parts that one store is turned into. */
#define MAX_UPDATED_PARTS 16

typedef struct {
    WriteTimes writes; /* its table also says when each node ran */
    uint32_t node_count, time;
} Updates;

/* Whether a value is what a local holds when a store runs. */
static bool is_current(const Updates *updates, const Node *value, const Node *store)
{
    if (value->op != OP_LOAD || value->args[0] != store->args[0] ||
        value->parent != store->parent || value->id >= updates->node_count ||
        (value->flags & NODE_VOLATILE)) {
        return false;
    }
    return updates->writes.times[value->id] > last_write(&updates->writes, store->args[0]);
}

static bool is_part_of(const Node *value, const Node *whole, uint32_t index)
{
    return value->op == OP_EXTRACT && value->args[0] == whole && value->literal == index;
}

/* Stores what an insertion replaces. If that is the old part with a part of its own replaced,
 * it goes on down. */
static void store_part(const Builder *builder, Node *pointer, const Node *insertion)
{
    pointer = build_part_pointer(builder, pointer, insertion->literal);
    Node *part = insertion->args[1];
    if (part->op == OP_INSERT &&
        is_part_of(part->args[0], insertion->args[0], insertion->literal)) {
        store_part(builder, pointer, part);
    } else {
        build_store(builder, pointer, part);
    }
}

/* Returns whether it has built what takes the store's place. */
static bool update_parts(const Builder *builder, const Updates *updates, const Node *store)
{
    const Node *insertions[MAX_UPDATED_PARTS];
    uint32_t count = 0;
    Node *old = store->args[1];
    const Type *type = old->type;
    /* Several components are better stored together. */
    const uint32_t most = type->kind == TYPE_VECTOR ? 1 : MAX_UPDATED_PARTS;
    for (; old->op == OP_INSERT && count < most; old = old->args[0]) {
        insertions[count++] = old;
    }
    if (!is_current(updates, old, store)) {
        /* A large composite would go through a variable of its own. */
        if (!count || type->count <= MAX_REBUILT_PARTS) {
            return false;
        }
        build_store(builder, store->args[0], old);
    }
    for (uint32_t i = count; i-- > 0;) {
        store_part(builder, store->args[0], insertions[i]);
    }
    return true;
}

/* The vector whose component a node stores, or NULL. */
static Node *stored_vector(const Node *store)
{
    if (store->op != OP_STORE || store->args[0]->op != OP_ELEMENT || store->flags ||
        ir_step_index(store->args[0]) < 0) {
        return NULL;
    }
    Node *vector = store->args[0]->args[0];
    return ir_pointee(vector)->kind == TYPE_VECTOR ? vector : NULL;
}

static bool is_component(const Node *value)
{
    return value->op == OP_EXTRACT && value->args[0]->type->kind == TYPE_VECTOR;
}

/* Whether no other invocation can write the components that a merged store puts back. */
static bool is_private(const Module *module, const Node *pointer)
{
    const Space space = pointer->type->space;
    const Stage stage = module->entry.stage;
    return space == SPACE_FUNCTION || space == SPACE_PRIVATE ||
           (space == SPACE_OUTPUT && module->entry.function &&
            (stage == STAGE_VERTEX || stage == STAGE_FRAGMENT));
}

/* Lists the stores, up to `last`, that have nothing but steps and extractions between them, and
 * each put a component of one vector into a component of another. */
static uint32_t list_component_stores(Node *last, Node *stores[4])
{
    uint32_t count = 0;
    for (Node *node = last; node; node = node->prev) {
        if (ir_is_step(node) || node->op == OP_EXTRACT) {
            continue;
        }
        const Node *vector = stored_vector(node);
        if (!vector || !is_component(node->args[1]) ||
            !ir_same_pointer(vector, last->args[0]->args[0]) ||
            node->args[1]->args[0] != last->args[1]->args[0] ||
            stores[ir_step_index(node->args[0])]) {
            break;
        }
        stores[ir_step_index(node->args[0])] = node;
        count++;
    }
    return count;
}

static bool continues_run(const Node *store)
{
    const Node *next = store->next;
    while (ir_is_step(next) || next->op == OP_EXTRACT) {
        next = next->next;
    }
    return stored_vector(next) && is_component(next->args[1]) &&
           next->args[1]->args[0] == store->args[1]->args[0] &&
           ir_same_pointer(stored_vector(next), stored_vector(store));
}

static void merge_components(const Builder *builder, Node *last)
{
    Node *pointer = stored_vector(last);
    if (!pointer || !is_component(last->args[1]) || continues_run(last) ||
        (ir_pointer_flags(pointer) & IS_VOLATILE)) {
        return;
    }
    const Type *type = ir_pointee(pointer);
    Node *stores[4] = {0};
    const uint32_t count = list_component_stores(last, stores);
    if (count < 2 || (count < type->count && !is_private(builder->module, pointer))) {
        return;
    }
    Node *source = last->args[1]->args[0];
    Node *old = count < type->count ? build_load(builder, pointer) : source;
    Node *merged = BUILD(builder, OP_SHUFFLE, type, source, old);
    old->flags |= old == source ? 0 : NODE_INTRODUCED;
    build_store(builder, pointer, merged);
    for (uint32_t i = 0; i < type->count; i++) {
        merged->lanes[i] =
            (uint8_t)(stores[i] ? stores[i]->args[1]->literal : source->type->count + i);
        if (stores[i]) {
            ir_remove(stores[i]);
        }
    }
}

static void update_store(const Builder *builder, Updates *updates, Node *store, uint32_t time)
{
    if (is_local_variable(store->args[0]) && !(store->flags & NODE_VOLATILE) &&
        update_parts(builder, updates, store)) {
        ir_remove(store);
        if (store->args[1]->op == OP_LOAD) {
            return;
        }
    } else {
        merge_components(builder, store);
    }
    note_local_writes(&updates->writes, store, time);
}

static void update_function(Module *module, Function *function, Updates *updates)
{
    if (!updates->writes.times) {
        updates->writes.times = ARENA_ARRAY(module->scratch, uint32_t, updates->node_count);
    }
    const NodeIndex index = *ir_index(module, function);
    for (uint32_t i = 0; i < index.count; i++) {
        Node *node = ir_indexed(&index, i);
        updates->writes.times[node->id] = ++updates->time;
        if (node->op == OP_STORE) {
            update_store(&(Builder){module, function, node->parent, node}, updates, node,
                         updates->time);
        } else if (node->count && may_leak_local(node)) {
            note_local_writes(&updates->writes, node, updates->time);
        }
    }
}

/* Whether update_parts could have work, whatever the times say. */
static bool may_update(const Module *module, const Node *store)
{
    (void)module;
    const Node *value = store->args[1];
    if (value->op == OP_INSERT && value->type->count > MAX_REBUILT_PARTS) {
        return true;
    }
    for (uint32_t i = 0; value->op == OP_INSERT && i < MAX_UPDATED_PARTS; i++) {
        value = value->args[0];
    }
    return value->op == OP_LOAD && value->args[0] == store->args[0];
}

void locals_update_in_place(Module *module)
{
    NodeSearch stores;
    ir_start_search(&stores, module, OPS(OP_STORE));
    Updates updates = {.node_count = module->node_count};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        ir_search(&stores, function);
        if (search_has(&stores, may_update)) {
            update_function(module, function, &updates);
            continue;
        }
        for (uint32_t j = 0; j < stores.count; j++) {
            Node *store = stores.items[j];
            merge_components(&(Builder){module, function, store->parent, store}, store);
        }
    }
}

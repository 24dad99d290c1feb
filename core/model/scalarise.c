#include "core/model/scalarise.h"

#include "core/ir/rewrite.h"
#include "core/ir/split.h"
#include "core/model/expand.h"

/* Each composite becomes a construction of its parts, which later extractions look through, and
 * which is then dead. A large one that is loaded is copied instead to a local that nothing else
 * writes, and stays a load of that, from which parts are loaded where they are wanted. */

static bool is_large(const Type *type)
{
    return type->leaves > MAX_SPLIT_LEAVES;
}

static bool is_snapshot(const Node *value)
{
    return value->op == OP_LOAD && is_large(value->type);
}

static void check_room(const Module *module, uint64_t count)
{
    if (module->node_count + count > MAX_SCALAR_NODES) {
        UNSUPPORTED(module, "more than the limit of %d scalar operations", MAX_SCALAR_NODES);
    }
}

static Node **new_parts(const Builder *builder, uint64_t count)
{
    check_room(builder->module, count);
    return arena_take(builder->module->arena, count * sizeof(Node *));
}

static Node *load_parts(const Builder *builder, Node *pointer, uint32_t flags)
{
    const Type *type = ir_pointee(pointer);
    if (!type_is_aggregate(type) || is_large(type)) {
        Node *load = build_load(builder, pointer);
        load->flags = flags;
        return load;
    }
    Node **parts = new_parts(builder, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] = load_parts(builder, build_part_pointer(builder, pointer, i), flags);
    }
    return build_construct(builder, type, parts);
}

static Node *part(const Builder *builder, Node *value, uint32_t index)
{
    return is_snapshot(value)
               ? load_parts(builder, build_part_pointer(builder, value->args[0], index), 0)
               : build_extract(builder, value, index);
}

static void store_parts(const Builder *builder, Node *pointer, Node *value, uint32_t flags);

static void store_in_loop(const Builder *builder, Node *pointer, Node *value, uint32_t flags)
{
    Builder body;
    Node *index = build_counted_loop(builder, value->type->count, &body);
    Node *element = value->op == OP_ZERO
                        ? ir_zero(builder->module, value->type->element)
                        : load_parts(&body, build_element(&body, value->args[0], index), flags);
    store_parts(&body, build_element(&body, pointer, index), element, flags);
}

/* The value's type may differ from the pointee's in its layout. */
static void store_parts(const Builder *builder, Node *pointer, Node *value, uint32_t flags)
{
    const Type *type = value->type;
    if (value->op == OP_UNDEF) {
        return;
    }
    if (!type_is_aggregate(type)) {
        build_store(builder, pointer, value)->flags = flags;
    } else if (type->kind == TYPE_ARRAY && is_large(type) &&
               (value->op == OP_ZERO || is_snapshot(value))) {
        store_in_loop(builder, pointer, value, flags);
    } else {
        check_room(builder->module, type->count);
        for (uint32_t i = 0; i < type->count; i++) {
            Node *piece = part(builder, value, i);
            store_parts(builder, build_part_pointer(builder, pointer, i), piece, flags);
        }
    }
}

/* A large value, perhaps in another layout, as a load of a local of its own. */
static Node *snapshot(const Builder *builder, const Type *type, Node *value, uint32_t flags)
{
    Node *local = build_temporary(builder, type, NULL, REASON_PIECEWISE);
    store_parts(builder, local, value, flags);
    return build_load(builder, local);
}

static Node *select_parts(const Builder *builder, Node *condition, Node *first, Node *second)
{
    const Type *type = first->type;
    if (!type_is_composite(type)) {
        return BUILD(builder, OP_SELECT, type, condition, first, second);
    }
    Node **parts = new_parts(builder, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        Node *test = type_is_scalar(condition->type) ? condition : part(builder, condition, i);
        Node *chosen = part(builder, first, i);
        parts[i] = select_parts(builder, test, chosen, part(builder, second, i));
    }
    return build_construct(builder, type, parts);
}

static Node *index_is(const Builder *builder, Node *index, uint32_t value)
{
    Module *module = builder->module;
    return BUILD(builder, OP_EQUAL, type_bool(module), index,
                 ir_constant(module, index->type, value));
}

static Node *extract_dynamic(const Builder *builder, Node *whole, Node *index)
{
    Node *result = part(builder, whole, 0);
    for (uint32_t i = 1; i < whole->type->count; i++) {
        Node *candidate = part(builder, whole, i);
        result = select_parts(builder, index_is(builder, index, i), candidate, result);
    }
    return result;
}

/* One part of the result of an operation that only rearranges. */
static Node *arranged_part(const Builder *builder, const Node *node, uint32_t index)
{
    Node *first = node->args[0];
    if (node->op == OP_SHUFFLE) {
        const uint32_t lane = node->lanes[index];
        const uint32_t count = first->type->count;
        if (lane == UNDEFINED_LANE) {
            return ir_undef(builder->module, node->type->element);
        }
        return lane < count ? part(builder, first, lane)
                            : part(builder, node->args[1], lane - count);
    }
    if (node->op == OP_INSERT) {
        return index == node->literal ? node->args[1] : part(builder, first, index);
    }
    Node *old = part(builder, first, index);
    return select_parts(builder, index_is(builder, node->args[2], index), node->args[1], old);
}

static Node *arrange(const Builder *builder, const Node *node)
{
    Node **parts = new_parts(builder, node->type->count);
    for (uint32_t i = 0; i < node->type->count; i++) {
        parts[i] = arranged_part(builder, node, i);
    }
    return build_construct(builder, node->type, parts);
}

static Node *copy_logical(const Builder *builder, const Type *type, Node *value)
{
    if (type_equal(type, value->type)) {
        return value;
    }
    if (is_large(type)) {
        return snapshot(builder, type, value, 0);
    }
    Node **parts = new_parts(builder, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] = copy_logical(builder, type_part(type, i), part(builder, value, i));
    }
    return build_construct(builder, type, parts);
}

static void flatten(const Builder *builder, Node *value, NodeList *leaves)
{
    if (!type_is_composite(value->type)) {
        LIST_PUSH(builder->module->arena, leaves, value);
        return;
    }
    for (uint32_t i = 0; i < value->type->count; i++) {
        flatten(builder, part(builder, value, i), leaves);
    }
}

/* Gives an exit or a construct an operand for each scalar phi. */
static void flatten_operands(const Builder *builder, Node *node)
{
    uint64_t count = 0;
    bool has_composite = false;
    for (uint32_t i = 0; i < node->count; i++) {
        count += node->args[i]->type->leaves;
        has_composite |= type_is_composite(node->args[i]->type);
    }
    if (has_composite) {
        NodeList leaves = {new_parts(builder, count), 0, (uint32_t)count};
        for (uint32_t i = 0; i < node->count; i++) {
            flatten(builder, node->args[i], &leaves);
        }
        node->args = leaves.items;
        node->count = leaves.count;
    }
}

static Node *new_phis(const Builder *builder, Label *label, const Type *type)
{
    if (!type_is_composite(type)) {
        return ir_new_phi(builder->module, label, type);
    }
    Node **parts = new_parts(builder, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] = new_phis(builder, label, type_part(type, i));
    }
    return build(builder, OP_CONSTRUCT, type, type->count, parts);
}

/* `first` is the first node after the label. */
static void split_phis(const Builder *builder, Label *label, Node *first)
{
    const Builder here = builder_before(builder, first);
    const NodeList old = label->phis;
    label->phis = (NodeList){0};
    for (uint32_t i = 0; i < old.count; i++) {
        Node *phi = old.items[i];
        if (type_is_composite(phi->type)) {
            phi->replacement = new_phis(&here, label, phi->type);
        } else {
            LIST_PUSH(builder->module->arena, &label->phis, phi);
        }
    }
}

static Node *scalarise_access(const Builder *builder, Node *node)
{
    Node *pointer = node->args[0];
    const Type *type = ir_pointee(pointer);
    if (node->op == OP_LOAD) {
        if (is_large(type)) {
            return snapshot(builder, type, build_load(builder, pointer), node->flags);
        }
        return type_is_aggregate(type) ? load_parts(builder, pointer, node->flags) : NULL;
    }
    if (type_is_aggregate(type) || node->args[1]->op == OP_UNDEF) {
        store_parts(builder, pointer, node->args[1], node->flags);
        ir_remove(node);
    }
    return NULL;
}

static Node *scalarise(const Builder *builder, Node *node, void *context)
{
    (void)context;
    if (ir_is(node, OP_NESTS) || node->op == OP_EXIT) {
        flatten_operands(builder, node);
    }
    if (ir_is(node, OP_NESTS)) {
        split_phis(builder, &node->construct->end, node->next);
        for (uint32_t i = 0; i < node->construct->count; i++) {
            split_phis(builder, &ir_region(node, i)->start, ir_region(node, i)->first);
        }
        return NULL;
    }
    switch (node->op) {
    case OP_LOAD:
    case OP_STORE: return scalarise_access(builder, node);
    case OP_EXTRACT: return part(builder, node->args[0], node->literal);
    case OP_EXTRACT_DYNAMIC: return extract_dynamic(builder, node->args[0], node->args[1]);
    case OP_INSERT:
    case OP_INSERT_DYNAMIC:
    case OP_SHUFFLE: return arrange(builder, node);
    case OP_COPY_LOGICAL: return copy_logical(builder, node->type, node->args[0]);
    case OP_CONSTRUCT:
        return node->count == 1 && node->type->kind == TYPE_VECTOR ? node->args[0] : NULL;
    case OP_OPAQUE: return node->args[0];
    case OP_SELECT:
        return type_is_composite(node->type)
                   ? select_parts(builder, node->args[0], node->args[1], node->args[2])
                   : NULL;
    default: return model_expand(builder, node);
    }
}

void model_scalarise(Module *module)
{
    ir_rewrite(module, scalarise, NULL);
}

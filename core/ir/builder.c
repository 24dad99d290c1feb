#include "core/ir/builder.h"

/* How far build_extract follows a chain of insertions, which keeps a long chain linear. */
#define LOOK_THROUGH_LIMIT 32

Node *build_insert(const Builder *builder, Node *node)
{
    ir_insert(builder->region, builder->before, node);
    return node;
}

Node *build(const Builder *builder, Op op, const Type *type, uint32_t count, Node *const *args)
{
    Node *node = ir_new_unfilled(builder->module, op, type, count);
    for (uint32_t i = 0; i < count; i++) {
        node->args[i] = args[i];
    }
    return build_insert(builder, node);
}

Node *build_copy(const Builder *builder, const Node *node, const Type *type)
{
    Node *copy = build(builder, node->op, type, node->count, node->args);
    copy->bits = node->bits;
    copy->flags = node->flags;
    return copy;
}

Node *build_load(const Builder *builder, Node *pointer)
{
    Node *load = BUILD(builder, OP_LOAD, type_loaded(ir_pointee(pointer)), pointer);
    load->flags = pointer->flags & NODE_INTRODUCED;
    return load;
}

Node *build_store(const Builder *builder, Node *pointer, Node *value)
{
    return BUILD(builder, OP_STORE, builder->module->void_type, pointer, value);
}

static const Type *part_pointer_type(Module *module, const Node *pointer, uint32_t index)
{
    return type_pointer(module, pointer->type->space, type_part(ir_pointee(pointer), index));
}

Node *build_element(const Builder *builder, Node *pointer, Node *index)
{
    const Type *type = part_pointer_type(builder->module, pointer, 0);
    return BUILD(builder, OP_ELEMENT, type, pointer, index);
}

Node *build_part_pointer(const Builder *builder, Node *pointer, uint32_t index)
{
    Module *module = builder->module;
    if (ir_pointee(pointer)->kind != TYPE_STRUCT) {
        return build_element(builder, pointer, ir_u32(module, index));
    }
    Node *member = BUILD(builder, OP_MEMBER, part_pointer_type(module, pointer, index), pointer);
    member->literal = index;
    return member;
}

Node *ir_component_source(Node *const *values, uint32_t *index)
{
    for (; *index >= (*values)->type->count; values++) {
        *index -= (*values)->type->count;
    }
    return *values;
}

Node *build_extract(const Builder *builder, Node *composite, uint32_t index)
{
    const Type *type = type_part(composite->type, index);
    for (int step = 0; step < LOOK_THROUGH_LIMIT && composite->type != type; step++) {
        if (ir_is_constant(composite)) {
            return ir_constant_part(builder->module, composite, index);
        }
        if (composite->op == OP_SPLAT) {
            composite = composite->args[0];
        } else if (composite->op == OP_INSERT) {
            composite = composite->args[composite->literal == index];
        } else if (composite->op == OP_CONSTRUCT) {
            const bool is_vector = composite->type->kind == TYPE_VECTOR;
            composite =
                is_vector ? ir_component_source(composite->args, &index) : composite->args[index];
        } else if (composite->op == OP_SHUFFLE && composite->lanes[index] != UNDEFINED_LANE) {
            index = composite->lanes[index];
            composite = ir_component_source(composite->args, &index);
        } else {
            break;
        }
    }
    if (type_equal(composite->type, type)) {
        return composite;
    }
    Node *part = BUILD(builder, OP_EXTRACT, type, composite);
    part->literal = index;
    return part;
}

Node *build_construct(const Builder *builder, const Type *type, Node *const *parts)
{
    for (uint32_t i = 0; i < type->count; i++) {
        if (!ir_is_constant(parts[i])) {
            return build(builder, OP_CONSTRUCT, type, type->count, parts);
        }
    }
    return ir_composite(builder->module, type, parts);
}

Node *build_prefix(const Builder *builder, Node *vector, uint32_t count)
{
    if (count == vector->type->count) {
        return vector;
    }
    if (count == 1) {
        return build_extract(builder, vector, 0);
    }
    const Type *type = type_vector(builder->module, vector->type->scalar, count);
    Node *prefix = BUILD(builder, OP_SHUFFLE, type, vector, vector);
    memcpy(prefix->lanes, (const uint8_t[]){0, 1, 2, 3}, count);
    return prefix;
}

Node *build_splat(const Builder *builder, Node *scalar, uint32_t count)
{
    if (count == 1) {
        return scalar;
    }
    const Type *type = type_vector(builder->module, scalar->type, count);
    return build_construct(builder, type, (Node *const[]){scalar, scalar, scalar, scalar});
}

Node *build_with_sign(const Builder *builder, Node *value, TypeKind kind)
{
    if (value->type->scalar->kind == kind) {
        return value;
    }
    const Type *type = type_with_kind(builder->module, value->type, kind);
    if (value->op == OP_BITCAST && value->args[0]->type == type) {
        return value->args[0];
    }
    if (value->op == OP_COMPOSITE) {
        Node *parts[4] = {0};
        for (uint32_t i = 0; i < value->count; i++) {
            parts[i] = build_with_sign(builder, value->args[i], kind);
        }
        return ir_composite(builder->module, type, parts);
    }
    return ir_is_constant(value) ? ir_constant(builder->module, type, value->bits)
                                 : BUILD(builder, OP_BITCAST, type, value);
}

Node *build_exit(const Builder *builder, Label *target)
{
    Module *module = builder->module;
    Node *exit = ir_new_node(module, OP_EXIT, module->void_type, target->phis.count);
    exit->target = target;
    return build_insert(builder, exit);
}

Node *build_if(const Builder *builder, Node *condition)
{
    Node *branch = build_insert(builder, ir_new_construct(builder->module, OP_IF, 1, 2));
    branch->args[0] = condition;
    for (uint32_t i = 0; i < 2; i++) {
        const Builder arm = builder_at_end(builder, ir_region(branch, i));
        build_exit(&arm, &branch->construct->end);
    }
    return branch;
}

Node *build_counted_loop(const Builder *builder, uint32_t count, Builder *body)
{
    Module *module = builder->module;
    Node *loop = build_insert(builder, ir_new_construct(module, OP_LOOP, 1, 2));
    Label *start = &ir_region(loop, REGION_BODY)->start;
    Node *index = ir_new_phi(module, start, type_u32(module));
    index->name = "i";
    loop->args[0] = ir_u32(module, 0);

    *body = builder_at_end(builder, start->region);
    Node *more = BUILD(body, OP_U_LESS, type_bool(module), index, ir_u32(module, count));
    ir_region(build_if(body, more), REGION_ELSE)->last->target = &loop->construct->end;
    body->before = build_exit(body, &ir_region(loop, REGION_CONTINUING)->start);

    const Builder step = builder_at_end(builder, ir_region(loop, REGION_CONTINUING));
    Node *next = BUILD(&step, OP_ADD, index->type, index, ir_u32(module, 1));
    build_exit(&step, start)->args[0] = next;
    return index;
}

Node *build_temporary(const Builder *builder, const Type *type, const char *name, Reason reason)
{
    Node *variable = ir_new_local(builder->module, builder->function, type, name);
    variable->flags = NODE_INTRODUCED;
    variable->variable->reason = reason;
    return variable;
}

/* Loads and stores that a language must make part by part. */
#include "core/ir/clone.h"
#include "core/lower/lower.h"

void check_split(const Module *module, const Type *type)
{
    if (type->leaves > MAX_UNROLLED_LEAVES && module->node_count > MAX_CLONED_NODES) {
        UNSUPPORTED(module, "more than the limit of %d operations once large values are split",
                    MAX_CLONED_NODES);
    }
}

static Node *load_parts(const Builder *builder, const Splitting *rules, Node *pointer,
                        uint32_t flags)
{
    const Type *type = ir_pointee(pointer);
    if (!rules->must_split(builder->module, pointer)) {
        Node *load = build_load(builder, pointer);
        load->flags = flags;
        return load;
    }
    if (rules->may_loop && is_copied_in_loop(type)) {
        Node *variable = build_temporary(builder, type, "loaded", REASON_PIECEWISE);
        Builder body;
        Node *index = build_counted_loop(builder, type->count, &body);
        Node *element = load_parts(&body, rules, build_element(&body, pointer, index), flags);
        build_store(&body, build_element(&body, variable, index), element);
        return build_load(builder, variable);
    }
    check_split(builder->module, type);
    Node **parts = ARENA_ARRAY(builder->module->scratch, Node *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] = load_parts(builder, rules, build_part_pointer(builder, pointer, i), flags);
    }
    return build_construct(builder, type, parts);
}

static void store_parts(const Builder *builder, const Splitting *rules, Node *pointer, Node *value,
                        uint32_t flags)
{
    const Type *type = value->type;
    if (!rules->must_split(builder->module, pointer)) {
        build_store(builder, pointer, value)->flags = flags;
    } else if (rules->may_loop && is_copied_in_loop(type)) {
        Builder body;
        Node *index = build_counted_loop(builder, type->count, &body);
        Node *element = BUILD(&body, OP_EXTRACT_DYNAMIC, type->element, value, index);
        store_parts(&body, rules, build_element(&body, pointer, index), element, flags);
    } else {
        check_split(builder->module, type);
        for (uint32_t i = 0; i < type->count; i++) {
            Node *part = build_extract(builder, value, i);
            store_parts(builder, rules, build_part_pointer(builder, pointer, i), part, flags);
        }
    }
}

Node *lower_by_parts(const Builder *builder, Node *node, const Splitting *rules)
{
    if ((node->op != OP_LOAD && node->op != OP_STORE) ||
        !rules->must_split(builder->module, node->args[0])) {
        return NULL;
    }
    if (node->op == OP_LOAD) {
        return load_parts(builder, rules, node->args[0], node->flags);
    }
    store_parts(builder, rules, node->args[0], node->args[1], node->flags);
    ir_remove(node);
    return NULL;
}

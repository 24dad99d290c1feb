#include "core/ir/split.h"

#include "core/ir/rewrite.h"

/* A variable, or what constant indices reach within one. */
typedef struct Part {
    const Type *type;
    struct Part *parent;
    struct Part **children; /* made when first named */
    Node *variable;         /* made when first needed */
    Space space;
    bool pinned;
} Part;

typedef struct {
    Arena *arena;
    Part **parts; /* by node id, for the pointers that were there at the start */
    uint32_t node_count;
} Splitter;

NodeList ir_own_variables(Module *module)
{
    NodeList own = {0};
    const NodeList *locals = &module->entry.function->locals;
    for (uint32_t i = 0; i < locals->count; i++) {
        LIST_PUSH(module->scratch, &own, locals->items[i]);
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *global = module->globals.items[i];
        if (global->type->space == SPACE_PRIVATE && !global->variable->initializer) {
            LIST_PUSH(module->scratch, &own, global);
        }
    }
    return own;
}

int64_t ir_step_index(const Node *step)
{
    if (step->op == OP_MEMBER) {
        return step->literal;
    }
    const Node *index = step->args[1];
    const bool is_known =
        index->op == OP_CONSTANT && index->bits < ir_pointee(step->args[0])->count;
    return is_known ? (int64_t)index->bits : -1;
}

static bool can_split(const Type *type)
{
    return type_is_aggregate(type) && type->leaves <= MAX_SPLIT_LEAVES;
}

static Part *new_part(Arena *arena, const Type *type, Part *parent, Space space)
{
    Part *part = arena_take(arena, sizeof *part);
    *part = (Part){.type = type, .parent = parent, .space = space, .pinned = !can_split(type)};
    return part;
}

static Part *child(Arena *arena, Part *part, uint32_t index)
{
    if (!part->children) {
        part->children = ARENA_ARRAY(arena, Part *, part->type->count);
    }
    if (!part->children[index]) {
        part->children[index] = new_part(arena, type_part(part->type, index), part, part->space);
    }
    return part->children[index];
}

static Part *part_of(const Splitter *splitter, const Node *node)
{
    return node->id < splitter->node_count ? splitter->parts[node->id] : NULL;
}

static Node *survey(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    const Splitter *splitter = context;
    for (uint32_t i = 0; i < node->count; i++) {
        Part *part = part_of(splitter, node->args[i]);
        if (!part || node->op == OP_LOAD || (node->op == OP_STORE && i == 0)) {
            continue;
        }
        const int64_t index = ir_is_plain_access(node, i) ? ir_step_index(node) : -1;
        part->pinned |= index < 0;
        if (!part->pinned) {
            splitter->parts[node->id] = child(splitter->arena, part, (uint32_t)index);
        }
    }
    return NULL;
}

static bool is_split(const Part *part)
{
    while (part && !part->pinned) {
        part = part->parent;
    }
    return !part;
}

/* A part of a private variable is private too, so that chains from it keep their types. */
static Node *variable_of(const Builder *builder, Part *part)
{
    if (!part->variable) {
        part->variable = part->space == SPACE_PRIVATE
                             ? ir_new_global(builder->module, SPACE_PRIVATE, part->type, NULL)
                             : build_temporary(builder, part->type, NULL, REASON_PIECEWISE);
    }
    return part->variable;
}

static Node *load_parts(const Builder *builder, Part *part)
{
    if (part->pinned) {
        return build_load(builder, variable_of(builder, part));
    }
    Arena *arena = builder->module->scratch;
    Node **values = ARENA_ARRAY(arena, Node *, part->type->count);
    for (uint32_t i = 0; i < part->type->count; i++) {
        values[i] = load_parts(builder, child(arena, part, i));
    }
    return build_construct(builder, part->type, values);
}

static void store_parts(const Builder *builder, Part *part, Node *value)
{
    if (part->pinned) {
        build_store(builder, variable_of(builder, part), value);
        return;
    }
    for (uint32_t i = 0; i < part->type->count; i++) {
        store_parts(builder, child(builder->module->scratch, part, i),
                    build_extract(builder, value, i));
    }
}

static Node *split_access(const Builder *builder, Node *node, void *context)
{
    Part *base = ir_is_plain_access(node, 0) ? part_of(context, node->args[0]) : NULL;
    if (!base || !is_split(base)) {
        return NULL;
    }
    if (node->op == OP_LOAD) {
        return load_parts(builder, base);
    }
    if (node->op == OP_STORE) {
        store_parts(builder, base, node->args[1]);
    } else if (part_of(context, node)->pinned) {
        return variable_of(builder, part_of(context, node));
    }
    ir_remove(node);
    return NULL;
}

void ir_split_aggregates(Module *module)
{
    const NodeList own = ir_own_variables(module);
    Splitter splitter = {module->scratch, NULL, module->node_count};
    for (uint32_t i = 0; i < own.count; i++) {
        Node *variable = own.items[i];
        if (!can_split(ir_pointee(variable))) {
            continue;
        }
        if (!splitter.parts) {
            splitter.parts = ARENA_ARRAY(module->scratch, Part *, module->node_count);
        }
        splitter.parts[variable->id] =
            new_part(module->scratch, ir_pointee(variable), NULL, variable->type->space);
    }
    if (splitter.parts) {
        ir_rewrite(module, survey, &splitter);
        ir_rewrite(module, split_access, &splitter);
    }
}

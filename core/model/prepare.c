#include "core/model/prepare.h"

#include "core/ir/barrier.h"
#include "core/ir/effects.h"
#include "core/ir/rewrite.h"
#include "core/ir/split.h"

void model_store_initializers(Module *module)
{
    const Builder start = builder_at_start(module, module->entry.function);
    bool is_shared = false;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *global = module->globals.items[i];
        const Space space = global->type->space;
        Node *value = global->variable->initializer;
        if (value &&
            (space == SPACE_PRIVATE || space == SPACE_OUTPUT || space == SPACE_WORKGROUP)) {
            build_store(&start, global, value);
            is_shared |= space == SPACE_WORKGROUP ||
                         (space == SPACE_OUTPUT && !stage_defers_outputs(module->entry.stage));
        }
        global->variable->initializer = NULL;
    }
    /* Or one invocation's initial value might land on what another has written since. */
    if (is_shared) {
        build_workgroup_barrier(&start, SpvScopeWorkgroup, 0);
    }
}

typedef struct {
    Node **shadows; /* by the output's number within its space */
    NodeList early_returns, emits;
} Deferral;

static Node *rebuild_chain(const Builder *builder, const Node *pointer, Node *root)
{
    if (pointer->op == OP_VARIABLE) {
        return root;
    }
    Node *base = rebuild_chain(builder, pointer->args[0], root);
    return pointer->op == OP_MEMBER ? build_part_pointer(builder, base, pointer->literal)
                                    : build_element(builder, base, pointer->args[1]);
}

static void redirect(const Builder *builder, Node *access, const Deferral *deferral)
{
    const Node *root = ir_pointer_root(access->args[0]);
    if (root->op != OP_VARIABLE || ir_pointee(root)->leaves >= UNSIZED_LEAVES) {
        return;
    }
    Node **shadow = &deferral->shadows[root->variable->index];
    if (!*shadow) {
        *shadow = build_temporary(builder, ir_pointee(root), root->name, REASON_INTERFACE);
    }
    access->args[0] = rebuild_chain(builder, access->args[0], *shadow);
}

static Node *defer(const Builder *builder, Node *node, void *context)
{
    Deferral *deferral = context;
    Module *module = builder->module;
    if (node->op == OP_RETURN && node->parent->start.construct) {
        LIST_PUSH(module->scratch, &deferral->early_returns, node);
    } else if (node->op == OP_EMIT_VERTEX || node->op == OP_EMIT_STREAM_VERTEX) {
        LIST_PUSH(module->scratch, &deferral->emits, node);
    } else if ((node->op == OP_LOAD || node->op == OP_STORE) &&
               node->args[0]->type->space == SPACE_OUTPUT &&
               stage_defers_outputs(module->entry.stage)) {
        redirect(builder, node, deferral);
    }
    return NULL;
}

static void merge_returns(const Builder *builder, NodeList *returns)
{
    Module *module = builder->module;
    Region *body = builder->function->body;
    if (body->last->op == OP_RETURN) {
        LIST_PUSH(module->scratch, returns, body->last);
    }
    Node *block = ir_new_construct(module, OP_BLOCK, 0, 1);
    ir_move_tail(body->first, ir_region(block, 0), NULL);
    ir_insert(body, NULL, block);
    for (uint32_t i = 0; i < returns->count; i++) {
        ir_set_op(module, returns->items[i], OP_EXIT);
        returns->items[i]->target = &block->construct->end;
        returns->items[i]->count = 0;
    }
    ir_insert(body, NULL, ir_new_node(module, OP_RETURN, module->void_type, 0));
}

static void copy_outputs(const Builder *builder, const Deferral *deferral, const NodeList *outputs)
{
    for (uint32_t i = 0; i < outputs->count; i++) {
        Node *output = outputs->items[i];
        build_store(builder, output,
                    build_load(builder, deferral->shadows[output->variable->index]));
    }
}

void model_defer_outputs(Module *module)
{
    Function *function = module->entry.function;
    Deferral deferral = {
        .shadows = ARENA_ARRAY(module->scratch, Node *, module->space_counts[SPACE_OUTPUT]),
    };
    ir_rewrite(module, defer, &deferral);
    const Builder builder = builder_at_start(module, function);
    if (deferral.early_returns.count) {
        merge_returns(&builder, &deferral.early_returns);
    }
    NodeList outputs = {0};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *global = module->globals.items[i];
        if (global->type->space == SPACE_OUTPUT && deferral.shadows[global->variable->index]) {
            LIST_PUSH(module->scratch, &outputs, global);
        }
    }
    if (module->entry.stage != STAGE_GEOMETRY && function->body->last->op == OP_RETURN) {
        LIST_PUSH(module->scratch, &deferral.emits, function->body->last);
    }
    for (uint32_t i = 0; i < deferral.emits.count; i++) {
        const Builder here = builder_before(&builder, deferral.emits.items[i]);
        copy_outputs(&here, &deferral, &outputs);
    }
}

typedef struct {
    Node *contents, *global;
    bool varies;
} Table;

static Table *table_at(const Map *tables, const Node *value)
{
    const bool is_own = value->type->kind == TYPE_POINTER && value->type->space <= SPACE_PRIVATE;
    return is_own ? map_find(tables, ir_pointer_root(value)->id, 0) : NULL;
}

static Node *survey_tables(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    for (uint32_t i = 0; i < node->count; i++) {
        Table *table = table_at(context, node->args[i]);
        if (table && !ir_is_plain_access(node, i)) {
            table->varies = true;
        } else if (table && node->op == OP_STORE && node->args[1]->op != OP_UNDEF) {
            Node *value = node->args[1];
            table->varies |= node->args[0]->op != OP_VARIABLE || !ir_is_constant(value) ||
                             (table->contents && table->contents != value);
            table->contents = value;
        }
    }
    return NULL;
}

static Node *table_variable(Module *module, Table *table)
{
    if (!table->global) {
        table->global = ir_new_global(module, SPACE_PRIVATE, table->contents->type, NULL);
        table->global->variable->initializer = table->contents;
    }
    return table->global;
}

static Node *index_constant(const Builder *builder, Map *tables, Node *constant, Node *index)
{
    Module *module = builder->module;
    Table *table = map_find(tables, constant->id, 0);
    if (!table) {
        table = ARENA_NEW(module->scratch, Table);
        table->contents = constant;
        *map_slot(module->scratch, tables, constant->id, 0) = table;
    }
    return build_load(builder, build_element(builder, table_variable(module, table), index));
}

static Node *read_tables(const Builder *builder, Node *node, void *context)
{
    if (node->op == OP_EXTRACT_DYNAMIC && node->args[0]->op == OP_COMPOSITE &&
        node->args[0]->type->leaves > MAX_SELECTED_CONSTANTS) {
        return index_constant(builder, context, node->args[0], node->args[1]);
    }
    const bool is_access = node->op == OP_LOAD || node->op == OP_STORE;
    Table *table = is_access ? table_at(context, node->args[0]) : NULL;
    if (!table || table->varies || !table->contents) {
        return NULL;
    }
    if (node->op == OP_STORE) {
        ir_remove(node);
        return NULL;
    }
    node->args[0] = rebuild_chain(builder, node->args[0], table_variable(builder->module, table));
    return NULL;
}

void model_find_tables(Module *module)
{
    const NodeList own = ir_own_variables(module);
    Map tables = {0};
    for (uint32_t i = 0; i < own.count; i++) {
        Table *table = ARENA_NEW(module->scratch, Table);
        *map_slot(module->scratch, &tables, own.items[i]->id, 0) = table;
    }
    if (own.count) {
        ir_rewrite(module, survey_tables, &tables);
    }
    if (own.count || module->has_op[OP_EXTRACT_DYNAMIC]) {
        ir_rewrite(module, read_tables, &tables);
    }
}

#include "core/ir/ir.h"

Module *ir_new_module(Arena *arena)
{
    Module *module = ARENA_NEW(arena, Module);
    module->arena = arena;
    module->scratch = ARENA_NEW(arena, Arena);
    *module->scratch = arena_scratch(arena);
    module->void_type = type_simple(module, TYPE_VOID);
    return module;
}

static Region *new_region(Module *module, Node *construct)
{
    Region *region = ARENA_NEW(module->arena, Region);
    region->start = (Label){.construct = construct, .region = region, .id = module->label_count++};
    return region;
}

Function *ir_new_function(Module *module, const char *name, const Type *result)
{
    Function *function = ARENA_NEW(module->arena, Function);
    function->id = module->function_count++;
    function->name = name;
    function->result = result;
    function->body = new_region(module, NULL);
    function->body->function = function;
    return function;
}

Node *ir_new_construct(Module *module, Op op, uint32_t count, uint32_t regions)
{
    Node *node = ir_new_node(module, op, module->void_type, count);
    Construct *construct = ARENA_NEW(module->arena, Construct);
    construct->end = (Label){.construct = node, .id = module->label_count++};
    construct->regions = ARENA_ARRAY(module->arena, Region *, regions);
    construct->count = regions;
    for (uint32_t i = 0; i < regions; i++) {
        construct->regions[i] = new_region(module, node);
    }
    node->construct = construct;
    return node;
}

Node *ir_new_phi(Module *module, Label *label, const Type *type)
{
    Node *phi = ir_new_node(module, OP_PHI, type, 0);
    phi->target = label;
    ir_note_op(ir_region(label->construct, 0), OP_PHI);
    module->has_loop_phis |= label->region && label->construct->op == OP_LOOP;
    LIST_PUSH(module->arena, &label->phis, phi);
    return phi;
}

static Node *new_declaration(Module *module, Op op, const Type *type, const char *name,
                             NodeList *list)
{
    Node *node = ir_new_node(module, op, type, 0);
    node->name = name;
    node->variable = ARENA_NEW(module->arena, Variable);
    node->variable->index = list->count;
    LIST_PUSH(module->arena, list, node);
    return node;
}

Node *ir_new_parameter(Module *module, Function *function, const Type *type, const char *name)
{
    return new_declaration(module, OP_PARAMETER, type, name, &function->parameters);
}

Node *ir_new_local(Module *module, Function *function, const Type *type, const char *name)
{
    const Type *pointer = type_pointer(module, SPACE_FUNCTION, type);
    return new_declaration(module, OP_VARIABLE, pointer, name, &function->locals);
}

Node *ir_new_global(Module *module, Space space, const Type *type, const char *name)
{
    const Type *pointer = type_pointer(module, space, type);
    Node *node = new_declaration(module, OP_VARIABLE, pointer, name, &module->globals);
    node->variable->index = module->space_counts[space]++;
    return node;
}

Node *ir_new_builtin(Module *module, Space space, const Type *type, SpvBuiltIn builtin,
                     const char *name)
{
    Node *global = ir_new_global(module, space, type, name);
    global->variable->decorations = (Decorations){.flags = HAS_BUILTIN, .builtin = builtin};
    return global;
}

void ir_set_op(Module *module, Node *node, Op op)
{
    node->op = op;
    ir_note_op(node->parent, op);
    module->has_op[op] = true;
}

void ir_resize_args(Module *module, Node *node, uint32_t count)
{
    if (count > node->count) {
        Node **args = ARENA_ARRAY(module->arena, Node *, count);
        memcpy(args, node->args, node->count * sizeof *args);
        node->args = args;
    }
    node->count = count;
}

/* Makes all that is in a construct known to the function that it has come to. */
static void adopt(const Node *construct, Function *function)
{
    for (uint32_t i = 0; i < construct->construct->count; i++) {
        Region *region = ir_region(construct, i);
        if (region->function == function) {
            continue;
        }
        region->function = function;
        if (region->start.phis.count || construct->construct->end.phis.count) {
            ir_note_op(region, OP_PHI);
        }
        FOR_EACH_NODE (node, region) {
            ir_note_op(region, node->op);
            if (ir_is(node, OP_NESTS)) {
                adopt(node, function);
            }
        }
    }
}

void ir_insert(Region *region, Node *before, Node *node)
{
    ir_note_op(region, node->op);
    if (ir_is(node, OP_NESTS)) {
        region->may_nest = true;
        if (region->function) {
            adopt(node, region->function);
        }
    }
    node->parent = region;
    node->next = before;
    node->prev = before ? before->prev : region->last;
    *(node->prev ? &node->prev->next : &region->first) = node;
    *(before ? &before->prev : &region->last) = node;
}

void ir_remove(Node *node)
{
    Region *region = node->parent;
    *(node->prev ? &node->prev->next : &region->first) = node->next;
    *(node->next ? &node->next->prev : &region->last) = node->prev;
    node->parent = NULL;
    if (region->function) {
        region->function->size--;
        region->function->index.is_current = false;
    }
}

void ir_move_tail(Node *first, Region *region, Node *before)
{
    ir_move_nodes(first, NULL, region, before);
}

void ir_move_nodes(Node *first, const Node *end, Region *region, Node *before)
{
    for (Node *node = first, *next = NULL; node != end; node = next) {
        next = node->next;
        ir_remove(node);
        ir_insert(region, before, node);
    }
}

void ir_check_nesting(const Module *module, uint32_t depth)
{
    if (depth > MAX_NESTING) {
        UNSUPPORTED(module, "control flow nested deeper than the limit of %d", MAX_NESTING);
    }
}

bool ir_has_mode(const Entry *entry, SpvExecutionMode mode)
{
    for (uint32_t i = 0; i < entry->modes.count; i++) {
        if (entry->modes.items[i].mode == mode) {
            return true;
        }
    }
    return false;
}

static bool is_sample_input(const Node *variable)
{
    const Type *type = type_without_arrays(ir_pointee(variable));
    uint32_t flags = variable->variable->decorations.flags;
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        flags |= type->members[i].decorations.flags;
    }
    return variable->type->space == SPACE_INPUT &&
           ((flags & IS_PER_SAMPLE) || ir_is_builtin(variable, SpvBuiltInSampleId) ||
            ir_is_builtin(variable, SpvBuiltInSamplePosition));
}

bool ir_asks_for_samples(const Entry *entry, const NodeList *variables)
{
    bool asks = false;
    for (uint32_t i = 0; entry->stage == STAGE_FRAGMENT && i < variables->count; i++) {
        asks |= is_sample_input(variables->items[i]);
    }
    return asks;
}

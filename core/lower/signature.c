/* Gives the flat inputs and outputs their place in the entry point's signature. */
#include "core/ir/effects.h"
#include "core/lower/interface.h"

/* Takes the variables that `is_member` picks, or all, out of a space of the interface. */
static NodeList take_variables(Module *module, Space space, bool (*is_member)(const Node *))
{
    NodeList *interface = &module->entry.interface;
    NodeList taken = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; module->entry.function && i < interface->count; i++) {
        Node *variable = interface->items[i];
        if (variable->type->space == space && (!is_member || is_member(variable))) {
            LIST_PUSH(module->scratch, &taken, variable);
        } else {
            interface->items[kept++] = variable;
        }
    }
    interface->count = kept;
    return taken;
}

static Type *struct_of(Module *module, const char *name, const NodeList *variables, bool per_vertex)
{
    Member *members = ARENA_ARRAY(module->arena, Member, variables->count);
    for (uint32_t i = 0; i < variables->count; i++) {
        const Node *variable = variables->items[i];
        const Type *type = ir_pointee(variable);
        members[i] = (Member){.type = per_vertex ? type->element : type,
                              .name = variable->name,
                              .decorations = variable->variable->decorations};
    }
    return type_struct(module, name, members, variables->count);
}

/* Variables that are moving into others. */
typedef struct {
    Map homes; /* by variable id */
    bool per_vertex;
} Move;

typedef struct {
    Node *holder;
    int64_t member; /* or -1 for all of it */
    Node *pointer;  /* to the member, for all its uses in one function */
} Home;

static void set_home(Module *module, Move *move, const Node *variable, Home home)
{
    *map_slot(module->scratch, &move->homes, variable->id, 0) =
        arena_copy(module->scratch, &home, sizeof home, sizeof home);
}

static Node *member_pointer(const Builder *builder, Home *home)
{
    if (!home->pointer || home->pointer->parent != builder->function->body) {
        const Builder start = builder_at_start(builder->module, builder->function);
        home->pointer = build_part_pointer(&start, home->holder, (uint32_t)home->member);
    }
    return home->pointer;
}

static Node *move_access(const Builder *builder, Node *node, void *context)
{
    const Move *move = context;
    const bool is_variable = node->count && node->args[0]->op == OP_VARIABLE;
    Home *home = is_variable ? map_find(&move->homes, node->args[0]->id, 0) : NULL;
    if (home && move->per_vertex) {
        Node *vertex = build_element(builder, home->holder, node->args[1]);
        return build_part_pointer(builder, vertex, (uint32_t)home->member);
    }
    if (home) {
        node->args[0] = home->member < 0 ? home->holder : member_pointer(builder, home);
    }
    follow_space(builder->module, node);
    return NULL;
}

static void move_accesses(Module *module, Move *move)
{
    if (move->homes.count) {
        ir_rewrite_users(module, NO_OPS, points_at_port, move_access, move);
    }
}

static void drop_globals(Module *module, const Map *dropped)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        if (!map_find(dropped, module->globals.items[i]->id, 0)) {
            module->globals.items[kept++] = module->globals.items[i];
        }
    }
    module->globals.count = kept;
}

static void move_into(Module *module, const NodeList *variables, Node *holder, bool per_vertex)
{
    Move move = {.per_vertex = per_vertex};
    for (uint32_t i = 0; i < variables->count; i++) {
        set_home(module, &move, variables->items[i], (Home){holder, i, NULL});
    }
    move_accesses(module, &move);
    drop_globals(module, &move.homes);
}

Node *interface_gather(Module *module, Space space, const char *type_name, const char *name,
                       bool (*is_member)(const Node *variable), bool per_vertex)
{
    const NodeList variables = take_variables(module, space, is_member);
    if (!variables.count) {
        return NULL;
    }
    const Type *type = struct_of(module, type_name, &variables, per_vertex);
    if (per_vertex) {
        type = type_array(module, type, ir_pointee(variables.items[0])->count, 0);
    }
    Node *holder = ir_new_global(module, space, type, name);
    LIST_PUSH(module->arena, &module->entry.interface, holder);
    move_into(module, &variables, holder, per_vertex);
    return holder;
}

static Node *read_parameter(const Builder *builder, Node *node, void *context)
{
    Node *parameter = node->count ? map_find(context, node->args[0]->id, 0) : NULL;
    if (parameter && node->op != OP_LOAD) {
        UNSUPPORTED(builder->module, "interpolating at a chosen position");
    }
    return parameter;
}

void lower_inputs_to_parameters(Module *module)
{
    const NodeList inputs = take_variables(module, SPACE_INPUT, NULL);
    Map parameters = {0};
    for (uint32_t i = 0; i < inputs.count; i++) {
        const Node *input = inputs.items[i];
        if (input->variable->decorations.flags & (IS_PER_VERTEX | IS_PER_PRIMITIVE)) {
            UNSUPPORTED(module, "per-vertex and per-primitive inputs");
        }
        Node *parameter =
            ir_new_parameter(module, module->entry.function, ir_pointee(input), input->name);
        parameter->variable->decorations = input->variable->decorations;
        *map_slot(module->scratch, &parameters, input->id, 0) = parameter;
    }
    if (inputs.count) {
        ir_rewrite_function(module, module->entry.function, read_parameter, &parameters);
        drop_globals(module, &parameters);
    }
}

typedef struct {
    Module *module;
    NodeList outputs, returns;
    uint32_t *uses; /* by node id: how often an output is named, but by the stores before returns */
    Summaries summaries;
    Node **stores; /* for each return, the store to each output just before it, or NULL */
} Result;

static Node *survey_outputs(const Builder *builder, Node *node, void *context)
{
    Result *result = context;
    if (node->op == OP_RETURN && builder->function == builder->module->entry.function) {
        LIST_PUSH(builder->module->scratch, &result->returns, node);
    } else if (node->count) {
        result->uses[node->args[0]->id]++;
    }
    return NULL;
}

/* A value can wait for the return at no cost if nothing else happens in between. With several
 * outputs the author's statements read better than one long expression, unless `takes_all`. */
static void find_last_stores(Result *result, uint32_t which, bool takes_all)
{
    const uint32_t count = result->outputs.count;
    Node **stores = result->stores + (size_t)which * count;
    for (Node *node = result->returns.items[which]->prev; node; node = node->prev) {
        const bool is_output = node->op == OP_STORE && node->args[0]->type->space == SPACE_OUTPUT;
        if (node->op == OP_CALL) {
            ir_summarise_callee(&result->summaries, node->callee);
        }
        if (!is_output && (ir_is(node, OP_NESTS) || effects_are_visible(ir_effects(node)))) {
            return;
        }
        const bool may_wait = takes_all || count == 1 || (node->flags & NODE_INTRODUCED);
        for (uint32_t i = 0; is_output && may_wait && i < count; i++) {
            if (node->args[0] == result->outputs.items[i] && !stores[i]) {
                stores[i] = node;
                result->uses[node->args[0]->id]--;
            }
        }
    }
}

static Result open_result(Module *module, bool takes_all)
{
    Result result = {.module = module,
                     .summaries.module = module,
                     .outputs = take_variables(module, SPACE_OUTPUT, NULL)};
    if (!result.outputs.count) {
        return result;
    }
    result.uses = ARENA_ARRAY(module->scratch, uint32_t, module->node_count);
    ir_rewrite_users(module, OPS(OP_RETURN), points_at_port, survey_outputs, &result);
    result.stores =
        ARENA_ARRAY(module->scratch, Node *, (size_t)result.returns.count * result.outputs.count);
    for (uint32_t i = 0; i < result.returns.count; i++) {
        find_last_stores(&result, i, takes_all);
    }
    const Node *only = result.outputs.items[0];
    const bool is_plain =
        result.outputs.count == 1 && !takes_all && ir_pointee(only)->kind != TYPE_ARRAY;
    module->entry.function->result =
        is_plain ? ir_pointee(only) : struct_of(module, "Output", &result.outputs, false);
    module->entry.result = is_plain ? only->variable->decorations : (Decorations){0};
    return result;
}

static Node *returned_value(const Result *result, const Builder *builder, uint32_t which,
                            uint32_t index)
{
    Node *output = result->outputs.items[index];
    Node *store = result->stores[(size_t)which * result->outputs.count + index];
    if (result->uses[output->id]) {
        Node *load = build_load(builder, output);
        load->flags |= NODE_INTRODUCED;
        return load;
    }
    if (store) {
        ir_remove(store);
    }
    return store ? store->args[1] : ir_zero(result->module, ir_pointee(output));
}

/* Returns `holder`'s value if there is one, and else gathers the outputs. */
static void return_outputs(const Result *result, Node *holder)
{
    Module *module = result->module;
    Function *entry = module->entry.function;
    Node **values = ARENA_ARRAY(module->scratch, Node *, result->outputs.count);
    for (uint32_t i = 0; i < result->returns.count; i++) {
        Node *node = result->returns.items[i];
        const Builder builder = {module, entry, node->parent, node};
        for (uint32_t j = 0; !holder && j < result->outputs.count; j++) {
            values[j] = returned_value(result, &builder, i, j);
        }
        ir_resize_args(module, node, 1);
        node->args[0] = holder ? build_load(&builder, holder)
                        : entry->result->kind == TYPE_STRUCT
                            ? build_construct(&builder, entry->result, values)
                            : values[0];
    }
}

static void keep_apart(const Result *result)
{
    Module *module = result->module;
    Move move = {0};
    return_outputs(result, NULL);
    for (uint32_t i = 0; i < result->outputs.count; i++) {
        const Node *output = result->outputs.items[i];
        Node *holder = result->uses[output->id]
                           ? ir_new_global(module, SPACE_PRIVATE, ir_pointee(output), output->name)
                           : NULL;
        set_home(module, &move, output, (Home){holder, -1, NULL});
    }
    move_accesses(module, &move);
    drop_globals(module, &move.homes);
}

void lower_outputs_to_result(Module *module)
{
    const Result result = open_result(module, false);
    if (result.outputs.count) {
        keep_apart(&result);
    }
}

void lower_outputs_to_struct(Module *module)
{
    const Result result = open_result(module, true);
    bool is_kept = false;
    for (uint32_t i = 0; i < result.outputs.count; i++) {
        is_kept |= result.uses[result.outputs.items[i]->id] != 0;
    }
    if (is_kept && module->entry.function->result->kind == TYPE_STRUCT) {
        Node *holder = ir_new_global(module, SPACE_PRIVATE, module->entry.function->result, "out");
        holder->flags |= NODE_INTRODUCED;
        return_outputs(&result, holder);
        move_into(module, &result.outputs, holder, false);
    } else if (result.outputs.count) {
        keep_apart(&result);
    }
}

/* Inputs become parameters of the entry point. It reads them directly, which also lets WGSL see
 * which are uniform. An input that another function reads is copied to a private variable. */
#include "core/lower/wgsl/interface.h"

typedef struct {
    Node *value; /* made from the parameters */
    bool is_read_elsewhere;
} Input;

typedef struct {
    Module *module;
    Builder start;
    Locations locations;
    Map inputs;   /* by variable id */
    Map builtins; /* the parameter for each, since several variables may be one built-in */
} Inputs;

static Input *input_of(const Inputs *inputs, const Node *variable)
{
    return variable ? map_find(&inputs->inputs, variable->id, 0) : NULL;
}

static Node *add_parameter(const Inputs *inputs, const Slot *slot)
{
    Node *parameter =
        ir_new_parameter(inputs->module, inputs->start.function, slot->type, slot->name);
    parameter->variable->decorations = slot->decorations;
    return parameter;
}

static Node *builtin_input(Inputs *inputs, const Slot *slot)
{
    Module *module = inputs->module;
    const Builtin *builtin = find_builtin(slot->decorations.builtin);
    if (!builtin || !(builtin->stages >> module->entry.stage & 1)) {
        refuse_builtin(module, slot->decorations.builtin);
    }
    const Slot own = {builtin_type(module, builtin, slot->type),
                      slot->name ? slot->name : builtin->name,
                      {.flags = HAS_BUILTIN, .builtin = builtin->builtin}};
    void **parameter = map_slot(module->arena, &inputs->builtins, builtin->builtin, 0);
    *parameter = *parameter ? *parameter : add_parameter(inputs, &own);
    const Type *wanted = slot->type->kind == TYPE_ARRAY ? slot->type->element : slot->type;
    Node *value = build_with_sign(&inputs->start, *parameter, wanted->scalar->kind);
    return wanted == slot->type ? value : build_construct(&inputs->start, slot->type, &value);
}

/* Adds the parameters for a slot, and gives its value. Moves its location past those it took. */
static Node *flatten_input(Inputs *inputs, Slot *slot)
{
    if (slot->decorations.flags & HAS_BUILTIN) {
        return builtin_input(inputs, slot);
    }
    if (!slot_has_parts(slot)) {
        slot_take_location(inputs->module, &inputs->locations, slot);
        Node *parameter = add_parameter(inputs, slot);
        slot->decorations.location++;
        return parameter;
    }
    Node *value = ir_new_node(inputs->module, OP_CONSTRUCT, slot->type, slot->type->count);
    for (uint32_t i = 0; i < slot->type->count; i++) {
        Slot part = slot_part(inputs->module, slot, i);
        value->args[i] = flatten_input(inputs, &part);
        slot->decorations.location = part.decorations.location;
    }
    return build_insert(&inputs->start, value);
}

static Node *input_value(const Builder *builder, Inputs *inputs, const Node *pointer)
{
    if (pointer->op == OP_VARIABLE) {
        return input_of(inputs, pointer)->value;
    }
    Node *whole = input_value(builder, inputs, pointer->args[0]);
    const Node *index = pointer->op == OP_ELEMENT ? pointer->args[1] : NULL;
    if (index && (index->op != OP_CONSTANT || index->bits >= whole->type->count)) {
        return BUILD(builder, OP_EXTRACT_DYNAMIC, ir_pointee(pointer), whole, pointer->args[1]);
    }
    return build_extract(builder, whole, index ? (uint32_t)index->bits : pointer->literal);
}

static Node *lower_load(const Builder *builder, Node *node, void *context)
{
    Inputs *inputs = context;
    Input *input = input_of(inputs, follow_private(builder->module, node));
    if (input && ir_is(node, OP_CONVERGENT)) {
        UNSUPPORTED(builder->module, "interpolating at a chosen position");
    }
    if (!input || node->op != OP_LOAD) {
        return NULL;
    }
    const bool in_entry = builder->function == inputs->start.function;
    input->is_read_elsewhere |= !in_entry;
    return in_entry ? input_value(builder, inputs, node->args[0]) : NULL;
}

static void open_input(Inputs *inputs, Node *variable)
{
    Module *module = inputs->module;
    Slot slot = slot_of_variable(module, variable);
    Input *input = ARENA_NEW(module->arena, Input);
    input->value = flatten_input(inputs, &slot);
    *map_slot(module->arena, &inputs->inputs, variable->id, 0) = input;
    variable->name = variable->name ? variable->name : input->value->name;
    variable->variable->initializer = NULL;
    make_private(module, variable);
}

void wgsl_lower_inputs(Module *module)
{
    if (!module->entry.function || !module->space_counts[SPACE_INPUT]) {
        return;
    }
    Inputs inputs = {.module = module,
                     .start = builder_at_start(module, module->entry.function),
                     .locations.is_varying = module->entry.stage == STAGE_FRAGMENT};
    /* The first node may be replaced, so what is added at the start goes before one that stays. */
    inputs.start.before = BUILD(&inputs.start, OP_OPAQUE, type_bool(module), ir_bool(module, true));
    for (uint32_t i = 0; i < module->globals.count; i++) {
        if (module->globals.items[i]->type->space == SPACE_INPUT) {
            open_input(&inputs, module->globals.items[i]);
        }
    }
    ir_rewrite(module, lower_load, &inputs);
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const Input *input = input_of(&inputs, module->globals.items[i]);
        if (input && input->is_read_elsewhere) {
            build_store(&inputs.start, module->globals.items[i], input->value);
        }
    }
    ir_remove(inputs.start.before);
}

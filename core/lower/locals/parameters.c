/* glslang and DXC pass every argument as a pointer to a copy. A parameter that becomes a value gets
 * a local copy in the callee, so its uses stay as they are; forwarding then removes the copies on
 * both sides. */
#include "core/ir/split.h"
#include "core/lower/locals/locals.h"

/* How far from a call its copies are looked for. */
#define MAX_COPY_DISTANCE 128

/* Of a local or a pointer parameter. */
typedef struct {
    uint32_t loads, stores, calls;
    Node *last_store;
    bool escapes, is_written;
    bool starts_assigned; /* a parameter that is stored whole before anything else can happen */
    bool stays_pointer;
} Usage;

typedef struct {
    Node *node;
    Function *caller;
    bool is_in_loop;
} Call;

typedef struct {
    Module *module;
    Function *function;
    Usage *usages; /* the first stands for all that has none */
    uint32_t count;
    uint32_t *numbers; /* of usages, by node id, for the chains from their variables too */
    LIST(Call) calls;
    bool has_returned;
} Survey;

static Usage *usage_of(const Survey *survey, const Node *pointer)
{
    return &survey->usages[survey->numbers[pointer->id]];
}

static void note_call(Survey *survey, Node *node, bool is_in_loop)
{
    LIST_PUSH(survey->module->scratch, &survey->calls,
              ((Call){node, survey->function, is_in_loop}));
    for (uint32_t i = 0; i < node->count; i++) {
        Usage *usage = usage_of(survey, node->args[i]);
        const Usage *inside = usage_of(survey, node->callee->parameters.items[i]);
        usage->calls++;
        usage->escapes |= inside->escapes;
        usage->is_written |= inside->is_written;
    }
}

static void note_store(const Survey *survey, Usage *usage, Node *store)
{
    if (store->args[0]->op == OP_PARAMETER) {
        usage->starts_assigned |= !usage->loads && !usage->calls &&
                                  store->parent == survey->function->body && !survey->has_returned;
    }
    usage->is_written = true;
    usage->stores++;
    usage->last_store = store;
}

/* Of any node but a call. It costs less to count in the first usage than to ask whether an operand
 * has one of its own. */
static void note_operands(const Survey *survey, Node *node)
{
    const uint32_t number = survey->numbers[node->args[0]->id];
    Usage *usage = &survey->usages[number];
    const bool is_plain = ir_is_plain_access(node, 0) & !(node->flags & NODE_VOLATILE);
    survey->numbers[node->id] = ir_is_step(node) ? number : 0;
    usage->loads += is_plain & (node->op == OP_LOAD);
    if (is_plain & (node->op == OP_STORE)) {
        note_store(survey, usage, node);
    }
    const uint32_t last = survey->numbers[node->args[node->count - 1]->id];
    if (((number != 0) & !is_plain) | ((last != 0) & (node->count > 1))) {
        usage->escapes |= !is_plain;
        survey->usages[last].escapes |= node->count > 1;
    }
    for (uint32_t i = 2; i < node->count; i++) {
        usage_of(survey, node->args[i - 1])->escapes = true;
    }
}

static void survey_region(Survey *survey, const Region *region, bool is_in_loop)
{
    FOR_EACH_NODE (node, region) {
        if (node->op == OP_CALL) {
            note_call(survey, node, is_in_loop);
        } else if (node->count) {
            note_operands(survey, node);
        }
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            survey_region(survey, ir_region(node, i), is_in_loop || node->op == OP_LOOP);
        }
    }
    survey->has_returned |= region->last->op == OP_RETURN;
}

static void add_usages(Survey *survey, const NodeList *declarations)
{
    for (uint32_t i = 0; i < declarations->count; i++) {
        if (is_local_pointer(declarations->items[i])) {
            survey->numbers[declarations->items[i]->id] = ++survey->count;
        }
    }
}

static Survey survey_module(Module *module)
{
    size_t most = 1;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = module->functions.items[i];
        most += function->parameters.count + function->locals.count;
    }
    Survey survey = {module, .usages = ARENA_ARRAY(module->scratch, Usage, most),
                     .numbers = ARENA_ARRAY(module->scratch, uint32_t, module->node_count)};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = survey.function = module->functions.items[i];
        if (ir_may_hold(function, OP_CALL) || takes_references(function)) {
            add_usages(&survey, &function->parameters);
            add_usages(&survey, &function->locals);
            survey.has_returned = false;
            survey_region(&survey, function->body, false);
        }
    }
    return survey;
}

static bool is_written(const Survey *survey, const Node *call, uint32_t operand)
{
    const Node *parameter = call->callee->parameters.items[operand];
    const Usage *usage = usage_of(survey, parameter);
    return is_local_pointer(parameter) && (usage->is_written || usage->escapes);
}

/* The store that fills a local which only this call uses, or NULL. */
static Node *copy_in(const Survey *survey, const Node *call, const Node *argument)
{
    const Usage *usage = usage_of(survey, argument);
    if (argument->op != OP_VARIABLE || usage->escapes || usage->calls != 1 || usage->stores != 1 ||
        usage->last_store->args[0] != argument) {
        return NULL;
    }
    const Node *node = usage->last_store;
    for (uint32_t i = 0; node && node != call && i < MAX_COPY_DISTANCE; i++) {
        node = node->next;
    }
    return node == call ? usage->last_store : NULL;
}

static bool can_pass_value(const Survey *survey, const Node *call, uint32_t operand)
{
    const Node *argument = call->args[operand];
    if (!usage_of(survey, argument)->loads && copy_in(survey, call, argument)) {
        return true;
    }
    if (is_written(survey, call, operand) || ir_pointee(argument)->leaves > MAX_UNROLLED_LEAVES) {
        return false;
    }
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_written(survey, call, i) && locals_may_overlap(call->args[i], argument)) {
            return false;
        }
    }
    return true;
}

static bool becomes_value(const Survey *survey, const Node *parameter)
{
    if (!is_local_pointer(parameter)) {
        return false;
    }
    const Usage *usage = usage_of(survey, parameter);
    return !usage->escapes && !usage->stays_pointer && is_plain_data(ir_pointee(parameter));
}

/* Whether a variable is left alone from `first` up to `last`, which follows it. */
static bool is_untouched(const Node *variable, const Node *first, const Node *last, bool may_load)
{
    for (uint32_t i = 0; first && first != last && i < MAX_COPY_DISTANCE; i++) {
        if (!(may_load && first->op == OP_LOAD) && may_touch_local(first, variable)) {
            return false;
        }
        first = first->next;
    }
    return first == last;
}

/* The store that copies a call's argument back into a whole local, or NULL. */
static Node *copy_out(const Node *call, const Node *argument)
{
    Node *load = call->next;
    for (uint32_t i = 0; load && i < MAX_COPY_DISTANCE; i++, load = load->next) {
        if (load->op == OP_LOAD && load->args[0] == argument) {
            Node *store = load->next;
            const bool is_copy = store->op == OP_STORE && store->args[1] == load;
            const Op target = is_copy ? store->args[0]->op : OP_UNDEF;
            const bool is_whole = target == OP_VARIABLE || target == OP_PARAMETER;
            return is_whole && is_local_pointer(store->args[0]) ? store : NULL;
        }
    }
    return NULL;
}

static void pass_original(const Survey *survey, Call call, uint32_t operand)
{
    Node *copy = call.node->args[operand];
    const Usage *usage = usage_of(survey, copy);
    if (copy->op != OP_VARIABLE || usage->escapes || usage->calls != 1 || usage->loads != 1) {
        return;
    }
    Node *out = copy_out(call.node, copy);
    Node *original = out ? out->args[0] : NULL;
    if (!out || usage_of(survey, original)->escapes ||
        !is_untouched(original, call.node, out, false)) {
        return;
    }
    Node *in = copy_in(survey, call.node, copy);
    if (in) {
        const Node *load = in->args[1];
        if (load->op != OP_LOAD || load->args[0] != original ||
            !is_untouched(original, load, call.node, true)) {
            return;
        }
        ir_remove(in);
    } else if (usage->stores ||
               (call.is_in_loop &&
                !usage_of(survey, call.node->callee->parameters.items[operand])->starts_assigned)) {
        /* The copy may hold something that the callee reads, or leaves in it. */
        return;
    }
    call.node->args[operand] = out->args[1]->args[0] = original;
    ir_remove(out);
    /* It is no longer a copy for another call: its store is gone. */
    usage_of(survey, original)->calls += 2;
}

static void rewrite_call(const Survey *survey, Call call)
{
    const Builder here = {survey->module, call.caller, call.node->parent, call.node};
    for (uint32_t i = 0; i < call.node->count; i++) {
        if (becomes_value(survey, call.node->callee->parameters.items[i])) {
            call.node->args[i] = build_load(&here, call.node->args[i]);
        }
    }
    for (uint32_t i = 0; i < call.node->count; i++) {
        if (is_local_pointer(call.node->args[i])) {
            pass_original(survey, call, i);
        }
    }
}

/* The old parameter becomes the local copy of the new one. */
static void take_values(const Survey *survey, Function *function)
{
    Module *module = survey->module;
    const Builder start = builder_at_start(module, function);
    const uint32_t count = function->parameters.count;
    for (uint32_t i = 0; i < count; i++) {
        Node *old = function->parameters.items[i];
        if (becomes_value(survey, old)) {
            function->parameters.count = i;
            Node *value = ir_new_parameter(module, function, ir_pointee(old), old->name);
            value->flags = old->flags;
            ir_set_op(module, old, OP_VARIABLE);
            LIST_PUSH(module->arena, &function->locals, old);
            build_store(&start, old, value);
        }
    }
    function->parameters.count = count;
}

static bool takes_local_pointers(const Module *module)
{
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const NodeList *parameters = &module->functions.items[i]->parameters;
        for (uint32_t j = 0; j < parameters->count; j++) {
            if (is_local_pointer(parameters->items[j])) {
                return true;
            }
        }
    }
    return false;
}

void locals_pass_by_value(Module *module)
{
    /* Without an entry point, the callers are unknown. */
    if (!module->entry.function || !takes_local_pointers(module)) {
        return;
    }
    const Survey survey = survey_module(module);
    for (uint32_t i = 0; i < survey.calls.count; i++) {
        const Node *call = survey.calls.items[i].node;
        for (uint32_t j = 0; j < call->count; j++) {
            if (is_local_pointer(call->args[j]) && !can_pass_value(&survey, call, j)) {
                usage_of(&survey, call->callee->parameters.items[j])->stays_pointer = true;
            }
        }
    }
    for (uint32_t i = 0; i < survey.calls.count; i++) {
        rewrite_call(&survey, survey.calls.items[i]);
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        take_values(&survey, module->functions.items[i]);
    }
}

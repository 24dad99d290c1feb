#include "core/ir/clone.h"
#include "core/ir/inline.h"
#include "core/lower/lower.h"

/* A function with some parameters bound to globals. The variants of a function form a trie, with
 * an edge for each binding. */
typedef struct {
    Function *function;
} Variant;

typedef struct {
    Variant plain;
    LIST(Function *) needed; /* the function itself if it is still called, and its copies */
} Family;

typedef struct {
    Family *families; /* by the id of each function that the pass starts with */
    Map variants;
    bool (*is_allowed)(const Node *argument);
} Calls;

static bool is_kept(const Calls *calls, const Node *argument)
{
    return !type_is_reference(argument->type) || (calls->is_allowed && calls->is_allowed(argument));
}

static Node *global_of(const Calls *calls, const Node *argument)
{
    if (is_kept(calls, argument)) {
        return NULL;
    }
    const bool is_loaded = argument->op == OP_LOAD && type_is_handle(argument->type);
    Node *source = is_loaded ? argument->args[0] : (Node *)argument;
    return source->op == OP_VARIABLE && source->type->space != SPACE_FUNCTION ? source : NULL;
}

static bool is_whole_local(const Node *argument)
{
    return (argument->op == OP_VARIABLE || argument->op == OP_PARAMETER) &&
           argument->type->kind == TYPE_POINTER && argument->type->space == SPACE_FUNCTION;
}

static bool must_inline(const Calls *calls, const Node *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        const Node *argument = call->args[i];
        if (is_kept(calls, argument) || global_of(calls, argument)) {
            continue;
        }
        for (uint32_t j = 0; j < i; j++) {
            if (call->args[j] == argument) {
                return true;
            }
        }
        if (!is_whole_local(argument)) {
            return true;
        }
    }
    return type_is_reference(call->type);
}

static Function *bind_globals(const Calls *calls, Module *module, const Node *call)
{
    Function *copy = ir_clone_function(module, call->callee);
    const Builder start = builder_at_start(module, copy);
    copy->parameters.count = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        Node *parameter = copy->parameters.items[i];
        Node *global = global_of(calls, call->args[i]);
        if (global) {
            parameter->replacement = global == call->args[i] ? global : build_load(&start, global);
        } else {
            parameter->variable->index = copy->parameters.count;
            copy->parameters.items[copy->parameters.count++] = parameter;
        }
    }
    ir_rewrite_function(module, copy, NULL, NULL);
    return copy;
}

static Variant *find_variant(Calls *calls, Arena *arena, const Node *call, Variant *variant)
{
    for (uint32_t i = 0; i < call->count; i++) {
        const Node *global = global_of(calls, call->args[i]);
        if (global) {
            void **next = map_slot(arena, &calls->variants, (uintptr_t)variant,
                                   (uint64_t)i << 32 | global->id);
            variant = *next = *next ? *next : ARENA_NEW(arena, Variant);
        }
    }
    return variant;
}

static void bind_call(Calls *calls, Module *module, Node *call)
{
    Family *family = &calls->families[call->callee->id];
    Variant *variant = find_variant(calls, module->scratch, call, &family->plain);
    if (!variant->function) {
        variant->function =
            variant == &family->plain ? call->callee : bind_globals(calls, module, call);
        LIST_PUSH(module->scratch, &family->needed, variant->function);
    }
    call->callee = variant->function;
    const uint32_t count = call->count;
    call->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!global_of(calls, call->args[i])) {
            call->args[call->count++] = call->args[i];
        }
    }
}

static Node *rewrite_call(const Builder *builder, Node *node, void *context)
{
    Calls *calls = context;
    if (node->op != OP_CALL) {
        return NULL;
    }
    if (!must_inline(calls, node)) {
        bind_call(calls, builder->module, node);
        return NULL;
    }
    const Node *previous = node->prev;
    Node *result = ir_inline_call(builder, node);
    if (result) {
        ir_replace(node, result);
    } else {
        ir_remove(node);
    }
    /* The walk goes on from here: at the start of the copy, which has calls of its own. */
    node->next = previous ? previous->next : builder->region->first;
    return NULL;
}

/* Only inlining needs a walk of the whole function. */
static void rewrite_calls(Calls *calls, NodeSearch *search, Function *function)
{
    ir_search(search, function);
    for (uint32_t i = 0; i < search->count; i++) {
        if (must_inline(calls, search->items[i])) {
            ir_rewrite_function(search->module, function, rewrite_call, calls);
            return;
        }
    }
    for (uint32_t i = 0; i < search->count; i++) {
        bind_call(calls, search->module, search->items[i]);
    }
}

bool takes_references(const Function *function)
{
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (type_is_reference(function->parameters.items[i]->type)) {
            return true;
        }
    }
    return false;
}

bool passes_references(const Module *module)
{
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = module->functions.items[i];
        if (takes_references(function) || type_is_reference(function->result)) {
            return true;
        }
    }
    return false;
}

/* Callers go first, so that an argument is known to be a global by the time it is passed on. */
void lower_reference_arguments_except(Module *module, bool (*is_allowed)(const Node *argument))
{
    if (!passes_references(module)) {
        return;
    }
    Calls calls = {.families = ARENA_ARRAY(module->scratch, Family, module->function_count),
                   .is_allowed = is_allowed};
    NodeSearch search;
    ir_start_search(&search, module, OPS(OP_CALL));
    Function *const *originals = module->functions.items;
    const uint32_t count = module->functions.count;
    for (uint32_t i = count; i-- > 0;) {
        Family *family = &calls.families[originals[i]->id];
        const bool is_root = !module->entry.function || originals[i] == module->entry.function;
        if (is_root && !family->needed.count) {
            LIST_PUSH(module->scratch, &family->needed, originals[i]);
        }
        for (uint32_t j = 0; j < family->needed.count; j++) {
            rewrite_calls(&calls, &search, family->needed.items[j]);
        }
    }
    memset(&module->functions, 0, sizeof module->functions);
    for (uint32_t i = 0; i < count; i++) {
        const Family *family = &calls.families[originals[i]->id];
        for (uint32_t j = 0; j < family->needed.count; j++) {
            LIST_PUSH(module->arena, &module->functions, family->needed.items[j]);
        }
    }
}

void lower_reference_arguments(Module *module)
{
    lower_reference_arguments_except(module, NULL);
}

static bool is_single_handle(const Node *argument)
{
    const Type *type = argument->type;
    const bool is_held = type->kind == TYPE_POINTER && type->space == SPACE_HANDLE;
    return type_is_handle(is_held ? type->element : type);
}

void lower_pointer_arguments(Module *module)
{
    lower_reference_arguments_except(module, is_single_handle);
}

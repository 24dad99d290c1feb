/* Finds the parameters by which globals reach the functions that use them. A global has one name
 * throughout, so passing it on is only a matter of listing it. */
#include <stdlib.h>

#include "core/ir/effects.h"
#include "core/ir/rewrite.h"
#include "core/print/msl/writer.h"

static MslGlobal *add_global(MslWriter *writer, const Node *variable, const MslResource *resource,
                             const char *name)
{
    Arena *arena = writer->printer.module->arena;
    MslGlobal *global = ARENA_NEW(arena, MslGlobal);
    *global = (MslGlobal){variable, resource, name, writer->all.count, 0};
    LIST_PUSH(arena, &writer->all, global);
    return global;
}

static void set_route(MslWriter *writer, const Node *variable, MslGlobal *global)
{
    *map_slot(writer->printer.module->arena, &writer->globals, variable->id, 0) = global;
}

/* A block that has no name of its own goes by its struct's, with a small letter first. */
static const char *variable_name(Arena *arena, const Node *variable)
{
    const char *type_name = type_without_arrays(ir_pointee(variable))->name;
    if (variable->name || !type_name) {
        return variable->name;
    }
    char *name = arena_concat(arena, type_name, "");
    for (char *letter = name; *letter >= 'A' && *letter <= 'Z'; letter++) {
        *letter = (char)(*letter - 'A' + 'a');
    }
    return strcmp(name, type_name) == 0 ? arena_concat(arena, name, "_buffer") : name;
}

static const char *resource_name(Printer *printer, const MslResource *resource)
{
    static const char *const unnamed[MSL_SLOT_COUNT] = {"buffer", "texture", "sampler", "samplers"};
    const char *wanted =
        resource->variable ? variable_name(printer->module->arena, resource->variable) : NULL;
    const char *source = msl_source_name(resource->binding.source);
    return namer_take(&printer->namer, NAME_GLOBAL, wanted ? wanted : source,
                      unnamed[resource->binding.slot]);
}

static void add_resource(MslWriter *writer, const MslResource *resource)
{
    const char *name = resource_name(&writer->printer, resource);
    MslGlobal *global = writer->arguments;
    if (resource->alias_of) {
        global = map_find(&writer->globals, resource->alias_of->variable->id, 0);
    } else if (!resource->is_argument) {
        global = add_global(writer, resource->variable, resource, name);
    }
    msl_name_resource(writer, resource, name);
    if (resource->variable) {
        set_route(writer, resource->variable, global);
    } else if (resource->binding.source == MSL_BUFFER_SIZES) {
        writer->sizes = global;
    } else {
        writer->arguments = global;
    }
}

/* The argument buffer, which is listed last, comes first: its members are reached through it. */
static void add_resources(MslWriter *writer)
{
    const MslResources *resources = &writer->resources;
    if (resources->arguments) {
        add_resource(writer, resources->arguments);
    }
    for (uint32_t i = 0; i < resources->all.count - (resources->arguments != NULL); i++) {
        add_resource(writer, resources->all.items[i]);
    }
}

static bool has_initial_values(const Module *module)
{
    bool has_any = false;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        has_any |= module->globals.items[i]->variable->initializer != NULL;
    }
    return has_any;
}

static bool is_private(const Node *value)
{
    return value->type->space == SPACE_PRIVATE;
}

static Node *note_write(const Builder *builder, Node *node, void *is_written)
{
    (void)builder;
    if (node->op != OP_LOAD && !ir_is_step(node) && node->count &&
        node->args[0]->type->kind == TYPE_POINTER) {
        ((bool *)is_written)[ir_pointer_root(node->args[0])->id] = true;
    }
    return NULL;
}

/* A private variable that keeps its initial value is a constant, which needs no passing. */
static void add_variable(MslWriter *writer, const Node *variable, const bool *is_written)
{
    Printer *printer = &writer->printer;
    const Node *initializer = variable->variable->initializer;
    const char *name = printer_name(printer, variable);
    if (initializer && variable->type->space == SPACE_PRIVATE && !is_written[variable->id]) {
        msl_declare_unchanged(printer, variable);
    } else {
        set_route(writer, variable, add_global(writer, variable, NULL, name));
    }
}

static void note_global(MslWriter *writer, const Function *function, MslGlobal *global)
{
    if (global && global->seen != function->id + 1) {
        global->seen = function->id + 1;
        LIST_PUSH(writer->printer.module->arena, &writer->passed[function->id], global);
    }
}

static bool is_global(const Node *value)
{
    return (value->op == OP_VARIABLE) & points_outside(value);
}

static Node *note_uses(const Builder *builder, Node *node, void *context)
{
    MslWriter *writer = context;
    if (place_fate(writer->printer.placement, node) == FATE_NONE) {
        return NULL;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_global(node->args[i])) {
            note_global(writer, builder->function,
                        map_find(&writer->globals, node->args[i]->id, 0));
        }
    }
    if (node->op == OP_ARRAY_LENGTH) {
        note_global(writer, builder->function, writer->sizes);
    }
    for (uint32_t i = 0; node->op == OP_CALL && i < writer->passed[node->callee->id].count; i++) {
        note_global(writer, builder->function, writer->passed[node->callee->id].items[i]);
    }
    return NULL;
}

static int compare_globals(const void *first, const void *second)
{
    return (int)(*(MslGlobal *const *)first)->order - (int)(*(MslGlobal *const *)second)->order;
}

void msl_route_globals(MslWriter *writer)
{
    Module *module = writer->printer.module;
    bool *is_written = ARENA_ARRAY(module->arena, bool, module->node_count);
    if (has_initial_values(module)) {
        ir_rewrite_users(module, NO_OPS, is_private, note_write, is_written);
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        if (!msl_resource_of(&writer->resources, module->globals.items[i])) {
            add_variable(writer, module->globals.items[i], is_written);
        }
    }
    add_resources(writer);
    writer->passed = ARENA_ARRAY(module->arena, MslGlobals, module->function_count);
    ir_rewrite_users(module, OPS(OP_CALL, OP_ARRAY_LENGTH), is_global, note_uses, writer);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const MslGlobals *passed = &writer->passed[module->functions.items[i]->id];
        if (passed->count) {
            qsort((void *)passed->items, passed->count, sizeof(MslGlobal *), compare_globals);
        }
    }
}

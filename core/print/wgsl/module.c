/* Directives, global variables and the heads of functions. */
#include "core/lower/wgsl/lower_wgsl.h"
#include "core/print/wgsl/writer.h"

#define MAX_PARAMETERS 255

static void write_number(const Printer *printer, const char *before, uint32_t number)
{
    print(printer, before);
    text_add_unsigned(printer->out, number);
    print(printer, ") ");
}

static uint32_t builtin_need(SpvBuiltIn builtin)
{
    switch (builtin) {
    case SpvBuiltInClipDistance: return NEEDS_CLIP_DISTANCES;
    case SpvBuiltInPrimitiveId: return NEEDS_PRIMITIVE_INDEX;
    case SpvBuiltInSubgroupId:
    case SpvBuiltInNumSubgroups:
    case SpvBuiltInSubgroupSize:
    case SpvBuiltInSubgroupLocalInvocationId: return NEEDS_SUBGROUPS;
    default: return 0;
    }
}

void wgsl_write_attributes(Writer *writer, const Decorations *decorations)
{
    const Printer *printer = &writer->printer;
    const uint32_t flags = decorations->flags;
    if (flags & HAS_BUILTIN) {
        writer->needs |= builtin_need(decorations->builtin);
        print(printer, "@builtin(");
        print(printer, wgsl_builtin_name(decorations->builtin));
        print(printer, flags & IS_INVARIANT ? ") @invariant " : ") ");
    }
    if (flags & HAS_LOCATION) {
        write_number(printer, "@location(", decorations->location);
    }
    if (flags & IS_BLEND_SOURCE) {
        writer->needs |= NEEDS_DUAL_SOURCE_BLENDING;
        write_number(printer, "@blend_src(", decorations->index);
    }
    if (flags & IS_FLAT) {
        print(printer, "@interpolate(flat) ");
    } else if (flags & (IS_NO_PERSPECTIVE | IS_CENTROID | IS_PER_SAMPLE)) {
        print(printer,
              flags & IS_NO_PERSPECTIVE ? "@interpolate(linear" : "@interpolate(perspective");
        print(printer, flags & IS_PER_SAMPLE ? ", sample) "
                       : flags & IS_CENTROID ? ", centroid) "
                                             : ") ");
    }
}

static const char *declarer_of(Writer *writer, const Node *global)
{
    const uint32_t flags = global->variable->decorations.flags;
    switch (global->type->space) {
    case SPACE_HANDLE: return "var ";
    case SPACE_STORAGE:
        return flags & IS_NON_WRITABLE ? "var<storage> " : "var<storage, read_write> ";
    case SPACE_WORKGROUP: return "var<workgroup> ";
    case SPACE_UNIFORM:
    case SPACE_PUSH_CONSTANT:
        writer->needs |= flags & IS_TIGHT ? NEEDS_TIGHT_UNIFORMS : 0;
        return "var<uniform> ";
    default: return "var<private> ";
    }
}

static void write_global(Writer *writer, const Node *global)
{
    Printer *printer = &writer->printer;
    const Variable *variable = global->variable;
    const Space space = global->type->space;
    const Type *type = ir_pointee(global);
    const bool is_resource = space >= SPACE_HANDLE && space <= SPACE_STORAGE;
    /* GLSL's blocks often have no name of their own. */
    const char *wanted = global->name || !type->name
                             ? global->name
                             : arena_concat(printer->module->arena, type->name, "_block");
    printer->names[global->id] = namer_take(&printer->namer, NAME_GLOBAL, wanted, "g");
    if (is_resource) {
        write_number(printer, "@group(", variable->decorations.set);
        write_number(printer, "@binding(", variable->decorations.binding);
    }
    print(printer, declarer_of(writer, global));
    print(printer, printer->names[global->id]);
    print(printer, ": ");
    if (variable->length) {
        print(printer, "array<");
        print(printer, wgsl_held_type(writer, type->element));
        print(printer, ", ");
        wgsl_write_constant(writer, variable->length);
        print(printer, ">");
    } else {
        print(printer,
              space == SPACE_HANDLE ? wgsl_type(writer, type) : wgsl_held_type(writer, type));
    }
    /* A workgroup variable can only be initialised to zero, as WGSL's always are. */
    if (variable->initializer && !is_resource && space != SPACE_WORKGROUP) {
        print(printer, " = ");
        wgsl_write_constant(writer, variable->initializer);
    }
    print(printer, ";\n");
}

const char *wgsl_function_name(Writer *writer, const Function *function)
{
    const char **name = &writer->function_names[function->id];
    const Entry *entry = &writer->printer.module->entry;
    if (!*name) {
        const char *wanted = function == entry->function ? entry->name : function->name;
        *name = namer_take(&writer->printer.namer, NAME_GLOBAL, wanted, "function");
    }
    return *name;
}

static void write_stage(Writer *writer, const Entry *entry)
{
    Printer *printer = &writer->printer;
    print(printer, "@");
    print(printer, stage_name(entry->stage));
    for (uint32_t i = 0; entry->stage == STAGE_COMPUTE && i < 3; i++) {
        const Node *size = entry->workgroup_size[i];
        print(printer, i ? ", " : " @workgroup_size(");
        if (size->op == OP_CONSTANT) {
            text_add_unsigned(printer->out, size->bits);
        } else {
            /* All three must have one type. */
            print(printer, size->type->kind == TYPE_INT ? "u32(" : "");
            wgsl_write_constant(writer, size);
            print(printer, size->type->kind == TYPE_INT ? ")" : "");
        }
    }
    print(printer, entry->stage == STAGE_COMPUTE ? ")\n" : "\n");
}

static void write_function(Writer *writer, const Function *function)
{
    Printer *printer = &writer->printer;
    const Entry *entry = &printer->module->entry;
    const bool is_entry = function == entry->function;
    const bool has_lines = is_entry && function->parameters.count > 1;
    if (function->parameters.count > MAX_PARAMETERS) {
        UNSUPPORTED(printer->module, "functions of more than %d parameters", MAX_PARAMETERS);
    }
    namer_open_scope(&printer->namer, NAME_LOCAL);
    print(printer, printer->out->size ? "\n" : "");
    if (is_entry) {
        write_stage(writer, entry);
    }
    print(printer, "fn ");
    print(printer, wgsl_function_name(writer, function));
    print(printer, has_lines ? "(\n    " : "(");
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Node *parameter = function->parameters.items[i];
        print(printer, i == 0 ? "" : has_lines ? ",\n    " : ", ");
        wgsl_write_attributes(writer,
                              is_entry ? &parameter->variable->decorations : &(Decorations){0});
        print(printer, printer_name(printer, parameter));
        print(printer, ": ");
        print(printer, wgsl_type(writer, parameter->type));
    }
    print(printer, has_lines ? "\n)" : ")");
    if (function->result->kind != TYPE_VOID) {
        print(printer, " -> ");
        wgsl_write_attributes(writer, is_entry ? &entry->result : &(Decorations){0});
        print(printer, wgsl_held_type(writer, function->result));
    }
    print_body(printer, function);
}

static void write_directives(uint32_t needs, Text *text)
{
    /* Vulkan lets derivatives and subgroup operations stand where WGSL cannot prove them uniform.
     */
    static const struct {
        Need need;
        const char *directive;
    } directives[] = {
        {NEEDS_F16, "enable f16;\n"},
        {NEEDS_CLIP_DISTANCES, "enable clip_distances;\n"},
        {NEEDS_DUAL_SOURCE_BLENDING, "enable dual_source_blending;\n"},
        {NEEDS_PRIMITIVE_INDEX, "enable primitive_index;\n"},
        {NEEDS_SUBGROUPS, "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n"},
        {NEEDS_TIGHT_UNIFORMS, "requires uniform_buffer_standard_layout;\n"},
        {NEEDS_DERIVATIVES, "diagnostic(off, derivative_uniformity);\n"},
    };
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        text_add(text, needs & directives[i].need ? directives[i].directive : "");
    }
    text_add(text, needs ? "\n" : "");
}

uint32_t wgsl_write_module(Module *module, const Placement *placement, Text *text)
{
    Arena *arena = module->arena;
    Text code = {.arena = arena};
    text_grow(&code, (size_t)module->node_count * 8);
    Writer writer = {
        .printer = {.syntax = &wgsl_syntax,
                    .module = module,
                    .placement = placement,
                    .out = &code,
                    .namer = {.arena = arena, .is_reserved = wgsl_is_reserved},
                    .names = ARENA_ARRAY(arena, const char *, module->node_count)},
        .structs.arena = arena,
        .constants.arena = arena,
        .helpers.arena = arena,
        .function_names = ARENA_ARRAY(arena, const char *, module->function_count),
    };
    /* The host names the entry point, so it has the first choice. */
    for (uint32_t i = module->functions.count; i-- > 0;) {
        wgsl_function_name(&writer, module->functions.items[i]);
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        write_global(&writer, module->globals.items[i]);
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        write_function(&writer, module->functions.items[i]);
    }
    text_add(&writer.constants, writer.constants.size ? "\n" : "");
    write_directives(writer.needs, text);
    text_add(text, text_string(&writer.structs));
    text_add(text, text_string(&writer.constants));
    text_add(text, text_string(&writer.helpers));
    text_add_bytes(text, code.bytes, code.size);
    return writer.helper_locals;
}

/* The entry point's parameters, with their semantics. Outputs are `out` parameters, written in
 * place. */
#include "core/lower/interface.h"
#include "core/print/hlsl/writer.h"

/* Past every real location, from here down. */
#define LAST_LOCATION 31

/* Compilers number the locations of plain parameters in order by themselves. */
static bool are_locations_implied(const Module *module, Space space)
{
    const Stage stage = module->entry.stage;
    uint32_t next = 0;
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        const Node *variable = module->entry.interface.items[i];
        const Decorations *decorations = &variable->variable->decorations;
        const bool is_target = stage == STAGE_FRAGMENT && space == SPACE_OUTPUT;
        if (variable->type->space == space && (decorations->flags & HAS_LOCATION) &&
            ((decorations->location != next++ && !is_target) ||
             (decorations->flags & IS_BLEND_SOURCE))) {
            return false;
        }
    }
    return stage == STAGE_VERTEX || stage == STAGE_FRAGMENT;
}

static bool may_be_unknown(const Module *module, SpvBuiltIn builtin)
{
    return hlsl_system_value(builtin)->kind == SYSTEM_RECENT ||
           (builtin == SpvBuiltInPrimitiveId &&
            module->entry.stage == STAGE_TESSELLATION_EVALUATION);
}

static void write_attributes(Printer *printer, const Decorations *decorations, bool needs_location)
{
    const uint32_t flags = decorations->flags;
    if ((flags & HAS_LOCATION) && needs_location) {
        print_number(printer, "[[vk::location(", decorations->location, ")]] ");
    }
    if (flags & IS_BLEND_SOURCE) {
        print_number(printer, "[[vk::index(", decorations->index, ")]] ");
    }
    if ((flags & HAS_BUILTIN) && decorations->builtin == SpvBuiltInPointSize) {
        print(printer, "[[vk::builtin(\"PointSize\")]] ");
    }
    /* A compiler that knows the semantic ignores this. One that does not must not let it collide.
     */
    if ((flags & HAS_BUILTIN) && may_be_unknown(printer->module, decorations->builtin)) {
        const bool is_view = decorations->builtin == SpvBuiltInViewIndex;
        print_number(printer, "[[vk::location(",
                     LAST_LOCATION - (is_view ? 0 : 1 + decorations->builtin % 4), ")]] ");
    }
}

static void write_interpolation(const Printer *printer, uint32_t flags)
{
    print(printer, flags & IS_INVARIANT ? "precise " : "");
    if (flags & IS_FLAT) {
        print(printer, "nointerpolation ");
        return;
    }
    print(printer, flags & IS_NO_PERSPECTIVE ? "noperspective " : "");
    print(printer, flags & IS_PER_SAMPLE ? "sample " : flags & IS_CENTROID ? "centroid " : "");
}

/* Direct3D allows a bound only beside a position at the centroid or the sample. It is a hint. */
static const char *depth_bound(const Module *module)
{
    const Entry *entry = &module->entry;
    if (hlsl_find_builtin(module, SpvBuiltInFragCoord) &&
        !ir_asks_for_samples(entry, &entry->interface)) {
        return "";
    }
    return ir_has_mode(entry, SpvExecutionModeDepthGreater) ? "GreaterEqual"
           : ir_has_mode(entry, SpvExecutionModeDepthLess)  ? "LessEqual"
                                                            : "";
}

static void write_semantic(const Printer *printer, const Decorations *decorations, Space space)
{
    const Entry *entry = &printer->module->entry;
    if (!(decorations->flags & HAS_BUILTIN)) {
        const bool is_target = entry->stage == STAGE_FRAGMENT && space == SPACE_OUTPUT;
        print_number(printer, is_target ? " : SV_Target" : " : TEXCOORD",
                     decorations->location + decorations->index, "");
        return;
    }
    const SpvBuiltIn builtin = decorations->builtin;
    const bool is_control_point =
        builtin == SpvBuiltInInvocationId && entry->stage == STAGE_TESSELLATION_CONTROL;
    const char *spelling = hlsl_system_value(builtin)->spelling;
    if (!spelling) {
        refuse_builtin(printer->module, builtin);
    }
    print(printer, " : ");
    print(printer, is_control_point ? "SV_OutputControlPointID" : spelling);
    if (builtin == SpvBuiltInClipDistance || builtin == SpvBuiltInCullDistance) {
        text_add_unsigned(printer->out, decorations->index);
    } else if (builtin == SpvBuiltInFragDepth) {
        print(printer, depth_bound(printer->module));
    }
}

static bool is_gathered(const Node *variable)
{
    const Space space = variable->type->space;
    return (space == SPACE_INPUT || space == SPACE_OUTPUT) &&
           type_without_arrays(ir_pointee(variable))->kind == TYPE_STRUCT;
}

const Node *hlsl_gathered(const Module *module, Space space, TypeKind kind)
{
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        const Node *variable = module->entry.interface.items[i];
        if (variable->type->space == space && is_gathered(variable) &&
            ir_pointee(variable)->kind == kind) {
            return variable;
        }
    }
    return NULL;
}

/* No fragment shader's targets are in a struct, so the space does not matter. */
static void write_member(Printer *printer, const Type *type, uint32_t index)
{
    const Member *member = &type->members[index];
    write_attributes(printer, &member->decorations, true);
    write_interpolation(printer, member->decorations.flags);
    c_print_array_declarator(printer, member->type, printer_member(printer, type, index));
    write_semantic(printer, &member->decorations, SPACE_INPUT);
}

MemberPrinter *hlsl_interface_members(const Module *module, const Type *type)
{
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        const Node *variable = module->entry.interface.items[i];
        if (is_gathered(variable) && type_without_arrays(ir_pointee(variable)) == type) {
            return write_member;
        }
    }
    return NULL;
}

static const char *call_of(const Module *module, const Node *variable)
{
    const Decorations *decorations = &variable->variable->decorations;
    if (variable->type->space != SPACE_INPUT || !(decorations->flags & HAS_BUILTIN)) {
        return NULL;
    }
    const SystemValue *value = hlsl_system_value(decorations->builtin);
    if (value->kind != SYSTEM_CALL && module->entry.stage >= STAGE_RAY_GENERATION) {
        if (decorations->builtin != SpvBuiltInPrimitiveId) {
            refuse_builtin(module, decorations->builtin);
        }
        return "PrimitiveIndex()";
    }
    return value->kind == SYSTEM_CALL ? value->spelling : NULL;
}

void hlsl_write_interface(Printer *printer)
{
    const Entry *entry = &printer->module->entry;
    for (uint32_t i = 0; i < entry->interface.count; i++) {
        const Node *variable = entry->interface.items[i];
        const char *call = call_of(printer->module, variable);
        if (call) {
            printer->names[variable->id] = call;
        }
        if (is_gathered(variable) && variable->type->space == SPACE_OUTPUT &&
            entry->stage != STAGE_MESH) {
            print(printer, "static ");
            c_print_variable(printer, variable, NULL);
            print(printer, ";\n");
        }
    }
}

static const char *input_primitive(const Entry *entry)
{
    return ir_has_mode(entry, SpvExecutionModeInputPoints)               ? "point "
           : ir_has_mode(entry, SpvExecutionModeInputLines)              ? "line "
           : ir_has_mode(entry, SpvExecutionModeInputLinesAdjacency)     ? "lineadj "
           : ir_has_mode(entry, SpvExecutionModeInputTrianglesAdjacency) ? "triangleadj "
                                                                         : "triangle ";
}

static void write_patch(Printer *printer, const char *kind, const Node *variable, const char *name)
{
    const Type *type = ir_pointee(variable);
    print(printer, kind);
    print_type(printer, type->element);
    print_number(printer, ", ", type->count, "> ");
    print(printer, name);
}

static void write_gathered_parameter(Printer *printer, const Node *variable)
{
    const Entry *entry = &printer->module->entry;
    const char *name = printer_name(printer, variable);
    switch (entry->stage) {
    case STAGE_TESSELLATION_CONTROL: write_patch(printer, "InputPatch<", variable, name); return;
    case STAGE_TESSELLATION_EVALUATION:
        if (ir_pointee(variable)->kind == TYPE_ARRAY) {
            write_patch(printer, "const OutputPatch<", variable, name);
            return;
        }
        break;
    case STAGE_FRAGMENT: break;
    case STAGE_GEOMETRY: print(printer, input_primitive(entry)); break;
    default:
        print(printer, !is_gathered(variable) ? "out indices "
                       : variable->variable->decorations.flags & IS_PER_PRIMITIVE
                           ? "out primitives "
                           : "out vertices ");
    }
    c_print_variable(printer, variable, NULL);
}

static void write_parameter(Printer *printer, const Node *variable, bool needs_location)
{
    const Decorations *decorations = &variable->variable->decorations;
    const Space space = variable->type->space;
    if (space != SPACE_INPUT && space != SPACE_OUTPUT) {
        print(printer, space == SPACE_TASK_PAYLOAD    ? "in payload "
                       : space == SPACE_HIT_ATTRIBUTE ? "in "
                                                      : "inout ");
        hlsl_write_payload(printer, variable);
        return;
    }
    if (is_gathered(variable) ||
        (space == SPACE_OUTPUT && printer->module->entry.stage == STAGE_MESH)) {
        write_gathered_parameter(printer, variable);
        return;
    }
    if (decorations->flags & IS_PER_VERTEX) {
        UNSUPPORTED(printer->module, "per-vertex inputs of a fragment shader");
    }
    write_attributes(printer, decorations, needs_location);
    print(printer, space == SPACE_OUTPUT ? "out " : "");
    /* Direct3D would give the pixel's centre to each sample. */
    const Entry *entry = &printer->module->entry;
    const bool is_at_sample = ir_is_builtin(variable, SpvBuiltInFragCoord) &&
                              ir_asks_for_samples(entry, &entry->interface);
    write_interpolation(printer, decorations->flags | (is_at_sample ? IS_PER_SAMPLE : 0));
    c_print_variable(printer, variable, NULL);
    write_semantic(printer, decorations, space);
}

static bool is_parameter(const Module *module, const Node *variable)
{
    return !call_of(module, variable) &&
           (variable->type->space != SPACE_OUTPUT || !is_gathered(variable) ||
            module->entry.stage == STAGE_MESH);
}

static void write_stream(Printer *printer)
{
    const Entry *entry = &printer->module->entry;
    print(printer, ir_has_mode(entry, SpvExecutionModeOutputPoints)      ? "inout PointStream<"
                   : ir_has_mode(entry, SpvExecutionModeOutputLineStrip) ? "inout LineStream<"
                                                                         : "inout TriangleStream<");
    print_type(printer, ir_pointee(hlsl_gathered(printer->module, SPACE_OUTPUT, TYPE_STRUCT)));
    print(printer, "> stream");
}

/* What a stage must take, though this shader does not use it. */
static const char *stand_in(Printer *printer, Space space)
{
    const Stage stage = printer->module->entry.stage;
    const bool is_hit = stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT;
    if (space == SPACE_HIT_ATTRIBUTE && is_hit) {
        return "in BuiltInTriangleIntersectionAttributes _attributes";
    }
    if ((space == SPACE_INCOMING_RAY_PAYLOAD && (is_hit || stage == STAGE_MISS)) ||
        (space == SPACE_INCOMING_CALLABLE_DATA && stage == STAGE_CALLABLE)) {
        hlsl_declare_once(printer, "struct _Unused {\n    uint value;\n};\n\n", SECTION_TYPES);
        return "inout _Unused _payload";
    }
    return NULL;
}

void hlsl_write_signature(Printer *printer)
{
    static const Space order[] = {SPACE_INPUT,         SPACE_TASK_PAYLOAD,
                                  SPACE_OUTPUT,        SPACE_INCOMING_RAY_PAYLOAD,
                                  SPACE_HIT_ATTRIBUTE, SPACE_INCOMING_CALLABLE_DATA};
    const Module *module = printer->module;
    const char *separator = "(\n    ";
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const bool needs_location = !are_locations_implied(module, order[i]);
        bool is_present = false;
        for (uint32_t j = 0; j < module->entry.interface.count; j++) {
            const Node *variable = module->entry.interface.items[j];
            if (variable->type->space == order[i] && is_parameter(module, variable)) {
                print(printer, separator);
                write_parameter(printer, variable, needs_location);
                separator = ",\n    ";
                is_present = true;
            }
        }
        const char *missing = is_present ? NULL : stand_in(printer, order[i]);
        if (missing) {
            print(printer, separator);
            print(printer, missing);
            separator = ",\n    ";
        }
    }
    if (module->entry.stage == STAGE_GEOMETRY) {
        print(printer, separator);
        write_stream(printer);
    }
    print(printer, separator[0] == '(' ? "()" : "\n)");
}

void hlsl_write_hull_list(Printer *printer, HullList list)
{
    const Module *module = printer->module;
    const char *separator = "(";
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        const Node *variable = module->entry.interface.items[i];
        if (!is_parameter(module, variable)) {
            continue;
        }
        print(printer, separator);
        separator = ", ";
        if (list == HULL_CALL) {
            print(printer, printer_name(printer, variable));
        } else if (list == HULL_SHADER && !is_gathered(variable)) {
            c_print_variable(printer, variable, NULL);
        } else if (list == HULL_PATCH && ir_is_builtin(variable, SpvBuiltInInvocationId)) {
            write_patch(printer, "const OutputPatch<",
                        hlsl_gathered(module, SPACE_OUTPUT, TYPE_ARRAY), "_points");
        } else {
            write_parameter(printer, variable, true);
        }
    }
    print_char(printer, ')');
}

/* The entry point: its attributes, and what Direct3D needs done first. */
#include "core/print/hlsl/writer.h"

const Node *hlsl_find_builtin(const Module *module, SpvBuiltIn builtin)
{
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        const Node *variable = module->entry.interface.items[i];
        if (ir_is_builtin(variable, builtin)) {
            return variable;
        }
    }
    return NULL;
}

static bool takes_w(const Node *user)
{
    if (user->op == OP_SHUFFLE) {
        return memchr(user->lanes, 3, user->type->count) != NULL;
    }
    return user->op != OP_EXTRACT || user->literal == 3;
}

static bool reads_w(const Region *region, const Node *variable)
{
    FOR_EACH_NODE (node, region) {
        for (uint32_t i = 0; i < node->count; i++) {
            const Node *operand = node->args[i];
            if (operand->op == OP_LOAD && operand->args[0] == variable && takes_w(node)) {
                return true;
            }
        }
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            if (reads_w(ir_region(node, i), variable)) {
                return true;
            }
        }
    }
    return false;
}

static void add_base(Printer *printer, Text *lines, SpvBuiltIn index, SpvBuiltIn base)
{
    const Node *sum = hlsl_find_builtin(printer->module, index);
    const Node *start = hlsl_find_builtin(printer->module, base);
    if (sum && start) {
        text_format(lines, "    %s += %s;\n", printer_name(printer, sum),
                    printer_name(printer, start));
    }
}

static void narrow_coverage(Printer *printer, Text *lines)
{
    const Node *sample = hlsl_find_builtin(printer->module, SpvBuiltInSampleId);
    const Node *coverage = hlsl_gathered(printer->module, SPACE_INPUT, TYPE_STRUCT);
    if (sample && coverage && printer->module->entry.stage == STAGE_FRAGMENT) {
        text_format(lines, "    %s.%s &= 1u << %s;\n", printer_name(printer, coverage),
                    printer_member(printer, ir_pointee(coverage), 0),
                    printer_name(printer, sample));
    }
}

/* Gives Direct3D's system values the meaning that they have in Vulkan. */
static const char *corrections(Printer *printer)
{
    Arena *arena = printer->module->arena;
    Text lines = {.arena = arena};
    const Node *position = hlsl_find_builtin(printer->module, SpvBuiltInFragCoord);
    if (position && reads_w(printer->function->body, position)) {
        const char *name = printer_name(printer, position);
        text_format(&lines, "    %s.w = 1.0 / %s.w;\n", name, name);
    }
    narrow_coverage(printer, &lines);
    add_base(printer, &lines, SpvBuiltInVertexIndex, SpvBuiltInBaseVertex);
    add_base(printer, &lines, SpvBuiltInInstanceIndex, SpvBuiltInBaseInstance);
    text_add(&lines, lines.size ? "#endif\n" : "");
    return lines.size ? arena_concat(arena, IF_DIRECT3D, text_string(&lines)) : "";
}

static void write_domain(const Printer *printer)
{
    const SpvExecutionMode domain = hlsl_domain(&printer->module->entry);
    print(printer, domain == SpvExecutionModeQuads      ? "[domain(\"quad\")]\n"
                   : domain == SpvExecutionModeIsolines ? "[domain(\"isoline\")]\n"
                                                        : "[domain(\"tri\")]\n");
}

static void write_tessellator(const Printer *printer)
{
    const Entry *entry = &printer->module->entry;
    write_domain(printer);
    print(printer, "[partitioning(\"");
    print(printer, ir_has_mode(entry, SpvExecutionModeSpacingFractionalEven)  ? "fractional_even"
                   : ir_has_mode(entry, SpvExecutionModeSpacingFractionalOdd) ? "fractional_odd"
                                                                              : "integer");
    print(printer, "\")]\n[outputtopology(\"");
    print(printer, ir_has_mode(entry, SpvExecutionModePointMode)        ? "point"
                   : hlsl_domain(entry) == SpvExecutionModeIsolines     ? "line"
                   : ir_has_mode(entry, SpvExecutionModeVertexOrderCcw) ? "triangle_ccw"
                                                                        : "triangle_cw");
    print(printer, "\")]\n");
}

/* See core/lower/hlsl/hull.c. */
static void write_hull(Printer *printer)
{
    const Module *module = printer->module;
    const Node *points = hlsl_gathered(module, SPACE_OUTPUT, TYPE_ARRAY);
    const Node *patch = hlsl_gathered(module, SPACE_OUTPUT, TYPE_STRUCT);
    const uint32_t count = ir_pointee(points)->count;
    const char *shader = namer_take(&printer->namer, NAME_GLOBAL, "control", "");
    const char *constants = namer_take(&printer->namer, NAME_GLOBAL, "patch_constants", "");
    const char *output = printer_name(printer, points);
    const char *index = printer_name(printer, hlsl_find_builtin(module, SpvBuiltInInvocationId));
    text_format(printer->out, "void %s", shader);
    hlsl_write_hull_list(printer, HULL_SHADER);
    print_body(printer);

    text_format(printer->out, "\n%s %s", printer_type(printer, ir_pointee(patch)), constants);
    hlsl_write_hull_list(printer, HULL_PATCH);
    Text loop = {.arena = module->arena};
    text_format(&loop, "    for (%s = 0u; %s < %uu; %s++) {\n        ", index, index, count, index);
    printer_count_temporary(printer, printer->out, index, REASON_INTERFACE);
    text_format(printer->out, " {\n    uint %s;\n%s%s[%s] = _points[%s];\n    }\n", index,
                text_string(&loop), output, index, index);
    for (uint32_t rounds = hlsl_hull_rounds(printer->module); rounds > 0; rounds--) {
        text_format(printer->out, "%s%s", text_string(&loop), shader);
        hlsl_write_hull_list(printer, HULL_CALL);
        print(printer, ";\n    }\n");
    }
    text_format(printer->out, "    return %s;\n}\n\n", printer_name(printer, patch));

    write_tessellator(printer);
    text_format(printer->out, "[outputcontrolpoints(%u)]\n[patchconstantfunc(\"%s\")]\n%s main",
                count, constants, printer_type(printer, ir_pointee(points)->element));
    hlsl_write_hull_list(printer, HULL_CONTROL_POINT);
    text_format(printer->out, " {\n    %s", shader);
    hlsl_write_hull_list(printer, HULL_CALL);
    text_format(printer->out, ";\n    return %s[%s];\n}\n", output, index);
}

static void write_attributes(const Printer *printer)
{
    static const char *const ray_stages[STAGE_COUNT] = {
        [STAGE_RAY_GENERATION] = "raygeneration",
        [STAGE_INTERSECTION] = "intersection",
        [STAGE_ANY_HIT] = "anyhit",
        [STAGE_CLOSEST_HIT] = "closesthit",
        [STAGE_MISS] = "miss",
        [STAGE_CALLABLE] = "callable",
    };
    const Entry *entry = &printer->module->entry;
    if (ray_stages[entry->stage]) {
        text_format(printer->out, "[shader(\"%s\")]\n", ray_stages[entry->stage]);
    } else if (entry->stage == STAGE_TESSELLATION_EVALUATION) {
        write_domain(printer);
    } else if (entry->stage == STAGE_MESH) {
        print(printer, ir_has_mode(entry, SpvExecutionModeOutputLinesEXT)
                           ? "[outputtopology(\"line\")]\n"
                           : "[outputtopology(\"triangle\")]\n");
    }
    for (uint32_t i = 0; i < entry->modes.count; i++) {
        const ExecutionMode mode = entry->modes.items[i];
        if (mode.mode == SpvExecutionModeEarlyFragmentTests) {
            print(printer, "[earlydepthstencil]\n");
        } else if (mode.mode == SpvExecutionModeInvocations && mode.value > 1) {
            print_number(printer, "[instance(", mode.value, ")]\n");
        } else if (mode.mode == SpvExecutionModeOutputVertices && entry->stage == STAGE_GEOMETRY) {
            print_number(printer, "[maxvertexcount(", mode.value, ")]\n");
        }
    }
    for (uint32_t i = 0; entry->workgroup_size[0] && i < 3; i++) {
        print_number(printer, i ? ", " : "[numthreads(", entry->workgroup_size[i]->bits,
                     i == 2 ? ")]\n" : "");
    }
}

void hlsl_write_entry(Printer *printer)
{
    if (printer->module->entry.stage == STAGE_TESSELLATION_CONTROL) {
        write_hull(printer);
        return;
    }
    write_attributes(printer);
    print(printer, "void main");
    hlsl_write_signature(printer);
    print_body_after(printer, corrections(printer));
}

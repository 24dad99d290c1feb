/* Ray tracing, ray queries, and the operations of the other stages that have their own. */
#include "core/print/hlsl/writer.h"

/* clang-format off */
#define BY_INTERSECTION(name) {"@0.Candidate" name "()", "@0.Committed" name "()"}

/* For the candidate, and for the committed intersection. */
static const char *const queries[OP_QUERY_WORLD_TO_OBJECT - OP_QUERY_TYPE + 1][2] = {
    {"$T(@0.CandidateType())", "$T(@0.CommittedStatus())"},
    {"@0.CandidateTriangleRayT()", "@0.CommittedRayT()"},
    BY_INTERSECTION("InstanceID"),
    BY_INTERSECTION("InstanceIndex"),
    BY_INTERSECTION("InstanceContributionToHitGroupIndex"),
    BY_INTERSECTION("GeometryIndex"),
    BY_INTERSECTION("PrimitiveIndex"),
    BY_INTERSECTION("TriangleBarycentrics"),
    BY_INTERSECTION("TriangleFrontFace"),
    BY_INTERSECTION("ObjectRayDirection"),
    BY_INTERSECTION("ObjectRayOrigin"),
    BY_INTERSECTION("ObjectToWorld4x3"),
    BY_INTERSECTION("WorldToObject4x3"),
};
/* clang-format on */

void hlsl_write_payload(Printer *printer, const Node *variable)
{
    Module *module = printer->module;
    const Type *type = ir_pointee(variable);
    const char *name = printer_name(printer, variable);
    if (type->kind != TYPE_STRUCT) {
        const bool is_attribute = variable->type->space == SPACE_HIT_ATTRIBUTE;
        type = hlsl_wrap(module, is_attribute ? "Attributes" : "Payload", type, "value");
        *map_slot(module->arena, &hlsl_writer(printer)->holders, variable->id, 0) = (void *)name;
        printer->names[variable->id] = arena_concat(module->arena, name, ".value");
    }
    c_print_plain_declarator(printer, type, name);
}

static void write_payload_argument(Printer *printer, const Node *pointer)
{
    if (pointer->op != OP_VARIABLE) {
        UNSUPPORTED(printer->module, "a payload that is part of a variable");
    }
    const char *holder = map_find(&hlsl_writer(printer)->holders, pointer->id, 0);
    print(printer, holder ? holder : printer_name(printer, pointer));
    print_char(printer, ')');
}

static void write_ray(Printer *printer, Node *const *parts)
{
    static const char function[] = "RayDesc _ray(float3 a, float b, float3 c, float d) {\n"
                                   "    RayDesc e = {a, b, c, d};\n"
                                   "    return e;\n"
                                   "}\n\n";
    if (!map_find(&hlsl_writer(printer)->declared, (uintptr_t)function, 0)) {
        printer_count_temporary(printer, &printer->sections[SECTION_HELPERS], "e", REASON_HELPER);
    }
    hlsl_declare_once(printer, function, SECTION_HELPERS);
    print(printer, "_ray");
    print_arguments(printer, parts, 4);
}

static const Node *global_in(const Module *module, Space space)
{
    for (uint32_t i = 0; i < module->globals.count; i++) {
        if (module->globals.items[i]->type->space == space) {
            return module->globals.items[i];
        }
    }
    return NULL;
}

static void write_with_payload(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const Node *payload = node->args[node->count - 1];
    switch (node->op) {
    case OP_QUERY_INITIALIZE:
        print_template(printer, node, "@0.TraceRayInline($1, $2, $3, ");
        write_ray(printer, node->args + 4);
        print_char(printer, ')');
        return;
    case OP_TRACE_RAY:
        print_template(printer, node, "TraceRay($0, $1, $2, $3, $4, $5, ");
        write_ray(printer, node->args + 6);
        print(printer, ", ");
        break;
    case OP_EXECUTE_CALLABLE: print_template(printer, node, "CallShader($0, "); break;
    case OP_REPORT_INTERSECTION:
        print_template(printer, node, "ReportHit($0, $1, ");
        payload = global_in(printer->module, SPACE_HIT_ATTRIBUTE);
        break;
    default:
        print_template(printer, node, "DispatchMesh($0, $1, $2, ");
        payload = node->count > 3 ? payload : global_in(printer->module, SPACE_TASK_PAYLOAD);
    }
    if (payload) {
        write_payload_argument(printer, payload);
    } else if (node->op == OP_REPORT_INTERSECTION) {
        print(printer, "(BuiltInTriangleIntersectionAttributes)0)");
    } else {
        hlsl_declare_once(printer, "struct _Empty {};\ngroupshared _Empty _nothing;\n",
                          SECTION_GLOBALS);
        print(printer, "_nothing)");
    }
}

static void write_emit(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const Node *output = hlsl_gathered(printer->module, SPACE_OUTPUT, TYPE_STRUCT);
    const bool has_stream =
        node->op == OP_EMIT_STREAM_VERTEX || node->op == OP_END_STREAM_PRIMITIVE;
    if (!output || (has_stream && node->modes[0])) {
        UNSUPPORTED(printer->module, "several streams of vertices");
    }
    if (node->op == OP_EMIT_VERTEX || node->op == OP_EMIT_STREAM_VERTEX) {
        print(printer, "stream.Append(");
        print(printer, printer_name(printer, output));
        print_char(printer, ')');
    } else {
        print(printer, "stream.RestartStrip()");
    }
}

static void write_intersection(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const bool is_signed = node->type->kind == TYPE_INT && node->op != OP_QUERY_TYPE;
    print(printer, is_signed ? "int(" : "");
    print_template(printer, node, queries[node->op - OP_QUERY_TYPE][node->modes[0] != 0]);
    print(printer, is_signed ? ")" : "");
}

Spelling hlsl_ray_spelling(const Node *node)
{
    if (node->op >= OP_QUERY_TYPE && node->op <= OP_QUERY_WORLD_TO_OBJECT) {
        return (Spelling)WRITER(write_intersection);
    }
    switch (node->op) {
    case OP_EMIT_VERTEX:
    case OP_END_PRIMITIVE:
    case OP_EMIT_STREAM_VERTEX:
    case OP_END_STREAM_PRIMITIVE: return (Spelling)WRITER(write_emit);
    case OP_EMIT_MESH_TASKS:
    case OP_TRACE_RAY:
    case OP_EXECUTE_CALLABLE:
    case OP_REPORT_INTERSECTION:
    case OP_QUERY_INITIALIZE: return (Spelling)WRITER(write_with_payload);
    case OP_SET_MESH_OUTPUTS: return spelled_call("SetMeshOutputCounts($0, $1)");
    case OP_IGNORE_INTERSECTION: return spelled_call("IgnoreHit()");
    case OP_TERMINATE_RAY: return spelled_call("AcceptHitAndEndSearch()");
    case OP_QUERY_TERMINATE: return spelled_call("@0.Abort()");
    case OP_QUERY_GENERATE: return spelled_call("@0.CommitProceduralPrimitiveHit($1)");
    case OP_QUERY_CONFIRM: return spelled_call("@0.CommitNonOpaqueTriangleHit()");
    case OP_QUERY_PROCEED: return spelled_call("@0.Proceed()");
    case OP_QUERY_T_MIN: return spelled_call("@0.RayTMin()");
    case OP_QUERY_FLAGS: return spelled_call("$T(@0.RayFlags())");
    case OP_QUERY_AABB_OPAQUE:
        return (Spelling)PREFIX("!@0.CandidateProceduralPrimitiveNonOpaque()");
    case OP_QUERY_WORLD_DIRECTION: return spelled_call("@0.WorldRayDirection()");
    case OP_QUERY_WORLD_ORIGIN: return spelled_call("@0.WorldRayOrigin()");
    default: return (Spelling)NO_SPELLING;
    }
}

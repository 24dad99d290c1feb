/* HLSL's system values, and their types. */
#include "core/lower/hlsl/lower_hlsl.h"

/* In the order of a signature: what one stage hands to the next comes first. */
/* clang-format off */
static const SystemValue system_values[] = {
    {SpvBuiltInPosition, SYSTEM_SEMANTIC, "SV_Position", TYPE_FLOAT, 4, "position"},
    {SpvBuiltInFragCoord, SYSTEM_SEMANTIC, "SV_Position", TYPE_FLOAT, 4, "position"},
    {SpvBuiltInClipDistance, SYSTEM_SEMANTIC, "SV_ClipDistance", TYPE_FLOAT, 4, "clip_distance"},
    {SpvBuiltInCullDistance, SYSTEM_SEMANTIC, "SV_CullDistance", TYPE_FLOAT, 4, "cull_distance"},
    {SpvBuiltInVertexIndex, SYSTEM_SEMANTIC, "SV_VertexID", TYPE_UINT, 1, "vertex_index"},
    {SpvBuiltInInstanceIndex, SYSTEM_SEMANTIC, "SV_InstanceID", TYPE_UINT, 1, "instance_index"},
    {SpvBuiltInBaseVertex, SYSTEM_RECENT, "SV_StartVertexLocation", TYPE_INT, 1, "base_vertex"},
    {SpvBuiltInBaseInstance, SYSTEM_RECENT, "SV_StartInstanceLocation", TYPE_UINT, 1, "base_instance"},
    {SpvBuiltInInvocationId, SYSTEM_SEMANTIC, "SV_GSInstanceID", TYPE_UINT, 1, "invocation"},
    {SpvBuiltInLayer, SYSTEM_SEMANTIC, "SV_RenderTargetArrayIndex", TYPE_UINT, 1, "layer"},
    {SpvBuiltInViewportIndex, SYSTEM_SEMANTIC, "SV_ViewportArrayIndex", TYPE_UINT, 1, "viewport"},
    {SpvBuiltInPrimitiveId, SYSTEM_SEMANTIC, "SV_PrimitiveID", TYPE_UINT, 1, "primitive_index"},
    {SpvBuiltInPointSize, SYSTEM_SEMANTIC, "PSIZE", TYPE_FLOAT, 1, "point_size"},
    {SpvBuiltInViewIndex, SYSTEM_RECENT, "SV_ViewID", TYPE_UINT, 1, "view_index"},
    {SpvBuiltInTessLevelOuter, SYSTEM_SEMANTIC, "SV_TessFactor", TYPE_FLOAT, 1, "outer_levels"},
    {SpvBuiltInTessLevelInner, SYSTEM_SEMANTIC, "SV_InsideTessFactor", TYPE_FLOAT, 1, "inner_levels"},
    {SpvBuiltInTessCoord, SYSTEM_SEMANTIC, "SV_DomainLocation", TYPE_FLOAT, 3, "coordinate"},
    {SpvBuiltInFrontFacing, SYSTEM_SEMANTIC, "SV_IsFrontFace", TYPE_BOOL, 1, "front_facing"},
    {SpvBuiltInSampleId, SYSTEM_SEMANTIC, "SV_SampleIndex", TYPE_UINT, 1, "sample_index"},
    {SpvBuiltInSampleMask, SYSTEM_SEMANTIC, "SV_Coverage", TYPE_UINT, 1, "coverage"},
    {SpvBuiltInFragDepth, SYSTEM_SEMANTIC, "SV_Depth", TYPE_FLOAT, 1, "depth"},
    {SpvBuiltInFragStencilRefEXT, SYSTEM_SEMANTIC, "SV_StencilRef", TYPE_UINT, 1, "stencil"},
    {SpvBuiltInShadingRateKHR, SYSTEM_RECENT, "SV_ShadingRate", TYPE_UINT, 1, "shading_rate"},
    {SpvBuiltInPrimitiveShadingRateKHR, SYSTEM_RECENT, "SV_ShadingRate", TYPE_UINT, 1, "shading_rate"},
    {SpvBuiltInBaryCoordKHR, SYSTEM_RECENT, "SV_Barycentrics", TYPE_FLOAT, 3, "barycentrics"},
    {SpvBuiltInHelperInvocation, SYSTEM_CALL, "IsHelperLane()", TYPE_BOOL, 1, "helper"},
    {SpvBuiltInWorkgroupId, SYSTEM_SEMANTIC, "SV_GroupID", TYPE_UINT, 3, "group"},
    {SpvBuiltInLocalInvocationId, SYSTEM_SEMANTIC, "SV_GroupThreadID", TYPE_UINT, 3, "local_id"},
    {SpvBuiltInGlobalInvocationId, SYSTEM_SEMANTIC, "SV_DispatchThreadID", TYPE_UINT, 3, "global_id"},
    {SpvBuiltInLocalInvocationIndex, SYSTEM_SEMANTIC, "SV_GroupIndex", TYPE_UINT, 1, "local_index"},
    {SpvBuiltInSubgroupSize, SYSTEM_CALL, "WaveGetLaneCount()", TYPE_UINT, 1, "lane_count"},
    {SpvBuiltInSubgroupLocalInvocationId, SYSTEM_CALL, "WaveGetLaneIndex()", TYPE_UINT, 1, "lane"},
    {SpvBuiltInPrimitiveLineIndicesEXT, SYSTEM_SEMANTIC, NULL, TYPE_UINT, 2, "lines"},
    {SpvBuiltInPrimitiveTriangleIndicesEXT, SYSTEM_SEMANTIC, NULL, TYPE_UINT, 3, "triangles"},
    {SpvBuiltInCullPrimitiveEXT, SYSTEM_SEMANTIC, "SV_CullPrimitive", TYPE_BOOL, 1, "is_culled"},
    {SpvBuiltInLaunchIdKHR, SYSTEM_CALL, "DispatchRaysIndex()", TYPE_UINT, 3, "launch_id"},
    {SpvBuiltInLaunchSizeKHR, SYSTEM_CALL, "DispatchRaysDimensions()", TYPE_UINT, 3, "launch_size"},
    {SpvBuiltInWorldRayOriginKHR, SYSTEM_CALL, "WorldRayOrigin()", TYPE_FLOAT, 3, "origin"},
    {SpvBuiltInWorldRayDirectionKHR, SYSTEM_CALL, "WorldRayDirection()", TYPE_FLOAT, 3, "direction"},
    {SpvBuiltInObjectRayOriginKHR, SYSTEM_CALL, "ObjectRayOrigin()", TYPE_FLOAT, 3, "origin"},
    {SpvBuiltInObjectRayDirectionKHR, SYSTEM_CALL, "ObjectRayDirection()", TYPE_FLOAT, 3, "direction"},
    {SpvBuiltInRayTminKHR, SYSTEM_CALL, "RayTMin()", TYPE_FLOAT, 1, "t_min"},
    {SpvBuiltInRayTmaxKHR, SYSTEM_CALL, "RayTCurrent()", TYPE_FLOAT, 1, "t_max"},
    {SpvBuiltInInstanceCustomIndexKHR, SYSTEM_CALL, "InstanceID()", TYPE_UINT, 1, "custom_index"},
    {SpvBuiltInInstanceId, SYSTEM_CALL, "InstanceIndex()", TYPE_UINT, 1, "instance"},
    {SpvBuiltInObjectToWorldKHR, SYSTEM_CALL, "ObjectToWorld4x3()", TYPE_FLOAT, 0, "to_world"},
    {SpvBuiltInWorldToObjectKHR, SYSTEM_CALL, "WorldToObject4x3()", TYPE_FLOAT, 0, "to_object"},
    {SpvBuiltInHitKindKHR, SYSTEM_CALL, "HitKind()", TYPE_UINT, 1, "hit_kind"},
    {SpvBuiltInIncomingRayFlagsKHR, SYSTEM_CALL, "RayFlags()", TYPE_UINT, 1, "ray_flags"},
    {SpvBuiltInRayGeometryIndexKHR, SYSTEM_CALL, "GeometryIndex()", TYPE_UINT, 1, "geometry"},
};
/* clang-format on */

const SystemValue *hlsl_system_value(SpvBuiltIn builtin)
{
    for (size_t i = 0; i < COUNT_OF(system_values); i++) {
        if (system_values[i].builtin == builtin) {
            return &system_values[i];
        }
    }
    return NULL;
}

size_t hlsl_rank(const Node *variable)
{
    const Decorations *decorations = &variable->variable->decorations;
    return decorations->flags & HAS_BUILTIN
               ? 1 + (size_t)(hlsl_system_value(decorations->builtin) - system_values)
               : 0;
}

static bool is_level(SpvBuiltIn builtin)
{
    return builtin == SpvBuiltInTessLevelOuter || builtin == SpvBuiltInTessLevelInner;
}

const Type *hlsl_level_type(Module *module, SpvBuiltIn builtin)
{
    const SpvExecutionMode domain = hlsl_domain(&module->entry);
    const uint32_t outer = domain == SpvExecutionModeQuads       ? 4
                           : domain == SpvExecutionModeTriangles ? 3
                                                                 : 2;
    const uint32_t count = builtin == SpvBuiltInTessLevelOuter ? outer : outer - 2;
    return count ? type_array(module, type_f32(module), count, 0) : NULL;
}

BuiltinUse hlsl_type_builtin(Module *module, Builtin *builtin)
{
    const Stage stage = module->entry.stage;
    const bool traces_rays = stage >= STAGE_RAY_GENERATION;
    const SystemValue *value = hlsl_system_value(builtin->which);
    if (builtin->which == SpvBuiltInSampleMask && builtin->space == SPACE_INPUT &&
        ir_has_mode(&module->entry, SpvExecutionModePostDepthCoverage)) {
        UNSUPPORTED(module, "post-depth coverage");
    }
    if (!value || (builtin->which == SpvBuiltInInstanceId && !traces_rays)) {
        refuse_builtin(module, builtin->which);
    }
    uint32_t count = value->count;
    if (builtin->type->kind == TYPE_ARRAY && builtin->type->count < count) {
        count = builtin->type->count;
    } else if (builtin->which == SpvBuiltInTessCoord) {
        count -= hlsl_domain(&module->entry) != SpvExecutionModeTriangles;
    }
    builtin->name = builtin->name ? builtin->name : value->name;
    if (is_level(builtin->which)) {
        builtin->type = hlsl_level_type(module, builtin->which);
    } else if (count) {
        const uint32_t bits = value->scalar == TYPE_BOOL ? 1 : 32;
        builtin->type = type_vector(module, type_scalar(module, value->scalar, bits), count);
    }
    if (!builtin->type) {
        return BUILTIN_DROPPED;
    }
    return value->kind == SYSTEM_CALL || traces_rays ? BUILTIN_AMBIENT : BUILTIN_PASSED;
}

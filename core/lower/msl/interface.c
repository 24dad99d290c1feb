/* Metal's built-ins, and the form of its entry points. */
#include "core/lower/builtins.h"

#include "core/lower/msl/lower_msl.h"

#define MAX_CLIP_DISTANCES 8

static const KnownBuiltin builtins[] = {
    {SpvBuiltInVertexIndex, TYPE_UINT, 1, VERTEX_IN, "vertex_id"},
    {SpvBuiltInInstanceIndex, TYPE_UINT, 1, VERTEX_IN, "instance_id"},
    {SpvBuiltInBaseVertex, TYPE_UINT, 1, VERTEX_IN, "base_vertex"},
    {SpvBuiltInBaseInstance, TYPE_UINT, 1, VERTEX_IN, "base_instance"},
    {SpvBuiltInViewIndex, TYPE_UINT, 1, VERTEX_IN | FRAGMENT_IN, "amplification_id"},
    {SpvBuiltInPosition, TYPE_FLOAT, 4, VERTEX_OUT, "position"},
    {SpvBuiltInPointSize, TYPE_FLOAT, 1, VERTEX_OUT, "point_size"},
    {SpvBuiltInClipDistance, TYPE_FLOAT, 1, VERTEX_OUT, "clip_distance"},
    {SpvBuiltInLayer, TYPE_UINT, 1, VERTEX_OUT | FRAGMENT_IN, "render_target_array_index"},
    {SpvBuiltInViewportIndex, TYPE_UINT, 1, VERTEX_OUT | FRAGMENT_IN, "viewport_array_index"},
    {SpvBuiltInFragCoord, TYPE_FLOAT, 4, FRAGMENT_IN, "position"},
    {SpvBuiltInFrontFacing, TYPE_BOOL, 1, FRAGMENT_IN, "front_facing"},
    {SpvBuiltInPointCoord, TYPE_FLOAT, 2, FRAGMENT_IN, "point_coord"},
    {SpvBuiltInPrimitiveId, TYPE_UINT, 1, FRAGMENT_IN, "primitive_id"},
    {SpvBuiltInBaryCoordKHR, TYPE_FLOAT, 3, FRAGMENT_IN, "barycentric_coord"},
    {SpvBuiltInBaryCoordNoPerspKHR, TYPE_FLOAT, 3, FRAGMENT_IN,
     "barycentric_coord, center_no_perspective"},
    {SpvBuiltInSampleId, TYPE_UINT, 1, FRAGMENT_IN, "sample_id"},
    {SpvBuiltInSamplePosition, TYPE_FLOAT, 2, FRAGMENT_IN, "sample_position"}, /* computed */
    {SpvBuiltInSampleMask, TYPE_UINT, 1, FRAGMENT_IN | FRAGMENT_OUT, "sample_mask"},
    {SpvBuiltInFragDepth, TYPE_FLOAT, 1, FRAGMENT_OUT, "depth"},
    {SpvBuiltInFragStencilRefEXT, TYPE_UINT, 1, FRAGMENT_OUT, "stencil"},
    {SpvBuiltInLocalInvocationId, TYPE_UINT, 3, COMPUTE_IN, "thread_position_in_threadgroup"},
    {SpvBuiltInLocalInvocationIndex, TYPE_UINT, 1, COMPUTE_IN, "thread_index_in_threadgroup"},
    {SpvBuiltInGlobalInvocationId, TYPE_UINT, 3, COMPUTE_IN, "thread_position_in_grid"},
    {SpvBuiltInWorkgroupId, TYPE_UINT, 3, COMPUTE_IN, "threadgroup_position_in_grid"},
    {SpvBuiltInNumWorkgroups, TYPE_UINT, 3, COMPUTE_IN, "threadgroups_per_grid"},
    {SpvBuiltInSubgroupId, TYPE_UINT, 1, COMPUTE_IN, "simdgroup_index_in_threadgroup"},
    {SpvBuiltInNumSubgroups, TYPE_UINT, 1, COMPUTE_IN, "simdgroups_per_threadgroup"},
    {SpvBuiltInSubgroupSize, TYPE_UINT, 1, COMPUTE_IN | FRAGMENT_IN, "threads_per_simdgroup"},
    {SpvBuiltInSubgroupLocalInvocationId, TYPE_UINT, 1, COMPUTE_IN | FRAGMENT_IN,
     "thread_index_in_simdgroup"},
    {0},
};

const char *msl_builtin_attribute(SpvBuiltIn builtin)
{
    return find_known_builtin(builtins, builtin)->name;
}

static BuiltinUse describe_builtin(Module *module, Builtin *builtin)
{
    const uint32_t length = builtin->type->count;
    describe_known_builtin(module, builtins, builtin);
    if (builtin->which == SpvBuiltInClipDistance && length > MAX_CLIP_DISTANCES) {
        UNSUPPORTED(module, "more than %d clip distances", MAX_CLIP_DISTANCES);
    }
    /* Vulkan ignores these after early tests, and Metal refuses them. */
    const bool is_tested =
        builtin->which == SpvBuiltInFragDepth || builtin->which == SpvBuiltInFragStencilRefEXT;
    return is_tested && ir_has_mode(&module->entry, SpvExecutionModeEarlyFragmentTests)
               ? BUILTIN_DROPPED
               : BUILTIN_PASSED;
}

static bool has_location(const Node *variable)
{
    return variable->variable->decorations.flags & HAS_LOCATION;
}

void msl_lower_interface(Module *module)
{
    static const InterfaceRules rules = {.builtin = describe_builtin,
                                         .components = COMPONENTS_APART,
                                         .shares_inputs = true,
                                         .shares_outputs = true,
                                         .requires_position = true};
    lower_interface(module, &rules);
    for (uint32_t i = 0; module->entry.function && i < module->entry.interface.count; i++) {
        const Node *variable = module->entry.interface.items[i];
        if (variable->variable->decorations.flags & (IS_PER_VERTEX | IS_PER_PRIMITIVE)) {
            UNSUPPORTED(module, "per-vertex and per-primitive inputs");
        }
        if (ir_pointee(variable)->bits == 64) {
            UNSUPPORTED(module, "64-bit inputs and outputs");
        }
    }
    interface_gather(module, SPACE_INPUT, "Input", "in", has_location, false);
    lower_outputs_to_struct(module);
}

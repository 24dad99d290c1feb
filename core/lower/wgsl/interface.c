#include "core/lower/builtins.h"

#include "core/lower/wgsl/lower_wgsl.h"

#define MAX_CLIP_DISTANCES 8

static const KnownBuiltin builtins[] = {
    {SpvBuiltInPosition, TYPE_FLOAT, 4, VERTEX_OUT, "position"},
    {SpvBuiltInClipDistance, TYPE_FLOAT, 1, VERTEX_OUT, "clip_distances"},
    {SpvBuiltInFragDepth, TYPE_FLOAT, 1, FRAGMENT_OUT, "frag_depth"},
    {SpvBuiltInVertexIndex, TYPE_UINT, 1, VERTEX_IN, "vertex_index"},
    {SpvBuiltInInstanceIndex, TYPE_UINT, 1, VERTEX_IN, "instance_index"},
    {SpvBuiltInFragCoord, TYPE_FLOAT, 4, FRAGMENT_IN, "position"},
    {SpvBuiltInFrontFacing, TYPE_BOOL, 1, FRAGMENT_IN, "front_facing"},
    {SpvBuiltInSampleId, TYPE_UINT, 1, FRAGMENT_IN, "sample_index"},
    {SpvBuiltInSampleMask, TYPE_UINT, 1, FRAGMENT_IN | FRAGMENT_OUT, "sample_mask"},
    {SpvBuiltInPrimitiveId, TYPE_UINT, 1, FRAGMENT_IN, "primitive_index"},
    {SpvBuiltInLocalInvocationId, TYPE_UINT, 3, COMPUTE_IN, "local_invocation_id"},
    {SpvBuiltInLocalInvocationIndex, TYPE_UINT, 1, COMPUTE_IN, "local_invocation_index"},
    {SpvBuiltInGlobalInvocationId, TYPE_UINT, 3, COMPUTE_IN, "global_invocation_id"},
    {SpvBuiltInWorkgroupId, TYPE_UINT, 3, COMPUTE_IN, "workgroup_id"},
    {SpvBuiltInNumWorkgroups, TYPE_UINT, 3, COMPUTE_IN, "num_workgroups"},
    {SpvBuiltInSubgroupId, TYPE_UINT, 1, COMPUTE_IN, "subgroup_id"},
    {SpvBuiltInNumSubgroups, TYPE_UINT, 1, COMPUTE_IN, "num_subgroups"},
    {SpvBuiltInSubgroupSize, TYPE_UINT, 1, COMPUTE_IN | FRAGMENT_IN, "subgroup_size"},
    {SpvBuiltInSubgroupLocalInvocationId, TYPE_UINT, 1, COMPUTE_IN | FRAGMENT_IN,
     "subgroup_invocation_id"},
    {0},
};

const char *wgsl_builtin_name(SpvBuiltIn builtin)
{
    return find_known_builtin(builtins, builtin)->name;
}

static BuiltinUse type_builtin(Module *module, Builtin *builtin)
{
    if (builtin->which == SpvBuiltInPointSize && builtin->constant &&
        ir_is_float(builtin->constant, 1)) {
        return BUILTIN_DROPPED;
    }
    const uint32_t length = builtin->type->kind == TYPE_ARRAY ? builtin->type->count : 1;
    const KnownBuiltin *known = describe_known_builtin(module, builtins, builtin);
    const bool is_clip = builtin->which == SpvBuiltInClipDistance;
    if (length > (is_clip ? MAX_CLIP_DISTANCES : 1)) {
        UNSUPPORTED(module, "the built-in %s with this type", known->name);
    }
    builtin->type = is_clip ? type_array(module, builtin->type, length, 0) : builtin->type;
    return BUILTIN_PASSED;
}

static void check_blend_sources(const Module *module)
{
    const Type *type = NULL;
    bool fits = module->entry.stage == STAGE_FRAGMENT;
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        const Node *variable = module->entry.interface.items[i];
        const Decorations *decorations = &variable->variable->decorations;
        if (decorations->flags & IS_BLEND_SOURCE) {
            fits &= decorations->location == 0 && (!type || type == variable->type);
            count++;
            type = variable->type;
        }
    }
    if (count && (!fits || count != 2)) {
        UNSUPPORTED(module, "dual-source blending, but for two outputs of one type");
    }
}

void wgsl_lower_interface(Module *module)
{
    static const InterfaceRules rules = {.builtin = type_builtin,
                                         .components = COMPONENTS_REFUSED,
                                         .shares_outputs = true,
                                         .requires_position = true};
    lower_interface(module, &rules);
    check_blend_sources(module);
    lower_inputs_to_parameters(module);
    lower_outputs_to_result(module);
}

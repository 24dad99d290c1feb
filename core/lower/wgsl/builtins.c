#include "core/lower/wgsl/interface.h"

#define MAX_CLIP_DISTANCES 8

enum { VERTEX = 1 << STAGE_VERTEX, FRAGMENT = 1 << STAGE_FRAGMENT, COMPUTE = 1 << STAGE_COMPUTE };

static const Builtin builtins[] = {
    {SpvBuiltInPosition, TYPE_FLOAT, 4, 0, "position"},
    {SpvBuiltInClipDistance, TYPE_FLOAT, 1, 0, "clip_distances"},
    {SpvBuiltInFragDepth, TYPE_FLOAT, 1, 0, "frag_depth"},
    {SpvBuiltInVertexIndex, TYPE_UINT, 1, VERTEX, "vertex_index"},
    {SpvBuiltInInstanceIndex, TYPE_UINT, 1, VERTEX, "instance_index"},
    {SpvBuiltInFragCoord, TYPE_FLOAT, 4, FRAGMENT, "position"},
    {SpvBuiltInFrontFacing, TYPE_BOOL, 1, FRAGMENT, "front_facing"},
    {SpvBuiltInSampleId, TYPE_UINT, 1, FRAGMENT, "sample_index"},
    {SpvBuiltInSampleMask, TYPE_UINT, 1, FRAGMENT, "sample_mask"},
    {SpvBuiltInPrimitiveId, TYPE_UINT, 1, FRAGMENT, "primitive_index"},
    {SpvBuiltInLocalInvocationId, TYPE_UINT, 3, COMPUTE, "local_invocation_id"},
    {SpvBuiltInLocalInvocationIndex, TYPE_UINT, 1, COMPUTE, "local_invocation_index"},
    {SpvBuiltInGlobalInvocationId, TYPE_UINT, 3, COMPUTE, "global_invocation_id"},
    {SpvBuiltInWorkgroupId, TYPE_UINT, 3, COMPUTE, "workgroup_id"},
    {SpvBuiltInNumWorkgroups, TYPE_UINT, 3, COMPUTE, "num_workgroups"},
    {SpvBuiltInSubgroupId, TYPE_UINT, 1, COMPUTE, "subgroup_id"},
    {SpvBuiltInNumSubgroups, TYPE_UINT, 1, COMPUTE, "num_subgroups"},
    {SpvBuiltInSubgroupSize, TYPE_UINT, 1, COMPUTE | FRAGMENT, "subgroup_size"},
    {SpvBuiltInSubgroupLocalInvocationId, TYPE_UINT, 1, COMPUTE | FRAGMENT,
     "subgroup_invocation_id"},
};

const Builtin *find_builtin(SpvBuiltIn builtin)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (builtins[i].builtin == builtin) {
            return &builtins[i];
        }
    }
    return NULL;
}

const char *wgsl_builtin_name(SpvBuiltIn builtin)
{
    return find_builtin(builtin)->name;
}

void refuse_builtin(const Module *module, SpvBuiltIn builtin)
{
    static const struct {
        SpvBuiltIn builtin;
        const char *name;
    } names[] = {
        {SpvBuiltInPointSize, "PointSize, other than 1"},
        {SpvBuiltInClipDistance, "ClipDistance as an input"},
        {SpvBuiltInCullDistance, "CullDistance"},
        {SpvBuiltInLayer, "Layer"},
        {SpvBuiltInViewportIndex, "ViewportIndex"},
        {SpvBuiltInPointCoord, "PointCoord"},
        {SpvBuiltInSamplePosition, "SamplePosition"},
        {SpvBuiltInHelperInvocation, "HelperInvocation"},
        {SpvBuiltInBaseVertex, "BaseVertex"},
        {SpvBuiltInBaseInstance, "BaseInstance"},
        {SpvBuiltInDrawIndex, "DrawIndex"},
        {SpvBuiltInViewIndex, "ViewIndex (multiview)"},
        {SpvBuiltInShadingRateKHR, "ShadingRate"},
        {SpvBuiltInFragStencilRefEXT, "FragStencilRef"},
        {SpvBuiltInBaryCoordKHR, "BaryCoord"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].builtin == builtin) {
            UNSUPPORTED(module, "the built-in %s", names[i].name);
        }
    }
    UNSUPPORTED(module, "built-in number %u in this stage", builtin);
}

const Type *builtin_type(Module *module, const Builtin *builtin, const Type *declared)
{
    const Type *scalar = type_scalar(module, builtin->kind, builtin->kind == TYPE_BOOL ? 1 : 32);
    const Type *type = type_vector(module, scalar, builtin->count);
    const bool is_clip = builtin->builtin == SpvBuiltInClipDistance;
    const bool is_array = is_clip || builtin->builtin == SpvBuiltInSampleMask;
    const Type *given = is_array && declared->kind == TYPE_ARRAY ? declared->element : declared;
    given = type_is_integer(given) ? type_with_kind(module, given, TYPE_UINT) : given;
    if (given != type || is_array != (declared->kind == TYPE_ARRAY) ||
        (is_array &&
         (declared->count == 0 || declared->count > (is_clip ? MAX_CLIP_DISTANCES : 1)))) {
        UNSUPPORTED(module, "the built-in %s with this type", builtin->name);
    }
    return is_clip ? declared : type;
}

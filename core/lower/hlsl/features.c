#include "core/lower/features.h"
#include "core/lower/hlsl/lower_hlsl.h"
#include "core/lower/hlsl/memory.h"

/* Post-depth coverage shows only in the sample mask, which is refused where it is read. */
static bool has_mode(SpvExecutionMode mode)
{
    return is_interlock_by_pixel_or_sample(mode) || mode == SpvExecutionModePostDepthCoverage ||
           mode == SpvExecutionModeDerivativeGroupQuadsNV ||
           mode == SpvExecutionModeDerivativeGroupLinearNV;
}

/* HLSL takes derivatives across four threads in a row only if the whole workgroup is one row. */
static void check_derivative_groups(const Module *module)
{
    Node *const *size = module->entry.workgroup_size;
    if (ir_has_mode(&module->entry, SpvExecutionModeDerivativeGroupLinearNV) && size[0] &&
        (ir_default(size[1])->bits != 1 || ir_default(size[2])->bits != 1)) {
        UNSUPPORTED(module, "linear derivative groups in a workgroup of several rows");
    }
}

static const char *missing_variable(const Module *module, const Node *global)
{
    const Stage stage = module->entry.stage;
    const Type *type = type_without_arrays(ir_pointee(global));
    if (hlsl_is_constant_buffer(global) || global->type->space == SPACE_STORAGE) {
        if (type->kind != TYPE_STRUCT) {
            return "buffers that are not blocks";
        }
        return hlsl_is_constant_buffer(global) && type->leaves >= UNSIZED_LEAVES
                   ? "arrays of run-time length outside storage buffers"
                   : NULL;
    }
    if (global->type->space == SPACE_HANDLE && !type_is_handle(type)) {
        return type->kind == TYPE_VOID ? "descriptor heaps" : "loose uniforms";
    }
    if (global->type->space == SPACE_OUTPUT && global->variable->initializer &&
        (stage == STAGE_TESSELLATION_CONTROL || stage == STAGE_MESH)) {
        return "initial values of outputs that invocations share";
    }
    return global->type->space == SPACE_WORKGROUP && type->is_block
               ? "workgroup memory with an explicit layout"
               : NULL;
}

void hlsl_check_features(Module *module)
{
    static const Features features = {true, has_mode, missing_variable};
    check_features(module, &features);
    if (module->entry.stage == STAGE_GEOMETRY &&
        !ir_has_mode(&module->entry, SpvExecutionModeOutputVertices)) {
        UNSUPPORTED(module, "geometry shaders that do not bound their vertices");
    }
    check_derivative_groups(module);
    check_pointer_chains(module, true);
}

void hlsl_lower_specialised_values(Module *module)
{
    Node **size = module->entry.workgroup_size;
    for (uint32_t i = 0; size[0] && i < 3; i++) {
        fix_at_default(size[i]);
    }
    lower_specialised_values_fixing_lengths(module);
}

/* What Metal lacks outright, and its rules for the passes that need no more than rules. */
#include "core/lower/features.h"
#include "core/ir/split.h"
#include "core/lower/buffers.h"
#include "core/lower/msl/lower_msl.h"

static bool has_mode(SpvExecutionMode mode)
{
    return is_interlock_by_pixel_or_sample(mode) || mode == SpvExecutionModePostDepthCoverage ||
           mode == SpvExecutionModeSignedZeroInfNanPreserve ||
           mode == SpvExecutionModeRoundingModeRTE;
}

bool msl_is_interlocked(const Entry *entry)
{
    return ir_has_mode(entry, SpvExecutionModePixelInterlockOrderedEXT) ||
           ir_has_mode(entry, SpvExecutionModePixelInterlockUnorderedEXT) ||
           ir_has_mode(entry, SpvExecutionModeSampleInterlockOrderedEXT) ||
           ir_has_mode(entry, SpvExecutionModeSampleInterlockUnorderedEXT);
}

static const char *missing_resource(Space space, const Type *type)
{
    const Type *single = type->kind == TYPE_ARRAY ? type->element : type;
    if (single->kind == TYPE_ARRAY) {
        return "arrays of arrays of resources";
    }
    if (single->kind == TYPE_VOID || single->kind == TYPE_BUFFER_DESCRIPTOR) {
        return "descriptor heaps";
    }
    if (space == SPACE_HANDLE) {
        return type_is_handle(single) ? NULL : "loose uniforms";
    }
    return single->kind == TYPE_STRUCT ? NULL : "buffers that are not structs";
}

static const char *missing_variable(const Module *module, const Node *global)
{
    const Type *type = ir_pointee(global);
    switch (global->type->space) {
    case SPACE_PRIVATE:
    case SPACE_INPUT:
    case SPACE_OUTPUT: return NULL;
    case SPACE_WORKGROUP:
        if (module->entry.function && module->entry.stage != STAGE_COMPUTE) {
            return "workgroup memory outside compute shaders";
        }
        return type->is_block ? "workgroup memory with an explicit layout" : NULL;
    case SPACE_PUSH_CONSTANT:
    case SPACE_UNIFORM:
    case SPACE_STORAGE:
    case SPACE_HANDLE: return missing_resource(global->type->space, type);
    default: return "ray-tracing and task payloads";
    }
}

static bool is_address(const Node *value)
{
    return value->type->space == SPACE_PHYSICAL;
}

static Node *check_addresses(const Builder *builder, Node *node, void *context)
{
    (void)context;
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *operand = node->args[i];
        const bool is_followed =
            ir_is_plain_access(node, i) || (i == 0 && ir_is(node, OP_IS_ATOMIC));
        if (operand->op == OP_ELEMENT && type_is_address(operand->type) && !is_followed &&
            ir_pointee(operand->args[0])->kind == TYPE_VECTOR) {
            UNSUPPORTED(builder->module, "the address of a vector's component");
        }
    }
    return NULL;
}

/* Without an entry point nothing binds a parameter to a buffer, whose layout it would need. */
static void check_parameters(const Module *module, const Function *function)
{
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Type *type = function->parameters.items[i]->type;
        const Space space = type->kind == TYPE_POINTER ? type->space : SPACE_FUNCTION;
        if (space == SPACE_UNIFORM || space == SPACE_PUSH_CONSTANT || space == SPACE_STORAGE ||
            space == SPACE_IMAGE) {
            UNSUPPORTED(module,
                        "parameters that point into buffers or images, without an entry point");
        }
    }
}

void msl_check_features(Module *module)
{
    const Entry *entry = &module->entry;
    check_features(module, &(Features){.has_mode = has_mode, .missing_variable = missing_variable});
    for (uint32_t i = 0; !entry->function && i < module->functions.count; i++) {
        check_parameters(module, module->functions.items[i]);
    }
    check_pointer_chains(module, true);
    if (module->has_addresses) {
        ir_rewrite_users(module, NO_OPS, is_address, check_addresses, NULL);
    }
}

static Extent vector_extent(const Type *vector)
{
    const uint32_t size = (vector->bits + 7) / 8 * (vector->count == 2 ? 2 : 4);
    return (Extent){size, size};
}

void msl_lower_layout(Module *module)
{
    static const LayoutRules rules = {.vector_extent = vector_extent,
                                      .has_packed_vectors = true,
                                      .has_addresses = true,
                                      .stores_padding = true};
    lower_buffers(module, &rules);
}

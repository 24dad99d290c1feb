/* The memory and descriptors that an entry point uses. Variables that it does not use are left
 * out, since the entry points of one module may give one binding different meanings. */
#include <stdlib.h>

#include "analyzer/reflect/survey.h"

#define ADDRESS_BYTES 8

/* Sizes stop here, which is past any device's limit, so that their products cannot overflow. */
static uint32_t saturated(uint64_t size)
{
    return size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
}

static uint32_t larger(uint32_t first, uint32_t second)
{
    return first > second ? first : second;
}

static VkDescriptorType image_descriptor(const ImageShape *image, bool has_sampler)
{
    if (image->dim == SpvDimSubpassData) {
        return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    }
    if (image->dim == SpvDimBuffer) {
        return image->storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                              : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    }
    if (has_sampler) {
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    return image->storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

static VkDescriptorType descriptor_type(const Module *module, const Node *variable)
{
    if (variable->type->space != SPACE_HANDLE) {
        return variable->type->space == SPACE_UNIFORM ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                      : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
    const Type *type = type_without_arrays(ir_pointee(variable));
    switch (type->kind) {
    case TYPE_SAMPLER: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case TYPE_IMAGE: return image_descriptor(&type->image, false);
    case TYPE_SAMPLED_IMAGE: return image_descriptor(&type->element->image, true);
    case TYPE_ACCELERATION_STRUCTURE: return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    default: UNSUPPORTED(module, "uniforms outside a block, which only OpenGL has");
    }
}

static void add_input_attachments(Survey *survey, const Node *variable, uint32_t count)
{
    const Type *type = type_without_arrays(ir_pointee(variable));
    const uint32_t first = variable->variable->decorations.attachment;
    if (type->kind != TYPE_IMAGE || survey->reflection->shader.stage != STAGE_FRAGMENT) {
        INVALID(survey->module, "an input attachment with a sampler, or outside a fragment shader");
    }
    if ((uint64_t)first + count > MAX_LOCATIONS) {
        UNSUPPORTED(survey->module, "input attachments past the limit of %d", MAX_LOCATIONS);
    }
    for (uint32_t i = 0; i < count; i++) {
        slot_at(survey->module->arena, &survey->reflection->input_attachments, first + i)->format =
            attachment_format(type->element);
    }
    survey->reflection->needs |= type->image.multisampled ? NEEDS_MULTISAMPLING : 0;
}

static void add_binding(Survey *survey, const Node *variable)
{
    Module *module = survey->module;
    const Decorations *decorations = &variable->variable->decorations;
    if (decorations->flags & HAS_BUILTIN) {
        UNSUPPORTED(module, "descriptor heaps");
    }
    DescriptorBinding binding = {decorations->set, decorations->binding,
                                 descriptor_type(module, variable), 1, false};
    if (!(decorations->flags & HAS_BINDING)) {
        INVALID(module, "the resource %.60s has no binding", variable_label(variable));
    }
    for (const Type *type = ir_pointee(variable); type->kind == TYPE_ARRAY; type = type->element) {
        /* With one element, a driver would know every index to be 0. */
        const uint32_t least = larger(saturated(survey->usages[variable->id].least_length), 2);
        binding.count = saturated((uint64_t)binding.count * (type->count ? type->count : least));
        binding.is_unsized |= !type->count;
    }
    if (binding.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT) {
        add_input_attachments(survey, variable, binding.count);
    }
    LIST_PUSH(module->arena, &survey->reflection->bindings, binding);
}

static int compare_bindings(const void *first, const void *second)
{
    const DescriptorBinding *a = first;
    const DescriptorBinding *b = second;
    return a->set != b->set ? (a->set > b->set) - (a->set < b->set)
                            : (a->binding > b->binding) - (a->binding < b->binding);
}

static bool fits_combined(VkDescriptorType type)
{
    return type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
           type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static void merge_alias(const Module *module, DescriptorBinding *kept,
                        const DescriptorBinding *alias)
{
    if (kept->type != alias->type) {
        if (!fits_combined(kept->type) || !fits_combined(alias->type)) {
            UNSUPPORTED(module, "descriptors of different types at set %u, binding %u", kept->set,
                        kept->binding);
        }
        kept->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    kept->count = larger(kept->count, alias->count);
    kept->is_unsized |= alias->is_unsized;
}

static void merge_aliases(const Module *module, Reflection *reflection)
{
    DescriptorBinding *bindings = reflection->bindings.items;
    if (!bindings) {
        return;
    }
    qsort(bindings, reflection->bindings.count, sizeof *bindings, compare_bindings);
    uint32_t last = 0;
    for (uint32_t i = 1; i < reflection->bindings.count; i++) {
        if (compare_bindings(&bindings[last], &bindings[i]) == 0) {
            merge_alias(module, &bindings[last], &bindings[i]);
        } else {
            bindings[++last] = bindings[i];
        }
    }
    reflection->bindings.count = last + 1;
}

/* Of a scalar, vector, matrix or address, without padding. A bool counts as a word. */
static uint32_t plain_bytes(const Type *type)
{
    if (!type->scalar) {
        return ADDRESS_BYTES;
    }
    return (uint32_t)type->leaves * (type->bits > 1 ? type->bits / 8 : 4);
}

/* Where a type with an explicit layout ends. `placed` is what its member says of matrices. */
static uint32_t extent(const Type *type, const Decorations *placed)
{
    if (type->kind == TYPE_STRUCT) {
        const Member *last = type->members;
        for (uint32_t i = 1; i < type->count; i++) {
            const Member *member = &type->members[i];
            last = member->decorations.offset >= last->decorations.offset ? member : last;
        }
        return type->count ? saturated((uint64_t)last->decorations.offset +
                                       extent(last->type, &last->decorations))
                           : 0;
    }
    if (type->kind == TYPE_ARRAY) {
        return saturated((uint64_t)type->stride * (larger(type->count, 1) - 1) +
                         extent(type->element, placed));
    }
    if (type->kind == TYPE_MATRIX) {
        const uint32_t lines = placed->flags & IS_ROW_MAJOR ? type->element->count : type->count;
        return saturated((uint64_t)placed->matrix_stride * (lines - 1) + plain_bytes(type) / lines);
    }
    return plain_bytes(type);
}

/* `known` is by type id, so that a type that is named many times is measured once. */
static uint32_t packed_bytes(const Type *type, uint32_t *known)
{
    if (known[type->id]) {
        return known[type->id];
    }
    uint64_t bytes = 0;
    if (type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++) {
            bytes += packed_bytes(type->members[i].type, known);
        }
    } else if (type->kind == TYPE_ARRAY) {
        bytes = (uint64_t)type->count * packed_bytes(type->element, known);
    } else {
        bytes = plain_bytes(type);
    }
    return known[type->id] = larger(saturated(bytes), 1);
}

static void add_workgroup_memory(Reflection *reflection, const Node *variable, uint32_t *known)
{
    const Type *type = ir_pointee(variable);
    if (type->is_block) { /* all blocks share the same memory */
        reflection->workgroup_bytes = larger(saturated(reflection->workgroup_bytes),
                                             extent(type, &variable->variable->decorations));
    } else {
        reflection->workgroup_bytes += packed_bytes(type, known);
    }
}

static void add_push_constants(Reflection *reflection, const Node *variable)
{
    const uint64_t end = extent(ir_pointee(variable), &variable->variable->decorations);
    reflection->push_constant_size =
        larger(reflection->push_constant_size, saturated(end + 3) / 4 * 4);
}

void reflect_resources(Survey *survey)
{
    Module *module = survey->module;
    uint32_t *known_bytes = ARENA_ARRAY(module->arena, uint32_t, module->type_count);
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const Node *variable = module->globals.items[i];
        if (!survey->usages[variable->id].is_used) {
            continue;
        }
        switch (variable->type->space) {
        case SPACE_HANDLE:
        case SPACE_UNIFORM:
        case SPACE_STORAGE: add_binding(survey, variable); break;
        case SPACE_PUSH_CONSTANT: add_push_constants(survey->reflection, variable); break;
        case SPACE_WORKGROUP:
            add_workgroup_memory(survey->reflection, variable, known_bytes);
            break;
        default: break;
        }
    }
    merge_aliases(module, survey->reflection);
}

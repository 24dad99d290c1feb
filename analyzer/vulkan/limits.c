#include "analyzer/vulkan/limits.h"

#include <inttypes.h>
#include <sys/param.h>

#include "analyzer/vulkan/capabilities.h"

/* A driver may fold the index into an array of one, so a runtime array is given room: this many
 * descriptors, or this share of the device's limit. */
enum { UNSIZED_COUNT = 1024, UNSIZED_SHARE = 16 };

#define TYPE_BIT(name) (1U << VK_DESCRIPTOR_TYPE_##name)
#define TYPE_LIMIT(member, types)                                                                  \
    {                                                                                              \
#member, offsetof(VkPhysicalDeviceLimits, member), types                                   \
    }

/* A device's limits for a whole layout are at least those for one stage. */
static const struct {
    const char *name;
    size_t offset;
    uint32_t types;
} TYPE_LIMITS[] = {
    TYPE_LIMIT(maxPerStageDescriptorSamplers, TYPE_BIT(SAMPLER) | TYPE_BIT(COMBINED_IMAGE_SAMPLER)),
    TYPE_LIMIT(maxPerStageDescriptorUniformBuffers, TYPE_BIT(UNIFORM_BUFFER)),
    TYPE_LIMIT(maxPerStageDescriptorStorageBuffers, TYPE_BIT(STORAGE_BUFFER)),
    TYPE_LIMIT(maxPerStageDescriptorSampledImages, TYPE_BIT(COMBINED_IMAGE_SAMPLER) |
                                                       TYPE_BIT(SAMPLED_IMAGE) |
                                                       TYPE_BIT(UNIFORM_TEXEL_BUFFER)),
    TYPE_LIMIT(maxPerStageDescriptorStorageImages,
               TYPE_BIT(STORAGE_IMAGE) | TYPE_BIT(STORAGE_TEXEL_BUFFER)),
    TYPE_LIMIT(maxPerStageDescriptorInputAttachments, TYPE_BIT(INPUT_ATTACHMENT)),
    TYPE_LIMIT(maxPerStageResources, ~TYPE_BIT(SAMPLER)),
};

static bool counts_towards(VkDescriptorType type, size_t limit)
{
    return type <= VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT && (TYPE_LIMITS[limit].types >> type & 1);
}

static uint32_t type_limit(const Device *device, size_t limit)
{
    const void *member = (const char *)&device->properties.limits + TYPE_LIMITS[limit].offset;
    return *(const uint32_t *)member;
}

uint32_t descriptor_count(const Device *device, const DescriptorBinding *binding)
{
    uint32_t room = binding->is_unsized && binding->type <= VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT
                        ? UNSIZED_COUNT
                        : 0;
    for (size_t limit = 0; limit < COUNT_OF(TYPE_LIMITS); limit++) {
        if (counts_towards(binding->type, limit)) {
            room = MIN(room, type_limit(device, limit) / UNSIZED_SHARE);
        }
    }
    return MAX(binding->count, room);
}

static bool is_within(uint64_t needed, uint64_t limit, const char *name, Verdict *verdict)
{
    return needed <= limit ||
           refuse(verdict, STATUS_UNSUPPORTED,
                  "needs %s of %" PRIu64 ", and the device has %" PRIu64, name, needed, limit);
}

#define WITHIN(needed, limit) is_within(needed, device->properties.limits.limit, #limit, verdict)

static bool has_feature(bool is_needed, VkBool32 feature, const char *name, Verdict *verdict)
{
    return !is_needed || feature ||
           refuse(verdict, STATUS_UNSUPPORTED, "the device lacks %s", name);
}

#define HAS(is_needed, group, feature)                                                             \
    has_feature(is_needed, device->features.group.feature, #feature, verdict)

static bool takes_layout(const Device *device, const Reflection *reflection, Verdict *verdict)
{
    uint64_t totals[COUNT_OF(TYPE_LIMITS)] = {0};
    bool takes = WITHIN(reflection->push_constant_size, maxPushConstantsSize);
    for (uint32_t i = 0; takes && i < reflection->bindings.count; i++) {
        const DescriptorBinding *binding = &reflection->bindings.items[i];
        takes = WITHIN((uint64_t)binding->set + 1, maxBoundDescriptorSets) &&
                HAS(binding->type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR, acceleration,
                    accelerationStructure);
        for (size_t limit = 0; limit < COUNT_OF(TYPE_LIMITS); limit++) {
            totals[limit] +=
                counts_towards(binding->type, limit) ? descriptor_count(device, binding) : 0;
        }
    }
    for (size_t limit = 0; takes && limit < COUNT_OF(TYPE_LIMITS); limit++) {
        takes =
            is_within(totals[limit], type_limit(device, limit), TYPE_LIMITS[limit].name, verdict);
    }
    return takes;
}

static bool takes_workgroup(const Device *device, const Reflection *reflection, Verdict *verdict)
{
    const uint32_t *size = reflection->workgroup_size;
    return WITHIN(size[0], maxComputeWorkGroupSize[0]) &&
           WITHIN(size[1], maxComputeWorkGroupSize[1]) &&
           WITHIN(size[2], maxComputeWorkGroupSize[2]) &&
           WITHIN((uint64_t)size[0] * size[1] * size[2], maxComputeWorkGroupInvocations) &&
           WITHIN(reflection->workgroup_bytes, maxComputeSharedMemorySize);
}

static VkFormatProperties format_properties(const Device *device, VkFormat format)
{
    VkFormatProperties properties;
    device->vk->GetPhysicalDeviceFormatProperties(device->physical, format, &properties);
    return properties;
}

bool format_can_attach(const Device *device, VkFormat format)
{
    return format_properties(device, format).optimalTilingFeatures &
           (VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT |
            VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT);
}

static bool format_can_fetch(const Device *device, VkFormat format)
{
    return format_properties(device, format).bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT;
}

static bool takes_formats(const Device *device, const SlotList *slots,
                          bool (*serves)(const Device *, VkFormat), const char *use,
                          Verdict *verdict)
{
    for (uint32_t i = 0; i < slots->count; i++) {
        if (!serves(device, slots->items[i].format)) {
            return refuse(verdict, STATUS_UNSUPPORTED, "the device lacks VkFormat %d for %s %u",
                          slots->items[i].format, use, slots->items[i].index);
        }
    }
    return true;
}

uint32_t slots_end(const SlotList *slots)
{
    return slots->count ? slots->items[slots->count - 1].index + 1 : 0;
}

static bool takes_graphics(const Device *device, const Reflection *reflection, Verdict *verdict)
{
    const uint32_t needs = reflection->needs;
    const uint64_t components = (uint64_t)reflection->varying_locations * 4;
    return WITHIN(slots_end(&reflection->attributes), maxVertexInputAttributes) &&
           WITHIN(components, maxVertexOutputComponents) &&
           WITHIN(components, maxFragmentInputComponents) &&
           WITHIN(slots_end(&reflection->colours), maxColorAttachments) &&
           WITHIN(slots_end(&reflection->input_attachments),
                  maxPerStageDescriptorInputAttachments) &&
           HAS(needs & NEEDS_SAMPLE_SHADING, core.features, sampleRateShading) &&
           HAS(needs & NEEDS_DUAL_SOURCE, core.features, dualSrcBlend) &&
           HAS(needs & NEEDS_MULTIVIEW, v11, multiview) &&
           HAS(needs & NEEDS_SHADING_RATE, shading_rate, pipelineFragmentShadingRate) &&
           takes_formats(device, &reflection->attributes, format_can_fetch, "vertex attribute",
                         verdict) &&
           takes_formats(device, &reflection->colours, format_can_attach, "colour attachment",
                         verdict) &&
           takes_formats(device, &reflection->input_attachments, format_can_attach,
                         "input attachment", verdict);
}

bool device_takes_pipeline(const Device *device, const Reflection *reflection, Verdict *verdict)
{
    if (!device_takes_code(device, &reflection->shader, verdict) ||
        !takes_layout(device, reflection, verdict)) {
        return false;
    }
    return reflection->shader.stage == STAGE_COMPUTE
               ? takes_workgroup(device, reflection, verdict)
               : device_takes_code(device, &reflection->partner, verdict) &&
                     takes_graphics(device, reflection, verdict);
}

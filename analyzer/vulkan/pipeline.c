#include "analyzer/vulkan/pipeline.h"

#include <stdlib.h>
#include <time.h>

#include "analyzer/vulkan/capabilities.h"
#include "analyzer/vulkan/graphics.h"
#include "analyzer/vulkan/limits.h"

static int64_t process_time_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static bool add_set(Pipeline *pipeline, Verdict *verdict)
{
    const Device *device = pipeline->device;
    const Reflection *reflection = pipeline->reflection;
    VECTOR(VkDescriptorSetLayoutBinding) bindings = {0};
    for (uint32_t i = 0; i < reflection->bindings.count; i++) {
        const DescriptorBinding *binding = &reflection->bindings.items[i];
        if (binding->set == pipeline->sets.count) {
            VECTOR_PUSH(&bindings,
                        (VkDescriptorSetLayoutBinding){binding->binding, binding->type,
                                                       descriptor_count(device, binding),
                                                       stage_bit(reflection->shader.stage), NULL});
        }
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = (uint32_t)bindings.count,
        .pBindings = bindings.items,
    };
    VkDescriptorSetLayout set = VK_NULL_HANDLE;
    const bool made = VULKAN_CALL(device->vk, verdict, CreateDescriptorSetLayout, device->handle,
                                  &info, NULL, &set);
    VECTOR_PUSH(&pipeline->sets, set);
    free(bindings.items);
    return made;
}

static bool create_layout(Pipeline *pipeline, Verdict *verdict)
{
    const Device *device = pipeline->device;
    const Reflection *reflection = pipeline->reflection;
    const uint32_t count = reflection->bindings.count;
    while (count && pipeline->sets.count <= reflection->bindings.items[count - 1].set) {
        if (!add_set(pipeline, verdict)) {
            return false;
        }
    }
    const VkPushConstantRange range = {stage_bit(reflection->shader.stage), 0,
                                       reflection->push_constant_size};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = (uint32_t)pipeline->sets.count,
        .pSetLayouts = pipeline->sets.items,
        .pushConstantRangeCount = range.size > 0,
        .pPushConstantRanges = &range,
    };
    return VULKAN_CALL(device->vk, verdict, CreatePipelineLayout, device->handle, &info, NULL,
                       &pipeline->layout);
}

static bool create_stage(const Device *device, const StageCode *code,
                         VkPipelineShaderStageCreateInfo *stage, Verdict *verdict)
{
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage_bit(code->stage),
        .pName = code->entry,
    };
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code->size,
                                           .pCode = code->words};
    return VULKAN_CALL(device->vk, verdict, CreateShaderModule, device->handle, &info, NULL,
                       &stage->module);
}

static bool compile(Pipeline *pipeline, Verdict *verdict)
{
    const Device *device = pipeline->device;
    const Reflection *reflection = pipeline->reflection;
    const VkPipelineCreateFlags flags =
        VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
        (pipeline->keeps_listings ? VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR
                                  : 0);
    if (!create_stage(device, &reflection->shader, &pipeline->stages[0], verdict)) {
        return false;
    }
    if (reflection->shader.stage != STAGE_COMPUTE) {
        return create_stage(device, &reflection->partner, &pipeline->stages[1], verdict) &&
               create_graphics_pipeline(pipeline, flags, verdict);
    }
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = flags,
        .stage = pipeline->stages[0],
        .layout = pipeline->layout,
    };
    return VULKAN_CALL(device->vk, verdict, CreateComputePipelines, device->handle, pipeline->cache,
                       1, &info, NULL, &pipeline->handle);
}

bool pipeline_create(Pipeline *pipeline, Verdict *verdict)
{
    const Device *device = pipeline->device;
    /* Without a cache, Mesa's drivers use one that lasts as long as the device. */
    const VkPipelineCacheCreateInfo cache = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    if (!VULKAN_CALL(device->vk, verdict, CreatePipelineCache, device->handle, &cache, NULL,
                     &pipeline->cache) ||
        !create_layout(pipeline, verdict) ||
        (pipeline->reflection->shader.stage != STAGE_COMPUTE &&
         !create_render_pass(pipeline, verdict))) {
        return false;
    }
    const int64_t start = process_time_ns();
    const bool compiled = compile(pipeline, verdict);
    pipeline->time_ns = process_time_ns() - start;
    return compiled;
}

void pipeline_destroy(Pipeline *pipeline)
{
    const Vulkan *vk = pipeline->device->vk;
    VkDevice device = pipeline->device->handle;
    vk->DestroyPipeline(device, pipeline->handle, NULL);
    for (size_t i = 0; i < COUNT_OF(pipeline->stages); i++) {
        vk->DestroyShaderModule(device, pipeline->stages[i].module, NULL);
    }
    vk->DestroyRenderPass(device, pipeline->render_pass, NULL);
    vk->DestroyPipelineLayout(device, pipeline->layout, NULL);
    for (size_t i = 0; i < pipeline->sets.count; i++) {
        vk->DestroyDescriptorSetLayout(device, pipeline->sets.items[i], NULL);
    }
    vk->DestroyPipelineCache(device, pipeline->cache, NULL);
    free(pipeline->sets.items);
}

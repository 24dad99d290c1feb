/* Has a driver compile one entry point, in a pipeline that is made to fit it. Each pipeline gets an
 * empty cache of its own, so none profits from an earlier one. */
#ifndef ANALYZER_VULKAN_PIPELINE_H
#define ANALYZER_VULKAN_PIPELINE_H

#include "analyzer/reflect/reflect.h"
#include "analyzer/vulkan/device.h"

typedef struct {
    const Device *device;
    const Reflection *reflection; /* of a pipeline that the device takes */
    bool keeps_listings;

    /* The rest starts as zero. */
    VkPipeline handle;
    int64_t time_ns; /* the driver's CPU time for the modules and the pipeline, on all threads */
    VECTOR(VkDescriptorSetLayout) sets;
    VkPipelineLayout layout;
    VkRenderPass render_pass;
    VkPipelineCache cache;
    VkPipelineShaderStageCreateInfo stages[2]; /* the shader's, and its partner's */
} Pipeline;

/* Destroy it whatever the result. */
bool pipeline_create(Pipeline *pipeline, Verdict *verdict);
void pipeline_destroy(Pipeline *pipeline);

#endif

/* The attachments and fixed state around a vertex and a fragment stage: the plainest that is valid,
 * and that lets the driver drop nothing that the shaders read or write. */
#ifndef ANALYZER_VULKAN_GRAPHICS_H
#define ANALYZER_VULKAN_GRAPHICS_H

#include "analyzer/vulkan/pipeline.h"

bool create_render_pass(Pipeline *pipeline, Verdict *verdict);
/* Once the pipeline has all its other parts. */
bool create_graphics_pipeline(Pipeline *pipeline, VkPipelineCreateFlags flags, Verdict *verdict);

#endif

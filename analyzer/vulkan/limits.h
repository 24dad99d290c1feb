/* Whether the pipeline that a shader needs lies within a device's limits, formats and features. */
#ifndef ANALYZER_VULKAN_LIMITS_H
#define ANALYZER_VULKAN_LIMITS_H

#include "analyzer/reflect/reflect.h"
#include "analyzer/vulkan/device.h"

/* Refuses as `unsupported`, with the name of the limit or the feature. */
bool device_takes_pipeline(const Device *device, const Reflection *reflection, Verdict *verdict);

/* How many descriptors a binding gets. */
uint32_t descriptor_count(const Device *device, const DescriptorBinding *binding);
bool format_can_attach(const Device *device, VkFormat format);
/* One more than the last index. */
uint32_t slots_end(const SlotList *slots);

#endif

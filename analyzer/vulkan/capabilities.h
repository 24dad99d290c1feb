/* Whether a device may be given a module: its SPIR-V version, extensions and capabilities, as the
 * Vulkan specification ties them to features. A driver does not check, and may crash or miscompile.
 * What these tables do not know is refused too. */
#ifndef ANALYZER_VULKAN_CAPABILITIES_H
#define ANALYZER_VULKAN_CAPABILITIES_H

#include "analyzer/vulkan/device.h"

#include "analyzer/reflect/reflect.h"

/* Refuses as `unsupported`, with the name of what is lacking. */
bool device_takes_code(const Device *device, const StageCode *code, Verdict *verdict);

/* For the three stages that are measured. */
VkShaderStageFlagBits stage_bit(Stage stage);

/* If a SPIR-V extension needs this Vulkan extension, its name in memory that lasts. Else NULL. */
const char *extension_for_shaders(const char *name);

#endif

/* Vulkan, loaded at run time so that no other part of the program needs it installed.
 *
 * Drivers start threads and may crash, so only a process that will not fork workers opens this. It
 * stays open until that process ends. */
#ifndef ANALYZER_VULKAN_LOADER_H
#define ANALYZER_VULKAN_LOADER_H

#include <vulkan/vulkan_core.h>

#include "analyzer/base/verdict.h"

enum { MAX_DEVICES = 64 };

#define VULKAN_FUNCTIONS(X)                                                                        \
    X(EnumeratePhysicalDevices)                                                                    \
    X(EnumerateDeviceExtensionProperties)                                                          \
    X(GetPhysicalDeviceProperties)                                                                 \
    X(GetPhysicalDeviceProperties2)                                                                \
    X(GetPhysicalDeviceFeatures2)                                                                  \
    X(GetPhysicalDeviceFormatProperties)                                                           \
    X(CreateDebugUtilsMessengerEXT)                                                                \
    X(CreateDevice)                                                                                \
    X(CreateShaderModule)                                                                          \
    X(DestroyShaderModule)                                                                         \
    X(CreateDescriptorSetLayout)                                                                   \
    X(DestroyDescriptorSetLayout)                                                                  \
    X(CreatePipelineLayout)                                                                        \
    X(DestroyPipelineLayout)                                                                       \
    X(CreateRenderPass)                                                                            \
    X(DestroyRenderPass)                                                                           \
    X(CreatePipelineCache)                                                                         \
    X(DestroyPipelineCache)                                                                        \
    X(CreateComputePipelines)                                                                      \
    X(CreateGraphicsPipelines)                                                                     \
    X(DestroyPipeline)                                                                             \
    X(GetPipelineExecutablePropertiesKHR)                                                          \
    X(GetPipelineExecutableStatisticsKHR)                                                          \
    X(GetPipelineExecutableInternalRepresentationsKHR)

typedef struct {
#define FUNCTION_MEMBER(name) PFN_vk##name name;
    VULKAN_FUNCTIONS(FUNCTION_MEMBER)
#undef FUNCTION_MEMBER
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t device_count;
    /* The first error from a validation layer, if the user has turned one on. The call that drew it
     * does not reach the driver. */
    Verdict objection;
} Vulkan;

/* It must not move afterwards. The process's standard output becomes its standard error, since
 * drivers and layers print there, and results may be going there too. */
bool vulkan_open(Vulkan *vk, Verdict *verdict);

/* Takes the result of a call. Unless it is success and no layer has objected, refuses as `failed`.
 */
bool vulkan_check(Vulkan *vk, VkResult result, const char *call, Verdict *verdict);

#define VULKAN_CALL(vk, verdict, name, ...)                                                        \
    vulkan_check(vk, (vk)->name(__VA_ARGS__), "vk" #name, verdict)

#endif

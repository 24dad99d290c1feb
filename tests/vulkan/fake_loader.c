/* Stands in for libvulkan.so.1, with one Vulkan 1.2 device that has no optional feature, names its
 * executables as ANV does, and does what no real driver does on demand.
 *
 * An entry point named "crash" crashes it, and one named "fail" draws an error. $FAKE may hold
 * "narrow" (no SIMD16), "sick" (every pipeline fails), "slow" (the device takes a second of CPU
 * time to make), "broken" (it cannot be made) or "fatal" (listing devices crashes). */
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vulkan/vulkan_core.h>

static bool is_set(const char *word)
{
    const char *words = getenv("FAKE");
    return words && strstr(words, word);
}

static VkResult succeed(void)
{
    return VK_SUCCESS;
}

static VkResult list_devices(const void *instance, uint32_t *count)
{
    (void)instance;
    if (is_set("fatal")) {
        raise(SIGKILL);
    }
    puts("chatter from the driver");
    fflush(stdout);
    *count = 1;
    return VK_SUCCESS;
}

static VkResult list_extensions(const void *device, const char *layer, uint32_t *count,
                                VkExtensionProperties *extensions)
{
    (void)device;
    (void)layer;
    *count = 1;
    if (extensions) {
        *extensions =
            (VkExtensionProperties){.extensionName = "VK_KHR_pipeline_executable_properties"};
    }
    return VK_SUCCESS;
}

static void get_properties(const void *device, VkPhysicalDeviceProperties *properties)
{
    (void)device;
    *properties = (VkPhysicalDeviceProperties){
        .apiVersion = VK_API_VERSION_1_2,
        .deviceName = "Fake",
        .limits = {.maxComputeWorkGroupSize = {8, 8, 8}, .maxComputeWorkGroupInvocations = 8},
    };
}

static void get_features(const void *device, VkBaseOutStructure *chain)
{
    (void)device;
    ((VkPhysicalDeviceFeatures2 *)chain)->features.robustBufferAccess = VK_TRUE;
    for (; chain; chain = chain->pNext) {
        if (chain->sType ==
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR) {
            ((VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR *)chain)
                ->pipelineExecutableInfo = VK_TRUE;
        }
    }
}

static VkResult create_device(const void *device, const VkDeviceCreateInfo *info)
{
    (void)device;
    while (is_set("slow") && clock() < CLOCKS_PER_SEC) {
    }
    const VkPhysicalDeviceFeatures2 *features = info->pNext;
    return is_set("broken") || features->features.robustBufferAccess ||
                   !getenv("MESA_SHADER_CACHE_DISABLE")
               ? VK_ERROR_INITIALIZATION_FAILED
               : VK_SUCCESS;
}

static VkResult create_compute_pipeline(const void *device, const void *cache, uint32_t count,
                                        const VkComputePipelineCreateInfo *info)
{
    (void)device;
    (void)cache;
    (void)count;
    if (strcmp(info->stage.pName, "crash") == 0) {
        raise(SIGKILL);
    }
    return is_set("sick") || strcmp(info->stage.pName, "fail") == 0 ? VK_ERROR_UNKNOWN : VK_SUCCESS;
}

static VkResult list_executables(const void *device, const void *info, uint32_t *count,
                                 VkPipelineExecutablePropertiesKHR *items)
{
    static const VkPipelineExecutablePropertiesKHR all[] = {
        {.stages = VK_SHADER_STAGE_VERTEX_BIT, .name = "vertex", .subgroupSize = 8},
        {.stages = VK_SHADER_STAGE_COMPUTE_BIT, .name = "SIMD8 compute", .subgroupSize = 8},
        {.stages = VK_SHADER_STAGE_COMPUTE_BIT, .name = "../Prolog"},
        {.stages = VK_SHADER_STAGE_COMPUTE_BIT, .name = "../Prolog"},
        {.stages = VK_SHADER_STAGE_COMPUTE_BIT, .name = "SIMD16 compute", .subgroupSize = 16},
    };
    (void)device;
    (void)info;
    *count = is_set("narrow") ? 4 : 5;
    if (items) {
        memcpy(items, all, *count * sizeof *all);
    }
    return VK_SUCCESS;
}

#define STATISTIC(text, type, member, number)                                                      \
    {                                                                                              \
        .name = #text, .format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_##type##_KHR,             \
        .value.member = (number)                                                                   \
    }

static VkResult list_statistics(const void *device, const VkPipelineExecutableInfoKHR *info,
                                uint32_t *count, VkPipelineExecutableStatisticKHR *items)
{
    const VkPipelineExecutableStatisticKHR all[] = {
        STATISTIC(Instructions, UINT64, u64, 10 + info->executableIndex),
        STATISTIC(SEND Count, INT64, i64, -2),
        STATISTIC(SEND count, INT64, i64, 99),
        STATISTIC(ALU Cycles, FLOAT64, f64, 1.5),
        STATISTIC(Has Loop, BOOL32, b32, VK_TRUE),
        STATISTIC(Stage, UINT64, u64, 5),
        STATISTIC(Source hash, UINT64, u64, 7),
        STATISTIC(Hash, UINT64, u64, 0xabcdef),
    };
    (void)device;
    *count = sizeof all / sizeof *all;
    if (items) {
        memcpy(items, all, sizeof all);
    }
    return VK_SUCCESS;
}

static VkResult list_listings(const void *device, const void *info, uint32_t *count,
                              VkPipelineExecutableInternalRepresentationKHR *items)
{
    static const char code[] = "nop\n";
    (void)device;
    (void)info;
    *count = 1;
    if (items) {
        *items = (VkPipelineExecutableInternalRepresentationKHR){
            .name = "Code", .isText = VK_TRUE, .dataSize = sizeof code, .pData = items->pData};
    }
    if (items && items->pData) {
        memcpy(items->pData, code, sizeof code);
    }
    return VK_SUCCESS;
}

/* The functions leave off the last parameters if they do not need them, which every ABI allows. */
PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *pName)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } functions[] = {
        {"vkEnumeratePhysicalDevices", (PFN_vkVoidFunction)list_devices},
        {"vkEnumerateDeviceExtensionProperties", (PFN_vkVoidFunction)list_extensions},
        {"vkGetPhysicalDeviceProperties", (PFN_vkVoidFunction)get_properties},
        {"vkGetPhysicalDeviceFeatures2", (PFN_vkVoidFunction)get_features},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
        {"vkCreateComputePipelines", (PFN_vkVoidFunction)create_compute_pipeline},
        {"vkGetPipelineExecutablePropertiesKHR", (PFN_vkVoidFunction)list_executables},
        {"vkGetPipelineExecutableStatisticsKHR", (PFN_vkVoidFunction)list_statistics},
        {"vkGetPipelineExecutableInternalRepresentationsKHR", (PFN_vkVoidFunction)list_listings},
    };
    (void)instance;
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (strcmp(pName, functions[i].name) == 0) {
            return functions[i].function;
        }
    }
    return (PFN_vkVoidFunction)succeed;
}

#include "analyzer/vulkan/device.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/vulkan/capabilities.h"

static const struct {
    size_t offset;
    const char *extension;
    VkStructureType type;
    bool is_core;
} OPTIONAL[] = {
#define FEATURE_ROW(member, type, tag, extension, is_core)                                         \
    {offsetof(Features, member), extension, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##tag, is_core},
    OPTIONAL_FEATURES(FEATURE_ROW)
#undef FEATURE_ROW
};

bool device_has_extension(const Device *device, const char *name)
{
    for (size_t i = 0; i < device->extensions.count; i++) {
        if (strcmp(device->extensions.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* The same name in memory that lasts, or NULL. To turn on every extension would bring in those that
 * exclude one another, or that change the code. */
static const char *wanted_extension(const char *name)
{
    static const char needed_by_acceleration_structures[] = "VK_KHR_deferred_host_operations";
    for (size_t i = 0; i < COUNT_OF(OPTIONAL); i++) {
        if (strcmp(name, OPTIONAL[i].extension) == 0) {
            return OPTIONAL[i].extension;
        }
    }
    return strcmp(name, needed_by_acceleration_structures) == 0 ? needed_by_acceleration_structures
                                                                : extension_for_shaders(name);
}

static void query_extensions(Device *device)
{
    uint32_t count = 0;
    device->vk->EnumerateDeviceExtensionProperties(device->physical, NULL, &count, NULL);
    VkExtensionProperties *all = allocated(calloc(count + 1, sizeof *all));
    device->vk->EnumerateDeviceExtensionProperties(device->physical, NULL, &count, all);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = wanted_extension(all[i].extensionName);
        if (name) {
            VECTOR_PUSH(&device->extensions, name);
        }
    }
    free(all);
}

/* Puts a structure after the head of a chain. */
static void chain(void **next, void *structure, VkStructureType type)
{
    const VkBaseOutStructure start = {type, *next};
    memcpy(structure, &start, sizeof start);
    *next = structure;
}

static void query_features(Device *device)
{
    Features *features = &device->features;
    void **next = &features->core.pNext;
    features->core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    chain(next, &features->v11, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
    chain(next, &features->v12, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    for (size_t i = 0; i < COUNT_OF(OPTIONAL); i++) {
        if ((OPTIONAL[i].is_core && device->properties.apiVersion >= VK_API_VERSION_1_3) ||
            device_has_extension(device, OPTIONAL[i].extension)) {
            chain(next, (char *)features + OPTIONAL[i].offset, OPTIONAL[i].type);
        }
    }
    device->vk->GetPhysicalDeviceFeatures2(device->physical, &features->core);
    features->core.features.robustBufferAccess = VK_FALSE;
    features->v11.protectedMemory = VK_FALSE;
}

void device_query(Device *device, Vulkan *vk, uint32_t index)
{
    *device = (Device){.vk = vk, .physical = vk->devices[index]};
    vk->GetPhysicalDeviceProperties(device->physical, &device->properties);
    if (device->properties.apiVersion < VK_API_VERSION_1_2) {
        return;
    }
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    chain(&all.pNext, &device->v11, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
    chain(&all.pNext, &device->v12, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES);
    vk->GetPhysicalDeviceProperties2(device->physical, &all);
    query_extensions(device);
    query_features(device);
}

bool device_create(Device *device, Verdict *verdict)
{
    const float priority = 0;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &device->features.core,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = (uint32_t)device->extensions.count,
        .ppEnabledExtensionNames = device->extensions.items,
    };
    return VULKAN_CALL(device->vk, verdict, CreateDevice, device->physical, &info, NULL,
                       &device->handle);
}

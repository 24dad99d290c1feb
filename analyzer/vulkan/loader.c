#include "analyzer/vulkan/loader.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

static const char *result_meaning(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of memory";
    case VK_ERROR_INITIALIZATION_FAILED: return "initialisation failed";
    case VK_ERROR_LAYER_NOT_PRESENT: return "a layer is not installed";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "no driver could be loaded";
    default: return "failed";
    }
}

bool vulkan_check(Vulkan *vk, VkResult result, const char *call, Verdict *verdict)
{
    if (vk->objection.status != STATUS_OK) {
        *verdict = vk->objection;
        vk->objection = (Verdict){0};
        return false;
    }
    return result == VK_SUCCESS || refuse(verdict, STATUS_FAILED, "%s: %s (VkResult %d)", call,
                                          result_meaning(result), result);
}

/* Khronos's layer starts with the rule's name, and with handles that differ from run to run. */
static const char *after_handles(const char *message)
{
    const char *id = strstr(message, "MessageID");
    const char *bar = id ? strstr(id, "| ") : NULL;
    return bar ? bar + strlen("| ") : message;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL note_objection(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *objection)
{
    (void)severity;
    (void)type;
    if (((Verdict *)objection)->status == STATUS_OK) {
        refuse(objection, STATUS_FAILED, "validation layer: %s: %s",
               data->pMessageIdName ? data->pMessageIdName : "error",
               after_handles(data->pMessage));
    }
    return VK_TRUE;
}

static bool listen_to_layers(Vulkan *vk, VkInstance instance, Verdict *verdict)
{
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = note_objection,
        .pUserData = &vk->objection,
    };
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    return VULKAN_CALL(vk, verdict, CreateDebugUtilsMessengerEXT, instance, &info, NULL,
                       &messenger);
}

static bool create_instance(Vulkan *vk, PFN_vkGetInstanceProcAddr find, VkInstance *instance,
                            Verdict *verdict)
{
    /* The loader itself offers this extension, whatever the driver. */
    const char *const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pApplicationName = "shaderstat",
                                           .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &application,
                                       .enabledExtensionCount = 1,
                                       .ppEnabledExtensionNames = &extension};
    const PFN_vkCreateInstance create = (PFN_vkCreateInstance)find(NULL, "vkCreateInstance");
    return vulkan_check(vk, create(&info, NULL, instance), "vkCreateInstance", verdict);
}

bool vulkan_open(Vulkan *vk, Verdict *verdict)
{
    *vk = (Vulkan){0};
    dup2(STDERR_FILENO, STDOUT_FILENO);
    void *library = dlopen("libvulkan.so.1", RTLD_NOW);
    void *symbol = library ? dlsym(library, "vkGetInstanceProcAddr") : NULL;
    if (!symbol) {
        return refuse(verdict, STATUS_FAILED, "cannot load Vulkan: %s", dlerror());
    }
    PFN_vkGetInstanceProcAddr find = NULL;
    memcpy((void *)&find, (const void *)&symbol, sizeof find);
    VkInstance instance = VK_NULL_HANDLE;
    if (!create_instance(vk, find, &instance, verdict)) {
        return false;
    }
#define FIND_FUNCTION(name) vk->name = (PFN_vk##name)find(instance, "vk" #name);
    VULKAN_FUNCTIONS(FIND_FUNCTION)
#undef FIND_FUNCTION
    vk->device_count = MAX_DEVICES;
    /* The loader fails when its drivers find no hardware. */
    if (vk->EnumeratePhysicalDevices(instance, &vk->device_count, vk->devices) < 0 ||
        vk->device_count == 0) {
        return refuse(verdict, STATUS_FAILED, "Vulkan's drivers find no device");
    }
    return listen_to_layers(vk, instance, verdict);
}

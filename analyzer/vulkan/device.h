/* What a physical device offers to shaders, and a logical device that has all of it turned on but
 * robust access, which would add bounds checks to the code. */
#ifndef ANALYZER_VULKAN_DEVICE_H
#define ANALYZER_VULKAN_DEVICE_H

#include "analyzer/vulkan/loader.h"
#include "reports/memory.h"

/* X(member, type, structure type, extension, whether Vulkan 1.3 has it without that) */
#define OPTIONAL_FEATURES(X)                                                                       \
    X(statistics, PipelineExecutablePropertiesFeaturesKHR,                                         \
      PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, "VK_KHR_pipeline_executable_properties", false) \
    X(demote, ShaderDemoteToHelperInvocationFeatures, SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES, \
      "VK_EXT_shader_demote_to_helper_invocation", true)                                           \
    X(terminate, ShaderTerminateInvocationFeatures, SHADER_TERMINATE_INVOCATION_FEATURES,          \
      "VK_KHR_shader_terminate_invocation", true)                                                  \
    X(dot_product, ShaderIntegerDotProductFeatures, SHADER_INTEGER_DOT_PRODUCT_FEATURES,           \
      "VK_KHR_shader_integer_dot_product", true)                                                   \
    X(zeroed_memory, ZeroInitializeWorkgroupMemoryFeatures,                                        \
      ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES, "VK_KHR_zero_initialize_workgroup_memory", true)  \
    X(maintenance4, Maintenance4Features, MAINTENANCE_4_FEATURES, "VK_KHR_maintenance4", true)     \
    X(float_atomics, ShaderAtomicFloatFeaturesEXT, SHADER_ATOMIC_FLOAT_FEATURES_EXT,               \
      "VK_EXT_shader_atomic_float", false)                                                         \
    X(float_atomics2, ShaderAtomicFloat2FeaturesEXT, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT,           \
      "VK_EXT_shader_atomic_float2", false)                                                        \
    X(image_atomics, ShaderImageAtomicInt64FeaturesEXT, SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT,    \
      "VK_EXT_shader_image_atomic_int64", false)                                                   \
    X(clock, ShaderClockFeaturesKHR, SHADER_CLOCK_FEATURES_KHR, "VK_KHR_shader_clock", false)      \
    X(acceleration, AccelerationStructureFeaturesKHR, ACCELERATION_STRUCTURE_FEATURES_KHR,         \
      "VK_KHR_acceleration_structure", false)                                                      \
    X(ray_query, RayQueryFeaturesKHR, RAY_QUERY_FEATURES_KHR, "VK_KHR_ray_query", false)           \
    X(ray_tracing, RayTracingPipelineFeaturesKHR, RAY_TRACING_PIPELINE_FEATURES_KHR,               \
      "VK_KHR_ray_tracing_pipeline", false)                                                        \
    X(ray_maintenance, RayTracingMaintenance1FeaturesKHR, RAY_TRACING_MAINTENANCE_1_FEATURES_KHR,  \
      "VK_KHR_ray_tracing_maintenance1", false)                                                    \
    X(shading_rate, FragmentShadingRateFeaturesKHR, FRAGMENT_SHADING_RATE_FEATURES_KHR,            \
      "VK_KHR_fragment_shading_rate", false)                                                       \
    X(barycentrics, FragmentShaderBarycentricFeaturesKHR,                                          \
      FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR, "VK_KHR_fragment_shader_barycentric", false)       \
    X(interlock, FragmentShaderInterlockFeaturesEXT, FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT,       \
      "VK_EXT_fragment_shader_interlock", false)                                                   \
    X(derivatives, ComputeShaderDerivativesFeaturesNV, COMPUTE_SHADER_DERIVATIVES_FEATURES_NV,     \
      "VK_NV_compute_shader_derivatives", false)                                                   \
    X(feedback, TransformFeedbackFeaturesEXT, TRANSFORM_FEEDBACK_FEATURES_EXT,                     \
      "VK_EXT_transform_feedback", false)                                                          \
    X(explicit_layout, WorkgroupMemoryExplicitLayoutFeaturesKHR,                                   \
      WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR, "VK_KHR_workgroup_memory_explicit_layout",    \
      false)                                                                                       \
    X(uniform_flow, ShaderSubgroupUniformControlFlowFeaturesKHR,                                   \
      SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR,                                           \
      "VK_KHR_shader_subgroup_uniform_control_flow", false)                                        \
    X(early_and_late, ShaderEarlyAndLateFragmentTestsFeaturesAMD,                                  \
      SHADER_EARLY_AND_LATE_FRAGMENT_TESTS_FEATURES_AMD,                                           \
      "VK_AMD_shader_early_and_late_fragment_tests", false)                                        \
    X(integer_functions, ShaderIntegerFunctions2FeaturesINTEL,                                     \
      SHADER_INTEGER_FUNCTIONS_2_FEATURES_INTEL, "VK_INTEL_shader_integer_functions2", false)

/* A structure that the device does not know stays zero. */
typedef struct {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
#define FEATURE_MEMBER(member, type, tag, extension, is_core) VkPhysicalDevice##type member;
    OPTIONAL_FEATURES(FEATURE_MEMBER)
#undef FEATURE_MEMBER
} Features;

typedef struct {
    Vulkan *vk;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    /* From here on, all is zero for a device older than Vulkan 1.2. */
    VkPhysicalDeviceVulkan11Properties v11;
    VkPhysicalDeviceVulkan12Properties v12;
    Features features;
    VECTOR(const char *) extensions; /* those that it has, and that matter to shaders */
    VkDevice handle;                 /* once it is created */
} Device;

/* It must not move afterwards. */
void device_query(Device *device, Vulkan *vk, uint32_t index);
bool device_has_extension(const Device *device, const char *name);
bool device_create(Device *device, Verdict *verdict);

#endif

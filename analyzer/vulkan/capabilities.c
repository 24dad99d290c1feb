#include "analyzer/vulkan/capabilities.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

typedef struct {
    const char *spirv, *vulkan;
    uint32_t core_since; /* the Vulkan version that needs no extension for it, or 0 */
} Extension;

#define SAME_NAME(name)                                                                            \
    {                                                                                              \
        "SPV_" #name, "VK_" #name, 0                                                               \
    }

static const Extension EXTENSIONS[] = {
    {"SPV_KHR_variable_pointers", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_shader_draw_parameters", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_8bit_storage", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_16bit_storage", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_float_controls", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_storage_buffer_storage_class", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_multiview", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_device_group", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_vulkan_memory_model", NULL, VK_API_VERSION_1_2},
    {"SPV_KHR_physical_storage_buffer", NULL, VK_API_VERSION_1_2},
    {"SPV_EXT_descriptor_indexing", NULL, VK_API_VERSION_1_2},
    {"SPV_EXT_shader_viewport_index_layer", "VK_EXT_shader_viewport_index_layer",
     VK_API_VERSION_1_2},
    {"SPV_EXT_demote_to_helper_invocation", "VK_EXT_shader_demote_to_helper_invocation",
     VK_API_VERSION_1_3},
    {"SPV_KHR_non_semantic_info", "VK_KHR_shader_non_semantic_info", VK_API_VERSION_1_3},
    {"SPV_KHR_terminate_invocation", "VK_KHR_shader_terminate_invocation", VK_API_VERSION_1_3},
    {"SPV_KHR_subgroup_uniform_control_flow", "VK_KHR_shader_subgroup_uniform_control_flow",
     VK_API_VERSION_1_3},
    {"SPV_KHR_integer_dot_product", "VK_KHR_shader_integer_dot_product", VK_API_VERSION_1_3},
    {"SPV_KHR_post_depth_coverage", "VK_EXT_post_depth_coverage", 0},
    {"SPV_KHR_shader_ballot", "VK_EXT_shader_subgroup_ballot", 0},
    {"SPV_KHR_subgroup_vote", "VK_EXT_shader_subgroup_vote", 0},
    {"SPV_KHR_ray_tracing", "VK_KHR_ray_tracing_pipeline", 0},
    {"SPV_KHR_ray_cull_mask", "VK_KHR_ray_tracing_maintenance1", 0},
    {"SPV_EXT_shader_image_int64", "VK_EXT_shader_image_atomic_int64", 0},
    {"SPV_EXT_shader_atomic_float_add", "VK_EXT_shader_atomic_float", 0},
    {"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float2", 0},
    {"SPV_EXT_shader_atomic_float16_add", "VK_EXT_shader_atomic_float2", 0},
    {"SPV_EXT_fragment_fully_covered", "VK_EXT_conservative_rasterization", 0},
    {"SPV_INTEL_shader_integer_functions2", "VK_INTEL_shader_integer_functions2", 0},
    SAME_NAME(KHR_shader_clock),
    SAME_NAME(KHR_ray_query),
    SAME_NAME(KHR_fragment_shading_rate),
    SAME_NAME(KHR_fragment_shader_barycentric),
    SAME_NAME(KHR_workgroup_memory_explicit_layout),
    SAME_NAME(EXT_shader_stencil_export),
    SAME_NAME(EXT_fragment_shader_interlock),
    SAME_NAME(NV_compute_shader_derivatives),
    SAME_NAME(GOOGLE_hlsl_functionality1),
    SAME_NAME(GOOGLE_user_type),
    SAME_NAME(GOOGLE_decorate_string),
    SAME_NAME(AMD_shader_explicit_vertex_parameter),
    SAME_NAME(AMD_gcn_shader),
    SAME_NAME(AMD_gpu_shader_half_float),
    SAME_NAME(AMD_gpu_shader_int16),
    SAME_NAME(AMD_shader_ballot),
    SAME_NAME(AMD_shader_fragment_mask),
    SAME_NAME(AMD_shader_image_load_store_lod),
    SAME_NAME(AMD_shader_trinary_minmax),
    SAME_NAME(AMD_texture_gather_bias_lod),
    SAME_NAME(AMD_shader_early_and_late_fragment_tests),
};

/* A capability may have several rows, and any one is enough. All of a row must hold. */
typedef struct {
    const char *name;
    uint32_t capability;
    uint32_t bits; /* of the word at `offset` in a Device, if not 0 */
    size_t offset;
    const char *extension;
} Capability;

#define ALWAYS(name)                                                                               \
    {                                                                                              \
#name, SpvCapability##name, 0, 0, NULL                                                     \
    }
#define WITH(name, extension)                                                                      \
    {                                                                                              \
#name, SpvCapability##name, 0, 0, "VK_" #extension                                         \
    }
#define BITS(name, member, bits)                                                                   \
    {                                                                                              \
#name, SpvCapability##name, bits, offsetof(Device, member), NULL                           \
    }
#define FEATURE(name, member) BITS(name, features.member, VK_TRUE)
#define CORE(name, member) FEATURE(name, core.features.member)
#define INDEXING(name) FEATURE(name, v12.shader##name)
#define SUBGROUP(name, bit)                                                                        \
    BITS(name, v11.subgroupSupportedOperations, VK_SUBGROUP_FEATURE_##bit##_BIT)
#define FLOAT_CONTROL(name)                                                                        \
    BITS(name, v12.shader##name##Float16, VK_TRUE),                                                \
        BITS(name, v12.shader##name##Float32, VK_TRUE),                                            \
        BITS(name, v12.shader##name##Float64, VK_TRUE)

static const Capability CAPABILITIES[] = {
    ALWAYS(Matrix),
    ALWAYS(Shader),
    ALWAYS(InputAttachment),
    ALWAYS(Sampled1D),
    ALWAYS(Image1D),
    ALWAYS(SampledBuffer),
    ALWAYS(ImageBuffer),
    ALWAYS(ImageQuery),
    ALWAYS(DerivativeControl),
    ALWAYS(StorageImageExtendedFormats),
    ALWAYS(DeviceGroup),
    ALWAYS(ShaderNonUniform),
    CORE(Geometry, geometryShader),
    CORE(Tessellation, tessellationShader),
    CORE(Float64, shaderFloat64),
    CORE(Int64, shaderInt64),
    CORE(Int16, shaderInt16),
    CORE(TessellationPointSize, shaderTessellationAndGeometryPointSize),
    CORE(GeometryPointSize, shaderTessellationAndGeometryPointSize),
    CORE(ImageGatherExtended, shaderImageGatherExtended),
    CORE(StorageImageMultisample, shaderStorageImageMultisample),
    CORE(ImageMSArray, shaderStorageImageMultisample),
    CORE(UniformBufferArrayDynamicIndexing, shaderUniformBufferArrayDynamicIndexing),
    CORE(SampledImageArrayDynamicIndexing, shaderSampledImageArrayDynamicIndexing),
    CORE(StorageBufferArrayDynamicIndexing, shaderStorageBufferArrayDynamicIndexing),
    CORE(StorageImageArrayDynamicIndexing, shaderStorageImageArrayDynamicIndexing),
    CORE(ClipDistance, shaderClipDistance),
    CORE(CullDistance, shaderCullDistance),
    CORE(ImageCubeArray, imageCubeArray),
    CORE(SampledCubeArray, imageCubeArray),
    CORE(SampleRateShading, sampleRateShading),
    CORE(InterpolationFunction, sampleRateShading),
    CORE(SparseResidency, shaderResourceResidency),
    CORE(MinLod, shaderResourceMinLod),
    CORE(MultiViewport, multiViewport),
    CORE(StorageImageReadWithoutFormat, shaderStorageImageReadWithoutFormat),
    WITH(StorageImageReadWithoutFormat, KHR_format_feature_flags2),
    CORE(StorageImageWriteWithoutFormat, shaderStorageImageWriteWithoutFormat),
    WITH(StorageImageWriteWithoutFormat, KHR_format_feature_flags2),
    FEATURE(DrawParameters, v11.shaderDrawParameters),
    FEATURE(MultiView, v11.multiview),
    FEATURE(VariablePointersStorageBuffer, v11.variablePointersStorageBuffer),
    FEATURE(VariablePointers, v11.variablePointers),
    FEATURE(StorageBuffer16BitAccess, v11.storageBuffer16BitAccess),
    FEATURE(UniformAndStorageBuffer16BitAccess, v11.uniformAndStorageBuffer16BitAccess),
    FEATURE(StoragePushConstant16, v11.storagePushConstant16),
    FEATURE(StorageInputOutput16, v11.storageInputOutput16),
    FEATURE(StorageBuffer8BitAccess, v12.storageBuffer8BitAccess),
    FEATURE(UniformAndStorageBuffer8BitAccess, v12.uniformAndStorageBuffer8BitAccess),
    FEATURE(StoragePushConstant8, v12.storagePushConstant8),
    FEATURE(Float16, v12.shaderFloat16),
    WITH(Float16, AMD_gpu_shader_half_float),
    FEATURE(Int8, v12.shaderInt8),
    FEATURE(Int64Atomics, v12.shaderBufferInt64Atomics),
    FEATURE(Int64Atomics, v12.shaderSharedInt64Atomics),
    FEATURE(Int64ImageEXT, image_atomics.shaderImageInt64Atomics),
    FEATURE(ShaderViewportIndex, v12.shaderOutputViewportIndex),
    FEATURE(ShaderLayer, v12.shaderOutputLayer),
    FEATURE(VulkanMemoryModel, v12.vulkanMemoryModel),
    FEATURE(VulkanMemoryModelDeviceScope, v12.vulkanMemoryModelDeviceScope),
    FEATURE(PhysicalStorageBufferAddresses, v12.bufferDeviceAddress),
    FEATURE(RuntimeDescriptorArray, v12.runtimeDescriptorArray),
    INDEXING(InputAttachmentArrayDynamicIndexing),
    INDEXING(UniformTexelBufferArrayDynamicIndexing),
    INDEXING(StorageTexelBufferArrayDynamicIndexing),
    INDEXING(UniformBufferArrayNonUniformIndexing),
    INDEXING(SampledImageArrayNonUniformIndexing),
    INDEXING(StorageBufferArrayNonUniformIndexing),
    INDEXING(StorageImageArrayNonUniformIndexing),
    INDEXING(InputAttachmentArrayNonUniformIndexing),
    INDEXING(UniformTexelBufferArrayNonUniformIndexing),
    INDEXING(StorageTexelBufferArrayNonUniformIndexing),
    SUBGROUP(GroupNonUniform, BASIC),
    SUBGROUP(GroupNonUniformVote, VOTE),
    SUBGROUP(GroupNonUniformArithmetic, ARITHMETIC),
    SUBGROUP(GroupNonUniformBallot, BALLOT),
    SUBGROUP(GroupNonUniformShuffle, SHUFFLE),
    SUBGROUP(GroupNonUniformShuffleRelative, SHUFFLE_RELATIVE),
    SUBGROUP(GroupNonUniformClustered, CLUSTERED),
    SUBGROUP(GroupNonUniformQuad, QUAD),
    FLOAT_CONTROL(DenormPreserve),
    FLOAT_CONTROL(DenormFlushToZero),
    FLOAT_CONTROL(SignedZeroInfNanPreserve),
    FLOAT_CONTROL(RoundingModeRTE),
    FLOAT_CONTROL(RoundingModeRTZ),
    FEATURE(AtomicFloat16AddEXT, float_atomics2.shaderBufferFloat16AtomicAdd),
    FEATURE(AtomicFloat16AddEXT, float_atomics2.shaderSharedFloat16AtomicAdd),
    FEATURE(AtomicFloat32AddEXT, float_atomics.shaderBufferFloat32AtomicAdd),
    FEATURE(AtomicFloat32AddEXT, float_atomics.shaderSharedFloat32AtomicAdd),
    FEATURE(AtomicFloat64AddEXT, float_atomics.shaderBufferFloat64AtomicAdd),
    FEATURE(AtomicFloat64AddEXT, float_atomics.shaderSharedFloat64AtomicAdd),
    FEATURE(AtomicFloat16MinMaxEXT, float_atomics2.shaderBufferFloat16AtomicMinMax),
    FEATURE(AtomicFloat16MinMaxEXT, float_atomics2.shaderSharedFloat16AtomicMinMax),
    FEATURE(AtomicFloat32MinMaxEXT, float_atomics2.shaderBufferFloat32AtomicMinMax),
    FEATURE(AtomicFloat32MinMaxEXT, float_atomics2.shaderSharedFloat32AtomicMinMax),
    FEATURE(AtomicFloat64MinMaxEXT, float_atomics2.shaderBufferFloat64AtomicMinMax),
    FEATURE(AtomicFloat64MinMaxEXT, float_atomics2.shaderSharedFloat64AtomicMinMax),
    FEATURE(DemoteToHelperInvocation, demote.shaderDemoteToHelperInvocation),
    FEATURE(DotProduct, dot_product.shaderIntegerDotProduct),
    FEATURE(DotProductInputAll, dot_product.shaderIntegerDotProduct),
    FEATURE(DotProductInput4x8Bit, dot_product.shaderIntegerDotProduct),
    FEATURE(DotProductInput4x8BitPacked, dot_product.shaderIntegerDotProduct),
    FEATURE(RayQueryKHR, ray_query.rayQuery),
    FEATURE(RayTraversalPrimitiveCullingKHR, ray_query.rayQuery),
    FEATURE(RayTracingKHR, ray_tracing.rayTracingPipeline),
    FEATURE(RayCullMaskKHR, ray_maintenance.rayTracingMaintenance1),
    FEATURE(FragmentShadingRateKHR, shading_rate.pipelineFragmentShadingRate),
    FEATURE(FragmentBarycentricKHR, barycentrics.fragmentShaderBarycentric),
    FEATURE(FragmentShaderSampleInterlockEXT, interlock.fragmentShaderSampleInterlock),
    FEATURE(FragmentShaderPixelInterlockEXT, interlock.fragmentShaderPixelInterlock),
    FEATURE(FragmentShaderShadingRateInterlockEXT, interlock.fragmentShaderShadingRateInterlock),
    FEATURE(ComputeDerivativeGroupQuadsNV, derivatives.computeDerivativeGroupQuads),
    FEATURE(ComputeDerivativeGroupLinearNV, derivatives.computeDerivativeGroupLinear),
    FEATURE(TransformFeedback, feedback.transformFeedback),
    FEATURE(GeometryStreams, feedback.geometryStreams),
    FEATURE(WorkgroupMemoryExplicitLayoutKHR, explicit_layout.workgroupMemoryExplicitLayout),
    FEATURE(WorkgroupMemoryExplicitLayout8BitAccessKHR,
            explicit_layout.workgroupMemoryExplicitLayout8BitAccess),
    FEATURE(WorkgroupMemoryExplicitLayout16BitAccessKHR,
            explicit_layout.workgroupMemoryExplicitLayout16BitAccess),
    FEATURE(IntegerFunctions2INTEL, integer_functions.shaderIntegerFunctions2),
    WITH(ShaderClockKHR, KHR_shader_clock),
    WITH(StencilExportEXT, EXT_shader_stencil_export),
    WITH(SubgroupBallotKHR, EXT_shader_subgroup_ballot),
    WITH(SubgroupVoteKHR, EXT_shader_subgroup_vote),
    WITH(ShaderViewportIndexLayerEXT, EXT_shader_viewport_index_layer),
    WITH(SampleMaskPostDepthCoverage, EXT_post_depth_coverage),
    WITH(FragmentFullyCoveredEXT, EXT_conservative_rasterization),
    WITH(Groups, AMD_shader_ballot),
    WITH(ImageReadWriteLodAMD, AMD_shader_image_load_store_lod),
    WITH(ImageGatherBiasLodAMD, AMD_texture_gather_bias_lod),
    WITH(FragmentMaskAMD, AMD_shader_fragment_mask),
};

const char *extension_for_shaders(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        if (EXTENSIONS[i].vulkan && strcmp(name, EXTENSIONS[i].vulkan) == 0) {
            return EXTENSIONS[i].vulkan;
        }
    }
    for (size_t i = 0; i < COUNT_OF(CAPABILITIES); i++) {
        if (CAPABILITIES[i].extension && strcmp(name, CAPABILITIES[i].extension) == 0) {
            return CAPABILITIES[i].extension;
        }
    }
    return NULL;
}

static bool takes_extension(const Device *device, const char *name, Verdict *verdict)
{
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        const Extension *known = &EXTENSIONS[i];
        if (strcmp(name, known->spirv) == 0) {
            return (known->core_since && device->properties.apiVersion >= known->core_since) ||
                   (known->vulkan && device_has_extension(device, known->vulkan)) ||
                   refuse(verdict, STATUS_UNSUPPORTED, "the device lacks %s", name);
        }
    }
    return refuse(verdict, STATUS_UNSUPPORTED, "shaderstat cannot turn on %s", name);
}

static bool meets(const Device *device, const Capability *row)
{
    uint32_t word = 0;
    memcpy(&word, (const char *)device + row->offset, sizeof word);
    return (word & row->bits) == row->bits &&
           (!row->extension || device_has_extension(device, row->extension));
}

static bool takes_capability(const Device *device, uint32_t capability, Verdict *verdict)
{
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(CAPABILITIES); i++) {
        if (CAPABILITIES[i].capability != capability) {
            continue;
        }
        if (meets(device, &CAPABILITIES[i])) {
            return true;
        }
        name = CAPABILITIES[i].name;
    }
    return name ? refuse(verdict, STATUS_UNSUPPORTED, "the device lacks the capability %s", name)
                : refuse(verdict, STATUS_UNSUPPORTED, "shaderstat cannot turn on capability %u",
                         capability);
}

static bool takes_subgroups(const Device *device, const StageCode *code, uint32_t capability,
                            Verdict *verdict)
{
    const bool is_subgroup = capability >= SpvCapabilityGroupNonUniform &&
                             capability <= SpvCapabilityGroupNonUniformQuad;
    return !is_subgroup || (device->v11.subgroupSupportedStages & stage_bit(code->stage)) ||
           refuse(verdict, STATUS_UNSUPPORTED,
                  "the device lacks subgroup operations in the %s stage", stage_name(code->stage));
}

bool device_takes_code(const Device *device, const StageCode *code, Verdict *verdict)
{
    const uint32_t newest = device->properties.apiVersion >= VK_API_VERSION_1_3 ? 0x10600 : 0x10500;
    bool takes = code->version <= newest ||
                 refuse(verdict, STATUS_UNSUPPORTED, "the device lacks SPIR-V %u.%u",
                        code->version >> 16, code->version >> 8 & 0xff);
    /* Extensions come first, since they bring their names along. */
    for (uint32_t i = 0; takes && i < code->extensions.count; i++) {
        takes = takes_extension(device, code->extensions.items[i], verdict);
    }
    for (uint32_t i = 0; takes && i < code->capabilities.count; i++) {
        takes = takes_capability(device, code->capabilities.items[i], verdict) &&
                takes_subgroups(device, code, code->capabilities.items[i], verdict);
    }
    return takes;
}

VkShaderStageFlagBits stage_bit(Stage stage)
{
    return stage == STAGE_VERTEX     ? VK_SHADER_STAGE_VERTEX_BIT
           : stage == STAGE_FRAGMENT ? VK_SHADER_STAGE_FRAGMENT_BIT
                                     : VK_SHADER_STAGE_COMPUTE_BIT;
}

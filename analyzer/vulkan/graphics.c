#include "analyzer/vulkan/graphics.h"

#include "analyzer/vulkan/limits.h"

enum { ATTRIBUTE_ALIGNMENT = 16, TWO_VIEWS = 0x3 };

typedef struct {
    VkAttachmentDescription items[2 * MAX_LOCATIONS + 1];
    uint32_t count;
    VkSampleCountFlagBits samples;
} Attachments;

/* Every device has four samples. */
static VkSampleCountFlagBits sample_count(const Reflection *reflection)
{
    return reflection->needs & NEEDS_MULTISAMPLING ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
}

static VkAttachmentReference attach(Attachments *attachments, VkFormat format)
{
    attachments->items[attachments->count] = (VkAttachmentDescription){
        .format = format,
        .samples = attachments->samples,
        .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
        .finalLayout = VK_IMAGE_LAYOUT_GENERAL,
    };
    return (VkAttachmentReference){attachments->count++, VK_IMAGE_LAYOUT_GENERAL};
}

static void attach_slots(Attachments *attachments, const SlotList *slots,
                         VkAttachmentReference *references)
{
    for (uint32_t i = 0; i < slots_end(slots); i++) {
        references[i] = (VkAttachmentReference){.attachment = VK_ATTACHMENT_UNUSED};
    }
    for (uint32_t i = 0; i < slots->count; i++) {
        references[slots->items[i].index] = attach(attachments, slots->items[i].format);
    }
}

/* Every device has one of the two. */
static VkFormat depth_stencil_format(const Device *device)
{
    return format_can_attach(device, VK_FORMAT_D32_SFLOAT_S8_UINT) ? VK_FORMAT_D32_SFLOAT_S8_UINT
                                                                   : VK_FORMAT_D24_UNORM_S8_UINT;
}

bool create_render_pass(Pipeline *pipeline, Verdict *verdict)
{
    const Device *device = pipeline->device;
    const Reflection *reflection = pipeline->reflection;
    Attachments attachments = {.samples = sample_count(reflection)};
    VkAttachmentReference colours[MAX_LOCATIONS];
    VkAttachmentReference inputs[MAX_LOCATIONS];
    VkAttachmentReference depth = {.attachment = VK_ATTACHMENT_UNUSED};
    attach_slots(&attachments, &reflection->colours, colours);
    attach_slots(&attachments, &reflection->input_attachments, inputs);
    if (reflection->needs & (NEEDS_DEPTH | NEEDS_STENCIL)) {
        depth = attach(&attachments, depth_stencil_format(device));
    }
    const VkSubpassDescription subpass = {
        .inputAttachmentCount = slots_end(&reflection->input_attachments),
        .pInputAttachments = inputs,
        .colorAttachmentCount = slots_end(&reflection->colours),
        .pColorAttachments = colours,
        .pDepthStencilAttachment = &depth,
    };
    const uint32_t views = TWO_VIEWS;
    const VkRenderPassMultiviewCreateInfo multiview = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
        .subpassCount = 1,
        .pViewMasks = &views};
    const VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .pNext = reflection->needs & NEEDS_MULTIVIEW ? &multiview : NULL,
        .attachmentCount = attachments.count,
        .pAttachments = attachments.items,
        .subpassCount = 1,
        .pSubpasses = &subpass,
    };
    return VULKAN_CALL(device->vk, verdict, CreateRenderPass, device->handle, &info, NULL,
                       &pipeline->render_pass);
}

typedef struct {
    VkVertexInputBindingDescription buffer;
    VkVertexInputAttributeDescription attributes[MAX_LOCATIONS];
    VkPipelineVertexInputStateCreateInfo state;
} VertexInput;

/* The attributes lie interleaved in one buffer. */
static void describe_vertices(VertexInput *input, const SlotList *attributes)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < attributes->count; i++) {
        const Slot *slot = &attributes->items[i];
        input->attributes[i] =
            (VkVertexInputAttributeDescription){slot->index, 0, slot->format, offset};
        offset +=
            (slot->size + ATTRIBUTE_ALIGNMENT - 1) / ATTRIBUTE_ALIGNMENT * ATTRIBUTE_ALIGNMENT;
    }
    input->buffer = (VkVertexInputBindingDescription){.stride = offset};
    input->state = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = attributes->count > 0,
        .pVertexBindingDescriptions = &input->buffer,
        .vertexAttributeDescriptionCount = attributes->count,
        .pVertexAttributeDescriptions = input->attributes,
    };
}

typedef struct {
    VkPipelineColorBlendAttachmentState attachments[MAX_LOCATIONS];
    VkPipelineColorBlendStateCreateInfo state;
} Blending;

static void describe_blending(Blending *blending, const Reflection *reflection)
{
    const uint32_t count = slots_end(&reflection->colours);
    for (uint32_t i = 0; i < count; i++) {
        const bool is_dual = reflection->needs & NEEDS_DUAL_SOURCE;
        blending->attachments[i] = (VkPipelineColorBlendAttachmentState){
            .blendEnable = is_dual,
            .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = is_dual ? VK_BLEND_FACTOR_SRC1_COLOR : VK_BLEND_FACTOR_ZERO,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = is_dual ? VK_BLEND_FACTOR_SRC1_ALPHA : VK_BLEND_FACTOR_ZERO,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                              VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
        };
    }
    blending->state = (VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = count,
        .pAttachments = blending->attachments,
    };
}

static VkPipelineDepthStencilStateCreateInfo describe_tests(uint32_t needs)
{
    const VkStencilOpState stencil = {.passOp = VK_STENCIL_OP_REPLACE,
                                      .compareOp = VK_COMPARE_OP_ALWAYS,
                                      .compareMask = UINT8_MAX,
                                      .writeMask = UINT8_MAX};
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = (needs & NEEDS_DEPTH) != 0,
        .depthWriteEnable = (needs & NEEDS_DEPTH) != 0,
        .depthCompareOp = VK_COMPARE_OP_LESS,
        .stencilTestEnable = (needs & NEEDS_STENCIL) != 0,
        .front = stencil,
        .back = stencil,
    };
}

static VkPipelineDynamicStateCreateInfo describe_dynamic_state(uint32_t needs)
{
    static const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                            VK_DYNAMIC_STATE_FRAGMENT_SHADING_RATE_KHR};
    return (VkPipelineDynamicStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = needs & NEEDS_SHADING_RATE ? 3 : 2,
        .pDynamicStates = states,
    };
}

bool create_graphics_pipeline(Pipeline *pipeline, VkPipelineCreateFlags flags, Verdict *verdict)
{
    static const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    static const VkPipelineRasterizationStateCreateInfo rasterisation = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const Reflection *reflection = pipeline->reflection;
    const uint32_t needs = reflection->needs;
    VertexInput vertices;
    Blending blending;
    describe_vertices(&vertices, &reflection->attributes);
    describe_blending(&blending, reflection);
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = needs & NEEDS_POINTS ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                                         : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    };
    const VkPipelineMultisampleStateCreateInfo multisampling = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = sample_count(reflection),
        .sampleShadingEnable = (needs & NEEDS_SAMPLE_SHADING) != 0,
        .minSampleShading = 1,
    };
    const VkPipelineDepthStencilStateCreateInfo tests = describe_tests(needs);
    const VkPipelineDynamicStateCreateInfo dynamic = describe_dynamic_state(needs);
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .flags = flags,
        .stageCount = COUNT_OF(pipeline->stages),
        .pStages = pipeline->stages,
        .pVertexInputState = &vertices.state,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterisation,
        .pMultisampleState = &multisampling,
        .pDepthStencilState = &tests,
        .pColorBlendState = &blending.state,
        .pDynamicState = &dynamic,
        .layout = pipeline->layout,
        .renderPass = pipeline->render_pass,
    };
    const Device *device = pipeline->device;
    return VULKAN_CALL(device->vk, verdict, CreateGraphicsPipelines, device->handle,
                       pipeline->cache, 1, &info, NULL, &pipeline->handle);
}

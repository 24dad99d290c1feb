/* What a Vulkan pipeline must offer one entry point, derived from its module alone: the layout,
 * the vertex attributes, the attachments, and a partner stage that keeps its inputs or outputs
 * alive. Nothing here calls Vulkan or knows a device, so the caller holds the result against the
 * device's limits. It is safe on any bytes. */
#ifndef ANALYZER_REFLECT_REFLECT_H
#define ANALYZER_REFLECT_REFLECT_H

#include <vulkan/vulkan_core.h>

#include "core/base/list.h"
#include "core/ir/stage.h"

/* Four times what devices have. Locations and input attachment indices lie below it. */
#define MAX_LOCATIONS 128

/* Host-order words as vkCreateShaderModule takes them, and what they announce. */
typedef struct {
    const uint32_t *words;
    size_t size;      /* in bytes */
    uint32_t version; /* as in the header: 0x10300 is SPIR-V 1.3 */
    const char *entry;
    Stage stage;
    LIST(uint32_t) capabilities; /* SpvCapability values */
    LIST(const char *) extensions;
} StageCode;

/* Variables that alias one binding are one of these, with the greatest count. */
typedef struct {
    uint32_t set, binding;
    VkDescriptorType type;
    uint32_t count;  /* the least that serves */
    bool is_unsized; /* a runtime array: `count` covers its constant indices, and is 2 or more */
} DescriptorBinding;

/* A vertex attribute, a colour attachment or an input attachment, in a format that fits. */
typedef struct {
    uint32_t index; /* the location, or the input attachment's index */
    VkFormat format;
    uint32_t size; /* of an attribute, in bytes: at most 32 */
} Slot;

typedef LIST(Slot) SlotList; /* by rising index, which may leave gaps */

/* State without which a pipeline is invalid, or its driver may drop a part of the shader. */
typedef enum {
    NEEDS_POINTS = 1 << 0,         /* the topology; the vertex stage then writes a point size */
    NEEDS_MULTISAMPLING = 1 << 1,  /* more than one sample in each attachment */
    NEEDS_SAMPLE_SHADING = 1 << 2, /* always with NEEDS_MULTISAMPLING */
    NEEDS_MULTIVIEW = 1 << 3,
    NEEDS_DUAL_SOURCE = 1 << 4, /* blending of colour attachment 0 with SRC1 factors */
    NEEDS_DEPTH = 1 << 5,       /* an attachment, with its test and writes on */
    NEEDS_STENCIL = 1 << 6,
    NEEDS_SHADING_RATE = 1 << 7, /* a fragment shading rate that is not fixed at 1x1 */
} PipelineNeed;

/* All but `shader`, `bindings` and `push_constant_size` hold for both stages together. The partner
 * uses no descriptors, push constants or vertex attributes. */
typedef struct {
    StageCode shader;
    StageCode partner;                /* without words for a compute shader */
    LIST(DescriptorBinding) bindings; /* those that are used, by set and then binding */
    uint32_t push_constant_size;      /* from offset 0, in whole words; 0 if none are used */
    SlotList attributes, colours, input_attachments;
    uint32_t varying_locations; /* one more than the last location between the two stages */
    uint32_t needs;             /* PipelineNeed bits */
    uint32_t workgroup_size[3]; /* of a compute shader, without specialisation */
    uint64_t workgroup_bytes;   /* the least shared memory that it uses */
} Reflection;

typedef struct Reflector Reflector;

/* Returns NULL when there is no memory. */
Reflector *reflector_new(void);
void reflector_free(Reflector *reflector);

/* Takes an index as compiler_entry does. The bytes may be in either order and at any alignment.
 * Stages other than vertex, fragment and compute are OUTCOME_UNSUPPORTED. The result may point
 * into the bytes, and lasts until the next call. */
Outcome reflect(Reflector *reflector, const void *bytes, size_t size, size_t entry,
                Reflection *reflection);

/* The feature or the cause, after any outcome but OUTCOME_OK. */
const char *reflector_message(const Reflector *reflector);

#endif

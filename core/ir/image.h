/* The operands of the nodes that have OP_IMAGE. Such a node holds only those that are present, in
 * this order, and its `literal` has a bit for each. */
#ifndef CORE_IR_IMAGE_H
#define CORE_IR_IMAGE_H

#include "core/ir/ir.h"

typedef enum {
    IMAGE_HANDLE, /* a sampled image to sample or gather; else an image */
    IMAGE_COORDINATE,
    IMAGE_REFERENCE, /* for a depth comparison */
    IMAGE_COMPONENT, /* to gather */
    IMAGE_TEXEL,     /* to write */
    IMAGE_BIAS,
    IMAGE_LEVEL,
    IMAGE_DX,
    IMAGE_DY,
    IMAGE_OFFSET,
    IMAGE_OFFSETS, /* an array of four, to gather */
    IMAGE_SAMPLE,
    IMAGE_MIN_LEVEL,
    IMAGE_LAYER, /* if lowering has taken it out of the coordinate */
    IMAGE_OPERAND_COUNT
} ImageOperand;

/* NULL where absent. */
typedef struct {
    Node *at[IMAGE_OPERAND_COUNT];
} ImageOperands;

ImageOperands ir_image_operands(const Node *node);
void ir_set_image_operands(Module *module, Node *node, const ImageOperands *operands);

/* The image type of an image or a sampled image. */
static inline const Type *ir_image_type(const Node *handle)
{
    return handle->type->kind == TYPE_SAMPLED_IMAGE ? handle->type->element : handle->type;
}

/* How many coordinates a sample takes, the layer aside: 3 for a cube. */
uint32_t image_dimensions(ImageShape shape);
/* How many components a size query gives, the layers among them. */
uint32_t image_size_components(ImageShape shape);

#endif

#include "core/ir/image.h"

ImageOperands ir_image_operands(const Node *node)
{
    ImageOperands operands = {0};
    for (uint32_t i = 0, next = 0; i < IMAGE_OPERAND_COUNT; i++) {
        if (node->literal >> i & 1) {
            operands.at[i] = node->args[next++];
        }
    }
    return operands;
}

void ir_set_image_operands(Module *module, Node *node, const ImageOperands *operands)
{
    Node *present[IMAGE_OPERAND_COUNT];
    uint32_t count = 0;
    node->literal = 0;
    for (uint32_t i = 0; i < IMAGE_OPERAND_COUNT; i++) {
        if (operands->at[i]) {
            present[count++] = operands->at[i];
            node->literal |= 1U << i;
        }
    }
    ir_resize_args(module, node, count);
    memcpy(node->args, present, count * sizeof(Node *));
}

uint32_t image_dimensions(ImageShape shape)
{
    switch (shape.dim) {
    case SpvDim1D:
    case SpvDimBuffer: return 1;
    case SpvDim3D:
    case SpvDimCube: return 3;
    default: return 2;
    }
}

uint32_t image_size_components(ImageShape shape)
{
    return (shape.dim == SpvDimCube ? 2 : image_dimensions(shape)) + shape.arrayed;
}

#include "core/lower/textures.h"

#include "core/lower/hlsl/lower_hlsl.h"

static const Type *image_type(Module *module, const Type *texel, ImageShape shape)
{
    if (shape.dim == SpvDimRect || shape.dim > SpvDimSubpassData) {
        UNSUPPORTED(module, "rectangle and tile images");
    }
    return type_image(module, texel, shape);
}

static void adapt(const Builder *builder, const Node *node, const Type *image, Node **at)
{
    Module *module = builder->module;
    if (node->flags & NODE_SPARSE) {
        UNSUPPORTED(module, "sparse images");
    }
    if (image->image.storage && at[IMAGE_LEVEL]) {
        UNSUPPORTED(module, "storage images at a chosen level");
    }
    if (node->op == OP_GATHER && (at[IMAGE_BIAS] || at[IMAGE_LEVEL])) {
        UNSUPPORTED(module, "gathers with a bias or a level");
    }
    if (at[IMAGE_COMPONENT]) {
        at[IMAGE_COMPONENT] = ir_default(at[IMAGE_COMPONENT]);
    }
    if ((at[IMAGE_COMPONENT] && !ir_is_constant(at[IMAGE_COMPONENT])) ||
        (at[IMAGE_OFFSETS] && !ir_is_constant(at[IMAGE_OFFSETS]))) {
        UNSUPPORTED(module, "gathers whose component or four offsets vary");
    }
}

static Node *narrow_texel(const Builder *builder, Node *node, void *context)
{
    (void)context;
    Module *module = builder->module;
    if (!hlsl_has_scalar_texels(node->args[0]->type)) {
        return NULL;
    }
    if (node->op == OP_IMAGE_WRITE) {
        ImageOperands operands = ir_image_operands(node);
        operands.at[IMAGE_TEXEL] = build_extract(builder, operands.at[IMAGE_TEXEL], 0);
        ir_set_image_operands(module, node, &operands);
        return NULL;
    }
    const Type *scalar = node->type->scalar;
    Node *red = build_copy(builder, node, scalar);
    Node *zero = ir_zero(module, scalar);
    Node *one =
        scalar->kind == TYPE_FLOAT ? ir_float(module, scalar, 1) : ir_constant(module, scalar, 1);
    return BUILD(builder, OP_CONSTRUCT, node->type, red, zero, zero, one);
}

void hlsl_lower_textures(Module *module)
{
    static const TextureRules rules = {
        .image_type = image_type, .adapt = adapt, .has_comparison_samplers = true};
    lower_textures(module, &rules);
    ir_rewrite_ops(module, OPS(OP_IMAGE_READ, OP_IMAGE_WRITE), narrow_texel, NULL);
}

/* What Metal allows of textures, and of the ways to read them. */
#include "core/lower/textures.h"

#include "core/lower/msl/lower_msl.h"

static const char *missing_shape(ImageShape shape)
{
    if (shape.dim == SpvDimRect) {
        return "rectangle textures";
    }
    if (shape.arrayed && (shape.dim == SpvDim3D || shape.dim == SpvDimBuffer)) {
        return "arrays of 3D textures or texel buffers";
    }
    if ((shape.depth || shape.multisampled) && shape.dim != SpvDim2D &&
        (shape.dim != SpvDimCube || shape.multisampled)) {
        return "depth or multisampled textures that are not 2D";
    }
    return shape.multisampled && (shape.access & ACCESS_WRITE) ? "writing multisampled images"
                                                               : NULL;
}

static const Type *image_type(Module *module, const Type *texel, ImageShape shape)
{
    const char *missing = missing_shape(shape);
    if (missing || (texel->bits != 32 && (texel->bits != 16 || shape.depth))) {
        UNSUPPORTED(module, "%s", missing ? missing : "images with 8- or 64-bit texels");
    }
    /* Metal leaves the format to the host, so textures that differ only in it have one type. */
    shape.format = SpvImageFormatUnknown;
    return type_image(module, texel, shape);
}

static const char *missing_access(const Node *node, ImageShape shape, Node *const *at)
{
    const bool is_sampling = at[IMAGE_HANDLE]->type->kind == TYPE_SAMPLED_IMAGE;
    const bool has_level = at[IMAGE_BIAS] || at[IMAGE_LEVEL] || at[IMAGE_DX];
    const Node *component = at[IMAGE_COMPONENT];
    if ((node->flags & NODE_SPARSE) &&
        (shape.dim == SpvDim1D || shape.dim == SpvDimBuffer || at[IMAGE_OFFSETS] ||
         (shape.depth && !at[IMAGE_REFERENCE]) ||
         (!at[IMAGE_REFERENCE] && node->type->members[1].type->count != 4))) {
        return "this way of reading a sparse image";
    }
    if (is_sampling && (shape.multisampled || shape.storage || shape.dim == SpvDimBuffer ||
                        (shape.dim == SpvDimCube && (at[IMAGE_OFFSET] || at[IMAGE_OFFSETS])))) {
        return "this way of sampling";
    }
    if (is_sampling && shape.dim == SpvDim1D && at[IMAGE_OFFSET]) {
        return "offsets in 1D textures";
    }
    if (node->op != OP_GATHER) {
        return at[IMAGE_OFFSETS] ? "this way of sampling" : NULL;
    }
    if (has_level || (shape.dim != SpvDim2D && shape.dim != SpvDimCube)) {
        return "gathering at a level, or from 1D or 3D textures";
    }
    const bool is_known =
        !component || (component->op == OP_CONSTANT && component->bits <= (shape.depth ? 0 : 3));
    return is_known ? NULL : "gathering a component that is not constant";
}

static void adapt(const Builder *builder, const Node *node, const Type *image, Node **at)
{
    const char *missing = missing_access(node, image->image, at);
    if (missing) {
        UNSUPPORTED(builder->module, "%s", missing);
    }
}

/* Each offset gives the texel that a gather there would put last. */
static Node *gather_apart(const Builder *builder, const Node *node, ImageOperands operands)
{
    Node *offsets = operands.at[IMAGE_OFFSETS];
    Node *texels[4];
    operands.at[IMAGE_OFFSETS] = NULL;
    for (uint32_t i = 0; i < COUNT_OF(texels); i++) {
        operands.at[IMAGE_OFFSET] =
            build_with_sign(builder, build_extract(builder, offsets, i), TYPE_INT);
        Node *gather = build(builder, OP_GATHER, node->type, 0, NULL);
        ir_set_image_operands(builder->module, gather, &operands);
        texels[i] = build_extract(builder, gather, 3);
    }
    return build_construct(builder, node->type, texels);
}

/* Texels and layers are numbered without a sign. */
static Node *lower_operands(const Builder *builder, Node *node, void *context)
{
    (void)context;
    if (node->op == OP_TEXEL_POINTER) {
        node->args[1] = build_with_sign(builder, node->args[1], TYPE_UINT);
    }
    if (!ir_is(node, OP_IMAGE)) {
        return NULL;
    }
    ImageOperands operands = ir_image_operands(node);
    Node **at = operands.at;
    Node *layer = at[IMAGE_LAYER];
    if (type_is_integer(at[IMAGE_COORDINATE]->type)) {
        at[IMAGE_COORDINATE] = build_with_sign(builder, at[IMAGE_COORDINATE], TYPE_UINT);
    } else if (layer) {
        at[IMAGE_LAYER] =
            BUILD(builder, OP_S_MAX, layer->type, layer, ir_zero(builder->module, layer->type));
    }
    if (at[IMAGE_OFFSETS]) {
        return gather_apart(builder, node, operands);
    }
    ir_set_image_operands(builder->module, node, &operands);
    return NULL;
}

void msl_lower_textures(Module *module)
{
    static const TextureRules rules = {.image_type = image_type,
                                       .adapt = adapt,
                                       .separates_layer = true,
                                       .fetches_attachments = true,
                                       .declares_coherence = true};
    lower_textures(module, &rules);
    ir_rewrite_ops(module, OPS_AND(OP_IMAGE, OP_TEXEL_POINTER), lower_operands, NULL);
}

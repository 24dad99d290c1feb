/* The operands and the result of one access to an image. */
#include "core/lower/textures.h"

void build_projection(const Builder *builder, uint32_t dimensions, Node **at)
{
    Node *coordinate = build_prefix(builder, at[IMAGE_COORDINATE], dimensions);
    Node *divisor = build_extract(builder, at[IMAGE_COORDINATE], dimensions);
    at[IMAGE_COORDINATE] = BUILD(builder, OP_F_DIV, coordinate->type, coordinate,
                                 build_splat(builder, divisor, dimensions));
    if (at[IMAGE_REFERENCE]) {
        at[IMAGE_REFERENCE] = BUILD(builder, OP_F_DIV, divisor->type, at[IMAGE_REFERENCE], divisor);
    }
}

static void lower_sampling(const Builder *builder, const TextureRules *rules, const Node *node,
                           const Type *image, Node **at)
{
    const uint32_t dimensions = image_dimensions(image->image);
    const bool keeps_layer = image->image.arrayed && !rules->separates_layer;
    Node *whole = at[IMAGE_COORDINATE];
    if (node->flags & NODE_PROJECTIVE) {
        build_projection(builder, dimensions, at);
    } else {
        at[IMAGE_COORDINATE] = build_prefix(builder, whole, dimensions + keeps_layer);
    }
    if (image->image.arrayed && !keeps_layer) {
        Node *layer = build_extract(builder, whole, dimensions);
        layer = BUILD(builder, OP_ROUND_EVEN, layer->type, layer);
        at[IMAGE_LAYER] = BUILD(builder, OP_F_TO_S, type_i32(builder->module), layer);
    }
    if (at[IMAGE_OFFSET]) {
        at[IMAGE_OFFSET] = build_with_sign(builder, at[IMAGE_OFFSET], TYPE_INT);
    }
}

static Node *fragment_position(const Builder *builder, Node **input)
{
    Module *module = builder->module;
    if (!*input) {
        *input = ir_new_builtin(module, SPACE_INPUT, type_vector(module, type_f32(module), 4),
                                SpvBuiltInFragCoord, "position");
    }
    Node *position = build_prefix(builder, build_load(builder, *input), 2);
    return BUILD(builder, OP_F_TO_S, type_vector(module, type_i32(module), 2), position);
}

Node *build_whole_texel(const Builder *builder, Node *texel, const Type *scalar)
{
    texel = scalar->kind == TYPE_FLOAT ? texel : build_with_sign(builder, texel, scalar->kind);
    Node *zero = ir_zero(builder->module, texel->type->scalar);
    const Type *type = type_vector(builder->module, zero->type, 4);
    return texel->type == type ? texel
                               : build(builder, OP_CONSTRUCT, type, 5 - texel->type->count,
                                       (Node *const[]){texel, zero, zero, zero});
}

static void lower_texel_access(const Builder *builder, const TextureRules *rules, const Type *image,
                               Node **at)
{
    const ImageShape shape = image->image;
    const uint32_t dimensions = image_dimensions(shape);
    /* The third coordinate of a cube counts the faces of all its layers. */
    const bool has_layer = shape.arrayed && shape.dim != SpvDimCube;
    Node *whole = at[IMAGE_COORDINATE];
    Node *coordinate = build_prefix(builder, whole, dimensions);
    Node *layer = has_layer ? build_extract(builder, whole, dimensions) : NULL;
    if (at[IMAGE_OFFSET]) {
        coordinate = BUILD(builder, OP_ADD, coordinate->type, coordinate, at[IMAGE_OFFSET]);
    }
    if (rules->separates_layer) {
        at[IMAGE_LAYER] = layer;
    } else if (layer) {
        const Type *type = type_vector(builder->module, layer->type, dimensions + 1);
        coordinate = at[IMAGE_OFFSET] ? BUILD(builder, OP_CONSTRUCT, type, coordinate, layer)
                                      : build_prefix(builder, whole, type->count);
    }
    at[IMAGE_COORDINATE] = coordinate;
    at[IMAGE_OFFSET] = NULL;
    if (shape.multisampled || shape.dim == SpvDimBuffer) {
        at[IMAGE_LEVEL] = NULL;
    } else if (!shape.storage && shape.dim != SpvDimSubpassData && !at[IMAGE_LEVEL]) {
        at[IMAGE_LEVEL] = ir_zero(builder->module, type_i32(builder->module));
    }
    if (at[IMAGE_TEXEL]) {
        at[IMAGE_TEXEL] = build_whole_texel(builder, at[IMAGE_TEXEL], image->element);
    }
}

Node *build_whole_access(const Builder *builder, const Node *node, Op op, const Type *image,
                         const ImageOperands *operands, uint32_t flags)
{
    Module *module = builder->module;
    const bool keeps_type = op == OP_IMAGE_WRITE || (node->flags & NODE_SPARSE);
    const bool is_comparison = operands->at[IMAGE_REFERENCE] && op != OP_GATHER;
    const Type *type = type_vector(module, image->element, is_comparison ? 1 : 4);
    Node *access = build(builder, op, keeps_type ? node->type : type, 0, NULL);
    access->flags = flags;
    ir_set_image_operands(module, access, operands);
    if (keeps_type) {
        return access;
    }
    if (node->type->bits != type->bits) {
        UNSUPPORTED(module, "images whose texels are not 32 bits wide");
    }
    Node *texel = build_prefix(builder, access, node->type->count);
    return type_is_integer(type) ? build_with_sign(builder, texel, node->type->scalar->kind)
                                 : texel;
}

/* Coordinates, levels and the like may be halves in SPIR-V, but not in the languages. */
static void widen_halves(const Builder *builder, Node **at)
{
    Module *module = builder->module;
    for (ImageOperand i = IMAGE_COORDINATE; i < IMAGE_OPERAND_COUNT; i++) {
        const Type *type = at[i] && i != IMAGE_TEXEL ? at[i]->type : NULL;
        if (type && type->bits == 16 && type->scalar->kind == TYPE_FLOAT) {
            at[i] = BUILD(builder, OP_F_CONVERT, type_vector(module, type_f32(module), type->count),
                          at[i]);
        }
    }
}

Node *lower_image_access(const Builder *builder, const TextureRules *rules, const Node *node,
                         Node *handle, Node **position)
{
    const Type *image = ir_image_type(handle);
    const bool is_attachment = ir_image_type(node->args[0])->image.dim != image->image.dim &&
                               ir_image_type(node->args[0])->image.dim == SpvDimSubpassData;
    ImageOperands operands = ir_image_operands(node);
    Node **at = operands.at;
    at[IMAGE_HANDLE] = handle;
    if (is_attachment) {
        at[IMAGE_COORDINATE] = fragment_position(builder, position);
    }
    /* GLSL has no other way to ask for level 0 of some shadow samplers. */
    if (image->image.depth && at[IMAGE_DX] && ir_is_zero(at[IMAGE_DX]) &&
        ir_is_zero(at[IMAGE_DY])) {
        at[IMAGE_DX] = at[IMAGE_DY] = NULL;
        at[IMAGE_LEVEL] = ir_zero(builder->module, type_f32(builder->module));
    }
    widen_halves(builder, at);
    rules->adapt(builder, node, image, at);
    if (handle->type->kind == TYPE_SAMPLED_IMAGE) {
        lower_sampling(builder, rules, node, image, at);
    } else {
        lower_texel_access(builder, rules, image, at);
    }
    return build_whole_access(builder, node, is_attachment ? OP_FETCH : node->op, image, &operands,
                              node->flags & ~(uint32_t)NODE_PROJECTIVE);
}

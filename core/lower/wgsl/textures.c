/* What WGSL allows of textures, and of the ways to read them. */
#include "core/lower/textures.h"
#include "core/lower/wgsl/lower_wgsl.h"

#define LOWEST_OFFSET (-8)
#define HIGHEST_OFFSET 7

const char *wgsl_format_name(SpvImageFormat format)
{
    static const char *const names[SpvImageFormatR64i + 1] = {
        [SpvImageFormatRgba32f] = "rgba32float",
        [SpvImageFormatRgba16f] = "rgba16float",
        [SpvImageFormatR32f] = "r32float",
        [SpvImageFormatRgba8] = "rgba8unorm",
        [SpvImageFormatRgba8Snorm] = "rgba8snorm",
        [SpvImageFormatRg32f] = "rg32float",
        [SpvImageFormatRg16f] = "rg16float",
        [SpvImageFormatR11fG11fB10f] = "rg11b10ufloat",
        [SpvImageFormatR16f] = "r16float",
        [SpvImageFormatRgba16] = "rgba16unorm",
        [SpvImageFormatRgb10A2] = "rgb10a2unorm",
        [SpvImageFormatRg16] = "rg16unorm",
        [SpvImageFormatRg8] = "rg8unorm",
        [SpvImageFormatR16] = "r16unorm",
        [SpvImageFormatR8] = "r8unorm",
        [SpvImageFormatRgba16Snorm] = "rgba16snorm",
        [SpvImageFormatRg16Snorm] = "rg16snorm",
        [SpvImageFormatRg8Snorm] = "rg8snorm",
        [SpvImageFormatR16Snorm] = "r16snorm",
        [SpvImageFormatR8Snorm] = "r8snorm",
        [SpvImageFormatRgba32i] = "rgba32sint",
        [SpvImageFormatRgba16i] = "rgba16sint",
        [SpvImageFormatRgba8i] = "rgba8sint",
        [SpvImageFormatR32i] = "r32sint",
        [SpvImageFormatRg32i] = "rg32sint",
        [SpvImageFormatRg16i] = "rg16sint",
        [SpvImageFormatRg8i] = "rg8sint",
        [SpvImageFormatR16i] = "r16sint",
        [SpvImageFormatR8i] = "r8sint",
        [SpvImageFormatRgba32ui] = "rgba32uint",
        [SpvImageFormatRgba16ui] = "rgba16uint",
        [SpvImageFormatRgba8ui] = "rgba8uint",
        [SpvImageFormatR32ui] = "r32uint",
        [SpvImageFormatRgb10a2ui] = "rgb10a2uint",
        [SpvImageFormatRg32ui] = "rg32uint",
        [SpvImageFormatRg16ui] = "rg16uint",
        [SpvImageFormatRg8ui] = "rg8uint",
        [SpvImageFormatR16ui] = "r16uint",
        [SpvImageFormatR8ui] = "r8uint",
    };
    return names[format];
}

static TypeKind format_kind(SpvImageFormat format)
{
    return format < SpvImageFormatRgba32i    ? TYPE_FLOAT
           : format < SpvImageFormatRgba32ui ? TYPE_INT
                                             : TYPE_UINT;
}

static void refuse_if(const Module *module, bool holds, const char *feature)
{
    if (holds) {
        UNSUPPORTED(module, "%s", feature);
    }
}

static const char *missing_shape(const Module *module, ImageShape shape)
{
    if (shape.dim == SpvDimBuffer || shape.dim == SpvDimRect) {
        return shape.dim == SpvDimBuffer ? "texel buffers" : "rectangle textures";
    }
    if (shape.arrayed && (shape.multisampled || shape.dim == SpvDim1D || shape.dim == SpvDim3D)) {
        return shape.multisampled ? "multisampled texture arrays" : "1D and 3D texture arrays";
    }
    if ((shape.depth || shape.multisampled) && shape.dim != SpvDim2D &&
        (shape.dim != SpvDimCube || shape.multisampled)) {
        return "depth or multisampled textures that are not 2D";
    }
    if (!shape.storage) {
        return NULL;
    }
    if (shape.multisampled || shape.dim == SpvDimCube) {
        return shape.multisampled ? "multisampled storage images" : "cube storage images";
    }
    if (!wgsl_format_name(shape.format)) {
        return shape.format ? "64-bit images" : "storage images without a format";
    }
    const bool in_vertex = module->entry.function && module->entry.stage == STAGE_VERTEX;
    return in_vertex && (shape.access & ACCESS_WRITE) ? "writing memory in a vertex shader" : NULL;
}

static const Type *image_type(Module *module, const Type *texel, ImageShape shape)
{
    const char *missing = missing_shape(module, shape);
    refuse_if(module, missing != NULL, missing);
    refuse_if(module, texel->bits != 32, "images whose texels are not 32 bits wide");
    const TypeKind kind = shape.storage ? format_kind(shape.format) : texel->kind;
    if ((kind == TYPE_FLOAT) != (texel->kind == TYPE_FLOAT)) {
        INVALID(module, "an image's format or use does not suit its texel type");
    }
    return type_image(module, type_scalar(module, kind, 32), shape);
}

static void check_offset(Module *module, const Node *offset)
{
    refuse_if(module, !ir_is_constant(offset), "texture offsets that are not constant");
    refuse_if(module, offset->type->count == 1, "offsets in 1D textures");
    for (uint32_t i = 0; i < offset->type->count; i++) {
        const int64_t value = ir_signed_value(ir_constant_part(module, offset, i));
        refuse_if(module, value < LOWEST_OFFSET || value > HIGHEST_OFFSET,
                  "texture offsets outside -8 to 7");
    }
}

static void check_sampling(Module *module, const Node *node, const Type *image, Node *const *at)
{
    const bool has_chosen_level =
        at[IMAGE_BIAS] || at[IMAGE_DX] || (at[IMAGE_LEVEL] && !ir_is_zero(at[IMAGE_LEVEL]));
    refuse_if(module, at[IMAGE_MIN_LEVEL], "clamping the level of detail");
    refuse_if(module, at[IMAGE_OFFSETS], "gathering at four offsets");
    refuse_if(module, image->image.depth && has_chosen_level,
              "depth textures with a bias, gradients or a level other than 0");
    refuse_if(module, image->element->kind != TYPE_FLOAT && node->op != OP_GATHER,
              "sampling integer textures");
    refuse_if(module, image->image.dim == SpvDim1D && (at[IMAGE_BIAS] || at[IMAGE_DX]),
              "1D textures with a bias or gradients");
    refuse_if(module,
              image->image.multisampled || image->image.storage ||
                  (image->image.dim == SpvDimCube && at[IMAGE_OFFSET]),
              "this way of sampling");
    if (node->op == OP_GATHER) {
        const Node *component = at[IMAGE_COMPONENT];
        refuse_if(module, at[IMAGE_BIAS] || at[IMAGE_LEVEL] || at[IMAGE_DX],
                  "gathering at a level");
        refuse_if(module,
                  component && (component->op != OP_CONSTANT ||
                                component->bits > (image->image.depth ? 0 : 3)),
                  "gathering a component that is not constant");
    }
    if (at[IMAGE_OFFSET]) {
        check_offset(module, at[IMAGE_OFFSET]);
    }
}

static void adapt(const Builder *builder, const Node *node, const Type *image, Node **at)
{
    Module *module = builder->module;
    refuse_if(module, node->flags & NODE_SPARSE, "sparse images");
    if (at[IMAGE_HANDLE]->type->kind == TYPE_SAMPLED_IMAGE) {
        check_sampling(module, node, image, at);
    } else {
        refuse_if(module, image->image.dim == SpvDimCube, "fetching from a cube");
        refuse_if(module, image->image.storage && at[IMAGE_LEVEL], "levels of storage images");
    }
}

static Node *check_operation(const Builder *builder, Node *node, void *context)
{
    (void)context;
    refuse_if(builder->module, node->op == OP_TEXEL_POINTER, "atomics on images");
    refuse_if(builder->module, node->op == OP_IMAGE_LOD, "querying the level of detail");
    return NULL;
}

void wgsl_lower_textures(Module *module)
{
    static const TextureRules rules = {.image_type = image_type,
                                       .adapt = adapt,
                                       .has_comparison_samplers = true,
                                       .separates_layer = true,
                                       .fetches_attachments = true};
    ir_rewrite_ops(module, OPS(OP_TEXEL_POINTER, OP_IMAGE_LOD), check_operation, NULL);
    lower_textures(module, &rules);
}

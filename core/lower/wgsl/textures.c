/* WGSL has no combined samplers, and declares what SPIR-V leaves to each use: whether a texture
 * holds depth, a sampler compares, and a storage texture is read or written. */
#include "core/ir/image.h"
#include "core/lower/wgsl/lower_wgsl.h"

#define LOWEST_OFFSET (-8)
#define HIGHEST_OFFSET 7

typedef struct {
    bool is_compared, is_filtered;
    uint8_t access;
    Node *texture, *sampler; /* the variables that take its place */
} Usage;

typedef struct {
    Usage *usages; /* by the index of a variable in SPACE_HANDLE */
    Node *position;
} Textures;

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

/* The variable behind a handle's image (`side` 0) or its sampler (`side` 1). */
static Usage *usage_of(const Module *module, const Textures *textures, const Node *handle, int side)
{
    while (handle->op == OP_IMAGE_OF || handle->op == OP_SAMPLED_IMAGE) {
        const bool takes_sampler = side == 1 && handle->op == OP_SAMPLED_IMAGE;
        handle = handle->args[takes_sampler];
    }
    const Node *variable = handle->op == OP_LOAD ? handle->args[0] : handle;
    refuse_if(module, variable->op != OP_VARIABLE || variable->type->space != SPACE_HANDLE,
              "textures or samplers that are chosen or stored at run time");
    return &textures->usages[variable->variable->index];
}

static bool takes_image(const Node *node)
{
    return ir_is(node, OP_IMAGE) || (node->op >= OP_IMAGE_SIZE && node->op <= OP_IMAGE_SAMPLES);
}

static Node *note_usage(const Builder *builder, Node *node, void *context)
{
    Textures *textures = context;
    const Module *module = builder->module;
    refuse_if(module, node->op == OP_TEXEL_POINTER, "atomics on images");
    refuse_if(module, node->op == OP_IMAGE_LOD, "querying the level of detail");
    if (!takes_image(node)) {
        return NULL;
    }
    Usage *image = usage_of(module, textures, node->args[0], 0);
    image->access |= node->op == OP_IMAGE_READ ? ACCESS_READ : 0;
    image->access |= node->op == OP_IMAGE_WRITE ? ACCESS_WRITE : 0;
    if (node->args[0]->type->kind == TYPE_SAMPLED_IMAGE) {
        Usage *sampler = usage_of(module, textures, node->args[0], 1);
        const bool compares = node->literal >> IMAGE_REFERENCE & 1;
        image->is_compared |= compares;
        sampler->is_compared |= compares;
        sampler->is_filtered |= !compares;
    }
    return NULL;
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

static const Type *texture_type(Module *module, const Node *variable, const Usage *usage)
{
    const Type *image = ir_pointee(variable);
    image = image->kind == TYPE_SAMPLED_IMAGE ? image->element : image;
    ImageShape shape = image->image;
    shape.depth = usage->is_compared;
    if (shape.dim == SpvDimSubpassData) {
        shape = (ImageShape){.dim = SpvDim2D, .multisampled = shape.multisampled};
    }
    const bool declared_read_only = variable->variable->decorations.flags & IS_NON_WRITABLE;
    const uint8_t unused_access = declared_read_only ? ACCESS_READ : ACCESS_WRITE;
    shape.access = !shape.storage ? 0 : usage->access ? usage->access : unused_access;
    const char *missing = missing_shape(module, shape);
    refuse_if(module, missing != NULL, missing);
    refuse_if(module, image->element->bits != 32, "images whose texels are not 32 bits wide");
    const TypeKind kind = shape.storage ? format_kind(shape.format) : image->element->kind;
    if ((kind == TYPE_FLOAT) != (image->element->kind == TYPE_FLOAT) ||
        (shape.depth && kind != TYPE_FLOAT)) {
        INVALID(module, "an image's format or use does not suit its texel type");
    }
    return type_image(module, type_scalar(module, kind, 32), shape);
}

static Node *declare_like(Module *module, const Node *old, const Type *type, const char *name)
{
    Node *variable = ir_new_global(module, SPACE_HANDLE, type, name);
    variable->variable->decorations = old->variable->decorations;
    return variable;
}

/* Declares new variables. The old ones, and all that loads them, are left as dead code. */
static void declare_variables(Module *module, const Node *old, Usage *usage)
{
    const TypeKind kind = ir_pointee(old)->kind;
    if (kind != TYPE_SAMPLER) {
        usage->texture = declare_like(module, old, texture_type(module, old, usage), old->name);
    }
    if (kind != TYPE_IMAGE) {
        refuse_if(module, usage->is_compared && usage->is_filtered,
                  "a sampler that is used both to compare and to sample");
        const Type *type = usage->is_compared ? type_comparison_sampler(module)
                                              : type_simple(module, TYPE_SAMPLER);
        const bool is_split = kind == TYPE_SAMPLED_IMAGE && old->name;
        usage->sampler =
            declare_like(module, old, type,
                         is_split ? arena_concat(module->arena, old->name, "_sampler") : old->name);
    }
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

static bool is_zero(const Node *value)
{
    bool parts_are_zero = true;
    for (uint32_t i = 0; value->op == OP_COMPOSITE && i < value->count; i++) {
        parts_are_zero &= is_zero(value->args[i]);
    }
    return ir_is_constant(value) && value->bits == 0 && parts_are_zero;
}

static void check_sampling(Module *module, const Node *node, const Type *image, Node *const *at)
{
    const bool has_chosen_level =
        at[IMAGE_BIAS] || at[IMAGE_DX] || (at[IMAGE_LEVEL] && !is_zero(at[IMAGE_LEVEL]));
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

static void lower_sampling(const Builder *builder, Node *node, const Type *image, Node **at)
{
    Module *module = builder->module;
    /* GLSL has no other way to ask for level 0 of some shadow samplers. */
    if (image->image.depth && at[IMAGE_DX] && is_zero(at[IMAGE_DX]) && is_zero(at[IMAGE_DY])) {
        at[IMAGE_DX] = at[IMAGE_DY] = NULL;
        at[IMAGE_LEVEL] = ir_zero(module, type_f32(module));
    }
    check_sampling(module, node, image, at);
    const uint32_t dimensions = image_dimensions(image->image);
    Node *whole = at[IMAGE_COORDINATE];
    Node *coordinate = build_prefix(builder, whole, dimensions);
    if (node->flags & NODE_PROJECTIVE) {
        Node *divisor = build_extract(builder, whole, dimensions);
        coordinate = BUILD(builder, OP_F_DIV, coordinate->type, coordinate,
                           build_splat(builder, divisor, dimensions));
        if (at[IMAGE_REFERENCE]) {
            at[IMAGE_REFERENCE] =
                BUILD(builder, OP_F_DIV, divisor->type, at[IMAGE_REFERENCE], divisor);
        }
        node->flags &= ~(uint32_t)NODE_PROJECTIVE;
    } else if (image->image.arrayed) {
        Node *layer = build_extract(builder, whole, dimensions);
        layer = BUILD(builder, OP_ROUND_EVEN, layer->type, layer);
        at[IMAGE_LAYER] = BUILD(builder, OP_F_TO_S, type_i32(module), layer);
    }
    at[IMAGE_COORDINATE] = coordinate;
    if (at[IMAGE_OFFSET]) {
        at[IMAGE_OFFSET] = build_with_sign(builder, at[IMAGE_OFFSET], TYPE_INT);
    }
}

/* An input attachment is read as a texture, at the fragment's own position. */
static Node *fragment_position(const Builder *builder, Textures *textures)
{
    Module *module = builder->module;
    if (!textures->position) {
        textures->position = ir_new_global(module, SPACE_INPUT,
                                           type_vector(module, type_f32(module), 4), "position");
        textures->position->variable->decorations =
            (Decorations){.flags = HAS_BUILTIN, .builtin = SpvBuiltInFragCoord};
    }
    Node *position = build_prefix(builder, build_load(builder, textures->position), 2);
    return BUILD(builder, OP_F_TO_S, type_vector(module, type_i32(module), 2), position);
}

static Node *widened_texel(const Builder *builder, Node *texel, const Type *scalar)
{
    texel = scalar->kind == TYPE_FLOAT ? texel : build_with_sign(builder, texel, scalar->kind);
    Node *zero = ir_zero(builder->module, texel->type->scalar);
    const Type *type = type_vector(builder->module, zero->type, 4);
    return texel->type == type ? texel
                               : build(builder, OP_CONSTRUCT, type, 5 - texel->type->count,
                                       (Node *const[]){texel, zero, zero, zero});
}

static void lower_texel_access(const Builder *builder, const Type *image, Node **at)
{
    const uint32_t dimensions = image_dimensions(image->image);
    refuse_if(builder->module, image->image.dim == SpvDimCube, "fetching from a cube");
    refuse_if(builder->module, image->image.storage && at[IMAGE_LEVEL], "levels of storage images");
    Node *whole = at[IMAGE_COORDINATE];
    Node *coordinate = build_prefix(builder, whole, dimensions);
    at[IMAGE_LAYER] = image->image.arrayed ? build_extract(builder, whole, dimensions) : NULL;
    at[IMAGE_COORDINATE] =
        at[IMAGE_OFFSET] ? BUILD(builder, OP_ADD, coordinate->type, coordinate, at[IMAGE_OFFSET])
                         : coordinate;
    at[IMAGE_OFFSET] = NULL;
    if (image->image.storage || image->image.multisampled) {
        at[IMAGE_LEVEL] = NULL;
    } else if (!at[IMAGE_LEVEL]) {
        at[IMAGE_LEVEL] = ir_zero(builder->module, type_i32(builder->module));
    }
    if (at[IMAGE_TEXEL]) {
        at[IMAGE_TEXEL] = widened_texel(builder, at[IMAGE_TEXEL], image->element);
    }
}

/* WGSL gives four components of the texture's own type, whatever the node asked for. */
static Node *rebuild_access(const Builder *builder, const Node *node, Op op, const Type *image,
                            const ImageOperands *operands)
{
    Module *module = builder->module;
    const bool is_comparison = operands->at[IMAGE_REFERENCE] && op != OP_GATHER;
    const Type *type = type_vector(module, image->element, is_comparison ? 1 : 4);
    Node *access = build(builder, op, op == OP_IMAGE_WRITE ? node->type : type, 0, NULL);
    access->flags = node->flags;
    ir_set_image_operands(module, access, operands);
    if (op == OP_IMAGE_WRITE) {
        return access;
    }
    refuse_if(module, node->type->bits != 32, "images whose texels are not 32 bits wide");
    Node *texel = build_prefix(builder, access, node->type->count);
    return type_is_integer(type) ? build_with_sign(builder, texel, node->type->scalar->kind)
                                 : texel;
}

static Node *lower_access(const Builder *builder, Node *node, void *context)
{
    Textures *textures = context;
    Module *module = builder->module;
    if (!takes_image(node)) {
        return NULL;
    }
    refuse_if(module, node->flags & NODE_SPARSE, "sparse images");
    const Node *old = node->args[0];
    Node *texture = build_load(builder, usage_of(module, textures, old, 0)->texture);
    const Type *image = texture->type;
    if (!ir_is(node, OP_IMAGE)) {
        node->args[0] = texture;
        return NULL;
    }
    ImageOperands operands = ir_image_operands(node);
    Node **at = operands.at;
    at[IMAGE_HANDLE] = texture;
    if (old->type->kind == TYPE_SAMPLED_IMAGE) {
        Node *sampler = build_load(builder, usage_of(module, textures, old, 1)->sampler);
        at[IMAGE_HANDLE] =
            BUILD(builder, OP_SAMPLED_IMAGE, type_wrapping(module, TYPE_SAMPLED_IMAGE, image),
                  texture, sampler);
        lower_sampling(builder, node, image, at);
        return rebuild_access(builder, node, node->op, image, &operands);
    }
    const bool is_attachment = old->type->image.dim == SpvDimSubpassData;
    at[IMAGE_COORDINATE] =
        is_attachment ? fragment_position(builder, textures) : at[IMAGE_COORDINATE];
    lower_texel_access(builder, image, at);
    return rebuild_access(builder, node, is_attachment ? OP_FETCH : node->op, image, &operands);
}

void wgsl_lower_textures(Module *module)
{
    if (!module->space_counts[SPACE_HANDLE]) {
        return;
    }
    Textures textures = {.usages =
                             ARENA_ARRAY(module->arena, Usage, module->space_counts[SPACE_HANDLE])};
    ir_rewrite(module, note_usage, &textures);
    const uint32_t count = module->globals.count;
    for (uint32_t i = 0; i < count; i++) {
        const Node *global = module->globals.items[i];
        if (global->type->space == SPACE_HANDLE) {
            declare_variables(module, global, &textures.usages[global->variable->index]);
        }
    }
    ir_rewrite(module, lower_access, &textures);
}

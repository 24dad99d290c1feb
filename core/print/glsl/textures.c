/* Texture and image functions. glsl_lower_textures has given the operands their types. */
#include "core/ir/constant.h"
#include "core/ir/image.h"
#include "core/print/glsl/writer.h"

/* A call in the making. A sparse one goes into a helper, which declares the texel that it writes;
 * its operands are then that helper's parameters, unless they must stay constant. */
typedef struct {
    Printer *printer;
    bool is_in_helper;
    Node *passed[IMAGE_OPERAND_COUNT + 1];
    uint32_t count;
} Call;

static void write_operand(Call *call, Node *operand)
{
    if (call->is_in_helper && !ir_is_constant(operand)) {
        print_char(call->printer, (char)('a' + call->count));
        call->passed[call->count++] = operand;
    } else {
        print_value(call->printer, operand, FORM_ANY);
    }
}

static void add_operand(Call *call, Node *operand)
{
    if (operand) {
        print(call->printer, ", ");
        write_operand(call, operand);
    }
}

static void write_handle(Call *call, Node *handle, bool compares)
{
    Printer *printer = call->printer;
    handle = handle->op == OP_IMAGE_OF ? handle->args[0] : handle;
    if (handle->op != OP_SAMPLED_IMAGE) {
        const ImageShape shape = handle->type->image;
        if (handle->type->kind == TYPE_IMAGE && !shape.storage && shape.dim != SpvDimBuffer) {
            glsl_require(printer, "GL_EXT_samplerless_texture_functions");
        }
        write_operand(call, handle);
        return;
    }
    const bool is_divergent = handle->flags & NODE_NON_UNIFORM;
    glsl_require(printer, is_divergent ? "GL_EXT_nonuniform_qualifier" : NULL);
    print(printer, is_divergent ? "nonuniformEXT(" : "");
    print(printer, glsl_image_name(printer, handle->type->element, "sampler", compares));
    print(printer, "(");
    write_operand(call, handle->args[0]);
    add_operand(call, handle->args[1]);
    print(printer, is_divergent ? "))" : ")");
}

/* Core GLSL has no level or bias for these samplers. */
static bool lacks_levels(ImageShape shape, Node *const *at)
{
    return at[IMAGE_REFERENCE] &&
           (shape.dim == SpvDimCube || (shape.dim == SpvDim2D && shape.arrayed));
}

/* Gradients of zero choose level 0 too. */
static bool takes_zero_gradients(ImageShape shape, Node *const *at)
{
    return lacks_levels(shape, at) && at[IMAGE_LEVEL] && ir_is_zero(at[IMAGE_LEVEL]) &&
           !(shape.dim == SpvDimCube && shape.arrayed);
}

static const char *stem_of(const Node *node, ImageShape shape)
{
    const bool is_sparse = node->flags & NODE_SPARSE;
    switch (node->op) {
    case OP_GATHER: return is_sparse ? "sparseTextureGather" : "textureGather";
    case OP_FETCH: return is_sparse ? "sparseTexelFetch" : "texelFetch";
    case OP_IMAGE_READ: return shape.dim == SpvDimSubpassData ? "subpassLoad" : "imageLoad";
    case OP_IMAGE_WRITE: return "imageStore";
    default: return is_sparse ? "sparseTexture" : "texture";
    }
}

static void write_function(Printer *printer, const Node *node, ImageShape shape, Node *const *at)
{
    const bool has_gradients = at[IMAGE_DX] || takes_zero_gradients(shape, at);
    print(printer, stem_of(node, shape));
    print(printer, node->flags & NODE_PROJECTIVE ? "Proj" : "");
    print(printer, has_gradients ? "Grad" : node->op == OP_SAMPLE_LEVEL ? "Lod" : "");
    print(printer, at[IMAGE_OFFSET] ? "Offset" : at[IMAGE_OFFSETS] ? "Offsets" : "");
    print(printer, at[IMAGE_MIN_LEVEL] ? "Clamp" : "");
    print(printer, at[IMAGE_MIN_LEVEL] || (node->flags & NODE_SPARSE) ? "ARB(" : "(");
}

/* A reference goes into the coordinate, as its third component or later, where it fits. */
static void write_coordinate(Call *call, const Node *node, Node *const *at)
{
    const uint32_t count = at[IMAGE_COORDINATE]->type->count;
    if (!at[IMAGE_REFERENCE] || node->op == OP_GATHER || count == 4) {
        add_operand(call, at[IMAGE_COORDINATE]);
        add_operand(call, at[IMAGE_REFERENCE]);
        return;
    }
    print(call->printer, count == 3 ? ", vec4(" : ", vec3(");
    write_operand(call, at[IMAGE_COORDINATE]);
    print(call->printer, count == 1 ? ", 0.0" : "");
    add_operand(call, at[IMAGE_REFERENCE]);
    print(call->printer, ")");
}

static void write_level(Call *call, const Node *node, ImageShape shape, Node *const *at)
{
    if (takes_zero_gradients(shape, at)) {
        print(call->printer,
              shape.dim == SpvDimCube ? ", vec3(0.0), vec3(0.0)" : ", vec2(0.0), vec2(0.0)");
    } else if (node->op != OP_FETCH) {
        add_operand(call, at[IMAGE_LEVEL]);
    } else if (!shape.multisampled && shape.dim != SpvDimBuffer && shape.dim != SpvDimRect) {
        add_operand(call, at[IMAGE_LEVEL]);
        print(call->printer, at[IMAGE_LEVEL] ? "" : ", 0");
    }
}

static void write_call(Call *call, const Node *node, const char *texel)
{
    Printer *printer = call->printer;
    const ImageOperands operands = ir_image_operands(node);
    Node *const *at = operands.at;
    const ImageShape shape = ir_image_type(node->args[0])->image;
    write_function(printer, node, shape, at);
    write_handle(call, at[IMAGE_HANDLE], at[IMAGE_REFERENCE]);
    if (shape.dim != SpvDimSubpassData) {
        write_coordinate(call, node, at);
    }
    write_level(call, node, shape, at);
    static const ImageOperand middle[] = {IMAGE_DX,     IMAGE_DY,      IMAGE_SAMPLE,   IMAGE_TEXEL,
                                          IMAGE_OFFSET, IMAGE_OFFSETS, IMAGE_MIN_LEVEL};
    for (size_t i = 0; i < COUNT_OF(middle); i++) {
        add_operand(call, at[middle[i]]);
    }
    print(printer, texel);
    add_operand(call, at[IMAGE_BIAS]);
    add_operand(call, at[IMAGE_COMPONENT] && !ir_is_zero(at[IMAGE_COMPONENT]) ? at[IMAGE_COMPONENT]
                                                                              : NULL);
    print(printer, ")");
}

static void write_access(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    write_call(&(Call){.printer = printer}, node, "");
}

static void write_sparse_access(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const Type *image = ir_image_type(node->args[0]);
    const Type *texel = node->type->members[1].type;
    Call call = {.printer = printer, .is_in_helper = true};
    Text *outer = printer_begin_declaration(printer);
    print_type(printer, type_vector(printer->module, image->element, texel->count));
    print(printer, " t;\nint r = ");
    write_call(&call, node, ", t");
    print(printer, ";\nreturn $T(");
    print_type(printer, node->type->members[0].type);
    print(printer, "(r), $M(t));");
    const Spelling spelling = HELPER("sparse", printer_intern(printer, printer->out));
    printer->out = outer;
    const Node passing = {.type = node->type, .args = call.passed, .count = call.count};
    print(printer, printer_helper(printer, &passing, &spelling));
    print_arguments(printer, call.passed, call.count);
}

static void write_query(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const bool is_storage = ir_image_type(node->args[0])->image.storage;
    switch (node->op) {
    case OP_IMAGE_LOD: print(printer, "textureQueryLod("); break;
    case OP_IMAGE_LEVELS: print(printer, "textureQueryLevels("); break;
    case OP_IMAGE_SAMPLES: print(printer, is_storage ? "imageSamples(" : "textureSamples("); break;
    default: print(printer, is_storage ? "imageSize(" : "textureSize(");
    }
    Call call = {.printer = printer};
    write_handle(&call, node->args[0], false);
    add_operand(&call, node->count > 1 && !is_storage ? node->args[1] : NULL);
    print(printer, ")");
}

static bool is_constant_operand(const Node *operand)
{
    return !operand || ir_is_constant(operand) || operand->op == OP_SPECIALISED;
}

static const char *missing_feature(const Node *node, ImageShape shape, Node *const *at)
{

    if (node->op == OP_GATHER && (at[IMAGE_LEVEL] || at[IMAGE_BIAS])) {
        return "gathering at a level";
    }
    if (shape.storage && ((node->flags & NODE_SPARSE) || at[IMAGE_LEVEL])) {
        return "sparse reads of storage images, or their levels";
    }

    if (at[IMAGE_REFERENCE] && at[IMAGE_DX] && shape.dim == SpvDimCube && shape.arrayed) {
        return "comparing with gradients in an array of cubes";
    }
    return is_constant_operand(at[IMAGE_OFFSETS]) && is_constant_operand(at[IMAGE_COMPONENT]) &&
                   (node->op == OP_GATHER || is_constant_operand(at[IMAGE_OFFSET]))
               ? NULL
               : "texel offsets or components that are not constant";
}

Spelling glsl_texture_spelling(Printer *printer, const Node *node)
{
    if (!ir_is(node, OP_IMAGE)) {
        return (Spelling)WRITER(write_query);
    }
    const ImageOperands operands = ir_image_operands(node);
    Node *const *at = operands.at;
    const ImageShape shape = ir_image_type(node->args[0])->image;
    const char *missing = missing_feature(node, shape, at);
    if (missing) {
        UNSUPPORTED(printer->module, "%s", missing);
    }
    if (lacks_levels(shape, at) && !takes_zero_gradients(shape, at) &&
        (at[IMAGE_LEVEL] || (at[IMAGE_BIAS] && shape.arrayed))) {
        glsl_require(printer, "GL_EXT_texture_shadow_lod");
    }
    glsl_require(printer, at[IMAGE_MIN_LEVEL] ? "GL_ARB_sparse_texture_clamp" : NULL);
    if (node->flags & NODE_SPARSE) {
        glsl_require(printer, "GL_ARB_sparse_texture2");
        return (Spelling)WRITER(write_sparse_access);
    }
    return (Spelling)WRITER(write_access);
}

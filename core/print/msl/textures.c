/* Operations on textures. Each is put together as a template, in place or as a helper function. */
#include "core/lower/textures.h"
#include "core/ir/constant.h"
#include "core/print/msl/writer.h"

#define MAX_OPERANDS 10

/* A method's call, while it is being put together. */
typedef struct {
    Text text;
    Node *operands[MAX_OPERANDS];
    uint32_t count;
    bool in_helper, is_sparse;
    const char *before; /* the next argument */
} Method;

/* Adds an operand, and gives what stands for it in the text. */
static const char *operand(Method *method, Node *value)
{
    const uint32_t index = method->count++;
    const char name[] = {(char)('a' + index), '\0'};
    const char marker[] = {index ? '$' : '#', (char)('0' + index), '\0'};
    method->operands[index] = value;
    return arena_concat(method->text.arena, method->in_helper ? name : marker, "");
}

static void add_text(Method *method, const char *first, const char *second, const char *third)
{
    text_add(&method->text, method->before);
    text_add(&method->text, first);
    text_add(&method->text, second);
    text_add(&method->text, third);
    method->before = ", ";
}

static void add_wrapped(Method *method, const char *before, Node *value, const char *after)
{
    if (value) {
        add_text(method, before, operand(method, value), after);
    }
}

static void add_argument(Method *method, Node *value)
{
    add_wrapped(method, "", value, "");
}

static void open_method(Method *method, Node *texture, const char *name)
{
    method->before = "";
    add_text(method, operand(method, texture), method->is_sparse ? ".sparse_" : ".", name);
    text_add_char(&method->text, '(');
    method->before = "";
}

/* `name` is the helper's, if it is one. */
static void finish(Printer *printer, const Node *node, Method *method, const char *name)
{
    const Node call = {
        .op = node->op, .type = node->type, .args = method->operands, .count = method->count};
    if (method->in_helper) {
        msl_call_helper(printer, &call, name, &method->text);
    } else {
        print_template(printer, &call, text_string(&method->text));
    }
}

static void add_level(Method *method, ImageShape shape, Node *const *at)
{
    /* Metal's 1D textures have one level. */
    if (shape.dim == SpvDim1D) {
        return;
    }
    add_wrapped(method, "bias(", at[IMAGE_BIAS], ")");
    add_wrapped(method, "level(", at[IMAGE_LEVEL], ")");
    add_wrapped(method,
                shape.dim == SpvDimCube ? "gradientcube("
                : shape.dim == SpvDim3D ? "gradient3d("
                                        : "gradient2d(",
                at[IMAGE_DX], "");
    add_wrapped(method, "", at[IMAGE_DY], ")");
    add_wrapped(method, "min_lod_clamp(", at[IMAGE_MIN_LEVEL], ")");
}

static void add_sampling(Method *method, const Node *node, ImageShape shape, Node *const *at)
{
    static const char *const names[2][2] = {{"sample", "sample_compare"},
                                            {"gather", "gather_compare"}};
    const uint64_t component = at[IMAGE_COMPONENT] ? at[IMAGE_COMPONENT]->bits : 0;
    open_method(method, at[IMAGE_HANDLE]->args[0],
                names[node->op == OP_GATHER][at[IMAGE_REFERENCE] != NULL]);
    add_argument(method, at[IMAGE_HANDLE]->args[1]);
    add_argument(method, at[IMAGE_COORDINATE]);
    add_argument(method, at[IMAGE_LAYER]);
    add_argument(method, at[IMAGE_REFERENCE]);
    add_level(method, shape, at);
    add_argument(method, at[IMAGE_OFFSET]);
    if (component) {
        const bool lacks_offset = !at[IMAGE_OFFSET] && shape.dim == SpvDim2D;
        add_text(method, lacks_offset ? "int2(0), " : "",
                 "component::", (const char[]){"xyzw"[component], '\0'});
    }
}

/* A coordinate that still has its face or layer, as the arguments that Metal takes. */
static void add_parts(Method *method, ImageShape shape, const char *coordinate)
{
    const bool is_cube = shape.dim == SpvDimCube;
    if (!is_cube && !shape.arrayed) {
        add_text(method, coordinate, "", "");
        return;
    }
    add_text(method, coordinate, shape.dim == SpvDim1D ? ".x" : ".xy", "");
    add_text(method, coordinate, shape.dim == SpvDim1D ? ".y" : ".z",
             is_cube && shape.arrayed ? " % 6" : "");
    if (is_cube && shape.arrayed) {
        add_text(method, coordinate, ".z / 6", "");
    }
}

static void add_texel_access(Method *method, ImageShape shape, Node *const *at)
{
    open_method(method, at[IMAGE_HANDLE], at[IMAGE_TEXEL] ? "write" : "read");
    add_argument(method, at[IMAGE_TEXEL]);
    if (shape.dim == SpvDimCube) {
        add_parts(method, shape, operand(method, at[IMAGE_COORDINATE]));
    } else {
        add_argument(method, at[IMAGE_COORDINATE]);
        add_argument(method, at[IMAGE_LAYER]);
    }
    add_argument(method, at[IMAGE_SAMPLE]);
    if (at[IMAGE_LEVEL] && !ir_is_zero(at[IMAGE_LEVEL]) && shape.dim != SpvDim1D) {
        add_argument(method, at[IMAGE_LEVEL]);
    }
}

static void write_access(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const ImageOperands operands = ir_image_operands(node);
    const ImageShape shape = ir_image_type(node->args[0])->image;
    const bool is_sampling = node->args[0]->op == OP_SAMPLED_IMAGE;
    const bool is_write = node->op == OP_IMAGE_WRITE;
    /* Without a fence, an invocation need not read what it has written itself. */
    const bool needs_fence = is_write && (shape.access & ACCESS_READ);
    const bool widens = shape.depth && !operands.at[IMAGE_REFERENCE] && node->op != OP_GATHER;
    Method method = {.text.arena = printer->module->arena,
                     .in_helper = needs_fence || (!is_sampling && shape.dim == SpvDimCube)};
    if (node->flags & NODE_SPARSE) {
        method.in_helper = method.is_sparse = true;
    }
    text_add(&method.text, method.is_sparse                ? "auto s = "
                           : method.in_helper && !is_write ? "return "
                                                           : "");
    text_add(&method.text, widens ? "float4(" : "");
    if (is_sampling) {
        add_sampling(&method, node, shape, operands.at);
    } else {
        add_texel_access(&method, shape, operands.at);
    }
    text_add(&method.text, widens ? "), 0.0f, 0.0f, 1.0f)" : ")");
    text_add(&method.text, needs_fence ? ";\na.fence();" : method.in_helper ? ";" : "");
    if (method.is_sparse) {
        text_add(&method.text, "\nreturn $T{s.resident(), $M(s.value())};");
    }
    finish(printer, node, &method,
           method.is_sparse ? "sparse"
           : is_write       ? "write_texel"
                            : "read_texel");
}

static void write_size(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    static const char *const sides[] = {"a.get_width(", "a.get_height(", "a.get_depth("};
    const ImageShape shape = node->args[0]->type->image;
    Method method = {
        .text.arena = printer->module->arena, .in_helper = true, .before = "return $T("};
    operand(&method, node->args[0]);
    const bool has_level = node->count > 1 && !ir_is_zero(node->args[1]) && shape.dim != SpvDim1D &&
                           !shape.multisampled && shape.dim != SpvDimBuffer;
    const char *level = has_level ? operand(&method, node->args[1]) : "";
    for (uint32_t i = 0; i < node->type->count - shape.arrayed && i < COUNT_OF(sides); i++) {
        add_text(&method, sides[i], level, ")");
    }
    text_add(&method.text, shape.arrayed ? ", a.get_array_size());" : ");");
    finish(printer, node, &method, "size");
}

static void write_level_query(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    static const char *const parts[] = {[2] = "c.xy", [3] = "c.xyz"};
    const Node *handle = node->args[0];
    const uint32_t dimensions = image_dimensions(ir_image_type(handle)->image);
    if (dimensions == 1 || node->args[1]->type->count < dimensions) {
        UNSUPPORTED(printer->module, "querying the level of detail of a 1D texture");
    }
    Method method = {.text.arena = printer->module->arena,
                     .operands = {handle->args[0], handle->args[1], node->args[1]},
                     .count = 3,
                     .in_helper = true};
    text_format(&method.text,
                "return $T(a.calculate_clamped_lod(b, %s), a.calculate_unclamped_lod(b, %s));",
                parts[dimensions], parts[dimensions]);
    finish(printer, node, &method, "query_level");
}

void msl_write_texel_atomic(Printer *printer, const Node *node, const char *name)
{
    const Node *texel = node->args[0];
    const Type *image = ir_pointee(texel->args[0]);
    if (ir_is(node, image->element->kind == TYPE_INT ? OP_UNSIGNED : OP_SIGNED)) {
        UNSUPPORTED(printer->module, "atomics on images that take texels with the other sign");
    }
    msl_need(printer, MSL_NEEDS_3_1);
    const bool compares = node->op == OP_ATOMIC_COMPARE_EXCHANGE;
    const char *vector = printer_type(printer, type_vector(printer->module, image->element, 4));
    Method method = {.text.arena = printer->module->arena, .in_helper = true};
    if (compares) {
        text_format(&method.text, "%s o = %s(d);\nwhile (!", vector, vector);
    } else if (node->op != OP_ATOMIC_STORE) {
        text_add(&method.text, "return ");
    }
    const char *full_name = arena_concat(printer->module->arena, "atomic_", name);
    open_method(&method, texel->args[0], full_name);
    add_parts(&method, image->image, operand(&method, texel->args[1]));
    text_add(&method.text, compares ? ", &o" : "");
    if (node->op != OP_ATOMIC_LOAD) {
        text_format(&method.text, ", %s(%s)", vector,
                    node->count > 1 ? operand(&method, node->args[1]) : "1");
    }
    if (compares) {
        operand(&method, node->args[2]);
    }
    text_add(&method.text, compares                      ? ") && o.x == d) {}\nreturn o.x;"
                           : node->op == OP_ATOMIC_STORE ? ");"
                                                         : ").x;");
    finish(printer, node, &method, arena_concat(printer->module->arena, "texel_", name));
}

Spelling msl_texture_spelling(const Node *node)
{
    switch (node->op) {
    case OP_IMAGE_SIZE:
    case OP_IMAGE_LEVEL_SIZE: return (Spelling)WRITER(write_size);
    case OP_IMAGE_LEVELS: return spelled_call("#0.get_num_mip_levels()");
    case OP_IMAGE_SAMPLES: return spelled_call("#0.get_num_samples()");
    case OP_IMAGE_LOD: return (Spelling)WRITER(write_level_query);
    default: return ir_is(node, OP_IMAGE) ? (Spelling)WRITER(write_access) : (Spelling)NO_SPELLING;
    }
}

#include "core/ir/image.h"
#include "core/print/hlsl/writer.h"

static void write_next(Printer *printer, const Node *value)
{
    if (value) {
        print(printer, ", ");
        print_value(printer, value, FORM_ANY);
    }
}

static const Node *texture_of(const Node *handle)
{
    return handle->op == OP_SAMPLED_IMAGE ? handle->args[0] : handle;
}

static void write_four_offsets(Printer *printer, const Node *offsets)
{
    for (uint32_t i = 0; i < 4; i++) {
        print(printer, ", ");
        if (offsets->op == OP_COMPOSITE) {
            print_value(printer, offsets->args[i], FORM_ANY);
        } else {
            print_zero(printer, offsets->type->element);
        }
    }
}

static const char *sampling_method(const Node *node, Node *const *at)
{
    static const char *const gathers[] = {"GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"};
    if (node->op == OP_GATHER && at[IMAGE_REFERENCE]) {
        return at[IMAGE_OFFSETS] ? "GatherCmpRed" : "GatherCmp";
    }
    if (node->op == OP_GATHER) {
        return gathers[at[IMAGE_COMPONENT]->bits % COUNT_OF(gathers)];
    }
    return at[IMAGE_REFERENCE] ? "SampleCmp" : "Sample";
}

static void write_sample(Printer *printer, const Node *node, Node *const *at)
{
    const ImageShape shape = ir_image_type(at[IMAGE_HANDLE])->image;
    const bool is_level_zero =
        at[IMAGE_REFERENCE] && at[IMAGE_LEVEL] && ir_is_zero(at[IMAGE_LEVEL]);
    print_char(printer, '.');
    print(printer, sampling_method(node, at));
    print(printer, is_level_zero     ? "LevelZero("
                   : at[IMAGE_LEVEL] ? "Level("
                   : at[IMAGE_BIAS]  ? "Bias("
                   : at[IMAGE_DX]    ? "Grad("
                                     : "(");
    print_value(printer, at[IMAGE_HANDLE]->args[1], FORM_ANY);
    write_next(printer, at[IMAGE_COORDINATE]);
    write_next(printer, at[IMAGE_REFERENCE]);
    write_next(printer, is_level_zero ? NULL : at[IMAGE_LEVEL]);
    write_next(printer, at[IMAGE_BIAS]);
    write_next(printer, at[IMAGE_DX]);
    write_next(printer, at[IMAGE_DY]);
    write_next(printer, at[IMAGE_OFFSET]);
    /* A clamp comes after the offset. Without one, glslang takes a gather's reference as a bias. */
    const bool needs_offset = at[IMAGE_MIN_LEVEL] || (node->op == OP_GATHER && at[IMAGE_REFERENCE]);
    if (at[IMAGE_OFFSETS]) {
        write_four_offsets(printer, at[IMAGE_OFFSETS]);
    } else if (needs_offset && !at[IMAGE_OFFSET] && shape.dim != SpvDimCube) {
        print(printer, ", ");
        print_zero(printer, type_vector(printer->module, type_i32(printer->module),
                                        image_dimensions(shape)));
    }
    write_next(printer, at[IMAGE_MIN_LEVEL]);
    print_char(printer, ')');
}

static void write_texel(Printer *printer, Node *const *at)
{
    const ImageShape shape = at[IMAGE_HANDLE]->type->image;
    const Node *coordinate = at[IMAGE_COORDINATE];
    if (shape.dim == SpvDimSubpassData) {
        print(printer, ".SubpassLoad(");
        if (at[IMAGE_SAMPLE]) {
            print_value(printer, at[IMAGE_SAMPLE], FORM_ANY);
        }
        print_char(printer, ')');
    } else if (at[IMAGE_SAMPLE] && !shape.storage) {
        print(printer, ".Load(");
        print_value(printer, coordinate, FORM_ANY);
        write_next(printer, at[IMAGE_SAMPLE]);
        print_char(printer, ')');
    } else {
        const Node *plane =
            at[IMAGE_LEVEL] && !ir_is_zero(at[IMAGE_LEVEL]) ? at[IMAGE_LEVEL] : at[IMAGE_SAMPLE];
        if (plane) {
            print(printer, at[IMAGE_SAMPLE] ? ".sample[" : ".mips[");
            print_value(printer, plane, FORM_ANY);
            print_char(printer, ']');
        }
        print_char(printer, '[');
        print_value(printer, coordinate, FORM_ANY);
        print_char(printer, ']');
    }
    if (at[IMAGE_TEXEL]) {
        print(printer, " = ");
        print_value(printer, at[IMAGE_TEXEL], FORM_ANY);
    }
}

/* GetDimensions gives a size, and then a count of levels or of samples. A storage image or a
 * depth texture is named in the helper, since for glslang a parameter would have another type. */
static void write_query(Printer *printer, const Node *node)
{
    const Node *texture = texture_of(node->args[0]);
    const ImageShape shape = texture->type->image;
    const bool is_layers = shape.storage && shape.dim == SpvDimCube;
    const bool has_level = node->op == OP_IMAGE_LEVEL_SIZE || node->op == OP_IMAGE_LEVELS;
    const uint32_t sizes = is_layers ? 3 : image_size_components(shape);
    const uint32_t count = sizes + (has_level || shape.multisampled);
    const bool is_size = node->op == OP_IMAGE_SIZE || node->op == OP_IMAGE_LEVEL_SIZE;
    Helper helper = hlsl_begin_helper(printer);
    print(printer, "uint4 z;\n");
    if (shape.storage || shape.depth) {
        hlsl_write_chain(printer, &helper, texture);
    } else {
        hlsl_write_argument(printer, &helper, (Argument){texture, false});
    }
    print(printer, ".GetDimensions(");
    if (node->op == OP_IMAGE_LEVEL_SIZE) {
        hlsl_write_argument(printer, &helper, (Argument){node->args[1], false});
    }
    print(printer, node->op == OP_IMAGE_LEVELS ? "0u, " : has_level ? ", " : "");
    text_add_bytes(printer->out, "z.x, z.y, z.z, z.w", count * 5 - 2);
    print(printer, is_layers && shape.arrayed ? ");\nz.z /= 6u;\nreturn z." : ");\nreturn z.");
    const char *lanes = &"xyzw"[is_size ? 0 : count - 1];
    text_add_bytes(printer->out, lanes, node->type->count);
    print_char(printer, ';');
    hlsl_end_helper(printer, &helper,
                    is_size                       ? "size"
                    : node->op == OP_IMAGE_LEVELS ? "levels"
                                                  : "samples",
                    node->type);
}

static void write_lod(Printer *printer, const Node *node)
{
    const Node *handle = node->args[0];
    Helper helper = hlsl_begin_helper(printer);
    const Node *const arguments[] = {handle->args[0], handle->args[1], node->args[1]};
    for (size_t i = 0; i < COUNT_OF(arguments); i++) {
        hlsl_add_argument(printer, &helper, (Argument){arguments[i], false});
    }
    print(printer, "return $T(a.CalculateLevelOfDetail(b, c), "
                   "a.CalculateLevelOfDetailUnclamped(b, c));");
    hlsl_end_helper(printer, &helper, "level_of_detail", node->type);
}

void hlsl_write_texture_operation(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    if (node->op == OP_IMAGE_LOD) {
        write_lod(printer, node);
        return;
    }
    if (!ir_is(node, OP_IMAGE)) {
        write_query(printer, node);
        return;
    }
    const ImageOperands operands = ir_image_operands(node);
    print_value(printer, texture_of(node->args[0]), FORM_PRIMARY);
    if (node->args[0]->op == OP_SAMPLED_IMAGE) {
        write_sample(printer, node, operands.at);
    } else {
        write_texel(printer, operands.at);
    }
}

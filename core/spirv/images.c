/* Sampling, fetching, reading and writing images: SPIR-V's many opcodes become six. */
#include "core/ir/image.h"
#include "core/spirv/reader.h"

typedef struct {
    Op op;
    ImageOperand third; /* what follows the coordinate, or IMAGE_HANDLE for nothing */
    uint32_t flags;
} ImageForm;

static bool form_of(uint32_t opcode, ImageForm *form)
{
    /* The sparse opcodes come in the order of the plain ones, but for the read. */
    if (opcode == SpvOpImageSparseRead) {
        *form = (ImageForm){OP_IMAGE_READ, IMAGE_HANDLE, NODE_SPARSE};
        return true;
    }
    const bool is_sparse =
        opcode >= SpvOpImageSparseSampleImplicitLod && opcode <= SpvOpImageSparseDrefGather;
    static const ImageForm forms[] = {
        {OP_SAMPLE, IMAGE_HANDLE, 0},
        {OP_SAMPLE_LEVEL, IMAGE_HANDLE, 0},
        {OP_SAMPLE, IMAGE_REFERENCE, 0},
        {OP_SAMPLE_LEVEL, IMAGE_REFERENCE, 0},
        {OP_SAMPLE, IMAGE_HANDLE, NODE_PROJECTIVE},
        {OP_SAMPLE_LEVEL, IMAGE_HANDLE, NODE_PROJECTIVE},
        {OP_SAMPLE, IMAGE_REFERENCE, NODE_PROJECTIVE},
        {OP_SAMPLE_LEVEL, IMAGE_REFERENCE, NODE_PROJECTIVE},
        {OP_FETCH, IMAGE_HANDLE, 0},
        {OP_GATHER, IMAGE_COMPONENT, 0},
        {OP_GATHER, IMAGE_REFERENCE, 0},
        {OP_IMAGE_READ, IMAGE_HANDLE, 0},
        {OP_IMAGE_WRITE, IMAGE_TEXEL, 0},
    };
    const uint32_t index =
        opcode - (is_sparse ? SpvOpImageSparseSampleImplicitLod : SpvOpImageSampleImplicitLod);
    if (index >= COUNT_OF(forms)) {
        return false;
    }
    *form = forms[index];
    form->flags |= is_sparse ? NODE_SPARSE : 0;
    return true;
}

/* The languages take the sign of an access from its image's type. */
static void check_extension(Module *module, const Node *handle, uint32_t mask)
{
    const Type *image = ir_image_type(handle);
    const bool is_signed = image->kind == TYPE_IMAGE && image->element->kind == TYPE_INT;
    if (mask & (is_signed ? SpvImageOperandsZeroExtendMask : SpvImageOperandsSignExtendMask)) {
        module->dropped_feature = "texels accessed with another sign than their image's";
    }
}

static uint32_t read_optional_operands(Reader *reader, uint32_t index, ImageOperands *operands)
{
    static const struct {
        uint32_t mask;
        ImageOperand operand;
    } order[] = {
        {SpvImageOperandsBiasMask, IMAGE_BIAS},
        {SpvImageOperandsLodMask, IMAGE_LEVEL},
        {SpvImageOperandsGradMask, IMAGE_DX},
        {SpvImageOperandsGradMask, IMAGE_DY},
        {SpvImageOperandsConstOffsetMask, IMAGE_OFFSET},
        {SpvImageOperandsOffsetMask, IMAGE_OFFSET},
        {SpvImageOperandsConstOffsetsMask, IMAGE_OFFSETS},
        {SpvImageOperandsSampleMask, IMAGE_SAMPLE},
        {SpvImageOperandsMinLodMask, IMAGE_MIN_LEVEL},
    };
    const uint32_t mask = index < reader->count ? reader->words[index++] : 0;
    for (size_t i = 0; mask && i < COUNT_OF(order); i++) {
        if (mask & order[i].mask) {
            operands->at[order[i].operand] = reader_value(reader, index++);
        }
    }
    const uint32_t scoped =
        mask & (SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask);
    if (mask & SpvImageOperandsOffsetsMask) {
        index += (uint32_t)__builtin_popcount(scoped);
        operands->at[IMAGE_OFFSETS] = reader_value(reader, index);
    }
    check_extension(reader->module, operands->at[IMAGE_HANDLE], mask);
    const uint32_t flags = (scoped ? NODE_COHERENT : 0) |
                           (mask & SpvImageOperandsVolatileTexelMask ? NODE_VOLATILE : 0);
    reader->module->node_flags |= flags;
    return flags;
}

bool read_image_access(Reader *reader)
{
    ImageForm form;
    if (!form_of(reader->opcode, &form)) {
        return false;
    }
    const bool has_result = form.op != OP_IMAGE_WRITE;
    uint32_t index = has_result ? 3 : 1;
    ImageOperands operands = {0};
    operands.at[IMAGE_HANDLE] = reader_value(reader, index++);
    operands.at[IMAGE_COORDINATE] = reader_value(reader, index++);
    if (form.third != IMAGE_HANDLE) {
        operands.at[form.third] = reader_value(reader, index++);
    }
    const Type *type = has_result ? reader_type(reader, 1) : reader->module->void_type;
    Node *node = build(&reader->builder, form.op, type, 0, NULL);
    node->flags = form.flags | read_optional_operands(reader, index, &operands);
    ir_set_image_operands(reader->module, node, &operands);
    if (has_result) {
        reader_define_value(reader, node);
    }
    return true;
}

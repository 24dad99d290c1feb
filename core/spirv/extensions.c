/* Instructions from extensions that only spell, another way, what the IR already has. */
#include <spirv/unified1/AMD_shader_trinary_minmax.h>

#include "core/spirv/reader.h"

/* Bounds the operands that one short instruction can stand for, at those of the longest one. */
#define MAX_REPLICAS 65535

Node *read_replicated(Reader *reader, Op op)
{
    const Type *type = reader_type(reader, 1);
    if (type->count > MAX_REPLICAS) {
        UNSUPPORTED(reader->module, "a value replicated more than %d times", MAX_REPLICAS);
    }
    Node *node = ir_new_node(reader->module, op, type, type->count);
    for (uint32_t i = 0; i < node->count; i++) {
        node->args[i] = reader_value(reader, 3);
    }
    return node;
}

static Op equivalent_op(uint32_t opcode)
{
    switch (opcode) {
    case SpvOpSubgroupBallotKHR: return OP_BALLOT;
    case SpvOpSubgroupFirstInvocationKHR: return OP_BROADCAST_FIRST;
    case SpvOpSubgroupReadInvocationKHR: return OP_BROADCAST;
    case SpvOpSubgroupAllKHR: return OP_GROUP_ALL;
    case SpvOpSubgroupAnyKHR: return OP_GROUP_ANY;
    case SpvOpSubgroupAllEqualKHR: return OP_GROUP_ALL_EQUAL;
    case SPV_OP_FMA: return OP_FMA;
    default: return OP_COUNT;
    }
}

bool read_extension(Reader *reader)
{
    if (reader->opcode == SPV_OP_CONSTRUCT_REPLICATE) {
        reader_define_value(reader,
                            build_insert(&reader->builder, read_replicated(reader, OP_CONSTRUCT)));
        return true;
    }
    const Op op = equivalent_op(reader->opcode);
    if (op == OP_COUNT) {
        return false;
    }
    reader_word(reader, 3);
    Node *node = ir_new_node(reader->module, op, reader_type(reader, 1), reader->count - 3);
    for (uint32_t i = 0; i < node->count; i++) {
        node->args[i] = reader_value(reader, 3 + i);
    }
    node->modes[0] = ir_is(node, OP_IS_SUBGROUP) ? SpvScopeSubgroup : 0;
    reader_define_value(reader, build_insert(&reader->builder, node));
    return true;
}

/* The set has the least, the greatest and the middle of three, each for floats, then unsigned and
 * signed integers. */
void read_trinary(Reader *reader, uint32_t number)
{
    static const Op least[] = {OP_F_MIN, OP_U_MIN, OP_S_MIN};
    static const Op greatest[] = {OP_F_MAX, OP_U_MAX, OP_S_MAX};
    if (number < AMD_shader_trinary_minmaxFMin3AMD || number > AMD_shader_trinary_minmaxSMid3AMD) {
        reader_fail(reader, "SPV_AMD_shader_trinary_minmax has no instruction %u", number);
    }
    const Builder *builder = &reader->builder;
    const Type *type = reader_type(reader, 1);
    const Op min = least[(number - 1) % 3];
    const Op max = greatest[(number - 1) % 3];
    Node *a = reader_value(reader, 5);
    Node *b = reader_value(reader, 6);
    Node *c = reader_value(reader, 7);
    const Op first = number < AMD_shader_trinary_minmaxFMax3AMD ? min : max;
    const bool is_middle = number >= AMD_shader_trinary_minmaxFMid3AMD;
    Node *value =
        BUILD(builder, is_middle ? min : first, type, BUILD(builder, first, type, a, b), c);
    if (is_middle) {
        value = BUILD(builder, max, type, BUILD(builder, min, type, a, b), value);
    }
    reader_define_value(reader, value);
}

/* Constants, and values that depend on specialisation. Each of the latter keeps its default. */
#include "core/ir/evaluate.h"
#include "core/ir/rewrite.h"
#include "core/ir/verify.h"
#include "core/spirv/reader.h"

/* Lowering recurses through these expressions, so it is bounded. */
#define MAX_SPECIALISED_DEPTH 1000

/* Only the driver knows a descriptor's size. It is used to lay out heaps, and counts nothing. */
#define NOMINAL_DESCRIPTOR_BYTES 64

static void check(const Reader *reader, const Node *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        if (!ir_is_constant(ir_default(node->args[i]))) {
            reader_fail(reader, "a constant is made of something that is not constant");
        }
    }
    const char *fault = ir_check_types(node);
    if (fault) {
        reader_fail(reader, "in a constant, %s", fault);
    }
}

/* Gives the value of an operation on constants, or on specialised values. The `literal` of the
 * latter kind is the depth of its expression. */
static Node *specialise(Reader *reader, Node *expression)
{
    Module *module = reader->module;
    check(reader, expression);
    Node **defaults = ARENA_ARRAY(module->arena, Node *, expression->count);
    uint32_t depth = 0;
    for (uint32_t i = 0; i < expression->count; i++) {
        Node *operand = expression->args[i];
        defaults[i] = ir_default(operand);
        if (operand->op == OP_SPECIALISED) {
            const uint32_t below = operand->count == 2 ? operand->literal : 0;
            depth = below >= depth ? below + 1 : depth;
        }
    }
    Node *value = ir_evaluate(module, expression, defaults);
    value = value && value->op != OP_UNDEF ? value : ir_zero(module, expression->type);
    if (depth == 0) {
        return value;
    }
    if (depth > MAX_SPECIALISED_DEPTH) {
        UNSUPPORTED(module, "specialisation constants nested deeper than the limit of %d",
                    MAX_SPECIALISED_DEPTH);
    }
    Node *node = ir_new_node(module, OP_SPECIALISED, expression->type, 2);
    node->args[0] = value;
    node->args[1] = expression;
    node->literal = depth;
    return node;
}

static Node *read_scalar(Reader *reader, const Type *type)
{
    const bool has_bits = reader->opcode == SpvOpConstant || reader->opcode == SpvOpSpecConstant;
    if (!type_is_scalar(type) || has_bits == (type->kind == TYPE_BOOL)) {
        reader_fail(reader, "a constant of the wrong type");
    }
    uint64_t bits = reader->opcode == SpvOpConstantTrue || reader->opcode == SpvOpSpecConstantTrue;
    if (has_bits) {
        const uint64_t high = type->bits == 64 ? reader_word(reader, 4) : 0;
        bits = high << 32 | reader_word(reader, 3);
    }
    Node *constant = ir_constant(reader->module, type, bits);
    const Annotation *annotation = reader_id(reader, 2)->annotation;
    if (reader->opcode < SpvOpSpecConstantTrue || !annotation || !annotation->has_spec_id) {
        return constant;
    }
    /* glslang declares an id twice when it sets both a constant and a workgroup size. */
    void **known =
        map_slot(reader->module->arena, &reader->specialised, annotation->spec_id, constant->id);
    if (!*known) {
        Node *node = *known = ir_new_node(reader->module, OP_SPECIALISED, type, 1);
        node->args[0] = constant;
        node->literal = annotation->spec_id;
    }
    return *known;
}

static Node *read_parts(Reader *reader, const Type *type)
{
    Node *node = ir_new_node(reader->module, OP_COMPOSITE, type, reader->count - 3);
    for (uint32_t i = 0; i < node->count; i++) {
        node->args[i] = reader_value(reader, 3 + i);
    }
    return node;
}

static Node *finish_composite(Reader *reader, Node *node)
{
    bool is_specialised = false;
    for (uint32_t i = 0; i < node->count; i++) {
        is_specialised |= node->args[i]->op == OP_SPECIALISED;
    }
    check(reader, node);
    if (!is_specialised) {
        return node;
    }
    ir_set_op(reader->module, node, OP_CONSTRUCT);
    return specialise(reader, node);
}

static bool may_be_specialised(uint32_t opcode)
{
    return (opcode >= SpvOpVectorShuffle && opcode <= SpvOpCompositeInsert) ||
           (opcode >= SpvOpConvertFToU && opcode <= SpvOpQuantizeToF16) ||
           (opcode >= SpvOpBitcast && opcode <= SpvOpFMod) ||
           (opcode >= SpvOpLogicalEqual && opcode <= SpvOpNot);
}

/* Reads the wrapped instruction as if it stood in a function, then takes its nodes out again. */
static void read_specialised_op(Reader *reader)
{
    Module *module = reader->module;
    const uint32_t opcode = reader_word(reader, 3);
    if (!may_be_specialised(opcode)) {
        reader_fail(reader, "opcode %u cannot make a specialisation constant", opcode);
    }
    const size_t size = reader->count * sizeof(uint32_t);
    uint32_t *words = arena_copy(module->arena, reader->words, size, size);
    memmove(words + 3, words + 4, size - 4 * sizeof(uint32_t));
    reader->words = words;
    reader->count--;
    reader->opcode = opcode;

    Region aside = {0};
    reader->builder.region = &aside;
    read_instruction(reader);
    reader->builder.region = NULL;
    FOR_EACH_NODE (node, &aside) {
        ir_update_args(node);
        node->parent = NULL;
        node->replacement = specialise(reader, node);
    }
    Id *id = reader_id(reader, 2);
    if (aside.last) {
        id->value = aside.last->replacement;
    }
    FOR_EACH_NODE (node, &aside) {
        node->replacement = NULL;
    }
    if (id->value->op == OP_SPECIALISED && !id->value->name) {
        id->value->name = id->name;
    }
}

/* A constant decorated WorkgroupSize wins over the execution mode. */
static void note_workgroup_size(Reader *reader)
{
    const Id *id = reader_id(reader, 2);
    if (!id->annotation || !(id->annotation->decorations.flags & HAS_BUILTIN) ||
        id->annotation->decorations.builtin != SpvBuiltInWorkgroupSize) {
        return;
    }
    Node *size = id->value;
    if (!type_is_integer(size->type) || size->type->count != 3) {
        reader_fail(reader, "the workgroup size is not three integers");
    }
    for (uint32_t i = 0; i < 3; i++) {
        Node *part = ir_new_node(reader->module, OP_EXTRACT, size->type->element, 1);
        part->args[0] = size;
        part->literal = i;
        const Node *made = size->op == OP_SPECIALISED ? size->args[1] : size;
        const bool is_listed = made->op == OP_CONSTRUCT && made->count == 3;
        reader->module->entry.workgroup_size[i] =
            is_listed ? made->args[i] : specialise(reader, part);
        reader->size_ids[i] = 0;
    }
}

static const Type *data_type(Reader *reader)
{
    const Type *type = reader_type(reader, 1);
    reader_id(reader, 2);
    if (type->kind == TYPE_VOID || type->leaves >= UNSIZED_LEAVES) {
        reader_fail(reader, "a constant of a type that has no size");
    }
    return type;
}

static Node *read_descriptor_size(Reader *reader, const Type *type)
{
    if (!type_is_integer(type)) {
        reader_fail(reader, "a size that is not an integer");
    }
    return ir_constant(reader->module, type, NOMINAL_DESCRIPTOR_BYTES);
}

/* Returns NULL for any other instruction. */
static Node *make_constant(Reader *reader)
{
    switch (reader->opcode) {
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse: return read_scalar(reader, data_type(reader));
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return finish_composite(reader, read_parts(reader, data_type(reader)));
    case SPV_OP_CONSTANT_REPLICATE:
    case SPV_OP_SPEC_CONSTANT_REPLICATE:
        return finish_composite(reader, read_replicated(reader, OP_COMPOSITE));
    case SpvOpConstantNull: return ir_zero(reader->module, data_type(reader));
    case SPV_OP_CONSTANT_SIZE_OF: return read_descriptor_size(reader, data_type(reader));
    default: return NULL;
    }
}

bool read_constant(Reader *reader)
{
    if (reader->opcode == SpvOpSpecConstantOp) {
        data_type(reader);
        read_specialised_op(reader);
    } else {
        Node *constant = make_constant(reader);
        if (!constant) {
            return false;
        }
        reader_define_value(reader, constant);
    }
    note_workgroup_size(reader);
    return true;
}

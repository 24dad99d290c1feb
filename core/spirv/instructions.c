/* The instructions of a block. Most are read from their signature in the op table. */
#include <spirv/unified1/GLSL.std.450.h>

#include "core/ir/verify.h"
#include "core/spirv/reader.h"

/* By SPIR-V's numbers. These hold OP_CONSTANT, which is 0, where the op table has nothing. */
#define CORE_OP(name, number, signature, flags) [number] = OP_##name,
#define GLSL_OP(name, number, signature, flags) [GLSLstd450##number] = OP_##name,
static const uint16_t core_ops[] = {[SpvOpTerminateInvocation] = OP_KILL, IR_SPIRV_OPS(CORE_OP)};
static const uint16_t glsl_ops[] = {IR_GLSL_OPS(GLSL_OP)};

/* Reads an op whose operands start at word `index`. */
static Node *read_by_signature(Reader *reader, Op op, const Type *type, uint32_t index)
{
    if (index > reader->count) {
        reader_fail(reader, "too few operands");
    }
    Node *node = reader_add(reader, op, type, reader->count - index);
    const char *letter = op_info[op].signature + 2;
    const uint32_t end = reader->count;
    uint32_t modes = 0;
    Node **next = node->args;
    for (; index < end && *letter && *letter != '*'; letter++) {
        if (*letter == 'c') {
            node->modes[modes++] = (uint16_t)reader_integer(reader, index++);
        } else if (*letter == 'l') {
            node->modes[modes++] = (uint16_t)reader->words[index++];
        } else if (*letter != '?') {
            *next++ = reader_value(reader, index++);
        }
    }
    while (index < end) {
        *next++ = reader_value(reader, index++);
    }
    if (*letter == 'c' || *letter == 'l') {
        reader_fail(reader, "too few operands");
    }
    node->count = (uint32_t)(next - node->args);
    return node;
}

static void refuse_partitions(const Reader *reader)
{
    const uint32_t operation = reader_word(reader, 4);
    if (operation >= SpvGroupOperationPartitionedReduceNV &&
        operation <= SpvGroupOperationPartitionedExclusiveScanNV) {
        UNSUPPORTED(reader->module, "partitioned subgroup operations");
    }
}

static void read_table_op(Reader *reader, Op op)
{
    if (op_info[op].flags & OP_IS_REDUCTION) {
        refuse_partitions(reader);
    }
    if (op_info[op].signature[0] == 'v') {
        read_by_signature(reader, op, reader->module->void_type, 1);
    } else {
        reader_define_value(reader, read_by_signature(reader, op, reader_type(reader, 1), 3));
    }
}

static Node *extract(Reader *reader, Node *composite, uint32_t index)
{
    if (!type_is_composite(composite->type) || index >= composite->type->count) {
        reader_fail(reader, "index %u is outside its composite", index);
    }
    Node *part = reader_add(reader, OP_EXTRACT, type_part(composite->type, index), 1);
    part->args[0] = composite;
    part->literal = index;
    return part;
}

static void define_checked(Reader *reader, Node *value)
{
    if (!type_equal(value->type, reader_type(reader, 1))) {
        reader_fail(reader, "the result has the wrong type");
    }
    reader_define_value(reader, value);
}

static void read_extract(Reader *reader)
{
    Node *value = reader_value(reader, 3);
    for (uint32_t i = 4; i < reader->count; i++) {
        value = extract(reader, value, reader->words[i]);
    }
    define_checked(reader, value);
}

/* Inserts the instruction's object by the indices from word `index` on. */
static Node *insert(Reader *reader, Node *composite, uint32_t index)
{
    const uint32_t part = reader_word(reader, index);
    Node *value = index + 1 == reader->count
                      ? reader_value(reader, 3)
                      : insert(reader, extract(reader, composite, part), index + 1);
    Node *node = BUILD(&reader->builder, OP_INSERT, composite->type, composite, value);
    node->literal = part;
    return node;
}

static void read_shuffle(Reader *reader)
{
    const Type *type = reader_type(reader, 1);
    Node *node =
        BUILD(&reader->builder, OP_SHUFFLE, type, reader_value(reader, 3), reader_value(reader, 4));
    if (type->kind != TYPE_VECTOR || reader->count != 5 + type->count) {
        reader_fail(reader, "a shuffle does not fill its result");
    }
    for (uint32_t i = 0; i < type->count; i++) {
        const uint32_t lane = reader->words[5 + i];
        if (lane >= UNDEFINED_LANE && lane != UINT32_MAX) {
            reader_fail(reader, "a shuffle names a component that does not exist");
        }
        node->lanes[i] = (uint8_t)lane;
    }
    reader_define_value(reader, node);
}

/* The pointer's space is left as it is: its type may spell a storage buffer the older way. */
static void read_copy(Reader *reader)
{
    Node *value = reader_value(reader, 3);
    if (value->type->kind == TYPE_POINTER) {
        reader_type(reader, 1);
        reader_define_value(reader, value);
    } else {
        define_checked(reader, value);
    }
}

static void read_call(Reader *reader)
{
    Function *callee = reader_need_function(reader, reader_word(reader, 3));
    Node *call = read_by_signature(reader, OP_CALL, reader_type(reader, 1), 4);
    call->callee = callee;
    LIST_PUSH(reader->module->arena, &reader->calls, call);
    reader_define_value(reader, call);
}

/* Modf and Frexp with a pointer become the forms that give a struct, and a store. */
static void read_split(Reader *reader, Op op)
{
    Node *pointer = reader_value(reader, 6);
    if (pointer->type->kind != TYPE_POINTER) {
        reader_fail(reader, "%%%u is not a pointer", reader->words[6]);
    }
    Member *members = ARENA_ARRAY(reader->module->arena, Member, 2);
    members[0] = (Member){.type = reader_type(reader, 1), .name = "fraction"};
    members[1] =
        (Member){.type = ir_pointee(pointer), .name = op == OP_MODF ? "whole" : "exponent"};
    void **type = map_slot(reader->module->arena, &reader->split_types, members[0].type->id,
                           members[1].type->id);
    if (!*type) {
        *type = type_struct(reader->module, op == OP_MODF ? "Modf" : "Frexp", members, 2);
    }
    Node *both = BUILD(&reader->builder, op, *type, reader_value(reader, 5));
    build_store(&reader->builder, pointer, extract(reader, both, 1));
    reader_define_value(reader, extract(reader, both, 0));
}

static void read_extended(Reader *reader)
{
    const Id *set = reader_id(reader, 3);
    const uint32_t number = reader_word(reader, 4);
    if (set->kind == ID_IGNORED_SET) {
        reader_define(reader, 2, ID_OTHER);
    } else if (set->kind == ID_UNKNOWN_SET) {
        UNSUPPORTED(reader->module, "the instruction set %.60s", set->name ? set->name : "");
    } else if (set->kind == ID_TRINARY_SET && reader->current) {
        read_trinary(reader, number);
    } else if (set->kind != ID_GLSL_SET || !reader->current) {
        reader_fail(reader, "an extended instruction that has no set or no function");
    } else if (number == GLSLstd450Modf || number == GLSLstd450Frexp) {
        read_split(reader, number == GLSLstd450Modf ? OP_MODF : OP_FREXP);
    } else if (number >= COUNT_OF(glsl_ops) || !glsl_ops[number]) {
        reader_fail(reader, "GLSL.std.450 has no instruction %u", number);
    } else {
        reader_define_value(reader,
                            read_by_signature(reader, glsl_ops[number], reader_type(reader, 1), 5));
    }
}

/* NVIDIA's ray tracing names a payload by its location, where Khronos's points at it. */
static void read_with_payload(Reader *reader, Op op, Space space)
{
    const uint64_t location = reader_integer(reader, reader->count - 1);
    Node *node = read_by_signature(reader, op, reader->module->void_type, 1);
    const NodeList *globals = &reader->module->globals;
    for (uint32_t i = 0; node->count && i < globals->count; i++) {
        Node *global = globals->items[i];
        const bool is_payload = global->type->space == space || global->type->space == space + 1;
        if (is_payload && global->variable->decorations.location == location) {
            node->args[node->count - 1] = global;
        }
    }
}

/* NVIDIA's forms of these end the invocation in the middle of a block. */
static void read_early_end(Reader *reader, Op op)
{
    Node *branch = build_if(&reader->builder, ir_bool(reader->module, true));
    ir_set_op(reader->module, ir_region(branch, REGION_THEN)->last, op);
}

static void read_undef(Reader *reader)
{
    const Type *type = reader_type(reader, 1);
    if (type->leaves >= UNSIZED_LEAVES) {
        reader_fail(reader, "an undefined value of a type that has no size");
    }
    reader_define_value(reader, ir_undef(reader->module, type));
}

void read_instruction(Reader *reader)
{
    if (reader->opcode < COUNT_OF(core_ops) && core_ops[reader->opcode]) {
        read_table_op(reader, core_ops[reader->opcode]);
        return;
    }
    switch (reader->opcode) {
    case SpvOpCompositeExtract: read_extract(reader); break;
    case SpvOpCompositeInsert:
        define_checked(reader, insert(reader, reader_value(reader, 4), 5));
        break;
    case SpvOpVectorShuffle: read_shuffle(reader); break;
    case SpvOpExpectKHR:
    case SpvOpCopyObject: read_copy(reader); break;
    case SpvOpExtInst:
    case SPV_OP_EXT_INST_WITH_FORWARD_REFS: read_extended(reader); break;
    case SpvOpUndef: read_undef(reader); break;
    case SpvOpReturn:
    case SpvOpReturnValue: read_table_op(reader, OP_RETURN); break;
    case SpvOpTraceNV: read_with_payload(reader, OP_TRACE_RAY, SPACE_RAY_PAYLOAD); break;
    case SpvOpExecuteCallableNV:
        read_with_payload(reader, OP_EXECUTE_CALLABLE, SPACE_CALLABLE_DATA);
        break;
    case SpvOpIgnoreIntersectionNV: read_early_end(reader, OP_IGNORE_INTERSECTION); break;
    case SpvOpTerminateRayNV: read_early_end(reader, OP_TERMINATE_RAY); break;
    case SpvOpAssumeTrueKHR:
    case SpvOpNop:
    case SpvOpLine:
    case SpvOpNoLine: break;
    default:
        if (!read_memory_access(reader) && !read_image_access(reader) && !read_extension(reader)) {
            reader_unknown_instruction(reader);
        }
    }
}

/* Reads any instruction of a block, and checks the nodes that it makes by the general rules. */
static void read_and_check(Reader *reader)
{
    const Region *region = reader->builder.region;
    const Node *last = region->last;
    read_instruction(reader);
    for (const Node *node = region->last; node != last; node = node->prev) {
        reader_expect(reader, !ir_is(node, OP_NESTS | OP_ENDS) && !ir_check_types(node));
    }
}

/* Half of all arithmetic is these few ops on floats, so it pays not to read their signature. */
static void read_float_arithmetic(Reader *reader)
{
    if (reader->count != 5) {
        read_and_check(reader);
        return;
    }
    const Type *type = reader_type(reader, 1);
    Node *left = reader_value(reader, 3);
    Node *right = reader_value(reader, 4);
    Node *node = reader_add(reader, core_ops[reader->opcode], type, 2);
    node->args[0] = left;
    node->args[1] = right;
    reader_expect(reader, type_component_kind(type) == TYPE_FLOAT && left->type == type &&
                              right->type == type);
    reader_define_value(reader, node);
}

void read_straight_code(Reader *reader, uint32_t start, uint32_t end)
{
    for (uint32_t at = start, next = 0; at < end; at = next) {
        reader_seek(reader, at);
        next = at + reader->count;
        switch (reader->opcode) {
        case SpvOpLoad: read_load(reader); break;
        case SpvOpStore: read_store(reader); break;
        case SpvOpVariable: read_variable(reader); break;
        case SpvOpAccessChain: read_access_chain(reader, false, false); break;
        case SpvOpCompositeExtract: read_extract(reader); break;
        case SpvOpFunctionCall: read_call(reader); break;
        case SpvOpFAdd:
        case SpvOpFSub:
        case SpvOpFMul:
        case SpvOpFDiv: read_float_arithmetic(reader); break;
        case SpvOpPhi:
        case SpvOpSelectionMerge:
        case SpvOpLoopMerge: break;
        default: read_and_check(reader);
        }
    }
}

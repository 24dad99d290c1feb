/* Variables, access chains, loads and stores. */
#include "core/ir/verify.h"
#include "core/spirv/reader.h"

static inline Node *read_pointer(Reader *reader, uint32_t index)
{
    Node *pointer = reader_value(reader, index);
    if (pointer->type->kind != TYPE_POINTER) {
        reader_fail(reader, "%%%u is not a pointer", reader->words[index]);
    }
    return pointer;
}

static Node *retyped(Reader *reader, Node *pointer, const Type *pointee)
{
    if (ir_pointee(pointer) == pointee) {
        return pointer;
    }
    const Type *type = type_pointer(reader->module, pointer->type->space, pointee);
    return BUILD(&reader->builder, OP_RETYPE, type, pointer);
}

/* The declaration of the type of the pointer at `index`, or NULL if that is no pointer type. */
static const Id *declared_type(Reader *reader, uint32_t index)
{
    const Id *declared = reader_lookup(reader, reader_id(reader, index)->declared);
    return declared->type->kind == TYPE_POINTER ? declared : NULL;
}

static uint32_t declared_stride(Reader *reader, uint32_t index)
{
    const Id *declared = declared_type(reader, index);
    return declared && declared->annotation ? declared->annotation->array_stride : 0;
}

static bool is_declared_untyped(Reader *reader, uint32_t index)
{
    const Id *declared = declared_type(reader, index);
    return declared && declared->type->element->kind == TYPE_VOID;
}

/* A pointer that was declared untyped may be used for a value of any type. */
static inline Node *read_pointer_to(Reader *reader, uint32_t index, const Type *pointee)
{
    Node *pointer = read_pointer(reader, index);
    return ir_pointee(pointer) != pointee && is_declared_untyped(reader, index)
               ? retyped(reader, pointer, pointee)
               : pointer;
}

static inline Node *add_store(Reader *reader, Node *pointer, Node *value)
{
    Node *store = reader_add(reader, OP_STORE, reader->module->void_type, 2);
    store->args[0] = pointer;
    store->args[1] = value;
    reader_expect(reader, ir_may_store(pointer->type, value->type));
    return store;
}

static Node *read_initializer(Reader *reader, uint32_t index, const Type *type)
{
    if (index >= reader->count) {
        return NULL;
    }
    Node *value = reader_value(reader, index);
    if (!type_equal(value->type, type)) {
        reader_fail(reader, "an initializer of the wrong type");
    }
    if (!reader->current && !ir_is_constant(ir_default(value))) {
        UNSUPPORTED(reader->module, "a global variable that starts as a pointer to another");
    }
    return value;
}

void read_variable(Reader *reader)
{
    Module *module = reader->module;
    const Type *type = reader_type(reader, 1);
    const bool is_untyped = reader->opcode == SPV_OP_UNTYPED_VARIABLE;
    if (type->kind != TYPE_POINTER) {
        reader_fail(reader, "a variable's type is not a pointer");
    }
    if ((type->space == SPACE_FUNCTION) != (reader->current != NULL) ||
        type->space == SPACE_PHYSICAL || type->space == SPACE_IMAGE) {
        reader_fail(reader, "a variable cannot be in %s memory here", space_name(type->space));
    }
    const Type *pointee = is_untyped && reader->count > 4 ? reader_type(reader, 4) : type->element;
    if ((type->space == SPACE_INPUT || type->space == SPACE_OUTPUT) &&
        type_is_handle(type_without_arrays(pointee))) {
        reader_fail(reader, "an input or output cannot be a texture or sampler");
    }
    Node *initializer = read_initializer(reader, is_untyped ? 5 : 4, pointee);
    Node *variable = reader->current ? ir_new_local(module, reader->builder.function, pointee, NULL)
                                     : ir_new_global(module, type->space, pointee, NULL);
    reader_define_value(reader, variable);
    const Annotation *annotation = reader_id(reader, 2)->annotation;
    if (annotation) {
        variable->variable->decorations = annotation->decorations;
    }
    if (!reader->current) {
        variable->variable->initializer = initializer;
    } else if (initializer) {
        add_store(reader, variable, initializer);
    }
}

static inline Node *add_step(Reader *reader, Op op, Node *pointer, const Type *part)
{
    const Type *type = type_pointer(reader->module, pointer->type->space, part);
    Node *step = reader_add(reader, op, type, op == OP_ELEMENT ? 2 : 1);
    step->args[0] = pointer;
    return step;
}

static Node *read_step(Reader *reader, Node *pointer, uint32_t index)
{
    const Type *type = ir_pointee(pointer);
    if (!type_is_composite(type)) {
        reader_fail(reader, "an access chain has too many indices");
    }
    if (type->kind != TYPE_STRUCT) {
        Node *element = add_step(reader, OP_ELEMENT, pointer, type->element);
        element->args[1] = reader_value(reader, index);
        const TypeKind kind = element->args[1]->type->kind;
        reader_expect(reader, kind == TYPE_INT || kind == TYPE_UINT);
        return element;
    }
    const uint64_t member = reader_integer(reader, index);
    if (member >= type->count) {
        reader_fail(reader, "an access chain names a member that its struct lacks");
    }
    Node *step = add_step(reader, OP_MEMBER, pointer, type->members[member].type);
    step->literal = (uint32_t)member;
    return step;
}

void read_access_chain(Reader *reader, bool is_untyped, bool has_offset)
{
    const uint32_t base = is_untyped ? 4 : 3;
    Node *pointer = read_pointer(reader, base);
    if (is_untyped) {
        pointer = retyped(reader, pointer, reader_type(reader, 3));
    }
    if (has_offset) {
        Node *offset = reader_value(reader, base + 1);
        if (offset->op != OP_CONSTANT || offset->bits != 0) {
            pointer = BUILD(&reader->builder, OP_OFFSET, pointer->type, pointer, offset);
            pointer->literal = declared_stride(reader, base);
            reader_expect(reader, !ir_check_types(pointer));
        }
    }
    for (uint32_t i = base + 1 + has_offset; i < reader->count; i++) {
        pointer = read_step(reader, pointer, i);
    }
    const Type *declared = reader_type(reader, 1);
    if (declared->kind != TYPE_POINTER ||
        !(is_untyped || type_equal(declared->element, ir_pointee(pointer)))) {
        reader_fail(reader, "an access chain does not lead to its result's type");
    }
    reader_define_value(reader, pointer);
}

/* Reads the optional memory operands at `index`. Returns where they end. */
static inline uint32_t read_memory_operands(const Reader *reader, uint32_t index, Node *access)
{
    if (index >= reader->count) {
        return index;
    }
    const uint32_t mask = reader->words[index++];
    const uint32_t scoped =
        mask & (SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessMakePointerVisibleMask);
    access->flags |= mask & SpvMemoryAccessVolatileMask ? NODE_VOLATILE : 0;
    access->flags |= scoped ? NODE_COHERENT : 0;
    reader->module->node_flags |= access->flags;
    if (mask & SpvMemoryAccessAlignedMask) {
        access->literal = reader_word(reader, index++);
    }
    return index + (uint32_t)__builtin_popcount(scoped);
}

void read_load(Reader *reader)
{
    const Type *type = reader_type(reader, 1);
    Node *pointer = read_pointer_to(reader, 3, type);
    Node *load = reader_add(reader, OP_LOAD, type, 1);
    load->args[0] = pointer;
    reader_expect(reader, type->kind != TYPE_VOID && ir_may_load(pointer->type, type));
    read_memory_operands(reader, 4, load);
    reader_define_value(reader, load);
}

void read_store(Reader *reader)
{
    Node *value = reader_value(reader, 2);
    Node *store = add_store(reader, read_pointer_to(reader, 1, value->type), value);
    read_memory_operands(reader, 3, store);
}

static void read_copy(Reader *reader)
{
    Node *load = build_load(&reader->builder, read_pointer(reader, 2));
    Node *store = build_store(&reader->builder, read_pointer_to(reader, 1, load->type), load);
    /* One set of operands serves both sides; of two, the second is the source's. */
    const uint32_t next = read_memory_operands(reader, 3, store);
    read_memory_operands(reader, next < reader->count ? next : 3, load);
}

static void read_array_length(Reader *reader, bool is_untyped)
{
    const uint32_t base = is_untyped ? 4 : 3;
    Node *pointer = read_pointer(reader, base);
    if (is_untyped) {
        pointer = retyped(reader, pointer, reader_type(reader, 3));
    }
    const uint32_t member = reader_word(reader, base + 1);
    if (ir_pointee(pointer)->kind != TYPE_STRUCT || member >= ir_pointee(pointer)->count) {
        reader_fail(reader, "the length of a member that does not exist");
    }
    Node *array = build_part_pointer(&reader->builder, pointer, member);
    reader_define_value(reader,
                        BUILD(&reader->builder, OP_ARRAY_LENGTH, reader_type(reader, 1), array));
}

static void read_difference(Reader *reader)
{
    Node *difference = BUILD(&reader->builder, OP_POINTER_DIFFERENCE, reader_type(reader, 1),
                             read_pointer(reader, 3), read_pointer(reader, 4));
    difference->literal = declared_stride(reader, 3);
    reader_define_value(reader, difference);
}

bool read_memory_access(Reader *reader)
{
    switch (reader->opcode) {
    case SpvOpCopyMemory: read_copy(reader); break;
    case SPV_OP_UNTYPED_VARIABLE: read_variable(reader); break;
    case SpvOpInBoundsAccessChain: read_access_chain(reader, false, false); break;
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain: read_access_chain(reader, false, true); break;
    case SPV_OP_UNTYPED_ACCESS_CHAIN:
    case SPV_OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN: read_access_chain(reader, true, false); break;
    case SPV_OP_UNTYPED_PTR_ACCESS_CHAIN:
    case SPV_OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN: read_access_chain(reader, true, true); break;
    case SpvOpArrayLength: read_array_length(reader, false); break;
    case SPV_OP_UNTYPED_ARRAY_LENGTH: read_array_length(reader, true); break;
    case SpvOpPtrDiff: read_difference(reader); break;
    default: return false;
    }
    return true;
}

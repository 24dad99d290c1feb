/* Reads no more of a module than says which variables its entry point has and uses. A driver may
 * know instructions that the IR lacks, and they must not keep a shader from reaching it. */
#include "core/spirv/reader.h"

typedef void Step(Reader *reader);

/* Returns false if the step fails, which `failure` then describes. */
static bool attempt(Step *step, Reader *reader, Failure *failure)
{
    Arena *arena = reader->module->arena;
    Failure *outer = arena->failure;
    arena->failure = failure;
    if (setjmp(failure->boundary)) {
        arena->failure = outer;
        return false;
    }
    step(reader);
    arena->failure = outer;
    return true;
}

/* What cannot be read is passed over, unless it is a variable that a pipeline must provide. */
static void outline_declaration(Reader *reader)
{
    Failure failure;
    if (attempt(read_declaration, reader, &failure) ||
        (reader->opcode != SpvOpVariable && reader->opcode != SPV_OP_UNTYPED_VARIABLE)) {
        return;
    }
    const uint32_t class = reader_word(reader, 3);
    if (class != SpvStorageClassPrivate && class != SpvStorageClassWorkgroup) {
        reader_fail(reader, "a variable cannot be read");
    }
    Module *module = reader->module;
    Node *placeholder = ir_new_global(module, SPACE_PRIVATE, type_u32(module), NULL);
    reader_define(reader, 2, ID_VALUE)->value = placeholder;
}

/* The value that a word would name if it were an id, or NULL. */
static Node *value_at(Reader *reader, uint32_t index, Op op)
{
    if (index >= reader->count || reader->words[index] - 1 >= reader->binary->bound - 1) {
        return NULL;
    }
    const Id *id = reader_id(reader, index);
    return id->kind == ID_VALUE && id->value->op == op ? id->value : NULL;
}

static void mention(Reader *reader, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        Node *variable = value_at(reader, i, OP_VARIABLE);
        if (variable) {
            BUILD(&reader->builder, OP_LOAD, ir_pointee(variable), variable);
        }
    }
}

static void outline_access_chain(Reader *reader)
{
    Node *variable = value_at(reader, 3, OP_VARIABLE);
    const Node *index = value_at(reader, 4, OP_CONSTANT);
    const Type *type = variable ? ir_pointee(variable) : NULL;
    if (type && index &&
        (type->kind == TYPE_ARRAY || (type->kind == TYPE_STRUCT && index->bits < type->count))) {
        build_part_pointer(&reader->builder, variable, (uint32_t)index->bits);
    } else {
        mention(reader, 3, 4);
    }
}

static void outline_instruction(Reader *reader)
{
    const uint32_t opcode = reader->opcode;
    switch (opcode) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: outline_access_chain(reader); break;
    case SpvOpStore:
    case SpvOpCopyMemory: mention(reader, 1, 3); break;
    case SpvOpLoad:
    case SpvOpPtrAccessChain:
    case SpvOpImageTexelPointer:
    case SpvOpArrayLength:
    case SpvOpCopyObject: mention(reader, 3, 4); break;
    case SpvOpExtInst: mention(reader, 5, reader->count); break;
    case SpvOpFunctionCall:
        reader_need_function(reader, reader_word(reader, 3));
        mention(reader, 4, reader->count);
        break;
    default:
        if (opcode == SpvOpSelect || opcode == SpvOpPhi || opcode >= FIRST_EXTENSION_OPCODE ||
            (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor)) {
            mention(reader, 1, reader->count);
        }
    }
}

static void for_each_instruction(Reader *reader, uint32_t start, uint32_t end, Step *step)
{
    for (uint32_t at = start; at < end; at += reader->binary->words[at] >> SpvWordCountShift) {
        reader_seek(reader, at);
        step(reader);
    }
}

static void read_outline(Reader *reader)
{
    Module *module = reader->module;
    for_each_instruction(reader, HEADER_WORDS, reader->binary->declarations_end,
                         outline_declaration);
    read_entry(reader);
    for (uint32_t i = 0; i < reader->callees.count; i++) {
        const Callee *callee = reader->callees.items[i];
        LIST_PUSH(module->arena, &module->functions, callee->function);
        reader->builder = builder_at_start(module, callee->function);
        for_each_instruction(reader, callee->source->start, callee->source->end,
                             outline_instruction);
    }
}

Module *spirv_read_or_outline(Arena *arena, const Binary *binary, const BinaryEntry *entry)
{
    Failure whole;
    Reader reader = reader_start(arena, binary, entry);
    if (attempt(read_module, &reader, &whole)) {
        return reader.module;
    }
    if (whole.outcome == OUTCOME_UNSUPPORTED) {
        Failure ignored;
        reader = reader_start(arena, binary, entry);
        if (attempt(read_outline, &reader, &ignored)) {
            return reader.module;
        }
    }
    failure_raise(arena->failure, whole.outcome, "%s", whole.message);
}

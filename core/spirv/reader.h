/* What the reader's files share: the instruction in hand, and what each id stands for. Every access
 * to a word or an id is checked.
 *
 * Type rules and dominance are checked as each node is made, which costs far less than a second
 * walk. These checks give no verdict: whatever fails one, or is too rare to have one, puts the
 * module in doubt, and the verifier then judges all of it and names any fault. */
#ifndef CORE_SPIRV_READER_H
#define CORE_SPIRV_READER_H

#include "core/ir/builder.h"
#include "core/spirv/binary.h"

/* Newer than the headers of Debian 12. */
enum {
    SPV_OP_TYPE_UNTYPED_POINTER = 4417,
    SPV_OP_UNTYPED_VARIABLE = 4418,
    SPV_OP_UNTYPED_ACCESS_CHAIN = 4419,
    SPV_OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN = 4420,
    SPV_OP_UNTYPED_PTR_ACCESS_CHAIN = 4423,
    SPV_OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN = 4424,
    SPV_OP_UNTYPED_ARRAY_LENGTH = 4425,
    SPV_OP_FMA = 4427,
    SPV_OP_EXT_INST_WITH_FORWARD_REFS = 4433,
    SPV_OP_CONSTANT_REPLICATE = 4461,
    SPV_OP_SPEC_CONSTANT_REPLICATE = 4462,
    SPV_OP_CONSTRUCT_REPLICATE = 4463,
    SPV_OP_TYPE_BUFFER = 5115,
    SPV_OP_BUFFER_POINTER = 5119,
    SPV_OP_MEMBER_DECORATE_ID = 5127,
    SPV_OP_CONSTANT_SIZE_OF = 5129,
    SPV_OP_RAY_QUERY_POSITIONS = 5340,
};

#define FIRST_EXTENSION_OPCODE 4096

typedef struct Block Block;
typedef struct Callee Callee;

typedef struct {
    Decorations decorations;
    uint32_t node_flags, array_stride, spec_id;
    bool has_spec_id, is_buffer_block;
} Annotation;

typedef enum {
    ID_UNDEFINED,
    ID_TYPE,
    ID_FORWARD_POINTER,
    ID_VALUE,
    ID_BLOCK,
    ID_FUNCTION,
    ID_GLSL_SET,
    ID_TRINARY_SET,
    ID_IGNORED_SET, /* debug information, and all else that has no meaning */
    ID_UNKNOWN_SET,
    ID_OTHER,
} IdKind;

/* The blocks that a block dominates. They are numbered in a row, starting with itself. */
typedef struct {
    uint32_t first, count;
} Scope;

typedef struct {
    uint8_t kind;         /* an IdKind */
    bool is_buffer_block; /* a type that makes a Uniform variable a storage buffer */
    bool is_wide;         /* a 64-bit integer, found before it is read */
    union {
        uint32_t
            declared;   /* the id of a value's type, which for a pointer says more than its own */
        uint32_t owner; /* where a block's function starts */
    };
    Scope scope; /* where a value may be used */
    const char *name;
    Annotation *annotation;
    union {
        const Type *type;
        Type *forward_pointer;
        Node *value;
        Block *block;
        Callee *callee;
    };
} Id;

/* A function, from the first call to it. */
struct Callee {
    const BinaryFunction *source;
    Function *function;
    LIST(Callee *) calls;
    uint32_t callers;
};

typedef struct {
    Module *module;
    const Binary *binary;
    const BinaryEntry *entry;
    Builder builder;

    const uint32_t *words; /* of the instruction in hand */
    uint32_t count, opcode, position;
    Scope scope; /* of the block in hand */
    bool in_doubt;
    NodeList calls; /* checked last, once their callees are read */

    /* Ids are nearly always dense. The rest are hashed, so that a huge bound costs nothing. */
    Id *ids;
    uint32_t dense_ids;
    Map sparse_ids;
    Map members; /* by struct id and index: what is said of a Member before its struct is read */
    Map case_values; /* by switch and value, to find one that is repeated */
    Map specialised; /* by specialisation id and default */
    Map split_types; /* the result types made for Modf and Frexp */

    LIST(Callee *) callees;
    uint32_t instructions; /* in the declarations and those functions */
    Callee *current;
    uint32_t size_ids[3]; /* of LocalSizeId */
    bool has_wide_integers;
} Reader;

/* A reader of a new module, which knows the functions' ids and nothing else. */
Reader reader_start(Arena *arena, const Binary *binary, const BinaryEntry *entry);
void read_module(Reader *reader);
/* Fills in the module's entry point, once the declarations are read. */
void read_entry(Reader *reader);

/* ids.c */
_Noreturn void reader_fail(const Reader *reader, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void reader_unknown_instruction(const Reader *reader);
__attribute__((cold, returns_nonnull)) Id *reader_sparse_id(Reader *reader, uint32_t id);
uint64_t reader_integer(Reader *reader, uint32_t index);

static inline void reader_seek(Reader *reader, uint32_t position)
{
    reader->position = position;
    reader->words = reader->binary->words + position;
    reader->count = reader->words[0] >> SpvWordCountShift;
    reader->opcode = reader->words[0] & SpvOpCodeMask;
}

static inline uint32_t reader_word(const Reader *reader, uint32_t index)
{
    if (index >= reader->count) {
        reader_fail(reader, "too few operands");
    }
    return reader->words[index];
}

static inline Id *reader_lookup(Reader *reader, uint32_t id)
{
    return id - 1 < reader->dense_ids ? &reader->ids[id - 1] : reader_sparse_id(reader, id);
}

/* These take the index of a word in the instruction in hand. */
static inline Id *reader_id(Reader *reader, uint32_t index)
{
    return reader_lookup(reader, reader_word(reader, index));
}

static inline const char *reader_string(const Reader *reader, uint32_t index)
{
    /* A string nearly always ends with its instruction, which spares the search. */
    if (index >= reader->count ||
        (reader->words[reader->count - 1] >> 24 &&
         !spirv_string_words(reader->words + index, reader->count - index))) {
        reader_fail(reader, "a string does not end");
    }
    return (const char *)(reader->words + index);
}

/* NULL for an empty name. */
static inline const char *reader_name(const Reader *reader, uint32_t index)
{
    const char *name = reader_string(reader, index);
    return *name ? name : NULL;
}

static inline const Type *reader_type(Reader *reader, uint32_t index)
{
    const Id *id = reader_id(reader, index);
    if (id->kind != ID_TYPE && id->kind != ID_FORWARD_POINTER) {
        reader_fail(reader, "%%%u is not a type", reader->words[index]);
    }
    return id->type;
}

/* Puts the module in doubt unless a rule holds. */
static inline void reader_expect(Reader *reader, bool holds)
{
    if (!holds) {
        reader->in_doubt = true;
    }
}

static inline Node *reader_value(Reader *reader, uint32_t index)
{
    const Id *id = reader_id(reader, index);
    if (id->kind != ID_VALUE) {
        reader_fail(reader, "%%%u is not a value defined before this use", reader->words[index]);
    }
    reader_expect(reader, reader->scope.first - id->scope.first < id->scope.count);
    return id->value;
}

static inline Id *reader_define(Reader *reader, uint32_t index, IdKind kind)
{
    Id *id = reader_id(reader, index);
    if (id->kind != ID_UNDEFINED) {
        reader_fail(reader, "%%%u is defined twice", reader->words[index]);
    }
    id->kind = (uint8_t)kind;
    return id;
}

/* Binds the instruction's result id, with its name and decorations. */
__attribute__((always_inline)) static inline void reader_define_value(Reader *reader, Node *value)
{
    if (value->type->kind == TYPE_VOID) {
        reader_define(reader, 2, ID_OTHER);
        return;
    }
    Id *id = reader_define(reader, 2, ID_VALUE);
    id->value = value;
    id->scope = reader->scope;
    id->declared = reader->words[1];
    /* A scalar constant is shared by every id that has its value. */
    if (!value->name && (!ir_is_constant(value) || value->op == OP_COMPOSITE)) {
        value->name = id->name;
    }
    if (id->annotation && !ir_is_constant(value)) {
        value->flags |= id->annotation->node_flags;
        reader->module->node_flags |= value->flags;
    }
}

/* Adds a node to the block in hand. The caller fills in its operands. */
static inline Node *reader_add(Reader *reader, Op op, const Type *type, uint32_t count)
{
    Node *node = ir_new_unfilled(reader->module, op, type, count);
    ir_append(reader->builder.region, node);
    return node;
}

/* Each of these reads the instruction in hand. Those that return bool do so if it is theirs. */
bool read_annotation(Reader *reader);
bool read_type(Reader *reader);
bool read_constant(Reader *reader);
bool read_memory_access(Reader *reader);
bool read_image_access(Reader *reader);
bool read_extension(Reader *reader);
void read_trinary(Reader *reader, uint32_t number);
void read_declaration(Reader *reader);
void read_instruction(Reader *reader);
/* These check the nodes that they make. */
void read_variable(Reader *reader);
void read_load(Reader *reader);
void read_store(Reader *reader);
void read_access_chain(Reader *reader, bool is_untyped, bool has_offset);
/* Reads and checks the instructions between a block's label and its terminator, but for phis. */
void read_straight_code(Reader *reader, uint32_t start, uint32_t end);

/* A composite, in no region yet, with the instruction's one operand for each part. */
Node *read_replicated(Reader *reader, Op op);

/* Reads the blocks of the current function, whose first label is at `start`. */
void read_body(Reader *reader, uint32_t start, uint32_t end);
/* Notes that a function is needed, and gives its IR, which may not be read yet. */
Function *reader_need_function(Reader *reader, uint32_t id);

#endif

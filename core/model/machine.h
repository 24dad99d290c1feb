/* The register model's code: a SIMD machine with virtual registers, which is not SSA.
 *
 * A register is a row of slots, each 32 bits for each lane, so the same code serves any width. A
 * narrower value lies in the low bits of one slot. A 64-bit value takes two, the low half first.
 *
 * The instructions are one array, of which each block is a range. Only a while jumps backward, so
 * the blocks' order puts every block after its dominators. Everything lives in the arena. */
#ifndef CORE_MODEL_MACHINE_H
#define CORE_MODEL_MACHINE_H

#include "core/base/ancestry.h"
#include "core/ir/ir.h"
#include "core/model/opcode_table.h"
#include "core/shaderstat.h"

#define SLOT_BYTES 4
#define REGISTER_BYTES 32
#define FILE_REGISTERS 128

typedef enum {
#define OPCODE_ENUM(name, ...) M_##name,
    MACHINE_OPCODES(OPCODE_ENUM)
#undef OPCODE_ENUM
        M_COUNT
} Opcode;

typedef enum {
    JUMPS = 1 << 0,     /* ends its block */
    MARKS = 1 << 1,     /* starts its block, and does nothing */
    IS_FREE = 1 << 2,   /* is not encoded, and so not counted */
    USES_MASK = 1 << 3, /* depends on which lanes are active */
} OpcodeFlag;

typedef struct {
    const char *mnemonic;
    uint32_t flags;
} OpcodeInfo;

extern const OpcodeInfo opcode_info[M_COUNT];

typedef enum {
    FILE_NONE,
    FILE_VIRTUAL,
    FILE_PAYLOAD, /* what the thread starts with: `index` is into Program.payload */
    FILE_UNIFORM, /* the same for all lanes: `index` is into Program.pushed */
    FILE_IMMEDIATE,
} RegisterFile;

typedef enum { DATA_UNSIGNED, DATA_SIGNED, DATA_FLOAT } DataKind;

typedef struct {
    uint8_t file;  /* RegisterFile */
    uint8_t kind;  /* DataKind */
    uint8_t bytes; /* of one value */
    uint8_t slots; /* that it spans, which for a payload is several values' */
    bool absolute;
    bool negate; /* applied after `absolute`; it inverts a predicate */
    union {
        struct {
            uint32_t index;
            uint32_t offset; /* in bytes of one lane */
        };
        uint64_t bits; /* of an immediate */
    };
} Operand;

/* Bits of a comparison's condition. */
enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4, IS_UNORDERED = 8 };

/* A send's sources, which are FILE_NONE where it needs none. */
enum { SEND_SURFACE, SEND_SAMPLER, SEND_ADDRESS, SEND_DATA, SEND_SOURCES };

/* What a shared unit is asked to do, which is what the IR's operation of that name does.
 *
 * A memory access has a byte address and, to write, data. An image access has its operands from
 * the coordinate on as the address, in the IR's order, but for a texel, which is the data. Any
 * other operation has all its operands as data. Results fill the destination without gaps. */
typedef struct {
    Op op;
    Space space;    /* of a memory access */
    uint32_t mask;  /* the components that it reads or writes; 0 where it has no choice */
    uint32_t flags; /* NodeFlag bits */
    uint64_t modes; /* the node's `literal` or `modes` */
    ImageShape image;
    const Node *origin;      /* for the types of operands and results; a load or store needs none */
    uint8_t component_bytes; /* of a memory access */
    bool is_constant;        /* reads memory that nothing writes */
    bool has_effects;        /* must happen even if its result is not used */
} Message;

typedef struct {
    uint8_t opcode;  /* Opcode */
    bool predicated; /* only lanes in which its last source is true take part */
    bool saturate;   /* a float result is clamped to between 0 and 1 */
    uint8_t condition;
    uint32_t count;
    Operand destination;
    Operand *sources;
    union {
        uint32_t target; /* a block, or a slot of scratch memory */
        const Message *message;
    };
} Instruction;

typedef struct {
    uint32_t first, end; /* its instructions */
    /* The rest is set by machine_link. Edges are those that one lane can take. */
    uint32_t successors[2], successor_count;
    uint32_t loop_depth;
    const Ancestry *dominance; /* its place in the dominator tree; NULL if nothing reaches it */
} Block;

typedef struct {
    uint32_t slots;
    /* Set by machine_find_defs. */
    bool is_used, is_ssa;
    bool is_single; /* it would be SSA if all that it is computed from were */
    uint32_t reads;
    uint32_t definition, block; /* of its first write */
} Register;

/* Where a variable is: a surface for a descriptor, and else a byte address within its space. */
typedef struct {
    const Node *variable;
    Space space;
    uint64_t start;
} Binding;

/* A register's worth of memory that is loaded before the thread starts. */
typedef struct {
    Space space;
    uint32_t surface;
    uint64_t address;
} Pushed;

/* A scalar of the inputs that is there when the thread starts. */
typedef struct {
    uint64_t address;
    uint8_t slots;
    bool is_per_lane; /* else the lanes share it, as they do the plane that they interpolate */
} Input;

typedef struct {
    Arena *arena;
    LIST(Instruction) code;
    LIST(Block) blocks;
    LIST(Register) registers;
    LIST(Binding) bindings;
    LIST(Pushed) pushed;
    LIST(Input) payload;
} Program;

/* Works out the blocks' edges, loop depths and dominators. */
void machine_link(Program *program);

/* A program with blocks of its own, to which registers can be added, and room for this many
 * instructions. */
Program *machine_copy_without_code(const Program *program, uint32_t room);

/* How often a block is taken to run: ten times for each loop around it. */
uint64_t machine_loop_weight(const Block *block);

/* Removes instructions that have no effect and whose results nothing needs. */
void machine_remove_dead_code(Program *program);

/* Def analysis. A register is SSA if its only write covers all of it and is not predicated, that
 * write dominates every read, and every virtual register that it reads is SSA too. */
void machine_find_defs(Program *program);

static inline bool machine_is(const Instruction *instruction, uint32_t opcode_flags)
{
    return (opcode_info[instruction->opcode].flags & opcode_flags) != 0;
}

static inline uint32_t machine_file_size(const Settings *settings)
{
    const uint32_t wanted = settings->file_registers;
    return wanted && wanted < FILE_REGISTERS ? wanted : FILE_REGISTERS;
}

/* How many of the file's registers one slot takes. */
static inline uint32_t registers_per_slot(uint32_t width)
{
    return width * SLOT_BYTES / REGISTER_BYTES;
}

/* All of an operand but what it names, as one number. */
static inline uint64_t operand_form(Operand operand)
{
    uint64_t form = 0;
    memcpy(&form, &operand, offsetof(Operand, negate) + sizeof operand.negate);
    return form;
}

static inline bool has_modifiers(Operand operand)
{
    return operand.absolute || operand.negate;
}

/* Whether it is a move that converts nothing. */
static inline bool machine_is_copy(const Instruction *instruction)
{
    const Operand *to = &instruction->destination;
    return instruction->opcode == M_MOV && instruction->sources[0].bytes == to->bytes &&
           (instruction->sources[0].kind == DATA_FLOAT) == (to->kind == DATA_FLOAT);
}

/* Whether it writes (OP_STORE) or reads (OP_LOAD) scratch memory, which holds what is spilled and
 * the private arrays that stay out of registers. */
static inline bool machine_uses_scratch(const Instruction *instruction, Op access)
{
    return instruction->opcode == (access == OP_STORE ? M_SPILL : M_FILL) ||
           (instruction->opcode == M_SEND && instruction->message->op == access &&
            instruction->message->space == SPACE_FUNCTION);
}

static inline bool machine_has_message(const Instruction *instruction)
{
    return instruction->opcode == M_SEND || instruction->opcode == M_LANES;
}

#endif

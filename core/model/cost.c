#include "core/model/cost.h"

/* In cycles: to issue eight lanes, and then until the result can be read. */
typedef struct {
    uint32_t issue, latency;
} Timing;

static const Timing ARITHMETIC = {2, 8};
static const Timing MATH = {4, 16};
static const Timing BRANCH = {8, 0};
static const Timing SAMPLER = {8, 200};
static const Timing MEMORY = {4, 100};
static const Timing SHARED_MEMORY = {4, 30};

static Timing timing_of(const Instruction *instruction)
{
    const Opcode opcode = instruction->opcode;
    if (opcode == M_SEND) {
        const Message *message = instruction->message;
        return op_info[message->op].flags & OP_IMAGE ? SAMPLER
               : message->space == SPACE_WORKGROUP   ? SHARED_MEMORY
                                                     : MEMORY;
    }
    if (opcode == M_SPILL || opcode == M_FILL) {
        return MEMORY;
    }
    if (machine_is(instruction, JUMPS | MARKS)) {
        return BRANCH;
    }
    const bool is_math = opcode == M_DIV || opcode == M_REM || (opcode >= M_RCP && opcode <= M_COS);
    Timing timing = is_math ? MATH : ARITHMETIC;
    timing.issue *= instruction->destination.slots;
    return timing;
}

typedef struct {
    uint64_t time; /* from the start of the block that wrote the register */
    const Block *block;
} Ready;

static uint64_t later(uint64_t first, uint64_t second)
{
    return first > second ? first : second;
}

static uint64_t block_cycles(const Program *program, const Block *block, uint32_t width,
                             Ready *ready)
{
    uint64_t issued = 0;
    uint64_t longest = 0;
    for (uint32_t i = block->first; i < block->end; i++) {
        const Instruction *instruction = &program->code.items[i];
        if (machine_is(instruction, IS_FREE)) {
            continue;
        }
        const Timing timing = timing_of(instruction);
        const bool is_wide = !machine_is(instruction, JUMPS | MARKS);
        const uint32_t issue = timing.issue * (is_wide ? registers_per_slot(width) : 1);
        uint64_t start = 0;
        for (uint32_t k = 0; k < instruction->count; k++) {
            const Operand *source = &instruction->sources[k];
            if (source->file == FILE_VIRTUAL && ready[source->index].block == block) {
                start = later(start, ready[source->index].time);
            }
        }
        uint64_t end = start + issue;
        if (instruction->destination.file == FILE_VIRTUAL) {
            end += timing.latency;
            Ready *result = &ready[instruction->destination.index];
            *result = (Ready){result->block == block ? later(result->time, end) : end, block};
        }
        issued += issue;
        longest = later(longest, end);
    }
    return later(issued, longest);
}

uint64_t machine_estimate_cycles(const Program *program, uint32_t width)
{
    Ready *ready = ARENA_ARRAY(program->arena, Ready, program->registers.count);
    uint64_t cycles = 0;
    for (uint32_t b = 0; b < program->blocks.count; b++) {
        const Block *block = &program->blocks.items[b];
        cycles += block_cycles(program, block, width, ready) * machine_loop_weight(block);
    }
    return cycles;
}

#include "core/model/machine.h"

/* Deeper loops weigh no more, so that the sum for any program fits a double exactly. */
#define MAX_WEIGHTED_LOOPS 6

const OpcodeInfo opcode_info[M_COUNT] = {
#define OPCODE_INFO(name, mnemonic, flags) {mnemonic, flags},
    MACHINE_OPCODES(OPCODE_INFO)
#undef OPCODE_INFO
};

static void find_successors(const Program *program, Block *block, uint32_t next)
{
    const Instruction *last =
        block->end > block->first ? &program->code.items[block->end - 1] : NULL;
    const bool jumps = last && machine_is(last, JUMPS);
    block->successor_count = 0;
    if ((!jumps || last->predicated) && next < program->blocks.count) {
        block->successors[block->successor_count++] = next;
    }
    if (jumps && last->opcode != M_HALT) {
        block->successors[block->successor_count++] = last->target;
    }
}

void machine_link(Program *program)
{
    const uint32_t count = program->blocks.count;
    Ancestry *tree = arena_take(program->arena, count * sizeof *tree);
    const Ancestry **dominators = ARENA_ARRAY(program->arena, const Ancestry *, count);
    uint32_t depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        Block *block = &program->blocks.items[i];
        const bool has_code = block->end > block->first;
        depth += has_code && program->code.items[block->first].opcode == M_DO;
        block->loop_depth = depth;
        depth -= has_code && program->code.items[block->end - 1].opcode == M_WHILE;

        find_successors(program, block, i + 1);
        block->dominance = i == 0 || dominators[i] ? &tree[i] : NULL;
        if (!block->dominance) {
            continue;
        }
        ancestry_attach(&tree[i], dominators[i]);
        for (uint32_t k = 0; k < block->successor_count; k++) {
            const uint32_t successor = block->successors[k];
            if (successor > i) {
                dominators[successor] = ancestry_common(dominators[successor], &tree[i]);
            }
        }
    }
}

Program *machine_copy_without_code(const Program *program, uint32_t room)
{
    Arena *arena = program->arena;
    Program *copy = arena_copy(arena, program, sizeof *program, sizeof *program);
    const size_t blocks = program->blocks.count * sizeof(Block);
    copy->blocks.items = arena_copy(arena, program->blocks.items, blocks, blocks);
    copy->blocks.capacity = copy->blocks.count;
    /* The registers are shared until one is added. */
    copy->registers.capacity = copy->registers.count;
    copy->code.items = arena_take(arena, room * sizeof(Instruction));
    copy->code.capacity = room;
    copy->code.count = 0;
    return copy;
}

uint64_t machine_loop_weight(const Block *block)
{
    uint64_t weight = 1;
    for (uint32_t level = 0; level < block->loop_depth && level < MAX_WEIGHTED_LOOPS; level++) {
        weight *= 10;
    }
    return weight;
}

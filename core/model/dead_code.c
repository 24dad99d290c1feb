/* Mark and sweep over registers: a register that is needed anywhere keeps all its writes. */
#include "core/model/machine.h"

/* Instructions are numbered from 1 in the chains of writes, so that 0 ends a chain. */
typedef struct {
    uint32_t *last_write;    /* by register; cleared once the register is needed */
    uint32_t *earlier_write; /* by instruction */
    bool *live;
    uint32_t *pending, pending_count;
} Marker;

static void mark(Marker *marker, uint32_t instruction)
{
    if (!marker->live[instruction]) {
        marker->live[instruction] = true;
        marker->pending[marker->pending_count++] = instruction;
    }
}

static void mark_sources(Marker *marker, const Instruction *instruction)
{
    for (uint32_t i = 0; i < instruction->count; i++) {
        if (instruction->sources[i].file == FILE_VIRTUAL) {
            uint32_t *write = &marker->last_write[instruction->sources[i].index];
            for (; *write; *write = marker->earlier_write[*write - 1]) {
                mark(marker, *write - 1);
            }
        }
    }
}

static void sweep(Program *program, const bool *live)
{
    uint32_t kept = 0;
    for (uint32_t b = 0; b < program->blocks.count; b++) {
        Block *block = &program->blocks.items[b];
        const uint32_t first = kept;
        for (uint32_t i = block->first; i < block->end; i++) {
            if (live[i]) {
                program->code.items[kept++] = program->code.items[i];
            }
        }
        block->first = first;
        block->end = kept;
    }
    program->code.count = kept;
}

void machine_remove_dead_code(Program *program)
{
    Arena *arena = program->arena;
    const uint32_t count = program->code.count;
    Marker marker = {
        .last_write = ARENA_ARRAY(arena, uint32_t, program->registers.count),
        .earlier_write = arena_take(arena, count * sizeof(uint32_t)),
        .live = ARENA_ARRAY(arena, bool, count),
        .pending = arena_take(arena, count * sizeof(uint32_t)),
    };
    for (uint32_t i = 0; i < count; i++) {
        const Instruction *instruction = &program->code.items[i];
        if (instruction->destination.file == FILE_VIRTUAL) {
            marker.earlier_write[i] = marker.last_write[instruction->destination.index];
            marker.last_write[instruction->destination.index] = i + 1;
        }
        if (machine_is(instruction, JUMPS | MARKS) ||
            (instruction->opcode == M_SEND && instruction->message->has_effects)) {
            mark(&marker, i);
        }
    }
    while (marker.pending_count) {
        mark_sources(&marker, &program->code.items[marker.pending[--marker.pending_count]]);
    }
    sweep(program, marker.live);
}

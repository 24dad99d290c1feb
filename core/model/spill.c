#include "core/model/spill.h"

#include <math.h>

/* A shorter range would be as long again with its spill and its fill. */
#define MIN_SPILLED_POINTS 4
#define NOT_SPILLED UINT32_MAX

typedef struct {
    double cost;
    uint32_t range;
} Candidate;

/* A binary heap, with the cheapest first. */
typedef struct {
    Candidate *items;
    uint32_t count;
} Candidates;

static void push(Candidates *heap, Candidate candidate)
{
    uint32_t at = heap->count++;
    for (; at && candidate.cost < heap->items[(at - 1) / 2].cost; at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = candidate;
}

static uint32_t pop(Candidates *heap)
{
    const uint32_t cheapest = heap->items[0].range;
    const Candidate moved = heap->items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].cost < heap->items[child].cost;
        if (moved.cost <= heap->items[child].cost) {
            break;
        }
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = moved;
    return cheapest;
}

/* Goes through the code, and wherever too much is live spills the cheapest of it. Returns each
 * register's first slot of scratch memory. */
static uint32_t *choose(const Program *program, const Liveness *liveness, uint32_t limit,
                        uint32_t *scratch_slots)
{
    const uint32_t count = program->registers.count;
    uint32_t *homes =
        memset(arena_take(program->arena, count * sizeof *homes), 0xFF, count * sizeof *homes);
    uint32_t *returning = ARENA_ARRAY(program->arena, uint32_t, liveness->points + 1);
    Candidates heap = {arena_take(program->arena, count * sizeof(Candidate)), 0};
    const uint32_t *next = liveness->by_start;
    uint32_t relief = 0;
    *scratch_slots = 0;
    for (uint32_t point = 0; point < liveness->points; point++) {
        relief -= returning[point];
        for (; next < liveness->by_start + liveness->used && liveness->ranges[*next].first == point;
             next++) {
            const Range *range = &liveness->ranges[*next];
            if (*next < count && range->last - range->first >= MIN_SPILLED_POINTS) {
                push(&heap, (Candidate){range->accesses / log(range->last - range->first), *next});
            }
        }
        while (liveness->pressure[point] - relief > limit && heap.count) {
            const uint32_t chosen = pop(&heap);
            const Range *range = &liveness->ranges[chosen];
            if (range->last >= point) {
                homes[chosen] = *scratch_slots;
                *scratch_slots += program->registers.items[chosen].slots;
                relief += range->registers;
                returning[range->last + 1] += range->registers;
            }
        }
    }
    return homes;
}

static bool is_spilled(const uint32_t *homes, Operand operand)
{
    return operand.file == FILE_VIRTUAL && homes[operand.index] != NOT_SPILLED;
}

/* Makes the operand name a new register. Returns the slot of scratch memory that it stands for. */
static uint32_t move_aside(Program *program, const uint32_t *homes, Operand *operand)
{
    const uint32_t slot = homes[operand->index] + operand->offset / SLOT_BYTES;
    operand->index = program->registers.count;
    operand->offset = 0;
    LIST_PUSH(program->arena, &program->registers, ((Register){.slots = operand->slots}));
    return slot;
}

static Operand plain(Operand operand)
{
    operand.absolute = operand.negate = false;
    return operand;
}

static void add_fills(Program *program, const uint32_t *homes, Instruction *instruction)
{
    const Operand *originals = instruction->sources;
    const size_t size = instruction->count * sizeof(Operand);
    for (uint32_t i = 0; i < instruction->count; i++) {
        if (!is_spilled(homes, originals[i])) {
            continue;
        }
        if (instruction->sources == originals) {
            instruction->sources = arena_copy(program->arena, originals, size, size);
        }
        Operand *source = &instruction->sources[i];
        uint32_t first = 0;
        while (originals[first].file != FILE_VIRTUAL ||
               originals[first].bits != originals[i].bits ||
               originals[first].slots != originals[i].slots) {
            first++;
        }
        if (first < i) {
            source->bits = instruction->sources[first].bits;
            continue;
        }
        const uint32_t slot = move_aside(program, homes, source);
        const Instruction fill = {.opcode = M_FILL, .destination = plain(*source), .target = slot};
        LIST_PUSH(program->arena, &program->code, fill);
    }
}

static void add_with_spill(Program *program, const uint32_t *homes, Instruction instruction)
{
    const uint32_t slot = move_aside(program, homes, &instruction.destination);
    const uint32_t count = 1U + instruction.predicated;
    const Instruction spill = {.opcode = M_SPILL,
                               .predicated = instruction.predicated,
                               .count = count,
                               .sources = ARENA_ARRAY(program->arena, Operand, count),
                               .target = slot};
    if (instruction.predicated) {
        spill.sources[1] = instruction.sources[instruction.count - 1];
    }
    spill.sources[0] = instruction.destination;
    LIST_PUSH(program->arena, &program->code, instruction);
    LIST_PUSH(program->arena, &program->code, spill);
}

Program *machine_spill(const Program *program, const Liveness *liveness, uint32_t limit,
                       uint32_t *scratch_slots)
{
    const uint32_t *homes = choose(program, liveness, limit, scratch_slots);
    /* With room for spills and fills, or the last of them would have all the code moved. */
    Program *spilled = machine_copy_without_code(program, 2 * program->code.count);
    for (uint32_t b = 0; b < program->blocks.count; b++) {
        const Block *block = &program->blocks.items[b];
        spilled->blocks.items[b].first = spilled->code.count;
        for (uint32_t i = block->first; i < block->end; i++) {
            Instruction instruction = program->code.items[i];
            add_fills(spilled, homes, &instruction);
            if (!is_spilled(homes, instruction.destination)) {
                LIST_PUSH(program->arena, &spilled->code, instruction);
            } else if (instruction.opcode != M_UNDEF) {
                add_with_spill(spilled, homes, instruction);
            }
        }
        spilled->blocks.items[b].end = spilled->code.count;
    }
    return spilled;
}

/* A linear scan. If that finds no room, more and more is spilled from the original code, so the
 * number of rounds is the logarithm of the file's size. */
#include "core/model/allocate.h"

#include "core/model/spill.h"

/* The room that the first round leaves for spills and fills, and for gaps between seats. */
#define FIRST_HEADROOM 4

/* A bit for each register of the file. */
__extension__ typedef unsigned __int128 RegisterSet;

static RegisterSet first_registers(uint32_t count)
{
    return count >= FILE_REGISTERS ? ~(RegisterSet)0 : ((RegisterSet)1 << count) - 1;
}

static RegisterSet set_of(Seat seat)
{
    return first_registers(seat.count) << seat.start;
}

static uint32_t lowest_of(RegisterSet set)
{
    const uint64_t low = (uint64_t)set;
    return (uint32_t)(low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(set >> 64)));
}

static uint32_t highest_of(RegisterSet set)
{
    const uint64_t high = (uint64_t)(set >> 64);
    return (uint32_t)(high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)set));
}

typedef struct {
    const Program *program;
    const Liveness *liveness;
    uint32_t width;
    RegisterSet free, slot_starts;
    Seat *seats; /* by range */
} Scan;

/* Where the source of the move that starts this range lies, or else past the file. */
static uint32_t hint_for(const Scan *scan, uint32_t index)
{
    const uint32_t first = scan->liveness->ranges[index].first;
    const Instruction *start =
        first && first % 2 == 0 ? &scan->program->code.items[first / 2 - 1] : NULL;
    if (!start || start->opcode != M_MOV || start->sources[0].file != FILE_VIRTUAL ||
        start->destination.index != index) {
        return FILE_REGISTERS;
    }
    return seat_of(scan->seats, start->sources[0], scan->width);
}

/* Single slots fill the file from its start, and longer rows from its end, which keeps gaps few. */
static bool take_seat(Scan *scan, uint32_t index)
{
    const Range *range = &scan->liveness->ranges[index];
    RegisterSet starts = range->is_per_lane ? scan->free & scan->slot_starts : scan->free;
    for (uint32_t i = 1; starts && i < range->registers; i++) {
        starts = i < FILE_REGISTERS ? starts & scan->free >> i : 0;
    }
    if (!starts) {
        return false;
    }
    const uint32_t hint = hint_for(scan, index);
    const uint32_t start = hint < FILE_REGISTERS && (starts >> hint & 1)        ? hint
                           : range->registers > registers_per_slot(scan->width) ? highest_of(starts)
                                                                                : lowest_of(starts);
    scan->seats[index] = (Seat){start, range->registers};
    scan->free &= ~set_of(scan->seats[index]);
    return true;
}

/* Returns a seat for each range, or NULL. */
static Seat *find_seats(const Program *program, const Liveness *liveness, uint32_t width,
                        uint32_t file_registers)
{
    if (liveness->peak > file_registers) {
        return NULL;
    }
    Scan scan = {.program = program,
                 .liveness = liveness,
                 .width = width,
                 .free = first_registers(file_registers),
                 .seats = ARENA_ARRAY(program->arena, Seat, liveness->count)};
    scan.slot_starts = ~(RegisterSet)0 / first_registers(registers_per_slot(width));
    /* The ranges that end at each point, in chains whose numbers are 1 too high. */
    uint32_t *ending = ARENA_ARRAY(program->arena, uint32_t, liveness->points);
    uint32_t *also_ending = arena_take(program->arena, liveness->count * sizeof(uint32_t));
    for (uint32_t i = 0, point = 0; i < liveness->used; i++) {
        const uint32_t index = liveness->by_start[i];
        const Range *range = &liveness->ranges[index];
        for (; point < range->first; point++) {
            for (uint32_t ended = ending[point]; ended; ended = also_ending[ended - 1]) {
                scan.free |= set_of(scan.seats[ended - 1]);
            }
        }
        if (!take_seat(&scan, index)) {
            return NULL;
        }
        also_ending[index] = ending[range->last];
        ending[range->last] = index + 1;
    }
    return scan.seats;
}

static bool does_nothing(const Instruction *instruction, const Seat *seats, uint32_t width)
{
    if (!machine_is_copy(instruction) || instruction->saturate) {
        return false;
    }
    const Operand from = instruction->sources[0];
    return from.file == FILE_VIRTUAL && !has_modifiers(from) &&
           seat_of(seats, from, width) == seat_of(seats, instruction->destination, width);
}

/* Fills the allocation's program, which may be this one, with the code less the idle moves. Notes
 * the pressure at what is left. */
static void copy_code(Allocation *allocation, const Program *program, const Liveness *liveness)
{
    Program *result = allocation->program;
    allocation->pressure = ARENA_ARRAY(program->arena, uint32_t, program->code.count);
    uint32_t count = 0;
    for (uint32_t b = 0; b < program->blocks.count; b++) {
        const Block block = program->blocks.items[b];
        result->blocks.items[b].first = count;
        for (uint32_t i = block.first; i < block.end; i++) {
            if (!does_nothing(&program->code.items[i], allocation->virtuals, allocation->width)) {
                allocation->pressure[count] = pressure_at(liveness, i);
                result->code.items[count++] = program->code.items[i];
            }
        }
        result->blocks.items[b].end = count;
    }
    result->code.count = count;
}

static void finish(Allocation *allocation, const Program *program, const Liveness *liveness,
                   Seat *seats)
{
    allocation->virtuals = seats;
    allocation->pushed = seats + liveness->pushed;
    allocation->payload = ARENA_ARRAY(program->arena, Seat, program->payload.count);
    for (uint32_t i = 0; i < program->payload.count; i++) {
        allocation->payload[i] = seats[liveness->payload[i]];
    }
    copy_code(allocation, program, liveness);
}

Allocation *machine_allocate(const Program *program, uint32_t width, uint32_t file_registers)
{
    const Liveness original = machine_find_liveness(program, width);
    Allocation *allocation = ARENA_NEW(program->arena, Allocation);
    *allocation = (Allocation){.width = width, .max_live = original.peak};
    Program *spilled = NULL;
    Liveness liveness = original;
    for (uint32_t headroom = FIRST_HEADROOM;; headroom *= 2) {
        const Program *tried = spilled ? spilled : program;
        Seat *seats = find_seats(tried, &liveness, width, file_registers);
        if (seats) {
            allocation->program =
                spilled ? spilled : machine_copy_without_code(program, program->code.count);
            finish(allocation, tried, &liveness, seats);
            return allocation;
        }
        if (width > NARROWEST_WIDTH || headroom / 2 >= file_registers) {
            return NULL;
        }
        const uint32_t limit = headroom < file_registers ? file_registers - headroom : 0;
        spilled = machine_spill(program, &original, limit, &allocation->scratch_slots);
        liveness = machine_find_liveness(spilled, width);
    }
}

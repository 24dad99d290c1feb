#include "core/model/liveness.h"

/* The thread's header, and the two coordinates by which a fragment interpolates. */
enum { HEADER_RANGE, BARYCENTRIC_RANGE, THREAD_RANGES };

typedef struct {
    Ancestry nesting; /* first, so that an ancestor is a Loop */
    uint32_t first, last;
} Loop;

/* The innermost loop around each instruction, in a tree whose root is the whole program. */
static const Loop **find_loops(const Program *program)
{
    const Loop **loops = arena_take(program->arena, (program->code.count + 1) * sizeof(Loop *));
    Loop *loop = ARENA_NEW(program->arena, Loop);
    ancestry_attach(&loop->nesting, NULL);
    loops[0] = loop;
    for (uint32_t i = 0; i < program->code.count; i++) {
        const Opcode opcode = program->code.items[i].opcode;
        if (opcode == M_DO) {
            Loop *inner = ARENA_NEW(program->arena, Loop);
            ancestry_attach(&inner->nesting, &loop->nesting);
            inner->first = read_point(i);
            loop = inner;
        }
        loops[i + 1] = loop;
        if (opcode == M_WHILE) {
            loop->last = write_point(i);
            loop = (Loop *)loop->nesting.parent;
        }
    }
    return loops;
}

static void extend_over_loops(const Loop *const *loops, Range *range)
{
    const Ancestry *first = &loops[(range->first + 1) / 2]->nesting;
    const Ancestry *last = &loops[(range->last + 1) / 2]->nesting;
    if (first == last) {
        return;
    }
    const uint32_t shared = ancestry_common(first, last)->depth;
    if (first->depth > shared) {
        range->first = ((const Loop *)ancestry_at_depth(first, shared + 1))->first;
    }
    if (last->depth > shared) {
        range->last = ((const Loop *)ancestry_at_depth(last, shared + 1))->last;
    }
}

static uint32_t add_range(Liveness *liveness, uint32_t registers, bool is_per_lane)
{
    liveness->ranges[liveness->count] =
        (Range){.first = UINT32_MAX, .registers = registers, .is_per_lane = is_per_lane};
    return liveness->count++;
}

/* What is the same for all lanes of a fragment thread, a plane or a flat value, is half a register.
 */
static void add_payload(Liveness *liveness, const Program *program, uint32_t per_slot)
{
    uint32_t half_full = 0;
    for (uint32_t i = 0; i < program->payload.count; i++) {
        const Input *input = &program->payload.items[i];
        if (input->is_per_lane) {
            liveness->payload[i] = add_range(liveness, input->slots * per_slot, true);
        } else {
            liveness->payload[i] = half_full ? half_full : add_range(liveness, 1, false);
            half_full = half_full ? 0 : liveness->payload[i];
        }
    }
}

static void mention(Range *range, uint32_t point, double weight)
{
    range->first = point < range->first ? point : range->first;
    range->last = point;
    range->accesses += weight;
}

static void mention_preloaded(Range *range, uint32_t point)
{
    range->first = 0;
    range->last = point;
}

static void mention_operands(Liveness *liveness, const Instruction *instruction, uint32_t index,
                             double weight)
{
    Range *ranges = liveness->ranges;
    for (uint32_t i = 0; i < instruction->count; i++) {
        const Operand *source = &instruction->sources[i];
        if (source->file == FILE_VIRTUAL) {
            mention(&ranges[source->index], read_point(index), weight);
        } else if (source->file == FILE_PAYLOAD) {
            mention_preloaded(&ranges[liveness->payload[source->index]], read_point(index));
        } else if (source->file == FILE_UNIFORM) {
            mention_preloaded(&ranges[liveness->pushed + source->index], read_point(index));
        }
    }
    if (instruction->destination.file == FILE_VIRTUAL) {
        mention(&ranges[instruction->destination.index], write_point(index), weight);
    }
}

static void mention_all(Liveness *liveness, const Program *program)
{
    Range *thread = &liveness->ranges[program->registers.count];
    mention_preloaded(&thread[HEADER_RANGE], liveness->points - 1);
    for (uint32_t b = 0; b < program->blocks.count; b++) {
        const Block *block = &program->blocks.items[b];
        const double weight = (double)machine_loop_weight(block);
        for (uint32_t i = block->first; i < block->end; i++) {
            mention_operands(liveness, &program->code.items[i], i, weight);
            if (program->code.items[i].opcode == M_INTERP) {
                mention_preloaded(&thread[BARYCENTRIC_RANGE], read_point(i));
            }
        }
    }
}

static void add_up_pressure(Liveness *liveness, const Program *program)
{
    const Loop **loops = find_loops(program);
    uint32_t *pressure = ARENA_ARRAY(program->arena, uint32_t, liveness->points + 1);
    for (Range *range = liveness->ranges; range < liveness->ranges + liveness->count; range++) {
        if (range->first <= range->last) {
            extend_over_loops(loops, range);
            pressure[range->first] += range->registers;
            pressure[range->last + 1] -= range->registers;
        }
    }
    for (uint32_t point = 0; point < liveness->points; point++) {
        pressure[point] += point ? pressure[point - 1] : 0;
        liveness->peak = pressure[point] > liveness->peak ? pressure[point] : liveness->peak;
    }
    liveness->pressure = pressure;
}

/* A counting sort. */
static void order_by_start(Liveness *liveness, Arena *arena)
{
    uint32_t *places = ARENA_ARRAY(arena, uint32_t, liveness->points + 1);
    const Range *ranges = liveness->ranges;
    for (uint32_t i = 0; i < liveness->count; i++) {
        if (ranges[i].first <= ranges[i].last) {
            places[ranges[i].first + 1]++;
        }
    }
    for (uint32_t point = 0; point < liveness->points; point++) {
        places[point + 1] += places[point];
    }
    liveness->used = places[liveness->points];
    liveness->by_start = arena_take(arena, liveness->used * sizeof(uint32_t));
    for (uint32_t i = 0; i < liveness->count; i++) {
        if (ranges[i].first <= ranges[i].last) {
            liveness->by_start[places[ranges[i].first]++] = i;
        }
    }
}

Liveness machine_find_liveness(const Program *program, uint32_t width)
{
    const uint32_t per_slot = registers_per_slot(width);
    const uint32_t most =
        program->registers.count + THREAD_RANGES + program->payload.count + program->pushed.count;
    Liveness liveness = {.ranges = arena_take(program->arena, most * sizeof(Range)),
                         .payload = ARENA_ARRAY(program->arena, uint32_t, program->payload.count),
                         .points = 2 * program->code.count + 1};
    for (uint32_t i = 0; i < program->registers.count; i++) {
        add_range(&liveness, program->registers.items[i].slots * per_slot, true);
    }
    add_range(&liveness, 1, false);
    add_range(&liveness, 2 * per_slot, true);
    add_payload(&liveness, program, per_slot);
    liveness.pushed = liveness.count;
    for (uint32_t i = 0; i < program->pushed.count; i++) {
        add_range(&liveness, 1, false);
    }
    mention_all(&liveness, program);
    add_up_pressure(&liveness, program);
    order_by_start(&liveness, program->arena);
    return liveness;
}

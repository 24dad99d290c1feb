/* Register allocation. The machine has a file of 32-byte registers, of which a slot takes one at
 * SIMD8, two at SIMD16 and four at SIMD32.
 *
 * The code keeps its operands, and a table says where each lies. Lane L of slot S of a virtual
 * register that starts at R is at byte R * 32 + (S * width + L) * 4 of the file. An instruction
 * reads all its sources before it writes. Inputs and uniforms are in the file when the thread
 * starts, and give up their registers after their last use. */
#ifndef CORE_MODEL_ALLOCATE_H
#define CORE_MODEL_ALLOCATE_H

#include "core/model/machine.h"

#define NARROWEST_WIDTH 8U

/* The part of the file that a value has to itself while it is live. */
typedef struct {
    uint32_t start, count;
} Seat;

/* The first register of the file that a virtual operand takes. */
static inline uint32_t seat_of(const Seat *seats, Operand operand, uint32_t width)
{
    return seats[operand.index].start + operand.offset / SLOT_BYTES * registers_per_slot(width);
}

typedef struct {
    uint32_t width;
    Program *program; /* a copy, with spills and fills, and without the moves that do nothing */
    /* By an operand's `index`. Two inputs that are the same for all lanes may share a register. */
    Seat *virtuals, *payload, *pushed;
    uint32_t scratch_slots; /* for what is spilled, apart from the memory of private arrays */
    uint32_t max_live;      /* the peak pressure before anything was spilled */
    uint32_t *pressure;     /* by instruction */
} Allocation;

/* Only the narrowest width spills. Gives NULL for what does not fit. */
Allocation *machine_allocate(const Program *program, uint32_t width, uint32_t file_registers);

#endif

/* Live ranges under divergence. Lanes that have parted still share the machine's registers, and
 * the machine runs their paths one after the other. So a value is live from its first mention to
 * its last in the order of the code, and through the whole of any loop that it enters or leaves. */
#ifndef CORE_MODEL_LIVENESS_H
#define CORE_MODEL_LIVENESS_H

#include "core/model/machine.h"

/* Instruction N reads at point 2N + 1, and writes at 2N + 2. The thread starts at point 0. */
typedef struct {
    uint32_t first, last; /* points; `first` is the greater for what is never mentioned */
    uint32_t registers;   /* of the machine's */
    bool is_per_lane;
    double accesses; /* each counts ten times for each loop around it */
} Range;

typedef struct {
    Range *ranges; /* those of the virtual registers come first, by index */
    uint32_t count;
    uint32_t *by_start; /* the ranges that are mentioned, in the order of their first points */
    uint32_t used;      /* how many those are */
    uint32_t *payload;  /* the range of each input */
    uint32_t pushed;    /* the range of the first row of uniforms */
    uint32_t *pressure; /* by point, in the machine's registers */
    uint32_t points, peak;
} Liveness;

Liveness machine_find_liveness(const Program *program, uint32_t width);

static inline uint32_t read_point(uint32_t instruction)
{
    return 2 * instruction + 1;
}

static inline uint32_t write_point(uint32_t instruction)
{
    return 2 * instruction + 2;
}

static inline uint32_t pressure_at(const Liveness *liveness, uint32_t instruction)
{
    const uint32_t reading = liveness->pressure[read_point(instruction)];
    const uint32_t writing = liveness->pressure[write_point(instruction)];
    return reading > writing ? reading : writing;
}

#endif

/* Operations, and what op_table.h says of each.
 *
 * A signature is the result's type, a colon, and a letter for each operand:
 *
 *   v  void                           d  any value         a  a value or void
 *   p  a pointer                      h  a handle          m  a matrix
 *   F I B  a float, integer or bool scalar                 s  any scalar or vector
 *   x n t  a float, integer or bool scalar or vector
 *   f i b  the same, with as many components as the result
 *   r  the result's type              e  the result's scalar type
 *   w  an integer with the result's size, of either sign
 *   0  the first operand's type       j  an integer with its size, of either sign
 *   c l  in SPIR-V a constant or a literal; in the IR no operand, but the next of `modes`
 *   ?  the rest are optional          *  any number of values follow
 *
 * What the letters cannot say is in check.c. */
#ifndef CORE_IR_OP_H
#define CORE_IR_OP_H

#include <stdint.h>

#include "core/ir/op_table.h"

typedef enum {
#define OP_ENUM(name, ...) OP_##name,
    IR_OWN_OPS(OP_ENUM) IR_SPIRV_OPS(OP_ENUM) IR_GLSL_OPS(OP_ENUM)
#undef OP_ENUM
        OP_COUNT
} Op;

typedef enum {
    OP_NESTS = 1 << 0,      /* a construct, which holds regions */
    OP_ENDS = 1 << 1,       /* the last node of its region */
    OP_READS = 1 << 2,      /* reads through its pointer or image operand */
    OP_WRITES = 1 << 3,     /* writes through it */
    OP_ORDERED = 1 << 4,    /* happens once, in order with other effects */
    OP_FENCE = 1 << 5,      /* may read and write all memory that anyone else can see */
    OP_DISCARDS = 1 << 6,   /* may end the invocation, or make it a helper */
    OP_CONVERGENT = 1 << 7, /* depends on which invocations run it together */
    OP_LAZY = 1 << 8,       /* a C-like language may skip its operands after the first */
    OP_COMMUTES = 1 << 9,
    OP_SIGNED = 1 << 10, /* takes its integers as signed, whatever their type says */
    OP_UNSIGNED = 1 << 11,
    /* Families. */
    OP_IMAGE = 1 << 12,
    OP_IS_ATOMIC = 1 << 13,
    OP_IS_SUBGROUP = 1 << 14,
    OP_IS_REDUCTION = 1 << 15,
    OP_IS_QUERY = 1 << 16,
    /* Short forms for the table. */
    OP_ATOMIC = OP_IS_ATOMIC | OP_FENCE,
    OP_UPDATES = OP_ATOMIC | OP_READS | OP_WRITES,
    OP_SUBGROUP = OP_IS_SUBGROUP | OP_CONVERGENT,
    OP_REDUCES = OP_IS_REDUCTION | OP_SUBGROUP,
    OP_QUERY = OP_IS_QUERY | OP_READS,
} OpFlag;

typedef struct {
    const char *name; /* as in the table, in capitals */
    const char *signature;
    uint32_t flags;
} OpInfo;

extern const OpInfo op_info[OP_COUNT];

/* The op's name in lower case, for messages and dumps. */
typedef struct {
    char text[32];
} OpName;
OpName op_name(Op op);

#endif

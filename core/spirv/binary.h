/* A module's words, with their framing checked: every instruction lies within the module, and
 * functions open and close in turn. It is read once, and serves every entry point and target. */
#ifndef CORE_SPIRV_BINARY_H
#define CORE_SPIRV_BINARY_H

#include "core/ir/ir.h"

#define HEADER_WORDS 5
#define MAX_ID_BOUND 4194303 /* SPIR-V's own limit */
#define MAX_ENTRY_POINTS 4096
/* In the declarations and the functions that an entry point reaches. Many more could only fill the
 * memory below, which is slow to find out. */
#define MAX_INSTRUCTIONS 2000000

/* What one compilation may take. The largest public shaders need under a hundredth of it. */
#define MAX_WORK_BYTES ((size_t)768 << 20)

typedef struct {
    const char *name;
    Stage stage;
    uint32_t function;                 /* its id */
    uint32_t interface, interface_end; /* where the ids of its variables lie, in words */
} BinaryEntry;

typedef struct {
    uint32_t id;
    uint32_t start, end; /* where its OpFunction and OpFunctionEnd lie, in words */
    uint32_t instructions;
} BinaryFunction;

typedef struct {
    const uint32_t *words; /* in the host's byte order */
    uint32_t count, bound;
    uint32_t declarations_end; /* where the first function starts */
    uint32_t declarations;     /* how many instructions are in no function */
    bool has_extensions;
    LIST(BinaryEntry) entries;
    LIST(BinaryFunction) functions;
} Binary;

/* The result points into `bytes` where it can. */
Binary spirv_scan(Arena *arena, const void *bytes, size_t size);

/* Reads one entry point, and the functions that it reaches, into verified IR. With a NULL entry it
 * reads every function. */
Module *spirv_read(Arena *arena, const Binary *binary, const BinaryEntry *entry);

/* The same, but a module that is unsupported may still give an outline, which is for reflection
 * and no valid IR: the entry point, the variables, and in each function one load or step for each
 * mention of a variable. It may mention too many, since any word of an unknown instruction may be
 * an id. */
Module *spirv_read_or_outline(Arena *arena, const Binary *binary, const BinaryEntry *entry);

/* The words that a string takes with its NUL, or 0 if it does not end within `count`. */
uint32_t spirv_string_words(const uint32_t *words, uint32_t count);

#endif

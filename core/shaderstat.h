/* The compiler as a library: a SPIR-V module in, text and counts out.
 *
 * It touches no file and no global, and is safe on any bytes. One Compiler serves one thread and
 * keeps its memory from module to module, so a caller with many modules should reuse it. */
#ifndef CORE_SHADERSTAT_H
#define CORE_SHADERSTAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Larger modules are refused. The largest shaders that engines ship are a few megabytes. */
#define MAX_MODULE_BYTES ((size_t)64 << 20)

typedef enum {
    OUTCOME_OK,
    OUTCOME_UNSUPPORTED, /* the module needs a feature that the target lacks, or is past a limit */
    OUTCOME_INVALID,     /* the module breaks a rule of SPIR-V */
    OUTCOME_FAILED,      /* a fault of the compiler's own, or no memory */
} Outcome;

typedef enum {
    TARGET_WGSL,
    TARGET_GLSL,
    TARGET_MSL,
    TARGET_HLSL,
    TARGET_MODEL,
    TARGET_IR,
    TARGET_COUNT
} Target;

typedef enum { BAKE_NEEDED, BAKE_LOADS, BAKE_ALL } BakeSetting;
typedef enum { SPILL_ONCE, SPILL_PER_USE } SpillSetting;
typedef enum { CSE_GLOBAL, CSE_LOCAL, CSE_OFF } CseSetting;
typedef enum { COPY_PROP_SSA, COPY_PROP_LOCAL, COPY_PROP_OFF } CopyPropSetting;
typedef enum { VECTOR_WRITES_WHOLE, VECTOR_WRITES_PARTIAL } VectorWritesSetting;

/* Where a resource is bound in MSL: see docs/reference/languages.md. */
typedef enum {
    MSL_DESCRIPTOR,
    MSL_PUSH_CONSTANTS,
    MSL_BUFFER_SIZES,
    MSL_ARGUMENTS,
    MSL_SOURCE_COUNT
} MslSource;
typedef enum {
    MSL_BUFFER,
    MSL_TEXTURE,
    MSL_SAMPLER,
    MSL_SAMPLER_BUFFER, /* the buffer index of an argument buffer that holds an array of samplers */
    MSL_SLOT_COUNT
} MslSlot;
enum { MSL_BUFFER_SLOTS = 31, MSL_TEXTURE_SLOTS = 128, MSL_SAMPLER_SLOTS = 16 };

typedef struct {
    MslSource source;
    uint32_t set, binding; /* of a descriptor; else 0 */
    MslSlot slot;
    uint32_t index;
} MslBinding;

bool msl_same_source(const MslBinding *first, const MslBinding *second);
uint32_t msl_slot_count(MslSlot slot);
const char *msl_slot_name(MslSlot slot);
/* NULL for a descriptor, which goes by its set and binding. */
const char *msl_source_name(MslSource source);

/* All zero is the default. Every combination gives correct output. */
typedef struct {
    BakeSetting bake;
    SpillSetting spill;
    VectorWritesSetting vector_writes;
    bool verify;  /* run the IR verifier after every pass */
    bool listing; /* the model gives its code as text, beside its counts */
    CseSetting cse;
    CopyPropSetting copy_prop;
    uint32_t file_registers; /* of the model's machine, up to 128; 0 stands for that */
    /* The text is then the code after this pass, or after "all". When compiling fails, it holds
     * what came before the failure. */
    const char *list_after;
    bool lists_temporaries; /* a language's text is then a table of why each exists */
    /* The indices that the user has chosen. No two may be for one source and slot, or one index. */
    MslBinding msl_bindings[MSL_BUFFER_SLOTS + MSL_TEXTURE_SLOTS + MSL_SAMPLER_SLOTS];
    size_t msl_binding_count;
    bool lists_msl_bindings; /* MSL's text is then a table of them, as CSV */
} Settings;

typedef struct {
    const char *name;  /* as the module spells it, which need not be UTF-8 */
    const char *stage; /* "vertex", "fragment", "compute", ... */
} EntryPoint;

/* docs/metrics.md defines each count. */
typedef struct {
    uint32_t tokens, locals, temporaries, scope_spills, spills_avoided;
    int32_t temporaries_avoided; /* negative under bake=all */
} LanguageCounts;

typedef struct {
    uint32_t registers, ssa_registers, instructions, sends, loops;
    uint32_t width, max_live, spills, fills;
    uint64_t cycles;
} ModelCounts;

/* SIMD8, SIMD16 and SIMD32. */
#define MODEL_WIDTHS 3

typedef struct {
    ModelCounts counts;
    uint64_t hash;
    const char *text;
    size_t size;
} ModelVariant;

typedef struct {
    const char *text; /* ends with a NUL; empty for the model unless a listing was asked for */
    size_t size;
    LanguageCounts language; /* for a language */
    ModelCounts model;       /* for TARGET_MODEL */
    uint64_t model_hash;     /* for TARGET_MODEL: differs when the code does */
    /* For TARGET_MODEL: the above are of SIMD8, and these the wider variants that fit. */
    ModelVariant wider[MODEL_WIDTHS - 1];
    size_t wider_count;
} Output;

typedef struct Compiler Compiler;

/* Returns NULL when there is no memory. */
Compiler *compiler_new(void);
void compiler_free(Compiler *compiler);

/* Checks a module's framing and lists its entry points. The bytes may be in either order and at
 * any alignment, and must stay in place until the next load. */
Outcome compiler_load(Compiler *compiler, const void *bytes, size_t size);

/* Valid after a load that succeeded, until the next load. */
size_t compiler_entry_count(const Compiler *compiler);
EntryPoint compiler_entry(const Compiler *compiler, size_t index);

/* Compiles one entry point of the loaded module; a module with none takes index 0, and stands for
 * all its functions. The output is valid until the next compile or load. */
Outcome compiler_compile(Compiler *compiler, size_t entry, Target target, const Settings *settings,
                         Output *output);

/* The feature or the cause, after any outcome but OUTCOME_OK. */
const char *compiler_message(const Compiler *compiler);

#endif

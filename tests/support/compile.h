/* Compiles SPIR-V assembly in a test, with the verifier on. A result lasts until the next call. */
#ifndef TESTS_SUPPORT_COMPILE_H
#define TESTS_SUPPORT_COMPILE_H

#include "core/shaderstat.h"

typedef struct {
    Outcome outcome;
    const char *message; /* empty if the outcome is OUTCOME_OK */
    Output output;
} Compiled;

typedef struct {
    uint32_t *words;
    size_t size; /* in bytes */
} Assembled;

/* Fails the test if the text does not assemble. The words last until the next call. */
Assembled assemble_text(const char *assembly);

Compiled compile_bytes(const void *bytes, size_t size, Target target, Settings settings);
Compiled compile_text(const char *assembly, Target target, Settings settings);

/* A compute shader's text. `body` starts in its first block, and `declarations` may use and add to:
 *   types      %void %fn %bool %u32 %i32 %f32 %word_ptr %local_ptr %private_ptr (all three to u32)
 *   constants  %c0 to %c3 (u32), %true
 *   %data      a storage buffer of words, with %w0 to %w3 pointing at its first four
 *   %glsl      the extended instructions
 * `annotations` go with the names and decorations. The text lasts until the next call. */
const char *compute_shader(const char *annotations, const char *declarations, const char *body);

#endif

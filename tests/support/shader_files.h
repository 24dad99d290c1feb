/* Tiny shaders to fill corpora with, inside a sandbox. */
#ifndef TESTS_SUPPORT_SHADER_FILES_H
#define TESTS_SUPPORT_SHADER_FILES_H

#include "tests/support/sandbox.h"

/* Valid assembly for SPIR-V 1.3, with one compute entry point, "main". Each seed gives other
 * bytes. `preamble` follows the first capability. */
char *shader_text(unsigned seed, const char *preamble);

void write_assembled(const char *path, const char *text);
/* shader_text(seed, ""), as a binary. */
void write_shader(const char *path, unsigned seed);
/* Writes a compute shader whose code grows with `steps`, as assembly. */
void write_sized_shader(const char *path, unsigned steps);
/* Turns a binary to the other byte order. */
void swap_byte_order(const char *path);

#endif

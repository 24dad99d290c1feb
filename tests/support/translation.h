/* Translates shaders in a test, and asks about the text. Such a test is a SANDBOX_TEST. */
#ifndef TESTS_SUPPORT_TRANSLATION_H
#define TESTS_SUPPORT_TRANSLATION_H

#include "tests/support/compile.h"
#include "tests/support/sandbox.h"

/* Compiles GLSL 460, less its version line, for the stage with this file extension. */
Assembled compile_glsl(const char *extension, const char *source);
/* The same, and then for the target. */
Compiled compile_source(Target target, const char *extension, const char *source,
                        Settings settings);

/* These fail the test unless the shader is translated. The result lasts until the next compile. */
Output translate_assembly(Target target, const char *assembly, Settings settings);
const char *translate_glsl(Target target, const char *extension, const char *source);
Output wgsl_from_assembly(const char *assembly, Settings settings);
const char *wgsl_from_glsl(const char *extension, const char *source);

/* Fails the test unless the outcome is OUTCOME_OK. */
Output accepted(Compiled compiled);
void assert_refused(Compiled compiled, Outcome outcome, const char *reason);

#endif

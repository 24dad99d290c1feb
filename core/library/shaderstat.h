/* libshaderstat translates SPIR-V to WGSL, GLSL, MSL and HLSL.
 *
 * It touches no file, and is safe on any bytes. A translator serves one thread at a time and keeps
 * its memory from module to module, so reuse it. Later versions only add to this header. */
#ifndef SHADERSTAT_H
#define SHADERSTAT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SHADERSTAT_OK = 0,
    SHADERSTAT_UNSUPPORTED = 1, /* the target lacks a feature, or the module is past a limit */
    SHADERSTAT_INVALID = 2,     /* the module breaks a rule of SPIR-V */
    SHADERSTAT_FAILED = 3       /* no such entry point, no memory, or the translator's own fault */
} shaderstat_status;

typedef enum {
    SHADERSTAT_WGSL = 0,
    SHADERSTAT_GLSL = 1,
    SHADERSTAT_MSL = 2,
    SHADERSTAT_HLSL = 3,
    SHADERSTAT_MSL_MAPPING = 4 /* where the MSL binds each resource, as CSV */
} shaderstat_target;

typedef struct shaderstat_translator shaderstat_translator;

/* Returns NULL when there is no memory. shaderstat_free accepts NULL. */
shaderstat_translator *shaderstat_new(void);
void shaderstat_free(shaderstat_translator *translator);

/* Checks a module's framing and lists its entry points. The bytes may be in either order and at
 * any alignment, and must stay in place until the next load. */
shaderstat_status shaderstat_load(shaderstat_translator *translator, const void *bytes,
                                  size_t size);

/* The loaded module's entry points. Texts last until the next load, and are NULL past the count.
 * A name need not be UTF-8. A stage is "vertex", "fragment", "compute" and so on. */
size_t shaderstat_entry_count(const shaderstat_translator *translator);
const char *shaderstat_entry_name(const shaderstat_translator *translator, size_t entry);
const char *shaderstat_entry_stage(const shaderstat_translator *translator, size_t entry);

/* Translates one entry point; a module with none takes 0, for all its functions. `*text` ends with
 * a NUL and lasts until the next translation or load. It is NULL unless the status is OK. */
shaderstat_status shaderstat_translate(shaderstat_translator *translator, size_t entry,
                                       shaderstat_target target, const char **text);

/* The feature or the cause, after any status but SHADERSTAT_OK. */
const char *shaderstat_message(const shaderstat_translator *translator);

#ifdef __cplusplus
}
#endif

#endif

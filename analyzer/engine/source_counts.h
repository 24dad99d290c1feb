/* Counts tokens and locals in shader source that another compiler wrote, as the built-in targets
 * count their own. It is safe on any text, and takes time in proportion to its length. */
#ifndef ANALYZER_ENGINE_SOURCE_COUNTS_H
#define ANALYZER_ENGINE_SOURCE_COUNTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t tokens, locals;
} SourceCounts;

/* False unless the text is WGSL, GLSL, MSL or HLSL: by the extension of its path, and
 * by its contents if that names no language. */
bool count_source(const char *text, const char *path, SourceCounts *counts);

#endif

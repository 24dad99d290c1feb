/* Streams the shaders of folders, files and archives, one in memory at a time.
 *
 * A folder and an archive of it give the same shaders under the same names, though not in the same
 * order. Damage to an archive may show only at its end, so nothing that the visitor saw can be
 * trusted until the reading has succeeded. */
#ifndef ANALYZER_CORPUS_CORPUS_H
#define ANALYZER_CORPUS_CORPUS_H

#include "analyzer/corpus/inputs.h"
#include "analyzer/corpus/shader_file.h"
#include "reports/interner.h"

typedef struct {
    /* `progress` runs from 0 to 1. Returning false, after a message, stops the reading. */
    bool (*visit)(void *context, const ShaderFile *file, double progress);
    void *context;
} ShaderVisitor;

/* Each operand is PATH or NAME=PATH, and must hold a shader. Counts the files that are none.
 * On failure it says why. */
bool corpora_read(char *const *operands, size_t count, ShaderVisitor visitor, size_t *skipped);
/* The same for the inputs of a step before the targets, unless `inputs` is NULL. */
bool corpora_read_inputs(char *const *operands, size_t count, Inputs *inputs, ShaderVisitor visitor,
                         size_t *skipped);

/* Says that two shaders have this name. Always returns false. */
bool refuse_repeated_name(const char *name);
/* Adds a name to those that were seen, or refuses it. */
bool claim_name(Interner *names, const char *name);

/* The PATH of an operand. */
const char *corpus_path(const char *operand);

#endif

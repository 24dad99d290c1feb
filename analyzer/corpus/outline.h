/* What a shader's header and entry points say, without compiling it, and sets of stages. */
#ifndef ANALYZER_CORPUS_OUTLINE_H
#define ANALYZER_CORPUS_OUTLINE_H

#include "analyzer/corpus/decoder.h"
#include "core/shaderstat.h"

#define GENERATOR_TOOL(word) ((uint16_t)((word) >> 16))

/* A bit for each Stage. */
typedef uint32_t StageSet;

/* By its name in run files, in any letter case. Empty if there is no such stage. */
StageSet stage_named(const char *name);
/* The caller frees it. */
char *stage_list(StageSet stages, const char *separator);

typedef struct {
    Verdict verdict;             /* if not ok, the entry points are not known */
    BinaryModule module;         /* or the file's own bytes, if they are none */
    uint32_t version, generator; /* zero without a header */
    StageSet stages;
    size_t entry_count;
} Outline;

typedef struct {
    Decoder decoder;
    Compiler *compiler;
} Outliner;

Outliner outliner_new(void);
void outliner_free(Outliner *outliner);

/* The module lies in the file or in the outliner, until its next use. */
Outline outline_of(Outliner *outliner, const ShaderFile *file);
/* What Khronos's register calls the tool with this id. The caller frees it. */
char *producer_name(const Outliner *outliner, uint16_t tool);

#endif

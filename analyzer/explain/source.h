/* Takes one shader out of a corpus, as a binary module. */
#ifndef ANALYZER_EXPLAIN_SOURCE_H
#define ANALYZER_EXPLAIN_SOURCE_H

#include "analyzer/base/buffer.h"
#include "analyzer/runner/pre_step.h"
#include "reports/text.h"

enum { NEAR_NAMES = 5 };

typedef struct {
    char *name;
    double likeness;
} NearName;

typedef struct {
    char *name;                /* NULL if the corpus lacks it */
    Buffer bytes;              /* the file as it was stored, if it cannot be decoded */
    HashText hash;             /* as in a row's `input_hash` */
    char *file_name;           /* safe in any folder, and different for different bytes */
    NearName near[NEAR_NAMES]; /* if it is lacking: the likeliest first, up to a NULL name */
} Source;

typedef struct {
    char *const *operands;
    size_t count;
    PreOptions pre; /* with a command, the module is what that makes of the shader */
} Corpora;

/* Relative paths start from `folder`, unless that is NULL. False, after a message, if a corpus
 * cannot be read; a shader that is not there is no failure. Free it whatever the result. */
bool source_find(Source *source, const char *wanted, const char *folder, const Corpora *corpora);
/* Of all but the near names. */
void source_copy(Source *copy, const Source *source);
void source_free(Source *source);

/* Its assembly, for the caller to free, or NULL if SPIRV-Tools cannot read it. */
char *source_disassemble(const Source *source);

#endif

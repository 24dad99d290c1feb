/* What the reader of each file format is given: the file, a block at a time, and a builder. */
#ifndef REPORTS_IMPORT_FORMATS_H
#define REPORTS_IMPORT_FORMATS_H

#include <stdio.h>

#include "reports/import/builder.h"

/* The first block must hold a CSV file's header. */
#define INPUT_BLOCK_BYTES ((size_t)256 << 10)

typedef struct {
    FILE *stream;
    const char *next, *end; /* what is left of the block; a NUL follows it */
    int error;              /* errno, once reading has failed */
    bool binary;            /* a NUL was met, which ends the input */
    char block[INPUT_BLOCK_BYTES + 1];
} Input;

/* Replaces the block with the next one. Returns false if there is none. */
bool input_advance(Input *input);

void import_csv(Input *input, Builder *builder);
void import_json(Input *input, Builder *builder);
void import_log(Input *input, Builder *builder);

/* Whether the text has a line that shader-db's `run` would write. */
bool has_log_line(const char *text);

#endif

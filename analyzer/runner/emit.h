/* Writes each row's output to a file of its own, SHADER.ENTRY.STAGE.TARGET, under one folder.
 *
 * Different rows get different files, and none lands outside the folder: what a path cannot safely
 * hold is escaped, and no link inside the folder is followed. Whatever fails has said why. */
#ifndef ANALYZER_RUNNER_EMIT_H
#define ANALYZER_RUNNER_EMIT_H

#include "analyzer/base/buffer.h"
#include "analyzer/engine/engine.h"

typedef struct {
    const char *name;
    int folder;
    Buffer path;
} Emitter;

/* Makes the folder if need be. There is nothing to close if this fails. */
bool emitter_open(Emitter *emitter, const char *folder);
/* Sets the row's `file`, which lasts until the next call. */
bool emitter_write(Emitter *emitter, Result *result);
/* Writes a module under the shader's own name, by the same rules. */
bool emitter_write_module(Emitter *emitter, const char *shader, const void *bytes, size_t size);
void emitter_close(Emitter *emitter);

/* The `file` that a row with these keys gets. The caller frees it. */
char *emitted_path(const Row *row);

#endif

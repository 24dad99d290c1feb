/* A result as bytes, on its way from a worker through a file. What belongs to the shader as a whole
 * (its name, collection and hash) is left out. */
#ifndef ANALYZER_RUNNER_SPOOL_H
#define ANALYZER_RUNNER_SPOOL_H

#include "analyzer/base/buffer.h"
#include "analyzer/engine/engine.h"

void spool_encode(Buffer *buffer, const Result *result);
/* Returns where the next one starts. The strings lie in the bytes. */
const char *spool_decode(const char *bytes, Result *result);

#endif

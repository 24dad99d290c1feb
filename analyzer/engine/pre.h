/* The engine of the step before the targets. It takes an order in place of a module, and gives one
 * row, whose text is the binary module that the user's command made. */
#ifndef ANALYZER_ENGINE_PRE_H
#define ANALYZER_ENGINE_PRE_H

#include "analyzer/corpus/inputs.h"
#include "analyzer/corpus/shader_file.h"
#include "analyzer/engine/engine.h"

/* Says why it fails. Close the engine whatever the result. */
bool pre_engine_new(Engine *engine, const char *command, double timeout);
/* Whether the program is known to take SPIR-V, and not sources. */
bool pre_engine_reads_modules(const Engine *engine);

/* Replaces the buffer's contents. An order holds the input's name, so no two are alike, and the
 * runner never takes one's result for another's. */
void pre_write_order(Buffer *order, const ShaderFile *file, InputPlace place);

/* Adds the command and its programs, but not what a source includes. False after a message. */
bool pre_identify(const char *command, Identity *identity);

#endif

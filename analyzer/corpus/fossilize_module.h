/* The payload of a Fossilize archive's entry for a shader module: JSON that holds the code in
 * base64, or that is followed by a NUL and the code's words as varints. */
#ifndef ANALYZER_CORPUS_FOSSILIZE_MODULE_H
#define ANALYZER_CORPUS_FOSSILIZE_MODULE_H

#include "analyzer/base/buffer.h"
#include "analyzer/base/verdict.h"

/* False unless there are 1 to 16 digits, and nothing else. */
bool parse_hex(const char *digits, size_t count, uint64_t *number);

/* Whether it starts as that of the module with this hash would. */
bool is_module_payload(const char *payload, size_t size, uint64_t hash);

/* The payload must call the module by this hash. The verdict is STATUS_UNSUPPORTED for a module
 * past the size limit, and STATUS_INVALID for a payload that is damaged. */
bool decode_module_payload(const char *payload, size_t size, uint64_t hash, Buffer *module,
                           Verdict *verdict);

#endif

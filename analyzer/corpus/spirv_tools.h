/* Assembles and validates with SPIRV-Tools, which refuses all that is newer than itself as if it
 * were malformed. Here the two are told apart: whatever SPIR-V adds, a module must announce with
 * its version, a capability or an extension. So a refused module is too new (STATUS_UNSUPPORTED)
 * if one of those is unknown, and otherwise STATUS_INVALID. */
#ifndef ANALYZER_CORPUS_SPIRV_TOOLS_H
#define ANALYZER_CORPUS_SPIRV_TOOLS_H

/* The header is written for C++, and in C defines this constant anew in every file. */
#pragma weak kDefaultMaxIdBound
#include <spirv-tools/libspirv.h>

#include "analyzer/base/buffer.h"
#include "analyzer/base/verdict.h"

#define SPIRV_MAGIC 0x07230203U
#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)
#define NEWEST_VERSION SPIRV_VERSION(1, 6)
#define NEWEST_ENVIRONMENT SPV_ENV_UNIVERSAL_1_6

enum { VERSION_WORD = 1, HEADER_WORDS = 5 };

typedef struct {
    const void *bytes; /* a binary module, in either byte order */
    size_t size;
    bool version_assumed; /* it was assembled from text that names no version */
} BinaryModule;

/* The module lies in `words`. */
bool assemble_module(spv_const_context tools, const void *text, size_t size, Buffer *words,
                     BinaryModule *module, Verdict *verdict);

/* Checks the rules of SPIR-V itself, and not those that only Vulkan adds. */
bool validate_module(spv_const_context tools, const BinaryModule *module, Verdict *verdict);

/* Whether a status and its message say that a module is too new for SPIRV-Tools. */
bool is_too_new(Status status, const char *message);

/* For assembling and validating. `words` are those of a module, of which only the OpExtensions
 * count.
 */
bool knows_version(uint32_t version, Verdict *verdict);
bool refuse_module(spv_const_context tools, const uint32_t *words, size_t count, const char *place,
                   const char *complaint, Verdict *verdict);

#endif

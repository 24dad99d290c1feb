/* A shader as a corpus stores it, and what tells one from other files. */
#ifndef ANALYZER_CORPUS_SHADER_FILE_H
#define ANALYZER_CORPUS_SHADER_FILE_H

#include <sys/types.h>

#include "analyzer/base/buffer.h"
#include "analyzer/base/verdict.h"

typedef struct {
    const char *name;  /* its path inside the corpus */
    const void *bytes; /* binary, compressed or assembly */
    size_t size;
    const Verdict *refusal; /* why there are no bytes, or NULL */
} ShaderFile;

/* Like read(2). */
typedef ssize_t ReadFunction(void *source, void *into, size_t size);
/* Its source points to a file descriptor. */
ReadFunction read_descriptor;

bool has_shader_name(const char *name);
/* In either byte order. */
bool has_spirv_magic(const void *bytes, size_t size);
bool has_zstd_magic(const void *bytes, size_t size);
bool is_lfs_pointer(const void *bytes, size_t size);
#define LFS_POINTER_ADVICE "a Git LFS pointer: fetch it with 'git lfs pull'"

/* Reads a file to its end, or just past the size limit. It reads only the start, which tells its
 * kind, of one that states a size past the limit, or that is no binary module and is not `wanted`
 * whatever it holds. A stated size of zero stands for none. False if reading failed. */
bool read_contents(Buffer *contents, bool wanted, uint64_t stated_size, ReadFunction *read_some,
                   void *source);

/* False, with the reason, for a size past the limit. */
bool check_size(size_t size, Verdict *verdict);

#endif

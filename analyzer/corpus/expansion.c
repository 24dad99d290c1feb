#include "analyzer/corpus/expansion.h"

#include <sys/param.h>
#define ZSTD_STATIC_LINKING_ONLY /* ZSTD_decompressBound is in the shared library too */
#include <zstd.h>

#include "analyzer/corpus/decoder.h"
#include "core/shaderstat.h"

enum {
    FREE_BYTES = 128 << 20,     /* bzip2, the slowest, gives as many zeros in half a second */
    FREE_FILE_BYTES = 1 << 30,  /* a blank image is all zeros too */
    MAX_RATIO = 10000,          /* zstd and xz stay below it even for copies of one shader */
    MAX_OTHER_RATIO = 500,      /* half of what gzip makes of zeros */
    BYTES_PER_SHADER_BYTE = 10, /* its source and listings repeat as a shader does */
    MAX_USUAL_SHADER = 8 << 20,
    HEADER_BYTES = 2048, /* what tar may add to a member */
};

void expansion_add_shader(Expansion *expansion, const ShaderFile *file)
{
    uint64_t size = file->size;
    if (has_zstd_magic(file->bytes, file->size)) {
        const uint64_t inner = ZSTD_decompressBound(file->bytes, file->size);
        if (inner > MAX_USUAL_SHADER && inner != ZSTD_CONTENTSIZE_ERROR) {
            size = inner < MAX_MODULE_BYTES ? inner : MAX_MODULE_BYTES;
            expansion->expanded += size;
        }
    } else if (!has_spirv_magic(file->bytes, file->size) && !is_assembly_name(file->name)) {
        return;
    }
    if (size <= MAX_USUAL_SHADER) {
        expansion->shaders += size + HEADER_BYTES;
    } else if (has_spirv_magic(file->bytes, file->size)) {
        expansion->files += size;
    }
}

const char *expansion_fault(const Expansion *expansion)
{
    const uint64_t spare = FREE_BYTES + MIN(expansion->files, FREE_FILE_BYTES);
    if (expansion->expanded > spare + MAX_RATIO * expansion->stored) {
        return "it expands past the limit of 128 MB plus 10,000 times its size";
    }
    if (expansion->expanded >
        spare + MAX_OTHER_RATIO * expansion->stored + BYTES_PER_SHADER_BYTE * expansion->shaders) {
        return "what it holds besides shaders of up to 8 MB expands past the limit of 128 MB plus "
               "500 times its size";
    }
    return NULL;
}

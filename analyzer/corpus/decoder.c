#include "analyzer/corpus/decoder.h"

#include <zstd_errors.h>

#include "analyzer/corpus/fossilize.h"
#include "reports/text.h"

Decoder decoder_new(void)
{
    return (Decoder){
        .tools = allocated(spvContextCreate(NEWEST_ENVIRONMENT)),
        .zstd = allocated(ZSTD_createDCtx()),
    };
}

void decoder_free(Decoder *decoder)
{
    spvContextDestroy(decoder->tools);
    ZSTD_freeDCtx(decoder->zstd);
    buffer_free(&decoder->words);
}

/* Room for the largest module costs nothing until it is used, and stops a bomb at the limit. */
static bool decompress(Decoder *decoder, BinaryModule *module, Verdict *verdict)
{
    decoder->words.size = 0;
    void *room = buffer_room(&decoder->words, MAX_MODULE_BYTES);
    const size_t size =
        ZSTD_decompressDCtx(decoder->zstd, room, MAX_MODULE_BYTES, module->bytes, module->size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
        return check_size(SIZE_MAX, verdict);
    }
    if (ZSTD_isError(size)) {
        return refuse(verdict, STATUS_INVALID, "the zstd data is damaged or truncated: %s",
                      ZSTD_getErrorName(size));
    }
    *module = (BinaryModule){.bytes = room, .size = size};
    return true;
}

ShaderFile uncompressed_binary(Decoder *decoder, const ShaderFile *file)
{
    ShaderFile plain = *file;
    BinaryModule module = {.bytes = file->bytes, .size = file->size};
    Verdict verdict;
    if (!file->refusal && has_zstd_magic(file->bytes, file->size) &&
        decompress(decoder, &module, &verdict) && has_spirv_magic(module.bytes, module.size)) {
        plain.bytes = module.bytes;
        plain.size = module.size;
    }
    return plain;
}

bool is_assembly_name(const char *name)
{
    return ends_with(name, ".spvasm");
}

bool decode_module(Decoder *decoder, const ShaderFile *file, BinaryModule *module, Verdict *verdict)
{
    if (file->refusal) {
        *verdict = *file->refusal;
        return false;
    }
    *module = (BinaryModule){.bytes = file->bytes, .size = file->size};
    if (has_zstd_magic(file->bytes, file->size) && !decompress(decoder, module, verdict)) {
        return false;
    }
    if (has_spirv_magic(module->bytes, module->size)) {
        return true;
    }
    if (module->size == 0) {
        return refuse(verdict, STATUS_INVALID, "the file is empty");
    }
    if (is_lfs_pointer(module->bytes, module->size)) {
        return refuse(verdict, STATUS_INVALID, LFS_POINTER_ADVICE);
    }
    if (has_fossilize_magic(module->bytes, module->size)) {
        return refuse(verdict, STATUS_INVALID,
                      "a Fossilize archive, whose modules 'shaderstat extract' writes out");
    }
    if (is_assembly_name(file->name)) {
        return assemble_module(decoder->tools, module->bytes, module->size, &decoder->words, module,
                               verdict);
    }
    return refuse(verdict, STATUS_INVALID,
                  "no SPIR-V magic number at the start (assembly must be named *.spvasm)");
}

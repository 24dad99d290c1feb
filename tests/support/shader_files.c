#include "tests/support/shader_files.h"

#include <byteswap.h>

#include "analyzer/corpus/decoder.h"

char *shader_text(unsigned seed, const char *preamble)
{
    return sandbox_text("; Version: 1.3\n"
                        "OpCapability Shader\n"
                        "%s"
                        "OpMemoryModel Logical GLSL450\n"
                        "OpEntryPoint GLCompute %%main \"main\"\n"
                        "OpExecutionMode %%main LocalSize %u 1 1\n"
                        "OpSource GLSL 450\n"
                        "%%void = OpTypeVoid\n"
                        "%%fn = OpTypeFunction %%void\n"
                        "%%main = OpFunction %%void None %%fn\n"
                        "%%start = OpLabel\n"
                        "OpReturn\n"
                        "OpFunctionEnd\n",
                        preamble, seed + 1);
}

void write_assembled(const char *path, const char *text)
{
    Decoder decoder = decoder_new();
    BinaryModule module = {0};
    Verdict verdict = {0};
    assemble_module(decoder.tools, text, strlen(text), &decoder.words, &module, &verdict);
    assert_string_equal(verdict.message, "");
    write_bytes(path, module.bytes, module.size);
    decoder_free(&decoder);
}

void write_shader(const char *path, unsigned seed)
{
    write_assembled(path, shader_text(seed, ""));
}

void swap_byte_order(const char *path)
{
    size_t size = 0;
    uint32_t *words = (uint32_t *)read_file(path, &size);
    for (size_t i = 0; i < size / sizeof *words; i++) {
        words[i] = bswap_32(words[i]);
    }
    write_bytes(path, words, size);
}

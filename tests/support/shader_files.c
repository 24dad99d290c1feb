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

void write_sized_shader(const char *path, unsigned steps)
{
    const char *body = "";
    for (unsigned step = 0; step < steps; step++) {
        body =
            sandbox_text("%s%%a%u = OpAtomicIAdd %%uint %%count %%two %%zero %%two\n", body, step);
    }
    write_file(path, sandbox_text("OpCapability Shader\n"
                                  "OpMemoryModel Logical GLSL450\n"
                                  "OpEntryPoint GLCompute %%main \"main\"\n"
                                  "OpExecutionMode %%main LocalSize 1 1 1\n"
                                  "%%void = OpTypeVoid\n"
                                  "%%action = OpTypeFunction %%void\n"
                                  "%%uint = OpTypeInt 32 0\n"
                                  "%%pointer = OpTypePointer Workgroup %%uint\n"
                                  "%%zero = OpConstant %%uint 0\n"
                                  "%%two = OpConstant %%uint 2\n"
                                  "%%count = OpVariable %%pointer Workgroup\n"
                                  "%%main = OpFunction %%void None %%action\n"
                                  "%%start = OpLabel\n"
                                  "%sOpReturn\n"
                                  "OpFunctionEnd\n",
                                  body));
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

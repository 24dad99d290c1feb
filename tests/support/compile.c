#include "tests/support/compile.h"

#include <stdio.h>
#include <stdlib.h>

#include <spirv-tools/libspirv.h>

#include "tests/support/assertions.h"

Assembled assemble_text(const char *assembly)
{
    static spv_binary binary;
    spvBinaryDestroy(binary);
    binary = NULL;
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_3);
    spv_diagnostic diagnostic = NULL;
    spvTextToBinary(context, assembly, strlen(assembly), &binary, &diagnostic);
    spvContextDestroy(context);
    if (!binary) {
        fail_msg("line %zu: %s", diagnostic->position.line + 1, diagnostic->error);
        abort();
    }
    return (Assembled){binary->code, binary->wordCount * sizeof(uint32_t)};
}

Compiled compile_bytes(const void *bytes, size_t size, Target target, Settings settings)
{
    static Compiler *compiler;
    if (!compiler) {
        compiler = compiler_new();
    }
    settings.verify = true;
    Compiled compiled = {compiler_load(compiler, bytes, size), "", {.text = ""}};
    if (compiled.outcome == OUTCOME_OK) {
        compiled.outcome = compiler_compile(compiler, 0, target, &settings, &compiled.output);
    }
    if (compiled.outcome != OUTCOME_OK) {
        compiled.message = compiler_message(compiler);
    }
    return compiled;
}

Compiled compile_text(const char *assembly, Target target, Settings settings)
{
    const Assembled module = assemble_text(assembly);
    return compile_bytes(module.words, module.size, target, settings);
}

const char *compute_shader(const char *annotations, const char *declarations, const char *body)
{
    static char *text;
    char *previous = text;
    const int size = asprintf(
        &text,
        "OpCapability Shader\n %%glsl = OpExtInstImport \"GLSL.std.450\"\n"
        "OpMemoryModel Logical GLSL450\n OpEntryPoint GLCompute %%main \"main\"\n"
        "OpExecutionMode %%main LocalSize 1 1 1\n OpName %%data \"data\"\n"
        "OpMemberName %%Data 0 \"words\"\n %s\n"
        "OpDecorate %%words ArrayStride 4\n OpMemberDecorate %%Data 0 Offset 0\n"
        "OpDecorate %%Data Block\n OpDecorate %%data DescriptorSet 0\n OpDecorate %%data Binding "
        "0\n"
        "%%void = OpTypeVoid\n %%fn = OpTypeFunction %%void\n %%bool = OpTypeBool\n"
        "%%u32 = OpTypeInt 32 0\n %%i32 = OpTypeInt 32 1\n %%f32 = OpTypeFloat 32\n"
        "%%words = OpTypeRuntimeArray %%u32\n %%Data = OpTypeStruct %%words\n"
        "%%Data_ptr = OpTypePointer StorageBuffer %%Data\n"
        "%%word_ptr = OpTypePointer StorageBuffer %%u32\n"
        "%%local_ptr = OpTypePointer Function %%u32\n %%private_ptr = OpTypePointer Private %%u32\n"
        "%%data = OpVariable %%Data_ptr StorageBuffer\n %%true = OpConstantTrue %%bool\n"
        "%%c0 = OpConstant %%u32 0\n %%c1 = OpConstant %%u32 1\n %%c2 = OpConstant %%u32 2\n"
        "%%c3 = OpConstant %%u32 3\n %s\n"
        "%%main = OpFunction %%void None %%fn\n %%entry = OpLabel\n"
        "%%w0 = OpAccessChain %%word_ptr %%data %%c0 %%c0\n"
        "%%w1 = OpAccessChain %%word_ptr %%data %%c0 %%c1\n"
        "%%w2 = OpAccessChain %%word_ptr %%data %%c0 %%c2\n"
        "%%w3 = OpAccessChain %%word_ptr %%data %%c0 %%c3\n %s\n OpReturn\n OpFunctionEnd\n",
        annotations, declarations, body);
    assert_true(size > 0);
    free(previous);
    return text;
}

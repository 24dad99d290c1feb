#include "core/compiler.h"

#include <stdlib.h>

#include "core/ir/dump.h"
#include "core/ir/snapshots.h"
#include "core/ir/verify.h"
#include "core/model/model.h"
#include "core/print/glsl/glsl.h"
#include "core/print/hlsl/hlsl.h"
#include "core/print/msl/msl.h"
#include "core/print/wgsl/wgsl.h"
#include "core/spirv/binary.h"

struct Compiler {
    Failure failure;
    Arena loaded, work; /* for the module's words, and for one compilation */
    Binary binary;
};

Compiler *compiler_new(void)
{
    Compiler *compiler = calloc(1, sizeof *compiler);
    if (compiler) {
        arena_init(&compiler->loaded, MAX_WORK_BYTES, &compiler->failure);
        arena_init(&compiler->work, MAX_WORK_BYTES, &compiler->failure);
    }
    return compiler;
}

void compiler_free(Compiler *compiler)
{
    if (compiler) {
        arena_free(&compiler->loaded);
        arena_free(&compiler->work);
        free(compiler);
    }
}

Outcome compiler_load(Compiler *compiler, const void *bytes, size_t size)
{
    arena_reset(&compiler->loaded);
    compiler->binary = (Binary){0};
    if (setjmp(compiler->failure.boundary)) {
        return compiler->failure.outcome;
    }
    compiler->binary = spirv_scan(&compiler->loaded, bytes, size);
    return OUTCOME_OK;
}

size_t compiler_entry_count(const Compiler *compiler)
{
    return compiler->binary.entries.count;
}

EntryPoint compiler_entry(const Compiler *compiler, size_t index)
{
    const BinaryEntry *entry = &compiler->binary.entries.items[index];
    return (EntryPoint){entry->name, stage_name(entry->stage)};
}

static void dump(const Module *module, Output *output)
{
    Text text = {.arena = module->arena};
    ir_dump(module, &text);
    output->text = text_string(&text);
    output->size = text.size;
}

void compile_module(Module *module, Target target, const Settings *settings, Output *output)
{
    module->verify = settings->verify;
    if (module->verify) {
        ir_verify(module, "reading");
    }
    /* The model takes its own, since its code is not all IR. */
    Snapshots *snapshots = settings->list_after && target != TARGET_MODEL
                               ? snapshots_start(module, settings->list_after, output)
                               : NULL;
    switch (target) {
    case TARGET_WGSL: wgsl_compile(module, settings, output); break;
    case TARGET_GLSL: glsl_compile(module, settings, output); break;
    case TARGET_MSL: msl_compile(module, settings, output); break;
    case TARGET_HLSL: hlsl_compile(module, settings, output); break;
    case TARGET_MODEL: model_compile(module, settings, output); break;
    case TARGET_IR: dump(module, output); break;
    default: UNSUPPORTED(module, "this target");
    }
    if (snapshots) {
        snapshots_finish(snapshots);
    }
}

/* Each target reads the module anew. Passes change the IR in place, reading costs little more than
 * copying would, and a target's time is then all its own. */
static void compile(Compiler *compiler, size_t entry, Target target, const Settings *settings,
                    Output *output)
{
    const Binary *binary = &compiler->binary;
    if (!binary->words || (entry > 0 && entry >= binary->entries.count)) {
        failure_raise(&compiler->failure, OUTCOME_FAILED, "no such entry point is loaded");
    }
    Module *module = spirv_read(&compiler->work, binary,
                                binary->entries.count ? &binary->entries.items[entry] : NULL);
    compile_module(module, target, settings, output);
}

Outcome compiler_compile(Compiler *compiler, size_t entry, Target target, const Settings *settings,
                         Output *output)
{
    arena_reset(&compiler->work);
    *output = (Output){.text = ""};
    if (setjmp(compiler->failure.boundary)) {
        return compiler->failure.outcome;
    }
    compile(compiler, entry, target, settings, output);
    return OUTCOME_OK;
}

const char *compiler_message(const Compiler *compiler)
{
    return compiler->failure.message;
}

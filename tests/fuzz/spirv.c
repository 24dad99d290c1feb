/* A module, through every target and reflection, with the verifier on after each pass. No input
 * may make the compiler fail. The header's generator word chooses the settings. */
#include <string.h>

#include "analyzer/reflect/reflect.h"
#include "core/spirv/binary.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/mutate.h"

enum { GENERATOR_AT = 8, MAX_TRIED_ENTRIES = 2, FEW_REGISTERS = 24 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned number);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned number)
{
    unsigned short seed[3] = {1, (unsigned short)number, (unsigned short)(number >> 16)};
    uint32_t *words = (void *)data;
    const size_t count = size / sizeof *words;
    const uint32_t kind = random_below(seed, 16);
    if (count <= HEADER_WORDS || size > room || kind < 2) {
        return LLVMFuzzerMutate(data, size, room);
    }
    if (kind == 2) {
        data[GENERATOR_AT] = (uint8_t)random_below(seed, UINT8_MAX);
    } else if (kind < 10) {
        mutate_word(words, count, seed);
    } else {
        return mutate_instruction(words, count, room / sizeof *words, seed) * sizeof *words;
    }
    return size;
}

static Settings settings_from(unsigned bits)
{
    return (Settings){
        .verify = true,
        .listing = true,
        .bake = (BakeSetting)(bits % 3),
        .spill = (SpillSetting)(bits / 3 % 2),
        .cse = (CseSetting)(bits / 6 % 3),
        .copy_prop = (CopyPropSetting)(bits / 18 % 3),
        .vector_writes = (VectorWritesSetting)(bits / 54 % 2),
        .file_registers = bits / 108 % 2 ? FEW_REGISTERS : 0,
    };
}

/* False if the module is so broken that every other target would only read it again. */
static bool compile(Compiler *compiler, size_t entry, Target target, const Settings *settings)
{
    Output output;
    const Outcome outcome = compiler_compile(compiler, entry, target, settings, &output);
    promise(outcome != OUTCOME_FAILED, compiler_message(compiler));
    promise(outcome == OUTCOME_OK ? strlen(output.text) == output.size
                                  : *compiler_message(compiler) != '\0',
            "a text has the wrong size, or a refusal no message");
    return outcome == OUTCOME_OK || target != TARGET_IR;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Compiler *compiler;
    static Reflector *reflector;
    if (!compiler) {
        compiler = compiler_new();
        reflector = reflector_new();
    }
    if (compiler_load(compiler, data, size) != OUTCOME_OK) {
        return 0;
    }
    const Settings settings = settings_from(data[GENERATOR_AT]);
    const size_t entries = compiler_entry_count(compiler);
    for (size_t entry = 0; entry == 0 || (entry < entries && entry < MAX_TRIED_ENTRIES); entry++) {
        if (!compile(compiler, entry, TARGET_IR, &settings)) {
            continue;
        }
        for (Target target = 0; target < TARGET_IR; target++) {
            compile(compiler, entry, target, &settings);
        }
        promise(reflect(reflector, data, size, entry, &(Reflection){0}) != OUTCOME_FAILED,
                reflector_message(reflector));
    }
    return 0;
}

#include <stdarg.h>
#include <stdio.h>

#include "core/spirv/reader.h"

void reader_fail(const Reader *reader, const char *format, ...)
{
    char fault[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    INVALID(reader->module, "%s (opcode %u at word %u)", fault, reader->opcode, reader->position);
}

void reader_unknown_instruction(const Reader *reader)
{
    static const struct {
        uint32_t first, last;
        const char *feature;
    } features[] = {
        {SpvOpCopyMemorySized, SpvOpCopyMemorySized, "copying a number of bytes"},
        {SpvOpGroupAll, SpvOpGroupSMax, "SPV_AMD_shader_ballot"},
        {4160, 4162, "tile images"},
        {4456, 4460, "cooperative matrices"},
        {4480, 4503, "Qualcomm's image processing"},
        {5000, 5007, "SPV_AMD_shader_ballot"},
        {5011, 5012, "SPV_AMD_shader_fragment_mask"},
        {5110, 5111, "quad control"},
        {5249, 5281, "hit objects"},
        {5283, 5283, "image footprints"},
        {5288, 5293, "cooperative vectors"},
        {5296, 5296, "partitioned subgroups"},
        {5338, 5339, "ray-tracing motion blur"},
        {5358, 5362, "cooperative matrices"},
        {5391, 5397, "SPV_NV_bindless_texture"},
        {5571, 5598, "Intel's subgroup and integer functions"},
    };
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (reader->opcode >= features[i].first && reader->opcode <= features[i].last) {
            UNSUPPORTED(reader->module, "%s", features[i].feature);
        }
    }
    if (reader->opcode >= FIRST_EXTENSION_OPCODE && reader->binary->has_extensions) {
        UNSUPPORTED(reader->module, "the extension instruction with opcode %u", reader->opcode);
    }
    reader_fail(reader, "an instruction that is unknown or out of place");
}

Id *reader_sparse_id(Reader *reader, uint32_t id)
{
    if (id == 0 || id >= reader->binary->bound) {
        reader_fail(reader, "id %u is outside the bound of %u", id, reader->binary->bound);
    }
    void **slot = map_slot(reader->module->arena, &reader->sparse_ids, id, 0);
    if (!*slot) {
        *slot = ARENA_NEW(reader->module->arena, Id);
    }
    return *slot;
}

uint64_t reader_integer(Reader *reader, uint32_t index)
{
    const Node *value = ir_default(reader_value(reader, index));
    if (value->op != OP_CONSTANT || !type_is_integer(value->type)) {
        reader_fail(reader, "%%%u is not an integer constant", reader->words[index]);
    }
    return value->bits;
}

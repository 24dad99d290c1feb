#include "analyzer/corpus/outline.h"

#include <byteswap.h>
#include <string.h>
#include <strings.h>

#include "analyzer/engine/builtin.h"
#include "core/ir/stage.h"
#include "reports/text.h"

enum { GENERATOR_WORD = 2, SLANG_TOOL = 40 };

StageSet stage_named(const char *name)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (strcasecmp(name, stage_name(stage)) == 0) {
            return 1U << stage;
        }
    }
    return 0;
}

char *stage_list(StageSet stages, const char *separator)
{
    char *list = allocated(strdup(""));
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (stages >> stage & 1) {
            append_item(&list, separator, "%s", stage_name(stage));
        }
    }
    return list;
}

Outliner outliner_new(void)
{
    return (Outliner){decoder_new(), allocated(compiler_new())};
}

void outliner_free(Outliner *outliner)
{
    decoder_free(&outliner->decoder);
    compiler_free(outliner->compiler);
}

static void read_header(Outline *outline)
{
    uint32_t words[HEADER_WORDS];
    if (outline->module.size >= sizeof words) {
        memcpy(words, outline->module.bytes, sizeof words);
        const bool swapped = words[0] != SPIRV_MAGIC;
        outline->version = swapped ? bswap_32(words[VERSION_WORD]) : words[VERSION_WORD];
        outline->generator = swapped ? bswap_32(words[GENERATOR_WORD]) : words[GENERATOR_WORD];
    }
}

Outline outline_of(Outliner *outliner, const ShaderFile *file)
{
    Outline outline = {0};
    if (!decode_module(&outliner->decoder, file, &outline.module, &outline.verdict)) {
        outline.module = (BinaryModule){.bytes = file->bytes, .size = file->size};
        return outline;
    }
    read_header(&outline);
    Compiler *compiler = outliner->compiler;
    const Outcome outcome = compiler_load(compiler, outline.module.bytes, outline.module.size);
    if (outcome != OUTCOME_OK) {
        refuse(&outline.verdict, outcome_status(outcome), "%s", compiler_message(compiler));
        return outline;
    }
    outline.entry_count = compiler_entry_count(compiler);
    for (size_t i = 0; i < outline.entry_count; i++) {
        outline.stages |= stage_named(compiler_entry(compiler, i).stage);
    }
    return outline;
}

/* The C interface of SPIRV-Tools names a tool only in a disassembly's header. It may be older than
 * Slang's place in the register. */
char *producer_name(const Outliner *outliner, uint16_t tool)
{
    static const char label[] = "; Generator: ";
    const uint32_t header[HEADER_WORDS] = {SPIRV_MAGIC, NEWEST_VERSION, (uint32_t)tool << 16, 1, 0};
    spv_text text = NULL;
    spvBinaryToText(outliner->decoder.tools, header, HEADER_WORDS, 0, &text, NULL);
    const char *line = text ? strstr(text->str, label) : NULL;
    const char *known = line ? line + strlen(label) : "Unknown";
    if (starts_with(known, "Unknown")) {
        known = tool == SLANG_TOOL ? "Khronos Slang Compiler" : "Unknown";
    }
    char *name = text_printf("%.*s (%d)", (int)strcspn(known, ";\n"), known, tool);
    spvTextDestroy(text);
    return name;
}

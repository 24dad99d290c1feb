#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/corpus/spirv_tools.h"
#include "reports/text.h"

#define BLANKS " \t"

static void unify_line_ends(char *text)
{
    char *end = text;
    for (const char *next = text; *next; next++) {
        if (*next != '\r') {
            *end++ = *next;
        } else if (next[1] != '\n') {
            *end++ = '\n';
        }
    }
    *end = '\0';
}

/* What follows `word` on the next line that starts with it, or NULL. */
static char *after_word(char *text, const char *word)
{
    for (char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, BLANKS "\n");
        if (starts_with(line, word)) {
            return line + strlen(word);
        }
    }
    return NULL;
}

/* From the comment that spirv-dis writes, or 0. */
static uint32_t stated_version(char *text)
{
    static const char label[] = "version:";
    for (char *rest = text; (rest = after_word(rest, ";")); rest = strchrnul(rest, '\n')) {
        rest += strspn(rest, BLANKS);
        if (strncasecmp(rest, label, strlen(label)) != 0) {
            continue;
        }
        const unsigned long major = strtoul(rest + strlen(label), &rest, 10);
        const unsigned long minor = *rest == '.' ? strtoul(rest + 1, &rest, 10) : UINT16_MAX;
        if (major == 1 && minor <= UINT8_MAX) {
            return SPIRV_VERSION(major, minor);
        }
    }
    return 0;
}

/* The assembler takes "!0" for the number 0, which stands for an unknown language. */
static void forget_source_languages(char *text)
{
    for (char *rest = text; (rest = after_word(rest, "OpSource"));) {
        const size_t gap = strspn(rest, BLANKS);
        const size_t length = strcspn(rest + gap, BLANKS "\n");
        if (gap > 0 && length >= 2) {
            memset(rest + gap, ' ', length);
            rest[gap] = '!';
            rest[gap + 1] = '0';
        }
        rest = strchrnul(rest, '\n');
    }
}

static spv_binary run_assembler(spv_const_context tools, const char *text,
                                spv_diagnostic *diagnostic)
{
    spvDiagnosticDestroy(*diagnostic);
    *diagnostic = NULL;
    spv_binary binary = NULL;
    spvTextToBinary(tools, text, strlen(text), &binary, diagnostic);
    return binary;
}

static bool refuse_text(spv_const_context tools, char *text, spv_diagnostic diagnostic,
                        Verdict *verdict)
{
    Buffer lines = {0};
    for (char *rest = text; (rest = after_word(rest, "OpExtension"));) {
        const char *line = rest - strlen("OpExtension");
        rest = strchrnul(rest, '\n');
        buffer_append(&lines, line, (size_t)(rest - line) + (*rest != '\0'));
    }
    buffer_append(&lines, "", 1);
    spv_diagnostic ignored = NULL;
    spv_binary extensions = run_assembler(tools, lines.bytes, &ignored);
    char *place = text_printf("line %zu: ", diagnostic ? diagnostic->position.line + 1 : 1);
    refuse_module(tools, extensions ? extensions->code : NULL,
                  extensions ? extensions->wordCount : 0, place,
                  diagnostic ? diagnostic->error : "cannot be assembled", verdict);
    free(place);
    spvBinaryDestroy(extensions);
    spvDiagnosticDestroy(ignored);
    buffer_free(&lines);
    return false;
}

/* The newest grammar serves every version: whether an instruction may appear in an older one is
 * for validation to say. */
static bool assemble_text(spv_const_context tools, char *text, Buffer *words, Verdict *verdict)
{
    spv_diagnostic diagnostic = NULL;
    spv_binary binary = run_assembler(tools, text, &diagnostic);
    if (!binary && diagnostic && starts_with(diagnostic->error, "Invalid source language")) {
        forget_source_languages(text);
        binary = run_assembler(tools, text, &diagnostic);
    }
    bool assembled = false;
    if (!binary) {
        refuse_text(tools, text, diagnostic, verdict);
    } else if (binary->wordCount == HEADER_WORDS) {
        refuse(verdict, STATUS_INVALID, "the assembly holds no instructions");
    } else {
        words->size = 0;
        buffer_append(words, binary->code, binary->wordCount * sizeof *binary->code);
        assembled = true;
    }
    spvBinaryDestroy(binary);
    spvDiagnosticDestroy(diagnostic);
    return assembled;
}

static bool assemble_version(spv_const_context tools, char *text, Buffer *words,
                             BinaryModule *module, Verdict *verdict)
{
    const uint32_t stated = stated_version(text);
    const uint32_t version = stated ? stated : NEWEST_VERSION;
    if (!knows_version(version, verdict) || !assemble_text(tools, text, words, verdict)) {
        return false;
    }
    ((uint32_t *)words->bytes)[VERSION_WORD] = version;
    *module = (BinaryModule){words->bytes, words->size, .version_assumed = !stated};
    return true;
}

bool assemble_module(spv_const_context tools, const void *text, size_t size, Buffer *words,
                     BinaryModule *module, Verdict *verdict)
{
    Buffer copy = {0};
    bool assembled = false;
    /* The assembler would take a NUL for the end, and drop the rest without a word. */
    if (size && memchr(text, '\0', size)) {
        refuse(verdict, STATUS_INVALID,
               "holds a NUL byte, so it is damaged or UTF-16; save it as UTF-8");
    } else {
        buffer_append(&copy, text, size);
        buffer_append(&copy, "", 1);
        char *start = copy.bytes;
        start += byte_order_mark_length(start);
        unify_line_ends(start);
        assembled = assemble_version(tools, start, words, module, verdict);
    }
    buffer_free(&copy);
    return assembled;
}

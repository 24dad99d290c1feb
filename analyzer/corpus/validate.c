#include <byteswap.h>
#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <string.h>

#include "analyzer/corpus/spirv_tools.h"
#include "reports/text.h"

#define INSTRUCTION(opcode, length) ((uint32_t)(length) << 16 | (opcode))
#define OPCODE_OF(word) ((word)&0xffff)
#define LENGTH_OF(word) ((word) >> 16)

#define TOO_NEW "too new for SPIRV-Tools"

bool is_too_new(Status status, const char *message)
{
    return status == STATUS_UNSUPPORTED && starts_with(message, TOO_NEW);
}

/* SPIRV-Tools ends a complaint with the thing that it does not know. */
static const char *last_word(const char *complaint)
{
    const char *space = strrchr(complaint, ' ');
    return space ? space + 1 : complaint;
}

static bool too_new(Verdict *verdict, const char *kind, const char *name)
{
    return refuse(verdict, STATUS_UNSUPPORTED, TOO_NEW " %s, which does not know %s %s",
                  spvSoftwareVersionString(), kind, name);
}

bool knows_version(uint32_t version, Verdict *verdict)
{
    const uint8_t major = (uint8_t)(version >> 16);
    const uint8_t minor = (uint8_t)(version >> 8);
    if (version != SPIRV_VERSION(major, minor) || major == 0) {
        return refuse(verdict, STATUS_INVALID, "0x%08x is not a version of SPIR-V", version);
    }
    if (version <= NEWEST_VERSION) {
        return true;
    }
    char number[sizeof "255.255"];
    snprintf(number, sizeof number, "%d.%d", major, minor);
    return too_new(verdict, "SPIR-V", number);
}

/* The caller destroys the diagnostic, which may come with success too, as a warning. */
static bool run_validator(spv_const_context tools, const Buffer *words, spv_diagnostic *diagnostic)
{
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetFriendlyNames(options, false);
    /* Which layouts are allowed is up to the device, so take the most lenient. */
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spvValidatorOptionsSetWorkgroupScalarBlockLayout(options, true);
    spv_const_binary_t binary = {words->bytes, words->size / sizeof(uint32_t)};
    const spv_result_t result = spvValidateWithOptions(tools, options, &binary, diagnostic);
    spvValidatorOptionsDestroy(options);
    return result == SPV_SUCCESS;
}

/* The C interface lists no extensions, but the validator warns of one that it does not know. So
 * the instruction is put into a module that is otherwise empty and valid. */
static bool knows_extension(spv_const_context tools, const uint32_t *instruction, Verdict *verdict)
{
    static const uint32_t header[HEADER_WORDS] = {SPIRV_MAGIC, NEWEST_VERSION, 0, 1, 0};
    static const uint32_t capabilities[] = {INSTRUCTION(SpvOpCapability, 2), SpvCapabilityShader,
                                            INSTRUCTION(SpvOpCapability, 2), SpvCapabilityLinkage};
    static const uint32_t model[] = {INSTRUCTION(SpvOpMemoryModel, 3), SpvAddressingModelLogical,
                                     SpvMemoryModelGLSL450};
    Buffer probe = {0};
    buffer_append(&probe, header, sizeof header);
    buffer_append(&probe, capabilities, sizeof capabilities);
    buffer_append(&probe, instruction, LENGTH_OF(*instruction) * sizeof *instruction);
    buffer_append(&probe, model, sizeof model);
    spv_diagnostic warning = NULL;
    /* Only a name that ends inside the instruction gets as far as the warning. */
    const bool known = !run_validator(tools, &probe, &warning) || !warning ||
                       too_new(verdict, "extension", (const char *)(instruction + 1));
    spvDiagnosticDestroy(warning);
    buffer_free(&probe);
    return known;
}

static bool is_whole(const uint32_t *words, size_t count, size_t at)
{
    return LENGTH_OF(words[at]) > 0 && LENGTH_OF(words[at]) <= count - at;
}

bool refuse_module(spv_const_context tools, const uint32_t *words, size_t count, const char *place,
                   const char *complaint, Verdict *verdict)
{
    /* Capabilities open a module, so an unknown one is always the first complaint. */
    if (starts_with(complaint, "Invalid capability")) {
        return too_new(verdict, "capability", last_word(complaint));
    }
    for (size_t at = HEADER_WORDS; at < count && is_whole(words, count, at);
         at += LENGTH_OF(words[at])) {
        if (OPCODE_OF(words[at]) == SpvOpExtension &&
            !knows_extension(tools, words + at, verdict)) {
            return false;
        }
    }
    return refuse(verdict, STATUS_INVALID, "%s%s", place, complaint);
}

/* SPIRV-Tools misreads big-endian strings, and refuses source languages that it has not heard of,
 * though they mean nothing. A module that is cut short is invalid however new it is. */
static bool normalise(uint32_t *words, size_t count, Verdict *verdict)
{
    if (words[0] != SPIRV_MAGIC) {
        for (size_t i = 0; i < count; i++) {
            words[i] = bswap_32(words[i]);
        }
    }
    for (size_t at = HEADER_WORDS; at < count; at += LENGTH_OF(words[at])) {
        const size_t length = LENGTH_OF(words[at]);
        if (!is_whole(words, count, at)) {
            return refuse(verdict, STATUS_INVALID, "the instruction at word %zu %s", at,
                          length ? "runs past the end of the module" : "has a length of zero");
        }
        if (OPCODE_OF(words[at]) == SpvOpSource && length > 1) {
            words[at + 1] = 0;
        }
    }
    return true;
}

/* 1.4 dropped BufferBlock and widened interface lists, so text with no version may be older. */
static bool is_valid_as_older(spv_const_context tools, const Buffer *copy)
{
    ((uint32_t *)copy->bytes)[VERSION_WORD] = SPIRV_VERSION(1, 3);
    spv_diagnostic diagnostic = NULL;
    const bool valid = run_validator(tools, copy, &diagnostic);
    spvDiagnosticDestroy(diagnostic);
    return valid;
}

bool validate_module(spv_const_context tools, const BinaryModule *module, Verdict *verdict)
{
    const size_t count = module->size / sizeof(uint32_t);
    if (module->size % sizeof(uint32_t) != 0 || count < HEADER_WORDS) {
        return refuse(verdict, STATUS_INVALID, "%zu bytes are not a whole module", module->size);
    }
    Buffer copy = {0};
    buffer_append(&copy, module->bytes, module->size);
    uint32_t *words = copy.bytes;
    spv_diagnostic diagnostic = NULL;
    const bool valid =
        normalise(words, count, verdict) && knows_version(words[VERSION_WORD], verdict) &&
        (run_validator(tools, &copy, &diagnostic) ||
         (module->version_assumed && is_valid_as_older(tools, &copy)) ||
         refuse_module(tools, words, count, "",
                       diagnostic ? diagnostic->error : "refused by SPIRV-Tools", verdict));
    spvDiagnosticDestroy(diagnostic);
    buffer_free(&copy);
    return valid;
}

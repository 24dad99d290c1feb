#include "analyzer/corpus/fossilize_module.h"

#include <cjson/cJSON.h>
#include <endian.h>
#include <math.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/corpus/shader_file.h"
#include "reports/text.h"

#define MODULES_KEY "shaderModules"

enum {
    MAX_HEX_DIGITS = 16,
    START_BYTES = 64,
    MAX_JSON_COMMAS = 1000, /* a module has four, and parsing takes 30 times a value's size */
    VARINT_BITS = 7,
    VARINT_MORE = 1 << VARINT_BITS,
    WORD_BITS = 32,
};

bool parse_hex(const char *digits, size_t count, uint64_t *number)
{
    if (count == 0 || count > MAX_HEX_DIGITS) {
        return false;
    }
    char text[MAX_HEX_DIGITS + 1] = {0};
    memcpy(text, digits, count);
    *number = strtoull(text, NULL, 16);
    return strspn(text, "0123456789abcdefABCDEF") == count;
}

bool is_module_payload(const char *payload, size_t size, uint64_t hash)
{
    const size_t start = size < START_BYTES ? size : START_BYTES;
    return memmem(payload, start, MODULES_KEY, strlen(MODULES_KEY)) &&
           memmem(payload, start, hash_text(hash).digits, MAX_HEX_DIGITS);
}

static bool read_size(const cJSON *fields, const char *key, size_t *size, Verdict *verdict)
{
    const double number = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(fields, key));
    const bool is_size = number >= 0 && number <= UINT32_MAX && number == floor(number);
    *size = is_size ? (size_t)number : 0;
    return is_size || refuse(verdict, STATUS_INVALID, "its %s is missing, or is no size", key);
}

/* Returns where the next one starts, or NULL. */
static const char *read_varint(const char *next, const char *end, uint32_t *word)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < WORD_BITS && next < end; shift += VARINT_BITS) {
        const unsigned char byte = (unsigned char)*next++;
        value |= (uint64_t)(byte % VARINT_MORE) << shift;
        if (byte < VARINT_MORE) {
            *word = htole32((uint32_t)value);
            return value <= UINT32_MAX ? next : NULL;
        }
    }
    return NULL;
}

static bool decode_varints(const cJSON *fields, const char *data, size_t data_size, Buffer *module,
                           Verdict *verdict)
{
    size_t offset = 0;
    size_t size = 0;
    if (!read_size(fields, "varintOffset", &offset, verdict) ||
        !read_size(fields, "varintSize", &size, verdict)) {
        return false;
    }
    if (offset > data_size || size > data_size - offset) {
        return refuse(verdict, STATUS_INVALID, "its code lies outside it");
    }
    const char *next = data + offset;
    const char *end = next + size;
    uint32_t *words = module->bytes;
    for (size_t i = 0; next && i < module->size / sizeof *words; i++) {
        next = read_varint(next, end, &words[i]);
    }
    return (next == end && module->size % sizeof *words == 0) ||
           refuse(verdict, STATUS_INVALID, "its varints do not decode to codeSize bytes");
}

static bool decode_base64(const cJSON *fields, Buffer *module, Verdict *verdict)
{
    const char *code = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(fields, "code"));
    return (code && b64_pton(code, module->bytes, module->size + 1) == (int)module->size) ||
           refuse(verdict, STATUS_INVALID, "it has neither varints nor codeSize bytes of base64");
}

static const cJSON *find_module(const cJSON *json, uint64_t hash, Verdict *verdict)
{
    const cJSON *modules = cJSON_GetObjectItemCaseSensitive(json, MODULES_KEY);
    uint64_t key = 0;
    if (!cJSON_IsObject(modules) || cJSON_GetArraySize(modules) != 1) {
        refuse(verdict, STATUS_INVALID, "it is tagged as a module, but is not the JSON of one");
    } else if (!parse_hex(modules->child->string, strlen(modules->child->string), &key) ||
               key != hash) {
        refuse(verdict, STATUS_INVALID, "its header and its JSON give different hashes");
    } else {
        return modules->child;
    }
    return NULL;
}

static cJSON *parse_json(const char *text, size_t length)
{
    size_t commas = 0;
    for (size_t i = 0; i < length; i++) {
        commas += text[i] == ',';
    }
    return commas <= MAX_JSON_COMMAS ? cJSON_ParseWithLength(text, length) : NULL;
}

bool decode_module_payload(const char *payload, size_t size, uint64_t hash, Buffer *module,
                           Verdict *verdict)
{
    const size_t json_length = strnlen(payload, size);
    const size_t data_start = json_length + (json_length < size);
    cJSON *json = parse_json(payload, json_length);
    const cJSON *fields = find_module(json, hash, verdict);
    size_t code_size = 0;
    bool decoded = fields && read_size(fields, "codeSize", &code_size, verdict) &&
                   check_size(code_size, verdict);
    module->size = 0;
    if (decoded) {
        buffer_room(module, code_size + 1); /* b64_pton needs a byte to spare */
        module->size = code_size;
        decoded =
            cJSON_GetObjectItemCaseSensitive(fields, "varintSize")
                ? decode_varints(fields, payload + data_start, size - data_start, module, verdict)
                : decode_base64(fields, module, verdict);
    }
    cJSON_Delete(json);
    return decoded;
}

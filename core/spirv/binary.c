#include "core/spirv/binary.h"

/* Strings are used in place, and SPIR-V packs them into words from the low byte up. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the host must be little-endian");

#define NEWEST_VERSION 0x10600

#define REFUSE(arena, outcome, ...) failure_raise((arena)->failure, OUTCOME_##outcome, __VA_ARGS__)

typedef struct {
    Arena *arena;
    Binary binary;
    bool has_memory_model, is_library;
} Scan;

uint32_t spirv_string_words(const uint32_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (words[i] >> 24 == 0) {
            return i + 1;
        }
    }
    return 0;
}

static const uint32_t *host_words(Arena *arena, const void *bytes, size_t size)
{
    uint32_t magic = 0;
    if (size >= sizeof magic) {
        memcpy(&magic, bytes, sizeof magic);
    }
    const bool is_swapped = magic == __builtin_bswap32(SpvMagicNumber);
    if (magic != SpvMagicNumber && !is_swapped) {
        REFUSE(arena, INVALID, "%s", size ? "not SPIR-V: no magic number" : "the file is empty");
    }
    if (size > MAX_MODULE_BYTES) {
        REFUSE(arena, UNSUPPORTED, "larger than the limit of %zu MB", MAX_MODULE_BYTES >> 20);
    }
    if (size % 4 || size / 4 < HEADER_WORDS) {
        REFUSE(arena, INVALID, "cut short: %zu bytes are not a header and whole words", size);
    }
    if (!is_swapped && (uintptr_t)bytes % _Alignof(uint32_t) == 0) {
        return bytes;
    }
    uint32_t *words = arena_copy(arena, bytes, size, size);
    for (size_t i = 0; is_swapped && i < size / 4; i++) {
        words[i] = __builtin_bswap32(words[i]);
    }
    return words;
}

static void check_header(Arena *arena, const uint32_t *words)
{
    const uint32_t version = words[1];
    if ((version & 0xFFFF00FF) != 0x10000) {
        REFUSE(arena, INVALID, "the header's version, 0x%08x, is not one of SPIR-V's", version);
    }
    if (version > NEWEST_VERSION) {
        REFUSE(arena, UNSUPPORTED, "SPIR-V 1.%u", version >> 8 & 0xFF);
    }
    if (words[3] > MAX_ID_BOUND) {
        REFUSE(arena, INVALID, "the id bound, %u, is past the limit of %d", words[3], MAX_ID_BOUND);
    }
}

static Stage stage_of(Arena *arena, uint32_t model)
{
    switch (model) {
    case SpvExecutionModelVertex: return STAGE_VERTEX;
    case SpvExecutionModelTessellationControl: return STAGE_TESSELLATION_CONTROL;
    case SpvExecutionModelTessellationEvaluation: return STAGE_TESSELLATION_EVALUATION;
    case SpvExecutionModelGeometry: return STAGE_GEOMETRY;
    case SpvExecutionModelFragment: return STAGE_FRAGMENT;
    case SpvExecutionModelGLCompute: return STAGE_COMPUTE;
    case SpvExecutionModelTaskNV:
    case SpvExecutionModelTaskEXT: return STAGE_TASK;
    case SpvExecutionModelMeshNV:
    case SpvExecutionModelMeshEXT: return STAGE_MESH;
    case SpvExecutionModelRayGenerationKHR: return STAGE_RAY_GENERATION;
    case SpvExecutionModelIntersectionKHR: return STAGE_INTERSECTION;
    case SpvExecutionModelAnyHitKHR: return STAGE_ANY_HIT;
    case SpvExecutionModelClosestHitKHR: return STAGE_CLOSEST_HIT;
    case SpvExecutionModelMissKHR: return STAGE_MISS;
    case SpvExecutionModelCallableKHR: return STAGE_CALLABLE;
    case SpvExecutionModelKernel: REFUSE(arena, UNSUPPORTED, "OpenCL kernels");
    default: REFUSE(arena, INVALID, "unknown execution model %u", model);
    }
}

static void add_entry(Scan *scan, uint32_t at, uint32_t count)
{
    Binary *binary = &scan->binary;
    const uint32_t *words = binary->words + at;
    const uint32_t name_words = count > 3 ? spirv_string_words(words + 3, count - 3) : 0;
    if (!name_words) {
        REFUSE(scan->arena, INVALID, "the entry point at word %u has no name", at);
    }
    const BinaryEntry entry = {(const char *)(words + 3), stage_of(scan->arena, words[1]), words[2],
                               at + 3 + name_words, at + count};
    if (binary->entries.count == MAX_ENTRY_POINTS) {
        REFUSE(scan->arena, UNSUPPORTED, "more than %d entry points", MAX_ENTRY_POINTS);
    }
    for (uint32_t i = 0; i < binary->entries.count; i++) {
        const BinaryEntry *other = &binary->entries.items[i];
        if (other->stage == entry.stage && strcmp(other->name, entry.name) == 0) {
            REFUSE(scan->arena, INVALID, "two %s entry points are called %.60s",
                   stage_name(entry.stage), entry.name);
        }
    }
    LIST_PUSH(scan->arena, &binary->entries, entry);
}

/* The length in words of the instruction at `at`, which must lie within the module. */
static inline uint32_t checked_length(const Scan *scan, uint32_t at)
{
    const uint32_t count = scan->binary.words[at] >> SpvWordCountShift;
    if (count - 1 >= scan->binary.count - at) {
        REFUSE(scan->arena, INVALID, "the instruction at word %u %s", at,
               count ? "is cut short by the end of the module" : "has a length of zero");
    }
    return count;
}

/* Takes the position of an OpFunction, and returns that of its OpFunctionEnd. */
static uint32_t add_function(Scan *scan, uint32_t start)
{
    Binary *binary = &scan->binary;
    uint32_t at = start;
    uint32_t instructions = 1;
    do {
        at += checked_length(scan, at);
        instructions++;
        if (at == binary->count) {
            REFUSE(scan->arena, INVALID, "cut short: the last function does not end");
        }
    } while ((binary->words[at] & SpvOpCodeMask) != SpvOpFunctionEnd);
    LIST_PUSH(scan->arena, &binary->functions,
              ((BinaryFunction){binary->words[start + 2], start, at, instructions}));
    return at;
}

static void note_declaration(Scan *scan, uint32_t at, uint32_t count)
{
    Binary *binary = &scan->binary;
    const uint32_t *words = binary->words + at;
    const uint32_t opcode = words[0] & SpvOpCodeMask;
    if (binary->functions.count) {
        if (opcode != SpvOpLine && opcode != SpvOpNoLine && opcode != SpvOpExtInst) {
            REFUSE(scan->arena, INVALID, "the instruction at word %u is in no function", at);
        }
    } else if (opcode == SpvOpEntryPoint) {
        add_entry(scan, at, count);
    } else if (opcode == SpvOpExtension) {
        binary->has_extensions = true;
    } else if (opcode == SpvOpMemoryModel) {
        scan->has_memory_model = true;
    } else if (opcode == SpvOpCapability) {
        scan->is_library |= count == 2 && words[1] == SpvCapabilityLinkage;
    }
}

Binary spirv_scan(Arena *arena, const void *bytes, size_t size)
{
    const uint32_t *words = host_words(arena, bytes, size);
    check_header(arena, words);
    Scan scan = {arena,
                 {.words = words, .count = (uint32_t)(size / 4), .bound = words[3]},
                 .is_library = false};
    Binary *binary = &scan.binary;
    for (uint32_t at = HEADER_WORDS, count = 0; at < binary->count; at += count) {
        count = checked_length(&scan, at);
        if ((words[at] & SpvOpCodeMask) == SpvOpFunction && count == 5) {
            at = add_function(&scan, at);
            count = checked_length(&scan, at);
        } else {
            note_declaration(&scan, at, count);
            binary->declarations++;
        }
    }
    if (!scan.has_memory_model || !(binary->functions.count || scan.is_library)) {
        REFUSE(arena, INVALID, "cut short or damaged: it has no %s",
               scan.has_memory_model ? "function" : "memory model");
    }
    binary->declarations_end =
        binary->functions.count ? binary->functions.items[0].start : binary->count;
    return scan.binary;
}

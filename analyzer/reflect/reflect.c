#include "analyzer/reflect/reflect.h"

#include <stdlib.h>

#include "analyzer/reflect/survey.h"
#include "core/ir/rewrite.h"
#include "core/spirv/binary.h"

struct Reflector {
    Failure failure;
    Arena arena;
};

Reflector *reflector_new(void)
{
    Reflector *reflector = calloc(1, sizeof *reflector);
    if (reflector) {
        arena_init(&reflector->arena, MAX_WORK_BYTES, &reflector->failure);
    }
    return reflector;
}

void reflector_free(Reflector *reflector)
{
    if (reflector) {
        arena_free(&reflector->arena);
        free(reflector);
    }
}

static StageCode describe(Arena *arena, const Binary *binary, const BinaryEntry *entry)
{
    const size_t size = binary->count * sizeof *binary->words;
    uint32_t *copy = arena_copy(arena, binary->words, size, size);
    StageCode code = {.words = copy,
                      .size = size,
                      .version = binary->words[1],
                      .entry = entry->name,
                      .stage = entry->stage};
    for (uint32_t at = HEADER_WORDS, count = 0; at < binary->declarations_end; at += count) {
        const uint32_t *words = binary->words + at;
        const uint32_t opcode = words[0] & SpvOpCodeMask;
        count = words[0] >> SpvWordCountShift;
        if (opcode == SpvOpCapability && count > 1) {
            LIST_PUSH(arena, &code.capabilities, words[1]);
        } else if (opcode == SpvOpSource && count > 1 && words[1] > SpvSourceLanguageSYCL) {
            /* It changes no code, but a layer older than the language, such as Slang, refuses it.
             */
            copy[at + 1] = SpvSourceLanguageUnknown;
        } else if (opcode == SpvOpExtension) {
            if (!spirv_string_words(words + 1, count - 1)) {
                failure_raise(arena->failure, OUTCOME_INVALID, "an extension's name does not end");
            }
            LIST_PUSH(arena, &code.extensions, (const char *)(words + 1));
        }
    }
    return code;
}

static Node *note_uses(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    Usage *usages = context;
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->args[i]->op != OP_VARIABLE) {
            continue;
        }
        Usage *usage = &usages[node->args[i]->id];
        usage->is_used = true;
        usage->is_used_whole |= node->op != OP_MEMBER;
        usage->members |= node->op == OP_MEMBER ? member_bit(node->literal) : 0;
        const Node *index = node->op == OP_ELEMENT ? ir_default(node->args[1]) : NULL;
        if (index && index->op == OP_CONSTANT && index->bits >= usage->least_length) {
            usage->least_length = index->bits + 1;
        }
    }
    return NULL;
}

static const BinaryEntry *chosen_entry(Failure *failure, const Binary *binary, size_t index)
{
    if (!binary->entries.count) {
        failure_raise(failure, OUTCOME_UNSUPPORTED, "a module without an entry point");
    }
    if (index >= binary->entries.count) {
        failure_raise(failure, OUTCOME_FAILED, "the module has no such entry point");
    }
    const BinaryEntry *entry = &binary->entries.items[index];
    if (entry->stage != STAGE_VERTEX && entry->stage != STAGE_FRAGMENT &&
        entry->stage != STAGE_COMPUTE) {
        failure_raise(failure, OUTCOME_UNSUPPORTED, "%s shaders", stage_name(entry->stage));
    }
    return entry;
}

static void reflect_entry(Arena *arena, const Binary *binary, const BinaryEntry *entry,
                          Reflection *reflection)
{
    reflection->shader = describe(arena, binary, entry);
    Module *module = spirv_read_or_outline(arena, binary, entry);
    Survey survey = {.module = module,
                     .reflection = reflection,
                     .usages = ARENA_ARRAY(arena, Usage, module->node_count)};
    ir_rewrite(module, note_uses, survey.usages);
    reflect_resources(&survey);
    if (entry->stage == STAGE_COMPUTE) {
        for (size_t i = 0; i < COUNT_OF(reflection->workgroup_size); i++) {
            reflection->workgroup_size[i] =
                (uint32_t)ir_default(module->entry.workgroup_size[i])->bits;
        }
    } else {
        reflect_interface(&survey);
        size_t size = 0;
        const uint32_t *words = partner_words(&survey, &size);
        const Binary partner = spirv_scan(arena, words, size);
        reflection->partner = describe(arena, &partner, partner.entries.items);
    }
}

Outcome reflect(Reflector *reflector, const void *bytes, size_t size, size_t entry,
                Reflection *reflection)
{
    arena_reset(&reflector->arena);
    *reflection = (Reflection){0};
    if (setjmp(reflector->failure.boundary)) {
        return reflector->failure.outcome;
    }
    const Binary binary = spirv_scan(&reflector->arena, bytes, size);
    reflect_entry(&reflector->arena, &binary, chosen_entry(&reflector->failure, &binary, entry),
                  reflection);
    return OUTCOME_OK;
}

const char *reflector_message(const Reflector *reflector)
{
    return reflector->failure.message;
}

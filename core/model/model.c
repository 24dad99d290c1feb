#include "core/model/model.h"

#include <xxhash.h>

#include "core/ir/dead_code.h"
#include "core/ir/fold.h"
#include "core/ir/inline.h"
#include "core/ir/promote.h"
#include "core/ir/rewrite.h"
#include "core/ir/split.h"
#include "core/model/listing.h"
#include "core/model/prepare.h"
#include "core/model/scalarise.h"
#include "core/model/select.h"

void model_prepare(Module *module)
{
    static const Pass passes[] = {
        PASS(ir_inline_all),
        PASS(model_store_initializers),
        PASS(model_defer_outputs),
        PASS(ir_split_aggregates),
        PASS(ir_promote_variables),
        PASS(ir_fold_constants),
        /* Again, for the indices that have just become constant. */
        PASS(ir_remove_dead_code),
        PASS(ir_split_aggregates),
        PASS(ir_promote_variables),
        PASS(model_find_tables),
        PASS(model_scalarise),
        PASS(ir_fold_constants),
        PASS(ir_remove_dead_code),
    };
    ir_run_passes(module, passes, COUNT_OF(passes));
}

static ModelCounts count(const Program *program)
{
    ModelCounts counts = {0};
    for (uint32_t i = 0; i < program->registers.count; i++) {
        counts.registers += program->registers.items[i].is_used;
        counts.ssa_registers += program->registers.items[i].is_ssa;
    }
    for (uint32_t i = 0; i < program->code.count; i++) {
        const Instruction *instruction = &program->code.items[i];
        counts.instructions += !machine_is(instruction, IS_FREE);
        counts.sends += instruction->opcode == M_SEND;
        counts.loops += instruction->opcode == M_WHILE;
    }
    return counts;
}

/* Fields go in one by one, because padding and pointers differ from run to run. */
static uint64_t mix(uint64_t hash, uint64_t first, uint64_t second)
{
    const uint64_t words[] = {first, second};
    return XXH3_64bits_withSeed(words, sizeof words, hash);
}

static uint64_t mix_operand(uint64_t hash, const Operand *operand)
{
    uint64_t form = 0;
    memcpy(&form, operand, offsetof(Operand, negate) + sizeof operand->negate);
    return mix(hash, form, operand->bits);
}

static uint64_t mix_message(uint64_t hash, const Message *message)
{
    hash = mix(hash, (uint64_t)message->op << 32 | message->space, message->modes);
    hash = mix(hash, (uint64_t)message->mask << 32 | message->flags, message->component_bytes);
    return mix(hash, message->image.dim, message->image.arrayed);
}

static uint64_t hash_code(const Program *program)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < program->code.count; i++) {
        const Instruction *instruction = &program->code.items[i];
        uint64_t form = 0;
        memcpy(&form, instruction, offsetof(Instruction, count) + sizeof instruction->count);
        hash = mix(hash, form, machine_is(instruction, JUMPS) ? instruction->target : 0);
        hash = machine_has_message(instruction) ? mix_message(hash, instruction->message) : hash;
        hash = mix_operand(hash, &instruction->destination);
        for (uint32_t k = 0; k < instruction->count; k++) {
            hash = mix_operand(hash, &instruction->sources[k]);
        }
    }
    for (uint32_t i = 0; i < program->pushed.count; i++) {
        hash = mix(hash, program->pushed.items[i].surface, program->pushed.items[i].address);
    }
    for (uint32_t i = 0; i < program->payload.count; i++) {
        hash = mix(hash, i, program->payload.items[i]);
    }
    return hash;
}

void model_compile(Module *module, const Settings *settings, Output *output)
{
    if (!module->entry.function) {
        UNSUPPORTED(module, "a module with no entry point");
    }
    model_prepare(module);
    Program *program = model_select(module, settings->vector_writes);
    machine_remove_dead_code(program);
    machine_find_defs(program);
    output->model = count(program);
    output->model_hash = hash_code(program);

    Text text = {.arena = module->arena};
    if (settings->listing) {
        const ModelCounts *counts = &output->model;
        text_format(
            &text,
            "; simd8, estimated: %u instructions, %u sends, %u loops, %u of %u registers SSA\n",
            counts->instructions, counts->sends, counts->loops, counts->ssa_registers,
            counts->registers);
        machine_list(program, &text);
    }
    output->text = text_string(&text);
    output->size = text.size;
}

#include "core/model/model.h"

#include <inttypes.h>

#include "core/ir/dead_code.h"
#include "core/ir/fold.h"
#include "core/ir/inline.h"
#include "core/ir/promote.h"
#include "core/ir/rewrite.h"
#include "core/ir/snapshots.h"
#include "core/ir/split.h"
#include "core/model/cost.h"
#include "core/model/fuse.h"
#include "core/model/hash.h"
#include "core/model/listing.h"
#include "core/model/prepare.h"
#include "core/model/scalarise.h"
#include "core/model/simplify.h"
#include "core/model/unroll.h"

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
        PASS(model_simplify),
        PASS(model_unroll_loops),
        PASS(ir_remove_dead_code),
        PASS(model_fuse_multiply_add),
    };
    ir_run_passes(module, passes, COUNT_OF(passes));
}

/* The registers are counted before any is spilled, and the rest from the final code. */
static ModelCounts count(const Program *optimised, const Allocation *allocation)
{
    const Program *program = allocation->program;
    ModelCounts counts = {.width = allocation->width,
                          .max_live = allocation->max_live,
                          .cycles = machine_estimate_cycles(program, allocation->width)};
    for (uint32_t i = 0; i < optimised->registers.count; i++) {
        counts.registers += optimised->registers.items[i].is_used;
        counts.ssa_registers += optimised->registers.items[i].is_ssa;
    }
    for (uint32_t i = 0; i < program->code.count; i++) {
        const Instruction *instruction = &program->code.items[i];
        counts.instructions += !machine_is(instruction, IS_FREE);
        const bool is_spill = machine_uses_scratch(instruction, OP_STORE);
        const bool is_fill = machine_uses_scratch(instruction, OP_LOAD);
        counts.sends += instruction->opcode == M_SEND && !is_spill && !is_fill;
        counts.loops += instruction->opcode == M_WHILE;
        counts.spills += is_spill;
        counts.fills += is_fill;
    }
    return counts;
}

static void list_variant(Text *text, const ModelCounts *counts, const Allocation *allocation)
{
    text_format(
        text, "; simd%u, estimated: %u instructions, %u sends, %u loops, %u of %u registers SSA\n",
        counts->width, counts->instructions, counts->sends, counts->loops, counts->ssa_registers,
        counts->registers);
    text_format(text, "; %u live at most, %u spills, %u fills, %" PRIu64 " cycles\n",
                counts->max_live, counts->spills, counts->fills, counts->cycles);
    machine_list(allocation->program, allocation, text);
}

static ModelVariant describe(const Generated *generated, uint32_t index, bool wants_listing)
{
    const Allocation *allocation = generated->variants[index];
    ModelVariant variant = {.counts = count(generated->optimised, allocation),
                            .hash = machine_hash(allocation)};
    Text text = {.arena = allocation->program->arena};
    if (wants_listing) {
        list_variant(&text, &variant.counts, allocation);
    }
    variant.text = text_string(&text);
    variant.size = text.size;
    return variant;
}

static void take_snapshot(const char *pass, const Program *program, void *snapshots)
{
    Text *text = snapshots_open(snapshots, pass);
    if (text) {
        machine_list(program, NULL, text);
        snapshots_publish(snapshots);
    }
}

static void list_passes(Module *module, const Settings *settings, Output *output)
{
    Snapshots *snapshots = snapshots_start(module, settings->list_after, output);
    model_prepare(module);
    model_optimise(module, settings, take_snapshot, snapshots);
    snapshots_finish(snapshots);
}

void model_compile(Module *module, const Settings *settings, Output *output)
{
    if (!module->entry.function) {
        UNSUPPORTED(module, "a module with no entry point");
    }
    if (settings->list_after) {
        list_passes(module, settings, output);
        return;
    }
    model_prepare(module);
    const Generated generated = model_generate(module, settings);
    const ModelVariant narrowest = describe(&generated, 0, settings->listing);
    output->model = narrowest.counts;
    output->model_hash = narrowest.hash;
    output->text = narrowest.text;
    output->size = narrowest.size;
    for (uint32_t i = 1; i < generated.count; i++) {
        output->wider[output->wider_count++] = describe(&generated, i, settings->listing);
    }
}

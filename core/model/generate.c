/* From prepared IR to allocated code: the machine's passes, in order. */
#include "core/model/model.h"
#include "core/model/optimise.h"
#include "core/model/select.h"

/* Each round is linear, and what one leaves for the next is soon nothing. */
#define MAX_ROUNDS 4

typedef struct {
    Program *program;
    CodeObserver *observer;
    void *context;
} Optimiser;

static bool after(const Optimiser *optimiser, const char *pass, bool has_changed)
{
    if (has_changed) {
        machine_remove_dead_code(optimiser->program);
        machine_find_defs(optimiser->program);
    }
    if (optimiser->observer) {
        optimiser->observer(pass, optimiser->program, optimiser->context);
    }
    return has_changed;
}

Program *model_optimise(Module *module, const Settings *settings, CodeObserver *observer,
                        void *context)
{
    Program *program = model_select(module, settings);
    const Optimiser optimiser = {program, observer, context};
    const bool propagates = settings->copy_prop != COPY_PROP_OFF;
    after(&optimiser, "select", true);
    /* Each of the two finds all that it can in one walk, so only the other can give it more. */
    bool has_changed = true;
    for (uint32_t round = 0; has_changed && round < MAX_ROUNDS; round++) {
        has_changed =
            propagates &&
            after(&optimiser, "copy-prop",
                  machine_propagate_copies(program, settings->copy_prop == COPY_PROP_SSA));
        if (settings->cse != CSE_OFF && (has_changed || round == 0)) {
            has_changed = after(&optimiser, "cse",
                                machine_eliminate_common(program, settings->cse == CSE_GLOBAL));
        }
    }
    /* Last, since a phi that it has written directly is no longer anything's def. */
    if (propagates) {
        after(&optimiser, "coalesce", machine_coalesce_moves(program));
    }
    return program;
}

/* Only the narrowest may use scratch memory. */
static uint32_t count_widths(const Program *program, Stage stage)
{
    for (uint32_t i = 0; i < program->code.count; i++) {
        const Instruction *instruction = &program->code.items[i];
        if (machine_uses_scratch(instruction, OP_STORE) ||
            machine_uses_scratch(instruction, OP_LOAD)) {
            return 1;
        }
    }
    return stage == STAGE_FRAGMENT || stage == STAGE_COMPUTE ? MODEL_WIDTHS : 1;
}

Generated model_generate(Module *module, const Settings *settings)
{
    Generated generated = {.optimised = model_optimise(module, settings, NULL, NULL)};
    const uint32_t widths = count_widths(generated.optimised, module->entry.stage);
    for (; generated.count < widths; generated.count++) {
        generated.variants[generated.count] = machine_allocate(
            generated.optimised, NARROWEST_WIDTH << generated.count, machine_file_size(settings));
        if (!generated.variants[generated.count]) {
            break;
        }
    }
    if (!generated.count) {
        UNSUPPORTED(module, "an operation that needs more registers than the machine has");
    }
    return generated;
}

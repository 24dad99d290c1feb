#include "analyzer/runner/pre_step.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/engine/pre.h"

/* The launcher keeps the command's time, so the runner's limit is only for a worker that hangs. */
enum { GRACE_SECONDS = 10 };

struct PreStep {
    Inputs inputs;
    Selection *selection; /* that chose them, or NULL */
    Engine engine;
    Runner *runner;
    Buffer order;
    size_t total, delivered;
    ShaderVisitor next;
};

PreStep *pre_step_start(const PreOptions *options)
{
    PreStep *step = allocated(calloc(1, sizeof *step));
    for (size_t i = 0; i < options->patterns.count; i++) {
        filters_add(&step->inputs.patterns, FILTER_NAME, options->patterns.items[i]);
    }
    if (pre_engine_new(&step->engine, options->command, options->timeout)) {
        step->inputs.prefers_modules = pre_engine_reads_modules(&step->engine);
        step->runner = runner_start(
            (Engines){&step->engine, 1},
            &(RunnerOptions){.jobs = options->jobs, .timeout = options->timeout + GRACE_SECONDS});
    }
    if (!step->runner) {
        pre_step_free(step);
        return NULL;
    }
    return step;
}

Inputs *pre_step_inputs(PreStep *step)
{
    return &step->inputs;
}

bool pre_step_add(void *context, const ShaderFile *file, double progress)
{
    PreStep *step = context;
    ShaderFile order = *file;
    if (!file->refusal) {
        pre_write_order(&step->order, file, input_place(&step->inputs, file->name));
        order.bytes = step->order.bytes;
        order.size = step->order.size;
    }
    return runner_add(step->runner, &order, progress);
}

static bool deliver(void *context, size_t shader, Result *result)
{
    (void)shader;
    PreStep *step = context;
    const Row *row = &result->row;
    ShaderFile file = {.name = row->shader, .bytes = result->text, .size = result->text_size};
    Verdict verdict = {0};
    if (row->status != STATUS_OK) {
        refuse(&verdict, row->status, "%s", row->message);
        file = (ShaderFile){.name = row->shader, .bytes = "", .refusal = &verdict};
    }
    const double progress = (double)step->delivered++ / (double)step->total;
    return (step->selection && !selection_confirm(step->selection, &file)) ||
           step->next.visit(step->next.context, &file, progress);
}

bool pre_step_finish(PreStep *step, ShaderVisitor visitor)
{
    RunnerTotals totals;
    if (!runner_finish(step->runner, &totals)) {
        return false;
    }
    step->total = totals.shaders;
    step->next = visitor;
    return runner_replay(step->runner, deliver, step);
}

void pre_step_free(PreStep *step)
{
    if (step->runner) {
        runner_free(step->runner);
    }
    step->engine.close(step->engine.context);
    inputs_free(&step->inputs);
    buffer_free(&step->order);
    free(step);
}

bool pre_step_read_corpora(const PreOptions *options, Selection *selection, char *const *operands,
                           size_t count, ShaderVisitor visitor, size_t *skipped)
{
    if (!options->command) {
        return selection_read_corpora(selection, operands, count, visitor, skipped);
    }
    PreStep *step = pre_step_start(options);
    if (!step) {
        return false;
    }
    step->selection = selection;
    selection->inputs = &step->inputs;
    const bool read = selection_read_corpora(selection, operands, count,
                                             (ShaderVisitor){pre_step_add, step}, skipped) &&
                      pre_step_finish(step, visitor);
    selection->inputs = NULL;
    pre_step_free(step);
    return read;
}

/* The step before the targets: a user's command that turns each input into a binary module.
 *
 * It stands between the corpus and whatever takes the shaders. The command runs once for each
 * input, in workers of the step's own, whatever the input holds: equal sources may include
 * different files. An input that gives no module goes on with the reason as its refusal. Whatever
 * fails has said why. */
#ifndef ANALYZER_RUNNER_PRE_STEP_H
#define ANALYZER_RUNNER_PRE_STEP_H

#include "analyzer/corpus/selection.h"
#include "analyzer/runner/runner.h"

typedef struct {
    const char *command;           /* NULL if there is no step */
    VECTOR(const char *) patterns; /* lists, as for --name, that say which files are inputs */
    size_t jobs;
    double timeout;
} PreOptions;

typedef struct PreStep PreStep;

/* NULL on failure. */
PreStep *pre_step_start(const PreOptions *options);
/* The corpora must be read with these. */
Inputs *pre_step_inputs(PreStep *step);
/* A ShaderVisitor's function, with the step as its context. */
bool pre_step_add(void *context, const ShaderFile *file, double progress);
/* Waits for the commands, and gives each input's module to the visitor, under the input's name. */
bool pre_step_finish(PreStep *step, ShaderVisitor visitor);
void pre_step_free(PreStep *step);

/* Like selection_read_corpora, with the step, if there is one, after the choice. */
bool pre_step_read_corpora(const PreOptions *options, Selection *selection, char *const *operands,
                           size_t count, ShaderVisitor visitor, size_t *skipped);

#endif

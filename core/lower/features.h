/* The first look at whether a language can take a module: its stage, modes and variables. */
#ifndef CORE_LOWER_FEATURES_H
#define CORE_LOWER_FEATURES_H

#include "core/ir/ir.h"

typedef struct {
    bool has_every_stage; /* else only vertex, fragment and compute */
    /* Asked about the modes that some language lacks. NULL stands for none of them. */
    bool (*has_mode)(SpvExecutionMode mode);
    /* The feature that a global needs and the language lacks, or NULL. */
    const char *(*missing_variable)(const Module *module, const Node *global);
} Features;

/* Raises OUTCOME_UNSUPPORTED for the first that is missing. */
void check_features(const Module *module, const Features *features);
/* The part of that which is the same for every language. */
void check_nothing_dropped(const Module *module);

static inline bool is_interlock_by_pixel_or_sample(SpvExecutionMode mode)
{
    return mode >= SpvExecutionModePixelInterlockOrderedEXT &&
           mode <= SpvExecutionModeSampleInterlockUnorderedEXT;
}

#endif

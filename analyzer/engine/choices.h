/* The compiler's targets and settings, under the names that users give them. Parsing, help and run
 * files all draw on these two tables. Whatever fails has said why, and what there is instead. */
#ifndef ANALYZER_ENGINE_CHOICES_H
#define ANALYZER_ENGINE_CHOICES_H

#include <stdio.h>

#include "core/shaderstat.h"

/* No target of the compiler's: only `run` has it, and not by default. */
#define VULKAN_TARGET "vulkan"

typedef enum {
    TARGET_KIND_LANGUAGE,
    TARGET_KIND_MODEL,
    TARGET_KIND_DUMP, /* only for `translate`: nothing in it is measured */
} TargetKind;

typedef struct {
    const char *name;
    TargetKind kind;
    const char *variant;
    const char *help;
} TargetInfo;

const TargetInfo *target_info(Target target);
/* `name` is NULL if none was given. */
bool parse_target(const char *name, bool with_dumps, Target *target);

/* Applies KEY=VALUE. */
bool parse_setting(const char *assignment, Settings *settings);
/* Every KEY=VALUE, with spaces between. The caller frees it. */
char *describe_settings(const Settings *settings);

/* Each word that parses, with ", " between. The caller frees them. */
char *target_choices(bool with_dumps);
char *setting_choices(void);

void print_choices(FILE *stream, bool with_dumps);

#endif

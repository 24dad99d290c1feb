/* What the value of a --tool option means: NAME=COMMAND, or the name of a preset. */
#ifndef ANALYZER_ENGINE_TOOL_CHOICES_H
#define ANALYZER_ENGINE_TOOL_CHOICES_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char *name;          /* the caller frees it, whatever the result */
    const char *command; /* part of the value, or a preset's */
} ToolChoice;

/* False after a message. */
bool parse_tool(const char *value, ToolChoice *choice);
/* For help. */
void print_tool_presets(FILE *stream);

#endif

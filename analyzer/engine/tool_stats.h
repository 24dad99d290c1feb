/* The numbers in the JSON object that a tool writes to {stats}, as a row's counters.
 * docs/reference/tools.md has the rules for their names. */
#ifndef ANALYZER_ENGINE_TOOL_STATS_H
#define ANALYZER_ENGINE_TOOL_STATS_H

#include "analyzer/base/buffer.h"
#include "analyzer/base/verdict.h"

/* Appends to the list, in which no name is then repeated. The text must end with a NUL. If a
 * number is too large to keep, `note`, which starts as NULL, gets a message for the caller to free.
 */
bool tool_stats_read(const Buffer *json, CounterList *list, char **note, Verdict *verdict);

#endif

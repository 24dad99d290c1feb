/* The commands, each defined in the file of its name and listed in main.c. */
#ifndef ANALYZER_CLI_COMMANDS_H
#define ANALYZER_CLI_COMMANDS_H

#include "analyzer/cli/command.h"

extern const Command RUN_COMMAND;
extern const Command MERGE_COMMAND;
extern const Command PACK_COMMAND;
extern const Command INSPECT_COMMAND;
extern const Command EXTRACT_COMMAND;
extern const Command DEVICES_COMMAND;
extern const Command TRANSLATE_COMMAND;
extern const Command COMPARE_COMMAND;
extern const Command COMMITS_COMMAND;
extern const Command BISECT_COMMAND;
extern const Command CHECK_COMMAND;
extern const Command EXPLAIN_COMMAND;
extern const Command SUMMARY_COMMAND;
extern const Command RECORD_COMMAND;
extern const Command TREND_COMMAND;
extern const Command RECALL_COMMAND;

#endif

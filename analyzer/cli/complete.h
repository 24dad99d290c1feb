/* What the shells' completion scripts ask of the program, as `shaderstat --complete WORD...`. The
 * answers come from the tables that parse a command line, so they cannot drift from it. */
#ifndef ANALYZER_CLI_COMPLETE_H
#define ANALYZER_CLI_COMPLETE_H

#include "analyzer/cli/command.h"

/* `words` are those after the program's name, up to the unfinished one, which may be empty. Prints
 * a line for each word that it may become, with a tab and a description if there is one. Where it
 * prints nothing, the shell offers files. */
void print_completions(const Command *const *commands, size_t command_count, char **words,
                       size_t count);

#endif

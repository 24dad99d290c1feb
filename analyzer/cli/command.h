/* A command describes itself in a table, from which both its parsing and its help are made. */
#ifndef ANALYZER_CLI_COMMAND_H
#define ANALYZER_CLI_COMMAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "analyzer/base/message.h"

#define SHADERSTAT_VERSION "0.4.0"
#define ANY_NUMBER SIZE_MAX

typedef struct {
    const char *name;  /* without its dashes */
    char letter;       /* the short form, or 0 */
    const char *value; /* what help calls its value; NULL for a switch */
    const char *help;
} Option;

typedef struct {
    size_t option;     /* an index into the command's options */
    const char *value; /* empty for a switch */
} GivenOption;

typedef struct {
    GivenOption *options; /* in the order given, repeats included */
    size_t option_count;
    char **operands;
    size_t operand_count;
    char **passed; /* the words after "--", if the command passes them on */
    size_t passed_count;
} Arguments;

typedef struct {
    const char *name;
    const char *usage;                   /* what follows the name: "BASE HEAD [OPTION]..." */
    const char *summary;                 /* one line, for the list of commands */
    const char *details;                 /* lines that end the command's help, or NULL */
    void (*print_choices)(FILE *stream); /* help that is made from tables, or NULL */
    const Option *options;               /* --help is added to these */
    size_t option_count;
    size_t min_operands, max_operands;
    bool passes_on; /* "--" starts words for another command, instead of more operands */
    ExitCode (*run)(const Arguments *arguments);
} Command;

/* Parses the words after the program's name, the command's own first, and runs it. */
ExitCode command_execute(const Command *command, int count, char **words);
/* Only parses them, and says why it fails. free(arguments->options) ends it either way. */
bool command_parse(const Command *command, int count, char **words, Arguments *arguments);
void command_print_help(const Command *command);

/* The value that an option was last given, or NULL. */
const char *option_value(const Arguments *arguments, size_t option);

#endif

#include "analyzer/cli/command.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "reports/text.h"

/* getopt_long returns an option's letter, or for a long form its index above this. */
enum { FIRST_LONG_CODE = 256, MAX_OPTIONS = 32, LEAST_FLAG_WIDTH = 17 };

typedef enum { PARSED, WANTS_HELP, MISUSED } Parse;

typedef struct {
    struct option longs[MAX_OPTIONS + 2];
    char letters[2 * MAX_OPTIONS + 3];
} Grammar;

static const Option HELP_OPTION = {"help", 'h', NULL, "show this help"};

/* --help comes after the command's own options. */
static const Option *option_at(const Command *command, size_t index)
{
    return index < command->option_count ? &command->options[index] : &HELP_OPTION;
}

static int flag_width(const Option *option)
{
    return (int)(strlen(option->name) + (option->value ? 1 + strlen(option->value) : 0));
}

static void print_options(const Command *command)
{
    int widest = LEAST_FLAG_WIDTH;
    for (size_t i = 0; i < command->option_count; i++) {
        widest = MAX(widest, flag_width(&command->options[i]));
    }
    for (size_t i = 0; i <= command->option_count; i++) {
        const Option *option = option_at(command, i);
        const char letter[] = {'-', option->letter, ',', '\0'};
        printf("  %3s --%s%s%s%*s  %s\n", option->letter ? letter : "", option->name,
               option->value ? " " : "", option->value ? option->value : "",
               widest - flag_width(option), "", option->help);
    }
}

void command_print_help(const Command *command)
{
    printf("Usage: shaderstat %s%s%s\n\n%s.\n\nOptions:\n", command->name,
           *command->usage ? " " : "", command->usage, command->summary);
    print_options(command);
    if (command->print_choices) {
        command->print_choices(stdout);
    }
    if (command->details) {
        printf("\n%s", command->details);
    }
}

static void build_grammar(const Command *command, Grammar *grammar)
{
    *grammar = (Grammar){.letters = ":"};
    char *letter = grammar->letters + 1;
    for (size_t i = 0; i <= command->option_count && i <= MAX_OPTIONS; i++) {
        const Option *option = option_at(command, i);
        grammar->longs[i] = (struct option){.name = option->name,
                                            .has_arg = option->value != NULL,
                                            .val = FIRST_LONG_CODE + (int)i};
        if (option->letter) {
            *letter++ = option->letter;
        }
        if (option->letter && option->value) {
            *letter++ = ':';
        }
    }
}

static size_t index_of_code(const Command *command, int code)
{
    if (code >= FIRST_LONG_CODE) {
        return (size_t)(code - FIRST_LONG_CODE);
    }
    size_t index = 0;
    while (index < command->option_count && command->options[index].letter != code) {
        index++;
    }
    return index;
}

static void explain_unknown_option(const Command *command, const char *word)
{
    char *known = NULL;
    for (size_t i = 0; i <= command->option_count; i++) {
        append_item(&known, ", ", "--%s", option_at(command, i)->name);
    }
    const char letter[] = {'-', (char)optopt, '\0'};
    show_error("%s has no option '%s'; it has %s", command->name, optopt ? letter : word, known);
    free(known);
}

static void explain_bad_option(const Command *command, int code, const char *word)
{
    const Option *option = option_at(command, index_of_code(command, optopt));
    if (code == ':') {
        show_error("--%s needs a value: %s", option->name, option->value);
    } else if (optopt >= FIRST_LONG_CODE) {
        show_error("--%s takes no value", option->name);
    } else {
        explain_unknown_option(command, word);
    }
}

/* Returns how many words are left for the command itself. */
static int take_passed_words(int count, char **words, Arguments *arguments)
{
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--") == 0) {
            arguments->passed = words + i + 1;
            arguments->passed_count = (size_t)(count - i - 1);
            return i;
        }
    }
    return count;
}

static Parse parse(const Command *command, int count, char **words, Arguments *arguments)
{
    if (command->passes_on) {
        count = take_passed_words(count, words, arguments);
    }
    optind = 0; /* one command may execute another */
    Grammar grammar;
    build_grammar(command, &grammar);
    for (int code = 0;
         (code = getopt_long(count, words, grammar.letters, grammar.longs, NULL)) != -1;) {
        if (code == '?' || code == ':') {
            explain_bad_option(command, code, words[optind - 1]);
            return MISUSED;
        }
        const size_t index = index_of_code(command, code);
        if (index == command->option_count) {
            return WANTS_HELP;
        }
        arguments->options = allocated(
            reallocarray(arguments->options, arguments->option_count + 1, sizeof(GivenOption)));
        arguments->options[arguments->option_count++] = (GivenOption){index, optarg ? optarg : ""};
    }
    arguments->operands = words + optind;
    arguments->operand_count = (size_t)(count - optind);
    if (arguments->operand_count < command->min_operands) {
        show_error("%s needs more arguments", command->name);
        return MISUSED;
    }
    if (arguments->operand_count > command->max_operands) {
        show_error("unexpected argument '%s'", arguments->operands[command->max_operands]);
        return MISUSED;
    }
    return PARSED;
}

bool command_parse(const Command *command, int count, char **words, Arguments *arguments)
{
    const Parse result = parse(command, count, words, arguments);
    return result == PARSED || show_error("see 'shaderstat help %s'", command->name);
}

ExitCode command_execute(const Command *command, int count, char **words)
{
    Arguments arguments = {0};
    ExitCode code = EXIT_DONE;
    switch (parse(command, count, words, &arguments)) {
    case PARSED: code = command->run(&arguments); break;
    case WANTS_HELP: command_print_help(command); break;
    case MISUSED:
        fprintf(stderr, "Usage: shaderstat %s %s\nSee 'shaderstat help %s'.\n", command->name,
                command->usage, command->name);
        code = EXIT_ERROR;
        break;
    }
    free(arguments.options);
    return code;
}

const char *option_value(const Arguments *arguments, size_t option)
{
    for (size_t i = arguments->option_count; i-- > 0;) {
        if (arguments->options[i].option == option) {
            return arguments->options[i].value;
        }
    }
    return NULL;
}

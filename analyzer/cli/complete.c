#include "analyzer/cli/complete.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/words.h"
#include "analyzer/cli/commands.h"
#include "analyzer/cli/report.h"
#include "analyzer/engine/choices.h"
#include "core/ir/stage.h"
#include "reports/text.h"

/* In "--target=wgsl,gl", only the rest, "gl", is still to be completed. */
typedef struct {
    const char *word, *rest;
} Typed;

static void offer(Typed typed, const char *candidate, const char *help)
{
    if (starts_with(candidate, typed.rest)) {
        printf("%s%s%s%s\n", typed.word, candidate + strlen(typed.rest), help ? "\t" : "",
               help ? help : "");
    }
}

/* Frees the list, whose items have ", " between them. */
static void offer_each(Typed typed, char *list)
{
    Texts items = split_at_commas(list);
    for (size_t i = 0; i < items.count; i++) {
        offer(typed, items.items[i], NULL);
    }
    texts_free(&items);
    free(list);
}

static char *formats_of(const Command *command)
{
    if (command == &INSPECT_COMMAND) {
        return text_printf(INSPECT_FORMATS);
    }
    return format_choices(command == &SUMMARY_COMMAND ? REPORT_SUMMARY
                          : command == &TREND_COMMAND ? REPORT_TREND
                                                      : REPORT_COMPARISON);
}

static void offer_values(Typed typed, const Command *command, const Option *option)
{
    const char *comma = strrchr(typed.rest, ',');
    if (comma && strcmp(option->value, "LIST") == 0) {
        typed.rest = comma + 1;
    }
    if (strcmp(option->name, "format") == 0) {
        offer_each(typed, formats_of(command));
    } else if (strcmp(option->name, "target") == 0) {
        offer_each(typed, target_choices(command == &TRANSLATE_COMMAND));
    } else if (strcmp(option->value, "KEY=VALUE") == 0) {
        offer_each(typed, setting_choices());
    } else if (strcmp(option->name, "stage") == 0) {
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            offer(typed, stage_name(stage), NULL);
        }
    } else if (strcmp(option->name, "metric") == 0) {
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            offer(typed, metric_info(metric)->column, metric_info(metric)->meaning);
        }
    } else if (islower((unsigned char)option->value[0])) { /* a word, as in --by collection */
        offer(typed, option->value, NULL);
    }
}

static void complete_argument(const Command *command, const char *previous, const char *word)
{
    const Typed whole = {word, word};
    for (size_t i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        char *flag = text_printf("--%s", option->name);
        const size_t length = strlen(flag);
        if (option->value && strcmp(previous, flag) == 0) {
            offer_values(whole, command, option);
        } else if (option->value && starts_with(word, flag) && word[length] == '=') {
            offer_values((Typed){word, word + length + 1}, command, option);
        } else if (word[0] == '-') {
            offer(whole, flag, option->help);
        }
        free(flag);
    }
}

void print_completions(const Command *const *commands, size_t command_count, char **words,
                       size_t count)
{
    const char *word = count > 0 ? words[count - 1] : "";
    const Typed whole = {word, word};
    const Command *command = NULL;
    for (size_t i = 0; i < command_count; i++) {
        if (count <= 1 || (count == 2 && strcmp(words[0], "help") == 0)) {
            offer(whole, commands[i]->name, commands[i]->summary);
        } else if (strcmp(words[0], commands[i]->name) == 0) {
            command = commands[i];
        }
    }
    for (size_t i = 1; command && i + 1 < count; i++) {
        if (strcmp(words[i], "--") == 0) {
            command = command->passes_on ? &RUN_COMMAND : NULL;
        }
    }
    if (command) {
        complete_argument(command, words[count - 2], word);
    }
    if (word[0] == '-' && (command || count == 1)) {
        offer(whole, "--help", "show help");
    }
    if (word[0] == '-' && count == 1) {
        offer(whole, "--version", "show the version");
    }
}

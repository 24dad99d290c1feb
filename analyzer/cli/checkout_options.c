#include "analyzer/cli/checkout_options.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"

/* Which of run's options a word is, if this version has it, and its value if that is in the word.
 */
static const Option *run_option(const char *word, const char **value)
{
    const bool is_long = starts_with(word, "--");
    const size_t length = is_long ? strcspn(word + 2, "=") : 0;
    const Option *found = NULL;
    size_t matches = 0;
    for (size_t i = 0; word[0] == '-' && word[1] && i < RUN_COMMAND.option_count; i++) {
        const Option *option = &RUN_COMMAND.options[i];
        if (is_long ? strncmp(option->name, word + 2, length) == 0 : option->letter == word[1]) {
            found = option;
            *value = word[2 + length] ? word + 2 + length + is_long : NULL;
            if (!is_long || !option->name[length]) {
                return option;
            }
            matches++;
        }
    }
    return matches == 1 ? found : NULL;
}

bool read_run_words(const Arguments *arguments, const char *repeat, RunWords *words, size_t *rounds)
{
    *words = (RunWords){0};
    *rounds = 0;
    bool read =
        arguments->passed_count || show_error("name the corpus after '--', as in: -- shaders/");
    bool has_options = true;
    for (size_t i = 0; read && i < arguments->passed_count;) {
        const size_t start = i;
        const char *word = arguments->passed[i++];
        const char *value = NULL;
        has_options = has_options && strcmp(word, "--") != 0;
        const Option *option = has_options ? run_option(word, &value) : NULL;
        if (option && option->value && !value && i < arguments->passed_count) {
            value = arguments->passed[i++];
        }
        const char *name = option ? option->name : "";
        if (strcmp(name, "emit") == 0) {
            show_warning(
                "--emit keeps no more than one revision's output, and under a relative path none");
        }
        if (strcmp(name, "cache") == 0 && value && *value != '/') {
            show_warning(
                "--cache %s lies in each checkout, and goes with it; give an absolute path", value);
        }
        if (strcmp(name, "output") == 0) {
            read = show_error("-o cannot follow '--', as there is a run for each revision");
        } else if (strcmp(name, "repeat") == 0) {
            read = parse_repeat(value ? value : "", rounds);
        } else {
            for (size_t kept = start; kept < i; kept++) {
                VECTOR_PUSH(words, arguments->passed[kept]);
            }
        }
    }
    return read && (!repeat || parse_repeat(repeat, rounds));
}

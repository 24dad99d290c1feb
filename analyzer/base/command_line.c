#include "analyzer/base/command_line.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "analyzer/base/words.h"
#include "core/base/arena.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define NAME_CHARACTERS LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define BLANKS " \t\r\n"

typedef struct {
    const CommandLine *line;
    const char *option;
    const char *next;
    Buffer word;
} Splitter;

/* Which placeholder the text starts with: the index of the list's NULL if none. */
static size_t placeholder_at(const CommandLine *line, const char *text)
{
    size_t index = 0;
    while (line->placeholders[index] && !starts_with(text, line->placeholders[index])) {
        index++;
    }
    return index;
}

/* Only outside quotes, where braces cannot be a script's. */
static bool check_placeholder(const Splitter *splitter)
{
    const char *text = splitter->next;
    const CommandLine *line = splitter->line;
    const size_t length = strspn(text + 1, NAME_CHARACTERS ".");
    if (!length || text[length + 1] != '}' || line->placeholders[placeholder_at(line, text)]) {
        return true;
    }
    char *known = NULL;
    for (size_t i = 0; line->placeholders[i]; i++) {
        append_item(&known, ", ", "%s", line->placeholders[i]);
    }
    show_error("%s: %.*s is none of %s; an extension goes after the braces", splitter->option,
               (int)length + 2, text, known);
    free(known);
    return false;
}

static bool check_unquoted(const Splitter *splitter)
{
    const size_t operator_length = strspn(splitter->next, "|&;<>");
    if (operator_length) {
        return show_error("%s: the command runs without a shell, so %.*s means nothing; for a "
                          "shell, write sh -c 'SCRIPT' _ {input}, and \"$1\" in the script",
                          splitter->option, (int)operator_length, splitter->next);
    }
    return *splitter->next != '{' || check_placeholder(splitter);
}

static bool is_escape(const char *text, char quote)
{
    return text[0] == '\\' && text[1] && (!quote || (quote == '"' && strchr("\"\\$`\n", text[1])));
}

static bool read_word(Splitter *splitter)
{
    char quote = 0;
    for (; *splitter->next && (quote || !strchr(BLANKS, *splitter->next)); splitter->next++) {
        const char character = *splitter->next;
        if (is_escape(splitter->next, quote)) {
            splitter->next++;
            buffer_append(&splitter->word, splitter->next, *splitter->next != '\n');
        } else if (character == quote) {
            quote = 0;
        } else if (!quote && strchr("'\"", character)) {
            quote = character;
        } else if (quote || check_unquoted(splitter)) {
            buffer_append(&splitter->word, &character, 1);
        } else {
            return false;
        }
    }
    return !quote || show_error("%s: the command's %c is never closed", splitter->option, quote);
}

static const char *skip_blanks(const char *text)
{
    while (starts_with(text += strspn(text, BLANKS), "\\\n")) {
        text++;
    }
    return text;
}

/* Hands the buffer's bytes over. */
static void push_word(Texts *words, Buffer *word)
{
    buffer_append(word, "", 1);
    VECTOR_PUSH(words, word->bytes);
    *word = (Buffer){0};
}

static bool is_program(const char *path)
{
    return is_regular_file(path) && access(path, X_OK) == 0;
}

static const char *why_no_program(const char *name)
{
    if (name[strspn(name, NAME_CHARACTERS)] == '=') {
        return "to set a variable, start the command with env";
    }
    if (strpbrk(name, "~$")) {
        return "it is not found, and no shell expands ~ or $ here";
    }
    if (strchr(name, '/')) {
        return access(name, F_OK) == 0 ? "it is not executable" : "there is no such file";
    }
    return is_program(name) ? "it is not in PATH; put ./ before it" : "it is not found in PATH";
}

static bool check_program(const char *name, const char *option)
{
    char *path = find_program(name, is_program);
    const bool is_found = path != NULL;
    free(path);
    return is_found || show_error("%s: cannot run %s: %s", option, name, why_no_program(name));
}

bool command_line_parse(CommandLine *line, const char *text, const char *const *placeholders,
                        const char *option)
{
    *line = (CommandLine){.placeholders = placeholders};
    Splitter splitter = {.line = line, .option = option, .next = skip_blanks(text)};
    bool parsed = *splitter.next || show_error("%s: the command is empty", option);
    while (parsed && *splitter.next) {
        parsed = read_word(&splitter);
        push_word(&line->words, &splitter.word);
        splitter.next = skip_blanks(splitter.next);
    }
    return parsed && check_program(line->words.items[0], option);
}

void command_line_free(CommandLine *line)
{
    texts_free(&line->words);
}

bool command_line_uses(const CommandLine *line, size_t placeholder)
{
    bool used = false;
    for (size_t i = 0; i < line->words.count; i++) {
        used = used || strstr(line->words.items[i], line->placeholders[placeholder]);
    }
    return used;
}

char *extension_after(const Texts *words, const char *name)
{
    const char *extension = "";
    for (size_t i = 0; i < words->count; i++) {
        for (const char *use = strstr(words->items[i], name); use; use = strstr(extension, name)) {
            extension = use + strlen(name);
            if (*extension != '.') {
                return allocated(strdup(""));
            }
        }
    }
    return allocated(strndup(extension, strspn(extension, NAME_CHARACTERS ".-")));
}

char *command_line_extension(const CommandLine *line, size_t placeholder)
{
    return extension_after(&line->words, line->placeholders[placeholder]);
}

/* Whether the word follows a shell's -c, or its like, such as -ec. */
static bool is_script(const CommandLine *line, size_t index)
{
    char *const *words = line->words.items;
    const char *flag = index ? words[index - 1] : "-";
    if (*flag != '-' || flag[1 + strspn(flag + 1, LOWER_CASE)] || !strchr(flag, 'c')) {
        return false;
    }
    bool has_shell = false;
    for (size_t i = 0; i < index; i++) {
        has_shell |=
            is_one_of(basename(words[i]), WORDS("sh", "bash", "dash", "zsh", "ksh", "ash"));
    }
    return has_shell;
}

static bool fill_word(const CommandLine *line, size_t index, const char *const *values,
                      Buffer *word, Verdict *verdict)
{
    for (const char *next = line->words.items[index]; *next;) {
        const size_t placeholder = placeholder_at(line, next);
        const char *name = line->placeholders[placeholder];
        if (!name) {
            buffer_append(word, next++, 1);
            continue;
        }
        const char *value = values[placeholder];
        if (value[strspn(value, NAME_CHARACTERS "./-+:,@")] && is_script(line, index)) {
            return refuse(verdict, STATUS_FAILED,
                          "the shell would take %s for code; pass it after the script, as in "
                          "sh -c '... \"$1\"' _ %s",
                          name, name);
        }
        buffer_append(word, value, strlen(value));
        next += strlen(name);
    }
    return true;
}

bool command_line_fill(const CommandLine *line, const char *const *values, Texts *words,
                       Verdict *verdict)
{
    bool filled = true;
    for (size_t i = 0; filled && i < line->words.count; i++) {
        Buffer word = {0};
        filled = fill_word(line, i, values, &word, verdict);
        push_word(words, &word);
    }
    return filled;
}

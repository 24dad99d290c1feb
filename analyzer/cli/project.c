#include "analyzer/cli/project.h"

#include <ctype.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/files.h"
#include "analyzer/base/text_file.h"
#include "analyzer/cli/commands.h"

typedef struct {
    Project *project;
    size_t line;
    VECTOR(const char *) corpora;
} Reader;

PRINTF_LIKE(2) static bool complain(const Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_vprintf(format, arguments);
    va_end(arguments);
    show_error("%s:%zu: %s", reader->project->path, reader->line, cause);
    free(cause);
    return false;
}

/* Rules are often copied from a command line, with the quotes that the shell needed. */
static char *unquoted(char *value)
{
    const size_t length = strlen(value);
    if (length < 2 || !strchr("'\"", *value) || strchr(value + 1, *value) != value + length - 1) {
        return value;
    }
    value[length - 1] = '\0';
    return value + 1;
}

static char *option_spelling(char *key)
{
    for (char *at = key; *at; at++) {
        *at = (char)(*at == '_' || *at == ' ' ? '-' : tolower((unsigned char)*at));
    }
    return key + strspn(key, "-");
}

static const Option *find_option(const Command *command, const char *name)
{
    for (size_t i = 0; i < command->option_count; i++) {
        if (strcmp(command->options[i].name, name) == 0) {
            return &command->options[i];
        }
    }
    return NULL;
}

static bool read_switch(const Reader *reader, const char *key, const char *value, bool *on)
{
    *on = strcasecmp(value, "yes") == 0 || strcasecmp(value, "true") == 0;
    return *on || strcasecmp(value, "no") == 0 || strcasecmp(value, "false") == 0 ||
           complain(reader, "%s takes yes or no, not '%s'", key, value);
}

/* Where both commands have an option, as with --target, `run` takes it and so does less work. */
static bool take_option(const Reader *reader, const char *key, const char *value)
{
    Project *project = reader->project;
    const Option *of_run = find_option(&RUN_COMMAND, key);
    const Option *option = of_run ? of_run : find_option(&COMMITS_COMMAND, key);
    if (!option || option->letter == 'o') {
        return complain(reader, "there is no key '%s'; see 'shaderstat help check'", key);
    }
    bool on = true;
    if (!option->value && !read_switch(reader, key, value, &on)) {
        return false;
    }
    if (on && of_run) {
        VECTOR_PUSH(&project->run_words,
                    option->value ? text_printf("--%s=%s", key, value) : text_printf("--%s", key));
    } else if (on) {
        const size_t index = (size_t)(option - COMMITS_COMMAND.options);
        VECTOR_PUSH(&project->options, (GivenOption){index, option->value ? value : ""});
    }
    return true;
}

static bool take_once(const Reader *reader, const char *key, const char *value, const char **field)
{
    const bool first = !*field;
    *field = value;
    return first || complain(reader, "%s is given twice", key);
}

static bool take_setting(Reader *reader, const char *key, const char *value)
{
    Project *project = reader->project;
    if (strcmp(key, "corpus") == 0) {
        VECTOR_PUSH(&reader->corpora, value);
        return true;
    }
    if (strcmp(key, "baseline") == 0 || strcmp(key, "base") == 0) {
        return take_once(reader, key, value,
                         strcmp(key, "base") == 0 ? &project->base : &project->baseline) &&
               (!project->base || !project->baseline ||
                complain(reader, "give a baseline or a base, not both"));
    }
    if (strcmp(key, "build") == 0 || strcmp(key, "program") == 0) {
        return take_once(reader, key, value,
                         strcmp(key, "build") == 0 ? &project->build : &project->program) &&
               take_option(reader, key, value);
    }
    return take_option(reader, key, value);
}

static bool take_line(Reader *reader, char *line)
{
    line = trimmed(line);
    if (!*line || strchr("#;", *line)) {
        return true;
    }
    char *value = line + strcspn(line, "=:");
    if (!*value) {
        return complain(reader, "'%.60s' is not KEY = VALUE; a comment starts with #", line);
    }
    *value++ = '\0';
    const char *key = option_spelling(trimmed(line));
    value = unquoted(trimmed(value));
    return *value ? take_setting(reader, key, value) : complain(reader, "%s has no value", key);
}

static bool take_lines(Project *project)
{
    Reader reader = {.project = project};
    bool taken = true;
    for (char *rest = project->text; taken && rest;) {
        reader.line++;
        taken = take_line(&reader, next_line(&rest));
    }
    VECTOR_PUSH(&project->run_words, text_printf("--"));
    for (size_t i = 0; i < reader.corpora.count; i++) {
        VECTOR_PUSH(&project->run_words, text_printf("%s", reader.corpora.items[i]));
    }
    free(reader.corpora.items);
    return taken &&
           (reader.corpora.count ||
            show_error("%s names no corpus; add a line such as: corpus = shaders", project->path));
}

/* The search ends at the top of a repository: a file above it belongs to another project. */
static bool find_nearest(Project *project)
{
    char *folder = getcwd(NULL, 0);
    if (!folder) {
        return cannot_read(".");
    }
    project->folder = folder;
    while (!folder_holds(folder, PROJECT_FILE)) {
        char *slash = strrchr(folder, '/');
        if (!slash[1] || folder_holds(folder, ".git")) {
            return show_error("there is no " PROJECT_FILE " here or above; "
                              "'shaderstat help check' shows one");
        }
        slash[slash == folder] = '\0';
    }
    project->path = text_printf("%s/" PROJECT_FILE, folder);
    return true;
}

static bool find_named(Project *project, const char *path)
{
    char *copy = text_printf("%s", path);
    project->folder = realpath(dirname(copy), NULL);
    project->path = text_printf("%s", path);
    const bool found = project->folder || cannot_read(path);
    free(copy);
    return found;
}

bool project_read(Project *project, const char *path)
{
    *project = (Project){0};
    if (!(path ? find_named(project, path) : find_nearest(project))) {
        return false;
    }
    project->text = read_text_file(project->path);
    return project->text && take_lines(project);
}

void project_free(Project *project)
{
    free(project->path);
    free(project->folder);
    texts_free(&project->run_words);
    free(project->options.items);
    free(project->text);
}

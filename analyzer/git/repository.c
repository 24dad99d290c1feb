#include "analyzer/git/repository.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "reports/text.h"

/* Git sets several of these for hooks. */
const char *const WITHOUT_REPOSITORY[] = {
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
    "GIT_GRAFT_FILE",
    "GIT_SHALLOW_FILE",
    "GIT_NAMESPACE",
    "GIT_PREFIX",
    "GIT_CONFIG",
    NULL,
};

/* A partial clone fetches what it lacks, unless no protocol is allowed. */
static const char *const HARMLESS[] = {"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1",
                                       "GIT_OPTIONAL_LOCKS=0",    "GIT_LITERAL_PATHSPECS",
                                       "GIT_LFS_SKIP_SMUDGE",     NULL};
#define GIT "git", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor="

static const char **joined(const char *const *first, const char *const *second)
{
    VECTOR(const char *) all = {0};
    for (; *first; first++) {
        VECTOR_PUSH(&all, *first);
    }
    for (; second && *second; second++) {
        VECTOR_PUSH(&all, *second);
    }
    VECTOR_PUSH(&all, NULL);
    return all.items;
}

static void show_lines(char *errors)
{
    char *rest = NULL;
    for (char *line = strtok_r(errors, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        show_note("git: %s", starts_with(line, "shaderstat: ") ? strchr(line, ' ') + 1 : line);
    }
}

static bool run(const Repository *repository, const char *const *words, const Buffer *input,
                Buffer *output, bool quiet)
{
    const char **command = joined(
        repository->is_store ? WORDS(GIT, "--git-dir=.", "--work-tree=.") : WORDS(GIT), words);
    const char **environment = joined(HARMLESS, repository->folder ? WITHOUT_REPOSITORY : NULL);
    Buffer unwanted = {0};
    Buffer errors = {0};
    const int code = process_run(&(Process){.words = command,
                                            .folder = repository->folder,
                                            .environment = environment,
                                            .input = input,
                                            .output = output ? output : &unwanted,
                                            .errors = &errors});
    if (!quiet) {
        show_lines(errors.bytes); /* a filter that fails may get no more than a warning */
    }
    if (code != 0 && !quiet) {
        show_error("git %s failed", words[0]);
    }
    buffer_free(&unwanted);
    buffer_free(&errors);
    free(command);
    free(environment);
    return code == 0;
}

bool git_run(const Repository *repository, const char *const *words, const Buffer *input,
             Buffer *output)
{
    return run(repository, words, input, output, false);
}

static char *answer(const Repository *repository, const char *const *words, bool quiet)
{
    Buffer output = {0};
    if (!run(repository, words, NULL, &output, quiet)) {
        buffer_free(&output);
        return NULL;
    }
    char *text = output.bytes;
    if (output.size && text[output.size - 1] == '\n') {
        text[output.size - 1] = '\0';
    }
    return text;
}

char *git_read(const Repository *repository, const char *const *words)
{
    return answer(repository, words, false);
}

char *git_try(const Repository *repository, const char *const *words)
{
    return answer(repository, words, true);
}

const char *next_entry(const Buffer *list, const char *entry)
{
    const char *start = list->bytes;
    const size_t offset = entry ? (size_t)(entry - start) + strlen(entry) + 1 : 0;
    return offset < list->size ? start + offset : NULL;
}

/* Given GIT_DIR alone, as some hooks are, git takes any working directory for the top. */
static void name_work_tree(void)
{
    if (!getenv("GIT_DIR") || getenv("GIT_WORK_TREE")) {
        return;
    }
    char here[] = ".";
    const Repository found = {.folder = here};
    char *named_store = git_try(&(Repository){0}, WORDS("rev-parse", "--absolute-git-dir"));
    char *found_store = git_try(&found, WORDS("rev-parse", "--absolute-git-dir"));
    char *top = git_try(&found, WORDS("rev-parse", "--show-toplevel"));
    if (named_store && found_store && top && strcmp(named_store, found_store) == 0) {
        setenv("GIT_WORK_TREE", top, 1);
    }
    free(named_store);
    free(found_store);
    free(top);
}

static bool locate(Repository *repository)
{
    const char *folder = repository->folder;
    char *common = git_read(repository, WORDS("rev-parse", "--git-common-dir"));
    if (common) {
        char *path = text_printf("%s/%s", *common == '/' ? "" : folder ? folder : ".", common);
        repository->common = realpath(path, NULL);
        if (!repository->common) {
            cannot_read(path);
        }
        free(path);
        free(common);
    }
    char *place =
        repository->common
            ? git_read(repository, WORDS("rev-parse", "--is-shallow-repository", "--show-prefix"))
            : NULL;
    if (!place) {
        repository_close(repository);
        return false;
    }
    repository->shallow = starts_with(place, "true");
    const char *line_end = strchr(place, '\n');
    repository->prefix = text_printf("%s", line_end ? line_end + 1 : "");
    repository->top = git_try(repository, WORDS("rev-parse", "--show-toplevel"));
    free(place);
    return true;
}

bool repository_open(Repository *repository, const char *folder)
{
    if (!folder) {
        name_work_tree();
    }
    *repository = (Repository){.folder = folder ? text_printf("%s", folder) : NULL};
    return locate(repository) || show_error("cannot read a git repository in %s",
                                            folder ? folder : "the working directory");
}

bool repository_open_store(Repository *repository, const char *folder)
{
    *repository = (Repository){.folder = text_printf("%s", folder), .is_store = true};
    return locate(repository);
}

void repository_close(Repository *repository)
{
    free(repository->folder);
    free(repository->top);
    free(repository->prefix);
    free(repository->common);
    *repository = (Repository){0};
}

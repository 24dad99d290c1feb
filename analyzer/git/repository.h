/* A git repository, read through the git program. No call made here changes it, runs one of its
 * hooks or reaches the network. Whatever fails has said why, unless its comment says otherwise. */
#ifndef ANALYZER_GIT_REPOSITORY_H
#define ANALYZER_GIT_REPOSITORY_H

#include "analyzer/base/process.h"

typedef struct {
    /* Where git runs. NULL for the user's own repository, which git finds as it would for them:
     * from the working directory and variables such as GIT_DIR. */
    char *folder;
    char *top;    /* the work tree, or NULL in a bare repository */
    char *prefix; /* the way from there to the working directory: "" or "shaders/" */
    char *common; /* the .git folder that all its work trees share */
    bool shallow;
    bool is_store; /* `folder` is a .git folder whose work tree may be gone */
} Repository;

/* For Process.environment: unsets what would lead git to the user's repository from elsewhere. */
extern const char *const WITHOUT_REPOSITORY[];

/* `folder` is NULL for the user's own. One that did not open needs no closing. */
bool repository_open(Repository *repository, const char *folder);
/* For the .git folder of a submodule, whatever has become of its work tree. */
bool repository_open_store(Repository *repository, const char *folder);
void repository_close(Repository *repository);

/* Runs git with these words. Either buffer may be NULL; `output` is ended by a NUL. */
bool git_run(const Repository *repository, const char *const *words, const Buffer *input,
             Buffer *output);
/* What git prints, less the last line end, for the caller to free. NULL if it fails. */
char *git_read(const Repository *repository, const char *const *words);
/* The same without a message, for questions to which failure is an answer. */
char *git_try(const Repository *repository, const char *const *words);

/* Steps through what git prints for -z: the entry after `entry`, the first for NULL, or NULL. */
const char *next_entry(const Buffer *list, const char *entry);

#endif

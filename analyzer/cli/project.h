/* The project file: what `check` runs, and what it holds the result to.
 *
 * Its keys are the long options of `run` and `commits`, so a new option needs nothing here. A line
 * that is not understood is an error, since it may be a rule. Whatever fails has said why. */
#ifndef ANALYZER_CLI_PROJECT_H
#define ANALYZER_CLI_PROJECT_H

#include "analyzer/cli/command.h"
#include "reports/text.h"

#define PROJECT_FILE "shaderstat.conf"

typedef struct {
    char *path;
    char *folder;                /* absolute; where its relative paths start */
    const char *baseline, *base; /* at most one is given */
    const char *build, *program;
    Texts run_words;             /* the options of `run`, then "--" and the corpora */
    VECTOR(GivenOption) options; /* of `commits`, which start with those of a review */
    char *text;                  /* holds the values */
} Project;

/* Without a path, it is the nearest PROJECT_FILE in or above the working directory. Free the
 * project whatever the result. */
bool project_read(Project *project, const char *path);
void project_free(Project *project);

#endif

/* Real git repositories inside a sandbox, free of the machine's git settings. */
#ifndef TESTS_SUPPORT_GIT_H
#define TESTS_SUPPORT_GIT_H

#include "tests/support/sandbox.h"

/* Makes the folder "project", with an empty repository on the branch main, and enters it. */
void git_start(void);
/* Commits every change, and returns the commit's hash. */
char *git_commit(const char *subject);

/* Like run_shaderstat, but fails the test if the program changes anything under the test's project,
 * .git and dates included, or leaves a temporary file. Files that it should write belong in "..".
 */
#define run_harmlessly(...) run_shell_harmlessly("exec \"$SHADERSTAT\" " __VA_ARGS__)
Finished run_shell_harmlessly(const char *format, ...) PRINTF_LIKE(1);

#endif

/* A temporary folder for one test, and programs run inside it.
 *
 * List a test with SANDBOX_TEST; it then runs with the folder as its working directory, so plain
 * relative paths serve. All that these functions return is freed when the test ends, and any
 * trouble in them fails the test. */
#ifndef TESTS_SUPPORT_SANDBOX_H
#define TESTS_SUPPORT_SANDBOX_H

#include "core/base/failure.h"
#include "tests/support/assertions.h"

#define SANDBOX_TEST(test) cmocka_unit_test_setup_teardown(test, sandbox_enter, sandbox_leave)

int sandbox_enter(void **state);
int sandbox_leave(void **state);

/* Formats a string. */
char *sandbox_text(const char *format, ...) PRINTF_LIKE(1);
/* Replaces every `old`, of which there must be one. */
char *replace_text(const char *text, const char *old, const char *new);
/* The absolute path of a file of the repository. */
char *repository_path(const char *path);
/* The folder of the compiled samples, which the test's rule in tests/tests.mk must ask for. */
char *samples_path(void);

/* Writing makes the folders on the way. */
void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);
/* An executable file, with a first line that names sh. */
void write_script(const char *path, const char *lines);
/* The contents end with a NUL. `size` may be NULL. */
char *read_file(const char *path, size_t *size);
bool file_exists(const char *path);

typedef struct {
    int status; /* the exit code, or 128 and the signal */
    char *out, *err;
} Finished;

/* Runs a line of sh, in which "$SHADERSTAT" is the program. A sanitiser's report fails the test. */
Finished run_shell(const char *format, ...) PRINTF_LIKE(1);

/* The same for the program itself: run_shaderstat("summary %s", path). */
#define run_shaderstat(...) run_shell("exec \"$SHADERSTAT\" " __VA_ARGS__)

/* Shows all that was printed if the code is another. Gives `finished` back. */
#define assert_exit(finished, code) check_exit(finished, code, __FILE__, __LINE__)
Finished check_exit(Finished finished, int code, const char *file, int line);

/* A line of sh that must succeed, and the same for the program itself. */
#define assert_shell(...) assert_exit(run_shell(__VA_ARGS__), 0)
#define assert_shaderstat(...) assert_exit(run_shaderstat(__VA_ARGS__), 0)

/* Exit code 2, a message that holds `cause`, and no result. */
#define assert_error(finished, cause) check_error(finished, cause, __FILE__, __LINE__)
void check_error(Finished finished, const char *cause, const char *file, int line);

/* Between the two, what this process writes to standard error is kept. The second gives it. */
void capture_errors(void);
char *captured_errors(void);

#endif

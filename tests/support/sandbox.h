/* A temporary folder for one test, and programs run inside it.
 *
 * List a test with SANDBOX_TEST; it then runs with the folder as its working directory, so plain
 * relative paths serve. All that these functions return is freed when the test ends, and any
 * trouble in them fails the test. This header includes cmocka's. */
#ifndef TESTS_SUPPORT_SANDBOX_H
#define TESTS_SUPPORT_SANDBOX_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "core/base/failure.h"

#define SANDBOX_TEST(test) cmocka_unit_test_setup_teardown(test, sandbox_enter, sandbox_leave)

int sandbox_enter(void **state);
int sandbox_leave(void **state);

/* Formats a string. */
char *sandbox_text(const char *format, ...) PRINTF_LIKE(1);
/* Replaces every `old`, of which there must be one. */
char *replace_text(const char *text, const char *old, const char *new);
/* The absolute path of a file of the repository. */
char *repository_path(const char *path);

/* Writing makes the folders on the way. */
void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);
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

/* A line of sh that must succeed. */
#define assert_shell(...) check_shell(run_shell(__VA_ARGS__), __FILE__, __LINE__)
void check_shell(Finished finished, const char *file, int line);

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

#endif

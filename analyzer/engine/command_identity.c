/* Finds the files that a command's results may depend on, without running it. */
#include "analyzer/engine/identity.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/files.h"
#include "analyzer/base/process.h"
#include "reports/interner.h"
#include "reports/text.h"

enum { SCRIPT_BYTES = 1 << 16 }; /* of a script, this much is searched */

/* What may stand around a program's name in a line of sh, Python and the like. */
static const char DELIMITERS[] = " \t\r\n\"'`;|&()<>{}[]=,!";

typedef struct {
    Interner files, programs; /* by path, in the order found */
} Found;

static void note_file(Found *found, const char *path)
{
    intern(&found->files, path, strlen(path));
}

/* Those for an interpreter are seldom marked as executable. */
static bool is_program(const char *path)
{
    const bool is_interpreted = ends_with_any(path, WORDS(".sh", ".py", ".js", ".mjs", ".pl", ".rb",
                                                          ".lua", ".jar", ".wasm", ".exe", ".dll"));
    return is_regular_file(path) && access(path, is_interpreted ? R_OK : R_OK | X_OK) == 0;
}

static void note_if_program(Found *found, const char *path)
{
    if (path && is_program(path)) {
        note_file(found, path);
        intern(&found->programs, path, strlen(path));
    }
}

static void note_program(Found *found, const char *name)
{
    char *path = find_program(name, is_program);
    note_if_program(found, path);
    free(path);
}

/* Only programs count in such text: another file may well be a log, which each call changes. A
 * script often finds its compiler from its own folder, as in $HERE/build/compiler. */
static void note_programs_in_text(Found *found, const char *text, const char *folder)
{
    char *copy = text_printf("%s", text);
    char *rest = NULL;
    for (const char *word = strtok_r(copy, DELIMITERS, &rest); word;
         word = strtok_r(NULL, DELIMITERS, &rest)) {
        note_program(found, word);
        note_if_program(found, word);
        char *beside =
            text_printf("%s/%s", folder, *word == '$' ? word + strcspn(word, "/") : word);
        note_if_program(found, beside);
        free(beside);
    }
    free(copy);
}

static void note_programs_in_script(Found *found, const char *path)
{
    char *text = allocated(calloc(1, SCRIPT_BYTES + 1));
    char *copy = text_printf("%s", path);
    FILE *file = fopen(path, "re");
    if (file) {
        const size_t size = fread(text, 1, SCRIPT_BYTES, file);
        fclose(file);
        if (strlen(text) == size) {
            note_programs_in_text(found, text, dirname(copy));
        }
    }
    free(copy);
    free(text);
}

/* A file may also be an option's value, as in --rules=FILE, or follow an @. */
static void note_word(Found *found, const char *word)
{
    const char *sign = strpbrk(word, "=@");
    if (is_regular_file(word)) {
        note_file(found, word);
    } else if (sign && is_regular_file(sign + 1)) {
        note_file(found, sign + 1);
    }
    note_program(found, word);
    note_programs_in_text(found, word, ".");
}

/* A library's line is "\tNAME => PATH (ADDRESS)". Scripts and static programs list none. */
static void note_libraries(Found *found)
{
    VECTOR(const char *) words = {0};
    VECTOR_PUSH(&words, "ldd");
    VECTOR_PUSH(&words, "--");
    for (uint32_t i = 0; i < found->programs.starts.count; i++) {
        VECTOR_PUSH(&words, interned(&found->programs, i));
    }
    VECTOR_PUSH(&words, NULL);
    Buffer output = {0};
    Buffer errors = {0};
    process_run(&(Process){.words = words.items, .output = &output, .errors = &errors});
    for (char *rest = output.bytes; rest;) {
        char *line = strsep(&rest, "\n");
        char *address = strstr(line, " (0x");
        if (address) {
            *address = '\0';
            const char *arrow = strstr(line, " => ");
            const char *path = arrow ? arrow + strlen(" => ") : line + strspn(line, "\t");
            if (is_regular_file(path)) {
                note_file(found, path);
            }
        }
    }
    buffer_free(&output);
    buffer_free(&errors);
    free(words.items);
}

bool identity_add_command(Identity *identity, const char *const *words)
{
    Found found = {0};
    for (; *words; words++) {
        identity_add_text(identity, *words);
        note_word(&found, *words);
    }
    const size_t named = found.files.starts.count;
    for (uint32_t i = 0; i < named; i++) {
        note_programs_in_script(&found, interned(&found.files, i));
    }
    note_libraries(&found);
    bool added = true;
    for (uint32_t i = 0; added && i < found.files.starts.count; i++) {
        added = identity_add_path(identity, interned(&found.files, i));
    }
    interner_free(&found.files);
    interner_free(&found.programs);
    return added;
}

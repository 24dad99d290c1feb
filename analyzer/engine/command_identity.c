/* Finds the files that a command's results may depend on, without running it. */
#include "analyzer/engine/identity.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/process.h"
#include "core/base/arena.h"
#include "reports/interner.h"
#include "reports/text.h"

enum { SCRIPT_BYTES = 1 << 16 }; /* of a script, this much is searched */

/* What may stand around a program's name in a line of sh, Python and the like. */
static const char DELIMITERS[] = " \t\r\n\"'`;|&()<>{}[]=,!";

typedef struct {
    Interner files, programs; /* by path, in the order found */
} Found;

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void note_file(Found *found, const char *path)
{
    intern(&found->files, path, strlen(path));
}

/* These are programs, though they are seldom marked as executable. */
static bool is_for_an_interpreter(const char *path)
{
    static const char *const extensions[] = {".sh",  ".py",  ".js",   ".mjs", ".pl", ".rb",
                                             ".lua", ".jar", ".wasm", ".exe", ".dll"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (ends_with(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static bool note_program_at(Found *found, const char *path)
{
    const bool is_program =
        is_file(path) && access(path, is_for_an_interpreter(path) ? R_OK : R_OK | X_OK) == 0;
    if (is_program) {
        note_file(found, path);
        intern(&found->programs, path, strlen(path));
    }
    return is_program;
}

static bool note_program_in(Found *found, const char *folder, const char *name)
{
    char *path = text_printf("%s/%s", *folder ? folder : ".", name);
    const bool noted = note_program_at(found, path);
    free(path);
    return noted;
}

/* Looks where execvp would. */
static void note_program(Found *found, const char *name)
{
    if (strchr(name, '/')) {
        note_program_at(found, name);
        return;
    }
    const char *variable = getenv("PATH");
    char *folders = text_printf("%s", variable ? variable : "/bin:/usr/bin");
    bool noted = false;
    for (char *rest = folders; rest && !noted;) {
        noted = note_program_in(found, strsep(&rest, ":"), name);
    }
    free(folders);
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
        note_program_at(found, word);
        note_program_in(found, folder, *word == '$' ? word + strcspn(word, "/") : word);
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
    if (is_file(word)) {
        note_file(found, word);
    } else if (sign && is_file(sign + 1)) {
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
            if (is_file(path)) {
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

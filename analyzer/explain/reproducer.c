/* Each side's module in a file of its own, and the command that gives its row again. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "analyzer/base/output_file.h"
#include "analyzer/explain/explain.h"
#include "reports/spelling.h"

static bool is_plain(unsigned char byte)
{
    return isalnum(byte) || strchr("%+,-./:=@_", byte);
}

/* As one word of sh. What a terminal would obey needs the quotes $'', which have escapes. */
static void print_word(FILE *stream, const char *word)
{
    char *shown = spell_for_terminal(word);
    const bool prints = strcmp(shown, word) == 0;
    free(shown);
    bool needs_quotes = !*word;
    for (const char *next = word; *next; next++) {
        needs_quotes |= !is_plain((unsigned char)*next);
    }
    fputs(!needs_quotes ? "" : prints ? "'" : "$'", stream);
    for (; *word; word++) {
        const unsigned char byte = (unsigned char)*word;
        if (!prints && !is_plain(byte)) {
            fprintf(stream, "\\%03o", byte);
        } else if (byte == '\'') {
            fputs("'\\''", stream);
        } else {
            putc(byte, stream);
        }
    }
    fputs(needs_quotes ? "'" : "", stream);
}

/* Only `run` has outside targets, and checks a module with SPIRV-Tools. */
static Texts command_words(const Explanation *explanation, const Side *side, const char *folder)
{
    const SideRow row = side_row(side, explanation->key);
    const bool translates =
        is_builtin_target(explanation->catalog, row.key) && row_data(row)->status != STATUS_INVALID;
    Texts words = {0};
    VECTOR_PUSH(&words,
                text_printf("%s", side->program && !side->folder ? side->program : "shaderstat"));
    VECTOR_PUSH(&words, text_printf("%s", translates ? "translate" : "run"));
    VECTOR_PUSH(&words, text_printf("%s%s%s%s", *folder == '-' ? "./" : "", folder,
                                    ends_with(folder, "/") ? "" : "/", side->source.file_name));
    if (translates) {
        side_add_translate_words(side, row.key, &words);
    } else {
        side_add_run_words(side, &words);
    }
    return words;
}

static void show_command(const Explanation *explanation, const Side *side, const char *folder)
{
    const Sheet *sheet = &explanation->sheet;
    if (side_departure(side, explanation->key)) {
        sheet_line(sheet, "# %s, which this does not reproduce", side->role);
    } else if (side->program && side->folder) {
        sheet_line(sheet, "# %s, with the shaderstat of %s", side->role, side->label);
    } else if (side->folder && !is_builtin_target(explanation->catalog, explanation->key)) {
        sheet_line(sheet, "# %s, in a build of %s", side->role, side->label);
    } else if (explanation->side_count == 2) {
        sheet_line(sheet, "# %s", side->role);
    }
    Texts words = command_words(explanation, side, folder);
    for (size_t i = 0; i < words.count; i++) {
        print_word(sheet->stream, words.items[i]);
        putc(i + 1 < words.count ? ' ' : '\n', sheet->stream);
    }
    texts_free(&words);
}

bool explain_reproducer(const Explanation *explanation, const char *folder)
{
    sheet_heading(&explanation->sheet, "Reproducer");
    if (!folder) {
        sheet_line(&explanation->sheet, "--extract DIR writes the module, and gives the command.");
        return true;
    }
    if (!make_folders(folder)) {
        return show_error("cannot make the folder %s: %s", folder, strerror(errno));
    }
    for (size_t i = 0; i < explanation->side_count; i++) {
        const Side *side = &explanation->sides[i];
        const Source *source = &side->source;
        if (source->name &&
            !output_save(folder, source->file_name, source->bytes.bytes, source->bytes.size)) {
            return false;
        }
        if (side_row(side, explanation->key).table) {
            show_command(explanation, side, folder);
        }
    }
    return true;
}

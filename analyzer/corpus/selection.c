#include "analyzer/corpus/selection.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/base/text_file.h"
#include "reports/spelling.h"

#define LINE_ENDS "\r\n"

void selection_add_patterns(Selection *selection, const char *list)
{
    filters_add(&selection->filters, FILTER_NAME, list);
    append_item(&selection->description, " ", "name=%s", list);
}

static void list_names(Selection *selection, char *text)
{
    char *rest = NULL;
    for (char *line = strtok_r(text, LINE_ENDS, &rest); line;
         line = strtok_r(NULL, LINE_ENDS, &rest)) {
        unspell(line);
        intern(&selection->listed, line, strlen(line));
    }
    selection->found = allocated(calloc(selection->listed.starts.count + 1, sizeof(bool)));
}

bool selection_read_list(Selection *selection, const char *path)
{
    char *text = read_text_file(path);
    if (!text) {
        return false;
    }
    list_names(selection, text);
    free(text);
    selection->list_path = path;
    append_item(&selection->description, " ", "only=%s", path);
    return selection->listed.starts.count > 0 || show_error("%s names no shaders", path);
}

bool write_listed_name(FILE *list, const char *name)
{
    if (strpbrk(name, LINE_ENDS) || byte_order_mark_length(name)) {
        return false;
    }
    char *spelled = spell_for_file(name);
    fprintf(list, "%s\n", spelled);
    free(spelled);
    return true;
}

void selection_free(Selection *selection)
{
    free(selection->description);
    filters_free(&selection->filters);
    interner_free(&selection->listed);
    free(selection->found);
}

static bool tick_off(Selection *selection, const char *name)
{
    const uint32_t line = interner_find(&selection->listed, name, strlen(name));
    if (line != UINT32_MAX) {
        selection->found[line] = true;
    }
    return line != UINT32_MAX;
}

/* The list may have been cut from a CSV file, which guards some names with an apostrophe. */
static bool is_listed(Selection *selection, const char *name)
{
    bool listed = tick_off(selection, name);
    if (needs_formula_guard(name)) {
        char *guarded = text_printf("'%s", name);
        listed |= tick_off(selection, guarded);
        free(guarded);
    }
    return listed;
}

static bool offer(void *context, const ShaderFile *file, double progress)
{
    Selection *selection = context;
    selection->offered++;
    if ((selection->list_path && !is_listed(selection, file->name)) ||
        !filters_keep_name(&selection->filters, file->name)) {
        return true;
    }
    selection->chosen++;
    return !shard_takes(&selection->shard, file) ||
           selection->next.visit(selection->next.context, file, progress);
}

static void warn_of_absent_names(const Selection *selection)
{
    size_t absent = 0;
    const char *first = NULL;
    for (uint32_t line = 0; line < selection->listed.starts.count; line++) {
        if (!selection->found[line] && absent++ == 0) {
            first = interned(&selection->listed, line);
        }
    }
    if (absent) {
        show_warning("%s names %zu shader%s that the corpus lacks, such as '%s'",
                     selection->list_path, absent, plural(absent), first);
    }
}

bool selection_read_corpora(Selection *selection, char *const *operands, size_t count,
                            ShaderVisitor visitor, size_t *skipped)
{
    selection->next = visitor;
    if (!corpora_read(operands, count, (ShaderVisitor){offer, selection}, skipped)) {
        return false;
    }
    warn_of_absent_names(selection);
    return selection->chosen > 0 ||
           show_error("%s chooses none of the %zu shader%s. A shader's name is its path inside the "
                      "corpus",
                      selection->description, selection->offered, plural(selection->offered));
}

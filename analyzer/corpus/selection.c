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

bool selection_set_stages(Selection *selection, const Texts *names)
{
    StageSet stages = 0;
    for (size_t i = 0; i < names->count; i++) {
        const StageSet stage = stage_named(names->items[i]);
        if (!stage) {
            char *choices = stage_list(~stage, ", ");
            show_error("there is no stage '%s'; --stage takes %s", names->items[i], choices);
            free(choices);
            return false;
        }
        stages |= stage;
    }
    selection->stages = stages;
    selection->outliner = outliner_new();
    char *list = stage_list(stages, ",");
    append_item(&selection->description, " ", "stage=%s", list);
    free(list);
    return true;
}

bool selection_set_sample(Selection *selection, const char *size, const char *seed)
{
    char *description = sample_open(&selection->sample, size, seed);
    selection->samples = description != NULL;
    if (description) {
        append_item(&selection->description, " ", "%s", description);
    }
    free(description);
    return selection->samples;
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
    if (selection->stages) {
        outliner_free(&selection->outliner);
    }
    sample_free(&selection->sample);
    apps_free(&selection->apps);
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

/* One that cannot be read may be of any stage, and must not vanish. */
static bool may_have_stage(Selection *selection, const ShaderFile *file)
{
    if (!selection->stages) {
        return true;
    }
    const Outline outline = outline_of(&selection->outliner, file);
    return outline.verdict.status != STATUS_OK || outline.stages & selection->stages;
}

static bool pass_on(void *context, const ShaderFile *file, double progress)
{
    Selection *selection = context;
    selection->chosen++;
    return !shard_takes(&selection->shard, file) ||
           selection->next.visit(selection->next.context, file, progress);
}

static bool offer(void *context, const ShaderFile *file, double progress)
{
    Selection *selection = context;
    selection->offered++;
    apps_note(&selection->apps, file->name);
    if ((selection->list_path && !is_listed(selection, file->name)) ||
        !filters_keep_name(&selection->filters, file->name) || !may_have_stage(selection, file)) {
        return true;
    }
    return selection->samples ? sample_offer(&selection->sample, file, progress,
                                             (ShaderVisitor){pass_on, selection})
                              : pass_on(selection, file, progress);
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
    if (!corpora_read_inputs(operands, count, selection->inputs, (ShaderVisitor){offer, selection},
                             skipped) ||
        (selection->samples &&
         !sample_finish(&selection->sample, (ShaderVisitor){pass_on, selection}))) {
        return false;
    }
    apps_name(&selection->apps);
    warn_of_absent_names(selection);
    const bool by_name = selection->list_path || selection->filters.words[FILTER_NAME].count;
    return selection->chosen > 0 ||
           show_error("%s chooses none of the %zu shader%s%s", selection->description,
                      selection->offered, plural(selection->offered),
                      by_name ? ". A shader's name is its path inside the corpus" : "");
}

bool selection_confirm(Selection *selection, const ShaderFile *module)
{
    const bool stays = may_have_stage(selection, module);
    selection->chosen -= !stays;
    return stays;
}

bool selection_finish_row(const Selection *selection, Row *row)
{
    const char *app = app_of(&selection->apps, row->shader);
    row->collection = app ? app : row->collection;
    return !selection->stages || !*row->stage || stage_named(row->stage) & selection->stages;
}

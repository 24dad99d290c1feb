#include "reports/provenance.h"

#include <stdlib.h>
#include <string.h>

static bool differ(const char *base, const char *head)
{
    return *base && *head && strcmp(base, head) != 0;
}

static bool has_word(const char *text, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        if ((at == text || at[-1] == ' ') && (at[length] == ' ' || !at[length])) {
            return true;
        }
    }
    return false;
}

static char *settings_only_in(const char *settings, const char *other)
{
    char *found = allocated(strdup(""));
    char *copy = allocated(strdup(settings));
    char *rest = NULL;
    for (const char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (!has_word(other, word)) {
            append_item(&found, " ", "%s", word);
        }
    }
    free(copy);
    return found;
}

static void note_change(Texts *notes, const char *what, const char *base, const char *head)
{
    VECTOR_PUSH(
        notes, text_printf("%s: %s -> %s", what, *base ? base : "(none)", *head ? head : "(none)"));
}

static void note_settings(Texts *notes, const char *what, const char *base, const char *head)
{
    char *base_only = settings_only_in(base, head);
    char *head_only = settings_only_in(head, base);
    if (*base_only || *head_only) {
        note_change(notes, what, base_only, head_only);
    }
    free(base_only);
    free(head_only);
}

static void note_driver(Texts *notes, const RunInfo *base, const RunInfo *head)
{
    if (differ(base->driver, head->driver)) {
        note_change(notes, "the driver differs", base->driver, head->driver);
    }
    if (differ(base->device, head->device)) {
        note_change(notes, "the device differs", base->device, head->device);
    }
    if (*base->driver && *head->driver) {
        note_settings(notes, "the driver's variables differ", base->driver_variables,
                      head->driver_variables);
    }
}

void note_provenance(Texts *notes, const RunInfo *base, const RunInfo *head)
{
    if (differ(base->settings, head->settings)) {
        note_settings(notes, "settings differ", base->settings, head->settings);
    }
    if (differ(base->tools, head->tools)) {
        note_change(notes, "the tools' commands differ", base->tools, head->tools);
    }
    if (strcmp(base->pre, head->pre) != 0) {
        note_change(notes, "the step before the targets differs", base->pre, head->pre);
    }
    if (differ(base->corpus_hash, head->corpus_hash)) {
        note_change(notes, "the corpus differs", base->corpus_hash, head->corpus_hash);
    }
    if (strcmp(base->selection, head->selection) != 0) {
        note_change(notes, "the choice of shaders differs", base->selection, head->selection);
    }
    note_driver(notes, base, head);
    if (differ(base->shard, head->shard)) {
        note_change(notes, "the shard differs", base->shard, head->shard);
    }
    if (differ(base->tool_version, head->tool_version)) {
        note_change(notes, "the tool version differs, and so may its counts", base->tool_version,
                    head->tool_version);
    }
    if (differ(base->machine, head->machine)) {
        note_change(notes, "the machine differs, and so will times", base->machine, head->machine);
    }
}

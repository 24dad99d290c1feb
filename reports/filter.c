#include "reports/filter.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "reports/columns.h"

/* Their names are long, so a message gives fewer of them. */
#define MOST_SHADERS 3

static const char *const OPTION_NAMES[ROW_FILTER_KINDS] = {
    [FILTER_TARGET] = "target", [FILTER_STAGE] = "stage", [FILTER_NAME] = "name"};

/* Moves `list` past its first word and the comma after that. */
static char *take_word(const char **list)
{
    char *word = allocated(malloc(strlen(*list) + 1));
    size_t length = 0;
    const char *at = *list;
    for (; *at && *at != ','; at++) {
        at += at[0] == '\\' && at[1] == ',';
        word[length++] = *at;
    }
    word[length] = '\0';
    *list = at + (*at == ',');
    return allocated(realloc(word, length + 1));
}

void filters_add(Filters *filters, FilterKind kind, const char *list)
{
    /* An empty word stays, and matches nothing: an unset variable must not lift the filter. */
    do {
        list += kind == FILTER_NAME ? 0 : strspn(list, " ");
        char *word = take_word(&list);
        if (kind == FILTER_METRIC) {
            char *heading = word;
            word = column_name(heading);
            free(heading);
        }
        VECTOR_PUSH(&filters->words[kind], word);
    } while (*list);
}

void filters_free(Filters *filters)
{
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        texts_free(&filters->words[kind]);
    }
}

static Name name_filtered(FilterKind kind, RowKey key)
{
    return kind == FILTER_TARGET ? key.target : kind == FILTER_STAGE ? key.stage : key.shader;
}

static bool name_matches(const char *word, const char *name)
{
    return strcmp(word, name) == 0 || fnmatch(word, name, 0) == 0;
}

bool filters_keep_name(const Filters *filters, const char *shader)
{
    const Texts *words = &filters->words[FILTER_NAME];
    for (size_t i = 0; i < words->count; i++) {
        if (name_matches(words->items[i], shader)) {
            return true;
        }
    }
    return !words->count;
}

static bool word_matches(FilterKind kind, const char *word, const Catalog *catalog, RowKey key)
{
    const char *name = name_text(catalog, name_filtered(kind, key));
    if (kind == FILTER_NAME) {
        return name_matches(word, name);
    }
    const size_t length = strlen(name);
    if (!*word || strncasecmp(word, name, length) != 0) {
        return false;
    }
    return !word[length] || (kind == FILTER_TARGET && word[length] == '/' &&
                             strcasecmp(word + length + 1, name_text(catalog, key.variant)) == 0);
}

bool filters_keep_row(const Filters *filters, const Table *table, uint32_t row)
{
    for (FilterKind kind = 0; kind < ROW_FILTER_KINDS; kind++) {
        const Texts *words = &filters->words[kind];
        if (!words->count) {
            continue;
        }
        const RowKey key = table_key(table, row);
        bool kept = name_filtered(kind, key) == EMPTY_NAME && !row_is_ok(table, row);
        for (size_t i = 0; i < words->count && !kept; i++) {
            kept = word_matches(kind, words->items[i], table->catalog, key);
        }
        if (!kept) {
            return false;
        }
    }
    return true;
}

bool filters_show_metric(const Filters *filters, const char *metric)
{
    const Texts *words = &filters->words[FILTER_METRIC];
    for (size_t i = 0; i < words->count; i++) {
        if (strcmp(words->items[i], metric) == 0) {
            return true;
        }
    }
    return !words->count;
}

static bool matches_a_row(FilterKind kind, const char *word, const Table *table)
{
    for (uint32_t row = 0; row < table->rows.count; row++) {
        if (word_matches(kind, word, table->catalog, table_key(table, row))) {
            return true;
        }
    }
    return false;
}

static void gather_choices(NameList *choices, FilterKind kind, const Table *table)
{
    for (uint32_t row = 0; row < table->rows.count && !name_list_is_full(choices); row++) {
        const RowKey key = table_key(table, row);
        char *choice = allocated(strdup(name_text(table->catalog, name_filtered(kind, key))));
        name_list_add(choices, choice);
        if (kind == FILTER_TARGET && *choice) {
            append_item(&choice, "/", "%s", name_text(table->catalog, key.variant));
            name_list_add(choices, choice);
        }
        free(choice);
    }
}

char *filter_complaint(const char *option, const char *word, NameList *choices)
{
    char *message = text_printf("--%s '%s' matches %s; the %ss are: %s", option, word,
                                strcmp(option, "metric") == 0 ? "nothing measured" : "no row",
                                option, choices->text ? choices->text : "(none)");
    name_list_free(choices);
    return message;
}

char *filters_unmatched(const Filters *filters, const Table *base, const Table *head)
{
    for (FilterKind kind = 0; kind < ROW_FILTER_KINDS; kind++) {
        for (size_t i = 0; i < filters->words[kind].count; i++) {
            const char *word = filters->words[kind].items[i];
            if (!matches_a_row(kind, word, head) && !matches_a_row(kind, word, base)) {
                NameList choices = {.most = kind == FILTER_NAME ? MOST_SHADERS : MOST_CHOICES};
                gather_choices(&choices, kind, head);
                gather_choices(&choices, kind, base);
                return filter_complaint(OPTION_NAMES[kind], word, &choices);
            }
        }
    }
    return NULL;
}

char *filters_describe(const Filters *filters)
{
    char *text = allocated(strdup(""));
    for (FilterKind kind = 0; kind < ROW_FILTER_KINDS; kind++) {
        const Texts *words = &filters->words[kind];
        if (words->count) {
            append_item(&text, " ", "--%s", OPTION_NAMES[kind]);
        }
        for (size_t i = 0; i < words->count; i++) {
            append_item(&text, i ? "," : " ", "%s", words->items[i]);
        }
    }
    return text;
}

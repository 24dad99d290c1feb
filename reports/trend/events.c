#include "reports/trend/events.h"

#include <stdlib.h>

#include "reports/provenance.h"
#include "reports/render/wording.h"

typedef enum {
    EVENT_ADDED,
    EVENT_REMOVED,
    EVENT_ROW_GAINED,
    EVENT_ROW_LOST,
    EVENT_METRICS,
    EVENT_FAILING,
    EVENT_FIXED,
    EVENT_WIDTH_LOST,
    EVENT_WIDTH_GAINED,
    NO_EVENT
} Event;

static const struct {
    MarkKind kind;
    const char *noun, *verb;
} EVENTS[NO_EVENT] = {
    [EVENT_ADDED] = {MARK_CORPUS, "shader", "added"},
    [EVENT_REMOVED] = {MARK_CORPUS, "shader", "removed"},
    [EVENT_ROW_GAINED] = {MARK_ROWS, "row", "gained"},
    [EVENT_ROW_LOST] = {MARK_ROWS, "row", "lost"},
    [EVENT_METRICS] = {MARK_ROWS, "row", "with other metrics measured"},
    [EVENT_FAILING] = {MARK_NEWLY_FAILING, "row", "newly failing"},
    [EVENT_FIXED] = {MARK_FIXED, "row", "fixed"},
    [EVENT_WIDTH_LOST] = {MARK_WIDTHS_LOST, "SIMD width", "lost"},
    [EVENT_WIDTH_GAINED] = {MARK_WIDTHS_GAINED, "SIMD width", "gained"},
};

/* What is known of a shader. */
enum { IN_BASE = 1, IN_HEAD = 2, BREAKS = 4, MENDS = 8, LISTED = 16 };

static uint8_t *survey_shaders(const Study *study, RowChanges changes)
{
    const Table *table = &study->table;
    uint8_t *shaders = allocated(calloc(table->catalog->names.starts.count, 1));
    for (uint32_t key = 0; key < study->rows.key_count; key++) {
        const uint32_t base = changes.base[key];
        const uint32_t head = changes.head[key];
        const bool failed = base != NO_ROW && !row_is_ok(table, base);
        const bool fails = head != NO_ROW && !row_is_ok(table, head);
        shaders[history_key(study->history, key).shader] |=
            (base == NO_ROW ? 0 : IN_BASE) | (head == NO_ROW ? 0 : IN_HEAD) |
            (fails && !failed ? BREAKS : 0) | (failed && !fails ? MENDS : 0);
    }
    return shaders;
}

/* A failure may have another key than the rows that it replaces: no variant, or no entry point. */
static Event one_sided_event(const Widths *widths, RowPair pair, RowKey key, uint8_t shader)
{
    const bool is_new = pair.base == NO_ROW;
    if (!(shader & (is_new ? IN_BASE : IN_HEAD))) {
        return is_new ? EVENT_ADDED : EVENT_REMOVED;
    }
    if (!row_is_ok(widths->head, is_new ? pair.head : pair.base)) {
        return NO_EVENT;
    }
    if (widths_witness(widths, pair, key) != NO_ROW) {
        return is_new ? EVENT_WIDTH_GAINED : EVENT_WIDTH_LOST;
    }
    if (is_new) {
        return shader & MENDS ? EVENT_FIXED : EVENT_ROW_GAINED;
    }
    return shader & BREAKS ? EVENT_FAILING : EVENT_ROW_LOST;
}

static Event event_of(const Widths *widths, RowPair pair, RowKey key, uint8_t shader)
{
    if (pair.base == NO_ROW || pair.head == NO_ROW) {
        return one_sided_event(widths, pair, key, shader);
    }
    const bool was_ok = row_is_ok(widths->base, pair.base);
    if (row_is_ok(widths->head, pair.head)) {
        return was_ok ? EVENT_METRICS : EVENT_FIXED;
    }
    return was_ok ? EVENT_FAILING : NO_EVENT;
}

typedef VECTOR(RowKey) RowKeys;

static int key_order(const void *first, const void *second, void *catalog)
{
    const RowKey *a = first;
    const RowKey *b = second;
    int order = name_order(catalog, a->shader, b->shader);
    order = order ? order : name_order(catalog, a->target, b->target);
    return order ? order : name_order(catalog, a->variant, b->variant);
}

static char *describe(const Study *study, Event event, RowKeys *keys)
{
    const Catalog *catalog = study->table.catalog;
    const size_t limit = study->options->cause_limit;
    VECTOR_SORT(keys, key_order, catalog);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&text, &size));
    fprintf(stream, "%s %s%s %s", figure_count(keys->count).text, EVENTS[event].noun,
            plural(keys->count), EVENTS[event].verb);
    for (size_t i = 0; i < keys->count && i < limit; i++) {
        const RowKey key = keys->items[i];
        fprintf(stream, "%s %s", i ? "," : ":", name_text(catalog, key.shader));
        if (EVENTS[event].kind != MARK_CORPUS && key.target != EMPTY_NAME) {
            fprintf(stream, " (%s%s%s)", name_text(catalog, key.target),
                    key.variant == EMPTY_NAME ? "" : " ", name_text(catalog, key.variant));
        }
    }
    if (keys->count > limit) {
        fprintf(stream, " and %s more", figure_count(keys->count - limit).text);
    }
    fclose(stream);
    return allocated(text);
}

static Table side_of(const Study *study, uint32_t *row_of_key)
{
    Table side = study->table;
    side.row_of_key.items = row_of_key;
    side.row_of_key.count = study->rows.key_count;
    return side;
}

void mark_rows(Study *study, size_t place, RowChanges changes, Widths widths)
{
    const Table base = side_of(study, changes.base);
    const Table head = side_of(study, changes.head);
    widths.base = &base;
    widths.head = &head;
    uint8_t *shaders = NULL;
    RowKeys keys[NO_EVENT + 1] = {0};
    for (size_t i = 0; i < changes.pairs->count; i++) {
        const RowPair pair = changes.pairs->items[i];
        const uint32_t row = pair.head == NO_ROW ? pair.base : pair.head;
        if (!study->row_is_kept[row]) {
            continue;
        }
        shaders = shaders ? shaders : survey_shaders(study, changes);
        const RowKey key = table_key(&study->table, row);
        const Event event = event_of(&widths, pair, key, shaders[key.shader]);
        if (!(shaders[key.shader] & LISTED)) {
            VECTOR_PUSH(&keys[event], key);
        }
        shaders[key.shader] |= event == EVENT_ADDED || event == EVENT_REMOVED ? LISTED : 0;
    }
    for (Event event = 0; event <= NO_EVENT; event++) {
        if (event != NO_EVENT && keys[event].count) {
            study_mark(study, place, EVENTS[event].kind, describe(study, event, &keys[event]));
        }
        free(keys[event].items);
    }
    free(shaders);
}

/* Marks what a comparison would note if only the fields that `changed` has of head differed. */
static void mark_notes(Study *study, size_t place, MarkKind kind, const RunInfo *base,
                       const RunInfo *changed)
{
    Texts notes = {0};
    note_provenance(&notes, base, changed);
    for (size_t i = 0; i < notes.count; i++) {
        study_mark(study, place, kind, notes.items[i]);
    }
    free(notes.items);
}

void mark_provenance(Study *study, size_t place)
{
    const RunInfo *base = &study->lineage.items[study->trend->commits.items[place].base].run->info;
    const RunInfo *head = &study->lineage.items[place].run->info;
    RunInfo changed = *head;
    changed.corpus_hash = base->corpus_hash;
    changed.tool_version = base->tool_version;
    changed.machine = base->machine;
    mark_notes(study, place, MARK_SETTINGS, base, &changed);
    changed = *base;
    changed.tool_version = head->tool_version;
    mark_notes(study, place, MARK_VERSION, base, &changed);
    changed = *base;
    changed.machine = study->options->same_machine ? base->machine : head->machine;
    mark_notes(study, place, MARK_MACHINE, base, &changed);
}

void mark_merge(Study *study, size_t place)
{
    for (size_t i = study->trend->marks.count; i--;) {
        const Mark *mark = &study->trend->marks.items[i];
        if (mark->commit == place && mark->kind == MARK_MERGE) {
            return;
        }
    }
    study_mark(study, place, MARK_MERGE, text_printf("merges the steps of a side branch"));
}

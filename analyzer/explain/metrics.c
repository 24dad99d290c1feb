/* Which of a shader's rows to explain, and their figures. */
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/explain/explain.h"
#include "reports/render/wording.h"

enum { SHOWN_OTHERS = 12 };

/* From the least to the most in need of explaining. */
typedef enum { FAILS_ALIKE, SAME, CHANGED, WORSE, NEWLY_FAILING } Concern;

typedef struct {
    RowKey key;
    Concern concern;
    char *summary; /* of what changed, or NULL */
} Candidate;

typedef VECTOR(Candidate) Candidates;

/* One sample of a time, or of peak memory, says nothing. */
static bool is_shown(const char *metric)
{
    return !is_noisy_column(metric);
}

static double value_of(SideRow row, const char *metric)
{
    return side_row_is_ok(row) ? column_value(table_column(row.table, metric), row.index)
                               : (double)NAN;
}

static const char *status_of(SideRow row)
{
    return row.table ? status_name(row_data(row)->status) : "no row";
}

static void weigh_metrics(Candidate *candidate, SideRow base, SideRow head)
{
    candidate->concern = SAME;
    for (size_t i = 0; i < head.table->columns.count; i++) {
        const MetricInfo info = metric_describe(head.table->columns.items[i].name);
        const double before = value_of(base, info.column);
        const double after = value_of(head, info.column);
        if (is_shown(info.column) && islessgreater(before, after)) {
            const bool is_worse = (after > before) == (info.direction == LESS_IS_BETTER);
            /* What was avoided, or is SSA, falls when there is simply less of it. */
            const bool is_cost =
                !ends_with(info.column, "avoided") && !starts_with(info.column, "ssa");
            candidate->concern =
                (is_worse && is_cost) || candidate->concern == WORSE ? WORSE : CHANGED;
            append_item(&candidate->summary, ", ", "%s %s to %s", info.column,
                        figure_value(before, info.unit).text, figure_value(after, info.unit).text);
        }
    }
    if (!candidate->summary &&
        digests_match(row_data(base)->output_hash, row_data(head)->output_hash) == HASHES_DIFFER) {
        *candidate = (Candidate){candidate->key, CHANGED, text_printf("only the output")};
    }
}

static Candidate weigh(const Explanation *explanation, RowKey key)
{
    const SideRow base = side_row(&explanation->sides[0], key);
    const SideRow head = side_row(&explanation->sides[explanation->side_count - 1], key);
    Candidate candidate = {key, FAILS_ALIKE, NULL};
    if (side_row_is_ok(base) && side_row_is_ok(head)) {
        weigh_metrics(&candidate, base, head);
    } else if (strcmp(status_of(base), status_of(head)) != 0) {
        /* A lost width is no worse than the growth at a narrower one, which tells more. */
        candidate.concern = !side_row_is_ok(base) ? CHANGED : head.table ? NEWLY_FAILING : WORSE;
        candidate.summary = text_printf("%s, now %s", status_of(base), status_of(head));
    } else if (base.table && row_data(base)->message != row_data(head)->message) {
        candidate.summary = text_printf("%s, now for another reason", status_of(base));
    }
    return candidate;
}

static bool allows(const Catalog *catalog, const char *wanted, Name name)
{
    return !wanted || strcmp(wanted, name_text(catalog, name)) == 0;
}

static bool is_allowed(const Catalog *catalog, RowChoice choice, RowKey key)
{
    return allows(catalog, choice.entry, key.entry) && allows(catalog, choice.stage, key.stage) &&
           allows(catalog, choice.target, key.target) &&
           allows(catalog, choice.variant, key.variant);
}

/* Whether the row of one side is shown anyway, beside a row of the other. */
static bool is_covered(const Explanation *explanation, size_t side, RowKey key)
{
    if (explanation->side_count == 1) {
        return false;
    }
    const Side *other = &explanation->sides[1 - side];
    const SideRow twin = side_row(other, key);
    if (twin.table && twin.key.entry == key.entry && twin.key.stage == key.stage &&
        twin.key.variant == key.variant) {
        return side == 1;
    }
    return !key.stage && !twin.table && side_table(other)->rows.count &&
           !side_row_is_ok(side_row(&explanation->sides[side], key));
}

static Candidates list_candidates(const Explanation *explanation)
{
    Candidates candidates = {0};
    for (size_t i = 0; i < explanation->side_count; i++) {
        const Side *side = &explanation->sides[i];
        for (uint32_t row = 0; row < side_table(side)->rows.count; row++) {
            const RowKey key = table_key(side_table(side), row);
            if (side_owns_row(side, row) && !is_covered(explanation, i, key)) {
                VECTOR_PUSH(&candidates, weigh(explanation, key));
            }
        }
    }
    return candidates;
}

static char *describe_key(const Catalog *catalog, RowKey key)
{
    char *text = text_printf("%s", name_text(catalog, key.target));
    append_item(&text, " ", "%s", name_text(catalog, key.variant));
    if (key.stage) {
        append_item(&text, ", ", "%s (%s)", name_text(catalog, key.entry),
                    name_text(catalog, key.stage));
    }
    return text;
}

static bool refuse_choice(const Catalog *catalog, const Candidates *candidates)
{
    if (!candidates->count) {
        return show_error("the corpus has the shader, but no run file has a row for it");
    }
    char *rows = NULL;
    for (size_t i = 0; i < candidates->count && i < SHOWN_OTHERS; i++) {
        char *row = describe_key(catalog, candidates->items[i].key);
        append_item(&rows, "; ", "%s", row);
        free(row);
    }
    show_error("the shader has no such row. It has %s%s", rows,
               candidates->count > SHOWN_OTHERS ? "; and more" : "");
    free(rows);
    return false;
}

static void show_side(const Explanation *explanation, const Side *side)
{
    char *line = text_printf("%s", side->label ? side->label : "");
    for (size_t i = 0; i < side->settings.count; i++) {
        append_item(&line, i ? " " : ", ", "%s", side->settings.items[i]);
    }
    const SideRow row = side_row(side, explanation->key);
    const char *role = explanation->side_count == 2 ? side->role : "from";
    sheet_line(&explanation->sheet, "%s: %s", role, *line ? line : "default settings");
    free(line);
    if (!side_row_is_ok(row)) {
        sheet_line(&explanation->sheet, "      %s: %s", status_of(row),
                   row.table           ? name_text(explanation->catalog, row_data(row)->message)
                   : side->source.name ? "the shader has none for this entry point and target"
                                       : "its corpus has no such shader");
    }
    const char *departure = side_departure(side, explanation->key);
    if (departure) {
        sheet_line(&explanation->sheet, "      not reproduced: %s", departure);
    }
}

static void add_metric_line(Grid *grid, const SideRow *rows, size_t count, const char *metric)
{
    const double before = value_of(rows[0], metric);
    const double after = value_of(rows[count - 1], metric);
    if (!is_shown(metric) || (isnan(before) && isnan(after))) {
        return;
    }
    const Unit unit = metric_describe(metric).unit;
    grid_row(grid);
    grid_cell(grid, "%s", metric);
    grid_cell(grid, "%s", figure_value(before, unit).text);
    if (count == 2) {
        grid_cell(grid, "%s", figure_value(after, unit).text);
        grid_cell(grid, "%s", figure_change(before, after, unit).text);
    }
}

static void show_figures(const Explanation *explanation)
{
    const size_t count = explanation->side_count;
    const SideRow rows[] = {side_row(&explanation->sides[0], explanation->key),
                            side_row(&explanation->sides[count - 1], explanation->key)};
    if (!side_row_is_ok(rows[0]) && !side_row_is_ok(rows[1])) {
        return;
    }
    Grid grid = {.layout = "lrrr"};
    grid_heading(&grid);
    grid_cells(&grid, count == 2 ? "metric|base|head|change" : "metric|value");
    for (size_t side = 0; side < count; side++) {
        const Table *table = side_table(&explanation->sides[side]);
        for (size_t i = 0; i < table->columns.count; i++) {
            const char *metric = table->columns.items[i].name;
            if (side == 0 || !table_column(side_table(&explanation->sides[0]), metric)) {
                add_metric_line(&grid, rows, count, metric);
            }
        }
    }
    grid_finish(&grid, explanation->sheet.stream);
}

static void show_others(const Explanation *explanation, const Candidates *candidates,
                        const Candidate *chosen)
{
    const Sheet *sheet = &explanation->sheet;
    size_t count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        const Candidate *other = &candidates->items[i];
        if (other == chosen || !other->summary || (count++ >= SHOWN_OTHERS && !sheet->all)) {
            continue;
        }
        if (count == 1) {
            fputs("\nOther rows that changed, for --target, --variant and --entry to choose:\n",
                  sheet->stream);
        }
        char *name = describe_key(explanation->catalog, other->key);
        sheet_line(sheet, "  %s: %s", name, other->summary);
        free(name);
    }
    print_remainder(count, sheet->all ? count : SHOWN_OTHERS, sheet->stream);
}

static void show_chosen(const Explanation *explanation)
{
    const Source *source = &explanation->sides[0].source;
    char *name = describe_key(explanation->catalog, explanation->key);
    sheet_line(&explanation->sheet, "%s: %s",
               source->name ? source->name : explanation->sides[1].source.name, name);
    free(name);
    for (size_t i = 0; i < explanation->side_count; i++) {
        show_side(explanation, &explanation->sides[i]);
    }
    show_figures(explanation);
}

bool explain_metrics(Explanation *explanation, RowChoice choice)
{
    Candidates candidates = list_candidates(explanation);
    const Candidate *chosen = NULL;
    for (size_t i = 0; i < candidates.count; i++) {
        const Candidate *candidate = &candidates.items[i];
        if (is_allowed(explanation->catalog, choice, candidate->key) &&
            (!chosen || candidate->concern > chosen->concern)) {
            chosen = candidate;
        }
    }
    const bool found = chosen || refuse_choice(explanation->catalog, &candidates);
    if (chosen) {
        explanation->key = chosen->key;
        show_chosen(explanation);
        if (explanation->side_count == 2 && !chosen->summary) {
            fputs("\nThis row is the same on both sides.\n", explanation->sheet.stream);
        }
        show_others(explanation, &candidates, chosen);
    }
    for (size_t i = 0; i < candidates.count; i++) {
        free(candidates.items[i].summary);
    }
    free(candidates.items);
    return found;
}

/* Why each temporary exists, from the tables of `translate --why`. With two sides, those that only
 * one has come first. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/explain/explain.h"
#include "reports/render/wording.h"

enum { SHOWN_TEMPORARIES = 20, SHOWN_CODE = 100 };

typedef struct {
    const char *line, *name, *reason, *detail, *code;
    char *likeness; /* what it shares with its twin on the other side */
    bool has_twin;
} Temporary;

typedef struct {
    const char *role;
    char *table; /* which the temporaries point into; NULL if the side cannot say */
    VECTOR(Temporary) all;
} Temporaries;

static const char *next_field(char **row)
{
    return *row ? strsep(row, "\t") : "";
}

/* Names are numbered in order, so one new temporary renames all that follow. */
static char *likeness_of(const Temporary *temporary)
{
    char *text = text_printf("%s %s", temporary->reason, temporary->code);
    char *end = text;
    bool in_name = false;
    for (const char *next = text; *next; next++) {
        const bool is_number = isdigit((unsigned char)*next) || *next == '_';
        in_name = isalpha((unsigned char)*next) || (in_name && is_number);
        if (!in_name || !is_number) {
            *end++ = *next;
        }
    }
    *end = '\0';
    return text;
}

static Temporaries fetch(const Explanation *explanation, const Side *side)
{
    Temporaries found = {.role = side->role};
    if (!side_row_is_ok(side_row(side, explanation->key))) {
        sheet_line(&explanation->sheet, "The %s has no output.", side->role);
        return found;
    }
    char *excuse = NULL;
    found.table = side_translate(side, explanation->key, "--why", &excuse);
    if (excuse) {
        sheet_line(&explanation->sheet, "Not known: %s.", excuse);
    }
    free(excuse);
    char *rest = found.table;
    for (strsep(&rest, "\n"); rest && *rest;) {
        char *row = strsep(&rest, "\n");
        Temporary temporary = {.line = next_field(&row)};
        temporary.name = next_field(&row);
        temporary.reason = next_field(&row);
        temporary.detail = next_field(&row);
        temporary.code = next_field(&row);
        temporary.likeness = likeness_of(&temporary);
        VECTOR_PUSH(&found.all, temporary);
    }
    return found;
}

static void temporaries_free(Temporaries *temporaries)
{
    for (size_t i = 0; i < temporaries->all.count; i++) {
        free(temporaries->all.items[i].likeness);
    }
    free(temporaries->all.items);
    free(temporaries->table);
}

/* Counts, for each of some texts, how often each side has it. */
typedef struct {
    size_t sides[2];
} Count;

typedef struct {
    Interner texts;
    VECTOR(Count) counts;
} Tally;

static size_t *count_of(Tally *tally, const char *text)
{
    const uint32_t index = intern(&tally->texts, text, strlen(text));
    while (tally->counts.count <= index) {
        VECTOR_PUSH(&tally->counts, (Count){{0}});
    }
    return tally->counts.items[index].sides;
}

static void tally_free(Tally *tally)
{
    interner_free(&tally->texts);
    free(tally->counts.items);
}

static void find_twins(Temporaries *sides)
{
    Tally tally = {0};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[side].all.count; i++) {
            count_of(&tally, sides[side].all.items[i].likeness)[side]++;
        }
    }
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[side].all.count; i++) {
            size_t *left = &count_of(&tally, sides[side].all.items[i].likeness)[1 - side];
            sides[side].all.items[i].has_twin = *left > 0;
            *left -= *left > 0;
        }
    }
    tally_free(&tally);
}

static void show_reasons(const Sheet *sheet, const Temporaries *sides)
{
    Tally tally = {0};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[side].all.count; i++) {
            count_of(&tally, sides[side].all.items[i].reason)[side]++;
        }
    }
    Grid grid = {.layout = "lrr"};
    grid_row(&grid);
    grid_cells(&grid, "reason|base|head");
    for (uint32_t i = 0; i < tally.counts.count; i++) {
        grid_row(&grid);
        grid_cell(&grid, "%s", interned(&tally.texts, i));
        grid_cell(&grid, "%zu", tally.counts.items[i].sides[0]);
        grid_cell(&grid, "%zu", tally.counts.items[i].sides[1]);
    }
    grid_finish(&grid, sheet->stream);
    tally_free(&tally);
}

static void show_list(const Sheet *sheet, const Temporaries *side, bool twins, const char *title)
{
    size_t count = 0;
    for (size_t i = 0; i < side->all.count; i++) {
        const Temporary *one = &side->all.items[i];
        if (one->has_twin != twins || (count++ >= SHOWN_TEMPORARIES && !sheet->all)) {
            continue;
        }
        if (count == 1 && title) {
            fprintf(sheet->stream, "\n%s\n", title);
        }
        const bool is_cut = !sheet->all && strlen(one->code) > SHOWN_CODE;
        sheet_line(sheet, "%5s  %.*s%s", one->line, is_cut ? SHOWN_CODE : (int)strlen(one->code),
                   one->code, is_cut ? "..." : "");
        sheet_line(sheet, "       %s: %s %s", one->reason, one->name, one->detail);
    }
    print_remainder(count, sheet->all ? count : SHOWN_TEMPORARIES, sheet->stream);
}

void explain_temporaries(const Explanation *explanation)
{
    const Sheet *sheet = &explanation->sheet;
    sheet_heading(sheet, "Temporaries");
    Temporaries sides[2] = {{0}};
    for (size_t i = 0; i < explanation->side_count; i++) {
        sides[i] = fetch(explanation, &explanation->sides[i]);
    }
    const Temporaries *last = &sides[sides[1].table != NULL];
    if (last->table && !sides[0].all.count && !sides[1].all.count) {
        sheet_line(sheet, "There are none.");
    } else if (sides[0].table && sides[1].table) {
        show_reasons(sheet, sides);
        find_twins(sides);
        show_list(sheet, &sides[1], false, "Only in the head:");
        show_list(sheet, &sides[0], false, "Only in the base:");
        show_list(sheet, &sides[1], true, "In both, at the head's lines:");
    } else if (last->table) {
        char *title = text_printf("In the %s:", last->role);
        show_list(sheet, last, false, explanation->side_count == 2 ? title : NULL);
        free(title);
    }
    temporaries_free(&sides[0]);
    temporaries_free(&sides[1]);
}

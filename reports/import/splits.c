#include "reports/import/splits.h"

#include <stdlib.h>

#include "reports/import/number.h"

#define GROUP_DIGITS 3
#define GROUP_LIMIT 1000

static Role role_at(const Splits *splits, size_t position)
{
    return builder_role(splits->builder, splits->headings->columns.items[position]);
}

static bool is_nameless_at(const Splits *splits, size_t position)
{
    return builder_is_nameless(splits->headings->columns.items[position]);
}

Splits splits_open(Builder *builder, const Headings *headings)
{
    Splits splits = {.builder = builder, .headings = headings, .first_spare = 1};
    while (splits.first_spare < headings->required_cells &&
           !is_nameless_at(&splits, splits.first_spare) &&
           role_at(&splits, splits.first_spare) != ROLE_RUN) {
        splits.first_spare++;
    }
    return splits;
}

/* The size of the whole number in the cell to the left, or NAN. */
static double whole_before(const Splits *splits, size_t position)
{
    const Column *column =
        builder_values(splits->builder, splits->headings->columns.items[position - 1]);
    const double value = column_value(column, (uint32_t)builder_table(splits->builder)->rows.count);
    return value == trunc(value) ? fabs(value) : (double)NAN;
}

static bool is_second_half(const Splits *splits, size_t position, const char *text)
{
    const double lead = whole_before(splits, position);
    return lead > 0 && lead < GROUP_LIMIT && has_group_length(text) &&
           strspn(text, "0123456789") == GROUP_DIGITS;
}

/* A figure that is not one of shaderstat's counts may also have had a decimal comma, as in 12,9. */
static void take_nameless_number(Splits *splits, size_t position)
{
    SplitRow *row = &splits->row;
    if (!row->half && role_at(splits, position - 1) == ROLE_OTHER &&
        !isnan(whole_before(splits, position))) {
        row->half = position;
    }
    row->spills |= row->half != 0;
}

void splits_examine(Splits *splits, size_t position, const char *text)
{
    SplitRow *row = &splits->row;
    const Role role = role_at(splits, position);
    const bool is_half = is_second_half(splits, position, text);
    if (is_half && !row->half) {
        row->half = position;
    }
    if (role >= ROLE_METRIC) {
        if (is_half && position + 1 == splits->headings->required_cells && !splits->at_end.half) {
            splits->at_end = (SplitRow){builder_line(splits->builder), 0, row->half, true};
        }
    } else if (role == ROLE_RUN && *text == '{') {
        *row = (SplitRow){0}; /* the cell is in its place, so nothing has moved */
    } else if (!is_nameless_at(splits, position)) {
        row->spills |= is_half && (role == ROLE_MESSAGE || role == ROLE_FILE || role == ROLE_RUN);
    } else if (parse_number(text, &(Number){0})) {
        take_nameless_number(splits, position);
    }
}

static void keep_least(size_t *least, size_t cells)
{
    if (!*least || cells < *least) {
        *least = cells;
    }
}

void splits_end_row(Splits *splits, SheetRow row)
{
    keep_least(&splits->shortest, row.count);
    if (!splits->row.half) {
        keep_least(&splits->shortest_intact, row.count);
    } else if (splits->row.spills || row.count > splits->headings->required_cells) {
        splits->row.line = builder_line(splits->builder);
        splits->row.cells = row.count;
        VECTOR_PUSH(&splits->suspects, splits->row);
    }
    splits->row = (SplitRow){0};
}

/* Every row may be padded beyond the header, but only an intact one can show that. */
static size_t usual_cells(const Splits *splits)
{
    const size_t header = splits->headings->columns.count;
    const bool is_shown = splits->shortest == splits->shortest_intact;
    return is_shown || splits->shortest < header ? splits->shortest : header;
}

void splits_finish(Splits *splits)
{
    static const char cause[] = "a number such as 1,234 may have been split at its comma, since "
                                "the row has a cell too many; quote the number, or remove the "
                                "comma or the spare cell";
    const Headings *headings = splits->headings;
    if (splits->at_end.half &&
        builder_has_text(splits->builder, headings->columns.items[headings->required_cells - 1])) {
        VECTOR_PUSH(&splits->suspects, splits->at_end);
    }
    const size_t usual = usual_cells(splits);
    size_t first_doubted = headings->columns.count;
    for (size_t i = 0; i < splits->suspects.count; i++) {
        const SplitRow *row = &splits->suspects.items[i];
        if (!row->spills && row->cells <= usual) {
            continue;
        }
        if (first_doubted == headings->columns.count && !headings->is_uneven) {
            builder_warn(splits->builder, "on line %zu, %s", row->line, cause);
        }
        while (first_doubted >= row->half) {
            builder_doubt(splits->builder, headings->columns.items[--first_doubted], row->line,
                          cause);
        }
    }
    free(splits->suspects.items);
}

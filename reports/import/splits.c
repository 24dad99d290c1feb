#include "reports/import/splits.h"

#include <stdlib.h>

#include "reports/import/number.h"

#define GROUP_DIGITS 3

/* Up to one more than a group's. */
static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (count <= GROUP_DIGITS && text[count] >= '0' && text[count] <= '9') {
        count++;
    }
    return count;
}

void splits_take_cell(Splits *splits, size_t position, const char *text)
{
    SplitRow *row = &splits->row;
    const size_t column = splits->headings->columns.items[position];
    const Role role = builder_role(splits->builder, column);
    const size_t sign = *text == '-';
    const size_t digits = count_digits(text + sign);
    const char after = text[sign + digits];
    const bool is_half = position && position == splits->after_lead && !sign &&
                         digits == GROUP_DIGITS && (!after || after == '.');
    if (is_half && !row->half) {
        row->half = position;
    }
    if (role >= ROLE_METRIC) {
        const bool leads = digits && digits <= GROUP_DIGITS && !after && text[sign] != '0';
        splits->after_lead = leads ? position + 1 : 0;
    } else if (role == ROLE_RUN && *text == '{') {
        *row = (SplitRow){0}; /* the cell is in its place, so nothing has moved */
    } else if (builder_is_nameless(column)) {
        row->spills |= row->half && parse_number(text, &(Number){0});
    } else {
        row->spills |= is_half && (role == ROLE_MESSAGE || role == ROLE_RUN);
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
    splits->after_lead = 0;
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

#include <ctype.h>
#include <stdlib.h>

#include "reports/import/builder_state.h"

static bool is_metric(const Source *source)
{
    return source->number_count > 0 && source->number_count >= source->text_count;
}

/* A tool or a driver may put a fraction in any column that shaderstat does not measure for it, and
 * other compilers estimate cycles in fractions. */
static bool holds_whole_numbers(const Builder *builder, const Source *source)
{
    const RunInfo *info = &builder->table->info;
    const Metric metric = metric_named(source->values.name);
    if (*info->tools || *info->driver) {
        return metric == METRIC_TIME_NS || metric == METRIC_BYTES;
    }
    return source->role == ROLE_METRIC && (builder->has_run_column || metric != METRIC_CYCLES);
}

/* shaderstat counts in whole numbers, so in a file of its own 1,234 is no fraction. */
static unsigned marks_implied(const Builder *builder)
{
    unsigned marks = MARK_NONE;
    for (size_t i = 0; builder->has_run_column && i < builder->doubtful.count; i++) {
        const DoubtfulCell cell = builder->doubtful.items[i];
        const Source *source = &builder->columns.items[cell.column];
        const double value = column_value(&source->values, cell.row);
        if (value != trunc(value) && holds_whole_numbers(builder, source)) {
            marks |= cell.mark == MARK_POINT ? MARK_COMMA : MARK_POINT;
        }
    }
    return marks;
}

/* A column of text, such as one of versions, shows nothing by a cell that looks like a number. A
 * spreadsheet whose mark is the comma leaves 92.59 alone as text, and yet writes 1234 as 1.234. */
static unsigned marks_shown(const Builder *builder)
{
    unsigned marks = MARK_NONE;
    for (size_t i = 0; i < builder->columns.count; i++) {
        const Source *source = &builder->columns.items[i];
        marks |= is_metric(source) ? source->decimal_marks : MARK_NONE;
    }
    return !marks || builder->doubt_points ? marks | marks_implied(builder) : marks;
}

/* Decides what each 1,234 or 1.234 meant, from the decimal mark that other cells show. */
static void settle_doubtful(Builder *builder, unsigned shown)
{
    for (size_t i = 0; i < builder->doubtful.count && !builder->error; i++) {
        const DoubtfulCell cell = builder->doubtful.items[i];
        Source *source = &builder->columns.items[cell.column];
        const bool usual = cell.mark == MARK_POINT && !builder->doubt_points && !shown;
        if (shown == cell.mark || usual || !is_metric(source)) {
            source->has_fractions = true;
            continue;
        }
        if (shown && !(shown & cell.mark)) {
            column_set(&source->values, cell.row,
                       round(column_value(&source->values, cell.row) * 1000));
            continue;
        }
        const Suspect *first = &builder->first_doubtful[cell.mark];
        builder->place = first->place;
        builder_fail(builder,
                     "'%s' is ambiguous: its mark may set off thousands or decimals; save the "
                     "file without thousands separators, or with another number of decimals",
                     first->text);
    }
}

static void doubt_decimals(Builder *builder, size_t column)
{
    const Source *source = &builder->columns.items[column];
    char *cause =
        text_printf("'%s' in %s is ambiguous: its mark may set off thousands or decimals; "
                    "save the file without thousands separators, or with another number "
                    "of decimals",
                    source->first_doubtful.text, source->values.name);
    builder_doubt(builder, column, source->first_doubtful.place.line, cause);
    free(cause);
}

/* A count that has three decimals may be in the thousands after all, even if another column shows
 * that mark to be the decimal one. So may any figure, if no cell shows it. */
static void doubt_fractions(Builder *builder, unsigned shown)
{
    bool warned = false;
    for (size_t i = 0; i < builder->columns.count; i++) {
        Source *source = &builder->columns.items[i];
        if (!source->has_fractions) {
            continue;
        }
        const bool is_count = holds_whole_numbers(builder, source);
        if (is_count && (!shown || builder->has_run_column)) {
            doubt_decimals(builder, i);
            if (!warned) {
                builder_warn(builder,
                             "numbers with three decimals in %s are read as fractions; if their "
                             "mark sets off thousands, save the file without it",
                             source->values.name);
            }
            warned = true;
        } else if (!source->values.doubt && (!shown || (is_count && !source->decimal_marks))) {
            doubt_decimals(builder, i);
            source->values.all_in_doubt = source->doubtful_count == source->number_count;
        }
    }
}

/* A material or a pass may well be called "error". */
static bool holds_names(const Builder *builder, const Source *source)
{
    return source->words.starts.count == NAME_VARIETY &&
           source->text_count + source->number_count == builder->table->rows.count;
}

static void check_statuses(Builder *builder)
{
    Table *table = builder->table;
    if (builder->any_status && builder->first_without_status.line) {
        builder->place = builder->first_without_status;
        builder_fail(builder, "the row has no status, though others have");
    }
    if (builder->from_driver) {
        return;
    }
    table->statuses = builder->any_status ? STATUSES_GIVEN : STATUSES_ASSUMED;
    for (size_t i = 0; i < builder->columns.count && !builder->any_status && !table->doubt; i++) {
        const Source *source = &builder->columns.items[i];
        if (source->first_failure.text && !holds_names(builder, source)) {
            table->doubt = text_printf("%s:%zu: %s is '%s', yet the row counts as ok; rename that "
                                       "column to `status`, or add one",
                                       table->path, source->first_failure.place.line,
                                       source->values.name, source->first_failure.text);
            VECTOR_PUSH(&table->warnings, text_printf("%s", table->doubt));
        }
    }
}

/* As "12.5 ms" or "3kB", and not as the hash "12ab". */
static bool has_unit(const char *text)
{
    const size_t digits = strspn(text, "0123456789.,");
    const char *unit = text + digits + space_length(text + digits);
    size_t letters = 0;
    while (isalpha((unsigned char)unit[letters])) {
        letters++;
    }
    return digits && letters && !unit[letters] && text[strspn(text, "0123456789abcdefABCDEF")];
}

/* Why a column in which no cell counted as a number is left out, or NULL for plain text. */
static const char *why_unread(const char *text)
{
    Number number;
    if (!parse_number(text, &number)) {
        return has_unit(text) ? "a unit belongs in the heading, and not in the cells" : NULL;
    }
    return number.percent ? "only a heading that ends in % may have percentages"
                          : "it has numbers past the limit of 2^53 - 1";
}

/* A column that is mostly numbers is a metric, and text in it is a fault. */
static void keep_if_metric(Builder *builder, Source *source)
{
    Table *table = builder->table;
    const bool keeps_empty = table->verbatim && source->role == ROLE_OTHER && !source->text_count;
    if (!is_metric(source) && !keeps_empty) {
        const char *text = source->first_text.text;
        const char *cause = source->number_count ? "most of it is text"
                            : text               ? why_unread(text)
                                                 : NULL;
        if (cause) {
            VECTOR_PUSH(&table->warnings,
                        text_printf("%s:%zu: column %s is no metric: %s, like '%.60s'", table->path,
                                    source->first_text.place.line, source->values.name, cause,
                                    text));
        }
    } else if (source->text_count) {
        builder->place = source->first_text.place;
        builder_fail_as_text(builder, source, source->first_text.text);
    } else {
        VECTOR_PUSH(&table->columns, source->values);
        source->values = (Column){0};
    }
}

static void check_row_count(const Builder *builder)
{
    Table *table = builder->table;
    if (isnan(builder->stated_rows) && builder->has_run_column) {
        VECTOR_PUSH(
            &table->warnings,
            text_printf("%s may be cut short: no row has the `run` cell that ends a whole file",
                        table->path));
        table->incomplete = true;
    } else if (fabs(builder->stated_rows - (double)table->rows.count) > 0) {
        VECTOR_PUSH(&table->warnings,
                    text_printf("%s was cut or edited: it had %.0f rows when written, and has %zu",
                                table->path, builder->stated_rows, table->rows.count));
        table->incomplete = true;
    }
}

static void check_for_total_row(Builder *builder)
{
    const Table *table = builder->table;
    const RowKey last = table_key(table, (uint32_t)table->rows.count - 1);
    const char *shader = name_text(table->catalog, last.shader);
    if (strcasecmp(shader, "total") == 0) {
        builder_warn(builder,
                     "its last row, '%s', counts as a shader; remove it if it sums the others",
                     shader);
    }
}

void builder_finish(Builder *builder)
{
    if (!builder->table->rows.count) {
        if (!builder->table->verbatim || builder->stated_rows != 0) {
            builder_fail(builder, "the file has no rows");
        }
        return;
    }
    check_statuses(builder);
    const unsigned shown = marks_shown(builder);
    settle_doubtful(builder, shown);
    doubt_fractions(builder, shown);
    for (size_t i = 0; i < builder->columns.count && !builder->error; i++) {
        keep_if_metric(builder, &builder->columns.items[i]);
    }
    if (builder->repeat_count) {
        builder_warn(builder,
                     "%zu row%s with the shader and stage of an earlier one: kept as entry #2, "
                     "#3, ... and matched in that order",
                     builder->repeat_count, plural(builder->repeat_count));
    }
    check_row_count(builder);
    check_for_total_row(builder);
}

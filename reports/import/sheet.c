#include "reports/import/sheet.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "reports/import/number.h"
#include "reports/import/outcome.h"
#include "reports/text.h"

#define SEPARATORS ",;\t|"
#define PARSER_BLOCK 4096
#define FOSSILIZE_FIXED_COLUMNS 8

typedef struct {
    const char *text;
    size_t length, number;
} Line;

/* What a line looks like when split at one separator. */
typedef struct {
    size_t cells, filled;
    /* A bit for each of the first cells that is such. */
    uint64_t texts, numbers, statuses, status_headings;
    bool starts_empty;
    bool names_shader, names_pipeline, names_executable;
} Shape;

typedef struct {
    Line line;
    char separator;
    Shape shape;
} Header;

typedef struct {
    Builder *builder;
    SheetVisitor visitor;
    bool gathers;      /* cells into `text`, rather than handing them over singly */
    SheetRow row;      /* so far */
    VECTOR(char) text; /* of its cells, each with its NUL */
    VECTOR(char *) cells;
    size_t next_line; /* on which the next row will start */
    size_t open_line;
    bool in_line; /* the text that is being parsed has not yet ended a row with a line feed */
    bool after_return;
} Splitter;

static void open_parser(struct csv_parser *parser, char separator, unsigned char options)
{
    csv_init(parser, options | CSV_APPEND_NULL);
    csv_set_delim(parser, (unsigned char)separator);
    csv_set_blk_size(parser, PARSER_BLOCK);
}

static void shape_cell(void *text, size_t length, void *context)
{
    Shape *shape = context;
    const uint64_t bit = shape->cells < 64 ? (uint64_t)1 << shape->cells : 0;
    shape->starts_empty |= !shape->cells++ && !length;
    if (length) {
        char *name = column_name(text);
        shape->filled++;
        *(parse_number(text, &(Number){0}) ? &shape->numbers : &shape->texts) |= bit;
        const bool is_status =
            strcmp(name, "ok") == 0 || status_told(TELLS_NOTHING, name) != STATUS_OK;
        shape->statuses |= is_status ? bit : 0;
        shape->status_headings |= column_role(name) == ROLE_STATUS ? bit : 0;
        shape->names_shader |= strcmp(name, "shader") == 0;
        shape->names_pipeline |= strcmp(name, "pipeline_hash") == 0;
        shape->names_executable |= strcmp(name, "executable_name") == 0;
        free(name);
    }
}

static Shape shape_of(Line line, char separator)
{
    Shape shape = {0};
    struct csv_parser parser;
    open_parser(&parser, separator, 0);
    csv_parse(&parser, line.text, line.length, shape_cell, NULL, &shape);
    csv_fini(&parser, shape_cell, NULL, &shape);
    csv_free(&parser);
    return shape;
}

static SheetKind kind_of(Shape header)
{
    if (header.names_shader) {
        return SHEET_RUN;
    }
    return header.names_pipeline && header.names_executable ? SHEET_FOSSILIZE : SHEET_UNKNOWN;
}

static Line line_at(const char *text, size_t number)
{
    return (Line){text, strcspn(text, "\r\n"), number};
}

static Line line_after(Line line)
{
    const char *end = line.text + line.length;
    end += *end == '\r';
    end += *end == '\n';
    return line_at(end, line.number + 1);
}

/* pandas and R give their row numbers no heading, and a row must not beat the header by that. */
static size_t fullness(Shape shape)
{
    return shape.filled + (shape.starts_empty && shape.filled > 1);
}

/* The header is the fullest of the first lines that could be one: a title may say "Shader" too. */
static Header find_header(const char *text)
{
    Header best = {0};
    for (Line line = line_at(text, 1); *line.text && line.number <= HEADER_SEARCH_LINES;
         line = line_after(line)) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            const Shape shape = shape_of(line, *separator);
            if (kind_of(shape) != SHEET_UNKNOWN && fullness(shape) > fullness(best.shape)) {
                best = (Header){line, *separator, shape};
            }
        }
        /* Its header is repeated, and may grow. */
        if (kind_of(best.shape) == SHEET_FOSSILIZE) {
            break;
        }
    }
    return best;
}

/* Whatever its length: it has a status in its place, or numbers where a row below has them. */
static bool resembles_row(Shape shape, const Header *header)
{
    bool resembles = (shape.statuses & header->shape.status_headings) != 0;
    const size_t last = header->line.number + HEADER_SEARCH_LINES;
    for (Line line = line_after(header->line);
         !resembles && shape.numbers && *line.text && line.number <= last;
         line = line_after(line)) {
        const Shape row = shape_of(line, header->separator);
        resembles = row.numbers == shape.numbers && row.texts == shape.texts;
    }
    return resembles;
}

/* Sorting a file's lines moves its header down, and the rows above must not pass for a title. */
static void check_title_line(Line line, const Header *header, Builder *builder)
{
    const Shape shape = shape_of(line, header->separator);
    const bool is_fossilize = kind_of(header->shape) == SHEET_FOSSILIZE;
    char *cause = text_printf("this looks like a row, but the header is below it, on line %zu",
                              header->line.number);
    if ((shape.cells == header->shape.cells && shape.filled >= MIN(header->shape.filled, 4)) ||
        (is_fossilize && shape.filled >= FOSSILIZE_FIXED_COLUMNS)) {
        builder_locate(builder, line.number, 0);
        builder_fail(builder, "%s", cause);
    } else if (!is_fossilize && !builder_table(builder)->doubt && resembles_row(shape, header)) {
        builder_warn(builder, "line %zu is left out: %s", line.number, cause);
        builder_doubt(builder, builder_column(builder, "shader"), line.number, cause);
    }
    free(cause);
}

/* A gate may yet find that it was a row, if the other file has a shader of that name. */
static void keep_title(Line line, const Header *header, Table *table)
{
    const char separators[] = {header->separator, '"', '\r', '\n', '\0'};
    const char *start = line.text + (*line.text == '"');
    if (shape_of(line, header->separator).filled > 1) {
        VECTOR_PUSH(&table->titles,
                    intern(&table->catalog->names, start, strcspn(start, separators)));
    }
}

Sheet sheet_open(Input *input, Builder *builder)
{
    const Header header = find_header(input->next);
    const SheetKind kind = kind_of(header.shape);
    if (kind != SHEET_UNKNOWN) {
        for (Line line = line_at(input->next, 1); line.number < header.line.number;
             line = line_after(line)) {
            check_title_line(line, &header, builder);
            keep_title(line, &header, builder_table(builder));
        }
        input->next = header.line.text;
    }
    /* Spreadsheets separate with semicolons where the comma is the decimal mark. */
    if (header.separator == ';') {
        builder_doubt_points(builder);
    }
    return (Sheet){input, builder, kind, header.separator, header.line.number};
}

static void add_cell(void *bytes, size_t length, void *context)
{
    Splitter *splitter = context;
    const size_t position = splitter->row.count++;
    if (splitter->gathers) {
        char *copy = VECTOR_RESERVE(&splitter->text, length + 1) + splitter->text.count;
        *(char *)mempcpy(copy, bytes, length) = '\0';
        splitter->text.count += length + 1;
    }
    if (length) {
        splitter->row.used = position + 1;
        if (!splitter->gathers) {
            splitter->visitor.take_cell(position, bytes, splitter->visitor.context);
        }
    }
}

static char **gathered_cells(Splitter *splitter)
{
    char **cells = VECTOR_RESERVE(&splitter->cells, splitter->row.count);
    char *text = splitter->text.items;
    for (size_t i = 0; i < splitter->row.count; i++) {
        cells[i] = text;
        text += strlen(text) + 1;
    }
    return cells;
}

static void end_row(int terminator, void *context)
{
    Splitter *splitter = context;
    SheetRow *row = &splitter->row;
    if (row->used) {
        row->cells = splitter->gathers ? gathered_cells(splitter) : NULL;
        splitter->visitor.take_row(*row, splitter->visitor.context);
        splitter->gathers = !splitter->visitor.take_cell;
        splitter->open_line = terminator == EOF ? splitter->next_line : 0;
    }
    const bool ends_crlf = terminator == '\n' && splitter->after_return && !row->count;
    splitter->next_line += !ends_crlf;
    splitter->after_return = terminator == '\r';
    splitter->in_line &= terminator != '\n';
    builder_locate(splitter->builder, splitter->next_line, 0);
    *row = (SheetRow){0};
    splitter->text.count = 0;
}

/* A line at a time, to count the line feeds that lie within cells. */
static bool split_block(const Input *input, Splitter *splitter, struct csv_parser *parser)
{
    for (const char *line = input->next; line < input->end;) {
        const char *feed = memchr(line, '\n', (size_t)(input->end - line));
        const size_t size = (size_t)((feed ? feed + 1 : input->end) - line);
        splitter->in_line = feed != NULL;
        if (csv_parse(parser, line, size, add_cell, end_row, splitter) != size) {
            return false;
        }
        splitter->next_line += splitter->in_line;
        line += size;
    }
    return true;
}

static void split_rows(Input *input, Splitter *splitter, struct csv_parser *parser)
{
    do {
        if (!split_block(input, splitter, parser)) {
            builder_fail(
                splitter->builder, "%s",
                csv_error(parser) == CSV_EPARSE
                    ? "a quote is out of place: quote a whole cell, and double those inside it"
                    : csv_strerror(csv_error(parser)));
            return;
        }
    } while (input_advance(input));
    if (csv_fini(parser, add_cell, end_row, splitter) != 0) {
        builder_fail(splitter->builder, "a quote is never closed: is the file cut short?");
    }
}

size_t sheet_read(const Sheet *sheet, SheetVisitor visitor)
{
    Splitter splitter = {.builder = sheet->builder,
                         .visitor = visitor,
                         .gathers = true,
                         .next_line = sheet->header_line};
    builder_locate(sheet->builder, sheet->header_line, 0);
    /* Fossilize quotes nothing, so a quote inside one of its cells is part of a file's name. */
    const unsigned char strictness =
        sheet->kind == SHEET_FOSSILIZE ? 0 : CSV_STRICT | CSV_STRICT_FINI;
    struct csv_parser parser;
    open_parser(&parser, sheet->separator, strictness | CSV_REPALL_NL);
    split_rows(sheet->input, &splitter, &parser);
    csv_free(&parser);
    free(splitter.text.items);
    free((void *)splitter.cells.items);
    builder_locate(sheet->builder, sheet->header_line, 0);
    return splitter.open_line;
}

void headings_take(Headings *headings, SheetRow header, Builder *builder)
{
    bool taken[MAX_COLUMNS + 1] = {0};
    headings->columns.count = 0;
    headings->has_rows = false;
    headings->required_cells = header.used;
    for (size_t i = 0; i < header.count; i++) {
        const size_t column = builder_column(builder, header.cells[i]);
        if (taken[column] && !builder_is_nameless(column)) {
            builder_fail(builder, "two columns are named '%.60s'", header.cells[i]);
        }
        taken[column] = true;
        VECTOR_PUSH(&headings->columns, column);
    }
}

/* A separator that is left unquoted moves the rest of its row to the right, which does not
 * overflow if the row ends in an empty cell. Some spreadsheets pad rows unevenly too. */
static void check_padding(Headings *headings, SheetRow row, Builder *builder)
{
    const size_t padding = row.count - MIN(row.count, headings->columns.count);
    if (headings->has_rows && padding != headings->padding && !headings->is_uneven) {
        headings->is_uneven = true;
        builder_warn(builder,
                     "only some rows have more cells than the header, as first shows on line %zu: "
                     "is a separator left unquoted?",
                     builder_line(builder));
    }
    headings->has_rows = true;
    headings->padding = padding;
}

bool headings_fit(Headings *headings, SheetRow row, Builder *builder)
{
    if (row.used > headings->columns.count) {
        builder_fail(builder,
                     "the row has %zu cells, and the header %zu: is a separator left unquoted?",
                     row.count, headings->columns.count);
        return false;
    }
    if (row.count < headings->required_cells) {
        builder_fail(builder, "the row has %zu cell%s, and the header %zu: is it cut short?",
                     row.count, plural(row.count), headings->required_cells);
        return false;
    }
    check_padding(headings, row, builder);
    return true;
}

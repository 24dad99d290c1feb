#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "reports/import/formats.h"
#include "reports/spelling.h"
#include "reports/text.h"

#define SEPARATORS ",;\t|"
#define HEADER_SEARCH_LINES 50

typedef struct {
    const char *text;
    size_t length, number;
} Line;

/* What a line looks like when split at one separator. */
typedef struct {
    size_t cells, filled;
    bool names_shader;
} Shape;

typedef struct {
    Line line;
    char separator;
    Shape shape;
} Header;

typedef struct {
    Builder *builder;
    VECTOR(size_t) columns; /* the builder's, by position */
    size_t required_cells;  /* up to the last heading that is not empty */
    bool in_header;
    size_t cell;      /* position of the next one in its row */
    size_t used;      /* cells up to the row's last that is not empty */
    size_t next_line; /* on which the next row will start */
    bool after_return;
} Reader;

static void open_parser(struct csv_parser *parser, char separator, unsigned char options)
{
    csv_init(parser, options | CSV_APPEND_NULL);
    csv_set_delim(parser, (unsigned char)separator);
    csv_set_blk_size(parser, 4096);
}

static void shape_cell(void *text, size_t length, void *context)
{
    Shape *shape = context;
    shape->cells++;
    if (length) {
        char *name = column_name(text);
        shape->filled++;
        shape->names_shader |= strcmp(name, "shader") == 0;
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

/* The header is the fullest of the first lines that has a cell `shader`: a title may have one too.
 */
static Header find_header(const char *text)
{
    Header best = {0};
    for (Line line = line_at(text, 1); *line.text && line.number <= HEADER_SEARCH_LINES;
         line = line_after(line)) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            const Shape shape = shape_of(line, *separator);
            if (shape.names_shader && shape.filled > best.shape.filled) {
                best = (Header){line, *separator, shape};
            }
        }
    }
    return best;
}

/* Sorting a file's lines moves its header down, and the rows above must not pass for a title. */
static void check_title(const char *text, const Header *header, Builder *builder)
{
    const size_t enough = header->shape.filled < 4 ? header->shape.filled : 4;
    for (Line line = line_at(text, 1); line.number < header->line.number; line = line_after(line)) {
        const Shape shape = shape_of(line, header->separator);
        if (shape.cells == header->shape.cells && shape.filled >= enough) {
            builder_locate(builder, line.number, 0);
            builder_fail(builder, "this looks like a row, but the header is below it, on line %zu",
                         header->line.number);
        }
    }
}

static void add_heading(Reader *reader, const char *heading)
{
    const size_t column = builder_column(reader->builder, heading);
    for (size_t i = 0; !builder_is_nameless(column) && i < reader->columns.count; i++) {
        if (reader->columns.items[i] == column) {
            builder_fail(reader->builder, "two columns are named '%.60s'", heading);
        }
    }
    VECTOR_PUSH(&reader->columns, column);
}

static void read_cell(void *bytes, size_t length, void *context)
{
    Reader *reader = context;
    char *text = bytes;
    const size_t position = reader->cell++;
    if (reader->in_header) {
        add_heading(reader, length ? text : "");
    }
    if (!length) {
        return;
    }
    reader->used = reader->cell;
    for (size_t i = 0; i < length; i++) {
        reader->next_line += text[i] == '\n';
    }
    if (!reader->in_header && position < reader->columns.count) {
        const bool guarded = text[0] == '\'' && needs_formula_guard(text + 1);
        builder_text(reader->builder, reader->columns.items[position], text + guarded);
    }
}

static void check_length(const Reader *reader)
{
    const size_t expected = reader->columns.count;
    if (reader->used > expected) {
        builder_fail(reader->builder,
                     "the row has %zu cells, and the header %zu: is a separator left unquoted?",
                     reader->cell, expected);
    } else if (reader->cell < reader->required_cells) {
        builder_fail(reader->builder,
                     "the row has %zu cell%s, and the header %zu: is it cut short?", reader->cell,
                     plural(reader->cell), reader->required_cells);
    }
}

static void end_row(int terminator, void *context)
{
    Reader *reader = context;
    if (reader->in_header) {
        reader->required_cells = reader->used;
        reader->in_header = false;
    } else if (reader->used) {
        builder_end_row(reader->builder);
        check_length(reader);
    }
    const bool ends_crlf = terminator == '\n' && reader->after_return && !reader->cell;
    reader->next_line += !ends_crlf;
    reader->after_return = terminator == '\r';
    reader->cell = reader->used = 0;
    builder_locate(reader->builder, reader->next_line, 0);
}

static void read_rows(Input *input, Reader *reader, struct csv_parser *parser)
{
    do {
        const size_t size = (size_t)(input->end - input->next);
        if (csv_parse(parser, input->next, size, read_cell, end_row, reader) != size) {
            builder_fail(
                reader->builder, "%s",
                csv_error(parser) == CSV_EPARSE
                    ? "a quote is out of place: quote a whole cell, and double those inside it"
                    : csv_strerror(csv_error(parser)));
            return;
        }
    } while (input_advance(input));
    if (csv_fini(parser, read_cell, end_row, reader) != 0) {
        builder_fail(reader->builder, "a quote is never closed: is the file cut short?");
    }
}

void import_csv(Input *input, Builder *builder)
{
    const Header header = find_header(input->next);
    if (!header.separator && has_log_line(input->next)) {
        import_log(input, builder);
        return;
    }
    if (!header.separator) {
        builder_fail(builder,
                     "not a run file: none of its first %d lines is a header with a "
                     "`shader` column",
                     HEADER_SEARCH_LINES);
        return;
    }
    check_title(input->next, &header, builder);
    /* Spreadsheets separate with semicolons where the comma is the decimal mark. */
    if (header.separator == ';') {
        builder_doubt_points(builder);
    }
    input->next = header.line.text;
    Reader reader = {.builder = builder, .in_header = true, .next_line = header.line.number};
    builder_locate(builder, reader.next_line, 0);
    struct csv_parser parser;
    open_parser(&parser, header.separator, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    read_rows(input, &reader, &parser);
    csv_free(&parser);
    free(reader.columns.items);
    builder_locate(builder, header.line.number, 0);
}

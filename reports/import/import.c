#include "reports/import/import.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "reports/import/formats.h"
#include "reports/text.h"

bool input_advance(Input *input)
{
    size_t size = input->binary ? 0 : fread(input->block, 1, INPUT_BLOCK_BYTES, input->stream);
    if (ferror(input->stream) && !input->error) {
        input->error = errno;
    }
    if (memchr(input->block, '\0', size)) {
        input->binary = true;
        size = 0;
    }
    input->block[size] = '\0';
    input->next = input->block;
    input->end = input->block + size;
    return size > 0;
}

static const char *past_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* A bracket alone does not tell: the title above a CSV header may be "[nightly] results". */
static bool opens_json(const char *text)
{
    return (*text == '{' || *text == '[') && strchr("{[\"]}", *past_space(text + 1));
}

static char *read_rows(Input *input, Table *table)
{
    input_advance(input);
    input->next += byte_order_mark_length(input->next);
    Builder *builder = builder_open(table);
    const char *start = past_space(input->next);
    if (!*start) {
        builder_fail(builder, "the file is empty");
    } else if (opens_json(start)) {
        import_json(input, builder);
    } else {
        import_csv(input, builder);
    }
    return builder_close(builder);
}

char *table_import(Table *table)
{
    FILE *stream = fopen(table->path, "rb");
    if (!stream) {
        return text_printf("%s: %s", table->path, strerror(errno));
    }
    Input *input = allocated(calloc(1, sizeof *input));
    input->stream = stream;
    char *error = read_rows(input, table);
    if (input->error || input->binary) {
        free(error);
        error = text_printf("%s: %s", table->path,
                            input->error ? strerror(input->error)
                                         : "not a run file: it holds NUL bytes, so it is binary, "
                                           "damaged or UTF-16; save it as UTF-8 CSV or JSON");
    }
    fclose(stream);
    free(input);
    return error;
}

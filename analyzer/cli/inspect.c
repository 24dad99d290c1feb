#include <strings.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/report.h"
#include "analyzer/cli/selection_options.h"
#include "analyzer/corpus/inventory.h"
#include "core/base/arena.h"

enum { FORMAT, OUTPUT, ALL, SELECTION };

static const Option OPTIONS[] = {
    [FORMAT] = {"format", 0, "FORMAT", "text, csv or json (default: text, or by -o's extension)"},
    [OUTPUT] = {"output", 'o', "FILE", "write to FILE instead of standard output"},
    [ALL] = ALL_OPTION,
    SELECTION_OPTIONS(SELECTION),
};

typedef enum { AS_TEXT, AS_CSV, AS_JSON, FORM_COUNT } Form;

static bool choose_form(const Arguments *arguments, Form *form)
{
    static const char *const names[FORM_COUNT] = {"text", "csv", "json"};
    const char *name = option_value(arguments, FORMAT);
    const char *path = option_value(arguments, OUTPUT);
    if (!name) {
        name = report_format_for_path(path)->name;
    }
    for (*form = 0; *form < FORM_COUNT; ++*form) {
        if (strcasecmp(name, names[*form]) == 0) {
            return true;
        }
    }
    return show_error("inspect does not write '%s'; --format takes one of " INSPECT_FORMATS, name);
}

static bool write_inventory(const Arguments *arguments, Selection *selection, Form form,
                            FILE *stream)
{
    Inventory inventory;
    const bool taken =
        inventory_take(&inventory, selection, arguments->operands, arguments->operand_count);
    if (taken && form == AS_TEXT) {
        inventory_write_text(&inventory, read_list_limit(arguments, ALL), stream);
    } else if (taken) {
        (form == AS_CSV ? inventory_write_csv : inventory_write_json)(&inventory, stream);
    }
    inventory_free(&inventory);
    return taken;
}

static ExitCode inspect(const Arguments *arguments)
{
    const char *path = option_value(arguments, OUTPUT);
    Selection selection = {0};
    Form form = AS_TEXT;
    OutputFile output;
    const bool done =
        check_run_file_name(path) && choose_form(arguments, &form) &&
        read_selection(arguments, SELECTION, &selection) &&
        output_spares(path, selection.list_path) && open_result(&output, path, arguments) &&
        output_finish(&output, write_inventory(arguments, &selection, form, output.stream));
    if (done && selection.description) {
        show_note("%s chooses %zu of %zu shader%s", selection.description, selection.chosen,
                  selection.offered, plural(selection.offered));
    }
    selection_free(&selection);
    return done ? EXIT_DONE : EXIT_ERROR;
}

const Command INSPECT_COMMAND = {
    .name = "inspect",
    .usage = "CORPUS... [OPTION]...",
    .summary = "Show what a corpus holds: stages, producers, sizes, duplicates",
    .details =
        "A CORPUS is any that `run` takes. Text gives totals, CSV a line for each shader, and\n"
        "JSON both. Nothing is compiled.\n\n"
        "Example: shaderstat inspect captures/ --stage compute\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = inspect,
};

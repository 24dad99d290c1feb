/* Files of results in any format, through the comparison, the gate and a renderer. The input is
 * BASE, HEAD and a rule, with a form feed between them. Without HEAD, BASE is both sides, and must
 * not differ from itself. */
#include <stdlib.h>
#include <string.h>

#include "reports/import/import.h"
#include "reports/render/gate.h"
#include "tests/fuzz/fuzz.h"

enum { LIST_LIMIT = 3 };

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Part;

static Part next_part(Part *rest)
{
    const uint8_t *end = memchr(rest->bytes, '\f', rest->size);
    const Part part = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    const size_t used = part.size + (end != NULL);
    *rest = (Part){rest->bytes + used, rest->size - used};
    return part;
}

/* Takes a message or NULL. */
static bool is_accepted(char *error)
{
    const bool accepted = !error;
    promise(accepted || *error, "a refusal has no message");
    free(error);
    return accepted;
}

static bool read_table(Table *table, Part part)
{
    table->path = as_file(part.bytes, part.size);
    return is_accepted(table_import(table));
}

static void judge(const Comparison *comparison, const Gate *gate, const ReportFormat *format,
                  Page page)
{
    Judgement judgement = {0};
    if (gate->rules.count && is_accepted(gate_judge(&judgement, gate, comparison))) {
        page.judgement = &judgement;
    }
    if (!comparison_obstacle(comparison) ||
        (page.judgement && judgement_shows_breakage(&judgement))) {
        format->comparison(comparison, page);
        render_caveats(comparison, page);
        if (page.judgement) {
            Texts lines = judgement_in_brief(&judgement);
            texts_free(&lines);
        }
    }
    judgement_free(&judgement);
}

/* The size of the input chooses the format and the grouping, so that mutations vary them. */
static void report(const Table *base, const Table *head, const Gate *gate, size_t choice, bool same)
{
    static Page page = {.list_limit = LIST_LIMIT};
    page.stream = page.stream ? page.stream : fopen("/dev/null", "w");
    const ReportFormat *format = REPORT_FORMATS;
    for (size_t i = 0; i < choice / 2 % 16; i++) {
        format = format[1].name ? format + 1 : REPORT_FORMATS;
    }
    const CompareOptions options = {.by_collection = choice % 2};
    Comparison comparison;
    comparison_make(&comparison, base, head, &options);
    promise(!same || comparison.changed_rows == 0, "a run differs from itself");
    judge(&comparison, gate, format, page);
    comparison_free(&comparison);
    if (format->summary) {
        Summary summary;
        summary_make(&summary, head);
        format->summary(&summary, page);
        summary_free(&summary);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Part rest = {data, size};
    const Part first = next_part(&rest);
    const Part second = next_part(&rest);
    Catalog catalog;
    Table base;
    Table head;
    catalog_init(&catalog);
    table_init(&base, &catalog, NULL);
    table_init(&head, &catalog, NULL);
    if (read_table(&base, first) && read_table(&head, second.size ? second : first)) {
        Gate gate = {0};
        char *rule = allocated(strndup((const char *)rest.bytes, rest.size));
        is_accepted(gate_add_rule(&gate, rule));
        free(rule);
        report(&base, &head, &gate, size, !second.size);
        gate_free(&gate);
    }
    table_free(&base);
    table_free(&head);
    catalog_free(&catalog);
    return 0;
}

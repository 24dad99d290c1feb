#include <stdlib.h>

#include "reports/render/data.h"
#include "reports/render/gate.h"

static const char *json_boolean(bool value)
{
    return value ? "true" : "false";
}

static void describe_row(Record *record, const Judgement *judgement, RowPair pair)
{
    record->count = 0;
    record_row_key(record, comparison_row(judgement->comparison, pair));
}

static void write_finding(const Finding *finding, Page page)
{
    const Change *total = &finding->total;
    char *figures = finding_figures(finding);
    Record record = {0};
    record_text(&record, "rule", finding->rule->text);
    record_text(&record, "outcome", gate_outcome_name(finding->outcome));
    record_text(&record, "target", total->group.target);
    record_text(&record, "variant", total->group.variant);
    record_text(&record, "metric", total->metric->column);
    record_integer(&record, "rows", (int64_t)total->rows);
    record_move(&record, total->base, total->head, total->metric->unit);
    record_text(&record, "text", figures);
    record_open_json(&record, page.stream);
    free(figures);
    json_begin_list("offenders", page.stream);
    const Offender *worst = worst_offenders(page.judgement, finding, finding->offenders.count);
    for (size_t i = 0; i < finding->offenders.count; i++) {
        const Offender *offender = &worst[i];
        describe_row(&record, page.judgement, offender->pair);
        record_move(&record, offender->base, offender->head, total->metric->unit);
        json_item(&record, i, page.stream);
    }
    json_end_list(page.stream);
    putc('}', page.stream);
}

static void write_breach(BreachKind kind, Page page)
{
    const Judgement *judgement = page.judgement;
    const Pairs *rows = &judgement->breaches[kind];
    fprintf(page.stream, "{\"kind\":\"%s\",\"allowed\":%s", breach_name(kind),
            json_boolean(judgement->gate->allowed[kind]));
    json_begin_list("rows", page.stream);
    for (size_t i = 0; i < rows->count; i++) {
        Record record;
        char *cause = breach_cause(judgement, kind, rows->items[i]);
        describe_row(&record, judgement, rows->items[i]);
        record_text(&record, "text", cause);
        json_item(&record, i, page.stream);
        free(cause);
    }
    json_end_list(page.stream);
    putc('}', page.stream);
}

void render_gate_json(Page page)
{
    const Judgement *judgement = page.judgement;
    if (!judgement) {
        return;
    }
    char *headline = judgement_headline(judgement);
    Record record = {0};
    record_text(&record, "outcome", gate_outcome_name(judgement->outcome));
    record_text(&record, "text", headline);
    fputs(",\n\"gate\":", page.stream);
    record_open_json(&record, page.stream);
    free(headline);
    fprintf(page.stream, ",\"passed\":%s", json_boolean(judgement->outcome != GATE_BROKEN));
    json_begin_list("findings", page.stream);
    for (size_t i = 0; i < judgement->findings.count; i++) {
        json_begin_item(i, page.stream);
        write_finding(&judgement->findings.items[i], page);
    }
    json_end_list(page.stream);
    json_begin_list("breaches", page.stream);
    size_t written = 0;
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        if (judgement->breaches[kind].count) {
            json_begin_item(written++, page.stream);
            write_breach(kind, page);
        }
    }
    json_end_list(page.stream);
    putc('}', page.stream);
}

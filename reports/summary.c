#include "reports/summary.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A shader that a file from elsewhere gives several hashes goes by the greatest. */
static void count_shaders(Summary *summary)
{
    const Table *run = summary->run;
    const size_t names = run->catalog->names.starts.count;
    struct {
        bool is_shader;
        Digest input;
    } *named = allocated(calloc(names, sizeof *named));
    for (uint32_t row = 0; row < run->rows.count; row++) {
        const Name shader = table_key(run, row).shader;
        named[shader].is_shader = true;
        named[shader].input = MAX(named[shader].input, run->rows.items[row].input_hash);
    }
    Interner distinct = {0};
    for (size_t i = 0; i < names; i++) {
        const size_t known = distinct.starts.count;
        summary->shaders += named[i].is_shader;
        summary->duplicates += digest_is_hex(named[i].input) &&
                               intern(&distinct, &named[i].input, sizeof(Digest)) < known;
    }
    interner_free(&distinct);
    free(named);
}

static int target_order(const void *first, const void *second, void *context)
{
    (void)context;
    return strverscmp(((const StatusCounts *)first)->target,
                      ((const StatusCounts *)second)->target);
}

static void count_statuses(Summary *summary)
{
    const Table *run = summary->run;
    Interner targets = {0};
    for (uint32_t row = 0; row < run->rows.count; row++) {
        const Name target = table_key(run, row).target;
        const uint32_t number = intern(&targets, &target, sizeof target);
        if (number == summary->statuses.count) {
            VECTOR_PUSH(&summary->statuses,
                        (StatusCounts){.target = name_text(run->catalog, target)});
        }
        summary->statuses.items[number].rows[run->rows.items[row].status]++;
    }
    interner_free(&targets);
    VECTOR_SORT(&summary->statuses, target_order, NULL);
}

static int message_order(const void *first, const void *second, void *context)
{
    (void)context;
    const MessageCount *a = first;
    const MessageCount *b = second;
    int order = ORDER(b->rows, a->rows);
    order = order ? order : strverscmp(a->target, b->target);
    order = order ? order : (int)a->status - (int)b->status;
    return order ? order : strverscmp(a->message, b->message);
}

static void count_messages(Summary *summary)
{
    const Table *run = summary->run;
    Interner causes = {0};
    for (uint32_t row = 0; row < run->rows.count; row++) {
        const TableRow *found = &run->rows.items[row];
        if (found->status == STATUS_OK) {
            continue;
        }
        const Name target = table_key(run, row).target;
        const uint32_t cause[] = {target, found->message, found->status};
        const uint32_t number = intern(&causes, cause, sizeof cause);
        if (number == summary->messages.count) {
            VECTOR_PUSH(&summary->messages,
                        (MessageCount){name_text(run->catalog, target),
                                       name_text(run->catalog, found->message), found->status, 0});
        }
        summary->messages.items[number].rows++;
    }
    interner_free(&causes);
    VECTOR_SORT(&summary->messages, message_order, NULL);
}

typedef struct {
    Tally tally;
    size_t rows;
} Sum;

typedef struct {
    Groups groups;
    VECTOR(Measure) measures;
    VECTOR(Sum) sums; /* by group number, then by metric */
} Totalling;

static void total_row(Totalling *work, const Table *run, uint32_t row)
{
    const RowKey key = table_key(run, row);
    const Membership groups =
        groups_holding(&work->groups, (Group){EMPTY_NAME, key.target, key.variant});
    const size_t metric_count = work->measures.count;
    while (work->sums.count < work->groups.list.count * metric_count) {
        VECTOR_PUSH(&work->sums, (Sum){0});
    }
    for (size_t m = 0; m < metric_count; m++) {
        const Sample sample = measure_row(&work->measures.items[m], row);
        for (size_t g = 0; g < groups.count && has_value(sample); g++) {
            Sum *sum = &work->sums.items[groups.numbers[g] * metric_count + m];
            tally_add(&sum->tally, sample);
            sum->rows++;
        }
    }
}

static void total_metrics(Summary *summary)
{
    const Table *run = summary->run;
    const Metrics *metrics = &summary->metrics;
    Totalling work = {0};
    for (size_t m = 0; m < metrics->count; m++) {
        VECTOR_PUSH(&work.measures, measure_of(run, metrics->items[m].column, run));
    }
    for (uint32_t row = 0; row < run->rows.count; row++) {
        if (run->rows.items[row].status == STATUS_OK) {
            total_row(&work, run, row);
        }
    }
    uint32_t *order = groups_in_order(&work.groups, run->catalog);
    for (size_t g = 0; g < work.groups.list.count; g++) {
        const GroupNames names = group_names(&work.groups, order[g], run->catalog);
        for (size_t m = 0; m < metrics->count; m++) {
            const Sum *sum = &work.sums.items[order[g] * metrics->count + m];
            const MetricInfo *metric = &metrics->items[m];
            if (sum->rows) {
                VECTOR_PUSH(&summary->totals, (MetricTotal){names, metric, sum->rows,
                                                            tally_total(sum->tally, metric->unit)});
            }
        }
    }
    free(order);
    free(work.sums.items);
    free(work.measures.items);
    groups_free(&work.groups);
}

typedef struct {
    Tally tally;
    VECTOR(double) percentages;
} Shares;

/* A file from elsewhere may name neither target nor variant. */
static bool is_simd8_model(const Table *run, uint32_t row)
{
    const RowKey key = table_key(run, row);
    const char *target = name_text(run->catalog, key.target);
    const char *variant = name_text(run->catalog, key.variant);
    return (!*target || strcmp(target, "model") == 0) &&
           (!*variant || strcmp(variant, "simd8") == 0);
}

static SsaShare share_of(const char *collection, const Shares *shares)
{
    const size_t rows = shares->percentages.count;
    SsaShare share = {collection, rows, .pooled = tally_total(shares->tally, UNIT_PERCENT)};
    share.median = median(shares->percentages.items, rows);
    share.mean = mean(shares->percentages.items, rows);
    return share;
}

static void find_ssa_shares(Summary *summary)
{
    const Table *run = summary->run;
    const Measure measure = measure_of(run, metric_info(METRIC_SSA_PERCENT)->column, run);
    Groups groups = {0};
    VECTOR(Shares) shares = {0};
    for (uint32_t row = 0; row < run->rows.count; row++) {
        const TableRow *found = &run->rows.items[row];
        const Sample sample = measure_row(&measure, row);
        if (found->status != STATUS_OK || !has_value(sample) || !is_simd8_model(run, row)) {
            continue;
        }
        const Membership holding =
            groups_holding(&groups, (Group){.collection = found->collection});
        while (shares.count < groups.list.count) {
            VECTOR_PUSH(&shares, (Shares){0});
        }
        for (size_t g = 0; g < holding.count; g++) {
            Shares *group = &shares.items[holding.numbers[g]];
            tally_add(&group->tally, sample);
            VECTOR_PUSH(&group->percentages, sample.amount / sample.weight);
        }
    }
    uint32_t *order = groups_in_order(&groups, run->catalog);
    for (size_t g = 0; g < shares.count; g++) {
        const Shares *group = &shares.items[order[g]];
        VECTOR_PUSH(&summary->ssa,
                    share_of(group_names(&groups, order[g], run->catalog).collection, group));
        free(group->percentages.items);
    }
    free(order);
    free(shares.items);
    groups_free(&groups);
}

void summary_make(Summary *summary, const Table *run)
{
    *summary = (Summary){.run = run, .metrics = metrics_of(run, run)};
    count_shaders(summary);
    count_statuses(summary);
    count_messages(summary);
    total_metrics(summary);
    find_ssa_shares(summary);
}

void summary_free(Summary *summary)
{
    free(summary->metrics.items);
    free(summary->statuses.items);
    free(summary->messages.items);
    free(summary->totals.items);
    free(summary->ssa.items);
}

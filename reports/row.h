/* One result: what became of one entry point of one shader, for one target and variant. */
#ifndef REPORTS_ROW_H
#define REPORTS_ROW_H

#include <stdbool.h>
#include <stdint.h>

#include "reports/counters.h"
#include "reports/metric.h"

typedef enum {
    STATUS_OK,
    STATUS_UNSUPPORTED,
    STATUS_INVALID,
    STATUS_FAILED,
    STATUS_CRASHED,
    STATUS_TIMEOUT,
    STATUS_COUNT
} Status;

/* A cell of this column holds the row's time in each pass. The separator keeps spreadsheets, and
 * releases that do not know the column, from taking it for a number. */
#define TIME_SAMPLES_COLUMN "time_samples_ns"
#define TIME_SAMPLE_SEPARATOR "|"

typedef struct {
    /* Never NULL; an empty string is an empty cell. */
    const char *shader, *collection, *entry, *stage, *target, *variant;
    const char *message, *input_hash, *output_hash, *file;
    Status status;
    /* A percentage is not stored: the writer derives it from its two counts. */
    bool measured[METRIC_COUNT];
    int64_t values[METRIC_COUNT];
    Counters counters;
    const char *time_samples; /* NULL in every row of a run that was not repeated */
} Row;

/* The word in the `status` column. */
const char *status_name(Status status);
/* The first folder of a shader's name, or ".". The caller frees it. */
char *collection_of(const char *shader);

#endif

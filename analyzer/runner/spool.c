#include "analyzer/runner/spool.h"

#include <string.h>

#include "core/base/arena.h"

typedef struct {
    size_t text_size, counters_size;
    Status status;
    bool has_text;
    bool measured[METRIC_COUNT];
} Header;

#define STRINGS_OF(row)                                                                            \
    {                                                                                              \
        &(row)->entry, &(row)->stage, &(row)->target, &(row)->variant, &(row)->message,            \
            &(row)->output_hash                                                                    \
    }

void spool_encode(Buffer *buffer, const Result *result)
{
    const Row *row = &result->row;
    Header header = {result->text_size, row->counters.size, row->status, result->text != NULL, {0}};
    memcpy(header.measured, row->measured, sizeof header.measured);
    buffer_append(buffer, &header, sizeof header);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (row->measured[metric]) {
            buffer_append(buffer, &row->values[metric], sizeof row->values[metric]);
        }
    }
    const char *const *const strings[] = STRINGS_OF(row);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        buffer_append_string(buffer, *strings[i]);
    }
    if (row->counters.size) {
        buffer_append(buffer, row->counters.bytes, row->counters.size);
    }
    if (result->text) {
        buffer_append(buffer, result->text, result->text_size);
    }
}

const char *spool_decode(const char *bytes, Result *result)
{
    Header header;
    memcpy(&header, bytes, sizeof header);
    bytes += sizeof header;
    Row *row = &result->row;
    row->status = header.status;
    memcpy(row->measured, header.measured, sizeof header.measured);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (row->measured[metric]) {
            memcpy(&row->values[metric], bytes, sizeof row->values[metric]);
            bytes += sizeof row->values[metric];
        }
    }
    const char **const strings[] = STRINGS_OF(row);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        *strings[i] = bytes;
        bytes += strlen(bytes) + 1;
    }
    row->counters = (Counters){bytes, header.counters_size};
    bytes += header.counters_size;
    result->text = header.has_text ? bytes : NULL;
    result->text_size = header.text_size;
    return bytes + header.text_size;
}

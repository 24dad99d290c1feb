#include "reports/run_info.h"

#include <stdlib.h>
#include <string.h>

#include "reports/memory.h"

static const struct {
    const char *name;
    size_t offset;
    bool omitted_if_empty;
} info_fields[RUN_INFO_FIELD_COUNT] = {
    {"tool_version", offsetof(RunInfo, tool_version), false},
    {"commit", offsetof(RunInfo, commit), false},
    {"settings", offsetof(RunInfo, settings), false},
    {"corpus_hash", offsetof(RunInfo, corpus_hash), false},
    {"shard", offsetof(RunInfo, shard), false},
    {"machine", offsetof(RunInfo, machine), false},
    {"date", offsetof(RunInfo, date), false},
    {"selection", offsetof(RunInfo, selection), false},
    {"tools", offsetof(RunInfo, tools), true},
    {"pre", offsetof(RunInfo, pre), true},
    {"shard_corpus", offsetof(RunInfo, shard_corpus), true},
    {"shard_options", offsetof(RunInfo, shard_options), true},
    {"driver", offsetof(RunInfo, driver), true},
    {"device", offsetof(RunInfo, device), true},
    {"driver_variables", offsetof(RunInfo, driver_variables), true},
    {"shard_build", offsetof(RunInfo, shard_build), true},
};

const char *run_info_name(size_t field)
{
    return info_fields[field].name;
}

const char **run_info_field(RunInfo *info, size_t field)
{
    return (const char **)((char *)info + info_fields[field].offset);
}

void record_run_info(Record *record, RunInfo info)
{
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        const char *text = *run_info_field(&info, i);
        if (!info_fields[i].omitted_if_empty || (text && *text)) {
            record_text(record, run_info_name(i), text);
        }
    }
}

void run_info_assign(RunInfo *info, RunInfo from)
{
    run_info_free(info);
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        const char *text = *run_info_field(&from, i);
        *run_info_field(info, i) = allocated(strdup(text ? text : ""));
    }
}

void run_info_free(RunInfo *info)
{
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        free((void *)*run_info_field(info, i));
    }
}

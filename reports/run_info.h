/* What produced a run, as run files, reports and histories record it. */
#ifndef REPORTS_RUN_INFO_H
#define REPORTS_RUN_INFO_H

#include "reports/record.h"

/* No field is NULL unless it says so. An empty string is "not known". */
typedef struct {
    const char *tool_version;
    const char *commit;   /* of the work tree that the run started in */
    const char *settings; /* every KEY=VALUE, defaults too, with spaces between */
    const char *corpus_hash;
    const char *shard;
    const char *machine;
    const char *date;      /* ISO 8601, UTC */
    const char *selection; /* what chose among the shaders; empty if all were run */
    const char *tools; /* each NAME=COMMAND; if there is none it may be NULL, and no file has it */
    const char *pre;   /* the command of the step before the targets; may be NULL */
    /* What a shard shares with the others of its run. Elsewhere they may be NULL, and no file has
     * them. */
    const char *shard_corpus, *shard_options, *shard_build;
    /* Likewise, for the target `vulkan`. The variables are NAME=VALUE, with spaces between. */
    const char *driver, *device, *driver_variables;
} RunInfo;

/* The fields by number, with the names that files give them. */
#define RUN_INFO_FIELD_COUNT (sizeof(RunInfo) / sizeof(const char *))
const char *run_info_name(size_t field);
const char **run_info_field(RunInfo *info, size_t field);
void record_run_info(Record *record, RunInfo info);

/* For one that owns its texts, or is all zero. It gets a copy of each, and "" for NULL. */
void run_info_assign(RunInfo *info, RunInfo from);
void run_info_free(RunInfo *info);

#endif

/* Writes a run file as CSV or JSON, a row at a time, in memory that does not grow with the run.
 * docs/formats.md describes the result. The caller checks the stream for errors. */
#ifndef REPORTS_RUN_WRITER_H
#define REPORTS_RUN_WRITER_H

#include <stdio.h>

#include "reports/interner.h"
#include "reports/record.h"
#include "reports/row.h"

/* The `format` and `format_version` of every run file that this release writes. */
#define RUN_FILE_FORMAT "shaderstat-run"
#define RUN_FILE_VERSION 1

typedef enum { RUN_FORMAT_CSV, RUN_FORMAT_JSON } RunFormat;

/* By its extension. The path may be NULL. */
RunFormat run_format_for(const char *path);

/* What produced a run. Never NULL; an empty string is "not known". */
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

typedef struct RunWriter RunWriter;

/* Copies what it needs of `info`. */
RunWriter *run_writer_open(FILE *stream, RunFormat format, const RunInfo *info);
/* Before the first row: the names of all counters that rows will carry, other than shaderstat's own
 * metrics. There may be MAX_COUNTERS. Their columns follow those metrics, in order of name. */
void run_writer_set_counters(RunWriter *writer, const Interner *names);
void run_writer_add(RunWriter *writer, const Row *row);
/* Ends the file, and frees the writer. The stream stays open. */
void run_writer_close(RunWriter *writer);

#endif

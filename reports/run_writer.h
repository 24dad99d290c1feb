/* Writes a run file as CSV or JSON, a row at a time, in memory that does not grow with the run.
 * docs/formats.md describes the result. The caller checks the stream for errors. */
#ifndef REPORTS_RUN_WRITER_H
#define REPORTS_RUN_WRITER_H

#include <stdio.h>

#include "reports/interner.h"
#include "reports/row.h"
#include "reports/run_info.h"

/* The `format` and `format_version` of every run file that this release writes. */
#define RUN_FILE_FORMAT "shaderstat-run"
#define RUN_FILE_VERSION 1

typedef enum { RUN_FORMAT_CSV, RUN_FORMAT_JSON } RunFormat;

/* By its extension. The path may be NULL. */
RunFormat run_format_for(const char *path);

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

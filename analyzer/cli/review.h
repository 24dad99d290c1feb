/* What the commands that compare two runs have in common: their options, and the way from two
 * tables to a report and an exit code. Whatever fails has said why. */
#ifndef ANALYZER_CLI_REVIEW_H
#define ANALYZER_CLI_REVIEW_H

#include "analyzer/cli/report.h"

/* These come first among such a command's options. */
enum { OPTION_BY = REPORT_OPTION_COUNT, REVIEW_OPTION_COUNT };
#define REVIEW_OPTIONS                                                                             \
    REPORT_OPTIONS, [OPTION_BY] = {"by", 0, "collection", "add totals for each collection"}

typedef struct {
    Report report;
    bool by_collection;
} Review;

/* Reads the options and opens the output, so that a slip shows before any long work. */
bool review_open(Review *review, const Arguments *arguments);

/* Either of these ends an open review. The tables must share a catalog. */
ExitCode review_finish(Review *review, const Table *base, const Table *head);
/* For when there are no tables. An earlier report stays as it was. */
ExitCode review_abandon(Review *review);

#endif

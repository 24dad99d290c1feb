/* What the commands that compare two runs have in common: their options, and the way from two
 * tables to a report and an exit code. Whatever fails has said why. */
#ifndef ANALYZER_CLI_REVIEW_H
#define ANALYZER_CLI_REVIEW_H

#include "analyzer/cli/gate_options.h"
#include "analyzer/cli/report.h"

/* These come first among such a command's options. */
enum {
    OPTION_FAIL_ON = REPORT_OPTION_COUNT,
    OPTION_ALLOW,
    OPTION_BY,
    OPTION_METRIC,
    OPTION_ONLY_TARGET,
    OPTION_STAGE,
    OPTION_ONLY_NAME,
    REVIEW_OPTION_COUNT
};
#define REVIEW_OPTIONS                                                                             \
    REPORT_OPTIONS, [OPTION_FAIL_ON] = FAIL_ON_OPTION, [OPTION_ALLOW] = ALLOW_OPTION,              \
                    [OPTION_BY] = {"by", 0, "collection", "add totals for each collection"},       \
                    [OPTION_METRIC] = {"metric", 0, "LIST",                                        \
                                       "show only these metrics; rules still see all"},            \
                    [OPTION_ONLY_TARGET] = {"target", 0, "LIST",                                   \
                                            "compare only these targets, as in wgsl,model/simd8"}, \
                    [OPTION_STAGE] = {"stage", 0, "LIST", "compare only these stages"},            \
                    [OPTION_ONLY_NAME] = {                                                         \
                        "name", 0, "LIST",                                                         \
                        "compare only the shaders that match one of these globs"}

typedef struct {
    Report report;
    CompareOptions options;
    Gate gate;
    bool found_change; /* in any count or status; review_finish sets it */
} Review;

/* Reads the options and opens the output, so that a slip shows before any long work. */
bool review_open(Review *review, const Arguments *arguments);

/* Either of these ends an open review. The tables must share a catalog. */
ExitCode review_finish(Review *review, const Table *base, const Table *head);
/* For when there are no tables. An earlier report stays as it was. */
ExitCode review_abandon(Review *review);

#endif

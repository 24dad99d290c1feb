/* Where and when a run is made: the part of its provenance that --reproducible leaves out. */
#ifndef ANALYZER_CLI_ORIGIN_H
#define ANALYZER_CLI_ORIGIN_H

#include <sys/utsname.h>

#include "reports/run_writer.h"

typedef struct {
    char commit[80]; /* empty outside a work tree, or without Git */
    char machine[sizeof(struct utsname)];
    char date[sizeof "2000-01-01T00:00:00Z"];
} Origin;

/* Call it as the run starts: the user may commit during a long one, and starting Git costs more
 * once this process has grown. */
void origin_begin(Origin *origin);
/* Fills the rest of `origin`, and points those fields of `info` at it. */
void describe_origin(Origin *origin, RunInfo *info);

#endif

/* A progress bar on standard error, if that is a terminal. A message may overwrite it. */
#ifndef ANALYZER_RUNNER_PROGRESS_H
#define ANALYZER_RUNNER_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool enabled;
    double next_draw;
} Progress;

Progress progress_start(void);
/* `now` is in seconds, and keeps it from being drawn too often. */
void progress_draw(Progress *progress, double now, double fraction, size_t shaders);
void progress_erase(Progress *progress);

#endif

#include "analyzer/runner/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "reports/text.h"

#define BAR "##############################"
#define SECONDS_BETWEEN_DRAWS 0.1

Progress progress_start(void)
{
    return (Progress){.enabled = isatty(STDERR_FILENO)};
}

void progress_draw(Progress *progress, double now, double fraction, size_t shaders)
{
    if (!progress->enabled || now < progress->next_draw) {
        return;
    }
    progress->next_draw = now + SECONDS_BETWEEN_DRAWS;
    const int width = (int)sizeof BAR - 1;
    fraction = fmin(fraction, 1);
    fprintf(stderr, CLEAR_LINE "[%-*.*s] %3d%% %zu shader%s", width, (int)(fraction * width), BAR,
            (int)(fraction * 100), shaders, plural(shaders));
}

void progress_erase(Progress *progress)
{
    if (progress->enabled) {
        fputs(CLEAR_LINE, stderr);
    }
    progress->enabled = false;
}

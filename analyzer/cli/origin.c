#include "analyzer/cli/origin.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

static void find_commit(char *commit, int size)
{
    FILE *git = popen("exec git rev-parse --verify --quiet HEAD 2>/dev/null", "re");
    if (!git || !fgets(commit, size, git)) {
        *commit = '\0';
    }
    commit[strcspn(commit, "\n")] = '\0';
    if (git) {
        pclose(git);
    }
}

void describe_origin(Origin *origin, RunInfo *info)
{
    find_commit(origin->commit, sizeof origin->commit);
    struct utsname system;
    uname(&system);
    snprintf(origin->machine, sizeof origin->machine, "%s %s", system.nodename, system.machine);
    strftime(origin->date, sizeof origin->date, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    info->commit = origin->commit;
    info->machine = origin->machine;
    info->date = origin->date;
}

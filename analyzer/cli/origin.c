#include "analyzer/cli/origin.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "analyzer/git/repository.h"

void origin_begin(Origin *origin)
{
    char *head = git_try(&(Repository){0}, WORDS("rev-parse", "--verify", "--quiet", "HEAD"));
    snprintf(origin->commit, sizeof origin->commit, "%s", head ? head : "");
    free(head);
}

void describe_origin(Origin *origin, RunInfo *info)
{
    struct utsname system;
    uname(&system);
    snprintf(origin->machine, sizeof origin->machine, "%s %s", system.nodename, system.machine);
    strftime(origin->date, sizeof origin->date, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    info->commit = origin->commit;
    info->machine = origin->machine;
    info->date = origin->date;
}

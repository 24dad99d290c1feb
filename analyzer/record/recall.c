#include "analyzer/record/recall.h"

#include <stdlib.h>

#include "analyzer/base/message.h"
#include "analyzer/record/record.h"
#include "reports/history/restore.h"

#define SHORTEST_HASH 4 /* as in git */
#define BRIEF_HASH 7

static const char *hash_of(const History *history, const RecordedRun *run)
{
    return history->commits.items[run->commit].hash;
}

static const RecordedRun *find_by_start(const History *history, const char *start)
{
    const size_t length = strlen(start);
    const RecordedRun *found = NULL;
    size_t matches = 0;
    for (size_t i = 0; length >= SHORTEST_HASH && i < history->runs.count; i++) {
        if (strncasecmp(hash_of(history, &history->runs.items[i]), start, length) == 0) {
            found = &history->runs.items[i];
            matches++;
        }
    }
    if (matches > 1) {
        show_error("%zu commits in %s start with %s", matches, history->path, start);
    } else if (!matches) {
        show_error("'%s' names no commit here, and starts no hash that is recorded in %s", start,
                   history->path);
    }
    return matches == 1 ? found : NULL;
}

const RecordedRun *find_recorded(const History *history, const char *name)
{
    char *hash = find_commit(&(Repository){0}, name);
    const RecordedRun *run = hash ? history_run_of(history, hash) : find_by_start(history, name);
    if (hash && !run) {
        show_error("%s (%.*s) is not recorded in %s", name, BRIEF_HASH, hash, history->path);
    }
    free(hash);
    return run;
}

static bool recall_run(History *history, Table *table, Texts *labels)
{
    const char *name = table->path;
    const RecordedRun *run = find_recorded(history, name);
    if (!run) {
        return false;
    }
    const char *hash = hash_of(history, run);
    char *label = starts_with(hash, name) ? text_printf("%.*s", BRIEF_HASH, hash)
                                          : text_printf("%s (%.*s)", name, BRIEF_HASH, hash);
    VECTOR_PUSH(labels, label);
    table->path = label;
    return history_restore(history, run, table);
}

bool recall_runs(const char *history_path, Table *const *tables, size_t count, Texts *labels)
{
    History history;
    bool recalled = history_open(&history, history_path, HISTORY_READ);
    for (size_t i = 0; recalled && i < count; i++) {
        recalled = recall_run(&history, tables[i], labels);
    }
    return close_history(&history, recalled);
}

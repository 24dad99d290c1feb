#include "analyzer/record/record.h"

#include <stdlib.h>

#include "analyzer/base/message.h"
#include "analyzer/record/ancestry.h"
#include "reports/history/add.h"
#include "reports/history/restore.h"
#include "reports/provenance.h"

bool close_history(History *history, bool done)
{
    done = history->error ? show_error("%s", history->error) : done;
    history_close(history);
    return done;
}

/* The rows that it lacks would pass for a change of the corpus. */
static bool is_whole_run(const Table *table)
{
    const char *shard = table->info.shard;
    if (table->incomplete) {
        return show_error("%s is not whole, so it is not recorded; if a CSV file was edited on "
                          "purpose, remove its `run` column",
                          table->path);
    }
    if (table_doubt(table)) {
        return show_error("%s. It is not recorded", table_doubt(table));
    }
    if (*shard && strcmp(shard, "1/1") != 0) {
        return show_error("%s is only shard %s; merge the shards, and record the result",
                          table->path, shard);
    }
    return table->rows.count || show_error("%s has no rows", table->path);
}

static void gather_targets(const Table *table, Interner *targets, char **added)
{
    for (uint32_t row = 0; row < table->rows.count; row++) {
        const char *target = name_text(table->catalog, table_key(table, row).target);
        const size_t known = targets->starts.count;
        if (intern(targets, target, strlen(target)) == known && added) {
            append_item(added, ", ", "%s", *target ? target : "(none)");
        }
    }
}

/* Jobs that each measure one target would otherwise wipe out each other's work. */
static bool keeps_targets(History *history, const RecordedRun *run, const Revision *revision,
                          const Table *table)
{
    Catalog catalog;
    Table earlier;
    catalog_init(&catalog);
    table_init(&earlier, &catalog, history->path);
    Interner targets = {0};
    char *lost = NULL;
    const bool restored = history_restore(history, run, &earlier);
    gather_targets(table, &targets, NULL);
    gather_targets(&earlier, &targets, &lost);
    const bool keeps =
        restored && (!lost || show_error("%s is recorded with targets that this run lacks: %s. A "
                                         "commit has one run; use another history, or --replace",
                                         revision->label, lost));
    free(lost);
    interner_free(&targets);
    table_free(&earlier);
    catalog_free(&catalog);
    return keeps;
}

static void show_result(const RecordedRun *replaced, const Revision *revision, const Table *table)
{
    const size_t rows = table->rows.count;
    show_note("recorded %zu row%s for %s%s", rows, plural(rows), revision->label,
              replaced ? ", which replaced its earlier run" : "");
    Texts notes = {0};
    if (replaced) {
        note_provenance(&notes, &replaced->info, &table->info);
    }
    for (size_t i = 0; i < notes.count; i++) {
        show_warning("from the run that was replaced, %s", notes.items[i]);
    }
    texts_free(&notes);
}

bool record_run(const Recorder *recorder, const Revision *revision, const Table *table)
{
    if (!is_whole_run(table)) {
        return false;
    }
    History history;
    bool recorded = history_open(&history, recorder->path, HISTORY_WRITE);
    const RecordedRun *earlier = history_run_of(&history, revision->hash);
    /* The ancestry is read under the lock, or two writers would miss what lies between them. */
    recorded = recorded &&
               (!earlier || recorder->drops_targets ||
                keeps_targets(&history, earlier, revision, table)) &&
               add_ancestry(&history, recorder->repository, revision->hash) &&
               history_add_run(&history, revision->hash, table) && history_save(&history);
    if (recorded) {
        show_result(earlier, revision, table);
    }
    return close_history(&history, recorded);
}

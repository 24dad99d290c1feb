/* The part of record.h that fills in a range of commits. */
#include <stdlib.h>

#include "analyzer/base/message.h"
#include "analyzer/record/record.h"

typedef struct {
    const Recorder *recorder;
    const Filling *filling;
    Texts missing; /* hashes, oldest first */
    size_t present, recorded, stepped_over;
    char *stepped_over_labels;
    bool measure_themselves; /* those recorded so far had a shaderstat of their own */
} Progress;

/* The history is opened for writing, so that one which cannot be used shows before any build. */
static bool find_missing(Progress *progress)
{
    const Filling *filling = progress->filling;
    char *list = git_read(progress->recorder->repository,
                          WORDS("rev-list", "--topo-order", "--reverse",
                                filling->first_parent ? "--first-parent" : "--full-history",
                                "--end-of-options", filling->range, "--"));
    if (!list || !*list) {
        const bool shallow = progress->recorder->repository->shallow;
        free(list);
        return show_error("the range '%s' has no commits; give it as OLDER..NEWER%s",
                          filling->range, shallow ? ". Also, " DEEPEN : "");
    }
    History history;
    const bool opened = history_open(&history, progress->recorder->path, HISTORY_WRITE);
    for (char *rest = list; rest;) {
        const char *hash = strsep(&rest, "\n");
        if (history_run_of(&history, hash)) {
            progress->present++;
        } else {
            VECTOR_PUSH(&progress->missing, allocated(strdup(hash)));
        }
    }
    free(list);
    return close_history(&history, opened);
}

/* Else the change from one program to the other would look like the commit's doing. */
static bool is_measured_alike(const Progress *progress, const Checkout *checkout)
{
    return !progress->recorded || progress->measure_themselves == (checkout->program != NULL) ||
           show_error("%s has %s" OWN_PROGRAM ", unlike the commits before it; --program names the "
                      "shaderstat to run",
                      checkout->revision->label, checkout->program ? "" : "no ");
}

/* False only for a fault that is not the commit's own. */
static bool record_commit(Progress *progress, const Revision *revision)
{
    Catalog catalog;
    Table table;
    catalog_init(&catalog);
    table_init(&table, &catalog, NULL);
    table.verbatim = true;
    Checkout checkout;
    const CheckoutResult result = checkout_open(&checkout, progress->recorder->repository, revision,
                                                &progress->filling->build);
    bool going = result == CHECKOUT_BUILD_FAILED ||
                 (result == CHECKOUT_READY && is_measured_alike(progress, &checkout));
    if (going && result == CHECKOUT_READY &&
        checkout_measure(&checkout, progress->filling->words, &table, progress->recorded > 0)) {
        going = record_run(progress->recorder, revision, &table);
        progress->recorded += going;
        progress->measure_themselves = checkout.program != NULL;
    } else if (going) {
        progress->stepped_over++;
        append_item(&progress->stepped_over_labels, " ", "%s", revision->label);
    }
    checkout_close(&checkout);
    table_free(&table);
    catalog_free(&catalog);
    return going;
}

static bool record_missing(Progress *progress)
{
    bool going = true;
    for (size_t i = 0; going && i < progress->missing.count; i++) {
        Revision revision = {0};
        going =
            revision_resolve(&revision, progress->recorder->repository, progress->missing.items[i]);
        if (going) {
            show_note("commit %zu of %zu: %s", i + 1, progress->missing.count, revision.label);
            going = record_commit(progress, &revision);
        }
        revision_free(&revision);
    }
    show_note("recorded %zu commit%s, and had %zu already", progress->recorded,
              plural(progress->recorded), progress->present);
    if (progress->stepped_over) {
        show_warning("stepped over %zu that could not be built or run: %s", progress->stepped_over,
                     progress->stepped_over_labels);
    }
    return going;
}

bool record_range(const Recorder *recorder, const Filling *filling)
{
    Progress progress = {.recorder = recorder, .filling = filling};
    const bool filled = find_missing(&progress) && record_missing(&progress) &&
                        (progress.recorded || progress.present ||
                         show_error("no commit of '%s' could be recorded", filling->range));
    texts_free(&progress.missing);
    free(progress.stepped_over_labels);
    return filled;
}

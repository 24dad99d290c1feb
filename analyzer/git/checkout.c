#include "analyzer/git/checkout.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "analyzer/base/process.h"
#include "analyzer/base/scratch_folder.h"
#include "analyzer/git/copy.h"
#include "reports/text.h"

static bool check_out(Checkout *checkout, const Repository *repository, const Revision *revision)
{
    *checkout = (Checkout){.revision = revision, .scratch = scratch_folder_make()};
    if (!checkout->scratch) {
        return false;
    }
    checkout->root = text_printf("%s/checkout", checkout->scratch);
    checkout->folder = text_printf("%s/%s", checkout->root, repository->prefix);
    const bool copied = (revision->work_tree ? copy_work_tree : copy_commit)(
        repository, revision->hash, checkout->root);
    return (copied && make_folders(checkout->folder)) ||
           show_error("cannot check out %s", revision->label);
}

static bool run_build(const Checkout *checkout, const char *command)
{
    const char *label = checkout->revision->label;
    show_note("building %s", label);
    const int code = process_run(&(Process){.words = WORDS("/bin/sh", "-c", "--", command),
                                            .folder = checkout->folder,
                                            .environment = WITHOUT_REPOSITORY,
                                            .is_watched = true});
    return code == 0 || show_error("the build of %s failed with exit code %d", label, code);
}

static char *existing_file(const char *folder, const char *name)
{
    char *path = text_printf("%s/%s", *name == '/' ? "" : folder, name);
    if (access(path, F_OK) == 0) {
        return path;
    }
    free(path);
    return NULL;
}

static bool build_checkout(Checkout *checkout, const Build *build)
{
    if (build->command && !run_build(checkout, build->command)) {
        return false;
    }
    if (build->program) {
        checkout->program = existing_file(checkout->folder, build->program);
        return checkout->program ||
               show_error("%s has no %s%s", checkout->revision->label, build->program,
                          build->command ? " after its build" : "");
    }
    checkout->program = existing_file(checkout->folder, OWN_PROGRAM);
    if (!checkout->program) {
        checkout->program = existing_file(checkout->root, OWN_PROGRAM);
    }
    return true;
}

CheckoutResult checkout_open(Checkout *checkout, const Repository *repository,
                             const Revision *revision, const Build *build)
{
    if (!check_out(checkout, repository, revision)) {
        return CHECKOUT_ERROR;
    }
    return build_checkout(checkout, build) ? CHECKOUT_READY : CHECKOUT_BUILD_FAILED;
}

bool checkout_open_in_place(Checkout *checkout, const char *folder, const Revision *revision,
                            const Build *build)
{
    *checkout = (Checkout){.revision = revision,
                           .scratch = scratch_folder_make(),
                           .root = text_printf("%s", folder),
                           .folder = text_printf("%s", folder)};
    return checkout->scratch && build_checkout(checkout, build);
}

void checkout_close(Checkout *checkout)
{
    if (checkout->scratch) {
        scratch_folder_remove(checkout->scratch);
    }
    free(checkout->scratch);
    free(checkout->root);
    free(checkout->folder);
    free(checkout->program);
    *checkout = (Checkout){0};
}

bool checkouts_match(const Checkout *base, const Checkout *head)
{
    return !base->program == !head->program ||
           show_error("%s has " OWN_PROGRAM
                      " and %s does not; --program names the shaderstat to run",
                      (base->program ? base : head)->revision->label,
                      (base->program ? head : base)->revision->label);
}

/* Without its own builds, a change to shaderstat itself would pass unseen. */
static void note_program(const Checkout *head, const Repository *repository, const Build *build)
{
    char *users = repository->top ? existing_file(repository->top, OWN_PROGRAM) : NULL;
    if (head->program && !build->program) {
        show_note("each revision is measured by its own " OWN_PROGRAM);
    } else if (!head->program && users) {
        show_warning("the checkouts have no " OWN_PROGRAM ", so one shaderstat measures both; "
                     "to measure a change to it, have --build make it");
    }
    free(users);
}

/* Both are copied before either is built, so the user may go on editing, and the head is built
 * first, since it is the likelier to fail. */
bool checkout_open_pair(Checkout *base, Checkout *head, const Repository *repository,
                        const Revision *base_revision, const Revision *head_revision,
                        const Build *build)
{
    *base = (Checkout){0};
    const bool ready = check_out(head, repository, head_revision) &&
                       check_out(base, repository, base_revision) && build_checkout(head, build) &&
                       build_checkout(base, build) && checkouts_match(base, head);
    if (ready) {
        note_program(head, repository, build);
    }
    return ready;
}

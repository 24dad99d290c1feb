/* A revision checked out apart, in a scratch folder, and built there. Whatever fails has said why,
 * and named the revision. */
#ifndef ANALYZER_GIT_CHECKOUT_H
#define ANALYZER_GIT_CHECKOUT_H

#include "analyzer/git/revision.h"

/* A checkout that has this file is shaderstat's own, and measures itself. */
#define OWN_PROGRAM "build/shaderstat"

/* Either may be NULL. Both start from the checkout's `folder`. */
typedef struct {
    const char *command; /* a line of sh */
    const char *program; /* the shaderstat to run, instead of OWN_PROGRAM or this process's */
} Build;

typedef struct {
    const Revision *revision; /* borrowed */
    char *scratch;            /* holds `root`, and has room for the caller's files beside it */
    char *root;
    char *folder;  /* under `root`, the counterpart of the user's working directory */
    char *program; /* the path of its own shaderstat, or NULL if this process's does its runs */
} Checkout;

typedef enum { CHECKOUT_READY, CHECKOUT_BUILD_FAILED, CHECKOUT_ERROR } CheckoutResult;

/* Close it whatever the result. All zero may be closed too. */
CheckoutResult checkout_open(Checkout *checkout, const Repository *repository,
                             const Revision *revision, const Build *build);
/* The same for a folder of the user's, which is built where it is and never removed. */
bool checkout_open_in_place(Checkout *checkout, const char *folder, const Revision *revision,
                            const Build *build);
void checkout_close(Checkout *checkout);

/* False if only one of them has a shaderstat of its own. */
bool checkouts_match(const Checkout *base, const Checkout *head);
/* Opens two that match, and says which program measures them. Close both whatever the result. */
bool checkout_open_pair(Checkout *base, Checkout *head, const Repository *repository,
                        const Revision *base_revision, const Revision *head_revision,
                        const Build *build);

#endif

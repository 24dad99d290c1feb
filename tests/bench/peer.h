/* SPIRV-Cross through its C library, on modules that are already in memory. */
#ifndef TESTS_BENCH_PEER_H
#define TESTS_BENCH_PEER_H

#include <spirv_cross/spirv_cross_c.h>

#include "reports/memory.h"

typedef struct {
    SpvId *words;
    size_t size; /* in bytes */
} Module;

typedef VECTOR(Module) Modules;

typedef enum { PEER_REFUSED, PEER_TRANSLATED, PEER_ABORTED } PeerOutcome;

typedef struct {
    PeerOutcome outcome; /* translated only if every entry point was */
    double seconds;      /* of CPU time; zero if it aborted */
} PeerResult;

/* One for each module. They last as long as the process. */
PeerResult *peer_results_new(const Modules *modules);
/* Translates, in one child process, all that has not aborted before. A module that ends the child,
 * or hangs it, is marked so, and another child goes on. */
void peer_translate(const Modules *modules, spvc_backend backend, PeerResult *results);

#endif

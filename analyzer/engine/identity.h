/* A hash of all that an engine's rows depend on, apart from the module. It keys the cache.
 *
 * Files count by their contents, never by their paths or dates, so a fresh checkout or another
 * machine gives the same identity. Too much only costs a cache miss; too little gives a wrong row.
 * All zero is the start. Whatever fails has said why. */
#ifndef ANALYZER_ENGINE_IDENTITY_H
#define ANALYZER_ENGINE_IDENTITY_H

#include <stdbool.h>
#include <stddef.h>
#include <xxhash.h>

typedef XXH128_hash_t Identity;

void identity_add(Identity *identity, const void *bytes, size_t size);
void identity_add_text(Identity *identity, const char *text);
/* Every environment variable that starts with one of the prefixes, which end with NULL. */
void identity_add_variables(Identity *identity, const char *const *prefixes);

/* A file, or all that a folder holds. A program's debug information is left out, since it names the
 * folder of the build. */
bool identity_add_path(Identity *identity, const char *path);
/* This program, and the libraries that it has loaded so far, such as a driver. */
bool identity_add_process(Identity *identity);
/* A command's words, which end with NULL; the files that they name; the programs that they, or a
 * script among those files, name; and those programs' shared libraries. */
bool identity_add_command(Identity *identity, const char *const *words);

#endif

/* A command's result, published whole or not at all.
 *
 * What is written goes to a file with no name, so an error or a kill leaves nothing behind and an
 * earlier result untouched. Committing renames a copy over a regular file (through any symbolic
 * links, keeping its permissions), or sends it down a pipe, a device or standard output. */
#ifndef ANALYZER_BASE_OUTPUT_FILE_H
#define ANALYZER_BASE_OUTPUT_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;     /* write here; commit checks it for errors */
    const char *name; /* for messages */
    char *file;       /* the regular file to replace, or NULL */
    int descriptor;   /* where the result goes when there is no such file */
} OutputFile;

/* NULL or "-" is standard output. On failure it says why, and there is nothing to discard. */
bool output_open(OutputFile *output, const char *path);

/* Either of these ends the output. A commit that fails says why. */
bool output_commit(OutputFile *output);
void output_discard(OutputFile *output);
/* Commits a complete result, and discards any other. True if it was published. */
bool output_finish(OutputFile *output, bool complete);

/* All of that for one file in a folder. */
bool output_save(const char *folder, const char *name, const void *bytes, size_t size);

#endif

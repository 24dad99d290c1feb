/* What the readers of folders and archives share: naming files, and sorting shaders from the rest.
 * A reader fills `contents` and then offers it. Whatever returns false has said why. */
#ifndef ANALYZER_CORPUS_SCAN_H
#define ANALYZER_CORPUS_SCAN_H

#include "analyzer/corpus/corpus.h"

typedef struct {
    ShaderVisitor visitor;
    size_t corpus_index, corpus_count;
    double progress; /* through the present corpus */
    char *prefix;    /* the NAME of NAME=PATH with its slash, or empty */
    Buffer contents;
    Buffer name;
    size_t shaders, skipped;
} Scan;

bool scan_offer(Scan *scan, const char *path);
bool scan_offer_broken_link(Scan *scan, const char *path);
bool scan_offer_unreadable(Scan *scan, const char *path, int error);

/* Removes, in place, the empty and "." parts of a path. */
void tidy_path(char *path);
/* Whether a path leads through Git's own folder, where LFS keeps copies of binaries. */
bool is_git_internal(const char *path);

bool scan_folder(Scan *scan, const char *path);
/* The descriptor must be able to seek. */
bool scan_archive(Scan *scan, const char *path, int descriptor);

#endif

/* What the readers of folders and archives share: naming files, and sorting shaders from the rest.
 * A reader fills `contents` and then offers it. Whatever returns false has said why. */
#ifndef ANALYZER_CORPUS_SCAN_H
#define ANALYZER_CORPUS_SCAN_H

#include "analyzer/corpus/corpus.h"
#include "analyzer/corpus/expansion.h"
#include "analyzer/corpus/unpacker.h"

typedef struct {
    ShaderVisitor visitor;
    size_t corpus_index, corpus_count;
    double progress;   /* through the present corpus */
    double file_share; /* how much of that the present file stands for */
    char *prefix;      /* the NAME of NAME=PATH with its slash, or empty */
    Buffer contents;
    uint64_t stated_size; /* of the file that `contents` is, or starts */
    Expansion expansion;  /* of the archive in hand */
    Buffer name;
    size_t shaders, skipped;
    Inputs *inputs;     /* for a step before the targets, or NULL */
    Unpacker *unpacker; /* while an archive of its sources is read */
} Scan;

/* Whether a file is offered for its name's sake, whatever it holds. */
bool scan_wants(const Scan *scan, const char *path);
/* Fills `contents` as read_contents does. False, without a message, if reading failed. */
bool scan_read(Scan *scan, bool wanted, uint64_t stated_size, ReadFunction *read_some,
               void *source);
bool scan_read_file(Scan *scan, bool wanted, int descriptor);
bool scan_offer(Scan *scan, const char *path);
bool scan_offer_broken_link(Scan *scan, const char *path);
bool scan_offer_unreadable(Scan *scan, const char *path, int error);

/* Whether `contents` is the start of what is, or is named as, a Fossilize archive. */
bool scan_holds_fossilize(const Scan *scan, const char *path);
/* Reads the rest of it, and offers each module under each of the paths. `label` is for messages,
 * and `read_some` says why it fails. */
bool scan_offer_fossilize(Scan *scan, const char *label, const char *const *paths, size_t count,
                          ReadFunction *read_some, void *source);
/* The same for a file, at `label`. */
bool scan_offer_fossilize_file(Scan *scan, const char *label, const char *path, int descriptor);

/* Removes, in place, the empty and "." parts of a path. */
void tidy_path(char *path);
/* Whether a path leads through Git's own folder, where LFS keeps copies of binaries. */
bool is_git_internal(const char *path);

bool scan_folder(Scan *scan, const char *path);
/* The descriptor must be able to seek. */
bool scan_archive(Scan *scan, const char *path, int descriptor);
/* An archive or one shader, which it is if `named`, whatever it holds. */
bool scan_file(Scan *scan, const char *path, int descriptor, bool named);
/* Offers only the step's inputs, of which there must be one. A folder has no descriptor, but -1. */
bool scan_inputs(Scan *scan, const char *path, int descriptor);

#endif

/* A folder of records, found by key, that any number of processes and machines may share.
 *
 * Each process adds to a file of its own and changes no other, so nothing is locked. A record is
 * given out only if its checksum holds, so a file that is damaged, cut short, being written or
 * removed meanwhile costs no more than misses. Memory holds each record's key and place. */
#ifndef ANALYZER_RUNNER_JOURNAL_H
#define ANALYZER_RUNNER_JOURNAL_H

#include "analyzer/base/buffer.h"
#include "analyzer/engine/identity.h"

typedef struct Journal Journal;

/* Knows the records that the folder holds now. It need not exist. */
Journal *journal_open(const char *folder);
void journal_close(Journal *journal);

bool journal_has(const Journal *journal, Identity key);
/* The bytes last until the next call. NULL if there are none. */
const char *journal_get(Journal *journal, Identity key, size_t *size);

void journal_put(Journal *journal, Identity key, const Buffer *bytes);
/* Writes what was put. False, with errno, on failure. */
bool journal_flush(Journal *journal);
/* Removes all that was put. */
void journal_take_back(Journal *journal);

#endif

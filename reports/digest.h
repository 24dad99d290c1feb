/* What a table keeps of a hash: enough to tell whether two differ. A spreadsheet takes some hashes
 * for numbers, and strips, rounds or reformats them; that never makes two equal hashes differ. */
#ifndef REPORTS_DIGEST_H
#define REPORTS_DIGEST_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Digest;
#define NO_DIGEST 0

/* From hex text of any length and letter case, with or without 0x. */
Digest digest_of(const char *hash);
bool digest_is_hex(Digest digest);

typedef enum {
    HASHES_ABSENT, /* on either side */
    HASHES_EQUAL,
    HASHES_DIFFER,
    HASHES_UNCLEAR /* one is not hex or may have been rounded, or they are of different sizes */
} HashMatch;

HashMatch digests_match(Digest first, Digest second);

#endif

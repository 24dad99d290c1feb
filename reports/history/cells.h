/* The bytes in which a history keeps one row, less its key and its noisy metrics. Equal rows have
 * equal bytes, whatever the order of their files' columns. Names are the history's.
 *
 * They are unsigned LEB128 numbers: the status, and the names of collection, message and file. Then
 * come the input's hash and the output's, each as 2 * its size, plus 1 if it is packed, and its
 * bytes. Each measured metric follows as 2 * its name, plus 1 if it is whole, and its figure_code.
 * Last come the low four bytes of the XXH3 of all that, lowest first. */
#ifndef REPORTS_HISTORY_CELLS_H
#define REPORTS_HISTORY_CELLS_H

#include "reports/history/packing.h"
#include "reports/table.h"

/* Replaces the bytes. The figures that were measured follow, in the order of their Names. */
void cells_begin(Bytes *cells, Status status, Name collection, Name message, Name file);
/* Twice: the input's, and then the output's. */
void cells_add_hash(Bytes *cells, const char *hash);
void cells_add_figure(Bytes *cells, Name metric, double figure);
/* Adds a checksum, since SQLite would not notice a flipped bit. */
void cells_end(Bytes *cells);

typedef struct {
    Span text;
    bool is_packed; /* two hex digits to a byte */
} StoredHash;

typedef struct {
    Status status;
    Name collection, message, file;
    StoredHash input_hash, output_hash;
    Span rest;
    size_t name_count;
    bool damaged; /* if not, every name that was read is below `name_count` */
} Cells;

/* Reads all but the figures. The result borrows the bytes. */
Cells cells_read(Span bytes, size_t name_count);
/* False after the last, or at damage. */
bool cells_next_figure(Cells *cells, Name *metric, double *figure);
/* Puts each figure of a row's `rest` in figures[slot_of_name[its metric]]. */
void cells_spread(Span rest, size_t name_count, const uint32_t *slot_of_name, double *figures);
/* The text lies in `room`, and is empty if the row has no such hash. */
const char *stored_hash_text(StoredHash hash, Bytes *room);

#endif

/* What a corpus holds: a line for each shader, and tallies of them. It holds no module's bytes. */
#ifndef ANALYZER_CORPUS_INVENTORY_H
#define ANALYZER_CORPUS_INVENTORY_H

#include "analyzer/corpus/selection.h"

/* Texts are numbers in the inventory's interner, and are empty where they are not known. */
typedef struct {
    uint32_t name, collection;
    uint32_t message; /* why it cannot be read */
    uint32_t stages, version, producer;
    uint32_t generator; /* the header's word */
    uint32_t entry_count;
    uint32_t original; /* the index of the first shader with the same bytes */
    uint32_t copies;   /* of an original: how many shaders have them */
    Status status;
    bool hashed;
    uint64_t hash;
    size_t size;
} Holding;

typedef enum { BY_COLLECTION, BY_STAGE, BY_PRODUCER, BY_VERSION, GROUPING_COUNT } Grouping;

typedef struct {
    uint32_t name;
    size_t shaders, distinct, bytes;
} Stock;

typedef VECTOR(Stock) Stocks;

typedef struct {
    Interner texts;
    VECTOR(Holding) shaders;       /* by name */
    Stocks groups[GROUPING_COUNT]; /* those with the most shaders first */
    Stock total;
    size_t distinct_bytes, entry_points, unreadable, skipped;
    size_t least_size, median_size, greatest_size;
    VECTOR(uint32_t) largest, most_copied; /* indices of originals */
} Inventory;

/* On failure it says why. Free the inventory either way. */
bool inventory_take(Inventory *inventory, Selection *selection, char *const *operands,
                    size_t count);
void inventory_free(Inventory *inventory);

void inventory_write_text(const Inventory *inventory, size_t list_limit, FILE *stream);
void inventory_write_csv(const Inventory *inventory, FILE *stream);
void inventory_write_json(const Inventory *inventory, FILE *stream);

#endif

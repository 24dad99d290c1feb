#include "reports/history/cells.h"

#include <endian.h>
#include <xxhash.h>

/* A number takes seven bits a byte, the lowest first. The eighth says that more follow. */
enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS };

static const char HEX_DIGITS[] = "0123456789abcdef";

static void add_number(Bytes *cells, uint64_t number)
{
    for (; number >= MORE; number >>= DIGIT_BITS) {
        VECTOR_PUSH(cells, (uint8_t)(number | MORE));
    }
    VECTOR_PUSH(cells, (uint8_t)number);
}

void cells_begin(Bytes *cells, Status status, Name collection, Name message, Name file)
{
    cells->count = 0;
    add_number(cells, status);
    add_number(cells, collection);
    add_number(cells, message);
    add_number(cells, file);
}

static long hex_value(char digit)
{
    return strchr(HEX_DIGITS, digit) - HEX_DIGITS;
}

void cells_add_hash(Bytes *cells, const char *hash)
{
    const size_t length = strlen(hash);
    if (length % 2 || strspn(hash, HEX_DIGITS) < length) {
        add_number(cells, length << 1);
        bytes_append(cells, hash, length);
        return;
    }
    add_number(cells, (length / 2) << 1 | 1);
    for (size_t i = 0; i < length; i += 2) {
        VECTOR_PUSH(cells, (uint8_t)(hex_value(hash[i]) << 4 | hex_value(hash[i + 1])));
    }
}

void cells_add_figure(Bytes *cells, Name metric, double figure)
{
    const bool whole = is_whole(figure);
    add_number(cells, (uint64_t)metric << 1 | whole);
    add_number(cells, figure_code(figure, whole));
}

static uint32_t checksum_of(const uint8_t *bytes, size_t size)
{
    return htole32((uint32_t)XXH3_64bits(bytes, size));
}

void cells_end(Bytes *cells)
{
    const uint32_t checksum = checksum_of(cells->items, cells->count);
    bytes_append(cells, &checksum, sizeof checksum);
}

/* Empty if it is wrong. */
static Span without_checksum(Span cells)
{
    if (cells.size < sizeof(uint32_t)) {
        return (Span){0};
    }
    cells.size -= sizeof(uint32_t);
    const uint32_t checksum = checksum_of(cells.bytes, cells.size);
    return memcmp(cells.bytes + cells.size, &checksum, sizeof checksum) == 0 ? cells : (Span){0};
}

static inline uint64_t take_number(Cells *cells)
{
    uint64_t number = 0;
    for (unsigned shift = 0; cells->rest.size && shift < 64; shift += DIGIT_BITS) {
        const uint64_t byte = *cells->rest.bytes++;
        cells->rest.size--;
        number |= (byte & (MORE - 1)) << shift;
        if (byte < MORE) {
            return number;
        }
    }
    cells->damaged = true;
    return 0;
}

static uint32_t below(Cells *cells, uint64_t number, size_t limit)
{
    cells->damaged |= number >= limit;
    return number < limit ? (uint32_t)number : 0;
}

static StoredHash take_hash(Cells *cells)
{
    const uint64_t head = take_number(cells);
    const StoredHash hash = {{cells->rest.bytes, below(cells, head >> 1, cells->rest.size + 1)},
                             head & 1};
    if (hash.text.size) {
        cells->rest.bytes += hash.text.size;
        cells->rest.size -= hash.text.size;
    }
    return hash;
}

Cells cells_read(Span bytes, size_t name_count)
{
    Cells cells = {.rest = without_checksum(bytes), .name_count = name_count};
    cells.status = (Status)below(&cells, take_number(&cells), STATUS_COUNT);
    cells.collection = below(&cells, take_number(&cells), name_count);
    cells.message = below(&cells, take_number(&cells), name_count);
    cells.file = below(&cells, take_number(&cells), name_count);
    cells.input_hash = take_hash(&cells);
    cells.output_hash = take_hash(&cells);
    return cells;
}

bool cells_next_figure(Cells *cells, Name *metric, double *figure)
{
    if (!cells->rest.size) {
        return false;
    }
    const uint64_t head = take_number(cells);
    *metric = below(cells, head >> 1, cells->name_count);
    *figure = figure_of(take_number(cells), head & 1);
    return !cells->damaged;
}

__attribute__((flatten)) void cells_spread(Span rest, size_t name_count,
                                           const uint32_t *slot_of_name, double *figures)
{
    Cells cells = {.rest = rest, .name_count = name_count};
    Name metric = EMPTY_NAME;
    for (double figure = 0; cells_next_figure(&cells, &metric, &figure);) {
        figures[slot_of_name[metric]] = figure;
    }
}

const char *stored_hash_text(StoredHash hash, Bytes *room)
{
    room->count = 0;
    uint8_t *end = VECTOR_RESERVE(room, 2 * hash.text.size + 1);
    for (size_t i = 0; i < hash.text.size; i++) {
        const uint8_t byte = hash.text.bytes[i];
        if (hash.is_packed) {
            *end++ = (uint8_t)HEX_DIGITS[byte >> 4];
        }
        *end++ = hash.is_packed ? (uint8_t)HEX_DIGITS[byte & 0xf] : byte;
    }
    *end = '\0';
    return (const char *)room->items;
}

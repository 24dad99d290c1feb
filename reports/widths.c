#include "reports/widths.h"

#include <stdlib.h>
#include <string.h>

static size_t place_of(const Widths *widths, Name variant)
{
    size_t place = 0;
    while (place < widths->count && widths->variants[place] != variant) {
        place++;
    }
    return place;
}

static void gather_variants(Widths *widths, const Table *table)
{
    for (uint32_t row = 0; row < table->rows.count && widths->count < MAX_WIDTHS; row++) {
        const Name variant = table_key(table, row).variant;
        if (variant != EMPTY_NAME && place_of(widths, variant) == widths->count &&
            starts_with(name_text(table->catalog, variant), "simd")) {
            widths->variants[widths->count++] = variant;
        }
    }
}

static int variant_order(const void *first, const void *second, void *catalog)
{
    return name_order(catalog, *(const Name *)first, *(const Name *)second);
}

Widths widths_of(const Table *base, const Table *head)
{
    Widths widths = {.base = base, .head = head};
    gather_variants(&widths, base);
    gather_variants(&widths, head);
    qsort_r(widths.variants, widths.count, sizeof(Name), variant_order, head->catalog);
    return widths;
}

uint32_t widths_witness(const Widths *widths, RowPair pair, RowKey key)
{
    const Catalog *catalog = widths->head->catalog;
    const size_t own = place_of(widths, key.variant);
    if (own == widths->count ||
        !(row_is_ok(widths->base, pair.base) || row_is_ok(widths->head, pair.head))) {
        return NO_ROW;
    }
    /* The model always keeps its narrowest width. A driver may drop or swap any. */
    const bool is_free = (pair.base == NO_ROW || pair.head == NO_ROW) &&
                         strcmp(name_text(catalog, key.target), "model") != 0;
    for (size_t place = 0; place < (is_free ? widths->count : own); place++) {
        key.variant = widths->variants[place];
        const uint32_t number = interner_find(&catalog->keys, &key, sizeof key);
        const uint32_t head = table_find(widths->head, number);
        const bool in_base = row_is_ok(widths->base, table_find(widths->base, number));
        const bool in_head = row_is_ok(widths->head, head);
        if (in_base && in_head) {
            return head;
        }
        if (is_free && place < own && (pair.head == NO_ROW ? in_head : in_base)) {
            return pair.head == NO_ROW ? head : pair.head;
        }
    }
    return NO_ROW;
}

bool widths_in_common(const Widths *widths, RowKey key)
{
    for (size_t place = 0; place < widths->count; place++) {
        key.variant = widths->variants[place];
        const uint32_t number = interner_find(&widths->head->catalog->keys, &key, sizeof key);
        if (row_is_ok(widths->base, table_find(widths->base, number)) &&
            row_is_ok(widths->head, table_find(widths->head, number))) {
            return true;
        }
    }
    return false;
}

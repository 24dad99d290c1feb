#include "analyzer/corpus/inventory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "analyzer/corpus/outline.h"

typedef struct {
    Inventory *inventory;
    Outliner outliner;
    Interner names;
    Interner tools;             /* their ids */
    VECTOR(uint32_t) producers; /* by tool */
} Survey;

static uint32_t text_number(Inventory *inventory, const char *text)
{
    return intern(&inventory->texts, text, strlen(text));
}

/* Frees the text. */
static uint32_t take_text(Inventory *inventory, char *text)
{
    const uint32_t number = text_number(inventory, text);
    free(text);
    return number;
}

static uint32_t producer_of(Survey *survey, uint32_t generator)
{
    const uint16_t tool = GENERATOR_TOOL(generator);
    const uint32_t index = intern(&survey->tools, &tool, sizeof tool);
    if (index == survey->producers.count) {
        VECTOR_PUSH(&survey->producers,
                    take_text(survey->inventory, producer_name(&survey->outliner, tool)));
    }
    return survey->producers.items[index];
}

static bool add_shader(void *context, const ShaderFile *file, double progress)
{
    (void)progress;
    Survey *survey = context;
    Inventory *inventory = survey->inventory;
    const Outline outline = outline_of(&survey->outliner, file);
    Holding holding = {
        .name = text_number(inventory, file->name),
        .message = text_number(inventory, outline.verdict.message),
        .stages = take_text(inventory, stage_list(outline.stages, " ")),
        .generator = outline.generator,
        .entry_count = (uint32_t)outline.entry_count,
        .status = outline.verdict.status,
        .hashed = !file->refusal,
        .hash = XXH3_64bits(outline.module.bytes, outline.module.size),
        .size = outline.module.size,
    };
    if (outline.version) {
        holding.producer = producer_of(survey, outline.generator);
        holding.version =
            take_text(inventory, text_printf("%d.%d", (uint8_t)(outline.version >> 16),
                                             (uint8_t)(outline.version >> 8)));
    }
    VECTOR_PUSH(&inventory->shaders, holding);
    return claim_name(&survey->names, file->name);
}

static int larger_first(size_t left, size_t right)
{
    return (left < right) - (left > right);
}

static int by_name(const void *left, const void *right, void *texts)
{
    return strcmp(interned(texts, ((const Holding *)left)->name),
                  interned(texts, ((const Holding *)right)->name));
}

static int by_shaders(const void *left, const void *right, void *texts)
{
    const Stock *first = left;
    const Stock *second = right;
    const int order = larger_first(first->shaders, second->shaders);
    return order ? order : strcmp(interned(texts, first->name), interned(texts, second->name));
}

static int by_size(const void *left, const void *right, void *context)
{
    const Holding *shaders = context;
    const uint32_t first = *(const uint32_t *)left;
    const uint32_t second = *(const uint32_t *)right;
    const int order = larger_first(shaders[first].size, shaders[second].size);
    return order ? order : larger_first(second, first);
}

static int by_copies(const void *left, const void *right, void *context)
{
    const Holding *shaders = context;
    const int order = larger_first(shaders[*(const uint32_t *)left].copies,
                                   shaders[*(const uint32_t *)right].copies);
    return order ? order : by_size(left, right, context);
}

/* Leaves the originals in `largest`, in the order of their names. */
static void find_originals(Inventory *inventory)
{
    Interner hashes = {0};
    Holding *shaders = inventory->shaders.items;
    for (uint32_t i = 0; i < inventory->shaders.count; i++) {
        /* A file that gave no bytes is like no other. */
        const uint64_t key[] = {shaders[i].hash, shaders[i].hashed ? 0 : i + 1};
        const uint32_t module = intern(&hashes, key, sizeof key);
        if (module == inventory->largest.count) {
            VECTOR_PUSH(&inventory->largest, i);
        }
        shaders[i].original = inventory->largest.items[module];
        if (++shaders[shaders[i].original].copies == 2) {
            VECTOR_PUSH(&inventory->most_copied, shaders[i].original);
        }
    }
    interner_free(&hashes);
}

typedef struct {
    Stocks *stocks;
    Interner names, members; /* the latter pair a name with an original */
} Tallying;

static void tally(Tallying *tallying, uint32_t name, const Holding *holding)
{
    const uint32_t index = intern(&tallying->names, &name, sizeof name);
    if (index == tallying->stocks->count) {
        VECTOR_PUSH(tallying->stocks, (Stock){.name = name});
    }
    Stock *stock = &tallying->stocks->items[index];
    const uint32_t member[] = {name, holding->original};
    const size_t known = tallying->members.starts.count;
    stock->distinct += intern(&tallying->members, member, sizeof member) == known;
    stock->shaders++;
    stock->bytes += holding->size;
}

/* A module counts under each of its stages. */
static void tally_stages(Inventory *inventory, Tallying *tallying, const Holding *holding)
{
    char *list = text_printf("%s", interned(&inventory->texts, holding->stages));
    for (char *rest = list; rest;) {
        tally(tallying, text_number(inventory, strsep(&rest, " ")), holding);
    }
    free(list);
}

static void tally_by(Inventory *inventory, Grouping grouping)
{
    Tallying tallying = {.stocks = &inventory->groups[grouping]};
    for (size_t i = 0; i < inventory->shaders.count; i++) {
        const Holding *holding = &inventory->shaders.items[i];
        switch (grouping) {
        case BY_COLLECTION: tally(&tallying, holding->collection, holding); break;
        case BY_STAGE: tally_stages(inventory, &tallying, holding); break;
        case BY_PRODUCER: tally(&tallying, holding->producer, holding); break;
        default: tally(&tallying, holding->version, holding); break;
        }
    }
    VECTOR_SORT(tallying.stocks, by_shaders, &inventory->texts);
    interner_free(&tallying.names);
    interner_free(&tallying.members);
}

static void add_up(Inventory *inventory)
{
    const Holding *shaders = inventory->shaders.items;
    VECTOR_SORT(&inventory->largest, by_size, shaders);
    VECTOR_SORT(&inventory->most_copied, by_copies, shaders);
    Stock *total = &inventory->total;
    total->distinct = inventory->largest.count;
    inventory->greatest_size = shaders[inventory->largest.items[0]].size;
    for (size_t i = 0; i < total->distinct; i++) {
        const Holding *original = &shaders[inventory->largest.items[i]];
        if (total->shaders <= inventory->shaders.count / 2) {
            inventory->median_size = original->size;
        }
        inventory->least_size = original->size;
        inventory->distinct_bytes += original->size;
        total->shaders += original->copies;
        total->bytes += original->size * original->copies;
    }
    for (size_t i = 0; i < total->shaders; i++) {
        inventory->entry_points += shaders[i].entry_count;
        inventory->unreadable += shaders[i].status != STATUS_OK;
    }
}

static void name_collections(Inventory *inventory, const Selection *selection)
{
    for (size_t i = 0; i < inventory->shaders.count; i++) {
        Holding *holding = &inventory->shaders.items[i];
        const char *name = interned(&inventory->texts, holding->name);
        const char *app = app_of(&selection->apps, name);
        holding->collection =
            app ? text_number(inventory, app) : take_text(inventory, collection_of(name));
    }
}

bool inventory_take(Inventory *inventory, Selection *selection, char *const *operands, size_t count)
{
    *inventory = (Inventory){0};
    text_number(inventory, ""); /* so that zero stands for it */
    Survey survey = {.inventory = inventory, .outliner = outliner_new()};
    const bool read = selection_read_corpora(
        selection, operands, count, (ShaderVisitor){add_shader, &survey}, &inventory->skipped);
    outliner_free(&survey.outliner);
    interner_free(&survey.names);
    interner_free(&survey.tools);
    free(survey.producers.items);
    if (!read) {
        return false;
    }
    VECTOR_SORT(&inventory->shaders, by_name, &inventory->texts);
    name_collections(inventory, selection);
    find_originals(inventory);
    for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++) {
        tally_by(inventory, grouping);
    }
    add_up(inventory);
    return true;
}

void inventory_free(Inventory *inventory)
{
    interner_free(&inventory->texts);
    free(inventory->shaders.items);
    for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++) {
        free(inventory->groups[grouping].items);
    }
    free(inventory->largest.items);
    free(inventory->most_copied.items);
}

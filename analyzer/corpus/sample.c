#include "analyzer/corpus/sample.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "analyzer/base/message.h"
#include "reports/text.h"

static bool parse_whole(const char *text, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

char *sample_open(ShaderSample *sample, const char *size, const char *seed)
{
    *sample = (ShaderSample){.last_rank = UINT64_MAX};
    if (seed && !parse_whole(seed, &sample->seed)) {
        show_error("--seed takes a whole number from 0 to %" PRIu64 ", not '%s'", UINT64_MAX, seed);
        return NULL;
    }
    char *end = NULL;
    const double percent = strtod(size, &end);
    if (strcmp(end, "%") == 0 && percent > 0 && percent <= 100) {
        sample->last_rank = percent < 100 ? (uint64_t)ldexp(percent / 100, 64) : UINT64_MAX;
        return text_printf("sample=%.15g%% seed=%" PRIu64, percent, sample->seed);
    }
    if (parse_whole(size, &sample->count) && sample->count > 0) {
        return text_printf("sample=%" PRIu64 " seed=%" PRIu64, sample->count, sample->seed);
    }
    show_error("--sample takes a number of shaders, such as 500, or a share above 0%% and up to "
               "100%%, such as 2.5%%, not '%s'",
               size);
    return NULL;
}

static int by_rank(const void *left, const void *right, void *context)
{
    (void)context;
    const uint64_t first = ((const SampleCandidate *)left)->rank;
    const uint64_t second = ((const SampleCandidate *)right)->rank;
    return (first > second) - (first < second);
}

/* Two shaders of one name stay together, so that the clash is reported. */
static void drop_beaten(ShaderSample *sample)
{
    VECTOR_SORT(&sample->candidates, by_rank, NULL);
    const SampleCandidate *candidates = sample->candidates.items;
    if (sample->candidates.count > sample->count) {
        sample->last_rank = candidates[sample->count - 1].rank;
        while (candidates[sample->candidates.count - 1].rank > sample->last_rank) {
            sample->candidates.count--;
        }
    }
}

static uint64_t rank_of(const ShaderSample *sample, const char *name)
{
    const uint64_t words[] = {XXH3_64bits(name, strlen(name)), sample->seed};
    return XXH3_64bits(words, sizeof words);
}

bool sample_offer(ShaderSample *sample, const ShaderFile *file, double progress,
                  ShaderVisitor visitor)
{
    SampleCandidate candidate = {rank_of(sample, file->name), 0};
    if (candidate.rank > sample->last_rank) {
        return true;
    }
    if (!sample->count) {
        return visitor.visit(visitor.context, file, progress);
    }
    if (!shelf_put(&sample->shelf, file, &candidate.place)) {
        return false;
    }
    VECTOR_PUSH(&sample->candidates, candidate);
    if (sample->candidates.count == sample->candidates.capacity) {
        drop_beaten(sample);
        VECTOR_RESERVE(&sample->candidates, sample->candidates.count);
    }
    return true;
}

bool sample_finish(ShaderSample *sample, ShaderVisitor visitor)
{
    drop_beaten(sample);
    const size_t count = sample->candidates.count;
    bool visited = true;
    for (size_t i = 0; i < count && visited; i++) {
        ShaderFile file;
        visited = shelf_get(&sample->shelf, sample->candidates.items[i].place, &file) &&
                  visitor.visit(visitor.context, &file, (double)i / (double)count);
    }
    return visited;
}

void sample_free(ShaderSample *sample)
{
    shelf_free(&sample->shelf);
    free(sample->candidates.items);
}

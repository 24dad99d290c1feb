/* A seeded sample of shaders. Each has a rank, a hash of its name and the seed, and the sample is
 * those of lowest rank. So it does not depend on their order, a smaller sample lies within a
 * larger, and a new shader displaces at most one other. Whatever fails has said why. */
#ifndef ANALYZER_CORPUS_SAMPLE_H
#define ANALYZER_CORPUS_SAMPLE_H

#include "analyzer/corpus/corpus.h"
#include "analyzer/corpus/shelf.h"
#include "reports/memory.h"

typedef struct {
    uint64_t rank, place;
} SampleCandidate;

typedef struct {
    uint64_t seed;
    uint64_t last_rank; /* that may be in it */
    uint64_t count;     /* zero for a percentage, which needs no shader to be held back */
    Shelf shelf;
    VECTOR(SampleCandidate) candidates;
} ShaderSample;

/* `size` is N or P%, and `seed` may be NULL. The caller frees the description. NULL on failure. */
char *sample_open(ShaderSample *sample, const char *size, const char *seed);
/* A shader of the sample reaches the visitor now, or when the sample is finished. */
bool sample_offer(ShaderSample *sample, const ShaderFile *file, double progress,
                  ShaderVisitor visitor);
bool sample_finish(ShaderSample *sample, ShaderVisitor visitor);
void sample_free(ShaderSample *sample);

#endif

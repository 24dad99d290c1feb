/* Compute shaders of any size, each of which strains one part of a compiler. */
#ifndef TESTS_BENCH_SHAPES_H
#define TESTS_BENCH_SHAPES_H

#include <stdio.h>

typedef struct {
    const char *name;
    void (*write_body)(FILE *stream, unsigned count);
    unsigned count; /* of its parts in the smaller shader; zero if they nest as deep as allowed */
} Shape;

extern const Shape SHAPES[];
extern const size_t SHAPE_COUNT;

/* Each of these shaders has this constant once, to be replaced by another. */
#define SHAPE_MARK 0x5ade57a7U

void shape_assemble(const Shape *shape, unsigned count, const char *path);

#endif

/* Keeps shaders in a nameless file until they are wanted, so that memory holds only a number for
 * each. Whatever fails has said why. */
#ifndef ANALYZER_CORPUS_SHELF_H
#define ANALYZER_CORPUS_SHELF_H

#include <stdio.h>

#include "analyzer/corpus/shader_file.h"

/* All zero is empty. */
typedef struct {
    FILE *file;
    uint64_t size;
    Buffer buffer;
} Shelf;

bool shelf_put(Shelf *shelf, const ShaderFile *file, uint64_t *place);
/* The shader lies in the shelf's memory, until its next use. */
bool shelf_get(Shelf *shelf, uint64_t place, ShaderFile *file);
void shelf_free(Shelf *shelf);

#endif

/* What the libFuzzer targets share. A target aborts when a promise is broken, and otherwise leaves
 * the finding of faults to the sanitisers. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file in memory that holds these bytes, until the next call. */
const char *as_file(const void *bytes, size_t size);

/* Aborts with this cause unless the promise holds. */
void promise(bool holds, const char *cause);

#endif

/* What a driver says of the code that it made for a pipeline's shader, and not for its partner.
 * Statistics are named as in a Fossilize CSV that `compare` has read. */
#ifndef ANALYZER_VULKAN_EXECUTABLES_H
#define ANALYZER_VULKAN_EXECUTABLES_H

#include "analyzer/base/buffer.h"
#include "analyzer/vulkan/pipeline.h"
#include "reports/text.h"

typedef struct {
    char *variant; /* the driver's name for it, but just "simd16" where that holds a width */
    CounterList counters;
    HashText hash;  /* of the code; empty if the driver gives none */
    Buffer listing; /* its internal representations that are text, if the pipeline keeps them */
} DriverCode;

typedef VECTOR(DriverCode) Executables;

/* In the driver's order, with distinct variants; at least one. Free them whatever the result. */
bool executables_read(Executables *executables, const Pipeline *pipeline, Verdict *verdict);
/* Leaves the list empty. */
void executables_free(Executables *executables);

#endif

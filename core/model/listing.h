/* Machine code as text, in the form that docs/reference/model.md describes. */
#ifndef CORE_MODEL_LISTING_H
#define CORE_MODEL_LISTING_H

#include "core/base/text.h"
#include "core/model/allocate.h"

/* The program must have been through machine_find_defs. Without an allocation, the pressure is that
 * at SIMD8. */
void machine_list(const Program *program, const Allocation *allocation, Text *text);

#endif

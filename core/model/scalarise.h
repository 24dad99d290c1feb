/* Breaks the IR down to what the machine has instructions for.
 *
 * Afterwards, arithmetic, selects and phis are scalar, and only of the kinds that selection knows.
 * Loads and stores move a vector at most. Any other composite is the result of a message, which is
 * only extracted from, or a construction that is a message's operand. */
#ifndef CORE_MODEL_SCALARISE_H
#define CORE_MODEL_SCALARISE_H

#include "core/ir/ir.h"

/* Past this many nodes, it raises OUTCOME_UNSUPPORTED. */
#define MAX_SCALAR_NODES 4000000

void model_scalarise(Module *module);

#endif

/* The built-ins of a language that has only vertex, fragment and compute shaders, as a table. */
#ifndef CORE_LOWER_BUILTINS_H
#define CORE_LOWER_BUILTINS_H

#include "core/lower/interface.h"

/* A bit for each stage and direction. */
enum {
    VERTEX_IN = 1 << STAGE_VERTEX,
    FRAGMENT_IN = 1 << STAGE_FRAGMENT,
    COMPUTE_IN = 1 << STAGE_COMPUTE,
    VERTEX_OUT = VERTEX_IN << STAGE_COUNT,
    FRAGMENT_OUT = FRAGMENT_IN << STAGE_COUNT,
};

/* A row without a name ends a table. */
typedef struct {
    SpvBuiltIn builtin;
    TypeKind kind;
    uint32_t count, places;
    const char *name;
} KnownBuiltin;

/* Gives the last row for one that the table lacks. */
const KnownBuiltin *find_known_builtin(const KnownBuiltin *table, SpvBuiltIn builtin);

/* For InterfaceRules.builtin: sets the table's type, and its name unless the author gave one.
 * Refuses what the table does not have in this stage and direction. */
const KnownBuiltin *describe_known_builtin(Module *module, const KnownBuiltin *table,
                                           Builtin *builtin);

#endif

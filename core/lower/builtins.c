#include "core/lower/builtins.h"

const KnownBuiltin *find_known_builtin(const KnownBuiltin *table, SpvBuiltIn builtin)
{
    while (table->name && table->builtin != builtin) {
        table++;
    }
    return table;
}

const KnownBuiltin *describe_known_builtin(Module *module, const KnownBuiltin *table,
                                           Builtin *builtin)
{
    const KnownBuiltin *known = find_known_builtin(table, builtin->which);
    const uint32_t place = module->entry.stage + (builtin->space == SPACE_OUTPUT ? STAGE_COUNT : 0);
    if (!(known->places >> place & 1)) {
        refuse_builtin(module, builtin->which);
    }
    const Type *scalar = type_scalar(module, known->kind, known->kind == TYPE_BOOL ? 1 : 32);
    builtin->type = type_vector(module, scalar, known->count);
    builtin->name = builtin->name ? builtin->name : known->name;
    return known;
}

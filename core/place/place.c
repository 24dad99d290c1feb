#include "core/place/state.h"

void place_reserve(Placer *placer, uint32_t more)
{
    const uint32_t old = placer->capacity;
    const uint32_t needed = placer->module->node_count + more;
    if (old && needed <= old) {
        return;
    }
    Arena *arena = placer->module->arena;
    Placement *placement = placer->placement;
    const size_t capacity = placer->capacity = needed + (old ? needed / 2 : needed / 16 + 1);
    placement->verdicts = arena_copy(arena, placement->verdicts, old, capacity);
    memset(placement->verdicts + old, 0, capacity - old);
    placement->positions = arena_copy(arena, placement->positions, old * sizeof(Position),
                                      capacity * sizeof(Position));
    memset(placement->positions + old, 0, (capacity - old) * sizeof(Position));
    placement->links = arena_copy(arena, (const void *)placement->links, old * sizeof(Node *),
                                  capacity * sizeof(Node *));
}

/* The variables that lowering added, and that something still uses. */
static uint32_t count_introduced(const Placer *placer)
{
    const NodeList *locals = &placer->function->locals;
    uint32_t count = 0;
    for (uint32_t i = 0; i < locals->count; i++) {
        count += !is_authors(locals->items[i]) && state_of(placer, locals->items[i])->uses;
    }
    return count;
}

static void close_reasons(Placer *placer)
{
    for (uint32_t i = 0; i < placer->open_reasons.count; i++) {
        Why *why = placer->open_reasons.items[i];
        why->cause = placer->states[state_of(placer, why->cause)->anchor].node;
    }
    placer->open_reasons.count = 0;
}

static void place_function(Placer *placer, const Settings *settings, LanguageCounts *counts)
{
    place_survey(placer);
    const uint32_t introduced = count_introduced(placer);

    placer->records_reasons = false;
    uint32_t naive = place_choose_fates(placer, BAKE_LOADS).temporaries;
    naive += place_count_far_uses(placer);

    placer->records_reasons = settings->lists_temporaries;
    const LanguageCounts named = place_choose_fates(placer, settings->bake);
    const LanguageCounts carried = place_carry(placer, settings->spill);
    counts->scope_spills += carried.scope_spills;
    counts->spills_avoided += carried.spills_avoided;
    counts->temporaries += introduced + named.temporaries + carried.temporaries;
    counts->temporaries_avoided +=
        (int32_t)naive - (int32_t)(named.temporaries + carried.temporaries);
    counts->locals += introduced + named.locals + carried.temporaries + place_declare(placer);
    close_reasons(placer);
}

const Placement *place(Module *module, const Settings *settings, bool assigns_parameters,
                       LanguageCounts *counts)
{
    char *mark = arena_mark(module->scratch);
    Placer placer = {
        .placement = ARENA_NEW(module->arena, Placement),
        .module = module,
        .assigns_parameters = assigns_parameters,
        .scopes = arena_take(module->scratch, module->label_count * sizeof(Scope)),
    };
    place_reserve(&placer, 0);
    *counts = (LanguageCounts){0};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        placer.function = module->functions.items[i];
        place_function(&placer, settings, counts);
    }
    place_merge_parameters(&placer, counts);
    arena_rewind(module->scratch, mark);
    return placer.placement;
}

bool place_why(const Placement *placement, const Node *value, Why *why)
{
    const Node *carried = map_find(&placement->carried, value->id, 0);
    value = carried ? carried : value;
    if (value->op == OP_VARIABLE) {
        *why = (Why){.reason = value->variable->reason};
        return !is_authors(value);
    }
    *why = *(const Why *)map_find(&placement->reasons, value->id, 0);
    why->is_carried = carried != NULL;
    return !(value->flags & NODE_AUTHORED);
}

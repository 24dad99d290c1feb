#include "core/place/state.h"

/* The variables that lowering added, and that something still uses. */
static uint32_t count_introduced(const Placement *placement)
{
    const Module *module = placement->module;
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const NodeList *locals = &module->functions.items[i]->locals;
        for (uint32_t j = 0; j < locals->count; j++) {
            const Node *variable = locals->items[j];
            count += !is_authors(variable) && node_state(placement, variable)->uses;
        }
    }
    return count;
}

const Placement *place(Module *module, const Settings *settings, bool assigns_parameters,
                       LanguageCounts *counts)
{
    Placement *placement = ARENA_NEW(module->arena, Placement);
    placement->module = module;
    placement->assigns_parameters = assigns_parameters;
    placement->nodes = ARENA_ARRAY(module->arena, NodeState, module->node_count);
    ir_summarise(module);
    place_survey(placement);
    const uint32_t introduced = count_introduced(placement);

    uint32_t naive = place_choose_fates(placement, BAKE_LOADS).temporaries;
    naive += place_carry(placement, SPILL_PER_USE, false).temporaries;

    if (settings->lists_temporaries) {
        placement->reasons = ARENA_NEW(module->arena, Map);
        placement->carried = ARENA_NEW(module->arena, Map);
    }
    const LanguageCounts named = place_choose_fates(placement, settings->bake);
    *counts = place_carry(placement, settings->spill, true);
    counts->temporaries += named.temporaries;
    counts->temporaries_avoided = (int32_t)naive - (int32_t)counts->temporaries;
    counts->temporaries += introduced;
    counts->locals = counts->temporaries + named.locals - named.temporaries;
    place_declare(placement, counts);
    return placement;
}

Fate place_fate(const Placement *placement, const Node *node)
{
    return (Fate)node_state(placement, node)->fate;
}

bool place_is_reachable(const Placement *placement, const Node *node)
{
    return node_state(placement, node)->history != NULL;
}

bool place_why(const Placement *placement, const Node *value, Why *why)
{
    const Node *carried = map_find(placement->carried, value->id, 0);
    value = carried ? carried : value;
    if (value->op == OP_VARIABLE) {
        *why = (Why){.reason = value->variable->reason};
        return !is_authors(value);
    }
    *why = *(const Why *)map_find(placement->reasons, value->id, 0);
    why->cause = why->cause ? node_state(placement, why->cause)->anchor : NULL;
    why->is_carried = carried != NULL;
    return !(value->flags & NODE_AUTHORED);
}

const Node *place_holder(const Placement *placement, const Node *value)
{
    const Node *store = value->op == OP_VARIABLE ? node_state(placement, value)->anchor : NULL;
    return store && node_state(placement, store)->fate == FATE_NONE ? store->args[1] : value;
}

const Node *place_next_declared(const Placement *placement, const Node *node)
{
    return node_state(placement, node)->next_declared;
}

bool place_declares(const Placement *placement, const Node *store)
{
    return store->op == OP_STORE && store->args[0]->op == OP_VARIABLE &&
           node_state(placement, store->args[0])->anchor == store;
}

bool place_ends_within(const Placement *placement, const Node *variable, const Node *construct)
{
    return node_state(placement, variable)->last_use <
           node_state(placement, construct->next)->position;
}

/* Where the host binds each resource. Metal has one table of buffers, one of textures and one of
 * samplers, and no sets. docs/reference/languages.md gives the rules. */
#ifndef CORE_LOWER_MSL_RESOURCES_H
#define CORE_LOWER_MSL_RESOURCES_H

#include "core/ir/ir.h"
#include "core/shaderstat.h"

typedef struct MslResource MslResource;

struct MslResource {
    const Node *variable; /* NULL for the buffer of sizes, and for that of arguments */
    /* What the host binds, and where. Past the slots, the index is an id among the arguments. */
    MslBinding binding;
    uint32_t count;   /* of the indices that it takes */
    bool is_table;    /* an array in an argument buffer of its own */
    bool is_argument; /* a member of the argument buffer that holds what found no slot */
    bool is_written, is_coherent;
    const MslResource *alias_of; /* the one that it shares its binding and its place with */
};

typedef struct {
    LIST(MslResource *) all;        /* by set and binding, and then the two below */
    MslResource *sizes, *arguments; /* or NULL */
    Map by_variable;                /* by id */
} MslResources;

/* Also removes the operations that begin and end an interlock. */
MslResources msl_assign_resources(Module *module, const Settings *settings);

/* NULL for a variable that is no resource. */
static inline const MslResource *msl_resource_of(const MslResources *resources,
                                                 const Node *variable)
{
    return map_find(&resources->by_variable, variable->id, 0);
}

/* The same, but for an alias what it stands for. */
const MslResource *msl_bound_resource(const MslResources *resources, const Node *variable);

/* The place of a storage buffer's size in the buffer of sizes. */
uint32_t msl_size_index(const MslResource *resource);

#endif

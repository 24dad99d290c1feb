/* What the files of reflection share: how an entry point uses its variables, and its inputs and
 * outputs taken apart into what single locations hold. Errors leave by the module's failure. */
#ifndef ANALYZER_REFLECT_SURVEY_H
#define ANALYZER_REFLECT_SURVEY_H

#include "analyzer/reflect/reflect.h"
#include "core/ir/ir.h"

typedef struct {
    bool is_used;
    bool is_used_whole;    /* other than by picking a member */
    uint64_t members;      /* bit i for each member i that is picked; the last for all the rest */
    uint64_t least_length; /* that its constant indices need */
} Usage;

/* A scalar or a vector within an input or output. */
typedef struct {
    const Node *variable;
    const Type *type;
    const uint32_t *path; /* the indices that lead to it from the variable's varying_type */
    uint32_t depth;
    uint32_t location, component;
    uint32_t flags; /* the DecorationFlags of all on the way */
} Leaf;

typedef LIST(Leaf) LeafList;

typedef struct {
    Module *module;
    Reflection *reflection;
    Usage *usages;     /* by a variable's id */
    LeafList varyings; /* between the shader and its partner, variable by variable */
    Map builtins;      /* the types of those that are used, by SpvBuiltIn */
} Survey;

/* Fills in the bindings, push constants, input attachments and shared memory. */
void reflect_resources(Survey *survey);

/* Fills in the attributes, colours and needs, and the survey's varyings and built-ins. */
void reflect_interface(Survey *survey);

/* The partner, as SPIR-V 1.0 of `size` bytes. */
const uint32_t *partner_words(const Survey *survey, size_t *size);

/* The type of an input or output for one vertex. */
const Type *varying_type(const Node *variable);

/* The type of a built-in that is used, or NULL. */
const Type *used_builtin(const Survey *survey, SpvBuiltIn builtin);

/* A format that every device can render to, for texels of this kind. */
VkFormat attachment_format(const Type *scalar);

/* The slot with this index, which is added in its place if it is new. */
Slot *slot_at(Arena *arena, SlotList *slots, uint32_t index);

static inline const char *variable_label(const Node *variable)
{
    return variable->name ? variable->name : "without a name";
}

static inline uint64_t member_bit(uint32_t index)
{
    return (uint64_t)1 << (index < 63 ? index : 63);
}

#endif

/* Memory that invocations share, and descriptors that differ between them. SPIR-V may say of one
 * access or barrier what the languages can say only of a variable, or of an index. */
#ifndef CORE_LOWER_SHARING_H
#define CORE_LOWER_SHARING_H

#include "core/ir/barrier.h"
#include "core/ir/effects.h"

/* Spreads NODE_NON_UNIFORM from what is accessed back to the steps that pick its descriptor, and
 * from an index to its step. Gives a variable, or a block behind an address, the IS_COHERENT and
 * IS_VOLATILE of each access to it. */
void lower_access_marks(Module *module);

/* Under Vulkan's memory model a barrier or an atomic can publish plain accesses. If one does, all
 * storage buffers and images become IS_COHERENT. With `groups_are_coherent`, the language needs
 * that only for what reaches other workgroups. */
void mark_published_memory(Module *module, bool groups_are_coherent);

/* Turns the initial values of workgroup variables into stores and a barrier. */
void lower_workgroup_initializers(Module *module);

/* Whether an access through a pointer, or the memory that it reaches, is coherent or volatile. */
static inline bool needs_coherence(const Node *access)
{
    return (access->flags & (NODE_COHERENT | NODE_VOLATILE)) ||
           (ir_pointer_flags(access->args[0]) & (IS_COHERENT | IS_VOLATILE));
}

#endif

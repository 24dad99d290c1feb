#include "core/lower/wgsl/lower_wgsl.h"

static bool is_bound(const Node *global)
{
    const Space space = global->type->space;
    return space == SPACE_HANDLE || space == SPACE_UNIFORM || space == SPACE_STORAGE ||
           space == SPACE_PUSH_CONSTANT;
}

static bool take_binding(Module *module, Map *taken, Node *global)
{
    const Decorations *decorations = &global->variable->decorations;
    void **owner = map_slot(module->arena, taken, decorations->set, decorations->binding);
    *owner = *owner ? *owner : global;
    return *owner == global;
}

/* Samplers go second: in Vulkan one may share its binding with a texture, and then it moves. */
void wgsl_assign_bindings(Module *module)
{
    Map taken = {0};
    for (int samplers = 0; samplers < 2; samplers++) {
        for (uint32_t i = 0; i < module->globals.count; i++) {
            Node *global = module->globals.items[i];
            Decorations *decorations = &global->variable->decorations;
            if (!is_bound(global) || (ir_pointee(global)->kind == TYPE_SAMPLER) != samplers) {
                continue;
            }
            if (global->type->space == SPACE_PUSH_CONSTANT) {
                decorations->set = PUSH_CONSTANT_GROUP;
                decorations->binding = PUSH_CONSTANT_BINDING;
            } else if (!(decorations->flags & HAS_BINDING)) {
                UNSUPPORTED(module, "a resource that has no binding");
            }
            if (samplers && !take_binding(module, &taken, global)) {
                decorations->binding += SAMPLER_BINDING_OFFSET;
            }
            if (!take_binding(module, &taken, global) || decorations->binding > INT32_MAX ||
                decorations->set > INT32_MAX) {
                UNSUPPORTED(module, "two resources that share a binding");
            }
        }
    }
}

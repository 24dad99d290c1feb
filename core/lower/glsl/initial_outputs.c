/* An output's declaration cannot hold an initial value, so `main` stores it. */
#include "core/ir/barrier.h"
#include "core/lower/glsl/interface.h"
#include "core/lower/glsl/lower_glsl.h"

static Node *build_invocation_id(const Builder *start)
{
    Module *module = start->module;
    return build_load(
        start, ir_new_builtin(module, SPACE_INPUT, type_i32(module), SpvBuiltInInvocationId, NULL));
}

static void store_initial_value(const Builder *start, Node *output)
{
    Node *value = output->variable->initializer;
    output->variable->initializer = NULL;
    if (start->module->entry.stage == STAGE_MESH) {
        UNSUPPORTED(start->module, "initial values of a mesh shader's outputs");
    }
    if (glsl_is_arrayed(start->module, output)) {
        Node *index = build_invocation_id(start);
        output = build_element(start, output, index);
        value = BUILD(start, OP_EXTRACT_DYNAMIC, value->type->element, value, index);
    }
    build_store(start, output, value);
}

void glsl_store_initial_outputs(Module *module)
{
    const Builder start = builder_at_start(module, module->entry.function);
    const NodeList *interface = &module->entry.interface;
    bool has_stored = false;
    for (uint32_t i = 0; i < interface->count; i++) {
        Node *variable = interface->items[i];
        if (variable->type->space == SPACE_OUTPUT && variable->variable->initializer) {
            store_initial_value(&start, variable);
            has_stored = true;
        }
    }
    /* The invocations of a patch share their outputs. */
    if (has_stored && module->entry.stage == STAGE_TESSELLATION_CONTROL) {
        build_workgroup_barrier(&start, SpvScopeInvocation, 0);
    }
}

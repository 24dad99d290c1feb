#include "core/lower/glsl/interface.h"

#include "core/ir/effects.h"
#include "core/lower/glsl/lower_glsl.h"

/* No stage has a tenth as many locations. */
#define MAX_INTERFACE_LEAVES 65536

static bool is_patch(const Node *variable)
{
    const Type *type = type_without_arrays(ir_pointee(variable));
    const bool has_members = type->kind == TYPE_STRUCT && type->count;
    return (variable->variable->decorations.flags |
            (has_members ? type->members[0].decorations.flags : 0)) &
           IS_PATCH;
}

bool glsl_is_arrayed(const Module *module, const Node *variable)
{
    const Decorations *decorations = &variable->variable->decorations;
    const Space space = variable->type->space;
    const Stage stage = module->entry.stage;
    if (!is_stage_space(space) || ir_pointee(variable)->kind != TYPE_ARRAY || is_patch(variable)) {
        return false;
    }
    if ((decorations->flags & HAS_BUILTIN) &&
        glsl_builtin(module, decorations->builtin, space).group == BUILTIN_ALONE) {
        return false;
    }
    if (space == SPACE_OUTPUT) {
        return stage == STAGE_TESSELLATION_CONTROL || stage == STAGE_MESH;
    }
    return (stage >= STAGE_TESSELLATION_CONTROL && stage <= STAGE_GEOMETRY) ||
           (decorations->flags & IS_PER_VERTEX);
}

bool glsl_is_block(const Node *variable)
{
    const Type *type = type_without_arrays(ir_pointee(variable));
    const Space space = variable->type->space;
    if (type->kind != TYPE_STRUCT || !is_stage_space(space)) {
        return is_buffer_space(space) || (space == SPACE_WORKGROUP && type->is_block);
    }
    /* Only a block's members can have qualifiers. */
    uint32_t flags = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        flags |= type->members[i].decorations.flags;
    }
    return type->is_block || (flags & ~(uint32_t)(HAS_OFFSET | IS_ROW_MAJOR));
}

/* Whether GLSL can load and store all of what a pointer points at. */
static bool has_value(const Module *module, const Node *pointer)
{
    const Type *type = ir_pointee(pointer);
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT) {
        return true;
    }
    if (pointer->type->space == SPACE_PHYSICAL) {
        return ir_is_step(pointer) || !type->is_block;
    }
    const Node *root = pointer;
    while (root->op == OP_ELEMENT) {
        root = root->args[0];
    }
    return !glsl_builtin_at(pointer) &&
           (root->op != OP_VARIABLE ||
            (!glsl_is_block(root) && !(root == pointer && glsl_is_arrayed(module, root))));
}

static bool must_split(const Module *module, const Node *pointer)
{
    const Type *type = ir_pointee(pointer);
    if (has_value(module, pointer)) {
        return false;
    }
    if (type->kind == TYPE_ARRAY && type->leaves > MAX_INTERFACE_LEAVES) {
        UNSUPPORTED(module, "copying an interface array of more than %d values",
                    MAX_INTERFACE_LEAVES);
    }
    return true;
}

static Node *split_access(const Builder *builder, Node *node, void *context)
{
    (void)context;
    return lower_by_parts(builder, node, &(Splitting){must_split, .may_loop = false});
}

static bool lacks_value(const Module *module, const Node *access)
{
    return !has_value(module, access->args[0]);
}

void glsl_lower_interface(Module *module)
{
    NodeSearch search;
    ir_start_search(&search, module, OPS(OP_LOAD, OP_STORE));
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ir_search(&search, module->functions.items[i]);
        if (search_has(&search, lacks_value)) {
            ir_rewrite_found(&search, module->functions.items[i], split_access, NULL);
        }
    }
}

void glsl_keep_sample_rate(Module *module)
{
    const Entry *entry = &module->entry;
    if (!ir_asks_for_samples(entry, &entry->interface)) {
        return;
    }
    /* GLSL's built-ins cannot be qualified. */
    for (uint32_t i = 0; i < module->globals.count; i++) {
        uint32_t *flags = &module->globals.items[i]->variable->decorations.flags;
        *flags &= *flags & HAS_BUILTIN ? ~(uint32_t)IS_PER_SAMPLE : UINT32_MAX;
    }
    if (!ir_asks_for_samples(entry, &module->globals)) {
        Node *index =
            ir_new_builtin(module, SPACE_INPUT, type_i32(module), SpvBuiltInSampleId, NULL);
        const Builder start = builder_at_start(module, entry->function);
        build_load(&start, index)->flags |= NODE_VOLATILE;
    }
}

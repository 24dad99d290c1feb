#include "core/lower/hlsl/lower_hlsl.h"
#include "core/lower/hlsl/memory.h"
#include "core/lower/sharing.h"

bool hlsl_is_by_offset(const Node *pointer)
{
    const Space space = pointer->type->space;
    return space == SPACE_STORAGE || space == SPACE_PHYSICAL ||
           (hlsl_is_constant_buffer(pointer) && (ir_pointer_flags(pointer) & IS_TIGHT));
}

/* What the innermost member says of the matrices in it. */
static Decorations matrix_layout(const Node *pointer)
{
    while (pointer->op == OP_ELEMENT) {
        pointer = pointer->args[0];
    }
    return pointer->op == OP_MEMBER
               ? ir_pointee(pointer->args[0])->members[pointer->literal].decorations
               : (Decorations){0};
}

/* Whether a pointer is to a column whose components lie a row apart. */
static bool is_scattered(const Node *pointer)
{
    return pointer->op == OP_ELEMENT && ir_pointee(pointer->args[0])->kind == TYPE_MATRIX &&
           (matrix_layout(pointer).flags & IS_ROW_MAJOR);
}

uint32_t hlsl_stride(const Node *step)
{
    const Type *whole = ir_pointee(step->args[0]);
    if (whole->kind == TYPE_ARRAY) {
        return whole->stride;
    }
    const bool is_across =
        whole->kind == TYPE_MATRIX ? !is_scattered(step) : is_scattered(step->args[0]);
    return is_across ? matrix_layout(step).matrix_stride : whole->bits / 8;
}

Location hlsl_locate(const Node *pointer)
{
    Location location = {.steps_by_register = true};
    for (; ir_is_step(pointer) && !ir_picks_descriptor(pointer); pointer = pointer->args[0]) {
        if (pointer->op == OP_MEMBER) {
            location.offset +=
                ir_pointee(pointer->args[0])->members[pointer->literal].decorations.offset;
        } else if (pointer->args[1]->op == OP_CONSTANT) {
            location.offset += pointer->args[1]->bits * hlsl_stride(pointer);
        } else {
            location.is_dynamic = true;
            location.steps_by_register &= hlsl_stride(pointer) % REGISTER_SIZE == 0;
        }
    }
    location.start = pointer;
    return location;
}

static bool must_split(const Module *module, const Node *pointer)
{
    (void)module;
    const Type *type = ir_pointee(pointer);
    if (!hlsl_is_by_offset(pointer)) {
        return hlsl_is_constant_buffer(pointer) &&
               (pointer->op == OP_VARIABLE || ir_picks_descriptor(pointer));
    }
    if (type->kind != TYPE_VECTOR || is_scattered(pointer)) {
        return type_is_composite(type);
    }
    const Location location = hlsl_locate(pointer);
    return hlsl_is_constant_buffer(pointer) &&
           (!location.steps_by_register || type->bits != 32 ||
            location.offset % REGISTER_SIZE + type->count * sizeof(uint32_t) > REGISTER_SIZE);
}

/* A declaration is all that can say that a buffer is written, or is coherent. Only a writable view
 * can be coherent. */
static void note_access(const Node *node)
{
    Node *root = ir_pointer_root(node->args[0]);
    if (root->op != OP_VARIABLE || root->type->space != SPACE_STORAGE) {
        return;
    }
    uint32_t *flags = &root->variable->decorations.flags;
    const bool is_coherent = needs_coherence(node);
    *flags |= is_coherent ? IS_COHERENT : 0;
    *flags &= is_coherent || ir_is(node, OP_WRITES) ? ~(uint32_t)IS_NON_WRITABLE : UINT32_MAX;
}

static Node *lower_access(const Builder *builder, Node *node, void *context)
{
    (void)context;
    if (!points_outside(node->args[0])) {
        return NULL;
    }
    note_access(node);
    return lower_by_parts(builder, node, &(Splitting){must_split, .may_loop = true});
}

void hlsl_lower_buffers(Module *module)
{
    Map packings = {0};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const Node *global = module->globals.items[i];
        const Type *block = type_without_arrays(ir_pointee(global));
        uint32_t *flags = &global->variable->decorations.flags;
        if (hlsl_is_constant_buffer(global)) {
            *flags |= hlsl_pack(module, &packings, global) == PACKED_AS_REGISTERS ? IS_TIGHT : 0;
        } else if (global->type->space == SPACE_STORAGE) {
            uint32_t common = IS_NON_WRITABLE;
            for (uint32_t j = 0; j < block->count; j++) {
                common &= block->members[j].decorations.flags;
            }
            *flags |= common;
        }
    }
    ir_rewrite_ops(module, OPS_AND(OP_IS_ATOMIC, OP_LOAD, OP_STORE), lower_access, NULL);
}

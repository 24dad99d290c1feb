/* Atomics and barriers. HLSL's atomics are statements that must name their memory, so one whose
 * value is used becomes a helper function for that memory. */
#include "core/ir/barrier.h"
#include "core/ir/effects.h"
#include "core/print/hlsl/writer.h"

typedef struct {
    const char *name;    /* after Interlocked; NULL if HLSL lacks it */
    const char *combine; /* what a loop of exchanges does in its place */
} Atomic;

static const Atomic atomics[OP_COUNT] = {
    [OP_ATOMIC_LOAD] = {"Or", NULL},
    [OP_ATOMIC_STORE] = {"Exchange", NULL},
    [OP_ATOMIC_EXCHANGE] = {"Exchange", NULL},
    [OP_ATOMIC_COMPARE_EXCHANGE] = {"CompareExchange", NULL},
    [OP_ATOMIC_ADD] = {"Add", NULL},
    [OP_ATOMIC_S_MIN] = {"Min", "min("},
    [OP_ATOMIC_U_MIN] = {"Min", "min("},
    [OP_ATOMIC_S_MAX] = {"Max", "max("},
    [OP_ATOMIC_U_MAX] = {"Max", "max("},
    [OP_ATOMIC_AND] = {"And", NULL},
    [OP_ATOMIC_OR] = {"Or", NULL},
    [OP_ATOMIC_XOR] = {"Xor", NULL},
    [OP_ATOMIC_F_ADD] = {NULL, "("},
    [OP_ATOMIC_F_MIN] = {NULL, "min("},
    [OP_ATOMIC_F_MAX] = {NULL, "max("},
};

/* The type as which HLSL sees the memory. glslang knows a buffer's words only as unsigned. */
static const Type *memory_type(Module *module, const Node *node)
{
    const Space space = node->args[0]->type->space;
    const Type *type = ir_pointee(node->args[0]);
    const bool is_exchange = node->op == OP_ATOMIC_EXCHANGE || node->op == OP_ATOMIC_STORE;
    if (space != SPACE_STORAGE && space != SPACE_WORKGROUP && space != SPACE_IMAGE &&
        space != SPACE_TASK_PAYLOAD) {
        UNSUPPORTED(module, "atomics on %s memory", space_name(space));
    }
    if (!type_is_scalar(type) || type->bits < 32 ||
        (type->kind == TYPE_FLOAT &&
         (type->bits != 32 || (space != SPACE_STORAGE && !is_exchange)))) {
        UNSUPPORTED(module, "atomics on small numbers, doubles, and floats outside buffers");
    }
    return space == SPACE_STORAGE ? type_scalar(module, TYPE_UINT, type->bits) : type;
}

/* The call up to its first value. */
static void write_head(Printer *printer, Helper *helper, const Node *pointer, const char *name)
{
    const bool is_buffer = pointer->type->space == SPACE_STORAGE;
    if (is_buffer) {
        hlsl_write_chain(printer, helper, hlsl_locate(pointer).start);
    }
    print(printer, is_buffer ? ".Interlocked" : "Interlocked");
    print(printer, name);
    print(printer, is_buffer && ir_pointee(pointer)->bits == 64 ? "64(" : "(");
    if (is_buffer) {
        hlsl_write_argument(printer, helper, (Argument){pointer, true});
    } else if (pointer->op == OP_TEXEL_POINTER) {
        const Type *image = ir_pointee(pointer->args[0]);
        if (!hlsl_has_scalar_texels(image) || image->image.multisampled) {
            UNSUPPORTED(printer->module, "atomics on images that are multisampled or formatless");
        }
        hlsl_write_chain(printer, helper, pointer->args[0]);
        print_char(printer, '[');
        hlsl_write_argument(printer, helper, (Argument){pointer->args[1], false});
        print_char(printer, ']');
    } else {
        hlsl_write_chain(printer, helper, pointer);
    }
    print(printer, ", ");
}

/* Opens a change of type that keeps the bits. Returns what closes it. */
static const char *open_cast(Printer *printer, const Type *from, const Type *to)
{
    if (from == to) {
        return "";
    }
    const bool has_float = from->kind == TYPE_FLOAT || to->kind == TYPE_FLOAT;
    print(printer, has_float ? "as" : "");
    print_type(printer, to);
    print_char(printer, '(');
    return ")";
}

static void write_value(Printer *printer, Helper *helper, const Node *value, const Type *type)
{
    const char *end = open_cast(printer, value->type, type);
    hlsl_write_argument(printer, helper, (Argument){value, false});
    print(printer, end);
}

static void write_letter(Printer *printer, const char *letter, const Type *from, const Type *to)
{
    const char *end = open_cast(printer, from, to);
    print(printer, letter);
    print(printer, end);
}

static void write_native(Printer *printer, Helper *helper, const Node *node, const Type *memory)
{
    write_head(printer, helper, node->args[0], atomics[node->op].name);
    if (node->op == OP_ATOMIC_LOAD) {
        print_zero(printer, memory);
    }
    /* The value to compare with comes first. */
    for (uint32_t i = node->count; i-- > 1;) {
        write_value(printer, helper, node->args[i], memory);
        print(printer, i > 1 ? ", " : "");
    }
    print(printer, helper ? ", z);\n" : ")");
}

static void write_loop(Printer *printer, Helper *helper, const Node *node, const Type *memory,
                       const Type *working)
{
    c_print_plain_declarator(printer, memory, "y;\ndo {\n    y = z;\n    ");
    write_head(printer, helper, node->args[0], "CompareExchange");
    print(printer, "y, ");
    const char *end = open_cast(printer, working, memory);
    print(printer, atomics[node->op].combine);
    write_letter(printer, "y", memory, working);
    print(printer, node->op == OP_ATOMIC_F_ADD ? " + " : ", ");
    write_value(printer, helper, node->args[1], working);
    print(printer, end);
    print(printer, "), z);\n} while (z != y);\n");
}

void hlsl_write_atomic(Printer *printer, const Node *node, uint32_t forms)
{
    Module *module = printer->module;
    const Node *pointer = node->args[0];
    if (node->op == OP_ATOMIC_LOAD && pointer->type->space == SPACE_STORAGE &&
        (ir_pointer_root(pointer)->variable->decorations.flags & IS_NON_WRITABLE)) {
        Node load = *node;
        load.op = OP_LOAD;
        print_operation(printer, &load, OP_LOAD, forms);
        return;
    }
    const Type *memory = memory_type(module, node);
    const TypeKind sign = ir_is(node, OP_SIGNED) ? TYPE_INT : TYPE_UINT;
    const Type *working = ir_is(node, OP_SIGNED | OP_UNSIGNED)
                              ? type_with_kind(module, memory, sign)
                          : atomics[node->op].name ? memory
                                                   : node->type;
    const bool may_drop_value =
        node->op >= OP_ATOMIC_ADD && atomics[node->op].name && working == memory;
    if (may_drop_value && place_fate(printer->placement, node) == FATE_STATEMENT) {
        write_native(printer, NULL, node, memory);
        return;
    }
    Helper helper = hlsl_begin_helper(printer);
    c_print_plain_declarator(printer, memory, working == memory ? "z;\n" : "z = 0;\n");
    if (working == memory) {
        write_native(printer, &helper, node, memory);
    } else {
        write_loop(printer, &helper, node, memory, working);
    }
    if (node->type->kind != TYPE_VOID) {
        print(printer, "return ");
        write_letter(printer, "z", memory, node->type);
        print_char(printer, ';');
    }
    const OpName name = op_name(node->op);
    hlsl_end_helper(printer, &helper, name.text, node->type);
}

Spelling hlsl_barrier_spelling(const Module *module, const Node *node)
{
    static const char *const calls[][2] = {
        {"GroupMemoryBarrier()", "GroupMemoryBarrierWithGroupSync()"},
        {"DeviceMemoryBarrier()", "DeviceMemoryBarrierWithGroupSync()"},
        {"AllMemoryBarrier()", "AllMemoryBarrierWithGroupSync()"},
    };
    const bool waits = node->op == OP_CONTROL_BARRIER;
    if (waits && module->entry.stage == STAGE_TESSELLATION_CONTROL) {
        return spelled_call("// Barrier: the patch's function runs this again");
    }
    const bool has_device = ir_semantics(node) & DEVICE_MEMORY;
    const bool has_group = ir_semantics(node) & WORKGROUP_MEMORY;
    return spelled_call(calls[has_device ? 1 + has_group : 0][waits]);
}

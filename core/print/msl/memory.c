/* Loads and stores, steps into tables, buffer addresses, atomics and barriers. */
#include "core/ir/barrier.h"
#include "core/print/msl/writer.h"

#define RELAXED "memory_order_relaxed"

/* The address of a scalar or vector, as a pointer to `type`. A vector's component has none of its
 * own. `qualifier` ends with a space, or is empty. */
static void write_address(Printer *printer, const Node *pointer, const char *qualifier,
                          const char *type)
{
    const bool is_component =
        pointer->op == OP_ELEMENT && ir_pointee(pointer->args[0])->kind == TYPE_VECTOR;
    const Node *whole = is_component ? pointer->args[0] : pointer;
    text_format(printer->out, "(%s%s %s*)", qualifier, msl_space_name(pointer->type->space), type);
    if (type_is_address(whole->type)) {
        print_value(printer, whole, UP_TO_UNARY);
    } else {
        print_char(printer, '&');
        print_place(printer, whole, FORM_PRIMARY);
    }
    if (is_component) {
        print(printer, " + ");
        print_value(printer, pointer->args[1], UP_TO_PRODUCT);
    }
}

static void write_accessed(Printer *printer, const Node *access, uint32_t forms)
{
    const Type *type = ir_pointee(access->args[0]);
    if (!msl_is_volatile(access)) {
        print_place(printer, access->args[0], forms);
        return;
    }
    if (type_component_kind(type) == TYPE_VOID) {
        UNSUPPORTED(printer->module, "volatile accesses of buffer addresses");
    }
    print_char(printer, '(');
    write_address(printer, access->args[0], "volatile ", printer_type(printer, type));
    print(printer, ")[0]");
}

static void write_load(Printer *printer, const Node *node, uint32_t forms)
{
    if (ir_pointee(node->args[0])->unpacked) {
        print_template(printer, node, "$T(");
        write_accessed(printer, node, FORM_ANY);
        print_char(printer, ')');
    } else {
        write_accessed(printer, node, forms);
    }
}

/* Metal has compound assignments only for scalars and plain vectors. */
static bool may_be_compound(const Node *store)
{
    const Node *value = store->args[1];
    return !ir_pointee(store->args[0])->unpacked && !msl_is_volatile(store) &&
           value->type->kind != TYPE_MATRIX && value->op != OP_VECTOR_TIMES_MATRIX;
}

void msl_write_statement(Printer *printer, const Node *node)
{
    if (node->op == OP_STORE && !may_be_compound(node)) {
        write_accessed(printer, node, FORM_ANY);
        print(printer, " = ");
        print_value(printer, node->args[1], FORM_ANY);
    } else {
        print(printer, node->op == OP_LOAD ? "(void)" : "");
        print_statement(printer, node);
    }
}

static void write_array_length(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const MslResources *resources = &msl_writer(printer)->resources;
    const Node *array = node->args[0];
    const uint32_t offset = ir_pointee(array->args[0])->members[array->literal].decorations.offset;
    const uint32_t stride = ir_pointee(array)->stride;
    if (!stride || node->type->bits != 32) {
        UNSUPPORTED(printer->module, "the length of an array that has no stride, or in 64 bits");
    }
    print(printer, offset ? "(" : "");
    msl_write_resource(printer, resources->sizes);
    print_number(printer, "[", msl_size_index(msl_bound_resource(resources, array->args[0])), "]");
    if (offset) {
        print_number(printer, " - ", offset, "u)");
    }
    print_number(printer, " / ", stride, "u");
}

static void write_offset(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    print_template(printer, node, "($T)((device char*)#0 + long(");
    const Type *index = node->args[1]->type;
    const Node signed_index = {.type = type_with_kind(printer->module, index, TYPE_INT),
                               .args = node->args + 1,
                               .count = 1};
    print_template(printer, &signed_index, "$T($0)");
    print_number(printer, ") * ", node->literal, ")");
}

static void write_operand(Printer *printer, const Node *node, uint32_t forms)
{
    print_value(printer, node->args[0], forms);
}

static Spelling cast_spelling(Printer *printer, const Node *node)
{
    const Type *from = node->args[0]->type;
    if (type_is_address(from) && type_is_address(node->type)) {
        const bool is_same =
            strcmp(printer_type(printer, from), printer_type(printer, node->type)) == 0;
        return is_same ? (Spelling)WRITER(write_operand) : spelled_call("reinterpret_cast<$T>($0)");
    }
    if (type_is_address(from)) {
        return spelled_call(node->op == OP_BITCAST && node->type->kind != TYPE_UINT
                                ? "as_type<$T>(reinterpret_cast<ulong>($0))"
                            : node->type->bits == 64 ? "reinterpret_cast<$T>($0)"
                                                     : "$T(reinterpret_cast<ulong>($0))");
    }
    return spelled_call(from->kind == TYPE_UINT && from->bits == 64 ? "reinterpret_cast<$T>($0)"
                        : node->op == OP_BITCAST ? "reinterpret_cast<$T>(as_type<ulong>($0))"
                                                 : "reinterpret_cast<$T>(ulong($0))");
}

static const char *atomic_name(Op op)
{
    static const char *const names[OP_COUNT] = {
        [OP_ATOMIC_LOAD] = "load",           [OP_ATOMIC_STORE] = "store",
        [OP_ATOMIC_EXCHANGE] = "exchange",   [OP_ATOMIC_COMPARE_EXCHANGE] = "compare_exchange_weak",
        [OP_ATOMIC_INCREMENT] = "fetch_add", [OP_ATOMIC_DECREMENT] = "fetch_sub",
        [OP_ATOMIC_ADD] = "fetch_add",       [OP_ATOMIC_SUB] = "fetch_sub",
        [OP_ATOMIC_S_MIN] = "fetch_min",     [OP_ATOMIC_U_MIN] = "fetch_min",
        [OP_ATOMIC_S_MAX] = "fetch_max",     [OP_ATOMIC_U_MAX] = "fetch_max",
        [OP_ATOMIC_AND] = "fetch_and",       [OP_ATOMIC_OR] = "fetch_or",
        [OP_ATOMIC_XOR] = "fetch_xor",       [OP_ATOMIC_F_ADD] = "fetch_add",
    };
    return names[op];
}

static void write_atomic_address(Printer *printer, const Node *pointer, const Type *type)
{
    write_address(printer, pointer, "",
                  arena_concat(printer->module->arena, "atomic_", printer_type(printer, type)));
}

/* Metal's exchange may fail for no reason, so the helper retries. */
static void write_compare_exchange(Printer *printer, const Node *node)
{
    static const Spelling helper = HELPER(
        "compare_exchange", "$T o = c;\n"
                            "while (!atomic_compare_exchange_weak_explicit(a, &o, b, " RELAXED
                            ", " RELAXED ") && o == c) {}\n"
                            "return o;");
    Module *module = printer->module;
    const Type *atomic = type_wrapping(module, TYPE_ATOMIC, node->type);
    Node pointer = {.type = type_pointer(module, node->args[0]->type->space, atomic)};
    const Node call = {
        .type = node->type, .args = (Node *[]){&pointer, node->args[1], node->args[2]}, .count = 3};
    print(printer, printer_helper(printer, &call, &helper));
    print_char(printer, '(');
    write_atomic_address(printer, node->args[0], node->type);
    print_template(printer, node, ", $1, $2)");
}

static void write_buffer_atomic(Printer *printer, const Node *node, const Type *type)
{
    const TypeKind kind = ir_is(node, OP_SIGNED)     ? TYPE_INT
                          : ir_is(node, OP_UNSIGNED) ? TYPE_UINT
                                                     : type->kind;
    const bool converts = kind != type->kind;
    print_template(printer, node, converts ? "$T(atomic_" : "atomic_");
    print(printer, atomic_name(node->op));
    print(printer, "_explicit(");
    write_atomic_address(printer, node->args[0], type_with_kind(printer->module, type, kind));
    if (node->op == OP_ATOMIC_INCREMENT || node->op == OP_ATOMIC_DECREMENT) {
        print(printer, kind == TYPE_UINT ? ", 1u" : ", 1");
    } else if (node->count > 1) {
        print_template(printer, node,
                       !converts          ? ", $1"
                       : kind == TYPE_INT ? ", int($1)"
                                          : ", uint($1)");
    }
    print(printer, converts ? ", " RELAXED "))" : ", " RELAXED ")");
}

static void write_atomic(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const Type *type = ir_pointee(node->args[0]);
    const Space space = node->args[0]->type->space;
    const bool is_device = space == SPACE_STORAGE || space == SPACE_PHYSICAL;
    if (type->bits != 32 || !type_is_scalar(type) || !atomic_name(node->op)) {
        UNSUPPORTED(printer->module,
                    "atomics that are not 32 bits wide, or take the least or greatest float");
    }
    if (!is_device &&
        (type->kind == TYPE_FLOAT || (space != SPACE_WORKGROUP && space != SPACE_IMAGE))) {
        UNSUPPORTED(printer->module, "atomics on %s memory, or on floats there", space_name(space));
    }
    if (space == SPACE_IMAGE) {
        msl_write_texel_atomic(printer, node, atomic_name(node->op));
    } else if (node->op == OP_ATOMIC_COMPARE_EXCHANGE) {
        write_compare_exchange(printer, node);
    } else {
        write_buffer_atomic(printer, node, type);
    }
}

static void write_memory_flags(Printer *printer, uint32_t semantics)
{
    static const struct {
        uint32_t mask;
        const char *name;
    } kinds[] = {{SpvMemorySemanticsUniformMemoryMask, "mem_flags::mem_device"},
                 {SpvMemorySemanticsWorkgroupMemoryMask, "mem_flags::mem_threadgroup"},
                 {SpvMemorySemanticsImageMemoryMask, "mem_flags::mem_texture"}};
    const char *between = "";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (semantics & kinds[i].mask) {
            print(printer, between);
            print(printer, kinds[i].name);
            between = " | ";
        }
    }
    print(printer, *between ? "" : "mem_flags::mem_none");
}

static void write_barrier(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    if (node->op == OP_CONTROL_BARRIER) {
        print(printer, node->modes[EXECUTION_SCOPE] == SpvScopeSubgroup ? "simdgroup_barrier("
                                                                        : "threadgroup_barrier(");
        write_memory_flags(printer, node->modes[CONTROL_SEMANTICS]);
        print_char(printer, ')');
        return;
    }
    const SpvScope scope = node->modes[SCOPE];
    msl_need(printer, MSL_NEEDS_3_2);
    print(printer, "atomic_thread_fence(");
    write_memory_flags(printer, node->modes[SEMANTICS]);
    print(printer, ", memory_order_seq_cst, thread_scope_");
    print(printer, scope == SpvScopeSubgroup    ? "simdgroup)"
                   : scope == SpvScopeWorkgroup ? "threadgroup)"
                                                : "device)");
}

static Spelling element_spelling(Printer *printer, const Node *node)
{
    const Node *base = node->args[0];
    const MslResource *resource =
        base->op == OP_VARIABLE ? msl_resource_of(&msl_writer(printer)->resources, base) : NULL;
    if (!resource || !msl_bound_resource(&msl_writer(printer)->resources, base)->is_table) {
        return common_spellings[OP_ELEMENT];
    }
    return base->type->space == SPACE_HANDLE ? spelled_call("@0[$1].value")
                                             : (Spelling)PREFIX("*@0[$1].value");
}

Spelling msl_memory_spelling(Printer *printer, const Node *node)
{
    switch (node->op) {
    case OP_LOAD: return printer_fix_spelling(printer, node, OP_LOAD, (Spelling)WRITER(write_load));
    case OP_ELEMENT: return element_spelling(printer, node);
    case OP_ARRAY_LENGTH: return (Spelling)WRITER_OF(write_array_length, PRODUCT);
    case OP_OFFSET: return (Spelling)WRITER_OF(write_offset, UNARY);
    case OP_CONTROL_BARRIER:
    case OP_MEMORY_BARRIER: return (Spelling)WRITER(write_barrier);
    case OP_BITCAST:
    case OP_RETYPE:
    case OP_POINTER_TO_U:
    case OP_U_TO_POINTER:
        return type_is_address(node->type) || type_is_address(node->args[0]->type)
                   ? cast_spelling(printer, node)
                   : (Spelling)NO_SPELLING;
    default:
        return ir_is(node, OP_IS_ATOMIC) ? (Spelling)WRITER(write_atomic) : (Spelling)NO_SPELLING;
    }
}

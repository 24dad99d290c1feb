/* Access chains, and loads and stores by byte offset. */
#include "core/lower/sharing.h"
#include "core/print/hlsl/writer.h"

static void write_index(Printer *printer, Helper *helper, const Node *step)
{
    /* glslang 12 has no way to say it, and would refuse the shader. */
    static const char fallback[] = "#ifndef __hlsl_dx_compiler\n"
                                   "#define NonUniformResourceIndex(index) (index)\n"
                                   "#endif\n";
    const Node *index = step->args[1];
    const bool is_constant = index->op == OP_CONSTANT;
    const bool varies =
        (step->flags & NODE_NON_UNIFORM) && ir_picks_descriptor(step) && !is_constant;
    if (varies) {
        hlsl_declare_once(printer, fallback, SECTION_DIRECTIVES);
    }
    print(printer, varies ? "[NonUniformResourceIndex(" : "[");
    hlsl_write_argument(printer, is_constant ? NULL : helper, (Argument){index, false});
    print(printer, varies ? ")]" : "]");
}

void hlsl_write_chain(Printer *printer, Helper *helper, const Node *pointer)
{
    if (pointer->op == OP_LOAD) {
        hlsl_write_chain(printer, helper, pointer->args[0]);
    } else if (pointer->op == OP_MEMBER) {
        hlsl_write_chain(printer, helper, pointer->args[0]);
        print_char(printer, '.');
        print(printer, printer_member(printer, ir_pointee(pointer->args[0]), pointer->literal));
    } else if (pointer->op == OP_ELEMENT) {
        hlsl_write_chain(printer, helper, pointer->args[0]);
        write_index(printer, helper, pointer);
    } else {
        print_value(printer, pointer, FORM_PRIMARY);
    }
}

static void write_descriptor(Printer *printer, const Node *step, uint32_t forms)
{
    (void)forms;
    hlsl_write_chain(printer, NULL, step);
}

static void write_cbuffer_member(Printer *printer, const Node *step, uint32_t forms)
{
    (void)forms;
    const char *const *names = map_find(&hlsl_writer(printer)->members, step->args[0]->id, 0);
    print(printer, names[step->literal]);
}

/* The terms of a chain's dynamic indices, in units of so many bytes. `is_first` says that nothing
 * is written yet, and the result is the same afterwards. */
static bool write_terms(Printer *printer, const Node *pointer, const Node *start, uint32_t unit,
                        bool is_first)
{
    if (pointer == start) {
        return is_first;
    }
    is_first = write_terms(printer, pointer->args[0], start, unit, is_first);
    if (pointer->op == OP_MEMBER || pointer->args[1]->op == OP_CONSTANT) {
        return is_first;
    }
    const uint32_t factor = hlsl_stride(pointer) / unit;
    print(printer, is_first ? "" : " + ");
    if (pointer->type->space == SPACE_PHYSICAL) {
        print_template(printer, pointer, "uint64_t($1)");
    } else {
        print_value(printer, pointer->args[1], UP_TO_PRODUCT);
    }
    if (factor != 1) {
        print_number(printer, " * ", factor, "");
    }
    return false;
}

static void write_sum(Printer *printer, const Node *pointer, uint32_t unit)
{
    const Location location = hlsl_locate(pointer);
    const bool is_address = pointer->type->space == SPACE_PHYSICAL;
    const uint64_t constant = (is_address ? location.offset : (uint32_t)location.offset) / unit;
    if (is_address) {
        print_value(printer, location.start, UP_TO_SUM);
    }
    const bool is_first = write_terms(printer, pointer, location.start, unit, !is_address);
    if (constant || is_first) {
        print_number(printer, is_first ? "" : " + ", constant, constant > INT32_MAX ? "u" : "");
    }
}

void hlsl_write_offset(Printer *printer, const Node *pointer)
{
    write_sum(printer, pointer, 1);
}

static void write_address(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    if (node->op == OP_OFFSET) {
        print_template(printer, node,
                       node->args[1]->type->bits == 32 ? "?0 + int64_t(int($1))"
                                                       : "?0 + int64_t($1)");
        print_number(printer, " * ", node->literal, "");
    } else {
        hlsl_write_offset(printer, node);
    }
}

/* The function that gives 32 bits this type, with its opening bracket; else nothing. */
static const char *from_word(const Type *type)
{
    const TypeKind kind = type->bits == 32 ? type->scalar->kind : TYPE_UINT;
    return kind == TYPE_FLOAT ? "asfloat(" : kind == TYPE_INT ? "asint(" : "";
}

static void write_registers(Printer *printer, Helper *helper, const Node *block)
{
    hlsl_write_chain(printer, helper, block);
    print(printer, hlsl_is_cbuffer(block) ? "[" : ".registers[");
}

/* A scalar at any offset, `a`. One of 64 bits never crosses from one register to the next. */
static void write_scalar_from_registers(Printer *printer, const Node *node)
{
    const Type *type = node->type;
    const bool is_float = type->kind == TYPE_FLOAT;
    Helper helper = hlsl_begin_helper(printer);
    hlsl_add_argument(printer, &helper, (Argument){node->args[0], true});
    printer_type(printer, type);
    print(printer, "uint4 z = ");
    write_registers(printer, &helper, hlsl_locate(node->args[0]).start);
    print(printer, "a / 16];\nreturn ");
    if (type->bits == 32) {
        print(printer, is_float ? "asfloat(z[a / 4 % 4]);" : "$T(z[a / 4 % 4]);");
    } else if (type->bits == 16) {
        print(printer, is_float ? "$T(f16tof32(z[a / 4 % 4] >> a % 4 * 8));"
                                : "$T(z[a / 4 % 4] >> a % 4 * 8);");
    } else {
        print(printer, is_float ? "asdouble(z[a / 4 % 4], z[a / 4 % 4 + 1]);"
                                : "$T(z[a / 4 % 4] | uint64_t(z[a / 4 % 4 + 1]) << 32);");
    }
    hlsl_end_helper(printer, &helper, "load", type);
}

static void write_register_load(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const Location location = hlsl_locate(node->args[0]);
    const uint32_t count = node->type->count;
    if (node->type->bits != 32 || !location.steps_by_register) {
        write_scalar_from_registers(printer, node);
        return;
    }
    const char *conversion = from_word(node->type);
    print(printer, conversion);
    write_registers(printer, NULL, location.start);
    write_sum(printer, node->args[0], REGISTER_SIZE);
    print(printer, count < 4 ? "]." : "]");
    text_add_bytes(printer->out, &"xyzw"[location.offset % REGISTER_SIZE / 4], count % 4);
    print(printer, *conversion ? ")" : "");
}

/* Up to the end of the offset. */
static void write_buffer_method(Printer *printer, Helper *helper, const Node *node)
{
    const Type *type = ir_pointee(node->args[0]);
    hlsl_write_chain(printer, helper, hlsl_locate(node->args[0]).start);
    print(printer, node->op == OP_STORE ? ".Store" : ".Load");
    if (type->bits != 32) {
        print_char(printer, '<');
        print_type(printer, type);
        print_char(printer, '>');
    } else if (type->count > 1) {
        text_add_unsigned(printer->out, type->count);
    }
    print_char(printer, '(');
    hlsl_write_argument(printer, helper, (Argument){node->args[0], true});
}

static void write_buffer_load(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const char *conversion = from_word(node->type);
    print(printer, conversion);
    write_buffer_method(printer, NULL, node);
    print(printer, *conversion ? "))" : ")");
}

/* Whether an expression has an effect, or may change with a store to a buffer. */
static bool is_unrepeatable(const Printer *printer, const Node *value)
{
    if (!printer_is_inline(printer, value)) {
        return false;
    }
    const bool is_read_only =
        value->op == OP_LOAD && (value->args[0]->type->space != SPACE_STORAGE ||
                                 (ir_pointer_flags(value->args[0]) & IS_NON_WRITABLE));
    bool is_found = value->op == OP_CALL || (ir_is(value, OP_READS | OP_ORDERED) && !is_read_only);
    for (uint32_t i = 0; !is_found && i < value->count; i++) {
        is_found = is_unrepeatable(printer, value->args[i]);
    }
    return is_found;
}

/* glslang evaluates a vector anew for each component that it stores. */
static void write_buffer_store(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const Node *value = node->args[1];
    const bool is_converted = *from_word(value->type);
    const bool needs_helper = value->type->kind == TYPE_VECTOR && is_unrepeatable(printer, value);
    Helper own = needs_helper ? hlsl_begin_helper(printer) : (Helper){0};
    Helper *helper = needs_helper ? &own : NULL;
    write_buffer_method(printer, helper, node);
    print(printer, is_converted ? ", asuint(" : ", ");
    hlsl_write_argument(printer, helper, (Argument){value, false});
    print(printer, is_converted ? "))" : ")");
    if (helper) {
        const char *buffer = printer_name(printer, ir_pointer_root(node->args[0]));
        print_char(printer, ';');
        hlsl_end_helper(printer, helper, arena_concat(printer->module->arena, "store_", buffer),
                        node->type);
    }
}

static void write_raw_access(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const bool is_store = node->op == OP_STORE;
    const Type *type = ir_pointee(node->args[0]);
    const uint32_t alignment = type->kind == TYPE_POINTER ? sizeof(uint64_t) : type->bits / 8;
    if (needs_coherence(node)) {
        UNSUPPORTED(printer->module, "volatile or coherent access through a buffer address");
    }
    print(printer, is_store ? "vk::RawBufferStore<" : "vk::RawBufferLoad<");
    print_type(printer, type);
    print_template(printer, node, is_store ? ">($0, $1" : ">($0");
    if (alignment != 4) {
        print_number(printer, ", ", alignment, "");
    }
    print_char(printer, ')');
}

/* glslang gives a byte-address buffer's size in words, so there a second view is asked. */
static const char *declare_size(Printer *printer, const Node *buffer)
{
    const Decorations *decorations = &buffer->variable->decorations;
    const bool is_written = !(decorations->flags & IS_NON_WRITABLE);
    Arena *arena = printer->module->arena;
    const char *own = printer_name(printer, buffer);
    const char *name =
        namer_take(&printer->namer, NAME_GLOBAL, arena_concat(arena, own, "_size"), "");
    const char *view =
        namer_take(&printer->namer, NAME_GLOBAL, arena_concat(arena, own, "_words"), "");
    Text *helpers = &printer->sections[SECTION_HELPERS];
    printer_count_temporary(printer, helpers, "a", REASON_HELPER);
    text_format(helpers,
                "#ifdef __hlsl_dx_compiler\n"
                "uint %s() {\n    uint a;\n    %s.GetDimensions(a);\n    return a;\n}\n"
                "#else\n"
                "%sStructuredBuffer<uint> %s : register(%c%u, space%u);\n",
                name, own, is_written ? "RW" : "", view, is_written ? 'u' : 't',
                decorations->binding, decorations->set);
    printer_count_temporary(printer, helpers, "a", REASON_HELPER);
    text_format(
        helpers,
        "uint %s() {\n    uint2 a;\n    %s.GetDimensions(a.x, a.y);\n    return a.x * 4;\n}\n"
        "#endif\n\n",
        name, view);
    return name;
}

static void write_size(Printer *printer, const Node *buffer)
{
    static const char key[] = "size";
    if (buffer->op != OP_VARIABLE) {
        Helper helper = hlsl_begin_helper(printer);
        print(printer, "uint z;\n");
        hlsl_write_chain(printer, &helper, buffer);
        print(printer, ".GetDimensions(z);\nreturn z;");
        hlsl_end_helper(printer, &helper, key, type_u32(printer->module));
        return;
    }
    void **name = map_slot(printer->module->arena, &hlsl_writer(printer)->declared, (uintptr_t)key,
                           buffer->id);
    *name = *name ? *name : (void *)declare_size(printer, buffer);
    print(printer, *name);
    print(printer, "()");
}

static void write_array_length(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const Location location = hlsl_locate(node->args[0]);
    if (node->args[0]->type->space != SPACE_STORAGE) {
        UNSUPPORTED(printer->module, "the length of an array outside a storage buffer");
    }
    print(printer, location.offset ? "(" : "");
    write_size(printer, location.start);
    if (location.offset) {
        print_number(printer, " - ", location.offset, "u)");
    }
    print_number(printer, " / ", ir_pointee(node->args[0])->stride, "u");
}

Spelling hlsl_memory_spelling(const Node *node)
{
    const Node *pointer = node->args[0];
    const Space space = pointer->type->space;
    if (node->op == OP_ARRAY_LENGTH) {
        return (Spelling)WRITER_OF(write_array_length, PRODUCT);
    }
    if (node->op == OP_LOAD || node->op == OP_STORE) {
        if (!hlsl_is_by_offset(pointer)) {
            return common_spellings[node->op];
        }
        return (Spelling)WRITER(space == SPACE_PHYSICAL ? write_raw_access
                                : space == SPACE_STORAGE
                                    ? (node->op == OP_LOAD ? write_buffer_load : write_buffer_store)
                                    : write_register_load);
    }
    if (space == SPACE_PHYSICAL) {
        return (Spelling)WRITER_OF(write_address, SUM);
    }
    return (Spelling)WRITER(ir_picks_descriptor(node)  ? write_descriptor
                            : hlsl_is_cbuffer(pointer) ? write_cbuffer_member
                                                       : print_access);
}

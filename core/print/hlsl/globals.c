/* Resources, and the other global variables. */
#include "core/print/hlsl/writer.h"

/* What Direct3D lets a constant buffer hold. */
#define MAX_REGISTERS 4096

static void write_register(const Printer *printer, const Node *variable, char kind)
{
    const Decorations *decorations = &variable->variable->decorations;
    print(printer, " : register(");
    print_char(printer, kind);
    text_add_unsigned(printer->out, decorations->binding);
    print_number(printer, ", space", decorations->set, ")");
}

/* GLSL's blocks often have no name of their own. A helper's body may name the variable, as it may
 * a type, so its single letters must not hide it. */
static const char *take_name(Printer *printer, const Node *variable)
{
    const char *wanted =
        variable->name ? variable->name : type_without_arrays(ir_pointee(variable))->name;
    return printer->names[variable->id] = printer_type_name(printer, wanted, "g");
}

/* What follows the type of a resource, or of an array of them. */
static void write_resource_name(Printer *printer, const Node *variable, char kind)
{
    print_char(printer, ' ');
    print(printer, take_name(printer, variable));
    c_print_dimensions(printer, ir_pointee(variable));
    if (kind) {
        write_register(printer, variable, kind);
    }
    print(printer, ";\n");
}

static void write_coherence(const Printer *printer, const Node *variable)
{
    const uint32_t flags = variable->variable->decorations.flags;
    print(printer, flags & (IS_COHERENT | IS_VOLATILE) ? "globallycoherent " : "");
}

static void write_handle(Printer *printer, const Node *variable)
{
    const Type *type = type_without_arrays(ir_pointee(variable));
    char kind = type->kind == TYPE_SAMPLER ? 's' : 't';
    if (type->kind == TYPE_IMAGE && type->image.dim == SpvDimSubpassData) {
        print_number(printer, "[[vk::input_attachment_index(",
                     variable->variable->decorations.attachment, ")]] ");
    } else if (type->kind == TYPE_IMAGE && type->image.storage) {
        hlsl_write_format(printer, type);
        write_coherence(printer, variable);
        kind = 'u';
    }
    print_type(printer, type);
    write_resource_name(printer, variable, kind);
}

static void write_storage_buffer(Printer *printer, const Node *variable)
{
    const bool is_written = !(variable->variable->decorations.flags & IS_NON_WRITABLE);
    if (is_written) {
        write_coherence(printer, variable);
        print(printer, printer->module->has_op[OP_BEGIN_INTERLOCK] ? "RasterizerOrdered" : "RW");
    }
    print(printer, "ByteAddressBuffer");
    write_resource_name(printer, variable, is_written ? 'u' : 't');
}

static uint32_t register_count(Module *module, const Type *block)
{
    const uint64_t count = (hlsl_block_size(module, block) + REGISTER_SIZE - 1) / REGISTER_SIZE;
    if (count > MAX_REGISTERS) {
        UNSUPPORTED(module, "constant buffers of more than %d registers", MAX_REGISTERS);
    }
    return count ? (uint32_t)count : 1;
}

static void write_cbuffer_members(Printer *printer, const Node *variable, bool has_offsets)
{
    Arena *arena = printer->module->arena;
    const Type *block = ir_pointee(variable);
    const char **names = ARENA_ARRAY(arena, const char *, block->count);
    *map_slot(arena, &hlsl_writer(printer)->members, variable->id, 0) = (void *)names;
    for (uint32_t i = 0; i < block->count; i++) {
        const Member *member = &block->members[i];
        const uint32_t offset = member->decorations.offset;
        /* Some compilers wrap each buffer's struct in a block that has only the name. */
        const char *wanted = member->name || block->count > 1 ? member->name : variable->name;
        names[i] = namer_take(&printer->namer, NAME_GLOBAL, wanted, "m");
        print(printer, "    ");
        hlsl_write_buffer_member(printer, member, names[i]);
        if (has_offsets) {
            print_number(printer, " : packoffset(c", offset / REGISTER_SIZE, "");
            print(printer, (const char *const[]){")", ".y)", ".z)", ".w)"}[offset / 4 % 4]);
        }
        print(printer, ";\n");
    }
}

static void write_cbuffer(Printer *printer, const Node *variable, PackingKind packing)
{
    const Type *block = ir_pointee(variable);
    const char *wanted = block->name ? block->name : "Constants";
    print(printer, printer->out->size ? "\ncbuffer " : "cbuffer ");
    print(printer, namer_take(&printer->namer, NAME_GLOBAL, wanted, "Constants"));
    write_register(printer, variable, 'b');
    print(printer, " {\n");
    if (packing == PACKED_AS_REGISTERS) {
        print(printer, "    uint4 ");
        print(printer, take_name(printer, variable));
        print_number(printer, "[", register_count(printer->module, block), "];\n");
    } else {
        write_cbuffer_members(printer, variable, packing == PACKED_BY_OFFSETS);
    }
    print(printer, "};\n");
}

/* glslang overrides the order of the matrices directly in a ConstantBuffer<> with the default. */
static void write_matrix_order(const Printer *printer, const Type *block)
{
    for (uint32_t i = 0; i < block->count; i++) {
        const Member *member = &block->members[i];
        if (type_without_arrays(member->type)->kind == TYPE_MATRIX) {
            print(printer, member->decorations.flags & IS_ROW_MAJOR
                               ? "#pragma pack_matrix(column_major)\n"
                               : "#pragma pack_matrix(row_major)\n");
            return;
        }
    }
}

static void write_constant_buffer(Printer *printer, const Node *variable, PackingKind packing)
{
    Module *module = printer->module;
    const Space space = variable->type->space;
    const Type *block = type_without_arrays(ir_pointee(variable));
    if (packing == PACKED_AS_REGISTERS) {
        const Type *registers = type_array(module, type_vector(module, type_u32(module), 4),
                                           register_count(module, block), REGISTER_SIZE);
        block = hlsl_wrap(module, block->name, registers, "registers");
    }
    write_matrix_order(printer, block);
    print(printer, space == SPACE_PUSH_CONSTANT   ? "[[vk::push_constant]] "
                   : space == SPACE_SHADER_RECORD ? "[[vk::shader_record_ext]] "
                                                  : "");
    print(printer, "ConstantBuffer<");
    print_type(printer, block);
    print_char(printer, '>');
    write_resource_name(printer, variable, space == SPACE_UNIFORM ? 'b' : '\0');
}

static PackingKind packing_of(Printer *printer, const Node *variable)
{
    return variable->variable->decorations.flags & IS_TIGHT
               ? PACKED_AS_REGISTERS
               : hlsl_pack(printer->module, &hlsl_writer(printer)->packings, variable);
}

static void write_global(Printer *printer, const Node *variable)
{
    const Stage stage = printer->module->entry.stage;
    switch (variable->type->space) {
    case SPACE_HANDLE: write_handle(printer, variable); return;
    case SPACE_STORAGE: write_storage_buffer(printer, variable); return;
    case SPACE_UNIFORM:
    case SPACE_PUSH_CONSTANT:
    case SPACE_SHADER_RECORD:
        (hlsl_is_cbuffer(variable) ? write_cbuffer : write_constant_buffer)(
            printer, variable, packing_of(printer, variable));
        return;
    case SPACE_PRIVATE:
    case SPACE_WORKGROUP:
        if (variable->type->space == SPACE_WORKGROUP) {
            take_name(printer, variable);
        }
        print(printer, variable->type->space == SPACE_PRIVATE ? "static " : "groupshared ");
        hlsl_write_variable(printer, variable, variable->variable->initializer);
        break;
    default:
        if (!printer->module->entry.function) {
            UNSUPPORTED(printer->module, "a stage's inputs and outputs without an entry point");
        }
        if (variable->type->space == SPACE_INPUT || variable->type->space == SPACE_OUTPUT ||
            hlsl_is_passed(stage, variable->type->space)) {
            return;
        }
        take_name(printer, variable);
        print(printer, stage == STAGE_TASK ? "groupshared " : "static ");
        hlsl_write_payload(printer, variable);
    }
    print(printer, ";\n");
}

void hlsl_write_globals(Printer *printer)
{
    const NodeList *globals = &printer->module->globals;
    /* A struct must have its padding before anything declares it. */
    for (uint32_t i = 0; i < globals->count; i++) {
        if (hlsl_is_constant_buffer(globals->items[i])) {
            packing_of(printer, globals->items[i]);
        }
    }
    for (uint32_t i = 0; i < globals->count; i++) {
        write_global(printer, globals->items[i]);
    }
    if (printer->module->entry.function) {
        hlsl_write_interface(printer);
    }
}

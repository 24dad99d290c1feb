#include "core/print/hlsl/writer.h"

static const char *scalar_name(const Printer *printer, const Type *type)
{
    static const char *const names[][3] = {
        [TYPE_INT] = {"int16_t", "int", "int64_t"},
        [TYPE_UINT] = {"uint16_t", "uint", "uint64_t"},
        [TYPE_FLOAT] = {"half", "float", "double"},
    };
    if (type->bits == 8) {
        UNSUPPORTED(printer->module, "8-bit numbers");
    }
    return type->kind == TYPE_BOOL ? "bool" : names[type->kind][type->bits / 32];
}

static const char *format_name(SpvImageFormat format)
{
    /* In SPIR-V's order. */
    static const char *const names[] = {
        "unknown", "rgba32f",    "rgba16f",     "r32f",      "rgba8",    "rgba8snorm", "rg32f",
        "rg16f",   "r11g11b10f", "r16f",        "rgba16",    "rgb10a2",  "rg16",       "rg8",
        "r16",     "r8",         "rgba16snorm", "rg16snorm", "rg8snorm", "r16snorm",   "r8snorm",
        "rgba32i", "rgba16i",    "rgba8i",      "r32i",      "rg32i",    "rg16i",      "rg8i",
        "r16i",    "r8i",        "rgba32ui",    "rgba16ui",  "rgba8ui",  "r32ui",      "rgb10a2ui",
        "rg32ui",  "rg16ui",     "rg8ui",       "r16ui",     "r8ui",     "r64ui",      "r64i",
    };
    return names[(size_t)format < COUNT_OF(names) ? format : SpvImageFormatUnknown];
}

/* DXC and glslang each have an attribute of their own, and pass over the other's. */
void hlsl_write_format(Printer *printer, const Type *image)
{
    const SpvImageFormat format = image->image.format;
    const bool is_implied = hlsl_has_scalar_texels(image) || format == SpvImageFormatRgba32f ||
                            format == SpvImageFormatRgba32i || format == SpvImageFormatRgba32ui;
    if (is_implied) {
        return;
    }
    print(printer, "[[vk::image_format(\"");
    print(printer, format_name(format));
    print(printer, "\")]] ");
    if (format != SpvImageFormatUnknown) {
        print(printer, "[[spv::format_");
        print(printer, format == SpvImageFormatR11fG11fB10f ? "r11fg11fb10f" : format_name(format));
        print(printer, "]] ");
    }
}

static const char *normalisation(SpvImageFormat format)
{
    if (format == SpvImageFormatRgba8 ||
        (format >= SpvImageFormatRgba16 && format <= SpvImageFormatR8)) {
        return "unorm ";
    }
    const bool is_signed = format == SpvImageFormatRgba8Snorm ||
                           (format >= SpvImageFormatRgba16Snorm && format <= SpvImageFormatR8Snorm);
    return is_signed ? "snorm " : "";
}

static void add_texture(Printer *printer, Text *name, const Type *type)
{
    static const char *const dims[] = {
        [SpvDim1D] = "Texture1D",  [SpvDim2D] = "Texture2D",
        [SpvDim3D] = "Texture3D",  [SpvDimCube] = "TextureCube",
        [SpvDimBuffer] = "Buffer", [SpvDimSubpassData] = "SubpassInput",
    };
    const ImageShape shape = type->image;
    const bool is_storage = shape.storage && shape.dim != SpvDimSubpassData;
    const bool is_layers = is_storage && shape.dim == SpvDimCube;
    if (is_storage) {
        text_add(name, printer->module->has_op[OP_BEGIN_INTERLOCK] ? "RasterizerOrdered" : "RW");
    }
    text_add(name, dims[is_layers ? SpvDim2D : shape.dim]);
    text_add(name, shape.multisampled ? "MS" : "");
    text_add(name, shape.arrayed || is_layers ? "Array" : "");
    if (is_storage || shape.multisampled || shape.dim == SpvDimBuffer ||
        type->element != type_f32(printer->module)) {
        text_add_char(name, '<');
        text_add(name, is_storage ? normalisation(shape.format) : "");
        text_add(name, printer_type(printer, type->element));
        text_add(name, hlsl_has_scalar_texels(type) ? ">" : "4>");
    }
}

void hlsl_write_buffer_member(Printer *printer, const Member *member, const char *name)
{
    if (type_without_arrays(member->type)->kind == TYPE_MATRIX) {
        print(printer, member->decorations.flags & IS_ROW_MAJOR ? "column_major " : "row_major ");
    }
    c_print_array_declarator(printer, member->type, name);
}

bool hlsl_is_padded(Printer *printer, const Type *type)
{
    const Packing *packing = map_find(&hlsl_writer(printer)->packings, type->id, 0);
    return packing && packing->has_gaps;
}

const Type *hlsl_wrap(Module *module, const char *name, const Type *type, const char *member)
{
    Member *only = ARENA_NEW(module->arena, Member);
    *only = (Member){.type = type, .name = member};
    return type_struct(module, name, only, 1);
}

/* In words and whole registers, which no set of rules moves. */
static void write_padding(const Printer *printer, uint64_t end, uint64_t size)
{
    for (uint64_t at = end - size; at < end;) {
        const uint64_t registers = at % REGISTER_SIZE ? 0 : (end - at) / REGISTER_SIZE;

        print_number(printer, registers ? "    uint4 _pad" : "    uint _pad", at, "");
        if (registers > 1) {
            print_number(printer, "[", registers, "]");
        }
        print(printer, ";\n");
        at += registers ? registers * REGISTER_SIZE : 4;
    }
}

static const char *declare_packed(Printer *printer, const Type *type, const Packing *packing)
{
    const char *name = printer_struct_name(printer, type);
    Text *outer = printer_begin_declaration(printer);
    print(printer, "struct ");
    print(printer, name);
    print(printer, " {\n");
    for (uint32_t i = 0; i < type->count; i++) {
        write_padding(printer, type->members[i].decorations.offset, packing->gaps[i]);
        print(printer, "    ");
        hlsl_write_buffer_member(printer, &type->members[i], printer_member(printer, type, i));
        print(printer, ";\n");
    }
    write_padding(printer, packing->loose, packing->gaps[type->count]);
    print(printer, "};\n\n");
    printer_end_declaration(printer, outer, SECTION_TYPES);
    return name;
}

/* Only a function's result needs an array's type as one word. */
static const char *declare_array(Printer *printer, const Type *type)
{
    const char *wanted = arena_concat(printer->module->arena,
                                      printer_type(printer, type_without_arrays(type)), "_array");
    const char *name = namer_take(&printer->namer, NAME_GLOBAL, wanted, "Array");
    Text *outer = printer_begin_declaration(printer);
    print(printer, "typedef ");
    c_print_array_declarator(printer, type, name);
    print(printer, ";\n\n");
    printer_end_declaration(printer, outer, SECTION_TYPES);
    return name;
}

const char *hlsl_type_name(Printer *printer, const Type *type)
{
    Text name = {.arena = printer->module->arena};
    switch (type->kind) {
    case TYPE_VOID: return "void";
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        text_add(&name, scalar_name(printer, type->scalar));
        text_add_unsigned(&name, type->count);
        if (type->kind == TYPE_MATRIX) {
            text_add_char(&name, 'x');
            text_add_unsigned(&name, type->element->count);
        }
        return text_string(&name);
    case TYPE_ARRAY: return declare_array(printer, type);
    case TYPE_STRUCT: {
        const Packing *packing = map_find(&hlsl_writer(printer)->packings, type->id, 0);
        return packing
                   ? declare_packed(printer, type, packing)
                   : c_declare_struct(printer, type, hlsl_interface_members(printer->module, type));
    }
    case TYPE_IMAGE: add_texture(printer, &name, type); return text_string(&name);
    case TYPE_SAMPLER: return type->image.depth ? "SamplerComparisonState" : "SamplerState";
    case TYPE_ACCELERATION_STRUCTURE: return "RaytracingAccelerationStructure";
    case TYPE_RAY_QUERY: return "RayQuery<RAY_FLAG_NONE>";
    default: break;
    }
    if (type_is_address(type)) {
        return "uint64_t";
    }
    if (!type_is_scalar(type)) {
        UNSUPPORTED(printer->module, "pointers or handles that are kept in variables");
    }
    return scalar_name(printer, type);
}

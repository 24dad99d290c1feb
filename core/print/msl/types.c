/* The names of types, and the declarations of structs. */
#include <stdlib.h>

#include "core/print/msl/writer.h"

const char *msl_space_name(Space space)
{
    switch (space) {
    case SPACE_UNIFORM:
    case SPACE_PUSH_CONSTANT: return "constant";
    case SPACE_STORAGE:
    case SPACE_PHYSICAL: return "device";
    case SPACE_WORKGROUP: return "threadgroup";
    default: return "thread";
    }
}

static const char *scalar_name(const Module *module, const Type *type)
{
    static const char *const integers[2][4] = {{"char", "short", "int", "long"},
                                               {"uchar", "ushort", "uint", "ulong"}};
    if (type->kind == TYPE_BOOL) {
        return "bool";
    }
    if (type->kind != TYPE_FLOAT) {
        return integers[type->kind == TYPE_UINT][__builtin_ctz(type->bits / 8)];
    }
    if (type->bits != 16 && type->bits != 32) {
        UNSUPPORTED(module, "%u-bit floats", type->bits);
    }
    return type->bits == 16 ? "half" : "float";
}

static void add_image_name(Printer *printer, Text *name, const Type *type)
{
    static const char *const dimensions[] = {[SpvDim1D] = "1d",
                                             [SpvDim2D] = "2d",
                                             [SpvDim3D] = "3d",
                                             [SpvDimCube] = "cube",
                                             [SpvDimBuffer] = "_buffer"};
    static const char *const accesses[] = {"", ", access::read", ", access::write",
                                           ", access::read_write"};
    const ImageShape shape = type->image;
    if (shape.dim >= COUNT_OF(dimensions) || !dimensions[shape.dim]) {
        UNSUPPORTED(printer->module, "textures that are members of structs");
    }
    text_add(name, shape.depth ? "depth" : "texture");
    text_add(name, dimensions[shape.dim]);
    text_add(name, shape.multisampled ? "_ms" : "");
    text_add(name, shape.arrayed ? "_array<" : "<");
    text_add(name, printer_type(printer, type->element));
    text_add(name, accesses[shape.access]);
    text_add(name, shape.coherent ? ", memory_coherence_device>" : ">");
    msl_need(printer, shape.coherent ? MSL_NEEDS_3_2 : 0);
}

static const char *struct_name(Printer *printer, const Type *type)
{
    Map *names = &msl_writer(printer)->struct_names;
    const char *name = map_find(names, type->id, 0);
    if (!name) {
        name = printer_struct_name(printer, type);
        *map_slot(printer->module->arena, names, type->id, 0) = (void *)name;
    }
    return name;
}

static const Type *stored_pointee(const Type *address)
{
    return address->element->stored ? address->element->stored : address->element;
}

static void write_member(Printer *printer, const Type *type, uint32_t index)
{
    const Member *member = &type->members[index];
    const char *name = printer_member(printer, type, index);
    if (member->type->kind == TYPE_ARRAY && member->type->count == 0) {
        msl_write_declarator(printer, member->type->element, name);
        print(printer, "[1]");
    } else {
        msl_write_declarator(printer, member->type, name);
    }
    if (member->padding) {
        print(printer, ";\n    char ");
        print(printer, namer_take(&printer->namer, NAME_MEMBER, NULL, "padding"));
        print_number(printer, "[", member->padding, "]");
    }
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* The struct that a member's declaration names, or NULL. */
static const Type *named_struct(const Type *type)
{
    while (type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER) {
        type = type->kind == TYPE_POINTER ? stored_pointee(type) : type->element;
    }
    return type->kind == TYPE_STRUCT ? type : NULL;
}

/* In C++ a member hides a type of its name from the rest of the struct. */
static void name_members(Printer *printer, const Type *type)
{
    const char **types = ARENA_ARRAY(printer->module->arena, const char *, type->count);
    size_t count = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const Type *named = named_struct(type->members[i].type);
        if (named) {
            types[count++] = struct_name(printer, named);
        }
    }
    qsort((void *)types, count, sizeof *types, compare_names);
    const char **names = printer_name_members(printer, type, NAME_MEMBER);
    for (uint32_t i = 0; i < type->count; i++) {
        while (bsearch((const void *)&names[i], (const void *)types, count, sizeof *types,
                       compare_names)) {
            names[i] = namer_take(&printer->namer, NAME_MEMBER, names[i], "m");
        }
    }
}

static const char *define_struct(Printer *printer, const Type *type)
{
    const char *name = struct_name(printer, type);
    /* These come first, so that the scope of members' names stays this struct's for its padding. */
    for (uint32_t i = 0; i < type->count; i++) {
        printer_type(printer, type->members[i].type);
    }
    Text *outer = printer_begin_declaration(printer);
    print(printer, "struct ");
    print(printer, name);
    if (msl_is_interface(printer, type)) {
        msl_write_ports(printer, type);
    } else {
        name_members(printer, type);
        c_print_members(printer, type, write_member);
    }
    print(printer, ";\n\n");
    printer_end_declaration(printer, outer, SECTION_TYPES);
    *map_slot(printer->module->arena, &msl_writer(printer)->declared_structs, type->id, 0) =
        printer;
    return name;
}

static void add_array_name(Text *name, const char *element, uint32_t count)
{
    text_add(name, "array<");
    text_add(name, element);
    text_add(name, ", ");
    text_add_unsigned(name, count ? count : 1);
    text_add_char(name, '>');
}

/* A struct may point at itself, so behind a pointer it is only declared, and defined later. */
static const char *pointee_name(Printer *printer, const Type *type)
{
    Text name = {.arena = printer->module->arena};
    if (type->kind == TYPE_ARRAY) {
        add_array_name(&name, pointee_name(printer, type->element), type->count);
        return text_string(&name);
    }
    if (type->kind != TYPE_STRUCT) {
        return printer_type(printer, type);
    }
    void **is_declared = map_slot(name.arena, &msl_writer(printer)->declared_structs, type->id, 0);
    if (!*is_declared) {
        *is_declared = printer;
        text_format(&printer->sections[SECTION_TYPES], "struct %s;\n\n",
                    struct_name(printer, type));
        LIST_PUSH(name.arena, &msl_writer(printer)->pointees, type);
    }
    return struct_name(printer, type);
}

void msl_define_pointees(Printer *printer)
{
    const MslWriter *writer = msl_writer(printer);
    for (uint32_t i = 0; i < writer->pointees.count; i++) {
        printer_type(printer, writer->pointees.items[i]);
    }
}

static void add_name(Printer *printer, Text *name, const Type *type)
{
    switch (type->kind) {
    case TYPE_VECTOR:
        text_add(name, type->unpacked ? "packed_" : "");
        text_add(name, printer_type(printer, type->scalar));
        text_add_unsigned(name, type->count);
        break;
    case TYPE_MATRIX:
        text_format(name, "%s%ux%u", printer_type(printer, type->scalar), type->count,
                    type->element->count);
        break;
    case TYPE_ARRAY: add_array_name(name, printer_type(printer, type->element), type->count); break;
    case TYPE_IMAGE: add_image_name(printer, name, type); break;
    default: text_format(name, "device %s*", pointee_name(printer, stored_pointee(type)));
    }
}

const char *msl_type_name(Printer *printer, const Type *type)
{
    Text name = {.arena = printer->module->arena};
    if (type_is_scalar(type)) {
        return scalar_name(printer->module, type);
    }
    switch (type->kind) {
    case TYPE_VOID: return "void";
    case TYPE_SAMPLER: return "sampler";
    case TYPE_STRUCT: return define_struct(printer, type);
    case TYPE_RAY_QUERY:
        msl_need(printer, MSL_NEEDS_RAY_TRACING);
        return "raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data>";
    case TYPE_ACCELERATION_STRUCTURE:
        msl_need(printer, MSL_NEEDS_RAY_TRACING);
        return "raytracing::instance_acceleration_structure";
    case TYPE_VECTOR:
    case TYPE_MATRIX:
    case TYPE_ARRAY:
    case TYPE_IMAGE: break;
    default:
        if (!type_is_address(type)) {
            UNSUPPORTED(printer->module, "pointers or handles that are kept in variables");
        }
    }
    add_name(printer, &name, type);
    return text_string(&name);
}

void msl_write_type_in(Printer *printer, Space space, const Type *type)
{
    /* What comes before a pointer's type is said of its pointee. */
    const bool is_pointer = type->kind == TYPE_POINTER;
    print(printer, is_pointer ? printer_type(printer, type) : msl_space_name(space));
    print_char(printer, ' ');
    print(printer, is_pointer ? msl_space_name(space) : printer_type(printer, type));
}

void msl_write_declarator(Printer *printer, const Type *type, const char *name)
{
    if (type->kind == TYPE_POINTER && type->element->kind == TYPE_ATOMIC) {
        text_format(printer->out, "%s atomic_%s* %s", msl_space_name(type->space),
                    printer_type(printer, type->element->element), name);
    } else if (type->kind != TYPE_POINTER || type_is_address(type)) {
        c_print_plain_declarator(printer, type, name);
    } else if (type->space == SPACE_HANDLE) {
        c_print_plain_declarator(printer, type->element, name);
    } else {
        msl_write_type_in(printer, type->space, type->element);
        print(printer, "& ");
        print(printer, name);
    }
}

#include "core/lower/wgsl/lower_wgsl.h"
#include "core/print/wgsl/writer.h"

/* WGSL's limits. */
#define MAX_STRUCT_MEMBERS 16383
#define MAX_COMPOSITE_DEPTH 255

/* Printing makes a few types of its own, such as the unsigned twin of a vector. */
static void make_room(Writer *writer)
{
    const Module *module = writer->printer.module;
    const size_t used = writer->type_capacity * sizeof(void *);
    writer->type_capacity = module->type_count + 64;
    const char **names = ARENA_ARRAY(module->arena, const char *, writer->type_capacity);
    writer->type_names = used ? memcpy(names, writer->type_names, used) : names;
}

static const char *scalar_name(Writer *writer, const Type *type)
{
    if (type->kind == TYPE_FLOAT && type->bits == 16) {
        writer->needs |= NEEDS_F16;
        return "f16";
    }
    if (type->kind != TYPE_BOOL && type->bits != 32) {
        UNSUPPORTED(writer->printer.module, "%u-bit %s", type->bits,
                    type->kind == TYPE_FLOAT ? "floats" : "integers");
    }
    static const char *const names[] = {
        [TYPE_BOOL] = "bool", [TYPE_INT] = "i32", [TYPE_UINT] = "u32", [TYPE_FLOAT] = "f32"};
    return names[type->kind];
}

static void add_shaped(Writer *writer, Text *name, const Type *type)
{
    const char *scalar = scalar_name(writer, type->scalar);
    text_add(name, type->kind == TYPE_VECTOR ? "vec" : "mat");
    text_add_unsigned(name, type->count);
    if (type->kind == TYPE_MATRIX) {
        text_add_char(name, 'x');
        text_add_unsigned(name, type->element->count);
    }
    if (type->scalar->kind == TYPE_BOOL) {
        text_add(name, "<bool>");
    } else {
        text_add_bytes(name, type->bits == 16 ? "h" : scalar, 1);
    }
}

static void add_texture(Writer *writer, Text *name, const Type *type)
{
    static const char *const dims[] = {"1d", "2d", "3d", "cube"};
    static const char *const accesses[] = {"", ", read>", ", write>", ", read_write>"};
    const ImageShape shape = type->image;
    text_add(name, shape.storage ? "texture_storage_"
                   : shape.depth ? "texture_depth_"
                                 : "texture_");
    text_add(name, shape.multisampled ? "multisampled_" : "");
    text_add(name, dims[shape.dim]);
    text_add(name, shape.arrayed ? "_array" : "");
    if (!shape.depth) {
        text_add_char(name, '<');
        text_add(name,
                 shape.storage ? wgsl_format_name(shape.format) : wgsl_type(writer, type->element));
        text_add(name, shape.storage ? accesses[shape.access] : ">");
    }
}

const char *wgsl_held_type(Writer *writer, const Type *type)
{
    if (type_is_reference(type)) {
        UNSUPPORTED(writer->printer.module, "pointers or handles that are kept in variables");
    }
    return wgsl_type(writer, type);
}

static void declare_member(Writer *writer, const Type *type, uint32_t index, const char **names)
{
    Printer *printer = &writer->printer;
    const Member *member = &type->members[index];
    names[index] = namer_take(&printer->namer, NAME_MEMBER, member->name, "m");
    print(printer, "    ");
    if (member->padded_size) {
        print(printer, "@size(");
        text_add_unsigned(printer->out, member->padded_size);
        print(printer, ") ");
    }
    const Function *entry = printer->module->entry.function;
    if (entry && type == entry->result) {
        wgsl_write_attributes(writer, &member->decorations);
    }
    print(printer, names[index]);
    print(printer, ": ");
    print(printer, wgsl_type(writer, member->type));
    print(printer, ",\n");
}

static const char *declare_struct(Writer *writer, const Type *type)
{
    Printer *printer = &writer->printer;
    if (type->count > MAX_STRUCT_MEMBERS) {
        UNSUPPORTED(printer->module, "structs of more than %d members", MAX_STRUCT_MEMBERS);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        wgsl_held_type(writer, type->members[i].type);
    }
    /* A helper's parameters and locals are single letters, and must not hide a type. */
    const char *name = namer_take(&printer->namer, NAME_GLOBAL, type->name, "Struct");
    name = name[1] || name[0] < 'a' ? name : namer_take(&printer->namer, NAME_GLOBAL, name, "");
    const char **members = ARENA_ARRAY(printer->module->arena, const char *, type->count);
    *map_slot(printer->module->arena, &writer->member_names, type->id, 0) = members;

    Text *out = printer->out;
    printer->out = &writer->structs;
    namer_open_scope(&printer->namer, NAME_MEMBER);
    print(printer, "struct ");
    print(printer, name);
    print(printer, type->count ? " {\n" : " {\n    unused: u32,\n");
    for (uint32_t i = 0; i < type->count; i++) {
        declare_member(writer, type, i, members);
    }
    print(printer, "}\n\n");
    printer->out = out;
    return name;
}

static void add_pointer(Writer *writer, Text *name, const Type *type)
{
    if (type->space == SPACE_PHYSICAL) {
        UNSUPPORTED(writer->printer.module, "buffer addresses");
    }
    if (type->space != SPACE_FUNCTION && type->space != SPACE_PRIVATE &&
        type->element->kind != TYPE_ATOMIC) {
        UNSUPPORTED(writer->printer.module, "parameters that point at %s memory",
                    space_name(type->space));
    }
    text_add(name, "ptr<");
    text_add(name, space_name(type->space));
    text_add(name, ", ");
    text_add(name, wgsl_held_type(writer, type->element));
    text_add(name, type->space == SPACE_STORAGE ? ", read_write>" : ">");
}

static const char *make_name(Writer *writer, const Type *type)
{
    Module *module = writer->printer.module;
    Text name = {.arena = module->arena};
    if (type->depth > MAX_COMPOSITE_DEPTH) {
        UNSUPPORTED(module, "types nested deeper than the language allows");
    }
    switch (type->kind) {
    case TYPE_VECTOR:
    case TYPE_MATRIX: add_shaped(writer, &name, type); break;
    case TYPE_ARRAY:
    case TYPE_ATOMIC:
        text_add(&name, type->kind == TYPE_ARRAY ? "array<" : "atomic<");
        text_add(&name, wgsl_held_type(writer, type->element));
        if (type->count) {
            text_add(&name, ", ");
            text_add_unsigned(&name, type->count);
        }
        text_add_char(&name, '>');
        break;
    case TYPE_STRUCT: return declare_struct(writer, type);
    case TYPE_POINTER: add_pointer(writer, &name, type); break;
    case TYPE_IMAGE: add_texture(writer, &name, type); break;
    case TYPE_SAMPLER: return type->image.depth ? "sampler_comparison" : "sampler";
    default:
        if (!type_is_scalar(type)) {
            UNSUPPORTED(module, "ray queries");
        }
        return scalar_name(writer, type);
    }
    return text_string(&name);
}

const char *wgsl_type(Writer *writer, const Type *type)
{
    if (type->id >= writer->type_capacity) {
        make_room(writer);
    }
    if (!writer->type_names[type->id]) {
        const char *name = make_name(writer, type);
        writer->type_names[type->id] = name;
    }
    return writer->type_names[type->id];
}

const char *wgsl_member(Writer *writer, const Type *type, uint32_t index)
{
    wgsl_type(writer, type);
    const char *const *names = map_find(&writer->member_names, type->id, 0);
    return names[index];
}

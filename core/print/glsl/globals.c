/* Global variables. */
#include "core/print/glsl/writer.h"

uint32_t glsl_payload_location(const Module *module, const Node *variable)
{
    /* The incoming ones share their numbers with the space before theirs. */
    const Space space = variable->type->space;
    const bool is_incoming =
        space == SPACE_INCOMING_RAY_PAYLOAD || space == SPACE_INCOMING_CALLABLE_DATA;
    return variable->variable->index + (is_incoming ? module->space_counts[space - 1] : 0);
}

static void add_binding(Printer *printer, bool *is_open, const Node *global)
{
    const Decorations *decorations = &global->variable->decorations;
    if (decorations->set) {
        glsl_add_layout(printer, is_open, "set", decorations->set);
    }
    glsl_add_layout(printer, is_open, "binding", decorations->binding);
    if (ir_pointee(global)->kind == TYPE_ARRAY && !ir_pointee(global)->count) {
        glsl_require(printer, "GL_EXT_nonuniform_qualifier");
    }
}

static void write_handle_qualifiers(Printer *printer, const Node *global)
{
    const Type *type = type_without_arrays(ir_pointee(global));
    const Decorations *decorations = &global->variable->decorations;
    if (!type_is_handle(type) || (decorations->flags & HAS_BUILTIN)) {
        UNSUPPORTED(printer->module, decorations->flags & HAS_BUILTIN ? "descriptor heaps"
                                                                      : "uniforms outside a block");
    }
    bool is_open = false;
    add_binding(printer, &is_open, global);
    const bool is_attachment = type->image.dim == SpvDimSubpassData;
    const bool is_storage = type->image.storage && !is_attachment;
    if (is_attachment) {
        glsl_add_layout(printer, &is_open, "input_attachment_index", decorations->attachment);
    } else if (is_storage && glsl_format_name(type)) {
        glsl_add_layout(printer, &is_open, glsl_format_name(type), -1);
    } else if (is_storage && !(decorations->flags & IS_NON_READABLE)) {
        glsl_require(printer, "GL_EXT_shader_image_load_formatted");
    }
    glsl_close_layout(printer, is_open);
    print(printer, "uniform ");
    glsl_write_memory_qualifiers(printer, is_storage ? decorations->flags : 0);
}

static void write_stage_qualifiers(Printer *printer, const Node *global)
{
    const Space space = global->type->space;
    const Type *type = type_without_arrays(ir_pointee(global));
    const Stage edge = space == SPACE_INPUT ? STAGE_VERTEX : STAGE_FRAGMENT;
    if (printer->module->entry.stage == edge &&
        (type->kind == TYPE_STRUCT || (edge == STAGE_FRAGMENT && type->kind == TYPE_MATRIX))) {
        UNSUPPORTED(printer->module, "structs as vertex inputs or fragment outputs");
    }
    bool is_open = false;
    glsl_add_location(printer, &is_open, &global->variable->decorations);
    glsl_close_layout(printer, is_open);
    if (!glsl_is_block(global)) {
        glsl_write_stage_qualifiers(printer, global->variable->decorations.flags, type, space);
        print(printer, space == SPACE_INPUT ? "in " : "out ");
    }
}

static void write_storage(Printer *printer, const Node *global)
{
    static const char *const words[SPACE_COUNT] = {
        [SPACE_PRIVATE] = "",
        [SPACE_WORKGROUP] = "shared ",
        [SPACE_TASK_PAYLOAD] = "taskPayloadSharedEXT ",
        [SPACE_RAY_PAYLOAD] = "rayPayloadEXT ",
        [SPACE_INCOMING_RAY_PAYLOAD] = "rayPayloadInEXT ",
        [SPACE_CALLABLE_DATA] = "callableDataEXT ",
        [SPACE_INCOMING_CALLABLE_DATA] = "callableDataInEXT ",
        [SPACE_HIT_ATTRIBUTE] = "hitAttributeEXT ",
    };
    const Space space = global->type->space;
    if (type_is_reference(type_without_arrays(ir_pointee(global)))) {
        UNSUPPORTED(printer->module, "pointers or handles that are kept in variables");
    }
    if (space >= SPACE_RAY_PAYLOAD && space <= SPACE_INCOMING_CALLABLE_DATA) {
        print_number(printer, "layout(location = ", glsl_payload_location(printer->module, global),
                     ") ");
    }
    print(printer, words[space]);
}

static void write_block(Printer *printer, const Node *global)
{
    const Space space = global->type->space;
    bool is_open = false;
    if (is_stage_space(space)) {
        write_stage_qualifiers(printer, global);
        glsl_write_stage_block(printer, global);
        return;
    }
    if (space == SPACE_PUSH_CONSTANT || space == SPACE_SHADER_RECORD) {
        glsl_add_layout(printer, &is_open,
                        space == SPACE_PUSH_CONSTANT ? "push_constant" : "shaderRecordEXT", -1);
    } else if (space != SPACE_WORKGROUP) {
        add_binding(printer, &is_open, global);
    }
    glsl_write_buffer_block(printer, is_open, global);
}

/* The stage decides how many vertices there are, and GLSL refuses any other number. */
static void write_dimensions(Printer *printer, const Node *global)
{
    const bool is_arrayed = glsl_is_arrayed(printer->module, global);
    print(printer, is_arrayed ? "[]" : "");
    c_print_dimensions(printer, is_arrayed ? ir_pointee(global)->element : ir_pointee(global));
}

static void write_initializer(Printer *printer, const Node *global)
{
    const Node *initializer = global->variable->initializer;
    const Space space = global->type->space;
    if (initializer && space == SPACE_WORKGROUP) {
        /* Vulkan allows only zero there. */
        glsl_require(printer, "GL_EXT_null_initializer");
        print(printer, " = {}");
    } else if (initializer && space == SPACE_PRIVATE) {
        print(printer, " = ");
        print_value(printer, initializer, FORM_ANY);
    }
}

/* A block that has no name of its own lends its members' names to the whole shader. */
static bool make_anonymous(Printer *printer, const Node *global)
{
    const Type *type = ir_pointee(global);
    if (global->name || !type->is_block || !type->count || !type->members[0].name ||
        printer_has_named_members(printer, type)) {
        return false;
    }
    printer_name_members(printer, type, NAME_GLOBAL);
    printer->names[global->id] = "";
    return true;
}

void glsl_write_global(Printer *printer, const Node *global)
{
    const Type *type = type_without_arrays(ir_pointee(global));
    const Space space = global->type->space;
    if (has_builtin_members(type) || glsl_builtin_at(global)) {
        glsl_name_builtin(printer, global);
        return;
    }
    if (glsl_is_block(global)) {
        const bool is_anonymous = make_anonymous(printer, global);
        write_block(printer, global);
        print(printer, is_anonymous ? "" : " ");
        print(printer, printer_name(printer, global));
    } else {
        if (space == SPACE_HANDLE) {
            write_handle_qualifiers(printer, global);
        } else if (is_stage_space(space)) {
            write_stage_qualifiers(printer, global);
        } else {
            write_storage(printer, global);
        }
        c_print_plain_declarator(printer, type, printer_name(printer, global));
    }
    write_dimensions(printer, global);
    write_initializer(printer, global);
    print(printer, ";\n");
}

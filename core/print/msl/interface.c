/* The structs that the entry point takes and returns, and the attributes of what is in them. */
#include "core/ir/rewrite.h"
#include "core/print/msl/writer.h"

bool msl_is_interface(const Printer *printer, const Type *type)
{
    const Entry *entry = &printer->module->entry;
    if (!entry->function) {
        return false;
    }
    for (uint32_t i = 0; i < entry->interface.count; i++) {
        if (ir_pointee(entry->interface.items[i]) == type) {
            return true;
        }
    }
    return type == entry->function->result;
}

static const char *depth_condition(const Entry *entry)
{
    return ir_has_mode(entry, SpvExecutionModeDepthGreater) ? "(greater)"
           : ir_has_mode(entry, SpvExecutionModeDepthLess)  ? "(less)"
                                                            : "(any)";
}

void msl_write_builtin_attribute(Printer *printer, const Decorations *decorations, Space space)
{
    const Entry *entry = &printer->module->entry;
    const bool is_coverage = decorations->builtin == SpvBuiltInSampleMask && space == SPACE_INPUT;
    print(printer, " [[");
    print(printer, msl_builtin_attribute(decorations->builtin));
    print(printer, decorations->builtin == SpvBuiltInFragDepth ? depth_condition(entry) : "");
    print(printer, decorations->flags & IS_INVARIANT ? ", invariant" : "");
    if (is_coverage && ir_has_mode(entry, SpvExecutionModePostDepthCoverage)) {
        print(printer, ", post_depth_coverage");
    }
    print(printer, "]]");
}

static const char *interpolation(uint32_t flags)
{
    static const char *const names[3][2] = {{"", ", center_no_perspective"},
                                            {", centroid_perspective", ", centroid_no_perspective"},
                                            {", sample_perspective", ", sample_no_perspective"}};
    const int where = flags & IS_PER_SAMPLE ? 2 : (flags & IS_CENTROID) != 0;
    return flags & IS_FLAT ? ", flat" : names[where][(flags & IS_NO_PERSPECTIVE) != 0];
}

static void write_location(Printer *printer, const Decorations *decorations, Space space)
{
    if (printer->module->entry.stage == (space == SPACE_INPUT ? STAGE_VERTEX : STAGE_FRAGMENT)) {
        print_number(printer, space == SPACE_INPUT ? " [[attribute(" : " [[color(",
                     decorations->location, ")");
        if (decorations->flags & IS_BLEND_SOURCE) {
            print_number(printer, ", index(", decorations->index, ")");
        }
    } else {
        print_number(printer, " [[user(locn", decorations->location, "");
        if (decorations->component) {
            print_number(printer, "_", decorations->component, "");
        }
        print_char(printer, ')');
        print(printer, space == SPACE_INPUT ? interpolation(decorations->flags) : "");
    }
    print(printer, "]]");
}

/* The clip distances are a member each in the IR, and one array in MSL. Returns their number. */
static uint32_t name_clip_distances(Printer *printer, const Type *type, uint32_t first,
                                    const char **names)
{
    const char *array = names[first];
    uint32_t count = 0;
    while (first + count < type->count &&
           type->members[first + count].decorations.builtin == SpvBuiltInClipDistance) {
        Text name = {.arena = printer->module->arena};
        text_format(&name, "%s[%u]", array, count);
        names[first + count++] = text_string(&name);
    }
    return count;
}

/* Declares the member, and renames it to the call that a plain load of it is. */
static void write_interpolant(Printer *printer, const Member *member, uint32_t index,
                              const char **name)
{
    Arena *arena = printer->module->arena;
    Decorations location = member->decorations;
    const uint32_t flags = location.flags;
    text_format(printer->out, "interpolant<%s, interpolation::%s> %s",
                printer_type(printer, member->type),
                flags & IS_NO_PERSPECTIVE ? "no_perspective" : "perspective", *name);
    location.flags = HAS_LOCATION;
    write_location(printer, &location, SPACE_INPUT);
    *map_slot(arena, &msl_writer(printer)->interpolants, index, 0) = (void *)*name;
    *name = arena_concat(arena, *name,
                         flags & IS_CENTROID ? ".interpolate_at_centroid()"
                                             : ".interpolate_at_center()");
}

void msl_write_ports(Printer *printer, const Type *type)
{
    const Space space =
        type == printer->module->entry.function->result ? SPACE_OUTPUT : SPACE_INPUT;
    const char **names = printer_name_members(printer, type, NAME_MEMBER);
    print(printer, " {\n");
    for (uint32_t i = 0; i < type->count; i++) {
        const Decorations *decorations = &type->members[i].decorations;
        print(printer, "    ");
        if (space == SPACE_INPUT && map_find(&msl_writer(printer)->interpolants, i, 0)) {
            write_interpolant(printer, &type->members[i], i, &names[i]);
        } else if (!(decorations->flags & HAS_BUILTIN)) {
            c_print_plain_declarator(printer, type->members[i].type, names[i]);
            write_location(printer, decorations, space);
        } else {
            c_print_plain_declarator(printer, type->members[i].type, names[i]);
            msl_write_builtin_attribute(printer, decorations, space);
        }
        if ((decorations->flags & HAS_BUILTIN) && decorations->builtin == SpvBuiltInClipDistance) {
            const uint32_t count = name_clip_distances(printer, type, i, names);
            print_number(printer, " [", count, "]");
            i += count - 1;
        }
        print(printer, ";\n");
    }
    print_char(printer, '}');
}

/* The step to the input that is interpolated, or of which a component is. */
static const Node *interpolated_input(const Node *node)
{
    return node->args[0]->op == OP_ELEMENT ? node->args[0]->args[0] : node->args[0];
}

static uint32_t input_flags(const Node *input)
{
    return ir_pointee(input->args[0])->members[input->literal].decorations.flags;
}

static Node *note_interpolant(const Builder *builder, Node *node, void *context)
{
    MslWriter *writer = context;
    const Node *input = interpolated_input(node);
    if (input->op != OP_MEMBER || !builder->module->entry.function ||
        builder->module->entry.stage != STAGE_FRAGMENT || (input_flags(input) & IS_PER_SAMPLE)) {
        UNSUPPORTED(builder->module,
                    "interpolating a built-in or a per-sample input at a chosen position");
    }
    if (!(input_flags(input) & IS_FLAT)) {
        *map_slot(builder->module->arena, &writer->interpolants, input->literal, 0) = writer;
    }
    return NULL;
}

void msl_find_interpolants(MslWriter *writer)
{
    ir_rewrite_ops(writer->printer.module, OPS(OP_AT_CENTROID, OP_AT_SAMPLE, OP_AT_OFFSET),
                   note_interpolant, writer);
}

void msl_write_interpolation(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    /* Vulkan measures an offset from the pixel's centre, and Metal from its corner. */
    static const char *const calls[] = {".interpolate_at_centroid()", ".interpolate_at_sample($1)",
                                        ".interpolate_at_offset(float2($1) + 0.5f)"};
    const Node *input = interpolated_input(node);
    if (input_flags(input) & IS_FLAT) {
        print_template(printer, node, node->count > 1 ? "((void)#1, @0)" : "@0");
        return;
    }
    print_place(printer, input->args[0], FORM_PRIMARY);
    print_char(printer, '.');
    print(printer, map_find(&msl_writer(printer)->interpolants, input->literal, 0));
    print_template(printer, node, calls[node->op - OP_AT_CENTROID]);
    if (input != node->args[0]) {
        print_template(printer, node->args[0], "[$1]");
    }
}

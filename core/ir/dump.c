#include "core/ir/dump.h"

#include <ctype.h>
#include <inttypes.h>

#include "core/ir/constant.h"

typedef struct {
    Text *text;
    /* Values and labels are numbered as they appear, so that a dump does not change with what
     * passes made and threw away. Zero is "not yet". */
    uint32_t *values, *labels;
    uint32_t value_count, label_count;
    /* Printed at the end, each once. */
    LIST(const Type *) structs;
    bool *struct_seen;
    LIST(const Node *) constants;
} Dump;

static void add_name(Text *text, const char *name)
{
    for (size_t i = 0; name[i] && i < 64; i++) {
        text_add_char(text, isalnum((unsigned char)name[i]) ? name[i] : '_');
    }
}

static void add_image(const Type *type, Text *text)
{
    static const char *const dims[] = {"1d", "2d", "3d", "cube", "rect", "buffer", "subpass"};
    const ImageShape shape = type->image;
    text_format(text, "%s_%s%s%s%s<", shape.storage ? "storage_image" : "image", dims[shape.dim],
                shape.arrayed ? "_array" : "", shape.multisampled ? "_ms" : "",
                shape.depth ? "_depth" : "");
    ir_dump_type(type->element, text);
    text_add_char(text, '>');
}

static void add_wrapper(Text *text, const char *prefix, const Type *element)
{
    text_add(text, prefix);
    ir_dump_type(element, text);
    text_add_char(text, '>');
}

void ir_dump_type(const Type *type, Text *text)
{
    switch (type->kind) {
    case TYPE_VOID: text_add(text, "void"); break;
    case TYPE_BOOL: text_add(text, "bool"); break;
    case TYPE_INT: text_format(text, "i%u", type->bits); break;
    case TYPE_UINT: text_format(text, "u%u", type->bits); break;
    case TYPE_FLOAT: text_format(text, "f%u", type->bits); break;
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        ir_dump_type(type->element, text);
        text_format(text, "x%u", type->count);
        break;
    case TYPE_ARRAY:
        ir_dump_type(type->element, text);
        text_format(text, "[%.0u]", type->count);
        break;
    case TYPE_STRUCT:
        add_name(text, type->name ? type->name : "struct");
        text_format(text, ".%u", type->id);
        break;
    case TYPE_POINTER:
        text_add(text, space_name(type->space));
        add_wrapper(text, "<", type->element);
        break;
    case TYPE_ATOMIC: add_wrapper(text, "atomic<", type->element); break;
    case TYPE_RAY_QUERY: text_add(text, "ray_query"); break;
    case TYPE_IMAGE: add_image(type, text); break;
    case TYPE_SAMPLER: text_add(text, "sampler"); break;
    case TYPE_SAMPLED_IMAGE: add_wrapper(text, "sampled<", type->element); break;
    case TYPE_ACCELERATION_STRUCTURE: text_add(text, "acceleration_structure"); break;
    case TYPE_BUFFER_DESCRIPTOR: text_add(text, "buffer_descriptor"); break;
    }
}

static void dump_type(Dump *dump, const Type *type)
{
    ir_dump_type(type, dump->text);
    while (type->element) {
        type = type->element;
    }
    if (type->kind == TYPE_STRUCT && !dump->struct_seen[type->id]) {
        dump->struct_seen[type->id] = true;
        LIST_PUSH(dump->text->arena, &dump->structs, type);
    }
}

static void dump_scalar(Text *text, const Node *constant)
{
    switch (constant->type->kind) {
    case TYPE_BOOL: text_add(text, constant->bits ? "true" : "false"); break;
    case TYPE_INT: text_format(text, "%" PRId64, ir_signed_value(constant)); break;
    case TYPE_UINT: text_format(text, "%" PRIu64 "u", constant->bits); break;
    default:
        text_format(text, "%.*gf", constant->type->bits == 64 ? 17 : 9, ir_float_value(constant));
    }
}

static void dump_value(Dump *dump, const Node *value)
{
    if (value->op == OP_CONSTANT) {
        dump_scalar(dump->text, value);
        return;
    }
    if (value->op == OP_ZERO || value->op == OP_UNDEF) {
        text_add(dump->text, op_name(value->op).text);
        return;
    }
    if (!dump->values[value->id]) {
        dump->values[value->id] = ++dump->value_count;
        const bool is_declared = value->op == OP_VARIABLE || value->op == OP_PARAMETER;
        if (!value->parent && !is_declared && value->op != OP_PHI) {
            LIST_PUSH(dump->text->arena, &dump->constants, value);
        }
    }
    text_add_char(dump->text, '%');
    if (value->name) {
        add_name(dump->text, value->name);
        text_add_char(dump->text, '.');
    }
    text_add_unsigned(dump->text, dump->values[value->id]);
}

static void dump_definition(Dump *dump, const Node *value)
{
    dump_value(dump, value);
    text_add(dump->text, ": ");
    dump_type(dump, value->type);
}

static void dump_definitions(Dump *dump, const NodeList *values)
{
    text_add_char(dump->text, '(');
    for (uint32_t i = 0; i < values->count; i++) {
        text_add(dump->text, i ? ", " : "");
        dump_definition(dump, values->items[i]);
    }
    text_add_char(dump->text, ')');
}

static void dump_label_name(Dump *dump, const Label *label)
{
    if (!dump->labels[label->id]) {
        dump->labels[label->id] = ++dump->label_count;
    }
    text_format(dump->text, " ^%u", dump->labels[label->id]);
}

static void dump_label(Dump *dump, const Label *label)
{
    dump_label_name(dump, label);
    if (label->phis.count) {
        dump_definitions(dump, &label->phis);
    }
}

static void dump_function_name(Dump *dump, const Function *function)
{
    text_add(dump->text, " @");
    add_name(dump->text, function->name ? function->name : "function");
    text_format(dump->text, ".%u", function->id);
}

static void dump_detail(Dump *dump, const Node *node)
{
    static const char *const flags[] = {"non_uniform", "precise",    "relaxed", "volatile",
                                        "coherent",    "projective", "sparse"};
    Text *text = dump->text;
    if (node->op == OP_MEMBER || node->op == OP_EXTRACT || node->op == OP_INSERT ||
        node->op == OP_OFFSET || ir_is(node, OP_IMAGE) ||
        (node->op == OP_SPECIALISED && node->count == 1)) {
        text_format(text, ir_is(node, OP_IMAGE) ? " #0x%x" : " #%u", node->literal);
    }
    for (uint32_t i = 0; node->op == OP_SHUFFLE && i < node->type->count; i++) {
        text_format(text, " #%u", node->lanes[i]);
    }
    const uint16_t *mode = node->modes;
    for (const char *letter = op_info[node->op].signature + 2; *letter; letter++) {
        if (*letter == 'c' || *letter == 'l') {
            text_format(text, " #%u", *mode++);
        }
    }
    for (uint32_t i = 0; i < COUNT_OF(flags); i++) {
        if (node->flags >> i & 1) {
            text_format(text, " %s", flags[i]);
        }
    }
}

static void dump_operation(Dump *dump, const Node *node)
{
    if (node->type->kind != TYPE_VOID) {
        dump_definition(dump, node);
        text_add(dump->text, " = ");
    }
    text_add(dump->text, op_name(node->op).text);
    if (node->op == OP_EXIT) {
        dump_label_name(dump, node->target);
    } else if (node->op == OP_CALL) {
        dump_function_name(dump, node->callee);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        text_add(dump->text, i ? ", " : " ");
        dump_value(dump, node->args[i]);
    }
    dump_detail(dump, node);
    text_add_char(dump->text, '\n');
}

static void dump_region_head(Dump *dump, const Node *node, uint32_t index)
{
    const Region *region = ir_region(node, index);
    if (node->op == OP_SWITCH) {
        text_add(dump->text, region->is_default ? "default" : "case");
        for (uint32_t i = 0; i < region->values.count; i++) {
            text_format(dump->text, " %" PRIu64, region->values.items[i]);
        }
    } else if (node->op == OP_IF) {
        text_add(dump->text, index == REGION_THEN ? "then" : "else");
    } else {
        text_add(dump->text, index == REGION_BODY ? "body" : "continuing");
    }
    if (node->op == OP_SWITCH || node->op == OP_LOOP) {
        dump_label(dump, &region->start);
    }
    text_add_char(dump->text, '\n');
}

static void dump_region(Dump *dump, const Region *region, size_t indent)
{
    FOR_EACH_NODE (node, region) {
        text_add_spaces(dump->text, indent);
        dump_operation(dump, node);
        if (!ir_is(node, OP_NESTS)) {
            continue;
        }
        for (uint32_t i = 0; i < node->construct->count; i++) {
            text_add_spaces(dump->text, indent);
            dump_region_head(dump, node, i);
            dump_region(dump, ir_region(node, i), indent + 2);
        }
        text_add_spaces(dump->text, indent);
        text_add(dump->text, "end");
        dump_label(dump, &node->construct->end);
        text_add_char(dump->text, '\n');
    }
}

static void dump_decorations(Text *text, const Decorations *decorations)
{
    if (decorations->flags & HAS_BUILTIN) {
        text_format(text, " builtin=%u", decorations->builtin);
    }
    if (decorations->flags & HAS_LOCATION) {
        text_format(text, " location=%u", decorations->location);
    }
    if (decorations->flags & HAS_BINDING) {
        text_format(text, " set=%u binding=%u", decorations->set, decorations->binding);
    }
    if (decorations->flags & HAS_OFFSET) {
        text_format(text, " offset=%u", decorations->offset);
    }
    text_add(text, decorations->flags & IS_ROW_MAJOR ? " row_major\n" : "\n");
}

static void dump_variables(Dump *dump, const NodeList *variables, const char *prefix)
{
    for (uint32_t i = 0; i < variables->count; i++) {
        const Variable *variable = variables->items[i]->variable;
        text_add(dump->text, prefix);
        dump_definition(dump, variables->items[i]);
        if (variable->initializer) {
            text_add(dump->text, " = ");
            dump_value(dump, variable->initializer);
        }
        dump_decorations(dump->text, &variable->decorations);
    }
}

static void dump_function(Dump *dump, const Module *module, const Function *function)
{
    text_add_char(dump->text, '\n');
    text_add(dump->text,
             function == module->entry.function ? stage_name(module->entry.stage) : "function");
    dump_function_name(dump, function);
    dump_definitions(dump, &function->parameters);
    text_add(dump->text, ": ");
    dump_type(dump, function->result);
    text_add_char(dump->text, '\n');
    dump_variables(dump, &function->locals, "  var ");
    dump_region(dump, function->body, 2);
}

static void dump_struct(Dump *dump, const Type *type)
{
    text_add(dump->text, "\nstruct ");
    ir_dump_type(type, dump->text);
    text_add_char(dump->text, '\n');
    for (uint32_t i = 0; i < type->count; i++) {
        text_format(dump->text, "  #%u ", i);
        add_name(dump->text, type->members[i].name ? type->members[i].name : "");
        text_add(dump->text, ": ");
        dump_type(dump, type->members[i].type);
        dump_decorations(dump->text, &type->members[i].decorations);
    }
}

void ir_dump(const Module *module, Text *text)
{
    Dump dump = {.text = text,
                 .values = ARENA_ARRAY(text->arena, uint32_t, module->node_count),
                 .labels = ARENA_ARRAY(text->arena, uint32_t, module->label_count),
                 .struct_seen = ARENA_ARRAY(text->arena, bool, module->type_count)};
    dump_variables(&dump, &module->globals, "var ");
    for (uint32_t i = 0; i < module->functions.count; i++) {
        dump_function(&dump, module, module->functions.items[i]);
    }
    for (uint32_t i = 0; i < dump.constants.count; i++) {
        text_add(text, i ? "" : "\n");
        dump_operation(&dump, dump.constants.items[i]);
    }
    for (uint32_t i = 0; i < dump.structs.count; i++) {
        dump_struct(&dump, dump.structs.items[i]);
    }
}

/* The sections of the output, and the names of what is in them. */
#include "core/print/printer.h"

#include "core/print/measure.h"

/* About what a node prints, so that the functions' text seldom has to grow. */
#define BYTES_PER_NODE 8
#define BYTES_PER_GLOBAL 64
#define NODES_PER_NAME 8

void printer_open(Printer *printer, const Syntax *syntax, Module *module, const Settings *settings,
                  Output *output)
{
    Arena *arena = module->arena;
    const Placement *placement =
        place(module, settings, syntax->assigns_parameters, &output->language);
    *printer = (Printer){
        .syntax = syntax,
        .module = module,
        .placement = placement,
        .output = output,
        .out = &printer->sections[SECTION_GLOBALS],
        .namer = namer_new(arena, syntax->reserved, module->node_count / NODES_PER_NAME),
        .names = ARENA_ARRAY(arena, const char *, module->node_count),
        .padded_sizes = ARENA_ARRAY(arena, uint8_t, module->node_count),
        .function_names = ARENA_ARRAY(arena, const char *, module->function_count),
        .literals = ARENA_ARRAY(arena, Literal, 1U << LITERAL_BITS),
        .fixed_spellings = arena_take(arena, MAX_FIXED_SPELLINGS * sizeof(Spelling)),
        .marks = settings->lists_temporaries ? printer_new_marks(arena) : NULL,
    };
    printer->type_names.items = ARENA_ARRAY(arena, TypeNames, module->type_count);
    printer->type_names.count = printer->type_names.capacity = module->type_count;
    for (Section section = 0; section < SECTION_COUNT; section++) {
        printer->sections[section].arena = arena;
    }
    /* Placement has left that memory warm, and there the longest text can grow in place. */
    printer->sections[SECTION_FUNCTIONS].arena = module->scratch;
    text_grow(&printer->sections[SECTION_GLOBALS],
              (size_t)module->globals.count * BYTES_PER_GLOBAL);
    text_grow(&printer->sections[SECTION_FUNCTIONS], (size_t)module->node_count * BYTES_PER_NODE);
}

/* With an empty line between them. The functions are most of it, so the rest is put before them. */
static Text join_sections(const Printer *printer)
{
    Text head = {.arena = printer->module->arena};
    for (Section section = 0; section < SECTION_COUNT; section++) {
        const Text *part = &printer->sections[section];
        if (part->size && head.size >= 2 && head.bytes[head.size - 2] != '\n') {
            text_add_char(&head, '\n');
        }
        if (part->size && section != SECTION_FUNCTIONS) {
            text_add_bytes(&head, part->bytes, part->size);
        }
    }
    Text text = printer->sections[SECTION_FUNCTIONS];
    text_extend(&text, head.size);
    memmove(text.bytes + head.size, text.bytes, text.size - head.size);
    memcpy(text.bytes, text_string(&head), head.size);
    return text;
}

void printer_close(Printer *printer)
{
    Text text = join_sections(printer);
    const char *code = text_string(&text);
    code = printer->marks ? printer_remove_marks(printer, code) : code;
    const TextMeasures measures = text_measure(code, printer->syntax->max_brackets);
    if (measures.is_too_deep) {
        UNSUPPORTED(printer->module, "control flow nested deeper than the language allows");
    }
    Output *output = printer->output;
    output->language.tokens = measures.tokens;
    output->text = printer->marks ? printer_list_temporaries(printer, code) : code;
    output->size = printer->marks ? strlen(output->text) : text.size;
}

void print_number(const Printer *printer, const char *before, uint64_t number, const char *after)
{
    print(printer, before);
    text_add_unsigned(printer->out, number);
    print(printer, after);
}

Text *printer_begin_declaration(Printer *printer)
{
    Text *outer = printer->out;
    Arena *arena = printer->module->arena;
    printer->out = ARENA_NEW(arena, Text);
    printer->out->arena = arena;
    text_grow(printer->out, BYTES_PER_GLOBAL);
    return outer;
}

void printer_end_declaration(Printer *printer, Text *outer, Section section)
{
    text_add(&printer->sections[section], text_string(printer->out));
    printer->out = outer;
}

void printer_claim_id(Printer *printer, const Node *value, uint32_t last)
{
    void **owner =
        map_slot(printer->module->arena, &printer->specialisation_ids, value->literal, 0);
    if (*owner || value->literal > last || value->count != 1) {
        UNSUPPORTED(printer->module, "specialisation ids that are shared, or past %u", last);
    }
    *owner = printer;
}

static const char *take_name(Printer *printer, const Node *value)
{
    if (value->op <= OP_SPECIALISED) {
        return printer_type_name(printer, value->name, "constant");
    }
    const bool is_local = value->parent || value->op == OP_PARAMETER ||
                          (value->op == OP_VARIABLE && value->type->space == SPACE_FUNCTION);
    const char *fallback = value->op == OP_PARAMETER ? "p"
                           : value->parent           ? "t"
                           : is_local                ? "v"
                                                     : "g";
    return namer_take(&printer->namer, is_local ? NAME_LOCAL : NAME_GLOBAL, value->name, fallback);
}

const char *printer_new_name(Printer *printer, const Node *value)
{
    const Node *holder = place_holder(printer->placement, value);
    const char **name = &printer->names[holder->id];
    if (!*name) {
        *name = take_name(printer, holder);
        const size_t size = strlen(*name);
        /* A language may give a global another name later. */
        const bool is_final = holder->op != OP_VARIABLE || holder->type->space == SPACE_FUNCTION;
        printer->padded_sizes[holder->id] = size <= NAME_PADDING && is_final ? (uint8_t)size : 0;
    }
    printer->padded_sizes[value->id] = printer->padded_sizes[holder->id];
    return printer->names[value->id] = *name;
}

void print_name(Printer *printer, const Node *value)
{
    const uint8_t size = printer->padded_sizes[value->id];
    if (size) {
        text_add_padded(printer->out, printer->names[value->id], size, NAME_PADDING);
    } else {
        print(printer, printer_name(printer, value));
    }
}

const char *printer_function_name(Printer *printer, const Function *function)
{
    const char **name = &printer->function_names[function->id];
    const Entry *entry = &printer->module->entry;
    if (!*name) {
        const char *wanted = function == entry->function ? entry->name : function->name;
        *name = namer_take(&printer->namer, NAME_GLOBAL, wanted, "function");
    }
    return *name;
}

/* Printing makes a few types of its own, such as the unsigned twin of a vector. That may move the
 * result. */
static TypeNames *names_of(Printer *printer, const Type *type)
{
    while (printer->type_names.count <= type->id) {
        LIST_PUSH(printer->module->arena, &printer->type_names, (TypeNames){0});
    }
    return &printer->type_names.items[type->id];
}

const char *printer_new_type(Printer *printer, const Type *type)
{
    const char *name = printer->syntax->type_name(printer, type);
    return names_of(printer, type)->own = name;
}

const char **printer_name_members(Printer *printer, const Type *type, NameKind kind)
{
    Arena *arena = printer->module->arena;
    const char **names = ARENA_ARRAY(arena, const char *, type->count);
    namer_open_scope(&printer->namer, NAME_MEMBER);
    for (uint32_t i = 0; i < type->count; i++) {
        names[i] = namer_take(&printer->namer, kind, type->members[i].name, "m");
    }
    names_of(printer, type)->members = names;
    return names;
}

bool printer_has_named_members(Printer *printer, const Type *type)
{
    return names_of(printer, type)->members != NULL;
}

const char *printer_member(Printer *printer, const Type *type, uint32_t index)
{
    const char *const *names = names_of(printer, type)->members;
    return (names ? names : printer_name_members(printer, type, NAME_MEMBER))[index];
}

const char *printer_type_name(Printer *printer, const char *wanted, const char *fallback)
{
    /* A helper's parameters and locals are single letters, and must not hide it. */
    const char *name = namer_take(&printer->namer, NAME_GLOBAL, wanted, fallback);
    return name[1] || name[0] < 'a' ? name : namer_take(&printer->namer, NAME_GLOBAL, name, "");
}

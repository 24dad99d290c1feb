/* Functions that stand for the operations that a language lacks, so that each operand is still
 * evaluated once. */
#include "core/print/lexical.h"
#include "core/print/printer.h"

static char *copy_text(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_copy(arena, text, length, length + 1);
    copy[length] = '\0';
    return copy;
}

/* Or NULL. Only a declaration starts with two words, a return aside. */
static const char *declared_local(Arena *arena, const char *line)
{
    static const char loop[] = "for (";
    line += strspn(line, " ");
    line += strncmp(line, loop, strlen(loop)) == 0 ? strlen(loop) : 0;
    const size_t length = word_length(line);
    if (!length || strncmp(line, "return ", length + 1) == 0 || line[length] != ' ') {
        return NULL;
    }
    const char *name = line + length + 1;
    return word_length(name) ? copy_text(arena, name, word_length(name)) : NULL;
}

static void print_helper_body(Printer *printer, const Node *node, const char *body)
{
    Arena *arena = printer->module->arena;
    print(printer, " {\n");
    while (*body) {
        const size_t length = strcspn(body, "\n");
        const char *line = copy_text(arena, body, length);
        const char *local = declared_local(arena, line);
        if (local) {
            printer_count_temporary(printer, printer->out, local, REASON_HELPER);
        }
        print(printer, "    ");
        print_template(printer, node, line);
        print_char(printer, '\n');
        body += length + (body[length] == '\n');
    }
    print(printer, "}\n\n");
}

static const char *declare_helper(Printer *printer, const Node *node, const Spelling *spelling)
{
    Text wanted = {.arena = printer->module->arena};
    text_add(&wanted, spelling->helper);
    if (node->type->kind != TYPE_VOID) {
        text_add_char(&wanted, '_');
        text_add(&wanted, printer_type(printer, node->type));
    }
    const char *name = namer_take(&printer->namer, NAME_GLOBAL, text_string(&wanted), "helper");
    Text *outer = printer_begin_declaration(printer);
    printer->syntax->helper_head(printer, name, node);
    print_helper_body(printer, node, spelling->text);
    printer_end_declaration(printer, outer, SECTION_HELPERS);
    return name;
}

/* The helpers with one body form a trie, with an edge for each type in their signature. */
typedef struct {
    const char *name;
} Overload;

static Overload *next_overload(Printer *printer, const void *from, const Type *type)
{
    Arena *arena = printer->module->arena;
    void **next = map_slot(arena, &printer->helper_names, (uintptr_t)from, type->id);
    return *next = *next ? *next : ARENA_NEW(arena, Overload);
}

const char *printer_helper(Printer *printer, const Node *node, const Spelling *spelling)
{
    Overload *overload = next_overload(printer, spelling->text, node->type);
    for (uint32_t i = 0; i < node->count; i++) {
        overload = next_overload(printer, overload, node->args[i]->type);
    }
    if (!overload->name) {
        overload->name = declare_helper(printer, node, spelling);
    }
    return overload->name;
}

const char *printer_intern(Printer *printer, Text *body)
{
    const char *text = text_string(body);
    const uint64_t hash = text_hash(body);
    for (uint64_t attempt = 0;; attempt++) {
        void **known = map_slot(printer->module->arena, &printer->helper_bodies, hash, attempt);
        if (!*known || strcmp(*known, text) == 0) {
            return *known = *known ? *known : (void *)text;
        }
    }
}

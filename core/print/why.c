/* The table of temporaries that `translate --why` gives in place of the code.
 *
 * Text moves between sections as it is printed, so lines are known only at the end. Until then a
 * mark in the text, which is a number between two control characters, stands for each place. */
#include <stdlib.h>

#include "core/print/lexical.h"
#include "core/print/printer.h"

#define MARK_START "\1"
#define MARK_END "\2"

typedef struct {
    const Node *node; /* a statement, or NULL */
    const char *name; /* of the temporary that is declared here, or NULL */
    Why why;
    size_t offset; /* in the text without marks */
    uint32_t line;
} Mark;

struct Marks {
    LIST(Mark) made;
    LIST(const Mark *) in_order;
    Map of_statement;
};

/* In a wording, # stands for the number of uses, and @ for the line of the cause. */
static const struct {
    const char *keyword, *wording;
} REASONS[REASON_COUNT] = {
    [REASON_PHI] = {"phi", "takes a value from each of several paths"},
    [REASON_FLAG] = {"flag", "stands for a jump that the language lacks"},
    [REASON_MERGED] = {"merged", "holds values that are copies or updates of each other"},
    [REASON_PIECEWISE] = {"piecewise", "holds a large value that is built piece by piece"},
    [REASON_SCOPE] = {"scope", "carries a value out of its scope"},
    [REASON_REUSED] = {"reused", "is used # times"},
    [REASON_INDEX] = {"index", "is part of a pointer or handle that is used several times"},
    [REASON_LOOP] = {"loop", "would be computed again by the loop at line @"},
    [REASON_WRITE] = {"write", "reads what line @ may write before its use"},
    [REASON_EFFECT] = {"effect", "has an effect that must keep its place"},
    [REASON_CONDITIONAL] = {"conditional", "must run, and its use is under &&, || or a select"},
    [REASON_CONVERGENT] = {"convergent", "must not sink into a branch or loop, or past a discard"},
    [REASON_LONG_LOAD] = {"long-load", "is a long access that is used # times"},
    [REASON_LENGTH] = {"length", "keeps an expression from nesting too deep"},
    [REASON_SEARCH] = {"search", "is too far from its use to rule out a write between"},
    [REASON_BAKE] = {"bake", "is named by the setting `bake`"},
    [REASON_HELPER] = {"helper", "belongs to a function that stands for an operation"},
    [REASON_INTERFACE] = {"interface", "adapts the entry point to the language"},
};

Marks *printer_new_marks(Arena *arena)
{
    return ARENA_NEW(arena, Marks);
}

static void add_mark(const Printer *printer, Text *text, Mark mark)
{
    text_format(text, MARK_START "%u" MARK_END, printer->marks->made.count);
    LIST_PUSH(printer->module->arena, &printer->marks->made, mark);
}

void printer_mark_statement(const Printer *printer, const Node *statement)
{
    if (printer->marks) {
        add_mark(printer, printer->out, (Mark){.node = statement});
    }
}

void printer_mark_declaration(Printer *printer, const Node *value)
{
    Why why;
    if (printer->marks && place_why(printer->placement, value, &why)) {
        add_mark(printer, printer->out, (Mark){.name = printer_name(printer, value), .why = why});
    }
}

void printer_count_temporary(const Printer *printer, Text *text, const char *name, Reason reason)
{
    printer->output->language.locals++;
    printer->output->language.temporaries++;
    if (printer->marks) {
        add_mark(printer, text, (Mark){.name = name, .why.reason = reason});
    }
}

const char *printer_remove_marks(const Printer *printer, const char *marked)
{
    Arena *arena = printer->module->arena;
    Marks *marks = printer->marks;
    Text text = {.arena = arena};
    for (uint32_t line = 1; *marked; marked++) {
        char *end = NULL;
        const size_t index = *marked == *MARK_START ? strtoul(marked + 1, &end, 10) : SIZE_MAX;
        if (index >= marks->made.count || *end != *MARK_END) {
            text_add_char(&text, *marked);
            line += *marked == '\n';
            continue;
        }
        Mark *mark = &marks->made.items[index];
        mark->offset = text.size;
        mark->line = line;
        if (mark->node) {
            *map_slot(arena, &marks->of_statement, mark->node->id, 0) = mark;
        } else {
            LIST_PUSH(arena, &marks->in_order, mark);
        }
        marked = end;
    }
    return text_string(&text);
}

/* Moves a mark on to where its name is first said. */
static Mark find_declaration(const char *code, Mark mark)
{
    const size_t wanted = strlen(mark.name);
    while (code[mark.offset]) {
        const size_t length = word_length(code + mark.offset);
        if (length == wanted && memcmp(code + mark.offset, mark.name, length) == 0) {
            break;
        }
        mark.line += code[mark.offset] == '\n';
        mark.offset += length ? length : 1;
    }
    return mark;
}

static void add_wording(const Marks *marks, Text *table, Why why)
{
    const Mark *cause = why.cause ? map_find(&marks->of_statement, why.cause->id, 0) : NULL;
    for (const char *letter = REASONS[why.reason].wording; *letter; letter++) {
        if (*letter == '#') {
            text_add_unsigned(table, why.uses);
        } else if (*letter == '@' && cause) {
            text_add_unsigned(table, cause->line);
        } else {
            text_add_bytes(table, *letter == '@' ? "?" : letter, 1);
        }
    }
}

static void add_line_at(Text *table, const char *code, size_t offset)
{
    const char *previous = memrchr(code, '\n', offset);
    const char *line = previous ? previous + 1 : code;
    line += strspn(line, " ");
    text_add_bytes(table, line, strcspn(line, "\n"));
}

const char *printer_list_temporaries(const Printer *printer, const char *code)
{
    const Marks *marks = printer->marks;
    Text table = {.arena = printer->module->arena};
    text_add(&table, "line\tname\treason\tdetail\tcode\n");
    for (uint32_t i = 0; i < marks->in_order.count; i++) {
        const Mark mark = find_declaration(code, *marks->in_order.items[i]);
        const Reason reason = mark.why.is_carried ? REASON_SCOPE : mark.why.reason;
        text_format(&table, "%u\t%s\t%s\t", mark.line, mark.name, REASONS[reason].keyword);
        add_wording(marks, &table, mark.why);
        text_add(&table, mark.why.is_carried ? ", and is used after its scope ends\t" : "\t");
        add_line_at(&table, code, mark.offset);
        text_add_char(&table, '\n');
    }
    return text_string(&table);
}

/* Reads a module: its declarations, then the functions that the entry point reaches. */
#include "core/ir/verify.h"
#include "core/spirv/reader.h"

#define MAX_PARAMETERS 255 /* SPIR-V's own limit */

static void read_other_declaration(Reader *reader)
{
    switch (reader->opcode) {
    case SpvOpVariable:
    case SPV_OP_UNTYPED_VARIABLE: read_variable(reader); break;
    case SpvOpUndef:
    case SpvOpExtInst:
    case SPV_OP_EXT_INST_WITH_FORWARD_REFS:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpNop: read_instruction(reader); break;
    default:
        if (!read_annotation(reader) && !read_type(reader) && !read_constant(reader)) {
            reader_unknown_instruction(reader);
        }
    }
}

void read_declaration(Reader *reader)
{
    /* Most declarations are names, unless the module has none. */
    if (reader->opcode == SpvOpName) {
        const char *name = reader_name(reader, 2);
        reader_id(reader, 1)->name = name;
    } else {
        read_other_declaration(reader);
    }
}

static void declare_functions(Reader *reader)
{
    const Binary *binary = reader->binary;
    for (uint32_t i = 0; i < binary->functions.count; i++) {
        reader_seek(reader, binary->functions.items[i].start);
        Callee *callee = ARENA_NEW(reader->module->arena, Callee);
        callee->source = &binary->functions.items[i];
        reader_define(reader, 2, ID_FUNCTION)->callee = callee;
    }
}

static void expect_instructions(Reader *reader, uint32_t count)
{
    reader->instructions += count;
    if (reader->instructions > MAX_INSTRUCTIONS) {
        UNSUPPORTED(reader->module, "more than the limit of %d instructions", MAX_INSTRUCTIONS);
    }
}

Function *reader_need_function(Reader *reader, uint32_t function_id)
{
    Module *module = reader->module;
    const Id *id = reader_lookup(reader, function_id);
    if (id->kind != ID_FUNCTION) {
        INVALID(module, "function %%%u is missing: the module is cut short or damaged",
                function_id);
    }
    Callee *callee = id->callee;
    if (!callee->function) {
        expect_instructions(reader, callee->source->instructions);
        callee->function = ir_new_function(module, id->name, module->void_type);
        LIST_PUSH(module->arena, &reader->callees, callee);
    }
    if (reader->current) {
        LIST_PUSH(module->arena, &reader->current->calls, callee);
        callee->callers++;
    }
    return callee->function;
}

static void read_parameter(Reader *reader, Function *function)
{
    const Type *type = reader_type(reader, 1);
    if (type->kind == TYPE_VOID || type->leaves >= UNSIZED_LEAVES) {
        reader_fail(reader, "a parameter of a type that has no size");
    }
    if (function->parameters.count == MAX_PARAMETERS) {
        reader_fail(reader, "a function has more than %d parameters", MAX_PARAMETERS);
    }
    Node *parameter = ir_new_parameter(reader->module, function, type, NULL);
    reader_define_value(reader, parameter);
    const Annotation *annotation = reader_id(reader, 2)->annotation;
    if (annotation) {
        parameter->variable->decorations = annotation->decorations;
    }
}

static void read_function(Reader *reader, Callee *callee)
{
    Function *function = callee->function;
    reader->current = callee;
    reader->builder.function = function;
    reader->scope = (Scope){callee->source->start, callee->source->end - callee->source->start};
    reader_seek(reader, callee->source->start);
    function->result = reader_type(reader, 1);
    for (uint32_t at = reader->position + reader->count; at < callee->source->end;
         at += reader->count) {
        reader_seek(reader, at);
        if (reader->opcode == SpvOpFunctionParameter) {
            read_parameter(reader, function);
        } else if (reader->opcode != SpvOpLine && reader->opcode != SpvOpNoLine) {
            char *mark = arena_mark(reader->module->scratch);
            read_body(reader, at, callee->source->end);
            arena_rewind(reader->module->scratch, mark);
            return;
        }
    }
    UNSUPPORTED(reader->module, "functions imported from another module");
}

/* Lists each function once all its callers are listed, filling the list from its end. */
static void order_functions(Reader *reader)
{
    Module *module = reader->module;
    const uint32_t count = reader->callees.count;
    LIST(Callee *) ready = {0};
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(module->arena, &module->functions, NULL);
        if (reader->callees.items[i]->callers == 0) {
            LIST_PUSH(module->arena, &ready, reader->callees.items[i]);
        }
    }
    for (uint32_t left = count; left > 0; left--) {
        if (!ready.count) {
            INVALID(module, "a function calls itself, which Vulkan forbids");
        }
        const Callee *caller = ready.items[--ready.count];
        module->functions.items[left - 1] = caller->function;
        for (uint32_t i = 0; i < caller->calls.count; i++) {
            if (--caller->calls.items[i]->callers == 0) {
                LIST_PUSH(module->arena, &ready, caller->calls.items[i]);
            }
        }
    }
}

static void read_workgroup_size(Reader *reader)
{
    Entry *entry = &reader->module->entry;
    const bool has_workgroups =
        entry->stage == STAGE_COMPUTE || entry->stage == STAGE_TASK || entry->stage == STAGE_MESH;
    for (uint32_t i = 0; i < 3; i++) {
        Node **size = &entry->workgroup_size[i];
        if (!has_workgroups) {
            *size = NULL;
            continue;
        }
        if (reader->size_ids[i]) {
            const Id *id = reader_lookup(reader, reader->size_ids[i]);
            *size = id->kind == ID_VALUE ? id->value : NULL;
        }
        if (!*size || ir_default(*size)->op != OP_CONSTANT || !type_is_integer((*size)->type)) {
            INVALID(reader->module, "the entry point has no workgroup size");
        }
    }
}

void read_entry(Reader *reader)
{
    Module *module = reader->module;
    const BinaryEntry *entry = reader->entry;
    module->entry.name = entry->name;
    module->entry.stage = entry->stage;
    module->entry.function = reader_need_function(reader, entry->function);
    for (uint32_t at = entry->interface; at < entry->interface_end; at++) {
        const Id *id = reader_lookup(reader, reader->binary->words[at]);
        if (id->kind != ID_VALUE || id->value->op != OP_VARIABLE) {
            INVALID(module, "the entry point's interface lists something that is not a variable");
        }
        LIST_PUSH(module->arena, &module->entry.interface, id->value);
    }
    read_workgroup_size(reader);
}

Reader reader_start(Arena *arena, const Binary *binary, const BinaryEntry *entry)
{
    Module *module = ir_new_module(arena);
    Reader reader = {.module = module, .binary = binary, .entry = entry, .builder.module = module};
    reader.scope.count = UINT32_MAX;
    expect_instructions(&reader, binary->declarations);
    const uint32_t ids = binary->bound ? binary->bound - 1 : 0;
    reader.dense_ids = ids < binary->count ? ids : binary->count;
    reader.ids = ARENA_ARRAY(module->scratch, Id, reader.dense_ids);
    declare_functions(&reader);
    return reader;
}

void read_module(Reader *reader)
{
    Module *module = reader->module;
    const Binary *binary = reader->binary;
    const BinaryEntry *entry = reader->entry;
    for (uint32_t at = HEADER_WORDS, next = 0; at < binary->declarations_end; at = next) {
        reader_seek(reader, at);
        next = at + reader->count;
        read_declaration(reader);
    }
    if (entry) {
        read_entry(reader);
    }
    for (uint32_t i = 0; !entry && i < binary->functions.count; i++) {
        reader_need_function(reader, binary->functions.items[i].id);
    }
    for (uint32_t i = 0; i < reader->callees.count; i++) {
        read_function(reader, reader->callees.items[i]);
    }
    order_functions(reader);

    const Function *main = module->entry.function;
    if (main && (main->parameters.count || main->result->kind != TYPE_VOID)) {
        INVALID(module, "the entry point's function takes or returns a value");
    }
    for (uint32_t i = 0; i < reader->calls.count; i++) {
        reader_expect(reader, !ir_check_types(reader->calls.items[i]));
    }
    if (reader->in_doubt) {
        ir_verify(module, NULL);
    }
}

Module *spirv_read(Arena *arena, const Binary *binary, const BinaryEntry *entry)
{
    Reader reader = reader_start(arena, binary, entry);
    read_module(&reader);
    arena_rewind(reader.module->scratch, NULL);
    return reader.module;
}

/* Functions, with the globals that they are passed, and the lines that open the file. */
#include "core/ir/constant.h"
#include "core/print/msl/writer.h"

static bool is_entry(const Printer *printer)
{
    return printer->function == printer->module->entry.function;
}

/* Whether the entry point declares it in its body, and is not given it. */
static bool is_declared_in_entry(const MslGlobal *global)
{
    return !global->resource && (global->variable->type->space != SPACE_INPUT ||
                                 ir_is_builtin(global->variable, SpvBuiltInSamplePosition));
}

static void write_input(Printer *printer, const MslGlobal *global)
{
    const Type *type = ir_pointee(global->variable);
    const Decorations *decorations = &global->variable->variable->decorations;
    if (!is_entry(printer) && !type->scalar) {
        msl_write_declarator(printer, global->variable->type, global->name);
        return;
    }
    c_print_plain_declarator(printer, type, global->name);
    if (is_entry(printer) && (decorations->flags & HAS_BUILTIN)) {
        msl_write_builtin_attribute(printer, decorations, SPACE_INPUT);
    } else if (is_entry(printer)) {
        print(printer, " [[stage_in]]");
    }
}

static void write_global_parameter(Printer *printer, const MslGlobal *global)
{
    if (global->resource) {
        const Node *variable = global->variable;
        const bool is_lent = !is_entry(printer) && variable && !global->resource->is_table &&
                             ir_pointee(variable)->kind == TYPE_ARRAY;
        print(printer, is_lent ? "const thread " : "");
        msl_write_resource_type(printer, global->resource);
        print(printer, is_lent ? "& " : " ");
        print(printer, global->name);
        if (is_entry(printer)) {
            msl_write_resource_attribute(printer, global->resource);
        }
    } else if (global->variable->type->space == SPACE_INPUT) {
        write_input(printer, global);
    } else {
        msl_write_declarator(printer, global->variable->type, global->name);
    }
}

/* `sample` names one more, the index of the sample, or is NULL. */
static void write_parameters(MslWriter *writer, const char *sample)
{
    Printer *printer = &writer->printer;
    const NodeList *own = &printer->function->parameters;
    const MslGlobals *passed = &writer->passed[printer->function->id];
    /* An entry point's have attributes, which make them long. */
    const char *first = is_entry(printer) ? "\n    " : "";
    const char *between = is_entry(printer) ? ",\n    " : ", ";
    const char *before = first;
    print_char(printer, '(');
    for (uint32_t i = 0; i < own->count; i++, before = between) {
        print(printer, before);
        msl_write_declarator(printer, own->items[i]->type, printer_name(printer, own->items[i]));
    }
    for (uint32_t i = 0; i < passed->count; i++) {
        if (!is_entry(printer) || !is_declared_in_entry(passed->items[i])) {
            print(printer, before);
            write_global_parameter(printer, passed->items[i]);
            before = between;
        }
    }
    if (sample) {
        text_format(printer->out, "%suint %s [[sample_id]]", before, sample);
        before = between;
    }
    print(printer, is_entry(printer) && before != first ? "\n)" : ")");
}

void msl_write_call(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const MslGlobals *passed = &msl_writer(printer)->passed[node->callee->id];
    print(printer, printer_function_name(printer, node->callee));
    print_char(printer, '(');
    for (uint32_t i = 0; i < node->count + passed->count; i++) {
        print(printer, i ? ", " : "");
        if (i < node->count) {
            print_value(printer, node->args[i], FORM_ANY);
        } else {
            print(printer, passed->items[i - node->count]->name);
        }
    }
    print_char(printer, ')');
}

static void declare_in_entry(Printer *printer, const MslGlobal *global)
{
    const Node *variable = global->variable;
    const Node *initializer = variable->variable->initializer;
    if (variable->flags & NODE_INTRODUCED) {
        printer_count_temporary(printer, printer->out, global->name, REASON_INTERFACE);
    } else {
        printer->output->language.locals++;
    }
    print(printer, "    ");
    if (variable->type->space == SPACE_WORKGROUP) {
        msl_write_type_in(printer, SPACE_WORKGROUP, ir_pointee(variable));
    } else {
        print_type(printer, ir_pointee(variable));
    }
    print_char(printer, ' ');
    print(printer, global->name);
    if (initializer) {
        print(printer, " = ");
        print_value(printer, initializer, FORM_ANY);
    } else if (ir_pointee(variable) == printer->function->result) {
        print(printer, " = {}");
    }
    print(printer, ";\n");
}

static void write_stage(Printer *printer)
{
    const Entry *entry = &printer->module->entry;
    Node *const *size = entry->workgroup_size;
    for (uint32_t i = 0; entry->stage == STAGE_COMPUTE && size[0] && i < 3; i++) {
        print_number(printer, i ? ", " : "// Threads per threadgroup: ", ir_default(size[i])->bits,
                     i == 2 ? "\n" : "");
    }
    for (uint32_t i = 0; entry->stage == STAGE_COMPUTE && size[0] && i < 3; i++) {
        if (size[i]->op == OP_SPECIALISED) {
            text_format(printer->out, "// In %c, that is the default of function constant %u.\n",
                        (char)('x' + i), size[i]->literal);
        }
    }
    if (ir_has_mode(entry, SpvExecutionModeEarlyFragmentTests) ||
        ir_has_mode(entry, SpvExecutionModePostDepthCoverage)) {
        print(printer, "[[early_fragment_tests]]\n");
    }
    print(printer, entry->stage == STAGE_COMPUTE  ? "kernel "
                   : entry->stage == STAGE_VERTEX ? "vertex "
                                                  : "fragment ");
}

static void write_function(MslWriter *writer, const Function *function)
{
    Printer *printer = &writer->printer;
    printer_begin_function(printer, function);
    if (is_entry(printer)) {
        write_stage(printer);
    }
    c_print_plain_declarator(printer, function->result, printer_function_name(printer, function));

    Text *outer = printer_begin_declaration(printer);
    const char *sample = is_entry(printer) ? msl_write_sample_inputs(writer) : NULL;
    const MslGlobals *passed = &writer->passed[function->id];
    for (uint32_t i = 0; is_entry(printer) && i < passed->count; i++) {
        if (!passed->items[i]->resource && passed->items[i]->variable->type->space != SPACE_INPUT) {
            declare_in_entry(printer, passed->items[i]);
        }
    }
    const char *declarations = text_string(printer->out);
    printer->out = outer;

    write_parameters(writer, sample);
    print_body_after(printer, declarations);
}

static void write_directives(MslWriter *writer)
{
    Printer *printer = &writer->printer;
    const bool keeps_specials =
        ir_has_mode(&printer->module->entry, SpvExecutionModeSignedZeroInfNanPreserve);
    const uint32_t needs = writer->needs | (keeps_specials ? MSL_NEEDS_SAFE_MATH : 0);
    printer->out = &printer->sections[SECTION_DIRECTIVES];
    if (needs & (MSL_NEEDS_3_1 | MSL_NEEDS_3_2)) {
        print(printer, needs & MSL_NEEDS_3_2 ? "// Needs MSL 3.2.\n" : "// Needs MSL 3.1.\n");
    }
    print(printer, "#include <metal_stdlib>\n");
    print(printer, needs & MSL_NEEDS_RAY_TRACING ? "#include <metal_raytracing>\n" : "");
    print(printer, needs & (MSL_NEEDS_SAFE_MATH | MSL_NEEDS_NO_CONTRACTION)
                       ? "#pragma METAL fp math_mode(safe)\n"
                       : "");
    print(printer, needs & MSL_NEEDS_NO_CONTRACTION ? "#pragma METAL fp contract(off)\n" : "");
    print(printer, "using namespace metal;\n");
    if (needs & MSL_NEEDS_DESCRIPTOR) {
        print(printer, "\ntemplate <typename T>\nstruct Descriptor {\n    T value;\n};\n");
    }
}

void msl_write_module(MslWriter *writer)
{
    Printer *printer = &writer->printer;
    const Module *module = printer->module;
    const Entry *entry = &module->entry;
    if (entry->function) {
        /* First, so that it has the name that the host expects. C++ keeps `main` to itself. */
        const char *wanted = strcmp(entry->name, "main") == 0 ? "main0" : entry->name;
        printer->function_names[entry->function->id] =
            namer_take(&printer->namer, NAME_GLOBAL, wanted, "main");
    }
    msl_find_interpolants(writer);
    msl_route_globals(writer);
    for (uint32_t i = 0; entry->function && i < entry->interface.count; i++) {
        printer_type(printer, ir_pointee(entry->interface.items[i]));
    }
    if (writer->arguments) {
        msl_declare_arguments(writer);
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        write_function(writer, module->functions.items[i]);
    }
    msl_define_pointees(printer);
    write_directives(writer);
}

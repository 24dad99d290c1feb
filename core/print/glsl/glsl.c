#include "core/print/glsl/glsl.h"

#include "core/ir/dead_code.h"
#include "core/lower/features.h"
#include "core/lower/glsl/lower_glsl.h"
#include "core/print/glsl/writer.h"

static const Pass passes[] = {
    PASS(glsl_store_initial_outputs),
    PASS(lower_locals),
    PASS(glsl_lower_arguments),
    PASS(lower_specialised_values_keeping_lengths),
    /* Before the textures, whose second declarations copy what this marks. */
    PASS(glsl_lower_effects),
    PASS(glsl_lower_textures),
    PASS(glsl_lower_addresses),
    PASS(glsl_lower_layout),
    /* After the layout, which may make new blocks. */
    PASS(glsl_lower_interface),
    PASS(glsl_keep_copies_of_twins),
    /* These tidy what the passes above build. */
    PASS(lower_composites),
    PASS(lower_signedness),
    PASS(glsl_lower_operations),
    PASS(ir_remove_dead_code),
    PASS(glsl_keep_sample_rate),
    PASS(lower_to_statements),
    PASS(glsl_lower_functions),
};

void glsl_compile(Module *module, const Settings *settings, Output *output)
{
    if (!module->entry.function) {
        UNSUPPORTED(module, "modules without an entry point");
    }
    check_nothing_dropped(module);
    ir_run_passes(module, passes, COUNT_OF(passes));
    GlslWriter writer = {0};
    printer_open(&writer.printer, &glsl_syntax, module, settings, output);
    glsl_write_module(&writer);
    printer_close(&writer.printer);
}

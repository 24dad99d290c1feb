/* A fragment shader that runs for each sample. Metal still gives it the pixel's position and
 * coverage, where Vulkan gives it the sample's. */
#include "core/print/msl/writer.h"

/* NULL unless the entry point uses it. */
static const char *input_name(const MslWriter *writer, SpvBuiltIn builtin)
{
    const MslGlobals *passed = &writer->passed[writer->printer.function->id];
    for (uint32_t i = 0; i < passed->count; i++) {
        const Node *variable = passed->items[i]->variable;
        if (variable && variable->type->space == SPACE_INPUT && ir_is_builtin(variable, builtin)) {
            return passed->items[i]->name;
        }
    }
    return NULL;
}

const char *msl_write_sample_inputs(MslWriter *writer)
{
    Printer *printer = &writer->printer;
    const Entry *entry = &printer->module->entry;
    if (!ir_asks_for_samples(entry, &entry->interface)) {
        return NULL;
    }
    const char *own = input_name(writer, SpvBuiltInSampleId);
    const char *sample = own ? own : namer_take(&printer->namer, NAME_GLOBAL, "sample_id", "");
    const char *position = input_name(writer, SpvBuiltInSamplePosition);
    const char *coordinate = input_name(writer, SpvBuiltInFragCoord);
    const char *mask = input_name(writer, SpvBuiltInSampleMask);
    if (position) {
        printer_count_temporary(printer, printer->out, position, REASON_INTERFACE);
        text_format(printer->out, "    float2 %s = get_sample_position(%s);\n", position, sample);
    }
    if (coordinate) {
        text_format(printer->out, "    %s.xy = floor(%s.xy) + get_sample_position(%s);\n",
                    coordinate, coordinate, sample);
    }
    if (mask) {
        text_format(printer->out, "    %s &= 1u << %s;\n", mask, sample);
    }
    return own ? NULL : sample;
}

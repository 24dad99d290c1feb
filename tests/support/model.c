#include "tests/support/model.h"

Output model_of(const char *declarations, const char *body)
{
    const char *source =
        sandbox_text("#extension GL_EXT_control_flow_attributes : require\n %s\n"
                     "layout(binding = 0) buffer F { float f[]; };\n"
                     "layout(binding = 1) buffer U { uint u[]; };\n"
                     "layout(push_constant) uniform P { float x, y, z; uint n; };\n"
                     "void main() { %s }",
                     declarations, body);
    return accepted(compile_source(TARGET_MODEL, "comp", source, (Settings){.listing = true}));
}

void check_listing(Output output, const char *part, size_t times, const char *file, int line)
{
    const size_t found = occurrences(output.text, part);
    if (found != times) {
        fail_msg("%s:%d: \"%s\" is there %zu times, not %zu:\n%s", file, line, part, found, times,
                 output.text);
    }
}

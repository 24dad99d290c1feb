#include "core/ir/op.h"

#include <ctype.h>
#include <stddef.h>

#define OWN_INFO(name, signature, flags) [OP_##name] = {#name, signature, flags},
#define SPIRV_INFO(name, number, signature, flags) [OP_##name] = {#name, signature, flags},

const OpInfo op_info[OP_COUNT] = {IR_OWN_OPS(OWN_INFO) IR_SPIRV_OPS(SPIRV_INFO)
                                      IR_GLSL_OPS(SPIRV_INFO)};

OpName op_name(Op op)
{
    OpName name = {{0}};
    for (size_t i = 0; op_info[op].name[i] && i + 1 < sizeof name.text; i++) {
        name.text[i] = (char)tolower(op_info[op].name[i]);
    }
    return name;
}

/* How GLSL writes each operation, where that is not the common way. */
#include "core/print/glsl/writer.h"

/* clang-format off */
#define LEAST(function, a, b) "mix(mix(" function "(" a ", " b "), " a ", isnan(" b ")), " b ", isnan(" a "))"

static const Spelling spellings[OP_COUNT] = {
    [OP_CONSTANT] = WRITER(glsl_write_scalar),
    [OP_COMPOSITE] = WRITER(glsl_write_composite),
    [OP_ZERO] = WRITER(glsl_write_composite),
    [OP_UNDEF] = WRITER(glsl_write_composite),
    [OP_SPECIALISED] = WRITER(glsl_write_derived),
    [OP_CONSTRUCT] = WRITER(glsl_write_composite),
    [OP_MEMBER] = WRITER(glsl_write_step),
    [OP_ELEMENT] = WRITER(glsl_write_step),
    [OP_LOAD] = WRITER(glsl_write_load),
    [OP_COPY_LOGICAL] = WRITER(print_load),
    [OP_OPAQUE] = HELPER("opaque", "return a;"),
    [OP_ARRAY_LENGTH] = CALL("@0.length()"),
    [OP_INSERT_DYNAMIC] = HELPER("insert", "a[c] = b;\nreturn a;"),
    [OP_RETYPE] = CALL("$T($0)"),
    [OP_POINTER_TO_U] = CALL("$T($0)"),
    [OP_U_TO_POINTER] = CALL("$T($0)"),
    [OP_QUANTIZE] = HELPER("quantize",
        "float r = unpackHalf2x16(packHalf2x16(vec2(a))).x;\n"
        "return abs(r) < 6.103515625e-5 ? r * 0.0 : r;"),

    [OP_KILL] = CALL("discard"),
    [OP_DEMOTE] = CALL("demote"),
    [OP_IS_HELPER] = CALL("helperInvocationEXT()"),
    [OP_BEGIN_INTERLOCK] = CALL("beginInvocationInterlockARB()"),
    [OP_END_INTERLOCK] = CALL("endInvocationInterlockARB()"),
    [OP_EMIT_VERTEX] = CALL("EmitVertex()"),
    [OP_END_PRIMITIVE] = CALL("EndPrimitive()"),
    [OP_SET_MESH_OUTPUTS] = CALL("SetMeshOutputsEXT$*"),
    [OP_EMIT_MESH_TASKS] = CALL("EmitMeshTasksEXT($0, $1, $2)"),
    [OP_REPORT_INTERSECTION] = CALL("reportIntersectionEXT$*"),
    [OP_IGNORE_INTERSECTION] = CALL("ignoreIntersectionEXT"),
    [OP_TERMINATE_RAY] = CALL("terminateRayEXT"),
    [OP_U_TO_ACCELERATION_STRUCTURE] = CALL("$T($0)"),
    [OP_TEXELS_RESIDENT] = CALL("sparseTexelsResidentARB($0)"),

    /* GLSL for Vulkan compiles `%` to SMod. */
    [OP_S_MOD] = INFIX("%", PRODUCT),
    [OP_S_REM] = HELPER("rem", "return a - b * (a / b);"),
    [OP_ADD_CARRY] = HELPER("add_carry", "return $T(a + b, $A($u(a + b) < $u(a)));"),
    [OP_SUB_BORROW] = HELPER("sub_borrow", "return $T(a - b, $A($u(a) < $u(b)));"),
    [OP_U_MUL_EXTENDED] = HELPER("mul_extended",
        "$U h;\n$U l;\numulExtended($U(a), $U(b), h, l);\nreturn $T($A(l), $A(h));"),
    [OP_S_MUL_EXTENDED] = HELPER("mul_extended",
        "$I h;\n$I l;\nimulExtended($I(a), $I(b), h, l);\nreturn $T($A(l), $A(h));"),
    [OP_BITS_INSERT] = CALL("bitfieldInsert$*"),
    [OP_S_BITS_EXTRACT] = CALL("bitfieldExtract$*"),
    [OP_U_BITS_EXTRACT] = CALL("bitfieldExtract$*"),
    [OP_BIT_REVERSE] = CALL("bitfieldReverse$*"),
    [OP_BIT_COUNT] = CALL("bitCount$*"),
    [OP_FIND_LSB] = CALL("findLSB$*"),
    [OP_S_FIND_MSB] = CALL("findMSB$*"),
    [OP_U_FIND_MSB] = CALL("findMSB$*"),

    [OP_F_REM] = HELPER("rem", "return a - b * trunc(a / b);"),
    [OP_F_MOD] = CALL("mod$*"),
    [OP_IS_NAN] = CALL("isnan$*"),
    [OP_IS_INF] = CALL("isinf$*"),
    [OP_FU_NOT_EQUAL] = INFIX("!=", RELATION),
    [OP_F_NOT_EQUAL] = HELPER("differ", "return a < b || a > b;"),
    [OP_FU_EQUAL] = HELPER("equal_or_nan", "return !(a < b || a > b);"),

    [OP_DPDX] = CALL("dFdx$*"),
    [OP_DPDY] = CALL("dFdy$*"),
    [OP_DPDX_FINE] = CALL("dFdxFine$*"),
    [OP_DPDY_FINE] = CALL("dFdyFine$*"),
    [OP_FWIDTH_FINE] = CALL("fwidthFine$*"),
    [OP_DPDX_COARSE] = CALL("dFdxCoarse$*"),
    [OP_DPDY_COARSE] = CALL("dFdyCoarse$*"),
    [OP_FWIDTH_COARSE] = CALL("fwidthCoarse$*"),
    [OP_AT_CENTROID] = CALL("interpolateAtCentroid$*"),
    [OP_AT_SAMPLE] = CALL("interpolateAtSample$*"),
    [OP_AT_OFFSET] = CALL("interpolateAtOffset$*"),

    [OP_ROUND_EVEN] = CALL("roundEven$*"),
    [OP_ATAN2] = CALL("atan$*"),
    [OP_INVERSE_SQRT] = CALL("inversesqrt$*"),
    [OP_INVERSE] = CALL("inverse$*"),
    [OP_FACE_FORWARD] = CALL("faceforward$*"),
    [OP_MODF] = HELPER("modf", "$A w;\na = modf(a, w);\nreturn $T(a, w);"),
    [OP_FREXP] = HELPER("frexp", "$I e;\na = frexp(a, e);\nreturn $T(a, $M(e));"),
    [OP_N_MIN] = HELPER("min_number", "return " LEAST("min", "a", "b") ";"),
    [OP_N_MAX] = HELPER("max_number", "return " LEAST("max", "a", "b") ";"),
    [OP_N_CLAMP] = HELPER("clamp_number",
        "a = " LEAST("max", "a", "b") ";\nreturn " LEAST("min", "a", "c") ";"),
    [OP_PACK_SNORM_4X8] = CALL("packSnorm4x8$*"),
    [OP_PACK_UNORM_4X8] = CALL("packUnorm4x8$*"),
    [OP_PACK_SNORM_2X16] = CALL("packSnorm2x16$*"),
    [OP_PACK_UNORM_2X16] = CALL("packUnorm2x16$*"),
    [OP_PACK_HALF_2X16] = CALL("packHalf2x16$*"),
    [OP_PACK_DOUBLE] = CALL("packDouble2x32$*"),
    [OP_UNPACK_SNORM_4X8] = CALL("unpackSnorm4x8$*"),
    [OP_UNPACK_UNORM_4X8] = CALL("unpackUnorm4x8$*"),
    [OP_UNPACK_SNORM_2X16] = CALL("unpackSnorm2x16$*"),
    [OP_UNPACK_UNORM_2X16] = CALL("unpackUnorm2x16$*"),
    [OP_UNPACK_HALF_2X16] = CALL("unpackHalf2x16$*"),
    [OP_UNPACK_DOUBLE] = CALL("unpackDouble2x32$*"),
};

/* Where the first operand is a vector, these take the place of the above. */
#define DIFFER "mix(lessThan(a, b), $T(true), greaterThan(a, b))"

static const Spelling vector_spellings[OP_COUNT] = {
    [OP_SELECT] = CALL("mix($2, $1, $0)"),
    [OP_ADD_CARRY] = HELPER("add_carry", "return $T(a + b, $A(lessThan($u(a + b), $u(a))));"),
    [OP_SUB_BORROW] = HELPER("sub_borrow", "return $T(a - b, $A(lessThan($u(a), $u(b))));"),
    [OP_LOGICAL_NOT] = CALL("not$*"),
    [OP_LOGICAL_AND] = CALL("mix($T(false), $1, $0)"),
    [OP_LOGICAL_OR] = CALL("mix($1, $T(true), $0)"),
    [OP_LOGICAL_EQUAL] = CALL("equal$*"),
    [OP_LOGICAL_NOT_EQUAL] = CALL("notEqual$*"),
    [OP_EQUAL] = CALL("equal$*"),
    [OP_NOT_EQUAL] = CALL("notEqual$*"),
    [OP_U_GREATER] = CALL("greaterThan$*"),
    [OP_S_GREATER] = CALL("greaterThan$*"),
    [OP_U_GREATER_EQUAL] = CALL("greaterThanEqual$*"),
    [OP_S_GREATER_EQUAL] = CALL("greaterThanEqual$*"),
    [OP_U_LESS] = CALL("lessThan$*"),
    [OP_S_LESS] = CALL("lessThan$*"),
    [OP_U_LESS_EQUAL] = CALL("lessThanEqual$*"),
    [OP_S_LESS_EQUAL] = CALL("lessThanEqual$*"),
    [OP_F_EQUAL] = CALL("equal$*"),
    [OP_FU_EQUAL] = HELPER("equal_or_nan", "return not(" DIFFER ");"),
    [OP_F_NOT_EQUAL] = HELPER("differ", "return " DIFFER ";"),
    [OP_FU_NOT_EQUAL] = CALL("notEqual$*"),
    [OP_F_LESS] = CALL("lessThan$*"),
    [OP_FU_LESS] = CALL("not(greaterThanEqual$*)"),
    [OP_F_GREATER] = CALL("greaterThan$*"),
    [OP_FU_GREATER] = CALL("not(lessThanEqual$*)"),
    [OP_F_LESS_EQUAL] = CALL("lessThanEqual$*"),
    [OP_FU_LESS_EQUAL] = CALL("not(greaterThan$*)"),
    [OP_F_GREATER_EQUAL] = CALL("greaterThanEqual$*"),
    [OP_FU_GREATER_EQUAL] = CALL("not(lessThan$*)"),
};

/* glslang makes invalid SPIR-V of a `? :` between two layouts of one type. */
static const Spelling select_of_aggregates = HELPER("select", "return a ? b : c;");

/* For NoContraction. `precise` covers all that a variable is computed from, so each operation has a
 * function of its own. */
#define PRECISE(name, value) HELPER("precise_" name, "precise $T r = " value ";\nreturn r;")

static const Spelling precise_spellings[OP_COUNT] = {
    [OP_F_ADD] = PRECISE("add", "a + b"),
    [OP_F_SUB] = PRECISE("sub", "a - b"),
    [OP_F_MUL] = PRECISE("mul", "a * b"),
    [OP_F_DIV] = PRECISE("div", "a / b"),
    [OP_VECTOR_TIMES_SCALAR] = PRECISE("mul", "a * b"),
    [OP_MATRIX_TIMES_SCALAR] = PRECISE("mul", "a * b"),
    [OP_VECTOR_TIMES_MATRIX] = PRECISE("mul", "a * b"),
    [OP_MATRIX_TIMES_VECTOR] = PRECISE("mul", "a * b"),
    [OP_MATRIX_TIMES_MATRIX] = PRECISE("mul", "a * b"),
    [OP_DOT] = PRECISE("dot", "dot(a, b)"),
    [OP_FMA] = PRECISE("fma", "fma(a, b, c)"),
};

/* By the float's width from 16 bits, whether the cast is to it, and whether the integer is signed. */
static const char *const float_casts[3][2][2] = {
    {{"float16BitsToUint16$*", "float16BitsToInt16$*"}, {"uint16BitsToFloat16$*", "int16BitsToFloat16$*"}},
    {{"floatBitsToUint$*", "floatBitsToInt$*"}, {"uintBitsToFloat$*", "intBitsToFloat$*"}},
    {{"doubleBitsToUint64$*", "doubleBitsToInt64$*"}, {"uint64BitsToDouble$*", "int64BitsToDouble$*"}},
};

/* By the result's width from 8 bits, and whether it is the vector. */
static const char *const packings[4][2] = {
    {NULL, "unpack8$*"}, {"pack16$*", "unpack16$*"}, {"pack32$*", "unpack32$*"}, {"pack64$*", NULL},
};
/* clang-format on */

static Spelling bitcast_spelling(Printer *printer, const Node *node)
{
    const Type *from = node->args[0]->type;
    const Type *to = node->type;
    printer_type(printer, from);
    printer_type(printer, to);
    if (from->kind == TYPE_POINTER || to->kind == TYPE_POINTER) {
        const bool has_words = from->kind == TYPE_VECTOR || to->kind == TYPE_VECTOR;
        glsl_require(printer, has_words ? "GL_EXT_buffer_reference_uvec2" : NULL);
        return spelled_call("$T($0)");
    }
    const int width = __builtin_ctz(to->bits / 8);
    if (from->count != to->count) {
        return spelled_call(packings[width][to->count > 1]);
    }
    if (type_is_integer(from) && type_is_integer(to)) {
        return spelled_call("$T($0)");
    }
    const Type *integer = type_is_integer(from) ? from : to;
    return spelled_call(float_casts[width - 1][integer == from][integer->scalar->kind == TYPE_INT]);
}

static Spelling clock_spelling(Printer *printer, const Node *node)
{
    const bool has_words = node->type->count == 2;
    printer_type(printer, node->type);
    if (node->modes[0] == SpvScopeSubgroup) {
        glsl_require(printer, "GL_ARB_shader_clock");
        return spelled_call(has_words ? "clock2x32ARB()" : "clockARB()");
    }
    glsl_require(printer, "GL_EXT_shader_realtime_clock");
    return spelled_call(has_words ? "clockRealtime2x32EXT()" : "clockRealtimeEXT()");
}

static inline Spelling plain_spelling(const Node *node, Op op)
{
    if ((node->flags & NODE_PRECISE) && precise_spellings[op].text) {
        return precise_spellings[op];
    }
    if (vector_spellings[op].text && node->count && node->args[0]->type->kind == TYPE_VECTOR) {
        return vector_spellings[op];
    }
    return spelling_from(spellings, op);
}

/* For the operations that GLSL has for 32-bit integers alone. */
static Spelling word_spelling(Printer *printer, const Node *node)
{
    if (node->args[0]->type->bits != 32 || node->type->bits % 32) {
        UNSUPPORTED(printer->module, "%s on integers that are not 32 bits wide",
                    op_name(node->op).text);
    }
    return plain_spelling(node, node->op);
}

static Spelling extension_spelling(Printer *printer, const Node *node)
{
    glsl_require(printer, node->op == OP_TEXELS_RESIDENT ? "GL_ARB_sparse_texture2"
                                                         : "GL_EXT_demote_to_helper_invocation");
    return plain_spelling(node, node->op);
}

static Spelling select_spelling(Printer *printer, const Node *node)
{
    if (type_is_reference(node->type)) {
        UNSUPPORTED(printer->module, "choosing between pointers or handles");
    }
    return node->type->kind == TYPE_STRUCT || node->type->kind == TYPE_ARRAY
               ? select_of_aggregates
               : plain_spelling(node, OP_SELECT);
}

/* A table, because a switch would cost each common operation several branches. */
static Spelling (*const choosers[OP_COUNT])(Printer *printer, const Node *node) = {
    [OP_BITCAST] = bitcast_spelling,
    [OP_SELECT] = select_spelling,
    [OP_READ_CLOCK] = clock_spelling,
    [OP_CONTROL_BARRIER] = glsl_barrier_spelling,
    [OP_MEMORY_BARRIER] = glsl_barrier_spelling,
    [OP_TRACE_RAY] = glsl_ray_spelling,
    [OP_EXECUTE_CALLABLE] = glsl_ray_spelling,
    [OP_DEMOTE] = extension_spelling,
    [OP_IS_HELPER] = extension_spelling,
    [OP_TEXELS_RESIDENT] = extension_spelling,
    [OP_IMAGE_SIZE] = glsl_texture_spelling,
    [OP_IMAGE_LEVEL_SIZE] = glsl_texture_spelling,
    [OP_IMAGE_LEVELS] = glsl_texture_spelling,
    [OP_IMAGE_SAMPLES] = glsl_texture_spelling,
    [OP_IMAGE_LOD] = glsl_texture_spelling,
    [OP_U_MUL_EXTENDED] = word_spelling,
    [OP_S_MUL_EXTENDED] = word_spelling,
    [OP_BITS_INSERT] = word_spelling,
    [OP_S_BITS_EXTRACT] = word_spelling,
    [OP_U_BITS_EXTRACT] = word_spelling,
    [OP_BIT_REVERSE] = word_spelling,
    [OP_BIT_COUNT] = word_spelling,
    [OP_FIND_LSB] = word_spelling,
    [OP_S_FIND_MSB] = word_spelling,
    [OP_U_FIND_MSB] = word_spelling,
};

Spelling glsl_spelling(Printer *printer, const Node *node, Op op)
{
    if (choosers[op]) {
        return choosers[op](printer, node);
    }
    if (!ir_is(node, OP_IMAGE | OP_IS_SUBGROUP | OP_IS_ATOMIC | OP_IS_QUERY)) {
        const Spelling spelling = plain_spelling(node, op);
        return vector_spellings[op].text ? spelling
                                         : printer_fix_spelling(printer, node, op, spelling);
    }
    return ir_is(node, OP_IMAGE)         ? glsl_texture_spelling(printer, node)
           : ir_is(node, OP_IS_SUBGROUP) ? glsl_subgroup_spelling(printer, node)
           : ir_is(node, OP_IS_ATOMIC)   ? glsl_atomic_spelling(printer, node)
                                         : glsl_ray_spelling(printer, node);
}

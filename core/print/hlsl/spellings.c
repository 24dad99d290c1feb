/* How arithmetic is written, and which file writes the rest. */
#include "core/lower/textures.h"
#include "core/print/hlsl/writer.h"

/* clang-format off */
#define SAME_VALUE TEMPLATE("#0", PRIMARY)
#define WIDE_PRODUCT \
    "$U c = $U(a) & 65535u;\n$U d = $U(a) >> 16;\n" \
    "$U e = d * ($U(b) & 65535u) + (c * ($U(b) & 65535u) >> 16);\n" \
    "$U f = d * ($U(b) >> 16) + (e >> 16) + ((c * ($U(b) >> 16) + (e & 65535u)) >> 16);\n"
#define EXTRACT_BITS \
    HELPER("extract_bits", "return c == 0u ? ($T)0 : a << (32u - b - c) >> (32u - c);")

static const Spelling spellings[OP_COUNT] = {
    [OP_CONSTANT] = WRITER(hlsl_write_scalar),
    [OP_OPAQUE] = HELPER("opaque", "return a;"),
    [OP_DEMOTE] = CALL("discard"),
    [OP_IS_HELPER] = CALL("IsHelperLane()"),
    [OP_INSERT_DYNAMIC] = HELPER("insert", "a[c] = b;\nreturn a;"),
    [OP_QUANTIZE] = HELPER("quantize", 
        "$T b = f16tof32(f32tof16(a));\nreturn b * step(6.103515625e-5, abs(b));"),
    [OP_RETYPE] = SAME_VALUE,
    [OP_POINTER_TO_U] = CALL("$T($0)"),
    [OP_U_TO_POINTER] = CALL("$T($0)"),
    [OP_POINTER_EQUAL] = INFIX("==", RELATION),
    [OP_POINTER_NOT_EQUAL] = INFIX("!=", RELATION),
    /* Rasterizer-ordered views order all that the shader does with them. */
    [OP_BEGIN_INTERLOCK] = CALL("// Ordered from here"),
    [OP_END_INTERLOCK] = CALL("// Ordered to here"),

    /* `%` and fmod take the dividend's sign in DXC, and the divisor's in glslang. */
    [OP_S_REM] = HELPER("rem", "return a - a / b * b;"),
    [OP_S_MOD] = HELPER("mod",
        "$T c = a - a / b * b;\nreturn c + b * ($T(c != 0) & $T((c ^ b) < 0));"),
    [OP_F_REM] = HELPER("rem", "return a - b * trunc(a / b);"),
    [OP_F_MOD] = HELPER("mod", "return a - b * floor(a / b);"),
    [OP_ADD_CARRY] = HELPER("add_carry", "$T c = {a + b, $A(a + b < a)};\nreturn c;"),
    [OP_SUB_BORROW] = HELPER("subtract_borrow", "$T c = {a - b, $A(a < b)};\nreturn c;"),
    [OP_U_MUL_EXTENDED] = HELPER("multiply_wide", WIDE_PRODUCT "$T g = {a * b, $A(f)};\nreturn g;"),
    [OP_S_MUL_EXTENDED] = HELPER("multiply_wide", WIDE_PRODUCT
        "$T g = {a * b, $A(f - $U($I(a) >> 31 & $I(b)) - $U($I(b) >> 31 & $I(a)))};\nreturn g;"),
    [OP_BITS_INSERT] = HELPER("insert_bits",
        "uint e = d == 32u ? ~0u : ((1u << d) - 1u) << c;\n"
        "return $T(($U(a) & ~e) | ($U(b) << c & e));"),
    [OP_S_BITS_EXTRACT] = EXTRACT_BITS,
    [OP_U_BITS_EXTRACT] = EXTRACT_BITS,
    [OP_BIT_REVERSE] = CALL("$T(reversebits($u($0)))"),
    [OP_BIT_COUNT] = CALL("$T(countbits($u($0)))"),
    [OP_FIND_LSB] = CALL("$T(firstbitlow($0))"),
    [OP_S_FIND_MSB] = CALL("$T(firstbithigh($0))"),
    [OP_U_FIND_MSB] = CALL("firstbithigh($0)"),

    [OP_VECTOR_TIMES_MATRIX] = CALL("mul($1, $0)"),
    [OP_MATRIX_TIMES_VECTOR] = CALL("mul($1, $0)"),
    [OP_MATRIX_TIMES_MATRIX] = CALL("mul($1, $0)"),

    [OP_IS_NAN] = CALL("isnan($0)"),
    [OP_IS_INF] = CALL("isinf($0)"),
    [OP_FU_NOT_EQUAL] = INFIX("!=", RELATION),
    [OP_F_NOT_EQUAL] = HELPER("less_or_greater", "return $T((a < b) | (a > b));"),
    [OP_FU_EQUAL] = HELPER("equal_or_nan", "return !$T((a < b) | (a > b));"),

    [OP_DPDX] = CALL("ddx($0)"),
    [OP_DPDY] = CALL("ddy($0)"),
    [OP_DPDX_FINE] = CALL("ddx_fine($0)"),
    [OP_DPDY_FINE] = CALL("ddy_fine($0)"),
    [OP_DPDX_COARSE] = CALL("ddx_coarse($0)"),
    [OP_DPDY_COARSE] = CALL("ddy_coarse($0)"),
    [OP_FWIDTH_FINE] = HELPER("fwidth_fine", "return abs(ddx_fine(a)) + abs(ddy_fine(a));"),
    [OP_FWIDTH_COARSE] = HELPER("fwidth_coarse", "return abs(ddx_coarse(a)) + abs(ddy_coarse(a));"),
    [OP_AT_CENTROID] = CALL("EvaluateAttributeAtCentroid(@0)"),
    [OP_AT_SAMPLE] = CALL("EvaluateAttributeAtSample(@0, $1)"),
    [OP_AT_OFFSET] = CALL("EvaluateAttributeSnapped(@0, int2(floor(#1 * 16.0)))"),

    [OP_ROUND_EVEN] = CALL("round($0)"),
    [OP_F_SIGN] = CALL("$T(sign($0))"),
    [OP_FRACT] = CALL("frac($0)"),
    [OP_ASINH] = HELPER("asinh", "return $T(sign(a)) * log(abs(a) + sqrt(a * a + 1.0));"),
    [OP_ACOSH] = HELPER("acosh", "return log(a + sqrt(a * a - 1.0));"),
    [OP_ATANH] = HELPER("atanh", "return 0.5 * log((1.0 + a) / (1.0 - a));"),
    [OP_INVERSE_SQRT] = CALL("rsqrt($0)"),
    [OP_MODF] = HELPER("modf", "$T b = {a - trunc(a), trunc(a)};\nreturn b;"),
    /* DXC's frexp drops the sign. */
    [OP_FREXP] = HELPER("frexp",
        "$A b;\n$A c = frexp(abs(a), b) * $A(sign(a));\n$T d = {c, $M(b)};\nreturn d;"),
    /* glslang's ldexp gives invalid SPIR-V. Two steps reach every exponent. */
    [OP_LDEXP] = HELPER("ldexp", "return a * exp2($T(b / 2)) * exp2($T(b - b / 2));"),
    [OP_N_MIN] = CALL("min($0, $1)"),
    [OP_N_MAX] = CALL("max($0, $1)"),
    [OP_N_CLAMP] = CALL("clamp($0, $1, $2)"),
    [OP_MIX] = CALL("lerp($0, $1, $2)"),
    [OP_FMA] = CALL("mad($0, $1, $2)"),
    [OP_FACE_FORWARD] = CALL("faceforward($0, $1, $2)"),
};

/* Where a scalar or a vector differs from the table above. */
static const Spelling scalar_spellings[OP_COUNT] = {
    [OP_F_NOT_EQUAL] = HELPER("less_or_greater", "return a < b || a > b;"),
    [OP_LENGTH] = CALL("abs($0)"),
    [OP_DISTANCE] = CALL("abs(#0 - #1)"),
    [OP_NORMALIZE] = CALL("$T(sign($0))"),
    [OP_FACE_FORWARD] = CALL("faceforward($S2($0, 0.0), $S2($1, 0.0), $S2($2, 0.0)).x"),
    [OP_REFLECT] = CALL("reflect($S2($0, 0.0), $S2($1, 0.0)).x"),
    [OP_REFRACT] = CALL("refract($S2($0, 0.0), $S2($1, 0.0), $2).x"),
};

/* HLSL 2021 keeps `&&`, `||` and `? :` for scalars, and glslang lacks what it has for vectors. */
static const Spelling vector_spellings[OP_COUNT] = {
    [OP_LOGICAL_AND] = CALL("$T(#0 & #1)"),
    [OP_LOGICAL_OR] = CALL("$T(#0 | #1)"),
};

/* For 16-bit floats: see write_converted. */
static const Spelling half_spellings[OP_COUNT] = {
    [OP_F_REM] = HELPER("rem", "return a - b * $T(trunc(a / b));"),
    [OP_F_MOD] = HELPER("mod", "return a - b * $T(floor(a / b));"),
    /* A square soon overflows in 16 bits. */
    [OP_ASINH] = HELPER("asinh", "return $T($F(sign(a)) * log(abs($F(a)) + sqrt($F(a) * $F(a) + 1.0)));"),
    [OP_ACOSH] = HELPER("acosh", "return $T(log($F(a) + sqrt($F(a) * $F(a) - 1.0)));"),
    [OP_ATANH] = HELPER("atanh", "return $T(0.5 * log((1.0 + $F(a)) / (1.0 - $F(a))));"),
    [OP_LDEXP] = HELPER("ldexp", "return $T($F(a) * exp2($F(b)));"),
    [OP_MODF] = HELPER("modf", "$T b = {a - $A(trunc(a)), $A(trunc(a))};\nreturn b;"),
    [OP_FREXP] = HELPER("frexp",
        "$F b;\n$A c = $A(frexp(abs($F(a)), b)) * $A(sign(a));\n$T d = {c, $M(b)};\nreturn d;"),
};

/* By the size of the condition, and last for structs and arrays. */
static const Spelling selections[] = {
    [2] = HELPER("select", "return $T(a.x ? b.x : c.x, a.y ? b.y : c.y);"),
    HELPER("select", "return $T(a.x ? b.x : c.x, a.y ? b.y : c.y, a.z ? b.z : c.z);"),
    HELPER("select", "return $T(a.x ? b.x : c.x, a.y ? b.y : c.y, a.z ? b.z : c.z, a.w ? b.w : c.w);"),
    HELPER("select", "if (a) {\n    return b;\n}\nreturn c;"),
};

static const Spelling inverses[] = INVERSE_HELPERS("$S3", "$S4");

/* Only a variable can be `precise`. */
#define PRECISE(name, text) HELPER("precise_" name, "precise $T c = " text ";\nreturn c;")
static const Spelling precise_spellings[OP_COUNT] = {
    [OP_F_ADD] = PRECISE("add", "a + b"),
    [OP_F_SUB] = PRECISE("subtract", "a - b"),
    [OP_F_MUL] = PRECISE("multiply", "a * b"),
    [OP_F_DIV] = PRECISE("divide", "a / b"),
    [OP_VECTOR_TIMES_SCALAR] = PRECISE("multiply", "a * b"),
    [OP_MATRIX_TIMES_SCALAR] = PRECISE("multiply", "a * b"),
    [OP_VECTOR_TIMES_MATRIX] = PRECISE("product", "mul(b, a)"),
    [OP_MATRIX_TIMES_VECTOR] = PRECISE("product", "mul(b, a)"),
    [OP_MATRIX_TIMES_MATRIX] = PRECISE("product", "mul(b, a)"),
    [OP_DOT] = PRECISE("dot", "dot(a, b)"),
    [OP_FMA] = HELPER("precise_mad", "precise $T d = mad(a, b, c);\nreturn d;"),
};
/* clang-format on */

/* DXC would compute the other intrinsics of doubles as floats, and the helpers for bits know only
 * words. */
static void check_width(const Module *module, const Node *node, Op op)
{
    const Type *type = node->count ? node->args[0]->type : node->type;
    const bool is_intrinsic = (op >= OP_ROUND && op != OP_UNPACK_DOUBLE) || op == OP_DOT ||
                              op == OP_F_REM || op == OP_F_MOD || op == OP_IS_INF ||
                              (op >= OP_DPDX && op <= OP_FWIDTH_COARSE);
    const bool has_double =
        op == OP_F_ABS || op == OP_F_SIGN || op == OP_FMA || (op >= OP_F_MIN && op <= OP_N_CLAMP);
    if (type->bits == 64 && type->scalar->kind == TYPE_FLOAT && is_intrinsic && !has_double) {
        UNSUPPORTED(module, "the operation %s on doubles", op_name(op).text);
    }
    const bool is_for_words = op == OP_U_MUL_EXTENDED || op == OP_S_MUL_EXTENDED ||
                              (op >= OP_BITS_INSERT && op <= OP_U_BITS_EXTRACT);
    if (is_for_words && type->bits != 32) {
        UNSUPPORTED(module, "the operation %s on other than 32 bits", op_name(op).text);
    }
}

/* Whether HLSL gives a scalar operand the shape of the others. The shared printer knows as much of
 * arithmetic. */
static bool widens_scalars(const Node *node)
{
    const Op op = node->op;

    return node->type->kind == TYPE_VECTOR && !(node->flags & NODE_PRECISE) &&
           ((op >= OP_SHIFT_LEFT && op <= OP_AND) || op == OP_POW ||
            (op >= OP_F_MIN && op <= OP_SMOOTH_STEP) ||
            (op >= OP_EQUAL && op <= OP_FU_GREATER_EQUAL && op != OP_F_NOT_EQUAL &&
             op != OP_FU_EQUAL));
}

/* A copy of an operation, with its splats as scalars while one operand is still a vector. */
typedef struct {
    Node node;
    Node *args[3];
} Narrowed;

static bool narrow(const Printer *printer, const Node *node, Narrowed *narrowed)
{
    if (!widens_scalars(node)) {
        return false;
    }
    narrowed->node = *node;
    narrowed->node.args = narrowed->args;
    uint32_t vectors = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        /* glslang miscompiles a scalar that is shifted by a vector. */
        const bool is_shifted = i == 0 && node->op <= OP_S_SHIFT_RIGHT;
        narrowed->args[i] =
            is_shifted ? node->args[i] : (Node *)printer_unsplatted(printer, node->args[i]);
        vectors += narrowed->args[i] == node->args[i];
        if (type_is_scalar(node->args[i]->type)) {
            return false;
        }
    }
    return vectors > 0 && vectors < node->count;
}

static void write_narrowed(Printer *printer, const Node *node, uint32_t forms)
{
    Narrowed narrowed;
    narrow(printer, node, &narrowed);
    print_operation(printer, &narrowed.node, node->op, forms);
}

static bool is_half(const Type *type)
{
    return type_component_kind(type) == TYPE_FLOAT && type->bits == 16;
}

static Spelling arithmetic_spelling(const Printer *printer, const Node *node, Op op)
{
    const Type *operand = node->count ? node->args[0]->type : node->type;
    const Spelling special = (node->flags & NODE_PRECISE) && precise_spellings[op].text
                                 ? precise_spellings[op]
                             : is_half(operand) && half_spellings[op].text ? half_spellings[op]
                             : type_is_scalar(operand)                     ? scalar_spellings[op]
                                                                           : vector_spellings[op];
    Spelling spelling = special.text ? special : spelling_from(spellings, op);
    Narrowed narrowed;
    if (op == node->op && narrow(printer, node, &narrowed)) {
        return (Spelling){"", spelling.form, false, NULL, write_narrowed};
    }
    if ((op == OP_F_CLAMP || op == OP_N_CLAMP) && ir_is_float(node->args[1], 0) &&
        ir_is_float(node->args[2], 1)) {
        return spelled_call("saturate($0)");
    }
    return op == OP_FMA && operand->bits == 64 ? common_spellings[op] : spelling;
}

/* glslang's intrinsics give 32-bit floats, and it narrows none in a declaration, a call or a
 * return. */
static void write_converted(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    print_template(printer, node, "$T(");
    print_template(printer, node, arithmetic_spelling(printer, node, node->op).text);
    print_char(printer, ')');
}

static Spelling converted_spelling(const Printer *printer, const Node *node, Op op)
{
    const Spelling spelling = arithmetic_spelling(printer, node, op);
    const bool is_intrinsic = (op >= OP_ROUND || op == OP_DOT) && spelling.text &&
                              !spelling.helper && !spelling.write && spelling.text[0] != '$';
    return is_intrinsic && is_half(node->type) ? (Spelling)WRITER(write_converted) : spelling;
}

Spelling hlsl_spelling(Printer *printer, const Node *node, Op op)
{
    const Module *module = printer->module;
    const Type *type = node->type;
    if (ir_is(node, OP_IS_ATOMIC)) {
        return (Spelling)WRITER(hlsl_write_atomic);
    }
    if (ir_is(node, OP_IS_SUBGROUP)) {
        return hlsl_wave_spelling(module, node);
    }
    if (ir_takes_image(node)) {
        return (Spelling)WRITER(hlsl_write_texture_operation);
    }
    if (op >= OP_EMIT_VERTEX && op <= OP_QUERY_POSITIONS) {
        return hlsl_ray_spelling(node);
    }
    if (op >= OP_PACK_SNORM_4X8 && op <= OP_UNPACK_DOUBLE) {
        return hlsl_packing_spelling(op);
    }
    check_width(module, node, op);
    switch (op) {
    case OP_COMPOSITE:
    case OP_ZERO:
    case OP_UNDEF:
    case OP_CONSTRUCT:
    case OP_SPLAT: return hlsl_composite_spelling(node);
    case OP_MEMBER:
    case OP_ELEMENT:
    case OP_OFFSET:
    case OP_ARRAY_LENGTH:
    case OP_LOAD:
    case OP_STORE: return hlsl_memory_spelling(node);
    case OP_BITCAST: return hlsl_bitcast_spelling(node);
    case OP_CONTROL_BARRIER:
    case OP_MEMORY_BARRIER: return hlsl_barrier_spelling(module, node);
    case OP_INVERSE: return inverses[type->count - 2];
    case OP_SELECT:
        if (type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY) {
            return selections[COUNT_OF(selections) - 1];
        }
        return node->args[0]->type->count > 1 ? selections[type->count] : common_spellings[op];
    case OP_EXTRACT:
    case OP_SHUFFLE:
    case OP_CALL:
    case OP_F_ADD:
    case OP_F_SUB:
    case OP_F_MUL:
    case OP_F_DIV:
    case OP_VECTOR_TIMES_SCALAR:
        return printer_fix_spelling(printer, node, op, converted_spelling(printer, node, op));
    default: return converted_spelling(printer, node, op);
    }
}

void hlsl_write_statement(Printer *printer, const Node *node)
{
    Narrowed narrowed;
    if (node->op == OP_STORE && hlsl_is_by_offset(node->args[0])) {
        print_operation(printer, node, OP_STORE, FORM_ANY);
    } else if (node->op == OP_STORE && narrow(printer, node->args[1], &narrowed)) {
        /* So that it may still become a compound assignment. */
        Node store = *node;
        store.args = (Node *[]){node->args[0], &narrowed.node};
        print_statement(printer, &store);
    } else {
        print_statement(printer, node);
    }
}

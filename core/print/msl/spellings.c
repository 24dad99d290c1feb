/* How MSL writes arithmetic. What it lacks becomes a helper function, so that each operand is still
 * evaluated once. An op that has no spelling is unsupported. */
#include "core/lower/textures.h"
#include "core/print/msl/writer.h"

/* clang-format off */
static const Spelling spellings[OP_COUNT] = {
    [OP_CALL] = WRITER(msl_write_call),
    [OP_DEMOTE] = CALL("discard_fragment()"),
    [OP_IS_HELPER] = CALL("simd_is_helper_thread()"),
    [OP_INSERT_DYNAMIC] = HELPER("insert", "a[c] = b;\nreturn a;"),
    [OP_POINTER_EQUAL] = INFIX("==", RELATION),
    [OP_POINTER_NOT_EQUAL] = INFIX("!=", RELATION),
    [OP_BITCAST] = CALL("as_type<$T>($0)"),

    [OP_S_MOD] = HELPER("mod", "return a % b + select($T(0), b, a % b != $T(0) && (a ^ b) < $T(0));"),
    [OP_ADD_CARRY] = HELPER("add_carry",
        "return $T{$A($u(a) + $u(b)), $A($u($u(a) + $u(b)) < $u(a))};"),
    [OP_SUB_BORROW] = HELPER("sub_borrow", "return $T{$A($u(a) - $u(b)), $A($u(a) < $u(b))};"),
    [OP_U_MUL_EXTENDED] = HELPER("mul_extended",
        "return $T{$A($u(a) * $u(b)), $A(mulhi($u(a), $u(b)))};"),
    [OP_S_MUL_EXTENDED] = HELPER("mul_extended",
        "return $T{$A($u(a) * $u(b)), $A(mulhi($i(a), $i(b)))};"),
    [OP_BITS_INSERT] = CALL("insert_bits($0, $1, $2, $3)"),
    [OP_S_BITS_EXTRACT] = CALL("extract_bits($0, $1, $2)"),
    [OP_U_BITS_EXTRACT] = CALL("extract_bits($0, $1, $2)"),
    [OP_S_DOT] = WRITER(msl_write_integer_dot),
    [OP_U_DOT] = WRITER(msl_write_integer_dot),
    [OP_SU_DOT] = WRITER(msl_write_integer_dot),
    [OP_BIT_REVERSE] = CALL("reverse_bits($0)"),
    [OP_BIT_COUNT] = CALL("popcount($0)"),
    [OP_S_SIGN] = CALL("clamp($0, $T(-1), $T(1))"),
    [OP_FIND_LSB] = HELPER("find_lsb", "return select(ctz(a), $T(-1), a == $T(0));"),
    [OP_U_FIND_MSB] = HELPER("find_msb", "return clz($T(1)) - clz(a);"),
    [OP_S_FIND_MSB] = HELPER("find_msb", "return clz($T(1)) - clz(max(a, $T(~a)));"),

    [OP_F_REM] = CALL("fmod($0, $1)"),
    [OP_F_MOD] = HELPER("mod", "return a - b * floor(a / b);"),
    [OP_IS_NAN] = CALL("isnan($0)"),
    [OP_IS_INF] = CALL("isinf($0)"),
    [OP_FU_NOT_EQUAL] = INFIX("!=", RELATION),
    [OP_F_NOT_EQUAL] = HELPER("differ", "return a < b || a > b;"),
    [OP_FU_EQUAL] = HELPER("equal_or_nan", "return !(a < b || a > b);"),

    [OP_DPDX] = CALL("dfdx($0)"),
    [OP_DPDY] = CALL("dfdy($0)"),
    [OP_DPDX_FINE] = CALL("dfdx($0)"),
    [OP_DPDY_FINE] = CALL("dfdy($0)"),
    [OP_FWIDTH_FINE] = CALL("fwidth($0)"),
    [OP_DPDX_COARSE] = CALL("dfdx($0)"),
    [OP_DPDY_COARSE] = CALL("dfdy($0)"),
    [OP_FWIDTH_COARSE] = CALL("fwidth($0)"),
    [OP_AT_CENTROID] = WRITER(msl_write_interpolation),
    [OP_AT_SAMPLE] = WRITER(msl_write_interpolation),
    [OP_AT_OFFSET] = WRITER(msl_write_interpolation),
    [OP_TEXELS_RESIDENT] = TEMPLATE("?0 != 0", RELATION),

    [OP_ROUND_EVEN] = CALL("rint($0)"),
    [OP_RADIANS] = HELPER("radians", "return a * $S(0.017453292f);"),
    [OP_DEGREES] = HELPER("degrees", "return a * $S(57.29578f);"),
    [OP_INVERSE_SQRT] = CALL("rsqrt($0)"),
    [OP_MODF] = HELPER("modf", "$A w;\nreturn $T{modf(a, w), w};"),
    [OP_FREXP] = HELPER("frexp", "$I e;\nreturn $T{frexp(a, e), $M(e)};"),
    [OP_N_MIN] = CALL("fmin($0, $1)"),
    [OP_N_MAX] = CALL("fmax($0, $1)"),
    [OP_N_CLAMP] = CALL("fmin(fmax($0, $1), $2)"),
    [OP_FACE_FORWARD] = CALL("faceforward($0, $1, $2)"),
    [OP_PACK_SNORM_4X8] = CALL("pack_float_to_snorm4x8($0)"),
    [OP_PACK_UNORM_4X8] = CALL("pack_float_to_unorm4x8($0)"),
    [OP_PACK_SNORM_2X16] = CALL("pack_float_to_snorm2x16($0)"),
    [OP_PACK_UNORM_2X16] = CALL("pack_float_to_unorm2x16($0)"),
    [OP_PACK_HALF_2X16] = CALL("as_type<uint>(half2($0))"),
    [OP_UNPACK_SNORM_4X8] = CALL("unpack_snorm4x8_to_float($0)"),
    [OP_UNPACK_UNORM_4X8] = CALL("unpack_unorm4x8_to_float($0)"),
    [OP_UNPACK_SNORM_2X16] = CALL("unpack_snorm2x16_to_float($0)"),
    [OP_UNPACK_UNORM_2X16] = CALL("unpack_unorm2x16_to_float($0)"),
    [OP_UNPACK_HALF_2X16] = CALL("float2(as_type<half2>($0))"),
};

/* Where the first operand is a scalar, these take the place of the above. */
static const Spelling scalar_spellings[OP_COUNT] = {
    [OP_LENGTH] = CALL("abs($0)"),
    [OP_DISTANCE] = CALL("abs(#0 - #1)"),
    [OP_NORMALIZE] = CALL("sign($0)"),
    [OP_FACE_FORWARD] = HELPER("face_forward", "return c * b < $T(0) ? a : -a;"),
    [OP_REFLECT] = HELPER("reflect", "return a - $T(2) * b * a * b;"),
    [OP_REFRACT] = HELPER("refract", "return refract(vec<$T, 2>(a, $T(0)), vec<$T, 2>(b, $T(0)), $T(c)).x;"),
};

/* For 32-bit floats. Under fast math the plain ones give NaN for large or zero operands, or are free
 * to ignore a NaN. */
static const Spelling precise_spellings[OP_COUNT] = {
    [OP_TANH] = CALL("precise::tanh($0)"),
    [OP_ATAN2] = CALL("precise::atan2($0, $1)"),
    [OP_N_MIN] = CALL("precise::min($0, $1)"),
    [OP_N_MAX] = CALL("precise::max($0, $1)"),
    [OP_N_CLAMP] = CALL("precise::clamp($0, $1, $2)"),
};

static const Spelling inverses[] = INVERSE_HELPERS("$S3", "$S4");

/* By the number of components, less one. What is too small for a half becomes zero. */
#define QUANTIZE(half) HELPER("quantize", \
    "return select($T(" half "(a)), copysign($T(0), a), abs(a) < $T(6.1035156e-5f));")
static const Spelling quantizers[] = {
    QUANTIZE("half"), QUANTIZE("half2"), QUANTIZE("half3"), QUANTIZE("half4"),
};
/* clang-format on */

void msl_call_helper(Printer *printer, const Node *node, const char *name, Text *body)
{
    const Spelling spelling = HELPER(name, printer_intern(printer, body));
    print(printer, printer_helper(printer, node, &spelling));
    print_arguments(printer, node->args, node->count);
}

/* C++ does arithmetic on narrow scalars in `int`, so the result is converted back. A product might
 * not fit there. */
static void write_narrow(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    Node wide = *node;
    wide.type = type_u32(printer->module);
    print_template(printer, node, "$T(");
    if (node->op == OP_MUL || node->op == OP_SHIFT_LEFT) {
        print_template(printer, node, node->op == OP_MUL ? "uint($0) * #1" : "uint($0) << #1");
    } else {
        print_operation(printer, &wide, node->op, FORM_ANY);
    }
    print_char(printer, ')');
}

static bool is_promoted(const Node *node, const Spelling *spelling)
{
    return type_is_scalar(node->type) && type_is_integer(node->type) && node->type->bits < 32 &&
           (spelling->is_infix || node->op == OP_NEGATE || node->op == OP_NOT);
}

/* msl_memory_spelling has these only where an address is cast. */
static bool may_take_address(Op op)
{
    return op == OP_RETYPE || op == OP_POINTER_TO_U || op == OP_U_TO_POINTER;
}

/* For the operations whose spelling depends on the types of their operands. */
static Spelling typed_spelling(Printer *printer, const Node *node, Op op)
{
    const Type *type = node->type;
    const Type *first = node->count ? node->args[0]->type : type;
    const Type *last = node->count ? node->args[node->count - 1]->type : type;
    switch (op) {
    case OP_COMPOSITE:
    case OP_CONSTRUCT:
        return type->scalar ? common_spellings[op] : (Spelling)WRITER(msl_write_aggregate);
    case OP_SELECT:
        return first->count > 1 ? spelled_call("select($2, $1, $0)") : common_spellings[op];
    case OP_INVERSE: return inverses[type->count - 2];
    case OP_QUANTIZE: return quantizers[type->count - 1];
    case OP_BITCAST:
        return type_is_integer(type) && type_is_integer(first) && type->count == first->count
                   ? spelled_call("$T($0)")
                   : spellings[op];
    case OP_BIT_COUNT: return type == first ? spellings[op] : spelled_call("$T(popcount($0))");
    case OP_SHIFT_LEFT:
    case OP_U_SHIFT_RIGHT:
    case OP_S_SHIFT_RIGHT:
        if (type->count > 1 && last->bits != type->bits) {
            return op == OP_SHIFT_LEFT ? (Spelling)TEMPLATE("#0 << $T($1)", SHIFT)
                                       : (Spelling)TEMPLATE("#0 >> $T($1)", SHIFT);
        }
        return spelling_from(spellings, op);
    case OP_LDEXP:
        return last->bits == 32 ? common_spellings[op] : spelled_call("ldexp($0, $I($1))");
    default: break;
    }
    if (!scalar_spellings[op].text && !precise_spellings[op].text && !may_take_address(op)) {
        return printer_fix_spelling(printer, node, op, spelling_from(spellings, op));
    }
    if (type_is_scalar(first) && scalar_spellings[op].text) {
        return scalar_spellings[op];
    }
    return type->bits == 32 && precise_spellings[op].text ? precise_spellings[op]
                                                          : spelling_from(spellings, op);
}

Spelling msl_spelling(Printer *printer, const Node *node, Op op)
{
    if (op == OP_CONSTANT || op == OP_ZERO || op == OP_UNDEF) {
        return msl_constant_spelling(node);
    }
    if (ir_is(node, OP_IS_SUBGROUP | OP_IS_QUERY)) {
        return ir_is(node, OP_IS_QUERY) ? msl_query_spelling(node)
                                        : msl_subgroup_spelling(printer, node);
    }
    if (ir_takes_image(node)) {
        return msl_texture_spelling(node);
    }
    const Spelling of_memory = msl_memory_spelling(printer, node);
    if (of_memory.text) {
        return of_memory;
    }
    if (node->type->bits == 64) {
        /* Refuses a double that no declaration names. */
        printer_type(printer, node->type);
    }
    msl_need(printer, node->flags & NODE_PRECISE ? MSL_NEEDS_NO_CONTRACTION : 0);
    msl_need(printer, op == OP_IS_NAN || op == OP_IS_INF ? MSL_NEEDS_SAFE_MATH : 0);
    const Spelling spelling = typed_spelling(printer, node, op);
    return is_promoted(node, &spelling) ? (Spelling)WRITER(write_narrow) : spelling;
}

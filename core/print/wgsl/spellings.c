/* How WGSL writes each operation. What it lacks becomes a helper function, so that each operand is
 * still evaluated once. An op that has no spelling is unsupported. */
#include "core/ir/barrier.h"
#include "core/print/wgsl/writer.h"

/* clang-format off */
/* The high half of a product, from the 16-bit halves of x and y. */
#define HIGH_PRODUCT \
    "let m = (x >> $U(16)) * (y & $U(65535)) + (((x & $U(65535)) * (y & $U(65535))) >> $U(16));\n" \
    "let n = (x & $U(65535)) * (y >> $U(16)) + (m & $U(65535));\n" \
    "let h = (x >> $U(16)) * (y >> $U(16)) + (m >> $U(16)) + (n >> $U(16));\n"

/* WGSL's compare-exchange may fail for no reason, so each use of it retries. */
#define ATOMIC_UPDATE(value) \
    "loop {\n" \
    "    let o = atomicLoad(a);\n" \
    "    if (atomicCompareExchangeWeak(a, o, " value ").exchanged) {\n" \
    "        return o;\n" \
    "    }\n" \
    "}"

static const Spelling spellings[OP_COUNT] = {
    [OP_CONSTANT] = WRITER(wgsl_write_scalar),
    [OP_ZERO] = WRITER(wgsl_write_zero),
    [OP_UNDEF] = WRITER(wgsl_write_zero),
    [OP_OPAQUE] = HELPER("opaque", "return a;"),
    [OP_DEMOTE] = CALL("discard"),
    [OP_ARRAY_LENGTH] = CALL("arrayLength($0)"),
    [OP_SELECT] = HELPER("select", "if (a) {\n    return b;\n}\nreturn c;"),
    [OP_BITCAST] = CALL("bitcast<$T>($0)"),
    [OP_QUANTIZE] = CALL("quantizeToF16($0)"),

    [OP_S_MOD] = HELPER("mod", "return a % b + select($T(), b, (a % b != $T()) & ((a ^ b) < $T()));"),
    [OP_ADD_CARRY] = HELPER("add_carry", "return $T(a + b, $A($U(a + b) < $U(a)));"),
    [OP_SUB_BORROW] = HELPER("sub_borrow", "return $T(a - b, $A($U(a) < $U(b)));"),
    [OP_U_MUL_EXTENDED] = HELPER("mul_extended",
        "let x = $U(a);\nlet y = $U(b);\n" HIGH_PRODUCT "return $T(a * b, $A(h));"),
    [OP_S_MUL_EXTENDED] = HELPER("mul_extended",
        "let x = $U(a);\nlet y = $U(b);\n" HIGH_PRODUCT
        "return $T(a * b, $A(h - (x >> $U(31)) * y - (y >> $U(31)) * x));"),
    [OP_BITS_INSERT] = CALL("insertBits($0, $1, $2, $3)"),
    [OP_S_BITS_EXTRACT] = CALL("extractBits($0, $1, $2)"),
    [OP_U_BITS_EXTRACT] = CALL("extractBits($0, $1, $2)"),
    [OP_BIT_REVERSE] = CALL("reverseBits($0)"),
    [OP_BIT_COUNT] = CALL("countOneBits($0)"),

    [OP_F_REM] = INFIX("%", PRODUCT),
    [OP_F_MOD] = HELPER("mod", "return a - b * floor(a / b);"),

    /* A WGSL compiler may assume that there are no NaNs, so these look at the bits. */
    [OP_IS_NAN] = HELPER("is_nan", "return (bitcast<$U>($F(a)) << $U(1)) > $U(0xff000000);"),
    [OP_IS_INF] = HELPER("is_inf", "return (bitcast<$U>($F(a)) << $U(1)) == $U(0xff000000);"),
    [OP_LOGICAL_OR] = INFIX("|", OR),
    [OP_LOGICAL_AND] = INFIX("&", AND),
    /* Compilers differ on whether `!=` is true of a NaN, so it is not used for floats. */
    [OP_FU_NOT_EQUAL] = PREFIX("!(?0 == ?1)"),
    [OP_F_NOT_EQUAL] = HELPER("differ", "return (a < b) | (a > b);"),
    [OP_FU_EQUAL] = HELPER("equal_or_nan", "return !((a < b) | (a > b));"),

    [OP_DPDX] = CALL("dpdx($0)"),
    [OP_DPDY] = CALL("dpdy($0)"),
    [OP_DPDX_FINE] = CALL("dpdxFine($0)"),
    [OP_DPDY_FINE] = CALL("dpdyFine($0)"),
    [OP_FWIDTH_FINE] = CALL("fwidthFine($0)"),
    [OP_DPDX_COARSE] = CALL("dpdxCoarse($0)"),
    [OP_DPDY_COARSE] = CALL("dpdyCoarse($0)"),
    [OP_FWIDTH_COARSE] = CALL("fwidthCoarse($0)"),
    [OP_IMAGE_SIZE] = WRITER(wgsl_write_texture_size),
    [OP_IMAGE_LEVEL_SIZE] = WRITER(wgsl_write_texture_size),
    [OP_IMAGE_LEVELS] = CALL("textureNumLevels($0)"),
    [OP_IMAGE_SAMPLES] = CALL("textureNumSamples($0)"),

    [OP_ATOMIC_LOAD] = CALL("atomicLoad($0)"),
    [OP_ATOMIC_STORE] = CALL("atomicStore($0, $1)"),
    [OP_ATOMIC_EXCHANGE] = CALL("atomicExchange($0, $1)"),
    [OP_ATOMIC_COMPARE_EXCHANGE] = HELPER("compare_exchange",
        "loop {\n"
        "    let r = atomicCompareExchangeWeak(a, c, b);\n"
        "    if (r.exchanged || r.old_value != c) {\n"
        "        return r.old_value;\n"
        "    }\n"
        "}"),
    [OP_ATOMIC_INCREMENT] = CALL("atomicAdd($0, 1)"),
    [OP_ATOMIC_DECREMENT] = CALL("atomicSub($0, 1)"),
    [OP_ATOMIC_ADD] = CALL("atomicAdd($0, $1)"),
    [OP_ATOMIC_SUB] = CALL("atomicSub($0, $1)"),
    [OP_ATOMIC_S_MIN] = CALL("atomicMin($0, $1)"),
    [OP_ATOMIC_U_MIN] = CALL("atomicMin($0, $1)"),
    [OP_ATOMIC_S_MAX] = CALL("atomicMax($0, $1)"),
    [OP_ATOMIC_U_MAX] = CALL("atomicMax($0, $1)"),
    [OP_ATOMIC_AND] = CALL("atomicAnd($0, $1)"),
    [OP_ATOMIC_OR] = CALL("atomicOr($0, $1)"),
    [OP_ATOMIC_XOR] = CALL("atomicXor($0, $1)"),

    [OP_ELECT] = CALL("subgroupElect()"),
    [OP_GROUP_ALL] = CALL("subgroupAll($0)"),
    [OP_GROUP_ANY] = CALL("subgroupAny($0)"),
    [OP_BALLOT] = CALL("subgroupBallot($0)"),
    [OP_BROADCAST] = CALL("subgroupShuffle($0, $1)"),
    [OP_BROADCAST_FIRST] = CALL("subgroupBroadcastFirst($0)"),
    [OP_GROUP_SHUFFLE] = CALL("subgroupShuffle($0, $1)"),
    [OP_GROUP_SHUFFLE_XOR] = CALL("subgroupShuffleXor($0, $1)"),
    [OP_GROUP_SHUFFLE_UP] = CALL("subgroupShuffleUp($0, $1)"),
    [OP_GROUP_SHUFFLE_DOWN] = CALL("subgroupShuffleDown($0, $1)"),
    [OP_GROUP_ADD] = CALL("subgroupAdd($0)"),
    [OP_GROUP_F_ADD] = CALL("subgroupAdd($0)"),
    [OP_GROUP_MUL] = CALL("subgroupMul($0)"),
    [OP_GROUP_F_MUL] = CALL("subgroupMul($0)"),
    [OP_GROUP_S_MIN] = CALL("subgroupMin($0)"),
    [OP_GROUP_U_MIN] = CALL("subgroupMin($0)"),
    [OP_GROUP_F_MIN] = CALL("subgroupMin($0)"),
    [OP_GROUP_S_MAX] = CALL("subgroupMax($0)"),
    [OP_GROUP_U_MAX] = CALL("subgroupMax($0)"),
    [OP_GROUP_F_MAX] = CALL("subgroupMax($0)"),
    [OP_GROUP_AND] = CALL("subgroupAnd($0)"),
    [OP_GROUP_OR] = CALL("subgroupOr($0)"),
    [OP_GROUP_XOR] = CALL("subgroupXor($0)"),

    [OP_ROUND_EVEN] = CALL("round($0)"),
    [OP_INVERSE_SQRT] = CALL("inverseSqrt($0)"),
    [OP_MODF] = HELPER("modf", "return $T(modf(a).fract, modf(a).whole);"),
    [OP_FREXP] = HELPER("frexp", "return $T(frexp(a).fract, $M(frexp(a).exp));"),
    [OP_N_MIN] = CALL("min($0, $1)"),
    [OP_N_MAX] = CALL("max($0, $1)"),
    [OP_N_CLAMP] = CALL("min(max($0, $1), $2)"),
    [OP_PACK_SNORM_4X8] = CALL("pack4x8snorm($0)"),
    [OP_PACK_UNORM_4X8] = CALL("pack4x8unorm($0)"),
    [OP_PACK_SNORM_2X16] = CALL("pack2x16snorm($0)"),
    [OP_PACK_UNORM_2X16] = CALL("pack2x16unorm($0)"),
    [OP_PACK_HALF_2X16] = CALL("pack2x16float($0)"),
    [OP_UNPACK_SNORM_4X8] = CALL("unpack4x8snorm($0)"),
    [OP_UNPACK_UNORM_4X8] = CALL("unpack4x8unorm($0)"),
    [OP_UNPACK_SNORM_2X16] = CALL("unpack2x16snorm($0)"),
    [OP_UNPACK_UNORM_2X16] = CALL("unpack2x16unorm($0)"),
    [OP_UNPACK_HALF_2X16] = CALL("unpack2x16float($0)"),
    [OP_FACE_FORWARD] = CALL("faceForward($0, $1, $2)"),
    [OP_FIND_LSB] = CALL("firstTrailingBit($0)"),
    [OP_S_FIND_MSB] = CALL("firstLeadingBit($0)"),
    [OP_U_FIND_MSB] = CALL("firstLeadingBit($0)"),
};

/* Where the result is a scalar, these take the place of the above. */
static const Spelling scalar_spellings[OP_COUNT] = {
    [OP_LOGICAL_OR] = INFIX("||", LOGICAL_OR),
    [OP_LOGICAL_AND] = INFIX("&&", LOGICAL_AND),
    [OP_NORMALIZE] = CALL("sign($0)"),
    [OP_FACE_FORWARD] = HELPER("face_forward", "return select(-a, a, c * b < 0);"),
    [OP_REFLECT] = HELPER("reflect", "return a - 2 * b * a * b;"),
    [OP_REFRACT] = HELPER("refract", "return refract(vec2(a, 0), vec2(b, 0), c).x;"),
};

static const Spelling inverses[] = INVERSE_HELPERS("let", "vec4");

/* From OP_ATOMIC_S_MIN on, for memory whose type has the other sign. */
static const Spelling other_sign_atomics[] = {
    HELPER("atomic_signed_min", ATOMIC_UPDATE("u32(min(i32(o), i32(b)))")),
    HELPER("atomic_unsigned_min", ATOMIC_UPDATE("i32(min(u32(o), u32(b)))")),
    HELPER("atomic_signed_max", ATOMIC_UPDATE("u32(max(i32(o), i32(b)))")),
    HELPER("atomic_unsigned_max", ATOMIC_UPDATE("i32(max(u32(o), u32(b)))")),
};

/* By the vector's size, less two. A select needs no local; and with a store at a dynamic index in
 * its place, Dawn on SwiftShader can get a vector of bools wrong. */
static const Spelling insertions[] = {
    HELPER("insert", "return select(a, $T(b), vec2(c) == vec2(0, 1));"),
    HELPER("insert", "return select(a, $T(b), vec3(c) == vec3(0, 1, 2));"),
    HELPER("insert", "return select(a, $T(b), vec4(c) == vec4(0, 1, 2, 3));"),
};

/* By whether it multiplies, and whether it is exclusive. */
static const Spelling scans[2][2] = {
    {CALL("subgroupInclusiveAdd($0)"), CALL("subgroupExclusiveAdd($0)")},
    {CALL("subgroupInclusiveMul($0)"), CALL("subgroupExclusiveMul($0)")},
};

static const Spelling quad_swaps[] = {
    CALL("quadSwapX($0)"), CALL("quadSwapY($0)"), CALL("quadSwapDiagonal($0)"),
};
/* clang-format on */

static Spelling subgroup_spelling(const Node *node)
{
    const bool takes_bools = node->op <= OP_GROUP_ANY || node->op == OP_BALLOT;
    const uint32_t mode = node->modes[1];
    if (!takes_bools && node->type->scalar->kind == TYPE_BOOL) {
        return (Spelling)NO_SPELLING;
    }
    if (node->op == OP_QUAD_SWAP && mode < COUNT_OF(quad_swaps)) {
        return quad_swaps[mode];
    }
    if (node->op == OP_QUAD_BROADCAST && node->args[1]->op == OP_CONSTANT &&
        node->args[1]->bits < 4) {
        return spelled_call("quadBroadcast($0, $1)");
    }
    if (!ir_is(node, OP_IS_REDUCTION) || mode == SpvGroupOperationReduce) {
        return spellings[node->op];
    }
    const bool is_scan = node->op <= OP_GROUP_F_MUL && mode <= SpvGroupOperationExclusiveScan;
    return is_scan ? scans[node->op >= OP_GROUP_MUL][mode == SpvGroupOperationExclusiveScan]
                   : (Spelling)NO_SPELLING;
}

static Spelling barrier_spelling(const Node *node)
{
    switch (node->modes[CONTROL_SEMANTICS]) {
    case SpvMemorySemanticsUniformMemoryMask: return spelled_call("storageBarrier()");
    case SpvMemorySemanticsImageMemoryMask: return spelled_call("textureBarrier()");
    default: return spelled_call("workgroupBarrier()");
    }
}

/* For the operations whose spelling depends on more than the op. */
static Spelling choose(Printer *printer, const Node *node, Op op)
{
    const Type *type = node->type;
    if (ir_is(node, OP_IMAGE)) {
        return (Spelling)WRITER(wgsl_write_texture_operation);
    }
    if (ir_is(node, OP_IS_SUBGROUP)) {
        return subgroup_spelling(node);
    }
    if (ir_is(node, OP_IS_ATOMIC) &&
        ir_is(node, type->kind == TYPE_INT ? OP_UNSIGNED : OP_SIGNED)) {
        return other_sign_atomics[op - OP_ATOMIC_S_MIN];
    }
    if (op == OP_SELECT && type_component_kind(type) != TYPE_VOID) {
        return spelled_call("select($2, $1, $0)");
    }
    if (op == OP_INSERT_DYNAMIC) {
        return insertions[type->count - 2];
    }
    if (op == OP_BITCAST && type_is_integer(type) && type_is_integer(node->args[0]->type)) {
        return spelled_call("$T($0)");
    }
    if (op == OP_INVERSE || op == OP_CONTROL_BARRIER) {
        return op == OP_INVERSE ? inverses[type->count - 2] : barrier_spelling(node);
    }
    if (op != OP_SELECT && op != OP_BITCAST && !ir_is(node, OP_IS_ATOMIC) &&
        !scalar_spellings[op].text) {
        return printer_fix_spelling(printer, node, op, spelling_from(spellings, op));
    }
    return type_is_scalar(type) && scalar_spellings[op].text ? scalar_spellings[op]
                                                             : spelling_from(spellings, op);
}

Spelling wgsl_spelling(Printer *printer, const Node *node, Op op)
{
    if (ir_is(node, OP_CONVERGENT) && op != OP_CONTROL_BARRIER) {
        wgsl_need(printer, ir_is(node, OP_IS_SUBGROUP) ? NEEDS_SUBGROUPS : NEEDS_DERIVATIVES);
    }
    return choose(printer, node, op);
}

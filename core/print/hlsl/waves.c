/* Subgroup operations. A ballot is four words, of 32 lanes each. */
#include "core/print/hlsl/writer.h"

enum { SCOPE = 0, OPERATION = 1 };

/* clang-format off */
/* The lanes below `count`, as a ballot in `y`. */
#define LANES_BELOW(count) \
    "uint4 x = uint4(clamp(int(" count ") - int4(0, 32, 64, 96), 0, 32));\n" \
    "uint4 y = ((1u << x / 2u) << (x + 1u) / 2u) - 1u;\n"
#define COUNT_BELOW(count) \
    LANES_BELOW(count) "y = countbits(uint4(a) & y);\nreturn $T(y.x + y.y + y.z + y.w);"

/* glslang 12 makes a prefix inclusive. What the first lane gets from a sum of ones tells. */
#define SCAN(name, function, from_exclusive, from_inclusive) HELPER(name, \
    "$T b = " function "(a);\n" \
    "#ifndef __hlsl_dx_compiler\n" \
    "if (WaveReadLaneFirst(WavePrefixSum(1u)) == 1u) {\n" \
    from_inclusive \
    "}\n" \
    "#endif\n" \
    "return " from_exclusive ";")
#define AS_IT_IS "    return b;\n"
#define FROM_LANE_BEFORE(identity) \
    LANES_BELOW("WaveGetLaneIndex()") \
    "y &= WaveActiveBallot(true);\n" \
    "uint c = y.w != 0u ? 96u + firstbithigh(y.w) : y.z != 0u ? 64u + firstbithigh(y.z)\n" \
    "       : y.y != 0u ? 32u + firstbithigh(y.y) : y.x != 0u ? firstbithigh(y.x) : WaveGetLaneIndex();\n" \
    "b = WaveReadLaneAt(b, c);\n" \
    "return WaveIsFirstLane() ? ($T)" identity " : b;\n"

static const Spelling spellings[OP_COUNT] = {
    [OP_ELECT] = CALL("WaveIsFirstLane()"),
    [OP_GROUP_ALL] = CALL("WaveActiveAllTrue($0)"),
    [OP_GROUP_ANY] = CALL("WaveActiveAnyTrue($0)"),
    /* For a vector, glslang makes invalid SPIR-V of WaveActiveAllEqual. */
    [OP_GROUP_ALL_EQUAL] = HELPER("all_equal",
        "return WaveActiveAllTrue(all(a == WaveReadLaneFirst(a)));"),
    [OP_BROADCAST] = CALL("WaveReadLaneAt($0, $1)"),
    [OP_BROADCAST_FIRST] = CALL("WaveReadLaneFirst($0)"),
    [OP_BALLOT] = CALL("WaveActiveBallot($0)"),
    [OP_INVERSE_BALLOT] = HELPER("inverse_ballot",
        "return (a[WaveGetLaneIndex() / 32u] >> WaveGetLaneIndex() % 32u & 1u) != 0u;"),
    [OP_BALLOT_BIT] = HELPER("ballot_bit", "return (a[b / 32u] >> b % 32u & 1u) != 0u;"),
    [OP_BALLOT_LSB] = HELPER("ballot_lowest",
        "uint4 b = firstbitlow(uint4(a)) | uint4(0, 32, 64, 96);\n"
        "return $T(min(min(b.x, b.y), min(b.z, b.w)));"),
    [OP_BALLOT_MSB] = HELPER("ballot_highest",
        LANES_BELOW("WaveGetLaneCount()")
        "int4 b = int4(firstbithigh(uint4(a) & y) | uint4(0, 32, 64, 96));\n"
        "return $T(max(max(b.x, b.y), max(b.z, b.w)));"),
    [OP_GROUP_SHUFFLE] = CALL("WaveReadLaneAt($0, $1)"),
    [OP_GROUP_SHUFFLE_XOR] = CALL("WaveReadLaneAt($0, WaveGetLaneIndex() ^ #1)"),
    [OP_GROUP_SHUFFLE_UP] = CALL("WaveReadLaneAt($0, WaveGetLaneIndex() - #1)"),
    [OP_GROUP_SHUFFLE_DOWN] = CALL("WaveReadLaneAt($0, WaveGetLaneIndex() + #1)"),
    [OP_GROUP_ROTATE] = CALL("WaveReadLaneAt($0, (WaveGetLaneIndex() + #1) % WaveGetLaneCount())"),
    [OP_QUAD_BROADCAST] = CALL("QuadReadLaneAt($0, $1)"),
    [OP_GROUP_ADD] = CALL("WaveActiveSum($0)"),
    [OP_GROUP_F_ADD] = CALL("WaveActiveSum($0)"),
    [OP_GROUP_MUL] = CALL("WaveActiveProduct($0)"),
    [OP_GROUP_F_MUL] = CALL("WaveActiveProduct($0)"),
    [OP_GROUP_S_MIN] = CALL("WaveActiveMin($0)"),
    [OP_GROUP_U_MIN] = CALL("WaveActiveMin($0)"),
    [OP_GROUP_F_MIN] = CALL("WaveActiveMin($0)"),
    [OP_GROUP_S_MAX] = CALL("WaveActiveMax($0)"),
    [OP_GROUP_U_MAX] = CALL("WaveActiveMax($0)"),
    [OP_GROUP_F_MAX] = CALL("WaveActiveMax($0)"),
    [OP_GROUP_AND] = CALL("$T(WaveActiveBitAnd($u($0)))"),
    [OP_GROUP_OR] = CALL("$T(WaveActiveBitOr($u($0)))"),
    [OP_GROUP_XOR] = CALL("$T(WaveActiveBitXor($u($0)))"),
    [OP_GROUP_LOGICAL_AND] = CALL("$T(WaveActiveBitAnd($U($0)))"),
    [OP_GROUP_LOGICAL_OR] = CALL("$T(WaveActiveBitOr($U($0)))"),
    [OP_GROUP_LOGICAL_XOR] = CALL("$T(WaveActiveBitXor($U($0)))"),
};

/* By SpvGroupOperation. */
static const Spelling ballot_counts[] = {
    HELPER("ballot_count", COUNT_BELOW("WaveGetLaneCount()")),
    HELPER("inclusive_count", COUNT_BELOW("WaveGetLaneIndex() + 1u")),
    HELPER("exclusive_count", COUNT_BELOW("WaveGetLaneIndex()")),
};

/* Sums, then products; inclusive, then exclusive. */
static const Spelling scans[2][2] = {
    {SCAN("inclusive_sum", "WavePrefixSum", "b + a", AS_IT_IS),
     SCAN("exclusive_sum", "WavePrefixSum", "b", FROM_LANE_BEFORE("0"))},
    {SCAN("inclusive_product", "WavePrefixProduct", "b * a", AS_IT_IS),
     SCAN("exclusive_product", "WavePrefixProduct", "b", FROM_LANE_BEFORE("1"))},
};
/* clang-format on */

Spelling hlsl_wave_spelling(const Module *module, const Node *node)
{
    static const char *const swaps[] = {"QuadReadAcrossX($0)", "QuadReadAcrossY($0)",
                                        "QuadReadAcrossDiagonal($0)"};
    const uint32_t operation = node->modes[OPERATION];
    if (node->modes[SCOPE] != SpvScopeSubgroup) {
        UNSUPPORTED(module, "group operations across more than a subgroup");
    }
    if (node->op == OP_QUAD_SWAP || node->op == OP_BALLOT_COUNT) {
        return operation >= COUNT_OF(swaps) ? (Spelling)NO_SPELLING
               : node->op == OP_QUAD_SWAP   ? spelled_call(swaps[operation])
                                            : ballot_counts[operation];
    }
    /* glslang makes invalid SPIR-V of `all` on a scalar. */
    if (node->op == OP_GROUP_ALL_EQUAL && type_is_scalar(node->args[0]->type)) {
        return spelled_call("WaveActiveAllEqual($0)");
    }
    const bool is_reduction = ir_is(node, OP_IS_REDUCTION);
    if ((is_reduction && operation > SpvGroupOperationExclusiveScan) ||
        (node->op == OP_GROUP_ROTATE && node->count > 2)) {
        UNSUPPORTED(module, "clustered subgroup operations");
    }
    if (!is_reduction || operation == SpvGroupOperationReduce) {
        return spellings[node->op];
    }
    if (node->op > OP_GROUP_F_MUL) {
        UNSUPPORTED(module, "subgroup scans other than sums and products");
    }
    return scans[node->op >= OP_GROUP_MUL][operation == SpvGroupOperationExclusiveScan];
}

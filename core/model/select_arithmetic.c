#include "core/ir/constant.h"
#include "core/model/selector.h"

/* An op that is one instruction. */
typedef struct {
    bool is_known;
    uint8_t opcode, condition;
} Rule;

/* clang-format off */
#define AS(opcode) {true, M_##opcode, 0}
#define TEST(condition) {true, M_CMP, condition}

static const Rule rules[OP_COUNT] = {
    [OP_SELECT] = AS(SEL),
    [OP_F_TO_U] = AS(MOV), [OP_F_TO_S] = AS(MOV), [OP_S_TO_F] = AS(MOV), [OP_U_TO_F] = AS(MOV),
    [OP_U_CONVERT] = AS(MOV), [OP_S_CONVERT] = AS(MOV), [OP_F_CONVERT] = AS(MOV),
    [OP_POINTER_TO_U] = AS(MOV), [OP_U_TO_POINTER] = AS(MOV),
    [OP_NEGATE] = AS(MOV), [OP_F_NEGATE] = AS(MOV), [OP_S_ABS] = AS(MOV), [OP_F_ABS] = AS(MOV),
    [OP_ADD] = AS(ADD), [OP_SUB] = AS(ADD), [OP_F_ADD] = AS(ADD), [OP_F_SUB] = AS(ADD),
    [OP_MUL] = AS(MUL), [OP_F_MUL] = AS(MUL), [OP_FMA] = AS(MAD),
    [OP_U_DIV] = AS(DIV), [OP_S_DIV] = AS(DIV), [OP_U_MOD] = AS(REM), [OP_S_REM] = AS(REM),
    [OP_U_MIN] = AS(MIN), [OP_S_MIN] = AS(MIN), [OP_F_MIN] = AS(MIN), [OP_N_MIN] = AS(MIN),
    [OP_U_MAX] = AS(MAX), [OP_S_MAX] = AS(MAX), [OP_F_MAX] = AS(MAX), [OP_N_MAX] = AS(MAX),
    [OP_AND] = AS(AND), [OP_OR] = AS(OR), [OP_XOR] = AS(XOR), [OP_NOT] = AS(NOT),
    [OP_LOGICAL_AND] = AS(AND), [OP_LOGICAL_OR] = AS(OR), [OP_LOGICAL_NOT] = AS(NOT),
    [OP_LOGICAL_NOT_EQUAL] = AS(XOR),
    [OP_SHIFT_LEFT] = AS(SHL), [OP_U_SHIFT_RIGHT] = AS(SHR), [OP_S_SHIFT_RIGHT] = AS(SHR),
    [OP_BITS_INSERT] = AS(BFI), [OP_S_BITS_EXTRACT] = AS(BFE), [OP_U_BITS_EXTRACT] = AS(BFE),
    [OP_BIT_REVERSE] = AS(BFREV), [OP_BIT_COUNT] = AS(CBIT), [OP_FIND_LSB] = AS(FBL),
    [OP_S_FIND_MSB] = AS(FBH), [OP_U_FIND_MSB] = AS(FBH),
    [OP_FLOOR] = AS(RNDD), [OP_CEIL] = AS(RNDU), [OP_TRUNC] = AS(RNDZ), [OP_ROUND] = AS(RNDE),
    [OP_ROUND_EVEN] = AS(RNDE), [OP_FRACT] = AS(FRC),
    [OP_F_DIV] = AS(RCP), /* expansion leaves only 1 / x */
    [OP_SQRT] = AS(SQRT), [OP_INVERSE_SQRT] = AS(RSQ), [OP_EXP2] = AS(EXP2), [OP_LOG2] = AS(LOG2),
    [OP_SIN] = AS(SIN), [OP_COS] = AS(COS),
    [OP_EQUAL] = TEST(IS_EQUAL), [OP_NOT_EQUAL] = TEST(IS_LESS | IS_GREATER),
    [OP_POINTER_EQUAL] = TEST(IS_EQUAL), [OP_POINTER_NOT_EQUAL] = TEST(IS_LESS | IS_GREATER),
    [OP_LOGICAL_EQUAL] = TEST(IS_EQUAL), [OP_TEXELS_RESIDENT] = TEST(IS_EQUAL),
    [OP_U_LESS] = TEST(IS_LESS), [OP_S_LESS] = TEST(IS_LESS),
    [OP_U_GREATER] = TEST(IS_GREATER), [OP_S_GREATER] = TEST(IS_GREATER),
    [OP_U_LESS_EQUAL] = TEST(IS_LESS | IS_EQUAL), [OP_S_LESS_EQUAL] = TEST(IS_LESS | IS_EQUAL),
    [OP_U_GREATER_EQUAL] = TEST(IS_GREATER | IS_EQUAL),
    [OP_S_GREATER_EQUAL] = TEST(IS_GREATER | IS_EQUAL),
    [OP_F_EQUAL] = TEST(IS_EQUAL), [OP_FU_EQUAL] = TEST(IS_UNORDERED | IS_EQUAL),
    [OP_F_LESS] = TEST(IS_LESS), [OP_FU_LESS] = TEST(IS_UNORDERED | IS_LESS),
    [OP_F_GREATER] = TEST(IS_GREATER), [OP_FU_GREATER] = TEST(IS_UNORDERED | IS_GREATER),
    [OP_F_NOT_EQUAL] = TEST(IS_LESS | IS_GREATER),
    [OP_FU_NOT_EQUAL] = TEST(IS_UNORDERED | IS_LESS | IS_GREATER),
    [OP_F_LESS_EQUAL] = TEST(IS_LESS | IS_EQUAL),
    [OP_FU_LESS_EQUAL] = TEST(IS_UNORDERED | IS_LESS | IS_EQUAL),
    [OP_F_GREATER_EQUAL] = TEST(IS_GREATER | IS_EQUAL),
    [OP_FU_GREATER_EQUAL] = TEST(IS_UNORDERED | IS_GREATER | IS_EQUAL),
};
/* clang-format on */

/* The operand with the sign that the op takes it to have. */
static Operand as_op_takes(const Node *node, Operand operand)
{
    if (operand.kind != DATA_FLOAT &&
        (ir_is(node, OP_SIGNED | OP_UNSIGNED) || node->op == OP_U_TO_POINTER)) {
        operand.kind = ir_is(node, OP_SIGNED) ? DATA_SIGNED : DATA_UNSIGNED;
    }
    return operand;
}

static Operand new_result(Selector *selector, const Node *node)
{
    const Operand result = new_register(selector, typed(NO_OPERAND, node->type));
    *define(selector, node, 1) = result;
    return as_op_takes(node, result);
}

static void select_by_rule(Selector *selector, const Node *node, Rule rule)
{
    Operand sources[4] = {0};
    uint32_t count = 0;
    for (uint32_t i = node->op == OP_F_DIV; i < node->count; i++) {
        sources[count++] = as_op_takes(node, leaf_of(selector, node->args[i], 0));
    }
    sources[0].absolute = node->op == OP_S_ABS || node->op == OP_F_ABS;
    sources[0].negate = node->op == OP_NEGATE || node->op == OP_F_NEGATE;
    sources[1].negate = node->op == OP_SUB || node->op == OP_F_SUB;
    if (node->op == OP_TEXELS_RESIDENT) {
        sources[count++] = immediate(0, leaf_bytes(node->args[0]->type));
    }
    emit(selector, rule.opcode, new_result(selector, node), count, sources)->condition =
        rule.condition;
}

static void select_clamp(Selector *selector, const Node *node)
{
    const Operand value = leaf_of(selector, node->args[0], 0);
    if (ir_is_float(node->args[1], 0) && ir_is_float(node->args[2], 1)) {
        EMIT(selector, M_MOV, new_result(selector, node), value)->saturate = true;
        return;
    }
    const Operand raised = emit_binary(selector, M_MAX, value, leaf_of(selector, node->args[1], 0));
    *define(selector, node, 1) =
        emit_binary(selector, M_MIN, raised, leaf_of(selector, node->args[2], 0));
}

static void select_wide_product(Selector *selector, const Node *node)
{
    const Type *type = node->args[0]->type;
    const DataKind kind = node->op == OP_S_MUL_EXTENDED ? DATA_SIGNED : DATA_UNSIGNED;
    Operand *results = define(selector, node, 2 * type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const uint32_t bytes = leaf_bytes(type->scalar);
        const Operand first = sized(leaf_of(selector, node->args[0], i), kind, bytes);
        const Operand second = sized(leaf_of(selector, node->args[1], i), kind, bytes);
        results[i] = typed(emit_binary(selector, M_MUL, first, second), type->scalar);
        results[type->count + i] =
            typed(emit_binary(selector, M_MULH, first, second), type->scalar);
    }
}

/* One instruction for each component, where the first operand has the result's shape. */
static void select_lanes(Selector *selector, const Node *node)
{
    const Message *message = new_message(selector, node);
    const bool is_by_component = node->count && node->type->count == node->args[0]->type->count;
    const uint32_t count = is_by_component ? node->type->count : 1;
    Operand *results = is_by_component ? define(selector, node, count) : NULL;
    for (uint32_t lane = 0; lane < count; lane++) {
        Payload sources = {0};
        for (uint32_t i = 0; i < node->count; i++) {
            if (results && i == 0) {
                payload_add(selector, &sources, leaf_of(selector, node->args[0], lane));
            } else {
                payload_add_value(selector, &sources, node->args[i]);
            }
        }
        if (results) {
            results[lane] = new_register(selector, typed(NO_OPERAND, node->type->scalar));
        }
        const Operand result = results ? results[lane] : define_result(selector, node, 0);
        emit(selector, M_LANES, result, sources.count, sources.items)->message = message;
    }
}

bool select_arithmetic(Selector *selector, const Node *node)
{
    if (rules[node->op].is_known) {
        select_by_rule(selector, node, rules[node->op]);
    } else if (node->op == OP_BITCAST) {
        const Operand value = leaf_of(selector, node->args[0], 0);
        *define(selector, node, 1) = typed(value, node->type);
    } else if (node->op == OP_F_CLAMP || node->op == OP_N_CLAMP) {
        select_clamp(selector, node);
    } else if (node->op == OP_U_MUL_EXTENDED || node->op == OP_S_MUL_EXTENDED) {
        select_wide_product(selector, node);
    } else if (ir_is(node, OP_IS_SUBGROUP) || node->op == OP_IS_HELPER ||
               (node->op >= OP_DPDX && node->op <= OP_DPDY_COARSE)) {
        select_lanes(selector, node);
    } else {
        return false;
    }
    return true;
}

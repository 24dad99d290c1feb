/* WGSL evaluates an expression of constants when it compiles, and one of overrides when it builds a
 * pipeline. It then rejects what SPIR-V leaves to run time: overflow, division by zero, an index
 * out of range, even in code that never runs. A value that has passed through OP_OPAQUE is not
 * constant to it. */
#include <math.h>

#include "core/ir/evaluate.h"
#include "core/lower/wgsl/lower_wgsl.h"

#define MAX_SUBGROUP_SIZE 128

/* Marks, in a node's flags, what is computed from constants and overrides alone. */
#define NODE_OVERRIDDEN NODE_PASS_OWN

static bool is_finite(Node *value)
{
    if (value->op == OP_CONSTANT) {
        return value->type->kind != TYPE_FLOAT || isfinite(ir_float_value(value));
    }
    if (value->op != OP_COMPOSITE || (value->flags & NODE_PASS_OWN)) {
        return true;
    }
    for (uint32_t i = 0; i < value->count; i++) {
        if (!is_finite(value->args[i])) {
            return false;
        }
    }
    /* A composite can be a small graph and a huge tree, so the answer is kept in the same flag. */
    value->flags |= NODE_PASS_OWN;
    return true;
}

static bool is_not_finite(Node *value)
{
    return !is_finite(value);
}

static Node *hidden(const Builder *builder, Node *value)
{
    return BUILD(builder, OP_OPAQUE, value->type, value);
}

/* Infinities and NaNs have no literal, and may not come of a constant expression. */
static Node *built_at_run_time(const Builder *builder, Node *value)
{
    Module *module = builder->module;
    if (is_finite(value)) {
        return value;
    }
    if (value->op == OP_COMPOSITE) {
        Node *node = ir_new_node(module, OP_CONSTRUCT, value->type, value->count);
        for (uint32_t i = 0; i < value->count; i++) {
            node->args[i] = built_at_run_time(builder, value->args[i]);
        }
        return build_insert(builder, node);
    }
    const Node *single = ir_float(module, type_f32(module), ir_float_value(value));
    Node *bits = ir_u32(module, (uint32_t)(value->type->bits == 32 ? value : single)->bits);
    Node *result = BUILD(builder, OP_BITCAST, single->type, hidden(builder, bits));
    return value->type == single->type ? result : BUILD(builder, OP_F_CONVERT, value->type, result);
}

static bool is_overridden(const Node *value)
{
    return value->op == OP_SPECIALISED || (value->parent && (value->flags & NODE_OVERRIDDEN));
}

static bool is_known_early(const Node *value)
{
    return ir_is_constant(value) || is_overridden(value);
}

static double component(Module *module, const Node *constant, uint32_t index)
{
    const Node *scalar =
        type_is_scalar(constant->type) ? constant : ir_constant_part(module, constant, index);
    switch (scalar->type->kind) {
    case TYPE_FLOAT: return ir_float_value(scalar);
    case TYPE_INT: return (double)ir_signed_value(scalar);
    default: return (double)scalar->bits;
    }
}

/* Hides an operand unless it is a run-time value, or a constant within the bounds. */
static void keep_within(const Builder *builder, Node **operand, double lowest, double highest)
{
    bool is_safe = !is_overridden(*operand);
    for (uint32_t i = 0; ir_is_constant(*operand) && i < (*operand)->type->count; i++) {
        const double value = component(builder->module, *operand, i);
        is_safe &= value >= lowest && value <= highest;
    }
    *operand = is_safe ? *operand : hidden(builder, *operand);
}

static void keep_from_zero(const Builder *builder, Node **divisor)
{
    bool is_safe = !is_overridden(*divisor);
    for (uint32_t i = 0; ir_is_constant(*divisor) && i < (*divisor)->type->count; i++) {
        is_safe &= component(builder->module, *divisor, i) != 0;
    }
    *divisor = is_safe ? *divisor : hidden(builder, *divisor);
}

/* For two operands that are checked against each other if both are known early. */
static void keep_ordered(const Builder *builder, Node **bounds, bool may_be_equal)
{
    if (!is_known_early(bounds[0]) || !is_known_early(bounds[1])) {
        return;
    }
    bool is_safe = ir_is_constant(bounds[0]) && ir_is_constant(bounds[1]);
    for (uint32_t i = 0; is_safe && i < bounds[0]->type->count; i++) {
        const double low = component(builder->module, bounds[0], i);
        const double high = component(builder->module, bounds[1], i);
        is_safe = low < high || (may_be_equal && low == high);
    }
    bounds[0] = is_safe ? bounds[0] : hidden(builder, bounds[0]);
}

static void keep_field_within(const Builder *builder, Node **field)
{
    const double width = ir_is_constant(field[1]) ? component(builder->module, field[1], 0) : 33;
    if (is_known_early(field[1])) {
        keep_within(builder, &field[0], 0, 32 - width);
    }
}

static void guard_operands(const Builder *builder, Node *node)
{
    Node **args = node->args;
    const Type *indexed = node->op == OP_ELEMENT ? ir_pointee(args[0]) : args[0]->type;
    switch (node->op) {
    case OP_U_DIV:
    case OP_S_DIV:
    case OP_U_MOD:
    case OP_S_REM: keep_from_zero(builder, &args[1]); break;
    case OP_SHIFT_LEFT:
    case OP_U_SHIFT_RIGHT:
    case OP_S_SHIFT_RIGHT: keep_within(builder, &args[1], 0, 31); break;
    case OP_ELEMENT:
    case OP_EXTRACT_DYNAMIC:
        keep_within(builder, &args[1], 0, indexed->count ? indexed->count - 1 : INT32_MAX);
        break;
    case OP_LDEXP:
        keep_within(builder, &args[1], INT32_MIN, node->type->bits == 16 ? 16 : 128);
        break;
    case OP_F_CLAMP:
    case OP_U_CLAMP:
    case OP_S_CLAMP: keep_ordered(builder, args + 1, true); break;
    case OP_SMOOTH_STEP: keep_ordered(builder, args, false); break;
    case OP_BITS_INSERT:
    case OP_S_BITS_EXTRACT:
    case OP_U_BITS_EXTRACT: keep_field_within(builder, args + node->count - 2); break;
    case OP_BROADCAST:
    case OP_GROUP_SHUFFLE:
    case OP_GROUP_SHUFFLE_XOR:
    case OP_GROUP_SHUFFLE_UP:
    case OP_GROUP_SHUFFLE_DOWN: keep_within(builder, &args[1], 0, MAX_SUBGROUP_SIZE - 1); break;
    default: break;
    }
}

/* Whether any operands at all give a result that WGSL accepts. */
static bool cannot_fail(const Node *node)
{
    switch (node->op) {
    case OP_CONSTRUCT:
    case OP_EXTRACT:
    case OP_SHUFFLE:
    case OP_SPLAT:
    case OP_SELECT:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_NOT:
    case OP_F_NEGATE: return true;
    case OP_BITCAST: return type_is_integer(node->type);
    case OP_S_TO_F:
    case OP_U_TO_F: return node->type->bits == 32;
    default: return type_component_kind(node->type) == TYPE_BOOL;
    }
}

static Node *fold(const Builder *builder, Node *node)
{
    if (node->op == OP_SPLAT) {
        return build_splat(builder, node->args[0], node->type->count);
    }
    Node *value = ir_evaluate(builder->module, node, node->args);
    return value && is_finite(value) ? value : NULL;
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    (void)context;
    uint32_t constants = 0;
    uint32_t overridden = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        if (ir_is_constant(node->args[i])) {
            node->args[i] = built_at_run_time(builder, node->args[i]);
        }
        constants += ir_is_constant(node->args[i]);
        overridden += is_overridden(node->args[i]);
    }
    if (constants + overridden == 0 || node->type->kind == TYPE_VOID || node->op == OP_CALL) {
        return NULL;
    }
    Node *value = constants == node->count ? fold(builder, node) : NULL;
    if (value) {
        return value;
    }
    if (constants + overridden == node->count && !ir_is(node, OP_CONVERGENT)) {
        node->flags |= cannot_fail(node) ? NODE_OVERRIDDEN : 0;
        node->args[0] = cannot_fail(node) ? node->args[0] : hidden(builder, node->args[0]);
    }
    guard_operands(builder, node);
    return NULL;
}

void wgsl_lower_constants(Module *module)
{
    lower_initializers(module, is_not_finite);
    ir_rewrite(module, lower_node, NULL);
}

/* Constant evaluation, and the expansions of arithmetic, against values worked out by hand. */
#include <math.h>

#include "core/ir/builder.h"
#include "core/ir/evaluate.h"
#include "core/ir/fold.h"
#include "core/model/scalarise.h"
#include "tests/support/assertions.h"

static Failure failure;
static Arena arena;
static Module *module;

static int make_module(void **state)
{
    (void)state;
    arena_init(&arena, (size_t)64 << 20, &failure);
    module = ir_new_module(&arena);
    return 0;
}

static int free_module(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

static Node *integer(uint32_t bits, int64_t value)
{
    return ir_constant(module, type_scalar(module, TYPE_INT, bits), (uint64_t)value);
}

static Node *real(uint32_t bits, double value)
{
    return ir_float(module, type_scalar(module, TYPE_FLOAT, bits), value);
}

static Node *vector(uint32_t count, const double *values)
{
    Node *parts[4] = {0};
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = real(32, values[i]);
    }
    return ir_composite(module, type_vector(module, type_f32(module), count), parts);
}

#define VECTOR(...) vector(COUNT_OF(((const double[]){__VA_ARGS__})), (const double[]){__VA_ARGS__})
#define ARGS(...) COUNT_OF(((Node *const[]){__VA_ARGS__})), ((Node *const[]){__VA_ARGS__})

static Node *evaluate(Op op, const Type *type, uint32_t count, Node *const *args)
{
    return ir_evaluate(module, &(Node){.op = op, .type = type, .count = count}, args);
}

/* Scalars are interned, so a right answer is the same node. */
static void assert_gives(Op op, Node *expected, uint32_t count, Node *const *args)
{
    assert_ptr_equal(evaluate(op, expected->type, count, args), expected);
}

static void integers_wrap_and_take_their_sign_from_the_op(void **state)
{
    (void)state;
    assert_gives(OP_ADD, integer(8, -128), ARGS(integer(8, 127), integer(8, 1)));
    assert_gives(OP_NEGATE, integer(64, INT64_MIN), ARGS(integer(64, INT64_MIN)));
    assert_gives(OP_S_DIV, integer(32, -3), ARGS(integer(32, -7), integer(32, 2)));
    assert_gives(OP_U_DIV, integer(32, 0x7FFFFFFC), ARGS(integer(32, -7), integer(32, 2)));
    assert_gives(OP_S_REM, integer(32, -1), ARGS(integer(32, -7), integer(32, 3)));
    assert_gives(OP_S_MOD, integer(32, 2), ARGS(integer(32, -7), integer(32, 3)));
    assert_gives(OP_S_SHIFT_RIGHT, integer(16, -2), ARGS(integer(16, -7), integer(32, 2)));
    assert_gives(OP_U_SHIFT_RIGHT, integer(16, 0x3FFE), ARGS(integer(16, -7), integer(32, 2)));
    assert_gives(OP_S_BITS_EXTRACT, integer(32, -6),
                 ARGS(integer(32, 0xA0), integer(32, 4), integer(32, 4)));
    assert_gives(OP_S_FIND_MSB, integer(32, 2), ARGS(integer(32, -7)));
    assert_gives(OP_S_LESS, ir_bool(module, true), ARGS(integer(32, -1), integer(32, 0)));
    assert_gives(OP_U_LESS, ir_bool(module, false), ARGS(integer(32, -1), integer(32, 0)));
    assert_gives(OP_ADD, integer(32, 5), ARGS(ir_undef(module, type_i32(module)), integer(32, 5)));
}

static void undefined_results_are_refused(void **state)
{
    (void)state;
    const Type *i32 = type_i32(module);
    assert_null(evaluate(OP_U_MOD, i32, ARGS(integer(32, 1), integer(32, 0))));
    assert_null(evaluate(OP_S_DIV, i32, ARGS(integer(32, INT32_MIN), integer(32, -1))));
    assert_null(evaluate(OP_SHIFT_LEFT, i32, ARGS(integer(32, 1), integer(32, 32))));
    assert_null(evaluate(OP_F_TO_S, i32, ARGS(real(32, 0x1p31))));
    assert_null(evaluate(OP_F_TO_U, i32, ARGS(real(32, NAN))));
    assert_null(evaluate(OP_S_CLAMP, i32, ARGS(integer(32, 0), integer(32, 1), integer(32, -1))));
    assert_null(evaluate(OP_SQRT, type_f32(module), ARGS(real(32, -1))));
    assert_null(evaluate(OP_DPDX, type_f32(module), ARGS(real(32, 1))));
}

static void floats_round_at_their_own_width(void **state)
{
    (void)state;
    assert_gives(OP_F_ADD, real(16, 2048), ARGS(real(16, 2048), real(16, 1)));
    assert_gives(OP_F_ADD, real(32, 0x1p24 + 4), ARGS(real(32, 0x1p24), real(32, 3)));
    assert_gives(OP_F_ADD, real(64, 0x1p24 + 3), ARGS(real(64, 0x1p24), real(64, 3)));
    /* By way of a double, the last bit would be lost and the tie would go down. */
    assert_gives(OP_U_TO_F, real(32, 0x1p60 + 0x1p37), ARGS(integer(64, 0x1000001000000001)));
    assert_gives(OP_F_MOD, real(32, 0.5), ARGS(real(32, -5.5), real(32, 2)));
    assert_gives(OP_F_REM, real(32, -1.5), ARGS(real(32, -5.5), real(32, 2)));
    assert_gives(OP_QUANTIZE, real(32, -0.0), ARGS(real(32, -0x1p-15)));
    assert_gives(OP_F_NOT_EQUAL, ir_bool(module, false), ARGS(real(32, NAN), real(32, 1)));
    assert_gives(OP_FU_LESS, ir_bool(module, true), ARGS(real(32, NAN), real(32, 1)));
}

static void vectors_go_by_component(void **state)
{
    (void)state;
    Node *pair = VECTOR(1, -2);
    assert_gives(OP_BITCAST, integer(64, (int64_t)0xC00000003F800000), ARGS(pair));
    assert_gives(OP_EXTRACT_DYNAMIC, real(32, -2), ARGS(pair, integer(32, 1)));
    const Node *sum = evaluate(OP_F_SUB, pair->type, ARGS(ir_zero(module, pair->type), pair));
    assert_ptr_equal(sum->args[0], real(32, -1));
    assert_ptr_equal(sum->args[1], real(32, 2));
}

/* What an operation comes to when it is expanded first and only then folded. */
static Node *expanded(Op op, const Type *type, uint32_t count, Node *const *args)
{
    Function *function = ir_new_function(module, NULL, type);
    module->functions.count = 0;
    LIST_PUSH(&arena, &module->functions, function);
    const Builder builder = builder_at_start(module, function);
    const Node *result =
        BUILD(&builder, OP_RETURN, module->void_type, build(&builder, op, type, count, args));
    model_scalarise(module);
    ir_fold_constants(module);
    assert_true(ir_is_constant(result->args[0]));
    return result->args[0];
}

static void assert_near(const Node *found, const Node *expected)
{
    for (uint32_t i = 0; i < expected->count; i++) {
        assert_near(found->args[i], expected->args[i]);
    }
    if (expected->type->kind == TYPE_FLOAT) {
        assert_true(fabs(ir_float_value(found) - ir_float_value(expected)) < 1e-4);
    } else if (expected->count == 0) {
        assert_ptr_equal(found, expected);
    }
}

static void assert_expands(Op op, const Node *expected, uint32_t count, Node *const *args)
{
    assert_near(expanded(op, expected->type, count, args), expected);
}

static void expanded_functions_agree_with_the_c_library(void **state)
{
    (void)state;
    static const struct {
        Op op;
        uint32_t count;
    } functions[] = {
        {OP_TAN, 1},  {OP_ASIN, 1},        {OP_ACOS, 1},   {OP_ATAN, 1},    {OP_SINH, 1},
        {OP_COSH, 1}, {OP_TANH, 1},        {OP_ASINH, 1},  {OP_ACOSH, 1},   {OP_ATANH, 1},
        {OP_EXP, 1},  {OP_LOG, 1},         {OP_F_SIGN, 1}, {OP_RADIANS, 1}, {OP_ATAN2, 2},
        {OP_POW, 2},  {OP_F_DIV, 2},       {OP_F_MOD, 2},  {OP_F_REM, 2},   {OP_STEP, 2},
        {OP_MIX, 3},  {OP_SMOOTH_STEP, 3},
    };
    static const double points[][3] = {
        {-2.5, 0.75, -1}, {-0.625, -1.5, 2}, {0.25, -3, 0.5}, {0.875, 2, 1}, {1.75, 2.25, 3}};
    for (size_t f = 0; f < COUNT_OF(functions); f++) {
        uint32_t compared = 0;
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            Node *const *args = vector(3, points[i])->args;
            const Node *exact = evaluate(functions[f].op, args[0]->type, functions[f].count, args);
            if (exact) {
                assert_expands(functions[f].op, exact, functions[f].count, args);
                compared++;
            }
        }
        assert_int_not_equal(compared, 0);
    }
}

static Node *matrix(uint32_t count, Node *const *columns)
{
    return ir_composite(module, type_matrix(module, columns[0]->type, count), columns);
}

static void matrices_and_geometry_expand(void **state)
{
    (void)state;
    Node *wide = matrix(ARGS(VECTOR(1, 2), VECTOR(3, 4), VECTOR(5, 6)));
    Node *square = matrix(ARGS(VECTOR(1, 0, 5), VECTOR(2, 1, 6), VECTOR(3, 4, 0)));
    assert_expands(OP_MATRIX_TIMES_VECTOR, VECTOR(531, 642), ARGS(wide, VECTOR(1, 10, 100)));
    assert_expands(OP_VECTOR_TIMES_MATRIX, VECTOR(21, 43, 65), ARGS(VECTOR(1, 10), wide));
    assert_expands(OP_OUTER_PRODUCT, matrix(ARGS(VECTOR(3, 6), VECTOR(4, 8))),
                   ARGS(VECTOR(1, 2), VECTOR(3, 4)));
    assert_expands(OP_DETERMINANT, real(32, 1), ARGS(square));
    assert_expands(OP_INVERSE,
                   matrix(ARGS(VECTOR(-24, 20, -5), VECTOR(18, -15, 4), VECTOR(5, -4, 1))),
                   ARGS(square));
    assert_expands(OP_CROSS, VECTOR(-3, 6, -3), ARGS(VECTOR(1, 2, 3), VECTOR(4, 5, 6)));
    assert_expands(OP_NORMALIZE, VECTOR(0.6, -0.8), ARGS(VECTOR(3, -4)));
    assert_expands(OP_DISTANCE, real(32, 5), ARGS(VECTOR(1, 1), VECTOR(4, 5)));
    assert_expands(OP_REFLECT, VECTOR(1, 2), ARGS(VECTOR(1, -2), VECTOR(0, 1)));
    assert_expands(OP_REFRACT, VECTOR(0.6, -0.8),
                   ARGS(VECTOR(0.8, -0.6), VECTOR(0, 1), real(32, 0.75)));
}

static void packings_expand(void **state)
{
    (void)state;
    assert_expands(OP_PACK_HALF_2X16, integer(32, 0x3800C000), ARGS(VECTOR(-2, 0.5)));
    assert_expands(OP_PACK_SNORM_4X8, integer(32, 0x207F0081), ARGS(VECTOR(-3, 0, 1, 0.25)));
    assert_expands(OP_UNPACK_SNORM_2X16, VECTOR(-1, 1), ARGS(integer(32, 0x7FFF8000)));
    assert_expands(OP_UNPACK_UNORM_4X8, VECTOR(0, 1, 0.2, 0.4), ARGS(integer(32, 0x6633FF00)));
    const Type *shorts = type_vector(module, integer(16, 0)->type, 4);
    Node *const halves[] = {integer(16, 0), integer(16, 0x3F80), integer(16, 0),
                            integer(16, 0xC000)};
    assert_expands(OP_BITCAST, ir_composite(module, shorts, halves), ARGS(VECTOR(1, -2)));
    assert_expands(OP_BITCAST, VECTOR(1, -2), ARGS(ir_composite(module, shorts, halves)));
    assert_expands(OP_S_MOD, integer(32, -2), ARGS(integer(32, 7), integer(32, -3)));
    assert_expands(OP_LDEXP, real(32, 0.375), ARGS(real(32, 3), integer(32, -3)));
    /* 2 * 4 + -1 * 3, and then the same on top of the largest integer. */
    assert_expands(OP_S_DOT, integer(32, 5), ARGS(integer(32, 0xFF02), integer(32, 0x0304)));
    assert_expands(OP_S_DOT_ADD_SAT, integer(32, INT32_MAX),
                   ARGS(integer(32, 0xFF02), integer(32, 0x0304), integer(32, INT32_MAX)));
    Member members[] = {{.type = type_f32(module)}, {.type = type_i32(module)}};
    const Type *split = type_struct(module, NULL, members, 2);
    assert_expands(OP_FREXP,
                   ir_composite(module, split, (Node *[]){real(32, -0.75), integer(32, -2)}),
                   ARGS(real(32, -0.1875)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_wrap_and_take_their_sign_from_the_op),
        cmocka_unit_test(undefined_results_are_refused),
        cmocka_unit_test(floats_round_at_their_own_width),
        cmocka_unit_test(vectors_go_by_component),
        cmocka_unit_test(expanded_functions_agree_with_the_c_library),
        cmocka_unit_test(matrices_and_geometry_expand),
        cmocka_unit_test(packings_expand),
    };
    return cmocka_run_group_tests(tests, make_module, free_module);
}

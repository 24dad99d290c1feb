/* Vector and matrix arithmetic, a component at a time. */
#include "core/model/expand.h"

typedef struct {
    Node *at[4];
    uint32_t count;
} Vector;

typedef struct {
    Vector columns[4];
    uint32_t count;
} Matrix;

static Vector components(const Expander *e, Node *value)
{
    Vector vector = {.count = value->type->count};
    for (uint32_t i = 0; i < vector.count; i++) {
        vector.at[i] = expand_component(e, value, i);
    }
    return vector;
}

/* A vector counts as a matrix of one column. */
static Matrix columns(const Expander *e, Node *value)
{
    const bool is_matrix = value->type->kind == TYPE_MATRIX;
    Matrix matrix = {.count = is_matrix ? value->type->count : 1};
    for (uint32_t i = 0; i < matrix.count; i++) {
        matrix.columns[i] = components(e, is_matrix ? build_extract(e->builder, value, i) : value);
    }
    return matrix;
}

static Matrix transposed(const Matrix *matrix)
{
    Matrix result = {.count = matrix->columns[0].count};
    for (uint32_t row = 0; row < result.count; row++) {
        result.columns[row].count = matrix->count;
        for (uint32_t column = 0; column < matrix->count; column++) {
            result.columns[row].at[column] = matrix->columns[column].at[row];
        }
    }
    return result;
}

static Node *join_columns(const Expander *e, const Type *type, const Matrix *matrix)
{
    if (type->kind != TYPE_MATRIX) {
        return expand_join(e, type, matrix->columns[0].at);
    }
    Node *parts[4] = {0};
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] = expand_join(e, type->element, matrix->columns[i].at);
    }
    return build_construct(e->builder, type, parts);
}

static Node *dot(const Expander *e, const Vector *first, const Vector *second)
{
    Node *sum = expand_2(e, OP_F_MUL, first->at[0], second->at[0]);
    for (uint32_t i = 1; i < first->count; i++) {
        sum = expand_multiply_add(e, first->at[i], second->at[i], sum);
    }
    return sum;
}

static Vector scaled(const Expander *e, Vector vector, Node *factor)
{
    for (uint32_t i = 0; i < vector.count; i++) {
        vector.at[i] = expand_2(e, OP_F_MUL, vector.at[i], factor);
    }
    return vector;
}

static Vector plus_scaled(const Expander *e, Vector sum, const Vector *vector, Node *factor)
{
    for (uint32_t i = 0; i < sum.count; i++) {
        sum.at[i] = expand_multiply_add(e, vector->at[i], factor, sum.at[i]);
    }
    return sum;
}

/* a * b - c * d */
static Node *cross_term(const Expander *e, Node *a, Node *b, Node *c, Node *d)
{
    Node *first = expand_2(e, OP_F_MUL, a, b);
    return expand_2(e, OP_F_SUB, first, expand_2(e, OP_F_MUL, c, d));
}

static Node *product(const Expander *e, const Node *node)
{
    const bool is_swapped = node->op == OP_VECTOR_TIMES_MATRIX; /* v * M is M's transpose * v */
    const Matrix left = columns(e, node->args[is_swapped]);
    const Matrix rows = is_swapped ? left : transposed(&left);
    Matrix right = columns(e, node->args[!is_swapped]);
    if (node->op == OP_OUTER_PRODUCT) {
        right = transposed(&right);
    }
    Matrix result = {0};
    for (uint32_t column = 0; column < right.count; column++) {
        for (uint32_t row = 0; row < rows.count; row++) {
            result.columns[column].at[row] = dot(e, &rows.columns[row], &right.columns[column]);
        }
    }
    return join_columns(e, node->type, &result);
}

/* Determinants of square parts of one matrix, by a mask of columns and one of rows. */
typedef struct {
    Matrix matrix;
    Node *known[16][16];
} Minors;

static Node *minor(const Expander *e, Minors *minors, uint32_t kept_columns, uint32_t kept_rows)
{
    Node **result = &minors->known[kept_columns][kept_rows];
    if (*result) {
        return *result;
    }
    const Vector *first = &minors->matrix.columns[__builtin_ctz(kept_columns)];
    const uint32_t others = kept_columns & (kept_columns - 1);
    bool subtracts = false;
    for (uint32_t row = 0; row < first->count; row++) {
        if (kept_rows >> row & 1) {
            Node *term = first->at[row];
            if (others) {
                term = expand_2(e, OP_F_MUL, term, minor(e, minors, others, kept_rows ^ 1U << row));
            }
            *result = *result ? expand_2(e, subtracts ? OP_F_SUB : OP_F_ADD, *result, term) : term;
            subtracts = !subtracts;
        }
    }
    return *result;
}

static Node *determinant_or_inverse(const Expander *e, const Node *node)
{
    Minors minors = {.matrix = columns(e, node->args[0])};
    const uint32_t size = minors.matrix.count;
    const uint32_t all = (1U << size) - 1;
    Node *determinant = minor(e, &minors, all, all);
    if (node->op == OP_DETERMINANT) {
        return determinant;
    }
    Node *scales[2] = {expand_2(e, OP_F_DIV, expand_number(e, determinant, 1), determinant)};
    scales[1] = expand_1(e, OP_F_NEGATE, scales[0]);
    Matrix inverse = {0};
    for (uint32_t column = 0; column < size; column++) {
        for (uint32_t row = 0; row < size; row++) {
            Node *cofactor = minor(e, &minors, all ^ 1U << row, all ^ 1U << column);
            inverse.columns[column].at[row] =
                expand_2(e, OP_F_MUL, cofactor, scales[(row + column) & 1]);
        }
    }
    return join_columns(e, node->type, &inverse);
}

static Node *reshape(const Expander *e, const Node *node)
{
    Matrix matrix = columns(e, node->args[0]);
    if (node->op == OP_TRANSPOSE) {
        matrix = transposed(&matrix);
    }
    for (uint32_t i = 0; node->op == OP_MATRIX_TIMES_SCALAR && i < matrix.count; i++) {
        matrix.columns[i] = scaled(e, matrix.columns[i], node->args[1]);
    }
    return join_columns(e, node->type, &matrix);
}

static Vector refract(const Expander *e, const Vector *incident, const Vector *normal, Node *ratio)
{
    Node *cosine = dot(e, normal, incident);
    Node *eta =
        ratio->type == cosine->type ? ratio : expand_as(e, OP_F_CONVERT, cosine->type, ratio);
    Node *zero = expand_number(e, eta, 0);
    Node *less_one = expand_multiply_add(e, cosine, cosine, expand_number(e, eta, -1));
    Node *k =
        expand_multiply_add(e, expand_2(e, OP_F_MUL, eta, eta), less_one, expand_number(e, eta, 1));
    Node *bend = expand_multiply_add(e, eta, cosine, expand_1(e, OP_SQRT, k));
    Node *back = expand_1(e, OP_F_NEGATE, bend);
    Node *is_reflected = expand_test(e, OP_F_LESS, k, zero);
    Vector result = plus_scaled(e, scaled(e, *incident, eta), normal, back);
    for (uint32_t i = 0; i < result.count; i++) {
        result.at[i] = expand_select(e, is_reflected, zero, result.at[i]);
    }
    return result;
}

static Vector direction(const Expander *e, const Node *node)
{
    const Vector a = components(e, node->args[0]);
    if (node->op == OP_NORMALIZE) {
        return scaled(e, a, expand_1(e, OP_INVERSE_SQRT, dot(e, &a, &a)));
    }
    const Vector b = components(e, node->args[1]);
    if (node->op == OP_REFLECT) {
        return plus_scaled(e, a, &b, expand_with(e, OP_F_MUL, dot(e, &a, &b), -2));
    }
    if (node->op == OP_REFRACT) {
        return refract(e, &a, &b, node->args[2]);
    }
    if (node->op == OP_FACE_FORWARD) {
        const Vector reference = components(e, node->args[2]);
        Node *cosine = dot(e, &reference, &b);
        Node *faces = expand_test(e, OP_F_LESS, cosine, expand_number(e, cosine, 0));
        return scaled(
            e, a,
            expand_select(e, faces, expand_number(e, cosine, 1), expand_number(e, cosine, -1)));
    }
    Vector cross = {0};
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t j = (i + 1) % 3;
        const uint32_t k = (i + 2) % 3;
        cross.at[i] = cross_term(e, a.at[j], b.at[k], a.at[k], b.at[j]);
    }
    return cross;
}

static Node *measure(const Expander *e, const Node *node)
{
    Vector a = components(e, node->args[0]);
    const Vector b = node->count > 1 ? components(e, node->args[1]) : a;
    if (node->op == OP_DOT) {
        return dot(e, &a, &b);
    }
    for (uint32_t i = 0; node->op == OP_DISTANCE && i < a.count; i++) {
        a.at[i] = expand_2(e, OP_F_SUB, a.at[i], b.at[i]);
    }
    return a.count == 1 ? expand_1(e, OP_F_ABS, a.at[0]) : expand_1(e, OP_SQRT, dot(e, &a, &a));
}

static Node *reduce(const Expander *e, Op op, Node *value)
{
    Node *result = expand_component(e, value, 0);
    for (uint32_t i = 1; i < value->type->count; i++) {
        result = expand_2(e, op, result, expand_component(e, value, i));
    }
    return result;
}

static Node *by_component(const Expander *e, const Node *node)
{
    Node *parts[4] = {0};
    for (uint32_t lane = 0; lane < node->type->count; lane++) {
        Node *args[4] = {0};
        for (uint32_t i = 0; i < node->count; i++) {
            args[i] = expand_component(e, node->args[i], lane);
        }
        parts[lane] = expand_scalar(e, node->op, node->type->scalar, node->count, args);
    }
    return expand_join(e, node->type, parts);
}

/* Whether each component of the result comes from the same component of the operands. */
static bool is_component_wise(const Node *node)
{
    const char *signature = op_info[node->op].signature;
    return strchr("fib", signature[0]) && signature[2] && strchr("fibrw", signature[2]);
}

Node *model_expand(const Builder *builder, const Node *node)
{
    const Expander expander = {builder, node->flags & NODE_PRECISE};
    const Expander *e = &expander;
    switch (node->op) {
    case OP_VECTOR_TIMES_MATRIX:
    case OP_MATRIX_TIMES_VECTOR:
    case OP_MATRIX_TIMES_MATRIX:
    case OP_OUTER_PRODUCT: return product(e, node);
    case OP_MATRIX_TIMES_SCALAR:
    case OP_TRANSPOSE: return reshape(e, node);
    case OP_DETERMINANT:
    case OP_INVERSE: return determinant_or_inverse(e, node);
    case OP_DOT:
    case OP_LENGTH:
    case OP_DISTANCE: return measure(e, node);
    case OP_CROSS:
    case OP_NORMALIZE:
    case OP_FACE_FORWARD:
    case OP_REFLECT:
    case OP_REFRACT: {
        const Vector result = direction(e, node);
        return expand_join(e, node->type, result.at);
    }
    case OP_ANY: return reduce(e, OP_LOGICAL_OR, node->args[0]);
    case OP_ALL: return reduce(e, OP_LOGICAL_AND, node->args[0]);
    default:
        if (!is_component_wise(node)) {
            return expand_bits(e, node);
        }
        return type_is_scalar(node->type) ? expand_function(e, node) : by_component(e, node);
    }
}

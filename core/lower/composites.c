#include "core/lower/lower.h"

/* How far apart two loads of a local may be, and still be taken for one. */
#define MAX_LOAD_DISTANCE 12

/* One component of a vector that is being put together. */
typedef struct {
    Node *source; /* a vector or a scalar */
    uint8_t lane;
} Component;

/* Follows a component back through the nodes that only moved it. */
static Component trace(Module *module, Node *source, uint32_t lane)
{
    if (source->op == OP_EXTRACT && source->args[0]->type->kind == TYPE_VECTOR) {
        return (Component){source->args[0], (uint8_t)source->literal};
    }
    if (source->op == OP_SHUFFLE && source->count == 1) {
        return (Component){source->args[0], source->lanes[lane]};
    }
    if (ir_is_constant(source) && source->type->kind == TYPE_VECTOR) {
        return (Component){ir_constant_part(module, source, lane), 0};
    }
    return (Component){source, (uint8_t)lane};
}

/* Builds what is to replace the node at hand. If that node has room it is changed instead, which
 * spares its users an update. */
static Node *rebuild(const Builder *builder, Op op, const Type *type, uint32_t count,
                     Node *const *args)
{
    Node *node = builder->before;
    if (count > node->count) {
        return build(builder, op, type, count, args);
    }
    if (op != node->op) {
        ir_set_op(builder->module, node, op);
    }
    for (uint32_t i = 0; i < count; i++) {
        node->args[i] = args[i];
    }
    node->count = count;
    node->flags &= NODE_AUTHORED;
    node->bits = 0;
    return node;
}

typedef Node *Build(const Builder *builder, Op op, const Type *type, uint32_t count,
                    Node *const *args);

/* Consecutive components from one source, as one value. */
static Node *build_run(const Builder *builder, const Component *run, uint32_t count, Build *make)
{
    Node *source = run->source;
    bool is_whole = count == source->type->count;
    for (uint32_t i = 0; i < count; i++) {
        is_whole &= run[i].lane == i;
    }
    if (is_whole) {
        return source;
    }
    if (count == 1) {
        return build_extract(builder, source, run->lane);
    }
    const Type *type = type_vector(builder->module, source->type->scalar, count);
    Node *value =
        make(builder, type_is_scalar(source->type) ? OP_SPLAT : OP_SHUFFLE, type, 1, &source);
    for (uint32_t i = 0; i < count; i++) {
        value->lanes[i] = run[i].lane;
    }
    return value;
}

/* A local is loaded anew for each use. Loads with only moves between them give the same. */
static bool is_same_source(const Node *first, const Node *second)
{
    if (first->op != OP_LOAD || second->op != OP_LOAD || first->args[0] != second->args[0] ||
        first->args[0]->type->space != SPACE_FUNCTION || (second->flags & NODE_VOLATILE)) {
        return first == second;
    }
    for (uint32_t i = 0; first != second && ir_only_moves(first) && i < MAX_LOAD_DISTANCE; i++) {
        first = first->next;
    }
    return first == second;
}

static Node *build_vector(const Builder *builder, const Type *type, const Component *components)
{
    Node *runs[4] = {0};
    uint32_t count = 0;
    bool is_constant = true;
    for (uint32_t start = 0, end = 0; start < type->count; start = end) {
        const Node *source = components[start].source;
        is_constant &= ir_is_constant(source);
        for (end = start + 1; end < type->count && !ir_is_constant(source); end++) {
            if (!is_same_source(source, components[end].source)) {
                break;
            }
        }
        runs[count++] = build_run(builder, components + start, end - start,
                                  end - start == type->count ? rebuild : build);
    }
    if (is_constant) {
        return ir_composite(builder->module, type, runs);
    }
    return count == 1 ? runs[0] : rebuild(builder, OP_CONSTRUCT, type, count, runs);
}

/* Optimisers leave undefined the components that nothing reads, so only parts of it are wanted. */
static bool is_padded(const Node *vector)
{
    for (uint32_t i = 0; vector->op == OP_CONSTRUCT && i < vector->count; i++) {
        if (vector->args[i]->op == OP_UNDEF) {
            return true;
        }
    }
    return false;
}

/* A component of several vectors and scalars laid end to end. */
static Component trace_among(Module *module, Node *const *values, uint32_t lane)
{
    Node *source = ir_component_source(values, &lane);
    if (is_padded(source)) {
        source = ir_component_source(source->args, &lane);
    }
    return trace(module, source, lane);
}

static Node *lower_shuffle(const Builder *builder, Node *node)
{
    Component components[4];
    for (uint32_t i = 0, lane = 0; i < COUNT_OF(components); i++) {
        /* An undefined component repeats the one before, which keeps a swizzle whole. */
        lane = i < node->type->count && node->lanes[i] != UNDEFINED_LANE ? node->lanes[i] : lane;
        components[i] = trace_among(builder->module, node->args, lane);
    }
    return build_vector(builder, node->type, components);
}

/* Lists a vector's components, looking through its construction. */
static void list_components(Module *module, Node *vector, Component components[4])
{
    Node *const *sources = vector->op == OP_CONSTRUCT ? vector->args : &vector;
    for (uint32_t i = 0; i < 4; i++) {
        components[i] = trace_among(module, sources, i < vector->type->count ? i : 0);
    }
}

/* Whether a construction only puts a composite's parts back as they were. */
static bool is_reassembly(const Node *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *part = node->args[i];
        if (part->op != OP_EXTRACT || part->literal != i || part->args[0]->type != node->type ||
            part->args[0] != node->args[0]->args[0]) {
            return false;
        }
    }
    return node->count > 0;
}

/* Whether two values are the same part of one composite. */
static bool is_same_part(const Node *first, const Node *second)
{
    while (first != second && first->op == OP_EXTRACT && second->op == OP_EXTRACT &&
           first->literal == second->literal) {
        first = first->args[0];
        second = second->args[0];
    }
    return first == second;
}

/* The vector whose components, in order, are a row of a matrix that is put together; or NULL. */
static Node *source_of_row(const Node *matrix, uint32_t row)
{
    Node *source = NULL;
    for (uint32_t i = 0; i < matrix->count; i++) {
        const Node *column = matrix->args[i];
        if (column->op != OP_CONSTRUCT || column->count != column->type->count) {
            return NULL;
        }
        const Node *part = column->args[row];
        if (part->op != OP_EXTRACT || part->literal != i ||
            part->args[0]->type->kind != TYPE_VECTOR ||
            (source && !is_same_part(part->args[0], source))) {
            return NULL;
        }
        source = part->args[0];
    }
    return source;
}

/* Slang spells a transposition out, component by component. Gives it back, or NULL. */
static Node *find_transposition(const Builder *builder, const Node *matrix)
{
    Module *module = builder->module;
    const uint32_t height = matrix->type->element->count;
    Node *rows[4] = {0};
    for (uint32_t j = 0; j < height; j++) {
        rows[j] = source_of_row(matrix, j);
        if (!rows[j]) {
            return NULL;
        }
    }
    for (uint32_t j = 0; j < height; j++) {
        const Component prefix[] = {{rows[j], 0}, {rows[j], 1}, {rows[j], 2}, {rows[j], 3}};
        rows[j] = build_run(builder, prefix, matrix->count, build);
    }
    const Type *row_type = type_vector(module, matrix->type->scalar, matrix->count);
    Node *flipped =
        build(builder, OP_CONSTRUCT, type_matrix(module, row_type, height), height, rows);
    return BUILD(builder, OP_TRANSPOSE, matrix->type,
                 is_reassembly(flipped) ? flipped->args[0]->args[0] : flipped);
}

static Node *lower_construct(const Builder *builder, Node *node)
{
    if (node->type->kind != TYPE_VECTOR) {
        if (is_reassembly(node)) {
            return node->args[0]->args[0];
        }
        return node->type->kind == TYPE_MATRIX ? find_transposition(builder, node) : NULL;
    }
    Component components[4];
    list_components(builder->module, node, components);
    return build_vector(builder, node->type, components);
}

static Node *lower_insert(const Builder *builder, Node *node)
{
    const Type *type = node->type;
    if (type->kind == TYPE_VECTOR) {
        Component components[4];
        list_components(builder->module, node->args[0], components);
        components[node->literal] = trace(builder->module, node->args[1], 0);
        return build_vector(builder, type, components);
    }
    if (type->count > MAX_REBUILT_PARTS) {
        Node *variable = build_temporary(builder, type, node->name, REASON_PIECEWISE);
        build_store(builder, variable, node->args[0]);
        build_store(builder, build_part_pointer(builder, variable, node->literal), node->args[1]);
        return build_load(builder, variable);
    }
    Node *parts[MAX_REBUILT_PARTS];
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] = i == node->literal ? node->args[1] : build_extract(builder, node->args[0], i);
    }
    return build_construct(builder, type, parts);
}

/* Converts between types that differ only in their layout. */
static Node *build_logical_copy(const Builder *builder, const Type *type, Node *value)
{
    if (type_equal(value->type, type)) {
        return value;
    }
    if (is_copied_in_loop(type)) {
        Node *variable = build_temporary(builder, type, "copy", REASON_PIECEWISE);
        Builder body;
        Node *index = build_counted_loop(builder, type->count, &body);
        Node *element = BUILD(&body, OP_EXTRACT_DYNAMIC, value->type->element, value, index);
        element = build_logical_copy(&body, type->element, element);
        build_store(&body, build_element(&body, variable, index), element);
        return build_load(builder, variable);
    }
    check_split(builder->module, type);
    Node **parts = ARENA_ARRAY(builder->module->arena, Node *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] =
            build_logical_copy(builder, type_part(type, i), build_extract(builder, value, i));
    }
    return build_construct(builder, type, parts);
}

/* Builds a product that stands for one of the author's, and so is as precise. */
static Node *build_product(const Builder *builder, Op op, const Type *type, Node *left, Node *right)
{
    Node *product = BUILD(builder, op, type, left, right);
    product->flags = builder->before->flags & NODE_PRECISE;
    return product;
}

static Node *lower_outer_product(const Builder *builder, const Node *node)
{
    Node *columns[4];
    for (uint32_t i = 0; i < node->type->count; i++) {
        columns[i] = build_product(builder, OP_VECTOR_TIMES_SCALAR, node->type->element,
                                   node->args[0], build_extract(builder, node->args[1], i));
    }
    return build_construct(builder, node->type, columns);
}

static Node *untransposed(const Node *matrix)
{
    return matrix->op == OP_TRANSPOSE ? matrix->args[0] : NULL;
}

/* A row-major matrix is loaded transposed. A product can take it as it lies, from the other side.
 */
static Node *absorb_transposes(const Builder *builder, const Node *node)
{
    Node *left = untransposed(node->args[0]);
    Node *right = untransposed(node->args[1]);
    if (node->op == OP_MATRIX_TIMES_VECTOR && left) {
        return build_product(builder, OP_VECTOR_TIMES_MATRIX, node->type, node->args[1], left);
    }
    if (node->op == OP_VECTOR_TIMES_MATRIX && right) {
        return build_product(builder, OP_MATRIX_TIMES_VECTOR, node->type, right, node->args[0]);
    }
    if (!left || !right) {
        return NULL;
    }
    const Type *type = type_matrix(builder->module, right->type->element, left->type->count);
    return BUILD(builder, OP_TRANSPOSE, node->type,
                 build_product(builder, OP_MATRIX_TIMES_MATRIX, type, right, left));
}

static Node *shorten_extract(const Builder *builder, const Node *node)
{
    const Node *source = node->args[0];
    const bool is_known = ir_is_constant(source) || source->op == OP_CONSTRUCT ||
                          source->op == OP_SHUFFLE || source->op == OP_SPLAT;
    return is_known ? build_extract(builder, node->args[0], node->literal) : NULL;
}

static Node *lower_composite(const Builder *builder, Node *node, void *context)
{
    (void)context;
    switch (node->op) {
    case OP_EXTRACT: return shorten_extract(builder, node);
    case OP_CONSTRUCT: return lower_construct(builder, node);
    case OP_SHUFFLE: return lower_shuffle(builder, node);
    case OP_INSERT: return lower_insert(builder, node);
    case OP_COPY_LOGICAL:
        return node->literal ? NULL : build_logical_copy(builder, node->type, node->args[0]);
    case OP_OUTER_PRODUCT: return lower_outer_product(builder, node);
    case OP_TRANSPOSE: return untransposed(node->args[0]);
    case OP_MATRIX_TIMES_VECTOR:
    case OP_VECTOR_TIMES_MATRIX:
    case OP_MATRIX_TIMES_MATRIX: return absorb_transposes(builder, node);
    default: return NULL;
    }
}

void lower_composites(Module *module)
{
    const OpSet ops =
        OPS(OP_EXTRACT, OP_CONSTRUCT, OP_SHUFFLE, OP_INSERT, OP_COPY_LOGICAL, OP_OUTER_PRODUCT,
            OP_TRANSPOSE, OP_MATRIX_TIMES_VECTOR, OP_VECTOR_TIMES_MATRIX, OP_MATRIX_TIMES_MATRIX);
    ir_rewrite_ops(module, ops, lower_composite, NULL);
}

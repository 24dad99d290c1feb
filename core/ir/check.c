/* The type rules: the op table's signatures, and what they cannot say. */
#include "core/ir/image.h"
#include "core/ir/verify.h"

/* Bounds the comparison of two types that are each a small graph but a huge tree. */
#define MAX_COMPARED_PARTS 65536

static bool same_integer_size(const Type *type, const Type *model)
{
    return type_is_integer(type) && type->count == model->count && type->bits == model->bits;
}

static bool is_float(const Type *type)
{
    return type_component_kind(type) == TYPE_FLOAT;
}

static bool matches_any(char letter, const Type *type, const Node *node)
{
    const Type *result = node->type;
    switch (letter) {
    case 'r': return type_equal(type, result);
    case 'v': return type->kind == TYPE_VOID;
    case 'a': return true;
    case 'p': return type->kind == TYPE_POINTER;
    case 'h': return type_is_handle(type);
    case 'm': return type->kind == TYPE_MATRIX;
    case 'F': return type->kind == TYPE_FLOAT;
    case 'I': return type->kind == TYPE_INT || type->kind == TYPE_UINT;
    case 'B': return type->kind == TYPE_BOOL;
    case 's': return type_component_kind(type) != TYPE_VOID;
    case 'x': return is_float(type);
    case 'n': return type_is_integer(type);
    case 't': return type_component_kind(type) == TYPE_BOOL;
    case 'f': return is_float(type) && type->count == result->count;
    case 'i': return type_is_integer(type) && type->count == result->count;
    case 'b': return type_component_kind(type) == TYPE_BOOL && type->count == result->count;
    case 'e': return type == result->scalar;
    case 'w': return same_integer_size(type, result);
    case '0': return type_equal(type, node->args[0]->type);
    case 'j': return same_integer_size(type, node->args[0]->type);
    default: return type->kind != TYPE_VOID;
    }
}

/* The commonest letters are tried first, since the jump on a letter is hard to predict. */
static inline bool matches(char letter, const Type *type, const Node *node)
{
    return (letter == 'r' && type == node->type) || (letter == 'd' && type->kind != TYPE_VOID) ||
           matches_any(letter, type, node);
}

static const char *check_signature(const Node *node)
{
    const char *signature = op_info[node->op].signature;
    if (!matches(signature[0], node->type, node)) {
        return "the result has the wrong type";
    }
    bool optional = false;
    uint32_t index = 0;
    for (const char *letter = signature + 2; *letter; letter++) {
        if (*letter == '*') {
            return NULL;
        }
        optional |= *letter == '?';
        if (*letter == '?' || *letter == 'c' || *letter == 'l') {
            continue;
        }
        if (index == node->count) {
            return optional ? NULL : "too few operands";
        }
        if (!matches(*letter, node->args[index++]->type, node)) {
            return "an operand has the wrong type";
        }
    }
    return index == node->count ? NULL : "too many operands";
}

static bool has_part(const Type *composite, uint32_t index, const Type *part)
{
    return type_is_composite(composite) && index < composite->count &&
           type_equal(type_part(composite, index), part);
}

static bool construction_fits(const Node *node)
{
    const Type *type = node->type;
    const bool joins_vectors = node->op == OP_CONSTRUCT && type->kind == TYPE_VECTOR;
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        const Type *part = node->args[i]->type;
        const bool is_run = joins_vectors && part->kind == TYPE_VECTOR;
        if (!has_part(type, count, is_run ? part->element : part)) {
            return false;
        }
        count += is_run ? part->count : 1;
    }
    return type_is_composite(type) && count == type->count && type->leaves < UNSIZED_LEAVES;
}

static bool shuffle_fits(const Node *node)
{
    const Type *first = node->args[0]->type;
    const Type *second = node->args[node->count - 1]->type;
    const uint32_t lanes = first->count + (node->count == 2 ? second->count : 0);
    if (node->type->kind != TYPE_VECTOR || first->kind != TYPE_VECTOR ||
        second->kind != TYPE_VECTOR) {
        return false;
    }
    for (uint32_t i = 0; i < node->type->count; i++) {
        if (node->lanes[i] != UNDEFINED_LANE && node->lanes[i] >= lanes) {
            return false;
        }
    }
    return first->element == node->type->element && second->element == node->type->element;
}

static bool logically_equal(const Type *first, const Type *second, uint32_t *budget)
{
    if (type_equal(first, second)) {
        return true;
    }
    if (first->kind != second->kind || first->count != second->count || (*budget)-- == 0 ||
        (first->kind != TYPE_ARRAY && first->kind != TYPE_STRUCT)) {
        return false;
    }
    for (uint32_t i = 0; i < (first->kind == TYPE_STRUCT ? first->count : 1); i++) {
        if (!logically_equal(type_part(first, i), type_part(second, i), budget)) {
            return false;
        }
    }
    return true;
}

static uint32_t total_bits(const Type *type)
{
    if (type->kind == TYPE_POINTER) {
        return 64;
    }
    return is_float(type) || type_is_integer(type) ? type->bits * type->count : 0;
}

static bool call_fits(const Node *node)
{
    const NodeList *parameters = &node->callee->parameters;
    for (uint32_t i = 0; i < node->count && i < parameters->count; i++) {
        if (!type_equal(node->args[i]->type, parameters->items[i]->type)) {
            return false;
        }
    }
    return node->count == parameters->count && type_equal(node->type, node->callee->result);
}

static bool atomic_fits(const Node *node)
{
    const Type *pointee = ir_pointee(node->args[0]);
    const Type *stored = pointee->kind == TYPE_ATOMIC ? pointee->element : pointee;
    const Type *value = node->op == OP_ATOMIC_STORE ? node->args[1]->type : node->type;
    return value == stored && total_bits(value) != 0 && value->kind != TYPE_POINTER;
}

static bool is_vector_of(const Type *type, const Type *scalar, uint32_t count)
{
    return type->kind == TYPE_VECTOR && type->element == scalar && type->count == count;
}

static bool is_pair(const Type *type, const Type *first)
{
    return type->kind == TYPE_STRUCT && type->count == 2 && type->members[0].type == first;
}

static bool is_packing(const Type *vector, const Type *scalar, uint32_t count, uint32_t bits)
{
    return vector->count == count && vector->bits == 32 && scalar->bits == bits;
}

static bool memory_rule_holds(const Node *node, const Type *result, const Type *first)
{
    const Type *pointee = first->element;
    switch (node->op) {
    case OP_MEMBER:
        return result->space == first->space && pointee->kind == TYPE_STRUCT &&
               has_part(pointee, node->literal, result->element);
    case OP_ELEMENT:
        return result->space == first->space && type_is_composite(pointee) &&
               pointee->kind != TYPE_STRUCT && type_equal(pointee->element, result->element);
    case OP_RETYPE: return result->space == first->space;
    case OP_ARRAY_LENGTH: return pointee->kind == TYPE_ARRAY && pointee->count == 0;
    case OP_LOAD: return ir_may_load(first, result);
    case OP_STORE: return ir_may_store(first, node->args[1]->type);
    case OP_TEXEL_POINTER:
        return pointee->kind == TYPE_IMAGE && result->space == SPACE_IMAGE &&
               result->element == pointee->element;
    case OP_POINTER_TO_U: return first->space == SPACE_PHYSICAL;
    case OP_AT_CENTROID:
    case OP_AT_SAMPLE:
    case OP_AT_OFFSET: return first->space == SPACE_INPUT && pointee == result;
    default:
        return (!ir_is(node, OP_IS_ATOMIC) || atomic_fits(node)) &&
               (!ir_is(node, OP_IS_QUERY) || pointee->kind == TYPE_RAY_QUERY);
    }
}

static bool image_operand_fits(const Node *node, ImageOperand operand, const Type *type)
{
    const ImageShape shape = ir_image_type(node->args[0])->image;
    const bool is_sampling = node->args[0]->type->kind == TYPE_SAMPLED_IMAGE;
    const uint32_t dimensions = image_dimensions(shape);
    const bool is_number = is_sampling ? is_float(type) : type_is_integer(type);
    /* A cube's faces are addressed as layers, in the third coordinate, except to sample it. */
    const bool has_layer = shape.arrayed && (is_sampling || shape.dim != SpvDimCube) &&
                           !(node->literal >> IMAGE_LAYER & 1);
    switch (operand) {
    case IMAGE_HANDLE: return true;
    case IMAGE_COORDINATE:
        return is_number &&
               type->count >= dimensions + has_layer + ((node->flags & NODE_PROJECTIVE) != 0);
    case IMAGE_TEXEL: return is_float(type) || type_is_integer(type);
    case IMAGE_LEVEL: return is_number && type->count == 1;
    case IMAGE_DX:
    case IMAGE_DY: return is_float(type) && type->count == dimensions;
    case IMAGE_OFFSET: return type_is_integer(type) && type->count == dimensions;
    case IMAGE_OFFSETS:
        return type->kind == TYPE_ARRAY && type->count == 4 && type_is_integer(type->element) &&
               type->element->count == 2;
    case IMAGE_LAYER:
    case IMAGE_COMPONENT:
    case IMAGE_SAMPLE: return type_is_integer(type) && type->count == 1;
    default: return type->kind == TYPE_FLOAT;
    }
}

static bool texel_fits(const Node *node, const ImageOperands *operands)
{
    const Type *texel = node->op == OP_IMAGE_WRITE ? operands->at[IMAGE_TEXEL]->type : node->type;
    if (node->flags & NODE_SPARSE) {
        if (texel->kind != TYPE_STRUCT || texel->count != 2 ||
            !matches('I', texel->members[0].type, node)) {
            return false;
        }
        texel = texel->members[1].type;
    }
    const Type *sampled = ir_image_type(node->args[0])->element;
    const bool is_storage = node->op == OP_IMAGE_READ || node->op == OP_IMAGE_WRITE;
    const bool is_scalar = operands->at[IMAGE_REFERENCE] && node->op != OP_GATHER;
    return (is_float(sampled) ? is_float(texel) : type_is_integer(texel)) &&
           (is_storage || texel->count == (is_scalar ? 1 : 4));
}

static bool image_access_fits(const Node *node)
{
    const bool is_sampling =
        node->op == OP_SAMPLE || node->op == OP_SAMPLE_LEVEL || node->op == OP_GATHER;
    if (node->args[0]->type->kind != (is_sampling ? TYPE_SAMPLED_IMAGE : TYPE_IMAGE)) {
        return false;
    }
    const ImageOperands operands = ir_image_operands(node);
    for (ImageOperand i = 0; i < IMAGE_OPERAND_COUNT; i++) {
        if (operands.at[i] && !image_operand_fits(node, i, operands.at[i]->type)) {
            return false;
        }
    }
    const ImageShape shape = ir_image_type(node->args[0])->image;
    if ((node->flags & NODE_PROJECTIVE) && (shape.arrayed || shape.dim == SpvDimCube)) {
        return false;
    }
    const bool has_level = operands.at[IMAGE_LEVEL] || operands.at[IMAGE_DX];
    return texel_fits(node, &operands) && shape.multisampled == !!operands.at[IMAGE_SAMPLE] &&
           shape.storage == ir_is(node, OP_READS | OP_WRITES) &&
           (node->op != OP_SAMPLE || !has_level) && (node->op != OP_SAMPLE_LEVEL || has_level);
}

/* A sampled image's type may differ from its image's in whether it says that it holds depth. */
static bool is_same_but_for_depth(const Type *first, const Type *second)
{
    return first->element == second->element && first->image.dim == second->image.dim &&
           first->image.arrayed == second->image.arrayed &&
           first->image.multisampled == second->image.multisampled &&
           first->image.storage == second->image.storage;
}

static bool handle_rule_holds(const Node *node, const Type *result, const Type *first)
{
    switch (node->op) {
    case OP_SAMPLED_IMAGE:
        return result->kind == TYPE_SAMPLED_IMAGE && first->kind == TYPE_IMAGE &&
               is_same_but_for_depth(result->element, first) &&
               node->args[1]->type->kind == TYPE_SAMPLER;
    case OP_IMAGE_OF: return first->kind == TYPE_SAMPLED_IMAGE && result == first->element;
    case OP_IMAGE_SIZE:
    case OP_IMAGE_LEVEL_SIZE:
        return first->kind == TYPE_IMAGE && result->count == image_size_components(first->image);
    case OP_IMAGE_LEVELS:
    case OP_IMAGE_SAMPLES: return first->kind == TYPE_IMAGE;
    case OP_IMAGE_LOD: return first->kind == TYPE_SAMPLED_IMAGE && result->count == 2;
    default: return !ir_is(node, OP_IMAGE) || image_access_fits(node);
    }
}

static bool matrix_rule_holds(Op op, const Type *result, const Type *first, const Type *second)
{
    switch (op) {
    case OP_VECTOR_TIMES_MATRIX:
        return first == second->element && is_vector_of(result, first->scalar, second->count);
    case OP_MATRIX_TIMES_VECTOR:
        return result == first->element && is_vector_of(second, first->scalar, first->count);
    case OP_MATRIX_TIMES_MATRIX:
        return result->element == first->element && result->count == second->count &&
               is_vector_of(second->element, first->scalar, first->count);
    case OP_OUTER_PRODUCT:
        return result->element == first && is_vector_of(second, first->scalar, result->count);
    case OP_TRANSPOSE:
        return result->count == first->element->count &&
               is_vector_of(result->element, first->scalar, first->count);
    case OP_DETERMINANT:
    case OP_INVERSE:
        return first->count == first->element->count && result->scalar == first->scalar;
    default: return true;
    }
}

static bool value_rule_holds(const Node *node, const Type *result, const Type *first)
{
    const Type *last = node->args[node->count - 1]->type;
    uint32_t budget = MAX_COMPARED_PARTS;
    switch (node->op) {
    case OP_EXTRACT: return has_part(first, node->literal, result);
    case OP_INSERT: return has_part(first, node->literal, last);
    case OP_SHUFFLE: return shuffle_fits(node);
    case OP_COPY_LOGICAL: return logically_equal(result, first, &budget);
    case OP_EXTRACT_DYNAMIC: return first->kind != TYPE_STRUCT && has_part(first, 0, result);
    case OP_INSERT_DYNAMIC:
    case OP_VECTOR_TIMES_SCALAR: return result->kind == TYPE_VECTOR;
    case OP_SELECT:
        return first->count == 1 || (result->kind == TYPE_VECTOR && result->count == first->count);
    case OP_BITCAST: return total_bits(result) && total_bits(result) == total_bits(first);
    case OP_U_TO_POINTER: return result->space == SPACE_PHYSICAL;
    case OP_ADD_CARRY:
    case OP_SUB_BORROW:
    case OP_U_MUL_EXTENDED:
    case OP_S_MUL_EXTENDED:
    case OP_MODF: return is_pair(result, first) && result->members[1].type == first;
    case OP_FREXP:
        return is_pair(result, first) && type_is_integer(result->members[1].type) &&
               result->members[1].type->count == first->count;
    case OP_DOT: return first->kind == TYPE_VECTOR && result == first->scalar;
    case OP_LENGTH:
    case OP_DISTANCE: return result == first->scalar;
    case OP_CROSS: return result->count == 3;
    case OP_BALLOT: return result->count == 4 && result->bits == 32;
    case OP_PACK_SNORM_4X8:
    case OP_PACK_UNORM_4X8: return is_packing(first, result, 4, 32);
    case OP_PACK_SNORM_2X16:
    case OP_PACK_UNORM_2X16:
    case OP_PACK_HALF_2X16: return is_packing(first, result, 2, 32);
    case OP_PACK_DOUBLE: return is_packing(first, result, 2, 64);
    case OP_UNPACK_SNORM_4X8:
    case OP_UNPACK_UNORM_4X8: return is_packing(result, first, 4, 32);
    case OP_UNPACK_SNORM_2X16:
    case OP_UNPACK_UNORM_2X16:
    case OP_UNPACK_HALF_2X16: return is_packing(result, first, 2, 32);
    case OP_UNPACK_DOUBLE: return is_packing(result, first, 2, 64);
    default: return matrix_rule_holds(node->op, result, first, last);
    }
}

static bool rule_holds(const Node *node)
{
    if (node->op == OP_CALL) {
        return call_fits(node);
    }
    if (node->op == OP_CONSTRUCT || node->op == OP_COMPOSITE) {
        return construction_fits(node);
    }
    if (node->count == 0) {
        return true;
    }
    const Type *first = node->args[0]->type;
    switch (op_info[node->op].signature[2]) {
    case 'p': return memory_rule_holds(node, node->type, first);
    case 'h': return handle_rule_holds(node, node->type, first);
    default: return value_rule_holds(node, node->type, first);
    }
}

const char *ir_check_types(const Node *node)
{
    const char *fault = check_signature(node);
    return fault || rule_holds(node) ? fault : "its result and operands do not fit together";
}

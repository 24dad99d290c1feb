/* The subgroup masks, and what reads a ballot. Metal's subgroups have at most 64 lanes, so all of
 * it is arithmetic on one number. */
#include "core/lower/msl/lower_msl.h"

#define BALLOT_BITS 64

typedef struct {
    Node *lane, *size; /* the inputs, once they are needed */
} Inputs;

static Node *load_input(const Builder *builder, Node **input, SpvBuiltIn builtin)
{
    if (!*input) {
        *input =
            ir_new_builtin(builder->module, SPACE_INPUT, type_u32(builder->module), builtin, NULL);
    }
    return build_load(builder, *input);
}

static Node *load_lane(const Builder *builder, Inputs *inputs)
{
    return load_input(builder, &inputs->lane, SpvBuiltInSubgroupLocalInvocationId);
}

static const Type *type_bits(Module *module)
{
    return type_scalar(module, TYPE_UINT, BALLOT_BITS);
}

static Node *shifted_to_lane(const Builder *builder, Inputs *inputs, uint64_t bits)
{
    const Type *type = type_bits(builder->module);
    return BUILD(builder, OP_SHIFT_LEFT, type, ir_constant(builder->module, type, bits),
                 load_lane(builder, inputs));
}

/* A bit for each lane that the subgroup has. */
static Node *whole_mask(const Builder *builder, Inputs *inputs)
{
    Module *module = builder->module;
    Node *spare = BUILD(builder, OP_SUB, type_u32(module), ir_u32(module, BALLOT_BITS),
                        load_input(builder, &inputs->size, SpvBuiltInSubgroupSize));
    return BUILD(builder, OP_U_SHIFT_RIGHT, type_bits(module),
                 ir_constant(module, type_bits(module), UINT64_MAX), spare);
}

static Node *lane_mask(const Builder *builder, Inputs *inputs, SpvBuiltIn which)
{
    if (which == SpvBuiltInSubgroupEqMask) {
        return shifted_to_lane(builder, inputs, 1);
    }
    const bool splits_above =
        which == SpvBuiltInSubgroupGtMask || which == SpvBuiltInSubgroupLeMask;
    Node *upper = shifted_to_lane(builder, inputs, UINT64_MAX << splits_above);
    return which >= SpvBuiltInSubgroupLeMask
               ? BUILD(builder, OP_NOT, upper->type, upper)
               : BUILD(builder, OP_AND, upper->type, upper, whole_mask(builder, inputs));
}

static Node *ballot_of(const Builder *builder, const Type *type, Node *bits)
{
    Node *zero = ir_zero(builder->module, type->scalar);
    Node *halves = BUILD(builder, OP_BITCAST, type_vector(builder->module, type->scalar, 2), bits);
    return BUILD(builder, OP_CONSTRUCT, type, halves, zero, zero);
}

static bool is_ballot(const Type *type)
{
    return type_is_integer(type) && type->count == 4 && type->bits == 32;
}

static Node *bits_of(const Builder *builder, Node *ballot)
{
    if (!is_ballot(ballot->type)) {
        INVALID(builder->module, "a ballot is not four 32-bit integers");
    }
    return BUILD(builder, OP_BITCAST, type_bits(builder->module), build_prefix(builder, ballot, 2));
}

static bool is_mask(SpvBuiltIn which)
{
    return which >= SpvBuiltInSubgroupEqMask && which <= SpvBuiltInSubgroupLtMask;
}

static Node *lower_input_load(const Builder *builder, Inputs *inputs, const Node *load)
{
    const Node *pointer = load->args[0];
    const Node *input = pointer->op == OP_ELEMENT ? pointer->args[0] : pointer;
    if (input->op != OP_VARIABLE || input->type->space != SPACE_INPUT) {
        return NULL;
    }
    const SpvBuiltIn which = input->variable->decorations.builtin;
    if (which == SpvBuiltInHelperInvocation && load->type->kind == TYPE_BOOL) {
        return build(builder, OP_IS_HELPER, load->type, 0, NULL);
    }
    if (!is_mask(which) || !is_ballot(ir_pointee(input))) {
        return NULL;
    }
    Node *mask = ballot_of(builder, ir_pointee(input), lane_mask(builder, inputs, which));
    return input == pointer
               ? mask
               : BUILD(builder, OP_EXTRACT_DYNAMIC, load->type, mask, pointer->args[1]);
}

static Node *test_bit(const Builder *builder, Node *ballot, Node *index)
{
    Module *module = builder->module;
    const Type *type = type_bits(module);
    Node *moved = BUILD(builder, OP_U_SHIFT_RIGHT, type, bits_of(builder, ballot), index);
    Node *bit = BUILD(builder, OP_AND, type, moved, ir_constant(module, type, 1));
    return BUILD(builder, OP_NOT_EQUAL, type_bool(module), bit, ir_zero(module, type));
}

/* Applies `op` to the lanes of a ballot that count. */
static Node *search_ballot(const Builder *builder, Inputs *inputs, const Node *node, Op op)
{
    const uint16_t mode = op == OP_BIT_COUNT ? node->modes[1] : SpvGroupOperationReduce;
    Node *bits = bits_of(builder, node->args[0]);
    Node *mask = mode == SpvGroupOperationReduce ? whole_mask(builder, inputs)
                 : mode == SpvGroupOperationInclusiveScan
                     ? lane_mask(builder, inputs, SpvBuiltInSubgroupLeMask)
                     : lane_mask(builder, inputs, SpvBuiltInSubgroupLtMask);
    Node *found = BUILD(builder, op, bits->type, BUILD(builder, OP_AND, bits->type, bits, mask));
    return node->type->bits == BALLOT_BITS ? build_with_sign(builder, found, node->type->kind)
                                           : BUILD(builder, OP_U_CONVERT, node->type, found);
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    Inputs *inputs = context;
    const Entry *entry = &builder->module->entry;
    if (ir_is(node, OP_IS_SUBGROUP) && entry->function && entry->stage == STAGE_VERTEX) {
        UNSUPPORTED(builder->module, "subgroup operations in vertex shaders");
    }
    switch (node->op) {
    case OP_LOAD: return lower_input_load(builder, inputs, node);
    case OP_INVERSE_BALLOT: return test_bit(builder, node->args[0], load_lane(builder, inputs));
    case OP_BALLOT_BIT: return test_bit(builder, node->args[0], node->args[1]);
    case OP_BALLOT_COUNT: return search_ballot(builder, inputs, node, OP_BIT_COUNT);
    case OP_BALLOT_LSB: return search_ballot(builder, inputs, node, OP_FIND_LSB);
    case OP_BALLOT_MSB: return search_ballot(builder, inputs, node, OP_U_FIND_MSB);
    default: return NULL;
    }
}

void msl_lower_subgroups(Module *module)
{
    OpSet ops = {.families = OP_IS_SUBGROUP};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const SpvBuiltIn which = module->globals.items[i]->variable->decorations.builtin;
        if (is_mask(which) || which == SpvBuiltInHelperInvocation) {
            op_set_add(&ops, OP_LOAD);
        }
    }
    ir_rewrite_ops(module, ops, lower_node, &(Inputs){0});
}

/* Subgroup operations. */
#include "core/print/glsl/writer.h"

#define FAMILY "GL_KHR_shader_subgroup_"
#define EXTENDED_TYPES "GL_EXT_shader_subgroup_extended_types_"

typedef struct {
    const char *name, *extension;
} SubgroupFunction;

/* A reduction's name follows that of its kind. */
static const SubgroupFunction functions[OP_COUNT] = {
    [OP_ELECT] = {"Elect", FAMILY "basic"},
    [OP_GROUP_ALL] = {"All", FAMILY "vote"},
    [OP_GROUP_ANY] = {"Any", FAMILY "vote"},
    [OP_GROUP_ALL_EQUAL] = {"AllEqual", FAMILY "vote"},
    [OP_BROADCAST] = {"Broadcast", FAMILY "ballot"},
    [OP_BROADCAST_FIRST] = {"BroadcastFirst", FAMILY "ballot"},
    [OP_BALLOT] = {"Ballot", FAMILY "ballot"},
    [OP_INVERSE_BALLOT] = {"InverseBallot", FAMILY "ballot"},
    [OP_BALLOT_BIT] = {"BallotBitExtract", FAMILY "ballot"},
    [OP_BALLOT_COUNT] = {"BitCount", FAMILY "ballot"},
    [OP_BALLOT_LSB] = {"BallotFindLSB", FAMILY "ballot"},
    [OP_BALLOT_MSB] = {"BallotFindMSB", FAMILY "ballot"},
    [OP_GROUP_SHUFFLE] = {"Shuffle", FAMILY "shuffle"},
    [OP_GROUP_SHUFFLE_XOR] = {"ShuffleXor", FAMILY "shuffle"},
    [OP_GROUP_SHUFFLE_UP] = {"ShuffleUp", FAMILY "shuffle_relative"},
    [OP_GROUP_SHUFFLE_DOWN] = {"ShuffleDown", FAMILY "shuffle_relative"},
    [OP_QUAD_BROADCAST] = {"QuadBroadcast", FAMILY "quad"},
    [OP_QUAD_SWAP] = {"QuadSwap", FAMILY "quad"},
    [OP_GROUP_ADD] = {"Add", NULL},
    [OP_GROUP_F_ADD] = {"Add", NULL},
    [OP_GROUP_MUL] = {"Mul", NULL},
    [OP_GROUP_F_MUL] = {"Mul", NULL},
    [OP_GROUP_S_MIN] = {"Min", NULL},
    [OP_GROUP_U_MIN] = {"Min", NULL},
    [OP_GROUP_F_MIN] = {"Min", NULL},
    [OP_GROUP_S_MAX] = {"Max", NULL},
    [OP_GROUP_U_MAX] = {"Max", NULL},
    [OP_GROUP_F_MAX] = {"Max", NULL},
    [OP_GROUP_AND] = {"And", NULL},
    [OP_GROUP_OR] = {"Or", NULL},
    [OP_GROUP_XOR] = {"Xor", NULL},
    [OP_GROUP_LOGICAL_AND] = {"And", NULL},
    [OP_GROUP_LOGICAL_OR] = {"Or", NULL},
    [OP_GROUP_LOGICAL_XOR] = {"Xor", NULL},
};

static const char *const kinds[] = {"", "Inclusive", "Exclusive", "Clustered"};
static const char *const swaps[] = {"Horizontal", "Vertical", "Diagonal"};

static const char *extension_for(const Type *type)
{
    if (type->bits == 16) {
        return type_is_integer(type) ? EXTENDED_TYPES "int16" : EXTENDED_TYPES "float16";
    }
    if (!type_is_integer(type) || type->bits == 32) {
        return NULL;
    }
    return type->bits == 8 ? EXTENDED_TYPES "int8" : EXTENDED_TYPES "int64";
}

static void write_operation(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const bool has_kind = ir_is(node, OP_IS_REDUCTION) || node->op == OP_BALLOT_COUNT;
    const uint16_t mode = node->modes[1];
    const SubgroupFunction function = functions[node->op];
    glsl_require(printer, function.extension                         ? function.extension
                          : mode == SpvGroupOperationClusteredReduce ? FAMILY "clustered"
                                                                     : FAMILY "arithmetic");
    glsl_require(printer, node->count ? extension_for(node->args[0]->type) : NULL);
    print(printer, node->op == OP_BALLOT_COUNT ? "subgroupBallot" : "subgroup");
    print(printer, has_kind ? kinds[mode] : "");
    print(printer, function.name);
    print(printer, node->op == OP_QUAD_SWAP && mode < COUNT_OF(swaps) ? swaps[mode] : "");
    print_arguments(printer, node->args, node->count);
}

Spelling glsl_subgroup_spelling(Printer *printer, const Node *node)
{
    const size_t modes = ir_is(node, OP_IS_REDUCTION) ? COUNT_OF(kinds) : COUNT_OF(swaps);
    if (node->modes[0] != SpvScopeSubgroup || node->modes[1] >= modes) {
        UNSUPPORTED(printer->module, "group operations on other than a subgroup or its clusters");
    }
    return functions[node->op].name ? (Spelling)WRITER(write_operation) : (Spelling)NO_SPELLING;
}

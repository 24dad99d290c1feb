/* The names that an author's may not be. */
#include "core/lower/wgsl/lower_wgsl.h"
#include "core/print/wgsl/writer.h"

/* clang-format off */
static const char *const keywords[] = {
    "NULL", "Self", "abstract", "active", "alias", "alignas", "alignof", "as", "asm",
    "asm_fragment", "async", "attribute", "auto", "await", "become", "binding_array", "break",
    "case", "cast", "catch", "class", "co_await", "co_return", "co_yield", "coherent",
    "column_major", "common", "compile", "compile_fragment", "concept", "const", "const_assert",
    "const_cast", "consteval", "constexpr", "constinit", "continue", "continuing", "crate",
    "debugger", "decltype", "default", "delete", "demote", "demote_to_helper", "diagnostic",
    "discard", "do", "dynamic_cast", "else", "enable", "enum", "explicit", "export", "extends",
    "extern", "external", "fallthrough", "false", "filter", "final", "finally", "fn", "for",
    "friend", "from", "fxgroup", "get", "goto", "groupshared", "highp", "if", "impl", "implements",
    "import", "inline", "instanceof", "interface", "layout", "let", "loop", "lowp", "macro",
    "macro_rules", "match", "mediump", "meta", "mod", "module", "move", "mut", "mutable",
    "namespace", "new", "nil", "noexcept", "noinline", "nointerpolation", "non_coherent",
    "noncoherent", "noperspective", "null", "nullptr", "of", "operator", "override", "package",
    "packoffset", "partition", "pass", "patch", "pixelfragment", "precise", "precision",
    "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless", "register",
    "reinterpret_cast", "require", "requires", "resource", "restrict", "return", "self", "set",
    "shared", "sizeof", "smooth", "snorm", "static", "static_assert", "static_cast", "std",
    "struct", "subroutine", "super", "switch", "target", "template", "this", "thread_local",
    "throw", "trait", "true", "try", "type", "typedef", "typeid", "typename", "typeof", "union",
    "unless", "unorm", "unsafe", "unsized", "use", "using", "var", "varying", "virtual",
    "volatile", "wgsl", "where", "while", "with", "writeonly", "yield",
};

/* What WGSL declares and the printer may use. A declaration of the same name would hide it. */
static const char *const predeclared[] = {
    "abs", "acos", "acosh", "all", "any", "array", "arrayLength", "asin", "asinh", "atan", "atan2",
    "atanh", "atomic", "atomicAdd", "atomicAnd", "atomicCompareExchangeWeak", "atomicExchange",
    "atomicLoad", "atomicMax", "atomicMin", "atomicOr", "atomicStore", "atomicSub", "atomicXor",
    "bitcast", "bool", "ceil", "clamp", "cos", "cosh", "countOneBits", "cross", "degrees",
    "determinant", "distance", "dot", "dot4I8Packed", "dot4U8Packed", "dpdx", "dpdxCoarse",
    "dpdxFine", "dpdy", "dpdyCoarse", "dpdyFine", "exp", "exp2", "extractBits", "f16", "f32",
    "faceForward", "firstLeadingBit", "firstTrailingBit", "floor", "fma", "fract", "frexp",
    "function", "fwidth", "fwidthCoarse", "fwidthFine", "i32", "insertBits", "inverseSqrt",
    "ldexp", "length", "log", "log2", "max", "min", "mix", "modf", "normalize", "pack2x16float",
    "pack2x16snorm", "pack2x16unorm", "pack4x8snorm", "pack4x8unorm", "pow", "private", "ptr",
    "quadBroadcast", "quadSwapDiagonal", "quadSwapX", "quadSwapY", "quantizeToF16", "radians",
    "read", "read_write", "reflect", "refract", "reverseBits", "round", "sampler",
    "sampler_comparison", "select", "sign", "sin", "sinh", "smoothstep", "sqrt", "step", "storage",
    "storageBarrier", "subgroupAdd", "subgroupAll", "subgroupAnd", "subgroupAny", "subgroupBallot",
    "subgroupBroadcast", "subgroupBroadcastFirst", "subgroupElect", "subgroupExclusiveAdd",
    "subgroupExclusiveMul", "subgroupInclusiveAdd", "subgroupInclusiveMul", "subgroupMax",
    "subgroupMin", "subgroupMul", "subgroupOr", "subgroupShuffle", "subgroupShuffleDown",
    "subgroupShuffleUp", "subgroupShuffleXor", "subgroupXor", "tan", "tanh", "textureBarrier",
    "textureDimensions", "textureGather", "textureGatherCompare", "textureLoad",
    "textureNumLayers", "textureNumLevels", "textureNumSamples", "textureSample",
    "textureSampleBias", "textureSampleCompare", "textureSampleCompareLevel", "textureSampleGrad",
    "textureSampleLevel", "textureStore", "texture_1d", "texture_2d", "texture_2d_array",
    "texture_3d", "texture_cube", "texture_cube_array", "texture_depth_2d",
    "texture_depth_2d_array", "texture_depth_cube", "texture_depth_cube_array",
    "texture_depth_multisampled_2d", "texture_multisampled_2d", "texture_storage_1d",
    "texture_storage_2d", "texture_storage_2d_array", "texture_storage_3d", "transpose", "trunc",
    "u32", "uniform", "unpack2x16float", "unpack2x16snorm", "unpack2x16unorm", "unpack4x8snorm",
    "unpack4x8unorm", "workgroup", "workgroupBarrier", "workgroupUniformLoad", "write",
};
/* clang-format on */

/* As in vec3, vec3f and mat4x4h. */
static bool then_one_at_most(const char *name, const char *rest)
{
    (void)name;
    return !rest[0] || !rest[1];
}

static bool is_format(const char *name, const char *rest)
{
    (void)rest;
    for (SpvImageFormat format = 1; wgsl_format_name(format); format++) {
        if (strcmp(name, wgsl_format_name(format)) == 0) {
            return true;
        }
    }
    return false;
}

static const Family families[] = {
    {FOR_ALL, then_nothing, {WORD_LIST(keywords)}},
    {FOR_ALL_BUT_MEMBERS, then_nothing, {WORD_LIST(predeclared)}},
    {FOR_ALL_BUT_MEMBERS,
     then_one_at_most,
     {ONE_OF("vec", "mat2x", "mat3x", "mat4x"), ONE_OF("2", "3", "4")}},
    {FOR_ALL_BUT_MEMBERS, is_format, {ONE_OF("r8", "r16", "r32", "r64", "rg")}},
};

static Trie trie;
const ReservedNames wgsl_reserved_names = {families, COUNT_OF(families), &trie};

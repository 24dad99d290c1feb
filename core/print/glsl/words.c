/* The names that GLSL keeps for itself. Whole families are told by how they start. */
#include "core/print/glsl/writer.h"

/* clang-format off */
/* `length` is here since it cannot name a member either. */
static const char *const keywords[] = {
    "VULKAN", "accelerationStructureEXT", "accelerationStructureNV", "active", "asm", "atomic_uint",
    "attribute", "bool", "break", "buffer", "callableDataEXT", "callableDataInEXT",
    "callableDataInNV", "callableDataNV", "case", "cast", "centroid", "class", "coherent", "common",
    "const", "continue", "default", "demote", "devicecoherent", "discard", "do", "double", "else",
    "enum", "extern", "external", "false", "filter", "fixed", "flat", "float", "float16_t",
    "float32_t", "float64_t", "for", "goto", "half", "highp", "hitAttributeEXT", "hitAttributeNV",
    "if", "ignoreIntersectionEXT", "in", "inline", "inout", "input", "int", "int16_t", "int32_t",
    "int64_t", "int8_t", "interface", "invariant", "layout", "length", "long", "lowp", "mediump",
    "namespace", "noinline", "nonprivate", "nonuniformEXT", "noperspective", "out", "output",
    "packed", "partition", "patch", "perprimitiveEXT", "perprimitiveNV", "pervertexEXT",
    "pervertexNV", "perviewNV", "precise", "precision", "public", "queuefamilycoherent",
    "rayPayloadEXT", "rayPayloadInEXT", "rayPayloadInNV", "rayPayloadNV", "rayQueryEXT", "readonly",
    "resource", "restrict", "return", "sample", "sampler", "samplerShadow", "shadercallcoherent",
    "shared", "short", "sizeof", "smooth", "static", "struct", "subgroupcoherent", "subroutine",
    "superp", "switch", "taskNV", "taskPayloadSharedEXT", "template", "terminateInvocation",
    "terminateRayEXT", "this", "true", "typedef", "uint", "uint16_t", "uint32_t", "uint64_t",
    "uint8_t", "uniform", "union", "unsigned", "using", "varying", "void", "volatile", "while",
    "workgroupcoherent", "writeonly",
};

static const char *const functions[] = {
    "EmitMeshTasksEXT", "EmitStreamVertex", "EmitVertex", "EndPrimitive", "EndStreamPrimitive",
    "SetMeshOutputsEXT", "abs", "acos", "acosh", "all", "allInvocations", "allInvocationsEqual",
    "any", "anyInvocation", "asin", "asinh", "atan", "atanh", "barrier",
    "beginInvocationInterlockARB", "bitCount", "bitfieldExtract", "bitfieldInsert",
    "bitfieldReverse", "ceil", "clamp", "clock2x32ARB", "clockARB", "clockRealtime2x32EXT",
    "clockRealtimeEXT", "controlBarrier", "cos", "cosh", "cross", "dFdx", "dFdxCoarse", "dFdxFine",
    "dFdy", "dFdyCoarse", "dFdyFine", "degrees", "determinant", "distance", "dot",
    "endInvocationInterlockARB", "equal", "executeCallableEXT", "exp", "exp2", "faceforward",
    "findLSB", "findMSB", "floor", "fma", "fract", "frexp", "ftransform", "fwidth", "fwidthCoarse",
    "fwidthFine", "greaterThan", "greaterThanEqual", "groupMemoryBarrier", "helperInvocationEXT",
    "imulExtended", "interpolateAtCentroid", "interpolateAtOffset", "interpolateAtSample",
    "inverse", "inversesqrt", "isinf", "isnan", "ldexp", "lessThan", "lessThanEqual", "log", "log2",
    "main", "matrixCompMult", "max", "max3", "mid3", "min", "min3", "mix", "mod", "modf", "noise1",
    "noise2", "noise3", "noise4", "normalize", "not", "notEqual", "outerProduct", "pow", "radians",
    "reflect", "refract", "reportIntersectionEXT", "round", "roundEven", "sign", "sin", "sinh",
    "smoothstep", "sqrt", "step", "subpassLoad", "tan", "tanh", "texelFetch", "texelFetchOffset",
    "texture", "traceRayEXT", "transpose", "trunc", "uaddCarry", "umulExtended", "usubBorrow",
};

static const char *const type_prefixes[] = {
    "", "b", "d", "f", "f16", "f32", "f64", "h", "i", "i8", "i16", "i32", "i64", "u", "u8", "u16",
    "u32", "u64",
};
/* clang-format on */

/* So that a number after an underscore frees a name. */
static bool then_no_underscore(const char *name, const char *rest)
{
    (void)name;
    return !strchr(rest, '_');
}

static const Family families[] = {
    {FOR_ALL, then_nothing, {WORD_LIST(keywords)}},
    {FOR_ALL, then_anything, {ONE_OF("gl_", "GL_", "spirv_", "_padding")}},
    {FOR_ALL,
     then_no_underscore,
     {WORD_LIST(type_prefixes), ONE_OF("vec", "mat"), ONE_OF("2", "3", "4")}},
    {FOR_ALL,
     then_no_underscore,
     {WORD_LIST(type_prefixes), ONE_OF("sampler", "texture", "image"),
      ONE_OF("1D", "2D", "3D", "Cube", "Buffer", "External")}},
    {FOR_ALL, then_no_underscore, {WORD_LIST(type_prefixes), ONE_OF("subpassInput")}},
    {FOR_ALL_BUT_MEMBERS, then_nothing, {WORD_LIST(functions)}},
    {FOR_ALL_BUT_MEMBERS,
     then_no_underscore,
     {ONE_OF("texture"),
      ONE_OF("Clamp", "Gather", "Grad", "Lod", "Offset", "Proj", "Query", "Samples", "Size")}},
    {FOR_ALL_BUT_MEMBERS,
     then_no_underscore,
     {ONE_OF("image"), ONE_OF("Atomic", "Load", "Samples", "Size", "Store")}},
    {FOR_ALL_BUT_MEMBERS,
     then_no_underscore,
     {ONE_OF("atomic"), ONE_OF("Add", "And", "Comp", "Counter", "Exchange", "Load", "Max", "Min",
                               "Or", "Store", "Xor")}},
    {FOR_ALL_BUT_MEMBERS,
     then_no_underscore,
     {ONE_OF("unpack", "pack"),
      ONE_OF("8", "16", "32", "64", "Double", "Float", "Half", "Int", "Snorm", "Uint", "Unorm")}},
    {FOR_ALL_BUT_MEMBERS,
     then_no_underscore,
     {ONE_OF("float16", "uint16", "uint64", "double", "int16", "int64", "float", "uint", "half",
             "int"),
      ONE_OF("BitsTo")}},
    {FOR_ALL_BUT_MEMBERS,
     then_no_underscore,
     {ONE_OF("subgroup"), ONE_OF("A", "B", "C", "E", "I", "M", "O", "Q", "S", "X")}},
    {FOR_ALL_BUT_MEMBERS,
     then_no_underscore,
     {ONE_OF("memoryBarrier", "rayQuery", "sparseImage", "sparseTex", "shadow1D", "shadow2D")}},
};

static Trie trie;
const ReservedNames glsl_reserved_names = {families, COUNT_OF(families), &trie};

/* The names that HLSL, DXC or glslang keep for themselves. */
#include "core/print/hlsl/writer.h"
#include "core/print/lexical.h"

/* clang-format off */
static const char *const keywords[] = {
    "AppendStructuredBuffer", "BlendState", "Buffer", "BuiltInTriangleIntersectionAttributes",
    "ByteAddressBuffer", "CompileShader", "ComputeShader", "ConstantBuffer",
    "ConsumeStructuredBuffer", "DepthStencilState", "DepthStencilView", "DomainShader",
    "FeedbackTexture2D", "FeedbackTexture2DArray", "GeometryShader", "HullShader", "InputPatch",
    "LineStream", "NULL", "OutputPatch", "PixelShader", "PointStream", "RWBuffer",
    "RWByteAddressBuffer", "RWStructuredBuffer", "RWTexture1D", "RWTexture1DArray", "RWTexture2D",
    "RWTexture2DArray", "RWTexture2DMS", "RWTexture2DMSArray", "RWTexture3D", "RasterizerState",
    "RayDesc", "RayQuery", "RaytracingAccelerationStructure", "RenderTargetView",
    "ResourceDescriptorHeap", "SPECIALISED", "SamplerComparisonState", "SamplerDescriptorHeap",
    "SamplerState", "StructuredBuffer", "SubpassInput", "SubpassInputMS", "Texture", "Texture1D",
    "Texture1DArray", "Texture2D", "Texture2DArray", "Texture2DMS", "Texture2DMSArray", "Texture3D",
    "TextureBuffer", "TextureCube", "TextureCubeArray", "TriangleStream", "VULKAN", "VertexShader", "alignas",
    "alignof", "and", "asm", "asm_fragment", "auto", "break", "case", "catch", "cbuffer",
    "centroid", "char", "class", "column_major", "compile", "compile_fragment", "const",
    "const_cast", "constexpr", "continue", "decltype", "default", "defined", "delete", "discard",
    "do", "dynamic_cast", "else", "enum", "explicit", "export", "extern", "false", "for", "friend",
    "fxgroup", "globallycoherent", "goto", "groupshared", "if", "in", "indices", "inline", "inout",
    "interface", "layout", "line", "lineadj", "linear", "long", "matrix", "mutable", "namespace",
    "new", "nointerpolation", "noperspective", "not", "nullptr", "operator", "or", "out",
    "packoffset", "pass", "payload", "pixelfragment", "pixelshader", "point", "precise",
    "primitives", "private", "protected", "public", "register", "reinterpret_cast", "return",
    "row_major", "sample", "sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE",
    "sampler_state", "shared", "short", "signed", "size_t", "sizeof", "snorm", "stateblock",
    "stateblock_state", "static", "static_assert", "static_cast", "stream", "string", "struct", "switch",
    "tbuffer", "technique", "technique10", "technique11", "template", "texture", "this", "throw",
    "triangle", "triangleadj", "true", "try", "typedef", "typeid", "typename", "typeof", "uniform",
    "union", "unorm", "unsigned", "using", "vector", "vertexfragment", "vertexshader", "vertices",
    "virtual", "vk", "void", "volatile", "while", "xor",
};

static const char *const intrinsics[] = {
    "AcceptHitAndEndSearch", "AllMemoryBarrier", "AllMemoryBarrierWithGroupSync", "Barrier",
    "CallShader", "CheckAccessFullyMapped", "DeviceMemoryBarrier",
    "DeviceMemoryBarrierWithGroupSync", "DispatchMesh", "DispatchRaysDimensions",
    "DispatchRaysIndex", "EvaluateAttributeAtCentroid", "EvaluateAttributeAtSample",
    "EvaluateAttributeSnapped", "GeometryIndex", "GetAttributeAtVertex",
    "GetRenderTargetSampleCount", "GetRenderTargetSamplePosition", "GroupMemoryBarrier",
    "GroupMemoryBarrierWithGroupSync", "HitKind", "IgnoreHit", "InstanceID", "InstanceIndex",
    "IsHelperLane", "NonUniformResourceIndex", "ObjectRayDirection", "ObjectRayOrigin",
    "ObjectToWorld", "ObjectToWorld3x4", "ObjectToWorld4x3", "PrimitiveIndex", "RayFlags",
    "RayTCurrent", "RayTMin", "ReportHit", "SetMeshOutputCounts", "TraceRay", "WorldRayDirection",
    "WorldRayOrigin", "WorldToObject", "WorldToObject3x4", "WorldToObject4x3", "abort", "abs",
    "acos", "all", "any", "asdouble", "asfloat", "asfloat16", "asin", "asint", "asint16", "asuint",
    "asuint16", "atan", "atan2", "ceil", "clamp", "clip", "cos", "cosh", "countbits", "cross",
    "ddx", "ddx_coarse", "ddx_fine", "ddy", "ddy_coarse", "ddy_fine", "degrees", "determinant",
    "distance", "dot", "dot2add", "dst", "errorf", "exp", "exp2", "f16tof32", "f32tof16",
    "faceforward", "firstbithigh", "firstbitlow", "floor", "fma", "fmod", "frac", "frexp", "fwidth",
    "isfinite", "isinf", "isnan", "ldexp", "length", "lerp", "lit", "log", "log10", "log2", "mad",
    "main", "max", "min", "modf", "msad4", "mul", "noise", "normalize", "pow", "printf", "radians",
    "rcp", "reflect", "refract", "reversebits", "round", "rsqrt", "saturate", "select", "sign",
    "sin", "sincos", "sinh", "smoothstep", "sqrt", "step", "tan", "tanh", "tex1D", "tex2D",
    "tex2Dbias", "tex2Dgrad", "tex2Dlod", "tex2Dproj", "tex3D", "texCUBE", "transpose", "trunc",
};

/* Each may be followed by a shape: float3, float4x4. */
static const char *const scalars[] = {
    "bool", "double", "dword", "float", "float16_t", "float32_t", "float64_t", "half", "int",
    "int16_t", "int32_t", "int64_t", "int8_t4_packed", "min10float", "min12int", "min16float",
    "min16int", "min16uint", "uint", "uint16_t", "uint32_t", "uint64_t", "uint8_t4_packed",
};

/* Families of intrinsics, types and constants. */
static const char *const prefixes[] = {
    "CANDIDATE_", "COMMITTED_", "GL_", "HIT_KIND_", "Interlocked", "QuadRead", "RAY_FLAG_",
    "RasterizerOrdered", "WaveActive", "WaveGet", "WaveIs", "WavePrefix", "WaveRead",
};
/* clang-format on */

static bool then_shape(const char *name, const char *rest)
{
    (void)name;
    return !rest[0] ||
           (is_digit(rest[0]) && (!rest[1] || (rest[1] == 'x' && is_digit(rest[2]) && !rest[3])));
}

static bool then_no_digit(const char *name, const char *rest)
{
    (void)name;
    return !is_digit(*rest);
}

static const Family families[] = {
    {FOR_ALL, then_nothing, {WORD_LIST(keywords)}},
    {FOR_ALL, then_shape, {WORD_LIST(scalars)}},
    {FOR_ALL, then_anything, {WORD_LIST(prefixes)}},
    /* The printer's own fixed names start so. */
    {FOR_ALL, then_no_digit, {ONE_OF("_")}},
    {FOR_ALL_BUT_MEMBERS, then_nothing, {WORD_LIST(intrinsics)}},
};

static Trie trie;
const ReservedNames hlsl_reserved_names = {families, COUNT_OF(families), &trie};

/* The names that C++ and Metal's library keep for themselves. */
#include "core/print/lexical.h"
#include "core/print/msl/writer.h"

/* clang-format off */
/* With the macros, and the types that a struct's members may have. */
static const char *const keywords[] = {
    "Arguments", "Descriptor", "INFINITY", "MAXBFLOAT", "MAXFLOAT", "MAXHALF", "NAN", "NULL",
    "_Alignas", "_Alignof", "_Atomic", "_BitInt", "_Bool", "_Complex", "_Float16", "_Generic",
    "_Imaginary", "_Nonnull", "_Noreturn", "_Nullable", "_Pragma", "_Static_assert",
    "_Thread_local", "alignas", "alignof", "and", "and_eq", "array", "asm", "assert", "auto",
    "bitand", "bitor", "break", "case", "catch", "char16_t", "char32_t", "char8_t", "class",
    "co_await", "co_return", "co_yield", "coherent", "compl", "concept", "const", "const_cast",
    "constant", "consteval", "constexpr", "constinit", "continue", "decltype", "default", "delete",
    "device", "do", "dynamic_cast", "else", "enum", "explicit", "export", "extern", "false", "for",
    "fragment", "friend", "goto", "if", "inline", "int16_t", "int32_t", "int64_t", "int8_t",
    "intptr_t", "kernel", "metal", "mutable", "namespace", "new", "noexcept", "not", "not_eq",
    "nullptr", "object_data", "offsetof", "operator", "or", "or_eq", "private", "protected",
    "ptrdiff_t", "public", "ray_data", "raytracing", "register", "reinterpret_cast", "requires",
    "restrict", "return", "sampler", "signed", "size_t", "sizeof", "static", "static_assert",
    "static_cast", "struct", "switch", "template", "this", "thread", "thread_local", "threadgroup",
    "threadgroup_imageblock", "throw", "true", "try", "typedef", "typeid", "typename", "typeof",
    "uint16_t", "uint32_t", "uint64_t", "uint8_t", "uintptr_t", "union", "unsigned", "using",
    "vec_step", "vertex", "virtual", "void", "volatile", "wchar_t", "while", "xor", "xor_eq",
};

/* What `using namespace metal` brings in. */
static const char *const predeclared[] = {
    "abs", "absdiff", "access", "acos", "acosh", "add_const", "add_pointer", "add_volatile",
    "address", "addsat", "alignment_of", "all", "any", "array_ref", "as_type", "asin", "asinh",
    "atan", "atan2", "atanh", "atomic", "bias", "border_color", "ceil", "clamp", "clz",
    "command_buffer", "compare_func", "component", "compute_command", "compute_pipeline_state",
    "conditional", "coord", "copysign", "cos", "cosh", "cospi", "cross", "ctz", "decay",
    "determinant", "dfdx", "dfdy", "discard_fragment", "distance", "distance_squared", "divide",
    "dot", "enable_if", "exp", "exp10", "exp2", "extent", "extract_bits", "fabs", "faceforward",
    "fast", "fdim", "filter", "floor", "fma", "fmax", "fmax3", "fmedian3", "fmin", "fmin3", "fmod",
    "fract", "frexp", "fwidth", "get_num_samples", "get_sample_position", "gradient2d",
    "gradient3d", "gradientcube", "hadd", "ilogb", "imageblock", "insert_bits", "integral_constant",
    "interpolant", "interpolation", "is_arithmetic", "is_array", "is_const", "is_convertible",
    "is_enum", "is_floating_point", "is_function_constant_defined", "is_integral",
    "is_null_texture", "is_pointer", "is_same", "is_scalar", "is_signed", "is_unsigned",
    "is_vector", "isfinite", "isinf", "isnan", "isnormal", "isordered", "isunordered", "ldexp",
    "length", "length_squared", "level", "lod_clamp", "log", "log10", "log2", "mad24", "madhi",
    "madsat", "mag_filter", "main", "make_signed", "make_unsigned", "matrix", "max", "max3",
    "max_anisotropy", "median3", "mem_flags", "mesh", "mesh_grid_properties", "min", "min3",
    "min_filter", "min_lod_clamp", "mip_filter", "mix", "modf", "mul24", "mulhi", "nextafter",
    "normalize", "numeric_limits", "packed_vec", "patch_control_point", "popcount", "pow", "powr",
    "precise", "primitive_type", "r16unorm", "r8unorm", "r_address", "rank", "reflect", "refract",
    "remove_const", "remove_cv", "remove_reference", "render_command", "render_pipeline_state",
    "reverse_bits", "rg11b10f", "rgb10a2", "rgb9e5", "rgba16unorm", "rgba8snorm", "rgba8unorm",
    "rhadd", "rint", "rotate", "round", "rsqrt", "s_address", "saturate", "select", "sign",
    "signbit", "sin", "sincos", "sinh", "sinpi", "smoothstep", "sparse_color", "sqrt", "step",
    "subsat", "t_address", "tan", "tanh", "tanpi", "thread_scope", "topology", "transpose", "trunc",
    "uniform", "vec", "visible_function_table",
};

static const char *const keyword_prefixes[] = {
    "BFLT_", "CHAR_", "DBL_", "FLT_", "FP_ILOGB", "HALF_", "HUGE_VAL", "INT_M", "LONG_M", "METAL_",
    "M_", "SCHAR_", "SHRT_", "UCHAR_", "UINT_M", "ULONG_M", "USHRT_", "depth2d", "depthcube",
    "texture1d", "texture2d", "texture3d", "texture_buffer", "texturecube",
};

static const char *const library_prefixes[] = {
    "atomic_", "memory_coherence", "memory_order", "pack_float_", "pack_half_", "quad_", "simd_",
    "simdgroup_", "thread_scope_", "threadgroup_barrier", "unpack_snorm", "unpack_unorm",
};

static const char *const scalars[] = {
    "bfloat", "bool", "char", "double", "float", "half", "int", "long", "short", "uchar", "uint",
    "ulong", "ushort",
};
/* clang-format on */

/* As in float, packed_uint3 and half4x4. */
static bool then_shape(const char *name, const char *rest)
{
    (void)name;
    return !*rest || (is_digit(*rest) && !rest[strspn(rest, "0123456789x")]);
}

static const Family families[] = {
    {FOR_ALL, then_nothing, {WORD_LIST(keywords)}},
    {FOR_ALL, then_shape, {ONE_OF("", "packed_"), WORD_LIST(scalars)}},
    {FOR_ALL, then_anything, {WORD_LIST(keyword_prefixes)}},
    {FOR_ALL_BUT_MEMBERS, then_nothing, {WORD_LIST(predeclared)}},
    {FOR_ALL_BUT_MEMBERS, then_anything, {WORD_LIST(library_prefixes)}},
};

static Trie trie;
const ReservedNames msl_reserved_names = {families, COUNT_OF(families), &trie};

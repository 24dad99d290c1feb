/* Bit casts, and the packing of small numbers into words. */
#include "core/print/hlsl/writer.h"

/* clang-format off */
#define PACK_4X8(name, low, scale) HELPER(name, \
    "uint4 b = uint4(int4(round(clamp(a, " low ", 1.0) * " scale "))) & 255u;\n" \
    "return b.x | b.y << 8 | b.z << 16 | b.w << 24;")
#define PACK_2X16(name, low, scale) HELPER(name, \
    "uint2 b = uint2(int2(round(clamp(a, " low ", 1.0) * " scale "))) & 65535u;\n" \
    "return b.x | b.y << 16;")

/* In the order of the op table. */
static const Spelling packings[] = {
    PACK_4X8("pack_snorm4x8", "-1.0", "127.0"),
    PACK_4X8("pack_unorm4x8", "0.0", "255.0"),
    PACK_2X16("pack_snorm2x16", "-1.0", "32767.0"),
    PACK_2X16("pack_unorm2x16", "0.0", "65535.0"),
    HELPER("pack_half2x16", "return f32tof16(a.x) | f32tof16(a.y) << 16;"),
    HELPER("pack", "return asdouble(uint(a.x), uint(a.y));"),
    HELPER("unpack_snorm", "return max(float4(int4(a << 24, a << 16, a << 8, a) >> 24) / 127.0, -1.0);"),
    HELPER("unpack_unorm", "return float4(uint4(a, a >> 8, a >> 16, a >> 24) & 255u) / 255.0;"),
    HELPER("unpack_snorm", "return max(float2(int2(a << 16, a) >> 16) / 32767.0, -1.0);"),
    HELPER("unpack_unorm", "return float2(a & 65535u, a >> 16) / 65535.0;"),
    HELPER("unpack_half", "return f16tof32(uint2(a & 65535u, a >> 16));"),
    HELPER("unpack", "uint2 b;\nasuint(a, b.x, b.y);\nreturn $T(b);"),
};
/* clang-format on */

Spelling hlsl_packing_spelling(Op op)
{

    return packings[op - OP_PACK_SNORM_4X8];
}

static uint32_t bits_of(const Type *type)
{
    return type->kind == TYPE_POINTER ? 64 : type->bits;
}

static bool is_float(const Type *type)
{
    return type_component_kind(type) == TYPE_FLOAT;
}

static uint32_t count_of(const Type *type)
{
    return type->kind == TYPE_VECTOR ? type->count : 1;
}

static const char *reinterpretation(const Type *type)
{
    const bool is_short = type->bits == 16;
    switch (type->scalar->kind) {
    case TYPE_FLOAT: return is_short ? "asfloat16($0)" : "asfloat($0)";
    case TYPE_INT: return is_short ? "asint16($0)" : "asint($0)";
    default: return is_short ? "asuint16($0)" : "asuint($0)";
    }
}

static void write_component(Printer *printer, const Type *type, uint32_t index)
{
    print(printer, count_of(type) > 1 ? "a." : "a");
    text_add_bytes(printer->out, &"xyzw"[index], count_of(type) > 1);
}

/* Puts each 32 bits of `a` into an element of `y`. glslang casts halves only by way of floats. */
static void write_to_words(Printer *printer, const Type *type)
{
    const uint32_t bits = bits_of(type);
    print_number(printer, "uint y[", count_of(type) * bits / 32, "];\n");
    for (uint32_t i = 0; i < count_of(type); i++) {
        const uint32_t word = i * bits / 32;
        if (bits == 64 && is_float(type)) {
            print(printer, "asuint(");
            write_component(printer, type, i);
            text_format(printer->out, ", y[%u], y[%u]);\n", word, word + 1);
            continue;
        }
        print_number(printer, "y[", word, bits == 16 && i % 2 ? "] |= " : "] = ");
        print(printer, bits == 16       ? (is_float(type) ? "f32tof16(" : "uint(uint16_t(")
                       : is_float(type) ? "asuint("
                                        : "uint(");
        write_component(printer, type, i);
        print(printer, bits == 16 && !is_float(type) ? "))" : ")");
        print(printer, bits == 16 && i % 2 ? " << 16;\n" : ";\n");
        if (bits == 64) {
            print_number(printer, "y[", word + 1, "] = uint(");
            write_component(printer, type, i);
            print(printer, " >> 32);\n");
        }
    }
}

static void write_from_words(Printer *printer, const Type *type)
{
    const uint32_t bits = bits_of(type);
    for (uint32_t i = 0; i < count_of(type); i++) {
        const uint32_t word = i * bits / 32;
        print(printer, i ? ", " : "return $T(");
        if (bits == 64) {
            text_format(printer->out,
                        is_float(type) ? "asdouble(y[%u], y[%u])" : "y[%u] | uint64_t(y[%u]) << 32",
                        word, word + 1);
            continue;
        }
        print(printer, !is_float(type) ? "(" : bits == 16 ? "f16tof32(" : "asfloat(");
        print_number(printer, "y[", word, bits == 32 ? "])" : i % 2 ? "] >> 16)" : "] & 65535u)");
    }
    print(printer, ");");
}

static void write_regrouping(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    printer_type(printer, node->type);
    printer_type(printer, node->args[0]->type);
    Helper helper = hlsl_begin_helper(printer);
    hlsl_add_argument(printer, &helper, (Argument){node->args[0], false});
    write_to_words(printer, node->args[0]->type);
    write_from_words(printer, node->type);
    hlsl_end_helper(printer, &helper, "bitcast", node->type);
}

Spelling hlsl_bitcast_spelling(const Node *node)
{
    const Type *from = node->args[0]->type;
    const Type *to = node->type;
    const bool has_float = is_float(from) || is_float(to);
    if (!has_float && bits_of(from) + bits_of(to) == 96 && count_of(from) + count_of(to) == 3) {
        return count_of(to) == 2
                   ? (Spelling)HELPER("split", "return $T(uint(a), uint(a >> 32));")
                   : (Spelling)HELPER("join", "return $T(uint(a.x) | uint64_t(uint(a.y)) << 32);");
    }
    if (bits_of(from) != bits_of(to) || (has_float && bits_of(to) == 64)) {
        return (Spelling)WRITER(write_regrouping);
    }
    return spelled_call(has_float ? reinterpretation(to) : "$T($0)");
}

#version 460
// Unaligned vectors and matrices are read and written whole, by column and by component.
// expect: 417 1 2 12 4 14 6 16 8 9 10 1 2 3 4 5 6 7 8 9 10 2 3 4 5 6 7 27 20 29 3 5 7 33 34 35
// expect: 36 37 38 39
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
struct Inner { uint tag; mat2x3 matrix; uvec3 triple; };
layout(scalar, row_major, set = 0, binding = 0) buffer Data {
    uint first;
    Inner inner[2];
    layout(column_major) mat3x2 wide;
    uvec3 tail[];
};

void main()
{
    uint one = inner[0].tag;
    first = floatBitsToUint(inner[one].matrix[one][2]) + 100u * uint(tail.length());
    tail[one] = floatBitsToUint(inner[0].matrix[one]);
    tail[0][one] = inner[one].triple[one + one];
    Inner copy = inner[0];
    inner[0].matrix[one] = inner[1].matrix[0];
    inner[1] = copy;
    wide = transpose(copy.matrix);
}

#version 460
// Row-major and padded matrices are read and written whole, by column and by component.
// expect: 0 1 2 3 4 20 6 7 41 24 10 11 12 28 14 15 0 17 18 19 4 5 22 23 8 9 26 27 12 13 30 31 4
// expect: 5 34 35 8 9 38 39 12 13 42 43 429 45 46 47 13 49 50 51 52 53 54 55 56 57 58 59
layout(local_size_x = 1) in;
struct Inner { uint tag; mat2x3 matrix; };
layout(std140, row_major, set = 0, binding = 0) buffer Data {
    Inner inner[2];
    layout(column_major) mat3x2 wide;
    uint tail[];
};

void main()
{
    uint one = inner[0].tag + 1u;
    tail[0] = floatBitsToUint(inner[one].matrix[one][2]) + 100u * uint(tail.length());
    tail[one] = floatBitsToUint(inner[0].matrix[one]).z;
    Inner copy = inner[0];
    inner[0].matrix[one] = inner[1].matrix[0];
    inner[0].matrix[0][one] = wide[2][one];
    inner[1] = copy;
    wide = transpose(copy.matrix);
}

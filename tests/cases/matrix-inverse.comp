#version 460
// The inverse of a matrix of each size. The determinants are 1 or -1, so results are whole.
// expect: 95 102 103 99 76 118 105 120 85 96 95 104 101 13 14 15 602 4294967203 149 78
// expect: 4294967212 171 82 108 170 73 107 97 79 108 98 101
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

uint whole(float value) { return uint(int(round(value)) + 100); }

void main()
{
    float one = float(words[1]);
    mat2 small = inverse(mat2(one, 2, 3, 5));
    mat3 middle = inverse(mat3(one, 2, 3, 0, 1, 4, 5, 6, 0));
    mat4 large = inverse(mat4(one, 2, -1, 3, 2, 5, 0, 4, -1, 1, 8, -6, 3, 4, -5, 20));
    for (int i = 0; i < 4; i++) words[i] = whole(small[i / 2][i % 2]);
    for (int i = 0; i < 9; i++) words[4 + i] = whole(middle[i / 3][i % 3]);
    for (int i = 0; i < 16; i++) words[16 + i] = whole(large[i / 4][i % 4]);
}

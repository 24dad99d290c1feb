#version 460
// An array that is too large to unroll is copied, both ways, between a padded layout and a local.
// expect: 1 128 2 3 125 124 6 7 121 120 10 11 117 116 14 15 113 112 18 19 109 108 22 23 105 104
// expect: 26 27 101 100 30 31 97 96 34 35 93 92 38 39 89 88 42 43 85 84 46 47 81 80 50 51 77 76
// expect: 54 55 73 72 58 59 69 68 62 63 65 64 66 67 61 60 70 71 57 56 74 75 53 52 78 79 49 48 82
// expect: 83 45 44 86 87 41 40 90 91 37 36 94 95 33 32 98 99 29 28 102 103 25 24 106 107 21 20
// expect: 110 111 17 16 114 115 13 12 118 119 9 8 122 123 5 4 126 127 1 0 130 131
layout(local_size_x = 1) in;
layout(std140, set = 0, binding = 0) buffer Data { uvec2 pairs[33]; };

void main()
{
    uvec2 local[33] = pairs;
    uvec2 turned[33];
    for (int i = 0; i < 33; i++) turned[i] = local[32 - i].yx;
    pairs = turned;
    pairs[0].x = local[0].y;
}

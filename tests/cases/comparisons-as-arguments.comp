#version 460
// Dawn reads `a < b, c > d` as a template list, also at the end of a longer argument.
// expect: 2 3 1 1 19 4294967295 0 0
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

uint pack(bvec2 pair) { return uint(pair.x) * 2u + uint(pair.y); }

void main()
{
    uint a = words[1], b = words[2], c = words[3], d = words[4];
    bool yes = a == 1u;
    words[0] = pack(bvec2(a < b, c > d));
    words[1] = pack(bvec2(yes && a < b, d > c));
    words[2] = pack(bvec2(!yes || b < a, c >= a));
    words[3] = pack(bvec2((a < b) == (c > d), (a < b) != (c > d)));
    words[4] = (a | b) & c ^ d << a + a;
    words[5] = a - (b - c) - -(-d) + d / (b * b) * (c % b);
    words[6] = uint(a < b >> a);
    words[7] = uint(yes && a > b || c < d && !(yes || a > c));
}

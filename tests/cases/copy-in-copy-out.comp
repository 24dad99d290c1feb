#version 460
// An inout argument is copied back through the index that it had before the call.
// expect: 50 1 22 3 4 2805 6 7 8 9 10 11 12 13 14 15
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

uint at = 2u;

uint advance(inout uint first, inout uint second)
{
    at += 3u;
    first += 20u;
    second += first;
    return first;
}

void main()
{
    uint local[3] = uint[](words[5], words[6], words[7]);
    words[0] = advance(words[at], local[words[1]]) + local[1];
    words[at] = local[0] + 100u * local[1];
}

#version 460
// A continue and a return from switches in nested loops, and a do-while that continues.
// expect: 0 12 12 22 22 32 32 99 128 3988307900 10 11
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

uint search(uint limit)
{
    for (uint i = 0u; i < 4u; i++) {
        uint j = 0u;
        do {
            switch (i + j) {
            case 1u: continue;
            case 2u:
                if (j == 1u) break;
                words[8] += 10u;
            default:
                if (i * j >= limit) return i * 10u + j;
            }
            words[9] = words[9] * 3u + j;
        } while (++j < 3u);
    }
    return 99u;
}

void main()
{
    for (uint i = 0u; i < 8u; i++) {
        words[i] = search(words[i]);
    }
}

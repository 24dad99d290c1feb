#version 460
// A long chain of cases falls through the default, and changes its own selector on the way.
// Another switch has only a default.
// expect: 124 127 126 120 8 5 96 64 128 124 10 77
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

void main()
{
    for (int i = 0; i < 10; i++) {
        int selector = int(words[i]) - 2;
        uint trace = 0u;
        switch (selector) {
        case -1: trace += 1u; selector = 6;
        case 0: trace += 2u;
        default: trace += 4u; selector = 0;
        case 1:
        case 2: trace += 8u; if (i == 4) break;
        case 3: trace += 16u;
        case 4: trace += 32u; if (i == 5) continue;
        case 5: trace += 64u; break;
        case 6: trace += 128u;
        }
        words[i] = trace;
    }
    for (int i = 10; i < 12; i++) {
        switch (i) {
        default:
            if (words[i] == 10u) break;
            words[i] = 77u;
        }
    }
}

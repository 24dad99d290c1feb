#version 460
// Invocations leave a loop on different turns, each with the values of its own last turn.
// expect: 1 2 3 5 8 13 21 34 0 1 1 2 3 5 8 13
layout(local_size_x = 8) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

void main()
{
    uint lane = gl_LocalInvocationID.x;
    uint a = 0u;
    uint b = 1u;
    uint sum;
    for (uint turn = 0u;; turn++) {
        sum = a + b;
        if (turn == words[lane]) {
            break;
        }
        a = b;
        b = sum;
    }
    words[lane] = sum;
    words[8u + lane] = a;
}

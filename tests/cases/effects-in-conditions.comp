#version 460
// Calls with effects run once, in order, and only where &&, || and ?: let them.
// expect: 0 0 1 12 29 5 6 7 21 23 24 26 28 28 14 15
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

uint next = 8u;

bool note(uint mark, bool result)
{
    words[next++] = mark;
    return result;
}

void main()
{
    bool no = words[0] != 0u;
    words[1] = uint(note(21u, no) && note(22u, true));
    words[2] = uint(note(23u, no) || note(24u, true) || note(25u, true));
    words[3] = note(26u, !no) ? next : uint(note(27u, true));
    do {
        words[4] += next;
    } while (note(28u, next < 13u));
}

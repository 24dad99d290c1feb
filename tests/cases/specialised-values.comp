#version 460
// Specialisation constants keep their defaults: in expressions, lengths, initialisers and divisors.
// expect: 10 19 2 13 4294967289 4294967280 5 4294967292 1 4294967295 10 11
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

layout(constant_id = 0) const uint LENGTH = 3u;
layout(constant_id = 1) const int OFFSET = -7;
layout(constant_id = 2) const bool ENABLED = true;
layout(constant_id = 3) const float SCALE = 2.5;
layout(constant_id = 4) const uint ZERO = 0u;
layout(constant_id = 5) const uint LARGEST = 0xffffffffu;
layout(local_size_y_id = 6) in;
const ivec2 PAIR = ivec2(OFFSET * 2, ENABLED ? 5 : 6);
const uint WRAPPED = LARGEST + 3u;
int counter = OFFSET + 10;

uint second() { return uint(PAIR.y - PAIR.x); }

void main()
{
    uint table[LENGTH + 1u];
    for (uint i = 0u; i <= LENGTH; i++) table[i] = words[i] * 2u;
    words[0] = table[LENGTH] + uint(table.length());
    words[1] = second();
    words[2] = WRAPPED;
    words[3] = uint(SCALE * 4.0) + uint(counter++);
    words[4] = ZERO != 0u ? words[4] / ZERO : uint(OFFSET);
    words[5] = ZERO != 0u ? table[LARGEST] << LARGEST : LARGEST << 4;
    words[6] = gl_WorkGroupSize.y + uint(counter);
    words[7] = uint(OFFSET >> 1);
    words[8] = ZERO != 0u ? clamp(words[8], LARGEST, ZERO) : uint(float(LARGEST) > SCALE);
    words[9] = uint(ENABLED ? -1 : OFFSET);
}

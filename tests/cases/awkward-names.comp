#version 460
// Names that WGSL reserves, or that the translator would itself choose.
// expect: 12 15 1 1 110 6 6 7
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

struct a { uint loop, let, _; };
struct vec2u { a var; };
uint select = 1u, t1 = 2u, mod_f32 = 3u;

uint fn(uint u32, uint x__y) { return u32 * 10u + x__y; }
uint fn(vec2u self) { return self.var.loop + self.var.let + self.var._; }

void main()
{
    uint min = words[4], array = words[5], _1 = words[6], read_write = words[7];
    words[0] = fn(select, t1);
    words[1] = fn(vec2u(a(min, array, _1)));
    words[2] = uint(mod(float(read_write), float(mod_f32)));
    words[3] = uint(clamp(min, 0u, 3u) > 2u);
    {
        uint t1 = 50u, min = 60u;
        words[4] = t1 + min;
    }
    words[5] = t1 + min;
}

#version 460
// Float operations that WGSL lacks, or has only for vectors. Results are in quarters, plus 100.
// expect: 97 92 105 103 4 97 16 148 110 90 96 124 88 96 140 108 1 0 0 0 1 0 22 23
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

uint quarters(float value) { return uint(int(value * 4.0) + 100); }

void main()
{
    float one = float(words[1]);
    float whole;
    vec2 wholes;
    int exponent;
    ivec2 exponents;
    words[0] = quarters(modf(-2.75 * one, whole));
    words[1] = quarters(whole);
    words[2] = quarters(modf(vec2(1.5, 7.25) * one, wholes).y + wholes.x);
    words[3] = quarters(frexp(12.0 * one, exponent));
    words[4] = uint(exponent);
    words[5] = quarters(frexp(vec2(1.0, -48.0) * one, exponents).y);
    words[6] = uint(exponents.x * 10 + exponents.y);
    words[7] = quarters(ldexp(0.75, exponent));
    words[8] = quarters(mod(-5.5 * one, 4.0));
    words[9] = quarters(mod(vec2(5.5, 1.0) * one, -4.0).x);
    words[10] = quarters(normalize(-4.0 * one));
    words[11] = quarters(faceforward(2.0, one, 3.0) + 2.0 * faceforward(4.0, -one, 3.0));
    words[12] = quarters(reflect(3.0, one));
    words[13] = quarters(refract(-one, 1.0, 0.5));
    words[14] = quarters(outerProduct(vec2(one, 2), vec3(3, 4, 5))[2][1]);
    words[15] = quarters(roundEven(2.5 * one));
    float nan = uintBitsToFloat(0xffc00000u + words[16]);
    float infinity = uintBitsToFloat(0xff800000u + words[17] - 17u);
    bvec3 nans = isnan(vec3(nan, infinity, one));
    bvec3 infinities = isinf(vec3(nan, infinity, one));
    for (int i = 0; i < 3; i++) {
        words[16 + i] = uint(nans[i]);
        words[19 + i] = uint(infinities[i]);
    }
}

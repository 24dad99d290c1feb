#version 460
// Carries, borrows, extended products, remainders and bit searches, of both signs.
// expect: 1 1 4294967294 1 4294967294 1 184609358 2147532799 4294967295 4294967293 1073741823
// expect: 4294967275 2884901888 2147483648 3 31 4294967295 8 4294967292 81 4294967264 2147483647
// expect: 4294967294 4294967293
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

void main()
{
    uint one = words[1];
    int minus = -int(one);
    words[0] = uaddCarry(0xffffffffu, one + one, words[1]);
    words[2] = usubBorrow(one, 3u, words[3]);
    umulExtended(0xfffffffeu + one, 0xffffffffu, words[4], words[5]);
    uvec2 high, low;
    umulExtended(uvec2(0x12345678u, 0x8000ffffu) * one, uvec2(0x9abcdef0u, 0xffff8001u), high, low);
    words[6] = high.x;
    words[7] = high.y;
    ivec3 signed_high, signed_low;
    imulExtended(ivec3(7, -2000000000, 2147483647) * minus + ivec3(0, 0, -1),
                 ivec3(3, -5, -2147483647), signed_high, signed_low);
    for (int i = 0; i < 3; i++) {
        words[8 + i] = uint(signed_high[i]);
        words[11 + i] = uint(signed_low[i]);
    }
    words[14] = uint(findMSB(minus * 9));
    words[15] = uint(findMSB(uint(minus)));
    words[16] = uint(findLSB(one - 1u));
    words[17] = uint(bitCount(uvec2(one, 255u * one)).y);
    words[18] = uint(bitfieldExtract(minus * 16, 2, 4));
    words[19] = bitfieldInsert(one, 5u, int(one) + 3, 3);
    words[20] = uint((minus * 64) >> one);
    words[21] = uint(minus) >> int(one);
    words[22] = uint((1 << (one + 30u)) >> 30);
    words[23] = uint(sign(minus) * abs(minus * 3));
}

#include "reports/digest.h"
#include "tests/support/sandbox.h"

#define HEX_64 "0f1e2d3c4b5a69788796a5b4c3d2e1f0a1b2c3d4e5f60718293a4b5c6d7e8f90"

static void only_hashes_that_differed_differ(void **state)
{
    (void)state;
    static const struct {
        const char *first, *second;
        HashMatch match;
    } cases[] = {
        {"00ab12cd34ef5678", "0xAB12CD34EF5678", HASHES_EQUAL},
        {"0000123456789012", "123456789012", HASHES_EQUAL},
        {"0000000000000000", "0", HASHES_EQUAL},
        {"12345678901234e5", "12345678901234E5", HASHES_EQUAL},
        {"a" HEX_64 HEX_64, "A" HEX_64 HEX_64, HASHES_EQUAL},
        {"00ab12cd34ef5678", "00ab12cd34ef5679", HASHES_DIFFER},
        {"a" HEX_64 HEX_64, "b" HEX_64 HEX_64, HASHES_DIFFER},
        {HEX_64 "a", HEX_64 "b", HASHES_DIFFER},
        {"1111111111111111", "1111111111111112", HASHES_DIFFER},
        {"1234567890123450", "a234567890123450", HASHES_DIFFER},
        /* Drivers print theirs in decimal. */
        {"1541591522", "46983865", HASHES_DIFFER},
        {"14659322211137483555", "9223372036854775807", HASHES_DIFFER},
        /* What spreadsheets, and programs that hold numbers as doubles, make of them. */
        {"1234567890123456", "1.23E+15", HASHES_UNCLEAR},
        {"1234567890123456", "1,23457E+15", HASHES_UNCLEAR},
        {"1234567890123456", "1234567890123450", HASHES_UNCLEAR},
        {"1234567890123456", "1234567890123460", HASHES_UNCLEAR},
        {"9007199254740993", "9007199254740992", HASHES_UNCLEAR},
        {"00000000000012e5", "1200000", HASHES_UNCLEAR},
        {"0e12345678901234", "0", HASHES_UNCLEAR},
        {"123456789012e999", "inf", HASHES_UNCLEAR},
        {"1.23E+15", "1.23E+15", HASHES_UNCLEAR},
        {"00ab12cd34ef5678", HEX_64, HASHES_UNCLEAR},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Digest one = digest_of(cases[i].first);
        const Digest other = digest_of(cases[i].second);
        if (digests_match(one, other) != cases[i].match ||
            digests_match(other, one) != cases[i].match) {
            fail_msg("%s against %s", cases[i].first, cases[i].second);
        }
        assert_int_equal(digests_match(one, NO_DIGEST), HASHES_ABSENT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_hashes_that_differed_differ)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

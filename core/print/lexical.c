#include "core/print/lexical.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Writes digits / scale, where the scale is a power of ten. */
static void add_fixed(Text *text, uint64_t digits, uint64_t scale)
{
    text_add_unsigned(text, digits / scale);
    text_add_char(text, '.');
    const uint64_t fraction = digits % scale;
    for (uint64_t place = scale / 10; place > 1 && place > fraction; place /= 10) {
        text_add_char(text, '0');
    }
    text_add_unsigned(text, fraction);
}

void text_add_float(Text *text, float value)
{
    const float size = fabsf(value);
    text_add(text, signbit(value) ? "-" : "");
    /* In this range the digits and the scale are exact doubles, so their quotient is the double
     * that a compiler reads. Nine significant digits always suffice. */
    for (uint64_t scale = 1; size == 0 || (size >= 1e-4F && size < 1e9F); scale *= 10) {
        const uint64_t digits = (uint64_t)((double)size * (double)scale + 0.5);
        if ((float)((double)digits / (double)scale) == size) {
            add_fixed(text, digits, scale);
            return;
        }
    }
    char digits[32];
    for (int precision = 0; precision <= FLT_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*e", precision, (double)size);
        if ((float)strtod(digits, NULL) == size) {
            break;
        }
    }
    /* The shortest decimal for the largest float lies above it, which WGSL calls overflow. */
    text_add(text, size == FLT_MAX ? "3.4028234e+38" : digits);
}

void text_add_double(Text *text, double value)
{
    char digits[32];
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (strtod(digits, NULL) == value) {
            break;
        }
    }
    text_add(text, digits);
    text_add(text, strpbrk(digits, ".e") ? "" : ".0");
}

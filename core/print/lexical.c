#include "core/print/lexical.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Writes a number with a point before its last `places` digits, and some digit before that. */
static void add_with_point(Text *text, uint64_t number, int places)
{
    char digits[MAX_DIGITS + 2];
    char *end = digits + sizeof digits;
    char *start = end;
    for (int i = 0; i < places; i++, number /= 10) {
        *--start = (char)('0' + number % 10);
    }
    *--start = '.';
    start = write_digits_before(start, number);
    text_add_bytes(text, start, (size_t)(end - start));
}

/* In this range the digits and the scale are exact doubles, so their quotient is the double that a
 * compiler reads. Nine significant digits always suffice. */
static void add_fixed(Text *text, float size)
{
    for (int64_t places = 0, scale = 1;; places++, scale *= 10) {
        const int64_t digits = (int64_t)((double)size * (double)scale + 0.5);
        if ((float)((double)digits / (double)scale) == size) {
            add_with_point(text, (uint64_t)(places ? digits : digits * 10),
                           places ? (int)places : 1);
            return;
        }
    }
}

/* The fewest digits after the point that may read back as the float. It leaves the C library, which
 * is slow, one try in place of up to nine. */
static int least_precision(float size)
{
    const double reach = ((double)nextafterf(size, INFINITY) - size) * 0.501;
    double unit = pow(10, floor(log10((double)size)));
    int precision = 0;
    for (; fabs(size - rint(size / unit) * unit) > reach; unit /= 10) {
        precision++;
    }
    return precision;
}

static void add_scientific(Text *text, float size)
{
    char digits[32] = "";
    for (int precision = least_precision(size); precision <= FLT_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*e", precision, (double)size);
        if ((float)strtod(digits, NULL) == size) {
            break;
        }
    }
    text_add(text, digits);
}

void text_add_float(Text *text, float value)
{
    const float size = fabsf(value);
    if (signbit(value)) {
        text_add_char(text, '-');
    }
    if (size == 0 || (size >= 1e-4F && size < 1e9F)) {
        add_fixed(text, size);
    } else if (size < FLT_MAX) {
        add_scientific(text, size);
    } else {
        /* The shortest decimal for the largest float lies above it, which WGSL calls overflow. */
        text_add(text, "3.4028234e+38");
    }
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

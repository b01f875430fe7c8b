/* Finds the significant digits of a number, and subtracts exponents of any length. */
#include "text/decimal_parts.h"

#define SATURATED_EXPONENT INT64_C(100000000000000000)

static size_t skip_digits(Text text, size_t offset) {
    while (offset < text.length && ascii_is_digit(text.bytes[offset])) {
        offset++;
    }
    return offset;
}

static bool is_insignificant(char byte) {
    return byte == '0' || byte == '.';
}

DecimalParts decimal_split(Text number) {
    size_t first = number.bytes[0] == '-';
    size_t dot = skip_digits(number, first);
    bool has_fraction = dot < number.length && number.bytes[dot] == '.';
    size_t end = has_fraction ? skip_digits(number, dot + 1) : dot;

    DecimalParts parts = {.sign = first ? -1 : 1};
    if (end < number.length) {
        char after_e = number.bytes[end + 1];
        parts.exponent_sign = after_e == '-' ? -1 : 1;
        parts.exponent = text_from(number, end + (ascii_is_digit(after_e) ? 1 : 2));
    }
    while (first < end && is_insignificant(number.bytes[first])) {
        first++;
    }
    if (first == end) {
        return (DecimalParts){.sign = 0};
    }
    while (is_insignificant(number.bytes[end - 1])) {
        end--;
    }
    parts.digits = text_slice(number, first, end);
    parts.count = end - first - (first < dot && dot < end);
    parts.point = (int64_t)dot - (int64_t)first + (first > dot);
    return parts;
}

/* The exponent's digit at `place`, counted from 1 at the right, with the exponent's sign. */
static int exponent_digit(const DecimalParts *parts, size_t place) {
    Text digits = parts->exponent;
    return place > digits.length
               ? 0
               : parts->exponent_sign * (digits.bytes[digits.length - place] - '0');
}

/* The exponents are subtracted from their highest digits down. Once the difference is large, later
 * digits can only make it larger, so the loop stops before it overflows. */
int64_t decimal_scale_difference(const DecimalParts *left, const DecimalParts *right) {
    size_t place = left->exponent.length > right->exponent.length ? left->exponent.length
                                                                  : right->exponent.length;
    int64_t difference = 0;
    for (; place > 0 && difference < SATURATED_EXPONENT && difference > -SATURATED_EXPONENT;
         place--) {
        difference = difference * 10 + exponent_digit(left, place) - exponent_digit(right, place);
    }
    return difference + left->point - right->point;
}

int64_t decimal_scale(const DecimalParts *parts) {
    static const DecimalParts unscaled = {.sign = 0};
    return parts->exponent.length ? decimal_scale_difference(parts, &unscaled) : parts->point;
}
